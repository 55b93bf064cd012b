//! Scenes and breaches in words.

use carom_math::d3::*;
use carom_scenes::Geometry;
use carom_scenes::random::{Axis, Change, Joint, JointKind, Role, Scenario, Script};

use crate::laws::{Law, Reading};
use crate::moment::Moment;

/// To three digits.
pub(crate) fn number(value: f32) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size @ 1e-3..1e5 => format!("{value:.*}", (2.0 - libm::log10f(size).floor()).at_least(0.0) as usize),
        _ => format!("{value:.2e}"),
    }
}

fn vector(vector: Vec3) -> String {
    format!("({})", <[f32; 3]>::from(vector).map(number).join(", "))
}

/// The name of a variant, without its fields.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

pub(crate) fn title(scenario: &Scenario) -> String {
    let dimension = if scenario.dimension == carom_scenes::Dimension::Two { "2D" } else { "3D" };
    format!("{dimension} {}", scenario.subject)
}

pub(crate) fn reading(law: Law, reading: &Reading) -> String {
    let [figure, bound] = [reading.figure, reading.bound].map(number);
    format!("{} {figure} {} against {bound}", reading.what, law.unit)
}

pub(crate) fn body(now: &Moment, index: usize) -> String {
    let (body, [least, most]) = (&now.scenario.bodies[index], now.solids[index].bounds);
    if body.role == Role::Anchor {
        return format!("anchor {index}");
    }
    let sides = <[f32; 3]>::from(most - least).map(number)[..if now.is_flat() { 2 } else { 3 }].join(" x ");
    let mass = if body.is_dynamic() || body.is_character() {
        format!("{} kg", number(body.mass))
    } else {
        variant(&body.kind).to_lowercase()
    };
    let role = if body.is_character() { "character".into() } else { variant(&body.role).to_lowercase() };
    format!("{role} {index} ({} {sides} m, {mass})", variant(&body.geometry))
}

fn axis(name: &str, axis: &Axis) -> String {
    let limits = axis.limits.map_or("free".into(), |limits| limits.map(number).join(" to "));
    let motor = axis.motor.map(|motor| {
        let target = motor.target.map(|target| format!(" to {}", number(target))).unwrap_or_default();
        format!(", motor{target} at {} with {}", number(motor.speed), number(motor.max_force))
    });
    let spring = axis.spring.map(|spring| {
        let [hertz, damping, rest] = [spring.hertz, spring.damping_ratio, spring.rest].map(number);
        format!(", spring to {rest} of {hertz} Hz damped by {damping}")
    });
    format!("{name} {limits}{}{}", motor.unwrap_or_default(), spring.unwrap_or_default())
}

fn joint(index: usize, joint: &Joint) -> String {
    let shown = if joint.kind == JointKind::Distance { 1 } else { 6 };
    let named = ["x", "y", "z", "twist", "swing y", "swing z"].into_iter().zip(&joint.axes).take(shown);
    let axes = named.filter(|(_, it)| **it != Axis::LOCKED).map(|(name, it)| axis(name, it));
    let parts: Vec<_> = axes.chain(joint.cone.map(|angle| format!("cone {}", number(angle)))).collect();
    format!("joint {index} ({:?}{})", joint.kind, parts.iter().flat_map(|part| ["; ", part]).collect::<String>())
}

fn script(script: &Script) -> String {
    match script {
        Script::Course { travel, period, spin } => {
            format!(", goes by {} and back in {} s, turns at {}", vector(*travel), number(*period), number(*spin))
        }
        Script::Walk { push_force, gap, cues } => {
            let cues = cues.iter().map(|cue| {
                let [time, speed, jump] = [cue.time, cue.speed, cue.jump].map(number);
                format!("; from {time} s to {} at {speed}, jumps at {jump}", vector(cue.goal))
            });
            format!(", pushes with {} N, gap {}{}", number(*push_force), number(*gap), cues.collect::<String>())
        }
    }
}

pub(crate) fn culprits(now: &Moment, reading: &Reading) -> String {
    let bodies = reading.bodies.iter().map(|&index| body(now, index));
    bodies.chain(reading.joint.map(|index| joint(index, &now.scenario.joints[index]))).collect::<Vec<_>>().join(", ")
}

/// A line for each body, joint and edit. Rotations are rotation vectors.
pub(crate) fn scene(start: &Moment) -> String {
    let scenario = &start.scenario;
    let pose = |it: Pose| format!("{} turned by {}", vector(it.position), vector(it.rotation.to_rotation_vector()));
    let steps: Vec<_> = scenario.steps.iter().map(|dt| format!("1/{:.0}", 1.0 / dt)).collect();
    let mut lines = vec![format!("{}, gravity {}, steps of {} s", title(scenario), scenario.gravity, steps.join(", "))];
    lines.extend(
        start.moving_floor.map(|_| format!("seen from its room, which moves at {}", vector(start.room_velocity))),
    );
    for (index, it) in scenario.bodies.iter().enumerate() {
        let [friction, restitution] = [it.material.friction, it.material.restitution].map(number);
        let remarks = [
            (start.top_speed(index) > 0.0)
                .then(|| format!(", velocity {}, spin {}", vector(it.velocity), vector(it.spin))),
            it.collides.then(|| format!(", friction {friction}, restitution {restitution}")),
            it.locked_rotation.map(|axis| format!(", locked about {}", ["x", "y", "z"][axis])),
            it.script.as_ref().map(script),
        ];
        lines.push(format!(
            "{} at {}{}",
            body(start, index),
            pose(it.pose),
            remarks.into_iter().flatten().collect::<String>()
        ));
    }
    for (index, it) in scenario.joints.iter().enumerate() {
        let [first, second] = [0, 1].map(|end| pose(start.pose(it.bodies[end]) * it.frames[end]));
        let place = if it.kind == JointKind::Distance { format!("{first} and {second}") } else { first };
        lines.push(format!("{} between {:?} at {place}", joint(index, it), it.bodies));
    }
    for edit in &scenario.edits {
        let change = match &edit.change {
            Change::Teleport(to) => format!("is teleported to {}", pose(*to)),
            Change::Tear(way) => format!("is torn away by {}", vector(*way)),
            Change::Mass(mass) => format!("gets {} kg", number(*mass)),
            Change::Shape(it @ (Geometry::Hull { .. } | Geometry::Compound { .. })) => {
                format!("becomes a {}", variant(it))
            }
            Change::Shape(geometry) => format!("becomes {geometry:?}"),
            Change::Kind(kind) => format!("becomes {kind:?}"),
        };
        lines.push(format!("at {} s body {} {change}", number(edit.time), edit.body));
    }
    lines.join("\n  ")
}
