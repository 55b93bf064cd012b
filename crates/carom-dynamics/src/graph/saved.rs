//! The color of each constraint and its slot in that, as bytes.

use super::{COLORS, Graph, Kind, Lane, Place};
use crate::WorldSpace;
use crate::bodies::Bodies;
use alloc::vec::Vec;
use carom_shapes::internal::{Loaded, Reader, Writer};

const PARKED: u32 = COLORS + 1;

/// Constraints that have been read, each after its color and its slot.
pub(crate) struct Seating<S: WorldSpace, K: Kind>(Vec<([u32; 2], Lane<S, K>)>);

impl<S: WorldSpace, K: Kind> Graph<S, K> {
    pub fn save_place(&self, owner: u32, out: &mut Writer) {
        let numbers: &[u32] = match self.places[owner as usize] {
            Place::Colored { color, slot, .. } => &[color.into(), slot],
            Place::Overflow { slot, .. } => &[COLORS, slot],
            Place::Parked(_) => &[PARKED],
        };
        numbers.iter().for_each(|&number| out.whole(number));
    }
}

impl<S: WorldSpace, K: Kind> Seating<S, K> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Reads the place of a constraint.
    pub fn load_place(
        &mut self,
        (owner, ends, kept): (u32, [u32; 2], K::Kept<S>),
        bodies: &Bodies<S>,
        input: &mut Reader<'_>,
    ) -> Loaded<()> {
        let color = input.below(PARKED as usize + 1, "a constraint's color")?;
        self.0.push((
            [color, if color == PARKED { 0 } else { input.whole()? }],
            Lane::new(owner, ends, |body| bodies.is_dynamic(body), kept),
        ));
        Ok(())
    }

    /// Threads rely on this check of the colors.
    pub fn finish(mut self, bodies: &Bodies<S>, input: &Reader<'_>) -> Loaded<Graph<S, K>> {
        self.0.sort_unstable_by_key(|(place, lane)| (*place, lane.owner));
        let mut graph = Graph::default();
        for ([color, _], lane) in self.0 {
            let is_free = color >= COLORS || graph.taken(lane.write) >> color & 1 == 0;
            input.require(is_free, format_args!("one of the bodies {:?} is in color {color} twice", lane.read))?;
            if color == PARKED {
                let place = Place::Parked(graph.parked.insert(lane.kept));
                graph.set_place(lane.owner, place);
            } else {
                graph.push(bodies.tier_of(lane.read), color, lane);
            }
        }
        Ok(graph)
    }
}
