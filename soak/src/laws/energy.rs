//! The energy never exceeds the start, plus the work of motors, springs, scripts and edits, by 2% of what is at stake.
//!
//! The energy is kinetic and gravitational. Poses do not show what force a motor used, so work is counted at the most
//! that it can have been. The law then never accuses an engine of what a motor did.

use std::f64::consts::TAU;

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Change, Edit, Joint, JointKind, Motor, TWIST};

use super::{Law, Reading, Watch, Watcher, actors};
use crate::joints::{effective_masses, positions, twist_travel, unwrapped};
use crate::moment::Moment;

pub(super) const ENERGY: Law =
    Law { name: "energy", unit: "%", watch: Watcher::Moments(|start| Box::new(Energy::new(start))) };

/// In percent of what is at stake.
const BOUND: f32 = 2.0;
const SEVERE: f32 = 10.0;

/// Mechanics does not say how a torn joint closes. It may do so at a speed that a game survives, in meters a second.
const CLOSING_SPEED: f64 = 30.0;

struct Energy {
    /// The energy at the start and all work since, in joules.
    budget: f64,
    /// The lowest height that a body has reached.
    lowest: f64,
    joints: Vec<Drives>,
    /// For each body, what a kilogram of it may gain from the joints that have been torn.
    closing: Vec<f64>,
}

/// The axes of a joint when they were last seen.
#[derive(Clone, Copy, Default)]
struct Drives {
    /// With whole turns.
    positions: [f32; 6],
    /// Of the springs.
    stiffnesses: [f64; 6],
}

impl Drives {
    fn next(&self, now: &Moment, joint: &Joint) -> Self {
        let mut next = *self;
        if joint.axes.iter().any(|axis| axis.motor.is_some() || axis.spring.is_some()) {
            next.positions = positions(now, joint);
            // An axis without a stop or a spring, such as a wheel's, may make over half a turn in a step.
            let is_free = joint.axes[TWIST].limits.is_none() && joint.axes[TWIST].spring.is_none();
            let expected = self.positions[TWIST] + if is_free { twist_travel(now, joint) } else { 0.0 };
            next.positions[TWIST] = unwrapped(next.positions[TWIST], expected);
        }
        next
    }

    /// With its springs tuned to the masses that they move now.
    fn tuned(self, now: &Moment, joint: &Joint) -> Self {
        let rates = joint.axes.map(|axis| axis.spring.map_or(0.0, |spring| TAU * f64::from(spring.hertz)));
        let mut masses = effective_masses(now, joint);
        // A drag joint pulls alike in all directions.
        if joint.kind == JointKind::Drag {
            let linear = &mut masses[..if now.is_flat() { 2 } else { 3 }];
            linear.fill(linear.iter().sum::<f64>() / linear.len() as f64);
        }
        Self { stiffnesses: std::array::from_fn(|axis| masses[axis] * rates[axis] * rates[axis]), ..self }
    }

    /// Half the square of a spring's stretch.
    fn strain(&self, joint: &Joint, axis: usize) -> f64 {
        let stretch = joint.axes[axis].spring.map_or(0.0, |spring| f64::from(self.positions[axis] - spring.rest));
        0.5 * stretch * stretch
    }

    fn stored(&self, joint: &Joint, axis: usize) -> f64 {
        self.stiffnesses[axis] * self.strain(joint, axis)
    }
}

/// The most work that a motor does while its axis goes by `travel`. It pushes the way that it wants to go, and only
/// while the axis is slower than it wants.
fn motor_work(motor: Motor, travel: f32, dt: f32) -> f64 {
    let forward = if motor.target.is_some() { travel.abs() } else { travel * motor.speed.signum() };
    f64::from(motor.max_force * forward.clamp(0.0, motor.speed.abs() * dt))
}

fn weight(now: &Moment, body: usize) -> f64 {
    f64::from(now.scenario.bodies[body].mass) * f64::from(now.scenario.gravity)
}

fn energy(now: &Moment) -> f64 {
    now.dynamic().map(|body| now.kinetic_energy(body) + weight(now, body) * f64::from(now.center(body).y)).sum()
}

