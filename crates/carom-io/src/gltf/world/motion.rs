//! A node's `motion` as a body.

use carom_dynamics::d3::{Body, BodyKind, Collider, Locks};
use carom_dynamics::f64::d3::{Mat3, Vec3};
use carom_math::{Matrix, Sym3, Vector};

use super::rounded;
use crate::gltf::physics::Motion;
use crate::gltf::tree::{Placement, unit_rotation};
use crate::gltf::{Document, Outcome, invalid};

/// An infinite moment of inertia is this many times the largest finite one. Single precision can still invert that.
const UNTURNABLE: f64 = 1e5;

pub(super) fn body(document: &Document<'_>, node: usize, colliders: Vec<Collider>) -> Outcome<Body> {
    let placement = document.tree.placements[node];
    let (pose, signs) = (placement.pose(), placement.signs);
    let mut body = Body::fixed().position(rounded(pose).position).rotation(rounded(pose).rotation);
    (body.colliders, body.user_data) = (colliders, node as u64);
    let Some(motion) = &document.physics(node).motion else { return Ok(body) };

    // A spin's axis turns around in a mirror.
    let in_world = |vector: [f64; 3], factor: f64| (pose.rotation * Vec3::from(vector).scale(signs) * factor).cast();
    body.velocity = in_world(motion.linear_velocity, document.scale);
    body.angular_velocity = in_world(motion.angular_velocity, signs.x * signs.y * signs.z);
    body.gravity_scale = motion.gravity_factor.unwrap_or(1.0);
    body.center_of_mass = motion.center_of_mass.map(|center| (placement.stretch() * Vec3::from(center)).cast());

    let is_immovable = motion.mass == Some(0.0);
    let can_turn = motion.inertia_diagonal.map_or(!is_immovable, |moments| moments != [0.0; 3]);
    if motion.is_kinematic || is_immovable && !can_turn {
        if motion.center_of_mass.is_some_and(|center| center != [0.0; 3]) && motion.angular_velocity != [0.0; 3] {
            document.note(node, "a kinematic body spins about its origin, not its center of mass");
        }
        return Ok(body.kind(BodyKind::Kinematic));
    }
    body.inertia = inertia(motion, placement, document.scale)?.map(|it| Sym3::from_matrix(it.cast()));
    if is_immovable {
        if motion.linear_velocity != [0.0; 3] {
            document.note(node, "a body of infinite mass that can turn stays in place; its velocity is ignored");
        }
        return Ok(body.kind(BodyKind::Dynamic).locks(Locks::POSITION));
    }
    body.mass = motion.mass;
    // An open mesh has no volume, and a body that weighs nothing would be a point that cannot tip over.
    let has_volume = |it: &Collider| !it.sensor && it.shape.mass_properties(1.0).is_ok_and(|own| own.mass > 0.0);
    if body.mass.is_none() && !body.colliders.iter().any(has_volume) {
        document.note(node, "a body with neither a mass nor a volume weighs 1 kg");
        body.mass = Some(1.0);
    }
    Ok(body.kind(BodyKind::Dynamic))
}

/// In the body's axes. All 0 if nothing can turn it.
fn inertia(motion: &Motion, placement: Placement, scale: f64) -> Outcome<Option<Mat3>> {
    let Some(moments) = motion.inertia_diagonal else { return Ok(None) };
    if moments.iter().any(|&moment| moment < 0.0) {
        return Err(invalid(format!("the moments of inertia must not be negative, but are {moments:?}")));
    }
    let largest = Vec3::from(moments).max_element();
    let moments = moments.map(|moment| if moment == 0.0 { UNTURNABLE * largest } else { moment } * scale * scale);
    let axes = Mat3::from_diagonal(placement.signs) * unit_rotation(motion.inertia_orientation)?.to_matrix();
    Ok(Some(axes * Mat3::from_diagonal(moments.into()) * axes.transpose()))
}
