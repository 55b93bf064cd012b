//! When a body of a world first runs into a standing shape. Unlike a sweep for users, this may let a shallow touch pass.
//!
//! This is Erin Catto's bilateral advancement ("Continuous Collision"): GJK gives a plane between the shapes, the
//! moving one is advanced to that plane by root finding, and so on until they meet. We sweep the shape less a thin
//! skin, so that what it already rests or slides on is no obstacle, and let it pass where it would only graze.

use crate::convex::Frame;
use crate::piece::{Core, Gap, Pair, Piece};
use crate::query::Item;
use crate::shape::{Geometry, Surface, padded};
use crate::space::{Double, Precise, PreciseVector, convert, precision, widen};
use crate::tolerances::Tolerances;
use crate::{QuerySpace, Shape};
use carom_math::internal::of;
use carom_math::{Packed, Pose, Real, RealSpace, Rotation, Scalar, Vector};
use carom_shapes::Aabb;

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
    /// A box that holds a shape throughout, from its box at any pose.
    pub(crate) fn bounds(&self, box_at: impl Fn(Pose<S>) -> Aabb<S>) -> Aabb<S> {
        padded(box_at(self.start * self.offset).union(box_at(self.end * self.offset)), self.bulge())
    }

    /// How far turning takes a point from the line between its ends, at most.
    fn bulge(&self) -> S::Scalar {
        self.reach * self.start.rotation.chord(self.end.rotation) * of(0.5)
    }
}

/// The first hit before `limit`, if there is one. A half-space that moves is not swept.
pub(crate) fn land<S: QuerySpace>(
    flight: &Flight<S>,
    moving: &Shape<S>,
    standing: (&Shape<S>, Pose<S>),
    limit: S::Scalar,
    tolerances: &Tolerances<S::Scalar>,
) -> Option<Landing<S>> {
    let mut search = Search { flight, standing, limit: limit.to_f64(), first: None };
    match &moving.0 {
        Geometry::Compound(compound) => {
            return compound.parts.iter().fold(None, |first: Option<Landing<S>>, part| {
                let flight = Flight { offset: flight.offset * part.pose, ..*flight };
                land(&flight, &part.shape, standing, first.map_or(limit, |first| first.fraction), tolerances).or(first)
            });
        }
        Geometry::Surface(surface) => {
            search.surface(surface, moving.half_thickness().at_most(tolerances.margin), tolerances)
        }
        _ => search.convex(moving, moving.piece().filter(|piece| !piece.is_half_space())?, tolerances),
    }
    let Landing { fraction, normal, is_last_resort } = search.first?;
    Some(Landing { fraction: convert(fraction), normal: convert(normal), is_last_resort })
}

/// The earliest landing of the pieces of one shape on those of another.
struct Search<'a, S: QuerySpace> {
    flight: &'a Flight<S>,
    standing: (&'a Shape<S>, Pose<S>),
    limit: f64,
    first: Option<Landing<Precise<S>>>,
}

/// What scales a shape with these half extents so that it loses `shrink` on every side.
fn shrinking<S: QuerySpace>(half_extents: S::Vector, shrink: f64) -> PreciseVector<S> {
    Packed::from_fields(|axis| (1.0 - shrink / half_extents[axis].to_f64()).at_least(0.5))
}

