//! `cargo xtask package`: what must hold of the packages before a release.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cargo_metadata::Package;
use clap::{Args, ValueEnum};
use xshell::{Cmd, PushDir, cmd};

use crate::layering::CORE;
use crate::workspace::Workspace;

/// The most crates of other projects that `carom` may bring with its default features.
const MOST_OUTSIDE_CRATES: usize = 15;

/// `std` has a panic handler too, so this fails to compile if any crate below it links `std`.
const WITHOUT_STD: &str = "\
#![no_std]
pub use carom;
#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! { loop {} }
";

#[derive(Args)]
pub struct Options {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK")]
    checks: Vec<Check>,
    /// The folder of a toolchain of the workspace's `rust-version` [default: rustup's]
    #[arg(long, value_name = "FOLDER")]
    oldest_rust: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Check {
    /// `carom` brings few crates of other projects
    Dependencies,
    /// `cargo package` passes, and each package has its metadata, its README and both licenses
    Archives,
    /// Every crate compiles with no feature, and with each alone
    Features,
    /// Without the feature `std`, no crate of ours or of others links `std`
    NoStd,
    /// Every crate and feature compiles with the oldest Rust that is promised
    OldestRust,
    /// A new project on each core package alone runs that crate's programs from its README and the book
    Projects,
    /// The command installs from the packages, and writes a replay
    InstallPackages,
    /// The same from the last commit, by a git URL
    InstallGit,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    // Outside the checkout, neither its profiles nor its files can help a package.
    let outside = workspace.shell.create_temp_dir()?;
    let release = Release { workspace, outside: outside.path() };
    for check in if options.checks.is_empty() { Check::value_variants() } else { &options.checks } {
        match check {
            Check::Dependencies => release.count_dependencies(),
            Check::Archives => release.inspect_archives(),
            Check::Features => release.check_features(),
            Check::NoStd => release.check_no_std(),
            Check::OldestRust => release.check_oldest_rust(options.oldest_rust.as_deref()),
            Check::Projects => release.run_projects(),
            Check::InstallPackages => release.install_packages(),
            Check::InstallGit => release.install_git(),
        }
        .with_context(|| format!("the check {check:?} failed"))?;
        eprintln!("The check {check:?} passed.\n");
    }
    Ok(())
}

struct Release<'a> {
    workspace: &'a Workspace,
    outside: &'a Path,
}

