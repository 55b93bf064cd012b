//! Platforms that block from above only.

use crate::stage::*;
use carom_narrow::{Motion, Sweep};

/// A block and a shell, fixed and kinematic, each with its top at y = 0.
fn platforms<S: Dim>() -> impl Iterator<Item = World<S>> {
    let shell = if S::DIM == 2 {
        Shape::polyline([-5.0, 0.3, 5.0].map(|x| S::vector([x, 0.0, 0.0]))).unwrap()
    } else {
        tiles(2, 2.5)
    };
    let bodies = [slab(5.0), shell.into()].map(|it| {
        [BodyKind::Fixed, BodyKind::Kinematic]
            .map(|kind| Body::new(kind).collider(it.clone().one_way(S::vector([0.0, 1.0, 0.0]))))
    });
    bodies.into_iter().flatten().map(|platform| {
        let mut world = World::default();
        world.add(platform).unwrap();
        world
    })
}

fn thrown<S: Dim>(world: &mut World<S>, shape: Shape<S>, position: [f32; 3], velocity: [f32; 3]) -> BodyId {
    world.add(dynamic(shape, position).velocity(S::vector(velocity)).locks(Locks::ROTATION)).unwrap()
}

fn a_body_jumps_through_untouched_and_lands_on_top<S: Dim>() {
    for (speed, shape) in [7.0, 40.0].into_iter().flat_map(|speed| solids::<S>(0.2).map(|shape| (speed, shape))) {
        for mut world in platforms::<S>() {
            let id = thrown(&mut world, shape.clone(), [1.0, -1.0, 0.7], [0.0, speed, 0.0]);
            world.run(30);
            assert_near(world.get(id).velocity()[1], speed - 0.5 * G, 1e-3);
            assert_near(world.height(id), -1.0 + 0.5 * speed - G / 8.0, 0.02);
            world.run(540);
            assert_near(world.height(id), 0.2, SLOP);
        }
    }
}

fn a_body_that_does_not_clear_it_falls_back<S: Dim>() {
    for mut world in platforms::<S>() {
        // Its feet come to 10 cm below the top.
        let id = thrown(&mut world, cube(0.5), [1.0, -1.0, 0.7], [0.0, (2.0 * G * 1.4).sqrt(), 0.0]);
        assert!(world.gather(90, Events::contacts_began).is_empty() && world.height(id) < -3.0);
    }
}

fn its_sides_catch_nothing<S: Dim>() {
    for mut world in platforms::<S>() {
        world.set_gravity(S::Vector::ZERO).unwrap();
        let ids = [(0.7, 5.0), (-3.0, 200.0)]
            .map(|(z, speed)| (thrown(&mut world, cube(0.3), [z - 8.0, 0.0, z], [speed, 0.0, 0.0]), speed));
        world.set_ignored(ids[0].0, ids[1].0, true).unwrap();
        world.run(200);
        ids.into_iter().for_each(|(id, speed)| assert_eq!(world.get(id).velocity(), S::vector([speed, 0.0, 0.0])));
    }
}

fn one_step_of_dropping_takes_a_sleeper_through_one_platform<S: Dim>() {
    for mut world in platforms::<S>() {
        world.add(fixed(slab(5.0).one_way(S::vector([0.0, 3.0, 0.0])), [0.0, -3.0, 0.0])).unwrap();
        let [id, other] = [1.0, -2.0].map(|x| thrown(&mut world, cube(0.5), [x, 0.5, 0.0], [0.0; 3]));
        world.run(60);
        world.edit(id).set_drops_through(true);
        world.run(1);
        world.edit(id).set_drops_through(false);
        world.run(120);
        assert_near(world.height(id), -2.5, SLOP);
        assert!(world.get(other).is_asleep() && world.height(other) > 0.49);
    }
}

fn casts_pass_from_below_unless_told_otherwise<S: Dim>() {
    for world in platforms::<S>() {
        for (from, filter, hits) in [
            (3.0, Filter::default(), true),
            (-3.0, Filter::default(), false),
            (-3.0, Filter::default().one_way(false), true),
        ] {
            assert_eq!(world.cast_ray(ray([1.0, from, 0.7], [0.0, -from, 0.0]), filter).is_some(), hits);
            let motion = Motion::between(pose([1.0, from, 0.7]), pose([1.0, -from, 0.7]));
            assert_eq!(matches!(world.cast_shape(&ball(0.3), motion, filter).unwrap(), Sweep::Hit(_)), hits);
        }
    }
}

in_2d_and_3d!(
    a_body_jumps_through_untouched_and_lands_on_top,
    a_body_that_does_not_clear_it_falls_back,
    its_sides_catch_nothing,
    one_step_of_dropping_takes_a_sleeper_through_one_platform,
    casts_pass_from_below_unless_told_otherwise,
);
