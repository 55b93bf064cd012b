//! Visits leaves in depth, the cheapest branch first, under a limit that shrinks as they are found.

use crate::bvh::node::{Child, Link, Node, Quad, ROOT};
use carom_math::internal::fetch_item;
use carom_math::{Packed, RealSpace, Scalar};
use carom_shapes::Aabb;

/// Each level leaves up to three children waiting, and no tree has more than 36 levels.
const CAPACITY: usize = 128;

/// `test` and `visit` are those of a [`Search`](crate::search::Search). Returns the last limit.
#[inline(always)]
pub(super) fn search<S: RealSpace>(
    nodes: &[Node<S>],
    mut limit: S::Scalar,
    test: impl Fn(&Aabb<S::Quad>, S::Scalar) -> (Quad<S>, u32),
    mut visit: impl FnMut(u32, S::Scalar, S::Scalar) -> S::Scalar,
) -> S::Scalar {
    if nodes.is_empty() {
        return limit;
    }
    let (mut waiting, mut count) = ([(Link::VACANT, S::Scalar::ZERO); CAPACITY], 0);
    let mut next = (Link::to(Child::Branch(ROOT)), limit);
    loop {
        match next.0.child() {
            Child::Leaf(key) => limit = visit(key, next.1, limit),
            Child::Branch(index) => {
                let node = &nodes[index as usize];
                let (costs, mut hits) = test(&node.boxes, limit);
                if hits != 0 {
                    let take = |hits: &mut u32| {
                        let lane = hits.trailing_zeros() as usize % 4;
                        *hits &= *hits - 1;
                        (node.links[lane], costs.lane(lane))
                    };
                    next = take(&mut hits);
                    // The cheapest so far stays in hand.
                    while hits != 0 {
                        let other = take(&mut hits);
                        let is_cheaper = other.1 < next.1;
                        waiting[count % CAPACITY] = core::hint::select_unpredictable(is_cheaper, next, other);
                        fetch(nodes, waiting[count % CAPACITY].0);
                        next = core::hint::select_unpredictable(is_cheaper, other, next);
                        count += 1;
                    }
                    continue;
                }
            }
        }
        loop {
            let Some(top) = count.checked_sub(1) else { return limit };
            (next, count) = (waiting[top % CAPACITY], top);
            if next.1 <= limit {
                break;
            }
        }
    }
}

/// Asks for a branch that has to wait.
#[inline(always)]
fn fetch<S: RealSpace>(nodes: &[Node<S>], link: Link) {
    let is_branch = matches!(link.child(), Child::Branch(_));
    fetch_item(nodes.as_ptr(), core::hint::select_unpredictable(is_branch, link.id(), ROOT));
}
