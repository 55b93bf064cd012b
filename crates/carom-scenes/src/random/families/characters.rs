//! Characters that walk at random among loose bodies and each other, over stairs and slopes or things that move.

use core::f32::consts::PI;

use carom_math::d3::*;

use crate::blueprint::Geometry;
use crate::random::draft::{Candidate, Draft, Drawn};
use crate::random::scenario::{Kind, Role};
use crate::random::script::{Cue, Script};
use crate::random::shapes::{cuboid, palette, shape};

/// In meters: the room's height, and half the width of its middle, where all things start.
const HEIGHT: f32 = 14.0;
const MIDDLE: f32 = 4.0;

/// Half the width of a room with a kinematic body. All that is loose fits in a row beside that, so nothing is crushed.
const WIDE: f32 = 16.0;

/// How far blocks reach below the floor, so that nothing gets under them.
const ROOT: f32 = 1.0;

pub(super) fn draw(draft: &mut Draft) -> Drawn {
    type Set = fn(&mut Draft) -> Drawn;
    let sets: [(&str, Set); 7] = [
        ("stairs", stairs),
        ("slopes", slopes),
        ("crowd", crowd),
        ("platform", platform),
        ("lift", lift),
        ("pusher", pusher),
        ("truck", truck),
    ];
    let (subject, set) = draft.dice.pick(&sets);
    draft.scenario.subject = subject;
    set(draft)?;

    let palette = palette(&mut draft.dice);
    for _ in 0..draft.dice.count(0..=6) {
        let size = draft.dice.log(0.08, 1.0);
        let (geometry, rotation) = (shape(&mut draft.dice, &palette, size), draft.dice.rotation());
        let mut thing = draft.candidate(geometry, Pose::new(Vec3::ZERO, rotation))?;
        thing.body.mass = thing.body.mass.clamp(0.5, 2000.0) * draft.dice.log(0.1, 1.0);
        thing.body.material.restitution = draft.dice.range(-0.8, 0.8).at_least(0.0);
        place(draft, thing)?;
    }
    for _ in 0..draft.dice.count(if subject == "crowd" { 3..=6 } else { 1..=3 }) {
        character(draft)?;
    }
    draft.limit_mass_ratio();
    Ok(())
}

fn spot(draft: &mut Draft) -> Vec3 {
    draft.dice.vector().scale(Vec3::new(MIDDLE, 0.0, 0.4 * MIDDLE))
}

/// Sets a body down somewhere in the middle, unless it finds no room.
fn place(draft: &mut Draft, mut thing: Candidate) -> Drawn {
    thing.body.pose.position = spot(draft) + Vec3::Y * (0.5 * HEIGHT);
    if draft.has_room(&thing)? {
        draft.set_down(&mut thing)?;
        draft.add(thing);
    }
    Ok(())
}

fn character(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (radius, half_height) = (dice.range(0.2, 0.4), dice.range(0.5, 1.0));
    let geometry = match dice.count(0..=3) {
        0 => cuboid([radius, half_height, radius]),
        1 => Geometry::Cylinder { half_height, radius },
        _ => Geometry::Capsule { half_height: half_height - radius, radius },
    };
    let (mut cues, mut time) = (Vec::new(), 0.0);
    while time < draft.scenario.duration {
        // Half of its ways lead over where something lay at the start.
        let things = draft.scenario.bodies.iter().filter(|body| body.role == Role::Part);
        let mut goals: Vec<_> = things.map(|body| body.pose.position).collect();
        (0..goals.len().max(1)).for_each(|_| goals.push(spot(draft)));
        let dice = &mut draft.dice;
        let jump = dice.maybe(0.2, |dice| dice.range(2.0, 6.0)).unwrap_or(0.0);
        cues.push(Cue { time, goal: dice.pick(&goals), speed: dice.log(0.7, 8.0), jump });
        time += dice.log(0.2, 2.5);
    }
    let mut figure = draft.candidate(geometry, Vec3::ZERO)?;
    let dice = &mut draft.dice;
    let (push_force, gap) = (dice.log(300.0, 5000.0), dice.pick(&[0.01, 0.01, 0.003, 0.04]));
    (figure.body.kind, figure.body.mass) = (Kind::Kinematic, dice.log(30.0, 150.0));
    figure.body.script = Some(Script::Walk { push_force, gap, cues });
    place(draft, figure)
}

