//! Adding, joining and removing. Each edit checks all before it changes anything, and wakes whom it touches.

use super::error::{checked_pose, in_range, require};
use crate::bodies::{BodyRecord, ColliderRecord, Extent, Mass, NONE, Velocity};
use crate::step::State;
use crate::{Body, BodyKind, Collider, WorldError, WorldSpace, islands};
use alloc::vec::Vec;
use carom_math::internal::Zeroable;
use carom_math::{Linear, Packed, Pose, Scalar, Vector};
use carom_narrow::BodyId;
use carom_narrow::internal::{Key, Size};
use carom_shapes::MassProperties;

pub(crate) fn add<S: WorldSpace>(state: &mut State<S>, mut body: Body<S>) -> Result<BodyId, WorldError> {
    let pose = checked_pose(["a body's position", "a body's rotation"], Pose::new(body.position, body.rotation))?;
    let velocity = checked_velocity(body.kind, Velocity { linear: body.velocity, angular: body.angular_velocity })?;
    let mut properties = MassProperties::ZERO;
    for collider in &mut body.colliders {
        check_collider(collider)?;
        properties = properties + collider.shape.mass_properties(collider.density)?.transformed(collider.pose);
    }
    let (mass, center) =
        if body.kind == BodyKind::Dynamic { mass_of(properties)? } else { (Mass::zeroed(), Vector::ZERO) };

    let mut extent = Extent { center, inner_radius: Scalar::INFINITY, ..Extent::<S>::zeroed() };
    let mut first_collider = NONE;
    // From the back, so that the list reads in the order given.
    for collider in body.colliders.iter().rev() {
        let record = collider_record(collider, center, first_collider);
        extent.reach = extent.reach.at_least(record.size.reach);
        extent.outer_radius = extent.outer_radius.at_least(record.size.outer_radius);
        extent.inner_radius = extent.inner_radius.at_most(record.size.inner_radius);

        first_collider = state.scene.insert(
            collider.shape.clone(),
            pose * collider.pose,
            collider.layers,
            body.kind != BodyKind::Fixed,
        );
        let colliders = &mut state.bodies.colliders;
        colliders.resize(colliders.len().max(first_collider as usize + 1), record);
        colliders[first_collider as usize] = record;
        state.bodies.bouncy_colliders += usize::from(record.restitution > S::Scalar::ZERO);
    }

    let Body { kind, user_data, .. } = body;
    let record = BodyRecord {
        kind,
        pose,
        first_collider,
        awake_at: NONE,
        rested: Scalar::ZERO,
        waits_for_island: false,
        user_data,
    };
    let index = state.bodies.insert(record, mass, extent);
    let id = state.bodies.records.key(index).into();
    for collider in &body.colliders {
        state.scene.label(first_collider, id, collider.user_data);
        let record = &mut state.bodies.colliders[first_collider as usize];
        (record.body, first_collider) = (index, record.next);
    }
    state.set_velocity(index, velocity);
    Ok(id)
}

pub(super) fn checked_velocity<S: WorldSpace>(
    kind: BodyKind,
    velocity: Velocity<S>,
) -> Result<Velocity<S>, WorldError> {
    let (linear, angular) =
        (in_range("a velocity", velocity.linear)?, in_range("an angular velocity", velocity.angular)?);
    let moves = kind != BodyKind::Fixed;
    require(moves || linear == Zeroable::zeroed(), "a fixed body's velocity", "0", linear)?;
    require(moves || angular == Zeroable::zeroed(), "a fixed body's angular velocity", "0", angular)?;
    Ok(velocity)
}

fn check_collider<S: WorldSpace>(collider: &mut Collider<S>) -> Result<(), WorldError> {
    let (friction, restitution) = (in_range("friction", collider.friction)?, collider.restitution);
    require(friction >= S::Scalar::ZERO, "friction", "at least 0", friction)?;
    require((S::Scalar::ZERO..=S::Scalar::ONE).contains(&restitution), "restitution", "from 0 to 1", restitution)?;
    collider.pose = checked_pose(["a collider's position", "a collider's rotation"], collider.pose)?;
    Ok(())
}

/// The mass of a dynamic body, and its center.
fn mass_of<S: WorldSpace>(properties: MassProperties<S>) -> Result<(Mass<S>, S::Vector), WorldError> {
    let MassProperties { mass, center, inertia, .. } = properties;
    if mass == S::Scalar::ZERO {
        return Ok((Mass { inverse_mass: Scalar::ONE, ..Mass::zeroed() }, Vector::ZERO));
    }
    let inverted =
        Mass::<S> { inverse_mass: S::Scalar::ONE / mass, inertia, inverse_inertia: S::invert_inertia(inertia) };
    let fits = mass.all_finite() && center.length_squared().all_finite() && inverted.all_finite();
    require(fits, "a body's mass", "such that it, its inertia and their inverses are finite", mass)?;
    Ok((inverted, center))
}

fn collider_record<S: WorldSpace>(collider: &Collider<S>, center: S::Vector, next: u32) -> ColliderRecord<S> {
    let &Collider { pose, friction, restitution, .. } = collider;
    let size = Size::of(&collider.shape, pose.inverse().transform_point(center));
    ColliderRecord { body: NONE, next, pose, is_offset: pose != Pose::IDENTITY, size, friction, restitution }
}

impl<S: WorldSpace> State<S> {
    pub(super) fn set_velocity(&mut self, body: u32, velocity: Velocity<S>) {
        if self.bodies.is_dynamic(body) || velocity != Zeroable::zeroed() {
            self.wake([body]);
        }
        self.bodies.rows.velocities.set(body, velocity);
    }

    pub(super) fn join(&mut self, ends: [u32; 2], anchor: S::Vector) -> Key {
        self.wake_dynamic(ends);
        for pair in self.pairs.links.between(ends).collect::<Vec<_>>() {
            self.contacts.remove_pair(pair, &mut self.pairs);
        }
        let key = self.joints.insert(ends, anchor, &self.bodies);
        if !ends.iter().any(|&body| self.bodies.is_dynamic(body)) {
            self.joints.graph.park(key.index);
        }
        key
    }

    pub(super) fn remove(&mut self, body: u32) {
        loop {
            let Some((pair, other)) = self.pairs.links.of(body).next() else { break };
            let touched = self.pairs.first_contact(pair).is_some();
            self.contacts.remove_pair(pair, &mut self.pairs);
            self.islands.disturbed.extend((touched && self.bodies.is_dynamic(other)).then_some(other));
        }
        loop {
            let Some((joint, other)) = self.joints.links.of(body).next() else { break };
            self.joints.remove(joint);
            self.islands.disturbed.extend(self.bodies.is_dynamic(other).then_some(other));
        }
        for collider in self.bodies.colliders_of(body).collect::<Vec<_>>() {
            self.scene.remove(collider);
            self.bodies.bouncy_colliders -=
                usize::from(self.bodies.colliders[collider as usize].restitution > S::Scalar::ZERO);
        }
        self.bodies.halt(body);
        self.bodies.records.remove(body);
        self.wake([]);
    }

    fn wake_dynamic(&mut self, ends: [u32; 2]) {
        self.islands.disturbed.extend(ends.into_iter().filter(|&body| self.bodies.is_dynamic(body)));
        self.wake([]);
    }

    /// Wakes these bodies and those already disturbed.
    fn wake<const N: usize>(&mut self, bodies: [u32; N]) {
        self.islands.disturbed.extend(bodies);
        islands::wake(&mut self.islands, &mut self.bodies, &mut self.pairs, &mut self.contacts, &mut self.joints);
    }
}
