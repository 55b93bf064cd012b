//! A slanting hit takes its normal from where the shapes touch, whenever in a step that is.

use crate::stage::*;
use crate::variety::*;
use carom_dynamics::SliderJoint;

const PHASES: [f32; 4] = [0.05, 0.3, 0.55, 0.9];

fn glassy<S: Dim>(shape: Shape<S>) -> Collider<S> {
    Collider::new(shape).friction(0.0).restitution(1.0)
}

/// A ball that is aimed `offset` diameters off another sends that along the line of their centers, and takes the rest.
fn a_cut_shot_parts_along_the_line_of_centers<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, phase) in variants(&[0.034, 0.4]).flat_map(|it| PHASES.map(|phase| (it, phase))) {
        for (offset, speed) in [(0.2f32, 1.7), (0.6, 4.5), (0.85, 11.0), (0.4, 70.0)] {
            let (mut world, along) = (variant.world::<S>(0.0), (1.0 - offset * offset).sqrt());
            let object = world.add(variant.body(glassy(ball(variant.size)), [0.0; 3])).unwrap();
            let start = [-2.0 * along - (2.0 + phase) * speed * DT / variant.size, -2.0 * offset, 0.0];
            let cue = variant.body(glassy(ball(variant.size)), start).velocity(variant.along::<S>([speed, 0.0, 0.0]));
            let cue = world.add(cue).unwrap();
            world.run(6);
            let given = variant.along::<S>([along, offset, 0.0]) * (speed * along);
            let kept = variant.along::<S>([speed, 0.0, 0.0]) - given;
            let error = world.get(object).velocity().distance(given) + world.get(cue).velocity().distance(kept);
            tally.check(error / speed, 0.02, (variant, phase, offset, speed));
        }
    }
    tally.finish();
}

/// Without restitution it loses its speed along the normal, and leaves on the tangent.
fn a_dead_ball_does_not_cling_to_a_peg<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, phase) in variants(&[0.025, 0.35]).flat_map(|it| PHASES.map(|phase| (it, phase))) {
        for (offset, speed) in [(0.8f32, 2.2), (0.5, 5.0), (0.85, 7.0), (0.7, 24.0), (0.4, 70.0)] {
            let (mut world, along) = (variant.world::<S>(0.0), (1.0 - offset * offset).sqrt());
            let smooth = Collider::new(ball(variant.size)).friction(0.0);
            world.add(variant.body(smooth.clone(), [0.0; 3]).kind(BodyKind::Fixed)).unwrap();
            let start = [-2.0 * along - (2.0 + phase) * speed * DT / variant.size, -2.0 * offset, 0.0];
            let id = world.add(variant.body(smooth, start).velocity(variant.along::<S>([speed, 0.0, 0.0]))).unwrap();
            world.run(8);
            let kept = variant.along::<S>([offset, -along, 0.0]) * (speed * offset);
            tally.check(world.get(id).velocity().distance(kept) / speed, 0.02, (variant, phase, offset, speed));
        }
    }
    tally.finish();
}

/// A ball that has been turned by an edge flies on. It does not ride the plane of that hit, which would lift a load with it.
fn a_ball_leaves_the_edge_that_it_has_hit<S: Dim>() {
    let mut tally = Tally::default();
    for phase in (0..120u8).map(|it| f32::from(it) / 120.0) {
        let mut world = world_with_floor::<S>();
        world.add(fixed(cuboid([3.0, 0.04, 3.0]), [4.0 + phase * 28.0 * DT, 0.0, 0.0])).unwrap();
        let (velocity, up) = (S::vector([28.0, 0.0, 0.0]), S::vector([0.0, 1.0, 0.0]));
        let wheel = dynamic(Collider::new(ball(0.3)).friction(0.0), [0.0, 0.3, 0.0]).mass(15.0).velocity(velocity);
        let load = dynamic(cube(0.1), [0.0, 1.0, 0.0])
            .mass(400.0)
            .velocity(velocity)
            .locks(Locks::ROTATION)
            .gravity_scale(0.0);
        let [wheel, load] = [wheel, load].map(|body| world.add(body).unwrap());
        world.join(load, wheel, SliderJoint::<S>::new(up * 0.3, up).limits(-0.1..=0.05)).unwrap();
        // The wheel reaches its stop in the air, and shares its momentum: 28 tan 30° × 15 / 415, or 0.58 m/s.
        tally.check(worst(&mut world, 8, |world| world.get(load).velocity()[1]), 0.65, phase);
    }
    tally.finish();
}

