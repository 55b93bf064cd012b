//! Random scenes. A [`Family`] and a seed give a [`Scenario`], which is the same on every machine.
//!
//! ```
//! use carom_scenes::random::FAMILIES;
//!
//! let heaps = &FAMILIES[0];
//! assert_eq!(heaps.scenario(7)?, heaps.scenario(7)?);
//! assert_ne!(heaps.scenario(7)?, heaps.scenario(9)?);
//! # Ok::<(), carom_scenes::random::GeometryError>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `scenario`, `joint`, `script` | Bodies, edits, joints, courses and walks as data |
//! | `solid` | The measures of a shape and its distance from others, in either dimension |
//! | `dice`, `shapes` | Random numbers, and random shapes |
//! | `draft`, `room` | A scenario in the making, and the closed box around it |
//! | `families` | What each family draws |
//! | `variants` | A scenario that is turned, moves, or is nudged |

mod dice;
mod draft;
mod families;
mod joint;
mod room;
mod scenario;
mod script;
mod shapes;
mod solid;
mod variants;

pub use families::{FAMILIES, Family};
pub use joint::{Axis, Joint, JointKind, Motor, Spring, TWIST};
pub use scenario::{Body, Change, Edit, Kind, Material, Role, Scenario};
pub use script::{Cue, Script};
pub use solid::{GeometryError, Solid};
