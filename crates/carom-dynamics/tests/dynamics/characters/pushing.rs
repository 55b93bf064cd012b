//! What a character pushes, and what pushes it.

use super::*;
use crate::variety::Tally;
use carom_math::D3;

/// A box that starts 2 m from the origin, and slides toward it without friction.
pub fn truck<S: Dim>(mass: f32, speed: f32) -> Body<S> {
    let hull = Collider::new(cuboid([1.5, 0.9, 1.2])).friction(0.0);
    dynamic(hull, [-3.5 - 10.0 * DT * speed, 0.9, 0.0]).mass(mass).velocity(S::vector([speed, 0.0, 0.0]))
}

pub fn before<S: Dim>(body: Body<S>, others: impl IntoIterator<Item = Body<S>>) -> (Hero<S>, BodyId) {
    let mut world = with(others);
    let id = world.add(body).unwrap();
    (Hero::at(world, [0.0; 3]), id)
}

fn a_kinematic_body_pushes_it_but_never_through_a_wall<S: Dim>() {
    let pusher = kinematic(cuboid([0.25, 1.0, 2.0]), [-1.0 - 10.0 * DT, 1.0, 0.0]).velocity(S::vector([1.0, 0.0, 0.0]));
    let mut hero = Hero::<S>::at(with([pusher, profile(&[[3.0, 0.0], [3.0, 3.0]])]), [0.0; 3]);
    assert_eq!(hero.go(0.0, 180).overlap, 0.0);
    assert_near(hero.x(), 2.55 + SKIN, 1e-3);
    assert!(hero.go(0.0, 20).overlap > 0.1);
    assert!((0..120).all(|_| hero.go(0.0, 1).pose.position[0] < 2.7));
}

fn a_fast_thin_wall_pushes_it_ahead<S: Dim>() {
    for (speed, start) in [8.0, 45.0, 250.0].into_iter().flat_map(|it| [1.0, 1.37, 2.9].map(|start| (it, start))) {
        let mut hero = Hero::<S>::at(world_on(slab(200.0), Settings::default()), [0.0; 3]);
        let wall = kinematic(cuboid([0.01, 2.0, 3.0]), [-start, 2.0, 0.0]).velocity(S::vector([speed, 0.0, 0.0]));
        let wall = hero.world.add(wall).unwrap();
        assert!(hero.go(0.0, 30).ground.is_some());
        assert_near(hero.x() - hero.world.get(wall).position()[0], 0.31 + SKIN, 2e-3);
        assert_near(hero.velocity()[0], speed, 0.002 * speed);
    }
}

#[test]
fn a_fast_blade_does_not_pass_through_it() {
    let mut hero = Hero::<D3<f32>>::at(with([]), [3.0, 0.0, 0.0]);
    let blade = kinematic(cuboid([0.01, 2.0, 30.0]), [0.0, 2.0, 0.0]).angular_velocity([0.0, 14.0, 0.0]);
    let blade = hero.world.add(blade).unwrap();
    for _ in 0..20 {
        let position = hero.go(0.0, 1).pose.position;
        assert!(hero.world.get(blade).pose().inverse_transform_point(position).x > 0.3);
    }
}

fn it_is_no_faster_for_running_from_a_pusher<S: Dim>() {
    let (mut hero, _) = before::<S>(truck(1.0, 4.0).kind(BodyKind::Kinematic), []);
    hero.go(0.0, 40);
    for (wish, speed) in [(3.0, 4.0), (5.0, 5.0)] {
        let start = hero.x();
        hero.go(wish, 10);
        assert_near(hero.x() - start, 10.0 * DT * speed, 1e-3);
    }
}

