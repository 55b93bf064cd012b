//! Every axis as the user says.

use super::*;
use crate::JointAxis;

joint! {
    /// A joint in which each axis is locked, limited or free, and may have a motor and a spring. All start locked.
    ///
    /// The linear axes are those of the first frame. Of the three rotations in 3D, one is a twist, which can make whole
    /// turns: the one with the widest limits, or the third if two share those. The other two are the parts of a swing,
    /// whose limits and targets lie within ±π and which should keep well clear of that.
    ///
    /// ```
    /// use carom_dynamics::d3::*;
    ///
    /// let mut world = World::default();
    /// let post = world.add(Body::fixed())?;
    /// let nut = world.add(Body::dynamic().collider(Shape::ball(0.2)?))?;
    ///
    /// // It slides along y and turns about it.
    /// let shaft = GeneralJoint::new(Pose::IDENTITY)
    ///     .axis(JointAxis::Y, Freedom::limited(-0.5..=0.5))
    ///     .axis(JointAxis::RotationY, Freedom::FREE);
    /// let shaft = world.join(post, nut, shaft)?;
    /// (0..60).try_for_each(|_| world.step(1.0 / 60.0))?;
    /// assert!((world.joint(shaft)?.position(JointAxis::Y)? + 0.5).abs() < 0.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    GeneralJoint {
        /// How far each axis can go and what drives it, in the order of [`JointAxis`].
        pub axes: [Freedom<S::Scalar>; 6] = [Freedom::LOCKED; 6],
    }
}

impl<S: WorldSpace> GeneralJoint<S> {
    /// A joint with both its frames at `frame`, in world space. The pose in which it is made is its zero.
    pub fn new(frame: impl Into<Pose<S>>) -> Self {
        Self::mounted(Mount::Pose(frame.into()))
    }

    /// Sets one of its [`axes`](Self#structfield.axes).
    #[must_use]
    pub fn axis(mut self, axis: JointAxis, freedom: Freedom<S::Scalar>) -> Self {
        self.axes[axis as usize] = freedom;
        self
    }

    setters!(axes: [Freedom<S::Scalar>; 6]);
}

impl<S: WorldSpace> Planned<S> for GeneralJoint<S> {
    const KIND: JointKind = JointKind::General;

    fn plan(self, poses: [Pose<S>; 2], _: S::Vector) -> Result<Plan<S>, WorldError> {
        let mut plan = self.locked(poses)?;
        for (axis, freedom) in JointAxis::ALL.into_iter().zip(self.axes).filter(|(_, it)| *it != Freedom::LOCKED) {
            plan.axes[axis.place(S::DIM)?] = freedom;
        }
        Ok(plan)
    }
}

impl<S: WorldSpace> JointRef<'_, S, GeneralJoint<S>> {
    /// How far an axis can go, and what drives it.
    ///
    /// # Errors
    ///
    /// In 2D, for an axis that it does not have.
    pub fn axis(self, axis: JointAxis) -> Result<Freedom<S::Scalar>, WorldError> {
        Ok(self.plan().axes[axis.place(S::DIM)?].clone())
    }

    /// How far it is from its zero along an axis, in meters, or about one, in radians.
    ///
    /// # Errors
    ///
    /// In 2D, for an axis that it does not have.
    pub fn position(self, axis: JointAxis) -> Result<S::Scalar, WorldError> {
        Ok(self.motion(axis.place(S::DIM)?)[0])
    }

    /// How fast it moves along an axis, in m/s, or about one, in radians a second.
    ///
    /// # Errors
    ///
    /// In 2D, for an axis that it does not have.
    pub fn speed(self, axis: JointAxis) -> Result<S::Scalar, WorldError> {
        Ok(self.motion(axis.place(S::DIM)?)[1])
    }
}

impl<S: WorldSpace> JointMut<'_, S, GeneralJoint<S>> {
    /// Sets how far an axis can go, and what drives it.
    ///
    /// # Errors
    ///
    /// If a number is out of range; and in 2D, for an axis that it does not have.
    pub fn set_axis(&mut self, axis: JointAxis, freedom: Freedom<S::Scalar>) -> Result<(), WorldError> {
        self.edit_axes([axis.place(S::DIM)?], |axis| axis.clone_from(&freedom))
    }
}
