//! Joints.

use super::bodies::save_choice;
use super::{Loaded, Reader, Writer};
use crate::joints::Plan;
use crate::state::State;
use crate::{Freedom, JointKind, Motor, Spring, WorldSpace};
use alloc::vec::Vec;
use carom_math::{Pose, Real, Scalar};

pub(super) const KINDS: [JointKind; 8] = {
    use JointKind::*;
    [Ball, Hinge, Slider, Fixed, Distance, Wheel, Drag, General]
};

/// The rest length, the most that the springs pull with, and the force and the torque at which it breaks.
fn usual_numbers<T: Scalar>() -> [T; 4] {
    [T::ZERO, T::INFINITY, T::INFINITY, T::INFINITY]
}

pub(super) fn save<S: WorldSpace>(State { joints, bodies, .. }: &State<S>, out: &mut Writer) {
    joints.records.save_layout(out);
    out.list(joints.links.oldest_first(), |out, joint| {
        let Plan { kind, frames, axes, rest, max_pull, collides, strength, user_data } = &joints.records[joint].plan;
        out.whole(joint);
        joints.links.bodies(joint).into_iter().for_each(|body| out.whole(body));
        save_choice(&KINDS, *kind, out);
        frames.iter().for_each(|&frame| out.unlike(Pose::IDENTITY, frame));
        axes.iter().for_each(|axis| save_freedom(axis, out));
        out.unlike(usual_numbers(), [*rest, *max_pull, strength[0], strength[1]]);
        out.flags([*collides]);
        out.whole(*user_data);
        out.sparse(joints.twist(joint, bodies));
        out.sparse(joints.load(joint));
    });
}

pub(super) fn load<S: WorldSpace>(state: &mut State<S>, input: &mut Reader<'_>) -> Loaded<()> {
    let State { joints, bodies, .. } = state;
    let mut unfilled = joints.records.load_layout(input)?;
    input.each(|input| {
        let (joint, ends) = (unfilled.take(input)?, bodies.load_two(input)?);
        let kind = input.choice(&KINDS, "a kind of joint")?;
        let mut plan = Plan::<S>::new(kind, [input.pose(Pose::IDENTITY)?, input.pose(Pose::IDENTITY)?]);
        plan.axes.iter_mut().try_for_each(|axis| load_freedom(input).map(|freedom| *axis = freedom))?;
        [plan.rest, plan.max_pull, plan.strength[0], plan.strength[1]] = input.unlike(usual_numbers())?;
        ([plan.collides], plan.user_data) = (input.flags()?, input.whole()?);
        input.built(plan.check())?;
        input.near(plan.rest, "a joint's length")?;
        let has_spare_motor = S::DIM == 2 && plan.axes[3..].iter().any(|axis| axis.motor.is_some());
        input.require(!has_spare_motor, "a joint in 2D has a motor on an axis of 3D")?;

        let (twist, load): (S::Scalar, _) = (input.sparse()?, input.sparse()?);
        input.require(twist.abs() < Scalar::INFINITY, "a joint's angle is infinite")?;
        joints.records.steer(joint);
        joints.insert(ends, plan, bodies);
        joints.set_readings(joint, twist, load, bodies);
        Ok(())
    })?;
    for joint in state.joints.records.indices().collect::<Vec<_>>() {
        // A fit can take the sign off a zero in a velocity.
        let ends = state.joints.links.bodies(joint);
        let velocities = ends.map(|body| (body, state.bodies.rows.velocities.get(body)));
        state.fit_levers(ends, state.joints.records[joint].plan.frames);
        velocities.into_iter().for_each(|(body, velocity)| state.bodies.rows.velocities.set(body, velocity));
    }
    unfilled.finish(input)
}

fn save_freedom<T: Real>(Freedom { limits, motor, spring }: &Freedom<T>, out: &mut Writer) {
    out.flags([limits.is_some(), motor.is_some(), spring.is_some()]);
    limits.iter().for_each(|limits| out.sparse([*limits.start(), *limits.end()]));
    let motor = motor.map(|Motor { speed, max_force, target }| ([speed, max_force], target));
    let spring = spring.map(|Spring { hertz, damping_ratio, target }| ([hertz, damping_ratio], target));
    for (numbers, target) in motor.into_iter().chain(spring) {
        out.numbers(numbers);
        out.option(target, Writer::numbers);
    }
}

fn load_freedom<T: Real>(input: &mut Reader<'_>) -> Loaded<Freedom<T>> {
    let [has_limits, has_motor, has_spring] = input.flags()?;
    let limits = has_limits.then(|| input.sparse()).transpose()?.map(|[lower, upper]: [T; 2]| lower..=upper);
    let mut drive = || Ok((input.numbers::<[T; 2]>()?, input.option(Reader::numbers::<T>)?));
    let (motor, spring) = (has_motor.then(&mut drive).transpose()?, has_spring.then(drive).transpose()?);
    Ok(Freedom {
        limits,
        motor: motor.map(|([speed, max_force], target)| Motor { speed, max_force, target }),
        spring: spring.map(|([hertz, damping_ratio], target)| Spring { hertz, damping_ratio, target }),
    })
}