fn lowest(now: &Moment) -> f64 {
    now.dynamic().map(|body| f64::from(now.center(body).y - now.solids[body].reach)).fold(f64::INFINITY, f64::at_most)
}

impl Energy {
    fn new(start: &Moment) -> Self {
        let joints = vec![Drives::default(); start.scenario.joints.len()];
        let mut law =
            Self { budget: energy(start), lowest: lowest(start), joints, closing: vec![0.0; start.solids.len()] };
        law.wind_springs(start, |_| true);
        law
    }

    /// All that would be set free if everything fell to the lowest point so far.
    fn stake(&self, now: &Moment) -> f64 {
        let stake = now.dynamic().fold(self.budget, |sum, body| sum - self.lowest * weight(now, body));
        stake + now.characters().map(|body| weight(now, body) * f64::from(now.solids[body].reach)).sum::<f64>()
    }

    /// Adds to the budget what the start or an edit has put into springs, of which some are tuned anew.
    fn wind_springs(&mut self, now: &Moment, is_reweighed: impl Fn(usize) -> bool) {
        for (drives, joint) in self.joints.iter_mut().zip(&now.scenario.joints) {
            let next = drives.next(now, joint);
            let next = if joint.bodies.into_iter().any(&is_reweighed) { next.tuned(now, joint) } else { next };
            self.budget +=
                (0..6).map(|axis| (next.stored(joint, axis) - drives.stored(joint, axis)).at_least(0.0)).sum::<f64>();
            *drives = next;
        }
    }

    /// Adds to the budget the work of a step.
    fn count_work(&mut self, now: &Moment) {
        for (drives, joint) in self.joints.iter_mut().zip(&now.scenario.joints) {
            let next = drives.next(now, joint);
            for (index, axis) in joint.axes.iter().enumerate() {
                let travel = next.positions[index] - drives.positions[index];
                self.budget += axis.motor.map_or(0.0, |motor| motor_work(motor, travel, now.dt));
            }
            *drives = next;
        }
    }
}

impl Watch for Energy {
    fn read(&mut self, now: &Moment) -> Result<Option<Reading>> {
        self.count_work(now);
        self.budget += actors::work(now)?;
        let stake = self.stake(now);
        self.lowest = self.lowest.at_most(lowest(now));
        let gain = (100.0 * (energy(now) + actors::borrowed_energy(now) - self.budget) / stake) as f32;
        let liveliest = now.mobile().max_by(|&a, &b| now.kinetic_energy(a).total_cmp(&now.kinetic_energy(b)));
        Ok(liveliest.filter(|_| stake > 0.0).map(|body| Reading {
            is_severe: gain > SEVERE,
            ..Reading::new(
                &format!("gain (the liveliest body at {:.3e} m/s)", now.top_speed(body)),
                gain,
                BOUND,
                [body],
            )
        }))
    }

    fn edited(&mut self, before: &Moment, after: &Moment, edit: &Edit) {
        let (gain, stake) = ((energy(before) - self.budget).at_least(0.0), self.stake(before));
        self.budget += energy(after) - energy(before);
        // What a body has gained goes with the mass that an edit takes from it.
        self.budget += gain * (1.0 - (self.stake(after) + gain) * (stake + gain).inverse_or_zero()).saturate();
        self.lowest = self.lowest.at_most(lowest(after));
        let is_move = matches!(edit.change, Change::Teleport(_) | Change::Tear(_));
        self.wind_springs(after, |body| body == edit.body && !is_move);
        if let Change::Tear(way) = edit.change {
            let closing = f64::from(after.scenario.gravity * way.length()) + 0.5 * CLOSING_SPEED * CLOSING_SPEED;
            for body in after.scenario.assembly(edit.body) {
                self.budget += f64::from(after.scenario.bodies[body].mass) * closing;
                self.closing[body] += closing;
            }
        }
        let [old, new] = [before, after].map(|it| f64::from(it.scenario.bodies[edit.body].mass));
        self.budget += (new - old).at_least(0.0) * self.closing[edit.body];
    }
}
