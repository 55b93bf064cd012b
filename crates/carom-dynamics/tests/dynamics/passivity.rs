//! Joints give back no more energy than they took, also where the substeps cannot keep them closed.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;
use carom_dynamics::{BallJoint, FixedJoint, Spring};
use carom_math::{D3, Real};

fn ghost<S: Dim>(shape: Shape<S>, mass: f32, position: [f32; 3]) -> Body<S> {
    let density = mass / shape.mass_properties(1.0).unwrap().mass;
    dynamic(Collider::new(shape).density(density).layers(Layers::new(0, 0)), position)
}

/// The most energy that a world gains in so many steps.
fn gain<S: Dim>(world: &mut World<S>, steps: u32) -> f32 {
    let start = energy(world);
    worst(world, steps, |world| energy(world) - start)
}

fn heavy_bodies_on_a_light_hub_gain_no_energy<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..8 {
        let (mut dice, mut world) = (Dice::new(seed), World::new(sleepless::<S>()).unwrap());
        let (wall, hub) =
            (world.add(Body::fixed()).unwrap(), world.add(ghost(cube(0.06), 1.0, [0.4, 0.0, 0.0])).unwrap());
        world.join(wall, hub, S::hinge([0.0; 3]).limits(-0.9..=0.9)).unwrap();
        let (mass, count) = (dice.pick(&[20.0, 60.0]), 3 + seed as u8 % 2);
        for index in 0..count {
            let (y, x) = (1.6 * f32::from(index) + 0.3 * seed as f32).sine_cosine();
            let at = |way: f32| [0.4 + way * x, way * y, way * (0.5 - 0.4 * f32::from(index))];
            let weight = world.add(ghost(cube(0.08), mass, at(0.6))).unwrap();
            match dice.below(2) {
                0 => _ = world.join(hub, weight, FixedJoint::new(S::vector(at(0.3)))).unwrap(),
                _ => _ = world.join(hub, weight, S::hinge(at(0.3))).unwrap(),
            }
        }
        tally.check(gain(&mut world, 70) / (mass * f32::from(count) * G), 0.02, seed);
    }
    tally.finish();
}

/// The bead is 30 to 70 of its radii from the hinge, and has to stop a ball of thousands of times its mass.
fn a_bead_on_a_long_arm_hits_a_wall<S: Dim>() {
    let mut tally = Tally::default();
    for (radius, speed, lift) in
        [(0.001, 70.0, 0.02), (0.001, 140.0, 0.07), (0.0025, 90.0, -0.04), (0.0015, 40.0, 0.05)]
    {
        let mut world = weightless::<S>();
        world.add(fixed(cuboid([0.005, 9.0, 9.0]), [1.0, 0.0, 0.0])).unwrap();
        let velocity = S::vector([speed, -0.4 * speed, 0.0]);
        let [ball, bead] = [(0.04, [0.0; 3]), (radius, [0.14, lift, 0.0])].map(|(radius, at)| {
            world.add(dynamic(Collider::new(ball(radius)).friction(0.9), at).velocity(velocity)).unwrap()
        });
        world.join(ball, bead, S::hinge([0.07, 0.5 * lift, 0.0]).limits(-0.7..=0.35)).unwrap();
        let start = totals(&world).2;
        tally.check(worst(&mut world, 6, |world| totals(world).2) / start, 1.001, ("energy", radius, speed));
        tally.check(world.get(bead).position()[0], 1.0, ("place", radius, speed));
    }
    tally.finish();
}

/// Along the slide the bob has almost no mass while it swings out, and all of it when it hangs straight.
fn a_pendulum_on_a_sprung_slide_does_not_pump_its_spring<S: Dim>() {
    let mut tally = Tally::default();
    for (hertz, length) in [(1.5, 0.4), (4.0, 0.25), (11.0, 0.6)] {
        let mut world = World::new(sleepless::<S>()).unwrap();
        let (wall, bob) =
            (world.add(Body::fixed()).unwrap(), world.add(ghost(ball(0.02), 2.0, [length, 0.0, 0.0])).unwrap());
        world.join(wall, bob, S::wheel([0.0; 3]).spring(Spring::new(hertz, 0.0))).unwrap();
        tally.check(gain(&mut world, 400) / (2.0 * G * length), 0.02, (hertz, length));
    }
    tally.finish();
}

