//! Every pair of convex kinds, at random, against brute force.

use crate::brute_force::{Solid, widen};
use crate::samples::*;

/// The shapes are about 1 across. Axes whose gaps differ by less than this count as equally good.
const TIE: f32 = 2e-3;
const MARGIN: f32 = 0.02;

#[derive(Debug)]
struct Pair<S: Dim> {
    shapes: [Shape<S>; 2],
    poses: [Pose<S>; 2],
}

impl<S: Dim> Pair<S> {
    /// All sixteen ordered pairs of kinds, moved along their best axis to a gap in the given range.
    fn each(seed: u64, [low, high]: [f32; 2]) -> Vec<Self> {
        let mut dice = Dice::new(seed);
        let (first, second) = (dice.solids::<S>(), dice.solids::<S>());
        let place = |shapes| {
            let mut pair = Self { shapes, poses: [dice.pose(1.0), dice.pose(1.0)] };
            let [a, b] = pair.solids();
            let (gap, direction) = a.separation(&b);
            let shift = dice.between(low, high) - gap as f32;
            pair.poses[1].position += S::vector(direction.to_array().map(|part| part as f32)) * shift;
            pair
        };
        first.iter().flat_map(|a| second.iter().map(|b| [a.clone(), b.clone()])).map(place).collect()
    }

    fn solids(&self) -> [Solid; 2] {
        [0, 1].map(|end| Solid::new(&self.shapes[end], self.poses[end]))
    }

    fn gap(&self) -> f32 {
        let [a, b] = self.solids();
        a.separation(&b).0 as f32
    }

    fn collide(&self, margin: f32) -> Vec<Manifold<S>> {
        manifolds(&self.shapes[0], self.poses[0], &self.shapes[1], self.poses[1], margin).unwrap()
    }

    /// One manifold, whose normal is a shortest way out, and whose deepest point is as deep as that way is long.
    fn assert_least_overlap(&self) {
        let ([a, b], found) = (self.solids(), self.collide(MARGIN));
        let (gap, [manifold]) = (a.separation(&b).0 as f32, &found[..]) else { panic!("{found:?} for {self:?}") };
        let along_normal = a.gap_along(&b, widen::<S>(manifold.normal)) as f32;
        assert_near(manifold.normal.length(), 1.0, 1e-5);
        assert!(along_normal > gap - TIE, "{along_normal} along the normal, not {gap}: {self:?}");
        assert!((deepest(&found) - gap).abs() < TIE, "{} deep, not {gap}: {self:?}", deepest(&found));
        assert!(manifold.points().len() <= 2 * (S::DIM - 1));
    }
}

fn a_shallow_overlap_has_the_depth_and_the_normal_of_brute_force<S: Dim>() {
    for_seeds(150, |seed| Pair::<S>::each(seed, [-0.03, -1e-4]).iter().for_each(Pair::assert_least_overlap));
}

fn a_deep_overlap_has_the_depth_and_the_normal_of_brute_force<S: Dim>() {
    for_seeds(150, |seed| {
        // A thin shape may have been moved right through the other.
        let overlaps = |pair: &Pair<S>| pair.gap() < 0.0;
        Pair::each(seed, [-0.8, -0.03]).into_iter().filter(overlaps).for_each(|pair| pair.assert_least_overlap());
    });
}

fn shapes_within_the_margin_have_a_point_at_their_distance<S: Dim>() {
    for_seeds(150, |seed| {
        for pair in Pair::<S>::each(seed, [1e-4, MARGIN - TIE]) {
            let (gap, least) = (pair.gap(), deepest(&pair.collide(MARGIN)));
            assert!(least > gap - TIE && least <= MARGIN, "{least}, not {gap}: {pair:?}");
        }
    });
}

fn shapes_beyond_the_margin_have_no_manifold<S: Dim>() {
    for_seeds(150, |seed| {
        for pair in Pair::<S>::each(seed, [MARGIN + 1e-4, 2.0 * MARGIN]) {
            assert!(pair.collide(MARGIN).is_empty(), "{pair:?}");
        }
    });
}

fn each_point_lies_halfway_between_the_two_surfaces<S: Dim>() {
    for_seeds(100, |seed| {
        for pair in Pair::<S>::each(seed, [-0.02, 0.0]) {
            let (solids, found) = (pair.solids(), pair.collide(MARGIN));
            for (normal, point) in found.iter().flat_map(|found| found.points().iter().map(|p| (found.normal, p))) {
                let leans = pair.shapes.iter().any(|shape| matches!(shape.view(), ShapeView::Capsule { .. }));
                for (solid, side) in solids.iter().zip([-0.5, 0.5]) {
                    let off = solid.distance_to(widen::<S>(point.position + normal * (side * point.gap))) as f32;
                    // A capsule's lesser points are one radius from its core along the shared normal, not its own.
                    // Those may differ by 11°, which is 2% of the two radii.
                    let is_on = if leans && point.gap > deepest(&found) { off < 0.02 } else { off.abs() < TIE };
                    assert!(is_on && point.gap <= MARGIN, "{point:?} is {off} off: {pair:?}");
                }
            }
        }
    });
}

/// Near a tie the two calls may choose different axes, but then both are as good.
fn assert_alike<S: Dim>(pair: &Pair<S>, other_normal: S::Vector, other_gap: f32) {
    let ([a, b], found) = (pair.solids(), pair.collide(0.0));
    let [own, other] = [found[0].normal, other_normal].map(|normal| a.gap_along(&b, widen::<S>(normal)) as f32);
    assert!((own - other).abs() < TIE && (deepest(&found) - other_gap).abs() < TIE, "{pair:?}");
}

fn swapping_the_shapes_turns_the_normal_around<S: Dim>() {
    for_seeds(60, |seed| {
        for pair in Pair::<S>::each(seed, [-0.1, -0.005]) {
            let swapped = manifolds(&pair.shapes[1], pair.poses[1], &pair.shapes[0], pair.poses[0], 0.0).unwrap();
            assert_alike(&pair, -swapped[0].normal, deepest(&swapped));
        }
    });
}

fn moving_both_shapes_moves_the_manifold_with_them<S: Dim>() {
    for_seeds(60, |seed| {
        let common = Dice::new(!seed).pose::<S>(300.0);
        for pair in Pair::<S>::each(seed, [-0.1, -0.005]) {
            let moved = Pair { shapes: pair.shapes.clone(), poses: pair.poses.map(|pose| common * pose) }.collide(0.0);
            assert_alike(&pair, common.rotation.inverse() * moved[0].normal, deepest(&moved));
            let back = widen::<S>(common.inverse().transform_point(moved[0].points()[0].position));
            assert!(pair.solids().iter().all(|solid| solid.distance_to(back) < 0.05), "{pair:?}");
        }
    });
}

fn shapes_in_the_same_place_are_parted_the_shortest_way<S: Dim>() {
    for_seeds(20, |seed| {
        for pair in Pair::<S>::each(seed, [0.0; 2]) {
            Pair { poses: [pair.poses[0]; 2], ..pair }.assert_least_overlap();
        }
    });
}

in_2d_and_3d!(
    a_shallow_overlap_has_the_depth_and_the_normal_of_brute_force,
    a_deep_overlap_has_the_depth_and_the_normal_of_brute_force,
    shapes_within_the_margin_have_a_point_at_their_distance,
    shapes_beyond_the_margin_have_no_manifold,
    each_point_lies_halfway_between_the_two_surfaces,
    swapping_the_shapes_turns_the_normal_around,
    moving_both_shapes_moves_the_manifold_with_them,
    shapes_in_the_same_place_are_parted_the_shortest_way,
);
