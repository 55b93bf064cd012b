//! Where two colliders are at a moment of the step, and how they move against each other.
//!
//! Nothing here depends on a velocity that both share.

use crate::WorldSpace;
use crate::bodies::{Bodies, Response, Velocity};
use crate::constants::{
    CARRIER_SIZE, CHORD_SAG, LEAST_CARRY, LOOK_RATE, MOST_SPIN, MOST_TUMBLE, STALE_ARMS, STALE_NORMAL, STALE_ROCK,
    STALE_ROLL, STALE_SWING, STALE_TRAVEL, STALE_TURN, WILDEST_TURN,
};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Pose, Real, Scalar, Space, Vector};
use carom_narrow::Manifold;
use carom_narrow::internal::{Colliders, Flight, Size, Tolerances, roundings};

/// A moment of a step at which pairs are collided: its start, or between two substeps.
#[derive(Clone, Copy)]
pub(crate) struct Moment<S: Space> {
    /// In seconds since the step began, and until it ends.
    pub now: S::Scalar,
    pub rest: S::Scalar,
    pub substep: S::Scalar,
    /// The tier that is being solved, once one is.
    pub tier: Option<u8>,
    /// Whether the contacts that there are stay as they are, and only new ones are wanted.
    pub only_adds: bool,
}

impl<S: WorldSpace> Moment<S> {
    /// How far a body has moved and turned since the step began.
    #[inline(always)]
    pub fn move_of(&self, body: u32, bodies: &Bodies<S>) -> Pose<S> {
        if self.now > Scalar::ZERO { bodies.rows.moves.get(body) } else { Pose::IDENTITY }
    }

    /// The pose of a body's center of mass.
    pub fn center_of(&self, body: u32, bodies: &Bodies<S>) -> Pose<S> {
        let (start, moved) = (bodies.rows.poses.get(body), self.move_of(body, bodies));
        Pose::new(start.position + moved.position, moved.rotation * start.rotation)
    }

    /// How a body answers to an impulse of the solver. A guest does not.
    pub fn response_of(&self, body: u32, bodies: &Bodies<S>) -> Response<S> {
        if !self.pushes(body, bodies) {
            return Zeroable::zeroed();
        }
        let (rotation, drive) = (self.center_of(body, bodies).rotation, bodies.rows.drives.get(body));
        bodies.ballasted_mass(body).response(rotation, drive.locked_spin)
    }

    /// The centers of two bodies, measured from where the first began. That keeps the digits of their moves.
    pub fn centers_of(&self, ends: [u32; 2], bodies: &Bodies<S>) -> [Pose<S>; 2] {
        let origin = bodies.rows.poses.get(ends[0]).position;
        ends.map(|body| {
            let (start, moved) = (bodies.rows.poses.get(body), self.move_of(body, bodies));
            Pose::new(start.position - origin + moved.position, moved.rotation * start.rotation)
        })
    }

    /// How long a manifold serves that holds for `time`. It is made anew before the substep in which that ends.
    #[inline(always)]
    pub fn whole_substeps(&self, time: S::Scalar) -> S::Scalar {
        let count = (time.at_most(self.rest) / self.substep).to_f64() + 0.01;
        self.substep * of((count as u32).max(1).into())
    }

    /// Whether a pair is collided only once in the step, as most in a heap can be. There no single blow shows, and these
    /// two are too slow to pass through each other, or to turn the points that hold them apart out of the way.
    #[inline(always)]
    pub fn is_coarse(&self, colliders: [u32; 2], bodies: &Bodies<S>) -> bool {
        let [a, b] = colliders.map(|index| &bodies.colliders[index as usize]);
        let is_dead = || a.material.restitution.at_least(b.material.restitution) == Scalar::ZERO;
        let is_slow = || {
            let (first, second) = (bodies.rows.velocities.get(a.body), bodies.rows.velocities.get(b.body));
            let swing = first.angular.length() * a.size.reach + second.angular.length() * b.size.reach;
            let (time, halves) = (self.now + self.rest, [a.size.half_thickness, b.size.half_thickness]);
            (first.linear.distance(second.linear) + swing) * time < halves[0] + halves[1]
                && swing * time < halves[0].at_most(halves[1])
        };
        (bodies.is_packed(a.body) || bodies.is_packed(b.body))
            && bodies.is_dynamic(a.body)
            && bodies.is_dynamic(b.body)
            && !(a.size.has_surface() || b.size.has_surface())
            && is_dead()
            && is_slow()
    }

