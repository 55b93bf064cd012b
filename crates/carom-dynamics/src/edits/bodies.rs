//! Adding, changing and removing bodies.

use crate::bodies::{BodyRecord, Details, Effort, Extent, NONE, Options, Velocity, Weighed};
use crate::constants::RECOIL_SPEED;
use crate::error::{checked_pose, in_range, require};
use crate::state::State;
use crate::{Body, BodyKind, Collider, WorldError, WorldSpace};
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, largest_magnitude, of};
use carom_math::{Pose, Scalar};
use carom_narrow::internal::Size;

impl<S: WorldSpace> State<S> {
    pub fn add(&mut self, body: Body<S>) -> Result<u32, WorldError> {
        let pose = Self::checked_pose(Pose::new(body.position, body.rotation))?;
        let velocity =
            Self::checked_velocity(body.kind, Velocity { linear: body.velocity, angular: body.angular_velocity })?;
        let is_asleep = body.asleep && body.can_sleep && self.settings.sleep && velocity == Zeroable::zeroed();
        let (is_active, index) = (body.kind == BodyKind::Dynamic && body.enabled, self.insert(body, pose)?);
        if is_active && is_asleep {
            self.sleepers.lulled.push(index);
        } else if is_active {
            self.bodies.rouse(index);
        }
        self.set_velocity(index, velocity);
        Ok(index)
    }

    /// Adds a body at a checked pose, at rest and not awake.
    pub fn insert(&mut self, mut body: Body<S>, pose: Pose<S>) -> Result<u32, WorldError> {
        let options = Options::of(&body);
        options.check()?;
        body.colliders.iter_mut().try_for_each(Collider::check)?;
        let weighed = options.given.weigh(body.kind, &body.colliders, self.settings.units_per_meter)?;

        let Body { kind, enabled: is_enabled, can_sleep, drops_through, user_data, .. } = body;
        let record = BodyRecord {
            kind,
            is_enabled,
            can_sleep,
            waits_for_island: false,
            awake_at: NONE,
            first_collider: NONE,
            rested: Scalar::ZERO,
            pose,
            moved_in: 0,
            previous: pose,
            user_data,
        };
        let details = Details {
            options,
            mass: Scalar::ZERO,
            steady_load: Zeroable::zeroed(),
            last_collider: NONE,
            drops_through,
            is_teleported: false,
            inertia: Zeroable::zeroed(),
            ground: None,
        };
        let index = self.bodies.insert(record, details);
        self.bodies.rows.extents.set(index, Extent { center: weighed.center, ..Extent::zeroed() });
        body.colliders.into_iter().for_each(|collider| _ = self.link(index, collider));
        self.fit(index, weighed);
        Ok(index)
    }

    pub fn checked_pose(pose: Pose<S>) -> Result<Pose<S>, WorldError> {
        checked_pose(["a body's position", "a body's rotation"], pose)
    }

    pub fn checked_velocity(kind: BodyKind, velocity: Velocity<S>) -> Result<Velocity<S>, WorldError> {
        let (linear, angular) =
            (in_range("a velocity", velocity.linear)?, in_range("an angular velocity", velocity.angular)?);
        const STILL: &str = "0 (make it kinematic to move it)";
        let moves = kind != BodyKind::Fixed;
        require(moves || linear == Zeroable::zeroed(), "a fixed body's velocity", STILL, linear)?;
        require(moves || angular == Zeroable::zeroed(), "a fixed body's angular velocity", STILL, angular)?;
        Ok(velocity)
    }

    pub fn remove(&mut self, body: u32) {
        // What goes does not wake.
        self.bodies.records[body].is_enabled = false;
        self.for_each_joint(body, Self::unjoin);
        self.cut(body, |_, _| true);
        self.for_each_collider(body, Self::discard);
        self.pairs.ignored.forget(body);
        self.joints.tears.pieces.remove(&body);
        self.footings.remove(body);
        self.targets.cancel(body);
        self.bodies.halt(body);
        self.bodies.records.remove(body);
    }

