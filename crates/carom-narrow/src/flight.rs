//! When a body of a world first runs into a standing shape. Unlike a sweep for users, this may let a shallow touch pass.
//!
//! This is Erin Catto's bilateral advancement ("Continuous Collision"): GJK gives a plane between the shapes, the
//! moving one is advanced to that plane by root finding, and so on until they meet. We sweep the shape less a thin
//! skin, so that what it already rests or slides on is no obstacle, and let it pass where it would only graze.

use crate::convex::Frame;
use crate::piece::{Core, Gap, Pair, Piece};
use crate::query::Item;
use crate::shape::Geometry;
use crate::space::{Double, Precise, PreciseVector, convert, widen};
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use carom_math::internal::of;
use carom_math::{Packed, Pose, Real, RealSpace, Rotation, Scalar, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// A shape's motion through one step: its body's center moves on a line, and the body turns about that center.
#[derive(Clone, Copy, Debug)]
pub struct Flight<S: RealSpace> {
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
pub struct Landing<S: RealSpace> {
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

impl<S: RealSpace> Flight<S> {
    /// The pose of the center of mass after `fraction` of the flight.
    pub fn at(&self, fraction: S::Scalar) -> Pose<S> {
        let blend = self.start.zip_fields(self.end, |start, end| start + (end - start) * fraction);
        // Opposite ends blend to nothing halfway.
        let turned = blend.rotation.norm_squared() > of(1e-6);
        Pose { rotation: if turned { blend.rotation.normalize() } else { self.start.rotation }, ..blend }
    }

    fn frame(&self, fraction: S::Scalar) -> Frame<S> {
        Frame::new(self.at(fraction) * self.offset)
    }
}

impl<S: QuerySpace> Flight<S> {
    /// A box that holds `shape` throughout.
    pub(crate) fn bounds(&self, shape: &Shape<S>) -> Aabb<S> {
        let ends = shape.box_at(self.start * self.offset).union(shape.box_at(self.end * self.offset));
        let bulge = S::Vector::filled(self.reach * self.start.rotation.chord(self.end.rotation) * of(0.5));
        aabb(ends.min() - bulge, ends.max() + bulge)
    }
}

/// The first hit before `limit`, if there is one. A surface or a half-space that moves is not swept.
pub(crate) fn land<S: QuerySpace>(
    flight: &Flight<S>,
    moving: &Shape<S>,
    (standing, pose): (&Shape<S>, Pose<S>),
    limit: S::Scalar,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<Landing<S>> {
    if let Geometry::Compound(compound) = &moving.0 {
        return compound.parts.iter().fold(None, |first: Option<Landing<S>>, part| {
            let flight = Flight { offset: flight.offset * part.pose, ..*flight };
            land(&flight, &part.shape, (standing, pose), first.map_or(limit, |first| first.fraction), tolerances)
                .or(first)
        });
    }
    let whole = moving.piece().filter(|piece| !piece.is_half_space())?;
    let (center, inner_radius) = moving.inner_ball();
    let (center, skin): (PreciseVector<S>, f64) = (convert(center), tolerances.skin(inner_radius).to_f64());
    let inner_radius = if whole.is_flat() { 0.0 } else { inner_radius.to_f64() };
    // The skin comes off the radius, and what that leaves of it off the core along each of its axes.
    let (shrink, half_extents) = ((skin - whole.radius).at_least(0.0), moving.box_at(Pose::IDENTITY).half_extents());
    let factors = PreciseVector::<S>::from_fields(|axis| (1.0 - shrink / half_extents[axis].to_f64()).at_least(0.5));
    let shrunk =
        |direction: PreciseVector<S>| center + (whole.core.support(direction.scale(factors)) - center).scale(factors);
    let core = if shrink > 0.0 { Core::Custom(&shrunk) } else { whole.core };
    let piece = Piece { core, radius: whole.radius + shrink - skin, ..whole };

    let seen = Flight { start: pose.inverse_times(flight.start), end: pose.inverse_times(flight.end), ..*flight };
    let mut first: Option<Landing<Precise<S>>> = None;
    Item::whole(standing).for_each_piece(convert(seen.bounds(moving)), &mut |obstacle, offset| {
        let frame = widen(pose) * offset;
        let [start, end] = [flight.start, flight.end].map(|pose| frame.inverse_times(widen(pose)));
        let flight = &Flight { start, end, offset: widen(flight.offset), reach: flight.reach.to_f64() };
        let mover = Mover { flight, piece, center, inner_radius, skin };
        let landing = mover.landing(obstacle, first.map_or(limit.to_f64(), |first| first.fraction));
        first = landing.map(|landing| Landing { normal: frame.rotation * landing.normal, ..landing }).or(first);
    });
    let Landing { fraction, normal, is_last_resort } = first?;
    Some(Landing { fraction: convert(fraction), normal: convert(normal), is_last_resort })
}

/// A convex shape in flight, in the frame of its obstacle.
struct Mover<'a, P: Double> {
    flight: &'a Flight<P>,
    piece: Piece<'a, P>,
    center: P::Vector,
    inner_radius: f64,
    skin: f64,
}

impl<P: Double> Mover<'_, P> {
    fn landing(&self, obstacle: &Piece<'_, P>, limit: f64) -> Option<Landing<P>> {
        let landing = self.advance(obstacle, limit)?;
        if landing.fraction > 0.0 {
            return Some(landing);
        }
        // The shape starts sunk in, so its contacts have it in hand. Only its middle is kept from passing through.
        let ball = |radius: f64| Piece::ball(self.center, radius, self.piece.precision);
        let clearance =
            Pair { a: obstacle, b: &ball(0.0), b_in_a: self.flight.frame(0.0) }.distance(Vector::ZERO)?.distance;
        let size = self.inner_radius.at_most(clearance) * 0.5;
        let middle = Mover { piece: ball(size), inner_radius: size, skin: size * 0.25, ..*self };
        let landing = middle.advance(obstacle, limit).filter(|landing| landing.fraction > 0.0)?;
        Some(Landing { is_last_resort: true, ..landing })
    }

    /// Lands at 0 if the shapes touch from the start.
    fn advance(&self, obstacle: &Piece<'_, P>, limit: f64) -> Option<Landing<P>> {
        let pair = |fraction: f64| Pair { a: obstacle, b: &self.piece, b_in_a: self.flight.frame(fraction) };
        let (near, mut landing) =
            (self.skin * 0.25, Landing::<P> { fraction: 0.0, normal: Vector::ZERO, is_last_resort: false });
        for _ in 0..MOST_ROUNDS {
            let Some(Gap { distance, normal, .. }) = pair(landing.fraction).distance(landing.normal) else { break };
            landing.normal = normal;
            if distance <= near {
                break;
            }
            let gap_at = |fraction: f64| pair(fraction).gap_along(normal);
            let last_gap = gap_at(limit);
            // An overlap this shallow is one that the next step's contacts undo.
            if last_gap > self.inner_radius * -0.25 {
                return None;
            }
            landing.fraction = just_before(gap_at, [(landing.fraction, distance), (limit, last_gap)], near);
        }
        Some(landing)
    }
}

/// A fraction between the two given at which `gap_at` is in `[0, near]`, by false position and bisection in turn.
fn just_before<T: Real>(gap_at: impl Fn(T) -> T, [mut apart, mut sunk]: [(T, T); 2], near: T) -> T {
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
