//! The generator of random scenes: the same everywhere, valid, and as varied as it says.

use std::collections::BTreeSet;

use carom_math::d3::*;
use carom_scenes::random::{Body, FAMILIES, GeometryError, JointKind, Scenario, Solid};
use carom_scenes::{Dimension, Geometry};

fn scenarios(seeds: u64) -> impl Iterator<Item = (String, Scenario)> {
    let drawn = FAMILIES.iter().flat_map(move |family| (0..seeds).map(move |seed| (family, seed)));
    drawn.map(|(family, seed)| (format!("{} {seed}", family.name), family.scenario(seed).unwrap()))
}

fn solids(scenario: &Scenario) -> Result<Vec<Solid>, GeometryError> {
    scenario.bodies.iter().map(|body| Solid::new(scenario.dimension, &body.geometry)).collect()
}

/// A change to what is drawn changes this number, and with it the meaning of every seed that the book names.
#[test]
fn a_seed_gives_the_same_scene_on_every_machine() {
    let text: String = scenarios(20).map(|(_, scenario)| format!("{scenario:?}")).collect();
    assert_eq!(text.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())), 4_238_045_031);
}

#[test]
fn no_two_bodies_start_in_each_other_or_outside_the_room() -> Result<(), GeometryError> {
    for (name, scenario) in scenarios(300) {
        let solids = solids(&scenario)?;
        for (a, body) in scenario.bodies.iter().enumerate().filter(|(_, body)| body.is_dynamic() && body.collides) {
            let (center, [least, most]) = (body.pose.transform_point(solids[a].center), scenario.room.unwrap());
            assert_eq!(center, center.max(least).min(most), "{name}: body {a}");
            for (b, other) in scenario.bodies[..a].iter().enumerate().filter(|(_, other)| other.collides) {
                assert_eq!(solids[a].distance(body.pose, &solids[b], other.pose, 0.0)?, None, "{name}: {a} and {b}");
                let is_below = solids[b].thickness.is_infinite() && solids[b].ray_distance(center, Vec3::Y)?.is_some();
                assert!(!is_below, "{name}: body {a}");
            }
        }
    }
    Ok(())
}

#[test]
fn every_joint_starts_closed_and_within_its_limits() {
    for (name, scenario) in scenarios(300) {
        for joint in &scenario.joints {
            let [a, b] = [0, 1].map(|end| scenario.bodies[joint.bodies[end]].pose * joint.frames[end]);
            let length = a.position.distance(b.position);
            assert!(joint.kind == JointKind::Distance || length < 1e-4, "{name}: {joint:?}");
            assert!(a.rotation.angle_between(b.rotation) < 1e-4, "{name}: {joint:?}");
            for (axis, position) in joint.axes.iter().zip([length, 0.0, 0.0, 0.0, 0.0, 0.0]) {
                let is_within =
                    axis.limits.is_none_or(|[lower, upper]| (lower - 1e-4..upper + 1e-4).contains(&position));
                assert!(is_within, "{name}: {joint:?}");
            }
        }
    }
}

#[test]
fn a_flat_scene_lies_in_its_plane() {
    for (name, scenario) in scenarios(100).filter(|(_, scenario)| scenario.dimension == Dimension::Two) {
        let frames = scenario.joints.iter().flat_map(|joint| joint.frames);
        for pose in scenario.bodies.iter().map(|body| body.pose).chain(frames) {
            assert_eq!([pose.position.z, pose.rotation.x, pose.rotation.y], [0.0; 3], "{name}");
        }
    }
}

#[test]
fn the_scenes_reach_the_ends_of_their_ranges() -> Result<(), GeometryError> {
    let (mut shapes, mut joints) = (Vec::<Geometry>::new(), BTreeSet::new());
    let (mut sizes, mut ratios, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for (_, scenario) in scenarios(300) {
        let dynamic = scenario.bodies.iter().zip(solids(&scenario)?).filter(|(body, _)| body.is_dynamic());
        let (masses, extents): (Vec<_>, Vec<_>) = dynamic.map(|(body, solid)| (body.mass, solid.size)).unzip();
        let [least, most] = span(&masses);
        ratios.push(most / least);
        sizes.extend(extents);
        steps.extend(&scenario.steps);
        joints.extend(scenario.joints.iter().map(|joint| joint.kind as usize));
        for body in scenario.bodies {
            if shapes.iter().all(|known| std::mem::discriminant(known) != std::mem::discriminant(&body.geometry)) {
                shapes.push(body.geometry);
            }
        }
    }
    assert_eq!((shapes.len(), joints.len()), (16, 8), "every kind of shape but `Blocks`, and of joint");
    assert!(span(&sizes)[0] < 0.0025 && span(&sizes)[1] > 9.0, "{:?}", span(&sizes));
    assert!((9_990.0..10_010.0).contains(&span(&ratios)[1]), "{:?}", span(&ratios));
    assert!((0.001..0.0011).contains(&span(&steps)[0]) && (0.048..=0.05).contains(&span(&steps)[1]));
    Ok(())
}

#[test]
fn fast_scenes_reach_300_meters_and_200_radians_a_second_and_no_more() {
    let bodies: Vec<_> =
        scenarios(300).filter(|(name, _)| name.starts_with("fast")).flat_map(|it| it.1.bodies).collect();
    let top = |measure: fn(&Body) -> Vec3| span(&bodies.iter().map(|it| measure(it).length()).collect::<Vec<_>>())[1];
    let (speed, spin) = (top(|body| body.velocity), top(|body| body.spin));
    assert!((280.0..300.1).contains(&speed) && (190.0..200.1).contains(&spin), "{speed} {spin}");
}

fn span(values: &[f32]) -> [f32; 2] {
    values.iter().fold([f32::INFINITY, 0.0], |[least, most], &value| [least.at_most(value), most.at_least(value)])
}
