//! Splits OBJ text into statements: a keyword and its arguments, with continued lines joined.

use std::borrow::Cow;

use crate::text;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Vertex,
    Face,
    Object,
    Group,
    Surface,
    /// Normals, materials, lines, an exporter's own additions: nothing that a collider needs.
    Other,
}

impl Keyword {
    /// Nothing for a word that no exporter could mean as a keyword. To skip `v1.0` would shift every later index.
    pub(super) fn parse(word: &str) -> Option<Self> {
        match word {
            "v" | "V" => Some(Self::Vertex),
            "f" | "F" | "fo" => Some(Self::Face),
            "o" | "O" => Some(Self::Object),
            "g" | "G" => Some(Self::Group),
            "surf" => Some(Self::Surface),
            "curv2" => Some(Self::Other),
            _ => word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_').then_some(Self::Other),
        }
    }
}

/// Each statement with the number of its first line.
pub(super) fn statements(text: &str) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
    let mut lines = text::lines(text).map(|(number, line)| (number, without_comment(line))).peekable();
    std::iter::from_fn(move || {
        let (number, first) = lines.find(|(_, line)| !line.is_empty())?;
        let mut statement = Cow::from(first);
        while statement.ends_with('\\') {
            let joined = statement.to_mut();
            joined.pop();
            joined.push(' ');
            // A Windows path or a name in Shift JIS may end in a backslash too, and must not swallow geometry.
            if let Some((_, next)) = lines.next_if(|(_, next)| !begins_geometry(next)) {
                joined.push_str(next);
            }
        }
        Some((number, statement))
    })
}

fn keyword_of(line: &str) -> Option<Keyword> {
    Keyword::parse(text::split_word(line).0)
}

fn begins_geometry(line: &str) -> bool {
    keyword_of(line).is_some_and(|keyword| keyword != Keyword::Other)
}

fn without_comment(line: &str) -> &str {
    // Inside a name, as in `o Box#2`, the sign is a letter.
    let is_named = || matches!(keyword_of(line), Some(Keyword::Object | Keyword::Group));
    let mut before_signs = memchr::memchr_iter(b'#', line.as_bytes()).map(|at| &line[..at]);
    before_signs.find(|before| before.ends_with(char::is_whitespace) || !is_named()).map_or(line, str::trim_end)
}
