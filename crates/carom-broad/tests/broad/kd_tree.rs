use crate::boxes::Random;
use crate::mirror::sorted;
use carom_broad::{Coordinate, KdTree, Metric, Norm};
use quickcheck::{Gen, QuickCheck};
use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::ops::ControlFlow;

/// The distance by the definition of `metric`, in double precision.
fn distance<T: Coordinate, const N: usize>(metric: &Metric<T, N>, a: [T; N], b: [T; N]) -> f64 {
    let differences = (0..N).map(|axis| {
        let straight = (a[axis].to_f64() - b[axis].to_f64()).abs();
        let around = |period: f64| libm::fmin(straight % period, period - straight % period);
        metric.weights[axis].to_f64()
            * metric.wraps[axis].as_ref().map_or(straight, |range| around((range.end - range.start).to_f64()))
    });
    match metric.norm {
        Norm::Manhattan => differences.sum(),
        Norm::Chebyshev => differences.fold(0.0, libm::fmax),
        _ => differences.map(|difference| difference * difference).sum::<f64>().sqrt(),
    }
}

/// All numbers are small multiples of a quarter, so that distances are exact and many are equal.
fn property<T: Coordinate, const N: usize>(seed: u64) {
    let random = &mut Random(seed);
    let mut metric = Metric::<T, N>::default();
    if random.below(3) > 0 {
        metric.norm = [Norm::Euclidean, Norm::Manhattan, Norm::Chebyshev][random.below(3)];
        metric.weights = [(); N].map(|()| T::of([1.0, 1.0, 0.5, 2.0, 0.0][random.below(5)]));
        metric.wraps = [(); N].map(|()| (random.below(2) == 0).then(|| T::of(-3.0)..T::of(5.0)));
    }
    let any_point = |random: &mut Random| [(); N].map(|()| T::of(random.below(80) as f64 * 0.25 - 10.0));
    let (mut tree, mut points) = (KdTree::new(metric.clone()).unwrap(), BTreeMap::new());
    for round in 0..50 {
        let (count, keys) = ([1, 20, 300][random.below(3)], Vec::from_iter(points.keys().copied()));
        let some: Vec<u64> = (0..count.min(keys.len())).map(|_| keys[random.below(keys.len())]).collect();
        let new: Vec<_> = (0..count).map(|_| (random.0, any_point(random))).collect();
        match random.below(5) + if round < 25 { 0 } else { 3 } {
            0 | 1 => {
                new.iter().for_each(|&(key, point)| tree.insert(key, point).unwrap());
                points.extend(new);
            }
            2 => {
                tree.insert_many(&new).unwrap();
                points.extend(new);
            }
            3 => some.into_iter().zip(new).for_each(|(key, (_, point))| {
                tree.update(key, point).unwrap();
                points.insert(key, point);
            }),
            _ => some.into_iter().for_each(|key| assert_eq!(tree.remove(key).is_ok(), points.remove(&key).is_some())),
        }
        assert!(
            tree.len() == points.len() && tree.iter().all(|(key, point)| distance(&metric, point, points[&key]) == 0.0)
        );
        check_searches(&tree, &points, any_point(random), T::of(random.below(40) as f64 * 0.25));
    }
}

fn check_searches<T: Coordinate, const N: usize>(
    tree: &KdTree<T, u64, N>,
    points: &BTreeMap<u64, [T; N]>,
    query: [T; N],
    radius: T,
) {
    let to = |key: &u64| T::of(distance(tree.metric(), points[key], query));
    let (mut distances, mut found) = (Vec::from_iter(points.keys().map(to)), Vec::new());
    distances.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(
        tree.nearest(query).unwrap().map(|found| [found.distance, to(&found.key)]),
        distances.first().map(|&least| [least; 2])
    );
    for k in [0, 1, 7, 100, usize::MAX] {
        tree.nearest_k(query, k, &mut found).unwrap();
        assert!(found.iter().map(|found| found.distance).eq(distances.iter().copied().take(k)));
        let keys = sorted(&Vec::from_iter(found.iter().map(|found| found.key)));
        assert!(found.iter().all(|found| found.distance == to(&found.key)) && keys.is_sorted_by(|a, b| a < b));
    }

    tree.within(query, radius, &mut found).unwrap();
    let keys = sorted(&Vec::from_iter(found.iter().map(|found| found.key)));
    assert!(keys.iter().eq(points.keys().filter(|key| to(key) <= radius)));
    assert_eq!(tree.for_each_within(query, radius, ControlFlow::Break).unwrap().break_value(), found.first().copied());

    let is_inside = |point: [T; N]| {
        (0..N).all(|axis| {
            let offset = (point[axis] - query[axis]).to_f64();
            (0.0..=radius.to_f64()).contains(&if tree.metric().wraps[axis].is_some() {
                offset.rem_euclid(8.0)
            } else {
                offset
            })
        })
    };
    let mut keys = Vec::new();
    tree.in_box(query, query.map(|low| low + radius), &mut keys).unwrap();
    assert!(sorted(&keys).iter().eq(points.keys().filter(|key| is_inside(points[key]))));
}

#[test]
fn every_search_agrees_with_brute_force_after_random_edits() {
    for property in [property::<f32, 1> as fn(u64), property::<f32, 3>, property::<f64, 2>, property::<f64, 6>] {
        QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(10).quickcheck(property);
    }
}

#[test]
fn angles_wrap_from_pi_to_minus_pi() {
    let (random, metric) = (&mut Random(2), Metric::default().wraps([const { Some(-PI..PI) }; 6]));
    let mut pose = || [(); 6].map(|()| (2.0 * random.unit() - 1.0) * PI);
    let poses: Vec<_> = (0..2000).map(|key| (key, pose())).collect();
    let mut tree = KdTree::<f64, u64, 6>::new(metric.clone()).unwrap();
    tree.insert_many(&poses).unwrap();
    for query in (0..300).map(|_| pose()) {
        let nearest =
            poses.iter().min_by(|a, b| distance(&metric, a.1, query).total_cmp(&distance(&metric, b.1, query)));
        assert_eq!(tree.nearest(query).unwrap().map(|found| found.key), nearest.map(|pose| pose.0));
    }
}
