//! What is written reads back to the same world, and passes Khronos's validator.

use std::process::Command;

use carom_dynamics::d3::*;
use carom_io::{GltfWriter, Model, parse_gltf, parse_world, read_world};
use serde_json::Value;

use crate::drafts::*;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Each kind of shape that the extensions hold, adrift above a slope.
fn shapes() -> Fallible<World> {
    let mut world = World::default();
    world.add(Body::fixed().position([0.0, -30.0, 0.0]).collider(Shape::half_space([0.0, 1.0, 0.2])?))?;
    let pair =
        Shape::compound([(Pose::from([1.0, 0.0, 0.0]), Shape::ball(0.3)?), (Pose::IDENTITY, Shape::cone(0.4, 0.2)?)])?;
    let faces = FACES.as_chunks().0.iter().map(|face: &[u8; 3]| face.map(u32::from));
    let colliders = [
        Shape::ball(0.5)?.into(),
        Shape::cuboid([0.1, 0.2, 0.3])?.into(),
        Shape::capsule(0.3, 0.2)?.into(),
        Shape::tapered_capsule(0.3, 0.2, 0.1)?.into(),
        Shape::cylinder(0.3, 0.2)?.into(),
        Shape::tapered_cylinder(0.3, 0.1, 0.2)?.into(),
        Shape::ellipsoid([0.1, 0.2, 0.3])?.into(),
        Collider::new(Shape::hull(CORNERS)?).pose([0.0, 1.0, 0.0]).restitution(0.5).layers(Layers::new(2, 5)),
        Shape::solid_mesh(CORNERS, faces)?.into(),
        Collider::new(pair.clone()).density(20.0),
        Collider::new(pair).sensor(true).layers(Layers::new(1, 0)),
    ];
    for (collider, place) in colliders.into_iter().zip(0_u8..) {
        let body =
            Body::dynamic().position([6.0 * f32::from(place), 0.0, 0.0]).velocity([0.0, 1.0, 2.0]).gravity_scale(0.5);
        world.add(
            body.rotation(Quat::from_axis_angle(Vec3::X, 0.4)).angular_velocity([1.0, 0.5, 0.0]).collider(collider),
        )?;
    }
    world.add(Body::kinematic().position([0.0, 9.0, 0.0]).angular_velocity([0.0, 20.0, 0.0]))?;
    Ok(world)
}

/// Each kind of joint, with limits, springs and motors.
fn joints() -> Fallible<World> {
    let mut world = World::default();
    let wall = world.add(Body::fixed())?;
    let mut weights = Vec::new();
    for place in 0..9_u8 {
        let anchor = Vec3::Z * 5.0 * f32::from(place);
        let weight =
            Body::dynamic().position(anchor + Vec3::X).velocity([0.0, 0.0, 1.0]).collider(Shape::cuboid([0.2; 3])?);
        weights.push((world.add(weight)?, anchor));
    }
    let (body, at) = (|place: usize| weights[place].0, |place: usize| weights[place].1);
    world.join(wall, body(0), HingeJoint::new(at(0), Vec3::Z).limits(-0.5..=0.2))?;
    world.join(wall, body(1), HingeJoint::new(at(1), Vec3::Y).motor(Motor::velocity(3.0).max_force(50.0)))?;
    world.join(wall, body(2), SliderJoint::new(at(2), Vec3::Y).spring(Spring::new(1.0, 0.1)))?;
    world.join(wall, body(3), BallJoint::new(at(3)).cone(0.7).twist_limits(-0.1..=0.1).friction(20.0))?;
    world.join(wall, body(4), FixedJoint::new(at(4)))?;
    world.join(wall, body(5), DistanceJoint::rope(at(5), at(5) + Vec3::X))?;
    world.join(wall, body(6), DistanceJoint::sprung(at(6), at(6) + Vec3::X, Spring::new(2.0, 0.3)))?;
    world.join(wall, body(7), WheelJoint::new(at(7) + Vec3::X, Vec3::Y, Vec3::Z).motor(Motor::velocity(2.0)))?;
    world.join(wall, body(8), HingeJoint::new(at(8), Vec3::Y).motor(Motor::position(1.0).max_force(500.0)))?;
    Ok(world)
}

