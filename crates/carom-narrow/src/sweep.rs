//! When a moving shape first runs into a standing one.
//!
//! This is Erin Catto's bilateral advancement ("Continuous Collision"): GJK gives a plane between the shapes, the
//! moving one is advanced to that plane by root finding, and so on until they meet. We sweep the shape less a thin
//! skin, so that what it already rests or slides on is no obstacle, and let it pass where it would only graze.

use crate::convex::{Core, Facet, Frame, Placed, WideScalar, WideVector};
use crate::shape::Geometry;
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape, gjk};
use carom_math::internal::of;
use carom_math::{Linear, Packed, Pose, Rotation, Scalar, Vector};
use carom_shapes::internal::aabb;
use carom_shapes::{Aabb, Segment};

/// A shape's motion through one step: its body's center moves on a line, and the body turns about that center.
#[derive(Clone, Copy, Debug)]
pub struct Flight<S: QuerySpace> {
    /// The pose of the center of mass at the start.
    pub start: Pose<S>,
    /// And at the end.
    pub end: Pose<S>,
    /// The shape's pose relative to that.
    pub offset: Pose<S>,
    /// No point of the shape's core is farther than this from the center of mass.
    pub reach: S::Scalar,
}

/// Where a flight ends early.
#[derive(Clone, Copy, Debug)]
pub struct Landing<S: QuerySpace> {
    /// The part of the flight that is free.
    pub fraction: S::Scalar,
    /// Out of what was hit.
    pub normal: S::Vector,
    /// Whether the shape had sunk in already, and it is its middle that was about to pass through.
    pub is_last_resort: bool,
}

/// Rounds of advancing, and of root finding within one. Should they run out, the shape stops where it has got to,
/// which is short of the obstacle.
const MOST_ROUNDS: usize = 24;

impl<S: QuerySpace> Flight<S> {
    /// The pose of the center of mass after `fraction` of the flight.
    pub fn at(&self, fraction: S::Scalar) -> Pose<S> {
        let blend = self.start.zip_fields(self.end, |start, end| start + (end - start) * fraction);
        // Opposite ends blend to nothing halfway.
        let turned = blend.rotation.norm_squared() > of(1e-6);
        Pose { rotation: if turned { blend.rotation.normalize() } else { self.start.rotation }, ..blend }
    }

    /// A box that holds `shape` throughout.
    pub(crate) fn bounds(&self, shape: &Shape<S>) -> Aabb<S> {
        let ends = shape.bounds(self.start * self.offset).union(shape.bounds(self.end * self.offset));
        let bulge = S::Vector::filled(self.reach * self.start.rotation.chord(self.end.rotation) * of(0.5));
        aabb(ends.min() - bulge, ends.max() + bulge)
    }

    fn seen_from(&self, pose: Pose<S>) -> Self {
        Self { start: pose.inverse_times(self.start), end: pose.inverse_times(self.end), ..*self }
    }

    fn frame(&self, fraction: S::Scalar) -> Frame<S> {
        Frame::new(self.at(fraction) * self.offset)
    }
}

/// The first hit before `limit`, if there is one. A moving mesh is not swept.
pub(crate) fn sweep<S: QuerySpace>(
    flight: &Flight<S>,
    moving: &Shape<S>,
    (standing, pose): (&Shape<S>, Pose<S>),
    limit: S::Scalar,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<Landing<S>> {
    let flight = flight.seen_from(pose);
    let (center, inner_radius) = moving.inner_ball();
    let skin = tolerances.skin(inner_radius);
    let landing = moving.with_core(|core, radius| {
        // A round shape loses its skin from its radius, and a polytope by shrinking along each of its axes.
        let half_extents = moving.bounds(Pose::IDENTITY).half_extents();
        let shrink = if radius > S::Scalar::ZERO { Scalar::ZERO } else { skin };
        let factors = Packed::from_fields(|axis| S::Scalar::ONE - shrink / half_extents[axis]);
        let core = &Shrunk::<S> { core, center, factors };
        let mover = Mover { flight: &flight, core, radius: radius + shrink - skin, inner_radius, skin };

        let Geometry::Mesh(mesh) = &standing.0 else {
            return standing.with_core(|core, radius| mover.landing(core, radius, limit));
        };
        let mut first: Option<Landing<S>> = None;
        mesh.tree.for_each_overlap(flight.bounds(moving), |index| {
            let facet = Facet::new(&mesh.mesh, index, flight.start.position);
            first = mover.landing(&facet, Scalar::ZERO, first.map_or(limit, |first| first.fraction)).or(first);
        });
        first
    });
    landing.map(|landing| Landing { normal: pose.rotation * landing.normal, ..landing })
}

/// A convex shape in flight, in the frame of its obstacle.
struct Mover<'a, S: QuerySpace> {
    flight: &'a Flight<S>,
    core: &'a dyn Core<S>,
    radius: S::Scalar,
    inner_radius: S::Scalar,
    skin: S::Scalar,
}

