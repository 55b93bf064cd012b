//! A manifold as the solver keeps it, and how its gaps follow the bodies.
//!
//! A contact has axes of its own: the normal first, then one tangent (2D) or two (3D). Its points lie about a common
//! center, so that however many there are, the two bodies act on them through one number for each axis: a part that
//! all points share, and a slope along each tangent.

use super::Rows;
use crate::bodies::{Bodies, Material, Velocity};
use crate::constraints::Gauge;
use crate::contacts::Placement;
use crate::{BodyKind, WorldSpace};
use carom_math::internal::{Zeroable, of, packed};
use carom_math::{Linear, Mask, Matrix, Packed, Pose, Rotation, Scalar, Space, Vector};
use carom_narrow::Manifold;
use carom_narrow::internal::{Colliders, Tolerances, is_point, roundings};

/// A normal that has moved by less than the root of this is steady.
const STEADY_NORMAL: f64 = 1e-4;

packed! {
    /// In world axes, as they were when the manifold was made.
    pub(crate) struct Contact<W: Space> {
        pub normal: W::Vector,
        /// Of the thinner shape, which its tolerances follow.
        pub half_thickness: W::Scalar,
        /// From each center of mass to the center of the points.
        pub arms: [W::Vector; 2],
        /// Along the normal, from the center of the points to each shape's core.
        pub depths: [W::Scalar; 2],
        /// The gap of each point, and then its place along the tangents. A point that is not there is infinitely far.
        pub points: W::CornerVectors,
        /// Along the normal at each point, in one substep.
        pub impulses: W::CornerScalars,
        /// Friction in one substep: sliding along each tangent, and in 3D twisting. That is as many as there are spins.
        pub grip: W::Angular,
        pub friction: W::Scalar,
        /// How far the points are from their center, on the mean.
        pub radius: W::Scalar,
        pub restitution: W::Scalar,
        /// What the passes add to the depth of each point.
        pub preload: W::Scalar,
        /// Along the normal, in all of the last step.
        pub total: W::Scalar,
        /// 1 if the bodies touch here, and 0 if they are only near.
        pub touches: W::Scalar,
        pub gauge: Gauge<W>,
        pub anchor: Anchor<W>,
    }

    /// Where the bodies were when the manifold was made, and how far from there it still holds.
    pub(crate) struct Anchor<W: Space> {
        between: W::Vector,
        rotations: [W::Rotation; 2],
        pub(super) reaches: [W::Scalar; 2],
        /// 0 if they were on their way through a step, and negative if it holds nowhere.
        drift: W::Scalar,
    }
}

/// The id of each point of a contact.
pub(crate) type PointIds = [u32; 4];

/// The value at a point, of something that is given as a shared part and a slope along each tangent.
#[inline(always)]
pub(crate) fn at_point<W: Space>(point: W::Vector, field: W::Vector) -> W::Scalar {
    (1..W::DIM).fold(field[0], |sum, axis| sum + point[axis] * field[axis])
}

/// An impulse at a point, as a push at the center and a lean along each tangent.
#[inline(always)]
pub(crate) fn from_point<W: Space>(point: W::Vector, impulse: W::Scalar) -> W::Vector {
    Packed::from_fields(|axis| if axis == 0 { impulse } else { point[axis] * impulse })
}

impl<W: Rows> Contact<W> {
    #[inline(always)]
    pub(crate) fn axes(&self) -> W::Matrix {
        W::axes(self.normal, self.normal.any_perpendicular())
    }

    /// Of the points, once their gaps have changed by `opening`.
    #[inline(always)]
    pub(super) fn least_gap(&self, opening: W::Vector) -> W::Scalar {
        let (points, gap) = (self.points.as_ref(), |point: W::Vector| point[0] + at_point::<W>(point, opening));
        points[1..].iter().fold(gap(points[0]), |least, &point| least.at_most(gap(point)))
    }

    /// Of all points, in one substep.
    #[inline(always)]
    pub fn load(&self) -> W::Scalar {
        let impulses = self.impulses.fields();
        impulses[1..].iter().fold(impulses[0], |sum, &impulse| sum + impulse)
    }

    /// The same with its leans, in the contact's axes.
    #[inline(always)]
    pub(super) fn total_impulse(&self) -> W::Vector {
        let points = self.points.as_ref().iter().zip(self.impulses.fields());
        points.fold(W::Vector::ZERO, |sum, (&point, &impulse)| sum + from_point::<W>(point, impulse))
    }

    /// How the second body moves against the first, at the center of the points.
    #[inline(always)]
    pub(crate) fn relative(&self, [a, b]: [Velocity<W>; 2]) -> Velocity<W> {
        Velocity { linear: b.at(self.arms[1]) - a.at(self.arms[0]), angular: b.angular - a.angular }
    }