fn recorded(world: &mut World, steps: u32) -> Fallible<GltfWriter> {
    let mut writer = GltfWriter::new(world);
    for _ in 0..steps {
        world.step(1.0 / 60.0)?;
        writer.record(world, 1.0 / 60.0)?;
    }
    Ok(writer)
}

#[test]
fn a_written_world_runs_as_the_world_does() -> Fallible<()> {
    for mut world in [shapes()?, joints()?] {
        let writer = recorded(&mut world, 60)?;
        assert_eq!(writer.notes(), [""; 0]);
        for bytes in [writer.to_glb()?, writer.to_gltf()?.into_bytes()] {
            let mut scene = parse_world(&bytes)?;
            scene.run(60);
            for (node, body) in world.bodies().enumerate().skip(1) {
                close(scene.at(node).position(), body.position(), 0.005);
                near(scene.at(node).rotation().angle_between(body.rotation()), 0.0, 0.01);
            }
        }
    }
    Ok(())
}

#[test]
fn written_colliders_fill_the_same_space_and_meet_the_same_others() -> Fallible<()> {
    let world = shapes()?;
    let scene = parse_world(&GltfWriter::new(&world).to_glb()?)?;
    let of_body = |body: BodyRef<'_>| {
        let boxes = body.colliders().filter_map(|it| it.shape().bounds(it.world_pose()).ok());
        let volumes = body.colliders().map(|it| it.shape().mass_properties(1.0).unwrap().mass);
        (boxes.reduce(Aabb::union), volumes.sum::<f32>(), body.to_body().colliders.remove(0))
    };
    let pairs =
        world.bodies().enumerate().take(12).skip(1).map(|(node, body)| [of_body(body), of_body(scene.at(node))]);
    let pairs: Vec<_> = pairs.collect();
    for [(bounds, volume, collider), (read_bounds, read_volume, read)] in &pairs {
        assert_eq!(bounds.is_some(), read_bounds.is_some());
        bounds
            .zip(*read_bounds)
            .into_iter()
            .for_each(|(a, b)| close(a.center() + a.half_extents(), b.center() + b.half_extents(), 1e-4));
        near(*read_volume, *volume, 1e-5);
        assert_eq!((read.sensor, read.restitution), (collider.sensor, collider.restitution));
        assert!(
            pairs.iter().all(|[(.., a), (.., b)]| a.layers.touches(collider.layers) == b.layers.touches(read.layers))
        );
    }
    close(
        scene.world.cast_ray(Ray::new([-9.0, 0.0, 5.0], -Vec3::Y)?, Filter::default()).unwrap().point,
        [-9.0, -31.0, 5.0],
        1e-4,
    );
    Ok(())
}

#[test]
fn a_door_still_swings_through_the_post_that_it_is_joined_to() -> Fallible<()> {
    let mut world = World::default();
    let post = world.add(Body::fixed().collider(Collider::new(Shape::ball(0.5)?).pose([0.0, 0.1, 0.0])))?;
    let door = world.add(Body::dynamic().collider(Shape::cuboid([1.0, 1.0, 0.1])?))?;
    world.join(post, door, HingeJoint::new([0.0; 3], Vec3::Y))?;
    let mut scene = parse_world(&GltfWriter::new(&world).to_glb()?)?;
    scene.run(2);
    assert_eq!((scene.bodies.len(), scene.world.contacts().count()), (2, 0));
    Ok(())
}

