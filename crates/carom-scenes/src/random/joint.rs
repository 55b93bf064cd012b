//! A joint as plain data: two frames, and what each axis between them may do.

use carom_math::d3::*;

/// The index of the rotation about x in 3D, and of the only rotation in 2D.
pub const TWIST: usize = 3;

/// A joint between two bodies, which do not collide.
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// What an engine would call it. The axes say all that it does.
    pub kind: JointKind,
    /// Indexes into [`Scenario::bodies`](super::Scenario::bodies).
    pub bodies: [usize; 2],
    /// A frame on each body, relative to that body.
    pub frames: [Pose; 2],
    /// Along x, y and z of the first frame, then the [`TWIST`], and the swing's parts about y and z. Those that 2D does
    /// not have are locked. The first of a distance joint is the distance of the frames.
    pub axes: [Axis; 6],
    /// The largest swing of a ball joint, in radians.
    pub cone: Option<f32>,
}

/// The kinds of joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JointKind {
    /// All rotations are free. Only in 3D.
    Ball,
    /// The twist is free.
    Hinge,
    /// Free along x.
    Slider,
    /// Nothing is free, or everything on the same spring.
    Weld,
    /// A rod, a rope or a spring between two points.
    Distance,
    /// The twist is free, and y is on a spring.
    Wheel,
    /// The same spring along every axis, and free rotations.
    Drag,
    /// Any other choice of axes.
    General,
}

/// What one axis of a joint may do, in meters or radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// Its least and greatest position. If they are equal it is locked.
    pub limits: Option<[f32; 2]>,
    /// What drives or brakes it.
    pub motor: Option<Motor>,
    /// What pulls it to a position.
    pub spring: Option<Spring>,
}

/// Drives an axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motor {
    /// The position to go to and hold, if any.
    pub target: Option<f32>,
    /// The velocity to keep, or with a target the most speed to go there at.
    pub speed: f32,
    /// The most force or torque that it has.
    pub max_force: f32,
}

/// A spring whose stiffness follows the mass that it moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// How often it would swing in a second without damping.
    pub hertz: f32,
    /// With 1 it just does not overshoot.
    pub damping_ratio: f32,
    /// Where it is at rest.
    pub rest: f32,
}

impl Axis {
    /// Without limits.
    pub const FREE: Self = Self { limits: None, motor: None, spring: None };
    /// Held at 0.
    pub const LOCKED: Self = Self::between(0.0, 0.0);

    /// With these limits.
    pub const fn between(lower: f32, upper: f32) -> Self {
        Self { limits: Some([lower, upper]), ..Self::FREE }
    }

    /// Whether it cannot move at all.
    pub fn is_locked(&self) -> bool {
        self.limits.is_some_and(|[lower, upper]| lower == upper)
    }
}
