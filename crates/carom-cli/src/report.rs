//! The results of a run, for a person and for a program.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use carom_dynamics::d3::{BodyId, BodyKind};
use carom_dynamics::{BodyRef, World, WorldSpace};
use carom_math::{Packed, Real};
use carom_scenes::TIME_STEP;
use serde::Serialize;
use serde_json::{Value, json};

use crate::level::Units;

/// What is known about a world that the world does not hold.
#[derive(Default)]
pub struct Legend {
    pub title: String,
    pub caption: String,
    pub names: HashMap<BodyId, String>,
    /// Empty unless the file is glTF.
    pub nodes: HashMap<BodyId, usize>,
    pub units: Units,
    /// Those that were read beside the one that the user named.
    pub files: Vec<PathBuf>,
}

pub struct Report<'a, S: WorldSpace> {
    pub world: &'a World<S>,
    pub legend: &'a Legend,
    pub steps: u32,
    /// The time that all steps took together.
    pub stepping: Duration,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    steps: u32,
    checksum: String,
    bodies: Vec<JsonBody<'a>>,
}

#[derive(Serialize)]
struct JsonBody<'a> {
    name: Option<&'a String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    node: Option<Option<usize>>,
    kind: &'static str,
    position: Vec<f64>,
    rotation: Value,
    velocity: Vec<f64>,
}

impl<S: WorldSpace<Scalar = f32>> Report<'_, S> {
    pub fn summary(&self) -> String {
        let Legend { title, caption, units, .. } = self.legend;
        let movable = || self.world.bodies().filter(|body| body.kind() != BodyKind::Fixed);
        let (count, asleep) = (movable().count(), movable().filter(|body| body.is_asleep()).count());
        let fixed = self.world.bodies().count() - count;
        let seconds = f64::from(self.steps) * f64::from(TIME_STEP);

        let mut lines = vec![
            format!("{title}: {caption}"),
            format!("  bodies    {} awake, {asleep} asleep, {fixed} fixed", count - asleep),
            format!("  steps     {} ({seconds:.2} s)", self.steps),
        ];
        if let Some(each) = self.stepping.checked_div(self.steps) {
            lines.push(format!("  speed     {:.2} ms a step", 1e3 * each.as_secs_f64()));
        }
        if units.per_meter() != 1.0 {
            lines.push(format!("  scale     {} of the file's units taken as 1 m", units.per_meter()));
        }
        lines.push(format!("  checksum  {}\n", self.checksum()));
        lines.join("\n")
    }

    pub fn json(&self) -> serde_json::Result<String> {
        let bodies = self.world.bodies().map(|body| self.describe(&body)).collect();
        Ok(serde_json::to_string(&JsonReport { steps: self.steps, checksum: self.checksum(), bodies })? + "\n")
    }

    fn describe(&self, body: &BodyRef<'_, S>) -> JsonBody<'_> {
        JsonBody {
            name: self.legend.names.get(&body.id()),
            node: (!self.legend.nodes.is_empty()).then(|| self.legend.nodes.get(&body.id()).copied()),
            kind: match body.kind() {
                BodyKind::Fixed => "fixed",
                BodyKind::Kinematic => "kinematic",
                BodyKind::Dynamic => "dynamic",
            },
            position: self.legend.units.position_in_file(body.position().fields()),
            rotation: match body.rotation().fields() {
                &[cos, sin] => json!(f32::angle_of(cos, sin)),
                quaternion => json!(quaternion),
            },
            velocity: self.legend.units.velocity_in_file(body.velocity().fields()),
        }
    }

    fn checksum(&self) -> String {
        format!("{:016x}", self.world.checksum())
    }
}

pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
