//! A character on floors, walls, stairs and slopes.

use super::*;
use carom_math::{D2, D3, Real};

#[test]
fn it_slides_along_a_wall_without_a_stall() {
    type S = D3<f32>;
    for (degrees, yaw) in
        [10f32, 45.0, 80.0].into_iter().flat_map(|degrees| [(degrees, 0.0), (degrees, 30f32.to_radians())])
    {
        let (turn, (sine, cosine)) = (S::about([0.0, yaw, 0.0]), degrees.to_radians().sine_cosine());
        let mut world =
            with([fixed(cuboid([30.0, 2.0, 0.5]), (turn * S::vector([0.0, 2.0, 0.5])).to_array()).rotation(turn)]);
        let id =
            world.add(kinematic(figures::<S>()[0].clone(), (turn * S::vector([0.0, 0.92, -0.32])).to_array())).unwrap();
        let mut hero = Hero { world, id, rise: 0.0 };
        for step in 1..=300u16 {
            let position = turn.inverse()
                * hero.ask((turn * S::vector([3.0 * cosine, -0.6, 3.0 * sine])).to_array()).pose.position;
            assert_near(position.x, 0.05 * cosine * f32::from(step), 1e-3);
            assert!(position.z < -0.3 && position.y > 0.9);
        }
    }
}

fn it_loses_no_frame_on_flat_ground<S: Dim>() {
    let boxes = || (-20..20i8).map(|i| block([f32::from(i), f32::from(i) + 1.0], [0.0, 1.0]));
    let field = Shape::height_field(S::level_field(81, 0.5)).unwrap();
    let grounds = [
        with([]),
        with(boxes()),
        with([fixed(tiles(40, 0.5), [0.0, 1.0, 0.0])]),
        with([fixed(field, [0.0, 1.0, 0.0])]),
    ];
    for (number, world) in grounds.into_iter().enumerate() {
        for shape in figures::<S>() {
            let level = if number == 0 { 0.0 } else { 1.0 };
            let mut hero = Hero::shaped(world.clone(), shape, [0.3, level, 0.2]);
            for _ in 0..200 {
                let (before, movement) = (hero.x(), hero.go(4.3, 1));
                assert_near(hero.x() - before, 4.3 * DT, 1e-5);
                assert_near(hero.feet(), level + SKIN, 3e-4);
                assert!(movement.hits.is_empty() && movement.ground.is_some_and(|ground| ground.normal[1] > 0.9999));
            }
        }
    }
}

fn it_takes_stairs_up_and_down_at_full_speed_and_on_the_ground<S: Dim>() {
    let steps = || (0..10u8).map(f32::from).map(|i| (1.0 + 0.28 * i, 0.18 * i));
    let outline: Vec<_> = steps().flat_map(|(x, y)| [[x, y], [x, y + 0.18]]).chain([[9.0, 1.8]]).collect();
    let stairs = [with([profile(&outline)]), with(steps().map(|(x, y)| block([x, 9.0], [y, y + 0.18])))];
    for (world, speed) in stairs.iter().flat_map(|world| [0.5, 3.0, 10.0].map(|speed| (world, speed))) {
        for shape in figures::<S>() {
            let mut hero = Hero::shaped(world.clone(), shape.clone(), [0.0; 3]);
            for (speed, end) in [(speed, 1.8), (-speed, 0.0)] {
                for _ in 0..(5.0 / (speed.abs() * DT)) as u32 {
                    let (before, movement) = (hero.x(), hero.go(speed, 1));
                    assert!(
                        (hero.x() - before - speed * DT).abs() < 1e-4 && movement.ground.is_some(),
                        "{shape:?} at {speed}: {movement:?}"
                    );
                }
                assert_near(hero.feet(), end + SKIN, 1e-3);
            }
        }
    }
}

fn it_climbs_what_is_as_low_as_a_step_and_nothing_higher<S: Dim>() {
    for (height, passes) in [(0.05, true), (0.34, true), (0.37, false)] {
        // The shoulder of a round thing is a foothold too.
        let radius = if passes { 0.5 * height } else { 0.7 * height };
        let pipe = fixed(Shape::capsule(2.0, radius).unwrap(), [2.0, radius, 0.0]).rotation(S::about([
            std::f32::consts::FRAC_PI_2,
            0.0,
            0.0,
        ]));
        let round = if S::DIM == 2 { fixed(ball(radius), [2.0, radius, 0.0]) } else { pipe };
        for (number, obstacle) in
            [block([2.0, 3.0], [0.0, height]), profile(&[[2.0, 0.0], [2.0, height]]), round].into_iter().enumerate()
        {
            for shape in figures::<S>() {
                let mut hero = Hero::shaped(with([obstacle.clone()]), shape.clone(), [0.0; 3]);
                hero.go(2.0, 180);
                assert_eq!(hero.x() > 4.0, passes, "{shape:?} at {} before obstacle {number} of {height}", hero.x());
            }
        }
    }
}

