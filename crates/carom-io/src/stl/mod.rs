//! The STL reader, for both of the format's forms.

mod binary;
mod facets;

use crate::{Model, ReadError, file, text};

/// Reads the contents of an STL file, binary or text.
///
/// - A binary file may begin with `solid`, may leave its count at 0, and may be padded.
/// - In a text file each `solid` is an object. Keywords may be in upper case, and a facet may be a polygon.
/// - Normals and colors are skipped. Each triangle has vertices of its own, until you [weld](crate::Object::weld) them.
///
/// # Errors
///
/// If the file is malformed or cut short, has no triangles, or is larger than 1 GiB.
pub fn parse_stl(bytes: &[u8]) -> Result<Model, ReadError> {
    file::check_size(bytes.len() as u64)?;
    let is_text = !binary::fits(bytes) && text::opening(bytes).is_some();
    let objects = if is_text { facets::parse(&text::decode(bytes)?)? } else { vec![binary::parse(bytes)?] };
    Ok(Model::with_triangles(objects)?)
}

/// Whether the contents alone show that this is STL.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    binary::fits(bytes) || text::opening(bytes).is_some_and(|opening| facets::begins(&opening))
}
