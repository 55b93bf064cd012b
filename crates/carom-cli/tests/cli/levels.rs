//! `carom run`: bodies fall on the level, wherever it is and whatever its unit.

use std::fs;
use std::path::PathBuf;

use crate::sandbox::{FUNNEL, Sandbox, fan};

#[test]
fn the_bodies_are_the_files_objects_then_the_floor_then_the_dropped_ones() {
    let sandbox = Sandbox::with_level(fan(FUNNEL) + "o sliver\nf 1 1 2\no lid\nf 2 3 4\n");
    let results = sandbox.json("run level.obj --drop 2 --steps 0");
    let bodies: Vec<_> = results.bodies.iter().map(|body| (body.name.as_str(), &*body.kind)).collect();
    let fixed = [(Some("</script>funnel"), "fixed"), (Some("lid"), "fixed"), (None, "fixed")];
    assert_eq!(bodies, [&fixed[..], &[(None, "dynamic"); 2]].concat());
}

#[test]
fn bodies_start_apart_above_the_level_and_fall_freely() {
    let results = Sandbox::with_level(fan(FUNNEL)).json("run level.obj --drop 700 --steps 6");
    assert_eq!(results.dynamic().len(), 700);
    for body in results.dynamic() {
        assert!(body.position[1] > 5.0 && body.position[0].abs() < 5.0 && body.position[2].abs() < 5.0, "{body:?}");
        assert!((body.velocity[1] + 9.81 * 0.1).abs() < 1e-4 && body.velocity[0] == 0.0, "{body:?}");
    }
}

#[test]
fn a_funnel_catches_bodies_at_any_scale_and_place() {
    for (scale, offset) in [(1.0, 0.0), (1e-5, 0.0), (0.15, -3.0), (320.0, 0.0), (1e12, 0.0), (1.0, 6.4e8)] {
        let sandbox = Sandbox::with_level(fan(FUNNEL.map(|vertex| vertex.map(|x| x * scale + offset))));
        for body in sandbox.json("run level.obj --drop 12").dynamic() {
            let [x, y, z] = [0, 1, 2].map(|axis| (body.position[axis] - offset) / scale);
            let above_the_slope = y > 2.0 + 0.6 * x.abs() && y > 2.0 + 0.6 * z.abs();
            assert!(above_the_slope && y < 5.0, "at scale {scale} and offset {offset}: {body:?}");
        }
    }
}

#[test]
fn a_level_with_z_up_is_stood_upright() {
    let lying = Sandbox::with_level(fan(FUNNEL.map(|[x, y, z]| [x, -z, y])));
    let upright = Sandbox::with_level(fan(FUNNEL));
    let command = "run level.obj --drop 5 --steps 90";
    assert_eq!(lying.json(&format!("{command} --up z")).bodies, upright.json(command).bodies);
}

#[test]
fn what_rolls_off_a_roof_never_leaves_the_floor() {
    let roof = FUNNEL.map(|[x, y, z]| [x, -y, z]);
    let results = Sandbox::with_level(fan(roof)).json("run level.obj --drop 16 --steps 6000");
    assert!(results.dynamic().iter().any(|body| body.position[0].abs() > 50.0 || body.position[2].abs() > 50.0));
    assert!(results.dynamic().iter().all(|body| body.position[1] > -5.0), "{results:?}");
}

#[test]
#[ignore = "needs the folder that CAROM_TEST_DATA names"]
fn on_real_levels_bodies_land_on_the_level_and_none_ends_below_the_floor() {
    let folder = PathBuf::from(std::env::var_os("CAROM_TEST_DATA").expect("CAROM_TEST_DATA is not set"));
    // The lowest and highest points are trimesh's.
    for (name, options, floor, top) in [
        ("building", "--drop 1000", 0.0, 7.5864),
        ("stairs", "--drop 200", -0.087425, 1.91257),
        ("test_map01", "--drop 200", -1.0, 4.79868),
        ("collision_mesh_01", "--drop 200 --up z", 100.008, 1125.78),
        ("voxel_mesh_01", "--drop 200 --up z", 387.505, 1634.37),
    ] {
        let sandbox = Sandbox::with_level(fs::read(folder.join(format!("levels/{name}.obj"))).unwrap());
        let results = sandbox.json(&format!("run level.obj {options} --html page.html"));
        let heights: Vec<_> = results.dynamic().iter().map(|body| (body.position[1] - floor) / (top - floor)).collect();
        assert!(heights.iter().all(|&height| height > 0.0 && height < 1.5), "{name}");
        assert!(heights.iter().any(|&height| height > 0.25), "{name}");
        assert!(fs::metadata(sandbox.path("page.html")).unwrap().len() <= 10_000_000, "{name}");
    }
}