    /// Puts a body at a checked pose.
    pub fn teleport(&mut self, body: u32, pose: Pose<S>) {
        if self.jump(body, pose) {
            self.note_jump(body);
        }
    }

    /// The same, but its joints are yet to learn of it. Says whether it has moved.
    pub(super) fn jump(&mut self, body: u32, pose: Pose<S>) -> bool {
        // A character that only turns stays on its ground, and in its stride.
        let keeps_footing = self.footings.get(body).is_some()
            && pose.position == self.bodies.records[body].pose.position
            && self.targets.get(body).is_none();
        if !keeps_footing && self.targets.cancel(body) {
            self.bodies.rows.velocities.set(body, Zeroable::zeroed());
        }
        self.bodies.records[body].previous = pose;
        if pose == self.bodies.records[body].pose {
            return false;
        }
        if !keeps_footing {
            self.lose_footing(body);
        }
        self.bodies.place(body, pose, self.bodies.centered(body, pose), &mut self.scene);
        self.bodies.shifts[body as usize] = crate::bodies::Shift::none();
        self.wake([body]);
        self.note_move(body);
        true
    }

    pub(super) fn note_jump(&mut self, body: u32) {
        let fastest = self.settings.scaled(RECOIL_SPEED);
        self.for_each_joint(body, |state, joint| state.joints.note_teleport(joint, &state.bodies, fastest));
    }

    pub fn set_kind(&mut self, body: u32, kind: BodyKind) -> Result<(), WorldError> {
        if kind != self.bodies.records[body].kind {
            let weighed = self.weigh(kind, &self.bodies.details[body as usize].options, || self.colliders_of(body))?;
            self.wake([body]);
            self.reenter(body, |state| {
                state.bodies.records[body].kind = kind;
                state.targets.cancel(body);
                if kind == BodyKind::Fixed {
                    state.bodies.halt(body);
                }
                state.fit(body, weighed);
            });
        }
        Ok(())
    }

    pub fn set_enabled(&mut self, body: u32, is_enabled: bool) {
        if is_enabled != self.bodies.records[body].is_enabled {
            self.bodies.records[body].is_enabled = false;
            self.reenter(body, |state| state.bodies.records[body].is_enabled = is_enabled);
        }
    }

    /// Takes a body out of the step and the trees, makes a `change`, and puts it back as what it then is.
    fn reenter(&mut self, body: u32, change: impl FnOnce(&mut Self)) {
        self.cut(body, |_, _| true);
        self.for_each_joint(body, |state, joint| state.wake(state.joints.links.bodies(joint)));
        self.for_each_joint(body, |state, joint| state.joints.park(joint));
        // They were found for another mass, perhaps in a jam, and in substeps that it no longer has.
        self.joints.forget_impulses(body);
        self.bodies.pause(body);
        self.lose_footing(body);
        change(self);

        let record = &self.bodies.records[body];
        let (presence, moves) = (record.presence(), self.bodies.rows.velocities.get(body) != Zeroable::zeroed());
        if record.is_enabled && (record.kind == BodyKind::Dynamic || moves) {
            self.bodies.rouse(body);
        }
        self.for_each_collider(body, |state, index| state.scene.set_presence(index, presence));
        self.for_each_joint(body, |state, joint| state.joints.place(joint, &state.bodies));
    }

    pub fn set_options(&mut self, body: u32, options: Options<S>) -> Result<(), WorldError> {
        options.check()?;
        let (old, kind) = (self.bodies.details[body as usize].options, self.bodies.records[body].kind);
        if options == old {
            return Ok(());
        }
        let weighed = match options.given == old.given {
            true => self.weighed(body),
            false => self.weigh(kind, &options, || self.colliders_of(body))?,
        };
        self.bodies.details[body as usize].options = options;
        self.fit(body, weighed);
        // Damping does nothing to a body at rest.
        if (options.given, options.locks, options.gravity_scale) != (old.given, old.locks, old.gravity_scale) {
            self.wake([body]);
        }
        Ok(())
    }

    pub(super) fn colliders_of(&self, body: u32) -> Vec<Collider<S>> {
        self.bodies.colliders_of(body).map(|index| self.describe(index)).collect()
    }

