//! The families of random scenes. Each has a file, and a line in [`FAMILIES`].

mod edits;
mod fast;
mod heaps;
mod joints;
mod loads;
mod mechanisms;

use super::draft::{Draft, Drawn};
use super::scenario::Scenario;
use super::solid::GeometryError;
use crate::blueprint::Dimension;

/// A way to draw scenes.
#[derive(Clone, Copy, Debug)]
pub struct Family {
    /// What the command line calls it.
    pub name: &'static str,
    draw: fn(&mut Draft) -> Drawn,
}

/// All families.
pub const FAMILIES: &[Family] = &[
    Family { name: "heaps", draw: heaps::draw },
    Family { name: "mechanisms", draw: mechanisms::draw },
    Family { name: "loads", draw: loads::draw },
    Family { name: "edits", draw: edits::draw },
    Family { name: "fast", draw: fast::draw },
];

impl Family {
    /// The scene of a seed. Even seeds are in 3D, and odd ones in 2D.
    pub fn scenario(&self, seed: u64) -> Result<Scenario, GeometryError> {
        let dimension = if seed.is_multiple_of(2) { Dimension::Three } else { Dimension::Two };
        // The name goes into the seed, so that no two families draw the same numbers.
        let salted = self.name.bytes().fold(seed, |sum, byte| sum.rotate_left(8) ^ u64::from(byte));
        let mut draft = Draft::new(salted, dimension);
        (self.draw)(&mut draft)?;
        Ok(draft.scenario)
    }
}
