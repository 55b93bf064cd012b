//! Has the entrants of a case take turns, so that a slow minute of the machine hits them alike.
#![cfg_attr(not(feature = "decompose"), allow(dead_code, reason = "each suite uses its own share"))]

use std::num::NonZeroU32;
use std::time::Instant;

use anyhow::Result;

use crate::report::{Case, Measurement, median};

/// The time of one operation, and what came of it.
pub type Timed = Result<(f64, String)>;

/// What each of some `entrants` gave in each round. `run` gets the place of one, and gives nothing if that sits out.
pub fn in_turns<T>(
    entrants: usize,
    rounds: u32,
    mut run: impl FnMut(usize) -> Result<Option<T>>,
) -> Result<Vec<Vec<T>>> {
    let mut runs: Vec<_> = (0..entrants).map(|_| Vec::new()).collect();
    for _ in 0..rounds {
        for (place, runs) in runs.iter_mut().enumerate() {
            runs.extend(run(place)?);
        }
    }
    Ok(runs)
}

/// A case with the median time and the last outcome of each entrant. `run` gets the place of one.
pub fn take_turns(
    name: &str,
    entrants: &[&'static str],
    run: &dyn Fn(usize) -> Timed,
    repeats: NonZeroU32,
) -> Result<Case> {
    let runs = in_turns(entrants.len(), repeats.get(), |place| {
        let (seconds, outcome) = run(place)?;
        eprintln!("{name} in {}: {:.2} µs", entrants[place], seconds * 1e6);
        Ok(Some((seconds, outcome)))
    })?;
    let summary = |(&engine, runs): (&&'static str, Vec<(f64, String)>)| {
        let (times, mut outcomes): (Vec<_>, Vec<_>) = runs.into_iter().unzip();
        Measurement { engine, seconds: Ok(median(times)), result: outcomes.pop().unwrap_or_default() }
    };
    Ok(Case { name: name.into(), measurements: entrants.iter().zip(runs).map(summary).collect() })
}

/// Repeats `pass`, which gets its number, for at least `seconds`. Gives the time of one, and what came of the first.
pub fn repeat_for<T>(seconds: f64, mut pass: impl FnMut(usize) -> T) -> (f64, T) {
    let start = Instant::now();
    let (first, mut passes) = (pass(0), 1);
    while start.elapsed().as_secs_f64() < seconds {
        std::hint::black_box(pass(passes));
        passes += 1;
    }
    (start.elapsed().as_secs_f64() / passes as f64, first)
}
