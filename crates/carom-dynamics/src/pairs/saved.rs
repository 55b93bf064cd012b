//! Pairs and their watches as bytes. Their contacts follow.

use super::{Pair, PairState, Pairs, TIDY_PERIOD};
use crate::WorldSpace;
use crate::bodies::Bodies;
use carom_narrow::internal::Colliders;
use carom_shapes::internal::{Loaded, Reader, Writer};

/// Reads two colliders that could touch.
pub(crate) fn load_solids<S: WorldSpace>(scene: &Colliders<S>, input: &mut Reader<'_>) -> Loaded<[u32; 2]> {
    let colliders = scene.load_pair(input)?;
    let are_solid = colliders.iter().all(|&index| !scene.behavior(index).is_sensor);
    input.require(are_solid, format_args!("colliders {colliders:?} cannot touch")).map(|()| colliders)
}

impl<S: WorldSpace> Pairs<S> {
    pub fn save(&self, out: &mut Writer) {
        out.whole(self.turn as u64);
        self.records.save_layout(out);
        out.list(self.links.oldest_first(), |out, pair| {
            let Pair { colliders: [a, b], axis, is_dropping, echo, .. } = self.records[pair];
            [pair, a, b].into_iter().for_each(|index| out.whole(index));
            axis.save(out);
            out.flags([is_dropping]);
            out.whole(echo.wrapping_add(1));
        });
        out.list(&self.watches, |out, watch| {
            out.whole(watch.pair);
            out.sparse(watch.direction);
            out.numbers(watch.slack);
        });
    }

    pub fn load(&mut self, scene: &Colliders<S>, bodies: &Bodies<S>, input: &mut Reader<'_>) -> Loaded<()> {
        self.turn = input.below(TIDY_PERIOD, "the turn of the watches")? as usize;
        let mut unfilled = self.records.load_layout(input)?;
        input.each(|input| {
            self.records.steer(unfilled.take(input)?);
            let pair = self.insert(load_solids(scene, input)?, bodies);
            let record = &mut self.records[pair];
            (record.axis, [record.is_dropping]) = (scene.load_axis(record.colliders, input)?, input.flags()?);
            record.echo = input.whole::<u32>()?.wrapping_sub(1);
            Ok(())
        })?;
        unfilled.finish(input)?;
        input.each(|input| {
            let pair = self.load_idle(input)?;
            self.watch(pair, input.sparse()?, input.numbers()?);
            Ok(())
        })
    }

    /// Reads a pair that has neither a watch nor contacts yet. Threads rely on none having both.
    pub fn load_idle(&self, input: &mut Reader<'_>) -> Loaded<u32> {
        let pair = self.records.load_index("pair", input)?;
        let is_idle = self.records[pair].state == PairState::Idle;
        input.require(is_idle, format_args!("pair {pair} is listed twice")).map(|()| pair)
    }
}
