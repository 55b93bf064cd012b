//! Nothing free.

use super::*;

joint! {
    /// Holds two bodies as one. Unlike two colliders on one body, they can give way and break apart.
    FixedJoint {
        /// With one, it gives way along and about every axis. By default it is rigid.
        pub spring: Option<Spring<S::Scalar>> = None,
    }
}

impl<S: WorldSpace> FixedJoint<S> {
    /// Holds the bodies as they stand. Its load is measured at `anchor`, in world space.
    pub fn new(anchor: impl Into<S::Vector>) -> Self {
        Self::mounted(Mount::at(anchor.into(), None))
    }

    setters!(some spring: Spring<S::Scalar>);
}

fn held_by<T: carom_math::Real>(spring: Option<Spring<T>>) -> Freedom<T> {
    spring.map_or(Freedom::LOCKED, |spring| Freedom::FREE.spring(spring))
}

impl<S: WorldSpace> Planned<S> for FixedJoint<S> {
    const KIND: JointKind = JointKind::Fixed;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        Ok(Plan { axes: [(); 6].map(|()| held_by(self.spring)), ..self.locked(poses)? })
    }
}

impl<S: WorldSpace> JointRef<'_, S, FixedJoint<S>> {
    /// See [`spring`](FixedJoint#structfield.spring).
    pub fn spring(self) -> Option<Spring<S::Scalar>> {
        self.plan().axes[0].spring
    }
}

impl<S: WorldSpace> JointMut<'_, S, FixedJoint<S>> {
    /// Sets [`spring`](FixedJoint#structfield.spring).
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring<S::Scalar>>>) -> Result<(), WorldError> {
        let spring = spring.into();
        self.edit_axes(0..6, |axis| *axis = held_by(spring))
    }
}
