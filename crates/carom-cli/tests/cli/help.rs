//! `--help`, and the shells' completions.

use std::fs;

use crate::sandbox::{FUNNEL, Sandbox, fan};

/// A tetrahedron of 40 mm.
fn part() -> String {
    let corners = ["0 0 0", "40 0 0", "0 40 0", "0 0 40"].map(|corner| format!("vertex {corner}\n"));
    let facet = |[a, b, c]: [usize; 3]| {
        format!("facet normal 0 0 0\nouter loop\n{}{}{}endloop\nendfacet\n", corners[a], corners[b], corners[c])
    };
    format!("solid part\n{}endsolid part\n", [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(facet).concat())
}

#[test]
fn every_command_has_examples_and_they_work() {
    let sandbox = Sandbox::with_level(fan(FUNNEL));
    fs::write(sandbox.path("part.stl"), part()).unwrap();
    sandbox.output("run level.obj --drop 3 --steps 1 --output scene.glb");

    for command in ["", "demo ", "run ", "view ", "inspect ", "decompose ", "completions "] {
        let help = sandbox.output(&format!("{command}--help"));
        let examples = help.split_once("Examples:\n").expect(&help).1;
        assert!(examples.lines().count() >= 2, "{help}");
        for line in examples.lines() {
            let example = line.split(['#', '>']).next().unwrap().trim().strip_prefix("carom ").expect(line);
            // The viewer runs until it is ended, so its arguments are only parsed. Other runs are cut short.
            let ending = match example.split(' ').next() {
                Some("view") => " --help",
                Some("demo" | "run") if !example.contains("--steps") && !example.contains("--list") => " --steps 2",
                _ => "",
            };
            assert!(!sandbox.output(&format!("{example}{ending}")).is_empty(), "{line}");
        }
    }
}

#[test]
fn each_shell_gets_the_commands_and_their_options() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = sandbox.output(&format!("completions {shell}"));
        assert!(script.contains("decompose") && script.contains("max-vertices"), "{shell}: {script}");
    }
    assert!(sandbox.output("completions bash").contains("wrecking2d"));
    sandbox.assert_fails("completions tcsh", 2, "'tcsh'");
}
