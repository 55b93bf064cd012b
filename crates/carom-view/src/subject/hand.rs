//! What a watcher does to a world: dragging a body, and throwing a ball.

use carom_dynamics::{Body, BodyKind, Collider, DragJoint, JointId, World, WorldError, WorldSpace};
use carom_math::{Linear, Pose, Real, RealSpace, Scalar, Vector};
use carom_narrow::{BodyId, Shape};
use serde::Deserialize;

use super::{Refusal, vector};

/// The user data of the joint. An id would not do: a rollback can take the joint away, or bring an old one back.
const TAG: u64 = u64::from_be_bytes(*b"caromhnd");

/// The most that a hand accelerates a body by, in meters a second squared: enough to lift a hundred like it.
const STRENGTH: f64 = 1000.0;

/// A ball is thrown at the speed that this many meters a second squared would give it over its way.
const VIGOR: f64 = 40.0;

/// A hold on a body.
pub(crate) struct Hand {
    pub body: BodyId,
    /// In the body's frame.
    pub point: [f64; 3],
    pub target: [f64; 3],
    /// What was added to a world that has no fixed body, to pull from.
    anchor: Option<BodyId>,
}

impl Hand {
    pub(crate) fn new(body: BodyId, point: [f64; 3], target: [f64; 3]) -> Self {
        Self { body, point, target, anchor: None }
    }

    /// The pose that has the held point at the target.
    pub(super) fn carry<S: RealSpace>(&self, pose: Pose<S>) -> Pose<S> {
        Pose { position: vector::<S>(self.target) - pose.rotation * vector::<S>(self.point), ..pose }
    }

    pub(super) fn pull<S: WorldSpace>(&mut self, world: &mut World<S>, is_running: bool) -> Result<(), WorldError> {
        let Some(body) = world.body(self.body).ok().filter(|body| body.kind() == BodyKind::Dynamic) else {
            return Ok(());
        };
        let (pose, mass) = (body.pose(), body.mass());
        if !is_running {
            self.let_go(world);
            return world.body_mut(self.body)?.set_pose(self.carry(pose));
        }
        let held = body.joints().find_map(|joint| joint.downcast::<DragJoint<S>>().filter(|it| it.user_data() == TAG));
        let joint = match held.map(|joint| joint.id()) {
            Some(joint) => joint,
            None => {
                let force = mass * world.settings().units_per_meter * Scalar::of(STRENGTH);
                let joint = DragJoint::new(pose.transform_point(vector::<S>(self.point)));
                let anchor = self.anchor_in(world)?;
                world.join(anchor, self.body, joint.max_force(force).user_data(TAG))?
            }
        };
        world.joint_mut(joint)?.set_target(vector::<S>(self.target))
    }

    pub(super) fn let_go<S: WorldSpace>(&mut self, world: &mut World<S>) {
        let joints = world.body(self.body).into_iter().flat_map(|body| body.joints());
        let held: Vec<JointId> = joints.filter(|joint| joint.user_data() == TAG).map(|joint| joint.id()).collect();
        // Neither can fail: each has just been found.
        held.into_iter().for_each(|joint| drop(world.remove_joint(joint)));
        let is_ours = |&anchor: &BodyId| world.body(anchor).is_ok_and(|body| body.user_data() == TAG);
        if let Some(anchor) = self.anchor.take().filter(is_ours) {
            drop(world.remove(anchor));
        }
    }

    fn anchor_in<S: WorldSpace>(&mut self, world: &mut World<S>) -> Result<BodyId, WorldError> {
        let fixed = world.bodies().find(|body| body.kind() == BodyKind::Fixed && body.is_enabled()).map(|it| it.id());
        match fixed {
            Some(body) => Ok(body),
            None => Ok(*self.anchor.insert(world.add(Body::fixed().user_data(TAG))?)),
        }
    }
}

/// A ball that is to fly from one point through another.
#[derive(Deserialize)]
pub(crate) struct Throw {
    from: [f64; 3],
    to: [f64; 3],
    radius: f64,
}

impl Throw {
    pub(super) fn add_to<S: WorldSpace>(&self, world: &mut World<S>) -> Result<(), Refusal> {
        let (from, way) = (vector::<S>(self.from), vector::<S>(self.to) - vector::<S>(self.from));
        let meters = way.length().to_f64() / world.settings().units_per_meter.to_f64();
        let time = S::Scalar::of((meters / (2.0 * VIGOR)).sqrt());
        let velocity = if time > Scalar::ZERO {
            way * (S::Scalar::ONE / time) - world.gravity() * (time * Scalar::of(0.5))
        } else {
            Vector::ZERO
        };
        let ball = Collider::new(Shape::ball(Scalar::of(self.radius))?).restitution(Scalar::of(0.2));
        world.add(Body::dynamic().position(from).velocity(velocity).collider(ball))?;
        Ok(())
    }
}
