//! The geometry that a file holds.

use carom_dynamics::d3::{Shape, ShapeError};

/// The objects of a mesh file, in the file's own units and axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// The objects that have triangles, in the order of the file. A reader returns at least one.
    pub objects: Vec<Object>,
}

/// One triangle mesh of a [`Model`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// The vertices that its triangles use. They are finite, and in double precision so that a model
    /// far from the origin can be moved before it is rounded.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, wound as in the file. A polygon of n corners gives n − 2 triangles.
    pub triangles: Vec<[u32; 3]>,
}

impl Object {
    /// The object as a triangle mesh to collide with, in single precision.
    ///
    /// # Errors
    ///
    /// As [`Shape::mesh`]: if no triangle has an area, or a vertex is too far from the origin.
    pub fn to_shape(&self) -> Result<Shape, ShapeError> {
        Shape::mesh(self.vertices.iter().map(|vertex| vertex.map(|x| x as f32)), &self.triangles)
    }
}