fn it_steps_over_a_sill_under_a_low_lintel<S: Dim>() {
    let mut hero = Hero::<S>::at(with([block([2.0, 2.2], [0.0, 0.15]), block([2.0, 2.2], [2.0, 3.0])]), [0.0; 3]);
    hero.go(3.0, 80);
    assert_near(hero.x(), 4.0, 0.01);
}

fn it_stands_and_walks_on_a_slope_up_to_its_limit_and_slides_down_a_steeper_one<S: Dim>() {
    for degrees in [20f32, 45.0, 50.0, 70.0] {
        let (sine, cosine) = degrees.to_radians().sine_cosine();
        let world = with([profile(&[[1.0, 0.0], [1.0 + 40.0 * cosine, 40.0 * sine]])]);
        let mut hero = Hero::<S>::at(world.clone(), [0.0; 3]);
        hero.go(3.0, 120);
        if degrees <= 45.0 {
            assert_near(hero.go(0.0, 60).pose.position[0], 6.0, 1e-3);
            assert!((0..40).all(|_| hero.go(-9.0, 1).ground.is_some()));
        } else {
            assert!(hero.x() < 1.0 && hero.feet() < 0.02, "{} {}", hero.x(), hero.feet());
            let mut hero = Hero::<S>::at(world, [1.0 + 5.0 * cosine, 5.0 * sine + 1.0, 0.0]);
            assert!(hero.go(3.0, 20).ground.is_none() && hero.go(3.0, 120).ground.is_some() && hero.feet() < 0.02);
        }
    }
}

fn it_jumps_as_high_as_its_speed_says_and_bumps_its_head<S: Dim>() {
    for (ceiling, peak) in [(9.0, 25.0 / (2.0 * G) - 2.5 * DT + SKIN), (2.3, 0.5 - SKIN)] {
        let mut hero = Hero::<S>::at(with([block([-9.0, 9.0], [ceiling, 10.0])]), [0.0; 3]);
        hero.rise = 5.0;
        let flight: Vec<_> = (0..70).map(|_| hero.go(2.0, 1)).collect();
        assert_near(flight.iter().fold(0.0f32, |most, it| most.at_least(it.pose.position[1] - 0.9)), peak, 2e-3);
        let bump = flight.iter().find(|it| it.hits.iter().any(|hit| hit.normal[1] < -0.99));
        assert_eq!(bump.map(|it| it.velocity[1]), (ceiling < 3.0).then_some(0.0));
        assert!(flight[0].ground.is_none() && flight[69].ground.is_some());
        assert_near(hero.x(), 140.0 * DT, 1e-3);
    }
}

fn it_can_jump_out_of_a_steep_notch<S: Dim>() {
    let mut hero = Hero::<S>::at(with([profile(&[[-2.0, 5.0], [0.0, 1.0], [2.0, 5.0]])]), [0.2, 3.0, 0.0]);
    assert!(hero.go(0.0, 120).ground.is_some() && hero.rise == 0.0);
}

fn it_gets_out_of_what_it_is_put_into<S: Dim>() {
    let drawn = cube::<S>(1.0).triangles(4).unwrap();
    let solid = fixed(Shape::solid_mesh(drawn.vertices, drawn.indices).unwrap(), [0.5, 1.0, 0.0]);
    let halves = [block([-9.0, 0.0], [0.0, 1.0]), block([0.0, 9.0], [0.0, 1.0])];
    for world in [
        with([block([-0.2, 2.0], [0.0, 5.0])]),
        with([solid]),
        with(halves),
        with([fixed(tiles(9, 1.0), [0.0, 0.5, 0.0])]),
    ] {
        let mut hero = Hero::<S>::at(world, [0.0; 3]);
        let movement = hero.go(0.0, 60);
        let others = Filter::default().exclude(hero.id);
        assert!(movement.ground.is_some() && movement.pose.position.length() < 3.0 && hero.feet() > 0.0);
        assert_eq!(hero.world.collides([(movement.pose, &figures::<S>()[0])], 0.0, others), Ok(false));
    }
}

fn it_triggers_sensors_even_in_a_dash<S: Dim>() {
    for speed in [3.0, 200.0] {
        let mut hero = Hero::<S>::at(
            with([fixed(Collider::new(cuboid([0.01, 1.0, 1.0])).sensor(true), [2.0, 1.0, 0.0])]),
            [0.0; 3],
        );
        let mut counts = [0, 0];
        for _ in 0..70 {
            hero.go(speed, 1);
            counts = [
                counts[0] + hero.world.events().sensors_entered().len(),
                counts[1] + hero.world.events().sensors_left().len(),
            ];
        }
        assert_eq!(counts, [1, 1]);
        assert_near(hero.x(), 70.0 * speed * DT, 1e-3);
    }
}

