//! The inside of a drawn outline as convex parts, exactly.
//!
//! | Module | Job |
//! |---|---|
//! | `simplify` | Which points of a loop are kept |
//! | `sweep` | What the loops enclose, or where they cross |
//! | `front` | The triangles that the sweep leaves behind |
//! | `convex` | Triangles into few convex polygons |

mod convex;
mod front;
mod simplify;
mod sweep;

use crate::DecomposeError;
use crate::limits::MAX_OUTLINE_POINTS;
use crate::parts::shape_of;
use crate::sets::highest;
use alloc::{format, vec, vec::Vec};
use carom_math::internal::Short;
use carom_math::{D2, Real, Vec2};
use carom_narrow::{QuerySpace, Shape};
use carom_shapes::limits::max_size;
use carom_shapes::{Hull, Polyline, ShapeError};

type Point = Vec2<f64>;

/// How often the tolerance is halved, while simplifying makes edges cross, before the outline is taken as it is.
const RETRIES: usize = 4;

/// A loop of points, with holes, as it was drawn. [`Self::decompose`] checks it.
///
/// Each loop may run either way, repeat points, and end on its first point or not. Loops may touch themselves and each
/// other, and run back along themselves, as strokes do that are rounded to pixels.
///
/// ```
/// use carom_decompose::d2::*;
///
/// let square = |from: f32, to: f32| [[from, from], [to, from], [to, to], [from, to]];
/// let frame = Outline::new(square(0.0, 3.0)).hole(square(1.0, 2.0)).decompose()?;
/// assert_eq!((frame.area(), frame.nearest_edge([1.5, 1.25]).hole), (8.0, Some(0)));
/// # Ok::<(), DecomposeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline<T: Real> {
    /// The outer loop.
    pub points: Vec<Vec2<T>>,
    /// The loops of the holes.
    pub holes: Vec<Vec<Vec2<T>>>,
    /// Points are dropped as long as none is farther than this from the edge that replaces it; 0 by default.
    pub tolerance: T,
}

impl<T: Real> Outline<T> {
    /// An outline without holes, which is not simplified.
    pub fn new(points: impl IntoIterator<Item: Into<Vec2<T>>>) -> Self {
        Self { points: collect(points), holes: Vec::new(), tolerance: T::ZERO }
    }

    /// Adds a hole.
    #[must_use]
    pub fn hole(mut self, points: impl IntoIterator<Item: Into<Vec2<T>>>) -> Self {
        self.holes.push(collect(points));
        self
    }

    /// Sets [`tolerance`](field@Self::tolerance).
    #[must_use]
    pub fn tolerance(self, tolerance: T) -> Self {
        Self { tolerance, ..self }
    }

    /// Few convex parts that cover the inside and do not overlap. Their corners are points of the outline.
    ///
    /// # Errors
    ///
    /// If edges cross, a hole is not inside, there is no area, or the input is past the [`limits`](crate::limits).
    /// Simplifying never makes an outline fail: where it would, less is dropped.
    pub fn decompose(&self) -> Result<Polygon<T>, DecomposeError>
    where
        D2<T>: QuerySpace<Scalar = T, Vector = Vec2<T>>,
    {
        let given: Vec<&Vec<_>> = [&self.points].into_iter().chain(&self.holes).collect();
        let count = given.iter().map(|points| points.len()).sum();
        if count > MAX_OUTLINE_POINTS {
            return Err(DecomposeError::invalid(
                "an outline's points",
                format!("at most {MAX_OUTLINE_POINTS}"),
                "more",
            ));
        }
        let loops: Vec<Vec<Point>> = given.iter().map(|points| points.iter().map(|it| it.cast()).collect()).collect();
        let cover = Cover::new(&loops, self.tolerance.to_f64(), max_size::<T>().to_f64())?;

        let mut parts = Vec::new();
        for corners in &cover.parts {
            match Hull::new(corners.iter().map(|corner| corner.cast::<T>())) {
                Ok(hull) => parts.push(hull),
                // It is no wider than rounding.
                Err(ShapeError::FlatHull { .. } | ShapeError::SizeOutOfRange { .. }) => {}
                Err(error) => return Err(error.into()),
            }
        }
        if parts.is_empty() {
            return Err(DecomposeError::NoArea { count });
        }
        let polyline = |(points, kept): (&&Vec<_>, &Vec<usize>)| Polyline::closed(kept.iter().map(|&it| points[it]));
        let loops = given.iter().zip(&cover.kept).map(polyline).collect::<Result<_, _>>()?;
        Ok(Polygon { shape: shape_of(&parts)?, parts, area: T::of(cover.area), loops, kept: cover.kept })
    }
}

/// Reads no further than it must to know that there are too many.
fn collect<T: Real>(points: impl IntoIterator<Item: Into<Vec2<T>>>) -> Vec<Vec2<T>> {
    points.into_iter().take(MAX_OUTLINE_POINTS + 1).map(Into::into).collect()
}

/// The inside of an [`Outline`] as convex parts, with the edges that it was drawn with.
#[derive(Clone, Debug)]
pub struct Polygon<T: Real>
where
    D2<T>: QuerySpace,
{
    parts: Vec<Hull<D2<T>>>,
    shape: Shape<D2<T>>,
    area: T,
    loops: Vec<Polyline<D2<T>>>,
    /// For each vertex of each loop, its index among the given points.
    kept: Vec<Vec<usize>>,
}