fn it_pushes_a_crate_as_far_as_it_is_strong<S: Dim>() {
    // Friction holds a crate with 0.6 of its weight.
    let cases = [(25.0, None), (140.0, None), (190.0, None), (1500.0, None), (1500.0, Some(12e3)), (25.0, Some(130.0))];
    for (mass, force) in cases {
        let (mut hero, id) = before::<S>(dynamic(cube(0.5), [1.0, 0.5, 0.0]).mass(mass), []);
        hero.go(0.0, 60);
        (0..240).for_each(|_| _ = hero.go_with(1.5, |walk| force.map_or(walk, |force| walk.push_force(force))));
        let (moved, slides) = (hero.world.get(id).position()[0] - 1.0, force.unwrap_or(1e3) > 0.6 * G * mass);
        assert!(if slides { (4.0..6.0).contains(&moved) } else { moved < 1e-3 }, "{mass} kg: {moved} m");
        assert_near(hero.world.height(id), 0.5, SLOP);
        assert_near(moved + 1.0 - hero.x(), 0.81, 0.05);
    }
}

fn a_truck_and_a_pedestrian_keep_their_momentum<S: Dim>() {
    for (mass, speed) in [20.0, 80.0, 700.0, 3e4].into_iter().flat_map(|it| [1.3, 7.0, 33.0].map(|speed| (it, speed))) {
        let (mut hero, id) = before::<S>(truck(mass, speed), []);
        let mut touches = 0;
        for _ in 0..(2.0 / (speed * DT)) as u32 + 10 {
            hero.go_with(0.0, |walk| walk.grip(0.0));
            touches += hero.world.events().contacts_began().len();
        }
        let (common, truck) = (speed * mass / (mass + 80.0), hero.world.get(id));
        let found = [truck.velocity()[0], hero.velocity()[0]];
        assert!(
            found.iter().all(|it| (it - common).abs() < 0.02 * common),
            "{mass} kg at {speed}: {found:?} for {common}"
        );
        assert_near(hero.x() - truck.position()[0], 1.8, 0.03);
        assert!(touches > 0, "{mass} kg at {speed}");
    }
}

fn its_feet_brake_a_truck<S: Dim>() {
    let (mut hero, id) = before::<S>(truck(1500.0, 9.0), []);
    hero.go(0.0, 30);
    let first = hero.world.get(id).velocity()[0];
    assert!(hero.go(0.0, 120).ground.is_some());
    assert_near(first - hero.world.get(id).velocity()[0], 2.0 * 80.0 * 6.0 / 1580.0, 0.03);

    // Once the truck is gone it slides for v² / 2a.
    let (start, speed) = (hero.x(), hero.velocity()[0]);
    hero.world.remove(id).unwrap();
    hero.go(0.0, 120);
    assert_near(hero.x() - start, speed * speed / 12.0, 0.25);
    assert_eq!(hero.velocity(), S::Vector::ZERO);
}

fn it_stands_firm_until_a_force_exceeds_its_grip<S: Dim>() {
    for force in [300.0, 450.0, 900.0, 6000.0] {
        let (mut hero, id) = before::<S>(truck(1000.0, 0.0).position(S::vector([-1.8, 0.9, 0.0])), []);
        // The truck has rocked off it a little as it settled. The feet have to brake the work that is done over that gap.
        let run_up = (-1.8 - hero.world.get(id).position()[0]).at_least(0.0);
        let slide = if force < 480.0 { force * run_up / (480.0 - force) } else { 0.0 };
        for _ in 0..120 {
            hero.world.edit(id).apply_force(S::vector([force, 0.0, 0.0])).unwrap();
            hero.go(0.0, 1);
        }
        let expected = 2.0 * (force - 480.0f32).at_least(0.0) / 1080.0;
        assert_near(hero.world.get(id).velocity()[0], expected, 0.002 + 0.05 * expected);
        assert_near(hero.x(), expected + slide * 1000.0 / 1080.0, 0.002 + 0.05 * expected);
    }
}

