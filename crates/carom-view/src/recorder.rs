//! Gathers frames into a replay.

use std::sync::Arc;
use std::{fmt, mem};

use carom_math::Real;
use carom_narrow::QuerySpace;
use serde::Serialize;

use crate::cast::Cast;
use crate::format::{self, Heading, Notes, Outline, Track};
use crate::frame::Frame;
use crate::moment::Figure;
use crate::names::{Named, Names};
use crate::overlays::{Layer, Overlays};
use crate::page;
use crate::shapes::Form;
use crate::sketch::Sketch;
use crate::stream::Stream;
use crate::subject::Subject;

/// The most poses of a recording, over all bodies and steps. Their page is about as large as browsers can open.
const MAX_POSES: u64 = 50_000_000;

/// The most steps of a recording: over four hours at 60 Hz.
const MAX_STEPS: u64 = 1_000_000;

/// The most bytes that overlays and marks take before they are compressed.
const MAX_OVERLAY_BYTES: usize = 256 << 20;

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
    /// The overlays and marks would take more than 256 MiB: some nine million marks.
    #[error("a replay holds at most {MAX_OVERLAY_BYTES} bytes of overlays and marks, but this one would have {0}")]
    TooManyMarks(usize),
}

/// Records a world or a scene step by step, and writes the replay page. The [crate's page](crate) has an example.
///
/// Bodies may be added, removed and changed between steps. A pose is kept to about a thousandth of the body's
/// thickness, in a few bytes. The page shows y as up.
#[derive(Clone)]
pub struct Recorder<S: QuerySpace> {
    heading: Heading,
    names: Names,
    layers: Vec<Layer>,
    sketch: Sketch,
    cast: Cast<S>,
    stream: Stream,
    times: Vec<f64>,
    forms: Vec<Arc<Form>>,
    /// In the order of their figures' serials.
    spans: Vec<(Arc<Figure>, Span)>,
    motion: Vec<u8>,
    /// Of the frames that have any.
    notes: Vec<(usize, Notes)>,
    marks: Vec<u8>,
    overlay_size: usize,
    pose_count: u64,
}

/// A track, and the frames that it is in.
#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
struct Span {
    #[serde(flatten)]
    track: Track,
    first_frame: usize,
    /// The first that it is no longer in.
    #[serde(skip_serializing_if = "Option::is_none")]
    end_frame: Option<usize>,
}

/// What `page/replay.js` reads. The marks follow it, and then the motion.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Contents<'a> {
    #[serde(flatten)]
    heading: &'a Heading,
    dimension: usize,
    layers: &'a [Layer],
    /// The time of each frame, in seconds.
    times: &'a [f64],
    shapes: Vec<&'a Outline>,
    tracks: Vec<Span>,
    notes: &'a [(usize, Notes)],
    motion_offset: usize,
}

impl<S: QuerySpace> Recorder<S> {
    /// Begins a recording with the world as it is now.
    pub fn new(world: &impl Subject<S>) -> Self {
        Self::with_overlays(world, Overlays::default())
    }

    /// Begins a recording that also keeps these overlays of each step. The page opens with them switched on.
    pub fn with_overlays<W: Subject<S>>(world: &W, overlays: Overlays) -> Self {
        let mut recorder = Self {
            heading: Heading::default(),
            names: Names::default(),
            layers: overlays.layers().filter(|&layer| W::OVERLAYS.layers().any(|it| it == layer)).collect(),
            sketch: Sketch::new(),
            cast: Cast::new(),
            stream: Stream::default(),
            times: Vec::new(),
            forms: Vec::new(),
            spans: Vec::new(),
            motion: Vec::new(),
            notes: Vec::new(),
            marks: Vec::new(),
            overlay_size: 0,
            pose_count: 0,
        };
        let frame = recorder.capture(world, 0.0);
        recorder.add(&frame, 0.0);
        recorder
    }

