//! From a blueprint to a carom world.

use carom_dynamics::d3::{BodyId, Layers, Mix, ShapeError, WorldError};
use carom_dynamics::{Body, Collider, Settings, World, d2, d3};
use carom_math::{D2, D3};

use crate::blueprint::{Blueprint, Dimension, Hold, Laws, Lining, Pin, SUBSTEPS};
use crate::stage::Stage;
use crate::translate::Translate;
use crate::trials::Motion;

/// A world of either dimension.
#[derive(Clone)]
pub enum AnyWorld {
    /// A flat world.
    D2(Box<Stage<D2<f32>>>),
    /// A solid world.
    D3(Box<Stage<D3<f32>>>),
}

impl AnyWorld {
    /// Advances by [`TIME_STEP`](crate::TIME_STEP).
    pub fn step(&mut self) -> Result<(), WorldError> {
        match self {
            Self::D2(stage) => stage.step(),
            Self::D3(stage) => stage.step(),
        }
    }

    /// Has the world run on so many threads.
    pub fn set_threads(&mut self, threads: u32) -> Result<(), WorldError> {
        match self {
            Self::D2(stage) => stage.set_threads(threads),
            Self::D3(stage) => stage.set_threads(threads),
        }
    }

    /// The world's checksum.
    pub fn checksum(&self) -> u64 {
        match self {
            Self::D2(stage) => stage.world.checksum(),
            Self::D3(stage) => stage.world.checksum(),
        }
    }

    /// Where the bodies are, as [`Blueprint::measure`] takes them.
    pub fn positions(&self) -> Vec<[f32; 3]> {
        self.motions().iter().map(|motion| motion.position).collect()
    }

    /// How the blueprint's bodies are moving, in order.
    pub fn motions(&self) -> Vec<Motion> {
        match self {
            Self::D2(stage) => stage.world.bodies().map(Translate::motion).collect(),
            Self::D3(stage) => stage.world.bodies().map(Translate::motion).collect(),
        }
    }
}

/// Why a blueprint gave no world.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A shape was refused.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A body, a joint or a setting was refused.
    #[error(transparent)]
    World(#[from] WorldError),
}

impl Blueprint {
    /// A new world that holds the scene.
    pub fn build(&self) -> Result<AnyWorld, BuildError> {
        Ok(match self.dimension() {
            Dimension::Two => AnyWorld::D2(Box::new(build(self)?)),
            Dimension::Three => AnyWorld::D3(Box::new(build(self)?)),
        })
    }
}

fn build<S: Pins>(blueprint: &Blueprint) -> Result<Stage<S>, BuildError> {
    let Laws { gravity, friction, restitution } = blueprint.laws();
    let mut settings = Settings::default().gravity(S::vector([0.0, gravity, 0.0])).substeps(SUBSTEPS.into());
    settings.bounce_speed = blueprint.bounce_speed;
    let mut world = World::new(settings.sleep(blueprint.sleep()))?;
    let shapes = blueprint.shapes().iter().map(S::shape).collect::<Result<Vec<_>, _>>()?;

    let mut ids = Vec::with_capacity(blueprint.bodies().len());
    for (index, plan) in blueprint.bodies().iter().enumerate() {
        let mut collider =
            Collider::new(shapes[plan.shape].clone()).density(plan.density).friction(friction).restitution(restitution);
        if let Some(Lining { friction, restitution, rolling_resistance }) = plan.lining {
            collider = collider.friction(friction).friction_mix(Mix::Max).rolling_resistance(rolling_resistance);
            collider = collider.restitution(restitution).restitution_mix(Mix::Min);
        }
        if !plan.collides {
            collider = collider.layers(Layers::new(0, 0));
        }
        let is_scripted = plan.course.is_some() || blueprint.walker.as_ref().is_some_and(|(body, _)| *body == index);
        let body = if plan.dynamic {
            Body::dynamic().velocity(S::vector(plan.velocity)).angular_velocity(S::spin(plan.spin))
        } else if is_scripted || plan.is_turned() {
            Body::kinematic().angular_velocity(S::spin(plan.spin))
        } else {
            Body::fixed()
        };
        ids.push(world.add(
            body.position(S::vector(plan.position)).rotation(S::rotation(plan.roll, plan.yaw)).collider(collider),
        )?);
    }
    for pin in blueprint.pins() {
        S::pin(&mut world, pin.bodies.map(|index| ids[index]), pin)?;
    }
    let mut stage = Stage::from(world);
    for (&id, course) in ids.iter().zip(blueprint.bodies()).filter_map(|(id, plan)| Some((id, plan.course?))) {
        stage.platforms.push((id, stage.world.body(id)?.pose(), course));
    }
    stage.walker = blueprint.walker.clone().map(|(index, cues)| (ids[index], cues));
    Ok(stage)
}

/// How a blueprint's pins read in one dimension.
trait Pins: Translate {
    fn pin(world: &mut World<Self>, bodies: [BodyId; 2], pin: &Pin) -> Result<(), WorldError>;
}

impl Pins for D2<f32> {
    fn pin(world: &mut d2::World, [a, b]: [BodyId; 2], pin: &Pin) -> Result<(), WorldError> {
        let hinge = d2::HingeJoint::new(Self::vector(pin.anchor));
        match pin.hold {
            Hold::Brake { torque } => world.join(a, b, hinge.motor(d2::Motor::velocity(0.0).max_force(torque))),
            _ => world.join(a, b, hinge),
        }
        .map(drop)
    }
}

impl Pins for D3<f32> {
    fn pin(world: &mut d3::World, [a, b]: [BodyId; 2], pin: &Pin) -> Result<(), WorldError> {
        match pin.hold {
            Hold::Free => world.join(a, b, d3::BallJoint::new(pin.anchor)).map(drop),
            Hold::Cone { axis, angle, twist } => world
                .join(a, b, d3::BallJoint::along(pin.anchor, axis).cone(angle).twist_limits(-twist..=twist))
                .map(drop),
            Hold::Hinge { axis, limits: [lower, upper] } => {
                world.join(a, b, d3::HingeJoint::new(pin.anchor, axis).limits(lower..=upper)).map(drop)
            }
            Hold::Brake { torque } => {
                let hinge = d3::HingeJoint::new(pin.anchor, d3::Vec3::Z);
                world.join(a, b, hinge.motor(d3::Motor::velocity(0.0).max_force(torque))).map(drop)
            }
            Hold::Wheel { axle, speed, torque } => {
                let wheel = d3::WheelJoint::new(pin.anchor, d3::Vec3::Y, axle).limits(-0.25..=0.25);
                world.join(a, b, wheel.motor(d3::Motor::velocity(speed).max_force(torque))).map(drop)
            }
        }
    }
}
