//! The rule of which crate may depend on which. Dependencies of every kind count, those of tests too.

use anyhow::{Result, bail, ensure};
use cargo_metadata::Metadata;

/// The core, from the bottom up. Each may use only those before it.
pub const CORE: [&str; 5] = ["carom-math", "carom-shapes", "carom-broad", "carom-narrow", "carom-dynamics"];

/// Each crate beside the core, and the crates beside the core that it may use. All may use the core.
const BESIDE: [(&str, &[&str]); 10] = [
    ("carom-io", &[]),
    ("carom-view", &[]),
    // Only its tests read files.
    ("carom-decompose", &["carom-io"]),
    ("carom-scenes", &[]),
    ("carom", &["carom-decompose", "carom-io", "carom-view", "carom-scenes"]),
    ("carom-cli", &["carom", "carom-decompose", "carom-io", "carom-view", "carom-scenes"]),
    ("carom-soak", &["carom-view", "carom-scenes"]),
    ("carom-benches", &["carom", "carom-decompose", "carom-io", "carom-view", "carom-scenes", "carom-soak"]),
    ("carom-book", &["carom", "carom-decompose", "carom-io", "carom-view", "carom-scenes"]),
    ("xtask", &[]),
];

pub fn check(metadata: &Metadata) -> Result<()> {
    let members = metadata.workspace_packages();
    let is_member = |name: &&str| members.iter().any(|member| member.name == *name);
    members.iter().try_for_each(|member| {
        let dependencies = member.dependencies.iter().map(|dependency| dependency.name.as_str());
        check_crate(&member.name, dependencies.filter(is_member))
    })
}

fn check_crate<'a>(name: &str, dependencies: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let allowed = if let Some(layer) = CORE.iter().position(|&core| core == name) {
        CORE[..layer].to_vec()
    } else if let Some((_, beside)) = BESIDE.iter().find(|(known, _)| *known == name) {
        [&CORE[..], beside].concat()
    } else {
        bail!("{name} has no place in the layers; give it one in {}", file!());
    };
    for dependency in dependencies {
        ensure!(allowed.contains(&dependency), "{name} depends on {dependency}, but may use only {allowed:?}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_may_use_those_below_but_not_those_above() {
        assert!(check_crate("carom-narrow", ["carom-math", "carom-broad"]).is_ok());
        let error = check_crate("carom-shapes", ["carom-math", "carom-broad"]).unwrap_err();
        assert!(error.to_string().starts_with("carom-shapes depends on carom-broad"));
    }

    #[test]
    fn the_core_may_not_use_the_scenes_and_nothing_may_use_the_benchmarks() {
        assert!(check_crate("carom-dynamics", ["carom-scenes"]).is_err());
        assert!(BESIDE.iter().all(|(name, _)| check_crate(name, ["carom-benches"]).is_err()));
    }

    #[test]
    fn a_new_crate_must_be_given_a_place() {
        assert!(check_crate("carom-fluids", []).is_err());
    }
}
