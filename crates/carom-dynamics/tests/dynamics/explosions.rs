//! An explosion gives each body its impulse per area times the area that it shows.

use crate::stage::*;
use carom_dynamics::{Explosion, Falloff};
use std::f32::consts::PI;

fn the_impulse_goes_by_silhouette_and_distance<S: Dim>() {
    let flat = S::DIM == 2;
    let pair = Shape::compound([1.0, -1.0].map(|x| (pose::<S>([x, 0.0, 0.0]), cube(0.5)))).unwrap();
    // Each with its area, and its distance if its middle is 4 m away.
    let shapes = [
        (ball::<S>(0.5), if flat { 1.0 } else { PI / 4.0 }, 3.5),
        (cuboid([0.1, 1.0, 0.25]), if flat { 2.0 } else { 1.0 }, 3.9),
        (cuboid([1.0, 0.1, 0.25]), if flat { 0.2 } else { 0.1 }, 3.0),
        (pair, 2.0, 2.5),
    ];
    for (shape, area, distance) in shapes {
        let left = 1.0 - distance / 10.0;
        for (falloff, strength) in [(Falloff::None, 1.0), (Falloff::Linear, left), (Falloff::Quadratic, left * left)] {
            let mut world = weightless::<S>();
            let id = world.add(dynamic(shape.clone(), [-4.0, 0.0, 0.0])).unwrap();
            world.add(dynamic(ball(0.5), [10.6, 0.0, 0.0])).unwrap();
            let [blast] = world.explode(Explosion::new(S::Vector::ZERO, 10.0, 100.0).falloff(falloff)).unwrap()[..]
            else {
                panic!()
            };
            assert_near(blast.distance, distance, 1e-5);
            assert_near((world.get(id).velocity() * world.get(id).mass() - blast.impulse).length(), 0.0, 1e-3);
            if distance != 2.5 || falloff == Falloff::None {
                assert_near(blast.impulse[0], -100.0 * area * strength, area);
            }
        }
    }
}

fn a_wall_shields_and_the_floor_under_the_charge_does_not<S: Dim>() {
    for shielded in [false, true] {
        let mut world = world_with_floor::<S>();
        world.add(fixed(cuboid([0.1, 2.0, 2.0]), [1.5, 2.0, 0.0])).unwrap();
        let [open, hidden] = [-3.0, 3.0].map(|x| tower(&mut world, x, 1)[0]);
        world.run(60);
        let blasts = world.explode(Explosion::new(S::Vector::ZERO, 5.0, 4000.0).shielded(shielded)).unwrap();
        assert_eq!((blasts.len(), world.get(hidden).is_asleep()), (if shielded { 1 } else { 2 }, shielded));
        assert_near(world.get(open).velocity()[0], -2.0, 0.01);
    }
}

fn an_explosion_out_of_range_changes_nothing<S: Dim>() {
    let mut world = weightless::<S>();
    world.add(dynamic(ball(0.5), [1.0, 0.0, 0.0])).unwrap();
    world.add(dynamic(ball(0.5), [-1.0, 0.0, 0.0]).mass(1e-6)).unwrap();
    let before = world.checksum();
    for (x, radius, impulse) in [(f32::NAN, 1.0, 1.0), (0.0, -1.0, 1.0), (0.0, 1.0, f32::INFINITY), (0.0, 5.0, 1e14)] {
        assert!(world.explode(Explosion::new(S::vector([x, 0.0, 0.0]), radius, impulse)).is_err());
    }
    assert_eq!(world.checksum(), before);
}

in_2d_and_3d!(
    the_impulse_goes_by_silhouette_and_distance,
    a_wall_shields_and_the_floor_under_the_charge_does_not,
    an_explosion_out_of_range_changes_nothing,
);