    /// Whether a body is pushed by what is solved now. One that sleeps or is in another tier is a *guest*, and is not.
    #[inline]
    pub fn pushes(&self, body: u32, bodies: &Bodies<S>) -> bool {
        let is_in = |tier: u8| bodies.is_awake(body) && bodies.efforts[body as usize].tier == tier;
        bodies.is_dynamic(body) && self.tier.is_none_or(is_in)
    }
}

/// Two bodies' centers of mass, and a collider of each.
#[derive(Clone, Copy)]
pub(crate) struct Placement<S: Space> {
    pub centers: [Pose<S>; 2],
    pub colliders: [Pose<S>; 2],
}

impl<S: WorldSpace> Placement<S> {
    /// As they stand between two steps.
    #[inline(always)]
    pub fn of([a, b]: [u32; 2], scene: &Colliders<S>, bodies: &Bodies<S>) -> Self {
        let center = |index: u32| bodies.rows.poses.get(bodies.colliders[index as usize].body);
        Self { centers: [center(a), center(b)], colliders: [scene.posed(a).1, scene.posed(b).1] }
    }

    /// The same after both have been turned as one.
    pub fn turned(&self, turn: S::Rotation) -> Self {
        let pivot = self.centers[0].position;
        let turned = |pose: Pose<S>| Pose::new(turn * (pose.position - pivot), turn * pose.rotation);
        Self { centers: self.centers.map(turned), colliders: self.colliders.map(turned) }
    }

