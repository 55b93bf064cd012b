//! What the points of a k-d tree are made of.

use super::nodes::LEAF;
use carom_math::{F32x16, F64x8, Packed, Real, Scalar, Vec2, Vec3, Vec4};

/// The type of a k-d tree's coordinates: `f32` or `f64`.
#[expect(private_bounds, reason = "the trait is sealed")]
pub trait Coordinate: Real + Rows {}

pub(crate) trait Rows: Real {
    /// The lanes of one cache line, on every target.
    type Row: Scalar<Real = Self>;
    /// The rows that hold one coordinate of a leaf's points.
    type Column: Packed<Scalar = Self::Row>;

    /// An integer that does not fall as the magnitude rises.
    fn leading_bits(self) -> u32;
}

impl Coordinate for f32 {}
impl Rows for f32 {
    type Row = F32x16;
    type Column = [F32x16; LEAF / 16];

    #[inline(always)]
    fn leading_bits(self) -> u32 {
        self.abs().to_bits()
    }
}

impl Coordinate for f64 {}
impl Rows for f64 {
    type Row = F64x8;
    type Column = [F64x8; LEAF / 8];

    #[inline(always)]
    fn leading_bits(self) -> u32 {
        (self.abs().to_bits() >> 32) as u32
    }
}

/// A point of a k-d tree: an array, a vector, a reference to one, or a type of your own.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a point of this k-d tree",
    note = "give an array or a vector of {N} `{T}`s, or implement `Coordinates` for your type"
)]
pub trait Coordinates<T, const N: usize> {
    /// The coordinates in order.
    fn coordinates(&self) -> [T; N];
}

impl<T: Copy, const N: usize> Coordinates<T, N> for [T; N] {
    #[inline(always)]
    fn coordinates(&self) -> [T; N] {
        *self
    }
}

impl<T, const N: usize, P: Coordinates<T, N>> Coordinates<T, N> for &P {
    #[inline(always)]
    fn coordinates(&self) -> [T; N] {
        P::coordinates(self)
    }
}

macro_rules! vectors {
    ($($vector:ident $count:literal),*) => {$(
        impl<T: Real> Coordinates<T, $count> for $vector<T> {
            #[inline(always)]
            fn coordinates(&self) -> [T; $count] {
                (*self).into()
            }
        }
    )*};
}
vectors!(Vec2 2, Vec3 3, Vec4 4);
