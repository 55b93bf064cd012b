//! Contacts and joints that carry far more than their own bodies weigh.

use crate::dice::*;
use crate::stage::*;
use crate::variety::*;
use carom_dynamics::{DistanceJoint, FixedJoint, Motor, SliderJoint};

fn a_light_body_carries_a_far_heavier_one<S: Dim>() {
    let mut tally = Tally::default();
    for variant in variants(&[0.2, 1.0, 3.0]) {
        let half = 0.5 * variant.size;
        for (ratio, fall) in [(30.0, 0.0), (100.0, 0.0), (100.0, 1.0), (1000.0, 0.0), (1000.0, 0.2)] {
            for (name, top, light) in [("cube", cube(half), 1), ("ball", ball(half), 1), ("hull", frustum(half), 3)] {
                let mut world = variant.floored::<S>();
                for level in 0..light {
                    world.add(variant.body(cube(half), [0.0, 0.5 + level as f32, 0.0])).unwrap();
                }
                let (top, height) = (Collider::new(top).density(1000.0 * ratio), 0.5 + light as f32);
                let id = world.add(variant.body(top, [0.0, height + fall / variant.size, 0.0])).unwrap();
                world.run(150);
                let error = (world.get(id).position() - variant.at::<S>([0.0, height, 0.0])).length();
                tally.check(error + world.get(id).velocity().length(), 0.01, (variant, name, ratio, fall));
            }
        }
    }
    tally.finish();
}

/// A heavy slab on four legs, or two in 2D: a loop, but for the ground.
fn light_legs_carry_a_heavy_slab<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, ratio) in variants(&[0.3, 1.0]).flat_map(|variant| [10.0, 100.0].map(|ratio| (variant, ratio))) {
        let mut world = variant.floored::<S>();
        for [x, z] in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].into_iter().take(2 * S::DIM - 2) {
            world.add(variant.body(variant.cuboid([0.3; 3]), [x, 0.3, z])).unwrap();
        }
        let slab = Collider::new(variant.cuboid([1.5, 0.3, 1.5])).density(1000.0 * ratio);
        let id = world.add(variant.body(slab, [0.1, 0.9, 0.0])).unwrap();
        world.run(180);
        let error = (world.get(id).position() - variant.at::<S>([0.1, 0.9, 0.0])).length();
        tally.check(error + world.get(id).velocity().length(), SLOP, (variant, ratio));
    }
    tally.finish();
}

/// Each cube is off by up to a twentieth of its edge, has its own density, and falls from a little above.
fn a_carelessly_built_column_stands<S: Dim>() {
    let (mut tally, mut dice) = (Tally::default(), Dice::new(1));
    for (variant, count) in variants(&[0.3, 1.0]).zip([40, 25, 30, 60, 18, 45u8]) {
        let (mut world, mut top) = (variant.floored::<S>(), None);
        for level in (0..count).map(f32::from) {
            let cube = Collider::new(cube(0.5 * variant.size)).density(dice.between(500.0, 2000.0));
            let [x, _, z] = dice.within(0.05);
            let id = world.add(variant.body(cube, [x, 0.5 + 1.002 * level, z])).unwrap();
            top = Some((id, variant.at::<S>([x, 0.5 + level, z])));
        }
        let (id, place) = top.unwrap();
        world.run(400);
        tally.check((world.get(id).position() - place).length(), 0.1 * variant.size, (variant, count));
    }
    tally.finish();
}

fn a_column_that_is_knocked_down_gains_no_energy<S: Dim>() {
    let mut tally = Tally::default();
    for (level, speed, density) in [(1.5, 20.0, 5e3), (12.0, 10.0, 1e5), (28.0, 30.0, 1e3)] {
        let mut world = world_with_floor::<S>();
        tower(&mut world, 0.0, 30);
        let ball = dynamic(Collider::new(ball(0.4)).density(density), [-0.4 * speed, level + 0.8, 0.1]);
        world.add(ball.velocity(S::vector([speed, 0.0, 0.0]))).unwrap();
        let (start, weight) = (energy(&world), 30.0 * 1000.0 * G);
        tally.check(worst(&mut world, 300, |world| (energy(world) - start) / weight), SLOP, level);
    }
    tally.finish();
}

