//! Finds all pairs of leaves that overlap, by descending two branches in turns.
//!
//! As in `search`, the work waits in a list and is done in batches, with no branch on the outcome of a test.

use crate::bvh::list::List;
use crate::bvh::node::{Child, Node, ROOT, Slot};
use crate::search::Pairs;
use alloc::vec;
use alloc::vec::Vec;
use carom_math::{Mask, Packed, RealSpace};
use core::hint::select_unpredictable;
use core::ops::ControlFlow;
use wide::u32x4;

/// How many tests are made in one go.
const BATCH: usize = 64;

/// It holds what one batch yields.
type Yield<const COLUMNS: usize> = List<{ 4 * BATCH + 4 }, COLUMNS>;

pub(super) fn find<S: RealSpace>(nodes: &[Node<S>], pairs: &mut Pairs) -> ControlFlow<()> {
    let mut unseen = if nodes.is_empty() { Vec::new() } else { vec![ROOT] };
    // Each task is a slot whose box is to be tested against the four of a node.
    let (mut slots, mut opened) = (Vec::with_capacity(16 * BATCH), Vec::with_capacity(16 * BATCH));
    let (mut branches, mut outcome) = (Yield::EMPTY, Outcome { tasks: Yield::EMPTY, pairs: Yield::EMPTY });
    while !(unseen.is_empty() && slots.is_empty()) {
        let taken = slots.len().min(BATCH);
        let left = slots.len() - taken;
        for (slot, index) in slots.drain(left..).zip(opened.drain(left..)) {
            outcome.test(nodes, Slot(slot), index, 0b1111);
        }
        // Every pair of leaves parts at one node, as two of its lanes.
        let seen = unseen.len().min((BATCH - taken) / 3);
        for index in unseen.drain(unseen.len() - seen..) {
            let node = &nodes[index as usize];
            branches.push([node.ids()], node.branches());
            (0..3).for_each(|lane| outcome.test(nodes, Slot::new(index, lane), index, 0b1110 << lane));
        }
        pairs.tests += 4 * (taken + 3 * seen) as u64;

        unseen.extend_from_slice(branches.column(0));
        slots.extend_from_slice(outcome.tasks.column(0));
        opened.extend_from_slice(outcome.tasks.column(1));
        outcome.pairs.column(0).iter().zip(outcome.pairs.column(1)).try_for_each(|(&a, &b)| pairs.add([a, b]))?;
        (branches.len, outcome.tasks.len, outcome.pairs.len) = (0, 0, 0);
    }
    ControlFlow::Continue(())
}

/// The new tasks and the pairs of one batch.
struct Outcome {
    tasks: Yield<2>,
    pairs: Yield<2>,
}

impl Outcome {
    /// Two leaves that overlap are a pair. Otherwise one side is opened: `slot` if it can be, since the other just was.
    #[inline(always)]
    fn test<S: RealSpace>(&mut self, nodes: &[Node<S>], slot: Slot, index: u32, among: u8) {
        let (home, node) = (&nodes[slot.node() as usize], &nodes[index as usize]);
        let hits = node.boxes.overlaps(Packed::splat(home.boxes.lane(slot.lane()))).bits() as u8 & among;
        let link = home.links[slot.lane()];
        let (id, is_leaf) = (u32x4::splat(link.id()), matches!(link.child(), Child::Leaf(_)));
        let ends = hits & select_unpredictable(is_leaf, node.leaves(), 0);
        self.pairs.push([id, node.ids()], ends);

        let mask = u32x4::splat(u32::from(is_leaf).wrapping_neg());
        let either = |leaf: u32x4, branch: u32x4| leaf & mask | branch & !mask;
        let lanes = u32x4::splat(Slot::new(index, 0).0) + u32x4::from([0, 1, 2, 3]);
        self.tasks.push([either(u32x4::splat(slot.0), lanes), either(node.ids(), id)], hits & !ends);
    }
}
