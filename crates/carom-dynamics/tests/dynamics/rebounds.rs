//! Light things give back neither the blow of a heavy one, nor the load that it has been.

use crate::stage::*;
use crate::variety::*;
use carom_dynamics::{FixedJoint, Motor, SliderJoint};

const MASSES: [f32; 4] = [2.0, 15.0, 60.0, 250.0];
const SPEEDS: [f32; 4] = [2.5, 5.0, 7.0, 10.5];

/// The fastest that a crate of this mass rises, over the speed at which it has landed on a top at this height.
fn rebound<S: Dim>(world: &mut World<S>, [x, top]: [f32; 2], mass: f32, speed: f32) -> f32 {
    world.run(20);
    let body = dynamic(cuboid([0.2, 0.12, 0.2]), [x, top + 0.19, 0.0]).mass(mass);
    let id = world.add(body.velocity(S::vector([0.0, -speed, 0.0]))).unwrap();
    worst(world, 20, |world| world.get(id).velocity()[1]) / speed
}

/// A blow late in a step is only in part taken back, so this bounds the mean.
fn a_heavy_crate_hardly_bounces_off_a_drum_or_an_end_stop<S: Dim>() {
    let mut tally = Tally::default();
    for (support, mass) in (0..3).flat_map(|it| [15.0, 40.0, 120.0].map(|mass| (it, mass))) {
        let rebounds = (2..14u8).map(|speed| {
            let mut world = world_with_floor::<S>();
            let (shelf, frame) = (dynamic(cuboid([0.5, 0.03, 0.3]), [0.0, 1.0, 0.0]).mass(1.0), Body::fixed());
            let place = if support == 0 {
                world.add(dynamic(Shape::cylinder(0.35, 0.25).unwrap(), [0.0, 0.35, 0.0]).mass(1.0)).unwrap();
                [0.0, 0.7]
            } else {
                let [shelf, frame] = [shelf, frame].map(|body| world.add(body).unwrap());
                let up = S::vector([0.0, 1.0, 0.0]);
                match support {
                    1 => world.join(frame, shelf, SliderJoint::<S>::new(up, up).limits(0.0..=0.3)).map(drop),
                    _ => world.join(frame, shelf, S::hinge([-0.5, 1.0, 0.0]).limits(0.0..=1.0)).map(drop),
                }
                .unwrap();
                [if support == 1 { 0.0 } else { 0.25 }, 1.03]
            };
            rebound(&mut world, place, mass, speed.into())
        });
        tally.check(rebounds.sum::<f32>() / 12.0, 0.05, (support, mass));
    }
    tally.finish();
}

fn a_row_of_links_throws_no_crate_back<S: Dim>() {
    let mut tally = Tally::default();
    for (kind, count) in (0..3).flat_map(|kind| [2u8, 4].map(|count| (kind, count))) {
        for (mass, speed) in MASSES.into_iter().flat_map(|mass| SPEEDS.map(|speed| (mass, speed))) {
            let mut world = World::<S>::default();
            let mut last = world.add(Body::fixed()).unwrap();
            for x in (0..count).map(|it| 0.5 * f32::from(it)) {
                let link = world.add(dynamic(cuboid([0.25, 0.04, 0.25]), [x + 0.25, 0.0, 0.0]).mass(1.5)).unwrap();
                let (hinge, brake) = (S::hinge([x, 0.0, 0.0]), Motor::velocity(0.0).max_force(1e9));
                match kind {
                    0 => world.join(last, link, FixedJoint::<S>::new(S::vector([x, 0.0, 0.0]))).map(drop),
                    1 => world.join(last, link, hinge.limits(0.0..=1.0)).map(drop),
                    _ => world.join(last, link, hinge.motor(brake)).map(drop),
                }
                .unwrap();
                last = link;
            }
            let share = rebound(&mut world, [0.5 * f32::from(count) - 0.25, 0.04], mass, speed);
            tally.check(share, 0.2, (kind, count, mass, speed));
        }
    }
    tally.finish();
}

