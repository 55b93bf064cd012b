//! Text STL: solids of facets, each a loop of vertices. Lines may break anywhere.

use crate::limits::MAX_CORNERS;
use crate::polygon::Budget;
use crate::{Object, ReadError, ReadErrorKind, text};

/// Whether a text opens as STL does.
pub(super) fn begins(opening: &str) -> bool {
    let mut lines = text::lines(opening).map(|(_, line)| without_comment(line));
    lines.find_map(|line| line.split_whitespace().next()).is_some_and(|word| is(word, "solid"))
}

pub(super) fn parse(text: &str) -> Result<Vec<Object>, ReadError> {
    let mut reader = Reader::default();
    let mut last_line = 0;
    for (number, line) in text::lines(text) {
        reader.read_line(without_comment(line)).map_err(|kind| kind.on_line(number))?;
        last_line = number;
    }
    if reader.in_facet {
        return Err(ReadErrorKind::CutShort.on_line(last_line));
    }
    reader.solids.push(reader.solid);
    Ok(reader.solids)
}

#[derive(Default)]
struct Reader {
    solids: Vec<Object>,
    solid: Object,
    in_facet: bool,
    /// The facet's vertices so far.
    outline: Vec<u32>,
    /// The coordinates so far of a vertex that is not whole yet.
    coordinates: Option<(usize, [f64; 3])>,
    /// A normal is not needed, and is often no number: `nan`, `-1.#IND`.
    in_normal: bool,
    budget: Budget,
}

impl Reader {
    fn read_line(&mut self, mut line: &str) -> Result<(), ReadErrorKind> {
        while !line.is_empty() {
            let (word, rest) = text::split_word(line);
            line = rest;
            if self.in_facet {
                self.read_in_facet(word)?;
            } else if is(word, "facet") {
                (self.in_facet, self.in_normal) = (true, true);
            } else if is(word, "solid") {
                let name;
                (name, line) = split_name(rest);
                let next = Object { name: (!name.is_empty()).then(|| name.to_owned()), ..Object::default() };
                self.solids.push(std::mem::replace(&mut self.solid, next));
            } else if ["endsolid", "end", "color"].iter().any(|keyword| is(word, keyword)) {
                line = if is(word, "endsolid") { split_name(rest).1 } else { "" };
            } else {
                return Err(ReadErrorKind::Unexpected { expected: "`solid` or `facet`", found: word.to_owned() });
            }
        }
        Ok(())
    }

    fn read_in_facet(&mut self, word: &str) -> Result<(), ReadErrorKind> {
        if let Some((axis, mut vertex)) = self.coordinates.take() {
            vertex[axis] = text::parse_coordinate(word)?;
            if axis < 2 {
                self.coordinates = Some((axis + 1, vertex));
            } else {
                self.outline.push(self.solid.vertices.len() as u32);
                self.solid.vertices.push(vertex);
            }
        } else if is(word, "vertex") {
            (self.coordinates, self.in_normal) = (Some((0, [0.0; 3])), false);
        } else if is(word, "endfacet") {
            self.end_facet()?;
        } else if !(self.in_normal || is(word, "endloop")) {
            return Err(ReadErrorKind::Unexpected { expected: "`vertex` or `endfacet`", found: word.to_owned() });
        }
        Ok(())
    }

    fn end_facet(&mut self) -> Result<(), ReadErrorKind> {
        if !(3..=MAX_CORNERS).contains(&self.outline.len()) {
            return Err(ReadErrorKind::CornerCount(self.outline.len()));
        }
        self.budget.spend_on(self.outline.len())?;
        crate::polygon::triangulate(&self.solid.vertices, &self.outline, &mut self.solid.triangles);
        self.outline.clear();
        self.in_facet = false;
        Ok(())
    }
}

/// A name reaches to the end of its line, unless the whole file is on that line.
fn split_name(line: &str) -> (&str, &str) {
    let mut rest = line;
    while !rest.is_empty() {
        let (word, after) = text::split_word(rest);
        if is(word, "facet") && is(text::split_word(after).0, "normal") {
            break;
        }
        rest = after;
    }
    (line[..line.len() - rest.len()].trim_end(), rest)
}

/// The format has no comments, but people add them. The sign also occurs inside words, as in `1.#QNAN`.
fn without_comment(line: &str) -> &str {
    let mut before_signs = line.match_indices('#').map(|(at, _)| &line[..at]);
    before_signs.find(|before| before.is_empty() || before.ends_with(char::is_whitespace)).unwrap_or(line)
}

fn is(word: &str, keyword: &str) -> bool {
    word.eq_ignore_ascii_case(keyword)
}
