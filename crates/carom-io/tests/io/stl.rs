//! STL in both forms, as programs write it and as it breaks.

use carom_io::parse_stl;

use crate::measure::{area, triangles};

const TEXT: &str = "solid my ramp\n facet normal 0 1 0\n  outer loop\n   vertex 0 0 0\n   vertex 2 0 0\n   vertex 0 1.5 -3\n  endloop\n endfacet\nendsolid my ramp\n";

fn binary(header: &[u8], count: u32, records: usize) -> Vec<u8> {
    let numbers = [f32::NAN, 0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 1.5, -3.0];
    let record = [numbers.map(f32::to_le_bytes).as_flattened(), &[0x1f, 0x7c]].concat();
    [header, &vec![b' '; 80 - header.len()], &count.to_le_bytes(), &record.repeat(records)].concat()
}

#[track_caller]
fn assert_is_the_ramp(bytes: impl AsRef<[u8]>) {
    let model = parse_stl(bytes.as_ref()).unwrap();
    assert_eq!(triangles(&model), [[[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.5, -3.0]]]);
}

#[test]
fn text_is_read_however_it_is_laid_out() {
    for (plain, other) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " "),
        ("\n", " # café\n\n"),
        (" ", "\t"),
        ("vertex ", "vertex\n"),
        ("0 1 0", "-1.#IND nan 1.#QNAN"),
        ("normal 0 1 0", "normal"),
        ("endsolid my ramp", "end solid"),
        ("endsolid my ramp\n", ""),
        ("my ramp", "facet of a solid vertex"),
        ("1.5", "+1.500000E+000"),
    ] {
        assert_is_the_ramp(TEXT.replace(plain, other));
    }
    assert_is_the_ramp(TEXT.to_uppercase());
    assert_is_the_ramp(format!("\u{feff}{TEXT}\0\0"));
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_is_the_ramp(format!("\u{feff}{TEXT}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn each_solid_is_an_object_and_a_facet_may_be_a_polygon() {
    let dart = b"solid T\xfcr\nfacet vertex 0 0 0 vertex 2 1 0 vertex 4 0 0 vertex 2 4 0 endfacet";
    let mut model = parse_stl(&[TEXT.as_bytes(), b"solid empty\nendsolid\n", dart].concat()).unwrap();
    assert_eq!(Vec::from_iter(model.objects.iter().map(|it| it.name.as_deref().unwrap())), ["my ramp", "Tür"]);
    model.objects.remove(0);
    assert_eq!(area(&model), 6.0);
}

#[test]
fn binary_is_read_whatever_its_header_and_padding() {
    for header in [&b""[..], b"solid ramp\nfacet normal", b"\0\0\0", b"\xff\xfe", b"s\0"] {
        assert_is_the_ramp(binary(header, 1, 1));
        assert_is_the_ramp(binary(header, 0, 1));
        for padding in [&b"\r\n"[..], b"endsolid", &[0; 378]] {
            assert_is_the_ramp([&binary(header, 1, 1), padding].concat());
        }
    }
}

#[test]
fn a_broken_file_is_refused_with_its_cause() {
    let text = |plain: &str, other: &str| TEXT.replace(plain, other).into_bytes();
    let mut infinite = binary(b"", 1, 1);
    infinite[96..100].copy_from_slice(&f32::INFINITY.to_le_bytes());
    for (bytes, cause) in [
        (text("1.5", "1,5"), "line 6: `1,5` has a comma"),
        (text("1.5 -3", "1.5"), "line 7: a coordinate must be a finite number, but is `endloop`"),
        (text("-3", "-3 4"), "line 6: expected `vertex` or `endfacet`, but found `4`"),
        (text("vertex 2 0 0", ""), "line 8: a face must have 3 to 20,000 corners, but has 2"),
        (text("endsolid", "<html>"), "line 9: expected `solid` or `facet`, but found `<html>`"),
        (TEXT[..TEXT.find("endloop").unwrap()].into(), "the file ends in the middle of a facet"),
        (binary(b"solid", 3, 2), "should have 3 triangles, but its length is that of 2"),
        (binary(b"solid", 1, 2), "should have 1 triangles, but its length is that of 2"),
        (binary(b"", u32::MAX, 1), "should have 4,294,967,295 triangles"),
        (infinite, "must be a finite number, but is `inf`"),
        (binary(b"", 0, 0), "the file has no triangles"),
        (Vec::new(), "the file has no triangles"),
    ] {
        let message = parse_stl(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
