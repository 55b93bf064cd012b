//! Ball joints in 3D and hinges in 2D.

use crate::stage::*;
use carom_math::{D3, Real};

/// A physical pendulum swings in `2π √(I / m g L)`, times `1 + θ² / 16` for its amplitude.
fn a_pendulum_has_the_period_of_the_closed_form<S: Dim>() {
    for (length, radius) in [(1.0, 0.1), (3.0, 0.5), (0.5, 0.4)] {
        let (mut world, (sine, cosine)) = (World::<S>::new(sleepless()).unwrap(), 0.2f32.sine_cosine());
        let post = world.add(Body::fixed()).unwrap();
        let bob = world.add(dynamic(ball(radius), [length * sine, -length * cosine, 0.0])).unwrap();
        S::pin(&mut world, [post, bob], [0.0; 3]).unwrap();

        let (mut crossings, mut last) = (Vec::new(), length * sine);
        for step in 0..900u16 {
            world.run(1);
            let x = world.get(bob).position()[0];
            crossings.extend((last > 0.0 && x <= 0.0).then(|| (f32::from(step) + last / (last - x)) * DT));
            last = x;
        }
        let gyration = length * length + radius * radius * if S::DIM == 3 { 0.4 } else { 0.5 };
        let period = std::f32::consts::TAU * (gyration / (G * length)).sqrt() * (1.0 + 0.04 / 16.0);
        assert_near((crossings[3] - crossings[0]) / 3.0 / period, 1.0, 0.005);
    }
}

/// A post at the origin, and links of 0.5 m in a row along `direction`.
fn chain<S: Dim>(world: &mut World<S>, count: u8, direction: [f32; 3]) -> Vec<BodyId> {
    let at = |distance: f32| direction.map(|part| part * distance);
    let mut links = vec![world.add(Body::fixed()).unwrap()];
    for start in (0..count).map(|index| 0.5 * f32::from(index)) {
        let link = world.add(dynamic(cuboid(direction.map(|part| 0.05 + 0.2 * part.abs())), at(start + 0.25))).unwrap();
        S::pin(world, [links[links.len() - 1], link], at(start)).unwrap();
        links.push(link);
    }
    links.split_off(1)
}

/// The widest gap between the ends of two links that were joined.
fn widest_gap<S: Dim>(world: &World<S>, links: &[BodyId], direction: [f32; 3]) -> f32 {
    let end = |link: BodyId, side: f32| world.get(link).pose().transform_point(S::vector(direction) * side);
    let gaps = links.windows(2).map(|pair| (end(pair[0], 0.25) - end(pair[1], -0.25)).length());
    gaps.fold(end(links[0], -0.25).length(), f32::at_least)
}

/// A spring of 60 Hz that holds the weight of `n` times the mass that it acts on gives by `n g / ω²`. Between two
/// links that mass is half a link's.
fn a_hanging_chain_is_as_stiff_as_springs_of_sixty_hertz<S: Dim>() {
    let (mut world, down) = (World::<S>::default(), [0.0, -1.0, 0.0]);
    let links = chain(&mut world, 20, down);
    world.run(300);
    let omega = std::f32::consts::TAU * 60.0;
    assert_near(widest_gap(&world, &links, down), 0.0, 2.0 * 20.0 * G / (omega * omega));
    assert!(links.iter().all(|&link| world.get(link).is_asleep()));
}

fn a_swinging_chain_holds_together_and_gains_no_energy<S: Dim>() {
    let (mut world, level) = (World::<S>::default(), [1.0, 0.0, 0.0]);
    let links = chain(&mut world, 10, level);
    let weight = 10.0 * world.get(links[0]).mass() * G;
    for _ in 0..600 {
        world.run(1);
        let gain = energy(&world) / weight;
        assert!(gain < SLOP, "the energy would lift it by {gain} m");
        // A tenth of a link, even as the end cracks like a whip.
        assert_near(widest_gap(&world, &links, level), 0.0, 0.05);
    }
}

fn two_joined_bodies_keep_both_momenta<S: Dim>() {
    let mut world = weightless::<S>();
    let a = world.add(dynamic(cube(0.3), [-0.5, 0.0, 0.0]).velocity(S::vector([0.0, 2.0, 1.0]))).unwrap();
    let b = world.add(dynamic(ball(0.4), [0.7, 0.0, 0.0])).unwrap();
    S::pin(&mut world, [a, b], [0.0; 3]).unwrap();
    let (linear, angular, _) = totals(&world);
    world.run(120);
    assert_near((totals(&world).0 - linear).length() / linear.length(), 0.0, 1e-4);
    assert_near((totals(&world).1 - angular).length() / angular.length(), 0.0, 0.02);
}

