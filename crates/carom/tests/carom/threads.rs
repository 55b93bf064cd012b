//! Threads change no result. Without the feature `parallel` they are refused.

use carom::d3::*;

#[test]
fn a_number_of_threads_that_cannot_be_had_is_refused() {
    let mut world = World::default();
    for threads in [0, 257].into_iter().chain(Some(2).filter(|_| !carom_has_threads())) {
        let error = world.set_settings(Settings::default().threads(threads)).unwrap_err().to_string();
        assert!(error.contains("threads") && error.contains(&threads.to_string()), "{error}");
        assert!(World::new(Settings::default().threads(threads)).is_err() && world.settings().threads == 1);
    }
}

/// Another crate of the build may have turned the feature on.
fn carom_has_threads() -> bool {
    World::new(Settings::default().threads(3)).is_ok()
}

#[cfg(feature = "parallel")]
mod parallel {
    use super::*;
    use carom::math::{D2, D3};
    use carom_scenes::{Tour, TourSpace};

    /// Cubes and balls fall in a heap.
    fn heap(side: u8, steps: u32, settings: Settings) -> World {
        let mut world = World::new(settings).unwrap();
        world
            .add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0]).unwrap()))
            .unwrap();
        let shapes = [Shape::cuboid([0.5; 3]).unwrap(), Shape::ball(0.5).unwrap()];
        for [i, j, k] in (0..side).flat_map(|i| (0..side).flat_map(move |j| (0..side).map(move |k| [i, j, k]))) {
            let [x, y, z] = [i, j, k].map(f32::from);
            let position = [1.1 * x + 0.2 * (y % 2.0), 1.0 + 1.2 * y, 1.1 * z + 0.1 * (y % 3.0)];
            let shape = shapes[usize::from(i + j + k) % 2].clone();
            world.add(Body::dynamic().position(position).collider(shape)).unwrap();
        }
        (0..steps).for_each(|_| world.step(1.0 / 60.0).unwrap());
        world
    }

    fn bits(world: &World) -> String {
        format!("{:?}", Vec::from_iter(world.bodies().map(|it| (it.pose(), it.velocity(), it.angular_velocity()))))
    }

    #[test]
    fn a_small_heap_has_the_same_bits_on_any_number_of_threads() {
        let [first, others @ ..] =
            [1, 1, 2, 4].map(|threads| bits(&heap(8, 300, Settings::default().threads(threads))));
        assert!(others.iter().all(|other| *other == first));
    }

    #[test]
    fn a_large_heap_has_the_same_bits_on_its_own_pool_and_on_the_users() {
        let run = |settings: Settings| bits(&heap(12, 50, settings));
        let (expected, shared) = (run(Settings::default()), Settings::default().threads(4).shared_pool(true));
        assert!(run(Settings::default().threads(32)) == expected && run(shared.clone()) == expected);
        // In a pool of one thread no helper ever starts, and none is waited for.
        for size in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(size).build().unwrap();
            assert!(pool.install(|| run(shared.clone())) == expected);
        }
    }

    #[test]
    fn clones_that_share_a_pool_step_at_the_same_time() {
        let mut worlds = vec![heap(12, 10, Settings::default().threads(2)); 3];
        let mut alone = worlds[0].clone();
        let run = |world: &mut World| (0..15).for_each(|_| world.step(1.0 / 60.0).unwrap());
        run(&mut alone);
        std::thread::scope(|scope| worlds.iter_mut().for_each(|world| drop(scope.spawn(|| run(world)))));
        assert!(worlds.iter().all(|world| bits(world) == bits(&alone)));
    }

    /// With debug assertions, this also checks that no two threads meet in a row.
    fn assert_tour_is_the_same<S: TourSpace>() {
        let checksum = |threads| Tour::<S>::new(Tour::<S>::CROWD, threads).unwrap().checksum().unwrap();
        assert_eq!(checksum(1), checksum(3));
    }

    #[test]
    fn every_feature_gives_the_same_bits_on_three_threads() {
        assert_tour_is_the_same::<D2<f32>>();
        assert_tour_is_the_same::<D3<f32>>();
    }

    #[test]
    fn a_batch_of_rays_finds_what_each_does_alone() {
        let (world, mut hits) = (heap(5, 30, Settings::default()), vec![None; 9]);
        let ray =
            |i: u16| Ray::new([f32::from(i % 40) * 0.2, 20.0, f32::from(i / 40) * 0.2], [0.0, -1.0, 0.1]).unwrap();
        let (rays, floor) = (Vec::from_iter((0..1000).map(ray)), world.bodies().next().unwrap().id());
        world.par_cast_rays(&rays, Filter::default().exclude(floor), &mut hits);
        let alone = Vec::from_iter(rays.iter().map(|&ray| world.cast_ray(ray, Filter::default().exclude(floor))));
        assert_eq!(format!("{hits:?}"), format!("{alone:?}"));
        assert!((100..900).contains(&hits.iter().flatten().count()));
    }

    #[test]
    fn a_batch_of_searches_finds_what_each_does_alone() -> Result<(), Box<dyn std::error::Error>> {
        use carom::broad::d3::{DynamicTree, KdTree, SpatialIndex};

        let point = |i: u32| [37, 101, 59].map(|factor| (i * factor % 997) as f32 / 100.0);
        let (mut tree, mut boxes) = (KdTree::default(), DynamicTree::default());
        for key in 0..500 {
            tree.insert(key, point(key))?;
            boxes.insert(key, Aabb::new(point(key), point(key).map(|x| x + 0.3))?)?;
        }
        let points = Vec::from_iter((400..1000).map(point));
        let rays = points.iter().map(|&point| Ray::new(point, [1.0, 0.2, 0.0])).collect::<Result<Vec<_>, _>>()?;
        let (mut nearest, mut three, mut within, mut hits, mut alone) = (vec![], vec![], vec![], vec![], vec![]);
        tree.par_nearest(&points, &mut nearest)?;
        tree.par_nearest_k(&points, 3, &mut three)?;
        tree.par_within(&points, 1.5, &mut within)?;
        boxes.par_cast_rays(&rays, &mut hits);
        assert!(tree.par_nearest_k(&[[0.0; 3], [f32::NAN; 3]], 1, &mut three).is_err());
        assert!(tree.par_within(&points[..1], -1.0, &mut within).is_err());
        for (at, &point) in points.iter().enumerate() {
            assert_eq!((nearest[at], hits[at]), (tree.nearest(point)?, boxes.cast_ray(rays[at])));
            assert!(tree.nearest_k(point, 3, &mut alone).is_ok() && three[at] == alone);
            assert!(tree.within(point, 1.5, &mut alone).is_ok() && within[at] == alone);
        }
        Ok(())
    }
}
