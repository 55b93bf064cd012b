//! Where the axes of a joint stand and what mass they move, from the poses of its bodies.

use std::array::from_fn;
use std::f32::consts::TAU;

use carom_math::d3::*;
use carom_math::f64::d3::{Sym3 as Tensor, Vec3 as Precise};
use carom_scenes::random::{Joint, JointKind};

use crate::moment::Moment;

fn frames(moment: &Moment, joint: &Joint) -> [Pose; 2] {
    [0, 1].map(|end| moment.pose(joint.bodies[end]) * joint.frames[end])
}

/// `angle` plus the whole turns that bring it nearest to `near`.
pub(crate) fn unwrapped(angle: f32, near: f32) -> f32 {
    angle + ((near - angle) / TAU).round() * TAU
}

/// The position of each of [`Joint::axes`]. The twist is right up to whole turns.
pub(crate) fn positions(moment: &Moment, joint: &Joint) -> [f32; 6] {
    let [a, b] = frames(moment, joint);
    let Pose { position, rotation } = a.inverse_times(b);
    let shift = if joint.kind == JointKind::Distance { Vec3::X * position.length() } else { position };
    if moment.is_flat() {
        return [shift.x, shift.y, 0.0, 2.0 * libm::atan2f(rotation.z, rotation.w), 0.0, 0.0];
    }
    let swing = Quat::from_arc(Vec3::X, rotation * Vec3::X).to_rotation_vector();
    [shift.x, shift.y, shift.z, 2.0 * libm::atan2f(rotation.x, rotation.w), swing.y, swing.z]
}

/// About how far the twist went in the last step, by the spins before and after it. Poses do not show whole turns.
pub(crate) fn twist_travel(moment: &Moment, joint: &Joint) -> f32 {
    let axis = if moment.is_flat() { Vec3::Z } else { frames(moment, joint)[0].rotation * Vec3::X };
    let [a, b] = joint.bodies.map(|body| moment.scenario.bodies[body].spin + moment.previous_velocities[body][1]);
    0.5 * (b - a).dot(axis) * moment.dt
}

/// The effective mass of each axis with all others held; 0 for those that are locked, and between bodies that cannot move.
pub(crate) fn effective_masses(moment: &Moment, joint: &Joint) -> [f64; 6] {
    let [a, b] = frames(moment, joint);
    let mut directions = a.rotation.to_matrix().columns;
    if joint.kind == JointKind::Distance {
        directions[0] = (b.position - a.position).normalize_or(directions[0]);
    }
    // In 2D the twist is about z, and x takes the place that this leaves.
    let turns = if moment.is_flat() { [directions[2], directions[1], directions[0]] } else { directions };

    // K = J M⁻¹ Jᵀ. A joint pushes the first body where the second frame may be, and a drag joint at its own.
    let (mut compliance, positions) = ([[0.0; 6]; 6], positions(moment, joint));
    let travel = |axis: usize| {
        let [lower, upper] = joint.axes[axis].limits.unwrap_or([f32::NEG_INFINITY, f32::INFINITY]);
        if joint.kind == JointKind::Drag { Vec3::ZERO } else { directions[axis] * positions[axis].clamp(lower, upper) }
    };
    let anchors = [a.position + travel(0) + travel(1) + travel(2), b.position];
    for (index, anchor) in joint.bodies.into_iter().zip(anchors).filter(|it| moment.scenario.bodies[it.0].is_dynamic())
    {
        let (arm, mass) = ((anchor - moment.center(index)).cast::<f64>(), moment.scenario.bodies[index].mass);
        let rows: [[Precise; 2]; 6] = from_fn(|axis| match directions.get(axis) {
            Some(direction) => [direction.cast(), arm.cross(direction.cast())],
            None => [Precise::ZERO, turns[axis - 3].cast()],
        });
        let inverse = inverse_gyration(moment, index);
        for (i, j) in (0..36).map(|entry| (entry / 6, entry % 6)) {
            compliance[i][j] += (rows[i][0].dot(rows[j][0]) + rows[i][1].dot(inverse * rows[j][1])) / f64::from(mass);
        }
    }
    // Holding an axis leaves the Schur complement of its row.
    let hold = |compliance: [[f64; 6]; 6], held: usize| {
        let pivot = compliance[held];
        compliance.map(|row| from_fn(|j| row[j] - row[held] * pivot[j] * pivot[held].inverse_or_zero()))
    };
    from_fn(|axis| {
        let compliance = (0..6).filter(|&other| other != axis).fold(compliance, hold);
        if joint.axes[axis].is_locked() { 0.0 } else { compliance[axis][axis].inverse_or_zero() }
    })
}

/// In the world's axes.
fn inverse_gyration(moment: &Moment, index: usize) -> Tensor {
    /// A locked rotation counts as an inertia that is this many times as large.
    const LOCKED: f64 = 1e6;
    let (body, solid) = (&moment.scenario.bodies[index], &moment.solids[index]);
    let axes = body.pose.rotation.inverse().to_matrix().columns;
    let lock = |i, j| {
        if i == j && body.locked_rotation == Some(i) { LOCKED * f64::from(solid.size * solid.size) } else { 0.0 }
    };
    Tensor::from_entries(|i, j| f64::from(axes[i].dot(solid.gyration * axes[j])) + lock(i, j)).inverse_or_zero()
}
