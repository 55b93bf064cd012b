//! `frame` and `fine` are silent on an engine that follows mechanics and in chaos, and speak up just past their bounds.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::Dimension::{Three, Two};
use carom_scenes::random::{Axis, Body, JointKind, Kind, Scenario, TWIST};
use carom_scenes::{Motion, TIME_STEP};
use carom_soak::{CAROM, Engine, Simulation, judge};

use crate::props::{cube_aloft, cube_at, cube_on};

/// What an engine adds to the acceleration of body 1 in a step of this length, from that body's motion.
type Flaw = fn(&Motion, f32) -> Vec3;

/// Bodies that fly on exact parabolas and meet nothing.
struct Flight {
    motions: Vec<Motion>,
    gravity: Vec3,
    flaw: Flaw,
}

fn flight(scenario: &Scenario, flaw: Flaw) -> Result<Box<dyn Simulation>> {
    Ok(Box::new(Flight { motions: (CAROM.build)(scenario)?.motions(), gravity: Vec3::Y * -scenario.gravity, flaw }))
}

macro_rules! flawed {
    ($flaw:expr) => {
        Engine { build: |scenario| flight(scenario, $flaw), ..CAROM }
    };
}

impl Simulation for Flight {
    fn step(&mut self, dt: f32) -> Result<()> {
        let cube = &mut self.motions[1];
        let (velocity, gain) = (Vec3::from(cube.velocity), (self.gravity + (self.flaw)(cube, dt)) * dt);
        cube.position = (Vec3::from(cube.position) + (velocity + gain * 0.5) * dt).into();
        cube.velocity = (velocity + gain).into();
        Ok(())
    }

    fn motions(&self) -> Vec<Motion> {
        self.motions.clone()
    }

    fn set_gravity(&mut self, gravity: Vec3) -> Result<()> {
        self.gravity = gravity;
        Ok(())
    }

    fn teleport(&mut self, _: usize, _: Pose) -> Result<()> {
        anyhow::bail!("a flight has no edits")
    }

    fn set_mass(&mut self, _: usize, _: &Body) -> Result<()> {
        anyhow::bail!("a flight has no edits")
    }

    fn set_shape(&mut self, _: usize, _: &Body) -> Result<()> {
        anyhow::bail!("a flight has no edits")
    }

    fn set_kind(&mut self, _: usize, _: Kind) -> Result<()> {
        anyhow::bail!("a flight has no edits")
    }
}

/// Which of the two laws a run breaks, and how.
fn parted(engine: Engine, scenario: &Scenario) -> Vec<String> {
    let breaches = judge(&engine, scenario).unwrap().into_iter().filter(|it| it.law.reruns());
    breaches.map(|it| format!("{} {}", it.law.name, it.reading.what.trim_end_matches(", off by"))).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn a_parabola_is_the_same_in_every_frame_and_at_every_step() {
    for mut scenario in [Two, Three].map(cube_aloft) {
        scenario.bodies[1].velocity = Vec3::new(20.0, 3.0, 0.0);
        // When the scene is turned, this passes a half turn.
        scenario.bodies[1].pose.rotation = Quat::from_axis_angle(Vec3::Z, 3.0);
        assert_eq!(parted(flawed!(|_, _| Vec3::ZERO), &scenario), NONE);
        assert_eq!(parted(CAROM, &scenario), NONE);
    }
}

#[test]
fn carom_swings_a_pendulum_and_brakes_a_crate_alike_in_every_frame_and_at_every_step() {
    for dimension in [Two, Three] {
        let mut pendulum = cube_on(dimension, JointKind::Hinge, TWIST, Axis::FREE);
        pendulum.joints[0].frames.iter_mut().for_each(|frame| frame.position += Vec3::new(0.0, 1.0, 0.0));
        pendulum.bodies[1].spin = if dimension == Two { Vec3::Z } else { Vec3::X };
        pendulum.bodies[1].velocity = pendulum.bodies[1].spin.cross(-Vec3::Y);
        let mut sliding = cube_at(dimension, 0.5);
        sliding.bodies[1].velocity.x = 4.0;
        assert_eq!([pendulum, sliding].map(|it| parted(CAROM, &it)), [NONE; 2]);
    }
}

// In a fall of 1 s the cube goes 5 m. With its size of 1.4 or 1.7 m it may be off by about 0.4 m, as 0.8 m/s² make it.

#[test]
fn no_direction_and_no_speed_is_special() {
    for scenario in [Two, Three].map(cube_aloft) {
        // A pull along x is off by 1.4 to 1.7 times itself when the scene is turned.
        assert_eq!(parted(flawed!(|_, _| Vec3::X * 0.4), &scenario), NONE);
        assert_eq!(parted(flawed!(|_, _| Vec3::X * 0.8), &scenario), ["frame turned"]);
        assert_eq!(parted(flawed!(|it, _| Vec3::from(it.velocity) * -0.006), &scenario), NONE);
        assert_eq!(parted(flawed!(|it, _| Vec3::from(it.velocity) * -0.012), &scenario), ["frame at 100 m/s"]);
    }
}

#[test]
fn an_error_may_not_follow_the_length_of_the_step() {
    fn sideways(cube: &Motion, dt: f32, pull: f32) -> Vec3 {
        cube.pose().rotation * Vec3::X * (pull * dt / TIME_STEP)
    }
    for scenario in [Two, Three].map(cube_aloft) {
        assert_eq!(parted(flawed!(|it, dt| sideways(it, dt, 0.7)), &scenario), NONE);
        assert_eq!(parted(flawed!(|it, dt| sideways(it, dt, 1.2)), &scenario), ["fine in short steps"]);
    }
}

#[test]
fn what_a_nudge_would_do_too_is_no_breach() {
    // On this ridge a small error grows by e in every tenth of a second.
    fn ridge(cube: &Motion, dt: f32) -> Vec3 {
        Vec3::X * (100.0 * cube.position[0] + if dt < 0.5 * TIME_STEP { 0.0 } else { 0.05 })
    }
    let has_fine = |engine, scenario: &Scenario| parted(engine, scenario).iter().any(|it| it.starts_with("fine"));
    for scenario in [Two, Three].map(cube_aloft) {
        let mut on_ridge = flight(&scenario, ridge).unwrap();
        (0..60).for_each(|_| on_ridge.step(TIME_STEP).unwrap());
        assert!(on_ridge.motions()[1].position[0] > 3.0, "in short steps it stays at 0");
        assert!(!has_fine(flawed!(ridge), &scenario));
        // An error that is far more than a nudge is seen before chaos hides it.
        assert!(has_fine(flawed!(|it, dt| ridge(it, dt) + Vec3::X * (600.0 * dt)), &scenario));
    }
}
