//! Structures under a load that is set down or dropped.

use core::f32::consts::FRAC_PI_2;

use carom_math::d3::*;

use crate::blueprint::Geometry;
use crate::random::draft::{Draft, Drawn, GRAVITY, HAIR, MASS_RATIO, only};
use crate::random::joint::{Axis, JointKind, Motor};
use crate::random::scenario::Role;
use crate::random::shapes::{THINNEST, cuboid};

type Structure = (&'static str, fn(&mut Draft) -> Drawn);

const STRUCTURES: [Structure; 7] = [
    ("stack", stack),
    ("wall", wall),
    ("bridge", bridge),
    ("net", net),
    ("chain", chain),
    ("arm", arm),
    ("gripper", gripper),
];

pub(super) fn draw(draft: &mut Draft) -> Drawn {
    let (subject, build) = draft.dice.pick(&STRUCTURES);
    draft.scenario.subject = subject;
    build(draft)?;
    draft.limit_mass_ratio();
    Ok(())
}

/// Adds a load of up to `ratio` times the lightest part's mass.
fn load(draft: &mut Draft, geometry: Geometry, position: Vec3, ratio: f32) -> Drawn<usize> {
    let mass = draft.masses()[0] * draft.dice.log(1.0, ratio);
    let load = draft.part(geometry, position, Some(mass))?;
    draft.scenario.bodies[load].role = Role::Load;
    Ok(load)
}

/// Sets a load down on what is below `above`, or drops it from up to there.
fn burden(draft: &mut Draft, geometry: Geometry, above: Vec3, ratio: f32) -> Drawn {
    let mut probe = draft.candidate(geometry, above)?;
    draft.set_down(&mut probe)?;
    let lift = draft.dice.maybe(0.5, |dice| dice.log(0.05, 1.0)).unwrap_or(0.0);
    load(draft, probe.body.geometry, probe.body.pose.position.lerp(above, lift), ratio).map(drop)
}

/// The mass of a part like this one, so that all parts of a structure can have the same.
fn mass_of(draft: &mut Draft, geometry: &Geometry) -> Drawn<Option<f32>> {
    Ok(Some(draft.candidate(geometry.clone(), Vec3::ZERO)?.body.mass))
}

/// A column of crates, tiles or coins, or in 3D a tower of blocks that are laid crosswise in threes.
fn stack(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (width, is_tower) = (dice.log(0.02, 2.0), !dice.is_flat && dice.chance(0.25));
    let height = (width * if is_tower { 0.2 } else { dice.pick(&[1.0, 1.0, 0.4, 0.08]) }).at_least(THINNEST);
    let (layers, jitter) = (dice.count(1..=if is_tower { 12 } else { 24 }), dice.pick(&[0.0, 0.02]) * width);
    let geometry = match (is_tower, dice.chance(0.3)) {
        (true, _) => cuboid([0.5 * width, 0.5 * height, 0.16 * width]),
        (false, true) => Geometry::Cylinder { half_height: 0.5 * height, radius: 0.5 * width },
        (false, false) => cuboid([0.5 * width, 0.5 * height, 0.5 * width]),
    };
    let (top, mass) = (layers as f32 * (height + HAIR), mass_of(draft, &geometry)?);
    draft.room(top + 2.0 * width, top + 4.0 * width, 0.0)?;
    for layer in 0..layers {
        let mut center = draft.dice.vector() * jitter;
        center.y = (layer as f32 + 0.5) * (height + HAIR);
        let turn = Quat::from_axis_angle(Vec3::Y, if is_tower { FRAC_PI_2 * (layer % 2) as f32 } else { 0.0 });
        for &side in if is_tower { &[-1.0, 0.0, 1.0][..] } else { &[0.0] } {
            draft.part(geometry.clone(), Pose::new(center + turn * Vec3::Z * (side * width / 3.0), turn), mass)?;
        }
    }
    let ratio = draft.dice.pick(&[2.0, MASS_RATIO, MASS_RATIO]);
    burden(draft, cuboid(Vec3::filled(0.5 * width)), Vec3::Y * (top + 2.5 * width), ratio)
}

/// Bricks in a running bond or a pyramid, under a slab.
fn wall(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (height, columns, is_pyramid) = (dice.log(0.02, 1.0), dice.count(2..=7), dice.chance(0.4));
    let (length, rows) = (height * dice.pick(&[1.0, 2.0]), if is_pyramid { columns } else { dice.count(1..=6) });
    let (brick, pitch) = (cuboid([0.5 * length, 0.5 * height, 0.6 * height]), length * dice.pick(&[1.002, 1.05]));
    let (span, top, mass) = (columns as f32 * pitch, rows as f32 * (height + HAIR), mass_of(draft, &brick)?);
    draft.room(1.5 * span, top + 6.0 * height, 0.0)?;
    for row in 0..rows {
        let count = columns - if is_pyramid { row } else { row % 2 };
        for column in 0..count {
            let x = (column as f32 - 0.5 * (count - 1) as f32) * pitch;
            draft.part(brick.clone(), [x, (row as f32 + 0.5) * (height + HAIR), 0.0], mass)?;
        }
    }
    let slab = cuboid([span * draft.dice.range(0.2, 0.6), 0.5 * height, 0.6 * height]);
    burden(draft, slab, Vec3::Y * (top + 4.0 * height), MASS_RATIO)
}

/// How far a parabola that sags by 1 hangs down, at `share` of its span.
fn droop(share: f32) -> f32 {
    4.0 * share * (1.0 - share)
}

/// Hinged planks between two banks, under a crate.
fn bridge(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (planks, pitch, sag) = (dice.count(4..=24), dice.log(0.1, 1.0), dice.log(0.01, 0.15));
    let (span, half_crate) = (planks as f32 * pitch, pitch * dice.range(0.5, 1.2));
    let (plank, level) = (cuboid(Vec3::new(0.42, dice.range(0.04, 0.1), 1.4) * pitch), 0.4 * span);
    let (mass, aside) = (mass_of(draft, &plank)?, draft.dice.signed(0.25) * span);
    draft.room(0.5 * span + 2.0 * pitch, level + 6.0 * pitch, 0.0)?;
    let pin = |index: usize| {
        let share = index as f32 / planks as f32;
        Vec3::new((share - 0.5) * span, level - sag * span * droop(share), 0.0)
    };
    let bank = draft.anchor(pin(0))?;
    let mut last = bank;
    for index in 0..planks {
        let along = pin(index + 1) - pin(index);
        let pose = Pose::new(pin(index) + along * 0.5, Quat::from_axis_angle(Vec3::Z, libm::atan2f(along.y, along.x)));
        let next = draft.part(plank.clone(), pose, mass)?;
        draft.hinge([last, next], pin(index), Axis::FREE);
        last = next;
    }
    draft.hinge([last, bank], pin(planks), Axis::FREE);
    burden(draft, cuboid(Vec3::filled(half_crate)), Vec3::new(aside, level + 4.0 * pitch, 0.0), 1000.0)
}

/// Knots on rods or ropes, held all round, under a ball. In 2D the net hangs in its plane, and is held at its sides.
fn net(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (columns, pitch, sag, is_flat) = (dice.count(3..=6), dice.log(0.05, 0.5), dice.log(0.02, 0.2), dice.is_flat);
    let (rows, slack) = (if is_flat { dice.count(1..=3) } else { columns }, dice.pick(&[0.0, 1.0]));
    let (span, knot) = ((columns + 1) as f32 * pitch, Geometry::Ball { radius: pitch * dice.range(0.15, 0.35) });
    let (level, radius) = (span + 3.0 * pitch, pitch * dice.range(1.0, 1.5));
    let mass = mass_of(draft, &knot)?;
    draft.room(span, level + 6.0 * pitch, 0.0)?;
    // The knots count from 1, and the frame lies around them.
    let point = |column: usize, row: usize| {
        let [u, v] = [column, row].map(|index| index as f32 / (columns + 1) as f32);
        match is_flat {
            true => Vec3::new((u - 0.5) * span, level - sag * span * droop(u) - (row - 1) as f32 * pitch, 0.0),
            false => Vec3::new((u - 0.5) * span, level - sag * span * droop(u) * droop(v), (v - 0.5) * span),
        }
    };
    let frame = draft.anchor(Vec3::Y * level)?;
    for index in 0..rows * columns {
        draft.part(knot.clone(), point(index % columns + 1, index / columns + 1), mass)?;
    }
    let body = |(column, row): (usize, usize)| match (1..=columns).contains(&column) && (1..=rows).contains(&row) {
        true => frame + (row - 1) * columns + column,
        false => frame,
    };
    for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        for ends in [[(column, row), (column + 1, row)], [(column, row), (column, row + 1)]] {
            let is_missing = is_flat && ends.iter().any(|(_, row)| !(1..=rows).contains(row));
            if ends.map(body) != [frame; 2] && !is_missing {
                let points = ends.map(|(column, row)| point(column, row));
                draft.tie(ends.map(body), points, |_, length| Axis::between(length * (1.0 - slack), length));
            }
        }
    }
    burden(draft, Geometry::Ball { radius }, Vec3::Y * (level + 4.0 * pitch), 1000.0)
}

