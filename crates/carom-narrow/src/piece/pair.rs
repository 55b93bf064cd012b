//! The signed distance of two pieces.

use super::gjk::{self, Goal};
use super::simplex::Simplex;
use super::{Core, Double, Epa, Piece, Vertex, unit};
use crate::convex::Frame;
use carom_math::{Linear, Scalar, Vector};
use carom_shapes::Segment;

/// Two pieces, in the frame of the first.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a, P: Double> {
    pub a: &'a Piece<'a, P>,
    pub b: &'a Piece<'a, P>,
    pub b_in_a: Frame<P>,
}

/// The point on `b` is `on_a + normal * distance`.
#[derive(Clone, Copy)]
pub(crate) struct Gap<P: Double> {
    /// Minus infinity for half-spaces that cross.
    pub distance: f64,
    pub normal: P::Vector,
    pub on_a: P::Vector,
    /// By how much the distance may be off.
    pub uncertainty: f64,
}

impl<P: Double> Gap<P> {
    #[inline(always)]
    pub fn exact(normal: P::Vector, distance: f64, on_a: P::Vector) -> Self {
        Self { distance, normal, on_a, uncertainty: 0.0 }
    }

    #[inline(always)]
    pub fn on_b(&self) -> P::Vector {
        if self.distance > -f64::INFINITY { self.on_a + self.normal * self.distance } else { self.on_a }
    }

    /// With the pieces in the other order.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, on_a: self.on_b(), ..self }
    }

    /// In the frame that `frame` is given in.
    #[inline(always)]
    pub fn placed(self, frame: &Frame<P>) -> Self {
        Self { normal: frame.direction(self.normal), on_a: frame.point(self.on_a), ..self }
    }
}

