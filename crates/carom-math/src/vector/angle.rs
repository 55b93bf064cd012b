//! The angle between two vectors of any dimension, and the arc from one to the other.

use crate::number::epsilon;
use crate::number::trigonometry::{angle_of_chord, sine_cosine};
use crate::{Mask, Scalar, Vector};
use core::f64::consts::PI;

/// The shorter arc between two unit vectors.
///
/// It is measured by its chord, since a cosine has lost half the digits of an angle near 0 or π.
#[derive(Clone, Copy)]
pub(crate) struct Arc<T, V> {
    start: V,
    /// To the end from the nearer of `start` and `-start`. It is exact when it is short.
    chord: V,
    pub(crate) angle: T,
}

impl<T: Scalar, V: Vector<T>> Arc<T, V> {
    #[inline(always)]
    pub(super) fn new(start: V, end: V) -> Self {
        let (is_obtuse, chord) = (start.dot(end).less(T::ZERO), end - nearer(end, start));
        let acute = angle_of_chord(chord.length_squared());
        Self { start, chord, angle: is_obtuse.select(T::of(PI) - acute, acute) }
    }

    /// The arc to the nearer of `end` and `-end`.
    #[inline(always)]
    pub(crate) fn acute(start: V, end: V) -> Self {
        let chord = nearer(start, end) - start;
        Self { start, chord, angle: angle_of_chord(chord.length_squared()) }
    }

    /// The part of the end that is at a right angle to the start.
    #[inline(always)]
    fn side(self) -> V {
        self.chord - self.start * self.chord.dot(self.start)
    }

    /// The point at the share `t` of the angle, which may not be π.
    #[inline(always)]
    pub(crate) fn point_at(self, t: T) -> V {
        let (side, (sin, cos)) = (self.side(), sine_cosine(self.angle * t));
        self.start * cos + side * side.length().inverse_or_zero() * sin
    }
}

/// Of `vector` and `-vector`, the one that is nearer to `other`.
#[inline(always)]
fn nearer<T: Scalar, V: Vector<T>>(other: V, vector: V) -> V {
    vector * other.dot(vector).less(T::ZERO).select(-T::ONE, T::ONE)
}

/// Both vectors must have a direction.
#[inline(always)]
pub(super) fn slerp<T: Scalar, V: Vector<T>>(from: V, to: V, t: T) -> V {
    let mut arc = Arc::new(from.normalize(), to.normalize());
    // Any nearer to opposite, the side is nothing but rounding.
    let is_opposite = arc.angle.greater(T::ONE) & arc.side().length_squared().less(epsilon::<T>() * epsilon());
    if is_opposite.any() {
        arc.chord = is_opposite.select(arc.start.any_perpendicular(), arc.chord);
    }
    arc.point_at(t) * (from.length() + (to.length() - from.length()) * t)
}
