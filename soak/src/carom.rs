//! A scenario in carom.

use anyhow::{Context, Result, ensure};
use carom_dynamics::d3::{BodyId, BodyKind, Layers, Locks, Pose, Vec3, WorldError};
use carom_dynamics::{
    BallJoint, Collider, DistanceJoint, DragJoint, FixedJoint, Freedom, GeneralJoint, HingeJoint, JointAxis, Motor,
    Settings, SliderJoint, Spring, WheelJoint, World,
};
use carom_math::{D2, D3};
use carom_scenes::random::{Axis, Body, Joint, JointKind, Kind, Scenario, TWIST};
use carom_scenes::{Dimension, Motion, Translate};

use crate::engine::{Engine, Simulation};
use crate::scripts::Actor;

/// Carom, which can express every scenario.
pub const CAROM: Engine = Engine {
    name: "carom",
    adapt: Ok,
    build: |scenario| {
        Ok(match scenario.dimension {
            Dimension::Two => Box::new(Carom::<D2<f32>>::new(scenario)?),
            Dimension::Three => Box::new(Carom::<D3<f32>>::new(scenario)?),
        })
    },
};

pub(crate) struct Carom<S: Translate> {
    pub world: World<S>,
    pub bodies: Vec<BodyId>,
    actors: Vec<Actor>,
    /// Downward, and the seconds since the start.
    gravity: f32,
    time: f32,
}

impl<S: Translate> Carom<S> {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let mut world = World::new(Settings::default().gravity(S::vector([0.0, -scenario.gravity, 0.0])))?;
        let bodies = scenario.bodies.iter().map(|body| Ok(world.add(describe(body)?)?)).collect::<Result<Vec<_>>>()?;
        for joint in &scenario.joints {
            join(&mut world, joint.bodies.map(|index| bodies[index]), joint)?;
        }
        let actors = bodies.iter().zip(&scenario.bodies).filter_map(|(&id, body)| Actor::new(id, body)).collect();
        Ok(Self { world, bodies, actors, gravity: scenario.gravity, time: 0.0 })
    }
}

fn body_kind(kind: Kind) -> BodyKind {
    match kind {
        Kind::Fixed => BodyKind::Fixed,
        Kind::Kinematic => BodyKind::Kinematic,
        Kind::Dynamic => BodyKind::Dynamic,
    }
}

fn describe<S: Translate>(body: &Body) -> Result<carom_dynamics::Body<S>> {
    let mut collider = Collider::new(S::shape(&body.geometry)?)
        .friction(body.material.friction)
        .restitution(body.material.restitution);
    if !body.collides {
        collider = collider.layers(Layers::new(0, 0));
    }
    let (pose, locks) = (S::pose(body.pose), [Locks::ROTATION_X, Locks::ROTATION_Y, Locks::ROTATION_Z]);
    let described = carom_dynamics::Body::new(body_kind(body.kind))
        .position(pose.position)
        .rotation(pose.rotation)
        .velocity(S::vector(body.velocity.into()))
        .angular_velocity(S::spin(body.spin.into()))
        .locks(body.locked_rotation.map_or(Locks::NONE, |axis| locks[axis]))
        .collider(collider);
    Ok(if body.is_dynamic() { described.mass(body.mass) } else { described })
}

fn freedom(axis: Axis) -> Freedom<f32> {
    let motor = axis
        .motor
        .map(|it| it.target.map_or(Motor::velocity(0.0), Motor::position).speed(it.speed).max_force(it.max_force));
    let spring = axis.spring.map(|it| Spring::new(it.hertz, it.damping_ratio).target(it.rest));
    let mut freedom = Freedom::FREE;
    (freedom.limits, freedom.motor, freedom.spring) = (axis.limits.map(|[lower, upper]| lower..=upper), motor, spring);
    freedom
}

fn join<S: Translate>(world: &mut World<S>, [a, b]: [BodyId; 2], joint: &Joint) -> Result<(), WorldError> {
    let [first, second] = joint.frames.map(S::pose);
    let [x, y, _, twist, ..] = joint.axes.map(freedom);
    // The kinds have fields of the same names, but share no trait for them.
    macro_rules! join {
        ($kind:ident { $($field:ident: $value:expr),* }) => {{
            let mut made = $kind::from_frames(first, second);
            $(made.$field = $value;)*
            world.join(a, b, made).map(drop)
        }};
    }
    match joint.kind {
        JointKind::Ball => {
            let friction = twist.motor.map_or(0.0, |brake| brake.max_force);
            join!(BallJoint { cone: joint.cone, twist_limits: twist.limits, spring: twist.spring, friction: friction })
        }
        JointKind::Hinge => join!(HingeJoint { limits: twist.limits, motor: twist.motor, spring: twist.spring }),
        JointKind::Slider => join!(SliderJoint { limits: x.limits, motor: x.motor, spring: x.spring }),
        JointKind::Weld => join!(FixedJoint { spring: x.spring }),
        JointKind::Distance => join!(DistanceJoint { limits: x.limits, motor: x.motor, spring: x.spring }),
        JointKind::Wheel => join!(WheelJoint { limits: y.limits, spring: y.spring, motor: twist.motor }),
        JointKind::Drag => join!(DragJoint { spring: x.spring.unwrap_or(Spring::new(0.0, 0.0)), collides: false }),
        JointKind::General => {
            let mut axes = joint.axes.map(freedom);
            if S::DIM == 2 {
                axes.swap(TWIST, JointAxis::RotationZ as usize);
            }
            join!(GeneralJoint { axes: axes })
        }
    }
}

impl<S: Translate> Simulation for Carom<S> {
    fn step(&mut self, dt: f32) -> Result<()> {
        self.time += dt;
        self.actors.iter().try_for_each(|actor| actor.aim(&mut self.world, self.time))?;
        self.world.step(dt)?;
        ensure!(self.world.events().frozen().is_empty(), "a body was frozen");
        self.actors.iter_mut().try_for_each(|actor| actor.walk(&mut self.world, self.gravity, [self.time, dt]))
    }

    fn motions(&self) -> Vec<Motion> {
        self.world.bodies().map(S::motion).collect()
    }

    fn set_gravity(&mut self, gravity: Vec3) -> Result<()> {
        Ok(self.world.set_settings(self.world.settings().clone().gravity(S::vector(gravity.into())))?)
    }

    fn teleport(&mut self, index: usize, pose: Pose) -> Result<()> {
        Ok(self.world.body_mut(self.bodies[index])?.set_pose(S::pose(pose))?)
    }

    fn set_mass(&mut self, index: usize, body: &Body) -> Result<()> {
        Ok(self.world.body_mut(self.bodies[index])?.set_mass(body.mass)?)
    }

    fn set_shape(&mut self, index: usize, body: &Body) -> Result<()> {
        let collider = self.world.body(self.bodies[index])?.colliders().next().context("a body has no collider")?.id();
        Ok(self.world.collider_mut(collider)?.set_shape(S::shape(&body.geometry)?)?)
    }

    fn set_kind(&mut self, index: usize, kind: Kind) -> Result<()> {
        let mut body = self.world.body_mut(self.bodies[index])?;
        body.set_kind(body_kind(kind))?;
        if kind == Kind::Kinematic {
            body.set_velocity(S::vector(Vec3::ZERO.into()))?;
            body.set_angular_velocity(S::spin(Vec3::ZERO.into()))?;
        }
        Ok(())
    }
}