impl Release<'_> {
    fn count_dependencies(&self) -> Result<()> {
        let tree = self.cargo("tree -p carom --edges normal,build --prefix none").read()?;
        let crates: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
        let outside: Vec<_> = crates.into_iter().filter(|name| !name.starts_with("carom")).collect();
        println!("carom brings {} outside crates: {}", outside.len(), outside.join(", "));
        ensure!(outside.len() <= MOST_OUTSIDE_CRATES, "that is more than {MOST_OUTSIDE_CRATES}");
        Ok(())
    }

    fn inspect_archives(&self) -> Result<()> {
        let shell = &self.workspace.shell;
        self.cargo("package --allow-dirty").run()?;
        self.unpack()?;
        for package in self.workspace.published() {
            let Package { name, description, license, rust_version, keywords, categories, .. } = package;
            let has_texts = description.is_some() && license.is_some() && rust_version.is_some();
            ensure!(has_texts && !keywords.is_empty() && !categories.is_empty(), "{name} lacks some metadata");
            let folder = self.unpacked(package);
            ensure!(folder.join("README.md").is_file(), "{name} has no README");
            for file in ["LICENSE-MIT", "LICENSE-APACHE"] {
                ensure!(shell.read_file(folder.join(file))? == shell.read_file(file)?, "{name} has another {file}");
            }
        }
        Ok(())
    }

    fn check_features(&self) -> Result<()> {
        for package in self.workspace.published() {
            let features = package.features.keys().map(String::as_str).filter(|&feature| feature != "default");
            for feature in features.chain([""]) {
                self.cargo("check --quiet --no-default-features").args(["-p", &package.name, "-F", feature]).run()?;
            }
        }
        Ok(())
    }

    fn check_no_std(&self) -> Result<()> {
        let path = self.workspace.root().join("crates/carom");
        let features = r#"default-features = false, features = ["decompose", "f64", "mint", "serde"]"#;
        let _in_project = self.enter_project("no-std", &format!("carom = {{ path = {path:?}, {features} }}"))?;
        self.workspace.shell.write_file("src/lib.rs", WITHOUT_STD)?;
        Ok(self.cargo("check").run()?)
    }

    fn check_oldest_rust(&self, toolchain: Option<&Path>) -> Result<()> {
        let shell = &self.workspace.shell;
        let version = self.package("carom")?.rust_version.as_ref().context("carom has no rust-version")?;
        let version = format!("{}.{}", version.major, version.minor);
        let rustups = || cmd!(shell, "rustup run {version} rustc --print sysroot").read().map(PathBuf::from);
        let toolchain = toolchain.map_or_else(rustups, |folder| Ok(folder.into()));
        let tools = toolchain.with_context(|| format!("install Rust {version}, or give --oldest-rust"))?.join("bin");
        let found = self.cargo_of(&tools, "--version").read()?;
        ensure!(found.starts_with(&format!("cargo {version}.")), "Rust {version} is needed, but this is {found}");
        Ok(self.cargo_of(&tools, "check --all-features").run()?)
    }

    fn run_projects(&self) -> Result<()> {
        let shell = &self.workspace.shell;
        self.unpack()?;
        let chapter = shell.read_file("docs/src/crates.md")?;
        for (layer, name) in CORE.into_iter().enumerate() {
            let package = self.package(name)?;
            let _in_project = self.enter_project(name, &format!("{name} = \"{}\"", package.version))?;
            let import = format!("use {}::", name.replace('-', "_"));
            for text in [&shell.read_file(self.unpacked(package).join("README.md"))?, &chapter] {
                let mut blocks = text.split("```").filter_map(|block| block.strip_prefix("rust"));
                let program =
                    blocks.find(|it| it.contains(&import)).with_context(|| format!("{name} lacks a program"))?;
                shell.write_file("src/main.rs", program)?;
                self.cargo("run --quiet").args(self.patches(&CORE[..=layer])?).run()?;
            }
        }
        Ok(())
    }

    fn install_packages(&self) -> Result<()> {
        self.unpack()?;
        let names: Vec<_> = self.workspace.published().map(|package| package.name.as_str()).collect();
        let path = self.unpacked(self.package("carom-cli")?);
        self.install("packages", |install| Ok(install.arg("--path").arg(path).args(self.patches(&names)?)))
    }

    fn install_git(&self) -> Result<()> {
        let url = format!("file://{}", self.workspace.root().display());
        let commit = cmd!(self.workspace.shell, "git rev-parse HEAD").read()?;
        self.install("git", |install| Ok(install.args(["carom-cli", "--git", &url, "--rev", &commit])))
    }

    fn install<'a>(&'a self, name: &str, source: impl FnOnce(Cmd<'a>) -> Result<Cmd<'a>>) -> Result<()> {
        let (shell, root) = (&self.workspace.shell, self.outside.join(name));
        let _in_root = shell.push_dir(shell.create_dir(&root)?);
        source(self.cargo("install --debug --root").arg(&root))?.run()?;
        // Without optimization the whole scene would take minutes.
        cmd!(shell, "{root}/bin/carom demo --steps 10 --html demo.html").run()?;
        ensure!(shell.read_file("demo.html")?.starts_with("<!doctype html>"), "the command wrote no page");
        Ok(())
    }

    /// Makes a project that has one dependency and no source yet. The shell stays there while the result lives.
    fn enter_project(&self, name: &str, dependency: &str) -> Result<PushDir<'_>> {
        let (shell, folder) = (&self.workspace.shell, self.outside.join("projects").join(name));
        let manifest = format!("[package]\nname = \"project\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n");
        shell.write_file(folder.join("Cargo.toml"), manifest)?;
        Ok(shell.push_dir(folder))
    }

    /// Packs every crate, and unpacks it outside the checkout.
    fn unpack(&self) -> Result<()> {
        self.cargo("package --quiet --allow-dirty --no-verify").run()?;
        for Package { name, version, .. } in self.workspace.published() {
            let archive = self.workspace.output("packages").join(format!("package/{name}-{version}.crate"));
            cmd!(self.workspace.shell, "tar -xzf {archive} -C").arg(self.outside).quiet().run()?;
        }
        Ok(())
    }

    fn unpacked(&self, package: &Package) -> PathBuf {
        self.outside.join(format!("{}-{}", package.name, package.version))
    }

    /// The arguments that put these unpacked packages in the place of the registry's.
    fn patches(&self, names: &[&str]) -> Result<Vec<String>> {
        let patch = |name| Ok(format!("--config=patch.crates-io.{name}.path={:?}", self.unpacked(self.package(name)?)));
        names.iter().copied().map(patch).collect()
    }

    fn package(&self, name: &str) -> Result<&Package> {
        self.workspace.published().find(|package| package.name == name).with_context(|| format!("there is no {name}"))
    }

    fn cargo(&self, arguments: &str) -> Cmd<'_> {
        self.cargo_of(Path::new(""), arguments)
    }

    /// Nothing here is timed, debugged or built twice.
    fn cargo_of(&self, tools: &Path, arguments: &str) -> Cmd<'_> {
        let (cargo, arguments) = (tools.join("cargo"), arguments.split(' '));
        cmd!(self.workspace.shell, "{cargo} {arguments...}")
            .env("RUSTC", tools.join("rustc"))
            .env("CARGO_TARGET_DIR", self.workspace.output("packages"))
            .envs(["CARGO_INCREMENTAL", "CARGO_PROFILE_DEV_DEBUG", "CARGO_PROFILE_DEV_OPT_LEVEL"].map(|it| (it, "0")))
    }
}
