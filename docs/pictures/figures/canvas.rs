//! Panels side by side, as SVG.

use crate::Fallible;
use carom::d2::*;

const SIZE: Vec2 = Vec2::new(750.0, 230.0);
const PIXELS_PER_UNIT: f32 = 40.0;

pub const INK: &str = "#1f2933";
pub const FAINT: &str = "#8895a5";
pub const ORANGE: &str = "#e8590c";
pub const BLUE: &str = "#1971c2";

/// One picture, with the origin at its center and y up.
#[derive(Default)]
pub struct Panel {
    elements: String,
}

/// A figure of these panels, each above its caption.
pub fn figure<const N: usize>(panels: [(&str, Panel); N]) -> String {
    let Vec2 { x: width, y: height } = SIZE;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}" "#
    );
    svg += r#"font-family="system-ui, sans-serif" font-size="13" text-anchor="middle" stroke-linejoin="round">"#;
    // Its own background keeps the figure legible on a dark page.
    svg += &format!("\n<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"white\"/>\n");
    for (index, (caption, mut panel)) in panels.into_iter().enumerate() {
        panel.label([0.0, -2.75], caption, INK);
        let center = width * (index as f32 + 0.5) / N as f32;
        svg += &format!("<g transform=\"translate({center} 100)\">\n{}</g>\n", panel.elements);
    }
    svg + "</svg>\n"
}

fn pixels(point: impl Into<Vec2>) -> Vec2 {
    point.into().scale([1.0, -1.0].into()) * PIXELS_PER_UNIT
}

impl Panel {
    fn path(&mut self, element: &str, points: impl IntoIterator<Item: Into<Vec2>>, color: &str, style: &str) {
        let points: Vec<_> = points.into_iter().map(pixels).map(|Vec2 { x, y }| format!("{x:.1},{y:.1}")).collect();
        self.elements += &format!("<{element} points=\"{}\" stroke=\"{color}\" {style}/>\n", points.join(" "));
    }

    pub fn line(&mut self, segment: Segment, color: &str, width: f32) {
        self.path("polyline", [segment.start, segment.end], color, &format!(r#"stroke-width="{width}""#));
    }

    pub fn dashes(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>) {
        self.path("polyline", [from.into(), to.into()], FAINT, r#"stroke-dasharray="4 3""#);
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item: Into<Vec2>>, color: &str) {
        self.path("polygon", corners, color, &format!(r#"stroke-width="1.5" fill="{color}" fill-opacity="0.12""#));
    }

    pub fn arrow(&mut self, from: impl Into<Vec2>, vector: Vec2, color: &str) {
        let (from, head) = (from.into(), vector.normalize() * 0.2);
        let (neck, barb) = (from + vector - head, head.perpendicular() * 0.4);
        self.line(Segment::new(from, neck), color, 2.0);
        self.path("polygon", [from + vector, neck + barb, neck - barb], color, &format!(r#"fill="{color}""#));
    }

    pub fn dot(&mut self, point: impl Into<Vec2>, color: &str) {
        let Vec2 { x, y } = pixels(point);
        self.elements += &format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3\" fill=\"{color}\"/>\n");
    }

    pub fn label(&mut self, center: impl Into<Vec2>, text: &str, color: &str) {
        let Vec2 { x, y } = pixels(center);
        self.elements += &format!("<text x=\"{x:.1}\" y=\"{:.1}\" fill=\"{color}\">{text}</text>\n", y + 4.0);
    }

    /// A solid shape must be convex.
    pub fn shape(&mut self, shape: &Shape, pose: Pose, color: &str) -> Fallible {
        if shape.is_solid() {
            self.polygon(shape.triangles(48)?.vertices.into_iter().map(|corner| pose * corner), color);
            return Ok(());
        }
        for side in shape.edges(48)? {
            self.line(Segment::new(pose * side.start, pose * side.end), color, 2.0);
        }
        Ok(())
    }
}
