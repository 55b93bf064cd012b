//! A blast that throws bodies outward, each by the area that it shows to it.

use crate::bodies::Velocity;
use crate::builders::setters;
use crate::error::{in_range, positive};
use crate::state::State;
use crate::{World, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Matrix, Pose, Real, Rotation, Scalar, Space, Vector};
use carom_narrow::internal::Key;
use carom_narrow::{BodyId, Candidate, Filter, Shape, ShapeView};
use carom_shapes::{Aabb, Ray, Support};
use core::f64::consts::{PI, TAU};

/// The corners that a silhouette is measured with. A disc comes out 0.6% small.
const CORNERS: u32 = 32;

/// How an explosion weakens from its center to its radius.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Falloff {
    /// Not at all.
    None,
    /// As `1 − distance / radius`.
    Linear,
    /// As `(1 − distance / radius)²`.
    Quadratic,
}

/// A blast that throws dynamic bodies outward.
///
/// Each collider, and each part of a compound, is struck at its point nearest to the center. The impulse goes by the area
/// of its convex silhouette from there, so a plank that faces the blast flies farther than one that points at it.
///
/// ```
/// use carom_dynamics::d3::*;
///
/// let mut world = World::default();
/// let barrel = world.add(Body::dynamic().position([2.0, 0.0, 0.0]).collider(Shape::cylinder(0.5, 0.3)?))?;
///
/// let blasts = world.explode(Explosion::new(Vec3::ZERO, 5.0, 2_000.0))?;
/// assert!(blasts[0].body == barrel && world.body(barrel)?.velocity().x > 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explosion<S: Space> {
    /// Where it goes off, in world space.
    pub center: S::Vector,
    /// Nothing farther is hit.
    pub radius: S::Scalar,
    /// The impulse at the center, for each square unit of a silhouette; in 2D, for each unit of its width. A negative
    /// one pulls.
    pub impulse_per_area: S::Scalar,
    /// How it weakens with distance. By default linearly.
    pub falloff: Falloff,
    /// Whether fixed and kinematic bodies shield what is behind them. By default they do not.
    pub shielded: bool,
    /// Only members of these layers are hit, or shield. By default all.
    pub layers: u64,
}

/// What an explosion did to one body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Blast<S: Space> {
    /// The body.
    pub body: BodyId,
    /// Its user data.
    pub user_data: u64,
    /// From the center to the nearest point that was hit.
    pub distance: S::Scalar,
    /// The impulse that it was given in all, in N·s.
    pub impulse: S::Vector,
    /// The moment of that impulse about its center of mass, in N·m·s.
    pub angular_impulse: S::Angular,
}

impl<S: WorldSpace> Explosion<S> {
    /// An explosion that weakens linearly, and that nothing shields from.
    pub fn new(center: impl Into<S::Vector>, radius: S::Scalar, impulse_per_area: S::Scalar) -> Self {
        Self {
            center: center.into(),
            radius,
            impulse_per_area,
            falloff: Falloff::Linear,
            shielded: false,
            layers: u64::MAX,
        }
    }

    setters!(
        center: impl Into<S::Vector>,
        radius: S::Scalar,
        impulse_per_area: S::Scalar,
        falloff: Falloff,
        shielded: bool,
        layers: u64,
    );

    /// What a shape of a dynamic body gets, if it is hit.
    fn strike(&self, state: &State<S>, body: u32, shape: &Shape<S>, pose: Pose<S>) -> Option<Blast<S>> {
        let nearest = shape.nearest_point(pose, self.center).ok()?.point;
        let (distance, middle) = ((nearest - self.center).length(), shape.bounds(pose).ok()?.center());
        let is_shielded = || [nearest, middle].into_iter().all(|point| self.is_hidden(state, point));
        if distance > self.radius || self.shielded && is_shielded() {
            return None;
        }
        // From inside or on a shape there is no nearest point to go by.
        let is_outside = distance > state.scene.tolerances().slop;
        let point = if is_outside { nearest } else { middle };
        let direction = (point - self.center).normalize_or(Vector::along(1, Scalar::ONE));
        let left = S::Scalar::ONE - distance / self.radius;
        let strength = match self.falloff {
            Falloff::None => Scalar::ONE,
            Falloff::Linear => left,
            Falloff::Quadratic => left * left,
        };
        let widest = if S::DIM == 2 { self.radius * of(2.0) } else { self.radius * self.radius * of(PI) };
        let area = silhouette(shape, pose.rotation.inverse() * direction).at_most(widest);
        let impulse = direction * (self.impulse_per_area * area * strength);
        let angular_impulse = S::cross(point - state.bodies.rows.poses.get(body).position, impulse);
        let (id, user_data) = (state.bodies.records.key(body).into(), state.bodies.records[body].user_data);
        Some(Blast { body: id, user_data, distance, impulse, angular_impulse })
    }

