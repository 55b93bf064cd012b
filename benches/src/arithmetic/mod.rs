//! The suites `layout` and `math`, which time short loops of arithmetic.
//!
//! The engines take turns. Each run is the fastest of many short samples, since whatever else the machine does can only
//! add to a time, and the median of the runs counts. An engine whose results differ from the first one's gets no time.

pub mod layout;
pub mod math;
mod values;

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::report::{Case, Comparison, Measurement, Report, median};
use crate::turns::in_turns;
use crate::{Options, choose};

const SAMPLES: u32 = 20;
const SAMPLE_SECONDS: f64 = 5e-4;

/// How far two engines' results may differ. They are of about size 1.
const TOLERANCE: f32 = 1e-3;

/// A case, whose inputs are made only if it is wanted.
struct Task {
    name: String,
    items: usize,
    entrants: fn(usize) -> Vec<Entrant>,
}

/// One engine's loop over the items of one case.
struct Entrant {
    engine: &'static str,
    pass: Box<dyn FnMut()>,
    results: Vec<f32>,
}

impl Entrant {
    /// `pass` works on `state`, which the optimizer is told nothing about, and `read` finds its results there.
    fn new<State: 'static>(
        engine: &'static str,
        mut state: State,
        pass: impl Fn(&mut State) + 'static,
        read: impl Fn(&State) -> Vec<f32>,
    ) -> Self {
        // Behind a pointer, the loop is compiled once.
        let pass = black_box::<Box<dyn Fn(&mut State)>>(Box::new(pass));
        pass(&mut state);
        Self { engine, results: read(&state), pass: Box::new(move || pass(&mut state)) }
    }

    /// The time of one pass in seconds, once a first pass has warmed the caches.
    fn sample(&mut self, passes: u32) -> f64 {
        (self.pass)();
        let start = Instant::now();
        (0..passes).for_each(|_| (self.pass)());
        start.elapsed().as_secs_f64() / f64::from(passes)
    }

    fn check(&self, first: &Self) -> Result<(), String> {
        let is_near = |index: &usize| match (self.results.get(*index), first.results.get(*index)) {
            (Some(value), Some(expected)) => (value - expected).abs() <= TOLERANCE,
            _ => false,
        };
        let wrong = (0..self.results.len().max(first.results.len())).find(|index| !is_near(index));
        wrong.map_or(Ok(()), |index| Err(format!("result {index} differs from that of {}", first.engine)))
    }
}

struct Suite {
    name: &'static str,
    operation: &'static str,
    engines: &'static [&'static str],
    comparisons: &'static [Comparison],
}

impl Suite {
    fn run(&self, tasks: &[Task], wanted: &[String], options: &Options) -> Result<Report> {
        let engines = choose(self.name, "engine", self.engines, |engine| engine, &options.engines)?;
        let tasks = choose(self.name, "case", tasks, |task| &task.name, wanted)?;
        let mut cases =
            tasks.iter().map(|task| measure(task, &engines, options.repeats.get())).collect::<Result<Vec<_>>>()?;
        cases.retain(|case| !case.measurements.is_empty());
        ensure!(!cases.is_empty(), "none of these engines has these cases");

        let Self { name: suite, operation, comparisons, .. } = *self;
        Ok(Report {
            suite,
            operation,
            build: options.build.clone(),
            threads: options.threads.get(),
            cases,
            comparisons,
        })
    }
}

fn measure(task: &Task, engines: &[&&str], repeats: u32) -> Result<Case> {
    let entrants = (task.entrants)(task.items);
    let checks: Vec<_> = entrants.iter().map(|entrant| entrant.check(&entrants[0])).collect();
    let wanted = entrants.into_iter().zip(checks).filter(|(entrant, _)| engines.contains(&&entrant.engine));
    let (mut entrants, checks): (Vec<_>, Vec<_>) = wanted.unzip();
    let mut fastest: Vec<_> = entrants.iter_mut().map(|entrant| entrant.sample(1)).collect();
    let samples = in_turns(entrants.len(), repeats.saturating_mul(SAMPLES), |place| {
        let sample = entrants[place].sample((SAMPLE_SECONDS / fastest[place]).clamp(1.0, 1e5) as u32);
        fastest[place] = libm::fmin(fastest[place], sample);
        Ok(Some(sample))
    })?;
    let runs = |samples: Vec<f64>| {
        samples.chunks(SAMPLES as usize).map(|run| run.iter().copied().fold(f64::INFINITY, libm::fmin)).collect()
    };
    let measurements = entrants.iter().zip(checks).zip(samples).map(|((entrant, check), samples)| Measurement {
        engine: entrant.engine,
        seconds: check.map(|()| median(runs(samples)) / task.items as f64),
        result: String::new(),
    });
    Ok(Case { name: task.name.clone(), measurements: measurements.collect() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_engine_computes_the_same_in_every_case() {
        for task in layout::tasks().into_iter().chain(math::tasks()) {
            let entrants = (task.entrants)(100);
            assert!(entrants.len() > 1 && entrants[0].results.iter().any(|&result| result != 0.0), "{}", task.name);
            for entrant in &entrants {
                assert_eq!(entrant.check(&entrants[0]), Ok(()), "{} in {}", task.name, entrant.engine);
            }
        }
    }

    #[test]
    fn a_result_that_is_off_missing_or_nan_is_wrong() {
        let entrant = |results: &[f32]| Entrant::new("any", (), |()| (), |()| results.to_vec());
        for wrong in [&[1.0, 2.1][..], &[1.0], &[1.0, f32::NAN]] {
            assert!(entrant(wrong).check(&entrant(&[1.0, 2.0])).is_err());
        }
    }
}
