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
//! | `character` | Kinematic bodies that walk |
//! | `tools` | Fixed steps, blasts, debug lines, and one collision without a world |
//! | `state`, `step` | All that a world holds, and the step: one line for each of the modules below |
//! | `targets` | Kinematic bodies that are sent to a pose |
//! | `pairs` | Colliders that are near each other, and a cheap watch on those that do not touch |
//! | `contacts` | Manifolds that are kept from step to step |
//! | `joints` | The one form that all joints take |
//! | `solver` | Substeps: how many each island takes, integration, and the passes over the constraints |
//! | `constraints` | What a contact and a joint do in each pass, and how far they give way |
//! | `graph` | Constraints in tiers, colors and bundles of lanes; islands |
//! | `outlook` | Boxes that hold where the bodies are headed |
//! | `report`, `sensors`, `events`, `profile` | New poses and bounds, and what the user is told |
//! | `sleep` | Sleeping and waking |
//! | `crew` | Sharing the work of a step among threads |
//! | `saved` | Worlds as bytes |
//! | `bodies` | What is stored of bodies and colliders |
//! | `constants` | Every stiffness, speed and limit, with its reason |

#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod bodies;
mod builders;
mod character;
mod constants;
mod constraints;
mod contacts;
mod crew;
mod edits;
mod error;
mod events;
mod graph;
mod joints;
mod outlook;
mod pairs;
mod profile;
mod report;
#[cfg(feature = "serde")]
mod saved;
mod sensors;
mod sleep;
mod solver;
mod space;
mod state;
mod step;
mod targets;
mod tools;
mod world;

pub use builders::{Body, BodyKind, Collider, Locks, Mix, Settings};
pub use character::{Ground, Movement, Walk};
pub use error::WorldError;
pub use events::{BodyEvent, ContactEvent, Events, ImpactEvent, JointEvent, Party, SensorEvent};
pub use joints::{AnyJoint, Freedom, JointAxis, JointId, JointKind, Motor, Spring};
#[cfg(feature = "std")]
pub use profile::system_timer;
pub use profile::{Counters, Timings};
pub use space::WorldSpace;
pub use tools::clock::{Clock, Drawn};
pub use tools::draw::{DebugLine, DebugOptions};
pub use tools::explosion::{Blast, Explosion, Falloff};
pub use tools::response::{Collision, FreeBody, respond};
pub use world::{BallJoint, DistanceJoint, DragJoint, FixedJoint, GeneralJoint, HingeJoint, SliderJoint, WheelJoint};
pub use world::{
    BodyMut, BodyRef, ColliderMut, ColliderRef, ContactPoint, ContactRef, Joint, JointMut, JointRef, World,
};

/// What the other crates of carom need of this one. No part of the API.
#[doc(hidden)]
pub mod internal {
    pub use crate::world::freedoms;
}