fn the_mass_behind_a_light_bumper_counts<S: Dim>() {
    for is_joined in [true, false] {
        let mut world = with::<S>([]);
        let hull = truck::<S>(2500.0, 6.0);
        let at = hull.position[0] + 1.7;
        let bumper = dynamic(Collider::new(cuboid([0.2, 0.4, 0.5])).friction(0.0), [at, 0.4, 0.0]).mass(12.0);
        let ids = [hull, bumper.velocity(S::vector([6.0, 0.0, 0.0]))].map(|body| world.add(body).unwrap());
        for y in [0.1, 0.7].into_iter().filter(|_| is_joined) {
            S::pin(&mut world, ids, [at - 0.2, y, 0.0]).unwrap();
        }
        let mut hero = Hero::at(world, [0.0; 3]);
        (0..40).for_each(|_| _ = hero.go_with(0.0, |walk| walk.grip(0.0)));
        assert_near(hero.world.get(ids[0]).velocity()[0], 6.0 * 2512.0 / 2592.0, 0.1);
        assert!(hero.x() > 2.0);
    }
}

fn a_truck_pins_it_to_a_wall_and_stops<S: Dim>() {
    for speed in [2.0, 15.0] {
        let (mut hero, id) = before::<S>(truck(4000.0, speed), [profile(&[[2.0, 0.0], [2.0, 3.0]])]);
        assert!(hero.go(0.0, 180).overlap < 0.02);
        assert_near(hero.x(), 1.7, 0.02);
        assert_near(hero.world.get(id).position()[0], -0.1, 0.04);
    }
}

fn a_light_ball_bounces_off_it<S: Dim>() {
    let toy = Collider::new(ball(0.1)).restitution(0.8).restitution_mix(carom_dynamics::Mix::Max);
    let toy = dynamic(toy, [-3.0, 1.0, 0.0]).mass(0.3).gravity_scale(0.0).velocity(S::vector([9.0, 0.0, 0.0]));
    let (mut hero, id) = before::<S>(toy, []);
    hero.go(0.0, 30);
    assert_near(hero.world.get(id).velocity()[0], -7.2, 0.1);
    assert_near(hero.x(), 0.0, 1e-3);
}

fn one_shoves_another_that_does_not_push_back_as_hard<S: Dim>() {
    // The other's wish and mass, the first one's force, and whether they get going.
    let cases = [(0.0, 80.0, 1e3, true), (0.0, 200.0, 1e3, false), (-2.0, 80.0, 1e3, false), (-2.0, 80.0, 4e3, true)];
    for (wish, mass, force, moves) in cases {
        let mut hero = Hero::<S>::at(with([]), [0.0; 3]);
        let other = hero.world.add(kinematic(figures::<S>()[0].clone(), [0.62, 0.91, 0.0])).unwrap();
        for _ in 0..180 {
            hero.go_with(2.0, |walk| walk.push_force(force));
            let walk = Walk::new(S::vector([wish, -G * DT, 0.0]), DT).mass(mass);
            assert_eq!(hero.world.move_character(other, walk).unwrap().overlap, 0.0);
            assert!(hero.world.get(other).position()[0] - hero.x() > 0.6);
        }
        assert!(
            if moves { (4.0..6.0).contains(&hero.x()) } else { hero.x().abs() < 0.02 },
            "{wish} {mass}: {}",
            hero.x()
        );
    }
}

fn a_push_goes_through_a_row_of_characters_and_ends_with_its_pusher<S: Dim>() {
    for (kind, speed) in [(BodyKind::Kinematic, 3.0), (BodyKind::Kinematic, 26.0), (BodyKind::Dynamic, 6.0)] {
        let mut world = with::<S>([]);
        let plow = world.add(truck(9000.0, speed).kind(kind)).unwrap();
        // They walk in no order of their places.
        let row =
            [0.7, 2.1, 0.0, 1.4].map(|x| world.add(kinematic(figures::<S>()[0].clone(), [x, 0.91, 0.0])).unwrap());
        let go = |world: &mut World<S>, steps: u32| {
            for _ in 0..steps {
                world.run(1);
                let walk = Walk::new(S::vector([-1.0, -G * DT, 0.0]), DT);
                row.iter().for_each(|&id| _ = world.move_character(id, walk).unwrap());
            }
        };
        go(&mut world, (8.0 / (speed * DT)) as u32 + 10);
        let front = world.get(plow).position()[0] + 1.5;
        assert!(front > 4.0 && row.iter().all(|&id| world.get(id).position()[0] > front + 0.28), "{kind:?} {speed}");
        world.edit(plow).set_velocity(S::Vector::ZERO).unwrap();
        go(&mut world, 120);
        let places = row.map(|id| world.get(id).position());
        for (index, place) in places.iter().enumerate() {
            let is_apart = places[..index].iter().all(|other| other.distance(*place) > 0.59);
            assert!(is_apart && place[0] < front + 5.0, "{kind:?} {speed}: {places:?}");
        }
    }
}