fn a_light_stool_throws_no_crate_back<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, speed) in MASSES.into_iter().flat_map(|mass| SPEEDS.map(|speed| (mass, speed))) {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].into_iter().take(2 * S::DIM - 2);
        let legs = corners.map(|[x, z]| (pose::<S>([0.22 * x, 0.2, 0.2 * z]), cuboid([0.025, 0.2, 0.025])));
        let stool = Shape::compound(legs.chain([(pose([0.0, 0.4, 0.0]), cuboid([0.25, 0.02, 0.25]))])).unwrap();
        let mut world = world_with_floor::<S>();
        world.add(dynamic(stool, [0.0; 3]).mass(1.5)).unwrap();
        tally.check(rebound(&mut world, [0.0, 0.42], mass, speed), 0.15, (mass, speed));
    }
    tally.finish();
}

fn a_chain_takes_a_jerk_and_closes_again<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, speed) in MASSES.into_iter().flat_map(|mass| SPEEDS.map(|speed| (mass, speed))) {
        let mut world = World::new(sleepless::<S>()).unwrap();
        let mut last = world.add(Body::fixed()).unwrap();
        for (y, mass) in (0..7u8).map(|it| (-0.3 * f32::from(it), if it == 6 { mass } else { 0.5 })) {
            let link = world.add(dynamic(cuboid([0.04, 0.13, 0.04]), [0.0, y - 0.15, 0.0]).mass(mass)).unwrap();
            S::pin(&mut world, [std::mem::replace(&mut last, link), link], [0.0, y, 0.0]).unwrap();
        }
        world.run(30);
        world.edit(last).set_velocity(S::vector([0.0, -speed, 0.0])).unwrap();
        tally.check(worst(&mut world, 120, |world| world.get(last).velocity()[1]) / speed, 0.2, ("jerk", mass, speed));
        tally.check((-1.95 - world.height(last)) / 7.0, 0.001, ("gap", mass, speed));
    }
    tally.finish();
}

fn a_stack_does_not_hop_when_its_load_is_gone<S: Dim>() {
    let mut tally = Tally::default();
    for (count, ratio) in [2, 5, 11].into_iter().flat_map(|it| [50.0, 200.0, 700.0, 4e3].map(|ratio| (it, ratio))) {
        for edit in 0..4 {
            let mut world = world_with_floor::<S>();
            let cubes = tower(&mut world, 0.0, count + 1);
            let (load, top) = (cubes[usize::from(count)], cubes[usize::from(count) - 1]);
            let mass = world.get(top).mass();
            world.edit(load).set_mass(ratio * mass).unwrap();
            world.run(100);
            match edit {
                0 => world.remove(load).map(drop),
                1 => world.edit(load).set_mass(mass).map(drop),
                2 => world.edit(load).set_position(S::vector([5.0, 0.5, 0.0])).map(drop),
                _ => world.edit(load).set_velocity(S::vector([0.0, 7.0, 0.0])).map(drop),
            }
            .unwrap();
            tally.check(worst(&mut world, 20, |world| world.get(top).velocity()[1]), 0.15, (count, ratio, edit));
        }
    }
    tally.finish();
}

/// Any spring feels twice a load that comes on at once. These also begin soft, and let it fall a little.
fn a_new_chain_is_hardly_jerked_by_its_load<S: Dim>() {
    let mut tally = Tally::default();
    for (count, mass) in [2u8, 7, 16, 24].into_iter().flat_map(|it| MASSES.map(|mass| (it, mass))) {
        let mut world = World::<S>::default();
        let mut last = world.add(Body::fixed()).unwrap();
        for (y, mass) in (0..=count).map(|it| (-0.3 * f32::from(it), if it == count { mass } else { 0.5 })) {
            let link = world.add(dynamic(cuboid([0.04, 0.13, 0.04]), [0.0, y - 0.15, 0.0]).mass(mass)).unwrap();
            S::pin(&mut world, [std::mem::replace(&mut last, link), link], [0.0, y, 0.0]).unwrap();
        }
        let pull = worst(&mut world, 30, |world| world.joints().map(|it| it.force().length()).fold(0.0, f32::at_least));
        tally.check(pull / (G * (mass + 0.5 * f32::from(count))), 3.0, (count, mass));
    }
    tally.finish();
}

in_2d_and_3d!(
    a_new_chain_is_hardly_jerked_by_its_load,
    a_heavy_crate_hardly_bounces_off_a_drum_or_an_end_stop,
    a_row_of_links_throws_no_crate_back,
    a_light_stool_throws_no_crate_back,
    a_chain_takes_a_jerk_and_closes_again,
    a_stack_does_not_hop_when_its_load_is_gone,
);
