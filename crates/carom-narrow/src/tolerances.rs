//! Every length tolerance of collision detection and dynamics, in meters, with its reason.

use crate::shape::Size;
use carom_math::internal::by_precision;
use carom_math::{Real, Scalar};

/// An overlap or a gap that nobody sees. The finer tolerances are fractions of it.
const SLOP: f64 = 0.005;

/// Shapes closer than this get contact points before they touch, so that a body that arrives within one step is
/// stopped at the surface. Larger values cost more contacts, and deflect more near misses.
const SPECULATIVE_MARGIN: f64 = 0.02;

/// On a thin shape the slop is at most this share of half its thickness.
const SLOP_SHARE: f64 = 0.05;

/// The most by which a box in the tree is larger than its shape, on each side. Larger values mean fewer searches
/// for new pairs, and more pairs to watch.
const BOX_MARGIN: f64 = 0.1;

/// The largest coordinate of a position, and the longest move. In single precision the square of a distance would
/// overflow soon after.
#[inline(always)]
pub(crate) fn farthest<T: Real>() -> T {
    T::of(by_precision::<T, _>(1e15, 1e30))
}

/// What is left of the `slop` on a shape that is twice this thick.
#[inline(always)]
pub fn slop_for<T: Scalar>(slop: T, half_thickness: T) -> T {
    slop.at_most(half_thickness * T::of(SLOP_SHARE))
}

/// The tolerances in a user's unit of length.
#[derive(Clone, Copy, Debug)]
pub struct Tolerances<T> {
    /// An overlap or a gap that nobody sees.
    pub slop: T,
    /// The largest gap that gets a manifold.
    pub margin: T,
    /// That has points for gaps up to this much larger still.
    pub overreach: T,
    /// The most by which a box in the tree is enlarged.
    pub box_margin: T,
    /// How far apart two things without thickness are kept. It exceeds the overlap of a resting contact.
    pub thickness: T,
}

impl<T: Real> Tolerances<T> {
    /// The tolerances for lengths of which `units_per_meter` make a meter.
    pub fn new(units_per_meter: T) -> Self {
        let scaled = |meters| T::of(meters) * units_per_meter;
        let (slop, margin, box_margin) = (scaled(SLOP), scaled(SPECULATIVE_MARGIN), scaled(BOX_MARGIN));
        Self { slop, margin, overreach: T::ZERO, box_margin, thickness: slop * T::of(0.5) }
    }

    /// The margin of a shape that reaches this far from its middle. With more, each of many small shapes would be paired
    /// with hundreds.
    #[inline(always)]
    pub(crate) fn margin_for(&self, girth: T) -> T {
        self.margin.at_most(girth)
    }

    /// Those for a pair of shapes. The slop follows the thinner one, and each brings half of the margin.
    #[inline(always)]
    pub fn between(&self, [a, b]: [&Size<T>; 2]) -> Self {
        let slop = slop_for(self.slop, a.half_thickness.at_most(b.half_thickness));
        Self {
            slop,
            margin: (a.margin + b.margin) * T::of(0.5),
            thickness: self.thickness.at_most(slop * T::of(5.0)),
            ..*self
        }
    }

    /// Tolerances in proportion to a shape of this size, for queries that know no unit.
    pub(crate) fn for_size(size: T, margin: T) -> Self {
        Self { margin, thickness: T::ZERO, ..Self::new(size * T::of(0.1)) }
    }

    /// The largest gap that gets a point, in a manifold that has one within the margin.
    #[inline(always)]
    pub(crate) fn point_margin(&self) -> T {
        self.margin + self.overreach
    }

    /// Gaps that differ by less than this count as equal, so that rounding does not make a contact flip between
    /// two normals.
    #[inline(always)]
    pub fn tie(&self) -> T {
        self.slop * T::of(0.1)
    }

    /// An axis that overlaps by less than this is taken as it is, with no search for one that overlaps still less.
    #[inline(always)]
    pub(crate) fn shallow(&self) -> T {
        self.slop * T::of(2.0)
    }

    /// The gap that a character keeps by default. It is more than the slop, so that contacts do not begin beside it.
    pub fn character_skin(&self) -> T {
        self.slop * T::of(2.0)
    }

    /// How far a pair may drift before its manifold is made anew, if the thinner shape has this inner radius. It is
    /// within the margin, so that no point that was left out can have come to touch.
    #[inline(always)]
    pub fn drift(&self, inner_radius: T) -> T {
        self.margin.at_most(inner_radius * T::of(0.05))
    }

    /// How far a pair with this gap may close before it is looked at again. Half the margin is left for the step
    /// in which that is noticed.
    #[inline(always)]
    pub fn slack(&self, gap: T) -> T {
        (gap - self.margin * T::of(0.5)).at_least(self.tie())
    }
}
