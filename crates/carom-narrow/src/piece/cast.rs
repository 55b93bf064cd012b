//! When a piece that moves on a line first meets another.

use super::simplex::Simplex;
use super::{Core, Double, Epa, Gap, Pair, Piece, unit};
use carom_math::{Linear, Scalar, Vector};

/// Polytopes take a handful, and curved shapes in double precision about 60.
const MOST_ROUNDS: usize = 96;

/// How a motion of two pieces ends.
#[derive(Clone, Copy)]
pub(crate) enum Meeting<P: Double> {
    Never,
    At(Touchdown<P>),
    /// Not before this fraction. What comes after it is not known.
    NotBefore(f64),
}

/// In the frame that `a` has at that moment.
#[derive(Clone, Copy)]
pub(crate) struct Touchdown<P: Double> {
    pub fraction: f64,
    pub normal: P::Vector,
    pub on_a: P::Vector,
}

impl<P: Double> Meeting<P> {
    #[inline(always)]
    pub fn at(fraction: f64, gap: Gap<P>) -> Self {
        Self::At(Touchdown { fraction, normal: gap.normal, on_a: gap.on_a })
    }
}

impl<P: Double> Pair<'_, P> {
    /// When `b`, which moves by `travel` from fraction 0 to 1, first comes within `margin`, if that is by `limit`.
    pub fn cast(&self, travel: P::Vector, margin: f64, limit: f64, epa: &mut Epa<P>) -> Meeting<P> {
        let is_round = |piece: &Piece<'_, P>| matches!(piece.core, Core::Point(_) | Core::Segment(_) | Core::Balls(_));
        let is_ball = |piece: &Piece<'_, P>| matches!(piece.core, Core::Point(_));
        let meeting = if is_ball(self.b) && is_round(self.a) && self.radii() + margin > 0.0 {
            self.ball_as_ray(travel, margin, limit)
        } else if is_ball(self.a) || is_ball(self.b) || self.a.is_half_space() || self.b.is_half_space() {
            return self.by_newton(travel, margin, [0.0, limit], epa);
        } else {
            self.by_supports(travel, margin, limit)
        };
        match meeting {
            Meeting::At(Touchdown { fraction: 0.0, normal, .. }) => {
                self.separate(normal, f64::INFINITY, epa).map_or(meeting, |gap| Meeting::at(0.0, gap))
            }
            // Very near an edge, rounding can blur the direction to it. The depth is found from faces, which stay sharp.
            Meeting::NotBefore(fraction) => self.by_newton(travel, margin, [fraction, limit], epa),
            _ => meeting,
        }
    }

    /// The center of `b` is a ray against `a` grown by its radius.
    #[inline(always)]
    fn ball_as_ray(&self, travel: P::Vector, margin: f64, limit: f64) -> Meeting<P> {
        let (tolerance, (direction, length)) = (self.tolerance(), unit::<P>(travel));
        let grown = Piece { radius: self.radii() + margin + tolerance * 0.25, ..*self.a };
        let start = self.b_in_a.point(self.b.core.center());
        let Some(hit) = grown.cast_ray(start, direction, false).filter(|hit| hit.distance <= length * limit) else {
            return Meeting::Never;
        };
        let on_a = start + direction * hit.distance - hit.normal * (grown.radius - self.a.radius);
        let fraction = if hit.distance > 0.0 { hit.distance / length } else { 0.0 };
        Meeting::At(Touchdown { fraction, normal: hit.normal, on_a })
    }

    /// Where the distance is cheap. It is convex in time, so Newton's method never steps past its first root.
    fn by_newton(
        &self,
        travel: P::Vector,
        margin: f64,
        [mut fraction, limit]: [f64; 2],
        epa: &mut Epa<P>,
    ) -> Meeting<P> {
        let tolerance = self.tolerance() + travel.abs().max_element() * 2e-15;
        let (mut moved, mut guess) = (*self, Vector::ZERO);
        for _ in 0..MOST_ROUNDS {
            moved.b_in_a.origin = self.b_in_a.origin + travel * fraction;
            let Some(gap) = moved.separate(guess, f64::INFINITY, epa) else { break };
            let (room, closing) = (gap.distance - gap.uncertainty - margin, -gap.normal.dot(travel));
            if room <= tolerance {
                return Meeting::at(fraction, gap);
            }
            if room - closing * (limit - fraction) > tolerance {
                return Meeting::Never;
            }
            (fraction, guess) = ((fraction + room / closing).at_most(limit), gap.normal);
        }
        Meeting::NotBefore(fraction)
    }

    /// Gino van den Bergen, "Ray Casting against General Convex Objects with Application to Continuous Collision
    /// Detection": GJK, in which `b` moves on whenever a plane is found to part the two.
    fn by_supports(&self, travel: P::Vector, margin: f64, limit: f64) -> Meeting<P> {
        let (radius, tolerance) = (self.radii() + margin, self.tolerance() + travel.abs().max_element() * 2e-15);
        let (mut fraction, mut normal, mut direction) = (0.0, P::Vector::ZERO, unit::<P>(self.between()).0);
        let mut simplex: Option<Simplex<P>> = None;
        for _ in 0..MOST_ROUNDS {
            let mut vertex = self.support(direction);
            vertex.offset += travel * fraction;
            let (room, closing) = (direction.dot(vertex.offset) - radius, -direction.dot(travel));
            if room - closing.at_least(0.0) * (limit - fraction) > tolerance * 0.5 {
                return Meeting::Never;
            }
            let step = if room > tolerance * 0.5 { (room / closing).at_most(limit - fraction) } else { 0.0 };
            if room > -tolerance {
                normal = direction;
            }
            fraction += step;
            vertex.offset += travel * step;
            let simplex = match &mut simplex {
                Some(simplex) => {
                    simplex.shift(travel * step);
                    simplex.add(vertex, f64::INFINITY);
                    simplex
                }
                None => simplex.insert(Simplex::new(vertex)),
            };
            let distance = simplex.square().sqrt();
            if distance - radius <= tolerance {
                let normal = if distance > tolerance * 1e3 { simplex.offset() * (1.0 / distance) } else { normal };
                return Meeting::At(Touchdown { fraction, normal, on_a: simplex.on_a() + normal * self.a.radius });
            }
            direction = simplex.offset() * (1.0 / distance);
        }
        Meeting::NotBefore(fraction)
    }
}
