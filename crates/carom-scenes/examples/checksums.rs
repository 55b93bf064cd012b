//! Prints a checksum for each of a set of scenes that uses every shape, joint and feature. Every build must print the same.
//!
//! Its arguments are a number of threads, and `all` to add the benchmarks.

use std::error::Error;

use carom_math::{D2, D3};
use carom_scenes::{BENCHMARKS, Entry, SHOWCASES, Tour, TourSpace};

type Fallible<T> = Result<T, Box<dyn Error>>;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let threads = arguments.first().map_or(Ok(1), |threads| threads.parse()).map_err(Box::from);
    let report = threads.and_then(|threads| report(threads, arguments.get(1).is_some_and(|it| it == "all")));
    let text = report.as_ref().map_or_else(|error| format!("error: {error}\n"), String::clone);
    if cfg!(target_family = "wasm") {
        // There is no output, and no export without unsafe code. The host looks for these marks in the memory.
        std::hint::black_box(format!("{0}{text}{0}", "#".repeat(16)).leak());
    } else {
        print!("{text}");
        std::process::exit(report.is_err().into());
    }
}

fn report(threads: u32, with_benchmarks: bool) -> Fallible<String> {
    let mut lines = vec![
        ("tour 2D f32", tour::<D2<f32>>(threads)?),
        ("tour 3D f32", tour::<D3<f32>>(threads)?),
        ("tour 2D f64", tour::<D2<f64>>(threads)?),
        ("tour 3D f64", tour::<D3<f64>>(threads)?),
    ];
    for entry in SHOWCASES.iter().chain(BENCHMARKS.iter().filter(|_| with_benchmarks)) {
        lines.push((entry.name, run(entry, threads).map_err(|error| format!("{}: {error}", entry.name))?));
    }
    Ok(lines.iter().map(|(name, checksum)| format!("{name:<12}{checksum:016x}\n")).collect())
}

fn tour<S: TourSpace>(threads: u32) -> Fallible<u64> {
    Tour::<S>::new(Tour::<S>::CROWD, threads)?.checksum()
}

/// Also checks the scene's end state.
fn run(entry: &Entry, threads: u32) -> Fallible<u64> {
    let blueprint = entry.blueprint();
    let mut world = blueprint.build()?;
    world.set_threads(threads)?;
    // One step more than the scene has, like the benchmark with its untimed step, whose checksums these then are.
    for _ in 0..=entry.steps {
        world.step()?;
    }
    blueprint.measure(&world.positions()).check(entry.bounds)?;
    Ok(world.checksum())
}
