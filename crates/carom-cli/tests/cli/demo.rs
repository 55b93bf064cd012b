//! `carom demo`, and the options that it shares with `carom run`.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn every_listed_scene_starts() {
    let sandbox = Sandbox::new();
    let list = sandbox.output("demo --list");
    assert_eq!(list.lines().count(), carom_scenes::all().count());
    for name in list.lines().map(|line| line.split(' ').next().unwrap()) {
        assert!(sandbox.output(&format!("demo {name} --steps 0")).starts_with(&format!("{name}: ")));
    }
}

#[test]
fn the_default_scene_ends_as_it_does_in_the_library() {
    let mut world = carom_scenes::SHOWCASES[0].blueprint().build().unwrap();
    (0..5).for_each(|_| world.step().unwrap());

    let sandbox = Sandbox::new();
    let results = sandbox.json("demo --steps 5");
    assert_eq!((results.steps, u64::from_str_radix(&results.checksum, 16)), (5, Ok(world.checksum())));
    let positions = results.bodies.iter().map(|body| [0, 1, 2].map(|axis| body.position[axis] as f32));
    assert_eq!(positions.collect::<Vec<_>>(), world.positions());
    assert!(sandbox.output("demo --steps 5").contains(&results.checksum));
}

#[test]
fn rotations_are_quaternions_in_3d_and_angles_in_2d() {
    for (scene, dimension) in [("wrecking", 3), ("wrecking2d", 2)] {
        let results = Sandbox::new().json(&format!("demo {scene} --steps 0"));
        let blueprint = carom_scenes::find(scene).unwrap().blueprint();
        assert_eq!(results.bodies.len(), blueprint.bodies().len());
        for (body, plan) in results.bodies.iter().zip(blueprint.bodies()) {
            assert_eq!(body.kind, if plan.dynamic { "dynamic" } else { "fixed" });
            assert_eq!((body.position.len(), body.velocity.len(), body.name.is_null()), (dimension, dimension, true));
            if dimension == 2 {
                let turns = (body.rotation.as_f64().unwrap() - f64::from(plan.roll)) / std::f64::consts::TAU;
                assert!((turns - turns.round()).abs() < 1e-5);
            } else {
                let components = body.rotation.as_array().unwrap().iter().zip(plan.quaternion());
                let agreement: f64 = components.map(|(a, b)| a.as_f64().unwrap() * f64::from(b)).sum();
                assert!((agreement - 1.0).abs() < 1e-5);
            }
        }
    }
}

#[test]
fn a_page_replaces_the_old_one_and_changes_no_result() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("page.html"), "old").unwrap();
    assert_eq!(sandbox.json("demo wrecking2d --steps 3 --html page.html"), sandbox.json("demo wrecking2d --steps 3"));
    let page = fs::read_to_string(sandbox.path("page.html")).unwrap();
    assert!(page.starts_with("<!doctype html>") && page.trim_end().ends_with("</html>"));
    assert_eq!(sandbox.file_count(), 1);
}

#[test]
fn no_progress_bar_is_drawn_into_a_pipe() {
    assert_eq!(Sandbox::new().run("demo wrecking2d --steps 20").stderr, b"");
}

#[cfg(unix)]
#[test]
fn a_page_is_written_through_a_link() {
    let sandbox = Sandbox::with_level("old");
    std::os::unix::fs::symlink("level.obj", sandbox.path("link.html")).unwrap();
    sandbox.output("demo --steps 0 --html link.html");
    assert!(sandbox.path("link.html").is_symlink());
    assert!(fs::read_to_string(sandbox.path("level.obj")).unwrap().starts_with("<!doctype html>"));
}
