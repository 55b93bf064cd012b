//! The program, as `cargo xtask soak` runs it.

use std::process::{Command, Output};

use anyhow::Result;
use serde_json::Value;

fn soak(arguments: &[&str]) -> Result<(Output, tempfile::TempDir)> {
    let folder = tempfile::tempdir()?;
    Ok((Command::new(env!("CARGO_BIN_EXE_carom-soak")).args(arguments).current_dir(&folder).output()?, folder))
}

#[test]
fn the_json_has_a_line_for_each_law_with_the_counts_of_the_table() -> Result<()> {
    let (output, folder) = soak(&["loads", "--seeds=3..7", "--json=counts", "--allow=4", "--no-shrink"])?;
    assert!(output.status.success(), "{output:?}");
    let table = String::from_utf8(output.stdout)?;
    let row = table.lines().find(|line| line.starts_with("| loads")).expect("the family has a row");
    let counts: Vec<u64> = row.split('|').filter_map(|cell| cell.trim().parse().ok()).collect();

    let json = std::fs::read_to_string(folder.path().join("counts"))?;
    let expected = carom_soak::LAWS.iter().zip(&counts[1..]).map(|(law, failed)| {
        serde_json::json!({ "family": "loads", "law": law.name, "engine": "carom", "scenes": 4, "failed": failed })
    });
    assert_eq!(
        json.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?,
        expected.collect::<Vec<_>>()
    );
    Ok(())
}

#[test]
fn laws_that_are_left_out_have_no_counts() -> Result<()> {
    let (output, folder) = soak(&["loads", "--seeds=3", "--json=counts", "--no-reruns", "--no-shrink"])?;
    for text in [String::from_utf8(output.stdout)?, std::fs::read_to_string(folder.path().join("counts"))?] {
        assert!(text.contains("rigid") && !text.contains("frame") && !text.contains("fine"), "{text}");
    }
    Ok(())
}

#[test]
fn a_bad_argument_is_named() -> Result<()> {
    for (argument, message) in [
        ("piles", "'piles'"),
        ("--seeds=9..3", "there are 0"),
        ("--seeds=1..x", "`x` is not a whole number"),
        ("--seeds=0..99999999999", "there are 99999999999"),
        ("--law=speed", "'speed'"),
        ("--engine=rapier", "--engine is `rapier`"),
        ("--json=no/such/folder", "cannot write no/such/folder"),
    ] {
        let (output, _) = soak(&[argument])?;
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
    }
    Ok(())
}

/// Each is a rare chain of events: a torn lever, a knot that spins under a ball, a wedge that flutters, thin meshes that
/// hook, an attempt that overflows, a jam that outlasts a change of kind.
#[test]
fn hard_scenes_do_not_fail_severely() -> Result<()> {
    let edits = [131_007, 131_384, 137_607, 137_803, 140_247, 143_172, 150_640, 168_402].map(|seed| ("edits", seed));
    for (family, seed) in
        edits.into_iter().chain([("mechanisms", 130_781), ("mechanisms", 132_089), ("heaps", 130_125)])
    {
        let (output, _) = soak(&[family, &format!("--seeds={seed}"), "--no-reruns", "--no-shrink"])?;
        assert!(output.status.success(), "{output:?}");
    }
    Ok(())
}
