//! Bounding volumes. All three have the same methods, include their boundary, and may be flat or a single point.

mod aabb;
mod ball;
mod obb;

pub use aabb::{Aabb, aabb};
pub use ball::BoundingBall;
pub use obb::Obb;
