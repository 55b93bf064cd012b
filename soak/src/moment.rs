//! A scenario between two steps: all that the laws may look at.
//!
//! It is seen from its room. One that moves keeps its velocity, so mechanics is the same in it, and its walls do no work.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Scenario, Solid};
use carom_scenes::{Dimension, Motion};

#[derive(Clone)]
pub(crate) struct Moment {
    /// Its bodies have the poses and velocities of this moment, and all edits so far.
    pub scenario: Scenario,
    /// One for each body.
    pub solids: Vec<Solid>,
    /// The poses before the last step.
    pub previous: Vec<Pose>,
    /// The velocities and spins before the last step.
    pub previous_velocities: Vec<[Vec3; 2]>,
    /// A body of the room, if that moves.
    pub moving_floor: Option<usize>,
    /// How far the room has moved, and its velocity.
    pub room_shift: Vec3,
    pub room_velocity: Vec3,
    /// Since the start, and of the last step, in seconds.
    pub time: f32,
    pub dt: f32,
}

impl Moment {
    pub fn start(scenario: &Scenario) -> Result<Self> {
        let solids = scenario.bodies.iter().map(|body| Solid::new(scenario.dimension, &body.geometry));
        let (solids, previous) =
            (solids.collect::<Result<_, _>>()?, scenario.bodies.iter().map(|it| it.pose).collect());
        let (mut scenario, moving_floor) = (scenario.clone(), scenario.moving_floor());
        let room_velocity = moving_floor.map_or(Vec3::ZERO, |floor| scenario.bodies[floor].velocity);
        scenario.bodies.iter_mut().for_each(|body| body.velocity -= room_velocity);
        let previous_velocities = scenario.bodies.iter().map(|body| [body.velocity, body.spin]).collect();
        let (room_shift, time, dt) = (Vec3::ZERO, 0.0, 0.0);
        Ok(Self { scenario, solids, previous, previous_velocities, moving_floor, room_shift, room_velocity, time, dt })
    }

    /// Takes in what an engine reports.
    pub fn update(&mut self, motions: &[Motion]) {
        if let Some(floor) = self.moving_floor {
            self.room_shift = motions[floor].pose().position - self.pose(floor).position;
        }
        for (index, (body, motion)) in self.scenario.bodies.iter_mut().zip(motions).enumerate() {
            (self.previous[index], self.previous_velocities[index]) = (body.pose, [body.velocity, body.spin]);
            body.pose = Pose::new(motion.pose().position - self.room_shift, motion.pose().rotation);
            (body.velocity, body.spin) = (Vec3::from(motion.velocity) - self.room_velocity, motion.spin.into());
        }
    }

    pub fn is_flat(&self) -> bool {
        self.scenario.dimension == Dimension::Two
    }

    /// The indexes of the dynamic bodies.
    pub fn dynamic(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.solids.len()).filter(|&body| self.scenario.bodies[body].is_dynamic())
    }

    pub fn characters(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.solids.len()).filter(|&body| self.scenario.bodies[body].is_character())
    }

    /// Both of those: all that has to give way to what is solid.
    pub fn mobile(&self) -> impl Iterator<Item = usize> + Clone {
        self.dynamic().chain(self.characters())
    }

    pub fn pose(&self, body: usize) -> Pose {
        self.scenario.bodies[body].pose
    }

    /// Where the engine has a pose that is seen from the room.
    pub fn in_world(&self, pose: Pose) -> Pose {
        Pose::new(pose.position + self.room_shift, pose.rotation)
    }

    /// A body's center of mass.
    pub fn center(&self, body: usize) -> Vec3 {
        self.pose(body).transform_point(self.solids[body].center)
    }

    /// No point of a body is faster than this.
    pub fn top_speed(&self, index: usize) -> f32 {
        let body = &self.scenario.bodies[index];
        body.velocity.length() + body.spin.length() * self.solids[index].reach
    }

    /// The angle that a body turned by in the last step, at the greater of its spins before and after.
    pub fn turn(&self, body: usize) -> f32 {
        self.scenario.bodies[body].spin.length().at_least(self.previous_velocities[body][1].length()) * self.dt
    }

    /// The way that a body's rim went in the last step, likewise.
    pub fn travel(&self, body: usize) -> f32 {
        let speed = self.scenario.bodies[body].velocity.length().at_least(self.previous_velocities[body][0].length());
        speed * self.dt + self.turn(body) * self.solids[body].reach
    }

    /// Whether a body has no velocity at all and has kept its pose to the bit, as only a sleeping one does.
    pub fn is_asleep(&self, body: usize) -> bool {
        self.top_speed(body) == 0.0 && self.pose(body) == self.previous[body]
    }

    pub fn are_all_asleep(&self) -> bool {
        !self.scenario.is_scripted() && self.dynamic().all(|body| self.is_asleep(body))
    }

    pub fn kinetic_energy(&self, index: usize) -> f64 {
        let body = &self.scenario.bodies[index];
        let (velocity, spin) = (body.velocity.cast::<f64>(), body.pose.rotation.inverse() * body.spin);
        let turning = spin.cast::<f64>().dot((self.solids[index].gyration * spin).cast());
        0.5 * f64::from(body.mass) * (velocity.length_squared() + turning)
    }

    /// The distance of two bodies, if it is at most `cutoff`.
    pub fn distance(&self, a: usize, b: usize, cutoff: f32) -> Result<Option<f32>> {
        // The smaller comes first, since the ball around it is tested first.
        let [a, b] = if self.solids[a].size <= self.solids[b].size { [a, b] } else { [b, a] };
        Ok(self.solids[a].distance(self.pose(a), &self.solids[b], self.pose(b), cutoff)?)
    }
}
