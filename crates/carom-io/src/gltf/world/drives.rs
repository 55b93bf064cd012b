//! A drive as the engine's spring or motor.

use std::f64::consts::{PI, TAU};

use carom_dynamics::d3::{Freedom, Motor, Spring};
use carom_math::Scalar;

/// A spring that stands for a damper keeps a stiffness that would take so many seconds to show.
const FOREVER: f64 = 1e9;

/// The engine's largest frequency, and half its largest damping ratio. A spring is rigid long before those.
const RIGID_HERTZ: f64 = 1e6;
const RIGID_RATIO: f64 = 5e5;

/// With this damping, per second, a drive reaches its velocity well within a substep: it is a motor.
pub(in crate::gltf) const MOTOR_DAMPING: f64 = 1e4;

/// The acceleration `stiffness (position − x) + damping (velocity − v)`, with a force of at most `max_force`.
#[derive(Clone, Copy, Default)]
pub(super) struct Pull {
    pub stiffness: f64,
    pub damping: f64,
    pub position: f64,
    pub velocity: f64,
    pub max_force: Option<f64>,
}

impl Pull {
    /// Two pulls on one axis add up to one.
    pub fn and(self, other: Self) -> Self {
        let (stiffness, damping) = (self.stiffness + other.stiffness, self.damping + other.damping);
        let mean = |sum: f64, weight: f64| if weight > 0.0 { sum / weight } else { 0.0 };
        Self {
            stiffness,
            damping,
            position: mean(self.stiffness * self.position + other.stiffness * other.position, stiffness),
            velocity: mean(self.damping * self.velocity + other.damping * other.velocity, damping),
            max_force: self.max_force.zip(other.max_force).map(|(a, b)| a + b),
        }
    }

    pub fn acts(self) -> bool {
        (self.stiffness > 0.0 || self.damping > 0.0) && self.max_force != Some(0.0)
    }

    /// The engine's springs damp toward rest. The pull toward a velocity is constant, and so only moves the target.
    pub fn spring(self) -> Spring {
        let omega = self.stiffness.at_least(self.damping / FOREVER).sqrt().at_least(self.damping / (2.0 * RIGID_RATIO));
        let target = (self.stiffness * self.position + self.damping * self.velocity) / (omega * omega);
        let hertz = (omega / TAU).at_most(RIGID_HERTZ);
        Spring::new(hertz as f32, (self.damping / (2.0 * omega)) as f32).target(target as f32)
    }

    fn motor(self, follows_velocity: bool) -> Motor {
        let motor = if follows_velocity {
            Motor::velocity(self.velocity as f32)
        } else {
            Motor::position(self.position as f32)
        };
        motor.max_force(self.max_force.unwrap_or(f64::INFINITY) as f32)
    }

    /// Its acceleration from rest, a meter or a radian away from its target.
    fn usual(self) -> f64 {
        self.stiffness + self.damping * self.velocity.abs().at_least(1.0)
    }
}

/// Puts a pull without a cap and one with a cap on an axis. The engine's springs have no cap, and its motors no
/// stiffness. The target of a swing must be within ±π.
pub(super) fn apply(
    [mut soft, capped]: [Option<Pull>; 2],
    axis: &mut Freedom,
    mobility: f64,
    is_swing: bool,
    note: impl Fn(&str),
) {
    let is_motor = |pull: Pull| pull.stiffness == 0.0 && pull.damping >= MOTOR_DAMPING;
    match capped {
        Some(pull) if is_motor(pull) => axis.motor = Some(pull.motor(true)),
        Some(pull) if pull.max_force.is_some_and(|most| pull.usual() > most * mobility) => {
            note("a drive that reaches its `maxForce` is a motor with that force, whatever its stiffness and damping");
            axis.motor = Some(pull.motor(pull.stiffness == 0.0));
        }
        Some(pull) => {
            note("a drive that is weak for its `maxForce` is a spring without that cap");
            soft = Some(soft.map_or(pull, |other| other.and(pull)));
        }
        None => {}
    }
    let Some(pull) = soft else { return };
    if is_motor(pull) {
        axis.motor = Some(pull.motor(true));
    } else if is_swing && pull.spring().target.is_some_and(|target| target.abs() > PI as f32) {
        note("a velocity drive about one of several free axes is a motor with the torque that it starts with");
        axis.motor = Some(Pull { max_force: Some(pull.usual() / mobility), ..pull }.motor(true));
    } else {
        axis.spring = Some(pull.spring());
    }
}
