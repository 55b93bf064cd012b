//! Finds the leaves whose boxes pass a test, such as overlapping another.
//!
//! A search in depth spends most of its time on mispredicted branches, and on waiting for one node before it knows the
//! next. This one goes level by level and appends hits without a branch, so several nodes are in flight at once.

use crate::bvh::list::List;
use crate::bvh::node::Node;
use carom_math::RealSpace;
use core::ops::ControlFlow;

/// The length of the lists on the stack. A search that outgrows them goes on in a call of its own for each branch.
const CAPACITY: usize = 64;

/// Visits the leaves under `top` that `test` lets through. It gives a bit for each occupied lane that passes.
pub(super) fn search<S: RealSpace, B>(
    nodes: &[Node<S>],
    top: u32,
    test: &impl Fn(&Node<S>) -> u8,
    visit: &mut impl FnMut(u32) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let (mut branches, mut leaves) = (List::<{ CAPACITY + 4 }>::EMPTY, List::<{ CAPACITY + 4 }>::EMPTY);
    let (mut index, mut searched) = (top, 0);
    loop {
        let node = &nodes[index as usize];
        let (hits, ids) = (test(node), [node.ids()]);
        branches.push(ids, hits & !node.leaves());
        leaves.push(ids, hits & node.leaves());
        if searched == branches.len || branches.is_full() || leaves.is_full() {
            break;
        }
        index = branches.column(0)[searched];
        searched += 1;
    }
    leaves.column(0).iter().copied().try_for_each(&mut *visit)?;
    branches.column(0)[searched..].iter().try_for_each(|&branch| search(nodes, branch, test, visit))
}