    /// The speed at which that closes the fastest of the points.
    #[inline(always)]
    pub(crate) fn closing(&self, relative: Velocity<W>) -> W::Scalar {
        let speeds = super::to_contact::<W>(&self.axes(), relative);
        self.points.as_ref().iter().fold(-W::Scalar::INFINITY, |most, &point| {
            point[0].less(Scalar::INFINITY).select(most.at_least(-at_point::<W>(point, speeds)), most)
        })
    }

    /// Whether the manifold was made for another pose than that at which the step began.
    #[inline(always)]
    pub(crate) fn is_on_the_way(&self) -> <W::Scalar as Scalar>::Mask {
        self.anchor.drift.equal(Scalar::ZERO) & self.half_thickness.greater(Scalar::ZERO)
    }

    /// How far the second body has traveled against the first since the manifold was made, if they are at these poses.
    #[inline(always)]
    pub(super) fn travel_since_made(&self, [a, b]: [Pose<W>; 2]) -> W::Vector {
        b.position - a.position - self.anchor.between
    }

    /// How they have turned since then, if they are turned so now.
    #[inline(always)]
    pub(super) fn turns_since_made(&self, [a, b]: [W::Rotation; 2]) -> [W::Rotation; 2] {
        [a * self.anchor.rotations[0].inverse(), b * self.anchor.rotations[1].inverse()]
    }

    /// How far the surfaces have moved against each other since then, at most.
    #[inline(always)]
    pub(crate) fn shift_since_made(&self, [a, b]: [Pose<W>; 2]) -> W::Scalar {
        let Anchor { between, rotations, reaches, .. } = self.anchor;
        let swing = a.rotation.chord(rotations[0]) * reaches[0] + b.rotation.chord(rotations[1]) * reaches[1];
        (b.position - a.position - between).length() + swing
    }

    /// Whether the bodies, now at `poses`, have moved too far for the manifold to hold, or if that has overflowed.
    #[inline(always)]
    pub(crate) fn is_stale(&self, poses: [Pose<W>; 2]) -> <W::Scalar as Scalar>::Mask {
        !self.shift_since_made(poses).less_or_equal(self.anchor.drift)
    }

    /// Measured from the first body's center.
    pub(crate) fn poses_when_made(&self) -> [Pose<W>; 2] {
        let Anchor { between, rotations: [a, b], .. } = self.anchor;
        [Pose { position: Vector::ZERO, rotation: a }, Pose { position: between, rotation: b }]
    }

    /// How the gaps have changed since the manifold was made, if the bodies are at `poses`.
    #[inline(always)]
    pub(crate) fn opening_since_made(&self, [a, b]: [Pose<W>; 2]) -> W::Vector {
        self.opening(self.travel_since_made([a, b]), self.turns_since_made([a.rotation, b.rotation]))
    }

    /// How the gaps change if the second body travels by `travel` more than the first, and they turn by `turns`.
    ///
    /// A turn `q` lifts the point at `r` by `(q r − r) · n`, which is `r · (q⁻¹ n − n)`: one rotation serves all points
    /// of a body, exactly, however fast it spins. The points are taken on the cores, so a rolling ball keeps its gap.
    #[inline(always)]
    pub(crate) fn opening(&self, travel: W::Vector, turns: [W::Rotation; 2]) -> W::Vector {
        let (normal, axes) = (self.normal, self.axes());
        let (tilt_a, tilt_b) = (turns[0].inverse() * normal - normal, turns[1].inverse() * normal - normal);
        let (core_a, core_b) = (self.arms[0] + normal * self.depths[0], self.arms[1] + normal * self.depths[1]);
        let shared = travel.dot(normal) + core_b.dot(tilt_b) - core_a.dot(tilt_a);
        Packed::from_fields(|axis| if axis == 0 { shared } else { axes.column(axis).dot(tilt_b - tilt_a) })
    }
}

/// What the contacts of one pair have in common.
pub(crate) struct Sides<'a, S: WorldSpace> {
    pub materials: [&'a Material<S>; 2],
    pub tolerances: Tolerances<S::Scalar>,
    half_thickness: S::Scalar,
    /// From the first body's center of mass to the origin of the pair's manifolds.
    origin: S::Vector,
    /// 0 for a fixed body, whose arm does not matter and may be long enough to cost digits, and 1 for others.
    moves: [S::Scalar; 2],
    anchor: Anchor<S>,
}

