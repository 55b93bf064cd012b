//! What can be told of a page without opening it.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use carom_dynamics::d3::*;
use carom_view::{RecordError, Recorder};
use serde_json::Value;

use crate::worlds::{self, DT, record};

#[test]
fn a_thousand_restless_bodies_for_600_steps_take_under_10_mb() {
    // Harder than any pile: every body gets a new speed and spin at every step.
    let mut seed = 1_u32;
    let mut random = |size: f32| {
        [(); 3].map(|()| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            size * ((seed >> 8) as f32 / (1 << 23) as f32 - 1.0)
        })
    };
    let mut world = World::default();
    let brick = Collider::new(Shape::cuboid([0.3, 0.2, 0.1]).unwrap()).layers(Layers::new(0, 0));
    let add = |_| world.add(Body::dynamic().position(random(100.0)).collider(brick.clone())).unwrap();
    let bodies: Vec<_> = (0..1000).map(add).collect();

    let mut recorder = Recorder::new(&world);
    for _ in 0..600 {
        for &id in &bodies {
            let mut body = world.body_mut(id).unwrap();
            body.set_velocity(random(2.0)).unwrap();
            body.set_angular_velocity(random(3.0)).unwrap();
        }
        world.step(DT).unwrap();
        recorder.record(&world, DT).unwrap();
    }
    let size = recorder.to_html().len();
    assert!(size <= 10_000_000, "{size} bytes");
}

#[test]
fn a_hull_that_many_bodies_share_is_stored_once() {
    let hull =
        Shape::hull((0..400).map(|n| Quat::from_axis_angle(Vec3::Y, n as f32) * Vec3::new(1.0, (n % 2) as f32, 0.0)));
    let hull = hull.unwrap();
    let size_with = |count: u16| {
        let mut world = World::default();
        for x in 0..count {
            world.add(Body::fixed().position([f32::from(3 * x), 0.0, 0.0]).collider(hull.clone())).unwrap();
        }
        Recorder::new(&world).to_html().len()
    };
    assert!(size_with(100) - size_with(1) < size_with(1) - size_with(0));
}

/// What the page holds as JSON.
fn contents(html: &str) -> Value {
    let start = html.split_once(r#"id="recording""#).unwrap().1.split_once('>').unwrap().1;
    let packed = BASE64_STANDARD.decode(start.split_once('<').unwrap().0.trim()).unwrap();
    let bytes = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap();
    serde_json::from_slice(bytes.split(|&byte| byte == 0).next().unwrap()).unwrap()
}

#[test]
fn every_kind_of_shape_is_drawn_and_listed_once() {
    let twice = |kinds: Vec<Shape>| [&kinds[..], &kinds].concat();
    let page = contents(&worlds::parade(&twice(worlds::solid_kinds())).to_html());
    let kinds: Vec<_> =
        page["shapes"].as_array().unwrap().iter().map(|shape| shape["kind"].as_str().unwrap()).collect();
    let expected = "halfSpace halfSpace ball cuboid capsule curved curved curved curved curved wire mesh hull curved \
        mesh wire mesh curved capsule";
    assert_eq!(kinds.join(" "), expected);

    // No body starts a second track, and only the nested compound has several parts.
    let parts = page["tracks"].as_array().unwrap().iter().map(|track| track["colliders"].as_array().unwrap().len());
    assert_eq!(parts.collect::<Vec<_>>(), [&[1; 17][..], &[3], &[1; 15], &[3]].concat());
}

#[test]
fn a_part_of_a_compound_is_placed_within_its_collider() {
    let part = Shape::compound([([1.0, 0.0, 0.0], Shape::ball(0.5).unwrap())]).unwrap();
    let pose = Pose::new([0.0, 0.0, 3.0], Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2));
    let mut world = World::default();
    world.add(Body::fixed().collider(Collider::new(part).pose(pose))).unwrap();
    let pose = contents(&Recorder::new(&world).to_html())["tracks"][0]["colliders"][0]["pose"].take();
    let [x, y, z, ..] = serde_json::from_value::<[f32; 7]>(pose).unwrap();
    assert!((Vec3::new(x, y, z) - Vec3::new(0.0, 1.0, 3.0)).length() < 1e-6);
}

#[test]
fn the_same_run_gives_the_same_page() {
    assert!(record(&mut worlds::solid(), 30).to_html() == record(&mut worlds::solid(), 30).to_html());
}

#[test]
fn a_bad_step_length_is_refused_and_changes_nothing() {
    let world = worlds::flat();
    let mut recorder = Recorder::new(&world);
    let before = recorder.to_html();
    for (dt, text) in [(-1.0, "-1"), (f32::NAN, "NaN"), (f32::INFINITY, "inf")] {
        assert!(recorder.record(&world, dt).unwrap_err().to_string().ends_with(&format!("but is {text}")));
    }
    assert!(recorder.to_html() == before);
}

#[test]
fn a_recording_has_room_for_a_million_steps_and_fifty_million_poses() {
    let mut world = World::default();
    let recorder = record(&mut world, 10);
    assert_eq!(recorder.check_room(&world, 999_990), Ok(()));
    assert!(matches!(recorder.check_room(&world, 999_991), Err(RecordError::TooLong { steps: 1_000_001, .. })));

    for _ in 0..100 {
        world.add(Body::fixed()).unwrap();
    }
    assert_eq!(recorder.check_room(&world, 500_000), Ok(()));
    assert!(matches!(recorder.check_room(&world, 500_001), Err(RecordError::TooLong { poses: 50_000_100, .. })));
    assert!(recorder.check_room(&world, u64::MAX).is_err());
}

#[test]
fn too_many_marks_are_refused_and_change_nothing() {
    let mut world = worlds::flat();
    let mut recorder = Recorder::new(&world);
    let before = recorder.to_html();
    world.add(carom_dynamics::Body::fixed()).unwrap();
    recorder.sketch().label([0.0; 2], " ".repeat(256 << 20), [0; 3]);
    assert!(matches!(recorder.record(&world, DT), Err(RecordError::TooManyMarks(_))));
    assert!(recorder.to_html() == before);
    recorder.record(&world, DT).unwrap();
    assert_eq!(contents(&recorder.to_html())["tracks"][6]["firstFrame"], 1);
}

#[test]
fn a_scene_is_recorded_with_the_cells_of_an_index() {
    let mut scene = carom_narrow::f64::d3::Scene::default();
    let far = [1e9, 0.0, 0.0];
    let ball = scene.add(carom_narrow::Shape::ball(0.5).unwrap(), far, 0).unwrap();
    let mut recorder = Recorder::new(&scene);
    recorder.set_name(ball, "ball");
    recorder.sketch().cells(&StaticTree::from_boxes([(1_u32, Aabb::new([2.0; 3], [3.0; 3]).unwrap())]).unwrap());
    recorder.record(&scene, 1.0).unwrap();
    let page = contents(&recorder.to_html());
    assert!(page["tracks"][0]["name"] == "ball" && page["tracks"][0]["start"][0] == 1e9);
    assert_eq!(page["notes"][0][1]["runs"][0]["origin"], Value::from([2.0; 3]));
}
