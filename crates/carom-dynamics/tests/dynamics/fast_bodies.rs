//! Bodies that move by more than their own size in one step.

use crate::stage::*;

/// A slab 2 cm thick and a mesh, both with their tops at y = 0.
fn thin_floors<S: Dim>() -> [Collider<S>; 2] {
    [Collider::new(cuboid([200.0, 0.01, 200.0])).pose(pose([0.0, -0.01, 0.0])), tiles(10, 20.0).into()]
}

fn assert_lands<S: Dim>(floor: &Collider<S>, body: Body<S>, steps: u32) -> World<S> {
    let (mut world, case) = (world_on(floor.clone(), Settings::default()), format!("{body:?}"));
    let id = world.add(body).unwrap();
    for step in 0..steps {
        world.run(1);
        assert!(world.height(id) > -0.02, "at {:?} in step {step}: {case}", world.get(id).position());
    }
    world
}

fn a_small_fast_body_comes_to_rest_on_a_thin_floor<S: Dim>() {
    for (floor, shape) in thin_floors::<S>().iter().flat_map(|floor| [(floor, ball(0.05)), (floor, cube(0.05))]) {
        for (speed, k) in [10.0, 50.0, 100.0, 300.0].into_iter().flat_map(|speed| (0..10u8).map(move |k| (speed, k))) {
            let body = dynamic(shape.clone(), [0.0, 5.0 + 0.37 * f32::from(k), 0.0]);
            let world = assert_lands(floor, body.velocity(S::vector([0.0, -speed, 0.0])), 600);
            assert_near(world.bodies().last().unwrap().position()[1], 0.05, 0.002);
        }
    }
}

fn no_shape_passes_a_thin_floor_at_a_slant_and_spinning<S: Dim>() {
    for (floor, half) in thin_floors::<S>().iter().flat_map(|floor| [0.02, 0.1, 0.7].map(|half| (floor, half))) {
        let (plank, rod) = (cuboid([4.0 * half, 0.3 * half, half]), Shape::capsule(4.0 * half, 0.3 * half).unwrap());
        for shape in solids(half).into_iter().chain([plank, rod]) {
            for (speed, spin) in [(8.0, 60.0), (40.0, 0.0), (90.0, 25.0), (400.0, 5.0)] {
                let body = dynamic(shape.clone(), [0.0, 4.3, 0.0]).rotation(S::about([0.4, 1.0, 0.9]));
                let body = body.velocity(S::vector([0.2, -1.0, 0.1]) * speed);
                assert_lands(floor, body.angular_velocity(S::spin([0.3, 0.2, 1.0]) * spin), 60);
            }
        }
    }
}

/// Friction spins a rod about its length far faster than it tumbles, and that spin must not leak into a tumble.
fn a_thrown_rod_or_plank_gains_no_energy_from_the_floor<S: Dim>() {
    let throws = [(0.0, 0.0), (3.0, 5.0), (8.0, 60.0), (15.0, 10.0), (40.0, 0.0), (90.0, 25.0), (400.0, 5.0)];
    for (length, thickness) in [(0.08, 0.006), (0.4, 0.07), (0.4, 0.013), (2.8, 0.2)] {
        for shape in [Shape::capsule(length, thickness).unwrap(), cuboid([length, thickness, 3.0 * thickness])] {
            for ((speed, spin), tilt) in throws.iter().flat_map(|&throw| [0.3, 0.9, 1.4, 2.2].map(|t| (throw, t))) {
                let mut world = world_with_floor::<S>();
                let body = dynamic(shape.clone(), [0.0, 4.3, 0.0]).rotation(S::about([0.4, 1.0, tilt]));
                let body = body.velocity(S::vector([0.2, -1.0, 0.1]) * speed);
                world.add(body.angular_velocity(S::spin([0.3, 0.2, 1.0]) * spin)).unwrap();
                let start = energy(&world);
                for _ in 0..120 {
                    world.run(1);
                    assert!(energy(&world) < 1.01 * start, "{} J from {start}: {shape:?} at {speed}", energy(&world));
                }
            }
        }
    }
}

fn a_bouncing_bullet_stays_in_its_room<S: Dim>() {
    for shape in solids::<S>(0.05) {
        let mut world = weightless::<S>();
        for (axis, side) in (0..S::DIM).flat_map(|axis| [(axis, -2.0), (axis, 2.0)]) {
            let wall = cuboid(std::array::from_fn(|k| if k == axis { 0.01 } else { 2.0 }));
            world.add(Body::fixed().position(S::Vector::along(axis, side)).collider(wall)).unwrap();
        }
        let bullet = dynamic(Collider::new(shape.clone()).restitution(0.95).friction(0.0), [0.0; 3]);
        let id = world.add(bullet.velocity(S::vector([170.0, 130.0, 90.0]))).unwrap();
        for step in 0..300 {
            world.run(1);
            assert!(world.get(id).position().abs().max_element() < 2.0, "{shape:?} left in step {step}");
        }
    }
}

fn a_bullet_flies_past_what_it_misses_or_does_not_collide_with<S: Dim>() {
    let mut world = weightless::<S>();
    world.add(Body::fixed().position(S::vector([3.0, -1.1, 0.0])).collider(cube(1.0))).unwrap();
    let curtain = Collider::new(cuboid([0.1, 5.0, 5.0])).layers(Layers::new(0b10, 0b10));
    world.add(Body::fixed().position(S::vector([7.0, 0.0, 0.0])).collider(curtain)).unwrap();
    let id = world.add(dynamic(ball(0.05), [0.0; 3]).velocity(S::vector([120.0, 0.0, 0.0]))).unwrap();
    world.run(10);
    assert_near((world.get(id).position() - S::vector([20.0, 0.0, 0.0])).length(), 0.0, 1e-3);
}

in_2d_and_3d!(
    a_small_fast_body_comes_to_rest_on_a_thin_floor,
    no_shape_passes_a_thin_floor_at_a_slant_and_spinning,
    a_thrown_rod_or_plank_gains_no_energy_from_the_floor,
    a_bouncing_bullet_stays_in_its_room,
    a_bullet_flies_past_what_it_misses_or_does_not_collide_with,
);