/// The load twists the rod about its length, where it has next to no inertia.
#[test]
fn a_thin_rod_bears_a_weight_against_two_limits() {
    let mut tally = Tally::default();
    for (girth, mass, side) in [(0.008, 70.0, 0.3), (0.015, 30.0, -0.2), (0.005, 12.0, 0.25)] {
        let mut world = World::new(sleepless::<D3<f32>>()).unwrap();
        let wall = world.add(Body::fixed()).unwrap();
        let rod = world.add(ghost(cuboid([0.28, girth, girth]), 0.8, [0.5, 0.0, 0.1])).unwrap();
        let weight = world.add(ghost(cube(0.25), mass, [0.6, 0.0, side + side])).unwrap();
        let socket = BallJoint::along([0.0; 3], [1.0, 0.0, 0.0]).cone(0.7).twist_limits(-0.5..=0.35);
        world.join(wall, rod, socket).unwrap();
        world.join(rod, weight, D3::hinge([0.55, 0.0, side])).unwrap();
        tally.check(gain(&mut world, 90) / (mass * G), 0.02, (girth, mass));
    }
    tally.finish();
}

/// A small body on a long arm slips along its cone by turning about the arm, until that leads no further.
#[test]
fn a_long_lever_that_jams_on_its_cone_gains_no_energy() {
    let mut tally = Tally::default();
    for seed in 0..60 {
        let (mut dice, mut world) = (Dice::new(seed), World::new(sleepless::<D3<f32>>()).unwrap());
        let (length, lean) = (dice.pick(&[0.7, 2.0, 4.0]), 0.9 + 0.02 * seed as f32);
        let (sine, cosine) = lean.sine_cosine();
        let place = [0.75 * cosine, 0.4 + 0.05 * (seed % 7) as f32, 0.75 * sine].map(|part| part * length);
        let bob = ghost(cuboid([0.012, 0.02, 0.009].map(|half| half * length)), 30.0, place);
        let (wall, bob) = (world.add(Body::fixed()).unwrap(), world.add(bob).unwrap());
        world.join(wall, bob, BallJoint::along([0.0; 3], [1.0, 0.0, 0.0]).cone(dice.pick(&[0.3, 0.5]))).unwrap();
        tally.check(gain(&mut world, 130) / (30.0 * G * length), 0.02, seed);
    }
    tally.finish();
}

fn a_joint_that_closes_pulls_nothing_through_a_wall<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..60 {
        let (mut dice, mut world) = (Dice::new(seed), World::new(sleepless::<S>()).unwrap());
        let (half, way) = (dice.pick(&[0.004, 0.015, 0.06]), dice.between(1.2, 2.5));
        let parts = [([0.0, -0.01, 0.0], [9.0, 0.01, 9.0]), ([1.0, 0.0, 0.0], [0.003, 9.0, 9.0])];
        let room = Shape::compound(parts.map(|(at, half)| (pose(at), cuboid::<S>(half)))).unwrap();
        world.add(fixed(if seed % 2 == 0 { as_mesh(&room, false) } else { room }, [0.0; 3])).unwrap();
        let (post, shape) = (world.add(Body::fixed()).unwrap(), dice.pick(&solids(half)));
        let bob = world.add(dynamic(shape, [0.0, half, 0.0])).unwrap();
        S::pin(&mut world, [post, bob], [0.0, half, 0.0]).unwrap();
        world.edit(bob).set_position(S::vector([way, half, 0.0])).unwrap();
        tally.check(worst(&mut world, 60, |world| 1.003 - world.get(bob).position()[0]), 0.0, seed);
    }
    tally.finish();
}

/// It presses on for as long as the wall is there, but no harder with time.
fn a_joint_that_is_torn_across_a_wall_winds_nothing_up<S: Dim>() {
    let mut tally = Tally::default();
    for (half, length, steps) in [(0.02, 0.5, 200), (0.1, 0.3, 90), (0.006, 1.2, 300), (0.05, 2.0, 150)] {
        let mut world = weightless::<S>();
        let wall = world.add(fixed(cuboid([0.1, 5.0, 5.0]), [length + 1.0, 0.0, 0.0])).unwrap();
        let (post, bob) =
            (world.add(Body::fixed()).unwrap(), world.add(dynamic(cube(half), [length, 0.0, 0.0])).unwrap());
        world.join(post, bob, S::hinge([0.0; 3])).unwrap();
        world.edit(bob).set_position(S::vector([length + 1.3, 0.0, 0.0])).unwrap();
        world.run(steps);
        tally.check(length + 1.1 - world.get(bob).position()[0], 0.0, ("place", half, length));
        world.remove(wall).unwrap();
        tally.check(worst(&mut world, 120, |world| world.get(bob).velocity().length()), 10.0, ("speed", half, length));
    }
    tally.finish();
}

