//! Convex pieces, of which every shape is made, and the queries on one or two of them.
//!
//! A piece is a *core* grown by a radius. All here is in double precision, whatever the shapes are stored in: single
//! values cost no more that way, a millimeter keeps its digits beside a kilometer, and the code is compiled only twice.
//!
//! | Module | Job |
//! |---|---|
//! | `point`, `ray`, `sight` | One piece and a point or a line, in closed form |
//! | `simplex`, `gjk`, `epa` | Distance and depth from support points alone |
//! | `pair` | The signed distance of two pieces, by the cheapest of those |
//! | `cast`, `turning` | When two pieces first meet, on a line or while they turn |
//! | `face`, `patch` | Where two pieces touch along a normal |
//! | `hull` | A hull as a core |

mod cast;
mod epa;
mod face;
pub(crate) mod gjk;
mod hull;
mod pair;
mod patch;
mod point;
mod ray;
mod sight;
mod simplex;
mod turning;

use crate::convex::{Frame, Plane, highest};
use crate::space::Double;
use carom_math::{Linear, Matrix, Packed, Vector};
use carom_shapes::internal::{Taper, aabb, ellipsoid_support, radial, unit};
use carom_shapes::{Aabb, Segment};

pub(crate) use cast::{Meeting, Touchdown};
pub(crate) use epa::Epa;
pub(crate) use face::Face;
pub(crate) use pair::{Gap, Pair};
pub(crate) use patch::Patch;
pub(crate) use ray::Crossing;
pub(crate) use sight::Sight;
pub(crate) use simplex::Vertex;
pub(crate) use turning::{Course, Encounter};

#[derive(Clone, Copy)]
pub(crate) struct Piece<'a, P: Double> {
    pub core: Core<'a, P>,
    pub radius: f64,
    /// Roughly half the longest side; 0 for a half-space.
    pub size: f64,
    /// The share of that to which iterations on the piece converge.
    pub precision: f64,
}

