//! Caps, progress, cancellation, repeatability and refusals.

use crate::models::*;
use carom_decompose::f64::d3::*;
use std::ops::ControlFlow;

#[test]
fn a_cap_on_parts_is_kept_and_the_error_says_what_it_cost() {
    let ring = mesh(&torus(0.3));
    let errors = [1, 3, 6].map(|cap| {
        let solid = checked(&ring, DecomposeOptions::new(0.001).max_parts(cap));
        assert_eq!(solid.parts().len(), cap);
        solid.error()
    });
    // Equal sectors stand out by 0.7 (1 − cos(π/n)), and the whole hull by a little more than the hole's radius.
    assert!(errors[0] > 0.69 && errors[1] < 0.35 * 1.3 && errors[2] < 0.094 * 1.5, "{errors:?}");
}

#[test]
fn a_cap_on_parts_joins_bodies_that_are_far_apart() {
    let row: Soup = (0..5).flat_map(|it| cuboid([10.0 * f64::from(it), 0.0, 0.0], [1.0; 3])).collect();
    let solid = checked(&mesh(&row), DecomposeOptions::new(0.01).max_parts(2));
    assert!(solid.parts().len() <= 2 && (4.0..4.2).contains(&solid.error()), "{}", solid.error());
}

#[test]
fn parts_with_few_vertices_still_contain_the_mesh() {
    for cap in [8, 20] {
        let solid = checked(&mesh(&torus(0.3)), DecomposeOptions::new(0.15).max_vertices(cap));
        assert!(solid.error() <= 0.15 && solid.parts().iter().all(|part| part.vertices().len() <= cap));
    }
}

#[test]
fn progress_rises_to_one_and_any_call_may_cancel() {
    let mut open = soup(&ell());
    open.pop();
    let (open, options, mut fractions) = (mesh(&open), DecomposeOptions::new(0.1), Vec::new());
    let watch = |progress: Progress| {
        fractions.push(progress.fraction);
        ControlFlow::Continue(())
    };
    decompose_with(&open, options, watch).unwrap();
    assert!(fractions.is_sorted() && fractions[0] == 0.0 && fractions.last() == Some(&1.0));

    let count = fractions.len();
    for last in (1..count).step_by(count / 5).chain(count - 8..=count) {
        let mut calls = 0;
        let outcome = decompose_with(&open, options, |_| {
            calls += 1;
            if calls == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((outcome.unwrap_err(), calls), (DecomposeError::Canceled, last));
    }
}

#[test]
fn every_run_gives_the_same_bits() {
    let bowl = mesh(&bowl());
    let (first, second) = (within(&bowl, 0.15), decompose(&bowl, DecomposeOptions::new(0.15)).unwrap());
    assert_eq!((first.parts(), first.error()), (second.parts(), second.error()));
}

#[test]
fn bad_options_are_refused_by_name_and_value() {
    let new = DecomposeOptions::new;
    for (options, message) in [
        (new(0.0), "a tolerance must be positive and finite, but is 0"),
        (new(-1.0), "a tolerance must be positive and finite, but is -1"),
        (new(f64::NAN), "a tolerance must be positive and finite, but is NaN"),
        (new(f64::INFINITY), "a tolerance must be positive and finite, but is inf"),
        (new(1e-9), "a tolerance must be at least 4.6e-6 for a mesh of this size and place, but is 1e-9"),
        (new(0.1).max_parts(0), "a cap on parts must be from 1 to 16384, but is 0"),
        (new(0.1).max_vertices(7), "a cap on a part's vertices must be at least 8, but is 7"),
    ] {
        assert_eq!(decompose(&ell(), options).unwrap_err().to_string(), message);
    }
}

#[test]
fn single_precision_refuses_a_tolerance_that_its_coordinates_cannot_hold() {
    let far = single(&carom_shapes::internal::mapped_mesh(&ell(), |vertex| vertex + Vec3::X * 1e4, false).unwrap());
    let error = decompose(&far, carom_decompose::DecomposeOptions::new(0.001)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a tolerance must be at least 8.0e-2 for a mesh of this size and place, but is 0.001"
    );
    assert_eq!(decompose(&far, carom_decompose::DecomposeOptions::new(0.08)).unwrap().parts().len(), 2);
}

#[test]
fn too_many_open_edges_are_refused() {
    let scraps: Soup =
        (0..22_000).map(|it| [Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner * f64::from(it + 1))).collect();
    let error = decompose(&mesh(&scraps), DecomposeOptions::new(100.0)).unwrap_err();
    assert!(error.to_string().ends_with("(weld the mesh, or take it as a shell), but is 66000"), "{error}");
}

#[test]
fn public_types_are_send_sync_and_unwind_safe() {
    use carom_decompose::d2::{NearestEdge, Outline, Polygon};
    use std::panic::{RefUnwindSafe, UnwindSafe};

    fn is_plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    is_plain::<(Decomposition, DecomposeOptions, DecomposeError, Progress, Outline, Polygon, NearestEdge)>();
}
