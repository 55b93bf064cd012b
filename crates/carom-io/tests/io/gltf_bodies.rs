//! Motions, shapes, materials, filters and triggers, where the conformance files do not reach.

use std::f32::consts::PI;

use carom_dynamics::d3::*;
use carom_io::{GltfWorld, ReadOptions, Up, parse_world};
use serde_json::{Value, json};

use crate::drafts::*;

/// A moving body at the origin with one shape, and the notes on it.
fn shaped(shape: Value, scale: [f32; 3]) -> GltfWorld {
    Draft::new(json!([node(json!({ "scale": scale }), cube(json!({})))])).shapes(json!([shape])).scene()
}

fn bounds(scene: &GltfWorld) -> Aabb {
    let collider = scene.world.colliders().next().unwrap();
    collider.shape().bounds(collider.world_pose()).unwrap()
}

#[test]
fn each_shape_has_its_volume_and_center_at_any_scale() {
    let tapered = |kind: &str, height: f32, bottom: f32, top: f32| json!({ "type": kind, kind: { "height": height, "radiusBottom": bottom, "radiusTop": top } });
    // A cap of height 3/2 on a ball of radius 1, and on it a cone of height 3/2 and radius √3/2.
    let drop_of_water = (PI * 9.0 / 8.0 + PI * 3.0 / 8.0, -0.875);
    for (shape, scale, (volume, center)) in [
        (json!({ "type": "sphere" }), [2.0, 4.0, 6.0], (8.0 * PI, 0.0)),
        (json!({ "type": "box", "box": { "size": [1, 2, 3] } }), [1.0, -2.0, 3.0], (36.0, 0.0)),
        (json!({ "type": "box", "box": { "size": [1e9, 1e9, 1e9] } }), [1e-9; 3], (1.0, 0.0)),
        (tapered("cylinder", 2.0, 1.0, 1.0), [2.0, 3.0, 2.00001], (24.0 * PI, 0.0)),
        (tapered("cylinder", 4.0, 3.0, 0.0), [1.0; 3], (12.0 * PI, -1.0)),
        (tapered("cylinder", 4.0, 3.0, 0.0), [1.0, -1.0, 1.0], (12.0 * PI, 1.0)),
        (tapered("cylinder", 3.0, 1.0, 2.0), [1.0; 3], (7.0 * PI, 9.0 / 28.0)),
        (tapered("capsule", 2.0, 1.0, 1.0), [1.0; 3], (PI * 10.0 / 3.0, 0.0)),
        (tapered("capsule", 2.0, 1.0, 0.0), [1.0; 3], drop_of_water),
        (tapered("capsule", 1.0, 1.0, 3.0), [1.0; 3], (36.0 * PI, 0.5)),
    ] {
        let scene = shaped(shape.clone(), scale);
        assert_eq!(scene.notes, [""; 0], "{shape}");
        near(scene.at(0).mass() / 1000.0, volume, 1e-4 * volume);
        close(scene.at(0).center_of_mass(), [0.0, center, 0.0], 1e-4);
    }
}

#[test]
fn a_stretched_capsule_is_a_hull_and_says_so() {
    let scene = shaped(json!({ "type": "capsule" }), [1.0, 2.0, 4.0]);
    close(bounds(&scene).half_extents(), [0.25, 1.0, 1.0], 0.01);
    assert!(scene.notes[0].starts_with("node 0: a round shape that is stretched"));
}

#[test]
fn a_turned_child_of_a_stretched_node_is_sheared() {
    let turned = json!({ "rotation": Quat::from_axis_angle(Vec3::Z, PI / 4.0).to_array(), "translation": [1, 0, 0] });
    let parent = node(json!({ "scale": [3, 1, 1], "children": [1] }), json!({ "motion": {} }));
    let scene =
        Draft::new(json!([parent, node(turned, json!({ "collider": { "geometry": { "shape": 0 } } }))])).scene();
    near(scene.at(0).mass(), 3000.0, 0.1);
    close(bounds(&scene).center(), [3.0, 0.0, 0.0], 1e-5);
    close(bounds(&scene).half_extents(), [4.5_f32.sqrt(), 0.5_f32.sqrt(), 0.5], 1e-5);
}

#[test]
fn a_plane_holds_within_its_size_and_from_its_sides() {
    let sheet = json!({ "sizeX": 4, "sizeZ": 4 });
    for (plane, [x, y], is_held) in [
        (json!({}), [50.0, 1.0], true),
        (sheet.clone(), [1.0, 1.0], true),
        (sheet.clone(), [3.0, 1.0], false),
        (sheet, [1.0, -1.0], false),
        (json!({ "doubleSided": true }), [50.0, -1.0], true),
    ] {
        let floor = node(json!({}), json!({ "collider": { "geometry": { "shape": 1 } } }));
        let falling = node(json!({ "translation": [x, y, 0] }), cube(json!({ "gravityFactor": y })));
        let shapes = json!([{ "type": "box" }, { "type": "plane", "plane": plane }]);
        let mut scene = Draft::new(json!([floor, falling])).shapes(shapes).scene();
        scene.run(60);
        near(scene.at(1).position().y * y, if is_held { 0.5 } else { 1.0 - G / 2.0 }, if is_held { 0.01 } else { 0.1 });
    }
}