/// A chain that swings a weight, or that is held at both ends and struck by a ball.
fn chain(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (links, pitch, is_struck) = (dice.count(3..=24), dice.log(0.03, 0.5), dice.chance(0.3));
    let (length, radius) = (links as f32 * pitch, pitch * dice.range(0.8, 2.0));
    let tilt = if is_struck || dice.chance(0.3) { 0.0 } else { dice.range(0.0, FRAC_PI_2) };
    let link = Geometry::Capsule { half_height: 0.33 * pitch, radius: pitch * dice.range(0.08, 0.16) };
    let (span, turn, mass) = (length + 4.0 * radius, Quat::from_axis_angle(Vec3::Z, tilt), mass_of(draft, &link)?);
    draft.room(span, span + 2.0 * radius, 0.0)?;
    let point = |links: f32| Vec3::Y * span - turn * Vec3::Y * (links * pitch);
    let hook = draft.anchor(point(0.0))?;
    let mut last = hook;
    for index in 0..links {
        let next = draft.part(link.clone(), Pose::new(point(index as f32 + 0.5), turn), mass)?;
        draft.pin([last, next], point(index as f32));
        last = next;
    }
    let (ball, end) = (Geometry::Ball { radius }, point(links as f32));
    if is_struck {
        // A rope gives it slack, since a straight chain would need an infinite tension to stop anything.
        let slack = length * draft.dice.log(0.01, 0.2);
        draft.tie([last, hook], [end, end - Vec3::Y * pitch], |_, rope| Axis::between(0.0, rope + slack));
        let start = point(links as f32 * draft.dice.range(0.2, 0.8)) - Vec3::X * (radius + pitch);
        let ball = load(draft, ball, start, MASS_RATIO)?;
        draft.scenario.bodies[ball].velocity.x = libm::sqrtf(GRAVITY * length) * draft.dice.range(0.5, 2.0);
    } else {
        let weight = load(draft, ball, point(links as f32 + radius / pitch), MASS_RATIO)?;
        draft.pin([last, weight], end);
    }
    Ok(())
}

