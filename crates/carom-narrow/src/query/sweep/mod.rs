//! When two moving shapes first touch.

pub(crate) mod flight;
mod motion;
pub(crate) mod path;
pub(crate) mod steady;

use super::{Item, round};
use crate::error::checked_margin;
use crate::piece::{Epa, Touchdown};
use crate::shape::Geometry;
use crate::space::{Precise, convert};
use crate::{PartId, QueryError, QuerySpace, Shape};
use carom_math::{Pose, Scalar, Space};

pub use motion::Motion;
pub(crate) use motion::Route;

/// How a sweep ends. `H` tells of the hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sweep<H, T> {
    /// The shapes are proven to stay apart.
    Clear,
    /// They touch.
    Hit(H),
    /// The sweep ran out of [steps](SweepOptions::max_steps).
    #[non_exhaustive]
    Undecided {
        /// The motion is proven clear up to here.
        fraction: T,
    },
}

/// The first touch of two moving shapes, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<S: Space> {
    /// How much of the motion comes before it, from 0 to 1.
    pub fraction: S::Scalar,
    /// On the first shape.
    pub point: S::Vector,
    /// From the first shape to the second, with length 1.
    pub normal: S::Vector,
    /// Where on the first shape it is.
    pub part_a: PartId,
    /// Where on the second shape it is.
    pub part_b: PartId,
}

/// The options of [`sweep_with`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SweepOptions<S: Space> {
    /// Shapes touch when they are this near. By default 0.
    pub margin: S::Scalar,
    /// Whether to pass over touches that the motion does not close: what a shape rests on, slides along, leaves or
    /// only grazes. By default every touch is a hit.
    pub ignore_resting: bool,
    /// The most steps for a pair of pieces that turn, or for a path. By default 10,000.
    pub max_steps: u32,
}

impl<S: Space> Default for SweepOptions<S> {
    fn default() -> Self {
        Self { margin: Scalar::ZERO, ignore_resting: false, max_steps: 10_000 }
    }
}

impl<S: Space> SweepOptions<S> {
    /// Sets [`margin`](Self#structfield.margin).
    #[must_use]
    pub fn margin(self, margin: S::Scalar) -> Self {
        Self { margin, ..self }
    }

    /// Sets [`ignore_resting`](Self#structfield.ignore_resting).
    #[must_use]
    pub fn ignore_resting(self, ignore_resting: bool) -> Self {
        Self { ignore_resting, ..self }
    }

    /// Sets [`max_steps`](Self#structfield.max_steps).
    #[must_use]
    pub fn max_steps(self, max_steps: u32) -> Self {
        Self { max_steps, ..self }
    }
}

/// When two moving shapes first touch. It is never [`Sweep::Clear`] if they do; a touch at the start is a hit at 0.
///
/// ```
/// use carom_narrow::d2::*;
///
/// // A rod swings a quarter turn about its middle, and its tip meets a wall that is half as far.
/// let (rod, wall) = (Shape::segment([0.0, -2.0], [0.0, 2.0])?, Shape::half_space([-1.0, 0.0])?);
/// let swing = Motion::steady(Pose::IDENTITY, [0.0, 0.0], std::f32::consts::FRAC_PI_2);
/// let Sweep::Hit(impact) = sweep(&rod, swing, &wall, Motion::still([1.0, 0.0]))? else { panic!() };
/// assert!((impact.fraction - 1.0 / 3.0).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If a number of a motion is out of range.
#[inline]
pub fn sweep<S: QuerySpace>(
    a: &Shape<S>,
    motion_a: Motion<'_, S>,
    b: &Shape<S>,
    motion_b: Motion<'_, S>,
) -> Result<Sweep<Impact<S>, S::Scalar>, QueryError> {
    sweep_with(a, motion_a, b, motion_b, SweepOptions::default())
}

/// [`sweep`] with options.
///
/// # Errors
///
/// If a number of a motion is out of range, or the margin is negative or not finite.
#[inline]
pub fn sweep_with<S: QuerySpace>(
    a: &Shape<S>,
    motion_a: Motion<'_, S>,
    b: &Shape<S>,
    motion_b: Motion<'_, S>,
    options: SweepOptions<S>,
) -> Result<Sweep<Impact<S>, S::Scalar>, QueryError> {
    S::sweep([a, b], [&motion_a, &motion_b], options)
}

/// The checked options.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub margin: f64,
    pub ignore_resting: bool,
    pub max_steps: u32,
}