impl<'a, S: WorldSpace> Sides<'a, S> {
    #[cfg(feature = "serde")]
    pub fn new(pair: [u32; 2], scene: &Colliders<S>, bodies: &'a Bodies<S>) -> Self {
        Self::at(pair, &Placement::of(pair, scene, bodies), scene, bodies)
    }

    /// For manifolds that were made with the pair placed so.
    #[inline(always)]
    pub fn at(pair: [u32; 2], placement: &Placement<S>, scene: &Colliders<S>, bodies: &'a Bodies<S>) -> Self {
        let (a, b) = (&bodies.colliders[pair[0] as usize], &bodies.colliders[pair[1] as usize]);
        let [pose_a, pose_b] = placement.centers;
        let moves = |body: u32| if bodies.records[body].kind == BodyKind::Fixed { Scalar::ZERO } else { Scalar::ONE };
        let half_thickness = a.size.half_thickness.at_most(b.size.half_thickness);
        let tolerances = bodies.tolerances_of(pair, scene);
        Self {
            materials: bodies.walled([a.body, b.body]).map_or([&a.material, &b.material], |it| [&it.smooth; 2]),
            tolerances,
            half_thickness,
            origin: placement.colliders[0].position - pose_a.position,
            moves: [moves(a.body), moves(b.body)],
            anchor: Anchor {
                between: pose_b.position - pose_a.position,
                rotations: [pose_a.rotation, pose_b.rotation],
                reaches: [a.size.reach, b.size.reach],
                drift: tolerances.drift(half_thickness),
            },
        }
    }

    /// The same if that is not where the pair was when the step began.
    pub fn on_the_way(self) -> Self {
        Self { anchor: Anchor { drift: Scalar::ZERO, ..self.anchor }, ..self }
    }
}

impl<S: WorldSpace> Contact<S> {
    /// A contact that carries no impulse yet.
    #[inline(always)]
    pub(crate) fn new(manifold: &Manifold<S>, sides: &Sides<'_, S>) -> (Self, PointIds) {
        let (normal, found) = (manifold.normal, manifold.points());
        let axes = S::axes(normal, normal.any_perpendicular());
        // Friction acts at the center, so points that are far from touching have no say in that.
        let nearest = found.iter().fold(S::Scalar::INFINITY, |least, point| least.at_most(point.gap));
        let per_gap = S::Scalar::of(if is_point(manifold) { 200.0 } else { 0.5 }) / sides.tolerances.slop;
        let weight = |gap: S::Scalar| (S::Scalar::of(2.0) - (gap - nearest) * per_gap).saturate();
        let share = S::Scalar::ONE / found.iter().fold(S::Scalar::ZERO, |sum, point| sum + weight(point.gap));
        let center = found.iter().fold(S::Vector::ZERO, |sum, point| sum + point.position * weight(point.gap)) * share;

        let (mut points, mut ids) = (S::CornerVectors::zeroed(), PointIds::default());
        let (mut gaps, mut squares) = (S::Scalar::ZERO, S::Scalar::ZERO);
        for (index, slot) in points.as_mut().iter_mut().enumerate() {
            let Some(point) = found.get(index) else {
                slot[0] = Scalar::INFINITY;
                continue;
            };
            *slot = axes.transpose_times(point.position - center);
            slot[0] = Scalar::ZERO;
            squares += slot.length_squared() * weight(point.gap);
            gaps += point.gap * weight(point.gap);
            (slot[0], ids[index]) = (point.gap, point.id);
        }

        let ([a, b], [moves_a, moves_b]) = (sides.materials, sides.moves);
        let (arm, half_gap) = (sides.origin + center, gaps * share * of(0.5));
        let [rounding_a, rounding_b] = roundings(manifold);
        let contact = Self {
            normal,
            half_thickness: sides.half_thickness,
            arms: [arm * moves_a, (arm - sides.anchor.between) * moves_b],
            depths: [-(rounding_a + half_gap), rounding_b + half_gap],
            points,
            impulses: Zeroable::zeroed(),
            grip: Zeroable::zeroed(),
            friction: a.friction_with(b),
            radius: (squares * share).sqrt(),
            restitution: a.restitution_with(b),
            preload: Scalar::ZERO,
            total: Scalar::ZERO,
            touches: Scalar::ZERO,
            gauge: Zeroable::zeroed(),
            anchor: sides.anchor,
        };
        (contact, ids)
    }

    /// One without points, and otherwise what a new one of these sides would be.
    pub(crate) fn blank(normal: S::Vector, sides: &Sides<'_, S>) -> Self {
        let contact = Self { normal, ..Self::zeroed() }.muted(Scalar::ZERO);
        let &Sides { materials: [a, b], half_thickness, anchor, .. } = sides;
        Self {
            half_thickness,
            friction: a.friction_with(b),
            restitution: a.restitution_with(b),
            touches: Scalar::ONE,
            anchor,
            ..contact
        }
    }

