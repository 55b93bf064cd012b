//! Limits and drives against their closed forms.

use std::f32::consts::PI;

use carom_dynamics::d3::*;
use carom_io::parse_world;
use serde_json::{Value, json};

use crate::drafts::*;

/// Node 0 holds node 1 at the origin. That is on node 2, a cube of 6 kg and 1 kg m² at `center`.
fn jointed(center: [f32; 3], mut motion: Value, limits: Value, drives: Value) -> Draft {
    motion["mass"] = json!(6);
    let nodes = json!([
        node(json!({}), json!({ "joint": { "connectedNode": 1, "joint": 0 } })),
        { "translation": center.map(|x| -x) },
        node(json!({ "translation": center, "children": [1] }), cube(motion)),
    ]);
    Draft::new(nodes).library("physicsJoints", json!([{ "limits": limits, "drives": drives }]))
}

fn locked(kind: &str, axes: &[usize]) -> Value {
    json!({ format!("{kind}Axes"): axes, "min": 0, "max": 0 })
}

fn slider() -> Value {
    json!([locked("linear", &[0, 2]), locked("angular", &[0, 1, 2])])
}

fn hinge() -> Value {
    json!([locked("linear", &[0, 1, 2]), locked("angular", &[0, 2])])
}

fn drive(kind: &str, mode: &str, mut numbers: Value) -> Value {
    (numbers["type"], numbers["mode"], numbers["axis"]) = (json!(kind), json!(mode), json!(1));
    json!([numbers])
}

#[test]
fn a_drive_sags_by_the_weight_over_its_stiffness_and_its_velocity_target_pulls_too() {
    for (mode, velocity, rest) in [
        ("force", 0.0, 1.0 - 6.0 * G / 100.0),
        ("acceleration", 0.0, 1.0 - G / 100.0),
        ("acceleration", 2.0, 1.8 - G / 100.0),
    ] {
        let numbers = json!({ "positionTarget": 1, "stiffness": 100, "velocityTarget": velocity, "damping": 40 });
        let mut scene = jointed([0.0; 3], json!({}), slider(), drive("linear", mode, numbers)).scene();
        scene.world.body_mut(scene.at(2).id()).unwrap().set_can_sleep(false);
        scene.run(240);
        near(scene.at(2).position().y, rest, 0.002);
    }
}

#[test]
fn a_damper_nears_its_velocity_at_the_rate_of_its_damping_over_the_inertia_about_the_hinge() {
    let numbers = json!({ "velocityTarget": 2, "damping": 7 });
    let mut scene = jointed([1.0, 0.0, 0.0], json!({}), hinge(), drive("angular", "force", numbers)).scene();
    scene.run(60);
    near(scene.at(2).angular_velocity().y, 2.0 * (1.0 - 1.0 / std::f32::consts::E), 0.01);
    scene.run(900);
    near(scene.at(2).angular_velocity().y, 2.0, 0.01);
}

#[test]
fn a_drive_gives_no_more_than_its_max_force() {
    for numbers in [
        json!({ "velocityTarget": 9, "damping": 500, "maxForce": 2 }),
        json!({ "positionTarget": 9, "stiffness": 500, "maxForce": 2 }),
    ] {
        let mut scene = jointed([0.0; 3], json!({}), hinge(), drive("angular", "force", numbers)).scene();
        scene.run(60);
        near(scene.at(2).angular_velocity().y, 2.0, 0.01);
        assert!(scene.notes[0].contains("`maxForce`"));
    }
}

#[test]
fn a_soft_limit_is_a_spring() {
    let soft = |axes: &[usize], length: f32| json!([{ "linearAxes": axes, "min": length, "max": length, "stiffness": 200, "damping": 60 }]);
    for (limits, start) in [(soft(&[0, 1, 2], 0.0), 0.0), (soft(&[1], -1.0), -1.0), (soft(&[0, 1, 2], 2.0), -2.0)] {
        let draft = jointed([0.0; 3], json!({}), limits, json!([]));
        let mut scene = draft.with("nodes/2/translation", json!([0, start, 0])).scene();
        scene.run(180);
        close(scene.at(2).position(), [0.0, start - 6.0 * G / 200.0, 0.0], 0.003);
        assert_eq!(scene.notes, [""; 0]);
    }
}

