//! Bodies that touch nothing.

use crate::stage::*;
use crate::variety::*;
use carom_math::{D3, Vec3};

/// Semi-implicit Euler with substeps `h` falls `g t (t + h) / 2`.
fn a_thrown_body_follows_a_parabola<S: Dim>() {
    for substeps in [1, 4, 16] {
        let mut world = World::<S>::new(Settings::default().substeps(substeps)).unwrap();
        let ids = solids(0.5).into_iter().zip([0.0, 5.0, 10.0, 15.0]).map(|(shape, x)| {
            (world.add(dynamic(shape, [x, 0.0, 0.0]).velocity(S::vector([3.0, 8.0, 0.0]))).unwrap(), x)
        });
        let ids: Vec<_> = ids.collect();
        world.run(120);
        let fall = 0.5 * G * 2.0 * (2.0 + DT / substeps as f32);
        for (id, x) in ids {
            assert_near((world.get(id).position() - S::vector([x + 6.0, 16.0 - fall, 0.0])).length(), 0.0, 2e-3);
            assert_near(world.get(id).velocity()[1], 8.0 - 2.0 * G, 2e-3);
        }
    }
}

fn steps_of_uneven_length_add_up<S: Dim>() {
    let mut world = World::<S>::default();
    let id = world.add(dynamic(ball(0.5), [0.0; 3]).velocity(S::vector([2.0, 0.0, 0.0]))).unwrap();
    [0.1, 1e-6, 0.4, 0.003, 0.497].into_iter().for_each(|dt| world.step(dt).unwrap());
    assert_near(world.get(id).velocity()[1], -G, 1e-4);
    assert_near(world.get(id).position()[0], 2.0, 1e-4);
}

fn a_spinning_body_turns_by_its_spin_times_the_time<S: Dim>() {
    for spin in [0.01, 1.0, 30.0, 100.0] {
        let mut world = weightless::<S>();
        let body = dynamic(cuboid([0.3, 0.5, 0.1]), [0.0; 3]).angular_velocity(S::spin([0.0, 0.0, spin]));
        let id = world.add(body).unwrap();
        world.run(60);
        assert_near(world.get(id).rotation().chord(S::about([0.0, 0.0, spin])), 0.0, 2e-3);
    }
}

fn a_body_spins_about_its_center_of_mass<S: Dim>() {
    let mut world = weightless::<S>();
    let body = dynamic(Collider::new(cube(0.5)).pose(pose([2.0, 0.0, 0.0])), [0.0; 3]);
    let id = world.add(body.angular_velocity(S::spin([0.0, 0.0, std::f32::consts::PI]))).unwrap();
    world.run(60);
    assert_near((world.get(id).center_of_mass() - S::vector([2.0, 0.0, 0.0])).length(), 0.0, 1e-5);
    assert_near((world.get(id).position() - S::vector([4.0, 0.0, 0.0])).length(), 0.0, 1e-3);
}

in_2d_and_3d!(
    a_thrown_body_follows_a_parabola,
    steps_of_uneven_length_add_up,
    a_spinning_body_turns_by_its_spin_times_the_time,
    a_body_spins_about_its_center_of_mass,
);

/// A brick whose moment of inertia is least about x and greatest about z.
fn spinning_brick(spin: [f32; 3]) -> (World<D3<f32>>, BodyId) {
    let mut world = weightless();
    let id = world.add(dynamic(cuboid([0.6, 0.3, 0.1]), [0.0; 3]).angular_velocity(spin)).unwrap();
    (world, id)
}

#[test]
fn a_tumbling_body_keeps_its_angular_momentum_and_its_energy_for_a_minute() {
    let mut tally = Tally::default();
    for (variant, half_extents) in
        variants(&[0.03, 1.0, 10.0]).zip([[0.5, 1.0, 1.5], [0.6, 0.3, 0.1]].into_iter().cycle())
    {
        for spin in [[0.05, 5.0, 0.05], [1.0, 2.0, 3.0], [10.0, -7.0, 4.0], [0.2, 20.0, 0.2]] {
            let mut world = variant.world::<D3<f32>>(0.0);
            let brick = variant.body(variant.cuboid(half_extents), [0.0; 3]);
            world.add(brick.angular_velocity(variant.along::<D3<f32>>(spin))).unwrap();
            let (_, momentum, energy) = totals(&world);
            world.run(3600);
            let (_, later_momentum, later_energy) = totals(&world);
            tally.check(later_momentum.angle_between(momentum).to_degrees(), 0.2, ("turn", variant, spin));
            tally.check((later_momentum.length() / momentum.length() - 1.0).abs(), 0.012, ("size", variant, spin));
            tally.check((later_energy / energy - 1.0).abs(), 0.002, ("energy", variant, spin));
        }
    }
    tally.finish();
}

/// By Euler's equations a wobble grows about the middle axis, and only about that one.
#[test]
fn a_spin_flips_about_the_middle_axis_alone() {
    for axis in 0..3 {
        let (mut world, id) = spinning_brick(std::array::from_fn(|k| if k == axis { 10.0 } else { 0.05 }));
        let least = (0..300).fold(1.0, |least: f32, _| {
            world.run(1);
            least.at_most((world.get(id).rotation() * Vec3::along(axis, 1.0))[axis])
        });
        assert_near(least, if axis == 1 { -1.0 } else { 1.0 }, 0.01);
    }
}

/// A free symmetric top's axis circles its angular momentum `L` at the rate `|L| / I`, with `I` across the axis.
#[test]
fn a_symmetric_top_precesses_at_the_rate_of_the_closed_form() {
    let (mut world, shape) = (weightless::<D3<f32>>(), cuboid::<D3<f32>>([0.5, 0.1, 0.5]));
    let across = shape.mass_properties(1000.0).unwrap().inertia.xx;
    let id = world.add(dynamic(shape, [0.0; 3]).angular_velocity([2.0, 6.0, 0.0])).unwrap();
    let turn = totals(&world).1 * (1.0 / across);
    world.run(60);
    let expected = D3::about(turn.to_array()) * Vec3::Y;
    assert_near((world.get(id).rotation() * Vec3::Y - expected).length(), 0.0, 0.005);
}

#[test]
fn a_needle_that_spins_too_fast_for_the_step_gains_no_energy() {
    let mut world = weightless::<D3<f32>>();
    world.add(dynamic(cuboid([1.0, 0.01, 0.02]), [0.0; 3]).angular_velocity([3000.0, 500.0, 200.0])).unwrap();
    let energy = totals(&world).2;
    world.run(600);
    assert!(totals(&world).2 < 1.05 * energy, "{} of {energy}", totals(&world).2);
}
