//! The scenes are what their descriptions say, and a wrong end state is caught.

mod games;
mod random;

use carom_math::Linear;
use carom_scenes::Dimension::{Three, Two};
use carom_scenes::{AnyWorld, Blueprint, Geometry, SHOWCASES, all, find, net, pile, pile2d, pyramid, ragdolls};

fn blueprint(name: &str) -> Blueprint {
    find(name).unwrap().blueprint()
}

fn starts(blueprint: &Blueprint) -> Vec<[f32; 3]> {
    blueprint.bodies().iter().map(|body| body.position).collect()
}

fn after(steps: u32, blueprint: &Blueprint) -> AnyWorld {
    let mut world = blueprint.build().unwrap();
    (0..steps).for_each(|_| world.step().unwrap());
    world
}

fn is_near(a: [f32; 3], b: [f32; 3]) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-4)
}

#[test]
fn the_benchmarks_have_their_standard_counts() {
    // A pyramid with a base of n has n (n + 1) / 2 cubes. A net has 99 × 100 upright joints and 99 × 99 level ones.
    for (name, dynamic, fixed, pins) in [
        ("pyramid", 5050, 1, 0),
        ("pyramid2d", 5050, 1, 0),
        ("pyramids", 196 * 55, 1, 0),
        ("pile", 8000, 5, 0),
        ("pile2d", 10_000, 3, 0),
        ("terrain", 2048, 1, 0),
        ("net", 9900, 100, 9900 + 9801),
        ("net2d", 9900, 100, 9900 + 9801),
        ("ragdolls", 5500, 1, 5000),
    ] {
        let scene = blueprint(name);
        let moving = scene.bodies().iter().filter(|body| body.dynamic).count();
        assert_eq!((moving, scene.bodies().len() - moving, scene.pins().len()), (dynamic, fixed, pins), "{name}");
    }
}

#[test]
fn the_piles_have_their_walls_and_their_jitter() {
    let solid = starts(&blueprint("pile"));
    assert_eq!(solid[1..5], [[-14.0, 15.0, 0.0], [0.0, 15.0, -14.0], [14.0, 15.0, 0.0], [0.0, 15.0, 14.0]]);
    // The hash is the fraction of k times the golden ratio: 0, 0.618, 0.236, 0.854.
    assert!(is_near(solid[5], [-11.875 - 0.1, 1.0, -11.875 + 0.0236]));
    assert!(is_near(solid[6], [-10.625 - 0.0528, 1.0, -11.875 + 0.0708]));
    assert_eq!(starts(&blueprint("pile2d"))[1..3], [[-127.0, 35.0, 0.0], [127.0, 35.0, 0.0]]);
}

#[test]
fn the_terrain_faces_up_and_covers_its_square() {
    let scene = blueprint("terrain");
    let Geometry::Mesh { vertices, triangles } = &scene.shapes()[0] else { panic!("the first shape is no mesh") };
    assert_eq!((vertices.len(), triangles.len()), (129 * 129, 2 * 128 * 128));
    assert!(is_near(vertices[0], [-64.0, -0.32243, -64.0]));
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        let twice_area_from_above = (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
        assert_eq!(twice_area_from_above, 1.0);
    }
}

#[test]
fn a_world_starts_where_its_blueprint_says() {
    for scene in SHOWCASES.iter().map(|entry| entry.blueprint()).chain([pile(3), pile2d(3, 3), net(Two, 3)]) {
        let positions = scene.build().unwrap().positions();
        assert_eq!(positions.len(), scene.bodies().len());
        assert!(positions.into_iter().zip(starts(&scene)).all(|(built, planned)| is_near(built, planned)));
    }
}

#[test]
fn a_small_pile_falls_and_stays_between_its_walls() {
    for (scene, inner_wall) in [(pile(4), 3.0), (pile2d(6, 4), 4.75)] {
        let end = scene.measure(&after(180, &scene).positions());
        // The thinnest shape is the capsule, of radius 0.3.
        assert!(end.furthest_move > 1.0 && end.lowest > 0.28 && end.reach < inner_wall - 0.28, "{end:?}");
    }
}

