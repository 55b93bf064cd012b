//! A character walks at random through levels, against a brute-force look at their triangles.

use carom::d3::*;
use std::path::PathBuf;

type Outcome = Result<(), Box<dyn std::error::Error>>;

const DT: f32 = 1.0 / 60.0;
const RADIUS: f32 = 0.3;

/// A linear congruential generator with Knuth's constants.
struct Random(u64);

impl Random {
    fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    fn heading(&mut self) -> Vec3 {
        Quat::from_axis_angle(Vec3::Y, std::f32::consts::TAU * self.unit()) * Vec3::X
    }
}

/// Whether the segment from `a` to `b` passes through a triangle.
fn pierces([a, b]: [Vec3; 2], [p, q, r]: [Vec3; 3]) -> bool {
    let is_above = |[a, b, c, d]: [Vec3; 4]| (b - a).cross(c - a).dot(d - a) > 0.0;
    let side = is_above([a, b, p, q]);
    is_above([p, q, r, a]) != is_above([p, q, r, b]) && side == is_above([a, b, q, r]) && side == is_above([a, b, r, p])
}

/// Walks, runs and jumps for `steps`, and is dropped somewhere else now and then. Gives the way that it made.
fn roam(meshes: &[Shape], steps: u32) -> Result<f32, Box<dyn std::error::Error>> {
    let (mut world, mut triangles) = (World::default(), Vec::new());
    for mesh in meshes {
        world.add(Body::fixed().collider(mesh.clone()))?;
        let Triangles { vertices, indices, .. } = mesh.triangles(4)?;
        triangles.extend(indices.iter().map(|corners| corners.map(|corner| vertices[corner as usize])));
    }
    let bounds = Aabb::from_points(triangles.iter().flatten().copied())?;
    world.add(Body::fixed().position(bounds.min()).collider(Shape::half_space(Vec3::Y)?))?;
    let figure = Shape::capsule(0.6, RADIUS)?;
    let hero = world.add(Body::kinematic().collider(figure.clone()))?;
    let (others, mut random) = (Filter::default().exclude(hero), Random(7));
    let (mut wish, mut rise, mut way, mut aloft) = (Vec3::ZERO, 0.0, 0.0, 0);

    for step in 0..steps {
        for _ in (0..100).filter(|_| step % 2000 == 0) {
            let place = bounds.min()
                + (bounds.max() - bounds.min() + Vec3::Y * 2.0).scale([(); 3].map(|()| random.unit()).into());
            if !world.collides([(place, &figure)], 0.01, others)? {
                world.body_mut(hero)?.set_position(place)?;
                break;
            }
        }
        let from = world.body(hero)?.position();
        if random.unit() < 0.02 {
            let home = (bounds.center() - from).reject_from(Vec3::Y);
            let is_astray = home.abs().max_element() > bounds.half_extents().max_element();
            wish = if is_astray { home.normalize() } else { random.heading() }
                * (0.5 + 9.5 * random.unit() * random.unit());
        }
        let jump = if aloft == 0 && random.unit() < 0.01 { 6.0 } else { 0.0 };
        world.step(DT)?;
        let movement = world.move_character(hero, Walk::new(wish + Vec3::Y * (rise + jump - 9.81 * DT), DT))?;
        let (to, context) =
            (movement.pose.position, || format!("step {step}, from {from:?} at {wish:?}: {movement:?}"));
        (rise, way, aloft) =
            (movement.velocity.y, way + from.distance(to), if movement.ground.is_some() { 0 } else { aloft + 1 });

        let is_near = |corners: &&[Vec3; 3]| {
            corners.iter().any(|it| it.x > to.x - 1.0) && corners.iter().any(|it| it.x < to.x + 1.0)
        };
        let lines = [[from, to], [to - Vec3::Y * 0.9, to + Vec3::Y * 0.9]];
        assert!(
            !triangles.iter().filter(is_near).any(|&corners| lines.iter().any(|&line| pierces(line, corners))),
            "{}",
            context()
        );
        assert!(!world.collides([(movement.pose, &figure)], 0.005, others)?, "too near in {}", context());
        assert!(aloft < 300, "it hangs in {}", context());

        // Where it has come to a halt, it can leave in each direction in which it has room.
        if aloft == 0 && from.distance(to) < 0.01 * wish.length() * DT && step % 8 == 0 {
            for heading in (0..4).map(|_| random.heading()) {
                let motion = Motion::between(to, to + heading * 0.05);
                if world.sweep(
                    [(motion, &figure)],
                    SweepOptions::default().margin(0.0099).ignore_resting(true),
                    others,
                )? == Sweep::Clear
                {
                    let moved = world.clone().move_character(hero, Walk::new(heading * 3.0, DT))?.pose.position - to;
                    assert!(moved.dot(heading) > 0.04, "stuck toward {heading:?} after {}", context());
                }
            }
        }
    }
    Ok(way)
}

#[test]
fn a_character_roams_a_field_of_shards() -> Outcome {
    let mut random = Random(1);
    let mut shard = |_| {
        let center = random.heading() * (8.0 * random.unit()) + Vec3::Y * 2.0 * random.unit() * random.unit();
        [(); 3].map(|()| center + random.heading() * (1.5 * random.unit()) + Vec3::Y * random.unit())
    };
    let vertices: Vec<Vec3> = (0..150).flat_map(&mut shard).collect();
    assert!(roam(&[Shape::mesh(vertices, (0..150).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]))?], 30_000)? > 300.0);
    Ok(())
}

#[test]
#[ignore = "needs the folder that CAROM_TEST_DATA names"]
fn a_character_roams_real_levels() -> Outcome {
    let folder = PathBuf::from(std::env::var_os("CAROM_TEST_DATA").ok_or("CAROM_TEST_DATA is not set")?);
    for name in ["building.obj", "stairs.obj", "test_map01.obj"] {
        let model = carom_io::read_model(folder.join("levels").join(name))?;
        let meshes = model.objects.iter().map(|object| object.to_shape()).collect::<Result<Vec<_>, _>>()?;
        let way = roam(&meshes, 100_000)?;
        assert!(way > 1000.0, "only {way} m in {name}");
    }
    Ok(())
}