/// Ten links along x, and a ball of `ratio` times a link's mass. `join` gets two bodies and the place between them.
fn loaded_links<S: Dim>(
    variant: Variant,
    ratio: f32,
    join: impl Fn(&mut World<S>, [BodyId; 2], S::Vector),
) -> (World<S>, Vec<BodyId>) {
    let (mut world, ghost) = (variant.world::<S>(G), |shape: Shape<S>| Collider::new(shape).layers(Layers::new(0, 0)));
    let mut ids = vec![world.add(Body::fixed()).unwrap()];
    let (link, load) = (variant.cuboid::<S>([0.25, 0.05, 0.05]), ball::<S>(0.25 * variant.size));
    let density = 1000.0 * ratio * link.mass_properties(1.0).unwrap().mass / load.mass_properties(1.0).unwrap().mass;
    for index in 0..=10u8 {
        let (x, collider) = (
            0.5 * f32::from(index),
            if index < 10 { ghost(link.clone()) } else { ghost(load.clone()).density(density) },
        );
        ids.push(world.add(variant.body(collider, [x + 0.25, 0.0, 0.0])).unwrap());
        join(&mut world, [ids[ids.len() - 2], ids[ids.len() - 1]], variant.at::<S>([x, 0.0, 0.0]));
    }
    (world, ids.split_off(1))
}

fn xyz<S: Dim>(vector: S::Vector) -> [f32; 3] {
    std::array::from_fn(|axis| vector.fields().get(axis).copied().unwrap_or(0.0))
}

fn a_light_chain_swings_a_heavy_ball<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, ratio) in
        variants(&[0.2, 1.0, 4.0]).flat_map(|it| [30.0, 100.0, 1000.0, 1e4].map(|ratio| (it, ratio)))
    {
        let (mut world, ids) =
            loaded_links::<S>(variant, ratio, |world, ends, at| S::pin(world, ends, xyz::<S>(at)).unwrap());
        let (load, length) = (ids[10], 5.25 * variant.size);
        let stretch = worst(&mut world, 240, |world| {
            let end = |id: BodyId, side: f32| {
                world.get(id).pose().transform_point(S::vector([0.25 * side * variant.size, 0.0, 0.0]))
            };
            ids.windows(2)
                .fold(end(ids[0], -1.0).length(), |sum, pair| sum + (end(pair[0], 1.0) - end(pair[1], -1.0)).length())
        });
        tally.check(stretch / length, 0.03, ("stretch", variant, ratio));
        let down = variant.along::<S>([0.0, -1.0, 0.0]);
        let potential = |id: &BodyId| -world.get(*id).mass() * G * world.get(*id).center_of_mass().dot(down);
        let gain = (totals(&world).2 + ids.iter().map(potential).sum::<f32>()) / (world.get(load).mass() * G * length);
        tally.check(gain, 0.01, ("gain", variant, ratio));
        // In a substep `h` a simple pendulum loses `(ω h)²` of its kinetic energy, and a fall to the speed `v` loses
        // the height `v h / 2`.
        let (substep, square) = (DT / 4.0, 2.0 * G / length);
        if ratio >= 1000.0 {
            tally.check(
                -gain,
                960.0 * square * substep * substep + 0.5 * substep * square.sqrt() + 1e-3,
                ("loss", variant, ratio),
            );
        }
    }
    tally.finish();
}

fn an_arm_of_welds_holds_a_hundred_times_a_links_mass_out_level<S: Dim>() {
    let mut tally = Tally::default();
    for variant in variants(&[0.2, 1.0]) {
        let weld =
            |world: &mut World<S>, [a, b]: [BodyId; 2], at| _ = world.join(a, b, FixedJoint::<S>::new(at)).unwrap();
        let (mut world, ids) = loaded_links::<S>(variant, 100.0, weld);
        let place = variant.at::<S>([5.25, 0.0, 0.0]);
        tally.check(worst(&mut world, 120, |world| (world.get(ids[10]).position() - place).length()), 0.02, variant);
    }
    tally.finish();
}