fn it_jumps_on_a_one_way_belt_is_carried_and_drops_through<S: Dim>() {
    let shelf = slab(9.0).one_way(S::vector([0.0, 1.0, 0.0])).surface_velocity(S::vector([1.5, 0.0, 0.0])).material(3);
    let mut hero = Hero::<S>::at(with([fixed(shelf, [0.0, 1.2, 0.0])]), [0.0; 3]);
    assert_near(hero.go(3.0, 20).pose.position[0], 1.0, 1e-4);
    hero.rise = 6.0;
    assert_eq!(hero.go(0.0, 70).ground.unwrap().material, Some(3));
    let before = hero.x();
    hero.go(0.0, 60);
    assert_near(hero.x() - before, 1.5, 1e-3);
    assert_near(hero.feet(), 1.2 + SKIN, 1e-3);
    for drops in [true, false] {
        hero.world.edit(hero.id).set_drops_through(drops);
        hero.go(0.0, if drops { 1 } else { 60 });
    }
    assert_near(hero.feet(), SKIN, 1e-3);
}

fn it_crouches_under_a_beam_and_stands_up_only_beyond_it<S: Dim>() {
    let (standing, crouching) = (figures::<S>()[0].clone(), Shape::capsule(0.2, 0.3).unwrap());
    let mut hero = Hero::<S>::at(with([block([1.0, 3.0], [1.2, 3.0])]), [0.0; 3]);
    assert_near(hero.go(3.0, 40).pose.position[0], 0.7 - SKIN, 1e-3);
    assert_eq!(hero.world.reshape_character(hero.id, crouching, Filter::default()), Ok(true));
    for has_room in [false, true] {
        assert_near(hero.go(3.0, 30).pose.position[1], 0.5 + SKIN, 1e-3);
        assert_eq!(hero.world.reshape_character(hero.id, standing.clone(), Filter::default()), Ok(has_room));
    }
    assert_near(hero.feet(), SKIN, 1e-3);
}

fn it_walks_the_same_in_any_unit_and_any_direction_of_gravity<S: Dim>() {
    let walk = |units: f32, turn: S::Rotation| {
        let at = |place: [f32; 3]| turn * S::vector(place) * units;
        let mut world =
            World::<S>::new(Settings::default().units_per_meter(units).gravity(at([0.0, -G, 0.0]))).unwrap();
        for (place, half) in [([0.0, -1.0, 0.0], 1.0), ([2.0, -0.7, 0.0], 1.0), ([5.0, 0.0, 0.0], 2.0)] {
            world.add(Body::fixed().position(at(place)).rotation(turn).collider(cube(half * units))).unwrap();
        }
        let figure = Body::kinematic().position(at([0.0, 1.0, 0.0])).rotation(turn);
        let id = world.add(figure.collider(Shape::capsule(0.6 * units, 0.3 * units).unwrap())).unwrap();
        (0..90).for_each(|_| drop(world.move_character(id, Walk::new(at([3.0, -1.0, 0.0]), DT)).unwrap()));
        turn.inverse() * world.get(id).position() * (1.0 / units)
    };
    for (units, turn) in [(1.0, Rotation::IDENTITY), (100.0, Rotation::IDENTITY), (0.01, S::about([0.4, 0.2, 2.0]))] {
        assert_near((walk(units, turn) - S::vector([2.7 - SKIN, 1.2 + SKIN, 0.0])).length(), 0.0, 1e-3);
    }
}

fn without_gravity_it_just_slides<S: Dim>() {
    let mut world = weightless::<S>();
    world.add(block([1.0, 2.0], [-9.0, 9.0])).unwrap();
    let mut hero = Hero { id: world.add(kinematic(ball(0.5), [0.0; 3])).unwrap(), world, rise: 0.0 };
    let movement = (0..60).map(|_| hero.ask([2.0, -3.0, 0.0])).reduce(|_, last| last).unwrap();
    assert_near((movement.pose.position - S::vector([0.5 - SKIN, -3.0, 0.0])).length(), 0.0, 1e-3);
    assert!(movement.ground.is_none() && (movement.velocity - S::vector([0.0, -3.0, 0.0])).length() < 1e-5);
}

fn a_bad_walk_is_refused<S: Dim>() {
    let mut hero = Hero::<S>::at(with([]), [0.0; 3]);
    let (floor, walk, before) =
        (hero.world.bodies().next().unwrap().id(), Walk::new(S::Vector::along(0, 1.0), DT), hero.world.checksum());
    assert_eq!(hero.world.move_character(floor, walk), Err(WorldError::NotACharacter(floor)));
    for bad in [
        walk.velocity(S::Vector::filled(f32::NAN)),
        walk.dt(0.0),
        walk.up(S::Vector::ZERO),
        walk.step_height(-1.0),
        walk.max_slope(2.0),
        walk.gap(0.0),
        walk.gap(2.0),
        walk.grip(-1.0),
        walk.facing(S::Vector::filled(f32::INFINITY)),
    ] {
        assert!(hero.world.move_character(hero.id, bad).is_err());
    }
    assert!(
        hero.world.reshape_character(hero.id, tiles(1, 1.0), Filter::default()).is_err()
            && hero.world.checksum() == before
    );
}