fn one_who_stops_running_into_a_truck_does_not_fly_off_it<S: Dim>() {
    let (mut hero, id) = before::<S>(truck(5000.0, 3.0), []);
    hero.go(-5.0, 60);
    hero.go(0.0, 2);
    assert_near(hero.velocity()[0], hero.world.get(id).velocity()[0], 0.3);
}

fn a_leap_from_a_lift_does_not_kick_a_heavy_block<S: Dim>() {
    for place in (0..24u8).map(|step| 1.3 + 0.07 * f32::from(step)) {
        let (mut hero, id) = before::<S>(dynamic(cube(0.3), [place, 0.3, 0.0]).mass(900.0), []);
        let lift = hero.world.add(kinematic(slab(0.3), [0.0, 2.0, 0.0])).unwrap();
        hero.world.edit(hero.id).set_position(S::vector([0.0, 2.91, 0.0])).unwrap();
        hero.go(0.0, 2);
        hero.world.edit(lift).set_velocity(S::vector([0.0, -4.0, 0.0])).unwrap();
        for _ in 0..40 {
            hero.go(6.0, 1);
            // All of its momentum would give the block 0.8 m/s.
            assert!(hero.world.get(id).velocity().length() < 0.8, "{place}");
        }
    }
}

fn a_clone_goes_on_alike_in_the_middle_of_a_push<S: Dim>() {
    let (mut hero, _) = before::<S>(truck(600.0, 8.0), [block([3.0, 9.0], [0.0, 0.1])]);
    hero.go(-1.0, 20);
    hero.world.run(1);
    let mut worlds = vec![hero.world.clone()];
    #[cfg(feature = "serde")]
    worlds.push(World::from_bytes(&hero.world.to_bytes()).unwrap());
    worlds.push(hero.world);
    let ends = worlds.into_iter().map(|mut world| {
        for _ in 0..30 {
            world.move_character(hero.id, Walk::new(S::vector([-1.0, -0.2, 0.0]), DT)).unwrap();
            world.run(1);
        }
        world.checksum()
    });
    assert_eq!(ends.collect::<std::collections::BTreeSet<_>>().len(), 1);
}

fn a_truck_pays_for_all_that_it_pushes_in_a_row<S: Dim>() {
    for (mass, speed) in [(300.0, 12.0), (900.0, 20.0)] {
        let (mut hero, id) = before::<S>(truck(mass, speed), []);
        let other = hero.world.add(kinematic(figures::<S>()[0].clone(), [0.63, 0.91, 0.0])).unwrap();
        for _ in 0..4 + (2.0 / (speed * DT)) as u32 {
            hero.go_with(0.0, |walk| walk.grip(0.0));
            let walk = Walk::new(S::vector([0.0, -G * DT, 0.0]), DT).mass(160.0).grip(0.0);
            hero.world.move_character(other, walk).unwrap();
        }
        let common = speed * mass / (mass + 240.0);
        assert!(hero.world.get(id).velocity()[0] < 1.02 * common, "{mass} {speed}");
    }
}

