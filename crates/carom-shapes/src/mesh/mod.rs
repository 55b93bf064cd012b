//! Triangle meshes.
//!
//! Building one joins the vertices that have the same position (`weld`), picks the facets that collide (`d2`, `d3`),
//! and tells each facet of its `neighbors`.

pub(crate) mod d2;
pub(crate) mod d3;
mod neighbors;
mod weld;

use crate::limits::MAX_MESH_ITEMS;
use crate::mass::Moments;
use crate::{Aabb, MassProperties, ShapeError, ShapeSpace, check};
use alloc::vec::Vec;
use carom_math::{Pose, RealSpace};
use core::borrow::Borrow;
use weld::Welded;

/// A set of triangles: a surface in 3D, and a filled region in 2D.
///
/// Triangles are joined wherever their corners have the same position, whatever their indices and winding. Those that
/// have no area or repeat another are kept, but count for nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh<S: RealSpace> {
    vertices: Vec<S::Vector>,
    triangles: Vec<[u32; 3]>,
    facets: Vec<Facet>,
    bounds: Aabb<S>,
    moments: Moments,
}

/// A piece of a mesh that collides: a triangle in 3D, and an edge of the outline in 2D, with the region to its left.
///
/// Both fields hold indices of vertices, of which as many count as there are dimensions. Equal positions have equal
/// indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facet {
    /// Its vertices.
    pub corners: [u32; 3],
    /// The far vertex of the neighbor across the side that starts at each corner, or in 2D of the neighbor at each
    /// corner; [`Self::NONE`] if there is none. Of several neighbors, that which continues the facet most flatly counts.
    pub beyond: [u32; 3],
}

impl Facet {
    /// In place of a vertex that is not there.
    pub const NONE: u32 = u32::MAX;

    fn alone(corners: [u32; 3]) -> Self {
        Self { corners, beyond: [Self::NONE; 3] }
    }
}

/// What collides of a mesh. There is at least one facet.
#[inline(always)]
pub fn facets<S: RealSpace>(mesh: &Mesh<S>) -> &[Facet] {
    &mesh.facets
}

impl<S: ShapeSpace> Mesh<S> {
    /// A mesh whose triangles are indices into `vertices`. Some triangle must have area, and the vertices must be
    /// within the [`limits`](crate::limits).
    pub fn new(
        vertices: impl IntoIterator<Item: Into<S::Vector>>,
        triangles: impl IntoIterator<Item: Borrow<[u32; 3]>>,
    ) -> Result<Self, ShapeError> {
        let (vertices, triangles) = (vertices.into_iter().map(Into::into), triangles.into_iter().map(|t| *t.borrow()));
        S::build_mesh(
            check::collect("a mesh's vertices", vertices, MAX_MESH_ITEMS)?,
            check::collect("a mesh's triangles", triangles, MAX_MESH_ITEMS)?,
        )
    }
}

impl<S: RealSpace> Mesh<S> {
    /// The vertices, as they were given.
    #[inline(always)]
    pub fn vertices(&self) -> &[S::Vector] {
        &self.vertices
    }

    /// The triangles, as they were given.
    #[inline(always)]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// A box that holds the mesh at `pose`: the least one that holds the mesh's own box there.
    #[inline(always)]
    pub fn bounds(&self, pose: Pose<S>) -> Aabb<S> {
        self.bounds.transformed(pose)
    }

    /// The mass properties at `density`, in kg/m³.
    ///
    /// In 2D they are those of the triangles, as a slab 1 m thick. In 3D they are those of the enclosed solid if the
    /// surface is closed and all of it is wound the same way, whichever that is. Any other surface has no mass.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        self.moments.weigh(density)
    }

    pub(crate) fn build(
        vertices: Vec<S::Vector>,
        triangles: Vec<[u32; 3]>,
        surface: fn(&Welded) -> (Vec<Facet>, Moments),
    ) -> Result<Self, ShapeError> {
        check::vertices::<S>(&vertices)?;
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&vertex) = corners.iter().find(|&&vertex| vertex as usize >= vertices.len()) {
                return Err(ShapeError::MissingVertex { triangle, vertex, count: vertices.len() });
            }
        }
        let (facets, moments) = surface(&Welded::new::<S>(&vertices, &triangles));
        if facets.is_empty() {
            return Err(ShapeError::EmptyMesh { count: triangles.len() });
        }
        let corners = facets.iter().flat_map(|facet| &facet.corners[..S::DIM]);
        let bounds = Aabb::around(corners.map(|&vertex| vertices[vertex as usize]));
        Ok(Self { vertices, triangles, facets, bounds, moments })
    }
}
