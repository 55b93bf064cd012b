//! The two sets of compiler flags that carom is measured with.

use std::fmt;

use clap::ValueEnum;
use xshell::{Cmd, cmd};

use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Flavor {
    /// No target flags, as most users build: SSE2 on x86-64
    Default,
    /// Every instruction that this processor has
    Native,
}

impl Flavor {
    /// A Cargo command with these flags and no others. Each flavor has its own folder, so neither rebuilds the other.
    pub fn cargo<'a>(self, workspace: &'a Workspace, subcommand: &str) -> Cmd<'a> {
        // The C peers' crates leave assertions on unless they are told.
        let (rust_flags, c_flags) = match self {
            Self::Default => ("", "-O3 -DNDEBUG"),
            Self::Native => ("-C target-cpu=native", "-O3 -DNDEBUG -march=native"),
        };
        let folder = workspace.output("bench").join(self.to_string());
        cmd!(workspace.shell, "cargo {subcommand} --target-dir {folder}")
            .env_remove("CARGO_ENCODED_RUSTFLAGS")
            .env("RUSTFLAGS", rust_flags)
            .env("CFLAGS", c_flags)
    }

    pub fn has_avx2(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        let detected = is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let detected = false;
        self == Self::Native && detected
    }
}

impl fmt::Display for Flavor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Default => "default",
            Self::Native => "native",
        })
    }
}
