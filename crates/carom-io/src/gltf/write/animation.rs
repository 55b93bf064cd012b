//! The poses of a run, as keyframes.

use carom_dynamics::d3::{BodyId, BodyKind, World};
use serde_json::json;

use super::file::File;
use super::{WriteError, quaternion};

/// Single precision still tells the times of so many equal steps apart.
const MAX_STEPS: u64 = 1_000_000;

/// A pose takes up to 36 bytes, so that so many fill a file.
const MAX_POSES: u64 = 30_000_000;

#[derive(Clone, Debug)]
pub(super) struct Animation {
    /// One for each of the first nodes.
    bodies: Vec<(BodyId, Track<3>, Track<4>)>,
    movable: usize,
    steps: u64,
    seconds: f64,
}

impl Animation {
    pub fn new(world: &World) -> Self {
        let movable = world.bodies().filter(|body| body.kind() != BodyKind::Fixed).count();
        let bodies = world
            .bodies()
            .map(|it| (it.id(), Track::new(it.position().to_array()), Track::new(quaternion(it.rotation()))));
        Self { bodies: bodies.collect(), movable, steps: 0, seconds: 0.0 }
    }

    pub fn check_room(&self, more: u64) -> Result<(), WriteError> {
        let steps = self.steps.saturating_add(more);
        let fits = steps <= MAX_STEPS && steps * self.movable as u64 <= MAX_POSES;
        if fits { Ok(()) } else { Err(WriteError::TooLong { steps, bodies: self.movable }) }
    }

    pub fn record(&mut self, world: &World, dt: f32) -> Result<(), WriteError> {
        let seconds = self.seconds + f64::from(dt);
        let time = seconds as f32;
        if !(time > self.seconds as f32 && time.is_finite()) {
            let expected = "finite, and long enough to advance the time";
            return Err(WriteError::Invalid { what: "a step", expected, value: dt.into() });
        }
        self.check_room(1)?;
        for (id, positions, rotations) in &mut self.bodies {
            let Ok(body) = world.body(*id) else { continue };
            // Of the two quaternions for a rotation, the nearer one: Blender blends each part by itself.
            let (rotation, last) = (quaternion(body.rotation()), rotations.last());
            let is_near = rotation.iter().zip(last).map(|(a, b)| a * b).sum::<f32>() >= 0.0;
            rotations.add(time, if is_near { rotation } else { rotation.map(|part| -part) });
            positions.add(time, body.position().to_array());
        }
        (self.steps, self.seconds) = (self.steps + 1, seconds);
        Ok(())
    }

    pub fn write(&self, file: &mut File) {
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for (node, (_, positions, rotations)) in self.bodies.iter().enumerate() {
            for (path, sampler) in [("translation", positions.write(file)), ("rotation", rotations.write(file))] {
                if let Some([input, output]) = sampler {
                    channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
                    samplers.push(json!({ "input": input, "output": output }));
                }
            }
        }
        if !channels.is_empty() {
            file.push(&["animations"], json!({ "name": "Simulation", "channels": channels, "samplers": samplers }));
        }
    }
}

/// A key for each step, but only two for a time of rest.
#[derive(Clone, Debug)]
struct Track<const N: usize> {
    times: Vec<[f32; 1]>,
    values: Vec<[f32; N]>,
}

impl<const N: usize> Track<N> {
    fn new(value: [f32; N]) -> Self {
        Self { times: vec![[0.0]], values: vec![value] }
    }

    fn last(&self) -> [f32; N] {
        self.values[self.values.len() - 1]
    }

    fn add(&mut self, time: f32, value: [f32; N]) {
        if self.values.ends_with(&[value; 2]) {
            self.times.pop();
        } else {
            self.values.push(value);
        }
        self.times.push([time]);
    }

    /// The accessors of its times and values, if it ever changes.
    fn write(&self, file: &mut File) -> Option<[usize; 2]> {
        let changes = self.values.iter().any(|&value| value != self.last());
        changes.then(|| [file.floats(&self.times), file.floats(&self.values)])
    }
}
