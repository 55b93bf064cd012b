//! `cargo xtask ci`: every check that a change must pass.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use xshell::cmd;

use crate::workspace::Workspace;
use crate::{determinism, docs, layering, soak, test, untested};

#[derive(Args)]
pub struct Options {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK")]
    checks: Vec<Check>,
    /// Checks to leave out
    #[arg(long, value_name = "CHECK", value_delimiter = ',', hide_possible_values = true)]
    skip: Vec<Check>,
}

/// The quick checks come first.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Check {
    /// The Rust code is formatted
    Format,
    /// Each crate depends only on the layers below it
    Layering,
    /// No page's code and no unit test is left out of the tests
    Untested,
    /// The replay page's scripts pass their own checks (needs npm)
    Scripts,
    /// The five core crates compile without `std`
    NoStd,
    /// Clippy has no warning, for tests and the peers' adapters too (needs a C compiler)
    Clippy,
    /// The API reference builds without a warning
    Rustdoc,
    /// The same as `cargo xtask test`
    Test,
    /// No more scenes of the soak's first seeds than are known gain over 10% of energy, escape or freeze
    Soak,
    /// The same as `cargo xtask determinism --quick default native wasm`
    SameBits,
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<()> {
    let chosen = if options.checks.is_empty() { Check::value_variants() } else { &options.checks };
    for check in chosen.iter().filter(|check| !options.skip.contains(check)) {
        check.run(workspace).with_context(|| format!("the check {check:?} failed"))?;
        eprintln!("The check {check:?} passed.\n");
    }
    Ok(())
}

impl Check {
    fn run(self, workspace: &Workspace) -> Result<()> {
        let shell = &workspace.shell;
        match self {
            Self::Format => cmd!(shell, "cargo fmt --all --check").run()?,
            Self::Layering => layering::check(&workspace.metadata)?,
            Self::Untested => untested::check(workspace)?,
            Self::Scripts => {
                let _in_view = shell.push_dir("crates/carom-view");
                cmd!(shell, "npm ci").run()?;
                cmd!(shell, "npm run check").run()?;
            }
            Self::NoStd => {
                let packages = layering::CORE.iter().flat_map(|name| ["-p", name]);
                cmd!(shell, "cargo check --no-default-features --features carom-dynamics/serde {packages...}").run()?;
            }
            Self::Clippy => {
                cmd!(shell, "cargo clippy --workspace --all-targets --all-features -- -D warnings").run()?
            }
            Self::Rustdoc => drop(docs::build_reference(workspace)?),
            Self::Test => test::run(workspace)?,
            Self::Soak => soak::run(workspace, &soak::Options::for_each_change())?,
            Self::SameBits => determinism::run(workspace, &determinism::Options::for_each_change())?,
        }
        Ok(())
    }
}
