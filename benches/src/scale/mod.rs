//! The suite `scale`: carom against itself, on more threads, with more bodies, and when it is copied or watched.

mod copies;
mod growth;
mod viewer;

use std::time::Instant;

use anyhow::Result;
use carom_scenes::{AnyWorld, BENCHMARKS, Entry};

use crate::report::{Comparison, Report};
use crate::turns::{Timed, take_turns};
use crate::{Options, choose};

pub const ENGINES: [&str; 1] = ["carom"];

const COMPARISONS: &[Comparison] = &[
    Comparison {
        heading: "1 thread / more",
        is_ours: |it| it == "threads",
        is_rival: |it| it == "one",
        is_partial: true,
    },
    Comparison {
        heading: "large / small",
        is_ours: |it| it == "small",
        is_rival: |it| it == "large",
        is_partial: true,
    },
    Comparison { heading: "step / copy", is_ours: |it| it == "copy", is_rival: |it| it == "step", is_partial: true },
    Comparison {
        heading: "watched / not",
        is_ours: |it| it == "unwatched",
        is_rival: |it| it == "watched",
        is_partial: true,
    },
];

pub fn run(options: &Options) -> Result<Report> {
    choose("scale", "engine", &ENGINES, |name| name, &options.engines)?;
    let threads = options.threads.get().max(2);
    let names =
        Vec::from_iter(BENCHMARKS.iter().map(|entry| entry.name).chain(["million", "copy"]).chain(viewer::CASES));
    let mut cases = Vec::new();
    for &name in choose("scale", "case", &names, |name| name, &options.cases)? {
        let duel =
            |sides: [&'static str; 2], run: &dyn Fn(usize) -> Timed| take_turns(name, &sides, run, options.repeats);
        cases.push(match name {
            "million" => duel(["small", "large"], &|side| growth::per_body([43, 135][side]))?,
            "copy" => duel(["copy", "step"], &|side| [copies::copy, copies::step][side]())?,
            _ if viewer::CASES.contains(&name) => viewer::compare(name, options.repeats)?,
            _ => duel(["threads", "one"], &|side| scene(carom_scenes::find(name)?, [threads, 1][side]))?,
        });
    }
    let (operation, build) = ("step, copy, or step of one body", options.build.clone());
    Ok(Report { suite: "scale", operation, build, threads, cases, comparisons: COMPARISONS })
}

/// The time of a step, after an untimed one.
fn time_steps(world: &mut AnyWorld, steps: u32) -> Result<f64> {
    world.step()?;
    let start = Instant::now();
    (0..steps).try_for_each(|_| world.step())?;
    Ok(start.elapsed().as_secs_f64() / f64::from(steps))
}

fn scene(entry: &Entry, threads: u32) -> Timed {
    let blueprint = entry.blueprint();
    let mut world = blueprint.build()?;
    world.set_threads(threads)?;
    let seconds = time_steps(&mut world, entry.steps)?;
    blueprint.measure(&world.positions()).check(entry.bounds)?;
    let sizes = match &world {
        AnyWorld::D2(stage) => [stage.world.to_bytes(), stage.world.to_durable_bytes()],
        AnyWorld::D3(stage) => [stage.world.to_bytes(), stage.world.to_durable_bytes()],
    };
    let [full, durable] = sizes.map(|bytes| bytes.len() / blueprint.bodies().len());
    Ok((seconds, format!("{:016x}; saved in {full} bytes a body, {durable} of them durable", world.checksum())))
}
