//! A scene's queries against a scan of its colliders, after random edits.

use crate::kinds::*;
use crate::samples::{Dice, for_seeds};
use carom_narrow::*;
use carom_shapes::Ray;

type Entry<S> = (ColliderId, Shape<S>, Pose<S>, Layers);

fn posed<S: Any>(dice: &mut Dice) -> (Pose<S>, Shape<S>) {
    let kind = Some(dice.below(KINDS)).filter(|&kind| kind != 14).unwrap_or(0);
    (Pose::new(S::point(dice.within(5.0)), S::turned(dice.within(2.0))), shape::<S>(kind, 1.0, false, dice))
}

fn edit<S: Any>(scene: &mut Scene<S>, entries: &mut Vec<Entry<S>>, dice: &mut Dice) {
    let ((pose, shape), at) = (posed::<S>(dice), dice.below(entries.len() as u32 + 8) as usize);
    match (entries.get_mut(at), dice.below(5)) {
        (None, _) => entries.push((scene.add(shape.clone(), pose, at as u64).unwrap(), shape, pose, Layers::default())),
        (Some(entry), 0) => {
            scene.remove(entry.0).unwrap();
            assert_eq!(scene.set_pose(entry.0, pose), Err(QueryError::NoSuchCollider(entry.0)));
            entries.swap_remove(at);
        }
        (Some(entry), 1) => scene.set_shape(entry.0, shape.clone()).map(|()| entry.1 = shape).unwrap(),
        (Some(entry), 2) => scene.set_layers(entry.0, Layers::new(2, 2)).map(|()| entry.3 = Layers::new(2, 2)).unwrap(),
        (Some(entry), _) => scene.set_pose(entry.0, pose).map(|()| entry.2 = pose).unwrap(),
    }
    entries.sort_by_key(|entry| entry.0);
}

#[track_caller]
fn assert_least<T: Real>(found: Option<T>, all: impl Iterator<Item = T>, tolerance: f64) {
    let (found, least) = (found.map(T::to_f64), all.map(T::to_f64).reduce(Scalar::at_most));
    assert!(found.zip(least).map_or(found == least, |(a, b)| (a - b).abs() <= tolerance), "{found:?}, but {least:?}");
}

fn queries_agree_with_a_scan<S: Any>() {
    for_seeds(12, |seed| {
        let (mut dice, mut scene, mut entries) = (Dice::new(seed), Scene::<S>::default(), Vec::new());
        if dice.below(2) == 0 {
            let (floor, pose) = (
                Shape::half_space(S::point([0.1, 1.0, 0.0])).unwrap(),
                Pose::new(S::point([0.0, -4.0, 0.0]), Rotation::IDENTITY),
            );
            entries.push((scene.add(floor.clone(), pose, 0).unwrap(), floor, pose, Layers::default()));
        }
        for round in 0..40 {
            edit(&mut scene, &mut entries, &mut dice);
            let hidden = entries.first().map(|entry| entry.0).filter(|_| round % 3 == 0);
            let accept = |candidate: Candidate| Some(candidate.collider) != hidden;
            let filter = Filter::default().layers(1 + 2 * (round % 2)).accept(&accept);
            let seen =
                || entries.iter().filter(|entry| Some(entry.0) != hidden && entry.3.member_of & filter.layers != 0);
            let (group, margin, tolerance) =
                ([posed::<S>(&mut dice), posed::<S>(&mut dice)], S::number(0.5), 100.0 * S::EPSILON);

            let (ray, mut hits) = (Ray::new(group[0].0.position, S::point(dice.within(1.0))).unwrap(), Vec::new());
            let scan = || seen().filter_map(|(_, shape, pose, _)| shape.cast_ray(*pose, ray).unwrap());
            scene.cast_ray_all(ray, filter, &mut hits);
            assert!(hits.len() == scan().count() && hits.first().copied() == scene.cast_ray(ray, filter));
            assert_least(hits.first().map(|hit| hit.distance), scan().map(|hit| hit.distance), 0.0);

            let nearest = scene.nearest_boundary_point(ray.origin(), Scalar::INFINITY, filter).unwrap();
            let depths =
                seen().map(|(_, shape, pose, _)| shape.nearest_boundary_point(*pose, ray.origin()).unwrap().distance);
            assert_least(nearest.map(|hit| hit.distance), depths, tolerance);

            let gaps = group.iter().enumerate().flat_map(|(probe, (at, own))| {
                seen()
                    .map(move |(id, shape, pose, _)| (probe, *id, separation(own, *at, shape, *pose).unwrap().distance))
            });
            let (gaps, mut nearby, mut overlaps) = (gaps.collect::<Vec<_>>(), Vec::new(), Vec::new());
            let clearance = scene.clearance(&group, Scalar::INFINITY, filter).unwrap();
            assert_least(clearance.map(|it| it.separation.distance), gaps.iter().map(|gap| gap.2), tolerance);
            scene.nearby(&group, margin, filter, &mut nearby).unwrap();
            assert!(
                nearby
                    .iter()
                    .map(|it| (it.probe, it.collider))
                    .eq(gaps.iter().filter(|gap| gap.2 <= margin).map(|gap| (gap.0, gap.1)))
            );
            assert_eq!(scene.collides(&group, margin, filter), Ok(!nearby.is_empty()));
            scene.overlaps(&group[0].1, group[0].0, filter, &mut overlaps).unwrap();
            assert!(
                overlaps
                    .iter()
                    .map(|it| it.collider)
                    .eq(gaps.iter().filter(|gap| gap.0 == 0 && gap.2 <= Scalar::ZERO).map(|gap| gap.1))
            );

            let (start, own) = (group[0].0, &group[0].1);
            let end = if round % 2 == 0 { group[1].0 } else { Pose { rotation: start.rotation, ..group[1].0 } };
            let fractions = || {
                seen().filter_map(|(_, shape, pose, _)| {
                    match sweep(own, Motion::between(start, end), shape, Motion::still(*pose)) {
                        Ok(Sweep::Hit(impact)) => Some(impact.fraction),
                        _ => None,
                    }
                })
            };
            let first = |motion| match scene.cast_shape(own, motion, filter).unwrap() {
                Sweep::Hit(obstacle) => Some(obstacle.impact.fraction),
                outcome => (outcome != Sweep::Clear).then_some(Scalar::INFINITY),
            };
            assert_least(first(Motion::between(start, end)), fractions(), 1e-5);
            let speed = (end.position - start.position).length() + S::number(10.0);
            assert_least(first(Motion::path(&|t| start.interpolate(end, t), speed)), fractions(), 2e-3);
        }

        let (mut pairs, mut expected) = (Vec::new(), Vec::new());
        scene.pairs(S::number(1.0), Filter::default(), &mut pairs).unwrap();
        for (index, a) in entries.iter().enumerate() {
            let is_near =
                |b: &&Entry<S>| a.3.touches(b.3) && separation(&a.1, a.2, &b.1, b.2).unwrap().distance <= Scalar::ONE;
            expected.extend(entries[index + 1..].iter().filter(is_near).map(|b| (a.0, b.0)));
        }
        assert!(pairs.iter().map(|pair| (pair.a.collider, pair.b.collider)).eq(expected));
    });
}