#[test]
fn a_geometry_takes_the_meshes_below_its_node_and_a_scale_of_0_takes_none() {
    let physics = json!({ "motion": {}, "collider": { "geometry": { "node": 0 } } });
    let own = json!({ "mesh": 0, "children": [1], "scale": [-2, 1, 1], "translation": [7, 0, 0] });
    let nodes = json!([node(own, physics), { "mesh": 0, "translation": [0, 5, 0] }, node(json!({ "scale": [0, 0, 0] }), cube(json!({ "mass": 1 })))]);
    let scene = Draft::new(nodes).scene();
    near(scene.at(0).mass(), 4000.0, 0.1);
    close(scene.at(0).center_of_mass(), [6.5, 3.0, 0.75], 1e-5);
    assert_eq!((scene.at(2).colliders().count(), scene.notes.len()), (0, 0));
}

#[test]
fn a_moving_child_is_a_body_of_its_own() {
    let parent = node(json!({ "children": [1], "name": "sky" }), cube(json!({ "gravityFactor": 0 })));
    let mut scene = Draft::new(json!([parent, node(json!({ "translation": [3, 0, 0] }), cube(json!({})))])).scene();
    scene.run(60);
    assert_eq!(
        (scene.body_named("sky"), scene.at(0).position(), scene.at(1).user_data()),
        (Some(scene.at(0).id()), Vec3::ZERO, 1)
    );
    close(scene.at(1).velocity(), [0.0, -G, 0.0], 1e-3);
}

#[test]
fn inertia_has_its_orientation_and_0_is_infinite() {
    let quarter = Quat::from_axis_angle(Vec3::Z, PI / 2.0).to_array();
    for (motion, velocity, spin) in [
        (json!({ "mass": 2, "inertiaDiagonal": [1, 2, 4], "inertiaOrientation": quarter }), 0.5, [0.5, 1.0, 0.25]),
        (json!({ "mass": 0, "inertiaDiagonal": [0, 2, 0] }), 0.0, [0.0, 0.5, 0.0]),
        (json!({ "mass": 0 }), 0.0, [0.0; 3]),
    ] {
        let mut scene = Draft::new(json!([node(json!({}), cube(motion))])).scene();
        let mut body = scene.world.body_mut(scene.bodies[0].id).unwrap();
        // A kinematic body may refuse them.
        let _ = (body.apply_impulse(Vec3::X), body.apply_angular_impulse([1.0; 3]));
        close(scene.at(0).velocity(), [velocity, 0.0, 0.0], 1e-6);
        close(scene.at(0).angular_velocity(), spin, 1e-4);
    }
}

#[test]
fn a_scene_can_be_stood_upright_and_scaled() {
    let motion = json!({ "mass": 2, "linearVelocity": [0, 100, 0], "angularVelocity": [0, 0, 3], "centerOfMass": [10, 0, 0], "inertiaDiagonal": [1e4, 1e4, 1e4] });
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Draft::new(json!([node(json!({ "translation": [100, 200, 300] }), cube(motion))])).bytes())
        .unwrap();
    let scene = ReadOptions::default().up(Up::Z).scale(0.01).read_world(&file).unwrap();
    close(scene.at(0).center_of_mass(), [1.1, 3.0, -2.0], 1e-6);
    close(scene.at(0).velocity(), [0.0, 0.0, -1.0], 1e-6);
    close(scene.at(0).angular_velocity(), [0.0, 3.0, 0.0], 1e-6);
    close(
        [scene.at(0).mass(), scene.at(0).inertia().xx, bounds(&scene).half_extents().x].into(),
        [2.0, 1.0, 0.005],
        1e-6,
    );
}

#[test]
fn frictions_combine_in_the_order_of_the_specification() {
    let rules = [json!("average"), json!("minimum"), json!("maximum"), json!("multiply"), Value::Null];
    for (first, friction) in [0.5, 0.2, 0.8, 0.16, 0.5].into_iter().enumerate() {
        for second in &rules[first..] {
            let material = |friction: f32, rule: &Value| json!({ "staticFriction": friction, "dynamicFriction": friction, "frictionCombine": rule });
            let collider = |index: usize| json!({ "geometry": { "shape": 0 }, "physicsMaterial": index });
            let floor =
                node(json!({ "scale": [50, 1, 50], "translation": [0, -0.5, 0] }), json!({ "collider": collider(0) }));
            let sliding = json!({ "motion": { "linearVelocity": [8, 0, 0] }, "collider": collider(1) });
            let block = node(json!({ "scale": [2, 0.4, 2], "translation": [0, 0.2, 0] }), sliding);
            let materials = json!([material(0.2, &rules[first]), material(0.8, second)]);
            let mut scene = Draft::new(json!([floor, block])).library("physicsMaterials", materials).scene();
            scene.run(30);
            near(scene.at(1).velocity().x, 8.0 - 0.5 * friction * G, 0.03);
        }
    }
}

