//! Gives the bodies that taut joints pull on more inertia, for the length of a step.
//!
//! A force `F` on an arm `r` turns a body back like a spring of stiffness `F r`, and a rope of length `l` pulls it back
//! into line like one of `F / l`. On a light link under a heavy load that is too stiff for the substep `h`, and the chain
//! would shake itself apart. Taken implicitly, a stiffness is an inertia of `h²` times itself (Tournier and others,
//! "Stable Constrained Dynamics"), which slows only what no substep can follow.

use super::Trees;
use crate::bodies::{Bodies, Mass, Velocity};
use crate::joints::Joints;
use crate::mechanics::Timing;
use crate::{JointKind, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, largest_magnitude, of};
use carom_math::{Linear, Scalar, Vector};

/// `F` is that of the step before, and grows quickly when a chain cracks like a whip.
const MARGIN: f64 = 2.0;

/// Less than this share of a body's own inertia is not worth adding.
const LEAST_SHARE: f64 = 0.02;

impl<S: WorldSpace> Trees<S> {
    /// Notes in `was` what each changed body had.
    pub fn stiffen(
        &self,
        bodies: &mut Bodies<S>,
        joints: &Joints<S>,
        timing: &Timing<S>,
        was: &mut Vec<(u32, Mass<S>)>,
    ) {
        for tree in &self.trees {
            // A slack joint may have to hold the whole tree at any moment.
            let weight = timing.gravity.length() / tree.mobility[0];
            for &body in &self.bodies[tree.bodies.clone()] {
                let square = timing.substep * timing.substep * of(MARGIN);
                let needs = stiffness(body, weight, bodies, joints, timing).map(|stiffness| stiffness * square);
                was.extend(make_sluggish(body, needs, bodies).map(|mass| (body, mass)));
            }
        }
    }
}

/// With which its joints pull a body back into line, and turn it back.
fn stiffness<S: WorldSpace>(
    body: u32,
    least_force: S::Scalar,
    bodies: &Bodies<S>,
    joints: &Joints<S>,
    timing: &Timing<S>,
) -> [S::Scalar; 2] {
    joints.links.of(body).fold([Scalar::ZERO; 2], |[mut linear, angular], (joint, _)| {
        let (plan, ends) = (&joints.records[joint].plan, joints.links.bodies(joint));
        let arm = |end: usize| plan.frames[end].position - bodies.rows.extents.get(ends[end]).center;
        let force = joints.load(joint, timing.carry * timing.per_substep).linear.length().at_least(least_force);
        if plan.kind == JointKind::Distance {
            let [a, b] = [0, 1].map(|end| bodies.rows.poses.get(ends[end]).transform_point(arm(end)));
            linear += force / (b - a).length().at_least(timing.slop * of(4.0));
        }
        [linear, angular + force * arm(usize::from(ends[1] == body)).length()]
    })
}

/// Raises a body's mass to `least` and adds to its inertia. Gives what it had, if that has changed.
fn make_sluggish<S: WorldSpace>(body: u32, [least, added]: [S::Scalar; 2], bodies: &mut Bodies<S>) -> Option<Mass<S>> {
    let (rows, one) = (&mut bodies.rows, S::Scalar::ONE);
    let old = rows.masses.get(body);
    let share = one / (old.inverse_mass.max_element() * least).at_least(one);
    let mut new = Mass { inverse_mass: old.inverse_mass * share, ..old };
    if old.inverse_inertia != Zeroable::zeroed() && added > largest_magnitude(old.inertia) * of(LEAST_SHARE) {
        // About every axis: a force across the arm also twists a link about its length.
        let ball = (0..S::DIM).fold(S::Inertia::zeroed(), |sum, axis| sum + S::point_inertia(Vector::along(axis, one)));
        new.inertia = old.inertia + ball * (added * of(0.5));
        new.inverse_inertia = S::invert_inertia(new.inertia);
        // It keeps its angular momentum, since keeping its spin would add energy.
        let (rotation, velocity) = (rows.poses.get(body).rotation, rows.velocities.get(body));
        let momentum = S::inertia_times(S::rotate_inertia(old.inertia, rotation), velocity.angular);
        let angular = new.response(rotation, rows.drives.get(body).locked_spin).spin(momentum);
        rows.velocities.set(body, Velocity { angular, ..velocity });
    }
    rows.masses.set(body, new);
    (new != old).then_some(old)
}
