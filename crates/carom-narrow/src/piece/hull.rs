//! A hull as the core of a piece. The lanes pick a feature in the hull's own precision, and the answer is then worked out
//! from it in double.

use super::{Crossing, Polyhedron};
use crate::QuerySpace;
use crate::convex::{Core, PackedHull, Plane, Polytope, WideScalar, WideVector};
use crate::space::{Precise, PreciseVector, convert};
use carom_math::{Linear, Mask, Packed, Real, Scalar};
use carom_shapes::internal::unit;

impl<S: QuerySpace> Polyhedron<Precise<S>> for PackedHull<S> {
    fn support(&self, direction: PreciseVector<S>) -> PreciseVector<S> {
        convert(self.vertex(Core::support(self, convert(direction))))
    }

    fn center(&self) -> PreciseVector<S> {
        convert(self.center)
    }

    fn reach(&self) -> f64 {
        self.reach
    }

    fn plane_toward(&self, point: PreciseVector<S>) -> Plane<Precise<S>> {
        let point: WideVector<S> = Packed::splat(convert(point));
        let (face, _) =
            Self::highest_lane(self.plane_lanes.iter().map(|planes| planes.normal.dot(point) - planes.offset));
        convert(self.plane(face))
    }

    fn entry(&self, origin: PreciseVector<S>, direction: PreciseVector<S>) -> Option<Crossing<Precise<S>>> {
        // Starting beside the hull keeps its digits, however far the origin is.
        let beside = origin + direction * (Polyhedron::center(self) - origin).dot(direction);
        let (start, along): (WideVector<S>, WideVector<S>) =
            (Packed::splat(convert(beside)), Packed::splat(convert(direction)));
        let (zero, far) = (WideScalar::<S>::ZERO, WideScalar::<S>::INFINITY);
        let mut exits = far;
        let (face, entry) = Self::highest_lane(self.plane_lanes.iter().map(|planes| {
            let (room, leaving) = (planes.offset - planes.normal.dot(start), planes.normal.dot(along));
            // A line that runs along a face leaves at once if it is outside, and never if not.
            let (enters, distance) = (leaving.less(zero), room / leaving.abs());
            exits = enters.select(far, distance).at_most(exits);
            enters.select(-distance, -far)
        }));
        let Plane::<Precise<S>> { normal, offset } = convert(self.plane(face));
        let distance = (offset - normal.dot(origin)) / normal.dot(direction);
        let slack = S::Scalar::of(self.size) * S::Scalar::EPSILON * Scalar::of(4.0);
        (entry <= slack - (-exits).largest_lane().1)
            .then(|| Crossing { distance, normal: unit::<Precise<S>>(normal).0 })
    }

    fn face(&self, direction: PreciseVector<S>, corner: &mut dyn FnMut(u32, PreciseVector<S>)) -> PreciseVector<S> {
        let face = self.face_toward(convert(direction));
        self.corners(face).iter().for_each(|&vertex| corner(vertex, convert(self.vertex(vertex))));
        convert(self.plane(face).normal)
    }
}
