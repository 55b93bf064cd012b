//! The mass that one axis of a joint moves. The file gives a spring's stiffness, and the engine wants its frequency.

use std::array::from_fn;

use carom_dynamics::d3::{BodyKind, BodyRef, Locks};
use carom_dynamics::f64::d3::*;
use carom_math::Scalar;

/// How fast each axis speeds up under a unit load on each: three that slide, and then three that turn.
pub(in crate::gltf) struct Mobility([[f64; 6]; 6]);

impl Mobility {
    /// For a load at `anchor`, along and about `axes`, both in the world.
    pub fn new(bodies: [BodyRef<'_>; 2], anchor: Vec3, axes: Mat3) -> Self {
        let mut matrix = [[0.0; 6]; 6];
        for body in bodies.into_iter().filter(|body| body.kind() == BodyKind::Dynamic) {
            let inverse_mass = if body.locks() == Locks::NONE { f64::from(body.mass()).recip() } else { 0.0 };
            let inverse_inertia = body.inertia().to_matrix().cast::<f64>().try_inverse().unwrap_or(Mat3::ZERO);
            let (arm, to_body) = (anchor - body.center_of_mass().cast(), body.rotation().cast::<f64>().inverse());
            let loads: [(Vec3, Vec3); 6] = from_fn(|row| match (row, axes.column(row % 3)) {
                (0..3, along) => (along, to_body * arm.cross(along)),
                (_, about) => (Vec3::ZERO, to_body * about),
            });
            for (row, (force, torque)) in matrix.iter_mut().zip(loads) {
                for (entry, (push, turn)) in row.iter_mut().zip(loads) {
                    *entry += force.dot(push) * inverse_mass + torque.dot(inverse_inertia * turn);
                }
            }
        }
        Self(matrix)
    }

    /// Takes out an axis that cannot move, by a step of Gaussian elimination.
    pub fn hold(&mut self, axis: usize) {
        let held = self.0[axis];
        if held[axis] > 1e-12 * (0..6).map(|other| self.0[other][other]).sum::<f64>() {
            self.0 = from_fn(|row| from_fn(|column| self.0[row][column] - held[row] * held[column] / held[axis]));
        }
    }

    /// The inverse of the mass that an axis moves, or of the inertia that it turns.
    pub fn of(&self, axis: usize) -> f64 {
        self.0[axis][axis].at_least(0.0)
    }

    /// The same along any direction, given in the joint's axes.
    pub fn along(&self, direction: Vec3) -> f64 {
        (0..9).map(|at| direction[at / 3] * self.0[at / 3][at % 3] * direction[at % 3]).sum::<f64>().at_least(0.0)
    }
}