#[test]
fn fallen_ragdolls_keep_to_their_joints_and_come_to_rest() {
    let AnyWorld::D3(mut stage) = ragdolls([2, 2, 2]).build().unwrap() else { panic!("they are solid") };
    stage.world.set_settings(stage.world.settings().clone().sleep(true)).unwrap();
    // A free forearm would swing on.
    for body in stage.world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
        stage.world.body_mut(body).unwrap().set_angular_damping(4.0).unwrap();
    }
    // Nothing sleeps while it still moves, and a limb may slide on at millimeters a second for half a minute.
    for step in 0..2400 {
        stage.step().unwrap();
        // So would a leg that is propped up, whose knee hardly turns as it sways.
        if step == 180 {
            for body in stage.world.bodies().map(|body| body.id()).collect::<Vec<_>>() {
                stage.world.body_mut(body).unwrap().set_damping(1.0).unwrap();
            }
        }
        let widest = stage.world.joints().map(|joint| joint.relative_pose().position.length()).find(|&gap| gap > 0.02);
        assert_eq!(widest, None, "in step {}", stage.world.steps());
    }
    // At 60 Hz, the end of an arm of 2 kg gives by 4 mm under the weight of a torso.
    assert!(stage.world.joints().all(|joint| joint.relative_pose().position.length() < 0.005));
    assert_eq!(stage.world.counters().awake, 0);
}

#[test]
fn the_figures_are_of_the_dynamic_bodies() {
    let scene = pyramid(Three, 2);
    let end = scene.measure(&[[0.0, -99.0, 0.0], [-0.5, 0.5, 0.0], [3.5, 0.5, -4.0], [0.0, 2.0, 0.0]]);
    assert_eq!([end.furthest_move, end.mean_height, end.lowest, end.reach], [5.0, 1.0, 0.5, 4.0]);
}

#[test]
fn a_net_is_judged_by_its_joints_wherever_it_has_swung() {
    let scene = net(Three, 3);
    let mut positions: Vec<_> = starts(&scene).iter().map(|&[x, y, _]| [x, 0.6 * y, 0.8 * y]).collect();
    assert!(scene.measure(&positions).joint_opening < 1e-6);
    positions[8][0] += 0.25;
    assert!((scene.measure(&positions).joint_opening - 0.25).abs() < 1e-6);
}

#[test]
fn a_pile_that_never_fell_misses_its_end_state() {
    let scene = blueprint("pile");
    let miss = scene.measure(&starts(&scene)).check(find("pile").unwrap().bounds).unwrap_err();
    assert_eq!(miss.to_string(), "mean y must be from 4.9 to 5.4, but is 12.875");
}

#[test]
fn one_lost_body_misses_every_end_state() {
    for entry in all() {
        let scene = entry.blueprint();
        let mut positions = starts(&scene);
        positions[scene.bodies().iter().position(|body| body.dynamic).unwrap()] = [f32::NAN; 3];
        let miss = scene.measure(&positions).check(entry.bounds).unwrap_err();
        assert!(miss.to_string().ends_with("is NaN"), "{}: {miss}", entry.name);
    }
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    let error = find("heap").unwrap_err().to_string();
    assert!(error.contains("`heap`") && all().all(|entry| error.contains(entry.name)), "{error}");
}

/// The tallest columns take a minute to try, so `cargo xtask bench quality` alone does that.
#[test]
fn every_trial_is_within_its_bound() {
    let film = |scene: &Blueprint, steps: u32| {
        let mut world = scene.build().unwrap();
        (0..steps).map(|_| world.step().map(|()| world.motions()).unwrap()).collect()
    };
    for trial in carom_scenes::TRIALS.iter().filter(|trial| trial.name != "column") {
        for &dimension in trial.dimensions {
            let figure = trial.measure(dimension, &film);
            assert!(figure <= trial.bound, "{} is {figure} in {dimension:?}", trial.name);
        }
    }
}
