//! Has the entrants of a case take turns, so that a slow minute of the machine hits them alike.

use std::num::NonZeroU32;

use anyhow::Result;

use crate::report::{Case, Measurement, median};

/// The time of one operation, and what came of it.
pub type Timed = Result<(f64, String)>;

/// `run` gets the place of an entrant.
pub fn take_turns(
    name: &str,
    entrants: &[&'static str],
    run: &dyn Fn(usize) -> Timed,
    repeats: NonZeroU32,
) -> Result<Case> {
    let mut entrants: Vec<_> = entrants.iter().map(|&engine| (engine, Vec::new(), String::new())).collect();
    for _ in 0..repeats.get() {
        for (place, (engine, times, result)) in entrants.iter_mut().enumerate() {
            let (seconds, outcome) = run(place)?;
            eprintln!("{name} in {engine}: {:.2} µs", seconds * 1e6);
            times.push(seconds);
            *result = outcome;
        }
    }
    let summary = |(engine, times, result)| Measurement { engine, seconds: Ok(median(times)), result };
    Ok(Case { name: name.into(), measurements: entrants.into_iter().map(summary).collect() })
}
