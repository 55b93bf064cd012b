//! The scenes that carom's demos, benchmarks and tests share.
//!
//! This crate serves those alone, and its API may change with any release.
//!
//! A scene is a [`Blueprint`]: plain data that any engine can build, so that none gets a scene of its own.
//!
//! ```
//! let blueprint = carom_scenes::pyramid(carom_scenes::Dimension::Three, 4);
//! let mut world = blueprint.build()?;
//! for _ in 0..60 {
//!     world.step()?;
//! }
//! assert!(blueprint.measure(&world.positions()).furthest_move < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `blueprint` | Bodies, shapes and joints as data |
//! | `parts` | What scenes are assembled from: the ground, pyramids, drop grids, arches, chains |
//! | `benchmarks`, `workloads`, `showcase`, `machines`, `games` | The scenes |
//! | `catalog` | The scenes by name, at their standard sizes |
//! | [`random`] | The generator of random scenes |
//! | `translate` | How plain data reads in 2D and in 3D |
//! | `world`, `stage` | From a blueprint to a carom world, and the script that moves its platforms and its character |
//! | `tour` | Every shape, joint and feature at once, for checksums and saved files |
//! | `trials` | Small scenes whose outcome mechanics knows, and how far an engine is from it |
//! | `end_state` | Where the bodies ended, and whether that is right |

mod benchmarks;
mod blueprint;
mod catalog;
mod end_state;
mod games;
mod machines;
mod parts;
pub mod random;
mod showcase;
mod stage;
mod tour;
mod translate;
mod trials;
mod workloads;
mod world;

pub use benchmarks::{net, pile, pile2d, pyramid, pyramids, terrain};
pub use blueprint::{Block, Blueprint, BodyPlan, Dimension, Geometry, Hold, Laws, Pin, SUBSTEPS, TIME_STEP};
pub use catalog::{BENCHMARKS, Entry, SHOWCASES, UnknownScene, WORKLOADS, all, find};
pub use end_state::{Bound, EndState, Figure, Miss};
pub use machines::ragdolls;
pub use stage::Stage;
pub use tour::{Tour, TourSpace};
pub use translate::Translate;
pub use trials::{Film, Motion, TRIALS, Trial};
pub use world::{AnyWorld, BuildError};
