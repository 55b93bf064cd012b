//! Nothing free.

use super::*;

joint! {
    /// Holds two bodies as one. Unlike two colliders on one body, they can give way and break apart.
    ///
    /// ```
    /// use carom_dynamics::d2::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let load = world.add(Body::dynamic().mass(100.0))?;
    /// let glue = world.join(post, load, FixedJoint::new(Vec2::ZERO).break_force(500.0))?;
    /// (0..5).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!(world.joint(glue).is_err(), "it cannot carry 981 N");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("WeldJoint"))]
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
    ///
    /// # Errors
    ///
    /// If a number of the spring is out of range.
    pub fn set_spring(&mut self, spring: impl Into<Option<Spring<S::Scalar>>>) -> Result<(), WorldError> {
        let spring = spring.into();
        self.edit_axes(0..6, |axis| *axis = held_by(spring))
    }
}
