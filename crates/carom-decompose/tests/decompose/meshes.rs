//! What becomes of sound meshes, and of those that people really have.

use crate::models::*;
use crate::{dice, for_seeds};
use carom_decompose::f64::d3::*;

#[test]
fn a_convex_mesh_is_one_part() {
    let solid = within(&mesh(&cuboid([0.0; 3], [1.0, 0.5, 2.0])), 0.01);
    assert_eq!((solid.parts().len(), solid.parts()[0].vertices().len()), (1, 8));
    assert!((volume(&solid) - 8.0).abs() < 1e-9 && solid.error() < 1e-5);
}

#[track_caller]
fn assert_is_ell(mesh: &Mesh, tolerance: f64) {
    let solid = within(mesh, tolerance);
    assert_eq!(solid.parts().len(), 2);
    assert!((volume(&solid) - 5.0).abs() < 1e-3, "the volume is {}", volume(&solid));
    assert!([[0.5, 0.4, 0.5], [2.5, 0.5, 0.5], [0.5, 2.5, 0.5]].iter().all(|&point| holds(&solid, point)));
    assert!(!holds(&solid, [1.5, 1.5, 0.5]));
}

#[test]
fn an_ell_is_two_parts_at_any_tolerance_welded_or_not() {
    for tolerance in [0.2, 0.01, 1e-5] {
        assert_is_ell(&ell(), tolerance);
        assert_is_ell(&mesh(&soup(&ell())), tolerance);
    }
}

#[test]
fn doubled_triangles_and_any_winding_change_nothing() {
    let sound = soup(&ell());
    let mixed = sound.iter().enumerate().map(|(index, &[a, b, c])| if index % 3 == 0 { [c, b, a] } else { [a, b, c] });
    let two_sided = [inside_out(sound.clone()), sound.clone()].concat();
    for variant in [mixed.collect(), sound.repeat(2), two_sided, inside_out(sound.clone())] {
        assert_is_ell(&mesh(&variant), 0.01);
    }
}

#[test]
fn a_loose_tolerance_gives_the_hull_and_its_true_error() {
    // The middle of the notch's long side is 1 from both arms.
    let solid = within(&ell(), 2.0);
    assert!(solid.parts().len() == 1 && (1.0..1.03).contains(&solid.error()), "{}", solid.error());
}

#[test]
fn a_ring_needs_about_as_many_parts_as_chords_would() {
    // A chord across 1/n of the inner circle stands out by 0.7 (1 − cos(π/n)), which is below 0.06 from n = 8.
    let solid = within(&mesh(&torus(0.3)), 0.06);
    assert!(solid.parts().len() <= 9 && !holds(&solid, [0.0; 3]), "{} parts", solid.parts().len());
}

#[test]
fn a_ball_that_is_dropped_into_a_bowl_lands_inside() {
    use carom_dynamics::d3::{Body, Collider, Shape, World};

    let solid = decompose(&single(&mesh(&bowl())), carom_decompose::DecomposeOptions::new(0.05)).unwrap();
    let mut world = World::default();
    world.add(Body::fixed().collider(solid.shape())).unwrap();
    let ball = Collider::new(Shape::ball(0.2).unwrap()).rolling_resistance(0.1);
    let ball = world.add(Body::dynamic().position([0.3, 1.0, 0.1]).collider(ball)).unwrap();
    (0..600).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let position = world.body(ball).unwrap().position();
    assert!(position.y < -0.6 && (0.63..0.71).contains(&position.length()), "{position:?}");
}

#[test]
fn a_sealed_cavity_stays_empty_but_a_body_within_a_body_is_solid() {
    let (outer, inner) = (cuboid([0.0; 3], [1.0; 3]), cuboid([0.0; 3], [0.7; 3]));
    let hollow = within(&mesh(&[outer.clone(), inside_out(inner.clone())].concat()), 0.01);
    assert!(hollow.parts().len() == 6 && !holds(&hollow, [0.0; 3]), "{} parts", hollow.parts().len());
    assert_eq!(within(&mesh(&[outer, inner].concat()), 0.01).parts().len(), 1);
}

#[test]
fn bodies_that_pass_through_each_other_are_their_union() {
    let cross = [cuboid([0.0; 3], [2.0, 0.5, 0.5]), cuboid([0.0; 3], [0.4, 2.0, 0.4])].concat();
    let solid = within(&mesh(&cross), 0.01);
    assert!(solid.parts().len() <= 3 && holds(&solid, [0.0; 3]) && !holds(&solid, [0.6, 0.6, 0.0]));
}

#[test]
fn a_box_without_a_lid_is_full_unless_it_is_a_shell() {
    let mut open = cuboid([0.0; 3], [1.0; 3]);
    open.retain(|corners| corners.iter().any(|corner| corner.y < 0.0));
    let full = within(&mesh(&open), 0.05);
    assert!(full.parts().len() == 1 && (volume(&full) - 8.0).abs() < 0.01);

    let walls = checked(&mesh(&open), DecomposeOptions::new(0.05).shell(true));
    assert!(walls.parts().len() <= 6 && walls.error() <= 0.05 && !holds(&walls, [0.0; 3]), "{}", walls.parts().len());
}

#[test]
fn a_mesh_with_holes_keeps_its_inside_and_its_hollows() {
    let torn: Soup = torus(0.3).into_iter().enumerate().filter(|it| it.0 % 37 != 0).map(|it| it.1).collect();
    let solid = within(&mesh(&torn), 0.1);
    assert!(solid.parts().len() <= 8 && holds(&solid, [1.0, 0.0, 0.0]) && !holds(&solid, [0.0; 3]));
}

#[test]
fn a_sheet_gets_a_thin_part() {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    for turn in [Quat::IDENTITY, Quat::from_axis_angle(Vec3::new(0.6, 0.0, 0.8), 1.0)] {
        let sheet = Mesh::new(corners.map(|it| turn * Vec3::from(it)), [[0, 1, 2], [0, 2, 3]]).unwrap();
        let solid = within(&sheet, 0.02);
        assert!(solid.parts().len() == 1 && volume(&solid) < 0.02);
        assert_eq!(decompose(&single(&sheet), carom_decompose::DecomposeOptions::new(0.02)).unwrap().parts().len(), 1);
    }
}

#[test]
fn the_unit_and_the_place_do_not_matter() {
    for (scale, shift) in [(1e-4, 0.0), (1e6, 0.0), (1.0, 1e7)] {
        let moved =
            carom_shapes::internal::mapped_mesh(&ell(), |vertex| vertex * scale + Vec3::X * shift, false).unwrap();
        assert_eq!(within(&moved, 0.01 * scale).parts().len(), 2);
    }
}

#[test]
fn heaps_of_turned_boxes_are_contained_within_the_tolerance() {
    for_seeds(12, |seed| {
        let mut next = dice(seed);
        let mut heap = Soup::new();
        for _ in 0..2 + seed % 3 {
            let turn = Quat::from_axis_angle(Vec3::new(next(), next(), 0.1 + next()).normalize(), 6.0 * next());
            let block = cuboid([next(), next(), next()], [0.02 + next(), 0.02 + next() / 2.0, 0.02 + next() / 4.0]);
            heap.extend(block.iter().map(|corners| corners.map(|corner| turn * corner)));
        }
        heap.truncate(heap.len() - (seed % 2) as usize);
        within(&mesh(&heap), 0.05 + 0.1 * next());
    });
}
