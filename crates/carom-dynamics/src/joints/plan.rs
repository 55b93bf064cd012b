//! The one form that every kind of joint takes: a frame on each body, and a freedom for each axis between the two.

use super::freedom::cap;
use super::{Freedom, JointKind};
use crate::WorldSpace;
use crate::bodies::Velocity;
use crate::constants::{DRAG_SPIN_DAMPING, LARGEST};
use crate::constraints::rig::{Rig, axis_count};
use crate::error::{WorldError, checked_direction, checked_pose, require};
use carom_math::internal::{Zeroable, of};
use carom_math::{Linear, Mask, Packed, Pose, Rotation, Scalar, Space, Vector};
use core::f64::consts::{PI, TAU};

/// Where a joint sits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mount<S: Space> {
    /// In world space as the bodies stand: an anchor on each, and what the frames' x and y lie along.
    World { anchors: [S::Vector; 2], x: Option<S::Vector>, y: Option<S::Vector> },
    /// Both frames, in world space.
    Pose(Pose<S>),
    /// Relative to each body.
    Frames([Pose<S>; 2]),
}

pub(crate) fn checked_frame<S: WorldSpace>(frame: Pose<S>) -> Result<Pose<S>, WorldError> {
    checked_pose(["a joint's anchor", "the rotation of a joint's frame"], frame)
}

impl<S: WorldSpace> Mount<S> {
    pub fn at(anchor: S::Vector, x: Option<S::Vector>) -> Self {
        Self::World { anchors: [anchor; 2], x, y: None }
    }

