//! `cargo xtask bench`: builds `carom-benches` with the right flags and peers, and runs it.

use std::num::NonZeroU32;
use std::path::{PathBuf, absolute};

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use crate::flavor::Flavor;
use crate::workspace::Workspace;

/// The engines of all suites.
#[rustfmt::skip]
const ENGINES: [&str; 24] = [
    "carom", "rapier", "box2d", "box3d",
    "aos", "aos-simd", "soa", "soa-convert", "glam", "glam-simd",
    "dynamic", "static", "grid", "hash", "octree", "sweep", "scan", "kd-tree", "parry", "rstar", "kiddo",
    "obvhs", "coacd", "tobj",
];

/// The suites that are a feature of `carom-benches`, each with those of its peers that are one too.
const FEATURES: [(&str, &[&str]); 6] = [
    ("scale", &[]),
    ("game", &["rapier"]),
    ("scenes", &["rapier", "box2d", "box3d"]),
    ("broad", &["parry", "rstar", "kiddo"]),
    ("narrow", &["parry", "obvhs"]),
    ("decompose", &["parry", "tobj"]),
];

#[derive(Args)]
pub struct Options {
    /// What to measure [default: every suite but `kernels`]
    suite: Option<Suite>,
    /// The cases of the suite to run [default: all]
    #[arg(value_name = "CASE")]
    cases: Vec<String>,
    /// The compiler flags, for carom and the peers alike
    #[arg(long, default_value_t = Flavor::Default)]
    build: Flavor,
    /// Build and run only these engines [default: all]
    #[arg(long = "engine", value_name = "ENGINE", value_delimiter = ',', value_parser = ENGINES)]
    engines: Vec<String>,
    /// How many runs the median is taken of
    #[arg(long, value_name = "N", default_value = "3")]
    repeats: NonZeroU32,
    /// For the suite `scenes`: the threads of every engine. For `scale`: how many to compare with one, if more than 2
    #[arg(long, value_name = "N", default_value = "1")]
    threads: NonZeroU32,
    /// For the suites `narrow` and `decompose`: a folder of OBJ files [default: generated meshes]
    #[arg(long, value_name = "DIR")]
    meshes: Option<PathBuf>,
    /// Write a line of JSON for each measurement
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Whole steps of nine scenes, beside Rapier, Box2D and Box3D
    Scenes,
    /// How far the same engines are from what mechanics says: seams, impacts, stacks, chains, spin
    Quality,
    /// A character beside Rapier's; steps among 100,000 sleeping or fixed bodies; bodies that come and go
    Game,
    /// Carom against itself: the scenes on more threads, a million bodies, a copy of a world, the live viewer
    Scale,
    /// Six kernels over arrays of structures and structures of arrays, beside glam; a case is `dot` or `dot/1024`
    Layout,
    /// Operations on one vector, quaternion or matrix at a time, beside glam
    Math,
    /// Every spatial index, beside Parry, rstar and kiddo; a case is `pairs-even/1000`, or any of its three words
    Broad,
    /// Queries on shapes, hulls and meshes, beside Parry and obvhs; a case is `cast-ball-cuboid`, or a run of its words
    Narrow,
    /// Meshes into convex parts, beside CoACD and Parry, and OBJ text into meshes, beside tobj; a case is a mesh's name
    Decompose,
    /// Carom's kernels alone, under Criterion; a case is part of a benchmark's name
    Kernels,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let takes_meshes = matches!(options.suite, None | Some(Suite::Narrow | Suite::Decompose));
    ensure!(takes_meshes || options.meshes.is_none(), "only the suites `narrow` and `decompose` take --meshes");
    match options.suite {
        None => compare(workspace, None, options),
        Some(Suite::Scenes) => compare(workspace, Some("scenes"), options),
        Some(Suite::Quality) => compare(workspace, Some("quality"), options),
        Some(Suite::Game) => compare(workspace, Some("game"), options),
        Some(Suite::Scale) => compare(workspace, Some("scale"), options),
        Some(Suite::Layout) => compare(workspace, Some("layout"), options),
        Some(Suite::Math) => compare(workspace, Some("math"), options),
        Some(Suite::Broad) => compare(workspace, Some("broad"), options),
        Some(Suite::Narrow) => compare(workspace, Some("narrow"), options),
        Some(Suite::Decompose) => compare(workspace, Some("decompose"), options),
        Some(Suite::Kernels) => time_kernels(workspace, options),
    }
}

fn compare(workspace: &Workspace, suite: Option<&str>, options: &Options) -> Result<()> {
    let Options { cases, build, engines, repeats, threads, .. } = options;
    let is_wanted = |peer: &&str| engines.is_empty() || engines.iter().any(|engine| engine == peer);
    let suites = FEATURES
        .into_iter()
        .filter(|&(name, _)| suite.is_none_or(|suite| [suite, name] == ["quality", "scenes"] || suite == name));
    let wanted = suites.flat_map(|(name, peers)| peers.iter().copied().filter(is_wanted).chain([name]));
    let wanted = wanted.chain(options.meshes.is_some().then_some("obj"));
    let wanted = wanted.chain((suite == Some("scenes") && threads.get() > 1).then_some("threads"));
    let features: Vec<_> = wanted.chain(build.has_avx2().then_some("widest")).collect();
    let charts = workspace.shell.create_dir(workspace.output("bench").join(build.to_string()))?;

    let mut command = build
        .cargo(workspace, "run")
        .args(["--release", "-p", "carom-benches", "--no-default-features", "--features", &features.join(","), "--"])
        .args(suite)
        .args(cases)
        .args(engines.iter().map(|engine| format!("--engine={engine}")))
        .args([format!("--build={build}"), format!("--repeats={repeats}"), format!("--threads={threads}")])
        .arg("--charts")
        .arg(charts);
    if let Some(json) = &options.json {
        command = command.arg("--json").arg(absolute(json)?);
    }
    if let Some(meshes) = &options.meshes {
        command = command.arg("--meshes").arg(absolute(meshes)?);
    }
    Ok(command.run()?)
}

fn time_kernels(workspace: &Workspace, options: &Options) -> Result<()> {
    ensure!(
        options.json.is_none() && options.engines.is_empty() && options.threads.get() == 1,
        "the suite `kernels` times carom alone on 1 thread, and takes no --json, --engine or --threads"
    );
    let command = options.build.cargo(workspace, "bench").args(["-p", "carom-benches", "--bench", "kernels", "--"]);
    Ok(command.arg(options.cases.join("|")).run()?)
}