macro_rules! aliases {
    ($space:ident, f32, $($path:tt)*) => {
        pub use carom_narrow::$($path)*::*;
        aliases!(@world $space, f32, $($path)*);
    };
    ($space:ident, core::primitive::f64, $($path:tt)*) => {
        pub use carom_narrow::$($path)*::*;
        #[cfg(feature = "f64")]
        aliases!(@world $space, core::primitive::f64, $($path)*);
    };
    (@world $space:ident, $t:ty, $($path:tt)*) => {
        #[cfg(feature = "std")]
        pub use crate::system_timer;
        pub use crate::{BodyEvent, BodyKind, ContactEvent, Counters, DebugOptions, Falloff, JointId, Locks, Mix};
        pub use crate::{AnyJoint, JointAxis, JointKind, Party, SensorEvent, Timings, WorldError, respond};

        type Space = carom_math::$space<$t>;

        carom_math::internal::concrete! {
            [$($path)*]
            /// What an explosion did to one body.
            type Blast = Blast<Space>;
            /// A body that is yet to be added.
            type Body = Body<Space>;
            /// A body in a world, to be changed.
            type BodyMut['a] = BodyMut<'a, Space>;
            /// A body in a world, to be read.
            type BodyRef['a] = BodyRef<'a, Space>;
            /// Turns frames of any length into steps of one.
            type Clock = Clock<Space>;
            /// A shape with a material, to be given to a body.
            type Collider = Collider<Space>;
            /// A collider in a world, to be changed.
            type ColliderMut['a] = ColliderMut<'a, Space>;
            /// A collider in a world, to be read.
            type ColliderRef['a] = ColliderRef<'a, Space>;
            /// Where and how two free bodies meet.
            type Collision = Collision<Space>;
            /// One point at which two colliders touch, or nearly do.
            type ContactPoint = ContactPoint<Space>;
            /// Two colliders that touch.
            type ContactRef['a] = ContactRef<'a, Space>;
            /// One colored line of a debug drawing.
            type DebugLine = DebugLine<Space>;
            /// A body and the pose to draw it at.
            type Drawn = Drawn<Space>;
            /// What happened in the last step.
            type Events = Events<Space>;
            /// A blast that throws bodies outward.
            type Explosion = Explosion<Space>;
            /// A body that is in no world.
            type FreeBody = FreeBody<Space>;
            /// Two colliders met hard.
            type ImpactEvent = ImpactEvent<Space>;
            /// What a character stands on.
            type Ground = Ground<Space>;
            /// What became of a character's walk.
            type Movement = Movement<Space>;
            /// What a character is asked to do.
            type Walk['a] = Walk<'a, Space>;
            /// Keeps two points at a distance: a rod, a rope or a spring.
            type DistanceJoint = DistanceJoint<Space>;
            /// Pulls a point of a body toward a target.
            type DragJoint = DragJoint<Space>;
            /// Holds two bodies as one.
            type FixedJoint = FixedJoint<Space>;
            /// A joint whose every axis is free, limited or locked.
            type GeneralJoint = GeneralJoint<Space>;
            /// Lets a body turn about one axis.
            type HingeJoint = HingeJoint<Space>;
            /// Lets a body slide along one axis.
            type SliderJoint = SliderJoint<Space>;
            /// An axle on a sprung suspension.
            type WheelJoint = WheelJoint<Space>;
            /// A joint broke.
            type JointEvent = JointEvent<Space>;
            /// What holds for a whole world.
            type Settings = Settings<Space>;
            /// Bodies and joints, and the step that moves them.
            type World = World<Space>;
            /// A joint in a world, to be read.
            type JointRef['a, J = AnyJoint] = JointRef<'a, Space, J>;
            /// A joint in a world, to be changed.
            type JointMut['a, J = AnyJoint] = JointMut<'a, Space, J>;
            /// How far one axis of a joint can go, and what drives it.
            type Freedom = Freedom<$t>;
            /// Drives an axis of a joint to a velocity or to a position.
            type Motor = Motor<$t>;
            /// Pulls an axis of a joint to a position.
            type Spring = Spring<$t>;
        }
        aliases!(@only $space, $($path)*);
    };
    (@only D2, $($path:tt)*) => {};
    (@only D3, $($path:tt)*) => {
        carom_math::internal::concrete! {
            [$($path)*]
            /// Pins two bodies together at a point, about which they turn freely.
            type BallJoint = BallJoint<Space>;
        }
    };
}
carom_math::internal::spaces! {
    /// Import all of it with `*`. Lengths are in meters, angles in radians, and y is up.
    ///
    /// | To | Start with |
    /// |---|---|
    /// | Simulate | [`World`], [`Settings`] |
    /// | Describe a thing | [`Body`], [`Collider`], [`Shape`](carom_narrow::Shape) |
    /// | Read and change it | [`BodyRef`], [`BodyMut`], [`ColliderRef`], [`ColliderMut`] |
    /// | Join two | [`World::join`], [`HingeJoint`], [`Motor`], [`Spring`] |
    /// | Learn what happened | [`Events`], [`ContactRef`] |
    /// | Ask what is where | [`World::cast_ray`], [`World::overlaps`], [`Filter`](carom_narrow::Filter) |
    /// | Make a game | [`Clock`], [`Walk`], [`Explosion`], [`World::debug_lines`] |
    /// | Collide without a world | [`separation`](carom_narrow::separation), [`sweep`](carom_narrow::sweep), [`Scene`](carom_narrow::Scene) |
    /// | Index boxes or points | `DynamicTree`, `KdTree` |
    /// | Calculate | [`Vector`](carom_math::Vector), [`Rotation`](carom_math::Rotation), [`Pose`](carom_math::Pose) |
    aliases
}