#[test]
fn a_cone_is_round_about_its_remaining_axis() {
    for (middle, axes) in [(Vec3::X, [1, 2]), (Vec3::Y, [2, 0]), (Vec3::Z, [0, 1])] {
        let motion = json!({ "gravityFactor": 0, "angularVelocity": (Vec3::new(1.0, 1.0, 1.0) - middle).to_array() });
        let limits = json!([locked("linear", &[0, 1, 2]), { "angularAxes": axes, "max": 0.5 }]);
        let mut scene = jointed([0.0; 3], motion, limits, json!([])).scene();
        near(scene.range(60, |scene| (scene.at(2).rotation() * middle).angle_between(middle))[1], 0.5, 0.01);
        assert_eq!(scene.notes, [""; 0]);
    }
}

#[test]
fn a_mirrored_hinge_has_mirrored_limits() {
    for mirror in [1.0, -1.0] {
        let limits = json!([locked("linear", &[0, 1, 2]), locked("angular", &[0, 1]), { "angularAxes": [2], "min": -0.5, "max": 0.1 }]);
        let mut draft = jointed([1.0, 0.0, 0.0], json!({}), limits, json!([]));
        draft.0["nodes"].as_array_mut().unwrap().push(json!({ "children": [0, 2], "scale": [mirror, 1, 1] }));
        let mut scene = draft.scene();
        scene.run(90);
        close(scene.at(2).position(), [0.8776 * mirror, -0.4794, 0.0], 0.005);
    }
}

#[test]
fn limits_past_a_half_turn_on_every_axis_hold_nothing() {
    let limits = [0, 1, 2].map(|axis| json!({ "angularAxes": [axis], "min": -2.0 * PI, "max": 2.0 * PI }));
    let mut scene = jointed([0.0; 3], json!({ "angularVelocity": [0, 5, 0] }), json!(limits), json!([])).scene();
    scene.run(120);
    close(scene.at(2).angular_velocity(), [0.0, 5.0, 0.0], 1e-3);
}

#[test]
fn what_the_engine_can_only_come_near_is_reported() {
    for (limit, note) in [
        (json!({ "linearAxes": [0, 1], "max": 1 }), "a round limit on several axes"),
        (json!({ "linearAxes": [1], "min": -1, "max": 1, "stiffness": 5 }), "a soft limit with a wide play is hard"),
    ] {
        let mut scene = jointed([0.0; 3], json!({}), json!([limit]), json!([])).scene();
        scene.run(90);
        near(scene.at(2).position().y, -1.0, 0.005);
        assert!(scene.notes[0].contains(note), "{:?}", scene.notes);
    }
}

#[test]
fn a_bad_joint_is_named() {
    for (limits, cause) in [
        (json!([{ "linearAxes": [3] }]), "an axis must be 0, 1 or 2, but is 3"),
        (json!([{ "linearAxes": [0, 1, 2, 2] }]), "a limit can have 3 axes, but has 4"),
        (json!([{ "min": 0 }]), "a limit needs either `linearAxes` or `angularAxes`"),
        (json!([{ "linearAxes": [0], "min": 2, "max": 1 }]), "a limit's `min`, 2, is above its `max`, 1"),
        (json!([{ "linearAxes": [0], "min": 2 }, { "linearAxes": [0], "max": 1 }]), "leave an axis no position"),
        (json!([{ "linearAxes": [0], "min": 0, "max": 0, "stiffness": -4 }]), "but one is -4"),
    ] {
        let message = parse_world(&jointed([0.0; 3], json!({}), limits, json!([])).bytes()).unwrap_err().to_string();
        assert!(message.starts_with("node 0: joint 0: ") && message.ends_with(cause), "{message}");
    }
}
