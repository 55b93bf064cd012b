//! Symmetric matrices: inertia tensors, and the response of bodies to an impulse.

use crate::internal::packed;
use crate::vector::linear;
use crate::{Linear, Scalar, Vec2, Vec3, Vector};
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

/// A symmetric matrix of either dimension.
pub trait Symmetric<T: Scalar, V: Vector<T>>: Linear<T> + Mul<V, Output = V> {
    /// The matrix with `entry(row, column)` on and above the diagonal.
    fn from_entries(entry: impl Fn(usize, usize) -> T) -> Self;

    /// The inverse of a positive definite matrix; 0 if the determinant is not positive.
    fn inverse_or_zero(self) -> Self;

    /// The matrix with this diagonal and 0 elsewhere.
    #[inline(always)]
    fn from_diagonal(diagonal: V) -> Self {
        Self::from_entries(|row, column| if row == column { diagonal[row] } else { T::ZERO })
    }
}

packed! {
    /// A symmetric 2×2 matrix.
    #[expect(missing_docs, reason = "the fields are named by row and column")]
    pub struct Sym2<T: Scalar> {
        pub xx: T,
        pub yy: T,
        pub xy: T,
    }

    /// A symmetric 3×3 matrix.
    #[expect(missing_docs, reason = "the fields are named by row and column")]
    pub struct Sym3<T: Scalar> {
        pub xx: T,
        pub yy: T,
        pub zz: T,
        pub xy: T,
        pub xz: T,
        pub yz: T,
    }
}

linear!(Sym2: xx yy xy);
linear!(Sym3: xx yy zz xy xz yz);

impl<T: Scalar> Symmetric<T, Vec2<T>> for Sym2<T> {
    #[inline(always)]
    fn from_entries(entry: impl Fn(usize, usize) -> T) -> Self {
        Self { xx: entry(0, 0), yy: entry(1, 1), xy: entry(0, 1) }
    }

    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        // Scaling by the trace keeps the determinant in range, whatever the units.
        let scale = (self.xx + self.yy).inverse_or_zero();
        let Self { xx, yy, xy } = self * scale;
        Self { xx: yy, yy: xx, xy: -xy } * (scale * (xx * yy - xy * xy).inverse_or_zero())
    }
}

impl<T: Scalar> Mul<Vec2<T>> for Sym2<T> {
    type Output = Vec2<T>;
    #[inline(always)]
    fn mul(self, v: Vec2<T>) -> Vec2<T> {
        Vec2::new(self.xx * v.x + self.xy * v.y, self.xy * v.x + self.yy * v.y)
    }
}

impl<T: Scalar> Symmetric<T, Vec3<T>> for Sym3<T> {
    #[inline(always)]
    fn from_entries(entry: impl Fn(usize, usize) -> T) -> Self {
        Self { xx: entry(0, 0), yy: entry(1, 1), zz: entry(2, 2), xy: entry(0, 1), xz: entry(0, 2), yz: entry(1, 2) }
    }

    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        // Scaling by the trace keeps the determinant in range, whatever the units.
        let scale = (self.xx + self.yy + self.zz).inverse_or_zero();
        let Self { xx, yy, zz, xy, xz, yz } = self * scale;
        let cofactors = Self {
            xx: yy * zz - yz * yz,
            yy: xx * zz - xz * xz,
            zz: xx * yy - xy * xy,
            xy: xz * yz - xy * zz,
            xz: xy * yz - xz * yy,
            yz: xy * xz - xx * yz,
        };
        let determinant = xx * cofactors.xx + xy * cofactors.xy + xz * cofactors.xz;
        cofactors * (scale * determinant.inverse_or_zero())
    }
}

impl<T: Scalar> Mul<Vec3<T>> for Sym3<T> {
    type Output = Vec3<T>;
    #[inline(always)]
    fn mul(self, v: Vec3<T>) -> Vec3<T> {
        Vec3::new(
            self.xx * v.x + self.xy * v.y + self.xz * v.z,
            self.xy * v.x + self.yy * v.y + self.yz * v.z,
            self.xz * v.x + self.yz * v.y + self.zz * v.z,
        )
    }
}
