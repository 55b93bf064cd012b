//! Tells the formats apart.

use std::path::Path;

use crate::{ReadErrorKind, stl};

pub(crate) enum Format {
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
    pub(crate) fn of(bytes: &[u8], path: &Path) -> Result<Self, ReadErrorKind> {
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
