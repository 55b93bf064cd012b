//! Tells one reader of frames, each as the change from the one before. The reader is a replay or a live page.

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Weak};

use crate::format::{self, Notes, Part, Track};
use crate::frame::Frame;
use crate::moment::{Figure, spell};
use crate::motion::Encoder;
use crate::shapes::Form;

#[derive(Clone, Default)]
pub(crate) struct Stream {
    /// The tracks of the last frame, the oldest first.
    roster: Vec<Entry>,
    /// What `roster` was made from.
    figures: Arc<Vec<Arc<Figure>>>,
    /// The number of each form that the reader has, by its address.
    numbers: HashMap<usize, (usize, Weak<Form>)>,
    form_count: usize,
}

#[derive(Clone)]
struct Entry {
    serial: usize,
    /// Among the frame's bodies.
    place: usize,
    encoder: Encoder,
}

/// How the tracks of a frame differ from those of the one before.
#[derive(Default)]
pub(crate) struct Changes {
    /// The place that each had among the tracks, and its figure's serial.
    pub ended: Vec<(usize, usize)>,
    /// They follow those that remain, and have no names yet.
    pub begun: Vec<(Arc<Figure>, Track)>,
    /// The shapes that they are the first to use.
    pub forms: Vec<Arc<Form>>,
}

impl Stream {
    /// Appends the frame's poses to `motion`.
    pub(crate) fn write(&mut self, frame: &Frame, motion: &mut Vec<u8>) -> Changes {
        let moment = &frame.moment;
        let changes =
            if Arc::ptr_eq(&self.figures, &moment.figures) { Changes::default() } else { self.enroll(&moment.figures) };
        for Entry { place, encoder, .. } in &mut self.roster {
            encoder.write(moment.poses.get(*place), moment.asleep[*place], motion);
        }
        changes
    }

    /// Appends the overlays of the frame that was last written to `bytes`.
    pub(crate) fn annotate(&self, frame: &Frame, bytes: &mut Vec<u8>) -> Notes {
        let mut notes = Notes::default();
        frame.sketches.iter().for_each(|(layer, sketch)| sketch.write(*layer, &mut notes, bytes));
        if let Some(islands) = &frame.islands {
            notes.islands = Some(bytes.len());
            bytes.extend(self.roster.iter().flat_map(|entry| islands[entry.place].to_le_bytes()));
        }
        notes
    }

    /// Those of the last frame, in the order of their tracks.
    pub(crate) fn figures(&self) -> impl Iterator<Item = &Figure> {
        self.roster.iter().map(|entry| &*self.figures[entry.place])
    }

    /// The numbers of the forms that no frame can use again.
    pub(crate) fn forget_forms(&mut self) -> Vec<usize> {
        self.numbers.extract_if(|_, (_, form)| form.strong_count() == 0).map(|(_, (number, _))| number).collect()
    }

    fn enroll(&mut self, figures: &Arc<Vec<Arc<Figure>>>) -> Changes {
        let mut order: Vec<_> = figures.iter().enumerate().map(|(place, figure)| (figure.serial, place)).collect();
        order.sort();
        let (mut changes, mut order) = (Changes::default(), order.into_iter().peekable());
        for (index, entry) in mem::take(&mut self.roster).into_iter().enumerate() {
            match order.next_if(|&(serial, _)| serial == entry.serial) {
                Some((_, place)) => self.roster.push(Entry { place, ..entry }),
                None => changes.ended.push((index, entry.serial)),
            }
        }
        for (serial, place) in order {
            self.roster.push(Entry { serial, place, encoder: Encoder::new(&figures[place].grid) });
            changes.begun.push((figures[place].clone(), self.track(&figures[place], &mut changes.forms)));
        }
        self.figures = figures.clone();
        changes
    }

    fn track(&mut self, figure: &Figure, new_forms: &mut Vec<Arc<Form>>) -> Track {
        let mut colliders = Vec::new();
        for piece in &figure.pieces {
            for (form, pose) in piece.parts() {
                let &mut (shape, _) = self.numbers.entry(Arc::as_ptr(&form).addr()).or_insert_with(|| {
                    new_forms.push(form.clone());
                    self.form_count += 1;
                    (self.form_count - 1, Arc::downgrade(&form))
                });
                colliders.push(Part { shape, pose: format::pose(pose), sensor: piece.is_sensor });
            }
        }
        let &Figure { body, role, height, grid, .. } = figure;
        Track { id: spell(body), name: None, role, height, colliders, grid }
    }
}
