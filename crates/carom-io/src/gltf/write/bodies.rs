//! A body as a `motion`, and its colliders as nodes below it.

use carom_dynamics::d3::*;
use serde_json::{Value, json};

use super::file::{FILTERS, File, SURFACES};
use super::shapes::{Look, Meshes, pieces};
use super::{Notes, node_at, quaternion};
use crate::gltf::RIGID_BODIES;

pub(super) fn write(body: BodyRef<'_>, node: usize, file: &mut File, meshes: &mut Meshes, notes: &mut Notes) {
    if !body.is_enabled() {
        notes.insert("a body that is not enabled has no physics and no meshes");
        return;
    }
    if body.kind() != BodyKind::Fixed {
        file.node(node)["extensions"][RIGID_BODIES]["motion"] = motion(body, notes);
    }
    let is_alone = body.colliders().count() == 1;
    for stored in body.colliders() {
        let collider = stored.to_collider();
        let look = match body.kind() {
            _ if collider.sensor => Look::Sensor,
            BodyKind::Fixed => Look::Fixed,
            _ => Look::Moving,
        };
        let (role, filter) =
            (if collider.sensor { "trigger" } else { "collider" }, file.share(FILTERS, filter(collider.layers)));
        let mut physics = json!({ "collisionFilter": filter });
        if !collider.sensor {
            physics["physicsMaterial"] = file.share(SURFACES, material(&collider, notes)).into();
        }

        let (pieces, mut parts) = (pieces(stored.shape(), collider.pose), Vec::new());
        for &(shape, pose) in &pieces {
            let Some(piece) = meshes.piece(shape, look, file, notes) else { continue };
            let pose = pose * Pose::new([0.0; 3], piece.turn);
            let is_the_body = is_alone && pieces.len() == 1 && pose == Pose::IDENTITY && piece.scale.is_none();
            let own = if is_the_body { node } else { file.add_child(node, node_at(pose)) };
            physics["geometry"] = piece.geometry(own);
            file.node(own)["mesh"] = piece.mesh.into();
            file.node(own)["extensions"][RIGID_BODIES][role] = physics.clone();
            if let Some(scale) = piece.scale {
                file.node(own)["scale"] = json!(scale);
            }
            parts.push(own);
        }
        if collider.sensor && parts.len() > 1 {
            file.group(
                node,
                &parts,
                json!({ "extensions": { RIGID_BODIES: { role: { "nodes": parts, "collisionFilter": filter } } } }),
            );
        }
    }
    // Without a motion each collider below it would be a body of its own, and collide with what this one is joined to.
    if body.kind() == BodyKind::Fixed && body.joints().next().is_some() && file.node(node).get("children").is_some() {
        file.node(node)["extensions"][RIGID_BODIES]["motion"] = json!({ "isKinematic": true });
    }
}

pub(super) fn note_settings(world: &World, notes: &mut Notes) {
    if world.gravity() != World::default().gravity() {
        notes.insert("gravity is not written; readers take the Earth's");
    }
    let mut frictions = world.colliders().map(|it| it.to_collider()).filter(|it| it.friction_mix == Mix::GeometricMean);
    if frictions.next().is_some_and(|first| frictions.any(|other| other.friction != first.friction)) {
        notes.insert("glTF has no geometric mean, so readers mix frictions by a rule of their own");
    }
}

fn motion(body: BodyRef<'_>, notes: &mut Notes) -> Value {
    let in_node = |vector: Vec3| (body.rotation().inverse() * vector).to_array();
    let mut json =
        json!({ "linearVelocity": in_node(body.velocity()), "angularVelocity": in_node(body.angular_velocity()) });
    if body.kind() == BodyKind::Kinematic {
        json["isKinematic"] = true.into();
        return json;
    }
    let [is_held, is_upright] = [Locks::POSITION, Locks::ROTATION].map(|locks| body.locks().contains(locks));
    let whole = |is_locked: bool, locks: Locks| if is_locked { locks } else { Locks::NONE };
    if body.locks() != whole(is_held, Locks::POSITION) | whole(is_upright, Locks::ROTATION) {
        notes.insert("locks on single axes are not written");
    }
    if body.damping() != 0.0 || body.angular_damping() != 0.0 {
        notes.insert("damping is not written");
    }
    let principal = carom_math::Sym3::from_matrix(body.inertia().to_matrix().cast::<f64>()).eigen();
    json["mass"] = if is_held { 0.0 } else { body.mass() }.into();
    json["centerOfMass"] = json!(body.local_center_of_mass().to_array());
    json["inertiaDiagonal"] = json!(if is_upright { [0.0; 3] } else { principal.values.to_array() });
    json["inertiaOrientation"] = json!(quaternion(Quat::from_matrix(principal.vectors.cast()).normalize()));
    json["gravityFactor"] = body.gravity_scale().into();
    json
}

fn material(collider: &Collider, notes: &mut Notes) -> Value {
    for (is_lost, note) in [
        (collider.rolling_resistance != 0.0, "rolling resistance is not written"),
        (collider.surface_velocity != Vec3::ZERO, "surface velocities are not written"),
        (collider.one_way.is_some(), "one-way colliders block from all sides"),
    ] {
        notes.extend(is_lost.then_some(note));
    }
    let &Collider { friction, restitution, .. } = collider;
    let mut json = json!({ "staticFriction": friction, "dynamicFriction": friction, "restitution": restitution });
    for (key, mix) in [("frictionCombine", collider.friction_mix), ("restitutionCombine", collider.restitution_mix)] {
        json[key] = match mix {
            Mix::Mean => "average",
            Mix::Min => "minimum",
            Mix::Max => "maximum",
            Mix::Product => "multiply",
            _ => continue,
        }
        .into();
    }
    json
}

/// A list of systems may not be empty. With none of its own, a collider is in all.
fn filter(Layers { member_of, collides_with, .. }: Layers) -> Value {
    let names = |bits: u64| (0..u64::BITS).filter(move |bit| bits >> bit & 1 == 1).map(|bit| format!("System_{bit}"));
    if member_of == 0 || collides_with == 0 {
        return json!({ "notCollideWithSystems": Value::from_iter(names(u64::MAX)) });
    }
    let mut json = json!({});
    for (key, bits) in [("collisionSystems", member_of), ("collideWithSystems", collides_with)] {
        if bits != u64::MAX {
            json[key] = names(bits).collect();
        }
    }
    json
}
