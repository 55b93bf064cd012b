//! The distance between two convex sets: Gilbert, Johnson and Keerthi, "A Fast Procedure for Computing the Distance
//! Between Complex Objects in Three-Dimensional Space".

use super::simplex::{Simplex, Vertex};
use carom_math::internal::of;
use carom_math::{Linear, Real, RealSpace, Scalar};

/// Polytopes take a handful, and curved shapes in double precision about 40.
const MOST_ROUNDS: usize = 128;

/// When the search has learned enough.
#[derive(Clone, Copy)]
pub(crate) struct Goal<T> {
    /// The distance is known to within this.
    pub tolerance: T,
    /// It is known to be at most this.
    pub near: T,
    /// It is known to be more than this, which is at least 0.
    pub far: T,
}

/// The nearest points that were found, and by how much the true distance may be less. `None` if the sets are far.
///
/// `support` gives the vertex of `b − a` that is lowest along a direction, and `guess` points roughly from `a` to `b`.
#[inline(always)]
pub(crate) fn nearest<S: RealSpace>(
    support: impl Fn(S::Vector) -> Vertex<S>,
    guess: S::Vector,
    Goal { tolerance, near, far }: Goal<S::Scalar>,
) -> Option<(Simplex<S>, S::Scalar)> {
    let zero = S::Scalar::ZERO;
    let is_far = |height: S::Scalar, square: S::Scalar| (height > zero) & (height * height > far * far * square);
    let first = support(guess);
    if is_far(guess.dot(first.offset), guess.length_squared()) {
        return None;
    }
    // The doubt is kept times the distance, which spares a root in each round.
    let (mut simplex, mut doubt, mut stalls) = (Simplex::new(first), (S::Scalar::INFINITY, S::Scalar::ONE), 0);
    for _ in 0..MOST_ROUNDS {
        let (offset, square) = (simplex.offset(), simplex.square());
        if square <= near * near {
            return Some((simplex, square.sqrt()));
        }
        let vertex = support(offset);
        let height = offset.dot(vertex.offset);
        if is_far(height, square) {
            return None;
        }
        let (gain, rounding) = (square - height, square * S::Scalar::EPSILON * of(16.0));
        doubt = (gain.at_least(zero), square);
        // A far vertex may gain less than rounding can show, and yet open the way for the next.
        if (gain * gain <= tolerance * tolerance * square) | (gain <= rounding)
            || !simplex.add(vertex, square + rounding)
        {
            break;
        }
        stalls = if simplex.square() < square { 0 } else { stalls + 1 };
        if stalls > 2 {
            break;
        }
    }
    Some((simplex, doubt.0 / doubt.1.sqrt()))
}