impl<P: Double> Pair<'_, P> {
    #[inline(always)]
    pub fn flipped(&self) -> Self {
        Self { a: self.b, b: self.a, b_in_a: self.b_in_a.inverse() }
    }

    #[inline(always)]
    pub fn radii(&self) -> f64 {
        self.a.radius + self.b.radius
    }

    /// That of the smaller piece, as far as the digits of the larger one and of their distance allow.
    #[inline(always)]
    pub fn tolerance(&self) -> f64 {
        let (a, b) = (self.a.tolerance(), self.b.tolerance());
        a.at_most(b).at_least(a.at_least(b) * 1e-3) + self.b_in_a.origin.abs().max_element() * 2e-15
    }

    /// The point of the cores' difference that is lowest along `direction`.
    #[inline(always)]
    pub fn support(&self, direction: P::Vector) -> Vertex<P> {
        let on_a = self.a.core.support(direction);
        let on_b = self.b_in_a.point(self.b.core.support(self.b_in_a.direction_back(-direction)));
        Vertex { on_a, offset: on_b - on_a }
    }

    /// The room between the pieces along a unit `normal`. For a half-space, which must be `a`, that must be its own.
    pub fn gap_along(&self, normal: P::Vector) -> f64 {
        normal.dot(self.support(normal).offset) - self.radii()
    }

    /// From the middle of `a` to that of `b`.
    #[inline(always)]
    pub fn between(&self) -> P::Vector {
        self.b_in_a.point(self.b.core.center()) - self.a.core.center()
    }

    /// The signed distance, if that is at most `cutoff`. `guess` is 0, or roughly the normal.
    #[inline(always)]
    pub fn separate(&self, guess: P::Vector, cutoff: f64, epa: &mut Epa<P>) -> Option<Gap<P>> {
        let cores = self.closed_form().or_else(|| self.iterate(guess, cutoff + self.radii(), epa))?;
        Some(self.with_radii(cores)).filter(|gap| gap.distance <= cutoff)
    }

    /// The distance, unless the cores overlap or touch. It takes no look at how deep they are in each other.
    pub fn distance(&self, guess: P::Vector) -> Option<Gap<P>> {
        let cores = self.closed_form().or_else(|| self.by_gjk(guess, f64::INFINITY)?.ok())?;
        (cores.distance > 0.0).then(|| self.with_radii(cores))
    }

    #[inline(always)]
    fn with_radii(&self, cores: Gap<P>) -> Gap<P> {
        Gap { distance: cores.distance - self.radii(), on_a: cores.on_a + cores.normal * self.a.radius, ..cores }
    }

    /// Whether the pieces are within `margin`, which is at least 0.
    pub fn are_within(&self, margin: f64) -> bool {
        let (most, tolerance) = (margin + self.radii(), self.tolerance());
        if let Some(cores) = self.closed_form() {
            return cores.distance <= most + tolerance;
        }
        let goal = Goal { tolerance, near: most + tolerance, far: most + tolerance };
        gjk::nearest(|direction| self.support(direction), self.between(), goal).is_some()
    }

    /// The gap between the cores.
    #[inline(always)]
    fn closed_form(&self) -> Option<Gap<P>> {
        let frame = &self.b_in_a;
        let from_point = |core: &Core<'_, P>, point: P::Vector| {
            let (normal, distance) = core.signed_distance(point, self.tolerance())?;
            Some(Gap::<P>::exact(normal, distance, point - normal * distance))
        };
        match (&self.a.core, &self.b.core) {
            (core, &Core::Point(point)) => from_point(core, frame.point(point)),
            (&Core::Point(point), core) => Some(from_point(core, frame.point_back(point))?.flipped().placed(frame)),
            (&Core::Segment(a), &Core::Segment(b)) => {
                let b = Segment::<P> { start: frame.point(b.start), end: frame.point(b.end) };
                let (s, t) = a.nearest_parameters(b);
                let (normal, distance) = unit::<P>(b.point_at(t) - a.point_at(s));
                (distance > self.tolerance() * 1e3).then(|| Gap::exact(normal, distance, a.point_at(s)))
            }
            (&Core::HalfSpace(normal), _) => Some(self.above(normal)),
            (_, &Core::HalfSpace(normal)) => Some(self.flipped().above(normal).flipped().placed(frame)),
            _ => None,
        }
    }

    /// The gap from the half-space `a`.
    fn above(&self, normal: P::Vector) -> Gap<P> {
        let lowest = self.support(normal).offset;
        let crosses = matches!(self.b.core, Core::HalfSpace(other)
            if (self.b_in_a.direction(other) + normal).length() > self.a.precision * 4.0);
        let distance = if crosses { -f64::INFINITY } else { normal.dot(lowest) };
        Gap::exact(normal, distance, lowest - normal * normal.dot(lowest))
    }

    /// The gap between the cores, unless that is known to be more than `cutoff`.
    fn iterate(&self, guess: P::Vector, cutoff: f64, epa: &mut Epa<P>) -> Option<Gap<P>> {
        let gap = self.by_gjk(guess, cutoff)?;
        let gap =
            gap.unwrap_or_else(|simplex| epa.depth(|direction| self.support(direction), &simplex, self.tolerance()));
        Some(if gap.uncertainty <= self.tolerance() { gap } else { self.polish(gap) })
    }

    /// The same, or if the cores overlap or touch a simplex that shows it.
    fn by_gjk(&self, guess: P::Vector, cutoff: f64) -> Option<Result<Gap<P>, Simplex<P>>> {
        let tolerance = self.tolerance();
        let goal = Goal { tolerance, near: tolerance, far: cutoff.at_least(0.0) };
        let guess = if guess == Vector::ZERO { self.between() } else { guess };
        let (simplex, uncertainty) = gjk::nearest(|direction| self.support(direction), guess, goal)?;
        let (normal, distance) = unit::<P>(simplex.offset());
        if simplex.square() <= tolerance * tolerance || uncertainty >= distance {
            return Some(Err(simplex));
        }
        // Far from a needle of a simplex, its normal and its weights can disagree.
        let Vertex { on_a, offset } = simplex.weighted();
        let aside = (offset - simplex.offset()).abs().max_element();
        Some(Ok(Gap { distance, normal, on_a, uncertainty: uncertainty.at_least(aside) }))
    }

    /// Improves a normal and finds its points, where the search gave up or rounding blurred the direction to an edge that
    /// all but touches. With `b` pulled clear along the normal, the nearest points show one that is no worse. After Kim,
    /// Lin and Manocha, "Incremental Penetration Depth Estimation between Convex Polytopes Using Dual-Space Expansion".
    #[cold]
    fn polish(&self, gap: Gap<P>) -> Gap<P> {
        let room = |normal: P::Vector| self.gap_along(normal) + self.radii();
        let (tolerance, most) = (self.tolerance(), gap.distance + gap.uncertainty);
        let clearance = self.a.size.at_most(self.b.size) * 1e-4 + self.a.size.at_least(self.b.size) * 1e-5;
        let goal = Goal { tolerance: tolerance * 0.01, near: 0.0, far: f64::INFINITY };
        let mut gap = Gap { distance: room(gap.normal), ..gap };
        for rounds_left in (0..64).rev() {
            let (mut pulled, pull) = (*self, (clearance - gap.distance).at_least(0.0));
            pulled.b_in_a.origin += gap.normal * pull;
            let Some((simplex, _)) = gjk::nearest(|direction| pulled.support(direction), gap.normal, goal) else {
                break;
            };
            let Vertex { on_a, offset } = simplex.weighted();
            let aside = (offset - gap.normal * (gap.distance + pull)).length();
            (gap.on_a, gap.uncertainty) = (on_a, (most - gap.distance).at_least(aside));
            let normal = simplex.offset().normalize_or(gap.normal);
            if aside <= tolerance || rounds_left == 0 || room(normal) < gap.distance - tolerance {
                break;
            }
            (gap.normal, gap.distance) = (normal, room(normal));
        }
        gap
    }
}
