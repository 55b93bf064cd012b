//! What passes a corner is left alone, and what clips it is not.

use crate::stage::*;
use crate::variety::*;

/// The change of velocity of a shape that reaches a tenth of the size to each side, and passes an obstacle by `gap`.
fn deflection<S: Dim>(variant: Variant, obstacle: Body<S>, shape: &Shape<S>, [gap, speed, phase]: [f32; 3]) -> f32 {
    let (mut world, velocity) = (variant.world::<S>(0.0), variant.along::<S>([0.0, -speed, 0.0]));
    world.add(obstacle).unwrap();
    let start = [0.1 + gap / variant.size, 0.3 + (1.0 + phase) * speed * DT / variant.size, 0.0];
    let id = world.add(variant.body(shape.clone(), start).velocity(velocity)).unwrap();
    world.run(5 + (1.6 * variant.size / speed / DT) as u32);
    (world.get(id).velocity() - velocity).length()
}

/// Each reaches x = 0 from the left, below y = 0.
fn obstacles<S: Dim>(variant: Variant) -> [(&'static str, Body<S>); 4] {
    let (half, place) = (0.5 * variant.size, [-0.5, -0.5, 0.0]);
    [
        ("fixed cube", variant.body(cube(half), place).kind(BodyKind::Fixed)),
        ("free cube", variant.body(cube(half), place)),
        ("ball", variant.body(ball(half), place).kind(BodyKind::Fixed)),
        ("mesh", variant.body(tiles(2, 0.5 * half), [-0.5, 0.0, 0.0]).kind(BodyKind::Fixed)),
    ]
}

fn check_passes<S: Dim>(gaps: fn(f32) -> [f32; 2], mut check: impl FnMut(f32, f32, String)) {
    for (variant, (name, obstacle)) in variants(&[0.1, 1.0, 4.0]).flat_map(|it| obstacles::<S>(it).map(|one| (it, one)))
    {
        let half = 0.1 * variant.size;
        for shape in [ball(half), cube(half), Shape::capsule(half, half).unwrap()] {
            for (gap, speed) in gaps(half).into_iter().flat_map(|gap| [2.0, 5.0, 30.0].map(|speed| (gap, speed))) {
                for phase in [0.0, 0.15, 0.35, 0.6, 0.85] {
                    let change = deflection(variant, obstacle.clone(), &shape, [gap, speed, phase]);
                    check(change, speed, format!("{variant:?} {name} {shape:?} by {gap} at {speed}, {phase}"));
                }
            }
        }
    }
}

fn a_near_miss_changes_nothing<S: Dim>() {
    let mut tally = Tally::default();
    check_passes::<S>(|half| [0.1 * half, 0.002], |change, _, case| tally.check(change, 1e-3, case));
    tally.finish();
}

fn a_clipped_corner_deflects<S: Dim>() {
    let mut tally = Tally::default();
    check_passes::<S>(|half| [-1.1 * half, -1.5 * half], |change, speed, case| tally.check(0.02 * speed, change, case));
    tally.finish();
}

in_2d_and_3d!(a_near_miss_changes_nothing, a_clipped_corner_deflects);
