//! What the suite asks of an index over boxes, and carom's answers.

use std::hint::black_box;

use anyhow::Result;
use carom_broad::D3;
use carom_broad::d3::*;

/// Boxes are known by their numbers.
pub trait Index {
    fn copy(&self) -> Box<dyn Index>;
    fn bytes(&self) -> usize;
    fn pairs(&self) -> usize;
    fn overlaps(&self, window: Aabb) -> usize;
    /// The distance to the first box.
    fn cast_ray(&self, ray: Ray) -> Option<f32>;
    /// The distance to the nearest box.
    fn nearest(&self, point: Vec3) -> Option<f32>;
    fn move_some(&mut self, keys: &[u32], boxes: &[Aabb]) -> Result<()>;
    fn move_all(&mut self, boxes: &[Aabb]) -> Result<()>;
}

pub type Built = Result<Box<dyn Index>>;

pub struct Engine {
    pub name: &'static str,
    pub build: fn(&[Aabb]) -> Built,
    /// Whether its time for pairs grows faster than n log n.
    pub scans: bool,
}

pub const ENGINES: &[Engine] = &[
    Engine { name: "dynamic", build: editable::<DynamicTree>, scans: false },
    Engine { name: "static", build: built_once, scans: false },
    Engine { name: "grid", build: editable::<UniformGrid>, scans: false },
    Engine { name: "hash", build: editable::<SpatialHash>, scans: false },
    Engine { name: "octree", build: editable::<Octree>, scans: false },
    Engine { name: "sweep", build: editable::<SortAndSweep>, scans: true },
    Engine { name: "scan", build: editable::<FlatScan>, scans: true },
    #[cfg(feature = "parry")]
    Engine { name: "parry", build: super::parry::build, scans: false },
    #[cfg(feature = "rstar")]
    Engine { name: "rstar", build: super::rstar::build, scans: false },
];

type Outcome = Result<(), IndexError>;

/// One of carom's indexes, with every option at its default.
#[derive(Clone)]
struct Ours<I> {
    index: I,
    move_one: fn(&mut I, u32, Aabb) -> Outcome,
    move_all: fn(&mut I, &[Aabb]) -> Outcome,
}

fn over<I: SpatialIndex<D3<f32>, u32>>(boxes: &[Aabb]) -> Result<I, IndexError> {
    I::from_boxes(boxes.iter().enumerate().map(|(key, &bounds)| (key as u32, bounds)))
}

fn editable<I: EditableIndex<D3<f32>, u32> + Clone + 'static>(boxes: &[Aabb]) -> Built {
    let move_all = |index: &mut I, boxes: &[Aabb]| index.update_all(|key| boxes[key as usize]);
    Ok(Box::new(Ours { index: over(boxes)?, move_one: I::update, move_all }))
}

/// It is built anew when all boxes move, and takes no part when few do.
fn built_once(boxes: &[Aabb]) -> Built {
    let move_all = |tree: &mut StaticTree, boxes: &[Aabb]| over(boxes).map(|built| *tree = built);
    Ok(Box::new(Ours { index: over(boxes)?, move_one: |_, _, _| Ok(()), move_all }))
}

impl<I: SpatialIndex<D3<f32>, u32> + Clone + 'static> Index for Ours<I> {
    fn copy(&self) -> Box<dyn Index> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        self.index.heap_bytes()
    }

    fn pairs(&self) -> usize {
        let mut count = 0;
        self.index.for_each_pair(|a, b| count += counted([a, b]));
        count
    }

    fn overlaps(&self, window: Aabb) -> usize {
        let mut count = 0;
        self.index.for_each_overlap(window, |key| count += counted(key)).map_or(usize::MAX, |()| count)
    }

    fn cast_ray(&self, ray: Ray) -> Option<f32> {
        black_box(self.index.cast_ray(ray)).map(|hit| hit.distance)
    }

    fn nearest(&self, point: Vec3) -> Option<f32> {
        black_box(self.index.nearest(point).ok()?).map(|found| found.distance)
    }

    fn move_some(&mut self, keys: &[u32], boxes: &[Aabb]) -> Result<()> {
        Ok(keys.iter().zip(boxes).try_for_each(|(&key, &bounds)| (self.move_one)(&mut self.index, key, bounds))?)
    }

    fn move_all(&mut self, boxes: &[Aabb]) -> Result<()> {
        Ok((self.move_all)(&mut self.index, boxes)?)
    }
}

/// 1, once the optimizer has been kept from dropping the work of finding `result`.
pub fn counted<T>(result: T) -> usize {
    black_box(result);
    1
}
