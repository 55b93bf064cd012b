//! One model, written in the many ways that exporters and editors write it.

use carom_io::parse_obj;

use crate::measure::triangles;

const PLAIN: &str = "o ramp\nv 0 0 0\nv 2 0 0\nv 0 1.5 -3\nf 1 2 3\n";

#[track_caller]
fn assert_is_the_ramp(bytes: impl AsRef<[u8]>) {
    let model = parse_obj(bytes.as_ref()).unwrap();
    assert_eq!(triangles(&model), [[[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 1.5, -3.0]]]);
    assert_eq!(model.objects[0].name.as_deref(), Some("ramp"));
}

/// The name and the count of triangles of each object, with three vertices defined at the end.
fn objects(statements: &[u8]) -> Vec<(Option<String>, usize)> {
    let model = parse_obj(&[statements, b"\nv 0 0 0\nv 1 0 0\nv 0 1 0"].concat()).unwrap();
    model.objects.into_iter().map(|object| (object.name, object.triangles.len())).collect()
}

fn named(name: &str, triangles: usize) -> (Option<String>, usize) {
    (Some(name.to_owned()), triangles)
}

#[test]
fn line_ends_spaces_and_comments_do_not_matter() {
    for end in ["\n", "\r\n", "\r", "\r\r\n", " \n\n\t", " # café\n", "\n# C:\\models\\\n"] {
        assert_is_the_ramp(PLAIN.replace('\n', end));
    }
    for space in ["\t", "   ", "\u{a0}", " \\\n", "\\ \r\n  "] {
        assert_is_the_ramp(PLAIN.replace(' ', space));
    }
    for ending in ["", "#end", "\r\n\x1a", "\n\0\0\0", " \\"] {
        assert_is_the_ramp(format!("{}{ending}", PLAIN.trim_end()));
    }
}

#[test]
fn utf8_and_utf16_are_read_with_and_without_a_mark() {
    for text in [PLAIN.to_owned(), format!("\u{feff}{PLAIN}")] {
        assert_is_the_ramp(&text);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_is_the_ramp(text.encode_utf16().flat_map(to_bytes).collect::<Vec<_>>());
        }
    }
}

#[test]
fn corners_take_every_form() {
    for corners in ["1/1 2/2 3/3", "1//9 2//9 3//9", "1/1/1 2/2/2 3/3/3", "1// 2// 3//", "-3 -2 -1", "-3/-1 +2 03"] {
        assert_is_the_ramp(PLAIN.replace("1 2 3", corners));
    }
}

#[test]
fn negative_indices_count_back_from_the_face() {
    assert_is_the_ramp(format!("v 9 9 9\n{}v 7 7 7\n", PLAIN.replace("1 2 3", "-3 -2 -1")));
}

#[test]
fn numbers_take_every_form_and_a_weight_or_color_may_follow() {
    for vertex in ["+0. .15E+1 -3e000", "0 1.5 -3 1.0", "0 1.5 -3 0.2 0.4 0.6", "0 1.5 -3 255 0 0 nan"] {
        assert_is_the_ramp(PLAIN.replace("0 1.5 -3", vertex));
    }
}

#[test]
fn what_is_no_surface_is_skipped() {
    assert_is_the_ramp(format!(
        "mtllib C:\\my files\\\n{PLAIN}vt 0 1\nvn 0 1 0\ns off\nusemtl f 1\nl 1 2\np 1\nvc 1\n"
    ));
}

#[test]
fn names_keep_their_spaces_signs_and_accents() {
    assert_eq!(objects("o Tür#2 links # old\nf 1 2 3".as_bytes()), [named("Tür#2 links", 1)]);
    assert_eq!(objects(b"o T\xfcr\nf 1 2 3"), [named("Tür", 1)]);
}

#[test]
fn a_shift_jis_name_that_ends_in_a_backslash_swallows_no_face() {
    assert_eq!(objects(b"o \x95\x5c\nf 1 2 3")[0].1, 1);
}

#[test]
fn groups_are_objects_only_in_a_file_without_objects() {
    assert_eq!(objects(b"f 1 2 3\no a\ng x\nf 1 2 3\ng y\nf 1 2 3\no empty"), [(None, 1), named("a", 2)]);
    assert_eq!(objects(b"g default\ng x\nf 1 2 3\ng y\nf 1 2 3\ng x\nf 1 2 3"), [named("x", 2), named("y", 1)]);
}

#[test]
fn an_object_holds_only_the_vertices_that_it_uses() {
    let model = parse_obj(format!("{PLAIN}o wall\nv 5 5 5\nf 4 3 2").as_bytes()).unwrap();
    assert_eq!(model.objects[1].vertices, [[2.0, 0.0, 0.0], [0.0, 1.5, -3.0], [5.0, 5.0, 5.0]]);
    assert_eq!(model.objects[1].triangles, [[2, 1, 0]]);
}
