//! `cargo xtask determinism`: runs one set of scenes in many builds, and compares their checksums.

use std::env::consts::EXE_EXTENSION;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use which::which;
use xshell::{Cmd, cmd};

use crate::test::BUILD;
use crate::workspace::Workspace;

/// The variable that names a second Rust toolchain, for the targets that the usual one lacks.
const CROSS_VARIABLE: &str = "CAROM_CROSS_RUST";

const WASM: &str = "wasm32-unknown-unknown";
const ARM: &str = "aarch64-unknown-linux-gnu";
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";

#[derive(Args)]
pub struct Options {
    /// The builds to run. One that is named and cannot run is an error [default: all that can]
    #[arg(value_name = "BUILD")]
    builds: Vec<Build>,
    /// Add the benchmark's scenes, and check their end states
    #[arg(long)]
    benchmarks: bool,
    /// Optimize less, which compiles sooner, and run on fewer numbers of threads
    #[arg(long)]
    quick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Build {
    /// No target flags: SSE2 on x86-64
    Default,
    /// Every instruction that this processor has
    Native,
    /// No optimization, and every debug check
    Debug,
    /// 8 lanes
    Avx2,
    /// 16 lanes
    Avx512,
    /// AArch64 under qemu-user
    Arm,
    /// WebAssembly under Node, without SIMD or threads
    Wasm,
    /// The same with simd128
    WasmSimd,
}

impl Options {
    /// The two builds that users make on this machine, and WebAssembly.
    pub fn for_each_change() -> Self {
        Self { builds: vec![Build::Default, Build::Native, Build::Wasm], benchmarks: false, quick: true }
    }
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let builds = if options.builds.is_empty() { Build::value_variants() } else { &options.builds };
    let (mut first, mut summary): (Option<(String, String)>, _) = (None, Vec::new());
    for &build in builds {
        let name = build.name();
        let is_left_out = options.benchmarks && build.target() == Some(WASM);
        if let Some(lack) = build.lack(workspace).or(is_left_out.then(|| "it cannot be given --benchmarks".into())) {
            ensure!(options.builds.is_empty(), "the build {name} cannot run: {lack}");
            summary.push(format!("{name:<10} not run: {lack}"));
            continue;
        }
        let program = build.compile(workspace, options.quick)?;
        for threads in build.threads(options.quick) {
            let command = build.runner(workspace, &program).arg(threads).args(options.benchmarks.then_some("all"));
            let (label, output) = (format!("{name} on {threads} threads"), command.ignore_status().output()?);
            let text = String::from_utf8_lossy(&output.stdout).into_owned();
            ensure!(output.status.success(), "{label} failed: {text}{}", String::from_utf8_lossy(&output.stderr));
            let (first_label, expected) = first.get_or_insert_with(|| (label.clone(), text.clone()));
            ensure!(text == *expected, "{first_label} gives\n{expected}but {label} gives\n{text}");
        }
        summary.push(format!("{name:<10} the same, with threads: {}", build.threads(options.quick).join(", ")));
    }
    let (_, checksums) = first.context("no build could run")?;
    let of_all = checksums
        .bytes()
        .fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3));
    println!("{checksums}{:<12}{of_all:016x}\n\n{}", "all", summary.join("\n"));
    Ok(())
}

