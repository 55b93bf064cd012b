//! CoACD at its defaults and on one thread, through its Python package. `PYTHON` may name the interpreter.

use std::env;
use std::io::Write;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use carom_decompose::f64::d3::Mesh;
use serde_json::json;

use super::{Outcome, hulls};

/// Only the processor's time in the call counts. The answer is the last line, after whatever CoACD logs.
const SCRIPT: &str = "
import json, sys, time, coacd, numpy
coacd.set_log_level('error')
mesh = coacd.Mesh(*map(numpy.array, json.load(sys.stdin)))
start = time.process_time()
parts = coacd.run_coacd(mesh)
seconds = time.process_time() - start
print(json.dumps([[vertices.tolist() for vertices, _ in parts], seconds]))
";

pub fn check_installed() -> Result<()> {
    python("import coacd", "").map(drop).context("`pip install coacd` would add it")
}

pub fn decompose(mesh: &Mesh) -> Outcome {
    let vertices: Vec<[f64; 3]> = mesh.vertices().iter().map(|vertex| vertex.to_array()).collect();
    let printed = python(SCRIPT, &json!([vertices, mesh.triangles()]).to_string())?;
    let (parts, seconds): (Vec<Vec<[f64; 3]>>, f64) = serde_json::from_str(printed.lines().last().unwrap_or(""))?;
    Ok((hulls(parts), seconds))
}

fn python(script: &str, input: &str) -> Result<String> {
    let mut command = Command::new(env::var_os("PYTHON").unwrap_or("python3".into()));
    command.args(["-c", script]).env("OMP_NUM_THREADS", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().context("cannot start Python")?;
    child.stdin.take().context("Python has no input")?.write_all(input.as_bytes())?;
    let output = child.wait_with_output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "Python failed ({}): {}", output.status, complaint.lines().last().unwrap_or(""));
    Ok(String::from_utf8(output.stdout)?)
}
