//! Numbers: one value or a register of them, with only the operations that give the same bits on every target.

mod estimate;
mod lanes;
mod maybe;
mod single;
pub(crate) mod trigonometry;

use crate::Packed;
use core::fmt::{Debug, Display};
use core::ops::{Add, AddAssign, BitAnd, BitOr, Div, Mul, MulAssign, Neg, Not, Sub, SubAssign};
use core::panic::{RefUnwindSafe, UnwindSafe};

pub(crate) use lanes::operators;
pub use lanes::{F32x4, F32x8, F32x16, F64x4, F64x8};
pub use maybe::{Masked, Maybe, Optional};

/// `f32`, `f64`, or lanes of either. Each lane gets exactly the bits that a single value would.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not `f32`, `f64` or lanes of either",
    note = "write whole numbers with a point, as `1.0`"
)]
pub trait Scalar:
    Packed<Scalar = Self, Single = <Self as Scalar>::Real>
    + Register
    + estimate::Estimate
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
{
    /// The number in one lane.
    type Real: Real;
    /// What a comparison gives: a `bool` for each lane.
    type Mask: Mask;
    /// The number of lanes; 1 for `f32` and `f64`.
    const WIDTH: usize;
    /// 0 in every lane.
    const ZERO: Self;
    /// 1 in every lane.
    const ONE: Self;
    /// Positive infinity in every lane.
    const INFINITY: Self;

    /// A literal, rounded to this precision, in every lane.
    fn of(literal: f64) -> Self;
    /// The square root, correctly rounded.
    fn sqrt(self) -> Self;
    /// The absolute value.
    fn abs(self) -> Self;
    /// `self < other`.
    fn less(self, other: Self) -> Self::Mask;
    /// `self <= other`.
    fn less_or_equal(self, other: Self) -> Self::Mask;
    /// `self == other`.
    fn equal(self, other: Self) -> Self::Mask;
    /// `yes` where `mask` is set and `no` elsewhere. [`Mask::select`] does this for any type.
    fn blend(mask: Self::Mask, yes: Self, no: Self) -> Self;
    /// The first lane that holds the largest value, and that value. NaNs never win; if all are NaN, lane 0 is given.
    fn largest_lane(self) -> (usize, Self::Single);

    /// `self > other`.
    #[inline(always)]
    fn greater(self, other: Self) -> Self::Mask {
        other.less(self)
    }
    /// `self >= other`.
    #[inline(always)]
    fn greater_or_equal(self, other: Self) -> Self::Mask {
        other.less_or_equal(self)
    }
    /// The larger of the two. On a tie or a NaN it is `floor`, on every target.
    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        Self::blend(self.greater(floor), self, floor)
    }
    /// The smaller of the two. On a tie or a NaN it is `ceiling`, on every target.
    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        Self::blend(self.less(ceiling), self, ceiling)
    }
    /// Limited to `[0, 1]`. NaN becomes 0.
    #[inline(always)]
    fn saturate(self) -> Self {
        self.at_least(Self::ZERO).at_most(Self::ONE)
    }
    /// `1 / self` where `self` is positive, and 0 elsewhere.
    #[inline(always)]
    fn inverse_or_zero(self) -> Self {
        Self::blend(self.greater(Self::ZERO), Self::ONE / self, Self::ZERO)
    }
}

/// A single number: `f32` or `f64`.
pub trait Real: Scalar<Mask = bool, Real = Self> + PartialOrd + Default + Display {
    /// The widest lanes that the build's target has: 4 `f32`s by default, 8 with AVX2 and 16 with AVX-512.
    type Lanes: Scalar<Real = Self>;
    /// Four lanes, on every target.
    type Quad: Scalar<Real = Self>;
    /// The distance from 1 to the next larger number.
    const EPSILON: Self;

    /// The same value in double precision.
    fn to_f64(self) -> f64;
    /// The sine and cosine, with the same bits on every target.
    fn sine_cosine(self) -> (Self, Self);
    /// The angle of the point `(x, y)`, in `[-π, π]`, with the same bits on every target.
    fn angle_of(x: Self, y: Self) -> Self;
}

/// A truth value for each lane.
pub trait Mask:
    sealed::Sealed + Copy + Debug + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// A value that some lanes may lack. See [`Maybe`].
    type Maybe<P: Packed<Scalar: Scalar<Mask = Self>>>: Optional<P>;

    /// Bit `i` is set if lane `i` is true.
    fn bits(self) -> u32;

    /// `value` in the lanes that are true, and nothing in the others.
    fn then_some<P: Packed<Scalar: Scalar<Mask = Self>>>(self, value: P) -> Self::Maybe<P>;

    /// Whether some lane is true.
    #[inline(always)]
    fn any(self) -> bool {
        self.bits() != 0
    }
    /// Whether every lane is true.
    #[inline(always)]
    fn all(self) -> bool {
        !(!self).any()
    }
    /// `yes` in the lanes that are true and `no` in the others: the `if` of a kernel.
    #[inline(always)]
    fn select<P: Packed<Scalar: Scalar<Mask = Self>>>(self, yes: P, no: P) -> P {
        crate::Packed::zip_fields(yes, no, |yes, no| Scalar::blend(self, yes, no))
    }
}

/// How a number moves between rows in memory and lanes.
pub trait Register: Packed {
    /// A row number for each lane.
    type Ids: bytemuck::Pod + Debug + AsRef<[u32]> + AsMut<[u32]> + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe;

    /// Reads four values for each lane, and returns them as four registers.
    fn from_rows(row: impl Fn(usize) -> [Self::Single; 4]) -> [Self; 4];
    /// The reverse of [`Self::from_rows`].
    fn to_rows(columns: [Self; 4], write: impl FnMut(usize, [Self::Single; 4]));
}

/// A literal of whichever [`Scalar`] the formula needs.
#[inline(always)]
pub fn of<T: Scalar>(literal: f64) -> T {
    T::of(literal)
}

/// The distance from 1 to the next larger number, in every lane.
#[inline(always)]
pub fn epsilon<T: Scalar>() -> T {
    T::splat(Real::EPSILON)
}

/// `single` where `T` has single precision, and `double` where it has double.
#[inline(always)]
pub fn by_precision<T: Scalar, X>(single: X, double: X) -> X {
    if size_of::<T::Real>() == size_of::<f32>() { single } else { double }
}

mod sealed {
    pub trait Sealed {}
}
