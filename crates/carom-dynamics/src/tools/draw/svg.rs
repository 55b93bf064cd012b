//! A debug drawing as a picture.

use crate::{DebugLine, DebugOptions, World, WorldSpace};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use carom_math::{Real, Scalar, Vec2, Vector};
use carom_shapes::Aabb;

/// The longer side of the picture and the margin around the drawing, in pixels.
const SIZE: f64 = 800.0;
const MARGIN: f64 = 10.0;

/// Pictures.
impl<S: WorldSpace> World<S> {
    /// The [debug drawing](Self::debug_lines) as an SVG document. It shows `view`, or with `None` everything.
    ///
    /// A 3D world is seen from +z, without perspective, and the depth of `view` does not count.
    pub fn to_svg(&self, options: DebugOptions, view: Option<Aabb<S>>) -> String {
        let mut lines: Vec<DebugLine<S>> = Vec::new();
        self.debug_lines(options, |line| lines.push(line));
        let ends = || lines.iter().flat_map(|line| [line.start, line.end]);
        let around = || [ends().reduce(Vector::min), ends().reduce(Vector::max)].map(|end| end.unwrap_or(Vector::ZERO));
        let [low, high] = view
            .map_or_else(around, |view| [view.min(), view.max()])
            .map(|it| Vec2::new(it[0].to_f64(), it[1].to_f64()));
        let scale = (SIZE - 2.0 * MARGIN) * (high - low).max_element().inverse_or_zero();
        let pixel = |point: S::Vector| {
            format!(
                "{:.1} {:.1}",
                MARGIN + (point[0].to_f64() - low.x) * scale,
                MARGIN + (high.y - point[1].to_f64()) * scale
            )
        };

        let Vec2 { x: width, y: height } = (high - low) * scale + Vec2::filled(2.0 * MARGIN);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"0 0 {width:.0} {height:.0}\" fill=\"none\" stroke-width=\"1.5\" stroke-linecap=\"round\">\n"
        );
        for run in lines.chunk_by(|a, b| a.color == b.color) {
            let [red, green, blue] = run[0].color;
            svg += &format!("<path stroke=\"#{red:02x}{green:02x}{blue:02x}\" d=\"");
            run.iter().for_each(|line| svg += &format!("M{}L{}", pixel(line.start), pixel(line.end)));
            svg += "\"/>\n";
        }
        svg + "</svg>\n"
    }
}
