//! Motors and brakes under loads that are far heavier than the links that they drive.

use crate::stage::*;
use crate::variety::*;
use carom_dynamics::{FixedJoint, HingeJoint, JointId, Motor, SliderJoint};

const LINK: f32 = 0.4;

/// A level arm of links of 2 kg, with a weight of this `mass` at its tip. Each `motor` is made for the torque that it has to hold.
struct Arm<S: Dim> {
    world: World<S>,
    tip: BodyId,
    shoulder: JointId<HingeJoint<S>>,
    /// The torque on the shoulder.
    need: f32,
}

impl<S: Dim> Arm<S> {
    fn new(links: u8, mass: f32, motor: impl Fn(f32) -> Motor<f32>) -> Self {
        let (mut world, mut hinges) = (World::new(sleepless()).unwrap(), Vec::new());
        let (mut last, length) = (world.add(Body::fixed()).unwrap(), LINK * f32::from(links));
        let need = |reach: f32| G * reach * (mass + reach / LINK);
        for x in (0..links).map(|it| LINK * f32::from(it)) {
            let link = world.add(dynamic(cuboid([0.19, 0.04, 0.04]), [x + 0.5 * LINK, 0.0, 0.0]).mass(2.0)).unwrap();
            let hinge = S::hinge([x, 0.0, 0.0]).motor(motor(need(length - x)));
            hinges.push(world.join(std::mem::replace(&mut last, link), link, hinge).unwrap());
        }
        let tip = world.add(dynamic(ball(0.08), [length, 0.0, 0.0]).mass(mass)).unwrap();
        world.join(last, tip, FixedJoint::<S>::new(S::vector([length, 0.0, 0.0]))).unwrap();
        Self { world, tip, shoulder: hinges[0], need: need(length) }
    }
}

fn an_arm_comes_to_rest_at_its_targets<S: Dim>() {
    let mut tally = Tally::default();
    for (links, mass) in [2, 4, 7].into_iter().flat_map(|it| [2.0, 17.0, 80.0].map(|mass| (it, mass))) {
        for target in [0.0, -0.15, 0.2] {
            let motor = |need: f32| Motor::position(target).speed(0.8).max_force(4.0 * need);
            let Arm { mut world, tip, shoulder, need } = Arm::<S>::new(links, mass, motor);
            world.run(240);
            let case = (links, mass, target);
            let place = world.get(tip).position();
            tally.check(worst(&mut world, 30, |world| world.get(tip).position().distance(place)), 1e-4, ("way", case));
            let shoulder = world.joint(shoulder).unwrap();
            tally.check((shoulder.angle() - target).abs(), 2e-4, ("angle", case));
            if target == 0.0 {
                tally.check((S::about_z(shoulder.torque()) / need - 1.0).abs(), 0.01, ("torque", case));
            }
        }
    }
    tally.finish();
}

fn brakes_do_not_creep_at_any_length_of_step<S: Dim>() {
    let mut tally = Tally::default();
    for (links, mass) in [(3, 2.0), (5, 6.0), (7, 20.0)] {
        for steps in [[DT; 2], [1.0 / 300.0; 2], [1.0 / 600.0; 2], [1.0 / 1300.0; 2], [DT, 0.0007], [0.03, 0.006]] {
            let Arm { mut world, tip, .. } =
                Arm::<S>::new(links, mass, |need| Motor::velocity(0.0).max_force(3.0 * need));
            let count = (4.0 / (steps[0] + steps[1])) as usize;
            steps.repeat(count).into_iter().for_each(|dt| world.step(dt).unwrap());
            // Each of its joints may give by 0.6 mm, and one turns all that is beyond it.
            tally.check(world.height(tip).abs() / f32::from(links), 0.002, (links, mass, steps));
        }
    }
    tally.finish();
}

/// It slips while it takes up its load.
fn a_brake_with_little_to_spare_neither_creeps_nor_lifts<S: Dim>() {
    let mut tally = Tally::default();
    for (links, mass) in [(1, 25.0), (2, 3.0), (4, 12.0), (5, 70.0)] {
        for margin in [1.015, 1.03, 1.07] {
            let Arm { mut world, tip, .. } =
                Arm::<S>::new(links, mass, |need| Motor::velocity(0.0).max_force(margin * need));
            world.run(240);
            let height = world.height(tip);
            tally.check(height, 0.0, ("lift", links, mass, margin));
            tally.check(worst(&mut world, 240, |it| (it.height(tip) - height).abs()), 2e-4, (links, mass, margin));
        }
    }
    tally.finish();
}

fn an_arm_stays_put_when_its_load_is_taken_off<S: Dim>() {
    let mut tally = Tally::default();
    for (links, mass) in [1, 3].into_iter().flat_map(|it| [50.0, 700.0, 9e3].map(|mass| (it, mass))) {
        for motor in [Motor::velocity(0.0), Motor::position(0.0).speed(1.0)] {
            let Arm { mut world, tip, shoulder, .. } = Arm::<S>::new(links, mass, |need| motor.max_force(2.5 * need));
            world.run(120);
            world.remove(tip).unwrap();
            let turn = worst(&mut world, 120, |world| world.joint(shoulder).unwrap().angle().abs());
            tally.check(turn, 0.01, (links, mass, motor));
        }
    }
    tally.finish();
}

fn a_lift_brakes_in_time_with_any_load<S: Dim>() {
    let mut tally = Tally::default();
    for (mass, margin) in [0.5, 40.0, 600.0].into_iter().flat_map(|it| [1.4, 2.5, 8.0].map(|margin| (it, margin))) {
        for target in [-1.5, 1.5] {
            let mut world = World::<S>::default();
            let frame = world.add(Body::fixed()).unwrap();
            let floor = world.add(dynamic(cuboid([0.6, 0.05, 0.6]), [0.0; 3]).mass(15.0)).unwrap();
            world.add(dynamic(cube(0.25), [0.0, 0.3, 0.0]).mass(mass)).unwrap();
            let motor = Motor::position(target).speed(0.9).max_force(margin * G * (15.0 + mass));
            let rail = SliderJoint::<S>::new(S::Vector::ZERO, S::vector([0.0, 1.0, 0.0]));
            world.join(frame, floor, rail.motor(motor)).unwrap();
            let past = worst(&mut world, 200, |world| (world.height(floor) - target) * target.signum());
            tally.check(past, 0.005, ("past", mass, margin, target));
            tally.check((world.height(floor) - target).abs(), 0.001, ("end", mass, margin, target));
        }
    }
    tally.finish();
}

in_2d_and_3d!(
    an_arm_comes_to_rest_at_its_targets,
    brakes_do_not_creep_at_any_length_of_step,
    a_brake_with_little_to_spare_neither_creeps_nor_lifts,
    an_arm_stays_put_when_its_load_is_taken_off,
    a_lift_brakes_in_time_with_any_load,
);