impl Build {
    fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().into()).unwrap_or_default()
    }

    fn target(self) -> Option<&'static str> {
        match self {
            Self::Arm => Some(ARM),
            Self::Wasm | Self::WasmSimd => Some(WASM),
            _ => None,
        }
    }

    fn flags(self) -> &'static str {
        match self {
            Self::Native => "-C target-cpu=native",
            Self::Avx2 => "-C target-cpu=x86-64-v3",
            Self::Avx512 => "-C target-cpu=x86-64-v4",
            Self::WasmSimd => "-C target-feature=+simd128",
            _ => "",
        }
    }

    /// The slow builds run fewer.
    fn threads(self, quick: bool) -> &'static [&'static str] {
        match self {
            Self::Wasm | Self::WasmSimd => &["1"],
            Self::Debug | Self::Arm => &["3"],
            _ if quick => &["3"],
            _ => &["1", "2", "3", "8"],
        }
    }

    /// What this machine lacks to run it.
    fn lack(self, workspace: &Workspace) -> Option<String> {
        #[cfg(target_arch = "x86_64")]
        let [has_avx2, has_avx512] = [is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512vl")];
        #[cfg(not(target_arch = "x86_64"))]
        let [has_avx2, has_avx512] = [false; 2];
        let programs: &[&str] = match self {
            Self::Avx2 if !has_avx2 => return Some("the processor has no AVX2".into()),
            Self::Avx512 if !has_avx512 => return Some("the processor has no AVX-512".into()),
            Self::Arm => &[ARM_LINKER, "qemu-aarch64"],
            Self::Wasm | Self::WasmSimd => &["node"],
            _ => &[],
        };
        let program = programs.iter().find(|program| which(program).is_err()).map(|it| format!("there is no `{it}`"));
        let target = self.target().filter(|target| toolchain_for(target, workspace).is_none());
        program
            .or(target.map(|it| format!("Rust lacks the target {it}; add it, or name a toolchain in {CROSS_VARIABLE}")))
    }

    fn compile(self, workspace: &Workspace, quick: bool) -> Result<PathBuf> {
        if quick && self == Self::Default {
            // The tests have compiled this one.
            cmd!(workspace.shell, "cargo build --quiet --example checksums {BUILD...}").run()?;
            return Ok(workspace.output("debug/examples/checksums").with_extension(EXE_EXTENSION));
        }
        let (folder, profile) = (workspace.output("determinism").join(self.name()), self.profile(quick));
        let tools = self.target().and_then(|target| toolchain_for(target, workspace)).unwrap_or_default();
        let (cargo, features) = (tools.join("cargo"), if self.target() == Some(WASM) { "f64" } else { "f64,parallel" });
        let target = self.target().into_iter().flat_map(|target| ["--target", target]);
        cmd!(workspace.shell, "{cargo} build --quiet -p carom-scenes --example checksums --features {features}")
            .args(["--profile", profile].into_iter().chain(target))
            .env("CARGO_TARGET_DIR", &folder)
            .env("RUSTC", tools.join("rustc"))
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env("RUSTFLAGS", self.flags())
            .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", if self == Self::Arm { ARM_LINKER } else { "cc" })
            .run()?;
        let program = folder.join(self.target().unwrap_or_default()).join(profile).join("examples/checksums");
        Ok(program.with_extension(if self.target() == Some(WASM) { "wasm" } else { EXE_EXTENSION }))
    }

    fn profile(self, quick: bool) -> &'static str {
        match self {
            Self::Debug => "unoptimized",
            _ if quick => "light",
            _ => "quick-release",
        }
    }

    fn runner<'a>(self, workspace: &'a Workspace, program: &Path) -> Cmd<'a> {
        match self {
            Self::Arm => cmd!(workspace.shell, "qemu-aarch64 -L /usr/aarch64-linux-gnu {program}"),
            Self::Wasm | Self::WasmSimd => cmd!(workspace.shell, "node --input-type=module -e {WASM_HOST} {program}"),
            _ => cmd!(workspace.shell, "{program}"),
        }
    }
}

/// Runs a module's `main`, and prints the text that it leaves between two marks.
const WASM_HOST: &str = r##"
import { readFileSync } from "node:fs";
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[1]));
instance.exports.main(0, 0);
const memory = Buffer.from(instance.exports.memory.buffer).toString("latin1");
process.stdout.write(/#{16}([ -"$-~\n]+)#{16}/.exec(memory)[1]);
"##;

/// The folder of the `cargo` and `rustc` that have a target. It is empty for those on the PATH.
fn toolchain_for(target: &str, workspace: &Workspace) -> Option<PathBuf> {
    let cross = workspace.shell.var_os(CROSS_VARIABLE).map(|folder| Path::new(&folder).join("bin"));
    [PathBuf::new()].into_iter().chain(cross).find(|tools| {
        let rustc = tools.join("rustc");
        let libraries = cmd!(workspace.shell, "{rustc} --print target-libdir --target {target}").quiet().read();
        libraries.is_ok_and(|folder| Path::new(&folder).is_dir())
    })
}
