//! Determinants and adjugates, by Laplace's expansion on whole columns, so that they suit a column in one register.
//!
//! `expand` gives the determinant if `SIGNED`, and else the permanent. `adjugate` gives the rows of the inverse times
//! the determinant.

use crate::{Linear, Scalar, Vec2, Vec3, Vector};

#[inline(always)]
fn minus<const SIGNED: bool, T: Scalar, L: Linear<T>>(a: L, b: L) -> L {
    if SIGNED { a - b } else { a + b }
}

/// Component `i` is what was at `i + by`, around the end.
#[inline(always)]
fn roll<T: Scalar, V: Vector<T>>(vector: V, by: usize) -> V {
    V::from_fields(
        #[inline(always)]
        |index| vector[(index + by) % V::DIM],
    )
}

/// Component `i` is the 2×2 minor of two columns on the rows `i` and `i + step`.
#[inline(always)]
fn minors<const SIGNED: bool, T: Scalar, V: Vector<T>>(a: V, b: V, step: usize) -> V {
    minus::<SIGNED, T, V>(a.scale(roll(b, step)), roll(a, step).scale(b))
}

#[inline(always)]
pub(super) fn expand2<const SIGNED: bool, T: Scalar, V: Vector<T>>([a, b]: [V; 2]) -> T {
    minors::<SIGNED, T, V>(a, b, 1)[0]
}

#[inline(always)]
pub(super) fn adjugate2<T: Scalar>([a, b]: [Vec2<T>; 2]) -> [Vec2<T>; 2] {
    [-b.perpendicular(), a.perpendicular()]
}

#[inline(always)]
pub(super) fn expand3<const SIGNED: bool, T: Scalar, V: Vector<T>>([a, b, c]: [V; 3]) -> T {
    a.dot(roll(minors::<SIGNED, T, V>(b, c, 1), 1))
}

#[inline(always)]
pub(super) fn adjugate3<T: Scalar>([a, b, c]: [Vec3<T>; 3]) -> [Vec3<T>; 3] {
    [b.cross(c), c.cross(a), a.cross(b)]
}

/// Component `i` is the 3×3 minor of three columns without row `i`.
#[inline(always)]
fn triple_minors<const SIGNED: bool, T: Scalar, V: Vector<T>>(a: V, b: V, c: V) -> V {
    let (adjacent, across) = (minors::<SIGNED, T, V>(b, c, 1), minors::<SIGNED, T, V>(b, c, 2));
    let outer = roll(a, 1).scale(roll(adjacent, 2)) + roll(a, 3).scale(roll(adjacent, 1));
    minus::<SIGNED, T, V>(outer, roll(a, 2).scale(roll(across, 1)))
}

#[inline(always)]
pub(crate) fn expand4<const SIGNED: bool, T: Scalar, V: Vector<T>>([a, b, c, d]: [V; 4]) -> T {
    let terms = a.scale(triple_minors::<SIGNED, T, V>(b, c, d));
    let pairs = terms + roll(terms, 2);
    minus::<SIGNED, T, T>(pairs[0], pairs[1])
}

#[inline(always)]
pub(crate) fn adjugate4<T: Scalar, V: Vector<T>>([a, b, c, d]: [V; 4]) -> [V; 4] {
    let signs = V::from_fields(|index| if index % 2 == 0 { T::ONE } else { -T::ONE });
    [
        triple_minors::<true, T, V>(b, c, d).scale(signs),
        triple_minors::<true, T, V>(a, c, d).scale(-signs),
        triple_minors::<true, T, V>(d, a, b).scale(signs),
        triple_minors::<true, T, V>(c, a, b).scale(-signs),
    ]
}