impl<S: QuerySpace> Mover<'_, S> {
    fn landing(&self, obstacle: &dyn Core<S>, radius: S::Scalar, limit: S::Scalar) -> Option<Landing<S>> {
        let landing = self.advance(obstacle, radius, limit)?;
        if landing.fraction > S::Scalar::ZERO {
            return Some(landing);
        }
        // The shape starts sunk in, so its contacts have it in hand. Only its middle is kept from passing through.
        let (center, _) = self.core.inner_ball();
        let middle = Segment::<S> { start: center, end: center };
        let clearance = self.nearest(&middle, obstacle, Scalar::ZERO).offset.length() - radius;
        let size = self.inner_radius.at_most(clearance) * of(0.5);
        let ball = Mover { core: &middle, radius: size, inner_radius: size, skin: size * of(0.25), ..*self };
        let landing = ball.advance(obstacle, radius, limit).filter(|landing| landing.fraction > S::Scalar::ZERO)?;
        Some(Landing { is_last_resort: true, ..landing })
    }

    fn nearest(&self, core: &dyn Core<S>, obstacle: &dyn Core<S>, fraction: S::Scalar) -> gjk::Nearest<S> {
        let frame = &self.flight.frame(fraction);
        gjk::nearest(obstacle, &Placed { core, frame }, frame.origin - obstacle.inner_ball().0)
    }

    /// Lands at 0 if the shapes touch from the start.
    fn advance(&self, obstacle: &dyn Core<S>, obstacle_radius: S::Scalar, limit: S::Scalar) -> Option<Landing<S>> {
        let (radii, near) = (self.radius + obstacle_radius, self.skin * of(0.25));
        let mut landing = Landing::<S> { fraction: Scalar::ZERO, normal: Vector::ZERO, is_last_resort: false };
        for _ in 0..MOST_ROUNDS {
            let nearest = self.nearest(self.core, obstacle, landing.fraction);
            landing.normal = nearest.offset.normalize_or(landing.normal);
            let gap = nearest.offset.length() - radii;
            if gap <= near || landing.normal == Vector::ZERO {
                break;
            }
            let (normal, height) = (landing.normal, landing.normal.dot(nearest.on_a) + radii);
            let gap_at =
                |fraction| -Placed { core: self.core, frame: &self.flight.frame(fraction) }.extent(-normal) - height;
            let last_gap = gap_at(limit);
            // An overlap this shallow is one that the next step's contacts undo.
            if last_gap > self.inner_radius * of(-0.25) {
                return None;
            }
            landing.fraction = just_before(gap_at, [(landing.fraction, gap), (limit, last_gap)], near);
        }
        Some(landing)
    }
}

/// A fraction between the two given at which `gap_at` is in `[0, near]`, by false position and bisection in turn.
fn just_before<T: carom_math::Real>(gap_at: impl Fn(T) -> T, [mut apart, mut sunk]: [(T, T); 2], near: T) -> T {
    for round in 0..MOST_ROUNDS {
        let share = if round % 2 == 0 { (apart.1 - near * of(0.5)) / (apart.1 - sunk.1) } else { of(0.5) };
        let fraction = apart.0 + (sunk.0 - apart.0) * share.saturate();
        match gap_at(fraction) {
            gap if gap > near => apart = (fraction, gap),
            gap if gap >= T::ZERO => return fraction,
            gap => sunk = (fraction, gap),
        }
    }
    apart.0
}

/// A core scaled along its own axes, about `center`.
struct Shrunk<'a, S: QuerySpace> {
    core: &'a dyn Core<S>,
    center: S::Vector,
    factors: S::Vector,
}

impl<S: QuerySpace> Core<S> for Shrunk<'_, S> {
    fn vertex(&self, index: u32) -> S::Vector {
        self.center + (self.core.vertex(index) - self.center).scale(self.factors)
    }

    fn support(&self, direction: S::Vector) -> u32 {
        self.core.support(direction.scale(self.factors))
    }

    fn extents(&self, directions: WideVector<S>) -> WideScalar<S> {
        Packed::from_lanes(|lane| self.extent(directions.lane(lane)))
    }

    fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        (self.center, self.core.inner_ball().1 * self.factors.min_element())
    }
}
