//! Where a line enters a piece. Where it leaves is where the reversed line enters.

use super::{Core, Double, Epa, Pair, Piece, Sight, Taper, unit};
use crate::convex::{Frame, highest};
use carom_math::{Linear, Packed, Scalar, Vector};
use carom_shapes::Segment;

/// A point of a line, on a boundary.
#[derive(Clone, Copy)]
pub(crate) struct Crossing<P: Double> {
    /// From the line's origin; negative behind it.
    pub distance: f64,
    /// Outward, with length 1.
    pub normal: P::Vector,
}

impl<P: Double> Crossing<P> {
    #[inline(always)]
    pub fn normalized(self) -> Self {
        Self { normal: unit::<P>(self.normal).0, ..self }
    }
}

/// The direction has length 1.
#[derive(Clone, Copy)]
pub(super) struct Line<P: Double> {
    pub origin: P::Vector,
    pub direction: P::Vector,
}

impl<P: Double> Piece<'_, P> {
    /// Where a ray first meets the piece. From inside that is its origin, or if the piece is `hollow` where it leaves.
    #[inline]
    pub fn cast_ray(&self, origin: P::Vector, direction: P::Vector, hollow: bool) -> Option<Crossing<P>> {
        let entry = self.entry(origin, direction)?;
        if entry.distance >= 0.0 {
            return Some(entry);
        }
        let exit = self.entry(origin, -direction).filter(|exit| exit.distance <= 0.0)?;
        if hollow {
            return Some(Crossing { distance: 0.0 - exit.distance, ..exit })
                .filter(|exit| exit.distance < f64::INFINITY);
        }
        Some(Crossing { distance: 0.0, normal: -direction })
    }

    fn entry(&self, origin: P::Vector, direction: P::Vector) -> Option<Crossing<P>> {
        let (line, radius) = (Line::<P> { origin, direction }, self.radius);
        match self.core {
            Core::Point(center) if radius > 0.0 => line.into_ball(center, radius),
            Core::Segment(segment) if radius > 0.0 => line.into_balls(segment, [radius; 2]),
            Core::Balls(taper) => line.into_balls(axis_of(taper), taper.radii.map(|own| own + radius)),
            Core::HalfSpace(normal) => line.into_half_space(normal, radius),
            _ if radius > 0.0 => self.creep(line),
            Core::Segment(Segment { start, end }) => {
                Sight::new(origin, direction, self.precision).through([start, end, end]).map(Crossing::normalized)
            }
            Core::Triangle(corners) => {
                Sight::new(origin, direction, self.precision).through(corners).map(Crossing::normalized)
            }
            Core::Cuboid(half) => line.into_cuboid(half),
            Core::Hull(hull) => hull.entry(origin, direction),
            Core::Discs(taper) => line.into_discs(axis_of(taper), taper.radii).map(|(crossing, _)| crossing),
            Core::Ellipsoid(radii) => line.into_ellipsoid(radii),
            Core::Point(_) | Core::Custom(_) => self.creep(line),
        }
    }

    /// Newton's method on the distance. That is convex along the line, so no step goes too far, and even a line that
    /// grazes halves its way in each.
    pub(super) fn creep(&self, line: Line<P>) -> Option<Crossing<P>> {
        let center = self.core.center();
        let mut distance = (center - line.origin).dot(line.direction) - (self.core.reach(center) + self.radius) * 1.01;
        let mut normal = -line.direction;
        for _ in 0..128 {
            let point = Piece::ball(line.origin + line.direction * distance, 0.0, self.precision);
            let pair = Pair { a: self, b: &point, b_in_a: Frame::identity() };
            let gap = pair.separate(normal, f64::INFINITY, &mut Epa::default())?;
            let closing = -gap.normal.dot(line.direction);
            normal = if self.radius > 0.0 || gap.distance > self.tolerance() { gap.normal } else { normal };
            if gap.distance <= self.tolerance() * 0.01 + distance.abs() * 1e-15 {
                break;
            }
            distance += Some(gap.distance / closing).filter(|_| closing > 0.0)?;
        }
        Some(Crossing { distance, normal })
    }
}

fn axis_of<P: Double>(taper: Taper<f64>) -> Segment<P> {
    Segment { start: Vector::along(1, -taper.half_height), end: Vector::along(1, taper.half_height) }
}

impl<P: Double> Line<P> {
    #[inline(always)]
    fn into_ball(self, center: P::Vector, radius: f64) -> Option<Crossing<P>> {
        // Starting from the nearest point keeps the digits of a small ball that is far away.
        let middle = (center - self.origin).dot(self.direction);
        let aside = self.origin - center + self.direction * middle;
        let half_chord = Some(radius * radius - aside.length_squared()).filter(|&square| square >= 0.0)?.sqrt();
        Some(Crossing { distance: middle - half_chord, normal: (aside - self.direction * half_chord) * (1.0 / radius) })
    }

