//! A file's coordinates and the world's.
//!
//! A level may be drawn in any unit and lie anywhere. The world is in meters and near the origin, where single
//! precision is fine enough and a fall takes seconds. Results are given back in the file's coordinates.

use std::array::from_fn;
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

/// A level of such a size is taken to be in meters. Any other is scaled into the range by a power of ten.
const PLAUSIBLE_SIZES: RangeInclusive<f64> = 1.0..=250.0;

/// The sizes of a level in any unit. They leave room for results in a double.
const POSSIBLE_SIZES: RangeInclusive<f64> = 1e-30..=1e30;

/// The world's origin is a multiple of this many times the level's size, so for most levels it is the file's.
const ORIGIN_SPACING: f64 = 8.0;

/// `file = origin + world × per_meter`
pub struct Units {
    origin: [f64; 3],
    per_meter: f64,
}

impl Default for Units {
    fn default() -> Self {
        Self { origin: [0.0; 3], per_meter: 1.0 }
    }
}

impl Units {
    /// For a level around `center` whose longest side is `size`.
    pub fn suiting(center: [f64; 3], size: f64, is_in_meters: bool) -> Result<Self> {
        let (least, most) = POSSIBLE_SIZES.into_inner();
        ensure!(POSSIBLE_SIZES.contains(&size), "a level must be {least:e} to {most:e} across, but is {size:e}");

        // Whole powers are exact, where repeated tenths would not be.
        let mut powers = std::iter::successors(Some(1.0), |power| Some(10.0 * power));
        let per_meter = match size < *PLAUSIBLE_SIZES.start() {
            _ if is_in_meters => None,
            true => powers.find(|power| size * power >= *PLAUSIBLE_SIZES.start()).map(f64::recip),
            false => powers.find(|power| size / power <= *PLAUSIBLE_SIZES.end()),
        };
        let spacing = ORIGIN_SPACING * size;
        Ok(Self { origin: center.map(|x| (x / spacing).round() * spacing), per_meter: per_meter.unwrap_or(1.0) })
    }

    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    pub fn per_meter(&self) -> f64 {
        self.per_meter
    }

    pub fn position_in_world(&self, file: [f64; 3]) -> [f64; 3] {
        from_fn(|axis| (file[axis] - self.origin[axis]) / self.per_meter)
    }

    pub fn position_in_file(&self, world: &[f32]) -> Vec<f64> {
        world.iter().zip(self.origin).map(|(&x, origin)| origin + f64::from(x) * self.per_meter).collect()
    }

    pub fn velocity_in_file(&self, world: &[f32]) -> Vec<f64> {
        world.iter().map(|&x| f64::from(x) * self.per_meter).collect()
    }
}
