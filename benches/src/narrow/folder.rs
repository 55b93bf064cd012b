//! The meshes of `--meshes`.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::meshes::{Soup, Source};

/// One for each OBJ file, named as the file is.
pub fn sources(folder: &Path) -> Result<Vec<Source>> {
    let source = |(name, path): (String, PathBuf)| Source { name, soup: Box::new(move || read(&path)) };
    Ok(crate::folder::obj_files(folder)?.into_iter().map(source).collect())
}

/// All objects of a file as one mesh.
fn read(path: &Path) -> Result<Soup> {
    let mut soup = Soup::default();
    for object in carom_io::read_model(path)?.objects {
        let first = u32::try_from(soup.vertices.len())?;
        soup.vertices
            .extend(object.vertices.iter().map(|vertex| vertex.map(|x| x as f32)).map(carom_math::d3::Vec3::from));
        soup.triangles.extend(object.triangles.iter().map(|triangle| triangle.map(|vertex| first + vertex)));
    }
    Ok(soup)
}
