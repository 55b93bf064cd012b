//! Points as whole numbers, so that which side of a plane a point is on has an exact answer.

use crate::Aabb;
use crate::limits::{FLAT_ROUNDINGS, MERGE_ROUNDINGS, MERGE_SHARE_OF_THICKNESS};
use crate::space::{Point, to_point};
use alloc::vec::Vec;
use carom_math::{Linear, Real, RealSpace, Scalar, Vector};
use core::borrow::Borrow;

/// The cells from the center of the grid to its border. A difference then has 41 bits, and a determinant of three
/// fits an `i128`.
const HALF_WIDTH: f64 = (1u64 << 40) as f64;

/// The rounding that moving to the grid causes, in cells, with room to spare.
const CELL_ROUNDING: f64 = 4.0;

/// The given points, centered and scaled. All lengths here are in cells, and z is 0 in 2D.
pub(crate) struct Grid {
    /// Whole numbers.
    points: Vec<Point>,
    /// How far rounding may have moved a point.
    rounding: f64,
}

impl Grid {
    /// `None` unless there are two different points.
    pub(super) fn new<S: RealSpace>(points: &[S::Vector]) -> Option<Self> {
        let bounds = Aabb::<S>::around(points.iter().copied());
        let (min, max) = (to_point::<S>(bounds.min()), to_point::<S>(bounds.max()));
        let (center, scale) = (min.lerp(max, 0.5), 2.0 * HALF_WIDTH / (max - min).max_element());
        let cell =
            |&point| ((to_point::<S>(point) - center) * scale).to_array().map(|value| value as i64 as f64).into();
        let rounding = S::Scalar::EPSILON.to_f64() * (min.abs().max(max.abs()) * scale).length();
        // With a rounding as wide as the grid, even the center is in doubt.
        (!points.is_empty() && rounding < HALF_WIDTH / FLAT_ROUNDINGS * 2.0)
            .then(|| Self { points: points.iter().map(cell).collect(), rounding: rounding.at_least(CELL_ROUNDING) })
    }

    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    /// The index of every point.
    pub(super) fn all(&self) -> Vec<u32> {
        (0..self.len() as u32).collect()
    }

    /// The vector from one point to another, which is exact.
    pub(super) fn arrow(&self, from: u32, to: u32) -> Point {
        self.points[to as usize] - self.points[from as usize]
    }

    fn difference(&self, from: u32, to: u32) -> [i64; 3] {
        self.arrow(from, to).to_array().map(|value| value as i64)
    }

    /// The plane through three points, which run counterclockwise as seen from above it.
    pub(super) fn plane(&self, [a, b, c]: [u32; 3]) -> Plane {
        let (u, v) = (self.difference(a, b).map(i128::from), self.difference(a, c).map(i128::from));
        Plane::new(a, [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]])
    }

    /// The line from `a` to `b` in 2D. What is to its right is above it.
    pub(super) fn line(&self, [a, b]: [u32; 2]) -> Plane {
        let [x, y, _] = self.difference(a, b).map(i128::from);
        Plane::new(a, [y, -x, 0])
    }

    /// How far `point` is above `plane`, times the length of its normal.
    pub(super) fn height(&self, plane: &Plane, point: u32) -> i128 {
        let offset = self.difference(plane.through, point);
        (0..3).map(|axis| plane.normal[axis] * i128::from(offset[axis])).sum()
    }

    /// [`Self::height`], to within rounding.
    #[inline(always)]
    pub(super) fn rough_height(&self, plane: &Plane, point: u32) -> f64 {
        plane.rough.dot(self.arrow(plane.through, point))
    }

    /// Whether `point` is above `plane`. Only a height that rounding could hide is worked out exactly.
    #[inline(always)]
    pub(super) fn is_above(&self, plane: &Plane, point: u32) -> bool {
        let height = self.rough_height(plane, point);
        if height.abs() > plane.doubt { height > 0.0 } else { self.height(plane, point) > 0 }
    }

    /// The vector from a point to the middle of the grid.
    pub(super) fn to_middle(&self, from: u32) -> Point {
        -self.points[from as usize]
    }

    /// How far `point` is from `plane`.
    pub(super) fn distance(&self, plane: &Plane, point: u32) -> f64 {
        rounded(self.height(plane, point).abs()) / plane.normal().length()
    }

    /// The one of `points` that is farthest above `plane`, after its distance in whole cells.
    pub(super) fn apex(&self, plane: &Plane, points: impl IntoIterator<Item: Borrow<u32>>) -> Option<(u64, u32)> {
        farthest(points, |point| self.height(plane, point)).map(|apex| (self.distance(plane, apex) as u64, apex))
    }

    /// Two of `points` that are far apart: at least half as far as any.
    pub(super) fn span(&self, points: &[u32]) -> Option<[u32; 2]> {
        let from = |start| farthest(points, |point| self.arrow(start, point).length_squared());
        let a = from(*points.first()?)?;
        Some([a, from(a)?])
    }

    /// What counts as no height at all on a hull that is `thickness` thick. `None` if that is itself no height.
    pub(super) fn tolerance(&self, thickness: f64) -> Option<f64> {
        (thickness > FLAT_ROUNDINGS * self.rounding)
            .then(|| (MERGE_ROUNDINGS * self.rounding).at_most(MERGE_SHARE_OF_THICKNESS * thickness))
    }
}

/// A plane, or a line in 2D.
#[derive(Clone, Copy)]
pub(super) struct Plane {
    through: u32,
    normal: [i128; 3],
    /// The same, rounded, and by how much a height that is worked out from it may be off.
    rough: Point,
    doubt: f64,
}

/// Far faster than a cast, and as good but for the last bit.
fn rounded(number: i128) -> f64 {
    let (high, low) = ((number >> 64) as i64, number as u64);
    let (high, low) = (high + (low >> 63) as i64, low as i64);
    high as f64 * 18_446_744_073_709_551_616.0 + low as f64
}

impl Plane {
    fn new(through: u32, normal: [i128; 3]) -> Self {
        let rough = Point::from(normal.map(rounded));
        Self { through, normal, rough, doubt: rough.abs().max_element() * (HALF_WIDTH * 64.0 * f64::EPSILON) }
    }

    /// The normal, which is twice as long as the triangle that gave the plane has area.
    pub fn normal(&self) -> Point {
        self.rough
    }

    pub fn unit_normal(&self) -> Point {
        self.normal() / self.normal().length()
    }
}

/// The first of `points` with the greatest `measure`.
pub(super) fn farthest<T: PartialOrd>(
    points: impl IntoIterator<Item: Borrow<u32>>,
    measure: impl Fn(u32) -> T,
) -> Option<u32> {
    let measured = points.into_iter().map(|point| (measure(*point.borrow()), *point.borrow()));
    measured.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, point)| point)
}
