//! Moving a shape through what is around it: sliding, stepping, falling, and finding ground.

use crate::WorldSpace;
use alloc::vec::Vec;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Scalar, Space, Vector};
use carom_narrow::internal::{Colliders, Surroundings};
use carom_narrow::{Filter, Hit, Shape};
use carom_shapes::Ray;

/// The most surfaces that one slide meets, and the most overlaps that one walk is pushed out of.
const MOST_HITS: usize = 8;

/// A surface whose normal rises by less than this is a wall, whatever lies above it.
const LEAST_RISE: f64 = 0.01;

/// The checked options, in the world's unit.
#[derive(Clone, Copy)]
pub(super) struct Gait<S: Space> {
    pub up: S::Vector,
    pub step_height: S::Scalar,
    pub snap_distance: S::Scalar,
    /// Of the steepest ground.
    pub cosine: S::Scalar,
    pub tangent: S::Scalar,
    pub skin: S::Scalar,
}

impl<S: WorldSpace> Gait<S> {
    /// The level part.
    pub fn flat(&self, vector: S::Vector) -> S::Vector {
        vector - self.up * vector.dot(self.up)
    }
}

/// What is left of a `way` once it has been `given` another, which counts as far as the two agree.
pub(super) fn rest<S: WorldSpace>(way: S::Vector, given: S::Vector) -> S::Vector {
    let along = given.normalize_or_zero();
    way - along * way.dot(along).at_least(Scalar::ZERO).at_most(given.length())
}

/// What holds a character up.
#[derive(Clone, Copy)]
pub(super) struct Support<S: Space> {
    pub hit: Hit<S>,
    /// The height from which the next step is measured: that of the hit, unless that is on the steep side of a step.
    pub level: S::Scalar,
}

pub(super) struct Walker<'a, S: WorldSpace> {
    pub around: Surroundings<'a, S>,
    pub gait: Gait<S>,
    /// Where the shape started. Places and heights are measured from there.
    pub origin: S::Vector,
    pub place: S::Vector,
    /// From its origin down to its lowest point.
    pub legs: S::Scalar,
    /// The level of its support, while it has one.
    pub level: Option<S::Scalar>,
    pub hits: Vec<Hit<S>>,
    /// The colliders that it moves through for now.
    pub passes: &'a dyn Fn(u32) -> bool,
}

/// How a move has ended.
pub(super) struct Arrival<S: Space> {
    pub support: Option<Support<S>>,
    walls: Planes<S>,
    /// Whether the ground or a ceiling has stopped it.
    has_stopped_rising: bool,
}

impl<S: WorldSpace> Arrival<S> {
    /// What is left of a velocity.
    pub fn left_of(&self, velocity: S::Vector, gait: &Gait<S>) -> S::Vector {
        let rise = if self.has_stopped_rising { Scalar::ZERO } else { velocity.dot(gait.up) };
        self.walls.clip(gait.flat(velocity)) + gait.up * rise
    }
}

/// Surfaces that have been met, by their normals.
#[derive(Clone, Copy)]
pub(super) struct Planes<S: Space> {
    normals: [S::Vector; MOST_HITS],
    count: usize,
}

impl<S: WorldSpace> Planes<S> {
    pub const NONE: Self = Self { normals: [Vector::ZERO; MOST_HITS], count: 0 };

    /// Whether there was room for it.
    pub fn push(&mut self, normal: S::Vector) -> bool {
        let has_room = self.normals.get_mut(self.count).map(|place| *place = normal).is_some();
        self.count += usize::from(has_room);
        has_room
    }

    /// The nearest to `wish` that goes into none of them: itself, or along one, or along the crease of two.
    pub fn clip(&self, wish: S::Vector) -> S::Vector {
        let (normals, rounding) = (&self.normals[..self.count], wish.length() * of(-1e-5));
        let along = |vector: S::Vector, normal: S::Vector| vector - normal * vector.dot(normal);
        let faces = normals.iter().filter(|normal| normal.dot(wish) < Scalar::ZERO).map(|&normal| along(wish, normal));
        let creases = normals.iter().enumerate().flat_map(|(index, &first)| {
            normals[..index]
                .iter()
                .map(move |&second| along(along(wish, first), along(second, first).normalize_or_zero()))
        });
        let is_free = |way: &S::Vector| normals.iter().all(|normal| normal.dot(*way) >= rounding);
        core::iter::once(wish).chain(faces).chain(creases).find(is_free).unwrap_or(Vector::ZERO)
    }
}

