//! Triangle meshes.
//!
//! Building one joins the vertices that have the same position (`weld`), picks the facets that collide (`d2`, `d3`),
//! and tells each facet of its `neighbors`. All of that takes linear time (`groups`).

pub(crate) mod d2;
pub(crate) mod d3;
pub(crate) mod groups;
mod neighbors;
mod weld;

use crate::limits::MAX_MESH_ITEMS;
use crate::mass::Moments;
use crate::{Aabb, MassProperties, ShapeError, ShapeSpace, check};
use alloc::vec::Vec;
use carom_math::{Pose, RealSpace, Vector};
use core::borrow::Borrow;
use weld::Welded;

/// A set of triangles: a surface in 3D, and a filled region in 2D.
///
/// Triangles are joined wherever their corners have the same position, whatever their indices and winding. Those that
/// have no area or repeat another are kept, but count for nothing.
///
/// ```
/// use carom_shapes::d3::*;
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]];
/// assert!(Mesh::new(corners, faces)?.is_closed() && !Mesh::new(corners, &faces[1..])?.is_closed());
/// # Ok::<(), ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh<S: RealSpace> {
    vertices: Vec<S::Vector>,
    triangles: Vec<[u32; 3]>,
    /// Empty, or one for each triangle.
    materials: Vec<u32>,
    bounds: Aabb<S>,
    surface: Surface,
}

/// What collides of a mesh, in facets: triangles in 3D, which keep their numbers, and edges of the outline in 2D.
#[derive(Clone, Debug, PartialEq)]
pub struct Surface {
    roles: Vec<Role>,
    beyond: Vec<[u32; 3]>,
    /// In 2D, the ends of each facet and its triangle.
    outline: Vec<([u32; 2], u32)>,
    /// One facet from each set of them that hang together.
    pub islands: Vec<u32>,
    is_closed: bool,
    is_oriented: bool,
    /// 1 if the facets' normals point out of a solid, -1 if into it, and 0 if neither is so.
    pub outward: i8,
    moments: Moments,
}

/// What a triangle counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Facet,
    /// It collides, but lies back to back with another, and so does not part an inside from an outside.
    Wall,
    /// It has no area, but may close a seam.
    Sliver,
    /// It repeats another.
    Double,
}

impl Role {
    fn collides(self) -> bool {
        matches!(self, Self::Facet | Self::Wall)
    }
}

/// A piece of a surface: a triangle, or a segment. That of a region in 2D has the region to its left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facet {
    /// The indices of its vertices. A segment's last repeats its second.
    pub corners: [u32; 3],
    /// The far vertex of the neighbor across the side that starts at each corner, or of a segment's neighbor at each
    /// end; [`Self::NONE`] if there is none. Of several neighbors, that which continues the facet most flatly counts.
    pub beyond: [u32; 3],
}

impl Facet {
    /// In place of a vertex that is not there.
    pub const NONE: u32 = u32::MAX;
}

impl Surface {
    /// That of `mesh`. It has at least one facet.
    #[inline(always)]
    pub fn of<S: RealSpace>(mesh: &Mesh<S>) -> &Self {
        &mesh.surface
    }

    /// The numbers of the facets.
    pub fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.roles.len() as u32).filter(|&number| self.roles[number as usize].collides())
    }

    /// A facet of `mesh`.
    #[inline(always)]
    pub fn facet<S: RealSpace>(mesh: &Mesh<S>, number: u32) -> Facet {
        Facet { corners: Self::corners(mesh, number), beyond: mesh.surface.beyond[number as usize] }
    }

    /// The corners of that.
    #[inline(always)]
    pub fn corners<S: RealSpace>(mesh: &Mesh<S>, number: u32) -> [u32; 3] {
        if S::DIM == 3 {
            return mesh.triangles[number as usize];
        }
        let ([start, end], _) = mesh.surface.outline[number as usize];
        [start, end, end]
    }

    /// The triangle that a facet is, or is a side of.
    #[inline(always)]
    pub fn triangle(&self, number: u32) -> u32 {
        self.outline.get(number as usize).map_or(number, |&(_, triangle)| triangle)
    }

    /// Whether crossing a facet leads into or out of the solid.
    #[inline(always)]
    pub fn is_boundary(&self, number: u32) -> bool {
        self.roles[number as usize] == Role::Facet
    }
}

