use crate::boxes::*;
use crate::mirror::*;
use carom_broad::D3;
use carom_broad::d3::*;
use std::fmt::Debug;

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, IndexError>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    fn check<I: EditableIndex<D3<f32>, u64>>() {
        let cube = |x: f64| between([x; 3], [x + 2.0; 3]);
        let boxes: Boxes<_> = (0..40).map(|key| (key, cube(key as f64))).collect();
        let (mut index, lost) =
            (I::from_boxes(boxes.clone()).unwrap(), cube(0.0).transformed(Pose::from([f32::NAN, 0.0, 0.0])));
        assert_refused(index.insert(50, lost), "key 50: a box must have finite corners");
        assert_refused(index.insert(7, cube(9.0)), "key 7 is taken");
        assert_refused(index.insert_many([(50, cube(1.0)), (51, cube(2.0)), (50, cube(3.0))]), "key 50 is taken");
        assert_refused(index.insert_many([(50, cube(1.0)), (51, lost)]), "NaN");
        assert_refused(index.insert_many((100..u64::MAX).map(|key| (key, cube(1.0)))), "at most 268435456 items");
        assert_refused(index.update(50, cube(1.0)), "no key 50");
        assert_refused(index.update(7, lost), "key 7");
        assert_refused(index.update_many([(1, cube(9.0)), (51, cube(9.0))]), "no key 51");
        assert_refused(index.update_all(|key| if key == 39 { lost } else { cube(0.0) }), "key 39");
        assert_refused(index.remove(50), "no key 50");

        let mut found = vec![5];
        assert_refused(index.overlaps(lost, &mut found), "NaN");
        assert_refused(index.overlaps([0.0, f32::INFINITY, 0.0], &mut found), "coordinate 1");
        assert_refused(index.nearest([0.0, 0.0, f32::NAN]), "but is NaN");
        assert_eq!(found, [5]);
        check_contents(&index, &boxes);
        index.insert(50, cube(0.0)).unwrap();
    }
    with_each_editable!(D3<f32> => check::<_>());
}

#[test]
fn options_out_of_range_are_refused() {
    let region = between([0.0; 3], [1000.0; 3]);
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(SpatialHash::<u64>::new(size), "a cell's size");
    }
    assert_refused(UniformGrid::<u64>::new(region, 1.0), "at most 268435456 cells");
    assert_refused(UniformGrid::<u64>::new(region, 1e-30), "cells");
    assert_refused(Octree::<u64>::new(Subdivision::default().max_depth(65)), "max_depth must be at most 64, but is 65");
    assert_refused(Octree::<u64>::new(Subdivision::default().leaf_capacity(0)), "leaf_capacity");
    assert_refused(Octree::<u64>::new(Subdivision::default().min_cell_size(f32::NAN)), "min_cell_size");
    assert_refused(Frustum::from_matrix(Mat4 { columns: [Vec4::ZERO; 4] }, DepthRange::ZeroToOne), "normal");
    assert_refused(
        KdTree::<u32>::new(Metric::default().weights([1.0, -2.0, 1.0])),
        "weight must be 0 or more and finite, but is -2",
    );
    assert_refused(KdTree::<u32>::new(Metric::default().wraps([None, Some(1.0..1.0), None])), "wrapping range");
}

#[test]
fn a_k_d_tree_refuses_bad_points_and_stays_as_it_was() {
    let mut tree = KdTree::from_points([(1, [0.0; 3]), (2, [1.0; 3])]).unwrap();
    assert_refused(
        tree.insert(3, [0.0, f32::NAN, 0.0]),
        "coordinate 1 of a point must be finite and within ±1e15, but is NaN",
    );
    assert_refused(tree.insert(2, [0.0; 3]), "key 2 is taken");
    assert_refused(tree.insert_many([(3, [0.0; 3]), (4, [1e20; 3])]), "but is 1e20");
    assert_refused(tree.update(1, [f32::INFINITY; 3]), "inf");
    assert_refused(tree.remove(3), "no key 3");
    assert_refused(tree.nearest([f32::NAN; 3]), "NaN");
    assert_refused(tree.within([0.0; 3], -1.0, &mut Vec::new()), "a radius must be 0 or more, but is -1");
    assert_refused(tree.in_box([1.0; 3], [0.0; 3], &mut Vec::new()), "max less its min");
    assert_eq!(format!("{tree:?}"), "{1: [0.0, 0.0, 0.0], 2: [1.0, 1.0, 1.0]}");
}

#[test]
fn indexes_cross_threads_and_panics() {
    fn check<I: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe + Default + Debug>() {
        assert_eq!(format!("{:?}", I::default()), "{}");
    }
    with_each_editable!(D3<f32> => check::<_>());
    check::<StaticTree>();
    check::<KdTree>();
}
