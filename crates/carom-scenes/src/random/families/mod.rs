//! The families of random scenes. Each has a file, and a line in [`FAMILIES`].

mod characters;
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
    /// Whether its scenes have scripts, which only carom runs.
    pub is_scripted: bool,
    draw: fn(&mut Draft) -> Drawn,
}

/// All families.
pub const FAMILIES: &[Family] = &[
    Family { name: "heaps", is_scripted: false, draw: heaps::draw },
    Family { name: "mechanisms", is_scripted: false, draw: mechanisms::draw },
    Family { name: "loads", is_scripted: false, draw: loads::draw },
    Family { name: "edits", is_scripted: false, draw: edits::draw },
    Family { name: "fast", is_scripted: false, draw: fast::draw },
    Family { name: "characters", is_scripted: true, draw: characters::draw },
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
