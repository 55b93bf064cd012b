//! One collision without a world.

use crate::dice::*;
use crate::stage::*;
use carom_dynamics::{Collision, FreeBody, respond};

fn along_x<S: Dim>(x: f32) -> S::Vector {
    S::Vector::along(0, x)
}

fn two_masses_leave_as_newton_says<S: Dim>() {
    let (a, b) = (FreeBody::<S>::new(2.0, along_x::<S>(3.0)), FreeBody::new(3.0, along_x::<S>(-1.0)));
    for friction in [0.0, 0.5] {
        let collision = Collision::new(S::Vector::ZERO, along_x::<S>(7.0)).restitution(0.8).friction(friction);
        let after = respond(a, b, collision).unwrap();
        assert_near(after[0].velocity[0], -1.32, 1e-5);
        assert_near(after[1].velocity[0], 1.88, 1e-5);
        assert_eq!(respond(after[0], after[1], collision), Ok(after));
    }
}

fn a_ball_leaves_a_rough_floor_rolling_and_a_smooth_one_sliding<S: Dim>() {
    let shape = ball::<S>(0.5).mass_properties(1000.0).unwrap();
    let floor = FreeBody::<S>::new(f32::INFINITY, S::Vector::ZERO);
    let thrown = FreeBody::<S>::new(shape.mass, S::vector([6.0, -4.0, 0.0]))
        .center(S::vector([0.0, 0.5, 0.0]))
        .inertia(shape.inertia);
    let rolling = if S::DIM == 2 { 4.0 } else { 30.0 / 7.0 };
    for (friction, speed) in [(1.0, rolling), (0.1, 6.0 - 0.1 * 1.5 * 4.0)] {
        let collision = Collision::new(S::Vector::ZERO, S::vector([0.0, 1.0, 0.0])).restitution(0.5).friction(friction);
        let [wall, after] = respond(floor, thrown, collision).unwrap();
        assert_near((after.velocity - S::vector([speed, 2.0, 0.0])).length(), 0.0, 1e-4);
        assert_eq!(wall, floor);
    }
}

fn any_collision_keeps_momentum_parts_the_bodies_and_gains_no_energy<S: Dim>() {
    for_seeds(2000, |seed| {
        let mut dice = Dice::new(seed);
        let before = [(); 2].map(|()| {
            let mass = dice.shape::<S>(1.0).mass_properties(1.0).unwrap();
            let body = FreeBody::<S>::new(mass.mass, S::vector(dice.within(5.0))).center(S::vector(dice.within(1.0)));
            body.angular_velocity(S::spin(dice.within(5.0))).inertia(mass.inertia)
        });
        let (normal, restitution) = (S::vector([0.6, 0.8, 0.0]), dice.pick(&[0.0, 0.5, 1.0]));
        let collision =
            Collision::new(S::Vector::ZERO, normal).restitution(restitution).friction(dice.pick(&[0.0, 0.3, 2.0]));
        let after = respond(before[0], before[1], collision).unwrap();
        let totals = |bodies: [FreeBody<S>; 2]| {
            let [a, b] = bodies.map(|it| {
                let (momentum, own) =
                    (it.velocity * it.mass, S::inertia_times(it.inertia.unwrap(), it.angular_velocity));
                (
                    momentum,
                    own + S::cross(it.center, momentum),
                    momentum.dot(it.velocity) + own.dot(it.angular_velocity),
                )
            });
            (a.0 + b.0, a.1 + b.1, a.2 + b.2)
        };
        let (old, new, scale) = (totals(before), totals(after), 5.0 * (before[0].mass + before[1].mass));
        assert!((new.0 - old.0).length() < 1e-4 * scale && (new.1 - old.1).length() < 1e-4 * scale);
        assert!(new.2 < 1.0001 * old.2 && (restitution < 1.0 || collision.friction > 0.0 || new.2 > 0.9999 * old.2));
        let [a, b] = after.map(|it| it.velocity + S::swing(it.angular_velocity, -it.center));
        assert!((b - a).dot(normal) > -1e-4);
    });
}

fn nonsense_is_refused<S: Dim>() {
    let (body, collision) =
        (FreeBody::<S>::new(1.0, S::Vector::ZERO), Collision::new(S::Vector::ZERO, along_x::<S>(1.0)));
    let message = |a, b, collision| respond(a, b, collision).unwrap_err().to_string();
    assert_eq!(message(body.mass(-2.0), body, collision), "a body's mass must be at least 1e-15, but is -2.0");
    assert!(message(body.mass(f32::INFINITY), body.mass(f32::INFINITY), collision).contains("inf"));
    assert!(message(body, body, collision.normal(S::Vector::ZERO)).contains("normal"));
    assert!(message(body, body, collision.restitution(1.5)).contains("1.5"));
    assert!(message(body, body.velocity(along_x::<S>(f32::NAN)), collision).contains("NaN"));
}

in_2d_and_3d!(
    two_masses_leave_as_newton_says,
    a_ball_leaves_a_rough_floor_rolling_and_a_smooth_one_sliding,
    any_collision_keeps_momentum_parts_the_bodies_and_gains_no_energy,
    nonsense_is_refused,
);
