//! What the indexes promise of their cells and their memory.

use crate::boxes::*;
use carom_broad::D3;
use carom_broad::d3::*;

fn scattered(count: u64) -> impl Iterator<Item = (u64, Aabb)> {
    let mut random = Random(5);
    (0..count).map(move |key| {
        let min = [(); 3].map(|()| random.unit() * 63.0);
        (key, between(min, min.map(|low| low + 0.5)))
    })
}

fn cells(index: &impl SpatialIndex<D3<f32>, u64>) -> Vec<(Aabb, u32)> {
    let mut cells = Vec::new();
    index.for_each_cell(|bounds, depth| cells.push((bounds, depth)));
    cells
}

#[test]
fn every_box_meets_a_cell_that_is_listed() {
    fn check<I: SpatialIndex<D3<f32>, u64>>() {
        let index = I::from_boxes(scattered(600).chain([(600, between([1e9; 3], [2e9; 3]))])).unwrap();
        let listed = cells(&index);
        assert!(index.iter().all(|(_, bounds)| listed.iter().any(|cell| cell.0.overlaps(bounds))));
        assert!(cells(&I::from_boxes(scattered(0)).unwrap()).is_empty());
    }
    with_each_editable!(D3<f32> => check::<_>());
    check::<StaticTree<u64>>();
}

#[test]
fn an_octree_keeps_its_limits_and_merges_again() {
    let limits = Subdivision::default().root(between([0.0; 3], [64.0; 3])).leaf_capacity(4);
    let filled = |limits| {
        let mut tree = Octree::new(limits).unwrap();
        scattered(2000).for_each(|(key, bounds)| tree.insert(key, bounds).unwrap());
        tree
    };
    let depth = |tree: &Octree<u64>| cells(tree).iter().map(|cell| cell.1).max();
    assert_eq!(depth(&filled(limits.max_depth(2))), Some(2));
    assert_eq!(depth(&filled(limits.min_cell_size(8.0))), Some(3));

    let mut tree = filled(limits);
    let listed = cells(&tree);
    let leaves = (0..listed.len()).filter(|&at| listed.get(at + 1).is_none_or(|next| next.1 <= listed[at].1));
    let centers: Vec<_> = tree.iter().map(|item| item.1.center()).collect();
    assert_eq!(
        leaves.map(|at| centers.iter().filter(|&&center| listed[at].0.contains_point(center)).count()).max(),
        Some(4)
    );

    // Too few go for the tree to be built anew, so this is merging.
    (800..2000).for_each(|key| _ = tree.remove(key).unwrap());
    assert!(cells(&tree).len() < listed.len() * 3 / 4);
    (2..800).for_each(|key| _ = tree.remove(key).unwrap());
    assert_eq!(cells(&tree), [(between([0.0; 3], [64.0; 3]), 0)]);
}

#[test]
fn a_box_or_a_query_over_countless_cells_costs_no_more_than_another() {
    let (mut hash, vast) = (SpatialHash::new(1.0).unwrap(), between([-1e8; 3], [1e8; 3]));
    hash.insert_many(scattered(100).chain([(100, between([9e7; 3], [9e7; 3]))])).unwrap();
    let (mut hash, mut other) = (hash.clone(), hash.clone());
    other.insert(u64::MAX, between([0.0; 3], [2.0; 3])).unwrap();
    hash.insert(u64::MAX, vast).unwrap();
    assert_eq!(hash.heap_bytes(), other.heap_bytes());

    let mut found = Vec::new();
    hash.overlaps(vast, &mut found).unwrap();
    assert_eq!(found.len(), 102);
    hash.remove(u64::MAX).unwrap();
    assert_eq!(hash.nearest([8e7, 8e7, 8e7]).unwrap().map(|found| found.key), Some(100));
}

#[test]
fn memory_is_given_back_when_most_boxes_go() {
    fn check<I: EditableIndex<D3<f32>, u64>>() {
        let mut index = I::from_boxes(scattered(5000)).unwrap();
        let full = index.heap_bytes();
        (100..5000).for_each(|key| _ = index.remove(key).unwrap());
        assert!(index.heap_bytes() < full / 5);
    }
    with_each_editable!(D3<f32> => check::<_>());
}

#[test]
fn a_tree_takes_at_most_100_bytes_a_box_however_it_was_filled() {
    fn check<I: EditableIndex<D3<f32>, u32>>() {
        let mut tree = I::default();
        for (key, bounds) in scattered(20_000) {
            tree.insert((key as u32).wrapping_mul(2_654_435_761), bounds).unwrap();
            assert!(key < 2000 || tree.heap_bytes() <= 100 * tree.len(), "{} for {key}", tree.heap_bytes());
        }
    }
    check::<DynamicTree>();
    check::<Octree>();
}