#[test]
fn what_has_no_filter_collides_with_all_and_64_systems_fit() {
    let draft = |count: usize| {
        let names = Vec::from_iter((1..count).map(|index| format!("s{index}")));
        let filters = json!([{ "collisionSystems": ["own"], "collideWithSystems": names }]);
        let picky = json!({ "collider": { "geometry": { "shape": 0 }, "collisionFilter": 0 } });
        Draft::new(json!([node(json!({}), picky), node(json!({}), cube(json!({})))]))
            .library("collisionFilters", filters)
    };
    let scene = draft(64).scene();
    let [picky, plain] = [0, 1].map(|node| scene.at(node).to_body().colliders[0].layers);
    assert!(picky.touches(plain) && !picky.touches(picky) && scene.layers[0] == "own" && scene.layers.len() == 64);
    assert!(parse_world(&draft(65).bytes()).unwrap_err().to_string().ends_with("limit of 64 collision systems"));
}

#[test]
fn a_compound_trigger_is_entered_once() {
    let part = |y: f32| node(json!({ "translation": [0, y, 0] }), json!({ "trigger": { "geometry": { "shape": 0 } } }));
    let whole = node(json!({ "children": [1, 2] }), json!({ "trigger": { "nodes": [1, 2] } }));
    let falling = node(json!({ "translation": [0, 2, 0] }), cube(json!({})));
    let (mut scene, mut entries) = (Draft::new(json!([whole, part(0.0), part(-1.0), falling])).scene(), Vec::new());
    for _ in 0..90 {
        scene.run(1);
        entries.extend(
            scene.world.events().sensors_entered().iter().map(|it| [it.sensor.body_data, it.visitor.body_data]),
        );
    }
    assert_eq!(entries, [[0, 3]]);
    near(scene.at(3).velocity().y, -1.5 * G, 1e-3);
}

#[test]
fn what_is_ignored_is_reported() {
    let scene = Draft::new(json!([node(json!({ "name": "door" }), cube(json!({ "drag": 1, "extras": {} })))]))
        .with("animations", json!([{}]))
        .with("scenes", json!([{ "nodes": [0] }, {}]))
        .library("physicsMaterials", json!([{ "name": "rubber", "staticFriction": 0.9 }]))
        .scene();
    let starts = ["animations are not", "of the 2 scenes", "static friction", "the physics property `drag`"];
    assert!(
        scene.notes.len() == 4 && scene.notes.iter().zip(starts).all(|(note, start)| note.starts_with(start)),
        "{:?}",
        scene.notes
    );
}

#[test]
fn what_is_wrong_is_named_with_its_node() {
    let shape = |index: usize| json!({ "collider": { "geometry": { "shape": index } } });
    for (physics, cause) in [
        (cube(json!({ "mass": -1 })), "a body's mass must be positive"),
        (cube(json!({ "inertiaDiagonal": [1, -1, 1] })), "must not be negative, but are [1.0, -1.0, 1.0]"),
        (shape(1), "shape 1: a ball's radius must be positive and finite, but is -2"),
        (shape(2), "shape 2: its type `torus` is unknown"),
        (shape(3), "there is no shape 3"),
        (json!({ "collider": { "geometry": {} } }), "needs either a `shape` or a `node`"),
        (json!({ "collider": { "geometry": { "node": 0 } } }), "its geometry, node 0, has no triangles"),
        (json!({ "collider": { "geometry": { "shape": 0 }, "physicsMaterial": 0 } }), "there is no physics material 0"),
        (json!({ "trigger": { "nodes": [0] } }), "must be a trigger below it, but is node 0"),
        (json!({ "motion": {}, "joint": { "connectedNode": 4, "joint": 0 } }), "there is no node 4"),
    ] {
        let shapes = json!([{ "type": "box" }, { "type": "sphere", "sphere": { "radius": -2 } }, { "type": "torus" }]);
        let draft = Draft::new(json!([node(json!({ "name": "Tür" }), physics)])).shapes(shapes);
        let message = parse_world(&draft.bytes()).unwrap_err().to_string();
        assert!(message.starts_with("node 0 (`Tür`): ") && message.contains(cause), "{message}");
    }
    assert!(
        parse_world(&Draft::new(json!([{ "mesh": 0 }])).bytes()).unwrap_err().to_string().contains("no rigid bodies")
    );
}
