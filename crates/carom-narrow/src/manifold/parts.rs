//! A compound and any shape: each part that is near it, alone.

use super::Axis;
use super::kernels::{Kernels, Posed};
use crate::QuerySpace;
use crate::query::{Item, Probe, box_distances};
use crate::shape::{Compound, Geometry, padded};
use crate::space::widen;
use crate::tolerances::Tolerances;
use carom_math::{Mask, Packed, Pose, Real, Scalar, Vector};
use carom_shapes::Aabb;
use core::cell::Cell;

impl<S: QuerySpace> Kernels<S> {
    /// Adds the manifolds, and gives a distance that the shapes keep at least.
    pub(super) fn with_parts(
        &mut self,
        (compound, pose): (&Compound<S>, Pose<S>),
        (b, pose_b): Posed<'_, S>,
        tolerances: &Tolerances<S::Scalar>,
    ) -> S::Scalar {
        let (margin, mut gap) = (tolerances.margin, S::Scalar::INFINITY);
        let from_origin = (b, Pose { position: pose_b.position - pose.position, ..pose_b });
        let mut visit = |part: u32| {
            gap = self.with_part((compound, part), pose.rotation, from_origin, tolerances).at_most(gap);
        };
        let bounds = match &b.0 {
            Geometry::HalfSpace(_) => {
                let probe = Probe::near(&Item::whole(b), widen(pose).inverse_times(widen(pose_b)));
                probe.search(&compound.tree, margin.to_f64(), &mut |part| {
                    visit(part);
                    margin.to_f64()
                });
                return margin;
            }
            Geometry::Compound(other) => other.bounds.transformed(pose.inverse_times(pose_b)),
            _ => b.box_at(pose.inverse_times(pose_b)),
        };
        // The boxes that the search passes over tell how far the parts in them are, at no cost.
        let (bounds, passed) = (Packed::splat(padded(bounds, Scalar::ZERO)), Cell::new(Scalar::INFINITY));
        let distances = |boxes: &Aabb<S::Quad>| {
            let distances = box_distances(boxes, &bounds);
            passed.set(distances.greater(Packed::splat(margin)).select(distances.at_most(passed.get()), passed.get()));
            distances
        };
        compound.tree.search_nearest(margin, distances, |part, limit| {
            visit(part);
            limit
        });
        gap.at_most(-(-passed.get()).largest_lane().1)
    }

    /// The compound is turned by `rotation`, and `b` is measured from its origin. Gives the gap.
    fn with_part(
        &mut self,
        (compound, index): (&Compound<S>, u32),
        rotation: S::Rotation,
        b: Posed<'_, S>,
        tolerances: &Tolerances<S::Scalar>,
    ) -> S::Scalar {
        let (part, first) = (&compound.parts[index as usize], self.manifolds.len());
        let a = (&part.shape, Pose { position: Vector::ZERO, rotation } * part.pose);
        let is_flipped = a.0.rank() > b.0.rank();
        let (one, other) = if is_flipped { (b, a) } else { (a, b) };
        let way_back = self.way_back;
        self.way_back = if is_flipped { -way_back } else { way_back };
        let (_, gap) = self.collide(one, other, &mut Axis::Unknown, tolerances);
        self.way_back = way_back;
        for manifold in &mut self.manifolds[first..] {
            manifold.shift(one.1.position);
            if is_flipped {
                manifold.flip();
            }
            manifold.part_a.part = index;
        }
        gap
    }
}
