//! Convex hulls.
//!
//! Building one has three steps. The points move to a `grid` of whole numbers, on which quickhull decides everything
//! exactly and so cannot fail. Then `corners` drops the vertices that only rounding made. Last, in 3D, `merge` joins
//! the triangles that lie in one plane. Tolerances enter only the last two steps, which cannot break the topology.
//!
//! `rounded` has the mass of a hull that is grown by a radius.

mod corners;
pub(crate) mod d2;
pub(crate) mod d3;
mod grid;
mod merge;
mod rounded;
#[cfg(feature = "serde")]
pub(crate) mod saved;

use crate::error::invalid;
use crate::limits::{MAX_HULL_POINTS, max_size, min_size};
use crate::mass::Moments;
use crate::space::{Point, from_point, to_point};
use crate::{Aabb, MassProperties, ShapeError, ShapeSpace, check};
use alloc::format;
use alloc::vec::Vec;
use carom_math::{Pose, RealSpace, Scalar, Vector};
use grid::Grid;

/// The convex hull of some points: a polygon in 2D, a polyhedron in 3D.
///
/// Corners and creases that stand out by no more than the rounding of the coordinates are smoothed away. So each face
/// is a whole convex polygon, and a cube has 8 vertices, 6 faces and 12 edges however it is turned and sampled.
///
/// ```
/// use carom_shapes::d2::*;
///
/// let hull = Hull::new([[0.0, 0.0], [2.0, 0.0], [1.0, 0.0], [0.5, 0.5], [0.0, 2.0]])?;
/// assert_eq!((hull.vertices().len(), hull.mass_properties(1.0)?.mass), (3, 2.0));
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Hull<S: RealSpace> {
    vertices: Vec<S::Vector>,
    normals: Vec<S::Vector>,
    /// The vertices of every face, one face after another.
    corners: Vec<u32>,
    /// Where in `corners` each face starts, and where the last one ends.
    starts: Vec<u32>,
    edges: Vec<HullEdge>,
    pub(crate) moments: Moments,
}

/// An edge of a hull in 3D.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HullEdge {
    /// Its ends, as indices into [`Hull::vertices`].
    pub vertices: [u32; 2],
    /// The faces that meet at it. The first runs from `vertices[0]` to `vertices[1]`, and the second back.
    pub faces: [u32; 2],
}

impl<S: ShapeSpace> Hull<S> {
    /// The hull of `points`, which may repeat and may lie inside it.
    ///
    /// # Errors
    ///
    /// If the points enclose no area in 2D or no volume in 3D, or are outside the [`limits`](crate::limits).
    pub fn new(points: impl IntoIterator<Item: Into<S::Vector>>) -> Result<Self, ShapeError> {
        S::build_hull(&check::collect("a hull's points", points.into_iter().map(Into::into), MAX_HULL_POINTS)?)
    }

    /// A hull inside this one, of at most `count` of its vertices: each the farthest outside those before it.
    ///
    /// # Errors
    ///
    /// If `count` is below 3 in 2D or 4 in 3D.
    pub fn with_max_vertices(&self, count: usize) -> Result<Self, ShapeError> {
        if count <= S::DIM {
            let least = format!("at least {}", S::DIM + 1);
            return Err(invalid("a hull's number of vertices", least, format!("{count}")));
        }
        let choose = if S::DIM == 2 { d2::farthest_first } else { d3::farthest_first };
        let grid = (self.vertices.len() > count).then(|| Grid::new::<S>(&self.vertices)).flatten();
        match grid.and_then(|grid| choose(&grid, count)) {
            Some(chosen) => Self::new(chosen.iter().map(|&index| self.vertices[index as usize])),
            None => Ok(self.clone()),
        }
    }
}

impl<S: RealSpace> Hull<S> {
    /// The vertices, each of which is one of the given points. In 2D they run counterclockwise.
    #[inline(always)]
    pub fn vertices(&self) -> &[S::Vector] {
        &self.vertices
    }

