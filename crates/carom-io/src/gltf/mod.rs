//! glTF 2.0, with the draft extensions `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`.
//!
//! `document` opens a file: its JSON as `schema` and `physics` describe it, its `buffers`, and its `tree` of nodes.
//! `meshes` takes triangles from it through `accessor`, and `world` bodies. `write` goes the other way.
//!
//! The `gltf` crate gives the container and the types of the geometry. Its validation and its accessors are not used:
//! the first refuses a file for faults in parts that a collider never needs, and both panic on some broken files.

mod accessor;
mod buffers;
mod document;
mod meshes;
mod physics;
mod schema;
mod tree;
mod world;
mod write;

pub(crate) use document::{Document, is_evident};
pub use world::{GltfWorld, NodeBody};
pub use write::{GltfWriter, WriteError};

use crate::ReadErrorKind;

type Outcome<T> = Result<T, ReadErrorKind>;

const RIGID_BODIES: &str = "KHR_physics_rigid_bodies";
const IMPLICIT_SHAPES: &str = "KHR_implicit_shapes";

fn invalid(cause: impl ToString) -> ReadErrorKind {
    ReadErrorKind::Gltf(cause.to_string())
}

/// The item of one of the file's lists that another refers to.
fn item<'a, T>(list: &'a [T], what: &str, index: usize) -> Outcome<&'a T> {
    list.get(index).ok_or_else(|| invalid(format!("there is no {what} {index}; the file has {}", list.len())))
}

/// Says where in the file a fault is.
fn within(place: impl std::fmt::Display, kind: ReadErrorKind) -> ReadErrorKind {
    match kind {
        ReadErrorKind::Gltf(cause) => invalid(format!("{place}: {cause}")),
        other => other,
    }
}
