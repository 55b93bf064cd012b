//! Adding, changing and removing colliders.

use super::Scope;
use crate::bodies::{ColliderRecord, Material, NONE, Weighed};
use crate::state::State;
use crate::{Collider, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::Pose;
use carom_math::internal::Grow;
use carom_narrow::internal::{Behavior, Size};

impl<S: WorldSpace> State<S> {
    pub fn attach(&mut self, body: u32, mut collider: Collider<S>) -> Result<u32, WorldError> {
        collider.check()?;
        let weighed = self.weigh_with(body, |colliders| colliders.push(collider.clone()))?;
        let index = self.link(body, collider);
        self.reweigh(body, weighed);
        Ok(index)
    }

    pub fn detach(&mut self, index: u32) -> Result<(), WorldError> {
        let ColliderRecord { body, next, .. } = self.bodies.colliders[index as usize];
        let weighed = self.weigh_with(body, |colliders| _ = colliders.remove(self.place_of(index)))?;
        self.cut(body, |_, colliders| colliders.contains(&index));
        let before = self.bodies.colliders_of(body).take_while(|&other| other != index).last().unwrap_or(NONE);
        *self.link_after(body, before) = next;
        if next == NONE {
            self.bodies.details[body as usize].last_collider = before;
        }
        self.discard(index);
        self.reweigh(body, weighed);
        Ok(())
    }

    /// Makes a collider what `new` describes. Shapes cannot be compared, so the caller says whether that has changed.
    pub fn replace(&mut self, index: u32, mut new: Collider<S>, is_reshaped: bool) -> Result<(), WorldError> {
        new.check()?;
        let (old, ColliderRecord { body, next, .. }) = (self.describe(index), self.bodies.colliders[index as usize]);
        let is_moved = is_reshaped || new.pose != old.pose;
        // A zero may have another sign, and the scene keeps the pose that it has.
        new.pose = if is_moved { new.pose } else { old.pose };
        let weighed = match is_moved || (new.density, new.sensor) != (old.density, old.sensor) {
            true => Some(self.weigh_with(body, |colliders| colliders[self.place_of(index)] = new.clone())?),
            false => None,
        };
        let is_its = |_: &Self, colliders: [u32; 2]| colliders.contains(&index);
        // A pair is in the order of its shapes' kinds, and a sensor has visits in place of pairs.
        let is_renewed = is_reshaped || new.sensor != old.sensor;
        if is_renewed {
            self.cut(body, is_its);
        }
        self.bodies.census.count(&old, -1);
        self.store(index, body, next, &new, is_moved);
        self.scene.set_layers(index, new.layers);
        if is_moved {
            self.scene.set_shape(index, new.shape.clone());
            self.scene.teleport(index, self.bodies.colliders[index as usize].in_world(self.bodies.records[body].pose));
            self.sensors.disturb(body);
        }
        if is_renewed || new.layers != old.layers {
            self.refilter(body, Scope::Collider(index));
        }
        if is_moved || Material::of(&new) != Material::of(&old) || new.one_way != old.one_way {
            self.recollide(body, is_its);
        }
        weighed.into_iter().for_each(|weighed| self.reweigh(body, weighed));
        Ok(())
    }

    /// A collider as it could be given to a body.
    pub fn describe(&self, index: u32) -> Collider<S> {
        let ColliderRecord { pose, material, density, .. } = self.bodies.colliders[index as usize];
        let Material { friction, restitution, rolling_resistance, mixes, surface_velocity } = material;
        let &Behavior { is_sensor, one_way, material } = self.scene.behavior(index);
        Collider {
            shape: self.scene.posed(index).0.clone(),
            pose,
            density,
            friction,
            friction_mix: mixes[0],
            restitution,
            restitution_mix: mixes[1],
            rolling_resistance,
            rolling_resistance_mix: mixes[2],
            surface_velocity,
            one_way,
            sensor: is_sensor,
            layers: self.scene.layers(index),
            material,
            user_data: self.scene.candidate(index, 0).user_data,
        }
    }

    /// Makes a checked collider the last of a body. The body's mass is yet to follow.
    pub(super) fn link(&mut self, body: u32, collider: Collider<S>) -> u32 {
        let record = &self.bodies.records[body];
        let pose = if collider.pose == Pose::IDENTITY { record.pose } else { record.pose * collider.pose };
        let index = self.scene.insert(collider.shape.clone(), pose, collider.layers, record.presence());
        self.store(index, body, NONE, &collider, true);
        let last = core::mem::replace(&mut self.bodies.details[body as usize].last_collider, index);
        *self.link_after(body, last) = index;
        index
    }

    /// Forgets a collider that has no pairs.
    pub(super) fn discard(&mut self, index: u32) {
        let collider = self.describe(index);
        self.bodies.census.count(&collider, -1);
        self.scene.remove(index);
    }

    fn store(&mut self, index: u32, body: u32, next: u32, collider: &Collider<S>, is_resized: bool) {
        let &Collider { pose, density, sensor: is_sensor, one_way, material, user_data, .. } = collider;
        self.scene.label(
            index,
            self.bodies.records.key(body).into(),
            user_data,
            Behavior { is_sensor, one_way, material },
        );
        let (pivot, records) =
            (pose.inverse_transform_point(self.bodies.rows.extents.get(body).center), &mut self.bodies.colliders);
        let size = if is_resized {
            Size::of(&collider.shape, pivot, self.scene.tolerances())
        } else {
            records[index as usize].size
        };
        let (is_offset, material) = (pose != Pose::IDENTITY, Material::of(collider));
        let record = ColliderRecord { body, next, pose, is_offset, size, material, density };
        *records.grow_to(index, record) = record;
        self.bodies.census.count(collider, 1);
    }

    /// The link that follows a collider of a body, or with [`NONE`] the first.
    fn link_after(&mut self, body: u32, collider: u32) -> &mut u32 {
        let first = &mut self.bodies.records[body].first_collider;
        self.bodies.colliders.get_mut(collider as usize).map_or(first, |collider| &mut collider.next)
    }

    /// How many colliders of its body come before this one.
    fn place_of(&self, index: u32) -> usize {
        self.bodies.colliders_of(self.bodies.colliders[index as usize].body).take_while(|&other| other != index).count()
    }

    /// The mass that a body would have after a `change` to its colliders.
    fn weigh_with(&self, body: u32, change: impl FnOnce(&mut Vec<Collider<S>>)) -> Result<Weighed<S>, WorldError> {
        self.weigh(self.bodies.records[body].kind, &self.bodies.details[body as usize].options, || {
            let mut colliders = self.colliders_of(body);
            change(&mut colliders);
            colliders
        })
    }

    fn reweigh(&mut self, body: u32, weighed: Weighed<S>) {
        let old = self.weighed(body);
        self.fit(body, weighed);
        if (old.mass, old.center, old.inertia) != (weighed.mass, weighed.center, weighed.inertia) {
            self.wake([body]);
        }
    }
}
