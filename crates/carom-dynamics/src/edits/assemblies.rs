//! Moving a body along with all that hangs on it by joints, and what becomes of those where it moves alone.

use super::Scope;
use crate::bodies::Velocity;
use crate::constants::LOCKED_SHARE;
use crate::error::require;
use crate::state::State;
use crate::{JointKind, WorldError, WorldSpace};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Pose, Space};

/// A motion that all points of a rigid body could have.
#[derive(Clone, Copy)]
pub(crate) struct RigidMotion<S: Space> {
    pub point: S::Vector,
    pub velocity: Velocity<S>,
}

impl<S: Space> RigidMotion<S> {
    fn at(self, point: S::Vector) -> Velocity<S> {
        Velocity { linear: self.velocity.at(point - self.point), ..self.velocity }
    }
}

/// The bodies that move when a joint is given a position or a speed.
pub(crate) struct Side {
    pub bodies: Vec<u32>,
    /// Whether they are those of the first end, which must go the other way.
    pub is_first: bool,
}

/// Whether a joint is to count as not there.
trait Cut: Fn(u32) -> bool + Copy {}

impl<F: Fn(u32) -> bool + Copy> Cut for F {}

impl<S: WorldSpace> State<S> {
    /// A body's joints but for those that are `cut`, each with the body at its other end. A drag joint carries nothing along.
    fn joined_to(&self, body: u32, cut: impl Cut) -> impl Iterator<Item = (u32, u32)> {
        let holds = move |joint: u32| !cut(joint) && self.joints.records[joint].plan.kind != JointKind::Drag;
        self.joints.links.of(body).filter(move |&(joint, _)| holds(joint))
    }

    /// A body, and then the dynamic bodies that hang on it.
    fn assembly(&self, first: u32, cut: impl Cut) -> Vec<u32> {
        let (mut members, mut seen, mut done) = (alloc::vec![first], BTreeSet::from([first]), 0);
        while let Some(&member) = members.get(done) {
            done += 1;
            let hanging = self.joined_to(member, cut).map(|(_, other)| other).filter(|&it| self.bodies.is_dynamic(it));
            members.extend(hanging.filter(|&other| seen.insert(other)));
        }
        members
    }

    /// A joint that ties an assembly to a body that stays where it is.
    fn hold_on(&self, members: &[u32], cut: impl Cut) -> Option<u32> {
        let mut joints = members.iter().flat_map(|&member| self.joined_to(member, cut));
        joints.find(|&(_, other)| other != members[0] && !self.bodies.is_dynamic(other)).map(|(joint, _)| joint)
    }

    /// The assembly of a body, if nothing else holds it.
    pub fn free_assembly(&self, first: u32) -> Result<Vec<u32>, WorldError> {
        let members = self.assembly(first, |_| false);
        self.hold_on(&members, |_| false).map_or(Ok(members), |joint| Err(WorldError::HeldJoint(self.joints.id(joint))))
    }

    /// The side of a joint that nothing else holds: the second, or else the first.
    pub fn free_side(&self, joint: u32) -> Result<Side, WorldError> {
        let [a, b] = self.joints.links.bodies(joint);
        let side = |body: u32, other: u32| {
            let bodies = self.bodies.is_dynamic(body).then(|| self.assembly(body, |it| it == joint))?;
            (!bodies.contains(&other) && self.hold_on(&bodies, |it| it == joint).is_none())
                .then_some(Side { bodies, is_first: body == a })
        };
        side(b, a).or_else(|| side(a, b)).ok_or(WorldError::HeldJoint(self.joints.id(joint)))
    }

