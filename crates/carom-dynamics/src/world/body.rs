//! Reading a body.

use super::{ColliderRef, ContactRef};
use crate::bodies::{BodyRecord, Options};
use crate::state::State;
use crate::{Body, BodyKind, Locks, WorldSpace};
use carom_math::Pose;
use carom_narrow::BodyId;
use core::fmt;

/// A body in a world, to be read.
///
/// ```
/// use carom_dynamics::d2::*;
///
/// let mut world = World::default();
/// let id = world.add(Body::kinematic().angular_velocity(2.0))?;
///
/// let body: BodyRef = world.body(id)?;
/// assert_eq!(body.velocity_at([3.0, 0.0]), Vec2::new(0.0, 6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct BodyRef<'a, S: WorldSpace> {
    pub(crate) state: &'a State<S>,
    pub(crate) index: u32,
}

impl<'a, S: WorldSpace> BodyRef<'a, S> {
    /// Its id.
    pub fn id(self) -> BodyId {
        self.state.bodies.records.key(self.index).into()
    }

    /// How it moves.
    pub fn kind(self) -> BodyKind {
        self.record().kind
    }

    /// Its position and its rotation.
    pub fn pose(self) -> Pose<S> {
        self.record().pose
    }

    /// Where its origin is.
    pub fn position(self) -> S::Vector {
        self.pose().position
    }

    /// How it is turned.
    pub fn rotation(self) -> S::Rotation {
        self.pose().rotation
    }

    /// Its pose before the last step. If you have given it a pose since, it is that one.
    pub fn previous_pose(self) -> Pose<S> {
        self.record().pose_before(self.state.journal.steps)
    }

    /// Its pose after `fraction` of the last step, for drawing. Its center of mass moves on a line.
    pub fn blended_pose(self, fraction: S::Scalar) -> Pose<S> {
        let [start, end] = [self.previous_pose(), self.pose()];
        if start == end {
            return end;
        }
        let [start, end] = [start, end].map(|pose| self.state.bodies.centered(self.index, pose));
        let center = start.interpolate(end, fraction);
        Pose::new(center.position - center.rotation * self.local_center_of_mass(), center.rotation)
    }

    /// The pose that a kinematic body has been [sent to](crate::BodyMut::move_to), until it is there.
    pub fn target(self) -> Option<Pose<S>> {
        self.state.targets.get(self.index)
    }

    /// Where its center of mass is, in world space. For a body that is not dynamic, that is its origin.
    pub fn center_of_mass(self) -> S::Vector {
        self.state.bodies.rows.poses.get(self.index).position
    }

    /// Where its center of mass is, in its own frame.
    pub fn local_center_of_mass(self) -> S::Vector {
        self.state.bodies.rows.extents.get(self.index).center
    }

    /// Its mass in kilograms; 0 for a body that is not dynamic.
    pub fn mass(self) -> S::Scalar {
        self.state.bodies.details[self.index as usize].mass
    }

    /// Its inertia in kg·m², about its center of mass and in its own axes; 0 for a body that is not dynamic.
    pub fn inertia(self) -> S::Inertia {
        self.state.bodies.details[self.index as usize].inertia
    }

    /// The velocity of its center of mass, in m/s.
    pub fn velocity(self) -> S::Vector {
        self.state.bodies.rows.velocities.get(self.index).linear
    }

    /// How fast it turns, in radians a second and in world axes.
    pub fn angular_velocity(self) -> S::Angular {
        self.state.bodies.rows.velocities.get(self.index).angular
    }

    /// The velocity of the point of the body that is at `point`, in world space.
    pub fn velocity_at(self, point: impl Into<S::Vector>) -> S::Vector {
        self.state.bodies.rows.velocities.get(self.index).at(point.into() - self.center_of_mass())
    }

    /// The sum of the forces that it has been given for the next step, in newtons.
    pub fn force(self) -> S::Vector {
        self.state.bodies.rows.drives.get(self.index).force
    }

    /// The sum of the torques that it has been given for the next step, in N·m about its center of mass.
    pub fn torque(self) -> S::Angular {
        self.state.bodies.rows.drives.get(self.index).torque
    }

    /// See [`Body::damping`](Body#structfield.damping).
    pub fn damping(self) -> S::Scalar {
        self.options().damping
    }

    /// See [`Body::angular_damping`](Body#structfield.angular_damping).
    pub fn angular_damping(self) -> S::Scalar {
        self.options().angular_damping
    }

    /// How much of gravity it feels.
    pub fn gravity_scale(self) -> S::Scalar {
        self.options().gravity_scale
    }

    /// The axes that it cannot move along or turn about.
    pub fn locks(self) -> Locks {
        self.options().locks
    }

    /// Whether it may sleep.
    pub fn can_sleep(self) -> bool {
        self.record().can_sleep
    }

    /// Whether it is a dynamic body that rests and is left out of the step.
    pub fn is_asleep(self) -> bool {
        self.state.bodies.is_asleep(self.index)
    }

    /// Whether it passes one-way colliders from every side.
    pub fn drops_through(self) -> bool {
        self.state.bodies.details[self.index as usize].drops_through
    }

    /// See [`Body::enabled`](Body#structfield.enabled).
    pub fn is_enabled(self) -> bool {
        self.record().is_enabled
    }

    /// The number that it was given.
    pub fn user_data(self) -> u64 {
        self.record().user_data
    }

    /// Its colliders, in the order in which they were given.
    pub fn colliders(self) -> impl Iterator<Item = ColliderRef<'a, S>> {
        self.state.bodies.colliders_of(self.index).map(move |index| ColliderRef { state: self.state, index })
    }

    /// Its contacts that have begun and not ended, each with its own collider as `a`.
    pub fn contacts(self) -> impl Iterator<Item = ContactRef<'a, S>> {
        let (state, pairs) = (self.state, &self.state.pairs);
        let begun = pairs.links.of(self.index).filter(|&(pair, _)| pairs.records[pair].has_begun);
        begun.map(move |(pair, _)| ContactRef { state, pair, is_flipped: pairs.links.bodies(pair)[0] != self.index })
    }

    /// The body as it stands, in the form that [`World::add`](crate::World::add) takes. A copy starts awake.
    pub fn to_body(self) -> Body<S> {
        let Options { given, locks, damping, angular_damping, gravity_scale } = *self.options();
        Body {
            kind: self.kind(),
            position: self.position(),
            rotation: self.rotation(),
            velocity: self.velocity(),
            angular_velocity: self.angular_velocity(),
            colliders: self.colliders().map(ColliderRef::to_collider).collect(),
            mass: given.mass,
            center_of_mass: given.center,
            inertia: given.inertia,
            damping,
            angular_damping,
            gravity_scale,
            locks,
            can_sleep: self.can_sleep(),
            asleep: false,
            drops_through: self.drops_through(),
            enabled: self.is_enabled(),
            user_data: self.user_data(),
        }
    }

    fn record(self) -> &'a BodyRecord<S> {
        &self.state.bodies.records[self.index]
    }

    pub(super) fn options(self) -> &'a Options<S> {
        &self.state.bodies.details[self.index as usize].options
    }
}

impl<S: WorldSpace> fmt::Debug for BodyRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut body = f.debug_struct("BodyRef");
        body.field("id", &self.id()).field("kind", &self.kind()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}
