//! How work and memory grow with the number of boxes. They are counted, not timed.

use crate::boxes::*;
use carom_broad::D3;
use carom_broad::d3::*;
use carom_broad::internal::pair_tests;

/// Boxes at one density, of which one in a hundred is up to 20 times as long as the rest.
fn crowd(count: u64) -> Vec<(u64, Aabb)> {
    let (mut random, side) = (Random(9), 2.5 * libm::cbrt(count as f64));
    let place = |key| {
        let (min, size) =
            ([(); 3].map(|()| random.unit() * side), if key % 100 == 0 { 20.0 * random.unit() } else { 1.0 });
        (key, between(min, min.map(|low| low + size)))
    };
    (0..count).map(place).collect()
}

#[test]
fn from_100_000_to_a_million_boxes_tests_grow_as_n_log_n_and_memory_as_n() {
    fn check<I: SpatialIndex<D3<f32>, u64>>(crowds: &[Vec<(u64, Aabb)>; 2], finds_pairs: bool) {
        let [small, large] = crowds.each_ref().map(|crowd| I::from_boxes(crowd).unwrap());
        let name = std::any::type_name::<I>();
        // How full cells and nodes happen to be moves this by some percent.
        let memory = large.heap_bytes() as f64 / small.heap_bytes() as f64;
        assert!(memory <= 10.0 * 1.1, "{name}: {memory} times the memory");
        if finds_pairs {
            let tests = pair_tests(&large) as f64 / pair_tests(&small) as f64;
            assert!(tests <= 10.0 * 6.0 / 5.0, "{name}: {tests} times the tests");
        }
    }
    let crowds = [100_000, 1_000_000].map(crowd);
    check::<DynamicTree<u64>>(&crowds, true);
    check::<StaticTree<u64>>(&crowds, true);
    check::<UniformGrid<u64>>(&crowds, true);
    check::<SpatialHash<u64>>(&crowds, true);
    check::<Octree<u64>>(&crowds, true);
    check::<SortAndSweep<u64>>(&crowds, false);
    check::<FlatScan<u64>>(&crowds, false);
}