    /// Before a step: forgets the tears that have closed, and finds the pieces that the knotted ones leave.
    pub fn review_tears(&mut self, dt: S::Scalar) {
        let mut torn = core::mem::take(&mut self.joints.tears.joints);
        torn.retain(|&joint, tear| {
            self.joints.tear_width(joint, &self.bodies).map(|it| tear.advance(it, dt)).is_some()
        });
        let is_knot = |joint: u32| torn.get(&joint).is_some_and(|tear| tear.is_knot());
        let mut pieces = BTreeMap::new();
        for whole in torn.keys().filter(|&&joint| is_knot(joint)).map(|&joint| self.joints.links.bodies(joint)[0]) {
            let members = if pieces.contains_key(&whole) { Vec::new() } else { self.assembly(whole, |_| false) };
            for piece in members {
                if !pieces.contains_key(&piece) {
                    let members = self.assembly(piece, is_knot);
                    pieces.extend(members.into_iter().map(|body| (body, [whole, piece])));
                }
            }
        }
        self.joints.tears.joints = torn;
        let (old, new) = (core::mem::replace(&mut self.joints.tears.pieces, pieces), &self.joints.tears.pieces);
        let changed = old.keys().chain(new.keys()).filter(|&body| old.get(body) != new.get(body));
        for body in changed.copied().collect::<BTreeSet<_>>() {
            self.refilter(body, Scope::Body);
        }
    }

    pub fn motion_of(&self, body: u32) -> RigidMotion<S> {
        RigidMotion {
            point: self.bodies.rows.poses.get(body).position,
            velocity: self.bodies.rows.velocities.get(body),
        }
    }

    /// A velocity, if a body can have it. One body that lagged behind would tear its joints.
    fn within_locks(&self, body: u32, velocity: Velocity<S>) -> Result<Velocity<S>, WorldError> {
        let velocity = Self::checked_velocity(self.bodies.records[body].kind, velocity)?;
        let locked = velocity - self.bodies.details[body as usize].options.allowed(velocity);
        let is_free = largest_magnitude(locked) <= largest_magnitude(velocity) * of(LOCKED_SHARE);
        require(is_free, "the velocity and spin of a body of the assembly", "within its locks", velocity)?;
        Ok(velocity)
    }

    /// Teleports bodies to where `moved` takes each. They then move against the second of the `references` as they did
    /// against the first. `placed` is called before their joints learn of it.
    pub fn transport(
        &mut self,
        bodies: &[u32],
        moved: impl Fn(u32, Pose<S>) -> Pose<S>,
        [before, after]: [RigidMotion<S>; 2],
        placed: impl FnOnce(&mut Self),
    ) -> Result<(), WorldError> {
        let outcome = |&body: &u32| {
            let (old, record) = (self.motion_of(body), &self.bodies.records[body]);
            let pose = Self::checked_pose(moved(body, record.pose))?;
            let (turn, own) = ((pose * record.pose.inverse()).rotation, old.velocity - before.at(old.point));
            let own = Velocity { linear: turn * own.linear, angular: S::turned(own.angular, turn) };
            let velocity = after.at(self.bodies.centered(body, pose).position) + own;
            Ok((body, pose, self.within_locks(body, velocity)?))
        };
        let outcomes = bodies.iter().map(outcome).collect::<Result<Vec<_>, WorldError>>()?;
        for &(body, pose, velocity) in &outcomes {
            self.set_velocity(body, velocity);
            self.jump(body, pose);
        }
        placed(self);
        bodies.iter().for_each(|&body| self.note_jump(body));
        Ok(())
    }

    /// Adds a motion to that of some bodies.
    pub fn hurry(&mut self, bodies: &[u32], motion: RigidMotion<S>) -> Result<(), WorldError> {
        let velocity = |&body: &u32| {
            let old = self.motion_of(body);
            self.within_locks(body, old.velocity + motion.at(old.point))
        };
        let velocities = bodies.iter().map(velocity).collect::<Result<Vec<_>, WorldError>>()?;
        for (&body, velocity) in bodies.iter().zip(velocities) {
            self.targets.cancel(body);
            self.set_velocity(body, velocity);
        }
        Ok(())
    }
}