#[test]
fn a_ball_that_a_wall_pinches_against_it_is_not_fired_off() {
    for (speed, side) in [(27.0, 0.45), (27.0, 0.3), (15.0, 0.38), (20.0, 0.52)] {
        let wall = kinematic(cuboid([0.015, 2.5, 3.0]), [-2.0 - 10.0 * DT * speed, 1.5, 0.0]);
        let mut world = with::<D3<f32>>([wall.velocity([speed, 0.0, 0.0])]);
        let id = world.add(dynamic(ball(0.28), [-1.2, 0.28, side]).mass(7.0)).unwrap();
        let mut hero = Hero::shaped(world, figures()[2].clone(), [0.0; 3]);
        for _ in 0..20 {
            hero.go_with(0.0, |walk| walk.mass(32.0));
            let reached = hero.world.get(id).velocity().length();
            assert!(reached < 3.0 * speed, "{speed} {side}: {reached}");
        }
    }
}

fn a_wall_and_what_it_sweeps_along_push_it_only_once<S: Dim>() {
    let mut tally = Tally::default();
    for (speed, radius, x) in
        [(10.0, 0.056, 1.0), (10.0, 0.09, 1.1), (22.0, 0.05, 1.2), (26.0, 0.1, 0.8), (18.0, 0.2, 1.5)]
    {
        for (kind, figure) in figures::<S>().into_iter().enumerate() {
            let wall = kinematic(cuboid([0.02, 2.5, 3.0]), [-1.0 - 10.0 * DT * speed, 1.5, 0.0]);
            let debris = [x, x + 0.7].map(|x| dynamic(ball(radius), [x, radius, 0.0]));
            let mut world = with::<S>(debris);
            world.add(wall.velocity(S::vector([speed, 0.0, 0.0]))).unwrap();
            let mut hero = Hero::shaped(world, figure, [0.0; 3]);
            for _ in 0..25 {
                let before = hero.x();
                hero.go(0.0, 1);
                tally.check((hero.x() - before) / (speed * DT), 1.5, (speed, radius, kind));
            }
        }
    }
    tally.finish();
}

/// The round side of the ball pushes it up or down as well as ahead.
fn a_heavy_ball_does_not_swallow_it<S: Dim>() {
    let mut tally = Tally::default();
    for (radius, speed) in [0.5, 1.0, 1.6].into_iter().flat_map(|it| [4.0, 13.0, 28.0].map(|speed| (it, speed))) {
        for (kind, figure) in figures::<S>().into_iter().enumerate() {
            let mut world = with([block([6.0, 7.0], [0.0, 9.0])]);
            let boulder = dynamic(ball(radius), [-2.5 - 10.0 * DT * speed, radius, 0.2]).mass(4000.0);
            let id = world.add(boulder.velocity(S::vector([speed, 0.0, 0.0]))).unwrap();
            let mut hero = Hero::shaped(world, figure.clone(), [0.0; 3]);
            hero.go(0.0, 150);
            let [own, other] = [hero.id, id].map(|id| hero.world.get(id).pose());
            let touching = carom_narrow::manifolds(&figure, own, &ball(radius), other, 0.0).unwrap();
            let depth = touching.iter().flat_map(|it| it.points()).fold(0.0, |most: f32, it| most.at_least(-it.gap));
            tally.check(depth, 0.02, (radius, speed, kind));
        }
    }
    tally.finish();
}

fn a_ball_that_bounces_off_it_gives_it_its_momentum<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, speed) in [(7.0, 24.0), (45.0, 9.0), (260.0, 13.0)] {
        for (restitution, start) in
            [0.2, 0.55, 0.9].into_iter().flat_map(|it| [1.0, 1.07, 1.13, 1.19].map(|start| (it, start)))
        {
            let mut hero = Hero::<S>::at(with([]), [0.0; 3]);
            let toy = dynamic(Collider::new(ball(0.2)).restitution(restitution), [-start, 1.0, 0.0]).mass(mass);
            let id = hero.world.add(toy.gravity_scale(0.0).velocity(S::vector([speed, 0.0, 0.0]))).unwrap();
            (0..12).for_each(|_| _ = hero.go_with(0.0, |walk| walk.grip(0.0)));
            let (own, case) = ((1.0 + restitution) * mass * speed / (mass + 80.0), (mass, restitution, start));
            tally.check((hero.velocity()[0] / own - 1.0).abs(), 0.03, ("character", case));
            tally.check(
                (hero.world.get(id).velocity()[0] - own + restitution * speed).abs() / speed,
                0.03,
                ("ball", case),
            );
        }
    }
    tally.finish();
}

