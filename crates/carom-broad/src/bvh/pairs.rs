//! Finds all pairs of leaves that overlap, by descending two branches in turns.
//!
//! As in `search`, the work waits in a list and is done in batches, with no branch on the outcome of a test.

use crate::bvh::node::{Child, Node, ROOT, Slot, lanes};
use crate::bvh::search::write_slots;
use crate::search::Pairs;
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Mask, Packed, RealSpace};
use core::hint::select_unpredictable;
use core::ops::ControlFlow;

/// How many tests are made in one go.
const BATCH: usize = 64;

pub(super) fn find<S: RealSpace>(nodes: &[Node<S>], pairs: &mut Pairs) -> ControlFlow<()> {
    let mut unseen = if nodes.is_empty() { Vec::new() } else { vec![ROOT] };
    // Each is a lane whose box is to be tested against the four of a node.
    let mut waiting: Vec<(Slot, u32)> = Vec::new();
    let mut meetings = Meetings { firsts: [0; 4 * BATCH + 4], seconds: [0; 4 * BATCH + 4], count: 0 };
    while !(unseen.is_empty() && waiting.is_empty()) {
        let mut tests = waiting.len().min(BATCH);
        for (slot, index) in waiting.drain(waiting.len() - tests..) {
            meetings.test(nodes, slot, index, 0b1111);
        }
        // Every pair of leaves parts at one node, as two of its lanes.
        while tests + 3 <= BATCH
            && let Some(index) = unseen.pop()
        {
            let node = &nodes[index as usize];
            unseen.extend(lanes(node.branches()).map(|lane| node.links[lane].id()));
            (0..3).for_each(|lane| meetings.test(nodes, Slot::new(index, lane), index, 0b1110 << lane));
            tests += 3;
        }
        pairs.tests += 4 * tests as u64;
        meetings.resolve(nodes, &mut waiting, pairs)?;
    }
    ControlFlow::Continue(())
}

/// Pairs of lanes whose boxes overlap.
struct Meetings {
    firsts: [u32; 4 * BATCH + 4],
    seconds: [u32; 4 * BATCH + 4],
    count: usize,
}

impl Meetings {
    #[inline(always)]
    fn test<S: RealSpace>(&mut self, nodes: &[Node<S>], slot: Slot, index: u32, among: u8) {
        let bounds = Packed::splat(nodes[slot.node() as usize].boxes.lane(slot.lane()));
        let hits = nodes[index as usize].boxes.overlaps(bounds).bits() as u8 & among;
        let count = self.count % (4 * BATCH);
        self.firsts[count..count + 4].fill(slot.0);
        self.count += write_slots(&mut self.seconds[count..], index, hits);
    }

    /// Two leaves are a pair. Otherwise one side is opened: the first if it can be, since the second just was.
    #[inline(always)]
    fn resolve<S: RealSpace>(
        &mut self,
        nodes: &[Node<S>],
        waiting: &mut Vec<(Slot, u32)>,
        pairs: &mut Pairs,
    ) -> ControlFlow<()> {
        let (count, mut end) = (core::mem::take(&mut self.count), waiting.len());
        waiting.resize(end + count, (Slot::NONE, 0));
        for (&first, &second) in self.firsts[..count].iter().zip(&self.seconds) {
            let [a, b] = [first, second].map(|slot| nodes[Slot(slot).node() as usize].links[Slot(slot).lane()]);
            let [a_is_leaf, b_is_leaf] = [a, b].map(|link| matches!(link.child(), Child::Leaf(_)));
            waiting[end] = select_unpredictable(a_is_leaf, (Slot(first), b.id()), (Slot(second), a.id()));
            end += usize::from(!(a_is_leaf & b_is_leaf));
            pairs.add_if(a_is_leaf & b_is_leaf, [a.id(), b.id()])?;
        }
        waiting.truncate(end);
        ControlFlow::Continue(())
    }
}