fn a_fast_ball_that_grazes_a_cushion_is_mirrored<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, phase) in variants(&[0.5, 3.0]).flat_map(|it| PHASES.map(|phase| (it, phase))) {
        for [along, into] in [[6.0, 0.3], [14.0, 0.8], [3.0, 2.5]] {
            let mut world = variant.world::<S>(0.0);
            world.add(variant.body(slab(30.0).friction(0.0), [0.0; 3]).kind(BodyKind::Fixed)).unwrap();
            let start = [0.0, 0.06 + (3.0 + phase) * into * DT / variant.size, 0.0];
            let body = variant.body(glassy(ball(0.06 * variant.size)), start);
            let id = world.add(body.velocity(variant.along::<S>([along, -into, 0.0]))).unwrap();
            world.run(10);
            let error = world.get(id).velocity().distance(variant.along::<S>([along, into, 0.0]));
            tally.check(error / into, 0.02, (variant, phase, along));
        }
    }
    tally.finish();
}

/// Bernoulli's problem: the two leave at 30° with `2√3 / 5` of the speed, and the first comes back with a fifth.
fn a_ball_that_hits_two_at_once_treats_them_alike<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, phase) in variants(&[0.04, 0.7]).flat_map(|it| PHASES.map(|phase| (it, phase))) {
        let (mut world, speed, root) = (variant.world::<S>(0.0), 7.0, 3.0f32.sqrt());
        let mut add = |place: [f32; 3], speed: f32| {
            let body = variant.body(glassy(ball(variant.size)), place);
            world.add(body.velocity(variant.along::<S>([speed, 0.0, 0.0]))).unwrap()
        };
        let cue = add([-root - (1.0 + phase) * speed * DT / variant.size, 0.0, 0.0], speed);
        let [left, right] = [1.0, -1.0].map(|side| add([0.0, side, 0.0], 0.0));
        world.run(5);
        for (id, [x, y]) in [(cue, [-0.2, 0.0]), (left, [0.6, 0.2 * root]), (right, [0.6, -0.2 * root])] {
            let error = world.get(id).velocity().distance(variant.along::<S>([x, y, 0.0]) * speed);
            tally.check(error / speed, 0.02, (variant, phase, x, y));
        }
    }
    tally.finish();
}

/// The wall sets it spinning, and the ceiling stops that in the same substep.
fn a_needle_that_is_shot_into_a_corner_stays_in_it<S: Dim>() {
    let mut tally = Tally::default();
    for (turn, rise) in (0..8).flat_map(|turn| (0..12).map(move |rise| (turn as f32, rise as f32))) {
        let mut world = World::<S>::new(Settings::default()).unwrap();
        world.add(fixed(cuboid([0.014, 2.0, 1.0]), [0.712, 1.42, 0.0])).unwrap();
        world.add(fixed(cuboid([2.0, 0.3, 1.0]), [0.0, 3.17, 0.0])).unwrap();
        let needle = dynamic(cuboid([0.00115, 0.017, 0.00115]), [-0.957, 1.6 + 0.02 * rise, 0.0]);
        let needle = needle.rotation(S::about([0.0, 0.0, 0.456 + 0.1 * turn])).velocity(S::vector([64.9, 36.2, 0.0]));
        let id = world.add(needle).unwrap();
        tally.check(worst(&mut world, 4, |world| world.get(id).position()[0]), 0.7, (turn, rise));
    }
    tally.finish();
}

in_2d_and_3d!(
    a_needle_that_is_shot_into_a_corner_stays_in_it,
    a_cut_shot_parts_along_the_line_of_centers,
    a_dead_ball_does_not_cling_to_a_peg,
    a_ball_leaves_the_edge_that_it_has_hit,
    a_fast_ball_that_grazes_a_cushion_is_mirrored,
    a_ball_that_hits_two_at_once_treats_them_alike,
);
