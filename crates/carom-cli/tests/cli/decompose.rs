//! `carom decompose`.

use std::fs;

use carom_decompose::f64::d3::*;
use serde_json::Value;

use crate::sandbox::Sandbox;

/// An L of volume 5, far from the origin, whose ends are concave polygons.
fn ell() -> Sandbox {
    let outline = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]];
    let vertices = [0, 1].map(|z| outline.map(|[x, y]| format!("v {} {y} {z}\n", x + 1_000_000)).concat()).concat();
    let walls = [1, 2, 3, 4, 5, 6].map(|a| (a, a % 6 + 1)).map(|(a, b)| format!("f {a} {b} {} {}\n", b + 6, a + 6));
    Sandbox::with_level(format!("{vertices}f 6 5 4 3 2 1\nf 7 8 9 10 11 12\n{}", walls.concat()))
}

#[test]
fn each_part_is_a_closed_object_in_the_files_own_place() {
    let sandbox = ell();
    let printed = sandbox.output("decompose level.obj --tolerance 0.01 --output parts.obj --html parts.html --json");
    let results: Value = printed.parse().unwrap();
    assert!(results["parts"] == 2 && results["error"].as_f64().unwrap() < 1e-4, "{printed}");

    let objects = carom_io::read_model(sandbox.path("parts.obj")).unwrap().objects;
    let volumes = objects.into_iter().map(|object| {
        let part = Mesh::new(object.vertices, object.triangles).unwrap();
        assert!(part.is_closed() && part.bounds(Pose::IDENTITY).min().x > 999_999.0);
        (object.name.unwrap(), (part.mass_properties(1000.0).unwrap().mass).round())
    });
    assert_eq!(volumes.collect::<Vec<_>>(), [("part0".into(), 3000.0), ("part1".into(), 2000.0)]);
    assert!(fs::read_to_string(sandbox.path("parts.html")).unwrap().starts_with("<!doctype html>"));
}

#[test]
fn parts_that_were_written_as_gltf_give_the_same_parts_at_another_scale() {
    let sandbox = ell();
    sandbox.output("decompose level.obj --tolerance 0.01 --output parts.glb");
    assert!(sandbox.output("decompose parts.glb --tolerance 0.1 --scale 10").contains("parts     2\n"));
    assert!(sandbox.output("decompose parts.glb --tolerance 0.11 --scale 0.1").contains("parts     1\n"));
}

#[test]
fn a_cap_that_breaks_the_tolerance_is_warned_of() {
    let output = ell().run("decompose level.obj --tolerance 0.01 --max-parts 1");
    let [summary, warning] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(
        output.status.success() && summary.contains("parts     1\n") && summary.contains("at most 1.0"),
        "{summary}"
    );
    assert!(warning.contains("more than the tolerance: --max-parts is 1"), "{warning}");
}

#[test]
fn bad_arguments_are_refused_and_nothing_is_written() {
    let sandbox = ell();
    for (arguments, status, cause) in [
        ("--output parts.obj", 2, "--tolerance"),
        ("--tolerance -1 --output parts.obj", 1, "a tolerance must be positive and finite, but is -1"),
        ("--tolerance 1 --max-vertices 3 --html parts.html", 1, "at least 8, but is 3"),
        ("--tolerance 1 --output level.obj", 1, "it is the input file"),
        ("--tolerance 1 --output parts.obj --html parts.obj", 1, "named for two outputs"),
        ("--tolerance 1 --output parts.stl", 1, "must end in .obj"),
    ] {
        sandbox.assert_fails(&format!("decompose level.obj {arguments}"), status, cause);
    }
    sandbox.assert_fails("decompose missing.obj --tolerance 1", 1, "missing.obj");
    assert_eq!(sandbox.file_count(), 1);
}
