//! The angle between two vectors of any dimension, and the arc from one to the other.

use crate::number::epsilon;
use crate::number::trigonometry::{angle_of, sine_cosine};
use crate::{Mask, Scalar, Vector};

/// An arc cosine would lose half the digits near 0 and π. This takes the sine as well, from the areas that the vectors
/// span in each plane of two axes: in 3D, the components of their cross product.
#[inline(always)]
pub(super) fn between<T: Scalar, V: Vector<T>>(a: V, b: V) -> T {
    const PLANES: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3)];
    let (dot, planes) = (a.dot(b), &PLANES[..V::DIM * (V::DIM - 1) / 2]);
    let areas = planes.iter().map(|&(i, j)| a[i] * b[j] - a[j] * b[i]);
    if V::DIM == 2 {
        return angle_of(dot, areas.fold(T::ZERO, |_, area| area.abs()));
    }
    // Unscaled, the squares of areas would be fourth powers of lengths, and would soon overflow or vanish.
    let scale = T::ONE / areas.clone().fold(dot.abs(), |sum, area| sum + area.abs()).at_least(smallest());
    angle_of(dot * scale, areas.map(|area| area * scale).fold(T::ZERO, |sum, area| sum + area * area).sqrt())
}

/// The least number whose inverse is surely finite.
#[inline(always)]
fn smallest<T: Scalar>() -> T {
    T::of(crate::number::by_precision::<T, _>(f32::MIN_POSITIVE.into(), f64::MIN_POSITIVE))
}

/// Both vectors must have a direction.
#[inline(always)]
pub(super) fn slerp<T: Scalar, V: Vector<T>>(from: V, to: V, t: T) -> V {
    let length = from.length() + (to.length() - from.length()) * t;
    let (from, to) = (from.normalize(), to.normalize());
    let cosine = from.dot(to);
    let arc = Arc::new(from, to - from * cosine.less(T::ZERO).select(-T::ONE, T::ONE), cosine);
    // Any nearer to opposite, the side is nothing but rounding.
    let is_opposite = cosine.less(T::ZERO) & arc.sine.less(epsilon());
    arc.point_at(is_opposite.select(from.any_perpendicular(), arc.side * arc.sine.inverse_or_zero()), t) * length
}

/// The shorter arc between two unit vectors.
#[derive(Clone, Copy)]
pub(crate) struct Arc<T, V> {
    start: V,
    /// The part of the end that is at a right angle to the start.
    pub(crate) side: V,
    /// The length of `side`.
    pub(crate) sine: T,
    pub(crate) angle: T,
}

impl<T: Scalar, V: Vector<T>> Arc<T, V> {
    /// `chord` leads to the end from the nearer of `start` and `-start`. It is exact when it is short, so the side
    /// keeps its digits.
    #[inline(always)]
    pub(crate) fn new(start: V, chord: V, cosine: T) -> Self {
        let side = chord - start * chord.dot(start);
        let sine = side.length();
        Self { start, side, sine, angle: angle_of(cosine, sine) }
    }

    /// The point at the share `t` of the angle, setting out along the unit vector `heading`.
    #[inline(always)]
    pub(crate) fn point_at(self, heading: V, t: T) -> V {
        let (sin, cos) = sine_cosine(self.angle * t);
        self.start * cos + heading * sin
    }
}
