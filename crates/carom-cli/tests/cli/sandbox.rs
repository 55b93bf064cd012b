//! A folder of its own to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde::Deserialize;
use serde_json::Value;
use tempfile::TempDir;

/// A funnel: 10 wide at its rim, which is at height 5, and closed at its tip, which is at height 2.
pub const FUNNEL: [[f64; 3]; 5] =
    [[0.0, 2.0, 0.0], [-5.0, 5.0, -5.0], [-5.0, 5.0, 5.0], [5.0, 5.0, 5.0], [5.0, 5.0, -5.0]];

/// Four faces around the first vertex.
pub fn fan(vertices: [[f64; 3]; 5]) -> String {
    let vertices = vertices.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
    format!("o </script>funnel\n{vertices}f 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2\n")
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Results {
    pub steps: u32,
    pub checksum: String,
    pub bodies: Vec<Body>,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub name: Value,
    pub node: Option<usize>,
    pub kind: String,
    pub position: Vec<f64>,
    pub rotation: Value,
    pub velocity: Vec<f64>,
}

impl Results {
    pub fn dynamic(&self) -> Vec<&Body> {
        self.bodies.iter().filter(|body| body.kind == "dynamic").collect()
    }
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `level.obj` in it.
    pub fn with_level(contents: impl AsRef<[u8]>) -> Self {
        let sandbox = Self::new();
        fs::write(sandbox.path("level.obj"), contents).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn file_count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    pub fn run(&self, arguments: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_carom")).args(arguments.split(' ')).current_dir(&self.0).output().unwrap()
    }

    /// What a run that succeeds prints on stdout.
    #[track_caller]
    pub fn output(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Results {
        serde_json::from_str(&self.output(&format!("{arguments} --json"))).unwrap()
    }

    /// Checks that a run ends with `status`, prints no results, and says `cause`.
    #[track_caller]
    pub fn assert_fails(&self, arguments: &str, status: i32, cause: &str) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(status), 0));
    }
}