fn joined_bodies_do_not_collide<S: Dim>() {
    for steps_before in [0, 1] {
        let mut world = weightless::<S>();
        let pair = [0.0, 0.3].map(|x| world.add(dynamic(cube(0.5), [x, 0.0, 0.0])).unwrap());
        world.run(steps_before);
        S::pin(&mut world, pair, [0.0, 2.0, 0.0]).unwrap();
        for id in pair {
            world.body_mut(id).unwrap().set_velocity(S::Vector::ZERO).unwrap();
            world.body_mut(id).unwrap().set_angular_velocity(S::spin([0.0; 3])).unwrap();
        }
        let between = |world: &World<S>| world.get(pair[1]).position()[0] - world.get(pair[0]).position()[0];
        let before = between(&world);
        world.run(60);
        assert_near(between(&world), before, SLOP);
    }
}

fn a_chain_falls_from_where_a_link_is_removed<S: Dim>() {
    let mut world = World::<S>::default();
    let links = chain(&mut world, 5, [0.0, -1.0, 0.0]);
    world.run(120);
    assert!(world.get(links[4]).is_asleep());
    world.remove(links[2]).unwrap();
    world.run(60);
    assert_near(world.height(links[1]), -0.75, SLOP);
    assert_near(world.get(links[4]).velocity()[1], -G, 0.05);
}

fn a_kinematic_body_tows_what_is_joined_to_it<S: Dim>() {
    let mut world = World::<S>::default();
    let (crane, load) =
        (world.add(Body::kinematic()).unwrap(), world.add(dynamic(cube(0.2), [0.0, -1.0, 0.0])).unwrap());
    S::pin(&mut world, [crane, load], [0.0; 3]).unwrap();
    world.run(60);
    assert!(world.get(load).is_asleep());
    world.body_mut(crane).unwrap().set_velocity(S::vector([0.0, 0.02, 0.0])).unwrap();
    world.run(300);
    assert_near(world.height(load), -0.9, SLOP);
}

fn a_hub_holds_more_joints_than_there_are_colors<S: Dim>() {
    let mut world = World::<S>::default();
    let (post, hub) =
        (world.add(Body::fixed()).unwrap(), world.add(dynamic(cuboid([11.0, 0.2, 0.5]), [0.0; 3])).unwrap());
    [-11.0, 11.0].into_iter().for_each(|x| S::pin(&mut world, [post, hub], [x, 0.0, 0.0]).unwrap());
    let hang = |x: f32| {
        let bob = world.add(dynamic(ball(0.1), [x, -1.0, 0.0])).unwrap();
        S::pin(&mut world, [hub, bob], [x, 0.0, 0.0]).unwrap();
        bob
    };
    let bobs: Vec<_> = (-40..=40i8).map(|index| 0.25 * f32::from(index)).map(hang).collect();
    world.run(120);
    bobs.into_iter().for_each(|bob| assert_near(world.height(bob), -1.0, SLOP));
}

in_2d_and_3d!(
    a_pendulum_has_the_period_of_the_closed_form,
    a_hanging_chain_is_as_stiff_as_springs_of_sixty_hertz,
    a_swinging_chain_holds_together_and_gains_no_energy,
    two_joined_bodies_keep_both_momenta,
    joined_bodies_do_not_collide,
    a_chain_falls_from_where_a_link_is_removed,
    a_kinematic_body_tows_what_is_joined_to_it,
    a_hub_holds_more_joints_than_there_are_colors,
);

/// A wheel on a level axle, held at a distance `L`, circles at `m g L / I ω` instead of falling.
#[test]
fn a_gyroscope_precesses_and_keeps_its_spin() {
    let mut world = World::<D3<f32>>::default();
    let length = 0.1;
    let rate = G * length / (40.0 / 6.0);
    let wheel = dynamic(cuboid([0.05, 0.5, 0.5]), [length, 0.0, 0.0]).angular_velocity([40.0, rate, 0.0]);
    let ends = [Body::fixed(), wheel.velocity([0.0, 0.0, -rate * length])].map(|body| world.add(body).unwrap());
    D3::pin(&mut world, ends, [0.0; 3]).unwrap();
    world.run(300);
    let axle = world.get(ends[1]).rotation() * D3::vector([1.0, 0.0, 0.0]);
    assert_near(world.get(ends[1]).angular_velocity().dot(axle), 40.0, 0.4);
    assert_near((axle - D3::about([0.0, 5.0 * rate, 0.0]) * D3::vector([1.0, 0.0, 0.0])).length(), 0.0, 0.05);
}
