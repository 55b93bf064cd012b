//! The meshes of `--meshes`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::meshes::{Soup, Source};

/// One for each OBJ file, named as the file is.
pub fn sources(folder: &Path) -> Result<Vec<Source>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read the folder {}", folder.display()))?;
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_file() && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("obj")));
    paths.sort();
    ensure!(!paths.is_empty(), "the folder {} has no OBJ file", folder.display());
    let source = |path: PathBuf| Source {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        soup: Box::new(move || read(&path)),
    };
    Ok(paths.into_iter().map(source).collect())
}

/// All objects of a file as one mesh.
fn read(path: &Path) -> Result<Soup> {
    let mut soup = Soup::default();
    for object in carom_io::read_obj(path)?.objects {
        let first = u32::try_from(soup.vertices.len())?;
        soup.vertices
            .extend(object.vertices.iter().map(|vertex| vertex.map(|x| x as f32)).map(carom_math::d3::Vec3::from));
        soup.triangles.extend(object.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
    }
    Ok(soup)
}