impl<'a, S: WorldSpace> Walker<'a, S> {
    /// `None` unless the shape is convex and bounded.
    pub fn new(
        scene: &'a Colliders<S>,
        filter: Filter<'a>,
        posed: (&'a Shape<S>, Pose<S>),
        gait: Gait<S>,
    ) -> Option<Self> {
        let around = Surroundings::new(scene, filter, posed, gait.skin)?;
        let (origin, legs, hits) = (posed.1.position, around.reach(-gait.up), Vec::new());
        Some(Self { around, gait, origin, place: Vector::ZERO, legs, level: None, hits, passes: &|_| false })
    }

    /// Moves at `wish` and `drift` together. It has been pushed by `given`, which counts toward that way where the two
    /// agree: one who runs from a pusher is no faster for being caught.
    pub fn go(&mut self, [wish, drift]: [S::Vector; 2], given: S::Vector, dt: S::Scalar) -> Arrival<S> {
        let (Gait { up, snap_distance, tangent, .. }, zero) = (self.gait, S::Scalar::ZERO);
        let level = rest::<S>(self.flat(wish + drift) * dt, self.flat(given));
        if up == Vector::ZERO {
            return Arrival { support: None, walls: self.slide(level), has_stopped_rising: false };
        }
        // Rounding leaves a level wish a trace of a rise, and that is no jump.
        let own_rise = Some(wish.dot(up)).filter(|rise| rise.abs() > wish.length() * of(1e-5)).unwrap_or(zero);
        let rise = match (self.level, given.dot(up)) {
            (Some(_), _) => own_rise * dt,
            (None, given) => {
                let rise = (own_rise + drift.dot(up)) * dt;
                rise - given.at_least(rise.at_most(zero)).at_most(rise.at_least(zero))
            }
        };
        self.level = self.level.filter(|_| rise <= zero);
        let start = self.place;
        let has_bumped = rise > zero && self.jump(rise);
        // What leans over it may have turned its jump the way that it was going anyway.
        let (walls, stepped) = self.walk(rest::<S>(level, self.flat(self.place - start)));
        let support = match self.level {
            _ if rise > zero => None,
            Some(_) => stepped.or_else(|| self.settle(snap_distance + level.length() * tangent)),
            None => None,
        };
        let support = support.or_else(|| {
            if rise < zero {
                self.fall(-rise)
            } else if rise == zero {
                self.settle(zero)
            } else {
                None
            }
        });
        Arrival { support, walls, has_stopped_rising: support.is_some() || has_bumped }
    }

    /// Moves by `way` as if it had no feet, and gives what it has slid along.
    pub fn slide(&mut self, way: S::Vector) -> Planes<S> {
        let slide = self.glide(way, |walker, hit| {
            walker.hits.push(hit);
            None::<()>
        });
        slide.err().unwrap_or(Planes::NONE)
    }

    fn height_of(&self, point: S::Vector) -> S::Scalar {
        (point - self.origin).dot(self.gait.up)
    }

    fn flat(&self, vector: S::Vector) -> S::Vector {
        self.gait.flat(vector)
    }

    /// Moves as far as it can, and gives the share of the way that is left and what stopped it.
    fn advance(&mut self, travel: S::Vector) -> Option<(S::Scalar, Hit<S>)> {
        let found = (travel != Vector::ZERO).then(|| self.around.cast(self.place, travel, self.passes)).flatten();
        self.place += travel * found.map_or(Scalar::ONE, |(share, _)| share);
        found.map(|(share, hit)| (S::Scalar::ONE - share, hit))
    }

    /// Moves, and slides along whatever it meets until `stops` makes something of that.
    pub fn glide<T>(
        &mut self,
        mut wish: S::Vector,
        mut stops: impl FnMut(&mut Self, Hit<S>) -> Option<T>,
    ) -> Result<T, Planes<S>> {
        let mut planes = Planes::NONE;
        while planes.count < MOST_HITS
            && let Some((left, hit)) = self.advance(planes.clip(wish))
        {
            if let Some(end) = stops(self, hit) {
                return Ok(end);
            }
            planes.push(hit.normal);
            wish = wish * left;
        }
        Err(planes)
    }

    /// Pushes the shape out of what it is too near to, and gives the overlap that is left, if any. It never goes
    /// deeper into anything else for that. `wanted` gives the gap to keep from what was hit.
    pub fn recover(&mut self, wanted: &dyn Fn(&Hit<S>) -> S::Scalar) -> Option<Hit<S>> {
        let (mut rounds, rounding) = (0..MOST_HITS, self.gait.skin * of(0.005));
        loop {
            let mut worst: Option<(S::Scalar, Hit<S>)> = None;
            self.around.touching(self.place, self.gait.skin - rounding, &mut |hit| {
                let lack = wanted(&hit) - hit.distance;
                worst = if lack > worst.map_or(rounding, |(most, _)| most) { Some((lack, hit)) } else { worst };
                false
            });
            let ((lack, hit), before) = (worst?, self.place);
            if rounds.next().is_some() {
                _ = self.glide(hit.normal * lack, |_, _| None::<()>);
            }
            if self.place.distance(before) < rounding {
                return (hit.distance < Scalar::ZERO).then_some(hit);
            }
        }
    }

    /// Moves by a level `wish`. Ground lifts it without slowing it, and all that is steeper is an upright wall.
    fn stride(&mut self, mut wish: S::Vector) -> Planes<S> {
        let (Gait { up, cosine, .. }, mut walls, mut ramp) = (self.gait, Planes::NONE, self.gait.up);
        for _ in 0..MOST_HITS {
            let level = walls.clip(wish);
            let lift = (-ramp.dot(level)).at_least(Scalar::ZERO) / ramp.dot(up);
            let Some((left, hit)) = self.advance(level + up * lift) else { break };
            let rise = hit.normal.dot(up);
            // In the air, a ceiling guides it as the ground does.
            if rise >= cosine || rise <= -cosine && self.level.is_none() && lift <= Scalar::ZERO {
                ramp = hit.normal;
            } else {
                let crease = if lift == Scalar::ZERO { hit.normal } else { hit.normal - ramp * (rise / ramp.dot(up)) };
                walls.push(self.flat(crease).normalize_or(-level.normalize_or_zero()));
                self.hits.push(hit);
            }
            wish = wish * left;
        }
        walls
    }

    /// Moves by a level `wish`, over a step if it is on the ground and that takes it farther. Gives the walls that
    /// held it back, and its support if it has stepped on one.
    pub fn walk(&mut self, wish: S::Vector) -> (Planes<S>, Option<Support<S>>) {
        let (start, first, Gait { up, step_height, skin, .. }) = (self.place, self.hits.len(), self.gait);
        let mut best = (self.stride(wish), None);
        let (Some(level), Some(&blocker)) = (self.level.filter(|_| step_height > Scalar::ZERO), self.hits.get(first))
        else {
            return best;
        };
        // The least rise that may do comes first, since a higher one can run into a lintel.
        let feet = start.dot(up) - self.legs;
        let (full, edge) = (level + step_height + skin - feet, self.height_of(blocker.point) + skin - feet);
        let is_edge = blocker.normal.dot(up) > of(LEAST_RISE) && edge < full;
        for rise in if is_edge { [edge, full] } else { [full, full * of(0.5)] } {
            let (reached, kept) = (core::mem::replace(&mut self.place, start), self.hits.len());
            self.advance(up * rise.at_least(Scalar::ZERO));
            let walls = self.stride(wish);
            let is_same_wall =
                self.hits.get(kept).is_some_and(|hit| (hit.collider, hit.part) == (blocker.collider, blocker.part));
            let gains = (self.place - reached).dot(wish) > wish.length_squared() * of(1e-3);
            match gains.then(|| self.step_down(start, level)).flatten() {
                Some(support) => (_, best) = (self.hits.drain(first..kept), (walls, support)),
                None => (self.place, _) = (reached, self.hits.drain(kept..)),
            }
            if self.hits.len() == first || is_same_wall && !is_edge {
                break;
            }
        }
        best
    }

    /// Lowers a raised shape to the height of `start`, or on a step. `None` if something else is in the way.
    fn step_down(&mut self, start: S::Vector, level: S::Scalar) -> Option<Option<Support<S>>> {
        let Gait { up, step_height, skin, .. } = self.gait;
        let Some((_, hit)) = self.advance(up * (start - self.place).dot(up).at_most(Scalar::ZERO)) else {
            return Some(None);
        };
        self.support_at(hit).filter(|_| self.height_of(hit.point) - level <= step_height + skin * of(0.1)).map(Some)
    }

    /// What it stands on as it is, or else what it is lowered on within `reach`.
    fn settle(&mut self, reach: S::Scalar) -> Option<Support<S>> {
        let (Gait { up, skin, cosine, .. }, start) = (self.gait, self.place);
        let mut flattest: Option<Hit<S>> = None;
        self.around.touching(start, skin * of(1.02), &mut |hit| {
            flattest = flattest.filter(|best| best.normal.dot(up) >= hit.normal.dot(up)).or(Some(hit));
            hit.normal.dot(up) > of(0.999_999)
        });
        if let Some(hit) = flattest.filter(|hit| hit.normal.dot(up) >= cosine) {
            return self.support_at(hit);
        }
        let below = self.advance(up * -reach).and_then(|(_, hit)| self.support_at(hit));
        if below.is_none() {
            self.place = start;
        }
        below.or_else(|| self.support_at(flattest?))
    }

    /// Moves down by `drop`, and slides down what is too steep. Gives the support that it lands on.
    fn fall(&mut self, drop: S::Scalar) -> Option<Support<S>> {
        let (up, first) = (self.gait.up, self.hits.len());
        let landing = self.glide(up * -drop, |walker, hit| {
            walker.hits.push(hit);
            walker.support_at(hit)
        });
        // Between slopes that leave it no way down it stands too, or it could never jump out.
        landing.map(Some).unwrap_or_else(|planes| {
            let is_wedged = planes.clip(-up).dot(-up) < of(1e-3) || planes.count == MOST_HITS;
            let hit = Hit::clone(self.hits[first..].last().filter(|_| is_wedged)?);
            Some(Support { hit, level: self.place.dot(up) - self.legs })
        })
    }

    /// Moves up by `rise`, and slides along what leans over it. Whether it has bumped its head.
    fn jump(&mut self, rise: S::Scalar) -> bool {
        let Gait { up, cosine, .. } = self.gait;
        let bump = self.glide(up * rise, |walker, hit| {
            walker.hits.push(hit);
            (hit.normal.dot(up) <= -cosine).then_some(())
        });
        bump.map_or_else(|planes| planes.clip(up).dot(up) < of(1e-3), |()| true)
    }

    /// A hit holds the shape up if it is on ground, or on the edge or the steep side of what is no higher than a step.
    fn support_at(&self, hit: Hit<S>) -> Option<Support<S>> {
        let (Gait { up, step_height, cosine, skin, .. }, height) = (self.gait, self.height_of(hit.point));
        let (rise, feet) = (hit.normal.dot(up), self.place.dot(up) - self.legs);
        if rise >= cosine {
            return Some(Support { hit, level: height });
        }
        if rise < of(LEAST_RISE) || height - feet > step_height {
            return None;
        }
        if self.ends_within(hit, skin) {
            return Some(Support { hit, level: height });
        }
        let level = self.level.filter(|&level| level <= height && height < level + step_height)?;
        self.ends_within(hit, level + step_height - height).then_some(Support { hit, level })
    }

    /// Whether what was hit has stopped rising too steeply by `height` above the hit.
    fn ends_within(&self, hit: Hit<S>, height: S::Scalar) -> bool {
        let (Gait { up, tangent, skin, .. }, outward) = (self.gait, self.flat(hit.normal).normalize_or_zero());
        let ray = Ray::new(hit.point + up * height + outward * skin, -outward);
        ray.and_then(|ray| ray.with_max_distance(skin + height / tangent))
            .is_ok_and(|ray| !self.around.is_in_the_way(ray))
    }
}
