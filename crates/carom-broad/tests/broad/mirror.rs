//! Holds an index against a plain map of the boxes that it must have.

use carom_broad::{Found, Frustum, IndexSpace, SpatialIndex};
use carom_math::{Linear, Packed, Scalar, Vector};
use carom_shapes::{Aabb, BoundingBall, Plane, Ray};
use std::any::type_name;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

pub type Boxes<S> = BTreeMap<u64, Aabb<S>>;

fn keys_where<S: IndexSpace>(boxes: &Boxes<S>, test: &dyn Fn(Aabb<S>) -> bool) -> Vec<u64> {
    boxes.iter().filter(|&(_, &bounds)| test(bounds)).map(|(&key, _)| key).collect()
}

fn ranked<S: IndexSpace>(boxes: &Boxes<S>, distance: &dyn Fn(Aabb<S>) -> Option<S::Scalar>) -> Vec<(S::Scalar, u64)> {
    let mut all: Vec<_> = boxes.iter().filter_map(|(&key, &bounds)| Some((distance(bounds)?, key))).collect();
    all.sort_by(|a, b| a.partial_cmp(b).unwrap());
    all
}

fn plain<T: Copy>(found: &[Found<T, u64>]) -> Vec<(T, u64)> {
    found.iter().map(|found| (found.distance, found.key)).collect()
}

pub fn sorted<T: Ord + Clone>(list: &[T]) -> Vec<T> {
    let mut list = list.to_vec();
    list.sort();
    list
}

/// Puts every kind of query to `index`, in and about the box `query` and along `direction`.
pub fn check_queries<S: IndexSpace, I: SpatialIndex<S, u64>>(
    index: &I,
    boxes: &Boxes<S>,
    query: Aabb<S>,
    direction: S::Vector,
) {
    let (name, point, mut keys) = (type_name::<I>(), query.min(), vec![99]);
    index.overlaps(query, &mut keys).unwrap();
    assert_eq!(sorted(&keys), keys_where(boxes, &|bounds| bounds.overlaps(query)), "{name}: {query:?}");
    let mut seen = Vec::new();
    let flow = index.for_each_overlap(query, |key| {
        seen.push(key);
        if seen.len() == 2 { ControlFlow::Break(key) } else { ControlFlow::Continue(()) }
    });
    assert!(flow.unwrap().break_value() == keys.get(1).copied() && seen == keys[..keys.len().min(2)], "{name}");

    let radius = query.half_extents().max_element().at_most(Scalar::of(1e18));
    let ball = BoundingBall::<S>::new(point, radius).unwrap();
    index.overlaps(ball, &mut keys).unwrap();
    assert_eq!(sorted(&keys), keys_where(boxes, &|bounds| ball.overlaps_aabb(bounds)), "{name}: {ball:?}");

    let planes = [
        Plane::<S>::new(point, direction).unwrap(),
        Plane::new(query.max(), -S::Vector::along(0, Scalar::ONE)).unwrap(),
    ];
    index.overlaps(&Frustum::from_planes(planes).unwrap(), &mut keys).unwrap();
    let corner = |bounds: Aabb<S>, bits: usize| {
        S::Vector::from_fields(|axis| bounds.fields()[axis + (bits >> axis & 1) * S::DIM])
    };
    let half = S::Scalar::of(0.5);
    let is_behind = |bounds, plane: &Plane<S>| {
        (0..1 << S::DIM)
            .all(|bits| plane.normal().dot(corner(bounds, bits) * half - plane.origin() * half) < Scalar::ZERO)
    };
    assert_eq!(
        sorted(&keys),
        keys_where(boxes, &|bounds| !planes.iter().any(|plane| is_behind(bounds, plane))),
        "{name}: {planes:?}"
    );

    let (endless, mut found) = (Ray::<S>::new(point, direction).unwrap(), Vec::new());
    let odd =
        |ranked: &[(S::Scalar, u64)]| ranked.iter().copied().find(|hit| hit.1 % 2 == 1).into_iter().collect::<Vec<_>>();
    for ray in [endless, endless.with_max_distance(radius).unwrap()] {
        let hits = ranked(boxes, &|bounds| bounds.ray_distance(ray));
        index.cast_ray_all(ray, &mut found);
        assert_eq!(plain(&found), hits, "{name}: {ray:?}");
        assert_eq!(plain(index.cast_ray(ray).as_slice()), hits[..hits.len().min(1)], "{name}: {ray:?}");
        let first_odd = index.cast_ray_with(ray, |key| boxes[&key].ray_distance(ray).filter(|_| key % 2 == 1));
        assert_eq!(plain(first_odd.as_slice()), odd(&hits), "{name}: {ray:?}");
    }

    let neighbors = ranked(boxes, &|bounds| Some(bounds.distance(point)));
    for k in [0, 5, 70, usize::MAX] {
        index.nearest_k(point, k, &mut found).unwrap();
        assert_eq!(plain(&found), neighbors[..neighbors.len().min(k)], "{name}: {k} nearest to {point:?}");
    }
    assert_eq!(plain(index.nearest(point).unwrap().as_slice()), neighbors[..neighbors.len().min(1)], "{name}");
    let nearest_odd = index.nearest_with(point, |key| (key % 2 == 1).then(|| boxes[&key].distance(point))).unwrap();
    assert_eq!(plain(nearest_odd.as_slice()), odd(&neighbors), "{name}: {point:?}");
}

/// Checks what `index` holds, and its pairs, which it returns.
pub fn check_contents<S: IndexSpace, I: SpatialIndex<S, u64>>(index: &I, boxes: &Boxes<S>) -> Vec<[u64; 2]> {
    let name = type_name::<I>();
    assert!(index.len() == boxes.len() && index.iter().collect::<Boxes<S>>() == *boxes, "{name}");
    assert!(boxes.iter().all(|(&key, &bounds)| index.get(key) == Some(bounds)), "{name}");

    let (list, mut pairs) = (Vec::from_iter(boxes), vec![[0, 0]]);
    let partners = |first: usize| {
        let (&a, &bounds) = list[first];
        list[first + 1..].iter().filter(move |other| other.1.overlaps(bounds)).map(move |other| [a, *other.0])
    };
    index.pairs(&mut pairs);
    assert!(sorted(&pairs).into_iter().eq((0..list.len()).flat_map(partners)), "{name}");
    let mut visits = 0;
    let first = index.for_each_pair(|a, b| {
        visits += 1;
        ControlFlow::Break([a, b])
    });
    assert!(first.break_value() == pairs.first().copied() && visits <= 1, "{name}");
    sorted(&pairs)
}