    /// Takes over the impulses of `old`. Points that are new share what those that are gone carried, so that the
    /// load stays the same even if every id has changed.
    #[inline(always)]
    pub(crate) fn inherit(&mut self, ids: &PointIds, old: &Self, old_ids: &PointIds) {
        let count = self.points.as_ref().iter().filter(|point| point[0] < S::Scalar::INFINITY).count();
        let mut left = old.impulses;
        let (impulses, left) = (&mut self.impulses.fields_mut()[..count], left.fields_mut());
        let mut new = 0u32;
        for (index, impulse) in impulses.iter_mut().enumerate() {
            match old_ids[..left.len()].iter().position(|&id| id == ids[index]) {
                Some(same) => *impulse = core::mem::take(&mut left[same]),
                None => new |= 1 << index,
            }
        }
        let heirs = if new == 0 { (1 << count) - 1 } else { new };
        let share = left.iter().fold(S::Scalar::ZERO, |sum, &impulse| sum + impulse) / of(heirs.count_ones().into());
        (0..count).filter(|index| heirs >> index & 1 == 1).for_each(|index| impulses[index] += share);

        let (push, moment) = S::grip_to_world(&old.axes(), old.grip);
        self.grip = S::grip_from_world(&self.axes(), push, moment);
        (self.preload, self.total, self.touches, self.gauge) = (old.preload, old.total, old.touches, old.gauge);
    }

    /// Whether it has the normal of an `old` one, though the shapes have slid far enough for that to turn if they were round
    /// by this `radius` and on an edge.
    pub(crate) fn is_on_flat_side(&self, old: &Self, radius: S::Scalar) -> bool {
        let slide = (self.anchor.between - old.anchor.between).reject_from(self.normal);
        let square = self.normal.distance_squared(old.normal);
        square < of(STEADY_NORMAL) && slide.length_squared() >= radius * radius * of(4.0 * STEADY_NORMAL)
    }

    /// How deep its deepest point is if the bodies are at `poses`; negative if they are apart.
    pub(crate) fn depth_at(&self, poses: [Pose<S>; 2]) -> S::Scalar {
        -self.least_gap(self.opening_since_made(poses))
    }

    /// Its least gap if the bodies go on for `time` from where it was made.
    pub(crate) fn gap_after(&self, velocities: [Velocity<S>; 2], time: S::Scalar) -> S::Scalar {
        self.least_gap(super::to_contact::<S>(&self.axes(), self.relative(velocities)) * time)
    }

    /// The same if they make small `moves` from `poses`.
    pub(crate) fn gap_at(&self, poses: [Pose<S>; 2], moves: [Velocity<S>; 2]) -> S::Scalar {
        self.least_gap(self.opening_since_made(poses) + super::to_contact::<S>(&self.axes(), self.relative(moves)))
    }

    pub(crate) fn unloaded(self) -> Self {
        let (impulses, grip, preload, total, gauge) = Zeroable::zeroed();
        Self { impulses, grip, preload, total, gauge, ..self }
    }

    /// The same without points, until the bodies have drifted by `drift`.
    pub(crate) fn muted(mut self, drift: S::Scalar) -> Self {
        self.points.as_mut().iter_mut().for_each(|point| point[0] = Scalar::INFINITY);
        Self { anchor: Anchor { drift: self.anchor.drift.at_most(drift), ..self.anchor }, ..self.unloaded() }
    }

    /// The same, but stale wherever the bodies are.
    pub(crate) fn expired(self) -> Self {
        Self { anchor: Anchor { drift: -S::Scalar::ONE, ..self.anchor }, ..self }
    }

    pub(crate) fn is_expired(&self) -> bool {
        self.anchor.drift < S::Scalar::ZERO
    }

    /// Each point that is there, with its impulse in a substep.
    pub(crate) fn loaded_points(&self) -> impl Iterator<Item = (S::Vector, S::Scalar)> {
        let points = self.points.as_ref().iter().copied().zip(self.impulses.fields().iter().copied());
        points.filter(|(point, _)| point[0] < S::Scalar::INFINITY)
    }

    /// The arm of a fixed body, which is not kept, from that of the other `end`.
    pub(crate) fn arm_by_way_of(&self, end: usize) -> S::Vector {
        self.arms[end] + if end == 0 { -self.anchor.between } else { self.anchor.between }
    }

    /// From the center of mass at one end to a point.
    pub(crate) fn arm_to(&self, mut point: S::Vector, end: usize) -> S::Vector {
        point[0] = Scalar::ZERO;
        self.arms[end] + self.axes() * point
    }
}
