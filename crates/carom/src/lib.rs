//! Geometry, collision detection and rigid-body physics in 2D and 3D, in SIMD lanes, with the same bits on every
//! machine.
//!
//! ```
//! use carom::d3::*;
//!
//! let mut world = World::default();
//! world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
//! let ball = world.add(Body::dynamic().position([0.0, 5.0, 0.0]).collider(Shape::ball(0.5)?))?;
//! for _ in 0..180 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!(world.body(ball)?.is_asleep());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Most programs need only [`d2`] or [`d3`]. The other modules are the crates that this one gathers, with their types
//! in generic form. Each can be depended on alone.
//!
//! | Feature | What it adds |
//! |---|---|
//! | `std` (default) | The hardware's square root for single values. No result changes. |
//! | `decompose` | The module `decompose`, which turns outlines and concave meshes into convex parts |
//! | `f64` | Worlds in double precision, in [`mod@f64`] |
//! | `io` | The module `io`, which reads and writes OBJ, STL and glTF |
//! | `mint` | Conversions to and from the vectors, quaternions and matrices of glam, nalgebra and cgmath |
//! | `parallel` | Threads for a step, and batches of queries, on rayon. No result changes. |
//! | `serde` | Worlds and shapes as bytes; `Serialize` and `Deserialize` for them, and for the types of [`math`] and [`shapes`] |
//! | `view` | The module `view`, which shows a world in a browser, live or as a replay page |
//!
//! The outside crates that the API shows are `bytemuck` (vectors and bounds are `Pod`), and `serde` and `mint` with
//! their features. What is hidden from these pages is no part of the API.

#![no_std]

#[cfg(feature = "decompose")]
#[doc(inline)]
pub use carom_decompose as decompose;
pub use carom_dynamics::{d2, d3, f64};
#[cfg(feature = "io")]
#[doc(inline)]
pub use carom_io as io;
#[cfg(feature = "view")]
#[doc(inline)]
pub use carom_view as view;
#[doc(inline)]
pub use {
    carom_broad as broad, carom_dynamics as dynamics, carom_math as math, carom_narrow as narrow,
    carom_shapes as shapes,
};
