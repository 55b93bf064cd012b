//! OBJ, STL and glTF for carom: meshes, worlds, and runs as animations.
//!
//! [`read_model`] takes the meshes of a file of any of these formats, and [`read_world`] the world of a glTF file with
//! physics. [`Model::to_obj`], [`Model::to_glb`] and [`GltfWriter`] write them.
//!
//! ```
//! let model = carom_io::parse_obj(b"o lid\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 4 3 2 1\n")?;
//! let lid = &model.objects[0];
//! assert_eq!((lid.name.as_deref(), lid.triangles.len()), (Some("lid"), 2));
//!
//! let error = carom_io::parse_obj(b"v 0 0 0\nf 1 2 3\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 2: face refers to vertex 2, but the file has 1");
//! # Ok::<(), carom_io::ReadError>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `options`, `limits` | how to read, and how much |
//! | `reading`, `format` | the choice of a reader |
//! | `file` | a path into bytes, within the size limit |
//! | `text` | bytes in any encoding into lines |
//! | `obj`, `stl`, `gltf` | each format, in and out |
//! | `polygon` | a face into triangles |
//! | `model`, `weld` | what a reader returns, and the joining of its vertices |
//! | `inspection` | its measures and flaws |
//! | `error` | what it returns otherwise |

mod error;
mod file;
mod format;
mod gltf;
mod inspection;
mod limits;
mod model;
mod obj;
mod options;
mod polygon;
mod reading;
mod stl;
mod text;
mod weld;

pub use self::gltf::{GltfWorld, GltfWriter, NodeBody, WriteError};
pub use error::{ReadError, ReadErrorKind};
pub use inspection::{Flaws, Inspection};
pub use model::{Model, Object};
pub use obj::parse_obj;
pub use options::{ReadOptions, Up};
pub use reading::{Contents, parse_gltf, parse_world, read_model, read_world};
pub use stl::parse_stl;
pub use weld::WeldError;
