//! Bodies that roll and tumble.

use core::f32::consts::FRAC_PI_2;

use carom_math::d3::*;

use super::{Lab, Motion};
use crate::blueprint::{BodyPlan, Geometry, Laws};

pub(super) fn wheel(lab: &Lab<'_>) -> f32 {
    let mut scene = lab.scene(Laws::USUAL);
    scene.add_block([2.0, 0.05, 2.0], [0.0, -0.05, 0.0]);
    let wheel = scene.shape(Geometry::Cylinder { half_height: 0.005, radius: 0.01 });
    let upright = BodyPlan { roll: FRAC_PI_2, yaw: FRAC_PI_2, ..BodyPlan::dynamic(wheel, [0.0, 0.01, 0.0]) };
    scene.add(BodyPlan { velocity: [0.1, 0.0, 0.0], spin: [0.0, 0.0, -10.0], ..upright });
    (lab.end(&scene, 300).pose().position - Vec3::new(0.5, 0.01, 0.0)).length() * 1e3
}

/// The change of energy and the turn of the angular momentum, for a spin about the middle axis, which is unstable.
pub(super) fn tumble(lab: &Lab<'_>, rate: f32) -> [f32; 2] {
    let mut scene = lab.scene(Laws::WEIGHTLESS);
    let (brick, spin) = (scene.cuboid([0.5, 1.0, 1.5]), [0.01 * rate, rate, 0.01 * rate]);
    scene.add(BodyPlan { spin, ..BodyPlan::dynamic(brick, [0.0; 3]) });

    // The moments of inertia, but for a common factor.
    let momentum = |it: Motion| {
        let rotation = it.pose().rotation;
        rotation * (rotation.inverse() * Vec3::from(it.spin)).scale(Vec3::new(13.0, 10.0, 5.0))
    };
    let start = Motion { spin, ..Motion::flat([0.0; 2], 0.0, [0.0; 2], 0.0) };
    let end = lab.end(&scene, 3600);
    let energy = |it: Motion| momentum(it).dot(it.spin.into());
    [(energy(end) / energy(start) - 1.0).abs() * 100.0, momentum(start).angle_between(momentum(end)).to_degrees()]
}
