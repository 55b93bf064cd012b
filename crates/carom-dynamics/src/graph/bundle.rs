//! Constraints side by side in lanes.

use super::{Kind, Rewind};
use crate::WorldSpace;
use crate::bodies::{NOBODY, Response, SINK, SharedRows};
use crate::crew::{Crew, Outputs, SharedTable};
use crate::space::LanesOf;
use alloc::vec::Vec;
use carom_math::internal::Grow;
use carom_math::internal::{Ids, Zeroable, set_bits};
use carom_math::{Packed, Real, Scalar, Space};

/// One constraint for each lane of `W`. No body that can be pushed is in two lanes.
///
/// Each starts on a cache line, so that every pass reads the same lines of each and the processor can fetch ahead.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Bundle<W: Space, K: Kind> {
    pub ends: Ends<W>,
    /// Made anew in each step. It is 0 in a lane that is new.
    pub work: K::Work<W>,
    /// Lasts from step to step. It comes last, since it ends with what the passes do not read.
    pub kept: K::Kept<W>,
}

/// The two bodies of each lane.
#[derive(Clone, Copy)]
pub(crate) struct Ends<W: Space> {
    read: [Ids<W::Scalar>; 2],
    /// The same, but the sink for a body that cannot be pushed, since that may be in many lanes.
    write: [Ids<W::Scalar>; 2],
}

impl<W: Space> Ends<W> {
    /// Each end of the first lane that can be pushed, with its body.
    pub fn pushed(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..2).map(|end| (end, self.write[end].as_ref()[0])).filter(|&(_, body)| body != SINK)
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> [u32; 2] {
        [self.read[0].as_ref()[lane], self.read[1].as_ref()[lane]]
    }

    /// A body of a lane that can be pushed, unless the lane is empty.
    #[inline(always)]
    pub fn dynamic_body(&self, lane: usize) -> Option<u32> {
        Some(self.write[0].as_ref()[lane].min(self.write[1].as_ref()[lane])).filter(|&body| body != SINK)
    }

    /// Lists the pairs of values whose second is above `least`, each with such a body.
    #[inline(always)]
    pub fn list_above<T: Real>(&self, values: [W::Scalar; 2], least: T, list: &mut Vec<(u32, [f32; 2])>)
    where
        W::Scalar: Scalar<Real = T>,
    {
        for lane in set_bits(values[1].greater(Packed::splat(least))) {
            list.extend(self.dynamic_body(lane).map(|body| (body, values.lane(lane).map(|it| it.to_f64() as f32))));
        }
    }

