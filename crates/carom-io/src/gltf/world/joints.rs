//! A joint's limits and drives as the engine's joints.
//!
//! Most fit one general joint. A limit on the distance needs a distance joint beside it, and a cone a ball joint.

use std::array::from_fn;
use std::f64::consts::PI;

use carom_dynamics::d3::{BallJoint, BodyId, DistanceJoint, Freedom, GeneralJoint, Pose, Quat, World};
use carom_dynamics::f64::d3::Vec3;
use carom_math::{Scalar, Vector};

use super::drives::{self, Pull};
use super::mobility::Mobility;
use super::rounded;
use crate::gltf::physics::{Connection, Drive, DriveKind, DriveMode, Joint, Limit};
use crate::gltf::{Document, Outcome, invalid, item, within};

type Range = [f64; 2];

const FREE: Range = [f64::NEG_INFINITY, f64::INFINITY];

/// A soft limit with less play than this, in meters or radians, is a spring to its middle. Any other is hard.
const SLIGHT_PLAY: f64 = 0.1;

/// The most limits and drives of one joint. It has six axes.
const MAX_PARTS: u64 = 64;

/// `ends` are the node and the id of each body.
pub(super) fn add(
    document: &Document<'_>,
    world: &mut World,
    node: usize,
    connection: &Connection,
    ends: [(usize, BodyId); 2],
) -> Outcome<()> {
    let json = item(&document.root.extensions.library.physics_joints, "joint", connection.joint)?;
    let [(first, a), (second, b)] = ends;
    if a == b {
        document.note(node, "a joint with both ends on one body is ignored");
        return Ok(());
    }
    let [own, other] = [node, connection.connected_node].map(|node| document.tree.placements[node]);
    let bodies = [world.body(a).map_err(invalid)?, world.body(b).map_err(invalid)?];
    let mobility = Mobility::new(bodies, other.pose().position, own.pose().rotation.to_matrix());
    let gap = own.pose().inverse_times(other.pose()).position;
    let frames = [document.pose_on(first, node), document.pose_on(second, connection.connected_node)].map(rounded);

    let mut plan = Plan::new(document, node, mobility);
    let mut build = || {
        plan.read(json, gap.normalize_or(Vec3::X))?;
        plan.join(world, [a, b], frames, connection.enable_collision)
    };
    build().map_err(|kind| within(format!("joint {}", connection.joint), kind))
}

/// Its axes are three that slide and then three that turn, in meters and radians.
struct Plan<'a> {
    document: &'a Document<'a>,
    node: usize,
    mobility: Mobility,
    /// What a position in the file is multiplied by, for the file's unit and the node's mirroring.
    factors: [f64; 6],
    ranges: [Range; 6],
    /// Those without a cap on their force, and those with one: a spring and a motor can share an axis.
    pulls: [[Option<Pull>; 2]; 6],
    distance: Option<Range>,
    distance_pull: Option<Pull>,
    /// The axis in its middle, and the angle.
    cone: Option<(usize, f64)>,
}

impl<'a> Plan<'a> {
    fn new(document: &'a Document<'a>, node: usize, mobility: Mobility) -> Self {
        let signs = document.tree.placements[node].signs;
        let factors =
            from_fn(|axis| signs[axis % 3] * if axis < 3 { document.scale } else { signs.x * signs.y * signs.z });
        let (ranges, pulls) = ([FREE; 6], [[None; 2]; 6]);
        Self { document, node, mobility, factors, ranges, pulls, distance: None, distance_pull: None, cone: None }
    }

    fn note(&self, text: &str) {
        self.document.note(self.node, text);
    }

    fn read(&mut self, json: &Joint, gap_direction: Vec3) -> Outcome<()> {
        let count = (json.limits.len() + json.drives.len()) as u64;
        crate::ReadErrorKind::check_count("limits and drives in one joint", count, MAX_PARTS)?;
        let mut springs = Vec::new();
        for limit in &json.limits {
            let (axes, range) = (axes_of(limit)?, range_of(limit)?);
            // Over several axes a limit is on a size, which is never below 0.
            let [low, high] = if axes.len() == 1 { range } else { range.map(|end| end.at_least(0.0)) };
            let has_slight_play = (high - low) * self.factors[axes[0]].abs() < SLIGHT_PLAY;
            if limit.stiffness.is_some() && low < high {
                self.note(match has_slight_play {
                    true => "a soft limit with a slight play is a spring to its middle",
                    false => "a soft limit with a wide play is hard",
                });
            }
            match limit.stiffness.filter(|_| has_slight_play) {
                Some(stiffness) => springs.push((axes, [low, high], stiffness, limit.damping)),
                None => self.limit(&axes, [low, high])?,
            }
        }
        self.settle_angles();

        (0..6).filter(|&axis| self.ranges[axis][0] == self.ranges[axis][1]).for_each(|axis| self.mobility.hold(axis));
        for (axes, [low, high], stiffness, damping) in springs {
            let pull = Pull { stiffness, damping, position: low.midpoint(high), ..Pull::default() };
            match *axes {
                [axis] => self.pull(axis, pull, DriveMode::Force)?,
                [0, 1, 2] if low > 0.0 => {
                    self.distance_pull =
                        Some(converted(pull, self.document.scale, self.mobility.along(gap_direction))?);
                }
                _ => axes
                    .iter()
                    .try_for_each(|&axis| self.pull(axis, Pull { position: 0.0, ..pull }, DriveMode::Force))?,
            }
        }
        json.drives.iter().try_for_each(|drive| self.drive(drive))
    }

