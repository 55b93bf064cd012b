//! A report as an SVG bar chart: a group of bars for each case, scaled to the slowest of the group.

use svg::Document;
use svg::node::element::{Group, Rectangle, Text};

use super::{Case, Measurement, Report, ratio_label};

// The layout, in pixels.
const WIDTH: f64 = 760.0;
const MARGIN: f64 = 20.0;
const HEADER: f64 = 72.0;
const ROW: f64 = 17.0;
const BARS_LEFT: f64 = 170.0;
const LONGEST_BAR: f64 = 420.0;

const OUR_COLOR: &str = "#e8590c";
const PEER_COLOR: &str = "#a5b1c0";
const FAINT_INK: &str = "#5c6773";

impl Report {
    pub fn chart(&self) -> String {
        let legend = "Shorter is faster. On the right: the faster peer's time over carom's.";
        let mut content = Group::new()
            .add(text(&self.title(), MARGIN, 30.0).set("font-size", 17).set("font-weight", "bold"))
            .add(text(legend, MARGIN, 50.0).set("fill", FAINT_INK));
        let mut top = HEADER;
        for case in &self.cases {
            content = content.add(bars(case).set("transform", format!("translate(0 {top})")));
            top += (case.measurements.len() + 1) as f64 * ROW;
        }
        content = content.add(heading("geometric mean", self.mean_ratio(), top + 0.5 * ROW));

        // Its own background keeps the chart legible on a dark page.
        let height = top + 0.5 * ROW + MARGIN;
        Document::new()
            .set("viewBox", (0.0, 0.0, WIDTH, height))
            .set("width", WIDTH)
            .set("height", height)
            .set("font-family", "system-ui, sans-serif")
            .set("font-size", 12)
            .set("fill", "#1f2933")
            .add(Rectangle::new().set("width", WIDTH).set("height", height).set("rx", 8).set("fill", "white"))
            .add(content)
            .to_string()
    }
}

fn bars(case: &Case) -> Group {
    let seconds = |measurement: &Measurement| measurement.seconds.clone().unwrap_or(0.0);
    let slowest = case.measurements.iter().map(seconds).fold(f64::MIN_POSITIVE, libm::fmax);

    let mut group = heading(&case.name, case.ratio(), 0.5 * ROW * case.measurements.len() as f64 + 3.0);
    for (row, measurement) in case.measurements.iter().enumerate() {
        let top = row as f64 * ROW;
        let baseline = top + ROW - 6.0;
        let length = (LONGEST_BAR * (seconds(measurement) / slowest)).round();
        let bar = Rectangle::new().set("x", BARS_LEFT).set("y", top).set("width", length).set("height", ROW - 3.0);
        group = group
            .add(text(measurement.engine, BARS_LEFT - 8.0, baseline).set("text-anchor", "end").set("fill", FAINT_INK))
            .add(bar.set("rx", 2).set("fill", if measurement.is_ours() { OUR_COLOR } else { PEER_COLOR }))
            .add(text(&measurement.label(), BARS_LEFT + length + 6.0, baseline));
    }
    group
}

/// A name at the left edge and its ratio at the right.
fn heading(name: &str, ratio: Option<f64>, baseline: f64) -> Group {
    Group::new().add(text(name, MARGIN, baseline).set("font-size", 14).set("font-weight", "bold")).add(
        text(&ratio_label(ratio), WIDTH - MARGIN, baseline)
            .set("font-size", 16)
            .set("font-weight", "bold")
            .set("text-anchor", "end"),
    )
}

fn text(content: &str, x: f64, baseline: f64) -> Text {
    Text::new(content).set("x", x).set("y", baseline)
}
