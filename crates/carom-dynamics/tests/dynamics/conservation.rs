//! What free bodies keep when they meet.

use crate::dice::*;
use crate::stage::*;
use carom_dynamics::{FixedJoint, Spring};

fn spinning_bodies_that_collide_keep_their_momentum_and_gain_no_energy<S: Dim>() {
    for_seeds(300, |seed| {
        let (mut dice, mut world) = (Dice::new(seed), weightless::<S>());
        let (friction, restitution) = (dice.pick(&[0.0, 0.6, 1.0]), dice.pick(&[0.0, 0.5, 1.0]));
        for side in [-1.0, 1.0] {
            let collider = Collider::new(dice.shape(0.7)).friction(friction).restitution(restitution);
            let [_, y, z] = dice.within(0.2);
            let spin = S::spin(dice.within(1.0));
            let spin = spin * (dice.between(0.0, 5.0) * spin.length().inverse_or_zero());
            let body =
                dynamic(collider, [1.6 * side, y, z]).rotation(S::about(dice.within(3.0))).angular_velocity(spin);
            world.add(body.velocity(S::vector([-side * dice.between(1.0, 6.0), 0.0, 0.0]))).unwrap();
        }
        // The sums may be near 0, so errors count against the sizes of their terms.
        let size = |of: &dyn Fn(BodyRef<'_, S>) -> f32| world.bodies().map(of).sum::<f32>();
        let momentum = size(&|body| body.mass() * body.velocity().length());
        let own = size(&|body| own_momentum(body).length() + body.mass() * body.velocity().length() * 0.7);
        let before = totals(&world);
        for _ in 0..120 {
            world.run(1);
            let after = totals(&world);
            assert!((after.0 - before.0).length() < 1e-4 * momentum);
            assert!((after.1 - before.1).length() < 0.01 * own, "{:?} from {:?}, of {own}", after.1, before.1);
            assert!(after.2 < 1.01 * before.2, "{} J from {}, with {friction} and {restitution}", after.2, before.2);
        }
    });
}

fn smooth_balls_that_graze_get_no_spin_and_keep_all_three<S: Dim>() {
    for offset in (1..10u8).map(|tenths| 0.1 * f32::from(tenths)) {
        let (mut world, smooth) = (weightless::<S>(), Collider::new(ball(0.5)).friction(0.0).restitution(1.0));
        world.add(dynamic(smooth.clone(), [0.0; 3])).unwrap();
        world.add(dynamic(smooth, [-2.0, offset, 0.0]).velocity(S::vector([8.0, 0.0, 0.0]))).unwrap();
        let before = totals(&world);
        world.run(60);
        let after = totals(&world);
        assert!(world.bodies().all(|body| body.angular_velocity().length() < 1e-4 && body.velocity().length() > 0.1));
        assert_near((after.1 - before.1).length() / before.1.length(), 0.0, 1e-3);
        assert!((0.95..1.001).contains(&(after.2 / before.2)), "{}", after.2 / before.2);
    }
}

fn a_cloud_that_falls_together_keeps_its_momentum_and_gains_no_energy<S: Dim>() {
    for_seeds(30, |seed| {
        let (mut dice, mut world) = (Dice::new(seed), weightless::<S>());
        let side = if S::DIM == 2 { 5 } else { 3 };
        for number in 0..25u8 {
            let place = [number % side, number / side % side, number / side / side]
                .map(|it| 2.2 * (f32::from(it) - f32::from(side / 2)));
            let velocity =
                S::vector(dice.within(1.0)) - S::vector(place) + S::swing(S::spin([0.0, 0.0, 0.3]), S::vector(place));
            world.add(dice.body(0.5, place).velocity(velocity).angular_velocity(S::spin(dice.within(2.8)))).unwrap();
        }
        let (before, scale) =
            (totals(&world), world.bodies().map(|body| body.mass() * body.velocity().length()).sum::<f32>());
        for _ in 0..180 {
            world.run(1);
            let after = totals(&world);
            assert!((after.0 - before.0).length() < 1e-4 * scale && after.2 < 1.01 * before.2);
            assert_near((after.1 - before.1).length() / before.1.length(), 0.0, 0.01);
        }
    });
}

/// The anchor is off to one side of both, so that they answer to a pull differently along each axis.
fn two_bodies_on_a_soft_weld_keep_their_angular_momentum_and_gain_no_energy<S: Dim>() {
    let mut world = weightless::<S>();
    let bar = dynamic(cuboid([0.3, 0.05, 0.1]), [0.0; 3]).angular_velocity(S::spin([0.0, 0.0, 4.0]));
    let block = dynamic(cube(0.12), [0.9, 0.3, 0.0]).velocity(S::vector([1.5, 2.5, 0.0]));
    let [bar, block] = [bar, block].map(|body| world.add(body).unwrap());
    world.join(bar, block, FixedJoint::new(S::vector([0.4, 0.4, 0.0])).spring(Spring::new(1.5, 0.0))).unwrap();
    let (_, momentum, energy) = totals(&world);
    for _ in 0..600 {
        world.run(1);
        let now = totals(&world);
        assert_near(S::about_z(now.1) / S::about_z(momentum), 1.0, 0.01);
        assert!(now.2 < 1.05 * energy, "{} of {energy}", now.2);
    }
}

in_2d_and_3d!(
    two_bodies_on_a_soft_weld_keep_their_angular_momentum_and_gain_no_energy,
    a_cloud_that_falls_together_keeps_its_momentum_and_gains_no_energy,
    smooth_balls_that_graze_get_no_spin_and_keep_all_three,
    spinning_bodies_that_collide_keep_their_momentum_and_gain_no_energy
);
