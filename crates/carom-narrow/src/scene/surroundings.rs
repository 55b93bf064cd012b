//! The convex pieces around a shape that is moved in many small tries, as a character is.
//!
//! They are fetched from the trees once. Each keeps the last plane that was found between it and the shape; that plane
//! holds wherever the shape goes, and settles most later questions with one dot product.

use super::{Colliders, Filter, Hit};
use crate::convex::Frame;
use crate::piece::{Core, Epa, Gap, Pair, Piece};
use crate::query::Item;
use crate::shape::padded;
use crate::space::{Clip, Precise, PreciseVector, convert, widen};
use crate::{PartId, QuerySpace, Shape, ShapeHit};
use alloc::vec::Vec;
use carom_math::{Linear, Pose, Real, RealSpace, Rotation, Scalar, Vector};
use carom_shapes::internal::aabb;
use carom_shapes::{Aabb, Ray};

/// Rounds of Newton's method in a cast. Should they run out, the shape stops where it has got to.
const MOST_ROUNDS: usize = 32;

/// A share of a way, and the gap there.
type Probe<S> = (f64, Gap<Precise<S>>);

/// What lies around a convex shape. Its places are offsets from its first pose, in world axes.
pub struct Surroundings<'a, S: QuerySpace> {
    colliders: &'a Colliders<S>,
    filter: Filter<'a>,
    /// All below is in the frame of that pose.
    pose: Pose<Precise<S>>,
    mover: Piece<'a, Precise<S>>,
    /// The shape's box with its skin.
    extent: Aabb<Precise<S>>,
    /// The gap that the shape keeps, and by how much it may fall short of that without a hit.
    skin: f64,
    slack: f64,
    /// The places for which the obstacles are complete.
    covered: Option<Aabb<Precise<S>>>,
    obstacles: Vec<Obstacle<'a, S>>,
    epa: Epa<Precise<S>>,
}

struct Obstacle<'a, S: QuerySpace> {
    collider: u32,
    part: PartId,
    piece: Piece<'a, Precise<S>>,
    frame: Frame<Precise<S>>,
    /// The places at which the shape may be within its skin of the piece.
    near: Aabb<Precise<S>>,
    /// At the place `p`, the gap is at least `offset − normal · p`.
    normal: PreciseVector<S>,
    offset: f64,
    /// The last place at which it was measured, and the result.
    last: Option<(PreciseVector<S>, Gap<Precise<S>>)>,
}

