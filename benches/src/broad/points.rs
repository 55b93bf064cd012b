//! The tasks on points that fill a unit cube evenly: `kd3` in single precision, and `kd6` in double.

use std::hint::black_box;

use anyhow::Result;
use carom_broad::{Coordinate, Found, KdTree};

use super::workload::QUERIES;
use super::{Run, Session};
use crate::random::Random;

pub const ENGINES: &[&str] = &[
    "kd-tree",
    #[cfg(feature = "kiddo")]
    "kiddo",
];

const TASKS: [&str; 4] = ["build", "nearest", "ten", "within"];

/// What the suite asks of a k-d tree.
pub trait Points<T, const N: usize> {
    fn bytes(&self) -> Option<usize>;
    /// The distance to the nearest point.
    fn nearest(&mut self, point: &[T; N]) -> f64;
    /// The distance to the last of the ten nearest.
    fn ten(&mut self, point: &[T; N]) -> f64;
    /// How many points are within `radius`, once they are in a list.
    fn within(&mut self, point: &[T; N], radius: T) -> usize;
}

pub type Built<T, const N: usize> = Result<Box<dyn Points<T, N>>>;
type Build<T, const N: usize> = fn(&[[T; N]]) -> Built<T, N>;

pub fn tasks() -> Vec<String> {
    ["kd3", "kd6"].iter().flat_map(|space| TASKS.map(|task| format!("{task}-{space}"))).collect()
}

pub fn measure(session: &mut Session, size: usize) -> Result<()> {
    use std::f64::consts::PI;
    let single: &[Build<f32, 3>] = &[
        ours,
        #[cfg(feature = "kiddo")]
        super::kiddo::single,
    ];
    let double: &[Build<f64, 6>] = &[
        ours,
        #[cfg(feature = "kiddo")]
        super::kiddo::double,
    ];
    measure_in(session, size, single, 4.0 / 3.0 * PI)?;
    measure_in(session, size, double, PI * PI * PI / 6.0)
}

/// `unit_ball` is the volume of a ball of radius 1. That of `within` holds 20 points, away from the cube's sides.
fn measure_in<T: Coordinate, const N: usize>(
    session: &mut Session,
    size: usize,
    builds: &[Build<T, N>],
    unit_ball: f64,
) -> Result<()> {
    let cases = TASKS.map(|task| (format!("{task}-kd{N}/{size}"), task));
    if !cases.iter().any(|(name, _)| session.wants_case(name)) {
        return Ok(());
    }
    let (names, builds): (Vec<&str>, Vec<&Build<T, N>>) =
        ENGINES.iter().copied().zip(builds).filter(|(name, _)| session.wants_engine(name)).unzip();
    let mut random = Random(1);
    let mut cloud = |count| Vec::from_iter((0..count).map(|_| [(); N].map(|()| T::of(random.unit().into()))));
    let (points, queries) = (cloud(size), cloud(QUERIES));
    let radius = T::of(libm::pow(20.0 / size as f64 / unit_ball, 1.0 / N as f64));
    let mut trees = builds.iter().map(|build| build(&points)).collect::<Result<Vec<_>>>()?;
    for (name, task) in cases {
        session.measure(name, &names, |engine| {
            let tree = &mut trees[engine];
            Ok(Some(match task {
                "build" => Run {
                    bytes_per_item: tree.bytes().map(|bytes| bytes as f64 / size as f64),
                    ..Run::of(size, |_| builds[engine](&points).map_or(f64::NAN, |mut tree| tree.nearest(&queries[0])))
                },
                "nearest" => Run::of_queries(&queries, |query| tree.nearest(query)),
                "ten" => Run::of_queries(&queries, |query| tree.ten(query)),
                _ => Run::of_queries(&queries, |query| tree.within(query, radius) as f64),
            }))
        })?;
    }
    Ok(())
}

struct Ours<T: Coordinate, const N: usize> {
    tree: KdTree<T, u32, N>,
    found: Vec<Found<T, u32>>,
}

fn ours<T: Coordinate, const N: usize>(points: &[[T; N]]) -> Built<T, N> {
    let tree = KdTree::from_points(points.iter().enumerate().map(|(key, &point)| (key as u32, point)))?;
    Ok(Box::new(Ours { tree, found: Vec::new() }))
}

impl<T: Coordinate, const N: usize> Points<T, N> for Ours<T, N> {
    fn bytes(&self) -> Option<usize> {
        Some(self.tree.heap_bytes())
    }

    fn nearest(&mut self, point: &[T; N]) -> f64 {
        black_box(self.tree.nearest(point).ok().flatten()).map_or(f64::NAN, |found| found.distance.to_f64())
    }

    fn ten(&mut self, point: &[T; N]) -> f64 {
        self.tree.nearest_k(point, 10, &mut self.found).map_or(f64::NAN, |()| self.found[9].distance.to_f64())
    }

    fn within(&mut self, point: &[T; N], radius: T) -> usize {
        self.tree.within(point, radius, &mut self.found).map_or(usize::MAX, |()| self.found.len())
    }
}