    fn into_ellipsoid(self, radii: P::Vector) -> Option<Crossing<P>> {
        let shrink = P::Vector::from_fields(|axis| 1.0 / radii[axis]);
        let (direction, pace) = unit::<P>(self.direction.scale(shrink));
        let hit = Self { origin: self.origin.scale(shrink), direction }.into_ball(Vector::ZERO, 1.0)?;
        Some(Crossing { distance: hit.distance / pace, normal: unit::<P>(hit.normal.scale(shrink)).0 })
    }

    fn into_half_space(self, normal: P::Vector, offset: f64) -> Option<Crossing<P>> {
        let (height, closing) = (normal.dot(self.origin) - offset, -normal.dot(self.direction));
        let distance = if closing > 0.0 { height / closing } else { -f64::INFINITY };
        (closing != 0.0 || height <= 0.0).then_some(Crossing { distance, normal })
    }

    #[inline(always)]
    fn into_cuboid(self, half: P::Vector) -> Option<Crossing<P>> {
        let pace = P::Vector::from_fields(|axis| 1.0 / self.direction[axis]);
        let ahead = half.zip_fields(pace, f64::copysign);
        // A line in the plane of a face gives NaN, which these pass over.
        let entries = (-ahead - self.origin).scale(pace).max(Vector::filled(-f64::INFINITY));
        let exit = (ahead - self.origin).scale(pace).min(Vector::filled(f64::INFINITY)).min_element();
        let (axis, distance) = highest(0, 1..P::DIM, |axis| entries[axis]);
        (distance <= exit).then(|| Crossing { distance, normal: Vector::along(axis, -pace[axis].signum()) })
    }

    /// Into the hull of two discs about the ends of `axis`. Also tells whether that is through its side.
    #[inline]
    fn into_discs(self, axis: Segment<P>, radii: [f64; 2]) -> Option<(Crossing<P>, bool)> {
        let (up, height) = unit::<P>(axis.end - axis.start);
        let skipped = (axis.start - self.origin).dot(self.direction);
        let origin = self.origin - axis.start + self.direction * skipped;
        let (level, climb, widening) = (origin.dot(up), self.direction.dot(up), (radii[1] - radii[0]) / height);
        let (aside, drift) = (origin - up * level, self.direction - up * climb);

        let [first, last] = if climb == 0.0 {
            (0.0..=height).contains(&level).then_some([-f64::INFINITY, f64::INFINITY])?
        } else {
            let cap = usize::from(climb < 0.0);
            let span = [cap, 1 - cap].map(|end| (end as f64 * height - level) / climb);
            // At a cone's tip the roots below have lost half their digits.
            let radius = radii[cap].at_least(height * 2e-8);
            if (aside + drift * span[0]).length_squared() <= radius * radius {
                return Some((Crossing { distance: skipped + span[0], normal: up * -climb.signum() }, false));
            }
            span
        };
        // The root at which a t² + 2 b t + c, the square of the distance from the axis less that of the radius, falls.
        let (radius, growth) = (radii[0] + widening * level, widening * climb);
        let (a, b) = (drift.length_squared() - growth * growth, aside.dot(drift) - radius * growth);
        let c = aside.length_squared() - radius * radius;
        let root = Some(b * b - a * c).filter(|&square| square >= 0.0)?.sqrt();
        let t = if b < 0.0 { c / (root - b) } else { -(b + root) / a };
        let normal = unit::<P>(aside + drift * t - up * (widening * (radius + growth * t))).0;
        (first..=last).contains(&t).then_some((Crossing { distance: skipped + t, normal }, true))
    }

    /// Into the hull of two balls about the ends of `axis`.
    fn into_balls(self, axis: Segment<P>, radii: [f64; 2]) -> Option<Crossing<P>> {
        let (up, height) = unit::<P>(axis.end - axis.start);
        let sine = (radii[0] - radii[1]) / height;
        let tangent = Segment { start: axis.start + up * (radii[0] * sine), end: axis.end + up * (radii[1] * sine) };
        let cosine = (1.0 - sine * sine).sqrt();
        if let Some((crossing, true)) = self.into_discs(tangent, radii.map(|radius| radius * cosine)) {
            return Some(crossing);
        }
        match (self.into_ball(axis.start, radii[0]), self.into_ball(axis.end, radii[1])) {
            (Some(a), Some(b)) => Some(if b.distance < a.distance { b } else { a }),
            (a, b) => a.or(b),
        }
    }
}