    /// Sets the page's heading. It is shown as plain text.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.heading.title = title.into();
        self
    }

    /// Sets the line below the heading. It is shown as plain text.
    #[must_use]
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.heading.caption = caption.into();
        self
    }

    /// Names a body or a collider in all of the recording. The name is shown as plain text; an empty one is none.
    pub fn set_name(&mut self, id: impl Into<Named>, name: impl AsRef<str>) {
        self.names.set(id.into(), name.as_ref());
    }

    /// Your own marks, for the step that is recorded next.
    pub fn sketch(&mut self) -> &mut Sketch {
        &mut self.sketch
    }

    /// Adds the world as it is now, `dt` seconds after it was last recorded.
    ///
    /// # Errors
    ///
    /// If `dt` is negative or not finite, or if the recording is full. Your marks for this step are dropped then.
    pub fn record(&mut self, world: &impl Subject<S>, dt: S::Scalar) -> Result<(), RecordError> {
        let outcome = self.try_to_record(world, dt.to_f64());
        self.sketch = Sketch::new();
        outcome
    }

    /// Tells, before a long run, whether the poses of `steps` more steps of this world will fit.
    ///
    /// # Errors
    ///
    /// If the recording would have more than a million steps, or 50 million poses (bodies times steps).
    pub fn check_room(&self, world: &impl Subject<S>, steps: u64) -> Result<(), RecordError> {
        let poses = self.pose_count.saturating_add(steps.saturating_mul(world.bodies().count() as u64));
        let steps = steps.saturating_add(self.step_count());
        if steps > MAX_STEPS || poses > MAX_POSES { Err(RecordError::TooLong { steps, poses }) } else { Ok(()) }
    }

    /// The replay page of what has been recorded so far. The same recording always gives the same page.
    pub fn to_html(&self) -> String {
        let named = |(figure, span): &(Arc<Figure>, Span)| {
            let mut span = span.clone();
            span.track.name = self.names.of(figure);
            span
        };
        let contents = Contents {
            heading: &self.heading,
            dimension: S::DIM,
            layers: &self.layers,
            times: &self.times,
            shapes: self.forms.iter().map(|form| &form.outline).collect(),
            tracks: self.spans.iter().map(named).collect(),
            notes: &self.notes,
            motion_offset: self.marks.len(),
        };
        page::replay(&format::packet(&contents, &[&self.marks, &self.motion]))
    }

    fn step_count(&self) -> u64 {
        self.times.len() as u64 - 1
    }

    fn try_to_record(&mut self, world: &impl Subject<S>, dt: f64) -> Result<(), RecordError> {
        let time = self.times.last().unwrap_or(&0.0) + dt;
        if dt < 0.0 || !time.is_finite() {
            return Err(RecordError::StepLength(dt));
        }
        self.check_room(world, 1)?;
        let frame = self.capture(world, dt);
        let size = self.overlay_size + frame.overlay_size();
        if size > MAX_OVERLAY_BYTES && size > self.overlay_size {
            return Err(RecordError::TooManyMarks(size));
        }
        self.pose_count += frame.moment.figures.len() as u64;
        self.add(&frame, time);
        Ok(())
    }

    fn capture(&mut self, world: &impl Subject<S>, dt: f64) -> Frame {
        let marks = Arc::new(mem::replace(&mut self.sketch, Sketch::new()));
        Frame::new(world, self.cast.capture(world, usize::MAX), self.layers.iter().copied(), marks, dt)
    }

    fn add(&mut self, frame: &Frame, time: f64) {
        let number = self.times.len();
        let changes = self.stream.write(frame, &mut self.motion);
        for (_, serial) in changes.ended {
            let index = self.spans.partition_point(|(figure, _)| figure.serial < serial);
            self.spans[index].1.end_frame = Some(number);
        }
        let span = |track| Span { track, first_frame: number, end_frame: None };
        self.spans.extend(changes.begun.into_iter().map(|(figure, track)| (figure, span(track))));
        self.forms.extend(changes.forms);

        if frame.islands.is_some() || frame.sketches.iter().any(|(_, sketch)| !sketch.is_empty()) {
            self.notes.push((number, self.stream.annotate(frame, &mut self.marks)));
            self.overlay_size += frame.overlay_size();
        }
        self.times.push(time);
    }
}

impl<S: QuerySpace> fmt::Debug for Recorder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("title", &self.heading.title)
            .field("steps", &self.step_count())
            .finish_non_exhaustive()
    }
}