/// It slides so fast that it is past its own box within a step.
fn one_that_is_sent_sliding_hits_with_its_own_mass<S: Dim>() {
    for (speed, place) in [12.0, 25.0].into_iter().flat_map(|it| [4.0, 4.1, 4.2, 4.33].map(|place| (it, place))) {
        let block = Collider::new(cuboid([0.4, 0.9, 0.6])).friction(0.0).restitution(0.5);
        let (mut hero, id) = before::<S>(truck(2000.0, speed), []);
        let block = hero.world.add(dynamic(block, [place, 0.9, 0.0]).mass(400.0)).unwrap();
        while hero.x() < 0.5 {
            hero.go_with(0.0, |walk| walk.grip(0.0));
        }
        hero.world.remove(id).unwrap();
        let most = 1.5 * hero.velocity()[0] * 80.0 / 480.0;
        (0..40).for_each(|_| _ = hero.go_with(0.0, |walk| walk.grip(0.0)));
        let reached = hero.world.get(block).velocity()[0];
        assert!((0.6 * most..1.05 * most).contains(&reached), "{reached} for {most} at {speed} and {place}");
    }
}

fn one_that_is_sent_sliding_onto_a_belt_is_no_faster_than_either<S: Dim>() {
    for (speed, run) in [(10.0, 6.0), (10.0, 14.0), (20.0, 19.0)] {
        let belt = Collider::new(cuboid([20.0, 0.02, 3.0])).surface_velocity(S::vector([run, 0.0, 0.0]));
        let (mut hero, id) = before::<S>(truck(2000.0, speed), [fixed(belt, [23.0, 0.0, 0.0])]);
        while hero.x() < 0.5 {
            hero.go(0.0, 1);
        }
        hero.world.remove(id).unwrap();
        for _ in 0..60 {
            hero.go(0.0, 1);
            assert!(hero.velocity()[0] < 1.01 * speed.at_least(run), "{:?} from {speed} and {run}", hero.velocity());
        }
        assert!(hero.velocity()[0] > 0.99 * run);
    }
}

in_2d_and_3d!(
    one_that_is_sent_sliding_hits_with_its_own_mass,
    one_that_is_sent_sliding_onto_a_belt_is_no_faster_than_either,
    a_wall_and_what_it_sweeps_along_push_it_only_once,
    a_truck_pays_for_all_that_it_pushes_in_a_row,
    a_kinematic_body_pushes_it_but_never_through_a_wall,
    a_fast_thin_wall_pushes_it_ahead,
    it_is_no_faster_for_running_from_a_pusher,
    it_pushes_a_crate_as_far_as_it_is_strong,
    a_truck_and_a_pedestrian_keep_their_momentum,
    its_feet_brake_a_truck,
    it_stands_firm_until_a_force_exceeds_its_grip,
    the_mass_behind_a_light_bumper_counts,
    a_truck_pins_it_to_a_wall_and_stops,
    a_light_ball_bounces_off_it,
    one_shoves_another_that_does_not_push_back_as_hard,
    a_push_goes_through_a_row_of_characters_and_ends_with_its_pusher,
    one_who_stops_running_into_a_truck_does_not_fly_off_it,
    a_leap_from_a_lift_does_not_kick_a_heavy_block,
    a_clone_goes_on_alike_in_the_middle_of_a_push,
    a_heavy_ball_does_not_swallow_it,
    a_ball_that_bounces_off_it_gives_it_its_momentum,
);
