//! Small scenes whose outcome mechanics knows. Each gives one figure: how far an engine is from that outcome.

mod impacts;
mod loads;
mod passing;
mod spins;

use carom_math::d3::*;

use crate::blueprint::Dimension::{Three, Two};
use crate::blueprint::{Blueprint, Dimension, Laws};

/// A body at one moment. In 2D, z is 0 and all turns are about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    /// Of its origin, in meters.
    pub position: [f32; 3],
    /// As a quaternion, `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// In meters a second.
    pub velocity: [f32; 3],
    /// In radians a second.
    pub spin: [f32; 3],
}

impl Motion {
    /// That of a body in 2D.
    pub fn flat([x, y]: [f32; 2], angle: f32, velocity: [f32; 2], spin: f32) -> Self {
        let (rotation, velocity) = (Quat::from_axis_angle(Vec3::Z, angle).to_array(), [velocity[0], velocity[1], 0.0]);
        Self { position: [x, y, 0.0], rotation, velocity, spin: [0.0, 0.0, spin] }
    }

    /// Its position and its rotation.
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, Quat::from(self.rotation))
    }

    fn speed(&self) -> f32 {
        Vec3::from(self.velocity).length()
    }
}

/// The bodies of a blueprint, in order, after each step.
pub type Film = Vec<Vec<Motion>>;

/// One scene, or a few that differ in a number, and what is measured in them.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// What the command line calls it.
    pub name: &'static str,
    /// The scene, the figure and its unit. The ideal figure is 0.
    pub description: &'static str,
    /// Where it makes sense.
    pub dimensions: &'static [Dimension],
    /// Carom stays within this figure.
    pub bound: f32,
    measure: fn(&Lab<'_>) -> f32,
}

impl Trial {
    /// The figure of the engine that `run` stands for, which films a blueprint for a number of steps.
    pub fn measure(&self, dimension: Dimension, run: &dyn Fn(&Blueprint, u32) -> Film) -> f32 {
        (self.measure)(&Lab { dimension, run })
    }
}

struct Lab<'a> {
    dimension: Dimension,
    run: &'a dyn Fn(&Blueprint, u32) -> Film,
}

impl Lab<'_> {
    fn scene(&self, laws: Laws) -> Blueprint {
        let mut scene = Blueprint::new(self.dimension);
        scene.laws = laws;
        scene
    }

    /// With a floor whose top is at y = 0.
    fn floor(&self, laws: Laws) -> Blueprint {
        let mut scene = self.scene(laws);
        scene.add_block([50.0, 0.5, 50.0], [0.0, -0.5, 0.0]);
        scene
    }

    fn film(&self, scene: &Blueprint, steps: u32) -> Film {
        (self.run)(scene, steps)
    }

    /// The last body of a scene after each step.
    fn follow(&self, scene: &Blueprint, steps: u32) -> Vec<Motion> {
        self.film(scene, steps).iter().map(|bodies| bodies[bodies.len() - 1]).collect()
    }

    /// The same after the last step alone.
    fn end(&self, scene: &Blueprint, steps: u32) -> Motion {
        self.follow(scene, steps)[steps as usize - 1]
    }
}

const BOTH: &[Dimension] = &[Three, Two];

const fn trial(name: &'static str, description: &'static str, bound: f32, measure: fn(&Lab<'_>) -> f32) -> Trial {
    Trial { name, description, dimensions: BOTH, bound, measure }
}

const fn solid(trial: Trial) -> Trial {
    Trial { dimensions: &[Three], ..trial }
}

/// All trials. Each runs at an engine's default settings, but that nothing sleeps.
#[rustfmt::skip]
pub const TRIALS: &[Trial] = &[
    trial("seams", "a cube slides over flush fixed cubes: speed changed, %", 0.1, passing::seams),
    trial("near-miss", "a ball passes a corner by a tenth of its radius: velocity changed, m/s", 0.001, |lab| passing::near_miss(lab, 1.0, 0.01)),
    trial("near-miss-small", "the same, a tenth the size, by a quarter", 0.001, |lab| passing::near_miss(lab, 0.1, 0.0025)),
    trial("square-hit", "a small cube lands flat at up to 300 m/s: speed sideways or up, m/s", 0.1, impacts::square_hit),
    trial("bullets", "1,000 bullets hit a free slab: how many pass", 0.0, impacts::bullets),
    trial("cradle", "Newton's cradle of five balls, at 5 m/s: error of a speed, m/s", 0.05, impacts::cradle),
    trial("bounces", "an elastic ball bounces 100 times: height changed, %", 1.0, impacts::bounces),
    solid(trial("wheel", "a wheel of 1 cm radius rolls 0.5 m: error, mm", 10.0, spins::wheel)),
    trial("column", "columns of up to 150 cubes stand for 60 s: cubes short of 150", 0.0, loads::column),
    trial("sag-10", "a column of 10 cubes: drop of the top, mm", 10.0, |lab| loads::sag(lab, 10)),
    trial("sag-50", "the same of 50", 30.0, |lab| loads::sag(lab, 50)),
    trial("crush-100", "a cube on one of a hundredth its mass: drop, mm", 3.0, |lab| loads::crush(lab, 100.0, 0.0)),
    trial("crush-1000", "the same on a thousandth", 3.0, |lab| loads::crush(lab, 1000.0, 0.0)),
    trial("crush-dropped", "the first, dropped from 1 m: error of its place, mm", 3.0, |lab| loads::crush(lab, 100.0, 1.0)),
    trial("slip", "a cube on a slope of 30°: slip in the first second, mm", 1.0, |lab| loads::slip(lab, 0, 60)),
    trial("creep", "the same in the next 60 s", 0.02, |lab| loads::slip(lab, 60, 3660)),
    trial("chain-1", "a chain of 20 links swings a ball of a link's mass: stretch, %", 1.0, |lab| loads::chain(lab, 1.0)),
    trial("chain-100", "the same with 100 times that", 1.0, |lab| loads::chain(lab, 100.0)),
    trial("chain-1000", "and with 1,000 times", 1.0, |lab| loads::chain(lab, 1000.0)),
    trial("arm", "an arm of six motors holds 100 times a link's mass out level: drop in 5 s, mm", 5.0, loads::arm),
    solid(trial("energy-5", "a box tumbles at 5 rad/s for 60 s: energy changed, %", 0.2, |lab| spins::tumble(lab, 5.0)[0])),
    solid(trial("energy-20", "the same at 20 rad/s", 0.2, |lab| spins::tumble(lab, 20.0)[0])),
    solid(trial("momentum-5", "the first: turn of the angular momentum, degrees", 0.2, |lab| spins::tumble(lab, 5.0)[1])),
    solid(trial("momentum-20", "the same at 20 rad/s", 0.2, |lab| spins::tumble(lab, 20.0)[1])),
];