/// Adds a fixed block across the middle.
fn block(draft: &mut Draft, [x, half_width, half_depth]: [f32; 3], [bottom, top]: [f32; 2]) -> Drawn<usize> {
    let geometry = cuboid([half_width, 0.5 * (top - bottom), half_depth]);
    draft.fixed(Role::Part, geometry, Vec3::new(x, 0.5 * (top + bottom), 0.0))
}

fn stairs(draft: &mut Draft) -> Drawn {
    draft.room(MIDDLE + 1.5, HEIGHT, 0.0)?;
    let dice = &mut draft.dice;
    let (rise, tread, half_depth) = (dice.range(0.08, 0.4), dice.range(0.2, 0.5), dice.range(0.6, MIDDLE));
    let count = dice.count(1..=6);
    for step in 0..count {
        let half_width = 0.5 + tread * (count - 1 - step) as f32;
        block(draft, [0.0, half_width, half_depth], [-ROOT, rise * (step + 1) as f32])?;
    }
    Ok(())
}

/// Rough ground, and a few slabs that lean out of it at any angle.
fn slopes(draft: &mut Draft) -> Drawn {
    let roughness = draft.dice.pick(&[0.05, 0.3, 0.8]);
    draft.room(MIDDLE + 1.5, HEIGHT, roughness)?;
    for _ in 0..draft.dice.count(1..=3) {
        let (position, dice) = (spot(draft), &mut draft.dice);
        let geometry = cuboid([dice.range(1.0, 3.0), dice.log(0.02, 0.5), dice.range(0.5, 2.0)]);
        let rotation = dice.yaw() * Quat::from_axis_angle(Vec3::Z, dice.signed(1.2));
        let slab = draft.fixed(Role::Part, geometry, position)?;
        draft.scenario.bodies[slab].pose.rotation = rotation;
    }
    Ok(())
}

fn crowd(draft: &mut Draft) -> Drawn {
    draft.room(MIDDLE + 1.0, HEIGHT, 0.05)
}

/// Adds a block that goes by `travel` and back, at up to `speed`.
fn mover(draft: &mut Draft, plan: [f32; 3], span: [f32; 2], (travel, speed, spin): (Vec3, f32, f32)) -> Drawn {
    draft.room(WIDE, HEIGHT, 0.0)?;
    let index = block(draft, plan, span)?;
    let body = &mut draft.scenario.bodies[index];
    let period = PI * travel.length() / speed;
    (body.kind, body.script) = (Kind::Kinematic, Some(Script::Course { travel, period, spin }));
    Ok(())
}

fn platform(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (half, top, speed) = (dice.range(1.0, 2.5), dice.range(0.05, 0.5), dice.log(0.5, 8.0));
    let spin = if dice.is_flat || dice.chance(0.5) { 0.0 } else { dice.signed(2.0) };
    let travel = dice.yaw() * Vec3::X * dice.range(1.0, 3.0);
    mover(draft, [0.0, half, half], [-ROOT, top], (travel, speed, spin))
}

/// A piston that rises out of the floor.
fn lift(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (half, rise, speed) = (dice.range(1.0, 2.5), dice.range(1.0, 4.0), dice.log(0.5, 6.0));
    mover(draft, [0.0, half, half], [-ROOT - rise, 0.1], (Vec3::Y * rise, speed, 0.0))
}

/// A wall that sweeps over half of the middle or more.
fn pusher(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (plan, speed) = ([-MIDDLE - 1.0, dice.log(0.01, 0.3), dice.range(1.0, 3.0)], dice.log(1.0, 30.0));
    let travel = Vec3::X * (MIDDLE * dice.range(1.2, 2.2));
    mover(draft, plan, [-ROOT, 4.0], (travel, speed, 0.0))
}

/// A heavy box or ball that slides or rolls through the middle.
fn truck(draft: &mut Draft) -> Drawn {
    let half_width = draft.dice.range(MIDDLE + 5.0, WIDE);
    draft.room(half_width, HEIGHT, 0.0)?;
    let dice = &mut draft.dice;
    let height = dice.range(0.4, 1.2);
    let geometry = if dice.chance(0.7) { cuboid([1.5, height, 1.2]) } else { Geometry::Ball { radius: height } };
    let (mass, speed, friction) = (dice.log(50.0, 5000.0), dice.log(2.0, 30.0), dice.pick(&[0.0, 0.01, 0.1]));
    let index = draft.part(geometry, Vec3::new(-MIDDLE - 3.0, height + 0.001, 0.0), Some(mass))?;
    let body = &mut draft.scenario.bodies[index];
    (body.role, body.velocity, body.material.friction) = (Role::Load, Vec3::X * speed, friction);
    Ok(())
}