    /// The mass that a body would have. Only a dynamic one needs its `colliders` for that.
    pub(super) fn weigh(
        &self,
        kind: BodyKind,
        options: &Options<S>,
        colliders: impl FnOnce() -> Vec<Collider<S>>,
    ) -> Result<Weighed<S>, WorldError> {
        let colliders = if kind == BodyKind::Dynamic { colliders() } else { Vec::new() };
        options.given.weigh(kind, &colliders, self.settings.units_per_meter)
    }

    /// The mass that it has.
    pub(super) fn weighed(&self, body: u32) -> Weighed<S> {
        let (mass, rows) = (self.bodies.details[body as usize].mass, &self.bodies.rows);
        Weighed { mass, center: rows.extents.get(body).center, inertia: self.bodies.details[body as usize].inertia }
    }

    /// Makes the rows of a body agree with its kind, its options, its colliders and this mass.
    pub(super) fn fit(&mut self, body: u32, mut weighed: Weighed<S>) {
        let (record, options) = (&self.bodies.records[body], self.bodies.details[body as usize].options);
        let (kind, pose, center) = (record.kind, record.pose, weighed.center);
        let offset = center - self.bodies.rows.extents.get(body).center;
        let mut extent = Extent { center, depth: Scalar::INFINITY, ..Extent::<S>::zeroed() };
        // A level may have any number of colliders, and what is fixed needs no extent.
        if kind != BodyKind::Fixed || offset != Zeroable::zeroed() {
            self.for_each_collider(body, |state, index| {
                let collider = &mut state.bodies.colliders[index as usize];
                if offset != Zeroable::zeroed() {
                    let pivot = collider.pose.inverse_transform_point(center);
                    collider.size = Size::of(state.scene.posed(index).0, pivot, state.scene.tolerances());
                }
                extent.reach = extent.reach.at_least(collider.size.reach);
                extent.outer_radius = extent.outer_radius.at_least(collider.size.outer_radius);
                extent.depth = extent.depth.at_most(collider.size.depth);
            });
        }
        let is_dynamic = kind == BodyKind::Dynamic;
        if is_dynamic {
            // A body without colliders is as large as a solid ball of its inertia.
            let gyration = largest_magnitude(weighed.inertia) / weighed.mass;
            extent.size = extent.outer_radius.at_least((gyration * of(2.5)).sqrt());
        } else {
            self.bodies.efforts[body as usize] = Effort::default();
            self.bodies.rows.island_masses.set(body, Scalar::ZERO);
        }
        self.bodies.details[body as usize].inertia = weighed.inertia;
        if is_dynamic && let Some((inertia, size)) = self.lever_inertia(body, weighed) {
            (weighed.inertia, extent.size) = (weighed.inertia + inertia, extent.size.at_least(size));
        }
        let rows = &mut self.bodies.rows;
        let (mass, drive) = if is_dynamic {
            options.rows(weighed, rows.drives.get(body))
        } else {
            (Zeroable::zeroed(), Zeroable::zeroed())
        };
        let is_reweighed = (rows.masses.get(body), rows.drives.get(body).locked_spin) != (mass, drive.locked_spin);
        rows.masses.set(body, mass);
        rows.drives.set(body, drive);
        rows.extents.set(body, extent);
        rows.poses.set(body, Pose::new(pose.transform_point(center), pose.rotation));
        // Every point of the body keeps its velocity.
        let old = rows.velocities.get(body);
        let velocity = Velocity { linear: old.at(pose.rotation * offset), ..old };
        rows.velocities.set(body, if is_dynamic { options.allowed(velocity) } else { velocity });
        self.bodies.details[body as usize].mass = weighed.mass;
        if is_reweighed {
            self.bodies.rows.ballasts.set(body, Scalar::ZERO);
            self.for_each_joint(body, |state, joint| state.joints.retune(joint));
        }
        if offset != Zeroable::zeroed() {
            self.for_each_joint(body, |state, joint| state.joints.rebuild(joint, None, &state.bodies));
            self.recollide(body, |_, _| true);
        }
    }
}
