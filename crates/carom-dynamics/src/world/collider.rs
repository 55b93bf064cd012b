//! Reading and changing a collider.

use super::BodyRef;
use crate::bodies::ColliderRecord;
use crate::state::State;
use crate::{Collider, Mix, WorldError, WorldSpace};
use carom_math::Pose;
use carom_narrow::{ColliderId, Layers, Shape};
use core::fmt;

/// A collider in a world, to be read.
#[derive(Clone, Copy)]
pub struct ColliderRef<'a, S: WorldSpace> {
    pub(crate) state: &'a State<S>,
    pub(crate) index: u32,
}

/// A collider in a world, to be changed. A change takes effect at once, and wakes whom it can matter to.
///
/// A method that fails changes nothing.
pub struct ColliderMut<'a, S: WorldSpace> {
    pub(super) state: &'a mut State<S>,
    pub(super) index: u32,
}

/// For each field of a collider: its getter with its type and its source, and its setter with what that takes.
macro_rules! properties {
    ($($field:ident: $get:ident -> $type:ty = |$it:ident| $source:expr, $set:ident($given:ty);)*) => {
        impl<S: WorldSpace> ColliderRef<'_, S> {$(
            #[doc = concat!("See [`Collider::", stringify!($field), "`](Collider#structfield.", stringify!($field), ").")]
            pub fn $get(self) -> $type {
                let $it = self;
                $source
            }
        )*}

        impl<S: WorldSpace> ColliderMut<'_, S> {$(
            #[doc = concat!("Sets [`Collider::", stringify!($field), "`](Collider#structfield.", stringify!($field), ").")]
            ///
            /// # Errors
            ///
            /// If the value is out of the range that the field gives, or the body's mass would be.
            pub fn $set(&mut self, $field: $given) -> Result<(), WorldError> {
                let collider = Collider { $field: $field.into(), ..self.get().to_collider() };
                S::replace(self.state, self.index, collider, false)
            }
        )*}
    };
}

properties! {
    pose: pose -> Pose<S> = |it| it.record().pose, set_pose(impl Into<Pose<S>>);
    density: density -> S::Scalar = |it| it.record().density, set_density(S::Scalar);
    friction: friction -> S::Scalar = |it| it.record().material.friction, set_friction(S::Scalar);
    friction_mix: friction_mix -> Mix = |it| it.record().material.mixes[0], set_friction_mix(Mix);
    restitution: restitution -> S::Scalar = |it| it.record().material.restitution, set_restitution(S::Scalar);
    restitution_mix: restitution_mix -> Mix = |it| it.record().material.mixes[1], set_restitution_mix(Mix);
    rolling_resistance: rolling_resistance -> S::Scalar = |it| it.record().material.rolling_resistance,
        set_rolling_resistance(S::Scalar);
    rolling_resistance_mix: rolling_resistance_mix -> Mix = |it| it.record().material.mixes[2],
        set_rolling_resistance_mix(Mix);
    surface_velocity: surface_velocity -> S::Vector = |it| it.record().material.surface_velocity,
        set_surface_velocity(impl Into<S::Vector>);
    one_way: one_way -> Option<S::Vector> = |it| it.state.scene.behavior(it.index).one_way,
        set_one_way(impl Into<Option<S::Vector>>);
    sensor: is_sensor -> bool = |it| it.state.scene.behavior(it.index).is_sensor, set_sensor(bool);
    layers: layers -> Layers = |it| it.state.scene.layers(it.index), set_layers(Layers);
    material: material -> Option<u32> = |it| it.state.scene.behavior(it.index).material,
        set_material(impl Into<Option<u32>>);
}

impl<'a, S: WorldSpace> ColliderRef<'a, S> {
    /// Its id.
    pub fn id(self) -> ColliderId {
        self.state.scene.id(self.index)
    }

    /// The body that it is part of.
    pub fn body(self) -> BodyRef<'a, S> {
        BodyRef { state: self.state, index: self.record().body }
    }

    /// Its geometry.
    pub fn shape(self) -> &'a Shape<S> {
        self.state.scene.posed(self.index).0
    }

    /// Its pose in world space.
    pub fn world_pose(self) -> Pose<S> {
        self.state.scene.posed(self.index).1
    }

    /// The number that it was given.
    pub fn user_data(self) -> u64 {
        self.state.scene.candidate(self.index, 0).user_data
    }

    /// The colliders that have entered this sensor and not left it.
    pub fn visitors(self) -> impl Iterator<Item = Self> {
        let (state, sensors) = (self.state, &self.state.sensors);
        let visits = sensors.links.of(self.record().body).map(|(visit, _)| sensors.visits[visit]);
        let inside = visits.filter(move |visit| visit.is_inside && visit.colliders[0] == self.index);
        inside.map(move |visit| Self { state, index: visit.colliders[1] })
    }

    /// The collider as it stands, in the form that a [`Body`](crate::Body) takes.
    pub fn to_collider(self) -> Collider<S> {
        self.state.describe(self.index)
    }

    fn record(self) -> &'a ColliderRecord<S> {
        &self.state.bodies.colliders[self.index as usize]
    }
}

impl<S: WorldSpace> ColliderMut<'_, S> {
    /// The collider, to be read.
    pub fn get(&self) -> ColliderRef<'_, S> {
        ColliderRef { state: self.state, index: self.index }
    }

    /// Gives it another shape.
    ///
    /// # Errors
    ///
    /// If the body's mass or inertia would be too large or too small to compute with.
    pub fn set_shape(&mut self, shape: Shape<S>) -> Result<(), WorldError> {
        let collider = self.get().to_collider().shape(shape);
        S::replace(self.state, self.index, collider, true)
    }

    /// Gives it another number of yours.
    pub fn set_user_data(&mut self, user_data: u64) {
        let (body, behavior) = (self.get().body().id(), *self.state.scene.behavior(self.index));
        self.state.scene.label(self.index, body, user_data, behavior);
    }
}

impl<S: WorldSpace> fmt::Debug for ColliderRef<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ColliderRef").field("id", &self.id()).field("pose", &self.pose()).finish_non_exhaustive()
    }
}

impl<S: WorldSpace> fmt::Debug for ColliderMut<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("ColliderMut").field(&self.get()).finish()
    }
}
