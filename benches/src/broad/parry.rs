//! Parry's `Bvh`, with no margin around its leaves.

use std::cell::RefCell;

use anyhow::Result;
use carom_broad::d3::{Aabb, Ray, Vec3};
use parry3d::bounding_volume::Aabb as TheirAabb;
use parry3d::math::Vector;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{PointQuery, RayCast};

use super::indexes::{Built, Index, counted};

/// The tree is optimized on one in this many of the frames in which all boxes move.
const FRAMES_PER_OPTIMIZATION: u32 = 8;

#[derive(Clone)]
struct Parry {
    tree: Bvh,
    workspace: RefCell<BvhWorkspace>,
    frames: u32,
}

pub fn build(boxes: &[Aabb]) -> Built {
    let tree = Bvh::from_iter(BvhBuildStrategy::default(), boxes.iter().map(theirs).enumerate());
    Ok(Box::new(Parry { tree, workspace: RefCell::default(), frames: 0 }))
}

fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn theirs(bounds: &Aabb) -> TheirAabb {
    TheirAabb::new(vector(bounds.min()), vector(bounds.max()))
}

impl Index for Parry {
    fn copy(&self) -> Box<dyn Index> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        self.tree.heap_memory_size()
    }

    fn pairs(&self) -> usize {
        let mut count = 0;
        self.tree
            .traverse_bvtt_single_tree::<false>(&mut self.workspace.borrow_mut(), &mut |a, b| count += counted([a, b]));
        count
    }

    fn overlaps(&self, window: Aabb) -> usize {
        self.tree.intersect_aabb(&theirs(&window)).map(counted).sum()
    }

    fn cast_ray(&self, ray: Ray) -> Option<f32> {
        let ray = parry3d::query::Ray::new(vector(ray.origin()), vector(ray.direction()));
        let hit = |key, limit| self.tree.leaf_node(key)?.aabb().cast_local_ray(&ray, limit, true);
        self.tree.cast_ray(&ray, f32::MAX, hit).map(|(_, distance)| distance)
    }

    fn nearest(&self, point: Vec3) -> Option<f32> {
        let project = |key, _| Some(self.tree.leaf_node(key)?.aabb().project_local_point(vector(point), true));
        self.tree.project_point(vector(point), f32::MAX, project).map(|(_, (distance, _))| distance)
    }

    fn move_some(&mut self, keys: &[u32], boxes: &[Aabb]) -> Result<()> {
        keys.iter().zip(boxes).for_each(|(&key, bounds)| self.tree.insert(theirs(bounds), key));
        Ok(())
    }

    fn move_all(&mut self, boxes: &[Aabb]) -> Result<()> {
        for (bounds, key) in boxes.iter().zip(0..) {
            self.tree.insert_or_update_partially(theirs(bounds), key, 0.0);
        }
        self.frames += 1;
        if self.frames.is_multiple_of(FRAMES_PER_OPTIMIZATION) {
            self.tree.optimize_incremental(self.workspace.get_mut());
        }
        self.tree.refit(self.workspace.get_mut());
        Ok(())
    }
}
