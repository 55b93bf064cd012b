//! The 62 conformance files and the samples of the repository `eoineoineoin/glTF_Physics`, against their descriptions.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, SQRT_2};

use carom_dynamics::d3::*;
use carom_io::{GltfWorld, read_world};

use crate::drafts::*;

fn open(path: &str) -> GltfWorld {
    let scene = read_world(data(&format!("gltf-physics/{path}"))).unwrap();
    assert_eq!(scene.notes, [""; 0]);
    scene
}

/// A test for each file, which is named after it.
macro_rules! files {
    ($($group:ident = $prefix:literal { $($name:ident = $number:literal: $check:expr;)* })*) => {$(
        mod $group {
            use super::*;
            $(
                #[test]
                #[ignore = "needs the folder that CAROM_TEST_DATA names"]
                fn $name() {
                    let check: fn(&mut GltfWorld) = $check;
                    check(&mut open(&format!($prefix, $number)));
                }
            )*
        }
    )*};
}

/// The height is that of the fixed shape's top, and of the moving shape's origin above its bottom.
fn rests_at(scene: &mut GltfWorld, height: f32) {
    scene.run(120);
    near(scene.at(scene.bodies[1].node).position().y, height, 0.015);
}

fn only_the_first_is_held(scene: &mut GltfWorld) {
    scene.run(120);
    near(scene.at(0).position().y, 1.0, 0.01);
    near(scene.at(1).velocity().y, -2.0 * G, 0.01);
}

/// Each has a cube 1 m above its origin and one below. The second's lower one sinks through the floor.
fn one_stands_and_one_hangs(scene: &mut GltfWorld) {
    scene.run(120);
    near(scene.at(0).position().y, 1.5, 0.01);
    near(scene.at(3).position().y, -0.5, 0.01);
}

/// The cube hangs by a corner. It swings about `axis` until its center is as far out on the other side.
fn swings(scene: &mut GltfWorld, axis: Vec3) {
    let (pivot, start) = (Vec3::new(0.5, -0.5, 0.5), scene.at(3).position());
    let outward = (pivot - start).reject_from(axis).reject_from(Vec3::Y);
    let [_, farthest] = scene.range(90, |scene| {
        close(scene.at(3).pose().transform_point([0.5; 3].into()), pivot, 0.002);
        close(scene.at(3).rotation() * axis, axis, 0.005);
        (scene.at(3).position() - pivot).dot(outward.normalize())
    });
    near(farthest, outward.length(), 0.02);
}

fn moves(scene: &mut GltfWorld, node: usize, velocity: Vec3, spin: Vec3) {
    let start = scene.at(node).pose();
    scene.run(60);
    close(scene.at(node).position(), start.position + velocity, 1e-4);
    close((scene.at(node).rotation() * start.rotation.inverse()).to_rotation_vector(), spin, 1e-3);
}

/// The heights that two balls reach after they have fallen 4 m.
fn rebound(scene: &mut GltfWorld, restitutions: [f32; 2]) {
    scene.run(58);
    for (node, restitution) in restitutions.into_iter().enumerate() {
        let [_, peak] = scene.clone().range(70, |scene| scene.at(node).position().y - 1.0);
        near(peak, 4.0 * restitution * restitution, 0.01 + 0.15 * restitution);
    }
}