    #[inline(always)]
    pub fn gather<P, L>(&self, table: &SharedTable<'_, P>) -> [L; 2]
    where
        P: Packed<Scalar: Real>,
        L: Packed<Single = P, Scalar = W::Scalar>,
        W::Scalar: Scalar<Real = P::Scalar>,
    {
        [table.gather(&self.read[0]), table.gather(&self.read[1])]
    }

    /// How the bodies answer to an impulse. One that the constraint cannot push does not, as a character does not to a joint.
    #[inline(always)]
    pub fn responses<S: WorldSpace>(&self, rows: &SharedRows<'_, S>) -> [Response<W>; 2]
    where
        W: LanesOf<S> + Space<Single = S>,
    {
        let mut pushed = *self;
        for (read, write) in pushed.read.iter_mut().zip(&self.write) {
            read.as_mut()
                .iter_mut()
                .zip(write.as_ref())
                .for_each(|(it, &body)| *it = if body == SINK { NOBODY } else { body });
        }
        pushed.gather(&rows.responses)
    }

    #[inline(always)]
    pub fn scatter<P, L>(&self, table: &SharedTable<'_, P>, [a, b]: [L; 2])
    where
        P: Packed<Scalar: Real>,
        L: Packed<Single = P, Scalar = W::Scalar>,
        W::Scalar: Scalar<Real = P::Scalar>,
    {
        table.scatter(&self.write[0], a);
        table.scatter(&self.write[1], b);
    }
}

/// One constraint, out of its lane.
pub(super) struct Lane<S: Space, K: Kind> {
    pub owner: u32,
    pub read: [u32; 2],
    pub write: [u32; 2],
    pub kept: K::Kept<S>,
    pub work: K::Work<S>,
}

impl<S: WorldSpace, K: Kind> Lane<S, K> {
    #[inline(always)]
    pub fn new(owner: u32, ends: [u32; 2], is_pushed: impl Fn(u32) -> bool, kept: K::Kept<S>) -> Self {
        let write = ends.map(|body| if is_pushed(body) { body } else { SINK });
        Self { owner, read: ends, write, kept, work: Zeroable::zeroed() }
    }
}

/// Constraints that share no body that can be pushed, packed from the first lane on.
pub(crate) struct Color<W: Space, K: Kind> {
    pub bundles: Vec<Bundle<W, K>>,
    /// The contact or joint in each slot. Slots count lanes through all bundles, so they do not depend on the width.
    pub owners: Vec<u32>,
}

impl<W: Space, K: Kind> Clone for Color<W, K> {
    fn clone(&self) -> Self {
        Self { bundles: self.bundles.clone(), owners: self.owners.clone() }
    }

    /// Leaves out the bundles' work, which the next step makes anew.
    fn clone_from(&mut self, source: &Self) {
        self.bundles.truncate(source.bundles.len());
        let (reused, added) = source.bundles.split_at(self.bundles.len());
        for (bundle, source) in self.bundles.iter_mut().zip(reused) {
            bundle.ends = source.ends;
            bundle.kept = source.kept;
        }
        self.bundles.extend_from_slice(added);
        self.owners.clone_from(&source.owners);
    }
}

impl<W: Space, K: Kind> Default for Color<W, K> {
    fn default() -> Self {
        Self { bundles: Vec::new(), owners: Vec::new() }
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>, K: Kind> Color<W, K> {
    const WIDTH: usize = W::Scalar::WIDTH;

    /// Calls `task` with each bundle and the owners of its lanes.
    #[inline(always)]
    pub fn each<O: Default + Send>(
        &mut self,
        crew: &Crew,
        outputs: &mut Outputs<O>,
        task: impl Fn(&mut Bundle<W, K>, &[u32], &mut O) + Sync,
    ) {
        let (owners, grain) = (&self.owners, K::GRAIN / Self::WIDTH);
        crew.each_into(&mut self.bundles, grain, outputs, |number, bundle, output| {
            task(bundle, &owners[number * Self::WIDTH..owners.len().min((number + 1) * Self::WIDTH)], output);
        });
    }

    /// The same for those of the overflow, which have one lane each and may share bodies.
    #[inline(always)]
    pub fn each_in_turn<O>(&mut self, output: &mut O, task: impl Fn(&mut Bundle<W, K>, &[u32], &mut O)) {
        for (slot, bundle) in self.bundles.iter_mut().enumerate() {
            task(bundle, &self.owners[slot..=slot], output);
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, slot: u32) -> K::Kept<S> {
        self.bundles[slot as usize / Self::WIDTH].kept.lane(slot as usize % Self::WIDTH)
    }

    #[inline(always)]
    pub(super) fn set(&mut self, slot: u32, kept: K::Kept<S>) {
        self.bundles[slot as usize / Self::WIDTH].kept.set_lane(slot as usize % Self::WIDTH, kept);
    }

    /// The last constraint before the slot `end` whose bodies are `wanted`, with its slot.
    #[inline(always)]
    pub(super) fn last_before(
        &self,
        end: usize,
        wanted: impl Fn([u32; 2]) -> bool,
        rewind: Rewind,
    ) -> Option<(usize, Lane<S, K>)> {
        let bundle = |slot: usize| &self.bundles[slot / Self::WIDTH];
        let slot = (0..end.min(self.owners.len())).rfind(|&slot| wanted(bundle(slot).ends.lane(slot % Self::WIDTH)))?;
        let mut lane = self.lane(slot);
        if rewind == Rewind::Yes {
            K::rewind::<S>(&mut lane.kept, &lane.work);
        }
        Some((slot, lane))
    }

    pub(super) fn rewind(&mut self) {
        for slot in 0..self.owners.len() {
            let Lane { mut kept, work, .. } = self.lane(slot);
            K::rewind::<S>(&mut kept, &work);
            self.set(slot as u32, kept);
        }
    }

    /// Has `task` work on one constraint as a bundle of its own.
    #[inline(always)]
    pub(super) fn alone(&mut self, slot: u32, task: impl FnOnce(&mut Bundle<S, K>)) {
        let lane = self.lane(slot as usize);
        let ids = |rows: [u32; 2]| rows.map(|row| crate::bodies::lanes_of::<S::Scalar>(&[row])[0]);
        let ends = Ends { read: ids(lane.read), write: ids(lane.write) };
        let mut bundle = Bundle { ends, work: lane.work, kept: lane.kept };
        task(&mut bundle);
        self.put(slot as usize, Lane { kept: bundle.kept, work: bundle.work, ..lane });
    }

    /// Gives the slot.
    pub(super) fn push(&mut self, lane: Lane<S, K>) -> u32 {
        let slot = self.owners.len();
        if slot.is_multiple_of(Self::WIDTH) {
            let all = |row: u32| {
                let mut ids = Ids::<W::Scalar>::zeroed();
                ids.as_mut().fill(row);
                [ids; 2]
            };
            let ends = Ends { read: all(NOBODY), write: all(SINK) };
            self.bundles.grow_by(Bundle { ends, kept: Zeroable::zeroed(), work: Zeroable::zeroed() });
        }
        self.owners.grow_by(lane.owner);
        self.put(slot, lane);
        slot as u32
    }

    /// Fills the slot with the last constraint. Gives the rows that the removed one wrote, and the owner that moved.
    pub(super) fn swap_remove(&mut self, slot: u32) -> ([u32; 2], Option<u32>) {
        let (slot, last) = (slot as usize, self.owners.len() - 1);
        let written = self.bundles[slot / Self::WIDTH].ends.write.map(|ids| ids.as_ref()[slot % Self::WIDTH]);
        let moved = (slot != last).then(|| {
            self.put(slot, self.lane(last));
            self.owners[slot]
        });
        if last.is_multiple_of(Self::WIDTH) {
            self.bundles.pop();
        } else {
            self.put(last, Lane::new(0, [NOBODY; 2], |_| false, Zeroable::zeroed()));
        }
        self.owners.pop();
        (written, moved)
    }

    #[inline(always)]
    fn lane(&self, slot: usize) -> Lane<S, K> {
        let ends = &self.bundles[slot / Self::WIDTH].ends;
        let rows = |[a, b]: &[Ids<W::Scalar>; 2]| [a.as_ref()[slot % Self::WIDTH], b.as_ref()[slot % Self::WIDTH]];
        let (kept, work) = (self.get(slot as u32), self.bundles[slot / Self::WIDTH].work.lane(slot % Self::WIDTH));
        Lane { owner: self.owners[slot], read: rows(&ends.read), write: rows(&ends.write), kept, work }
    }

    #[inline(always)]
    fn put(&mut self, slot: usize, lane: Lane<S, K>) {
        let ends = &mut self.bundles[slot / Self::WIDTH].ends;
        for end in 0..2 {
            ends.read[end].as_mut()[slot % Self::WIDTH] = lane.read[end];
            ends.write[end].as_mut()[slot % Self::WIDTH] = lane.write[end];
        }
        self.owners[slot] = lane.owner;
        self.set(slot as u32, lane.kept);
        self.bundles[slot / Self::WIDTH].work.set_lane(slot % Self::WIDTH, lane.work);
    }
}
