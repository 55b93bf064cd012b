//! The pairs that have a closed form, one pair per lane.

use super::kernels::Posed;
use super::{Manifold, ManifoldPoint};
use crate::QuerySpace;
use crate::shape::Geometry;
use crate::space::across;
use crate::tolerances::Tolerances;
use carom_math::internal::{of, packed};
use carom_math::{Linear, Mask, Matrix, Packed, Pose, Rotation, Scalar, Space, Vector};
use carom_shapes::Segment;

/// A capsule's end is a contact point only if its own normal is within this cosine of the manifold's.
pub(super) const END_ALIGNMENT: f64 = 0.98;

packed! {
    /// A posed cuboid, capsule or ball: a box grown by a radius.
    pub(super) struct Primitive<W: Space> {
        pub pose: Pose<W>,
        pub half_extents: W::Vector,
        pub radius: W::Scalar,
    }

    /// A manifold in world axes, from the first shape's origin. A point that does not count has an infinite gap.
    pub(super) struct Touch<W: Space> {
        pub normal: W::Vector,
        /// The least of all gaps.
        pub gap: W::Scalar,
        /// Toward each end of a capsule, then where the shapes are nearest.
        pub positions: [W::Vector; 3],
        pub gaps: [W::Scalar; 3],
    }
}

impl<S: QuerySpace> Primitive<S> {
    #[inline(always)]
    pub fn of((shape, pose): Posed<'_, S>) -> Self {
        let (half_extents, radius) = match (&shape.0, shape.round()) {
            (_, Some((segment, radius))) => (segment.end, radius),
            (Geometry::Cuboid(cuboid), _) => (cuboid.half_extents(), Scalar::ZERO),
            _ => unreachable!("no other kind has a closed form"),
        };
        Self { pose, half_extents, radius }
    }
}

impl<S: QuerySpace> Touch<S> {
    #[inline(always)]
    pub fn manifold(&self, roundings: [S::Scalar; 2], tolerances: &Tolerances<S::Scalar>) -> Manifold<S> {
        let mut manifold = Manifold { roundings, ..Manifold::new(self.normal, self.gap) };
        for id in (0..3).filter(|&id| self.gap <= tolerances.margin && self.gaps[id] <= tolerances.point_margin()) {
            manifold.push(ManifoldPoint { position: self.positions[id], gap: self.gaps[id], id: id as u32 });
        }
        manifold
    }
}

/// The point halfway between the surfaces, from a point on the first shape's core.
#[inline(always)]
pub(super) fn between<W: Space>(on_core: W::Vector, normal: W::Vector, radius: W::Scalar, gap: W::Scalar) -> W::Vector {
    on_core + normal * (radius + gap * of(0.5))
}

/// A cuboid and a ball.
#[inline(always)]
pub(super) fn cuboid_and_ball<W: Space>(cuboid: Primitive<W>, ball: Primitive<W>, _margin: W::Scalar) -> Touch<W> {
    let (zero, one, none) = (W::Scalar::ZERO, W::Scalar::ONE, W::Scalar::INFINITY);
    let center = cuboid.pose.rotation.inverse() * (ball.pose.position - cuboid.pose.position);
    let beyond = center.abs() - cuboid.half_extents;
    let outside = beyond.max(Vector::ZERO);

    // From inside, the way out is through the nearest face.
    let (mut way_out, mut depth) = (W::Vector::along(0, one), beyond[0]);
    for axis in 1..W::DIM {
        way_out = beyond[axis].greater(depth).select(Vector::along(axis, one), way_out);
        depth = beyond[axis].at_least(depth);
    }
    let signs = W::Vector::from_fields(|axis| center[axis].less(zero).select(-one, one));
    let normal = cuboid.pose.rotation * outside.normalize_or(way_out).scale(signs);
    let gap = depth.greater(zero).select(outside.length(), depth) - ball.radius;
    let position = between::<W>(ball.pose.position - cuboid.pose.position, -normal, ball.radius, gap);
    Touch { normal, gap, positions: [position; 3], gaps: [none, none, gap] }
}