    pub fn about(centers: [Pose<S>; 2], colliders: [u32; 2], bodies: &Bodies<S>) -> Self {
        Self { centers, colliders: [0, 1].map(|end| centers[end] * bodies.offset_of(colliders[end])) }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Approach<S: Space> {
    pub colliders: [u32; 2],
    pub placement: Placement<S>,
    pub velocities: [Velocity<S>; 2],
    /// The parts of the spins that move the surfaces.
    tumbles: [S::Angular; 2],
    /// Of the second against the first, at the center of the smaller one.
    pub velocity: S::Vector,
    /// Turning brings the surfaces together by at most this much more in a second.
    pub swing: S::Scalar,
    /// The faster spin of those that change arms or an inertia.
    turn: S::Scalar,
    /// How often in a second a manifold has to be made anew, if the smaller is carried round the larger. It follows the
    /// chord of its arc meanwhile.
    chords: S::Scalar,
    pub is_coarse: bool,
}

impl<S: WorldSpace> Approach<S> {
    #[inline(always)]
    pub fn new(colliders: [u32; 2], moment: &Moment<S>, scene: &Colliders<S>, bodies: &Bodies<S>) -> Self {
        let (ends, [a, b]) = (bodies.owners_of(colliders), sizes(colliders, bodies));
        let placement = match moment.now > Scalar::ZERO {
            true => Placement::about(moment.centers_of(ends, bodies), colliders, bodies),
            false => Placement::of(colliders, scene, bodies),
        };
        let velocities = [bodies.rows.velocities.get(ends[0]), bodies.rows.velocities.get(ends[1])];
        let [spin_a, spin_b] = [velocities[0].angular, velocities[1].angular];
        let tumbles = [
            tumble::<S>(spin_a, a, placement.colliders[0].rotation),
            tumble::<S>(spin_b, b, placement.colliders[1].rotation),
        ];
        let felt = |spin: S::Angular, size: &Size<_>| {
            if size.reach > Scalar::ZERO { spin.length_squared() } else { Scalar::ZERO }
        };

        // Seen from the larger, only the smaller one moves, on a way that bends if the larger turns.
        let (frame, reach) =
            if a.outer_radius >= b.outer_radius { (tumbles[0], b.reach) } else { (tumbles[1], a.reach) };
        let carried = S::swing(frame, placement.centers[1].position - placement.centers[0].position);
        let velocity = velocities[1].linear - velocities[0].linear - carried;
        let (mut swing, mut chords) = ((tumbles[1] - tumbles[0]).length() * reach, S::Scalar::ZERO);
        if frame != Zeroable::zeroed() {
            swing += frame.length() * moment.rest * (velocity.length() + carried.length() * of(0.5));
            let sag = a.half_thickness.at_most(b.half_thickness) * of(8.0 * CHORD_SAG);
            chords = (frame.length() * carried.length() * sag.inverse_or_zero()).sqrt();
        }
        let turn = felt(spin_a, a).at_least(felt(spin_b, b)).sqrt();
        Self {
            colliders,
            placement,
            velocities,
            tumbles,
            velocity,
            swing,
            turn,
            chords,
            is_coarse: moment.is_coarse(colliders, bodies),
        }
    }

    /// The end of the smaller shape, if that is convex and tumbles too far in `time` for a manifold to hold.
    #[inline(always)]
    pub fn whirling_end(&self, time: S::Scalar, bodies: &Bodies<S>) -> Option<usize> {
        let sizes = sizes(self.colliders, bodies);
        let end = usize::from(sizes[1].outer_radius < sizes[0].outer_radius);
        let whirls = self.tumbles[end].length_squared() * time * time > of(4.0 * MOST_TUMBLE * MOST_TUMBLE);
        (whirls && sizes[end].is_convex && !self.is_coarse).then_some(end)
    }

    /// The same without the spins that are too fast for a substep of this length to follow.
    #[inline(always)]
    pub fn tamed(mut self, substep: S::Scalar) -> Self {
        for (tumble, velocity) in self.tumbles.iter_mut().zip(&mut self.velocities) {
            if tumble.length() * substep > of(WILDEST_TURN) {
                (*tumble, velocity.angular) = Zeroable::zeroed();
            }
        }
        self
    }

    /// That of the second surface against the first, at a point of a manifold that was made at `placement`.
    #[inline(always)]
    pub fn velocity_at(&self, point: S::Vector, placement: &Placement<S>) -> S::Vector {
        let of_end = |end: usize| {
            let arm = placement.colliders[0].position - placement.centers[end].position + point;
            self.velocities[end].linear + S::swing(self.tumbles[end], arm)
        };
        of_end(1) - of_end(0)
    }

    /// How far the two can travel and swing against each other before a manifold has to be made anew.
    #[inline(always)]
    fn ranges(&self, bodies: &Bodies<S>) -> [S::Scalar; 2] {
        let [a, b] = sizes(self.colliders, bodies);
        let feature = a.outer_radius.at_most(b.outer_radius).at_most(a.half_thickness.at_least(b.half_thickness));
        let swing = if a.is_curved || b.is_curved { STALE_ROLL } else { STALE_SWING };
        [feature * of(STALE_TRAVEL), a.half_thickness.at_most(b.half_thickness) * of(swing)]
    }

    /// Whether travel can bring up no point but those of the manifold that the two have.
    #[inline(always)]
    pub fn is_convex(&self, bodies: &Bodies<S>) -> bool {
        let [a, b] = sizes(self.colliders, bodies);
        a.is_convex && b.is_convex
    }

    /// The gap within which points are needed until the manifold is made anew, if it is `least` at rest.
    #[inline(always)]
    pub fn margin(&self, least: S::Scalar, moment: &Moment<S>, bodies: &Bodies<S>) -> S::Scalar {
        let ([travel, swing], [a, b]) = (self.ranges(bodies), sizes(self.colliders, bodies));
        let widest = (self.swing * moment.substep).at_most(a.outer_radius.at_most(b.outer_radius)).at_least(swing);
        let travel =
            if self.is_convex(bodies) { Scalar::ZERO } else { (self.velocity.length() * moment.rest).at_most(travel) };
        least.at_least(least * of(0.5) + (self.swing * moment.rest).at_most(widest) + travel)
    }

    /// The tolerances to collide the two with, from those at rest and their [`Self::margin`].
    ///
    /// Once the nearest point is stopped, the travel that is left brings the others down, at up to twice the speed. That goes
    /// on for a substep before it is noticed, and until the swing has used up the margin.
    #[inline(always)]
    pub fn widened(
        &self,
        at_rest: Tolerances<S::Scalar>,
        margin: S::Scalar,
        moment: &Moment<S>,
        bodies: &Bodies<S>,
    ) -> Tolerances<S::Scalar> {
        let speed = if self.is_convex(bodies) { self.velocity.length() } else { Scalar::ZERO };
        let overreach = (speed * moment.rest).at_most(speed * moment.substep + margin) * of(2.0);
        Tolerances { margin, overreach, ..at_rest }
    }

    /// For how long a manifold holds that has all points within `margin`, or if not `is_whole` for how long none is needed.
    #[inline(always)]
    pub fn lifetime(&self, margin: S::Scalar, is_whole: bool, bodies: &Bodies<S>) -> S::Scalar {
        let ([travel, swing], speed) = (self.ranges(bodies), self.velocity.length());
        let closing = if is_whole { self.swing } else { self.swing + speed };
        let wear = (speed / travel).at_least(self.swing / swing).at_least(self.turn * of(1.0 / STALE_TURN));
        if self.is_coarse {
            Scalar::INFINITY
        } else {
            S::Scalar::ONE / wear.at_least(self.chords).at_least(closing / margin)
        }
    }

    /// For how long the normal of a manifold holds, if the shapes may be sliding round an edge or each other.
    #[inline(always)]
    pub fn life_of_normal(&self, manifold: &Manifold<S>) -> S::Scalar {
        let ([a, b], normal) = (roundings(manifold), manifold.normal);
        let slide = (self.velocity - normal * self.velocity.dot(normal)).length();
        if a + b > Scalar::ZERO { (a + b) * of(STALE_NORMAL) / slide } else { Scalar::INFINITY }
    }

    /// For how long the points of a manifold hold, if a small shape tumbles on a large round one. That is almost flat to it,
    /// but has no point for the corner that comes down next.
    #[inline(always)]
    pub fn life_of_points(&self, manifold: &Manifold<S>, bodies: &Bodies<S>) -> S::Scalar {
        let (sizes, roundings) = (sizes(self.colliders, bodies), roundings(manifold));
        let depth = sizes[0].half_thickness.at_most(sizes[1].half_thickness) * of(STALE_ROCK);
        let life = |end: usize| match roundings[1 - end] > sizes[end].half_thickness {
            // A turn by `θ` sinks it by `R θ² / 2`, or by no more than its corners move.
            true => {
                ((depth + depth) / roundings[1 - end]).sqrt().at_least(depth / sizes[end].reach)
                    / self.tumbles[end].length()
            }
            false => Scalar::INFINITY,
        };
        life(0).at_most(life(1))
    }

    /// For how long the arms of two dynamic bodies end in one point. After that a push would change their angular momentum.
    #[inline(always)]
    pub fn life_of_arms(&self, bodies: &Bodies<S>) -> S::Scalar {
        let ([a, b], [first, second]) = (sizes(self.colliders, bodies), self.velocities);
        let range = a.outer_radius.at_least(b.outer_radius) * of(STALE_ARMS);
        match bodies.owners_of(self.colliders).into_iter().all(|body| bodies.is_dynamic(body)) {
            true => range / first.linear.distance(second.linear),
            false => Scalar::INFINITY,
        }
    }

    /// The substeps in a second that contacts need to follow the spins.
    pub fn pace(&self) -> S::Scalar {
        pace::<S>(self.tumble(), self.turn).at_least(self.chords.at_most(of(LOOK_RATE)))
    }

    /// The faster of the spins that move the surfaces.
    pub fn tumble(&self) -> S::Scalar {
        self.tumbles[0].length().at_least(self.tumbles[1].length())
    }

    /// Where they are after `time` if nothing acts on them, as seen by one who travels with the first.
    pub fn after(&self, time: S::Scalar, bodies: &Bodies<S>) -> Placement<S> {
        let centers = [0, 1].map(|end| {
            let (Pose { position, rotation }, tumble) = (self.placement.centers[end], self.tumbles[end]);
            let turn = S::turn(tumble * time) * S::turn((self.velocities[end].angular - tumble) * time);
            Pose::new(position + (self.velocities[end].linear - self.velocities[0].linear) * time, turn * rotation)
        });
        Placement::about(centers, self.colliders, bodies)
    }

    /// Where to collide two shapes that roll on a curved side: turned on by half the life of the manifold.
    ///
    /// Such a side sinks ever deeper below the point that the manifold has. That point is then as much too high at the
    /// start as at the end, so the solver has nothing to lift, which would be energy for free.
    #[inline(always)]
    pub fn halfway(&self, margin: S::Scalar, moment: &Moment<S>, bodies: &Bodies<S>) -> Option<Placement<S>> {
        let [a, b] = sizes(self.colliders, bodies);
        (a.is_curved || b.is_curved).then(|| {
            let time = self.lifetime(margin, true, bodies).at_most(moment.rest) * of(0.5);
            let centers = [0, 1].map(|end| {
                let (center, time) =
                    (self.placement.centers[end], if [a, b][end].is_curved { time } else { Scalar::ZERO });
                Pose { rotation: S::turn(self.velocities[end].angular * time) * center.rotation, ..center }
            });
            Placement::about(centers, self.colliders, bodies)
        })
    }

    /// How far the larger of the two carries the other round in half the `life` of a manifold, if that matters.
    ///
    /// With the normal and the arms of that moment the load follows the chord of its arc. With those of the start it would
    /// follow the tangent, and sink into the wall of a centrifuge.
    #[inline(always)]
    pub fn carry(&self, life: S::Scalar, bodies: &Bodies<S>) -> Option<S::Rotation> {
        let [a, b] = sizes(self.colliders, bodies);
        let (larger, radii) = (usize::from(a.outer_radius < b.outer_radius), [a.outer_radius, b.outer_radius]);
        let turn = self.tumbles[larger] * (life * of(0.5));
        let is_notable = (of(LEAST_CARRY * LEAST_CARRY)..of(STALE_TURN * STALE_TURN)).contains(&turn.length_squared());
        let is_load = || bodies.is_dynamic(bodies.owners_of(self.colliders)[1 - larger]);
        (is_notable && radii[larger] > radii[1 - larger] * of(CARRIER_SIZE) && is_load()).then(|| S::turn(turn))
    }

    /// Whether the smaller goes along with the turning of the larger, far more than it moves on it.
    pub fn rides(&self) -> bool {
        self.velocity.length() < self.velocities[0].linear.distance(self.velocities[1].linear) * of(0.25)
    }

    /// Their ways between two such times.
    pub fn flights(&self, [from, to]: [S::Scalar; 2], bodies: &Bodies<S>) -> [Flight<S>; 2] {
        let centers = self.after(from, bodies).centers;
        [0, 1].map(|end| Flight {
            start: centers[end],
            offset: bodies.offset_of(self.colliders[end]),
            travel: (self.velocities[end].linear - self.velocities[0].linear) * (to - from),
            turn: self.tumbles[end] * (to - from),
        })
    }
}

#[inline(always)]
pub(super) fn sizes<S: WorldSpace>([a, b]: [u32; 2], bodies: &Bodies<S>) -> [&Size<S::Scalar>; 2] {
    [&bodies.colliders[a as usize].size, &bodies.colliders[b as usize].size]
}

/// The substeps in a second that contacts need to follow a body which has this spin, and tumbles by a part of it.
pub(crate) fn pace<S: WorldSpace>(tumble: S::Scalar, spin: S::Scalar) -> S::Scalar {
    (tumble * of(1.0 / MOST_TUMBLE)).at_least(spin * of(1.0 / MOST_SPIN)).at_most(of(LOOK_RATE))
}

/// The part of a spin that moves the surface of a collider which is turned by `rotation`. A ball has none, and a wheel
/// none about its axle.
#[inline(always)]
pub(crate) fn tumble<S: WorldSpace>(spin: S::Angular, size: &Size<S::Scalar>, rotation: S::Rotation) -> S::Angular {
    if size.reach == Scalar::ZERO {
        return Zeroable::zeroed();
    }
    if !size.is_lathed {
        return spin;
    }
    let axle = rotation * S::Vector::along(1, Scalar::ONE);
    S::cross(axle, S::swing(spin, axle))
}
