//! Small scenarios, and an engine whose bodies move as a script says.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Axis, Body, Joint, JointKind, Kind, Material, Role, Scenario};
use carom_scenes::{Dimension, Geometry, Motion, TIME_STEP};
use carom_soak::{CAROM, Engine, Simulation, judge};

pub const GRAVITY: f32 = 10.0;

pub fn cuboid(kind: Kind, half_extents: [f32; 3], position: [f32; 3]) -> Body {
    Body {
        role: Role::Part,
        kind,
        geometry: Geometry::Cuboid { half_extents },
        mass: if kind == Kind::Dynamic { 1.0 } else { 0.0 },
        pose: position.into(),
        velocity: Vec3::ZERO,
        spin: Vec3::ZERO,
        material: Material { friction: 0.6, restitution: 0.0 },
        collides: true,
        locked_rotation: None,
        script: None,
    }
}

/// Body 0 is a floor with its top at y = 0, and body 1 a cube of 1 m and 1 kg with its center at `height`.
pub fn cube_at(dimension: Dimension, height: f32) -> Scenario {
    let floor = Body { role: Role::Floor, ..cuboid(Kind::Fixed, [50.0, 0.5, 50.0], [0.0, -0.5, 0.0]) };
    Scenario {
        subject: "cube",
        dimension,
        gravity: GRAVITY,
        bodies: vec![floor, cuboid(Kind::Dynamic, [0.5; 3], [0.0, height, 0.0])],
        joints: Vec::new(),
        edits: Vec::new(),
        steps: vec![TIME_STEP],
        duration: 1.0,
        room: Some([Vec3::new(-50.0, -1.0, -50.0), Vec3::new(50.0, 19.0, 50.0)]),
    }
}

/// The cube at a height of 10 m. It has no friction, so that no run waits for it to rest.
pub fn cube_aloft(dimension: Dimension) -> Scenario {
    let mut scenario = cube_at(dimension, 10.0);
    scenario.bodies[1].material.friction = 0.0;
    scenario
}

/// The cube at a height of 5 m, on a joint at its center of which only this axis is not locked.
pub fn cube_on(dimension: Dimension, kind: JointKind, index: usize, axis: Axis) -> Scenario {
    let (mut scenario, mut axes) = (cube_at(dimension, 5.0), [Axis::LOCKED; 6]);
    axes[index] = axis;
    let frames = [[0.0, 5.5, 0.0].into(), Pose::IDENTITY];
    scenario.joints.push(Joint { kind, bodies: [0, 1], frames, axes, cone: None });
    scenario
}

/// Changes the motion that body 1 started with into that at a time.
pub type Script = fn(f32, &mut Motion);

struct Puppet {
    start: Vec<Motion>,
    time: f32,
    script: Script,
}

pub fn puppet(scenario: &Scenario, script: Script) -> Result<Box<dyn Simulation>> {
    Ok(Box::new(Puppet { start: (CAROM.build)(scenario)?.motions(), time: 0.0, script }))
}

impl Simulation for Puppet {
    fn step(&mut self, dt: f32) -> Result<()> {
        self.time += dt;
        Ok(())
    }

    fn motions(&self) -> Vec<Motion> {
        let mut motions = self.start.clone();
        motions[0].position = (Vec3::from(motions[0].position) + Vec3::from(motions[0].velocity) * self.time).into();
        (self.script)(self.time, &mut motions[1]);
        motions
    }

    fn set_gravity(&mut self, _: Vec3) -> Result<()> {
        Ok(())
    }

    fn teleport(&mut self, index: usize, pose: Pose) -> Result<()> {
        self.start[index].position = pose.position.into();
        Ok(())
    }

    fn set_mass(&mut self, _: usize, _: &Body) -> Result<()> {
        Ok(())
    }

    fn set_shape(&mut self, _: usize, _: &Body) -> Result<()> {
        Ok(())
    }

    fn set_kind(&mut self, _: usize, _: Kind) -> Result<()> {
        Ok(())
    }
}

/// An engine in which body 1 follows a [`Script`], and the floor keeps its velocity.
macro_rules! scripted {
    ($script:expr) => {
        carom_soak::Engine { build: |scenario| $crate::props::puppet(scenario, $script), ..carom_soak::CAROM }
    };
}
pub(crate) use scripted;

/// The laws that a run breaks, with a `!` after each that it breaks severely. A script knows only one frame, so
/// those that run the scenario again are left out.
pub fn broken(engine: Engine, scenario: &Scenario) -> String {
    let names = judge(&engine, scenario).unwrap().into_iter().filter(|it| !it.law.reruns());
    names
        .map(|it| format!("{}{}", it.law.name, if it.reading.is_severe { "!" } else { "" }))
        .collect::<Vec<_>>()
        .join(" ")
}