/// Two capsules, of which either may be a ball.
#[inline(always)]
pub(super) fn two_round<W: Space>(a: Primitive<W>, b: Primitive<W>, margin: W::Scalar) -> Touch<W> {
    let none = W::Scalar::INFINITY;
    let half = |shape: &Primitive<W>| W::matrix(shape.pose.rotation).column(1) * shape.half_extents[1];
    let (half_a, half_b) = (half(&a), half(&b));
    let (center_b, radii) = (b.pose.position - a.pose.position, a.radius + b.radius);
    let core_a = Segment::<W> { start: -half_a, end: half_a };
    let core_b = Segment::<W> { start: center_b - half_b, end: center_b + half_b };

    let (s, t) = core_a.nearest_parameters(core_b);
    let (on_a, offset) = (core_a.point_at(s), core_b.point_at(t) - core_a.point_at(s));
    let distance = offset.length();
    let are_apart = distance.greater(radii * of(1e-4));
    let (mut normal, mut gap) = (offset * (W::Scalar::ONE / distance), distance - radii);
    if !are_apart.all() {
        let (aside, core_gap) = way_aside::<W>([half_a, half_b], center_b, distance);
        (normal, gap) = (are_apart.select(normal, aside), are_apart.select(gap, core_gap - radii));
    }

    // Capsules that lie side by side touch along a stretch, which its two ends stand for.
    let end = |end_b: W::Vector| {
        let on_a = core_a.point_at(core_a.nearest_parameter(end_b));
        let offset = core_b.point_at(core_b.nearest_parameter(on_a)) - on_a;
        let (length, gap) = (offset.length(), offset.length() - radii);
        let counts = gap.less_or_equal(margin) & offset.dot(normal).greater(length * of(END_ALIGNMENT));
        (between::<W>(on_a, normal, a.radius, gap), counts.select(gap, none))
    };
    let nearest = between::<W>(on_a, normal, a.radius, gap);
    let ((first, first_gap), (last, last_gap)) = (end(core_b.start), end(core_b.end));
    let near = radii * of(0.05);
    let is_apart = |p: W::Vector, q: W::Vector| (p - q).length_squared().greater(near * near);
    let first_gap = is_apart(first, nearest).select(first_gap, none);
    let last_gap = is_apart(last, nearest).select(last_gap, none);
    // In 2D a nearest point between the ends adds nothing to them.
    let spanned = if W::DIM == 2 { first_gap.at_least(last_gap) } else { none };
    let gaps = [first_gap, last_gap, spanned.less(none).select(none, gap)];
    Touch { normal, gap, positions: [first, last, nearest], gaps }
}

/// Cores that meet leave no offset to follow, so they part at right angles to both. Gives that way, and the gap between
/// the cores along it.
#[cold]
fn way_aside<W: Space>(
    [half_a, half_b]: [W::Vector; 2],
    center_b: W::Vector,
    distance: W::Scalar,
) -> (W::Vector, W::Scalar) {
    let beside_a = half_a.normalize_or(Vector::along(0, Scalar::ONE)).any_perpendicular();
    let aside = across::<W>(half_a, half_b);
    // Across cores that are all but parallel, that direction is noise.
    let is_skew = aside.length_squared().greater(half_a.length_squared() * half_b.length_squared() * of(1e-8));
    let aside = is_skew.select(aside.normalize_or(beside_a), beside_a);
    let aside = aside.dot(center_b).less(Scalar::ZERO).select(-aside, aside);
    if W::DIM == 2 { uncross::<W>([half_a, half_b], center_b, aside) } else { (aside, distance) }
}

/// In the plane, cores that cross must slide clear of each other, at right angles to one of them: `beside_a` or its
/// like for `b`. Gives the shorter way, and the gap between the cores along it.
fn uncross<W: Space>(halves: [W::Vector; 2], center_b: W::Vector, beside_a: W::Vector) -> (W::Vector, W::Scalar) {
    let beside_b = halves[1].normalize_or(Vector::along(0, Scalar::ONE)).any_perpendicular();
    let beside_b = beside_b.dot(center_b).less(Scalar::ZERO).select(-beside_b, beside_b);
    let [gap_a, gap_b] =
        [beside_a, beside_b].map(|way| way.dot(center_b) - way.dot(halves[0]).abs() - way.dot(halves[1]).abs());
    (gap_b.greater(gap_a).select(beside_b, beside_a), gap_b.at_least(gap_a))
}