#[derive(Clone, Copy)]
pub(crate) enum Core<'a, P: Double> {
    Point(P::Vector),
    Segment(Segment<P>),
    /// Only in 3D.
    Triangle([P::Vector; 3]),
    /// By its half extents.
    Cuboid(P::Vector),
    Hull(&'a dyn Polyhedron<P>),
    /// The hull of two discs. Only in 3D.
    Discs(Taper<f64>),
    /// The hull of two balls.
    Balls(Taper<f64>),
    /// By its radii.
    Ellipsoid(P::Vector),
    /// By its normal.
    HalfSpace(P::Vector),
    /// By its support map.
    Custom(&'a dyn Fn(P::Vector) -> P::Vector),
}

/// A hull of either precision.
pub(crate) trait Polyhedron<P: Double> {
    fn support(&self, direction: P::Vector) -> P::Vector;

    fn center(&self) -> P::Vector;

    /// How far the farthest vertex is from the origin.
    fn reach(&self) -> f64;

    /// The face that `point` is farthest in front of.
    fn plane_toward(&self, point: P::Vector) -> Plane<P>;

    /// Where a line enters.
    fn entry(&self, origin: P::Vector, direction: P::Vector) -> Option<Crossing<P>>;

    /// Hands over the corners, with their numbers, of the face that looks most along `direction`. Gives its normal.
    fn face(&self, direction: P::Vector, corner: &mut dyn FnMut(u32, P::Vector)) -> P::Vector;
}

impl<'a, P: Double> Piece<'a, P> {
    /// A ball, or with a radius of 0 a point.
    #[inline(always)]
    pub fn ball(center: P::Vector, radius: f64, precision: f64) -> Self {
        Self { core: Core::Point(center), radius, size: radius, precision }
    }

    /// A triangle, or a segment if the last corner repeats the second.
    #[inline(always)]
    pub fn facet([a, b, c]: [P::Vector; 3], precision: f64) -> Self {
        let core =
            if P::DIM == 2 || b == c { Core::Segment(Segment { start: a, end: b }) } else { Core::Triangle([a, b, c]) };
        Self { core, radius: 0.0, size: (b - a).abs().max((c - a).abs()).max_element() * 0.5, precision }
    }

    #[inline(always)]
    pub fn tolerance(&self) -> f64 {
        self.size * self.precision
    }

    /// The point that lies farthest along `direction`.
    pub fn support(&self, direction: P::Vector) -> P::Vector {
        self.core.support(direction) + unit::<P>(direction).0 * self.radius
    }

    /// The least box that holds the piece in `frame`.
    pub fn bounds(&self, frame: &Frame<P>) -> Aabb<P> {
        let extent = |direction: P::Vector| self.core.support(direction).dot(direction) + self.radius;
        let (mut low, mut high) = (frame.origin, frame.origin);
        for axis in 0..P::DIM {
            low[axis] -= extent(-frame.axes.row(axis));
            high[axis] += extent(frame.axes.row(axis));
        }
        aabb(low, high)
    }

    /// The radius of a ball about the center that fits inside, or a twentieth of the size of a piece that is flat.
    pub fn inner_radius(&self) -> f64 {
        let depth = self.core.signed_distance(self.core.center(), f64::INFINITY).map_or(0.0, |(_, distance)| -distance);
        if self.is_flat() { self.size * 0.05 } else { self.radius + depth }
    }

    /// Whether the piece has no thickness.
    pub fn is_flat(&self) -> bool {
        self.radius == 0.0 && matches!(self.core, Core::Segment(_) | Core::Triangle(_))
    }

    #[inline(always)]
    pub fn is_half_space(&self) -> bool {
        matches!(self.core, Core::HalfSpace(_))
    }
}

impl<P: Double> Core<'_, P> {
    /// The point that lies farthest along `direction`, which may have any length. A half-space has none.
    #[inline(always)]
    pub fn support(&self, direction: P::Vector) -> P::Vector {
        match *self {
            Self::Point(point) => point,
            Self::Segment(Segment { start, end }) => pick(direction.dot(end - start) > 0.0, end, start),
            Self::Triangle([a, b, c]) => {
                let better = pick(direction.dot(b - a) > 0.0, b, a);
                pick(direction.dot(c - better) > 0.0, c, better)
            }
            Self::Cuboid(half) => half.zip_fields(direction, f64::copysign),
            Self::Hull(hull) => hull.support(direction),
            Self::Discs(taper) => taper.support_of_discs::<P>(direction),
            Self::Balls(taper) => taper.support_of_balls::<P>(direction),
            Self::Ellipsoid(radii) => ellipsoid_support::<P>(radii, direction),
            Self::HalfSpace(_) => Vector::ZERO,
            Self::Custom(support) => support(direction),
        }
    }

    /// A point well inside.
    #[inline(always)]
    pub fn center(&self) -> P::Vector {
        match *self {
            Self::Point(point) => point,
            Self::Segment(segment) => segment.point_at(0.5),
            Self::Triangle([a, b, c]) => (a + b + c) * (1.0 / 3.0),
            Self::Hull(hull) => hull.center(),
            Self::Custom(support) => support(Vector::filled(1.0)).lerp(support(Vector::filled(-1.0)), 0.5),
            _ => Vector::ZERO,
        }
    }

    /// No point is farther than this from `pivot`.
    pub fn reach(&self, pivot: P::Vector) -> f64 {
        let farthest = |[a, b, c]: [P::Vector; 3]| highest(a, [b, c], |corner| (corner - pivot).length()).1;
        let at_end = |taper: &Taper<f64>, reach: &dyn Fn(P::Vector, f64) -> f64| {
            highest(0, [1], |end| reach(pivot - Vector::along(1, taper.height(end)), taper.radii[end])).1
        };
        match *self {
            Self::Point(point) => (point - pivot).length(),
            Self::Segment(Segment { start, end }) => farthest([start, end, end]),
            Self::Triangle(corners) => farthest(corners),
            Self::Cuboid(half) => (pivot.abs() + half).length(),
            Self::Hull(hull) => hull.reach() + pivot.length(),
            Self::Discs(taper) => at_end(&taper, &|from, radius| (from + radial::<P>(from).0 * radius).length()),
            Self::Balls(taper) => at_end(&taper, &|from, radius| from.length() + radius),
            Self::Ellipsoid(radii) => radii.max_element() + pivot.length(),
            Self::HalfSpace(_) | Self::Custom(_) => f64::INFINITY,
        }
    }
}

/// A choice that no branch predictor could learn.
#[inline(always)]
fn pick<T>(first: bool, a: T, b: T) -> T {
    core::hint::select_unpredictable(first, a, b)
}
