//! Vectors, rotations and poses in 2D and 3D, one at a time or in SIMD lanes, with the same bits on every machine.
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
//! | `number` | [`Scalar`], [`Real`], [`Mask`] and the lane types |
//! | `packed` | [`Packed`]: moving any of these types into and out of lanes |
//! | `vector`, `rotation`, `matrix`, `pose` | The types of geometry |
//! | `space` | [`Space`]: the names under which code is written once for both dimensions |
//! | [`d2`], [`d3`], [`mod@f64`] | The same types with dimension and precision filled in |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod matrix;
mod number;
mod packed;
mod pose;
mod rotation;
mod space;
mod table;
mod vector;

pub use matrix::{Mat2, Mat3, Matrix, Sym2, Sym3, Symmetric};
pub use number::{F32x4, F32x8, F32x16, F64x4, F64x8, Mask, Real, Scalar};
pub use packed::Packed;
pub use pose::Pose;
pub use rotation::{Quat, Rot2, Rotation};
pub use space::{D2, D3, RealSpace, Space};
pub use vector::{Linear, Vec2, Vec3, Vector};

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::number::{Register, of};
    pub use crate::packed::{Fields, repeat, set_bits};
    pub use crate::table::{Ids, Table};
    pub use crate::{__packed as packed, __spaces as spaces};
    pub use bytemuck::{Pod, Zeroable};
}

/// Declares the modules `d2`, `d3`, `f64::d2` and `f64::d3`, and has `$aliases!(module, scalar, path...)` fill each.
#[doc(hidden)]
#[macro_export]
macro_rules! __spaces {
    ($aliases:ident) => {
        /// Everything for two dimensions, in single precision.
        pub mod d2 {
            $aliases!(D2, f32, d2);
        }
        /// Everything for three dimensions, in single precision.
        pub mod d3 {
            $aliases!(D3, f32, d3);
        }
        /// The same in double precision.
        pub mod f64 {
            /// Everything for two dimensions, in double precision.
            pub mod d2 {
                $aliases!(D2, core::primitive::f64, f64::d2);
            }
            /// Everything for three dimensions, in double precision.
            pub mod d3 {
                $aliases!(D3, core::primitive::f64, f64::d3);
            }
        }
    };
}

macro_rules! aliases {
    (D2, $t:ty, $($path:tt)*) => {
        aliases!(both, D2, $t);
        /// A point or a direction.
        pub type Vec2 = crate::Vec2<$t>;
        /// A rotation.
        pub type Rot2 = crate::Rot2<$t>;
        /// A 2×2 matrix.
        pub type Mat2 = crate::Mat2<$t>;
    };
    (D3, $t:ty, $($path:tt)*) => {
        aliases!(both, D3, $t);
        /// A point or a direction.
        pub type Vec3 = crate::Vec3<$t>;
        /// A rotation.
        pub type Quat = crate::Quat<$t>;
        /// A 3×3 matrix.
        pub type Mat3 = crate::Mat3<$t>;
        /// A symmetric 3×3 matrix, such as an inertia tensor.
        pub type Sym3 = crate::Sym3<$t>;
    };
    (both, $space:ident, $t:ty) => {
        pub use crate::{Linear as _, Matrix as _, Rotation as _, Symmetric as _, Vector as _};
        /// A position and a rotation.
        pub type Pose = crate::Pose<crate::$space<$t>>;
    };
}
internal::spaces!(aliases);
