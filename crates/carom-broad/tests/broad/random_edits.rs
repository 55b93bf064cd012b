use crate::boxes::*;
use crate::mirror::*;
use carom_broad::{
    EditableIndex, IndexSpace, Orthtree, SpatialHash, SpatialIndex, StaticTree, Subdivision, UniformGrid,
};
use carom_math::{D2, D3, Packed, Scalar};
use carom_shapes::Aabb;
use quickcheck::{Gen, QuickCheck};

type Single = D3<f32>;
type Double = D2<f64>;

/// Mostly small boxes on a lattice, where many touch or are equal. Some are off it, long, or far out.
fn any_box<S: IndexSpace>(random: &mut Random) -> Aabb<S> {
    let (kind, mut min, mut size) = (random.below(40), [0.0; 3], [0.0; 3]);
    for axis in 0..3 {
        (min[axis], size[axis]) = match kind {
            0 => ((random.unit() - 0.5) * 1e12, random.unit() * 1e5),
            1 => (random.unit() * 40.0 - 30.0, random.unit() * 40.0),
            2..6 => (3.0, 0.5),
            6..20 => (random.unit() * 20.0 - 10.0, random.unit()),
            _ => (random.below(40) as f64 * 0.5 - 10.0, random.below(3) as f64 * 0.5),
        };
    }
    between(min, [0, 1, 2].map(|axis| min[axis] + size[axis]))
}

fn moved<S: IndexSpace>(bounds: Aabb<S>, random: &mut Random, reach: f64) -> Aabb<S> {
    let step = S::Vector::from_fields(|_| Scalar::of((random.unit() - 0.5) * reach));
    Aabb::new(bounds.min() + step, bounds.max() + step).unwrap()
}

/// Often along an axis or a diagonal, so that rays graze.
fn any_direction<S: IndexSpace>(random: &mut Random) -> S::Vector {
    let main = random.below(S::DIM);
    let mut rate = |axis| [1.0, -1.0, 0.0, -0.0, random.unit() - 0.5][random.below(if axis == main { 2 } else { 5 })];
    S::Vector::from_fields(|axis| Scalar::of(rate(axis)))
}

/// Fills the index and drains it again, and returns the boxes that it had halfway.
fn edit_and_query<S: IndexSpace, I: EditableIndex<S, u64> + Clone>(mut index: I, seed: u64) -> Boxes<S> {
    let (random, mut boxes, mut halfway) = (&mut Random(seed), Boxes::new(), Boxes::new());
    for round in 0..120 {
        let fresh = |random: &mut Random| (random.0, any_box::<S>(random));
        let (count, reach) = ([1, 1, 8, 60][random.below(4)], [0.1, 3.0][random.below(2)]);
        let keys = Vec::from_iter(boxes.keys().copied());
        let some: Vec<_> = (0..count.min(keys.len())).map(|_| keys[random.below(keys.len())]).collect();
        match random.below(8) + if round < 70 { 0 } else { 3 } {
            0..2 => (0..count).map(|_| fresh(random)).for_each(|(key, bounds)| {
                index.insert(key, bounds).unwrap();
                boxes.insert(key, bounds);
            }),
            2..4 => {
                let new: Vec<_> = (0..count).map(|_| fresh(random)).collect();
                index.insert_many(&new).unwrap();
                boxes.extend(new);
            }
            4 => some.into_iter().for_each(|key| {
                let bounds = if key % 4 == 0 { any_box(random) } else { moved(boxes[&key], random, reach) };
                index.update(key, bounds).unwrap();
                boxes.insert(key, bounds);
            }),
            5 => {
                let moves: Vec<_> = some.into_iter().map(|key| (key, moved(boxes[&key], random, reach))).collect();
                index.update_many(&moves).unwrap();
                boxes.extend(moves);
            }
            6 => {
                boxes.values_mut().for_each(|bounds| *bounds = moved(*bounds, random, reach));
                index.update_all(|key| boxes[&key]).unwrap();
            }
            _ => some.into_iter().for_each(|key| assert_eq!(index.remove(key).ok(), boxes.remove(&key))),
        }
        check_queries(&index, &boxes, any_box(random), any_direction::<S>(random));
        if round % 6 == 0 {
            check_contents(&index, &boxes);
        }
        if round == 60 {
            (index, halfway) = (index.clone(), boxes.clone());
        }
    }
    index.clear();
    check_contents(&index, &Boxes::new());
    halfway
}

#[test]
fn every_index_agrees_with_brute_force_after_random_edits() {
    fn by_default<S: IndexSpace, I: EditableIndex<S, u64> + Clone>(seed: u64) {
        edit_and_query(I::default(), seed);
    }
    fn property<S: IndexSpace>(seed: u64) {
        with_each_editable!(S => by_default::<S, _>(seed));

        // Options that leave many boxes outside, or larger than a cell.
        let (random, region) = (&mut Random(seed), between::<S>([-6.0; 3], [9.0, 4.0, 7.0]));
        let size = Scalar::of([0.1, 0.5, 0.7, 30.0][random.below(4)]);
        let limits = Subdivision::default().root(region).leaf_capacity(1 + random.below(5) as u32);
        edit_and_query(UniformGrid::new(region, size).unwrap(), seed);
        edit_and_query(SpatialHash::<S, _>::new(size).unwrap(), seed);
        let boxes = edit_and_query(Orthtree::new(limits.max_depth(random.below(9) as u32)).unwrap(), seed);

        let tree = StaticTree::from_boxes(boxes.clone()).unwrap();
        check_contents(&tree, &boxes);
        (0..50).for_each(|_| check_queries(&tree, &boxes, any_box(random), any_direction::<S>(random)));
    }
    let runs = std::env::var("QUICKCHECK_TESTS").map_or(4, |runs| runs.parse().unwrap());
    for property in [property::<Single> as fn(u64), property::<Double>] {
        QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(runs).quickcheck(property);
    }
}

#[test]
fn awkward_boxes_are_found_exactly() {
    fn check<S: IndexSpace, I: EditableIndex<S, u64>>(sequence: &[Aabb<S>]) {
        let (boxes, mut inserted) = ((0..).zip(sequence.iter().copied()).collect::<Boxes<S>>(), I::default());
        boxes.iter().for_each(|(&key, &bounds)| inserted.insert(key, bounds).unwrap());
        let random = &mut Random(1);
        for index in [inserted, I::from_boxes(boxes.clone()).unwrap()] {
            check_contents(&index, &boxes);
            for &query in sequence.iter().step_by(61) {
                check_queries(&index, &boxes, query, any_direction::<S>(random));
            }
        }
    }
    for sequence in awkward_sequences(300) {
        with_each_editable!(Single => check::<Single, _>(&sequence));
    }
    let extremes = [f64::MIN, -1e300, -1e-310, 0.0, 5e-324, 1e-300, 1e250, f64::MAX];
    for range in [0..8, 2..6, 6..8] {
        let points = extremes[range].iter().cycle().take(200).map(|&at| between([at; 3], [at; 3])).collect::<Vec<_>>();
        with_each_editable!(Double => check::<Double, _>(&points));
    }
}
