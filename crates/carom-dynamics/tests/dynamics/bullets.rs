//! Fast bodies against moving ones, and the filters that sweeps obey.

use crate::dice::Dice;
use crate::stage::*;
use crate::variety::*;

fn shot<S: Dim>(shape: Shape<S>, position: [f32; 3], speed: f32) -> Body<S> {
    dynamic(shape, position).velocity(S::vector([speed, 0.0, 0.0]))
}

fn sheet<S: Dim>() -> Shape<S> {
    cuboid([0.01, 2.0, 2.0])
}

fn x_of<S: Dim>(world: &World<S>, body: BodyId) -> f32 {
    world.get(body).position()[0]
}

fn a_bullet_stops_at_a_thin_body_of_any_kind_and_speed<S: Dim>() {
    let cases =
        [BodyKind::Dynamic, BodyKind::Kinematic].map(|kind| [0.0, 0.3, -40.0, 100.0].map(|speed| (kind, speed)));
    for ((kind, speed), phase) in cases.into_iter().flatten().flat_map(|case| (0..7u8).map(move |phase| (case, phase)))
    {
        for shape in solids::<S>(0.05) {
            let mut world = weightless::<S>();
            let target = world.add(shot(sheet(), [0.0; 3], speed).kind(kind)).unwrap();
            let bullet = world.add(shot(shape, [-6.0 - 0.73 * f32::from(phase), 0.0, 0.0], 300.0)).unwrap();
            let before = totals(&world).0;
            for _ in 0..12 {
                world.run(1);
                assert!(x_of(&world, bullet) < x_of(&world, target), "{kind:?} at {speed}");
            }
            if kind == BodyKind::Dynamic {
                assert_near((totals(&world).0 - before).length(), 0.0, 1e-4 * before.length());
            }
        }
    }
}

fn two_bullets_meet_head_on_and_across<S: Dim>() {
    for from in [[7.3, 0.0, 0.0], [0.0, 7.3, 0.0]] {
        let mut world = weightless::<S>();
        let aimed = |from: [f32; 3]| {
            dynamic(Collider::new(ball(0.05)).friction(0.0), from).velocity(S::vector(from) * (-200.0 / 7.3))
        };
        let ids = [[-7.3, 0.0, 0.0], from].map(|from| world.add(aimed(from)).unwrap());
        assert_eq!(world.gather(5, Events::impacts).len(), 1);
        assert_near((world.get(ids[0]).velocity() - world.get(ids[1]).velocity()).length(), 0.0, 0.5);
    }
}

fn a_hail_of_bullets_stays_on_its_side_of_a_slab<S: Dim>() {
    let mut world = weightless::<S>();
    let slab = world.add(dynamic(cuboid([0.01, 10.0, 10.0]), [0.0; 3])).unwrap();
    let place = |i: u16| {
        [-10.0 - 0.005 * f32::from(37 * i % 1000), 0.25 * (f32::from(i % 40) - 19.5), 0.25 * (f32::from(i / 40) - 12.0)]
    };
    let count = if S::DIM == 2 { 40 } else { 1000 };
    let bullets: Vec<_> = (0..count).map(|i| world.add(shot(ball(0.05), place(i), 300.0)).unwrap()).collect();
    world.run(30);
    let past = |&&id: &&BodyId| world.get(slab).pose().inverse_transform_point(world.get(id).position())[0] > 0.0;
    assert_eq!(bullets.iter().filter(past).count(), 0);
}

fn no_bullet_passes_a_free_plate_whatever_their_size_and_speed<S: Dim>() {
    let mut tally = Tally::default();
    for (variant, speed) in variants(&[0.2, 1.0, 5.0]).flat_map(|it| [30.0, 300.0, 900.0].map(|speed| (it, speed))) {
        for (kind, shape) in solids::<S>(0.05 * variant.size).into_iter().enumerate() {
            let mut world = variant.world::<S>(0.0);
            let plate = world.add(variant.body(variant.cuboid([0.01, 10.0, 10.0]), [0.0; 3])).unwrap();
            let bullets = [0, 1, 2, 3, 4, 5, 6, 7u8].map(|index| {
                let way = 0.2 + speed * DT / variant.size * f32::from(index * 5 % 8) / 4.1;
                let bullet = variant.body(shape.clone(), [-way, f32::from(index) - 3.5, 0.3]);
                world.add(bullet.velocity(variant.along::<S>([speed, 0.0, 0.0]))).unwrap()
            });
            world.run(12);
            // A light plate is set spinning, and then turns its back on bullets that it has left far behind.
            let past = |&&id: &&BodyId| {
                let (plate, place) = (world.get(plate).pose(), world.get(id).position());
                let ahead = (place - plate.position).dot(variant.along::<S>([1.0, 0.0, 0.0]));
                plate.inverse_transform_point(place)[0] > 0.0 && ahead > -10.0 * variant.size
            };
            tally.check(bullets.iter().filter(past).count() as f32, 0.0, (variant, speed, kind));
        }
    }
    tally.finish();
}

