//! What goes wrong is named, and leaves no file behind.

use std::fs;

use crate::sandbox::{FUNNEL, Sandbox, fan};

#[test]
fn a_missing_or_broken_file_gives_its_name_line_and_cause() {
    Sandbox::new().assert_fails("run nowhere.obj --drop 1", 1, "nowhere.obj: ");
    for (contents, cause) in [
        ("v 0 0 0\n\nf 1 1 7", "level.obj:3: face refers to vertex 7, but the file has 1"),
        ("v 0 0 0", "level.obj: the file has no triangles"),
        ("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3", "level.obj: the file has no triangles with an area"),
        ("v 1 1 1\nf 1 1 1", "level.obj: a level must be 1e-30 to 1e30 across, but is 0"),
        ("v -1e308 0 0\nv 1e308 0 0\nv 0 1 0\nf 1 2 3", "but is inf"),
    ] {
        let sandbox = Sandbox::with_level(contents);
        sandbox.assert_fails("run level.obj --drop 1 --html page.html", 1, cause);
        assert_eq!(sandbox.file_count(), 1);
    }
}

#[test]
fn an_unknown_scene_is_answered_with_the_known_ones() {
    Sandbox::new().assert_fails("demo piramid", 1, "no scene named `piramid`; the scenes are wrecking, ");
}

#[test]
fn a_bad_option_is_named() {
    for (option, cause) in
        [("--drop -1", "'-1'"), ("--drop 1000001", "'1000001'"), ("--steps 1.5", "'1.5'"), ("--up x", "'x'")]
    {
        Sandbox::new().assert_fails(&format!("run level.obj {option}"), 2, cause);
    }
}

#[test]
fn a_page_that_cannot_be_written_is_refused_before_the_run() {
    let sandbox = Sandbox::with_level(fan(FUNNEL));
    for (page, cause) in [
        ("./level.obj", "cannot write ./level.obj: it is the input file"),
        (".", "cannot write .: it is a folder"),
        ("gone/page.html", "cannot write gone/page.html: there is no folder gone"),
        ("page.html", "would have 4000000000 steps"),
    ] {
        sandbox.assert_fails(&format!("run level.obj --steps 4000000000 --html {page}"), 1, cause);
    }
    assert_eq!((sandbox.file_count(), fs::read_to_string(sandbox.path("level.obj")).unwrap()), (1, fan(FUNNEL)));
}