#[test]
fn the_animation_has_each_pose_at_its_time_and_few_keys_at_rest() -> Fallible<()> {
    let mut world = World::default();
    world.add(Body::fixed().collider(Shape::half_space(Vec3::Y)?))?;
    let ball = world.add(Body::dynamic().position([0.0, 3.0, 0.0]).collider(Shape::ball(0.5)?))?;
    let mut replay = world.clone();
    let bytes = recorded(&mut world, 600)?.to_glb()?;

    let glb = gltf::Glb::from_slice(&bytes)?;
    let json: Value = serde_json::from_slice(&glb.json)?;
    let number = |json: &Value| json.as_u64().unwrap() as usize;
    let [times, positions] = ["input", "output"].map(|key| {
        let view = &json["bufferViews"]
            [number(&json["accessors"][number(&json["animations"][0]["samplers"][0][key])]["bufferView"])];
        let bytes = &glb.bin.as_ref().unwrap()[number(&view["byteOffset"])..][..number(&view["byteLength"])];
        Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes))
    });
    assert_eq!(json["animations"][0]["channels"][0]["target"], serde_json::json!({ "node": 1, "path": "translation" }));
    assert!(times.len() < 120 && (times[times.len() - 1] - 10.0).abs() < 1e-5);
    for (time, position) in times.iter().zip(positions.as_chunks::<3>().0) {
        while replay.steps() < (time * 60.0).round() as u64 {
            replay.step(1.0 / 60.0)?;
        }
        assert_eq!(replay.body(ball)?.position().to_array(), *position);
    }
    Ok(())
}

#[test]
fn what_cannot_be_written_is_refused_or_reported() -> Fallible<()> {
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    world.add(Body::dynamic().damping(1.0).collider(Shape::segment(Vec3::X, Vec3::Y)?))?;
    let mut writer = GltfWriter::new(&world);
    assert_eq!(writer.notes().len(), 3);
    assert!(writer.record(&world, 0.0).is_err() && writer.record(&world, f32::NAN).is_err());
    assert!(writer.check_room(1_000_000).is_ok() && writer.check_room(1_000_001).is_err());
    assert!(writer.set_placement([0.0; 3], -1.0).unwrap_err().to_string().ends_with("but is -1"));
    Ok(())
}

#[test]
#[ignore = "needs npm, and the folder that CAROM_TEST_DATA names"]
fn the_validator_of_khronos_has_no_error_and_no_warning() -> Fallible<()> {
    let mut worlds = vec![World::default(), shapes()?, joints()?];
    for sample in std::fs::read_dir(data("gltf-physics/samples"))? {
        worlds.push(read_world(sample?.path())?.world);
    }
    let mut files = vec![Model::new([]).to_glb()?];
    for mut world in worlds {
        let mut writer = recorded(&mut world, 30)?;
        files.push(writer.to_glb()?);
        files.extend(parse_gltf(&writer.to_glb()?).map(|model| model.to_glb().unwrap()));
        writer.set_placement([1e6, 0.0, 0.0], 1000.0)?;
        files.push(writer.to_gltf()?.into_bytes());
    }

    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("validator");
    std::fs::create_dir_all(&folder)?;
    let install = ["install", "--silent", "--prefer-offline", "--prefix", ".", "gltf-validator@2.0.0-dev.3.10"];
    assert!(Command::new("npm").args(install).current_dir(&folder).status()?.success());
    files.iter().enumerate().try_for_each(|(index, bytes)| std::fs::write(folder.join(index.to_string()), bytes))?;
    let script =
        "Promise.all(process.argv.slice(1).map(file => require('gltf-validator').validateBytes(fs.readFileSync(file))))
        .then(reports => console.log(JSON.stringify(reports.map(report => report.issues))))";
    let names = (0..files.len()).map(|index| index.to_string());
    let output = Command::new("node").args(["-e", script]).args(names).current_dir(&folder).output()?;
    let reports: Vec<Value> =
        serde_json::from_slice(&output.stdout).map_err(|_| String::from_utf8_lossy(&output.stderr))?;
    assert_eq!(reports.len(), files.len());
    reports.iter().for_each(|issues| assert!(issues["numErrors"] == 0 && issues["numWarnings"] == 0, "{issues:#}"));
    Ok(())
}
