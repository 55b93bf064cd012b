//! Tells the formats apart, and hands a file to its reader.

use std::path::Path;

use crate::gltf::Document;
use crate::{Model, PhysicsScene, ReadError, ReadErrorKind, file, parse_obj, parse_stl, stl};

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
/// As [`ReadOptions::read_scene`].
pub fn read_scene(path: impl AsRef<Path>) -> Result<PhysicsScene, ReadError> {
    ReadOptions::default().read_scene(path)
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
pub fn parse_scene(bytes: &[u8]) -> Result<PhysicsScene, ReadError> {
    Ok(Document::open(bytes, None, &ReadOptions::default())?.scene()?)
}

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Up {
    /// As in carom.
    #[default]
    Y,
    /// As in most CAD programs. The file's `(x, y, z)` becomes `(x, z, -y)`.
    Z,
}

/// How to read a file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// By default y.
    pub up: Up,
    /// What lengths are multiplied by: 0.001 for a file in millimeters. Masses stay as they are. By default 1.
    pub scale: f64,
    /// Whether a glTF file may name buffers outside its own folder, by a path or through a link. By default it may
    /// not. A URL is never read.
    pub outside_files: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { up: Up::Y, scale: 1.0, outside_files: false }
    }
}

/// What [`ReadOptions::read`] finds in a file.
#[derive(Clone, Debug)]
pub enum Contents {
    /// Meshes, and no physics.
    Model(Model),
    /// Rigid bodies.
    Scene(Box<PhysicsScene>),
}

impl ReadOptions {
    /// Sets [`up`](Self#structfield.up).
    #[must_use]
    pub fn up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Sets [`scale`](Self#structfield.scale).
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`outside_files`](Self#structfield.outside_files).
    #[must_use]
    pub fn outside_files(self, outside_files: bool) -> Self {
        Self { outside_files, ..self }
    }

    /// Reads a file's rigid bodies if it has any, and otherwise its meshes. Its contents decide what format it has,
    /// and if they leave a doubt, its extension.
    ///
    /// # Errors
    ///
    /// If the scale is not positive and finite, or the file cannot be opened, is malformed, is past a limit or has no
    /// triangles. The error names the file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Contents, ReadError> {
        self.open(path.as_ref(), |opened| match opened {
            Opened::Gltf(document) if document.has_physics() => Ok(Contents::Scene(Box::new(document.scene()?))),
            other => other.into_model().map(Contents::Model),
        })
    }

    /// Reads a file's meshes. Of a scene with physics, those are the ones that are seen.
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
    pub fn read_scene(&self, path: impl AsRef<Path>) -> Result<PhysicsScene, ReadError> {
        self.open(path.as_ref(), |opened| match opened {
            Opened::Gltf(document) => document.scene(),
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

enum Format {
    Obj,
    Stl,
    Gltf,
}

/// How files begin that people mistake for these.
const FOREIGN: [(&[u8], &str); 8] = [
    (b"\x1f\x8b", "compressed with gzip; unpack it first"),
    (b"PK\x03\x04", "a zip archive, as 3MF and USDZ are; unpack it, or export the model as OBJ, STL or glTF"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch its contents with `git lfs pull`"),
    (b"BLENDER", "Blender's own; export it as glTF"),
    (b"Kaydara FBX", "FBX; export the model as OBJ, STL or glTF"),
    (b"ISO-10303", "STEP; export the model as OBJ, STL or glTF"),
    (b"ply\n", "PLY; export the model as OBJ, STL or glTF"),
    (b"ply\r", "PLY; export the model as OBJ, STL or glTF"),
];

impl Format {
    fn of(bytes: &[u8], path: &Path) -> Result<Self, ReadErrorKind> {
        if stl::is_evident(bytes) {
            return Ok(Self::Stl);
        }
        if let Some((_, what)) = FOREIGN.iter().find(|(start, _)| bytes.starts_with(start)) {
            return Err(ReadErrorKind::OtherFormat(what));
        }
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if crate::gltf::is_evident(bytes) => Self::Gltf,
            Some("gltf" | "glb") => Self::Gltf,
            Some("stl") => Self::Stl,
            _ => Self::Obj,
        })
    }
}