/// A level arm on motors that holds a load at its tip, or moves it. The motors may be too weak for that.
fn arm(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (links, pitch) = (dice.count(1..=5), dice.log(0.1, 1.5));
    let (link, span) = (cuboid(Vec3::new(0.45, 0.06, 0.06) * pitch), (links + 1) as f32 * pitch);
    let (mass, point) = (mass_of(draft, &link)?, |links: f32| Vec3::new(links * pitch, span, 0.0));
    draft.room(span, 2.0 * span, 0.0)?;
    let mut bodies = vec![draft.anchor(point(0.0))?];
    for index in 0..links {
        bodies.push(draft.part(link.clone(), point(index as f32 + 0.5), mass)?);
    }
    let held = load(draft, cuboid(Vec3::filled(0.2 * pitch)), point(links as f32 + 0.2), 300.0)?;
    draft.join(JointKind::Weld, [bodies[links], held], point(links as f32).into(), [Axis::LOCKED; 6]);
    let weight = GRAVITY * draft.scenario.bodies.iter().map(|body| body.mass).sum::<f32>();
    for (index, pair) in bodies.windows(2).enumerate() {
        let (dice, pair, at) = (&mut draft.dice, [pair[0], pair[1]], point(index as f32));
        let target = Some(dice.maybe(0.4, |dice| dice.signed(1.0)).unwrap_or(0.0));
        let motor = Motor { target, speed: dice.range(0.5, 3.0), max_force: weight * span * dice.log(0.3, 5.0) };
        let twist = Axis { motor: Some(motor), ..Axis::between(-2.0, 2.0) };
        if !dice.is_flat && dice.chance(0.4) {
            let upright = Pose::new(at, Quat::from_arc(Vec3::X, Vec3::Y));
            draft.join(JointKind::Hinge, pair, upright, only(crate::random::TWIST, twist));
        } else {
            draft.hinge(pair, at, twist);
        }
    }
    Ok(())
}

/// Two light fingers on sliders that close on a thing, with up to 300 times its weight.
fn gripper(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let half = dice.log(0.005, 0.25);
    let round = [Geometry::Ball { radius: half }, Geometry::Cylinder { half_height: half, radius: half }];
    let thing = round.get(dice.count(0..=3)).cloned().unwrap_or(cuboid(Vec3::filled(half)));
    let (pad, gap, center) =
        ((half * dice.range(0.1, 0.4)).at_least(0.5 * THINNEST), half * dice.log(0.005, 0.1), Vec3::Y * (6.0 * half));
    let (finger, speed) = (cuboid([pad, 1.5 * half, half]), dice.log(0.05, 1.0));
    draft.room(6.0 * half, 12.0 * half, 0.0)?;
    let (palm, thing) = (draft.anchor(center)?, draft.part(thing, center, None)?);
    draft.scenario.bodies[thing].role = Role::Load;
    let held = draft.scenario.bodies[thing].mass;
    let (mass, max_force) = (held * draft.dice.log(0.03, 3.0), GRAVITY * held * draft.dice.log(1.0, 300.0));
    for side in [-1.0, 1.0] {
        let at = center + Vec3::X * (side * (half + gap + pad));
        let finger = draft.part(finger.clone(), at, Some(mass))?;
        let motor = Some(Motor { target: None, speed: -side * speed, max_force });
        draft.join(JointKind::Slider, [palm, finger], at.into(), only(0, Axis { motor, ..Axis::between(-half, half) }));
    }
    Ok(())
}
