use crate::boxes::*;
use carom_broad::internal::DynamicTree;
use carom_math::{D2, D3, RealSpace};
use carom_shapes::Aabb;

/// A tree, and beside it the boxes that it must hold.
struct Mirrored<S: RealSpace> {
    tree: DynamicTree<S>,
    boxes: Vec<Option<Aabb<S>>>,
}

impl<S: RealSpace> Mirrored<S> {
    fn new(keys: usize) -> Self {
        Self { tree: DynamicTree::default(), boxes: vec![None; keys] }
    }

    fn of(boxes: &[Aabb<S>]) -> Self {
        let mut mirrored = Self::new(boxes.len());
        (0..).zip(boxes).for_each(|(key, &bounds)| mirrored.insert(key, bounds));
        mirrored
    }

    fn insert(&mut self, key: u32, bounds: Aabb<S>) {
        self.tree.insert(key, bounds);
        self.boxes[key as usize] = Some(bounds);
    }

    fn set_bounds(&mut self, key: u32, bounds: Aabb<S>) {
        self.tree.set_bounds(key, bounds);
        self.boxes[key as usize] = Some(bounds);
    }

    fn remove(&mut self, key: u32) {
        self.tree.remove(key);
        self.boxes[key as usize] = None;
    }

    fn agrees_on(&self, query: Aabb<S>) -> bool {
        found(|visit| self.tree.for_each_overlap(query, visit)) == brute_force(&self.boxes, query)
    }

    fn agrees(&self) -> bool {
        let queries = self.boxes.iter().step_by(1 + self.boxes.len() / 128).flatten().copied();
        queries.chain([between([-3e38; 3], [3e38; 3])]).all(|query| self.agrees_on(query))
    }
}

#[test]
fn the_tree_is_right_after_every_random_edit() {
    fn property<S: RealSpace>(edits: Vec<(u8, u8, [u8; 3])>) -> bool {
        let mut mirrored = Mirrored::<S>::new(256);
        (0..3).flat_map(|round| edits.iter().map(move |edit| (round, edit))).all(|(round, &(kind, key, bytes))| {
            let (key, bounds) = (u32::from(key), on_lattice(bytes.map(|byte| byte.wrapping_add(round))));
            match kind.wrapping_add(round) % 8 {
                0..2 => mirrored.insert(key, bounds),
                2..5 => mirrored.set_bounds(key, bounds),
                5..7 => mirrored.remove(key),
                _ => mirrored.tree.optimize(),
            }
            mirrored.agrees_on(bounds) && mirrored.agrees_on(between([0.0; 3], [40.0; 3]))
        }) && mirrored.agrees()
    }
    for property in [property::<D2<f32>>, property::<D3<f32>>, property::<D2<f64>>, property::<D3<f64>>] {
        check(property);
    }
}

#[test]
fn boxes_that_mix_for_many_steps_are_found_before_and_after_upkeep() {
    let at = |key: u32, step: u32| {
        let min =
            [3, 5, 7].map(|prime| 10.0 * libm::sin(f64::from(key * prime) + f64::from(step * (key % prime)) / 90.0));
        between::<D3<f32>>(min, min.map(|low| low + 1.5))
    };
    let mut mirrored = Mirrored::new(1500);
    for step in 0..200 {
        (0..1500).filter(|key| (key + step) % 3 != 0).for_each(|key| mirrored.set_bounds(key, at(key, step)));
        mirrored.remove(step * 7);
        assert!(step % 10 != 0 || mirrored.agrees());
        mirrored.tree.optimize();
        assert!(step % 10 != 1 || mirrored.agrees());
    }
}

#[test]
fn awkward_boxes_are_found_exactly() {
    for boxes in awkward_sequences::<D3<f32>>(10_000) {
        let mut mirrored = Mirrored::of(&boxes);
        assert!(mirrored.agrees());
        (0..5_000).for_each(|key| mirrored.remove(key * 2));
        mirrored.tree.optimize();
        assert!(mirrored.agrees());
    }
}

#[test]
fn shared_borders_and_overflowing_areas_lose_no_pair() {
    let mut mirrored = Mirrored::of(&borders_and_far_boxes::<D3<f32>>());
    assert!(mirrored.agrees());
    mirrored.tree.optimize();
    assert!(mirrored.agrees());
}

#[test]
fn a_tree_that_shrinks_to_nothing_keeps_no_stale_leaf() {
    let mut mirrored = Mirrored::<D3<f32>>::new(16);
    for stride in [1, 15, 7, 1, 15, 7] {
        for (key, x) in (0..16).map(|key| (key, f64::from(2 * key))) {
            mirrored.insert(key, between([x, 0.0, 0.0], [x + 1.0, 1.0, 1.0]));
        }
        for removed in 0..16 {
            mirrored.remove(removed * stride % 16);
            assert!(mirrored.agrees());
            if removed >= 14 {
                mirrored.tree.optimize();
                assert!(mirrored.agrees());
            }
        }
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let bounds = |seed: u32| on_lattice::<D2<f32>>([7, 13, 29].map(|prime| (seed * prime % 251) as u8));
    let run = |tree: &mut DynamicTree<D2<f32>>, shift: u32| {
        (0..500).for_each(|key| tree.set_bounds(key, bounds(key + shift)));
        tree.optimize();
        let mut order = Vec::new();
        tree.for_each_overlap(between([0.0; 3], [40.0; 3]), |key| order.push(key));
        order
    };
    let (mut original, mut copy) = (DynamicTree::default(), DynamicTree::default());
    run(&mut original, 0);
    run(&mut copy, 9);
    copy.clone_from(&original);
    assert_eq!(run(&mut original, 1), run(&mut copy, 1));
}