    /// The checked frames on bodies whose origins are at `poses`.
    pub fn frames(self, poses: [Pose<S>; 2]) -> Result<[Pose<S>; 2], WorldError> {
        let (anchors, x, y) = match self {
            Self::World { anchors, x, y } => (anchors, x, y),
            Self::Pose(frame) => return checked_frame(frame).map(|frame| poses.map(|pose| pose.inverse_times(frame))),
            Self::Frames([a, b]) => return Ok([checked_frame(a)?, checked_frame(b)?]),
        };
        let check =
            |axis: Option<S::Vector>| axis.map(|axis| checked_direction::<S>("a joint's axis", axis)).transpose();
        let rotation = match (check(x)?, check(y)?) {
            (Some(x), Some(y)) => {
                require(x.dot(y).abs() < of(1e-3), "a wheel's axle", "at right angles to its suspension", x)?;
                S::rotation_of(S::axes(x, y.reject_from(x).normalize()))
            }
            (Some(x), None) => Rotation::from_arc(Vector::along(0, Scalar::ONE), x),
            (None, Some(y)) => Rotation::from_arc(Vector::along(1, Scalar::ONE), y),
            (None, None) => Rotation::IDENTITY,
        };
        let frame =
            |end: usize| checked_frame(Pose::new(anchors[end], rotation)).map(|it| poses[end].inverse_times(it));
        Ok([frame(0)?, frame(1)?])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plan<S: Space> {
    pub kind: JointKind,
    /// Relative to the origin of each body.
    pub frames: [Pose<S>; 2],
    /// The linear axes of the first frame, and then the angular ones. 2D has three.
    pub axes: [Freedom<S::Scalar>; 6],
    /// Where the spring of the first axis is at rest by default.
    pub rest: S::Scalar,
    /// The most that the linear springs pull with together.
    pub max_pull: S::Scalar,
    pub collides: bool,
    /// The force and the torque above which it breaks.
    pub strength: [S::Scalar; 2],
    pub user_data: u64,
}

/// A number of a row, from its axis and its place; 0 if there is none.
type RowValue<'a, T> = &'a dyn Fn(&Freedom<T>, usize) -> Option<T>;

impl<S: WorldSpace> Plan<S> {
    /// The place of the first angular axis: the twist in 3D, and the only one in 2D.
    pub const TWIST: usize = S::DIM;

    /// All axes are locked.
    pub fn new(kind: JointKind, frames: [Pose<S>; 2]) -> Self {
        let (axes, never) = ([Freedom::LOCKED; 6], S::Scalar::INFINITY);
        Self {
            kind,
            frames,
            axes,
            rest: Scalar::ZERO,
            max_pull: never,
            collides: false,
            strength: [never; 2],
            user_data: 0,
        }
    }

    pub fn check(&self) -> Result<(), WorldError> {
        self.axes.iter().try_for_each(Freedom::check)?;
        cap("a joint's break_force", self.strength[0])?;
        cap("a joint's break_torque", self.strength[1])?;
        cap("a joint's max_force", self.max_pull)?;
        if self.kind == JointKind::Distance {
            let ([_, longest], what) = (self.axes[0].range(), "a distance joint's length");
            require(longest > Scalar::ZERO, what, "positive", longest)?;
            self.axes[0].positions().try_for_each(|length| cap(what, length).map(drop))?;
        }
        // A swing is never more than a half turn.
        let swings = (Self::TWIST + 1..axis_count::<S>()).flat_map(|row| self.axes[self.axis_of(row)].positions());
        swings
            .into_iter()
            .try_for_each(|angle| require(angle.abs() <= of(PI), "the angle of a swing", "within ±π", angle).map(drop))
    }

    /// Whether all that it does is hold a point on a point.
    pub fn is_pin(&self) -> bool {
        let (linear, angular) = self.axes[..axis_count::<S>()].split_at(S::DIM);
        linear.iter().all(|axis| *axis == Freedom::LOCKED)
            && angular.iter().all(|axis| *axis == Freedom::FREE)
            && self.strength == [S::Scalar::INFINITY; 2]
            && (S::DIM == 2 || self.kind == JointKind::Ball)
    }

    /// Which angular axis is the twist, the only one that can make whole turns: the one with the widest limits, or if
    /// two share that, the third. In all but a general joint it is x.
    fn twist_axis(&self) -> usize {
        if S::DIM == 2 || self.kind != JointKind::General {
            return 0;
        }
        let widths = [3, 4, 5].map(|axis| self.axes[axis].range()).map(|[lower, upper]| upper - lower);
        let others = |axis: usize| (widths[(axis + 1) % 3], widths[(axis + 2) % 3]);
        let is_widest = |&axis: &usize| widths[axis] > others(axis).0.at_least(others(axis).1);
        (0..3)
            .find(is_widest)
            .or_else(|| (0..3).find(|&axis| others(axis).0 == others(axis).1 && others(axis).0 >= widths[axis]))
            .unwrap_or(0)
    }

    /// The axis that a row of the constraint stands for. Its frames are turned so that the twist is about their x.
    pub fn axis_of(&self, row: usize) -> usize {
        if S::DIM == 2 { row } else { row / 3 * 3 + (row + self.twist_axis()) % 3 }
    }

    /// The constraint, with no impulses. `centers` are those of the bodies' masses, in their own frames.
    pub fn rig(&self, centers: [S::Vector; 2]) -> Rig<S> {
        // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
        let cycle = S::Rotation::from_fields(|_| of(0.5));
        let turned = |rotation: S::Rotation| (0..self.twist_axis()).fold(rotation, |rotation, _| rotation * cycle);
        let frames =
            [0, 1].map(|end| Pose::new(self.frames[end].position - centers[end], turned(self.frames[end].rotation)));
        let (flag, far) = (|holds: bool| holds.select(S::Scalar::ONE, Scalar::ZERO), of::<S::Scalar>(LARGEST));
        let each = |value: RowValue<'_, S::Scalar>| {
            Velocity::<S>::from_fields(|row| value(&self.axes[self.axis_of(row)], row).unwrap_or(Scalar::ZERO))
        };
        let is_radial = self.kind == JointKind::Distance;
        let omega = |axis: &Freedom<S::Scalar>| Some(axis.spring?.hertz * of(TAU));
        let mut rig = Rig {
            frames,
            is_radial: flag(is_radial),
            is_cone: flag(self.kind == JointKind::Ball),
            is_tether: flag(matches!(self.kind, JointKind::Drag | JointKind::Fixed)),
            // No length is less than 0, and one that has come to 0 has no direction to be pushed in.
            lower: each(&|axis, row| {
                Some(axis.range()[0]).filter(|&lower| !is_radial || row > 0 || lower > Scalar::ZERO).or(Some(-far))
            }),
            upper: each(&|axis, _| Some(axis.range()[1])),
            motor_force: each(&|axis, _| Some(axis.motor?.max_force.at_most(far))),
            motor_speed: each(&|axis, _| Some(axis.motor?.speed.at_most(far))),
            motor_target: each(&|axis, _| Some(axis.motor?.target.unwrap_or(Scalar::INFINITY))),
            stiffness: each(&|axis, _| Some(omega(axis)? * omega(axis)?)),
            damping: each(&|axis, _| Some(omega(axis)? * axis.spring?.damping_ratio * of(2.0))),
            rest: each(&|axis, row| axis.spring?.target.or((row == 0).then_some(self.rest))),
            max_pull: self.max_pull.at_most(far),
            strength: self.strength,
            ..Rig::zeroed()
        };
        if self.kind == JointKind::Drag {
            rig.damping.angular = Packed::from_fields(|_| of(DRAG_SPIN_DAMPING));
        }
        rig.is_driven = flag([rig.motor_force, rig.stiffness, rig.damping] != [Velocity::zeroed(); 3]);
        rig
    }
}
