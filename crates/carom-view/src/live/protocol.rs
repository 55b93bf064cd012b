//! What the viewer and `page/live.js` tell each other.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::format::{self, Heading, Notes, Outline, Track};
use crate::frame::Frame;
use crate::names::Names;
use crate::overlays::Layer;
use crate::stream::Stream;
use crate::subject::Throw;

/// From the page, as JSON. A body is given by its id as the page got it.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
pub(super) enum Command {
    /// It has room for one more update.
    Ready,
    Pause,
    Resume,
    Step,
    Speed {
        speed: f64,
    },
    Restart,
    Choose {
        scene: usize,
    },
    Watch {
        layers: Vec<Layer>,
        body: Option<String>,
    },
    Pull {
        body: String,
        point: [f64; 3],
        target: [f64; 3],
    },
    Release,
    Throw(Throw),
}

/// What holds until another world is shown, or this one restarts.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Opening {
    #[serde(flatten)]
    pub heading: Heading,
    pub dimension: usize,
    pub layers: Vec<Layer>,
    pub scenes: Vec<String>,
    pub has_dynamics: bool,
}

/// How things stand at a frame.
#[derive(Serialize)]
pub(super) struct Status {
    pub step: u64,
    /// In seconds.
    pub time: f64,
    pub paused: bool,
    pub speed: f64,
    /// The milliseconds of each stage of the last step.
    pub timings: Vec<(&'static str, f64)>,
    pub counters: Vec<(&'static str, usize)>,
    /// Of each body that a page has selected, by its id.
    pub details: Vec<(String, Value)>,
}

/// All that the stepping thread hands to a connection.
pub(super) struct Update {
    pub opening: Arc<Opening>,
    pub names: Arc<Names>,
    pub frame: Frame,
    pub status: Status,
}

/// An update, and what this page alone is to be told.
pub(super) struct Delivery {
    pub update: Arc<Update>,
    /// Why something that it asked for was not done.
    pub refusal: Option<String>,
    /// How many of its commands have been obeyed, apart from `Ready`.
    pub obeyed: u64,
}

/// To the page. The marks follow it, and then the motion.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Message<'a> {
    opening: Option<&'a Opening>,
    shapes: Vec<&'a Outline>,
    forgotten_shapes: Vec<usize>,
    /// By their places among the tracks of the last message.
    ended: Vec<usize>,
    begun: Vec<Track>,
    /// If a name has changed: all of them, by their places among the tracks of this one.
    names: Option<Vec<(usize, String)>>,
    status: &'a Status,
    refusal: Option<String>,
    obeyed: u64,
    notes: Notes,
    motion_offset: usize,
}

/// What one page has been told.
#[derive(Default)]
pub(super) struct Narrator {
    stream: Stream,
    told: Option<(Arc<Opening>, Arc<Names>)>,
}

impl Narrator {
    pub(super) fn tell(&mut self, Delivery { update, refusal, obeyed }: Delivery) -> Vec<u8> {
        let Update { opening, names, frame, status } = &*update;
        let before = self.told.replace((opening.clone(), names.clone())).filter(|(old, _)| Arc::ptr_eq(old, opening));
        if before.is_none() {
            self.stream = Stream::default();
        }
        let (mut motion, mut marks) = (Vec::new(), Vec::new());
        let changes = self.stream.write(frame, &mut motion);
        let all_names = |_| {
            let figures = self.stream.figures().enumerate();
            figures.filter_map(|(place, figure)| Some((place, names.of(figure)?.to_string()))).collect()
        };
        let message = Message {
            opening: before.is_none().then_some(opening),
            names: before.filter(|(_, old)| !Arc::ptr_eq(old, names)).map(all_names),
            shapes: changes.forms.iter().map(|form| &form.outline).collect(),
            forgotten_shapes: if changes.forms.is_empty() { Vec::new() } else { self.stream.forget_forms() },
            ended: changes.ended.iter().map(|&(place, _)| place).collect(),
            begun: changes
                .begun
                .into_iter()
                .map(|(figure, track)| Track { name: names.of(&figure), ..track })
                .collect(),
            status,
            refusal,
            obeyed,
            notes: self.stream.annotate(frame, &mut marks),
            motion_offset: marks.len(),
        };
        format::packet(&message, &[&marks, &motion])
    }
}
