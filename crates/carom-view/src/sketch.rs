//! Points, lines, arrows, boxes and labels to draw over a world.

use carom_broad::{IndexKey, IndexSpace, SpatialIndex};
use carom_math::{Real, RealSpace, Vec2, Vec3};
use carom_shapes::Aabb;

use crate::format::{self, Label, Notes, Run, Stroke};
use crate::overlays::Layer;

/// Red, green and blue, in sRGB.
pub(crate) type Color = [u8; 3];

/// The nodes of an index, by their depth.
const DEPTHS: [Color; 6] =
    [[255, 255, 255], [255, 214, 92], [255, 128, 96], [214, 128, 255], [96, 184, 255], [96, 232, 176]];

/// The bytes of a mark in a [`Run`].
const MARK_BYTES: usize = 28;

/// A point or a vector: a `Vec2`, a `Vec3` or an array, in either precision.
#[expect(private_bounds, reason = "seals the trait")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a point or a vector",
    note = "give a `Vec2`, a `Vec3`, or an array of 2 or 3 `f32`s or `f64`s"
)]
pub trait Place: Coordinates {}

pub(crate) trait Coordinates {
    fn coordinates(self) -> [f64; 3];
}

macro_rules! places {
    ($($type:ty: $count:literal),*) => {$(
        impl<T: Real> Place for $type {}
        impl<T: Real> Coordinates for $type {
            fn coordinates(self) -> [f64; 3] {
                let numbers = <[T; $count]>::from(self);
                std::array::from_fn(|axis| numbers.get(axis).map_or(0.0, |number| number.to_f64()))
            }
        }
    )*};
}

places!([T; 2]: 2, [T; 3]: 3, Vec2<T>: 2, Vec3<T>: 3);

#[derive(Clone, Copy, Debug)]
struct Mark {
    ends: [[f64; 3]; 2],
    color: Color,
}

/// Your own marks for the next frame, in world space. A color is red, green and blue, in sRGB.
///
/// It comes from [`Viewer::sketch`](crate::Viewer::sketch) or [`Recorder::sketch`](crate::Recorder::sketch). A mark
/// that is not finite is left out, and the page says how many were.
#[derive(Clone, Debug)]
pub struct Sketch {
    /// By [`Stroke`].
    marks: [Vec<Mark>; 4],
    labels: Vec<Label>,
    broken: usize,
    /// Whether no one would see it.
    pub(crate) is_muted: bool,
}

impl Sketch {
    pub(crate) fn new() -> Self {
        Self { marks: Default::default(), labels: Vec::new(), broken: 0, is_muted: false }
    }

    /// Draws a dot.
    pub fn point(&mut self, position: impl Place, color: [u8; 3]) -> &mut Self {
        self.add(Stroke::Point, [position.coordinates(); 2], color)
    }

    /// Draws a line.
    pub fn line(&mut self, start: impl Place, end: impl Place, color: [u8; 3]) -> &mut Self {
        self.add(Stroke::Line, [start.coordinates(), end.coordinates()], color)
    }

    /// Draws `vector` as an arrow that begins at `start`.
    pub fn arrow(&mut self, start: impl Place, vector: impl Place, color: [u8; 3]) -> &mut Self {
        let (start, vector) = (start.coordinates(), vector.coordinates());
        self.add(Stroke::Arrow, [start, std::array::from_fn(|axis| start[axis] + vector[axis])], color)
    }

    /// Draws the edges of a box.
    pub fn bounds<S: RealSpace>(&mut self, bounds: Aabb<S>, color: [u8; 3]) -> &mut Self {
        self.add(Stroke::Box, [bounds.min(), bounds.max()].map(format::point::<S>), color)
    }

    /// Draws the cells or nodes of a spatial index, in a color for each depth.
    pub fn cells<S: IndexSpace, K: IndexKey>(&mut self, index: &impl SpatialIndex<S, K>) -> &mut Self {
        if !self.is_muted {
            index.for_each_cell(|bounds, depth| self.cell(bounds, depth));
        }
        self
    }

    /// Writes plain text at a point.
    pub fn label(&mut self, position: impl Place, text: impl std::fmt::Display, color: [u8; 3]) -> &mut Self {
        let position = position.coordinates();
        if self.takes(&position) {
            self.labels.push(Label { position, text: text.to_string(), color });
        }
        self
    }

    pub(crate) fn cell<S: RealSpace>(&mut self, bounds: Aabb<S>, depth: u32) {
        self.bounds(bounds, DEPTHS[depth as usize % DEPTHS.len()]);
    }

    pub(crate) fn add(&mut self, stroke: Stroke, ends: [[f64; 3]; 2], color: Color) -> &mut Self {
        if self.takes(ends.as_flattened()) {
            self.marks[stroke as usize].push(Mark { ends, color });
        }
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.size() == 0 && self.broken == 0
    }

    /// About how many bytes it takes in a page.
    pub(crate) fn size(&self) -> usize {
        let labels = self.labels.iter().map(|label| label.text.len() + 4 * MARK_BYTES);
        self.marks.iter().map(|marks| marks.len() * MARK_BYTES).chain(labels).sum()
    }

    pub(crate) fn write(&self, layer: Layer, notes: &mut Notes, bytes: &mut Vec<u8>) {
        for stroke in [Stroke::Box, Stroke::Line, Stroke::Arrow, Stroke::Point] {
            let marks = &self.marks[stroke as usize];
            // One that is in the middle of the list is seldom the ground's, whose corners may be very far.
            let Some(origin) = marks.get(marks.len() / 2).map(|mark| mark.ends[0]) else { continue };
            notes.runs.push(Run { layer, stroke, origin, offset: bytes.len(), count: marks.len() });
            for &Mark { ends, color: [red, green, blue] } in marks {
                for (number, origin) in ends.as_flattened().iter().zip(origin.iter().cycle()) {
                    bytes.extend_from_slice(&((number - origin) as f32).to_le_bytes());
                }
                bytes.extend_from_slice(&[red, green, blue, 0]);
            }
        }
        notes.labels.extend_from_slice(&self.labels);
        notes.broken += self.broken;
    }

    fn takes(&mut self, numbers: &[f64]) -> bool {
        if self.is_muted {
            return false;
        }
        let is_finite = numbers.iter().all(|number| number.is_finite());
        self.broken += usize::from(!is_finite);
        is_finite
    }
}
