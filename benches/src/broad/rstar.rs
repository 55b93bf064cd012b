//! The R*-tree of `rstar`. It casts no rays, and is loaded anew when all boxes move.

use anyhow::{Context, Result};
use carom_broad::d3::{Aabb, Ray, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, ParentNode, RTree, RTreeNode};

use super::indexes::{Built, Index, counted};

type Item = GeomWithData<Rectangle<[f32; 3]>, u32>;

#[derive(Clone)]
struct Rstar {
    tree: RTree<Item>,
    /// An item is removed by its old box.
    items: Vec<Item>,
}

pub fn build(boxes: &[Aabb]) -> Built {
    Ok(Box::new(Rstar::new(boxes)))
}

impl Rstar {
    fn new(boxes: &[Aabb]) -> Self {
        let items: Vec<_> = boxes.iter().zip(0..).map(|(&bounds, key)| item(key, bounds)).collect();
        Self { tree: RTree::bulk_load(items.clone()), items }
    }
}

fn envelope(bounds: Aabb) -> AABB<[f32; 3]> {
    AABB::from_corners(bounds.min().into(), bounds.max().into())
}

fn item(key: u32, bounds: Aabb) -> Item {
    Item::new(Rectangle::from_aabb(envelope(bounds)), key)
}

/// It leaves out the room that lists have to spare.
fn bytes_below(node: &ParentNode<Item>) -> usize {
    let below = |child: &RTreeNode<Item>| if let RTreeNode::Parent(parent) = child { bytes_below(parent) } else { 0 };
    size_of_val(node.children()) + node.children().iter().map(below).sum::<usize>()
}

impl Index for Rstar {
    fn copy(&self) -> Box<dyn Index> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        bytes_below(self.tree.root())
    }

    fn pairs(&self) -> usize {
        let both_ways = self.tree.intersection_candidates_with_other_tree(&self.tree);
        both_ways.filter(|(a, b)| a.data < b.data).map(|(a, b)| counted([a.data, b.data])).sum()
    }

    fn overlaps(&self, window: Aabb) -> usize {
        let mut count = 0;
        _ = self.tree.locate_in_envelope_intersecting_int(envelope(window), |item| {
            count += counted(item.data);
            std::ops::ControlFlow::<()>::Continue(())
        });
        count
    }

    fn cast_ray(&self, _: Ray) -> Option<f32> {
        None
    }

    fn nearest(&self, point: Vec3) -> Option<f32> {
        self.tree.nearest_neighbor_with_distance_2(point.into()).map(|(_, square)| square.sqrt())
    }

    fn move_some(&mut self, keys: &[u32], boxes: &[Aabb]) -> Result<()> {
        for (&key, &bounds) in keys.iter().zip(boxes) {
            let old = std::mem::replace(&mut self.items[key as usize], item(key, bounds));
            self.tree.remove(&old).context("rstar has lost a box")?;
            self.tree.insert(self.items[key as usize]);
        }
        Ok(())
    }

    fn move_all(&mut self, boxes: &[Aabb]) -> Result<()> {
        *self = Self::new(boxes);
        Ok(())
    }
}
