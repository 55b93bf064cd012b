//! The signed distance between convex shapes, in double precision, by trying every direction that could give it.

use crate::samples::*;

pub type Point = carom_math::Vec3<f64>;

pub fn widen<S: Dim>(vector: S::Vector) -> Point {
    Packed::from_fields(|axis| if axis < S::DIM { vector[axis].into() } else { 0.0 })
}

/// The points within `radius` of the convex hull of `corners`.
pub struct Solid {
    corners: Vec<Point>,
    radius: f64,
    is_flat: bool,
}

impl Solid {
    pub fn new<S: Dim>(shape: &Shape<S>, pose: Pose<S>) -> Self {
        let (corners, radius) = match shape.view() {
            ShapeView::Ball { radius } => (vec![Vector::ZERO], radius),
            ShapeView::Capsule { half_height, radius } => {
                ([-half_height, half_height].map(|y| Vector::along(1, y)).to_vec(), radius)
            }
            ShapeView::Cuboid { half_extents } => {
                let signs = |k: u32| Packed::from_fields(|axis| if k >> axis & 1 == 0 { -1.0 } else { 1.0 });
                ((0..1 << S::DIM).map(|k| half_extents.scale(signs(k))).collect(), 0.0)
            }
            ShapeView::Hull(hull) => (hull.vertices().to_vec(), 0.0),
            other => unreachable!("{other:?} is not convex"),
        };
        let corners = corners.into_iter().map(|corner| widen::<S>(pose.transform_point(corner))).collect();
        Self { corners, radius: radius.into(), is_flat: S::DIM == 2 }
    }

    /// How far it reaches along a direction of length 1.
    pub fn extent(&self, direction: Point) -> f64 {
        self.corners.iter().fold(f64::MIN, |most, corner| most.at_least(corner.dot(direction))) + self.radius
    }

    pub fn gap_along(&self, other: &Self, direction: Point) -> f64 {
        -other.extent(-direction) - self.extent(direction)
    }

    /// The widest gap along any direction, negative if they overlap, and that direction.
    pub fn separation(&self, other: &Self) -> (f64, Point) {
        let mut best = (f64::MIN, Point::X);
        let mut consider = |direction: Point| {
            let direction = direction.normalize_or(Point::X);
            for direction in [direction, -direction] {
                let gap = self.gap_along(other, direction);
                best = if gap > best.0 { (gap, direction) } else { best };
            }
        };
        let chords: Vec<_> = self.chords().chain(other.chords()).collect();
        for &p in &self.corners {
            other.corners.iter().for_each(|&q| consider(q - p));
        }
        for (index, &(start, along)) in chords.iter().enumerate() {
            if self.is_flat {
                consider(along.cross(Point::Z));
                continue;
            }
            // For a point that lies on the line.
            consider(along.normalize().any_perpendicular());
            self.corners.iter().chain(&other.corners).for_each(|&p| consider(along.cross(p - start).cross(along)));
            chords[..index].iter().for_each(|&(_, other)| consider(along.cross(other)));
        }
        best
    }

    /// How far `point` is from the surface; negative inside.
    pub fn distance_to(&self, point: Point) -> f64 {
        self.separation(&Self { corners: vec![point], radius: 0.0, ..*self }).0
    }

    /// The start and the direction of the line between every two corners, which include the edges.
    fn chords(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().enumerate().flat_map(|(index, &p)| self.corners[..index].iter().map(move |&q| (p, q - p)))
    }
}
