//! The names under which code is written once for both dimensions, both precisions, and one value or many.

mod d2;
mod d3;

use crate::{Linear, Matrix, Packed, Real, Rotation, Scalar, Symmetric, Vector};
use core::fmt::Debug;
use core::panic::{RefUnwindSafe, UnwindSafe};

pub use d2::D2;
pub use d3::D3;

/// A dimension and a scalar: [`D2`] or [`D3`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a space",
    note = "the types in the modules `d2` and `d3` have theirs filled in"
)]
pub trait Space:
    sealed::Sealed + Copy + Debug + PartialEq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
{
    /// The number of dimensions.
    const DIM: usize = <Self::Vector as Vector<Self::Scalar>>::DIM;

    /// A number, or lanes of them.
    type Scalar: Scalar;
    /// The same space with one value in place of lanes.
    type Single: Space<Scalar = <Self::Scalar as Packed>::Single, Single = Self::Single>;
    /// A point or a direction.
    type Vector: Vector<Self::Scalar> + Packed<Single = <Self::Single as Space>::Vector>;
    /// A rotation.
    type Rotation: Rotation<Self::Scalar, Self::Vector> + Packed<Single = <Self::Single as Space>::Rotation>;
    /// A square matrix.
    type Matrix: Matrix<Self::Scalar, Self::Vector> + Packed<Single = <Self::Single as Space>::Matrix>;
    /// A symmetric matrix.
    type Symmetric: Symmetric<Self::Scalar, Self::Vector> + Packed<Single = <Self::Single as Space>::Symmetric>;
    /// An angular velocity or a torque: a number in 2D and a vector in 3D.
    type Angular: Linear<Self::Scalar> + Packed<Single = <Self::Single as Space>::Angular>;
    /// A moment of inertia, or its inverse: a number in 2D and a tensor in 3D.
    type Inertia: Linear<Self::Scalar> + Packed<Single = <Self::Single as Space>::Inertia>;
    /// A number for each corner of a cuboid's face: two in 2D and four in 3D. No part of the API.
    #[doc(hidden)]
    type CornerScalars: Packed<Scalar = Self::Scalar, Single = <Self::Single as Space>::CornerScalars>;
    /// A vector for each corner of a cuboid's face. No part of the API.
    #[doc(hidden)]
    type CornerVectors: Packed<Scalar = Self::Scalar, Single = <Self::Single as Space>::CornerVectors>
        + AsRef<[Self::Vector]>
        + AsMut<[Self::Vector]>;

    /// `arm × force`: the torque of a force that acts at `arm`.
    fn cross(arm: Self::Vector, force: Self::Vector) -> Self::Angular;
    /// `spin × arm`: the velocity of the point at `arm` on a body that turns.
    fn swing(spin: Self::Angular, arm: Self::Vector) -> Self::Vector;
    /// `rotation` as a matrix, which turns many vectors faster.
    fn matrix(rotation: Self::Rotation) -> Self::Matrix;
    /// The rotation of a matrix whose columns are orthonormal and right-handed.
    fn rotation_of(matrix: Self::Matrix) -> Self::Rotation;
    /// The rotation by `angle` (about its own direction, in 3D), without trigonometry. It errs by under
    /// `angle⁷ / 500` for small angles, and stays short of a half turn for any.
    fn turn(angle: Self::Angular) -> Self::Rotation;

    /// `inertia * angular`.
    fn inertia_times(inertia: Self::Inertia, angular: Self::Angular) -> Self::Angular;
    /// The inertia of a body after it has been turned by `rotation`.
    fn rotate_inertia(inertia: Self::Inertia, rotation: Self::Rotation) -> Self::Inertia;
    /// The inverse of an inertia; 0 if it has none.
    fn invert_inertia(inertia: Self::Inertia) -> Self::Inertia;
    /// The inertia about the origin of a unit mass at `point`: the term of the parallel axis theorem.
    fn point_inertia(point: Self::Vector) -> Self::Inertia;
}

/// A space of single values, `f32` or `f64`.
pub trait RealSpace: Space<Scalar: Real, Single = Self> {
    /// The same space in the widest lanes that the build has.
    type Wide: Space<Scalar = <Self::Scalar as Real>::Lanes, Single = Self>;
    /// The same space in four lanes.
    type Quad: Space<Scalar = <Self::Scalar as Real>::Quad, Single = Self>;
}

/// `tan(angle / 2) / angle`, by its series, from the square of the angle.
#[inline(always)]
fn half_tangent_ratio<T: Scalar>(square: T) -> T {
    // Past two full turns nothing is left of the series' meaning, and its growth would only overflow.
    let square = square.at_most(T::of(160.0));
    T::of(0.5) + square * (T::of(1.0 / 24.0) + square * T::of(1.0 / 240.0))
}

mod sealed {
    pub trait Sealed {}
}