    /// The number of faces. In 2D these are the sides.
    #[inline(always)]
    pub fn face_count(&self) -> usize {
        self.normals.len()
    }

    /// The vertices of a face, counterclockwise as seen from outside. In 2D, face `i` runs from vertex `i` to the next.
    /// Like a slice's index, `index` must be below [`Self::face_count`].
    #[inline(always)]
    pub fn face(&self, index: usize) -> &[u32] {
        &self.corners[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// The outward unit normal of each face.
    #[inline(always)]
    pub fn normals(&self) -> &[S::Vector] {
        &self.normals
    }

    /// Each edge once. In 2D there are none.
    #[inline(always)]
    pub fn edges(&self) -> &[HullEdge] {
        &self.edges
    }

    /// The least box that holds the hull at `pose`.
    #[inline]
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Aabb<S> {
        let pose = pose.into();
        let matrix = S::matrix(pose.rotation);
        let turned = Aabb::<S>::around(self.vertices.iter().map(|&vertex| matrix * vertex));
        crate::bounds::aabb(turned.min() + pose.position, turned.max() + pose.position)
    }

    /// The mass properties at `density`, in kg/m³. A 2D shape is a slab 1 m thick.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        self.moments.weigh(density)
    }

    pub(crate) fn build(points: &[S::Vector], find: fn(&Grid) -> Option<Faces>) -> Result<Self, ShapeError> {
        check::vertices::<S>(points)?;
        let flat = ShapeError::FlatHull { measure: if S::DIM == 2 { "area" } else { "volume" }, count: points.len() };
        let faces = Grid::new::<S>(points).as_ref().and_then(find).ok_or(flat)?;
        let width = Aabb::<S>::around(points.iter().copied()).half_extents().max_element() * Scalar::of(2.0);
        check::between("a hull's width", width, min_size(), max_size::<S::Scalar>() * Scalar::of(2.0))?;

        // Vertices are numbered as they first appear.
        let (mut vertices, mut numbers) = (Vec::new(), alloc::vec![None; points.len()]);
        let mut number = |point: u32| {
            *numbers[point as usize].get_or_insert_with(|| {
                vertices.push(points[point as usize]);
                vertices.len() as u32 - 1
            })
        };
        let corners = faces.corners.into_iter().map(&mut number).collect();
        let edges = faces.edges.into_iter().map(|edge| HullEdge { vertices: edge.vertices.map(&mut number), ..edge });
        let edges = edges.collect();
        let normals = faces.normals.into_iter().map(from_point::<S>).collect();
        let hull = Self { vertices, normals, corners, starts: faces.starts, edges, moments: Moments::ZERO };
        Ok(Self { moments: hull.integrate(), ..hull })
    }

    /// Sums the cones from the first vertex to every face.
    fn integrate(&self) -> Moments {
        let point = |vertex: u32| to_point::<S>(self.vertices[vertex as usize]);
        let faces = (0..self.face_count()).map(|index| self.face(index));
        if S::DIM == 2 {
            return Moments::covered(point(0), faces.map(|side| [0, side[0], side[1]].map(point)));
        }
        let fans = faces.flat_map(|face| face[1..].windows(2).map(|side| [face[0], side[0], side[1]].map(point)));
        Moments::inside(point(0), fans)
    }
}

/// A hull whose vertices are still indices into the given points. The fields are those of [`Hull`].
pub(crate) struct Faces {
    normals: Vec<Point>,
    corners: Vec<u32>,
    starts: Vec<u32>,
    edges: Vec<HullEdge>,
}

impl Faces {
    fn new() -> Self {
        Self { normals: Vec::new(), corners: Vec::new(), starts: alloc::vec![0], edges: Vec::new() }
    }

    fn push(&mut self, normal: Point, corners: impl IntoIterator<Item = u32>) {
        self.normals.push(normal);
        self.corners.extend(corners);
        self.starts.push(self.corners.len() as u32);
    }
}