    fn limit(&mut self, axes: &[usize], [low, high]: Range) -> Outcome<()> {
        match *axes {
            [axis] => return self.narrow(axis, [low, high]),
            _ if high == 0.0 => {}
            [0, 1, 2] => {
                let range = [low, high].map(|end| end * self.document.scale);
                self.distance = Some(common(self.distance.unwrap_or(FREE), range)?);
                return Ok(());
            }
            _ if low > 0.0 => self.note("the least of a limit on several axes is ignored, unless on all linear ones"),
            _ => {}
        }
        match *axes {
            [3..6, ..] if high >= PI => return Ok(()),
            [a @ 3..6, b] if high > 0.0 && self.cone.is_none() => {
                self.cone = Some((12 - a - b, high));
                return Ok(());
            }
            _ if high > 0.0 && high.is_finite() => self.note(SQUARED),
            _ => {}
        }
        axes.iter().try_for_each(|&axis| self.narrow(axis, [-high, high]))
    }

    fn narrow(&mut self, axis: usize, range: Range) -> Outcome<()> {
        let [a, b] = range.map(|end| end * self.factors[axis]);
        self.ranges[axis] = common(self.ranges[axis], [a.at_most(b), a.at_least(b)])?;
        Ok(())
    }

    /// Only one axis can make whole turns. Where more could, no angle is ever past a half turn.
    fn settle_angles(&mut self) {
        if let Some((middle, angle)) = self.cone.filter(|_| self.ranges[..3] != [[0.0; 2]; 3]) {
            // The engine's cone comes with a pin.
            self.note(SQUARED);
            self.cone = None;
            for axis in (3..6).filter(|&axis| axis != middle) {
                self.ranges[axis] = self.ranges[axis].map(|end| end.at_least(-angle).at_most(angle));
            }
        }
        let is_far = |end: &f64| end.abs() > f64::from(PI as f32);
        if self.cone.is_none() && self.ranges[3..].iter().filter(|range| range.iter().any(is_far)).count() > 1 {
            self.ranges[3..]
                .as_flattened_mut()
                .iter_mut()
                .filter(|end| is_far(end))
                .for_each(|end| *end *= f64::INFINITY);
        }
    }

    fn drive(&mut self, drive: &Drive) -> Outcome<()> {
        let &Drive { position_target: position, velocity_target: velocity, stiffness, damping, max_force, .. } = drive;
        let axis = checked_axis(drive.axis)? + if drive.kind == DriveKind::Angular { 3 } else { 0 };
        self.pull(axis, Pull { stiffness, damping, position, velocity, max_force }, drive.mode)
    }

    fn pull(&mut self, axis: usize, mut pull: Pull, mode: DriveMode) -> Outcome<()> {
        // A torque has one length more than a force, and so does its stiffness.
        let lever = if axis < 3 { 1.0 } else { self.document.scale };
        let gain = if mode == DriveMode::Force { self.mobility.of(axis) * lever * lever } else { 1.0 };
        pull = converted(pull, self.factors[axis], gain)?;
        pull.max_force = pull.max_force.map(|most| most * self.document.scale * lever);
        if pull.acts() {
            let slot = &mut self.pulls[axis][usize::from(pull.max_force.is_some())];
            *slot = Some(slot.map_or(pull, |first| first.and(pull)));
        }
        Ok(())
    }

    fn axes(&self) -> [Freedom; 6] {
        let mut axes = self.ranges.map(freedom);
        let width = |axis: usize| self.ranges[axis][1] - self.ranges[axis][0];
        for (axis, pulls) in self.pulls.into_iter().enumerate() {
            let is_twist = self.cone.is_none() && (3..6).all(|other| other == axis || width(other) < width(axis));
            drives::apply(pulls, &mut axes[axis], self.mobility.of(axis), axis >= 3 && !is_twist, |loss| {
                self.note(loss)
            });
        }
        axes
    }

