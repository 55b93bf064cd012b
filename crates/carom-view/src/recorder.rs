//! Follows a world's bodies from frame to frame.

use std::collections::HashMap;
use std::fmt;

use carom_dynamics::d3::{BodyId, BodyKind};
use carom_dynamics::{BodyRef, World, WorldSpace};
use carom_math::Real;

use crate::format::{self, Contents, Grid, Part, Track};
use crate::motion::Encoder;
use crate::page;
use crate::shapes::{Catalog, Placed};

/// The most poses of a recording, over all bodies and steps. Their page is about as large as browsers can open.
const MAX_POSES: u64 = 50_000_000;

/// The most steps of a recording: over four hours at 60 Hz.
const MAX_STEPS: u64 = 1_000_000;

/// Why a step was not recorded. The recording is left as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The length of a step is negative or not finite.
    #[error("a recorded step's length must be finite and not negative, but is {0}")]
    StepLength(f64),
    /// The recording would have more than a million steps, or 50 million poses.
    #[error(
        "a replay holds at most {MAX_STEPS} steps and {MAX_POSES} poses (bodies times steps), \
         but this one would have {steps} steps and {poses} poses"
    )]
    #[non_exhaustive]
    TooLong {
        /// The steps that it would have.
        steps: u64,
        /// The poses that it would have.
        poses: u64,
    },
}

/// Records a world step by step, and writes the replay page. The [crate's page](crate) has an example.
///
/// Bodies may be added, removed and changed between steps. A pose is kept to about a thousandth of the body's
/// thickness, in a few bytes. The page shows y as up.
#[derive(Clone)]
pub struct Recorder<S: WorldSpace> {
    title: String,
    caption: String,
    times: Vec<f64>,
    shapes: Catalog<S>,
    tracks: Vec<Track>,
    /// For each track, the shapes of its colliders.
    looks: Vec<Vec<Placed<S>>>,
    encoders: Vec<Encoder>,
    /// The track of each body of the last frame.
    current: HashMap<BodyId, usize>,
    motion: Vec<u8>,
    pose_count: u64,
}

impl<S: WorldSpace> Recorder<S> {
    /// Begins a recording with the world as it is now.
    pub fn new(world: &World<S>) -> Self {
        let mut recorder = Self {
            title: String::new(),
            caption: String::new(),
            times: Vec::new(),
            shapes: Catalog::new(),
            tracks: Vec::new(),
            looks: Vec::new(),
            encoders: Vec::new(),
            current: HashMap::new(),
            motion: Vec::new(),
            pose_count: 0,
        };
        recorder.add_frame(world, 0.0);
        recorder
    }

    /// Sets the page's heading. It is shown as plain text.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the line below the heading. It is shown as plain text.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Adds the world as it is now, `dt` seconds after it was last recorded.
    ///
    /// # Errors
    ///
    /// If `dt` is negative or not finite, or if the recording is full.
    pub fn record(&mut self, world: &World<S>, dt: S::Scalar) -> Result<(), RecordError> {
        let time = self.times.last().unwrap_or(&0.0) + dt.to_f64();
        if dt.to_f64() < 0.0 || !time.is_finite() {
            return Err(RecordError::StepLength(dt.to_f64()));
        }
        self.check_room(world, 1)?;
        self.add_frame(world, time);
        Ok(())
    }

    /// Tells, before a long run, whether `steps` more steps of this world will fit.
    ///
    /// # Errors
    ///
    /// If the recording would have more than a million steps, or 50 million poses (bodies times steps).
    pub fn check_room(&self, world: &World<S>, steps: u64) -> Result<(), RecordError> {
        let poses = self.pose_count.saturating_add(steps.saturating_mul(world.bodies().count() as u64));
        let steps = steps.saturating_add(self.step_count());
        if steps > MAX_STEPS || poses > MAX_POSES { Err(RecordError::TooLong { steps, poses }) } else { Ok(()) }
    }

    /// The replay page of what has been recorded so far. The same recording always gives the same page.
    pub fn to_html(&self) -> String {
        let contents = Contents {
            title: &self.title,
            caption: &self.caption,
            dimension: S::DIM,
            times: &self.times,
            shapes: &self.shapes.outlines,
            tracks: &self.tracks,
        };
        page::assemble(&contents, &self.motion)
    }

    fn step_count(&self) -> u64 {
        self.times.len() as u64 - 1
    }

    fn add_frame(&mut self, world: &World<S>, time: f64) {
        let mut looks = Vec::new();
        let mut present: Vec<_> = world.bodies().map(|body| (self.track_of(&body, &mut looks), body)).collect();
        present.sort_by_key(|&(index, _)| index);

        self.current.clear();
        for (index, body) in &present {
            let track = &mut self.tracks[*index];
            track.last_frame = self.times.len();
            self.encoders[*index].write(&track.grid, format::pose(body.pose()), body.is_asleep(), &mut self.motion);
            self.current.insert(body.id(), *index);
        }
        if !self.times.is_empty() {
            self.pose_count += present.len() as u64;
        }
        self.times.push(time);
    }

    /// The body's track: a new one if the body is new or has changed its looks. `looks` is scratch space.
    fn track_of(&mut self, body: &BodyRef<'_, S>, looks: &mut Vec<Placed<S>>) -> usize {
        let fixed = body.kind() == BodyKind::Fixed;
        looks.clear();
        looks.extend(body.colliders().filter_map(|it| Some((self.shapes.index_of(it.shape())?, it.pose()))));

        let looks_the_same = |track: &&usize| self.tracks[**track].fixed == fixed && self.looks[**track] == *looks;
        if let Some(&index) = self.current.get(&body.id()).filter(looks_the_same) {
            return index;
        }
        let part = |(shape, pose)| Part { shape, pose: format::pose(pose) };
        let colliders: Vec<_> = self.shapes.flatten(looks).map(part).collect();
        let (thickness, reach) = self.shapes.measure(&colliders);
        let grid = Grid::new(format::pose(body.pose()), thickness, reach);
        let frame = self.times.len();
        self.tracks.push(Track { fixed, colliders, first_frame: frame, last_frame: frame, grid });
        self.looks.push(looks.clone());
        self.encoders.push(Encoder::default());
        self.tracks.len() - 1
    }
}

impl<S: WorldSpace> fmt::Debug for Recorder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("title", &self.title)
            .field("steps", &self.step_count())
            .finish_non_exhaustive()
    }
}
