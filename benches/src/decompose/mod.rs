//! The suite `decompose`: meshes into convex parts, beside CoACD and Parry's V-HACD; and reading them, beside `tobj`.
//!
//! Neither peer takes a tolerance in length. So each runs at its defaults, a referee measures by sampling how far its
//! parts stand out, and carom gets that as its tolerance. Carom gets no time if the referee finds it wrong.

mod coacd;
mod models;
#[cfg(feature = "parry")]
mod parry;
mod reading;
#[path = "../../../crates/carom-decompose/tests/decompose/referee.rs"]
#[expect(clippy::disallowed_methods, dead_code, reason = "it is the tests' referee, and its results reach no world")]
mod referee;

use std::time::Instant;

use anyhow::{Result, ensure};
use carom_decompose::f64::d3::*;

use crate::report::{Case, Comparison, Measurement, Report, median};
use crate::{Options, choose};
use referee::Referee;

pub const ENGINES: [&str; 4] = ["carom", "coacd", "parry", "tobj"];

/// How many points the referee takes.
const SAMPLES: usize = 20_000;

/// Carom's tolerance where it runs alone, and the least that it gets beside a peer, as shares of a mesh's diagonal.
const OWN_TOLERANCE: f64 = 0.01;
const LEAST_TOLERANCE: f64 = 1e-4;

/// An engine is not run again once it has had this many seconds.
const PATIENCE: f64 = 10.0;

const COMPARISON: Comparison = Comparison { heading: "peer / carom", is_partial: true, ..Comparison::WITH_PEERS };

/// The parts that an engine found, and the seconds that it took.
type Outcome = Result<(Vec<Hull>, f64)>;
type Peer = (&'static str, fn(&Mesh) -> Outcome);

pub fn run(options: &Options) -> Result<Report> {
    let engines = choose("decompose", "engine", &ENGINES, |name| name, &options.engines)?;
    let mut peers: Vec<Peer> = Vec::new();
    if engines.contains(&&"coacd") {
        match coacd::check_installed() {
            Ok(()) => peers.push(("coacd", coacd::decompose)),
            Err(error) if options.engines.is_empty() => eprintln!("Skipping CoACD: {error:#}"),
            Err(error) => return Err(error),
        }
    }
    #[cfg(feature = "parry")]
    peers.extend(engines.contains(&&"parry").then_some::<Peer>(("parry", parry::decompose)));

    let (models, mut cases) = (models::all(options)?, Vec::new());
    for (name, text) in choose("decompose", "case", &models, |model| &model.0, &options.cases)? {
        let object = carom_io::parse_obj(text)?.merged();
        let mesh = Mesh::new(object.vertices, object.triangles)?;
        let trial = Trial { name, referee: Referee::new(&mesh), mesh, repeats: options.repeats.get() };
        let has_carom = engines.contains(&&"carom");
        if has_carom {
            let alone = trial.carom(OWN_TOLERANCE * trial.referee.size());
            cases.push(Case { name: format!("{name}/alone"), measurements: vec![alone] });
        }
        for &(engine, decompose) in &peers {
            let (theirs, error) = trial.measure(engine, decompose)?;
            let ours = has_carom.then(|| trial.carom(error.at_least(LEAST_TOLERANCE * trial.referee.size())));
            cases.push(Case {
                name: format!("{name}/{engine}"),
                measurements: ours.into_iter().chain([theirs]).collect(),
            });
        }
        cases.extend(reading::case(name, text, &engines, options.repeats)?);
    }
    let (build, threads) = (options.build.clone(), options.threads.get());
    Ok(Report { suite: "decompose", operation: "mesh", build, threads, cases, comparisons: &[COMPARISON] })
}

struct Trial<'a> {
    name: &'a str,
    mesh: Mesh,
    referee: Referee,
    repeats: u32,
}

impl Trial<'_> {
    fn carom(&self, tolerance: f64) -> Measurement {
        let run = |mesh: &Mesh| {
            let start = Instant::now();
            let solid = decompose(mesh, DecomposeOptions::new(tolerance))?;
            Ok((solid.parts().to_vec(), start.elapsed().as_secs_f64()))
        };
        let checked = self.measure("carom", run).and_then(|(measurement, error)| {
            ensure!(error <= tolerance, "its parts stand out by {error}, past the tolerance of {tolerance}");
            Ok(measurement)
        });
        checked.unwrap_or_else(|why| Measurement {
            engine: "carom",
            seconds: Err(why.to_string()),
            result: String::new(),
        })
    }

    /// Also returns how far the parts stand out.
    fn measure(&self, engine: &'static str, run: impl Fn(&Mesh) -> Outcome) -> Result<(Measurement, f64)> {
        eprintln!("{} in {engine}", self.name);
        let (parts, first) = run(&self.mesh)?;
        ensure!(!parts.is_empty(), "{engine} found no parts in {}", self.name);
        let mut times = vec![first];
        while times.len() < self.repeats as usize && times.iter().sum::<f64>() < PATIENCE {
            times.push(run(&self.mesh)?.1);
        }
        let error = self.referee.error(&parts, SAMPLES);
        let [on_surface, inside] = self.referee.left_out(&self.mesh, &parts, SAMPLES / 4);
        ensure!(engine != "carom" || on_surface < 1e-6 * self.referee.size(), "it leaves out {on_surface} of the mesh");

        let [out, short] = [error, on_surface.at_least(inside)].map(|length| 100.0 * length / self.referee.size());
        let result = format!("{} parts, {out:.2}% of the diagonal out, {short:.2}% short", parts.len());
        Ok((Measurement { engine, seconds: Ok(median(times)), result }, error))
    }
}

/// The hull of each set of points that is not flat.
fn hulls(parts: impl IntoIterator<Item = Vec<[f64; 3]>>) -> Vec<Hull> {
    parts.into_iter().filter_map(|points| Hull::new(points).ok()).collect()
}
