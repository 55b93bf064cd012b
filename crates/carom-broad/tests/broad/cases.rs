//! Inputs on which other libraries have gone wrong.

use crate::boxes::*;
use crate::mirror::*;
use carom_broad::d3::*;
use carom_broad::{D2, D3};

type Space = D3<f32>;

#[test]
fn shared_borders_and_far_boxes_lose_no_pair() {
    fn check<I: EditableIndex<Space, u64>>(mut index: I) {
        let mut boxes = Boxes::new();
        let mut expected: Vec<_> = (0..99).chain([100]).map(|key| [key, key + 1]).collect();
        for (key, bounds) in (0..).zip(borders_and_far_boxes()) {
            if key == 103 {
                assert_eq!(check_contents(&index, &boxes), expected);
            }
            index.insert(key, bounds).unwrap();
            boxes.insert(key, bounds);
        }
        expected.extend((0..103).map(|key| [key, 103]));
        assert_eq!(check_contents(&index, &boxes), sorted(&expected));
        assert_eq!(check_contents(&I::from_boxes(boxes.clone()).unwrap(), &boxes).len(), 203);
        assert_eq!(check_contents(&StaticTree::from_boxes(boxes.clone()).unwrap(), &boxes).len(), 203);
    }
    with_each_editable!(Space => check::<_>(Default::default()));
    // Cells whose borders are those of the boxes.
    check(SpatialHash::new(0.1).unwrap());
    check(UniformGrid::new(Aabb::new([-5.0, 0.0, 0.0], [5.0, 1.0, 1.0]).unwrap(), 0.1).unwrap());
}

#[test]
fn an_index_that_shrinks_to_nothing_keeps_no_stale_box() {
    fn check<I: EditableIndex<Space, u64>>() {
        let (mut index, mut boxes) = (I::default(), Boxes::new());
        let orders: [fn(u64) -> u64; 3] = [|k| k, |k| 15 - k, |k| 7 * k % 16];
        for (order, last) in orders.into_iter().zip([15, 0, 9]).cycle().take(6) {
            boxes.extend(
                (0..16).map(|key| (key, between([2.0 * key as f64, 0.0, 0.0], [2.0 * key as f64 + 1.0, 1.0, 1.0]))),
            );
            boxes.iter().for_each(|(&key, &bounds)| index.insert(key, bounds).unwrap());
            for removed in 0..16 {
                assert!(removed < 15 || index.iter().map(|item| item.0).eq([last]));
                assert_eq!(index.remove(order(removed)).ok(), boxes.remove(&order(removed)));
                check_queries(&index, &boxes, between([-100.0; 3], [100.0; 3]), Vec3::X);
                assert!(check_contents(&index, &boxes).is_empty());
            }
        }
    }
    with_each_editable!(Space => check::<_>());
}

#[test]
fn an_octree_of_points_gives_the_nearest_one_and_its_distance() {
    let points = [0.25, 4.25, -3.25].map(|x| Aabb::new([x, 0.25, 0.25], [x, 0.25, 0.25]).unwrap());
    let mut tree = Octree::<u64>::new(Subdivision::default().leaf_capacity(1).min_cell_size(0.5)).unwrap();
    tree.insert_many((0..).zip(points)).unwrap();
    for (x, key) in [(7.5, 1), (-6.5, 2)] {
        let nearest = tree.nearest([x, 4.5, 0.25]).unwrap().unwrap();
        assert!(nearest.key == key && (nearest.distance - 5.350234).abs() < 1e-5);
    }
}

#[test]
fn a_k_d_tree_takes_equal_points_and_equal_coordinates() {
    let line = (0..100).map(|i| (1000 + i, [5.0, i as f32, 0.0]));
    let all: Vec<_> = (0..1000).map(|key| (key, [1.0, 2.0, 3.0])).chain(line).collect();
    let inserted = |points: &[(u32, [f32; 3])]| {
        let mut tree = KdTree::default();
        points.iter().for_each(|(key, point)| tree.insert(*key, point).unwrap());
        tree
    };
    for tree in [KdTree::from_points(&all).unwrap(), inserted(&all), inserted(&all[1000..])] {
        let nearest = tree.nearest(Vec3::new(5.0, 40.25, 0.0)).unwrap().unwrap();
        assert_eq!((nearest.key, nearest.distance), (1040, 0.25));
        if tree.len() == all.len() {
            let mut found = Vec::new();
            tree.within([1.0, 2.0, 3.0], 0.5, &mut found).unwrap();
            assert!(sorted(&found.iter().map(|found| found.key).collect::<Vec<_>>()).into_iter().eq(0..1000));
            tree.nearest_k([1.0, 2.0, 4.0], 3, &mut found).unwrap();
            assert!(found.len() == 3 && found.iter().all(|found| found.key < 1000 && found.distance == 1.0));
            assert!(found.is_sorted_by(|a, b| a.key < b.key));
        }
    }
}

#[test]
fn a_frustum_keeps_the_points_that_its_matrix_puts_on_the_screen() {
    let random = &mut Random(3);
    let points: Vec<_> = (0..3000).map(|_| Vec3::from([(); 3].map(|()| random.unit() as f32 * 40.0 - 20.0))).collect();
    let tree = StaticTree::<u64>::from_boxes((0..).zip(points.iter().map(|&at| Aabb::new(at, at).unwrap()))).unwrap();
    let (view, mut found) = (Mat4::look_at([1.0, 2.0, 3.0], [4.0, 0.0, -9.0], Vec3::Y).unwrap(), Vec::new());
    for depth in [DepthRange::ZeroToOne, DepthRange::OneToZero, DepthRange::MinusOneToOne] {
        for far in [15.0, f32::INFINITY] {
            let lens = Mat4::perspective(1.2, 1.5, 4.0, far, depth).unwrap();
            tree.overlaps(&Frustum::from_matrix(lens * view, depth).unwrap(), &mut found).unwrap();
            let is_seen = |key: &u64| {
                let Vec3 { x, y, z } = points[*key as usize];
                let [x, y, z, _] = (view * Vec4::new(x, y, z, 1.0)).to_array();
                let height = -z * libm::tanf(0.6);
                (4.0..far).contains(&-z) && y.abs() < height && x.abs() < 1.5 * height
            };
            assert!(found.len() > 20 && sorted(&found).into_iter().eq((0..3000).filter(is_seen)), "{depth:?}, {far}");
        }
    }

    // A view of 20 by 4 about (10, 0).
    let matrix = Mat3 { columns: [Vec3::new(0.1, 0.0, 0.0), Vec3::new(0.0, 0.5, 0.0), Vec3::new(-1.0, 0.0, 1.0)] };
    let spots = [[1.0, 1.9], [19.0, -1.9], [-1.0, 0.0], [21.0, 0.0], [5.0, 2.1], [5.0, -2.1]];
    let sprites = (0..).zip(spots.map(|at| carom_shapes::Aabb::<D2<f32>>::new(at, at).unwrap()));
    let sprites = carom_broad::d2::FlatScan::<u64>::from_boxes(sprites).unwrap();
    sprites.overlaps(&carom_broad::d2::Frustum::from_matrix(matrix).unwrap(), &mut found).unwrap();
    assert_eq!(found, [0, 1]);
    sprites.overlaps([21.0, 0.0], &mut found).unwrap();
    assert_eq!(found, [3]);
}
