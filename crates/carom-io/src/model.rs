//! The geometry that a file holds.

use std::path::PathBuf;

use carom_dynamics::d3::{Shape, ShapeError};

use crate::ReadErrorKind;

/// The objects of a mesh file, in the file's own units and axes unless the options say otherwise.
///
/// ```
/// use carom_io::{Model, Object};
///
/// let sail = Object::new([[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]], [[0, 1, 2]]).name("sail");
/// let read = carom_io::parse_obj(Model::new([sail]).to_obj().as_bytes())?;
/// assert_eq!((read.inspect().area, read.inspect().closed), (3.0, false));
/// # Ok::<(), carom_io::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// The objects that have triangles, in the order of the file. A reader returns at least one.
    pub objects: Vec<Object>,
    /// What a glTF file has beside them and is ignored, in plain words. What only changes the look is not named.
    pub notes: Vec<String>,
    /// The other files that were read: those of a glTF file's buffers.
    pub files: Vec<PathBuf>,
}

impl Model {
    /// A model of your own objects, to write.
    pub fn new(objects: impl IntoIterator<Item = Object>) -> Self {
        Self { objects: objects.into_iter().collect(), notes: Vec::new(), files: Vec::new() }
    }

    /// All objects as one, without a name.
    pub fn merged(&self) -> Object {
        let mut all = Object::default();
        self.objects.iter().for_each(|object| all.append(object));
        all
    }

    /// What a reader returns: the objects that have triangles, of which there must be one.
    pub(crate) fn with_triangles(mut objects: Vec<Object>) -> Result<Self, ReadErrorKind> {
        objects.retain(|object| !object.triangles.is_empty());
        if objects.is_empty() { Err(ReadErrorKind::NoTriangles) } else { Ok(Self::new(objects)) }
    }
}

/// One triangle mesh of a [`Model`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// The name that the file gives it.
    pub name: Option<String>,
    /// In a glTF file, the index of its node.
    pub node: Option<usize>,
    /// The vertices that its triangles use. They are finite, and in double precision so that a model
    /// far from the origin can be moved before it is rounded.
    pub vertices: Vec<[f64; 3]>,
    /// Indices into `vertices`, wound as in the file. A polygon of n corners gives n − 2 triangles.
    pub triangles: Vec<[u32; 3]>,
}

impl Object {
    /// An object without a name, whose triangles are indices into `vertices`.
    pub fn new(vertices: impl IntoIterator<Item = [f64; 3]>, triangles: impl IntoIterator<Item = [u32; 3]>) -> Self {
        Self { vertices: vertices.into_iter().collect(), triangles: triangles.into_iter().collect(), ..Self::default() }
    }

    /// The same object with this name.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn append(&mut self, other: &Self) {
        let first = self.vertices.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|it| it.saturating_add(first))));
        self.vertices.extend(&other.vertices);
    }

    /// The object as a triangle mesh to collide with, in single precision.
    ///
    /// # Errors
    ///
    /// As [`Shape::mesh`]: if no triangle has an area, or a vertex is too far from the origin.
    pub fn to_shape(&self) -> Result<Shape, ShapeError> {
        Shape::mesh(self.vertices.iter().map(|vertex| vertex.map(|x| x as f32)), &self.triangles)
    }
}
