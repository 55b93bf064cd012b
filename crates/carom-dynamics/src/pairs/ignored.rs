//! Pairs of bodies that the user has told to ignore each other.

use crate::graph::Links;
use carom_math::internal::reused;
use carom_narrow::internal::Slots;

#[derive(Default)]
pub(crate) struct Ignored {
    slots: Slots<()>,
    links: Links,
}

reused!([] Ignored { slots, links });

impl Ignored {
    #[inline]
    pub fn contains(&self, ends: [u32; 2]) -> bool {
        self.links.between(ends).next().is_some()
    }

    pub fn set(&mut self, ends: [u32; 2], ignored: bool) {
        let known = self.links.between(ends).next();
        match known {
            None if ignored => self.links.insert(self.slots.insert(()), ends),
            Some(link) if !ignored => {
                self.links.remove(link);
                self.slots.remove(link);
            }
            _ => {}
        }
    }

    #[cfg(feature = "serde")]
    pub fn iter(&self) -> impl Iterator<Item = [u32; 2]> {
        self.links.oldest_first().into_iter().map(|link| self.links.bodies(link))
    }

    pub fn forget(&mut self, body: u32) {
        while let Some((_, other)) = self.links.first_of(body) {
            self.set([body, other], false);
        }
    }
}
