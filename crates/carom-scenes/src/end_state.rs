//! Where the bodies ended. Speed that comes from doing less physics is no speed, so a time counts only within bounds.

use core::fmt;

use crate::blueprint::{Blueprint, Pin};

/// Figures of the dynamic bodies' positions, in meters. A position that is not a number spoils each that it enters.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct EndState {
    /// The greatest distance of a body from where it started.
    pub furthest_move: f32,
    /// The mean of y.
    pub mean_height: f32,
    /// The least y.
    pub lowest: f32,
    /// The greatest |x| or |z|.
    pub reach: f32,
    /// The most by which two jointed bodies are farther apart than their arms reach, or 0.
    pub joint_opening: f32,
}

impl Blueprint {
    /// The figures for these positions, which are those of [`Blueprint::bodies`] in order, with z = 0 in 2D.
    pub fn measure(&self, positions: &[[f32; 3]]) -> EndState {
        let moves = || self.bodies().iter().zip(positions).filter(|(body, _)| body.dynamic);
        let heights = || moves().map(|(_, &[_, y, _])| y);
        let opening = |pin: &Pin| {
            let ([a, b], arm) = (pin.bodies, |body: usize| distance(self.bodies()[body].position, pin.anchor));
            positions.get(a).zip(positions.get(b)).map_or(0.0, |(&from, &to)| distance(from, to) - arm(a) - arm(b))
        };
        EndState {
            furthest_move: greatest(moves().map(|(body, &end)| distance(body.position, end))),
            mean_height: (heights().map(f64::from).sum::<f64>() / heights().count() as f64) as f32,
            lowest: -greatest(heights().map(|y| -y)),
            reach: greatest(moves().flat_map(|(_, [x, _, z])| [x.abs(), z.abs()])),
            joint_opening: greatest(self.pins().iter().map(opening).chain([0.0])),
        }
    }
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    libm::sqrtf(a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum())
}

/// Unlike `f32::max`, this keeps a NaN.
pub(crate) fn greatest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(f32::NEG_INFINITY, |most, value| if value > most || value.is_nan() { value } else { most })
}

impl EndState {
    /// One of the figures.
    pub fn get(&self, figure: Figure) -> f32 {
        match figure {
            Figure::FurthestMove => self.furthest_move,
            Figure::MeanHeight => self.mean_height,
            Figure::Lowest => self.lowest,
            Figure::Reach => self.reach,
            Figure::JointOpening => self.joint_opening,
        }
    }

    /// The first of `bounds` that does not hold, as an error.
    pub fn check(&self, bounds: &[Bound]) -> Result<(), Miss> {
        bounds.iter().try_for_each(|&bound| {
            let value = self.get(bound.figure);
            if (bound.least..=bound.most).contains(&value) { Ok(()) } else { Err(Miss { bound, value }) }
        })
    }
}

/// Names a field of [`EndState`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// [`EndState::furthest_move`]
    FurthestMove,
    /// [`EndState::mean_height`]
    MeanHeight,
    /// [`EndState::lowest`]
    Lowest,
    /// [`EndState::reach`]
    Reach,
    /// [`EndState::joint_opening`]
    JointOpening,
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FurthestMove => "furthest move",
            Self::MeanHeight => "mean y",
            Self::Lowest => "lowest y",
            Self::Reach => "reach",
            Self::JointOpening => "joint opening",
        })
    }
}

/// The range in which a figure must end, in meters, ends included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    /// The figure that is bounded.
    pub figure: Figure,
    least: f32,
    most: f32,
}

impl Bound {
    pub(crate) const fn between(figure: Figure, least: f32, most: f32) -> Self {
        Self { figure, least, most }
    }

    pub(crate) const fn at_least(figure: Figure, least: f32) -> Self {
        Self::between(figure, least, f32::INFINITY)
    }

    pub(crate) const fn at_most(figure: Figure, most: f32) -> Self {
        Self::between(figure, f32::NEG_INFINITY, most)
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (f32::NEG_INFINITY, most) => write!(f, "at most {most}"),
            (least, f32::INFINITY) => write!(f, "at least {least}"),
            (least, most) => write!(f, "from {least} to {most}"),
        }
    }
}

/// A figure ended outside its bound.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{} must be {bound}, but is {value}", bound.figure)]
pub struct Miss {
    bound: Bound,
    value: f32,
}
