use crate::boxes::*;
use carom_broad::internal::StaticTree;
use carom_math::{D2, D3, RealSpace, Vec3};
use carom_shapes::Aabb;
use std::ops::ControlFlow;

fn agrees_with_brute_force<S: RealSpace>(boxes: &[Aabb<S>]) -> bool {
    let tree = StaticTree::new(boxes.iter().copied());
    let mut queries = boxes.iter().copied().step_by(1 + boxes.len() / 100).chain([between([-3e38; 3], [3e38; 3])]);
    queries.all(|query| found(|visit| tree.for_each_overlap(query, visit)) == brute_force(boxes, query))
}

#[test]
fn random_boxes_are_found_exactly() {
    fn property<S: RealSpace>(boxes: Vec<[u8; 3]>) -> bool {
        agrees_with_brute_force::<S>(&boxes.into_iter().map(on_lattice).collect::<Vec<_>>())
    }
    for property in [property::<D2<f32>>, property::<D3<f32>>, property::<D2<f64>>, property::<D3<f64>>] {
        check(property);
    }
}

#[test]
fn awkward_boxes_are_found_exactly_at_every_count() {
    for count in (0..70).chain([10_000]) {
        assert!(awkward_sequences::<D2<f32>>(count).iter().all(|boxes| agrees_with_brute_force(boxes)));
        assert!(awkward_sequences::<D3<f32>>(count).iter().all(|boxes| agrees_with_brute_force(boxes)));
    }
}

#[test]
fn shared_borders_and_overflowing_areas_lose_no_pair() {
    let boxes = borders_and_far_boxes::<D3<f32>>();
    let tree = StaticTree::new(boxes.iter().copied());
    let hits: usize = boxes.iter().map(|&query| found(|visit| tree.for_each_overlap(query, visit)).len()).sum();
    // 99 in the row, 1 far out, and 103 with the box around everything; each from both sides, and each box itself.
    assert_eq!(hits, 2 * (99 + 1 + 103) + 104);
}

#[test]
fn ordered_searches_find_the_cheapest_box_and_can_stop() {
    let boxes: Vec<Aabb<D3<f32>>> =
        (0..4000u32).map(|i| on_lattice([7, 13, 29].map(|p| (i * i / p % 251) as u8))).collect();
    let tree = StaticTree::new(boxes.iter().copied());
    assert_eq!(tree.bounds(), boxes.iter().copied().reduce(Aabb::union));
    assert!(tree.heap_bytes() <= 45 * boxes.len(), "{}", tree.heap_bytes());
    let height = |key: u32| -boxes[key as usize].max().y;
    let top = tree.search_nearest(
        0.0,
        |boxes| -boxes.max().y,
        |key, limit| if height(key) < limit { height(key) } else { limit },
    );
    assert_eq!(top, -tree.bounds().unwrap().max().y);
    for sign in [1.0, -1.0] {
        let (origin, along) = (Vec3::new(16.0, 9.0, 20.0), Vec3::new(0.0, -0.0, sign));
        let hits = found(|visit| _ = tree.search_ray(origin, along, 5.5, |key, limit| (visit(key), limit).1));
        let path =
            Aabb::new(origin, origin).unwrap().union(Aabb::new(origin + along * 5.5, origin + along * 5.5).unwrap());
        assert!(!hits.is_empty() && hits == brute_force(&boxes, path));
    }
    let mut visits = 0;
    let flow = tree.try_for_each_overlap(boxes[0], |key| {
        visits += 1;
        ControlFlow::Break(key)
    });
    assert!(flow.is_break() && visits == 1);
}