impl<S: ShapeSpace> Mesh<S> {
    /// A mesh whose triangles are indices into `vertices`.
    ///
    /// # Errors
    ///
    /// If an index has no vertex, no triangle has any area, or the mesh is outside the [`limits`](crate::limits).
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

    /// The mesh with each coordinate multiplied by its factor. A mirror image has its triangles turned over, so that
    /// what faced outward still does.
    ///
    /// # Errors
    ///
    /// If a factor is 0 or not finite, or the result is outside the [`limits`](crate::limits).
    pub fn scaled(&self, factors: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        let factors = check::factors::<S>(factors.into())?;
        mapped_mesh(self, |vertex| vertex.scale(factors), check::mirrors::<S>(factors))
    }
}

/// `mesh` with other vertices, and its triangles turned over if those are a mirror image.
pub fn mapped_mesh<S: ShapeSpace>(
    mesh: &Mesh<S>,
    map: impl Fn(S::Vector) -> S::Vector,
    mirrors: bool,
) -> Result<Mesh<S>, ShapeError> {
    let triangles = mesh.triangles.iter().map(|&[a, b, c]| if mirrors { [a, c, b] } else { [a, b, c] });
    Ok(Mesh { materials: mesh.materials.clone(), ..Mesh::new(mesh.vertices.iter().copied().map(map), triangles)? })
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

    /// The same mesh with a number of your choice on each triangle, which hits report as its material.
    ///
    /// # Errors
    ///
    /// If there is not just one for each triangle.
    pub fn with_materials(self, materials: impl IntoIterator<Item: Borrow<u32>>) -> Result<Self, ShapeError> {
        let materials = materials.into_iter().map(|material| *material.borrow());
        Ok(Self { materials: check::exactly("a mesh's materials", materials, self.triangles.len())?, ..self })
    }

    /// One for each triangle, or none at all.
    #[inline(always)]
    pub fn materials(&self) -> &[u32] {
        &self.materials
    }

    /// Whether the surface has no rim: an even number of triangles meet at each edge. In 2D it always is.
    pub fn is_closed(&self) -> bool {
        self.surface.is_closed
    }

    /// Whether neighboring triangles are wound the same way, whichever that is.
    pub fn is_oriented(&self) -> bool {
        self.surface.is_oriented
    }

    /// A box that holds the mesh at `pose`: the least one that holds the mesh's own box there.
    #[inline(always)]
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Aabb<S> {
        self.bounds.transformed(pose)
    }

    /// The mass properties at `density`, in kg/m³.
    ///
    /// In 2D they are those of the triangles, as a slab 1 m thick. In 3D they are those of the enclosed solid if the
    /// surface is closed and all of it is wound the same way, whichever that is. Any other surface has no mass.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        self.surface.moments.weigh(density)
    }

    pub(crate) fn build(
        mut vertices: Vec<S::Vector>,
        mut triangles: Vec<[u32; 3]>,
        surface: fn(&Welded) -> Surface,
    ) -> Result<Self, ShapeError> {
        check::vertices::<S>(&vertices)?;
        for (triangle, corners) in triangles.iter().enumerate() {
            if let Some(&vertex) = corners.iter().find(|&&vertex| vertex as usize >= vertices.len()) {
                return Err(ShapeError::NoSuchVertex { triangle, vertex, count: vertices.len() });
            }
        }
        let surface = surface(&Welded::new::<S>(&vertices, &triangles));
        if surface.islands.is_empty() {
            return Err(ShapeError::EmptyMesh { count: triangles.len() });
        }
        vertices.shrink_to_fit();
        triangles.shrink_to_fit();
        let mesh = Self { vertices, triangles, materials: Vec::new(), bounds: bytemuck::zeroed(), surface };
        let corners = mesh.surface.numbers().flat_map(|number| Surface::corners(&mesh, number));
        Ok(Self { bounds: Aabb::around(corners.map(|vertex| mesh.vertices[vertex as usize])), ..mesh })
    }
}