impl<'a, S: QuerySpace> Surroundings<'a, S> {
    /// For a shape that keeps a gap of `skin`. `None` unless it is convex and bounded.
    pub fn new(
        colliders: &'a Colliders<S>,
        filter: Filter<'a>,
        (shape, pose): (&'a Shape<S>, Pose<S>),
        skin: S::Scalar,
    ) -> Option<Self> {
        let (mover, skin) = (shape.piece().filter(|piece| !piece.is_half_space())?, skin.to_f64());
        let extent = grown(mover.bounds(&Frame::identity()), skin * 1.5);
        let (pose, obstacles, epa) = (widen(pose), Vec::with_capacity(16), Epa::default());
        Some(Self { colliders, filter, pose, mover, extent, skin, slack: skin * 0.01, covered: None, obstacles, epa })
    }

    /// How far the shape reaches from its origin along a unit `direction`.
    pub fn reach(&self, direction: S::Vector) -> S::Scalar {
        let direction = self.inward(direction);
        convert(self.mover.support(direction).dot(direction))
    }

    /// Fetches in one go what lies around the way between two places, widened by `margin`.
    pub fn expect(&mut self, from: S::Vector, to: S::Vector, margin: S::Scalar) {
        self.cover(grown(between(self.inward(from), self.inward(to)), margin.to_f64()));
    }

    /// Visits the pieces that are nearer than `gap` to the shape at `place`, until `visit` says that it is done. The gap
    /// is at most one and a half skins. Of one-way colliders it visits only what blocks.
    pub fn touching(&mut self, place: S::Vector, gap: S::Scalar, visit: &mut dyn FnMut(Hit<S>) -> bool) {
        let (place, most) = (self.inward(place), gap.to_f64());
        self.cover(between(place, place));
        for index in 0..self.obstacles.len() {
            let obstacle = &self.obstacles[index];
            if obstacle.near.overlaps(between(place, place)) && obstacle.least_gap(place) < most {
                let gap = self.measure(index, place);
                if gap.distance < most && self.blocks(index, gap.distance, &gap) && visit(self.hit(index, place, &gap))
                {
                    return;
                }
            }
        }
    }

    /// The share of `travel` after which the shape comes within its skin of a piece, or nearer to one than it started
    /// if that is less. It passes the colliders that `is_skipped` names.
    pub fn cast(
        &mut self,
        from: S::Vector,
        travel: S::Vector,
        is_skipped: &dyn Fn(u32) -> bool,
    ) -> Option<(S::Scalar, Hit<S>)> {
        let (from, travel) = (self.inward(from), self.inward(travel));
        let (way, mut limit, mut first) = (between(from, from + travel), 1.0, None);
        self.cover(way);
        for index in 0..self.obstacles.len() {
            let obstacle = &self.obstacles[index];
            let least = obstacle.least_gap(from).at_most(obstacle.least_gap(from + travel * limit));
            if least < self.skin - self.slack
                && obstacle.near.overlaps(way)
                && !is_skipped(obstacle.collider)
                && let Some((fraction, found)) = self.approach(index, [from, travel], limit)
            {
                (limit, first) = (fraction, Some((index, found)));
            }
        }
        first.map(|(index, gap)| (convert(limit), self.hit(index, from + travel * limit, &gap)))
    }

    /// Whether a ray, in world space, meets one of the colliders around. One-way ones do not count.
    pub fn is_in_the_way(&self, ray: Ray<S>) -> bool {
        self.obstacles.chunk_by(|a, b| a.collider == b.collider).map(|pieces| pieces[0].collider).any(|index| {
            let (shape, pose) = self.colliders.posed(index);
            self.colliders.behavior(index).one_way.is_none()
                && S::cast_ray(shape, pose, ray, ray.max_distance(), false).is_some()
        })
    }

    /// The share of `travel` at which the shape stops for a piece, and the gap there.
    ///
    /// The gap is a convex function of the share, so Newton's method never passes its root. It first aims a little below
    /// the gap that is to be kept, so that a piece that the shape only grazes, like the next tile of a floor, is no hit.
    fn approach(&mut self, index: usize, [from, travel]: [PreciseVector<S>; 2], limit: f64) -> Option<Probe<S>> {
        let start = (0.0, self.measure(index, from));
        let (kept, slack) = (start.1.distance.at_most(self.skin), self.slack);
        let mut toward = |wanted: f64, (fraction, gap): Probe<S>| {
            let next = (fraction + (gap.distance - wanted) * gap.normal.dot(travel).inverse_or_zero()).at_most(limit);
            (next, self.measure(index, from + travel * next))
        };
        let (mut clear, mut probe) = (start, start);
        for _ in 0..MOST_ROUNDS {
            let (fraction, gap) = probe;
            if gap.distance <= kept - slack {
                break;
            }
            if gap.distance - gap.normal.dot(travel) * (limit - fraction) >= kept - slack {
                return None;
            }
            clear = if gap.distance >= kept { probe } else { clear };
            probe = toward(kept - 2.0 * slack, probe);
        }
        for _ in 0..MOST_ROUNDS {
            if clear.1.distance <= kept + 0.5 * slack {
                break;
            }
            clear = toward(kept, clear);
        }
        self.blocks(index, start.1.distance, &clear.1).then_some(clear)
    }

    /// A one-way collider blocks on one side, and only what has come from outside.
    fn blocks(&self, index: usize, first_gap: f64, gap: &Gap<Precise<S>>) -> bool {
        let collider = self.obstacles[index].collider;
        self.colliders.behavior(collider).one_way.is_none()
            || !self.filter.one_way
            || first_gap > -self.skin && self.colliders.blocks(collider, self.outward(-gap.normal))
    }

    /// With the shape as `a`, and its points measured from its origin.
    fn measure(&mut self, index: usize, place: PreciseVector<S>) -> Gap<Precise<S>> {
        let obstacle = &mut self.obstacles[index];
        if let Some((_, gap)) = obstacle.last.filter(|&(last, _)| last == place) {
            return gap;
        }
        let b_in_a = Frame { origin: obstacle.frame.origin - place, ..obstacle.frame };
        let found =
            Pair { a: &self.mover, b: &obstacle.piece, b_in_a }.separate(obstacle.normal, f64::INFINITY, &mut self.epa);
        let gap = found.unwrap_or(Gap::exact(Vector::ZERO, f64::MAX, Vector::ZERO));
        (obstacle.normal, obstacle.offset) = (gap.normal, gap.distance - gap.uncertainty + gap.normal.dot(place));
        obstacle.last = Some((place, gap));
        gap
    }

    fn hit(&self, index: usize, place: PreciseVector<S>, gap: &Gap<Precise<S>>) -> Hit<S> {
        let Obstacle { collider, part, .. } = self.obstacles[index];
        let (point, normal) = (convert(self.pose.transform_point(place + gap.on_b())), self.outward(-gap.normal));
        let material = self.colliders.posed(collider).0.material(part);
        let hit = ShapeHit { distance: convert(gap.distance), point, normal, part, material };
        Hit::new(self.colliders, self.colliders.candidate(collider, 0), hit)
    }

    fn cover(&mut self, places: Aabb<Precise<S>>) {
        if self.covered.is_some_and(|covered| covered.contains(places)) {
            return;
        }
        let places = grown(places, self.skin * 2.0);
        let Self { colliders, pose, mover, extent, obstacles, .. } = self;
        let bounds: Aabb<Precise<S>> = aabb(places.min() + extent.min(), places.max() + extent.max());
        obstacles.clear();
        let in_world = padded(convert(bounds.transformed(*pose)), Scalar::ZERO);
        colliders.for_each_near(in_world, &self.filter, &mut |collider| {
            let (shape, other) = colliders.posed(collider);
            let seen = pose.inverse_times(widen(other));
            let whole = Frame::new(seen);
            Item::whole(shape).for_each_piece(bounds.transformed(seen.inverse()), &mut |piece, item| {
                let frame = if item.pose == Pose::IDENTITY { whole } else { Frame::new(seen * item.pose) };
                let obstacle = Obstacle::new((collider, item.id), *piece, frame, (mover, *extent));
                obstacles.extend(obstacle.near.overlaps(places).then_some(obstacle));
            });
        });
        self.covered = Some(places);
    }

    fn inward(&self, vector: S::Vector) -> PreciseVector<S> {
        self.pose.rotation.inverse() * convert::<_, PreciseVector<S>>(vector)
    }

    fn outward(&self, vector: PreciseVector<S>) -> S::Vector {
        convert(self.pose.rotation * vector)
    }
}

impl<'a, S: QuerySpace> Obstacle<'a, S> {
    fn new(
        (collider, part): (u32, PartId),
        piece: Piece<'a, Precise<S>>,
        frame: Frame<Precise<S>>,
        (mover, extent): (&Piece<'_, Precise<S>>, Aabb<Precise<S>>),
    ) -> Self {
        let (mut normal, mut offset) = (PreciseVector::<S>::ZERO, f64::NEG_INFINITY);
        let bounds = match piece.core {
            Core::HalfSpace(_) => grown(extent, f64::MAX * 0.25),
            // The plane of a triangle is a good first guess: it settles all of a floor that the shape walks on.
            Core::Triangle(corners) => {
                let corners @ [a, b, c] = corners.map(|corner| frame.point(corner));
                normal = Precise::<S>::facet_normal(&corners).normalize_or_zero();
                normal = if normal.dot(a) < 0.0 { -normal } else { normal };
                offset = normal.dot(a - mover.core.support(normal)) - mover.radius - piece.radius;
                grown(aabb(a.min(b).min(c), a.max(b).max(c)), piece.radius)
            }
            _ => piece.bounds(&frame),
        };
        let near = aabb(bounds.min() - extent.max(), bounds.max() - extent.min());
        Self { collider, part, piece, frame, near, normal, offset, last: None }
    }

    fn least_gap(&self, place: PreciseVector<S>) -> f64 {
        self.offset - self.normal.dot(place)
    }
}

fn between<P: RealSpace>(a: P::Vector, b: P::Vector) -> Aabb<P> {
    aabb(a.min(b), a.max(b))
}

fn grown<P: RealSpace>(bounds: Aabb<P>, margin: P::Scalar) -> Aabb<P> {
    aabb(bounds.min() - Vector::filled(margin), bounds.max() + Vector::filled(margin))
}
