//! The Wavefront OBJ reader: `statements` splits the text, this module reads each statement,
//! and `assembly` turns what was read into objects.

mod assembly;
mod statements;
mod write;

use self::assembly::Assembly;
use self::statements::{Keyword, statements};
use crate::{Model, ReadError, ReadErrorKind, file, text};

/// Reads the faces of an OBJ file's contents.
///
/// - Each `o` begins an object. In a file with no `o`, each `g` does. Parts with the same name are one object.
/// - Polygons may be concave. Indices may be negative, and may come with texture and normal indices.
/// - Colors, weights, normals, materials, points and lines are skipped, and no other file is opened.
/// - The text may be UTF-8 or UTF-16, with any line ends. Other bytes in a name are taken as Latin-1.
///
/// # Errors
///
/// If a statement is malformed, a face refers to a vertex that does not exist, or there is no face.
/// The limits are 1 GiB of input and 20,000 corners in one face.
pub fn parse_obj(bytes: &[u8]) -> Result<Model, ReadError> {
    file::check_size(bytes.len() as u64)?;
    let text = text::decode(bytes)?;
    let mut assembly = Assembly::default();
    for (line, statement) in statements(&text) {
        read_statement(&mut assembly, line, &statement).map_err(|kind| kind.on_line(line))?;
    }
    assembly.finish()
}

fn read_statement(assembly: &mut Assembly, line: usize, statement: &str) -> Result<(), ReadErrorKind> {
    let (word, arguments) = text::split_word(statement.trim_start());
    match Keyword::parse(word).ok_or_else(|| ReadErrorKind::NotAKeyword(word.to_owned()))? {
        Keyword::Vertex => assembly.add_vertex(parse_vertex(arguments)?),
        Keyword::Face => assembly.add_face(line, text::words(arguments).map(parse_corner))?,
        Keyword::Object => assembly.begin_object(arguments.trim()),
        Keyword::Group => assembly.begin_group(arguments.trim()),
        Keyword::Surface => return Err(ReadErrorKind::FreeFormSurface),
        Keyword::Other => {}
    }
    Ok(())
}

fn parse_vertex(arguments: &str) -> Result<[f64; 3], ReadErrorKind> {
    let mut words = text::words(arguments);
    let mut vertex = [0.0_f64; 3];
    for (axis, coordinate) in vertex.iter_mut().enumerate() {
        let word = words.next().ok_or(ReadErrorKind::TooFewCoordinates(axis))?;
        *coordinate = text::parse_coordinate(word)?;
    }
    // A weight or a color may follow. Anything else is a line end that got lost.
    match words.find(|word| word.parse::<f64>().is_err()) {
        Some(word) => Err(text::bad_number(word)),
        None => Ok(vertex),
    }
}

/// The `v` of `v`, `v/vt`, `v//vn` or `v/vt/vn`.
fn parse_corner(word: &str) -> Result<i64, ReadErrorKind> {
    let index = word.bytes().position(|byte| byte == b'/').map_or(word, |end| &word[..end]);
    index.parse().ok().filter(|&index| index != 0).ok_or_else(|| ReadErrorKind::NotAnIndex(word.to_owned()))
}
