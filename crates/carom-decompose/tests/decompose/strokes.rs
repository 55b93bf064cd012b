//! Random strokes, rounded to pixels, against brute force.

use crate::{dice, for_seeds};
use carom_decompose::d2::*;
use std::f64::consts::TAU;

type Pixel = [f64; 2];

/// A shaky loop, which may overshoot its start.
fn stroke(seed: u64) -> Vec<Pixel> {
    let mut next = dice(seed);
    let (radius, count, turns, shake) = (8.0 + 150.0 * next(), 20.0 + 250.0 * next(), 0.8 + 0.25 * next(), next());
    let waves = [2.0, 3.0, 7.0].map(|lobes| (lobes, 0.3 * next(), TAU * next()));
    let way = if next() < 0.5 { TAU } else { -TAU };
    let point = |index: u32| {
        let angle = way * turns * f64::from(index) / count;
        let swell: f64 = waves.iter().map(|(lobes, height, phase)| height * (lobes * angle + phase).sin()).sum();
        [angle.cos(), angle.sin()].map(|it| (400.0 + it * radius * (1.0 + swell) + 4.0 * shake * next()).round())
    };
    (0..count as u32).map(point).collect()
}

fn sides(points: &[Pixel]) -> impl Iterator<Item = (Pixel, Pixel)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// Exact, for whole numbers.
fn turn(a: Pixel, b: Pixel, c: Pixel) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn winding(points: &[Pixel], point: Pixel) -> i32 {
    let passes = |low: Pixel, high: Pixel| low[1] <= point[1] && point[1] < high[1] && turn(low, high, point) > 0.0;
    sides(points).map(|(a, b)| i32::from(passes(a, b)) - i32::from(passes(b, a))).sum()
}

/// Decomposes the stroke, and tells whether it became a solid. That or the error must be true.
fn is_solid(points: &[Pixel]) -> bool {
    let area = sides(points).map(|(a, b)| turn([0.0; 2], a, b)).sum::<f64>() / 2.0;
    match Outline::new(points.iter().map(|point| point.map(|it| it as f32))).decompose() {
        Ok(polygon) => {
            assert_eq!(f64::from(polygon.area()), area.abs());
            let parts: Vec<Vec<Pixel>> = polygon
                .parts()
                .iter()
                .map(|part| part.vertices().iter().map(|it| it.cast().to_array()).collect())
                .collect();
            let covered: f64 = parts.iter().flat_map(|part| sides(part)).map(|(a, b)| turn([0.0; 2], a, b) / 2.0).sum();
            assert_eq!(covered, area.abs());
            for probe in points.iter().flat_map(|&[x, y]| [[x + 0.3137, y + 0.1713], [x - 0.4211, y - 0.2719]]) {
                let layers: i32 = parts.iter().map(|part| winding(part, probe)).sum();
                assert!(layers <= 1 && layers == winding(points, probe) * area.signum() as i32, "at {probe:?}");
            }
            true
        }
        Err(DecomposeError::Crossing { point, .. }) => {
            assert_crosses_at(points, point, area);
            false
        }
        Err(error) => {
            assert!(matches!(error, DecomposeError::NoArea { .. }) && area == 0.0, "{error}");
            false
        }
    }
}

/// Two edges pass through each other there, or something there is enclosed twice or the wrong way round.
fn assert_crosses_at(points: &[Pixel], place: Pixel, area: f64) {
    let is_near =
        |&(start, end): &(Pixel, Pixel)| carom_decompose::f64::d2::Segment::new(start, end).distance(place) < 1e-9;
    let edges: Vec<_> = sides(points).filter(is_near).collect();
    let straddles = |(a, b), (c, d)| turn(a, b, c) * turn(a, b, d) < 0.0;
    let passes = edges.iter().any(|&first| edges.iter().any(|&it| straddles(first, it) && straddles(it, first)));
    let around = (0..2000).map(|it| 0.1 + TAU * f64::from(it) / 2000.0);
    let mut windings = around.map(|it| winding(points, [place[0] + 1e-4 * it.cos(), place[1] + 1e-4 * it.sin()]));
    let is_wrong = |winding: i32| winding != 0 && (area == 0.0 || winding != area.signum() as i32);
    assert!(passes || windings.any(is_wrong), "nothing crosses at {place:?} in {points:?}");
}

#[test]
fn two_hundred_strokes_become_solids_of_the_right_area_or_true_errors() {
    let solids = (0..200).filter(|&seed| is_solid(&stroke(seed))).count();
    assert!((80..190).contains(&solids), "{solids} solids do not test both outcomes");
}

#[test]
fn simplifying_spoils_no_stroke() {
    for_seeds(100, |seed| {
        let outline = Outline::new(stroke(seed).iter().map(|point| point.map(|it| it as f32)));
        match outline.clone().tolerance(2.0).decompose() {
            Ok(polygon) => assert!(outline.points.iter().all(|&it| polygon.nearest_edge(it).distance < 2.001)),
            Err(error) => assert_eq!(outline.decompose().unwrap_err(), error),
        }
    });
}

#[test]
fn scribbles_on_a_few_pixels_get_true_answers() {
    for seed in 0..3000 {
        let mut next = dice(seed);
        is_solid(&(0..3 + seed % 7).map(|_| [(); 2].map(|()| (4.0 * next()).floor())).collect::<Vec<_>>());
    }
}
