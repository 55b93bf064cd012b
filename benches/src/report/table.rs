//! A report as Markdown tables, which read well on a terminal and in the book.

use std::iter::{once, repeat_n};

use comfy_table::presets::ASCII_MARKDOWN;
use comfy_table::{CellAlignment, Table};

use super::{Measurement, Report, ratio_label};

impl Report {
    /// What each engine computed, and then how long it took.
    pub fn table(&self) -> String {
        let results = self.results();
        let results = if results.is_empty() { String::new() } else { format!("\n{results}\n") };
        format!("{results}\n{}\n\n{}\n", self.title(), self.times())
    }

    fn results(&self) -> Table {
        let mut table = markdown(["case", "engine", "result"]);
        for (case, Measurement { engine, seconds, result }) in self.measurements() {
            let failure = seconds.as_ref().err().map(|why| format!("FAILED: {why}"));
            let notes: Vec<_> = once(result.clone()).filter(|result| !result.is_empty()).chain(failure).collect();
            if !notes.is_empty() {
                table.add_row([&case.name, *engine, &notes.join("; ")]);
            }
        }
        table
    }

    fn times(&self) -> Table {
        let engines = self.engines();
        let headings = self.comparisons.iter().map(|comparison| comparison.heading);
        let mut table = markdown(once("case").chain(engines.iter().copied()).chain(headings));
        for size in self.sizes() {
            for case in self.cases_of(size) {
                let times = engines.iter().map(|&engine| {
                    let measurement = case.measurements.iter().find(|measurement| measurement.engine == engine);
                    measurement.map_or("-".into(), Measurement::label)
                });
                let ratios = self.comparisons.iter().map(|comparison| ratio_label(comparison.ratio(case)));
                table.add_row(once(case.name.clone()).chain(times).chain(ratios));
            }
            let name = size.map_or("geometric mean".into(), |size| format!("geometric mean/{size}"));
            let means = self.comparisons.iter().map(|comparison| ratio_label(comparison.mean(self.cases_of(size))));
            table.add_row(once(name).chain(repeat_n(String::new(), engines.len())).chain(means));
        }
        table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table
    }
}

pub fn markdown<'a>(header: impl IntoIterator<Item = &'a str>) -> Table {
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(header);
    table
}
