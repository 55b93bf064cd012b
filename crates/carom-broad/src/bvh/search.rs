//! Finds the leaves whose boxes pass a test, such as overlapping another.
//!
//! A search in depth spends most of its time on mispredicted branches, and on waiting for one node before it knows the
//! next. This one goes level by level and appends hits without a branch, so several nodes are in flight at once.

use crate::bvh::node::{Node, Slot};
use carom_math::RealSpace;
use core::ops::ControlFlow;

/// The length of the lists on the stack. A search that outgrows them goes on in a call of its own for each branch.
const CAPACITY: usize = 64;

/// For each mask of four bits, the lanes that are set.
const LANES: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry: usize = 0;
    while entry < 64 {
        let (mask, lane) = (entry / 4, entry % 4);
        table[mask][(mask & ((1 << lane) - 1)).count_ones() as usize] = lane as u32;
        entry += 1;
    }
    table
};

/// For each mask of four bits, how many are set. Not every target has an instruction for it.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// Visits the leaves under `top` that `test` lets through. It gives a bit for each occupied lane that passes.
pub(super) fn search<S: RealSpace, B>(
    nodes: &[Node<S>],
    top: u32,
    test: &impl Fn(&Node<S>) -> u8,
    visit: &mut impl FnMut(u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let id = |&slot: &u32| nodes[Slot(slot).node() as usize].links[Slot(slot).lane()].id();
    let (mut branches, mut leaves) = ([0; CAPACITY + 4], [0; CAPACITY + 4]);
    let (mut branch_count, mut leaf_count) = (0, 0);
    let (mut index, mut searched) = (top, 0);
    while branch_count < CAPACITY && leaf_count < CAPACITY {
        let node = &nodes[index as usize];
        let hits = test(node);
        branch_count += write_slots(&mut branches[branch_count..], index, hits & !node.leaves());
        leaf_count += write_slots(&mut leaves[leaf_count..], index, hits & node.leaves());
        if searched == branch_count || branch_count >= CAPACITY || leaf_count >= CAPACITY {
            break;
        }
        index = id(&branches[searched]);
        searched += 1;
    }
    leaves[..leaf_count].iter().map(id).try_for_each(&mut *visit)?;
    branches[searched..branch_count].iter().try_for_each(|branch| search(nodes, id(branch), test, visit))
}

/// Writes four slots of `node`, those in `mask` first, and returns how many those are.
#[inline(always)]
pub(super) fn write_slots(list: &mut [u32], node: u32, mask: u8) -> usize {
    let mask = usize::from(mask % 16);
    list[..4].copy_from_slice(&LANES[mask].map(|lane| Slot::new(node, lane as usize).0));
    usize::from(COUNTS[mask])
}
