//! Finds the leaves that overlap a box.
//!
//! A search in depth spends most of its time on mispredicted branches, and on waiting for one node before it knows the
//! next. This one goes level by level and appends hits without a branch, so several nodes are in flight at once.

use crate::node::{Node, ROOT, Slot};
use carom_math::{Mask, Packed, RealSpace};
use carom_shapes::Aabb;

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

#[inline(always)]
pub(crate) fn for_each_overlap<S: RealSpace>(nodes: &[Node<S>], bounds: Aabb<S>, mut visit: impl FnMut(u32)) {
    if !nodes.is_empty() {
        search(nodes, ROOT, &Packed::splat(bounds), &mut visit);
    }
}

fn search<S: RealSpace>(nodes: &[Node<S>], top: u32, bounds: &Aabb<S::Quad>, visit: &mut impl FnMut(u32)) {
    let id = |&slot: &u32| nodes[Slot(slot).node() as usize].ids[Slot(slot).lane()];
    let (mut branches, mut leaves) = ([0; CAPACITY + 4], [0; CAPACITY + 4]);
    let (mut branch_count, mut leaf_count) = (0, 0);
    let (mut index, mut searched) = (top, 0);
    while branch_count < CAPACITY && leaf_count < CAPACITY {
        let node = &nodes[index as usize];
        let hits = node.boxes.overlaps(*bounds).bits() as u8;
        branch_count += write_slots(&mut branches[branch_count..], index, hits & node.branches);
        leaf_count += write_slots(&mut leaves[leaf_count..], index, hits & node.leaves);
        if searched == branch_count || branch_count >= CAPACITY || leaf_count >= CAPACITY {
            break;
        }
        index = id(&branches[searched]);
        searched += 1;
    }
    leaves[..leaf_count].iter().map(id).for_each(&mut *visit);
    for branch in &branches[searched..branch_count] {
        search(nodes, id(branch), bounds, visit);
    }
}

/// Writes four slots of `node`, those in `mask` first, and returns how many those are.
#[inline(always)]
fn write_slots(list: &mut [u32], node: u32, mask: u8) -> usize {
    let mask = usize::from(mask % 16);
    list[..4].copy_from_slice(&LANES[mask].map(|lane| Slot::new(node, lane as usize).0));
    usize::from(COUNTS[mask])
}
