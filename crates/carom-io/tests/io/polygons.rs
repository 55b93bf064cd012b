//! Faces of more than three corners.

use std::fmt::Write;

use carom_io::{Model, parse_obj};
use quickcheck::quickcheck;

use crate::measure::{area, area_vector, triangles};

/// One face in the plane y = 0. An outline that is counterclockwise on paper faces up.
fn face(outline: &[[i32; 2]]) -> Model {
    let mut text: String = outline.iter().map(|[x, y]| format!("v {x} 0 {}\n", -y)).collect();
    text.push('f');
    (1..=outline.len()).for_each(|corner| write!(text, " {corner}").unwrap());
    parse_obj(text.as_bytes()).unwrap()
}

/// From every first corner and in both directions, n − 2 triangles face the right way and add up to the area.
fn assert_covered(outline: &[[i32; 2]], expected_area: f64) {
    let mut outline = outline.to_vec();
    for up in [1.0, -1.0] {
        for _ in 0..outline.len() {
            let model = face(&outline);
            assert_eq!((triangles(&model).len(), area(&model)), (outline.len() - 2, expected_area), "{outline:?}");
            assert!(triangles(&model).into_iter().all(|triangle| area_vector(triangle)[1] * up >= 0.0));
            outline.rotate_left(1);
        }
        outline.reverse();
    }
}

#[test]
fn a_dart_is_cut_along_its_inner_diagonal() {
    assert_covered(&[[0, 0], [2, 1], [4, 0], [2, 4]], 8.0 - 2.0);
}

#[test]
fn a_hole_reached_by_a_slit_stays_open() {
    let frame = [[0, 0], [6, 0], [6, 6], [0, 6], [0, 0], [2, 2], [2, 4], [4, 4], [4, 2], [2, 2]];
    assert_covered(&frame, 36.0 - 4.0);
}

#[test]
fn corners_on_a_straight_edge_get_triangles_with_area() {
    let square = [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1]];
    assert_covered(&square, 4.0);
    assert!(triangles(&face(&square)).into_iter().all(|triangle| area_vector(triangle)[1] > 0.0));
}

#[test]
fn faces_without_an_inside_still_give_their_count_of_triangles() {
    for outline in [[[0, 0], [1, 0], [2, 0], [3, 0]], [[0, 0], [1, 1], [1, 0], [0, 1]], [[5, 5]; 4]] {
        assert_eq!(triangles(&face(&outline)).len(), 2);
    }
}

quickcheck! {
    /// Bars of equal height give repeated corners and straight runs, as grids in CAD files do.
    fn a_bar_chart_has_the_area_of_its_bars(heights: Vec<u8>) -> () {
        let heights: Vec<i32> = heights.iter().take(16).chain(&[0]).map(|&height| i32::from(height % 4) + 1).collect();
        let mut outline = vec![[0, 0], [heights.len() as i32, 0]];
        for (x, &height) in heights.iter().enumerate().rev() {
            outline.extend([[x as i32 + 1, height], [x as i32, height]]);
        }
        assert_covered(&outline, f64::from(heights.iter().sum::<i32>()));
    }

    fn a_star_has_the_area_of_its_sectors(lengths: [u8; 12]) -> () {
        let rays = [[1, 0], [2, 1], [1, 2], [0, 1], [-1, 2], [-2, 1], [-1, 0], [-2, -1], [-1, -2], [0, -1], [1, -2], [2, -1]];
        let tips: Vec<_> = rays.iter().zip(lengths).map(|(ray, n)| ray.map(|x| x * (i32::from(n % 6) + 1))).collect();
        let sectors = tips.iter().zip(tips.iter().cycle().skip(1)).map(|(a, b)| a[0] * b[1] - a[1] * b[0]);
        assert_covered(&tips, f64::from(sectors.sum::<i32>()) / 2.0);
    }
}