fn small_weights_on_long_arms_keep_their_joints_closed<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..40 {
        let (mut dice, mut world) = (Dice::new(seed), World::new(sleepless::<S>()).unwrap());
        let (mut last, mut anchor, mut hinges) = (world.add(Body::fixed()).unwrap(), [0.0; 3], Vec::new());
        for _ in 0..3 {
            let (arm, mass) = (dice.within(1.5), dice.pick(&[1.0, 30.0, 500.0]));
            let place = std::array::from_fn(|axis| anchor[axis] + arm[axis]);
            let bob = world.add(ghost(cube(dice.between(0.02, 0.08)), mass, place)).unwrap();
            hinges.push(world.join(last, bob, S::hinge(anchor).limits(-0.6..=0.4)).unwrap());
            (last, anchor) = (bob, place);
        }
        let gap = |world: &World<S>, hinge| world.joint(hinge).unwrap().relative_pose().position.length();
        let widest = worst(&mut world, 120, |world| hinges.iter().map(|&it| gap(world, it)).fold(0.0, f32::at_least));
        tally.check(widest, SLOP, seed);
    }
    tally.finish();
}

/// It takes so many substeps that the rounding of the bob's velocity matters.
fn a_very_heavy_bob_swings_no_higher_and_higher<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, length) in [2e3, 6e3, 1e4].into_iter().flat_map(|it| [0.4, 1.3].map(|length| (it, length))) {
        let mut world = World::<S>::default();
        let ceiling = world.add(Body::fixed()).unwrap();
        let link = world.add(ghost(cuboid([0.45 * length, 0.02, 0.02]), 1.0, [0.5 * length, 0.0, 0.0])).unwrap();
        let bob = world.add(ghost(ball(0.05), mass, [length, 0.0, 0.0])).unwrap();
        S::pin(&mut world, [ceiling, link], [0.0; 3]).unwrap();
        S::pin(&mut world, [link, bob], [length, 0.0, 0.0]).unwrap();
        tally.check(worst(&mut world, 1200, |world| world.height(bob)) / length, 0.02, (mass, length));
    }
    tally.finish();
}

/// The pull that closes the joint would swing so small a body many times over in a substep.
fn a_lever_that_is_torn_off_its_slide_comes_back_slowly<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..400 {
        let (mut dice, mut world) = (Dice::new(seed), weightless::<S>());
        let (length, size) = (dice.between(0.5, 6.0), dice.between(0.006, 0.02));
        let arm = S::vector(dice.within(1.0)).normalize() * length;
        let bob = ghost(cube(size * length), dice.pick(&[0.3, 40.0, 3e3]), [0.0; 3]).position(arm);
        let (wall, bob) = (world.add(Body::fixed()).unwrap(), world.add(bob).unwrap());
        match seed % 4 {
            0 => _ = world.join(wall, bob, S::hinge([0.0; 3])).unwrap(),
            _ => _ = world.join(wall, bob, S::wheel([0.0; 3]).limits(-0.5 * length..=0.3 * length)).unwrap(),
        }
        world.run(2);
        let way = if seed % 2 == 0 { arm * dice.between(-15.0, 15.0) } else { S::vector(dice.within(15.0 * length)) };
        world.edit(bob).set_position(arm + way).unwrap();
        tally.check(worst(&mut world, 40, |world| world.get(bob).velocity().length()), 15.0, seed);
    }
    tally.finish();
}

/// The forearm is put deep into the body, where its joints hold it. The jam has to stay as slack as it began.
fn a_limb_that_is_jammed_in_its_body_winds_nothing_up<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..10 {
        let (mut dice, mut world) = (Dice::new(seed), world_on(slab(9.0), sleepless::<S>()));
        let (depth, mass) = (dice.between(0.03, 0.08), dice.between(1.0, 4.0));
        let body = world.add(dynamic(cuboid([0.3, 0.12, 0.2]), [0.0, 0.12, 0.0]).mass(30.0)).unwrap();
        let upper = world.add(dynamic(cuboid([0.03, 0.1, 0.03]), [0.25, 0.3, 0.0]).mass(mass)).unwrap();
        let lower = world.add(dynamic(cuboid([0.15, 0.04, 0.04]), [0.05, 0.28 - depth, 0.0]).mass(mass)).unwrap();
        world.join(body, upper, FixedJoint::new(S::vector([0.25, 0.24, 0.0]))).unwrap();
        world.join(upper, lower, S::hinge([0.22, 0.28 - depth, 0.0]).limits(-0.02..=0.02)).unwrap();
        let pull = |world: &World<S>| world.joints().map(|it| it.force().length()).fold(0.0, f32::at_least);
        let mut shaken = |steps: u32| {
            let kicks = (0..steps / 5).map(|_| {
                world.edit(body).set_angular_velocity(S::spin(dice.within(2.0))).unwrap();
                worst(&mut world, 5, pull)
            });
            kicks.fold(0.0, f32::at_least)
        };
        // Overlaps open with the force of the lowest tier, which is some kilonewtons here.
        tally.check(shaken(400), 1e5, seed);
    }
    tally.finish();
}

