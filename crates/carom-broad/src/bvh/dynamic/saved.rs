//! The branches of a tree as bytes. They decide in which order searches find things, and when they are rebuilt.

use super::{DynamicBvh, Record};
use crate::bvh::node::{Child, ROOT, Slot};
use carom_math::{Packed, RealSpace};
use carom_shapes::Aabb;
use carom_shapes::internal::{Loaded, Reader, Writer};

/// No tree grows higher, and searches have room for this.
const MOST_LEVELS: u32 = 40;

/// What a lane holds. A leaf has its key added.
const VACANT: u32 = 0;
const BRANCH: u32 = 1;
const LEAF: u32 = 2;

impl<S: RealSpace> DynamicBvh<S> {
    /// Writes all but the boxes of the leaves.
    pub fn save(&self, out: &mut Writer) {
        out.option((!self.bvh.nodes.is_empty()).then_some(ROOT), |out, root| self.save_node(root, out));
    }

    fn save_node(&self, index: u32, out: &mut Writer) {
        let (node, Record { stale, wear, .. }) = (&self.bvh.nodes[index as usize], self.records[index as usize]);
        for lane in 0..4 {
            match node.child(lane) {
                _ if node.occupied() >> lane & 1 == 0 => out.whole(VACANT),
                Child::Leaf(key) => out.whole(LEAF + key),
                Child::Branch(branch) => {
                    out.whole(BRANCH);
                    self.save_node(branch, out);
                    out.unlike(self.bvh.nodes[branch as usize].bounds(), node.boxes.lane(lane));
                }
            }
        }
        out.whole(stale);
        out.whole(wear);
    }

    /// Takes the saved branches, which must hold just the keys that this tree has. `bounds` gives their boxes.
    pub fn load(&mut self, bounds: &dyn Fn(u32) -> Aabb<S>, input: &mut Reader<'_>) -> Loaded<()> {
        let mut tree = Self { slots: alloc::vec![Slot::NONE; self.slots.len()], ..Self::default() };
        input.option(|input| tree.load_node(MOST_LEVELS, bounds, self, input))?;
        input.require(self.records.first().is_none_or(|root| root.size == 0), "a tree lacks some of its leaves")?;
        *self = tree;
        Ok(())
    }

    /// Each leaf is struck off the `old` tree.
    fn load_node(
        &mut self,
        levels: u32,
        bounds: &dyn Fn(u32) -> Aabb<S>,
        old: &mut Self,
        input: &mut Reader<'_>,
    ) -> Loaded<u32> {
        input.require(levels > 0, "a tree is too high")?;
        let index = self.allocate();
        for slot in (0..4).map(|lane| Slot::new(index, lane)) {
            match input.whole()? {
                VACANT => {}
                BRANCH => {
                    let branch = self.load_node(levels - 1, bounds, old, input)?;
                    let node = self.bvh.nodes[branch as usize];
                    let around = input.bounds(node.bounds())?;
                    let is_branch = node.occupied().count_ones() > 1 && around.contains(node.bounds());
                    input.require(is_branch, "a tree's branch does not hold two children")?;
                    self.attach(slot, Child::Branch(branch), around);
                }
                leaf => {
                    let key = leaf - LEAF;
                    input.require(old.slot_of(key).is_some(), format_args!("a tree has no leaf {key} left"))?;
                    old.slots[key as usize] = Slot::NONE;
                    old.records[ROOT as usize].size -= 1;
                    self.attach(slot, Child::Leaf(key), bounds(key));
                }
            }
        }
        self.recount(index);
        let record = &mut self.records[index as usize];
        (record.stale, record.wear) = (input.below(16, "a node's stale lanes")? as u8, input.whole()?);
        Ok(index)
    }
}
