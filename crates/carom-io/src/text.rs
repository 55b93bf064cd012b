//! Text as editors and exporters save it: any common encoding, any line ends.

use std::borrow::Cow;

use crate::ReadErrorKind;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Decodes UTF-16, with or without its mark, and UTF-8. A byte that is not UTF-8 is taken as Latin-1,
/// so a name in an old encoding never costs the geometry around it.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadErrorKind> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => decode_utf16(bytes, u16::from_le_bytes).into(),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => decode_utf16(bytes, u16::from_be_bytes).into(),
        _ => str::from_utf8(bytes).map_or_else(|_| decode_mixed(bytes).into(), Cow::from),
    };
    if without_padding(&text).contains('\0') { Err(ReadErrorKind::NotText) } else { Ok(text) }
}

/// The first lines of a file, unless it holds binary data.
pub(crate) fn opening(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let is_binary = |c: char| c < ' ' && !c.is_whitespace();
    decode(&bytes[..bytes.len().min(1024)]).ok().filter(|text| !without_padding(text).contains(is_binary))
}

/// Without a mark before it or padding after it.
pub(crate) fn trimmed(text: &str) -> &str {
    without_padding(text).trim_start_matches(BYTE_ORDER_MARK)
}

/// The lines of a text with their numbers, trimmed, whether they end in LF, CR or CRLF.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = without_padding(text);
    let lines = std::iter::from_fn(move || {
        let line;
        (line, rest) = (!rest.is_empty()).then(|| split_line(rest))?;
        Some(line)
    });
    // Files that were joined have a mark on later lines too.
    (1..).zip(lines.map(|line| line.trim_start_matches(BYTE_ORDER_MARK).trim()))
}

/// A file that was converted twice has CR CR LF, which is one line end.
fn split_line(text: &str) -> (&str, &str) {
    let (line, end) = text.split_at(memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len()));
    let length = match end.as_bytes() {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    };
    (line, &end[length..])
}

/// The first word of a line that does not begin with a space, and the line from its second word on.
#[inline]
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    // Nearly all words are plain ASCII and one space apart, and need no decoding.
    let plain = line.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(line.len());
    match line.as_bytes()[plain..] {
        [] => (line, ""),
        [b' ', next, ..] if next.is_ascii_graphic() => (&line[..plain], &line[plain + 1..]),
        _ => line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start())),
    }
}

/// The words of a line that does not begin with a space.
pub(crate) fn words(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let word;
        (word, line) = split_word(line);
        (!word.is_empty()).then_some(word)
    })
}

pub(crate) fn parse_coordinate(word: &str) -> Result<f64, ReadErrorKind> {
    word.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(|| bad_number(word))
}

pub(crate) fn bad_number(word: &str) -> ReadErrorKind {
    let kind = if word.contains(',') { ReadErrorKind::DecimalComma } else { ReadErrorKind::NotANumber };
    kind(word.to_owned())
}

/// Old tools end a file with zeros or with Ctrl-Z.
fn without_padding(text: &str) -> &str {
    text.trim_end_matches(['\0', '\x1a'])
}

fn decode_utf16(bytes: &[u8], unit_from: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit_from);
    char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn decode_mixed(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    text
}
