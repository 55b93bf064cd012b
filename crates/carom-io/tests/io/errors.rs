//! Broken files are refused with their line and cause.

use std::fs::{self, File};
use std::path::Path;

use carom_io::{ReadErrorKind, parse_obj, read_model};
use quickcheck::quickcheck;

#[test]
fn a_broken_statement_is_named_with_its_line() {
    let cases = [
        ("f 1 2 9001", "face refers to vertex 9001, but the file has 1,200"),
        ("f 1 2 -1201", "face refers to vertex -1201, but the file has 1,200 up to here"),
        ("f 0 1 2", "counted from 1 or back from -1, but is `0`"),
        ("f 1 2 \\\n 3.5/1", "but is `3.5/1`"),
        ("f 1 2", "a face must have 3 to 20,000 corners, but has 2"),
        (&format!("f{}", " 1".repeat(20_001)), "but has 20,001"),
        ("v 1 2", "a vertex needs 3 coordinates, but has 2"),
        ("v 1,5 2 3", "`1,5` has a comma; write numbers with a decimal point, and spaces between them"),
        ("v 1 nan 3", "a coordinate must be a finite number, but is `nan`"),
        ("v 1 2 1e999", "but is `1e999`"),
        ("v 1 2 3 v 4 5 6", "but is `v`"),
        ("v 1 2 \x1b[2J", "but is `\\u{1b}[2J`"),
        (&format!("v {}", "x".repeat(9999)), &format!("but is `{}…`", "x".repeat(40))),
        ("v1 2 3", "a line must begin with a keyword such as `v` or `f`, but begins with `v1`"),
        ("surf 0 1 0 1 1 2 3 4", "export the model as polygons"),
    ];
    for (statement, cause) in cases {
        let text = format!("{}\r\n{statement}\r\nf 1 2 3", "v 0 0 0\r\n".repeat(1200));
        let message = parse_obj(text.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with("line 1202: ") && message.ends_with(cause), "{message}");
    }
}

#[test]
fn a_file_without_faces_has_no_triangles() {
    for text in ["", "# nothing", "v 0 0 0\nv 1 1 1\nl 1 2"] {
        assert_eq!(parse_obj(text.as_bytes()).unwrap_err().to_string(), "the file has no triangles");
    }
}

#[test]
fn binary_data_is_not_text() {
    assert!(matches!(parse_obj(b"glTF\x02\0\0\0\x10").unwrap_err().kind(), ReadErrorKind::NotText));
}

#[test]
fn an_error_from_a_file_names_it() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("broken.OBJ");
    fs::write(&path, "\nv 1\n").unwrap();
    let error = read_model(&path).unwrap_err();
    assert_eq!((error.path(), error.line()), (Some(&*path), Some(2)));
    assert!(error.to_string().ends_with("broken.OBJ:2: a vertex needs 3 coordinates, but has 1"));

    File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(read_model(&path).unwrap_err().to_string().ends_with("OBJ: the file is larger than the limit of 1 GiB"));

    fs::remove_file(&path).unwrap();
    assert!(matches!(read_model(&path).unwrap_err().kind(), ReadErrorKind::Io(_)));
}

quickcheck! {
    fn a_damaged_file_is_refused_or_gives_a_sound_model(damage: Vec<(u8, u8)>) -> bool {
        let mut bytes = b"o a\nv 0 0 0\nv 1e30 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4 \\\n-1/1 2\ng b\nf 1 2 3\n".to_vec();
        for &(at, byte) in damage.iter().take(3) {
            let (at, alphabet) = (usize::from(at) % bytes.len(), b"0123456789 -/\\#\n\rvfe.\xff\0");
            bytes[at] = alphabet[usize::from(byte) % alphabet.len()];
        }
        parse_obj(&bytes).into_iter().flat_map(|model| model.objects).all(|object| {
            object.vertices.iter().flatten().all(|coordinate| coordinate.is_finite())
                && object.triangles.iter().flatten().all(|&index| (index as usize) < object.vertices.len())
        })
    }
}
