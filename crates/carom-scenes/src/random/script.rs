//! What drives a kinematic body of a scenario.

use carom_math::d3::*;

/// What a kinematic body does.
#[derive(Clone, Debug, PartialEq)]
pub enum Script {
    /// It goes to and fro from where it starts.
    Course {
        /// The way to its far end.
        travel: Vec3,
        /// For there and back, in seconds.
        period: f32,
        /// About y, in radians a second.
        spin: f32,
    },
    /// It is a character, of the body's mass.
    Walk {
        /// In newtons.
        push_force: f32,
        /// What it keeps from all around it, in meters.
        gap: f32,
        /// In the order of their times.
        cues: Vec<Cue>,
    },
}

/// What a character does from some time on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// In seconds.
    pub time: f32,
    /// It walks toward this point, whose height does not count.
    pub goal: Vec3,
    /// In meters a second.
    pub speed: f32,
    /// It jumps at this speed whenever it has ground, unless that is 0.
    pub jump: f32,
}

impl Script {
    /// No walk of it is faster, and no point within `reach` of a body on this course.
    pub fn top_speed(&self, reach: f32) -> f32 {
        match self {
            Self::Course { travel, period, spin } => {
                core::f32::consts::PI * travel.length() / period + spin.abs() * reach
            }
            Self::Walk { cues, .. } => cues.iter().fold(0.0, |most, cue| most.at_least(cue.speed)),
        }
    }
}
