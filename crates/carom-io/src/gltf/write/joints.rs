//! A joint of any kind as limits and drives.

use std::collections::HashMap;
use std::f64::consts::TAU;

use carom_dynamics::d3::*;
use carom_dynamics::internal::freedoms;
use serde_json::{Value, json};

use super::file::{File, JOINTS};
use super::{Notes, node_at};
use crate::gltf::RIGID_BODIES;
use crate::gltf::world::{MOTOR_DAMPING, Mobility};

/// The frequency of the spring that stands for a motor with a target.
const SERVO_HERTZ: f32 = 30.0;

pub(super) fn write(joint: JointRef<'_>, nodes: &HashMap<BodyId, usize>, file: &mut File, notes: &mut Notes) {
    if joint.kind() == JointKind::Drag || joint.bodies().iter().any(|body| !body.is_enabled()) {
        notes.insert("drag joints, and joints of bodies that are not enabled, are left out");
        return;
    }
    if joint.break_force().is_finite() || joint.break_torque().is_finite() {
        notes.insert("joints do not break");
    }
    let (limits, drives) =
        if joint.kind() == JointKind::Distance { distance(joint, notes) } else { by_axes(joint, notes) };
    let lists = [("limits", limits), ("drives", drives)].into_iter().filter(|(_, list)| !list.is_empty());
    let index = file.share(JOINTS, lists.collect());

    let [own, other] = [0, 1].map(|end| file.add_child(nodes[&joint.bodies()[end].id()], node_at(joint.frames()[end])));
    file.node(own)["extensions"][RIGID_BODIES]["joint"] =
        json!({ "connectedNode": other, "joint": index, "enableCollision": joint.collides() });
}

fn by_axes(joint: JointRef<'_>, notes: &mut Notes) -> (Vec<Value>, Vec<Value>) {
    let (mut limits, mut drives) = (Vec::new(), Vec::new());
    for (place, freedom) in freedoms(joint).0.iter().enumerate() {
        let (kind, axis) = (if place < 3 { "linear" } else { "angular" }, place % 3);
        let is_cone = joint.kind() == JointKind::Ball && place == 4;
        limits.extend(limit(&format!("{kind}Axes"), &if is_cone { vec![1, 2] } else { vec![axis] }, freedom));

        let springs = freedom.spring.map(|spring| spring_drive(spring.hertz, spring.damping_ratio, spring.target));
        for mut drive in springs.into_iter().chain(freedom.motor.map(|motor| motor_drive(motor, notes))) {
            (drive["type"], drive["axis"], drive["mode"]) = (kind.into(), axis.into(), "acceleration".into());
            drives.push(drive);
        }
    }
    (limits, drives)
}

/// Drives act along an axis, so a spring between two points is a soft limit.
fn distance(joint: JointRef<'_>, notes: &mut Notes) -> (Vec<Value>, Vec<Value>) {
    let ([freedom, ..], rest) = freedoms(joint);
    let mut limits = Vec::from_iter(limit("linearAxes", &[0, 1, 2], freedom));
    if let Some(spring) = freedom.spring {
        let [a, b] = joint.anchors().map(|anchor| anchor.cast::<f64>());
        let direction = (b - a).normalize_or([1.0, 0.0, 0.0].into());
        let mass = Mobility::new(joint.bodies(), b, Quat::IDENTITY.cast::<f64>().to_matrix()).along(direction).recip();
        let (omega, length) = (TAU * f64::from(spring.hertz), spring.target.unwrap_or(rest));
        let (stiffness, damping) = (mass * omega * omega, 2.0 * mass * omega * f64::from(spring.damping_ratio));
        let soft = json!({ "linearAxes": [0, 1, 2], "min": length, "max": length, "stiffness": stiffness, "damping": damping });
        limits.extend(mass.is_finite().then_some(soft));
    }
    notes.extend(freedom.motor.map(|_| "the motor of a distance joint is left out"));
    (limits, Vec::new())
}

fn limit(key: &str, axes: &[usize], freedom: &Freedom) -> Option<Value> {
    let (range, mut json) = (freedom.limits.as_ref()?, json!({ key: axes }));
    for (key, &end) in [("min", range.start()), ("max", range.end())].into_iter().filter(|(_, end)| end.is_finite()) {
        json[key] = end.into();
    }
    Some(json)
}

fn spring_drive(hertz: f32, damping_ratio: f32, target: Option<f32>) -> Value {
    let omega = TAU * f64::from(hertz);
    let damping = 2.0 * omega * f64::from(damping_ratio);
    json!({ "positionTarget": target.unwrap_or(0.0), "stiffness": omega * omega, "velocityTarget": 0, "damping": damping })
}

fn motor_drive(motor: Motor, notes: &mut Notes) -> Value {
    let mut json = match motor.target {
        Some(_) => spring_drive(SERVO_HERTZ, 1.0, motor.target),
        None => json!({ "velocityTarget": motor.speed, "damping": MOTOR_DAMPING }),
    };
    if motor.target.is_some() && motor.speed.is_finite() {
        notes.insert("the top speed of a motor with a target is not written");
    }
    if motor.max_force.is_finite() {
        json["maxForce"] = motor.max_force.into();
    }
    json
}
