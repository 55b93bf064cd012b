//! What differs between the dimensions in a contact: its axes, and its friction.

mod d2;
mod d3;

use crate::constraints::Linkage;
use carom_math::Space;

/// Friction acts once, at the center of the points. Its impulses and speeds have the type of a spin: one sliding
/// part in 2D, and two sliding parts and a twist in 3D. Its mass has the type of an inertia.
pub(crate) trait Rows: Space {
    /// The normal, and then the tangents.
    fn axes(normal: Self::Vector, tangent: Self::Vector) -> Self::Matrix;

    /// The moment of a unit push at a unit distance along the tangent `axis`.
    fn lever(axes: &Self::Matrix, axis: usize) -> Self::Angular;

    /// Friction as an impulse and a moment.
    fn grip_to_world(axes: &Self::Matrix, grip: Self::Angular) -> (Self::Vector, Self::Angular);

    /// The parts of a linear and an angular quantity that friction acts on.
    fn grip_from_world(axes: &Self::Matrix, linear: Self::Vector, angular: Self::Angular) -> Self::Angular;

    /// What turns a slip into the friction that stops it.
    fn grip_mass(axes: &Self::Matrix, linkage: &Linkage<'_, Self>) -> Self::Inertia;

    /// The friction that stops `slip`, from the present `grip`, as far as a sliding impulse of `limit` allows.
    fn hold(
        grip: Self::Angular,
        slip: Self::Angular,
        mass: &Self::Inertia,
        limit: Self::Scalar,
        radius: Self::Scalar,
    ) -> Self::Angular;
}