/// The point on a [`Polygon`]'s own edges that is nearest to another point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearestEdge<T: Real> {
    /// The hole that the edge belongs to, or `None` for the outer loop.
    pub hole: Option<usize>,
    /// The ends of the edge, as indices into the points that were given for its loop.
    pub ends: [usize; 2],
    /// Where `point` is on the edge, from 0 at the first end to 1 at the second.
    pub parameter: T,
    /// The point on the edge.
    pub point: Vec2<T>,
    /// How far that is from the other point.
    pub distance: T,
}

impl<T: Real> Polygon<T>
where
    D2<T>: QuerySpace<Scalar = T, Vector = Vec2<T>>,
{
    /// The parts. There is at least one.
    pub fn parts(&self) -> &[Hull<D2<T>>] {
        &self.parts
    }

    /// The parts as one shape: a compound whose children are [`Self::parts`], or the hull itself if there is one.
    pub fn shape(&self) -> Shape<D2<T>> {
        self.shape.clone()
    }

    /// The area.
    pub fn area(&self) -> T {
        self.area
    }

    /// The outer loop and then the holes, each closed and as it was drawn, less its repeats and what was simplified away.
    pub fn loops(&self) -> &[Polyline<D2<T>>] {
        &self.loops
    }

    /// The nearest point on the [loops](Self::loops), for picking and snapping: never one on a seam between parts.
    /// `point` is in the polygon's frame. If it has a NaN, so has the distance.
    pub fn nearest_edge(&self, point: impl Into<Vec2<T>>) -> NearestEdge<T> {
        let point = point.into();
        let on_loops = self.loops.iter().map(|polyline| polyline.nearest(point)).enumerate();
        let (ring, nearest) = highest(on_loops, |it| -it.1.distance_squared.to_f64()).expect("there is a loop").1;
        let kept = &self.kept[ring];
        NearestEdge {
            hole: ring.checked_sub(1),
            ends: [kept[nearest.index], kept[(nearest.index + 1) % kept.len()]],
            parameter: nearest.parameter,
            point: nearest.point,
            distance: nearest.distance(),
        }
    }
}

/// A [`Polygon`] in double precision. It is not generic, so that the heavy work is compiled in this crate.
struct Cover {
    parts: Vec<Vec<Point>>,
    area: f64,
    kept: Vec<Vec<usize>>,
}

impl Cover {
    #[inline(never)]
    fn new(loops: &[Vec<Point>], tolerance: f64, max_size: f64) -> Result<Self, DecomposeError> {
        check(loops, tolerance, max_size)?;
        let retries = if tolerance > 0.0 { RETRIES } else { 0 };
        let mut simplified = (0..retries).map(|retry| Self::simplified(loops, tolerance / f64::from(1 << retry)));
        simplified.find(Result::is_ok).unwrap_or_else(|| Self::simplified(loops, 0.0))
    }

    fn simplified(loops: &[Vec<Point>], tolerance: f64) -> Result<Self, DecomposeError> {
        let kept: Vec<_> = loops.iter().map(|points| simplify::kept(points, tolerance)).collect();
        let mut rings = vec![];
        for (points, kept) in loops.iter().zip(&kept) {
            rings.push(kept.iter().map(|&index| points[index]).collect::<Vec<_>>());
        }
        let (points, triangles) = sweep::triangulate(&rings)?;
        if triangles.is_empty() {
            return Err(DecomposeError::NoArea { count: loops.iter().map(Vec::len).sum() });
        }
        let area = triangles.iter().map(|corners| turn(corners.map(|it| points[it as usize]))).sum::<f64>() / 2.0;
        Ok(Self { parts: convex::polygons(&points, &triangles), area, kept })
    }
}

fn check(loops: &[Vec<Point>], tolerance: f64, max_size: f64) -> Result<(), DecomposeError> {
    if !(tolerance >= 0.0 && tolerance.is_finite()) {
        return Err(DecomposeError::invalid("an outline's tolerance", "0 or more and finite", Short(tolerance)));
    }
    for (ring, points) in loops.iter().enumerate() {
        let name = || if ring == 0 { "the outline".into() } else { format!("hole {}", ring - 1) };
        if points.is_empty() {
            return Err(DecomposeError::invalid(name(), "a loop of points", "empty"));
        }
        let is_valid = |point: &Point| point.x.abs() <= max_size && point.y.abs() <= max_size;
        if let Some((index, point)) = points.iter().enumerate().find(|(_, point)| !is_valid(point)) {
            let (expected, value) = (Short(max_size), format!("({}, {})", Short(point.x), Short(point.y)));
            let expected = format!("finite and within ±{expected}");
            return Err(DecomposeError::invalid(format!("point {index} of {}", name()), expected, value));
        }
    }
    Ok(())
}

/// Twice the area of a triangle: positive if it runs counterclockwise, and 0 only if its corners are on one line.
/// Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates".
fn turn(corners: [Point; 3]) -> f64 {
    let [a, b, c] = corners.map(coordinates);
    robust::orient2d(a, b, c)
}

fn coordinates(point: Point) -> robust::Coord<f64> {
    robust::Coord { x: point.x, y: point.y }
}
