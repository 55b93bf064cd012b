//! A report as an SVG bar chart: a group of bars for each case, scaled to the slowest of the group. Tasks are rows,
//! and sizes are columns.

use svg::Document;
use svg::node::element::{Group, Rectangle, Text};

use super::{Case, Measurement, Report, distinct, ratio_label};

// The layout, in pixels.
const WIDTH: f64 = 760.0;
const NARROWEST_COLUMN: f64 = 180.0;
const MARGIN: f64 = 20.0;
const HEADER: f64 = 72.0;
const ROW: f64 = 17.0;
/// About the width of a letter in a task's name, and in an engine's.
const LETTERS: [f64; 2] = [8.5, 6.5];
/// What a column keeps free of bars, for a time and a ratio.
const LABELS: f64 = 104.0;

const OUR_COLOR: &str = "#e8590c";
const PEER_COLOR: &str = "#a5b1c0";
const FAINT_INK: &str = "#5c6773";

impl Report {
    pub fn chart(&self) -> String {
        let sizes = self.sizes();
        let comparison_of =
            |case| self.comparisons.iter().find(|it| it.ratio(case).is_some()).unwrap_or(&self.comparisons[0]);
        let comparison = self.cases.first().map_or(&self.comparisons[0], comparison_of);
        let legend = format!("Shorter is faster. In bold: the ratio of times, {}.", comparison.heading);
        let mut content = Group::new()
            .add(bold(&self.title(), MARGIN, 30.0).set("font-size", 17))
            .add(text(&legend, MARGIN, 50.0).set("fill", FAINT_INK));

        let tasks = distinct(self.cases.iter().map(Case::task));
        let longest = |names: &[&str]| names.iter().map(|name| name.len()).max().unwrap_or(0) as f64;
        let bars_left = MARGIN + longest(&tasks) * LETTERS[0] + longest(&self.engines()) * LETTERS[1] + 16.0;
        let width = libm::fmax(WIDTH, bars_left + sizes.len() as f64 * NARROWEST_COLUMN);
        let pitch = ((width - bars_left) / sizes.len() as f64).floor();
        let columns = || sizes.iter().enumerate().map(|(column, &size)| (bars_left + column as f64 * pitch, size));
        let ratio = |ratio, left: f64, baseline| {
            bold(&ratio_label(ratio), left + pitch - MARGIN, baseline).set("text-anchor", "end")
        };

        let mut top = HEADER;
        if sizes != [None] {
            for (left, size) in columns() {
                content = content.add(bold(&format!("{} items", size.unwrap_or("some")), left, top + 6.0));
            }
            top += ROW;
        }
        for task in tasks {
            let cases = || self.cases.iter().filter(|case| case.task() == task);
            let engines = distinct(cases().flat_map(|case| &case.measurements).map(|measurement| measurement.engine));
            let baseline = |row: usize| top + (row + 1) as f64 * ROW - 6.0;
            let middle = baseline(0).midpoint(baseline(engines.len() - 1));
            content = content.add(bold(task, MARGIN, middle));
            for (row, engine) in engines.iter().enumerate() {
                let name = text(engine, bars_left - 8.0, baseline(row));
                content = content.add(name.set("text-anchor", "end").set("fill", FAINT_INK));
            }
            for (left, size) in columns() {
                let Some(case) = cases().find(|case| case.size() == size) else { continue };
                let bars = bars(case, comparison_of(case).is_ours, libm::fmin(pitch - LABELS - MARGIN, 0.7 * pitch));
                content = content.add(bars.set("transform", format!("translate({left} {top})")));
                content = content.add(ratio(comparison_of(case).ratio(case), left, middle));
            }
            top += (engines.len() + 1) as f64 * ROW;
        }
        content = content.add(bold("geometric mean", MARGIN, top + 0.5 * ROW));
        for (left, size) in columns() {
            content = content.add(ratio(comparison.mean(self.cases_of(size)), left, top + 0.5 * ROW));
        }

        // Its own background keeps the chart legible on a dark page.
        let height = top + 0.5 * ROW + MARGIN;
        Document::new()
            .set("viewBox", (0.0, 0.0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "system-ui, sans-serif")
            .set("font-size", 12)
            .set("fill", "#1f2933")
            .add(Rectangle::new().set("width", width).set("height", height).set("rx", 8).set("fill", "white"))
            .add(content)
            .to_string()
    }
}

fn bars(case: &Case, is_ours: fn(&str) -> bool, longest: f64) -> Group {
    let seconds = |measurement: &Measurement| measurement.seconds.clone().unwrap_or(0.0);
    let slowest = case.measurements.iter().map(seconds).fold(f64::MIN_POSITIVE, libm::fmax);

    let mut group = Group::new();
    for (row, measurement) in case.measurements.iter().enumerate() {
        let top = row as f64 * ROW;
        let length = (longest * (seconds(measurement) / slowest)).round();
        let bar = Rectangle::new().set("y", top).set("width", length).set("height", ROW - 3.0).set("rx", 2);
        group = group.add(bar.set("fill", if is_ours(measurement.engine) { OUR_COLOR } else { PEER_COLOR })).add(text(
            &measurement.label(),
            length + 6.0,
            top + ROW - 6.0,
        ));
    }
    group
}

fn bold(content: &str, x: f64, baseline: f64) -> Text {
    text(content, x, baseline).set("font-size", 14).set("font-weight", "bold")
}

fn text(content: &str, x: f64, baseline: f64) -> Text {
    Text::new(content).set("x", x).set("y", baseline)
}
