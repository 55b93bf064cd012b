//! How a shape moves during a sweep.

use crate::error::{checked_pose, checked_vector, invalid};
use crate::piece::Course;
use crate::query::Item;
use crate::space::{Double, Precise, convert, widen};
use crate::{QueryError, QuerySpace};
use carom_math::internal::Zeroable;
use carom_math::{Linear, Pose, Real, Scalar, Space, Vector};
use core::fmt;
use core::panic::RefUnwindSafe;

type PoseAt<'a, S> = &'a (dyn Fn(<S as Space>::Scalar) -> Pose<S> + Sync + RefUnwindSafe);

/// How a shape moves from fraction 0 to fraction 1. It takes anything; the sweep checks it.
///
/// [`sweep`](crate::sweep) has an example.
#[derive(Clone, Copy)]
pub struct Motion<'a, S: Space>(Kind<'a, S>);

#[derive(Clone, Copy)]
enum Kind<'a, S: Space> {
    Between(Pose<S>, Pose<S>),
    Steady(Pose<S>, S::Vector, S::Angular),
    Path(PoseAt<'a, S>, S::Scalar),
}

impl<'a, S: Space> Motion<'a, S> {
    /// No motion.
    #[inline]
    pub fn still(pose: impl Into<Pose<S>>) -> Self {
        Self(Kind::Steady(pose.into(), Vector::ZERO, Zeroable::zeroed()))
    }

    /// The origin moves on a line, and the shape turns about it the shorter way, both at a steady rate.
    #[inline]
    pub fn between(start: impl Into<Pose<S>>, end: impl Into<Pose<S>>) -> Self {
        Self(Kind::Between(start.into(), end.into()))
    }

    /// The origin moves by `travel`, and the shape turns about it by `turn`, which may be more than a half turn. In 3D
    /// that is the axis in world space times the angle.
    #[inline]
    pub fn steady(start: impl Into<Pose<S>>, travel: impl Into<S::Vector>, turn: impl Into<S::Angular>) -> Self {
        Self(Kind::Steady(start.into(), travel.into(), turn.into()))
    }

    /// Any motion, by its pose at each fraction. No point of the shape may move faster than `max_speed`, in length for
    /// the whole motion; if one does, a hit can be missed.
    ///
    /// Shapes on a path touch when they are within 10⁻⁴ of the smaller one's size.
    pub fn path(pose: &'a (dyn Fn(S::Scalar) -> Pose<S> + Sync + RefUnwindSafe), max_speed: S::Scalar) -> Self {
        Self(Kind::Path(pose, max_speed))
    }
}

impl<S: Space> fmt::Debug for Motion<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Between(start, end) => f.debug_tuple("Between").field(start).field(end).finish(),
            Kind::Steady(start, travel, turn) => {
                f.debug_tuple("Steady").field(start).field(travel).field(turn).finish()
            }
            Kind::Path(_, max_speed) => f.debug_struct("Path").field("max_speed", max_speed).finish_non_exhaustive(),
        }
    }
}

/// A checked motion.
#[derive(Clone, Copy)]
pub(crate) enum Route<'a, S: QuerySpace> {
    Steady(Course<Precise<S>>),
    Path(PoseAt<'a, S>, f64),
}

impl<'a, S: QuerySpace> Motion<'a, S> {
    #[inline(always)]
    pub(crate) fn route(&self) -> Result<Route<'a, S>, QueryError> {
        Ok(match self.0 {
            Kind::Between(start, end) => {
                let turns = start.rotation != end.rotation;
                let (start, end) = (widen(checked_pose(start)?), widen(checked_pose(end)?));
                let turn =
                    if turns { Precise::<S>::turn_between(start.rotation, end.rotation) } else { Zeroable::zeroed() };
                Route::Steady(Course { start, travel: end.position - start.position, turn })
            }
            Kind::Steady(start, travel, turn) => Route::Steady(Course {
                start: widen(checked_pose(start)?),
                travel: convert(checked_vector("a travel", travel)?),
                turn: convert(checked_vector("a turn", turn)?),
            }),
            Kind::Path(pose, speed) if speed >= Scalar::ZERO && speed < Scalar::INFINITY => {
                Route::Path(pose, speed.to_f64())
            }
            Kind::Path(_, speed) => return Err(invalid("a path's speed", "finite and at least 0", speed)),
        })
    }
}

impl<S: QuerySpace> Route<'_, S> {
    pub fn at(&self, fraction: f64) -> Result<Pose<Precise<S>>, QueryError> {
        match self {
            Self::Steady(course) => Ok(course.at(fraction)),
            Self::Path(pose, _) => checked_pose(pose(convert(fraction))).map(widen),
        }
    }

    /// A bound on the speed of the surface of `item`.
    pub fn speed(&self, item: &Item<'_, S>) -> f64 {
        match self {
            Self::Steady(course) if course.turns() => course.travel.length() + course.turn.length() * item.reach(),
            Self::Steady(course) => course.travel.length(),
            Self::Path(_, speed) => *speed,
        }
    }
}
