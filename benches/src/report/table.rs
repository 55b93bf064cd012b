//! A report as Markdown tables, which read well on a terminal and in the book.

use std::iter::{once, repeat_n};

use comfy_table::presets::ASCII_MARKDOWN;
use comfy_table::{CellAlignment, Table};

use super::{Measurement, Report, ratio_label};

impl Report {
    /// What each engine computed, and then how long it took.
    pub fn table(&self) -> String {
        format!("\n{}\n\n{}\n\n{}\n", self.results(), self.title(), self.times())
    }

    fn results(&self) -> Table {
        let mut table = markdown(["case", "engine", "result"]);
        for (case, Measurement { engine, seconds, result }) in self.measurements() {
            let failure = seconds.as_ref().err().map_or(String::new(), |why| format!("; FAILED: {why}"));
            table.add_row([&case.name, *engine, &format!("{result}{failure}")]);
        }
        table
    }

    fn times(&self) -> Table {
        let engines = self.engines();
        let mut table = markdown(once("case").chain(engines.iter().copied()).chain(["faster peer / carom"]));
        for case in &self.cases {
            let times = engines.iter().map(|&engine| {
                let measurement = case.measurements.iter().find(|measurement| measurement.engine == engine);
                measurement.map_or("-".into(), Measurement::label)
            });
            table.add_row(once(case.name.clone()).chain(times).chain([ratio_label(case.ratio())]));
        }
        let mean = ratio_label(self.mean_ratio());
        table.add_row(once("geometric mean").chain(repeat_n("", engines.len())).chain([mean.as_str()]));
        table.column_iter_mut().skip(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
        table
    }
}

fn markdown<'a>(header: impl IntoIterator<Item = &'a str>) -> Table {
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN).set_header(header);
    table
}
