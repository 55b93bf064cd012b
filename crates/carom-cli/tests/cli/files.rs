//! `carom inspect`, and `carom run` with STL and glTF.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{FUNNEL, Sandbox, fan};

const TETRAHEDRON: &str = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

/// With `scene.gltf` in it: a ball of radius 0.5 at (0, 2, 4), above a plane.
fn with_scene(buffer: &str) -> Sandbox {
    let physics = |json: Value| json!({ "KHR_physics_rigid_bodies": json });
    let ball = physics(json!({ "motion": { "drag": 1 }, "collider": { "geometry": { "shape": 1 } } }));
    let scene = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": buffer, "byteLength": 4 }],
        "extensions": { "KHR_implicit_shapes": { "shapes": [{ "type": "plane" }, { "type": "sphere" }] } },
        "nodes": [
            { "extensions": physics(json!({ "collider": { "geometry": { "shape": 0 } } })) },
            { "children": [2], "translation": [0, 0, 4] },
            { "name": "ball", "translation": [0, 2, 0], "extensions": ball },
        ],
    });
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("scene.gltf"), scene.to_string()).unwrap();
    fs::write(sandbox.path("scene.bin"), "data").unwrap();
    sandbox
}

fn inspect(sandbox: &Sandbox, arguments: &str) -> Value {
    let text = sandbox.output(&format!("inspect {arguments} --json"));
    serde_json::from_str(&text).unwrap()
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64]) {
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.005);
    assert!(is_near, "{found:?} is not {expected:?}");
}

fn numbers(json: &Value) -> Vec<f64> {
    json.as_array().map_or_else(|| vec![json.as_f64().unwrap()], |items| items.iter().flat_map(numbers).collect())
}

#[test]
fn a_closed_mesh_has_all_measures() {
    let sandbox = Sandbox::with_level(TETRAHEDRON);
    let found = inspect(&sandbox, "level.obj --up z --scale 2");
    assert_eq!((found.as_object().unwrap().len(), &found["triangles"], &found["closed"]), (7, &json!(4), &json!(true)));
    let measures = ["area", "volume", "min", "max", "center_of_mass"].map(|key| numbers(&found[key])).concat();
    assert_near(&measures, &[36.0, 8.0, 0.0, 0.0, -4.0, 2.0, 6.0, 0.0, 0.5, 1.5, -1.0]);
    assert!(sandbox.output("inspect level.obj").ends_with("(0.25, 0.5, 0.75)\nNothing was found wrong.\n"));
}

#[test]
fn an_open_mesh_has_no_volume_and_is_told_why() {
    let sandbox = Sandbox::with_level(fan(FUNNEL));
    let found = inspect(&sandbox, "level.obj");
    assert_eq!(
        [&found["closed"], &found["volume"], &found["center_of_mass"]],
        [&json!(false), &Value::Null, &Value::Null]
    );
    assert!(sandbox.output("inspect level.obj").contains("4 edges have a triangle on one side only"));
    Sandbox::with_level("solid\nendsolid").assert_fails("inspect level.obj --json", 1, "the file has no triangles");
    sandbox.assert_fails("inspect level.obj --scale 1e200", 1, "too large to measure");
}

#[test]
fn a_scene_runs_as_it_is_and_names_its_nodes() {
    let sandbox = with_scene("scene.bin");
    let bodies = sandbox.json("run scene.gltf --steps 90").bodies;
    assert_eq!(
        Vec::from_iter(bodies.iter().map(|it| (it.node, it.name.as_str()))),
        [(Some(0), None), (Some(2), Some("ball"))]
    );
    assert_near(&bodies[1].position, &[0.0, 0.5, 4.0]);
    assert_near(&sandbox.json("run scene.gltf --steps 0 --up z --scale 0.5").bodies[1].position, &[0.0, 2.0, -1.0]);
    assert!(sandbox.run("run scene.gltf --steps 0").stderr.starts_with(b"note: the physics property `drag`"));
}

#[test]
fn a_level_in_millimeters_runs_in_meters_with_a_scale() {
    let mut stl = "solid funnel\n".to_owned();
    for side in 1..5 {
        let corners = [0, side, side % 4 + 1]
            .map(|at| FUNNEL[at].map(|x| 100.0 * x))
            .map(|[x, y, z]| format!("vertex {x} {y} {z}\n"));
        stl += &format!("facet normal 0 0 0\nouter loop\n{}endloop\nendfacet\n", corners.concat());
    }
    let results = Sandbox::with_level(stl).json("run level.obj --scale 0.001 --drop 5 --steps 180");
    assert!(results.dynamic().iter().all(|body| (0.2..0.5).contains(&body.position[1])), "{results:?}");
}

#[test]
fn the_animation_holds_the_scene_and_lies_on_the_level() {
    let sandbox = with_scene("scene.bin");
    let first = sandbox.json("run scene.gltf --steps 30 --output run.GLB").bodies;
    assert_near(&sandbox.json("run run.GLB --steps 30").bodies[1].position, &first[1].position);
    assert!(String::from_utf8_lossy(&fs::read(sandbox.path("run.GLB")).unwrap()).contains("\"animations\""));

    let sandbox = Sandbox::with_level(fan(FUNNEL.map(|vertex| vertex.map(|x| 1000.0 * x + 1e6))));
    sandbox.output("run level.obj --drop 1 --steps 5 --output run.gltf");
    let model = carom_io::read_model(sandbox.path("run.gltf")).unwrap();
    let funnel = model.objects.iter().find(|it| it.name.as_deref() == Some("</script>funnel")).unwrap();
    assert_near(&funnel.vertices[0], &[1e6, 1_002_000.0, 1e6]);
}

#[test]
fn no_input_is_overwritten_and_a_refused_run_leaves_no_file() {
    let sandbox = with_scene("scene.bin");
    for (options, status, cause) in [
        ("--output scene.gltf", 1, "it is the input file"),
        ("--save scene.bin", 1, "it is the input file"),
        ("--output a.glb --html a.glb", 1, "it is named for two outputs"),
        ("--output a.obj", 1, "must end in .glb or .gltf"),
        ("--output a.glb --steps 2000000", 1, "would have 2000000 steps"),
        ("--output a.glb --drop 3", 1, "has bodies of its own"),
        ("--scale -1", 2, "it must be a positive number"),
    ] {
        sandbox.assert_fails(&format!("run scene.gltf {options}"), status, cause);
    }
    sandbox.assert_fails("demo wrecking2d --output a.glb", 1, "this world is 2D");
    assert_eq!((sandbox.file_count(), fs::read(sandbox.path("scene.bin")).unwrap()), (2, b"data".to_vec()));
}

#[test]
fn a_buffer_outside_the_folder_needs_leave() {
    let elsewhere = with_scene("scene.bin");
    let sandbox = with_scene(elsewhere.path("scene.bin").to_str().unwrap());
    sandbox.assert_fails(
        "run scene.gltf",
        1,
        "outside the file's own folder; if you trust the file, add --allow-outside",
    );
    assert_eq!(sandbox.json("run scene.gltf --steps 0 --allow-outside").bodies.len(), 2);
}
