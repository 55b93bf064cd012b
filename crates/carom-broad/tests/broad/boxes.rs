//! Boxes to fill trees with, and the answers that the trees must give.

use carom_math::{Packed, RealSpace, Scalar};
use carom_shapes::Aabb;
use quickcheck::{Gen, QuickCheck, Testable};

/// Runs a property on the same cases every time.
pub fn check(property: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(400, 1)).tests(30).quickcheck(property);
}

/// The box between two corners, of which 2D drops z.
pub fn between<S: RealSpace>(min: [f64; 3], max: [f64; 3]) -> Aabb<S> {
    let corner = |corner: [f64; 3]| S::Vector::from_fields(|axis| Scalar::of(corner[axis]));
    Aabb::new(corner(min), corner(max)).unwrap()
}

/// A box on a coarse lattice, so that many touch, are equal, or are points.
pub fn on_lattice<S: RealSpace>(bytes: [u8; 3]) -> Aabb<S> {
    between(bytes.map(|byte| f64::from(byte % 32)), bytes.map(|byte| f64::from(byte % 32 + byte / 32)))
}

/// Sequences that make a careless tree deep or its areas overflow.
pub fn awkward_sequences<S: RealSpace>(count: u32) -> [Vec<Aabb<S>>; 5] {
    let sequence = |at: &dyn Fn(f64) -> Aabb<S>| (0..count).map(|index| at(index.into())).collect();
    let power = |i: f64| libm::exp2(i / f64::from(count) * 240.0 - 120.0);
    [
        sequence(&|_| between([1.0; 3], [2.0; 3])),
        sequence(&|i| between([i, 0.0, 0.0], [i + 1.0, 1.0, 1.0])),
        sequence(&|i| between([-i; 3], [i; 3])),
        sequence(&|i| between([power(i); 3], [power(i + 1.0); 3])),
        sequence(&|i| between([-3e38, i, -3e38], [3e38, i + 1.0, 3e38])),
    ]
}

/// A row of boxes that share their borders, two far out, a point further still, and one around everything.
pub fn borders_and_far_boxes<S: RealSpace>() -> Vec<Aabb<S>> {
    let edge = |i: i32| f64::from(0.1 * (i - 50) as f32);
    let row = (0..100).map(|i| between([edge(i), 0.0, 0.0], [edge(i + 1), 0.1, 0.1]));
    let far = [0.0, 64.0].map(|shift| between([1e9 + shift, 0.0, 0.0], [1e9 + shift + 128.0, 1.0, 1.0]));
    row.chain(far).chain([between([-1e20, 0.0, 0.0], [-1e20, 0.0, 0.0]), between([-1e30; 3], [1e30; 3])]).collect()
}

/// What a search visits, in rising order.
pub fn found(search: impl FnOnce(&mut dyn FnMut(u32))) -> Vec<u32> {
    let mut keys = Vec::new();
    search(&mut |key| keys.push(key));
    keys.sort_unstable();
    keys
}

/// The indices of the boxes that are there and overlap `query`.
pub fn brute_force<S: RealSpace>(boxes: &[impl Copy + Into<Option<Aabb<S>>>], query: Aabb<S>) -> Vec<u32> {
    let apart = |a: Aabb<S>, b: Aabb<S>| (0..S::DIM).any(|axis| a.max()[axis] < b.min()[axis]);
    let overlaps = |bounds| !apart(bounds, query) && !apart(query, bounds);
    (0..).zip(boxes).filter(|&(_, &bounds)| bounds.into().is_some_and(overlaps)).map(|(key, _)| key).collect()
}

/// A seeded stream of numbers: a linear congruential generator with Knuth's constants.
pub struct Random(pub u64);

impl Random {
    /// From 0 to 1.
    pub fn unit(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.unit() * end as f64) as usize
    }
}

/// Runs `$test` with the type of each index in `$space` that can be edited in place of `_`.
macro_rules! with_each_editable {
    ($space:ty => $test:ident::<$($first:ident,)? _>($($argument:expr),*)) => {
        $test::<$($first,)? carom_broad::DynamicTree<$space, u64>>($($argument),*);
        $test::<$($first,)? carom_broad::SortAndSweep<$space, u64>>($($argument),*);
        $test::<$($first,)? carom_broad::FlatScan<$space, u64>>($($argument),*);
        $test::<$($first,)? carom_broad::UniformGrid<$space, u64>>($($argument),*);
        $test::<$($first,)? carom_broad::SpatialHash<$space, u64>>($($argument),*);
        $test::<$($first,)? carom_broad::Orthtree<$space, u64>>($($argument),*);
    };
}
pub(crate) use with_each_editable;
