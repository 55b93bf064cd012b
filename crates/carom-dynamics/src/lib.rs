//! Rigid-body physics in 2D and 3D, in SIMD lanes, with the same bits on every machine.
//!
//! ```
//! use carom_dynamics::d3::*;
//!
//! let mut world = World::default();
//! world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
//! let ball = world.add(Body::dynamic().position([0.0, 5.0, 0.0]).collider(Shape::ball(0.5)?))?;
//! for _ in 0..180 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(ball)?.position().y - 0.5).abs() < 0.001);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `builders`, `error` | Descriptions of worlds, bodies and colliders, and what is refused of them |
//! | `world`, `edits` | [`World`]: reading and changing it, and what each change takes |
//! | `clock`, `character`, `explosion`, `draw` | What stands on a world: fixed steps, walking, blasts, debug lines |
//! | `response` | One collision without a world |
//! | `step` | The step: one line for each of the modules below |
//! | `targets` | Kinematic bodies that are sent to a pose |
//! | `pairs` | Colliders that are near each other, and a cheap watch on those that do not touch |
//! | `contacts` | Manifolds that are kept from step to step, and their constraint |
//! | `joints` | Joints, the one form that they all take, and its constraints |
//! | `graph` | Constraints in colors and in bundles of lanes |
//! | `solver` | Substeps: integration and the passes over the constraints |
//! | `balance` | Exact angular momentum and energy for collisions in free flight |
//! | `sweep` | Stopping fast bodies where they meet something |
//! | `report`, `sensors`, `events`, `profile` | New poses and bounds, and what the user is told |
//! | `islands` | Sleeping and waking |
//! | `crew` | Sharing the work of a step among threads |
//! | `saved` | Worlds as bytes |
//! | `bodies` | What is stored of bodies and colliders |
//! | `constants` | Every stiffness, speed and limit, with its reason |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod balance;
mod bodies;
mod builders;
mod character;
mod clock;
mod constants;
mod contacts;
mod crew;
mod draw;
mod edits;
mod error;
mod events;
mod explosion;
mod graph;
mod islands;
mod joints;
mod pairs;
mod profile;
mod report;
mod response;
#[cfg(feature = "serde")]
mod saved;
mod sensors;
mod solver;
mod space;
mod step;
mod sweep;
mod targets;
mod world;

pub use builders::{Body, BodyKind, Collider, Locks, Mix, Settings};
pub use character::{Ground, Movement, Walk};
pub use clock::{Clock, Drawn};
pub use draw::{DebugLine, DebugOptions};
pub use error::WorldError;
pub use events::{BodyEvent, ContactEvent, Events, ImpactEvent, JointEvent, Party, SensorEvent};
pub use explosion::{Blast, Explosion, Falloff};
pub use joints::{AnyJoint, Freedom, Joint, JointAxis, JointId, JointKind, JointMut, JointRef, Motor, Spring};
pub use joints::{BallJoint, DistanceJoint, DragJoint, FixedJoint, GeneralJoint, HingeJoint, SliderJoint, WheelJoint};
#[cfg(feature = "std")]
pub use profile::system_timer;
pub use profile::{Counters, Timings};
pub use response::{Collision, FreeBody, respond};
pub use space::WorldSpace;
pub use world::{BodyMut, BodyRef, ColliderMut, ColliderRef, ContactPoint, ContactRef, World};

macro_rules! aliases {
    (@types $($(#[$doc:meta])* $name:ident $(<$life:lifetime>)?)*) => {
        $($(#[$doc])* pub type $name$(<$life>)? = crate::$name<$($life,)? Space>;)*
    };
    ($space:ident, f32, $($path:tt)*) => {
        pub use carom_narrow::$($path)*::*;
        aliases!(world, $space, f32);
    };
    ($space:ident, core::primitive::f64, $($path:tt)*) => {
        pub use carom_narrow::$($path)*::*;
        #[cfg(feature = "f64")]
        aliases!(world, $space, core::primitive::f64);
    };
    (world, $space:ident, $t:ty) => {
        #[cfg(feature = "std")]
        pub use crate::system_timer;
        pub use crate::{BodyEvent, BodyKind, ContactEvent, Counters, DebugOptions, Falloff, JointId, Locks, Mix};
        pub use crate::{AnyJoint, JointAxis, JointKind, Party, SensorEvent, Timings, WorldError, respond};

        type Space = carom_math::$space<$t>;

        aliases! {
            @types
            /// What an explosion did to one body.
            Blast
            /// A body that is yet to be added.
            Body
            /// A body in a world, to be changed.
            BodyMut<'a>
            /// A body in a world, to be read.
            BodyRef<'a>
            /// Turns frames of any length into steps of one.
            Clock
            /// A shape with a material, to be given to a body.
            Collider
            /// A collider in a world, to be changed.
            ColliderMut<'a>
            /// A collider in a world, to be read.
            ColliderRef<'a>
            /// Where and how two free bodies meet.
            Collision
            /// One point at which two colliders touch, or nearly do.
            ContactPoint
            /// Two colliders that touch.
            ContactRef<'a>
            /// One colored line of a debug drawing.
            DebugLine
            /// A body and the pose to draw it at.
            Drawn
            /// What happened in the last step.
            Events
            /// A blast that throws bodies outward.
            Explosion
            /// A body that is in no world.
            FreeBody
            /// Two colliders met hard.
            ImpactEvent
            /// What a character stands on.
            Ground
            /// What became of a character's walk.
            Movement
            /// What a character is asked to do.
            Walk<'a>
            /// Keeps two points at a distance: a rod, a rope or a spring.
            DistanceJoint
            /// Pulls a point of a body toward a target.
            DragJoint
            /// Holds two bodies as one.
            FixedJoint
            /// A joint whose every axis is free, limited or locked.
            GeneralJoint
            /// Lets a body turn about one axis.
            HingeJoint
            /// Lets a body slide along one axis.
            SliderJoint
            /// An axle on a sprung suspension.
            WheelJoint
            /// A joint broke.
            JointEvent
            /// What holds for a whole world.
            Settings
            /// Bodies and joints, and the step that moves them.
            World
        }
        /// A joint in a world, to be read.
        pub type JointRef<'a, J = AnyJoint> = crate::JointRef<'a, Space, J>;
        /// A joint in a world, to be changed.
        pub type JointMut<'a, J = AnyJoint> = crate::JointMut<'a, Space, J>;
        /// How far one axis of a joint can go, and what drives it.
        pub type Freedom = crate::Freedom<$t>;
        /// Drives an axis of a joint to a velocity or to a position.
        pub type Motor = crate::Motor<$t>;
        /// Pulls an axis of a joint to a position.
        pub type Spring = crate::Spring<$t>;
        aliases!(joints, $space);
    };
    (joints, D2) => {};
    (joints, D3) => {
        /// Pins two bodies together at a point, about which they turn freely.
        pub type BallJoint = crate::BallJoint<Space>;
    };
}
carom_math::internal::spaces!(aliases);
