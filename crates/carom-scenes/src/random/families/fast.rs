//! Things that cross many times their own size in a step, or turn by radians in one.

use core::f32::consts::{FRAC_PI_2, TAU};

use carom_math::d3::*;

use super::joints::Style;
use crate::blueprint::Geometry;
use crate::random::dice::Dice;
use crate::random::draft::{Candidate, Draft, Drawn, GRAVITY, HAIR, only};
use crate::random::joint::{Axis, JointKind, Motor, Spring, TWIST};
use crate::random::scenario::{Kind, Role};
use crate::random::shapes::{THINNEST, cuboid, palette, shape};

/// In meters and in radians a second.
const TOP_SPEED: f32 = 300.0;
const TOP_SPIN: f32 = 200.0;

/// In seconds. What is fast has done its harm by then.
const DURATION: f32 = 1.5;

type Subject = (&'static str, fn(&mut Draft) -> Drawn);

const SUBJECTS: [Subject; 7] = [
    ("bullets", bullets),
    ("throw", throw),
    ("door", door),
    ("car", car),
    ("train", train),
    ("vessel", vessel),
    ("meshes", meshes),
];

pub(super) fn draw(draft: &mut Draft) -> Drawn {
    let (subject, build) = draft.dice.pick(&SUBJECTS);
    draft.scenario.subject = subject;
    build(draft)?;
    draft.limit_mass_ratio();
    draft.scenario.duration = DURATION;
    Ok(())
}

/// A velocity, and a spin at which the rim of a thing of this reach is no faster than [`TOP_SPEED`].
fn launch(dice: &mut Dice, direction: Vec3, reach: f32) -> (Vec3, Vec3) {
    let rate = dice.maybe(0.6, |dice| dice.log(5.0, TOP_SPIN).at_most(TOP_SPEED / reach)).unwrap_or(0.0);
    (direction * dice.log(5.0, TOP_SPEED), dice.spin(1.0).normalize_or(Vec3::Z) * rate)
}

/// Along x, or up to 45° off it.
fn ahead(dice: &mut Dice) -> Vec3 {
    (Vec3::X + dice.direction() * dice.pick(&[0.0, 0.1, 0.7])).normalize()
}

/// Makes the bodies that follow bouncy, with this probability.
fn choose_bounce(draft: &mut Draft, probability: f32) {
    draft.material.restitution = draft.dice.maybe(probability, |dice| dice.range(0.3, 0.95)).unwrap_or(0.0);
}

/// Adds a room that is as high as it is wide, and gives its middle.
fn cube_room(draft: &mut Draft, half: f32) -> Drawn<Vec3> {
    let roughness = draft.dice.pick(&[0.0, 0.1]);
    draft.room(half, 2.0 * half, roughness)?;
    Ok(Vec3::Y * half)
}

/// A thin wall across the whole room, at `x`.
fn partition(draft: &mut Draft, x: f32) -> Drawn {
    let [least, most] = draft.scenario.room.unwrap_or_default();
    let (mut half, mut center) = ((most - least) * 0.5, (most + least) * 0.5);
    (half.x, center.x) = (0.5 * draft.dice.log(THINNEST, 0.05), x);
    draft.fixed(Role::Partition, cuboid(half), center).map(drop)
}

/// Adds a thing in any attitude within `spread` of `middle`, if it finds room there.
fn scatter(draft: &mut Draft, mut thing: Candidate, middle: Vec3, spread: f32) -> Drawn<Option<usize>> {
    for _ in 0..10 {
        let (center, rotation) = (middle + draft.dice.vector() * spread, draft.dice.rotation());
        thing.body.pose = Pose::new(center - rotation * thing.solid.center, rotation);
        if draft.has_room(&thing)? {
            return Ok(Some(draft.add(thing)));
        }
    }
    Ok(None)
}

/// Fires a thing along x from within `spread` of `middle`.
fn fire(draft: &mut Draft, geometry: Geometry, middle: Vec3, spread: f32) -> Drawn {
    let (mut thing, direction) = (draft.candidate(geometry, Vec3::ZERO)?, ahead(&mut draft.dice));
    (thing.body.velocity, thing.body.spin) = launch(&mut draft.dice, direction, thing.solid.reach);
    scatter(draft, thing, middle, spread).map(drop)
}

/// A shape of any kind that is not slim.
fn lump(dice: &mut Dice, size: f32) -> Geometry {
    let (palette, shares) = (palette(dice), Vec3::from([(); 3].map(|()| dice.range(0.25, 0.5))));
    dice.pick(&palette)(dice, shares * size)
}

/// Things of any shape that are fired at a thin wall, past or into loose and fixed plates.
fn bullets(draft: &mut Draft) -> Drawn {
    let half = draft.dice.log(1.0, 10.0);
    let middle = cube_room(draft, half)?;
    partition(draft, 0.5 * half)?;
    for _ in 0..draft.dice.count(0..=2) {
        let (thin, wide) = (0.5 * draft.dice.log(THINNEST, 0.05), half * draft.dice.range(0.1, 0.3));
        let mut plate = draft.candidate(cuboid([thin, wide, wide]), Vec3::ZERO)?;
        if draft.dice.chance(0.4) {
            (plate.body.kind, plate.body.mass) = (Kind::Fixed, 0.0);
        }
        scatter(draft, plate, middle, 0.2 * half)?;
    }
    choose_bounce(draft, 0.6);
    let palette = palette(&mut draft.dice);
    for _ in 0..draft.dice.count(1..=5) {
        let size = draft.dice.log(0.005, 0.3 * half);
        let geometry = shape(&mut draft.dice, &palette, size);
        fire(draft, geometry, middle - Vec3::X * (0.6 * half), 0.2 * half)?;
    }
    Ok(())
}

/// Up to 6 bodies on joints of any kind, which fly along x as one from within `reach` of `middle`.
fn jointed(draft: &mut Draft, middle: Vec3, reach: f32) -> Drawn {
    let dice = &mut draft.dice;
    let (links, palette, along, direction) = (dice.count(2..=6), palette(dice), dice.direction(), ahead(dice));
    let (length, (velocity, spin)) = (2.0 * reach / links as f32, launch(dice, direction, reach));
    let mut last = None;
    for index in 0..links {
        let position = middle + along * ((index as f32 + 0.5) * length - reach);
        let (geometry, rotation) = (shape(&mut draft.dice, &palette, 0.6 * length), draft.dice.rotation());
        let mut link = draft.candidate(geometry, Pose::new(position, rotation))?;
        let arm = link.body.pose.transform_point(link.solid.center) - middle;
        // The ends swing round the middle, and must not pass the top speed either.
        (link.body.velocity, link.body.spin) = (velocity * 0.8 + (spin * 0.2).cross(arm), spin * 0.2);
        if draft.has_room(&link)? {
            let style = Style { springs: 0.0, motors: 0.0, length, weight: GRAVITY * link.body.mass };
            let link = draft.add(link);
            if let Some(last) = last.replace(link) {
                style.join(draft, [last, link], position - along * (0.5 * length));
            }
        }
    }
    Ok(())
}

/// A jointed thing that is thrown at a thin wall.
fn throw(draft: &mut Draft) -> Drawn {
    let half = draft.dice.log(1.0, 8.0);
    let middle = cube_room(draft, half)?;
    partition(draft, 0.5 * half)?;
    choose_bounce(draft, 0.3);
    let reach = half * draft.dice.range(0.1, 0.3);
    jointed(draft, middle - Vec3::X * (0.4 * half), reach)
}

/// A thin door that is shot at, hit by a jointed thing, or slammed into a loose one. In 2D it hangs from its top.
fn door(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (half, thin, is_flat) = (dice.range(0.3, 1.2), 0.5 * dice.log(0.005, 0.06), dice.is_flat);
    let limits = dice.maybe(0.6, |dice| [-dice.range(0.0, 1.5), dice.range(0.1, 1.5)]);
    let middle = cube_room(draft, 4.0 * half)?;
    let (pivot, axis) = if is_flat { (middle + Vec3::Y * half, Vec3::Z) } else { (middle + Vec3::Z * half, Vec3::Y) };
    let (post, leaf) = (draft.anchor(pivot)?, draft.part(cuboid([thin, half, half]), middle, None)?);
    let frame = Pose::new(pivot, if is_flat { Quat::IDENTITY } else { Quat::from_arc(Vec3::X, axis) });
    draft.join(JointKind::Hinge, [post, leaf], frame, only(TWIST, Axis { limits, ..Axis::FREE }));
    choose_bounce(draft, 0.3);
    let (size, start) = (half * draft.dice.log(0.05, 0.6), middle - Vec3::X * (2.0 * half));
    let geometry = lump(&mut draft.dice, size);
    match draft.dice.count(0..=2) {
        0 => fire(draft, geometry, start, 0.6 * half),
        1 => jointed(draft, start, 0.7 * half),
        _ => {
            let spin = axis * draft.dice.log(5.0, TOP_SPIN.at_most(0.5 * TOP_SPEED / half));
            let (door, velocity) = (&mut draft.scenario.bodies[leaf], spin.cross(middle - pivot));
            (door.velocity, door.spin) = (velocity, spin);
            let thing = draft.candidate(geometry, Vec3::ZERO)?;
            scatter(draft, thing, middle + velocity.normalize() * (0.7 * half), 0.3 * half).map(drop)
        }
    }
}

/// A car on sprung wheels that coasts or is driven over curbs and logs.
fn car(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (radius, rate, is_flat) = (dice.log(0.1, 0.5), dice.log(15.0, TOP_SPIN), dice.is_flat);
    let (speed, mass) = (rate * radius, dice.range(2e4, 5e4) * radius * radius * radius);
    let spring = Spring { hertz: dice.log(2.0, 10.0), damping_ratio: dice.range(0.3, 1.0), rest: 0.0 };
    let (wheel_mass, max_force) = (mass * dice.log(0.01, 0.05), mass * GRAVITY * radius * dice.log(0.02, 0.2));
    let mut axes = only(TWIST, Axis::FREE);
    axes[TWIST].motor = dice.maybe(0.4, |_| Motor { target: None, speed: -rate, max_force });
    axes[1] = Axis { spring: Some(spring), ..Axis::between(-0.5 * radius, 0.5 * radius) };
    let (tire, attitude) = match is_flat || dice.chance(0.5) {
        true => (Geometry::Ball { radius }, Quat::IDENTITY),
        false => (Geometry::Cylinder { half_height: 0.3 * radius, radius }, Quat::from_arc(Vec3::Y, Vec3::Z)),
    };
    let road = speed * DURATION;
    draft.room(0.5 * road + 10.0 * radius, 40.0 * radius, 0.0)?;

    let start = Vec3::new(-0.5 * road, radius + HAIR, 0.0);
    let body = cuboid(Vec3::new(6.0, 0.6, 2.5) * radius);
    let chassis = draft.part(body, start + Vec3::Y * (1.7 * radius), Some(mass))?;
    let axle = if is_flat { Quat::IDENTITY } else { Quat::from_axis_angle(Vec3::Y, -FRAC_PI_2) };
    for &side in if is_flat { &[0.0][..] } else { &[-3.0, 3.0] } {
        for end in [-4.0, 4.0] {
            let hub = start + Vec3::new(end, 0.0, side) * radius;
            let wheel = draft.part(tire.clone(), Pose::new(hub, attitude), Some(wheel_mass))?;
            draft.scenario.bodies[wheel].spin = Vec3::Z * -rate;
            draft.join(JointKind::Wheel, [chassis, wheel], Pose::new(hub, axle), axes);
        }
    }
    draft.scenario.bodies[chassis..].iter_mut().for_each(|body| body.velocity = Vec3::X * speed);

    for _ in 0..draft.dice.count(1..=4) {
        let dice = &mut draft.dice;
        let (height, x) = (radius * dice.log(0.05, 0.5), start.x + 9.0 * radius + road * dice.range(0.0, 0.6));
        // It lies under both tracks, or under one.
        let z = if is_flat { 0.0 } else { dice.pick(&[0.0, 5.0]) * radius };
        let bump = match dice.chance(0.5) {
            true => cuboid([radius * dice.range(0.2, 2.0), height, 5.0 * radius]),
            false => Geometry::RoundedCuboid {
                half_extents: [0.1 * height, 0.1 * height, 5.0 * radius],
                radius: 0.9 * height,
            },
        };
        draft.fixed(Role::Part, bump, Vec3::new(x, 0.0, z))?;
    }
    Ok(())
}

/// A room of kinematic walls that keeps its velocity, with cargo that rides on its floor or is thrown about in it.
fn train(draft: &mut Draft) -> Drawn {
    /// Of the cargo against the room, in meters a second.
    const TOP_THROW: f32 = 20.0;
    let half = draft.dice.log(0.5, 3.0);
    let middle = cube_room(draft, half)?;
    draft.scenario.bodies.iter_mut().for_each(|wall| wall.kind = Kind::Kinematic);
    choose_bounce(draft, 0.3);
    for _ in 0..draft.dice.count(1..=6) {
        let size = half * draft.dice.log(0.1, 0.5);
        let (geometry, position) = (lump(&mut draft.dice, size), middle + draft.dice.vector() * (0.5 * half));
        let mut cargo = draft.candidate(geometry, position)?;
        if draft.dice.chance(0.3) {
            cargo.body.velocity = draft.dice.direction() * draft.dice.log(1.0, TOP_THROW);
            scatter(draft, cargo, middle, 0.5 * half)?;
        } else if draft.has_room(&cargo)? {
            draft.set_down(&mut cargo)?;
            draft.add(cargo);
        }
    }
    let direction = if draft.dice.chance(0.6) { Vec3::X } else { draft.dice.direction() };
    let velocity = direction * draft.dice.log(10.0, TOP_SPEED - TOP_THROW);
    draft.scenario.bodies.iter_mut().for_each(|body| body.velocity += velocity);
    Ok(())
}

/// A hollow mesh that is thrown with its cargo, or that is loose or fixed while bullets fly in it and at it.
fn vessel(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let (half, is_thrown, direction) = (dice.log(0.2, 1.5), dice.chance(0.5), ahead(dice));
    let half_extents = [(); 3].map(|()| half * dice.range(1.0, 1.5));
    let middle = cube_room(draft, 6.0 * half)?;
    let pose = Pose::new(middle, draft.dice.rotation());
    let mut shell = draft.candidate(Geometry::HollowCuboid { half_extents }, pose)?;
    (shell.body.role, shell.body.mass) = (Role::Vessel, 0.02 * shell.body.mass);
    if is_thrown {
        (shell.body.velocity, shell.body.spin) = launch(&mut draft.dice, direction, shell.solid.reach);
    } else if draft.dice.chance(0.3) {
        (shell.body.kind, shell.body.mass) = (Kind::Fixed, 0.0);
    }
    let velocity = shell.body.velocity;
    draft.add(shell);
    choose_bounce(draft, 0.4);
    for _ in 0..draft.dice.count(1..=4) {
        let size = half * draft.dice.log(0.05, 0.4);
        let geometry = lump(&mut draft.dice, size);
        if is_thrown {
            let mut cargo = draft.candidate(geometry, Vec3::ZERO)?;
            cargo.body.velocity = velocity;
            scatter(draft, cargo, middle, 0.35 * half)?;
        } else {
            let outside = draft.dice.pick(&[0.0, 0.0, 4.0]) * half;
            fire(draft, geometry, middle - Vec3::X * outside, 0.35 * half)?;
        }
    }
    Ok(())
}

/// Solid meshes that are fired at each other and at a thin wall.
fn meshes(draft: &mut Draft) -> Drawn {
    let half = draft.dice.log(1.0, 6.0);
    let middle = cube_room(draft, half)?;
    partition(draft, 0.5 * half)?;
    choose_bounce(draft, 0.3);
    for index in 0..draft.dice.count(1..=3) {
        let size = half * draft.dice.log(0.02, 0.3);
        let geometry = spindle(&mut draft.dice, size);
        fire(draft, geometry, middle - Vec3::X * (0.3 * half * index as f32), 0.1 * half)?;
    }
    Ok(())
}

/// Two pyramids base to base as a solid mesh, or in 2D their base.
fn spindle(dice: &mut Dice, size: f32) -> Geometry {
    let (sides, half) =
        (dice.count(3..=12) as u32, Vec3::new(1.0, dice.range(0.3, 1.0), dice.log(0.2, 1.0)) * (0.5 * size));
    let corner = |index: u32| {
        let (sin, cos) = libm::sincosf(TAU * index as f32 / sides as f32);
        [half.x * cos, half.y * sin, 0.0]
    };
    let mut vertices: Vec<_> = (0..sides).map(corner).collect();
    if dice.is_flat {
        return Geometry::SolidMesh { vertices, triangles: (2..sides).map(|i| [0, i - 1, i]).collect() };
    }
    vertices.extend([[0.0, 0.0, half.z], [0.0, 0.0, -half.z]]);
    let triangles = (0..sides).flat_map(|i| [[i, (i + 1) % sides, sides], [(i + 1) % sides, i, sides + 1]]).collect();
    Geometry::SolidMesh { vertices, triangles }
}
