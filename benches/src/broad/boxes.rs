//! The tasks on boxes.

use std::time::Instant;

use anyhow::Result;

use super::indexes::{ENGINES, Engine, Index};
use super::workload::{SPREADS, Workload};
use super::{RUN_SECONDS, Run, Session};

/// Boxes move for this many frames from where they were built, so that an index wears and has to be tidied.
const FRAMES: usize = 24;

/// An engine that has taken this long, in seconds for each million boxes, is spared the remaining frames.
const FRAMES_SECONDS: f64 = 2.0;

/// Above this size, engines whose time for pairs grows faster than n log n do not look for them: in the
/// suite alone, and in the overview of all suites.
const MOST_FOR_SCANS: [usize; 2] = [100_000, 10_000];

#[derive(Clone, Copy, PartialEq)]
enum Task {
    Build,
    Pairs,
    Overlaps,
    Rays,
    Nearest,
    /// One box in a hundred moves, and what each now overlaps is found.
    Few,
    /// All boxes move, and all pairs are found.
    All,
    /// All boxes move, and what overlaps one box is found.
    Cull,
}

const TASKS: [(&str, Task); 8] = [
    ("build", Task::Build),
    ("pairs", Task::Pairs),
    ("overlaps", Task::Overlaps),
    ("rays", Task::Rays),
    ("nearest", Task::Nearest),
    ("few", Task::Few),
    ("all", Task::All),
    ("cull", Task::Cull),
];

pub fn tasks() -> Vec<String> {
    SPREADS.iter().flat_map(|(spread, _)| TASKS.map(|(task, _)| format!("{task}-{spread}"))).collect()
}

pub fn measure(session: &mut Session, size: usize) -> Result<()> {
    let engines: Vec<_> = ENGINES.iter().filter(|engine| session.wants_engine(engine.name)).collect();
    let scans_find_pairs = size <= MOST_FOR_SCANS[usize::from(session.options.suite.is_none())];
    let names: Vec<_> = engines.iter().map(|engine| engine.name).collect();
    for (spread_name, spread) in SPREADS {
        let cases = TASKS.map(|(name, task)| (format!("{name}-{spread_name}/{size}"), task));
        if !cases.iter().any(|(name, _)| session.wants_case(name)) {
            continue;
        }
        let workload = Workload::new(spread, size)?;
        let built = engines.iter().map(|engine| (engine.build)(&workload.boxes)).collect::<Result<Vec<_>>>()?;
        for (name, task) in cases {
            session.measure(name, &names, |number| {
                let engine = engines[number];
                let is_too_slow =
                    engine.scans && !scans_find_pairs && matches!(task, Task::Pairs | Task::Few | Task::All);
                let lacks_it = matches!((task, engine.name), (Task::Rays, "rstar") | (Task::Few, "static"));
                (!is_too_slow && !lacks_it).then(|| run(task, engine, &*built[number], &workload)).transpose()
            })?;
        }
    }
    Ok(())
}

fn run(task: Task, engine: &Engine, index: &dyn Index, workload: &Workload) -> Result<Run> {
    let count = workload.boxes.len();
    Ok(match task {
        Task::Build => Run {
            bytes_per_item: Some(index.bytes() as f64 / count as f64),
            ..Run::of(count, |_| {
                (engine.build)(&workload.boxes).map_or(f64::NAN, |built| built.overlaps(workload.windows[0]) as f64)
            })
        },
        Task::Pairs => Run::of(count, |_| index.pairs() as f64),
        Task::Overlaps => Run::of_queries(&workload.windows, |&window| index.overlaps(window) as f64),
        Task::Rays => Run::of_queries(&workload.rays, |&ray| index.cast_ray(ray).map_or(0.0, f64::from)),
        Task::Nearest => Run::of_queries(&workload.rays, |ray| index.nearest(ray.origin()).map_or(0.0, f64::from)),
        Task::Few | Task::All | Task::Cull => run_frames(task, index, workload)?,
    })
}

/// The time is the mean over the frames, so it includes upkeep. The answer is that of the first frame.
fn run_frames(task: Task, built: &dyn Index, workload: &Workload) -> Result<Run> {
    let count = workload.boxes.len();
    let stride = if task == Task::Few { 100 } else { 1 };
    let (mut seconds, mut moves, mut answer) = (0.0, 0, None);
    let patience = RUN_SECONDS + FRAMES_SECONDS * count as f64 * 1e-6;
    // Other boxes move each time, so that the processor cannot learn a small case by heart.
    for first in (0..stride).cycle() {
        if seconds >= RUN_SECONDS {
            break;
        }
        let keys: Vec<_> = (first..count).step_by(stride).collect();
        let mut index = built.copy();
        // The first edit may have things to set up, which a program pays for once.
        index.move_some(&[0], &workload.boxes[..1])?;
        let ids: Vec<_> = keys.iter().map(|&key| key as u32).collect();
        for frame in 1..=FRAMES {
            let boxes: Vec<_> = keys.iter().map(|&key| workload.at(key, frame)).collect();
            let start = Instant::now();
            if task == Task::Few {
                index.move_some(&ids, &boxes)?
            } else {
                index.move_all(&boxes)?
            }
            let found = match task {
                Task::Few => boxes.iter().map(|&bounds| index.overlaps(bounds)).sum(),
                Task::All => index.pairs(),
                _ => index.overlaps(workload.windows[frame]),
            };
            (seconds, moves) = (seconds + start.elapsed().as_secs_f64(), moves + keys.len());
            answer = answer.or(Some(std::hint::black_box(found) as f64));
            if seconds > patience {
                break;
            }
        }
    }
    Ok(Run { seconds: seconds / moves as f64, answer: answer.unwrap_or(f64::NAN), bytes_per_item: None })
}
