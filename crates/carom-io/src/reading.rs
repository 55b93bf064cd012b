//! Hands a file to its reader.

use std::path::Path;

use crate::format::Format;
use crate::gltf::Document;
use crate::{GltfWorld, Model, ReadError, ReadErrorKind, ReadOptions, Up, file, parse_obj, parse_stl};

/// Reads the meshes of an OBJ, STL or glTF file, with the default [`ReadOptions`].
///
/// # Errors
///
/// As [`ReadOptions::read`].
pub fn read_model(path: impl AsRef<Path>) -> Result<Model, ReadError> {
    ReadOptions::default().read_model(path)
}

/// Reads the rigid bodies of a glTF file, with the default [`ReadOptions`].
///
/// # Errors
///
/// As [`ReadOptions::read_world`].
pub fn read_world(path: impl AsRef<Path>) -> Result<GltfWorld, ReadError> {
    ReadOptions::default().read_world(path)
}

/// Reads the meshes of a `.glb` or `.gltf` file's contents: an object for each node of the scene that has one.
///
/// Transforms, instances, morph weights and skins are applied. A mirrored mesh still faces outward.
///
/// # Errors
///
/// If the file is malformed, compressed or past a limit, has no triangles, or keeps a buffer in another file.
pub fn parse_gltf(bytes: &[u8]) -> Result<Model, ReadError> {
    Ok(Document::open(bytes, None, &ReadOptions::default())?.model()?)
}

/// Reads the rigid bodies of a `.glb` or `.gltf` file's contents.
///
/// # Errors
///
/// If the file is malformed, compressed or past a limit, has no physics, or keeps a buffer in another file.
pub fn parse_world(bytes: &[u8]) -> Result<GltfWorld, ReadError> {
    Ok(Document::open(bytes, None, &ReadOptions::default())?.world()?)
}

/// What [`ReadOptions::read`] finds in a file.
#[derive(Clone, Debug)]
pub enum Contents {
    /// Meshes, and no physics.
    Model(Model),
    /// Rigid bodies.
    World(Box<GltfWorld>),
}

impl ReadOptions {
    /// Reads a file's rigid bodies if it has any, and otherwise its meshes. Its contents decide what format it has,
    /// and if they leave a doubt, its extension.
    ///
    /// # Errors
    ///
    /// If the scale is not positive and finite, or the file cannot be opened, is malformed, is past a limit or has no
    /// triangles. The error names the file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Contents, ReadError> {
        self.open(path.as_ref(), |opened| match opened {
            Opened::Gltf(document) if document.has_physics() => Ok(Contents::World(Box::new(document.world()?))),
            other => other.into_model().map(Contents::Model),
        })
    }

    /// Reads a file's meshes. Of a file with physics, those are the ones that are seen.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn read_model(&self, path: impl AsRef<Path>) -> Result<Model, ReadError> {
        self.open(path.as_ref(), |opened| opened.into_model())
    }

    /// Reads the rigid bodies of a glTF file with the extension `KHR_physics_rigid_bodies`.
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), or if the file has no rigid bodies.
    pub fn read_world(&self, path: impl AsRef<Path>) -> Result<GltfWorld, ReadError> {
        self.open(path.as_ref(), |opened| match opened {
            Opened::Gltf(document) => document.world(),
            Opened::Meshes(_) => Err(ReadErrorKind::NoPhysics),
        })
    }

    fn open<T>(&self, path: &Path, take: fn(Opened<'_>) -> Result<T, ReadErrorKind>) -> Result<T, ReadError> {
        let read = || -> Result<T, ReadError> {
            if !(self.scale > 0.0 && self.scale.is_finite()) {
                return Err(ReadErrorKind::Scale(self.scale).into());
            }
            let bytes = file::load(path)?;
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            Ok(take(match Format::of(&bytes, path)? {
                Format::Gltf => Opened::Gltf(Box::new(Document::open(&bytes, Some(folder), self)?)),
                Format::Stl => Opened::Meshes(self.convert(parse_stl(&bytes)?)?),
                Format::Obj => Opened::Meshes(self.convert(parse_obj(&bytes)?)?),
            })?)
        };
        read().map_err(|error| error.in_file(path))
    }

    fn convert(&self, mut model: Model) -> Result<Model, ReadErrorKind> {
        for vertex in model.objects.iter_mut().flat_map(|object| &mut object.vertices) {
            let [x, y, z] = vertex.map(|coordinate| coordinate * self.scale);
            *vertex = if self.up == Up::Z { [x, z, -y] } else { [x, y, z] };
            if vertex.iter().any(|coordinate| !coordinate.is_finite()) {
                return Err(ReadErrorKind::Scale(self.scale));
            }
        }
        Ok(model)
    }
}

enum Opened<'a> {
    Meshes(Model),
    Gltf(Box<Document<'a>>),
}

impl Opened<'_> {
    fn into_model(self) -> Result<Model, ReadErrorKind> {
        match self {
            Self::Meshes(model) => Ok(model),
            Self::Gltf(document) => document.model(),
        }
    }
}