/// It spins too fast for its contacts, and only the sweep keeps it out.
fn a_whirling_chip_that_is_sunk_in_a_heavy_ball_does_not_keep_its_speed_there<S: Dim>() {
    for (depth, spin) in [(0.01, 500.0), (0.02, 800.0), (0.03, 1200.0)] {
        let mut world = weightless::<S>();
        world.add(dynamic(ball(0.25), [0.0; 3])).unwrap();
        let chip = dynamic(cube(0.025), [0.09, 0.26 - depth, 0.0]).velocity(S::vector([-2.0, -25.0, 0.0]));
        let id = world.add(chip.angular_velocity(S::spin([0.7 * spin, 0.0, spin]))).unwrap();
        let momentum = totals(&world).0;
        world.run(20);
        let (chip, travel) = (world.get(id), world.get(id).position() - world.get(id).previous_pose().position);
        assert_near((travel - chip.velocity() * DT).length(), 0.0, SLOP);
        assert_near((totals(&world).0 - momentum).length(), 0.0, 1e-4 * momentum.length());
    }
}

fn a_fast_pusher_and_a_swung_bat_hit_a_sleeper<S: Dim>() {
    let pusher = shot(sheet::<S>(), [-3.1, 0.0, 0.0], 120.0);
    let bat = dynamic(cuboid([0.02, 2.0, 0.5]), [0.0, -1.5, 0.0])
        .rotation(S::about([0.0, 0.0, 0.7]))
        .angular_velocity(S::spin([0.0, 0.0, -30.0]));
    // The ball slides out along the bat and leaves at its tip, with ω²R² across and ω²(R² − r²) along it.
    for (mover, speed) in [(pusher, 120.0), (bat, 30.0 * (2.0 * 2.0 * 2.0 - 1.5 * 1.5f32).sqrt())] {
        let mut world = World::new(Settings::default().gravity(S::Vector::ZERO)).unwrap();
        let id = world.add(dynamic(Collider::new(ball(0.1)).friction(0.0), [0.0; 3])).unwrap();
        world.run(40);
        assert!(world.get(id).is_asleep());
        world.add(mover.kind(BodyKind::Kinematic)).unwrap();
        world.run(3);
        assert_near(world.get(id).velocity().length(), speed, 0.1 * speed);
    }
}

fn a_falling_stack_of_sheets_lands_in_its_order<S: Dim>() {
    let mut world = world_with_floor::<S>();
    let falling = |level: u8| {
        dynamic(cuboid([0.5, 0.02, 0.5]), [0.0, 3.0 + 0.05 * f32::from(level), 0.0])
            .velocity(S::vector([0.0, -30.0, 0.0]))
    };
    let sheets: Vec<_> =
        (0..4).map(|level| world.add(falling(level).locks(Locks::X | Locks::Z | Locks::ROTATION)).unwrap()).collect();
    for _ in 0..480 {
        world.run(1);
        assert!(sheets.is_sorted_by_key(|&id| world.height(id)));
    }
    (0u8..).zip(sheets).for_each(|(level, id)| assert_near(world.height(id), 0.02 + 0.04 * f32::from(level), SLOP));
}

fn a_fast_mesh_stops_at_a_thin_floor_and_slides_on_it_without_a_hitch<S: Dim>() {
    for floor in [Collider::new(cuboid([50.0, 0.01, 50.0])).pose(pose([0.0, -0.01, 0.0])), tiles(25, 2.0).into()] {
        let mut world = world_on(floor.friction(0.0), Settings::default());
        let id = world
            .add(dynamic(as_mesh(&cube::<S>(0.25), true), [-20.0, 5.3, 0.4]).velocity(S::vector([0.0, -100.0, 0.0])))
            .unwrap();
        world.run(240);
        assert_near(lowest(world.get(id)), 0.0, SLOP);
        let start = x_of(&world, id);
        world.edit(id).set_velocity(S::vector([10.0, 0.0, 0.0])).unwrap();
        world.run(60);
        assert_near(x_of(&world, id) - start, 10.0, 0.02);
    }
}

