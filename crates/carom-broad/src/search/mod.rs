//! What a query asks of a box, apart from how a structure finds the boxes to ask it of.
//!
//! Every structure puts the same [`Probe`] to the user's own boxes, and that is why all give the same answers.

mod frustum;
mod pairs;
mod region;
mod slabs;

pub use frustum::Frustum;
pub(crate) use pairs::Pairs;
pub use region::Region;
pub(crate) use region::{Distance, checked_point};
pub(crate) use slabs::Slabs;

use carom_math::{Packed, RealSpace, Scalar, Space};
use carom_shapes::Aabb;

/// The space `S` itself, or lanes of it.
pub(crate) trait LanesOf<S: RealSpace>: Space<Single = S, Scalar: Scalar<Real = S::Scalar>> {}

impl<S: RealSpace, L: Space<Single = S, Scalar: Scalar<Real = S::Scalar>>> LanesOf<S> for L {}

/// A test of boxes. A box passes whenever a box inside it does, and costs no more, even after rounding.
pub(crate) trait Probe<S: RealSpace> {
    /// Whether boxes differ in cost, so that the cheapest should come first. If not, all cost 0.
    const RANKS: bool = false;

    /// The cost of each box, and a bit for each that passes within `limit`. A box of NaN never does.
    fn test<L: LanesOf<S>>(&self, boxes: &Aabb<L>, limit: S::Scalar) -> (L::Scalar, u32);

    /// A box that all that pass overlap, if there is one that is worth knowing.
    #[inline(always)]
    fn reach(&self) -> Option<Aabb<S>> {
        None
    }
}

/// Takes the id of a box that passed, its cost and the limit, and gives the new limit. NaN ends the search.
pub(crate) trait Visitor<S: RealSpace>: FnMut(u32, S::Scalar, S::Scalar) -> S::Scalar {}

impl<S: RealSpace, V: FnMut(u32, S::Scalar, S::Scalar) -> S::Scalar> Visitor<S> for V {}

/// A search under way.
pub(crate) struct Search<S: RealSpace, P, V> {
    pub probe: P,
    pub limit: S::Scalar,
    pub visit: V,
}

impl<S: RealSpace, P: Probe<S>, V: Visitor<S>> Search<S, P, V> {
    #[inline(always)]
    pub fn is_over(&self) -> bool {
        !self.limit.equal(self.limit)
    }

    /// Visits the `lanes` of `boxes` that pass.
    #[inline(always)]
    pub fn offer<L: LanesOf<S>>(&mut self, boxes: &Aabb<L>, lanes: u32, id: impl Fn(usize) -> u32) {
        let (costs, passed) = self.probe.test(boxes, self.limit);
        for lane in bits(passed & lanes) {
            // The limit may have shrunk since the test. Who is visited must not depend on the number of lanes.
            if costs.lane(lane) <= self.limit {
                self.limit = (self.visit)(id(lane), costs.lane(lane), self.limit);
            }
        }
    }

    /// Calls `enter` for each of two parts whose box passes, the cheaper one first.
    #[inline(always)]
    pub fn branch<T: Copy>(&mut self, parts: [(T, Aabb<S>); 2], mut enter: impl FnMut(&mut Self, T)) {
        let tests = [0, 1].map(|part| self.probe.test(&parts[part].1, self.limit));
        let first = usize::from(tests[1].0 < tests[0].0);
        for part in [first, 1 - first] {
            if tests[part].1 != 0 && tests[part].0 <= self.limit {
                enter(self, parts[part].0);
            }
        }
    }
}

/// The bits that are set, in rising order.
#[inline(always)]
pub(crate) fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        bit
    })
}