fn it_keeps_the_gap_that_it_is_given<S: Dim>() {
    for gap in [0.001, 0.004, 0.06, 0.25] {
        let mut hero = Hero::<S>::at(with([block([1.0, 9.0], [0.0, 0.2]), block([4.0, 5.0], [0.0, 3.0])]), [0.0; 3]);
        (0..120).for_each(|_| assert!(hero.go_with(2.5, |walk| walk.gap(gap)).ground.is_some()));
        assert_near(hero.x(), 3.7 - gap, 0.03 * gap);
        assert_near(hero.feet(), 0.2 + gap, 0.03 * gap);
    }
}

fn its_body_has_the_velocity_of_its_walk_for_one_step<S: Dim>() {
    let mut hero = Hero::<S>::at(with([profile(&[[2.0, 0.0], [6.0, 2.0], [6.0, 9.0]])]), [0.0; 3]);
    for (steps, expected) in [(10, [2.5, 0.0, 0.0]), (70, [2.5, 1.25, 0.0]), (90, [0.0; 3])] {
        hero.go(2.5, steps);
        assert_near((hero.velocity() - S::vector(expected)).length(), 0.0, 1e-3);
    }
    hero.rise = 3.0;
    let (place, expected) = (hero.go(-1.5, 6).pose.position, S::vector([-1.5, 3.0 - 6.0 * G * DT, 0.0]));
    for velocity in [expected, S::Vector::ZERO] {
        hero.world.run(1);
        assert_near((hero.velocity() - velocity).length(), 0.0, 1e-3);
        assert_eq!(hero.world.get(hero.id).position(), place);
    }
}

#[test]
fn it_faces_any_way_and_stays_upright() {
    type S = D3<f32>;
    let mut hero = Hero::<S>::at(with([]), [0.0; 3]);
    let ways = [[0.0, 0.0, 2.0], [0.0, 0.0, -1.0], [1.0, 5.0, 0.0], [-1.0, 0.0, 1e-4], [0.3, -1.0, 0.4]];
    for way @ [x, _, z] in ways {
        let rotation = hero.go_with(0.0, |walk| walk.facing(way)).pose.rotation;
        assert_near((rotation * S::vector([0.0, 0.0, -1.0])).distance(S::vector([x, 0.0, z]).normalize()), 0.0, 1e-5);
        assert_near((rotation * S::vector([0.0, 1.0, 0.0])).distance(S::vector([0.0, 1.0, 0.0])), 0.0, 1e-5);
        assert_eq!(hero.go_with(0.0, |walk| walk.facing(walk.velocity)).pose.rotation, rotation);
    }
}

#[test]
fn in_the_plane_it_turns_only_when_seen_from_above() {
    type S = D2<f32>;
    for (mut world, front) in [(weightless::<S>(), [-0.6, 0.8, 0.0]), (World::default(), [1.0, 0.0, 0.0])] {
        let id = world.add(kinematic(ball(0.4), [0.0; 3])).unwrap();
        let pose = world.move_character(id, Walk::new([0.0, 0.0], DT).facing([-3.0, 4.0])).unwrap().pose;
        assert_near((pose.rotation * S::vector([1.0, 0.0, 0.0])).distance(S::vector(front)), 0.0, 1e-6);
    }
}

in_2d_and_3d!(
    it_loses_no_frame_on_flat_ground,
    it_takes_stairs_up_and_down_at_full_speed_and_on_the_ground,
    it_climbs_what_is_as_low_as_a_step_and_nothing_higher,
    it_steps_over_a_sill_under_a_low_lintel,
    it_stands_and_walks_on_a_slope_up_to_its_limit_and_slides_down_a_steeper_one,
    it_jumps_as_high_as_its_speed_says_and_bumps_its_head,
    it_can_jump_out_of_a_steep_notch,
    it_gets_out_of_what_it_is_put_into,
    it_triggers_sensors_even_in_a_dash,
    it_jumps_on_a_one_way_belt_is_carried_and_drops_through,
    it_crouches_under_a_beam_and_stands_up_only_beyond_it,
    it_walks_the_same_in_any_unit_and_any_direction_of_gravity,
    without_gravity_it_just_slides,
    a_bad_walk_is_refused,
    it_keeps_the_gap_that_it_is_given,
    its_body_has_the_velocity_of_its_walk_for_one_step,
);
