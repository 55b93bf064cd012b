//! The joints that a user can make. Each says which axes of its [`Plan`] are free, and names them.

mod ball;
mod distance;
mod drag;
mod fixed;
mod general;
mod hinge;
mod slider;
mod wheel;

use super::{JointMut, JointRef};
use crate::builders::setters;
use crate::joints::{Freedom, JointKind, Motor, Mount, Plan, Spring};
use crate::{WorldError, WorldSpace};
use carom_math::{Pose, Scalar, Space};
use core::ops::RangeInclusive;

pub use ball::BallJoint;
pub use distance::DistanceJoint;
pub use drag::DragJoint;
pub use fixed::FixedJoint;
pub use general::GeneralJoint;
pub use hinge::HingeJoint;
pub use slider::SliderJoint;
pub use wheel::WheelJoint;

/// What [`World::join`](crate::World::join) takes.
#[expect(private_bounds, reason = "seals the trait")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a joint for this world",
    note = "`join` takes a joint such as `HingeJoint`, from the same module (`d2` or `d3`) as the world"
)]
pub trait Joint<S: WorldSpace>: Planned<S> {}

pub(crate) trait Planned<S: WorldSpace> {
    const KIND: JointKind;

    /// For bodies whose origins are at `poses`, and of which the second has its center of mass at `center`.
    fn plan(self, poses: [Pose<S>; 2], center: S::Vector) -> Result<Plan<S>, WorldError>;
}

/// Declares a kind of joint with these fields and their defaults, and with all that every kind has.
macro_rules! joint {
    (
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $vis:vis $field:ident: $type:ty = $default:expr,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name<S: Space> {
            mount: Mount<S>,
            $($(#[$field_doc])* $vis $field: $type,)*
            /// Whether its bodies collide with each other. Only those of a drag joint do so by default.
            pub collides: bool,
            /// It breaks at the end of a step in which it has carried a larger force, in newtons. By default infinite.
            pub break_force: S::Scalar,
            /// It breaks at the end of a step in which it has carried a larger torque, in N·m. By default infinite.
            pub break_torque: S::Scalar,
            /// Any number of yours.
            pub user_data: u64,
        }

        impl<S: WorldSpace> Joint<S> for $name<S> {}

        impl<S: WorldSpace> $name<S> {
            /// A joint between a frame on the first body and one on the second, each relative to its body. It is at its
            /// zero where the two coincide.
            pub fn from_frames(a: impl Into<Pose<S>>, b: impl Into<Pose<S>>) -> Self {
                Self::mounted(Mount::Frames([a.into(), b.into()]))
            }

            setters!(collides: bool, break_force: S::Scalar, break_torque: S::Scalar, user_data: u64);

            fn mounted(mount: Mount<S>) -> Self {
                let (collides, never) = (Self::KIND == JointKind::Drag, Scalar::INFINITY);
                Self { mount, $($field: $default,)* collides, break_force: never, break_torque: never, user_data: 0 }
            }

            /// Its plan with all axes locked.
            fn locked(&self, poses: [Pose<S>; 2]) -> Result<Plan<S>, WorldError> {
                let (&Self { collides, user_data, .. }, strength) = (self, [self.break_force, self.break_torque]);
                Ok(Plan { collides, strength, user_data, ..Plan::new(Self::KIND, self.mount.frames(poses)?) })
            }
        }
    };
}
use joint;

/// Gives a kind the methods to read and change the limits, the motor or the spring of some axes.
macro_rules! parts {
    ($name:ident: $($get:ident, $set:ident = $part:ident: $type:ident of $axes:expr;)*) => {
        impl<S: WorldSpace> JointRef<'_, S, $name<S>> {$(
            #[doc = concat!("See [`", stringify!($get), "`](", stringify!($name), "#structfield.", stringify!($get), ").")]
            pub fn $get(self) -> Option<$type<S::Scalar>> {
                self.plan().axes[$axes.into_iter().next()?].clone().$part
            }
        )*}

        impl<S: WorldSpace> JointMut<'_, S, $name<S>> {$(
            #[doc = concat!("Sets [`", stringify!($get), "`](", stringify!($name), "#structfield.", stringify!($get), ").")]
            ///
            /// # Errors
            ///
            /// If a number is out of the range that [`World::join`](crate::World::join) takes.
            pub fn $set(&mut self, $get: impl Into<Option<$type<S::Scalar>>>) -> Result<(), WorldError> {
                let $get = $get.into();
                self.edit_axes($axes, |axis| axis.$part.clone_from(&$get))
            }
        )*}
    };
}
use parts;
