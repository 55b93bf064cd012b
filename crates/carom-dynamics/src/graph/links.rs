//! For each body, the pairs or the joints that it is an end of.

use crate::bodies::{NONE, chain};
use alloc::vec::Vec;
use carom_math::internal::Grow;
use carom_math::internal::reused;

/// Doubly linked lists in flat arrays: linking and unlinking take constant time, and a body owns no allocation.
#[derive(Default)]
pub(crate) struct Links {
    lists: Vec<List>,
    /// Link `i` has the ends `2i` and `2i + 1`.
    ends: Vec<End>,
}

reused!([] Links { lists, ends });

#[derive(Clone, Copy)]
struct List {
    first: u32,
    len: u32,
}

#[derive(Clone, Copy)]
struct End {
    body: u32,
    previous: u32,
    next: u32,
}

const EMPTY: List = List { first: NONE, len: 0 };

impl Links {
    pub fn insert(&mut self, link: u32, bodies: [u32; 2]) {
        let unused = End { body: NONE, previous: NONE, next: NONE };
        self.ends.grow_to(2 * link + 1, unused);
        self.lists.grow_to(bodies[0].max(bodies[1]), EMPTY);
        for (end, body) in (2 * link..).zip(bodies) {
            let list = &mut self.lists[body as usize];
            self.ends[end as usize] = End { body, previous: NONE, next: list.first };
            if let Some(next) = self.ends.get_mut(list.first as usize) {
                next.previous = end;
            }
            *list = List { first: end, len: list.len + 1 };
        }
    }

    pub fn remove(&mut self, link: u32) {
        for end in [2 * link, 2 * link + 1] {
            let End { body, previous, next } = self.ends[end as usize];
            let list = &mut self.lists[body as usize];
            list.len -= 1;
            *self.ends.get_mut(previous as usize).map_or(&mut list.first, |previous| &mut previous.next) = next;
            if let Some(next) = self.ends.get_mut(next as usize) {
                next.previous = previous;
            }
        }
    }

    #[inline(always)]
    pub fn bodies(&self, link: u32) -> [u32; 2] {
        [self.ends[2 * link as usize].body, self.ends[2 * link as usize + 1].body]
    }

    /// Each link of `body`, with the body at its other end.
    #[inline(always)]
    pub fn of(&self, body: u32) -> impl Iterator<Item = (u32, u32)> {
        let ends = chain(self.list(body).first, |end| self.ends[end as usize].next);
        ends.map(|end| (end / 2, self.ends[end as usize ^ 1].body))
    }

    pub fn first_of(&self, body: u32) -> Option<(u32, u32)> {
        self.of(body).next()
    }

    /// The links between two bodies.
    #[inline(always)]
    pub fn between(&self, [a, b]: [u32; 2]) -> impl Iterator<Item = u32> {
        let (from, to) = if self.list(a).len <= self.list(b).len { (a, b) } else { (b, a) };
        self.of(from).filter(move |&(_, other)| other == to).map(|(link, _)| link)
    }

    /// All links, in an order in which inserting them gives every body the list that it has.
    #[cfg(feature = "serde")]
    pub fn oldest_first(&self) -> Vec<u32> {
        // A link that is first in both its lists is newer than all that it shares a body with.
        let (mut left, mut order) = (self.clone(), Vec::new());
        let mut unseen: Vec<u32> = (0..self.lists.len() as u32).collect();
        while let Some(body) = unseen.pop() {
            let newest = left.first_of(body).filter(|&(link, other)| left.first_of(other) == Some((link, body)));
            if let Some((link, other)) = newest {
                left.remove(link);
                order.push(link);
                unseen.extend([body, other]);
            }
        }
        order.reverse();
        order
    }

    #[inline(always)]
    fn list(&self, body: u32) -> List {
        self.lists.get(body as usize).copied().unwrap_or(EMPTY)
    }
}