fn a_sweep_passes_what_is_filtered_out<S: Dim>() {
    for (kind, is_masked) in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic]
        .into_iter()
        .flat_map(|kind| [(kind, true), (kind, false)])
    {
        let mut world = weightless::<S>();
        let layers = if is_masked { Layers::new(1, 0) } else { Layers::default() };
        let wall = world.add(dynamic(Collider::new(sheet()).layers(layers), [5.5, 0.0, 0.0]).kind(kind)).unwrap();
        let id = world.add(shot(ball(0.05), [0.0; 3], 120.0)).unwrap();
        world.set_ignored(wall, id, !is_masked).unwrap();
        assert!(world.gather(10, Events::contacts_began).is_empty());
        assert_near(x_of(&world, id), 20.0, 1e-3);
        assert_eq!(world.get(id).velocity()[0], 120.0);
    }
}

/// A hit at a corner makes it turn by several radians in the shortest substep.
fn a_grain_that_whirls_stays_before_a_thin_wall<S: Dim>() {
    let mut tally = Tally::default();
    for seed in 0..300 {
        let (mut dice, mut world) = (Dice::new(seed), weightless::<S>());
        world.add(fixed(cuboid([0.001, 90.0, 90.0]), [0.0; 3])).unwrap();
        let grain = Collider::new(cuboid([0.002, 0.0007, 0.001].map(|half| half * dice.between(0.7, 1.5))));
        let body = dynamic(grain.restitution(dice.pick(&[0.0, 0.8])), [-dice.between(0.1, 2.0), 0.0, 0.0])
            .rotation(S::about(dice.within(3.0)))
            .velocity(S::vector([dice.between(100.0, 300.0), dice.between(0.0, 100.0), 0.0]));
        let id = world.add(body.angular_velocity(S::spin(dice.within(1e5)))).unwrap();
        world.run(4);
        tally.check(x_of(&world, id), 0.0, seed);
    }
    tally.finish();
}

fn a_brick_that_is_fired_into_a_corner_stays_in_its_room<S: Dim>() {
    let (mut tally, room) = (Tally::default(), as_mesh(&cube::<S>(1.0), false));
    for seed in 0..1500 {
        let (mut dice, mut world) = (Dice::new(seed), world_on(room.clone(), Settings::default()));
        let (speed, size) = (dice.between(150.0, 300.0), dice.pick(&[0.01, 0.1, 0.1]));
        let velocity = S::vector(dice.within(0.12).map(|off| 1.0 + off)).normalize() * speed;
        let brick = dynamic(cuboid([size, 0.25 * size, 0.5 * size]), [0.0; 3]).velocity(velocity);
        let id = world.add(brick.angular_velocity(S::spin(dice.within(120.0)))).unwrap();
        tally.check(worst(&mut world, 2, |world| world.get(id).position().abs().max_element()), 1.0, seed);
    }
    tally.finish();
}

/// A pair is collided at most 1,024 times in an attempt at a step, and a few times more.
fn a_very_long_step_collides_a_rattling_body_no_more_often<S: Dim>() {
    for dt in [0.3, 20.0, 2000.0] {
        let mut settings = sleepless::<S>();
        settings.substeps = 256;
        let mut world = world_on(tiles(2, 4.0), settings);
        world.add(Body::fixed().collider(tiles::<S>(2, 4.0)).position(S::vector([0.0, 0.5, 0.0]))).unwrap();
        let ball = dynamic(Collider::new(Shape::ball(0.1).unwrap()).restitution(1.0), [0.3, 0.25, 0.1]);
        world.add(ball.velocity(S::vector([0.0, 900.0, 0.0]))).unwrap();
        world.step(dt).unwrap();
        let counters = world.counters();
        assert!(counters.collided <= 1100 * counters.pairs * (1 + counters.retried), "{counters:?} in {dt} s");
    }
}

in_2d_and_3d!(
    a_very_long_step_collides_a_rattling_body_no_more_often,
    a_bullet_stops_at_a_thin_body_of_any_kind_and_speed,
    two_bullets_meet_head_on_and_across,
    a_hail_of_bullets_stays_on_its_side_of_a_slab,
    no_bullet_passes_a_free_plate_whatever_their_size_and_speed,
    a_whirling_chip_that_is_sunk_in_a_heavy_ball_does_not_keep_its_speed_there,
    a_fast_pusher_and_a_swung_bat_hit_a_sleeper,
    a_falling_stack_of_sheets_lands_in_its_order,
    a_fast_mesh_stops_at_a_thin_floor_and_slides_on_it_without_a_hitch,
    a_sweep_passes_what_is_filtered_out,
    a_grain_that_whirls_stays_before_a_thin_wall,
    a_brick_that_is_fired_into_a_corner_stays_in_its_room,
);