in_2d_and_3d!(queries_agree_with_a_scan);

#[test]
fn a_query_that_is_refused_leaves_its_buffer_as_it_was() -> Result<(), Box<dyn std::error::Error>> {
    let (mut scene, ball, mut found) = (d3::Scene::default(), d3::Shape::ball(1.0)?, Vec::new());
    let id = scene.add(ball.clone(), [0.0; 3], 5)?;
    scene.nearby([([1.0; 3], &ball)], 0.0, Filter::default(), &mut found)?;
    let before = found.clone();
    let error =
        scene.nearby([([0.0; 3], &ball), ([f32::NAN; 3], &ball)], 0.0, Filter::default(), &mut found).unwrap_err();
    assert!(error.to_string().contains("NaN") && found == before && found.len() == 1);
    assert!(scene.set_pose(id, [f32::INFINITY; 3]).is_err() && scene.pose(id)? == Pose::IDENTITY);
    assert!(scene.clearance([([0.0; 3], &ball)], f32::NAN, Filter::default()).is_err());
    assert!(scene.cast_shape(&ball, Motion::path(&|_| [f32::NAN; 3].into(), 1.0), Filter::default()).is_err());
    assert!(scene.cast_shape(&ball, Motion::path(&|_| Pose::IDENTITY, -1.0), Filter::default()).is_err());
    Ok(())
}

#[test]
fn a_sweep_that_runs_out_of_steps_says_how_far_it_got() -> Result<(), Box<dyn std::error::Error>> {
    let (floor, ball) = (d2::Shape::half_space([0.0, 1.0])?, d2::Shape::ball(1.0)?);
    let skim = |t: f32| d2::Pose::from([100.0 * t, 1.01]);
    let run = |steps| {
        sweep_with(
            &floor,
            Motion::still([0.0; 2]),
            &ball,
            Motion::path(&skim, 100.0),
            SweepOptions::default().max_steps(steps),
        )
    };
    assert!(matches!(run(100)?, Sweep::Undecided { fraction, .. } if (fraction - 0.01).abs() < 1e-4));
    assert_eq!(run(20_000)?, Sweep::Clear);
    Ok(())
}

#[test]
fn the_cells_of_a_scene_hold_its_colliders() {
    let (mut scene, mut cells) = (d2::Scene::default(), Vec::new());
    for x in 0..100_u8 {
        scene.add(Shape::ball(0.5).unwrap(), [f32::from(x), 0.0], 0).unwrap();
    }
    scene.for_each_cell(|bounds, depth| cells.push((bounds, depth)));
    let (root, depth) = cells[0];
    assert!(depth == 0 && root.contains(d2::Aabb::new([-0.5, -0.5], [99.5, 0.5]).unwrap()));
    assert!(cells.len() > 10 && cells[1..].iter().all(|&(cell, depth)| depth > 0 && root.contains(cell)));
}
