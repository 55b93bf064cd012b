//! Snaps a cursor to a drawing: to a corner, else to a crossing of two strokes, else to the nearest point of a stroke.
//!
//! `cargo run -p carom-shapes --example snapping`

use carom_shapes::d2::*;

/// How near the cursor must come, in pixels.
const REACH: f32 = 10.0;

#[derive(Debug, PartialEq)]
enum Snap {
    Corner(Vec2),
    Crossing(Vec2),
    Edge { index: usize, parameter: f32, point: Vec2 },
    Free,
}

fn snap(edges: &SegmentBatch, cursor: Vec2) -> Result<Snap, ShapeError> {
    // One pass in lanes finds the few edges that matter.
    let (cursors, reach) = (Vec2Lanes::splat(cursor), Lanes::splat(REACH));
    let near = edges.indices_where(|edge| edge.distance(cursors).less_or_equal(reach));
    let near: Vec<Segment> = near.filter_map(|index| edges.get(index)).collect();

    let mut crossings = Vec::new();
    for (index, edge) in near.iter().enumerate() {
        for &other in &near[..index] {
            if let SegmentIntersection::Point(point) = edge.intersection(other)? {
                crossings.push(point);
            }
        }
    }
    let corners = near.iter().flat_map(|edge| [edge.start, edge.end]);
    let on_edge = edges.nearest(cursor).filter(|nearest| nearest.distance() <= REACH);
    Ok(nearest_within_reach(corners, cursor)
        .map(Snap::Corner)
        .or(nearest_within_reach(crossings, cursor).map(Snap::Crossing))
        .or(on_edge.map(|NearestItem { index, parameter, point, .. }| Snap::Edge { index, parameter, point }))
        .unwrap_or(Snap::Free))
}

fn nearest_within_reach(points: impl IntoIterator<Item = Vec2>, cursor: Vec2) -> Option<Vec2> {
    let within = points.into_iter().filter(|point| point.distance(cursor) <= REACH);
    within.min_by(|a, b| a.distance(cursor).total_cmp(&b.distance(cursor)))
}

fn main() -> Result<(), ShapeError> {
    let house = Polyline::closed([[100.0, 100.0], [300.0, 100.0], [300.0, 250.0], [200.0, 330.0], [100.0, 250.0]])?;
    let hill = Polyline::new([[0.0, 120.0], [200.0, 160.0], [400.0, 120.0]])?;
    let edges: SegmentBatch = house.segments().chain(hill.segments()).collect();

    for (cursor, expected) in [
        ([296.0, 247.0], Snap::Corner(Vec2::new(300.0, 250.0))),
        ([104.0, 145.0], Snap::Crossing(Vec2::new(100.0, 140.0))),
        ([150.0, 94.0], Snap::Edge { index: 0, parameter: 0.25, point: Vec2::new(150.0, 100.0) }),
        ([200.0, 220.0], Snap::Free),
    ] {
        let found = snap(&edges, cursor.into())?;
        println!("{cursor:?} snaps to {found:?}");
        assert_eq!(found, expected);
    }
    Ok(())
}
