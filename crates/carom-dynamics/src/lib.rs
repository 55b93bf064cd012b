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
//! | `world` | [`World`], and the checked ways to build, read and edit it |
//! | `step` | The step: one line for each of the modules below |
//! | `pairs` | Colliders that are near each other, and a cheap watch on those that do not touch |
//! | `contacts` | Manifolds that are kept from step to step, and their constraint |
//! | `joints` | Joints and their constraint |
//! | `graph` | Constraints in colors and in bundles of lanes |
//! | `solver` | Substeps: integration and the passes over the constraints |
//! | `sweep`, `report` | Stopping fast bodies; new poses, bounds and events |
//! | `islands` | Sleeping and waking |
//! | `bodies` | What is stored of bodies and colliders |
//! | `constants` | Every stiffness, speed and limit, with its reason |

#![no_std]

extern crate alloc;

mod bodies;
mod constants;
mod contacts;
mod graph;
mod islands;
mod joints;
mod pairs;
mod report;
mod solver;
mod space;
mod step;
mod sweep;
mod world;

pub use bodies::BodyKind;
pub use joints::{BallJoint, HingeJoint, Joint, JointId};
pub use report::{BodyEvent, Events};
pub use space::WorldSpace;
pub use world::{Body, BodyMut, BodyRef, Collider, ColliderRef, Settings, World, WorldError};

macro_rules! aliases {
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
        pub use crate::{BodyEvent, BodyKind, Events, JointId, WorldError};

        type Space = carom_math::$space<$t>;

        /// Bodies and joints, and the step that moves them.
        pub type World = crate::World<Space>;
        /// What holds for a whole world.
        pub type Settings = crate::Settings<Space>;
        /// A body that is yet to be added.
        pub type Body = crate::Body<Space>;
        /// A shape with a material, to be given to a body.
        pub type Collider = crate::Collider<Space>;
        /// A body in a world, to be read.
        pub type BodyRef<'a> = crate::BodyRef<'a, Space>;
        /// A body in a world, to be changed.
        pub type BodyMut<'a> = crate::BodyMut<'a, Space>;
        /// A collider in a world, to be read.
        pub type ColliderRef<'a> = crate::ColliderRef<'a, Space>;
        aliases!(joints, $space);
    };
    (joints, D2) => {
        /// Pins two bodies together at a point, about which they turn freely.
        pub type HingeJoint = crate::HingeJoint<Space>;
    };
    (joints, D3) => {
        /// Pins two bodies together at a point, about which they turn freely.
        pub type BallJoint = crate::BallJoint<Space>;
    };
}
carom_math::internal::spaces!(aliases);