    fn is_hidden(&self, state: &State<S>, point: S::Vector) -> bool {
        // The ray stops short, since the center may lie on a floor or a wall.
        let length = (self.center - point).length() - state.scene.tolerances().slop * of(2.0);
        let ray = Ray::new(point, self.center - point).and_then(|ray| ray.with_max_distance(length));
        let shields = |seen: Candidate| !state.bodies.is_dynamic(Key::from(seen.body).index);
        let filter = Filter::default().layers(self.layers).accept(&shields);
        ray.is_ok_and(|ray| state.scene.cast_ray(ray, false, &filter).is_some())
    }
}

/// Explosions.
impl<S: WorldSpace> World<S> {
    /// Sets off an explosion, and gives the bodies that it hit, in the order of their ids.
    ///
    /// # Errors
    ///
    /// If one of its numbers, or a velocity that it would give, is out of range.
    pub fn explode(&mut self, explosion: Explosion<S>) -> Result<Vec<Blast<S>>, WorldError> {
        S::explode(&mut self.state, &explosion)
    }
}

pub(crate) fn explode<S: WorldSpace>(
    state: &mut State<S>,
    explosion: &Explosion<S>,
) -> Result<Vec<Blast<S>>, WorldError> {
    let center = in_range("an explosion's center", explosion.center)?;
    let reach = S::Vector::filled(positive("an explosion's radius", explosion.radius)?);
    in_range("an impulse per area", explosion.impulse_per_area)?;
    let (bounds, mut near) = (Aabb::new(center - reach, center + reach)?, Vec::new());
    state.scene.for_each_near(bounds, &Filter::default().layers(explosion.layers), &mut |index| {
        near.push((state.bodies.colliders[index as usize].body, index));
    });
    near.retain(|&(body, _)| state.bodies.is_dynamic(body));
    near.sort_unstable();

    let mut blasts: Vec<Blast<S>> = Vec::new();
    for (body, index) in near {
        let mut strike =
            |shape: &Shape<S>, pose: Pose<S>| match (explosion.strike(state, body, shape, pose), blasts.last_mut()) {
                (Some(blast), Some(sum)) if sum.body == blast.body => {
                    sum.distance = sum.distance.at_most(blast.distance);
                    (sum.impulse, sum.angular_impulse) =
                        (sum.impulse + blast.impulse, sum.angular_impulse + blast.angular_impulse);
                }
                (blast, _) => blasts.extend(blast),
            };
        let (shape, pose) = state.scene.posed(index);
        match shape.view() {
            ShapeView::Compound(parts) => parts.iter().for_each(|part| strike(&part.shape, pose * part.pose)),
            _ => strike(shape, pose),
        }
    }
    let thrown = |blast: &Blast<S>| {
        let body = Key::from(blast.body).index;
        let velocity = state.bodies.rows.velocities.get(body)
            + state.bodies.response(body).to(blast.impulse, blast.angular_impulse);
        Ok((body, in_range("the velocity that an explosion gives", velocity)?))
    };
    let velocities: Vec<(u32, Velocity<S>)> = blasts.iter().map(thrown).collect::<Result<_, WorldError>>()?;
    velocities.into_iter().for_each(|(body, velocity)| state.set_velocity(body, velocity));
    Ok(blasts)
}

/// The area of the convex hull of a shape as seen along `direction`; in 2D, its width.
fn silhouette<S: WorldSpace>(shape: &Shape<S>, direction: S::Vector) -> S::Scalar {
    let convex = shape.as_convex();
    let vertices =
        if convex.is_some() { Vec::new() } else { shape.triangles(4).map(|it| it.vertices).unwrap_or_default() };
    let support = |toward: S::Vector| match &convex {
        Some(convex) => convex.support(toward),
        None => vertices
            .iter()
            .copied()
            .reduce(|a, b| if toward.dot(b - a) > Scalar::ZERO { b } else { a })
            .unwrap_or(Zeroable::zeroed()),
    };
    let axes = S::axes(direction, direction.any_perpendicular());
    let (across, up) = (axes.column(1), axes.column(S::DIM - 1));
    if S::DIM == 2 {
        return (support(across) - support(-across)).dot(across);
    }
    let corner = |number: u32| {
        let (sine, cosine) = of::<S::Scalar>(TAU * (f64::from(number) + 0.5) / f64::from(CORNERS)).sine_cosine();
        support(across * cosine + up * sine)
    };
    let (first, mut last, mut area) = (corner(0), S::Vector::ZERO, S::Scalar::ZERO);
    for next in (1..CORNERS).map(|number| corner(number) - first) {
        area += last.dot(across) * next.dot(up) - last.dot(up) * next.dot(across);
        last = next;
    }
    area.abs() * of(0.5)
}