files! {
    colliders = "tests/RigidBodies_ColliderTypeMatrix_{:02}.gltf" {
        sphere_on_sphere = 0: |scene| rests_at(scene, 1.0 + 1.0);
        box_on_sphere = 1: |scene| rests_at(scene, 1.0 + 0.5);
        capsule_on_sphere = 2: |scene| rests_at(scene, 1.0 + 0.75);
        cylinder_on_sphere = 3: |scene| rests_at(scene, 1.0 + 0.5);
        hull_on_sphere = 4: |scene| rests_at(scene, 1.0);
        mesh_on_sphere = 5: |scene| rests_at(scene, 1.0);
        sphere_on_box = 6: |scene| rests_at(scene, -0.5 + 1.0);
        box_on_box = 7: |scene| rests_at(scene, -0.5 + 0.5);
        capsule_on_box = 8: |scene| rests_at(scene, -0.5 + 0.75);
        cylinder_on_box = 9: |scene| rests_at(scene, -0.5 + 0.5);
        hull_on_box = 10: |scene| rests_at(scene, -0.5);
        mesh_on_box = 11: |scene| rests_at(scene, -0.5);
        sphere_on_capsule = 12: |scene| rests_at(scene, 1.0 + 1.0);
        box_on_capsule = 13: |scene| rests_at(scene, 1.0 + 0.5);
        capsule_on_capsule = 14: |scene| rests_at(scene, 1.0 + 0.75);
        cylinder_on_capsule = 15: |scene| rests_at(scene, 1.0 + 0.5);
        hull_on_capsule = 16: |scene| rests_at(scene, 1.0);
        mesh_on_capsule = 17: |scene| rests_at(scene, 1.0);
        sphere_on_cylinder = 18: |scene| rests_at(scene, 1.0 + 1.0);
        box_on_cylinder = 19: |scene| rests_at(scene, 1.0 + 0.5);
        capsule_on_cylinder = 20: |scene| rests_at(scene, 1.0 + 0.75);
        cylinder_on_cylinder = 21: |scene| rests_at(scene, 1.0 + 0.5);
        hull_on_cylinder = 22: |scene| rests_at(scene, 1.0);
        mesh_on_cylinder = 23: |scene| rests_at(scene, 1.0);
        sphere_on_hull = 24: |scene| rests_at(scene, 1.0);
        box_on_hull = 25: |scene| rests_at(scene, 0.5);
        capsule_on_hull = 26: |scene| rests_at(scene, 0.75);
        cylinder_on_hull = 27: |scene| rests_at(scene, 0.5);
        hull_on_hull = 28: |scene| rests_at(scene, 0.0);
        mesh_on_hull = 29: |scene| rests_at(scene, 0.0);
        sphere_on_mesh = 30: |scene| rests_at(scene, 1.0);
        box_on_mesh = 31: |scene| rests_at(scene, 0.5);
        capsule_on_mesh = 32: |scene| rests_at(scene, 0.75);
        cylinder_on_mesh = 33: |scene| rests_at(scene, 0.5);
        hull_on_mesh = 34: |scene| rests_at(scene, 0.0);
        mesh_on_mesh = 35: |scene| rests_at(scene, 0.0);
    }
    filters = "tests/RigidBodies_CollisionFilter_{:02}.gltf" {
        collide_with = 0: only_the_first_is_held;
        not_collide_with = 1: only_the_first_is_held;
        compound_collide_with = 2: one_stands_and_one_hangs;
        compound_not_collide_with = 3: one_stands_and_one_hangs;
    }
    joints = "tests/RigidBodies_Joint_{:02}.gltf" {
        fixed = 0: |scene| moves(scene, 3, Vec3::ZERO, Vec3::ZERO);
        ball_and_socket = 1: |scene| swings(scene, Vec3::new(1.0, 0.0, -1.0).normalize());
        hinge_about_x = 2: |scene| swings(scene, Vec3::X);
        hinge_about_y_of_a_turned_frame = 3: |scene| swings(scene, Vec3::Z);
        hinge_about_z = 4: |scene| swings(scene, Vec3::Z);
        slider_through_its_base = 5: |scene| {
            scene.run(120);
            close(scene.at(3).position(), [SQRT_2, -SQRT_2, 0.0], 0.005);
        };
        slider_that_collides = 6: |scene| {
            scene.run(120);
            close(scene.at(3).position(), [-FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0], 0.005);
        };
        stiff_spring = 7: |scene| {
            let length = |scene: &GltfWorld| scene.at(3).pose().transform_point([0.5; 3].into()).distance(Vec3::Y * -0.5);
            let [shortest, longest] = scene.range(180, length);
            assert!(shortest < 0.72);
            near(longest, 1.0, 0.01);
        };
        hinge_with_an_offset_center = 8: |scene| {
            let [lowest, _] = scene.range(90, |scene| scene.at(3).center_of_mass().y);
            near(lowest, -0.25, 0.002);
            close(scene.at(3).position(), Vec3::X, 0.002);
        };
        angular_drive = 9: |scene| {
            scene.run(60);
            close(scene.at(3).angular_velocity(), Vec3::X * FRAC_PI_2 * (1.0 - 1.0 / std::f32::consts::E), 0.01);
        };
        linear_drive = 10: |scene| {
            // It starts at its target, and swings about the sag of g / 100 with a damping ratio of 0.05.
            let [lowest, _] = scene.range(30, |scene| scene.at(3).position().y);
            near(lowest, 2.0 - G / 100.0 * 1.8545, 0.003);
        };
    }
    materials = "tests/RigidBodies_Materials_{:02}.gltf" {
        restitution = 0: |scene| rebound(scene, [0.5, 1.0]);
        combine_mode = 1: |scene| rebound(scene, [0.0, 0.5]);
        friction = 2: |scene| {
            scene.run(60);
            near(scene.at(0).velocity().length(), G * FRAC_1_SQRT_2 * (1.0 - 0.3), 0.05);
            near(scene.at(1).velocity().length(), 0.0, 0.001);
        };
    }
    motions = "tests/RigidBodies_MotionProperties_{:02}.gltf" {
        no_gravity = 0: |scene| moves(scene, 0, Vec3::ZERO, Vec3::ZERO);
        linear_velocity = 1: |scene| moves(scene, 0, Vec3::X, Vec3::ZERO);
        angular_velocity = 2: |scene| moves(scene, 0, Vec3::ZERO, Vec3::X);
        linear_velocity_in_a_turned_node = 3: |scene| moves(scene, 1, Vec3::X, Vec3::ZERO);
        angular_velocity_in_a_turned_node = 4: |scene| moves(scene, 1, Vec3::ZERO, Vec3::X);
        kinematic = 5: |scene| moves(scene, 1, Vec3::ZERO, Vec3::ZERO);
        mass = 6: |scene| {
            scene.run(60);
            let speed = |node: usize| scene.at(node).velocity().x;
            near(speed(0) + speed(2), 5.0, 1e-3);
            near(100.0 * speed(1) + speed(3), 500.0, 0.05);
            assert!(speed(2) >= 2.49 && speed(2) < 3.0 && speed(1) > 4.94 && speed(3) >= 4.94);
        };
        infinite_inertia = 7: |scene| {
            scene.run(120);
            close(scene.at(1).position(), [-0.75, 1.0, -0.75], 0.005);
            assert_eq!(scene.at(1).rotation(), Quat::IDENTITY);
        };
    }
    samples = "samples/{}.glb" {
        filtering = "Filtering": |scene| {
            scene.run(180);
            // Cubes pass those of the other color. The compound hangs by its upper one.
            let (floor, shelf) = (0.65, 3.2);
            for (node, height) in [(2, floor), (3, shelf), (14, shelf - 1.26), (15, floor)] {
                near(scene.at(node).position().y, height, 0.02);
            }
        };
        joint_types = "JointTypes": |scene| {
            // The slider on the wheel now and then strikes the chain beside it, which opens that for a few steps.
            let is_open = |_: &u32| {
                scene.run(1);
                let mut pins = scene.world.joints().filter(|joint| ![21, 26, 51].contains(&joint.user_data()));
                pins.any(|joint| joint.relative_pose().position.length() > 0.005)
            };
            assert!((0..600).filter(is_open).count() < 30);
            let caged = scene.at(27).joints().next().unwrap();
            near(caged.relative_pose().position.abs().max_element(), 0.25, 0.005);
            near(scene.at(32).position().y, 2.3, 0.005);
            // The driven bar is a little off its axle, so its speed swings about the target with each turn.
            let [low, high] = scene.range(240, |scene| scene.at(47).angular_velocity().z);
            near(low.midpoint(high), -FRAC_PI_2, 0.002);
        };
        friction = "Materials_Friction": |scene| {
            scene.run(70);
            let [honey, soap] = [3, 4].map(|node| scene.at(node).velocity().length());
            assert!(honey > 1.0 && soap > 1.5 * honey, "{honey} {soap}");
        };
        shape_types = "ShapeTypes": |scene| {
            // All have landed by then, and the ball has not yet rolled to the rim.
            scene.run(120);
            let ground = scene.at(23).colliders().next().unwrap();
            for body in scene.world.bodies().filter(|body| body.kind() == BodyKind::Dynamic) {
                let down = Ray::new(body.center_of_mass(), -Vec3::Y).unwrap();
                let hit = ground.shape().cast_ray(ground.world_pose(), down).unwrap();
                assert!(hit.is_some_and(|hit| hit.distance < 1.0), "node {}", body.user_data());
            }
        };
        triggers = "Triggers": |scene| {
            let [_, most] = scene.range(120, |scene| scene.world.colliders().flat_map(|it| it.visitors()).count() as f32);
            assert_eq!((most, scene.world.contacts().count()), (3.0, 1));
        };
    }
}