impl<S: QuerySpace> Search<'_, S> {
    fn convex(&mut self, shape: &Shape<S>, whole: Piece<'_, Precise<S>>, tolerances: &Tolerances<S::Scalar>) {
        let (center, inner_radius) = shape.inner_ball();
        let (center, skin): (PreciseVector<S>, f64) = (convert(center), tolerances.skin(inner_radius).to_f64());
        let inner_radius = if whole.is_flat() { 0.0 } else { inner_radius.to_f64() };
        // The skin comes off the radius, and what that leaves of it off the core along each of its axes.
        let shrink = (skin - whole.radius).at_least(0.0);
        let factors = shrinking::<S>(shape.box_at(Pose::IDENTITY).half_extents(), shrink);
        let shrunk =
            |toward: PreciseVector<S>| center + (whole.core.support(toward.scale(factors)) - center).scale(factors);
        let core = if shrink > 0.0 { Core::Custom(&shrunk) } else { whole.core };
        let piece = Piece { core, radius: whole.radius + shrink - skin, ..whole };
        self.piece(Skinned { piece, middle: Some(center), inner_radius, skin }, |pose| shape.box_at(pose));
    }

    fn surface(&mut self, surface: &Surface<S>, depth: S::Scalar, tolerances: &Tolerances<S::Scalar>) {
        let (&Flight { start, end, offset, .. }, (obstacle, pose)) = (self.flight, self.standing);
        let seen_from = |center: Pose<S>| obstacle.box_at((center * offset).inverse_times(pose));
        let near = padded(seen_from(start).union(seen_from(end)), self.flight.bulge());
        let (center, skin) = (surface.bounds.center(), tolerances.skin(depth).to_f64());
        let factors = shrinking::<S>(surface.bounds.half_extents(), skin);
        surface.for_each_overlap(near, &mut |facet| {
            let corners = surface.corners(facet).map(|corner| center + (corner - center).scale(convert(factors)));
            let piece = Piece::facet(convert(corners), precision::<S>());
            let middle = (surface.outward() != 0).then(|| convert(surface.behind(facet, depth)));
            let skinned = Skinned { piece, middle, inner_radius: depth.to_f64(), skin };
            self.piece(skinned, |pose| convert(piece.bounds(&Frame::new(widen(pose)))));
        });
    }

    fn piece(&mut self, skinned: Skinned<'_, Precise<S>>, box_at: impl Fn(Pose<S>) -> Aabb<S>) {
        let (&Flight { start, end, offset, reach }, (standing, pose)) = (self.flight, self.standing);
        let seen = Flight { start: pose.inverse_times(start), end: pose.inverse_times(end), offset, reach };
        Item::whole(standing).for_each_piece(convert(seen.bounds(box_at)), &mut |obstacle, item| {
            let frame = widen(pose) * item.pose;
            let [start, end] = [start, end].map(|pose| frame.inverse_times(widen(pose)));
            let flight = &Flight { start, end, offset: widen(offset), reach: reach.to_f64() };
            if let Some(landing) = skinned.landing(flight, obstacle, self.limit) {
                self.first = Some(Landing { normal: frame.rotation * landing.normal, ..landing });
                self.limit = landing.fraction;
            }
        });
    }
}

/// A convex piece less its skin.
struct Skinned<'a, P: Double> {
    piece: Piece<'a, P>,
    /// A point deep inside; the facet of an open surface has none.
    middle: Option<P::Vector>,
    inner_radius: f64,
    skin: f64,
}

impl<P: Double> Skinned<'_, P> {
    /// `flight` is in the frame of the obstacle.
    fn landing(&self, flight: &Flight<P>, obstacle: &Piece<'_, P>, limit: f64) -> Option<Landing<P>> {
        let landing = self.advance(flight, obstacle, limit)?;
        if landing.fraction > 0.0 {
            return Some(landing);
        }
        // The shape starts sunk in, so its contacts have it in hand. Only its middle is kept from passing through.
        let center = self.middle?;
        let ball = |radius: f64| Piece::ball(center, radius, self.piece.precision);
        let clearance = Pair { a: obstacle, b: &ball(0.0), b_in_a: flight.frame(0.0) }.distance(Vector::ZERO)?.distance;
        let size = self.inner_radius.at_most(clearance) * 0.5;
        let middle = Self { piece: ball(size), inner_radius: size, skin: size * 0.25, middle: None };
        let landing = middle.advance(flight, obstacle, limit).filter(|landing| landing.fraction > 0.0)?;
        Some(Landing { is_last_resort: true, ..landing })
    }

    /// Lands at 0 if the shapes touch from the start.
    fn advance(&self, flight: &Flight<P>, obstacle: &Piece<'_, P>, limit: f64) -> Option<Landing<P>> {
        let pair = |fraction: f64| Pair { a: obstacle, b: &self.piece, b_in_a: flight.frame(fraction) };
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
