//! Carom's kernels one at a time, through the public API: `cargo xtask bench kernels`.

use std::hint::black_box;

use carom_dynamics::d3::*;
use carom_scenes::{Dimension, net, pile, pile2d, pyramid, terrain};
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};

/// Points that fill the cube from -1 to 1 evenly, by Martin Roberts's additive sequence R3.
fn scattered(count: u32) -> impl Iterator<Item = Vec3> {
    let point = |index| [0.819_172_513, 0.671_043_607, 0.549_700_478].map(|step| (f64::from(index) * step).fract());
    (1..=count).map(move |index| point(index).map(|fraction| 2.0 * fraction as f32 - 1.0).into())
}

fn on_unit_sphere(count: u32) -> impl Iterator<Item = Vec3> {
    scattered(count).map(|point| point * (1.0 / point.length()))
}

fn hulls(criterion: &mut Criterion) {
    let clouds: [(_, Vec<_>); 3] = [
        ("16 on a sphere", on_unit_sphere(16).collect()),
        ("1000 on a sphere", on_unit_sphere(1000).collect()),
        ("10000 in a cube", scattered(10_000).collect()),
    ];
    for (name, points) in clouds {
        criterion.bench_function(&format!("hull/{name}"), |bencher| {
            bencher.iter(|| Shape::hull(black_box(&points).iter().copied()).unwrap());
        });
    }
}

fn trees(criterion: &mut Criterion) {
    // At this density a unit cube overlaps about one other.
    let centers: Vec<_> = scattered(10_000).map(|point| point * 20.0).collect();
    let half = Vec3::new(0.5, 0.5, 0.5);
    let boxes: Vec<_> = centers.iter().map(|&center| Aabb::new(center - half, center + half).unwrap()).collect();

    let build = || StaticTree::from_boxes(black_box(&boxes).iter().copied().enumerate()).unwrap();
    criterion.bench_function("tree/build 10000", |bencher| bencher.iter(build));

    let tree = build();
    criterion.bench_function("tree/query 10000", |bencher| {
        bencher.iter(|| {
            let mut found = 0;
            boxes.iter().for_each(|&bounds| tree.for_each_overlap(bounds, |_| found += 1).unwrap());
            found
        });
    });

    // A world is the way to the tree that is edited: each new body is inserted at once.
    let cube = Shape::cuboid(half).unwrap();
    criterion.bench_function("tree/add 10000 bodies", |bencher| {
        bencher.iter_with_large_drop(|| {
            let mut world = World::default();
            for &center in &centers {
                world.add(Body::dynamic().position(center).collider(cube.clone())).unwrap();
            }
            world
        });
    });
}

fn contacts(criterion: &mut Criterion) {
    let square = [[-2.0, 0.5, -2.0], [-2.0, 0.5, 2.0], [2.0, 0.5, 2.0], [2.0, 0.5, -2.0]];
    let ball = ("ball", Shape::ball(0.5).unwrap());
    let capsule = ("capsule", Shape::capsule(0.25, 0.25).unwrap());
    let cuboid = ("cuboid", Shape::cuboid([0.5; 3]).unwrap());
    let hull = ("hull", Shape::hull(on_unit_sphere(24).map(|point| point * 0.56)).unwrap());
    let mesh = ("mesh", Shape::mesh(square, [[0, 1, 2], [0, 2, 3]]).unwrap());
    let above = Pose::new([0.05, 0.95, 0.02], Quat::from_axis_angle(Vec3::Y, 0.4));

    for ((name_a, a), (name_b, b)) in [
        (&ball, &ball),
        (&cuboid, &ball),
        (&capsule, &capsule),
        (&cuboid, &capsule),
        (&cuboid, &cuboid),
        (&hull, &ball),
        (&hull, &hull),
        (&mesh, &cuboid),
    ] {
        let collide = || manifolds(a, Pose::IDENTITY, b, black_box(above), 0.02).unwrap();
        assert!(!collide().is_empty(), "the {name_b} must touch the {name_a}");
        criterion.bench_function(&format!("manifold/{name_b} on {name_a}"), |bencher| bencher.iter(collide));
    }
}

fn steps(criterion: &mut Criterion) {
    for (name, blueprint) in [
        ("pyramid of 210", pyramid(Dimension::Three, 20)),
        ("pile of 216", pile(6)),
        ("pile2d of 200", pile2d(20, 10)),
        ("terrain with 128", terrain(8)),
        ("net of 225", net(Dimension::Three, 15)),
    ] {
        // Every sample replays the same second, so a faster build does not get to time a calmer scene.
        criterion.bench_function(&format!("60 steps/{name}"), |bencher| {
            let landed = || {
                let mut world = blueprint.build().unwrap();
                (0..60).for_each(|_| world.step().unwrap());
                world
            };
            bencher.iter_batched_ref(
                landed,
                |world| (0..60).for_each(|_| world.step().unwrap()),
                BatchSize::LargeInput,
            );
        });
    }
}

criterion_group!(kernels, hulls, trees, contacts, steps);
criterion_main!(kernels);