impl Rules {
    #[inline(always)]
    pub fn new<S: QuerySpace>(options: SweepOptions<S>) -> Result<Self, QueryError> {
        let SweepOptions { margin, ignore_resting, max_steps } = options;
        Ok(Self { margin: checked_margin(margin)?, ignore_resting, max_steps })
    }
}

/// The earliest of the outcomes so far.
#[derive(Clone, Copy)]
pub(crate) struct Earliest<H> {
    /// Nothing later than this matters.
    pub limit: f64,
    pub outcome: Sweep<H, f64>,
}

impl<H> Earliest<H> {
    pub const fn before(limit: f64) -> Self {
        Self { limit, outcome: Sweep::Clear }
    }

    /// Of two at one fraction, a hit says more.
    #[inline(always)]
    pub fn record(&mut self, fraction: f64, hit: Option<H>) {
        if fraction < self.limit || fraction == self.limit && !matches!(self.outcome, Sweep::Hit(_)) {
            (self.limit, self.outcome) = (fraction, hit.map_or(Sweep::Undecided { fraction }, Sweep::Hit));
        }
    }

    #[inline(always)]
    pub fn include<G>(&mut self, other: Earliest<G>, describe: impl FnOnce(G) -> H) {
        match other.outcome {
            Sweep::Clear => {}
            Sweep::Hit(hit) => self.record(other.limit, Some(describe(hit))),
            Sweep::Undecided { .. } => self.record(other.limit, None),
        }
    }

    #[inline(always)]
    pub fn finish<T: Scalar>(self) -> Sweep<H, T> {
        match self.outcome {
            Sweep::Clear => Sweep::Clear,
            Sweep::Hit(hit) => Sweep::Hit(hit),
            Sweep::Undecided { fraction } => Sweep::Undecided { fraction: T::of(fraction) },
        }
    }
}

/// `frame` is that of the touchdown, in world space.
#[inline(always)]
pub(crate) fn impact<S: QuerySpace>(
    at: Touchdown<Precise<S>>,
    frame: Pose<Precise<S>>,
    parts: [PartId; 2],
) -> Impact<S> {
    Impact::new(Touchdown { on_a: frame.transform_point(at.on_a), normal: frame.rotation * at.normal, ..at }, parts)
}

impl<S: QuerySpace> Impact<S> {
    #[inline(always)]
    pub(super) fn new(at: Touchdown<Precise<S>>, [part_a, part_b]: [PartId; 2]) -> Self {
        Self { fraction: convert(at.fraction), point: convert(at.on_a), normal: convert(at.normal), part_a, part_b }
    }
}

#[inline(always)]
pub(crate) fn sweep_shapes<S: QuerySpace>(
    shapes: [&Shape<S>; 2],
    [a, b]: [&Motion<'_, S>; 2],
    options: SweepOptions<S>,
) -> Result<Sweep<Impact<S>, S::Scalar>, QueryError> {
    let rules = Rules::new(options)?;
    // Asked apart from the rest, two balls never have their rotations worked out.
    if let (Geometry::Ball(ball_a), Geometry::Ball(ball_b), false) = (&shapes[0].0, &shapes[1].0, rules.ignore_resting)
        && let (Route::Steady(a), Route::Steady(b)) = (a.route()?, b.route()?)
    {
        return Ok(round::sweep([ball_a.radius(), ball_b.radius()], [&a, &b], rules.margin));
    }
    sweep_any(shapes, [a, b], rules)
}

#[inline(never)]
fn sweep_any<S: QuerySpace>(
    shapes: [&Shape<S>; 2],
    [a, b]: [&Motion<'_, S>; 2],
    rules: Rules,
) -> Result<Sweep<Impact<S>, S::Scalar>, QueryError> {
    let routes = [a.route()?, b.route()?];
    if let [Route::Steady(a), Route::Steady(b)] = &routes {
        return Ok(steady::sweep(shapes, [a, b], rules, 1.0).finish());
    }
    let (items, epa) = ([&Item::whole(shapes[0]), &Item::whole(shapes[1])], &mut Epa::default());
    let size = |side: usize| Some(items[side].size()).filter(|&size| size > 0.0).unwrap_or(items[1 - side].size());
    let speed = routes[0].speed(items[0]) + routes[1].speed(items[1]);
    let found = path::creep(speed, size(0).at_most(size(1)), rules, 1.0, &mut |fraction, cutoff| {
        let [a, b] = [routes[0].at(fraction)?, routes[1].at(fraction)?];
        let found = super::nearest::nearest(items, a.inverse_times(b), carom_math::Vector::ZERO, cutoff, epa);
        Ok(found.map(|found| (found.gap.distance, found.impact(fraction, a))))
    });
    Ok(found?.finish())
}