/// Its joints open under the new load. To close them lifts that, which they may do only with what it has lost.
fn a_bridge_whose_plank_is_made_heavy_does_not_winch_it_up<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..12 {
        let (mut dice, mut world) = (Dice::new(seed), World::new(sleepless::<S>()).unwrap());
        let (count, length, sag) = (6 + seed as u8 % 4, dice.between(0.12, 0.2), dice.between(0.02, 0.04));
        let span = length * f32::from(count);
        let at = |share: f32| [span * share, 4.0 * sag * span * share * (share - 1.0), 0.0];
        let bank = world.add(Body::fixed()).unwrap();
        let plank = |index: u8| {
            ghost(cuboid([0.42 * length, 0.01, 0.08]), 1.0, at((f32::from(index) + 0.5) / f32::from(count)))
        };
        let planks: Vec<_> = (0..count).map(|index| world.add(plank(index)).unwrap()).collect();
        for (index, ends) in (0..=count).zip([&[bank], &planks[..], &[bank]].concat().windows(2)) {
            world.join(ends[0], ends[1], S::hinge(at(f32::from(index) / f32::from(count)))).unwrap();
        }
        world.run(10);
        let mass = dice.between(40.0, 300.0);
        world.edit(planks[usize::from(count) - 2]).set_mass(mass).unwrap();
        // At stake is its fall to where a plank can hang, as in the soak.
        tally.check(gain(&mut world, 360) / (mass * G * (sag * span + 0.5 * length)), 0.02, seed);
    }
    tally.finish();
}

/// The link rings between its neighbors and the floor, whose contact has credit to pull with.
#[test]
fn a_light_link_that_lands_first_under_heavy_ones_rings_nothing_up() {
    type S = carom_math::D2<f32>;
    let mut tally = Tally::default();
    for seed in 0..40 {
        let (mut dice, mut world) = (Dice::new(seed), world_with_floor::<S>());
        let (size, weight) = (dice.between(0.05, 0.06), dice.between(0.7, 1.3));
        let mut add = |width: f32, mass: f32, [x, y, angle]: [f32; 3]| {
            let diamond =
                Shape::hull([[width, 0.0], [0.0, 0.5], [-width, 0.0], [0.0, -0.5]].map(|it| it.map(|x| x * size)));
            let density = mass / diamond.as_ref().unwrap().mass_properties(1.0).unwrap().mass;
            let collider = Collider::new(diamond.unwrap()).density(density);
            let body = dynamic(collider, [x, y + dice.between(-0.002, 0.002), 0.0]);
            world.add(body.rotation(S::about([0.0, 0.0, angle + dice.between(-0.05, 0.05)]))).unwrap()
        };
        let link = add(0.44, 5e-6, [0.05, 0.576, 1.76]);
        let [needle, bob] = [add(0.02, 1.5e-4, [0.093, 0.7, -0.88]), add(0.47, 0.002 * weight, [0.164, 0.635, 2.1])];
        add(0.31, 0.0067 * weight, [0.084, 0.647, -0.6]);
        world.join(link, needle, S::hinge([0.065, 0.618, 0.0]).limits(-0.8..=0.5)).unwrap();
        world.join(link, bob, FixedJoint::new([0.1, 0.6])).unwrap();
        let start = energy(&world);
        tally.check(gain(&mut world, 40) / start, 0.02, seed);
    }
    tally.finish();
}

in_2d_and_3d!(
    a_limb_that_is_jammed_in_its_body_winds_nothing_up,
    a_lever_that_is_torn_off_its_slide_comes_back_slowly,
    a_bridge_whose_plank_is_made_heavy_does_not_winch_it_up,
    a_very_heavy_bob_swings_no_higher_and_higher,
    heavy_bodies_on_a_light_hub_gain_no_energy,
    a_bead_on_a_long_arm_hits_a_wall,
    a_pendulum_on_a_sprung_slide_does_not_pump_its_spring,
    a_joint_that_closes_pulls_nothing_through_a_wall,
    a_joint_that_is_torn_across_a_wall_winds_nothing_up,
    small_weights_on_long_arms_keep_their_joints_closed,
);