/// Links of very different masses, joined by all kinds of joints, hanging or loose.
fn mechanism<S: Dim>(dice: &mut Dice) -> World<S> {
    let (mut world, at) = (world_on(slab::<S>(50.0), sleepless()), |x: f32| [x, 2.0, 0.0]);
    let mut last = (dice.below(2) == 0).then(|| world.add(Body::fixed()).unwrap());
    for x in (0..3 + dice.below(8)).map(|index| 0.6 * index as f32) {
        let link = Collider::new(cuboid([0.25, 0.1, 0.1])).density(dice.pick(&[10.0, 100.0, 100.0, 3e3, 1e5]));
        let next = world.add(dynamic(link, at(x + 0.3))).unwrap();
        let (Some(last), anchor) = (last.replace(next), S::vector(at(x))) else { continue };
        match dice.below(6) {
            0 => world.join(last, next, FixedJoint::new(anchor)).map(drop),
            1 => world.join(last, next, S::hinge(at(x)).limits(-0.5..=0.8)).map(drop),
            2 => {
                world.join(last, next, SliderJoint::new(anchor, S::vector([1.0, 0.0, 0.0])).limits(0.0..=0.3)).map(drop)
            }
            3 => {
                world.join(last, next, DistanceJoint::rope(S::vector(at(x - 0.05)), S::vector(at(x + 0.05)))).map(drop)
            }
            _ => S::pin(&mut world, [last, next], at(x)),
        }
        .unwrap();
    }
    world
}

fn a_mechanism_of_any_masses_gains_no_energy<S: Dim>() {
    for_seeds(40, |seed| {
        let mut world = mechanism::<S>(&mut Dice::new(seed));
        let start = energy(&world);
        assert_near(worst(&mut world, 150, |world| energy(world) / start - 1.0), 0.0, 0.03);
    });
}

/// A grip that has lasted is no blow, and does not let go when it is shaken.
fn fingers_that_press_hard_sink_no_deeper_when_they_lift<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..40 {
        let (mut dice, mut world) = (Dice::new(seed), world_with_floor::<S>());
        let (half, force, finger) = (dice.between(0.02, 0.15), dice.between(200.0, 900.0), dice.between(0.3, 1.0));
        let held = world.add(dynamic(cube(half), [0.0, half, 0.0])).unwrap();
        let (mass, palm) = (world.get(held).mass(), world.add(Body::kinematic()).unwrap());
        for side in [-1.0, 1.0] {
            let place = [side * 2.0 * half, 1.6 * half, 0.0];
            let body = world.add(dynamic(cuboid([0.3 * half, 1.5 * half, 1.5 * half]), place).mass(finger * mass));
            let motor = Motor::velocity(2.0 * half).max_force(force * mass * G);
            let slider = SliderJoint::<S>::new(S::vector(place), S::vector([-side, 0.0, 0.0]));
            world.join(palm, body.unwrap(), slider.motor(motor)).unwrap();
        }
        for (rise, steps) in [(0.0, 120), (0.3, 60), (0.0, 180)] {
            world.edit(palm).set_velocity(S::vector([0.0, rise, 0.0])).unwrap();
            world.run(steps);
        }
        let depth = world.contacts().flat_map(|it| it.points()).fold(0.0, |most, point| (-point.gap).at_least(most));
        tally.check(depth / (0.6 * half), 0.02, seed);
    }
    tally.finish();
}

in_2d_and_3d!(
    fingers_that_press_hard_sink_no_deeper_when_they_lift,
    a_mechanism_of_any_masses_gains_no_energy,
    a_light_body_carries_a_far_heavier_one,
    light_legs_carry_a_heavy_slab,
    a_carelessly_built_column_stands,
    a_column_that_is_knocked_down_gains_no_energy,
    a_light_chain_swings_a_heavy_ball,
    an_arm_of_welds_holds_a_hundred_times_a_links_mass_out_level,
);