    fn join(&self, world: &mut World, [a, b]: [BodyId; 2], frames: [Pose; 2], collide: bool) -> Outcome<()> {
        let (mut axes, data) = (self.axes(), self.node as u64);
        let mut is_joined = false;
        if let Some((middle, angle)) = self.cone {
            // A third of a turn about (1, 1, 1) takes x to y, and y to z.
            let turned = |frame: Pose| (3..middle).fold(frame, |it, _| it * Pose::new([0.0; 3], Quat::from([0.5; 4])));
            let mut ball = BallJoint::from_frames(turned(frames[0]), turned(frames[1])).cone(angle as f32);
            ball.twist_limits = axes[middle].limits.take();
            if let Some(brake) = axes[3].motor.filter(|it| it.speed == 0.0 && it.max_force.is_finite())
                && axes[4..].iter().all(|axis| axis.motor == Some(brake))
            {
                ball.friction = brake.max_force;
                axes[3..].iter_mut().for_each(|axis| axis.motor = None);
            }
            world.join(a, b, ball.collides(collide).user_data(data)).map_err(invalid)?;
            axes[..3].fill(Freedom::FREE);
            is_joined = true;
        }
        if self.distance.is_some() || self.distance_pull.is_some() {
            let [low, high] = self.distance.unwrap_or([0.0, f64::INFINITY]);
            let mut distance = DistanceJoint::from_frames(frames[0], frames[1]).limits(low as f32..=high as f32);
            distance.spring = self.distance_pull.filter(|pull| pull.acts()).map(Pull::spring);
            world.join(a, b, distance.collides(collide).user_data(data)).map_err(invalid)?;
            is_joined = true;
        }

        if !is_joined || axes != [Freedom::FREE; 6] {
            let general = GeneralJoint::from_frames(frames[0], frames[1]).axes(axes);
            world.join(a, b, general.collides(collide).user_data(data)).map_err(invalid)?;
        }
        Ok(())
    }
}

const SQUARED: &str = "a round limit on several axes holds each of them by itself, which allows more in the corners";

/// With its positions multiplied by `factor`, and its strength by `gain`.
fn converted(pull: Pull, factor: f64, gain: f64) -> Outcome<Pull> {
    let Pull { stiffness, damping, position, velocity, max_force } = pull;
    if let Some(number) = [stiffness, damping].into_iter().chain(max_force).find(|&number| number < 0.0) {
        return Err(invalid(format!("stiffness, damping and `maxForce` must not be negative, but one is {number}")));
    }
    let (position, velocity) = (position * factor, velocity * factor);
    Ok(Pull { stiffness: stiffness * gain, damping: damping * gain, position, velocity, max_force })
}

/// In order.
fn axes_of(limit: &Limit) -> Outcome<Vec<usize>> {
    let (first, listed) = match (&*limit.linear_axes, &*limit.angular_axes) {
        (linear @ [_, ..], []) => (0, linear),
        ([], angular @ [_, ..]) => (3, angular),
        _ => return Err(invalid("a limit needs either `linearAxes` or `angularAxes`")),
    };
    if listed.len() > 3 {
        return Err(invalid(format!("a limit can have 3 axes, but has {}", listed.len())));
    }
    listed.iter().try_for_each(|&axis| checked_axis(axis).map(drop))?;
    Ok((0..3).filter(|axis| listed.contains(axis)).map(|axis| first + axis).collect())
}

fn checked_axis(axis: usize) -> Outcome<usize> {
    if axis < 3 { Ok(axis) } else { Err(invalid(format!("an axis must be 0, 1 or 2, but is {axis}"))) }
}

fn range_of(limit: &Limit) -> Outcome<Range> {
    match [limit.min.unwrap_or(FREE[0]), limit.max.unwrap_or(FREE[1])] {
        [low, high] if low > high => Err(invalid(format!("a limit's `min`, {low}, is above its `max`, {high}"))),
        range => Ok(range),
    }
}

fn common(a: Range, b: Range) -> Outcome<Range> {
    match [a[0].at_least(b[0]), a[1].at_most(b[1])] {
        [low, high] if low > high => Err(invalid(format!("the limits {a:?} and {b:?} leave an axis no position"))),
        range => Ok(range),
    }
}

fn freedom(range: Range) -> Freedom {
    if range == FREE { Freedom::FREE } else { Freedom::limited(range[0] as f32..=range[1] as f32) }
}
