//! Finds how near a round robot comes to a laser scan on its way along a path, and where.
//!
//! `cargo run --release -p carom-shapes --example clearance`

use carom_shapes::f64::d3::*;
use std::f64::consts::TAU;

const ROBOT_RADIUS: f64 = 0.3;

/// 72,000 points on a pillar of radius 0.5 that stands 3 m ahead of the scanner. As in robots' software, z is up.
fn scan() -> Vec<Vec3> {
    let around = |step: u32| Quat::from_axis_angle(Vec3::Z, TAU * f64::from(step) / 720.0) * Vec3::X * 0.5;
    (0..100)
        .flat_map(|level| (0..720).map(move |step| around(step) + Vec3::new(3.0, 0.0, 0.02 * f64::from(level))))
        .collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The scanner stands at (4, -2) and faces along y, which puts the pillar at (4, 1).
    let scanner = Pose::new([4.0, -2.0, 0.0], Quat::from_axis_angle(Vec3::Z, TAU / 4.0));
    let cloud = Vec3Batch::from_slice(&scan()).transform(scanner);
    let path = Polyline::new([[0.0, 3.0, 1.0], [2.0, 0.0, 1.0], [6.0, 0.0, 1.0], [8.0, 3.0, 1.0]])?;

    let mut least = f64::INFINITY;
    for (leg, segment) in path.segments().enumerate() {
        let nearest = segment.nearest_of(&cloud).ok_or("the scan is empty")?;
        let (clearance, Vec3 { x, y, .. }) = (nearest.distance() - ROBOT_RADIUS, nearest.point);
        println!(
            "leg {leg}: {clearance:.3} m of clearance at ({x:.2}, {y:.2}), from point {} of the scan",
            nearest.index
        );
        least = least.at_most(clearance);
    }

    // The middle leg passes 1 m from the pillar's axis.
    assert!(least.approx_eq(1.0 - 0.5 - ROBOT_RADIUS, 1e-9));
    Ok(())
}
