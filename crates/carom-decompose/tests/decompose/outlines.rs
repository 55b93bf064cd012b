//! Outlines whose parts are known.

use carom_decompose::d2::*;
use carom_decompose::limits::MAX_OUTLINE_POINTS;
use std::f32::consts::TAU;

const ELL: [[f32; 2]; 6] = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];

fn square(low: f32, high: f32) -> [[f32; 2]; 4] {
    [[low, low], [high, low], [high, high], [low, high]]
}

fn circle(count: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..count).map(move |it| TAU * it as f32 / count as f32).map(|angle| [angle.cos(), angle.sin()])
}

/// The number of parts, and the sum of their areas, which must be the polygon's.
#[track_caller]
fn measured(outline: Outline) -> (usize, f32) {
    let polygon = outline.decompose().unwrap();
    let mass = polygon.shape().mass_properties(1.0).unwrap().mass;
    assert!((mass / polygon.area() - 1.0).abs() < 1e-5, "the parts have {mass} of {}", polygon.area());
    (polygon.parts().len(), polygon.area())
}

#[test]
fn a_convex_outline_is_one_part() {
    for (count, expected) in [(4, 2.0), (64, 3.136_55), (256, 3.141_28)] {
        let (parts, area) = measured(Outline::new(circle(count)));
        assert!(parts == 1 && (area - expected).abs() < 1e-5);
    }
}

#[test]
fn winding_repeats_and_closing_change_nothing() {
    assert_eq!(measured(Outline::new(ELL)), (2, 5.0));
    assert_eq!(measured(Outline::new(ELL.into_iter().rev())), (2, 5.0));
    assert_eq!(measured(Outline::new(ELL.iter().flat_map(|&it| [it; 3]).chain([ELL[0]]))), (2, 5.0));
}

#[test]
fn a_comb_has_a_part_for_each_tooth_and_about_one_for_its_back() {
    let tooth = |x: f32| [[x, 1.0], [x, 5.0], [x + 1.0, 5.0], [x + 1.0, 1.0]];
    let teeth = (0..10u8).flat_map(|it| tooth(f32::from(2 * it)));
    let (parts, area) = measured(Outline::new(teeth.chain([[19.0, 0.0], [0.0, 0.0]])));
    assert!(parts <= 12 && area == 59.0, "{parts} parts");
}

#[test]
fn holes_run_either_way_and_may_touch() {
    let frame = || Outline::new(square(0.0, 4.0));
    assert_eq!(measured(frame().hole(square(1.0, 3.0))), (4, 12.0));
    assert_eq!(measured(frame().hole(square(1.0, 3.0).into_iter().rev())), (4, 12.0));
    assert_eq!(measured(frame().hole(square(1.0, 2.0)).hole(square(2.0, 3.0))).1, 14.0);
    assert_eq!(measured(frame().hole(square(0.0, 2.0))), (2, 12.0));
}

#[test]
fn a_stroke_that_runs_back_along_itself_encloses_nothing_more() {
    let whisker = [[0.0, 0.0], [2.0, 0.0], [5.0, -3.0], [2.0, 0.0], [2.0, 2.0], [1.0, 1.0], [2.0, 2.0], [0.0, 2.0]];
    assert_eq!(measured(Outline::new(whisker)), (1, 4.0));
}

#[test]
fn a_crossing_is_an_error_that_says_where() {
    let message = |outline: Outline| outline.decompose().unwrap_err().to_string();
    let bow_tie = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
    let through_a_vertex = [[0.0, 0.0], [1.0, 1.0], [3.0, 3.0], [3.0, -1.0], [1.0, 1.0], [0.0, 2.0]];
    for outline in [Outline::new(bow_tie), Outline::new(through_a_vertex), Outline::new(bow_tie).tolerance(0.1)] {
        assert_eq!(message(outline), "the outline crosses itself or a hole at (1, 1)");
    }
    let error = Outline::new(square(0.0, 4.0)).hole(square(3.0, 5.0)).decompose().unwrap_err();
    assert!(matches!(error, DecomposeError::Crossing { point: [3.0, 4.0] | [4.0, 3.0], .. }), "{error}");
}

#[test]
fn bad_outlines_are_refused_by_name_and_value() {
    let frame = || Outline::new(square(0.0, 9.0));
    for (outline, message) in [
        (Outline::new([[0.0; 2]; 0]), "the outline must be a loop of points, but is empty"),
        (Outline::new([[1.0, 1.0]]), "1 in all, enclose none"),
        (Outline::new([[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]]), "3 in all, enclose none"),
        (frame().hole(square(0.0, 9.0)), "8 in all, enclose none"),
        (frame().hole([[1.0, 1.0], [f32::NAN, 2.0]]), "point 1 of hole 0 must be finite"),
        (Outline::new(square(0.0, 1e30)), "point 1 of the outline must be finite and within"),
        (frame().hole(square(10.0, 11.0)), "hole 0 must lie inside the outline"),
        (frame().hole(square(1.0, 8.0)).hole(square(2.0, 3.0)), "hole 1 must lie inside the outline"),
        (frame().tolerance(-0.1), "an outline's tolerance must be 0 or more and finite, but is -0.1"),
        (Outline::new(std::iter::repeat([0.0; 2])), "an outline's points must be at most 65536"),
    ] {
        let error = outline.decompose().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_hole_without_area_takes_nothing_away() {
    for hole in [vec![[1.0, 1.0]], vec![[1.0, 1.0], [2.0, 2.0]]] {
        assert_eq!(measured(Outline::new(square(0.0, 4.0)).hole(hole)), (1, 16.0));
    }
}

#[test]
fn picking_finds_the_drawn_edges_and_never_a_seam() {
    let doubled = square(0.0, 4.0).into_iter().flat_map(|point| [point; 2]);
    let frame = Outline::new(doubled).hole(square(1.0, 3.0)).decompose().unwrap();
    let outer = frame.nearest_edge([3.75, 1.0]);
    assert_eq!((outer.hole, outer.ends, outer.parameter, outer.distance), (None, [2, 4], 0.25, 0.25));
    let inner = frame.nearest_edge([0.75, 2.5]);
    assert_eq!((inner.hole, inner.ends, inner.point), (Some(0), [3, 0], Vec2::new(1.0, 2.5)));
}

#[test]
fn simplifying_keeps_every_point_within_the_tolerance() {
    let pixels: Vec<_> = circle(600).map(|point| point.map(|it| (it * 100.0).round())).collect();
    let polygon = Outline::new(pixels.iter().copied()).tolerance(1.5).decompose().unwrap();
    assert!(polygon.parts().len() <= 2 && polygon.loops()[0].vertices().len() < 40);
    assert!(pixels.iter().all(|&point| polygon.nearest_edge(point).distance <= 1.5));
}

#[test]
fn simplifying_drops_less_where_it_would_cut_through_a_hole() {
    let roofed = Outline::new([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [5.0, 11.0], [0.0, 10.0]]);
    assert_eq!(measured(roofed.clone().tolerance(1.5)).1, 100.0);
    assert_eq!(measured(roofed.hole([[4.0, 9.5], [6.0, 9.5], [5.0, 10.5]]).tolerance(1.5)).1, 104.0);
}

#[test]
fn the_longest_outline_is_taken() {
    let teeth = (0..MAX_OUTLINE_POINTS as u32 - 2).map(|it| [f64::from(it), f64::from(it % 2 + 1)]);
    let saw = carom_decompose::f64::d2::Outline::new(teeth.chain([[65_533.0, 0.0], [0.0, 0.0]]));
    assert_eq!(saw.decompose().unwrap().area(), 1.5 * 65_533.0);
}
