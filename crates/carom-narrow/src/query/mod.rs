//! Queries on one shape or two, of any kinds.
//!
//! | Module | Job |
//! |---|---|
//! | `parts` | Opens compounds and surfaces down to the pairs of pieces that matter |
//! | `nearest` | The pair of pieces with the least signed distance |
//! | `separation`, `point`, `ray`, `sweep` | Each query |
//! | `round` | Short cuts for balls and capsules |
//! | `support` | The same for users' own convex types, and the separating axis test |

pub(crate) mod nearest;
mod parts;
pub(crate) mod point;
pub(crate) mod ray;
pub(crate) mod round;
pub(crate) mod separation;
pub(crate) mod support;
pub(crate) mod sweep;

pub(crate) use parts::{Item, Probe, box_distances};
