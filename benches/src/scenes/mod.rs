//! The suite `scenes`: whole steps of the same scenes in carom, Rapier, Box2D and Box3D.
//!
//! Each run builds the world, takes one untimed step, and times the scene's steps. The engines take turns, so that a
//! slow spell of the machine hits them all. A time counts only if the scene ends within its bounds.

#[cfg(feature = "box2d")]
mod box2d;
#[cfg(feature = "box3d")]
mod box3d;
mod engines;
pub mod quality;
#[cfg(feature = "rapier")]
mod rapier;

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use carom_scenes::{BENCHMARKS, Blueprint, EndState, Entry, WORKLOADS};
use stats_alloc::Region;

use crate::report::{Case, Comparison, Measurement, Report, median};
use crate::{HEAP, Options, choose};
use engines::{ENGINES, Engine};

pub fn run(options: &Options) -> Result<Report> {
    let entries = [BENCHMARKS, WORKLOADS].concat();
    let entries = choose("scenes", "case", &entries, |entry| entry.name, &options.cases)?;
    let engines = choose("scenes", "engine", ENGINES, |engine| engine.name, &options.engines)?;

    let mut cases = Vec::new();
    for entry in entries {
        let case = measure(entry, &engines, options)?;
        if !case.measurements.is_empty() {
            cases.push(case);
        }
    }
    ensure!(!cases.is_empty(), "none of these engines works in the dimension of these cases");
    let (build, threads) = (options.build.clone(), options.threads.get());
    Ok(Report { suite: "scenes", operation: "step", build, threads, cases, comparisons: &[Comparison::WITH_PEERS] })
}

pub fn engine_names() -> Vec<&'static str> {
    ENGINES.iter().map(|engine| engine.name).collect()
}

fn measure(entry: &Entry, engines: &[&Engine], options: &Options) -> Result<Case> {
    let (blueprint, repeats) = (entry.blueprint(), options.repeats.get());
    let entrants = engines.iter().filter(|engine| engine.dimensions.contains(&blueprint.dimension()));
    let mut entrants: Vec<_> = entrants.map(|engine| (engine, Vec::new())).collect();
    for repeat in 1..=repeats {
        for (engine, runs) in &mut entrants {
            let place = format!("{} in {}", entry.name, engine.name);
            let run =
                Run::take(engine, &blueprint, entry.steps, options.threads.get()).with_context(|| place.clone())?;
            eprintln!("{place}, run {repeat} of {repeats}: {:.2} ms", run.seconds * 1e3);
            runs.push(run);
        }
    }
    let measurements = entrants.iter().map(|(engine, runs)| summarize(entry, engine, runs)).collect();
    Ok(Case { name: entry.name.into(), measurements })
}

/// One pass of one engine through one scene.
struct Run {
    /// The mean time of a step.
    seconds: f64,
    slowest: f64,
    /// The most that it held after any step.
    bytes: usize,
    end: EndState,
    checksum: Option<u64>,
}

impl Run {
    fn take(engine: &Engine, blueprint: &Blueprint, steps: u32, threads: u32) -> Result<Self> {
        let (heap, mut world) = (Region::new(HEAP), (engine.build)(blueprint, threads)?);
        world.step()?;
        let (mut total, mut slowest, mut bytes) = (Duration::ZERO, Duration::ZERO, 0);
        for _ in 0..steps {
            let start = Instant::now();
            world.step()?;
            let (time, change) = (start.elapsed(), heap.change());
            let held = change.bytes_allocated.saturating_sub(change.bytes_deallocated) + world.foreign_bytes();
            (total, slowest, bytes) = (total + time, slowest.max(time), bytes.max(held));
        }
        let (seconds, slowest) = (total.as_secs_f64() / f64::from(steps), slowest.as_secs_f64());
        let positions: Vec<_> = world.motions().iter().map(|motion| motion.position).collect();
        Ok(Self { seconds, slowest, bytes, end: blueprint.measure(&positions), checksum: world.checksum() })
    }
}

fn summarize(entry: &Entry, engine: &Engine, runs: &[Run]) -> Measurement {
    let seconds = match runs.iter().try_for_each(|run| run.end.check(entry.bounds)) {
        Ok(()) => Ok(median(runs.iter().map(|run| run.seconds).collect())),
        Err(miss) => Err(miss.to_string()),
    };
    let (Run { end, checksum, bytes, .. }, slowest) = (&runs[0], median(runs.iter().map(|run| run.slowest).collect()));
    let costs = [format!("slowest step {:.2} ms", slowest * 1e3), format!("{:.1} MB", *bytes as f64 / 1e6)];
    let figures = entry.bounds.iter().map(|bound| format!("{} {:.4}", bound.figure, end.get(bound.figure)));
    let result: Vec<_> =
        costs.into_iter().chain(figures).chain(checksum.map(|checksum| format!("checksum {checksum:016x}"))).collect();
    Measurement { engine: engine.name, seconds, result: result.join(", ") }
}

#[cfg(test)]
mod tests {
    use carom_scenes::{Dimension, net, pile, pile2d, pyramid, terrain};

    use super::*;

    /// One test for all the facts, since the C peers must not run on two threads. The features choose the peers.
    #[test]
    fn every_adapter_builds_the_scene_that_it_is_given() {
        for engine in ENGINES {
            for &dimension in engine.dimensions {
                let end = |blueprint: Blueprint, steps| Run::take(engine, &blueprint, steps, 1).unwrap().end;
                let assert_near = |what: &str, value: f32, expected: f32, tolerance: f32| {
                    assert!((value - expected).abs() < tolerance, "{what} in {}, {dimension:?}: {value}", engine.name);
                };
                let lone_ball = || if dimension == Dimension::Two { pile2d(1, 1) } else { pile(1) };

                // Fifteen steps with the untimed one: a quarter of a second, and g t² / 2.
                assert_near("free fall", end(lone_ball(), 14).furthest_move, 0.3125, 0.01);
                assert_near("a ball at rest", end(lone_ball(), 90).lowest, 0.5, 0.006);
                assert_near("a pyramid", end(pyramid(dimension, 4), 90).furthest_move, 0.0, 0.01);
                assert_near("a net", end(net(dimension, 4), 90).furthest_move, 0.0, 0.01);
                if dimension == Dimension::Three {
                    assert_near("bodies on hills 1 m high", end(terrain(4), 90).lowest, 0.0, 1.0);
                }
            }
        }
    }

    #[test]
    fn an_unknown_name_is_refused_with_the_known_ones() {
        let error = choose("scenes", "case", BENCHMARKS, |entry| entry.name, &["heap".into()]).unwrap_err().to_string();
        assert!(error.contains("`heap`") && error.contains("pile2d"), "{error}");
    }
}
