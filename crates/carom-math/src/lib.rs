//! Vectors, rotations, matrices and poses in 2D and 3D, one at a time or in SIMD lanes, with the same bits on every
//! machine.
//!
//! ```
//! use carom_math::d3::*;
//!
//! let pose = Pose::new([1.0, 0.0, 0.0], Quat::from_axis_angle(Vec3::Z, core::f32::consts::FRAC_PI_2));
//! assert!((pose * Vec3::X - Vec3::new(1.0, 1.0, 0.0)).length() < 1e-6);
//! ```
//!
//! Every type is generic over a [`Scalar`], which is one number or a register full of them. A vector of lanes is
//! therefore the structure-of-arrays form, and a formula that is written once serves both:
//!
//! ```
//! use carom_math::{Linear, Packed, Real, Scalar, Vec3, Vector};
//!
//! fn height<T: Scalar>(point: Vec3<T>, up: Vec3<T>) -> T {
//!     point.dot(up.normalize())
//! }
//!
//! let (point, up) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(0.0, 0.6, 0.8));
//! let many = height::<<f32 as Real>::Lanes>(Packed::splat(point), Packed::splat(up));
//! assert_eq!(many.lane(3), height(point, up));
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `number` | [`Scalar`], [`Real`], [`Mask`], [`Maybe`] and the lane types |
//! | `packed` | [`Packed`]: moving any of these types into and out of lanes |
//! | `vector`, `rotation`, `matrix`, `pose` | The types, with [`Vector`], [`Rotation`], [`Matrix`] and [`Transform`] |
//! | `approx`, `axes` | Equality up to a tolerance, and other programs' [`Axes`] |
//! | `aligned` | One value in one register: [`Vec3A`], [`Vec4A`], [`QuatA`] and [`Mat4A`] |
//! | `batch` | [`Batch`]: any number of values in lanes, and kernels over them |
//! | `interop` | The features `serde` and `mint` |
//! | `aliases` | The macros behind every crate's `d2` and `d3` |
//! | `table` | Rows that lanes gather from, for the crates above |
//! | `reused`, `growth`, `fetch` | Clones that keep their buffers, lists with little spare room and prefetching, for them too |
//! | `space` | [`Space`]: the names under which code is written once for both dimensions |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod aliases;
mod aligned;
mod approx;
mod axes;
mod batch;
mod error;
mod fetch;
mod growth;
mod interop;
mod matrix;
mod number;
mod packed;
mod pose;
mod reused;
mod rotation;
mod space;
mod table;
mod vector;

pub use aligned::{Mat4A, QuatA, Vec3A, Vec4A};
pub use approx::Approx;
pub use axes::{Axes, AxisChange};
pub use batch::Batch;
pub use error::MathError;
pub use matrix::{DepthRange, Eigen, Mat2, Mat3, Mat4, Matrix, ScaledPose, Sym2, Sym3, Symmetric, Transform};
pub use number::{F32x4, F32x8, F32x16, F64x4, F64x8, Mask, Masked, Maybe, Optional, Real, Scalar};
pub use packed::Packed;
pub use pose::Pose;
pub use rotation::{EulerOrder, Quat, Rot2, Rotation};
pub use space::{D2, D3, RealSpace, Space};
pub use vector::{Linear, Vec2, Vec3, Vec4, Vector};

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::error::Short;
    pub use crate::fetch::{fetch_in_next, fetch_item};
    pub use crate::growth::Grow;
    pub use crate::matrix::eigen;
    pub use crate::number::{by_precision, epsilon, of};
    pub use crate::packed::{Fields, repeat, set_bits};
    pub use crate::table::{Ids, Table};
    pub use crate::vector::largest_magnitude;
    pub use crate::{
        __concrete as concrete, __fetch_next as fetch_next, __packed as packed, __reused as reused, __spaces as spaces,
    };
    pub use bytemuck::{Pod, Zeroable};
}

macro_rules! aliases {
    (D2, $t:ty, $($path:tt)*) => {
        aliases!(both, D2, $t);
        pub use super::d3::{Lanes, Mat3, ScalarBatch, Vec3};
        /// A point or a direction.
        ///
        /// Most of its methods are those of [`Vector`](crate::Vector) and [`Linear`](crate::Linear).
        pub type Vec2 = crate::Vec2<$t>;
        /// A vector in each lane.
        pub type Vec2Lanes = crate::Vec2<Lanes>;
        /// Any number of vectors, stored in lanes.
        pub type Vec2Batch = crate::Batch<Vec2Lanes>;
        /// A rotation.
        ///
        /// More of its methods are those of [`Rotation`](crate::Rotation).
        pub type Rot2 = crate::Rot2<$t>;
        /// A 2×2 matrix.
        ///
        /// More of its methods are those of [`Matrix`](crate::Matrix).
        pub type Mat2 = crate::Mat2<$t>;
        /// A symmetric 2×2 matrix.
        pub type Sym2 = crate::Sym2<$t>;
    };
    (D3, $t:ty, $($path:tt)*) => {
        aliases!(both, D3, $t);
        aliases!(aligned, $($path)*);
        pub use crate::{Axes, AxisChange, DepthRange, EulerOrder};
        /// A number in each of the widest lanes that the build has.
        pub type Lanes = <$t as crate::Real>::Lanes;
        /// Any number of numbers, stored in lanes.
        pub type ScalarBatch = crate::Batch<Lanes>;
        /// A point or a direction in space.
        ///
        /// Most of its methods are those of [`Vector`](crate::Vector) and [`Linear`](crate::Linear).
        pub type Vec3 = crate::Vec3<$t>;
        /// A vector in each lane.
        pub type Vec3Lanes = crate::Vec3<Lanes>;
        /// Any number of vectors, stored in lanes.
        pub type Vec3Batch = crate::Batch<Vec3Lanes>;
        /// A point or a direction in homogeneous coordinates.
        pub type Vec4 = crate::Vec4<$t>;
        /// A rotation.
        ///
        /// More of its methods are those of [`Rotation`](crate::Rotation).
        pub type Quat = crate::Quat<$t>;
        /// A 3×3 matrix: a linear map of space, or a transform of the plane.
        ///
        /// More of its methods are those of [`Matrix`](crate::Matrix) and [`Transform`](crate::Transform).
        pub type Mat3 = crate::Mat3<$t>;
        /// A 4×4 matrix: a transform of space, or a projection.
        ///
        /// More of its methods are those of [`Matrix`](crate::Matrix) and [`Transform`](crate::Transform).
        pub type Mat4 = crate::Mat4<$t>;
        /// A symmetric 3×3 matrix, such as an inertia tensor.
        pub type Sym3 = crate::Sym3<$t>;
    };
    (aligned, d3) => {
        pub use crate::{Mat4A, QuatA, Vec3A, Vec4A};
    };
    (aligned, f64::d3) => {};
    (both, $space:ident, $t:ty) => {
        pub use crate::{Approx as _, Linear as _, Matrix as _, Rotation as _, Symmetric as _, Vector as _};
        pub use crate::{Batch, Mask as _, MathError, Optional as _, Packed as _, Scalar as _, Transform as _};
        /// A position and a rotation.
        ///
        /// See [`Pose`](crate::Pose) for its full description.
        pub type Pose = crate::Pose<crate::$space<$t>>;
        /// A position, a rotation and a scale.
        pub type ScaledPose = crate::ScaledPose<crate::$space<$t>>;
        /// The eigenvalues and eigenvectors of a symmetric matrix.
        pub type Eigen = crate::Eigen<crate::$space<$t>>;
    };
}
internal::spaces!(aliases);
