//! What a suite measured, and the comparison with the peers. It comes out as a table, a chart or JSON.

mod chart;
mod table;

use serde_json::json;

#[cfg(feature = "scenes")]
pub use table::markdown;

/// What a suite hands to its user.
#[derive(Default)]
pub struct Findings {
    pub table: String,
    /// One object a line.
    pub json: String,
    /// Its name, and the SVG.
    pub chart: Option<(&'static str, String)>,
    pub failures: usize,
}

impl From<Report> for Findings {
    fn from(report: Report) -> Self {
        let chart = Some((report.suite, report.chart()));
        Self { table: report.table(), json: report.json_lines(), chart, failures: report.failures() }
    }
}

/// The measurements of one run of one suite.
pub struct Report {
    pub suite: &'static str,
    /// What one time is for, such as "step".
    pub operation: &'static str,
    pub build: String,
    pub threads: u32,
    pub cases: Vec<Case>,
    /// The chart shows the first that a case has.
    pub comparisons: &'static [Comparison],
}

/// How many times as fast the fastest of our engines is as the fastest of some rivals.
pub struct Comparison {
    pub heading: &'static str,
    pub is_ours: fn(&str) -> bool,
    pub is_rival: fn(&str) -> bool,
    /// Whether there are cases that the rivals cannot do, which the mean then leaves out.
    pub is_partial: bool,
}

impl Comparison {
    pub const WITH_PEERS: Self = Self {
        heading: "faster peer / carom",
        is_ours: |engine| engine == "carom",
        is_rival: |engine| engine != "carom",
        is_partial: false,
    };

    /// There is none unless both sides have a time.
    fn ratio(&self, case: &Case) -> Option<f64> {
        let fastest = |is_on_side: &dyn Fn(&str) -> bool| {
            let side = case.measurements.iter().filter(|measurement| is_on_side(measurement.engine));
            side.filter_map(|measurement| measurement.seconds.clone().ok()).min_by(f64::total_cmp)
        };
        Some(fastest(&self.is_rival)? / fastest(&self.is_ours)?)
    }

    /// The geometric mean of the cases' ratios. There is none if a case has no ratio: leaving it out would flatter.
    fn mean<'a>(&self, cases: impl Iterator<Item = &'a Case>) -> Option<f64> {
        let has_rival = |case: &Case| case.measurements.iter().any(|measurement| (self.is_rival)(measurement.engine));
        let counted = cases.filter(|case| !self.is_partial || has_rival(case));
        let ratios: Vec<_> = counted.map(|case| self.ratio(case)).collect::<Option<_>>()?;
        (!ratios.is_empty()).then(|| libm::pow(ratios.iter().product(), 1.0 / ratios.len() as f64))
    }
}

/// One task, and how each engine did at it.
pub struct Case {
    /// The task, and after a slash its size, if the suite has several.
    pub name: String,
    pub measurements: Vec<Measurement>,
}

pub struct Measurement {
    pub engine: &'static str,
    /// The median time of one operation, or why the result was wrong.
    pub seconds: Result<f64, String>,
    /// What the engine computed, so that runs can be compared.
    pub result: String,
}

impl Measurement {
    /// The time in the unit that suits it.
    fn label(&self) -> String {
        match self.seconds {
            Ok(seconds) if seconds >= 1e-4 => format!("{:.2} ms", seconds * 1e3),
            Ok(seconds) if seconds >= 1e-7 => format!("{:.2} µs", seconds * 1e6),
            Ok(seconds) => format!("{:.2} ns", seconds * 1e9),
            Err(_) => "FAILED".into(),
        }
    }
}

impl Case {
    fn task(&self) -> &str {
        self.name.split_once('/').map_or(&self.name, |(task, _)| task)
    }

    fn size(&self) -> Option<&str> {
        self.name.split_once('/').map(|(_, size)| size)
    }
}

impl Report {
    pub fn failures(&self) -> usize {
        self.measurements().filter(|(_, measurement)| measurement.seconds.is_err()).count()
    }

    /// One JSON object a line, for each measurement that has a time.
    pub fn json_lines(&self) -> String {
        let line = |(case, measurement): (&Case, &Measurement)| {
            let object = json!({
                "suite": self.suite,
                "case": case.name,
                "engine": measurement.engine,
                "build": self.build,
                "threads": self.threads,
                "seconds": measurement.seconds.as_ref().ok()?,
            });
            Some(format!("{object}\n"))
        };
        self.measurements().filter_map(line).collect()
    }

    fn measurements(&self) -> impl Iterator<Item = (&Case, &Measurement)> {
        self.cases.iter().flat_map(|case| case.measurements.iter().map(move |measurement| (case, measurement)))
    }

    /// The engines that took part, in order of appearance.
    fn engines(&self) -> Vec<&'static str> {
        distinct(self.measurements().map(|(_, measurement)| measurement.engine))
    }

    fn sizes(&self) -> Vec<Option<&str>> {
        distinct(self.cases.iter().map(Case::size))
    }

    fn cases_of(&self, size: Option<&str>) -> impl Iterator<Item = &Case> {
        self.cases.iter().filter(move |case| case.size() == size)
    }

    fn title(&self) -> String {
        let Self { suite, operation, build, threads, .. } = self;
        let plural = if *threads == 1 { "" } else { "s" };
        format!("{suite}: time for one {operation}, {build} build, {threads} thread{plural}")
    }
}

/// Each item once, in order of appearance.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

fn ratio_label(ratio: Option<f64>) -> String {
    ratio.map_or("-".into(), |ratio| format!("{ratio:.2}×"))
}

/// The middle one of `values`, or the mean of the middle two. There must be at least one.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Two cases, in which carom is 2 and 8 times as fast as the faster peer.
    fn report() -> Report {
        let case = |name: &str, times: [(&'static str, f64); 3]| Case {
            name: name.into(),
            measurements: times
                .map(|(engine, seconds)| Measurement { engine, seconds: Ok(seconds), result: String::new() })
                .into(),
        };
        let cases = vec![
            case("solid", [("carom", 0.001), ("rapier", 0.002), ("box3d", 0.005)]),
            case("flat", [("carom", 0.001), ("rapier", 0.009), ("box2d", 0.008)]),
        ];
        Report {
            suite: "scenes",
            operation: "step",
            build: "native".into(),
            threads: 1,
            cases,
            comparisons: &[Comparison::WITH_PEERS],
        }
    }

    fn mean(report: &Report) -> Option<f64> {
        report.comparisons[0].mean(report.cases.iter())
    }

    #[test]
    fn the_mean_of_two_and_eight_times_is_four_times() {
        assert!((mean(&report()).unwrap() - 4.0).abs() < 1e-12);
        for text in [report().table(), report().chart()] {
            assert!(["2.00×", "8.00×", "4.00×", "9.00 ms"].iter().all(|figure| text.contains(figure)), "{text}");
        }
    }

    #[test]
    fn each_size_has_its_own_mean() {
        let mut report = report();
        [report.cases[0].name, report.cases[1].name] = ["dot/8".into(), "dot/64".into()];
        assert!(report.table().contains("geometric mean/64"));
        assert!([report.table(), report.chart()].iter().all(|text| text.contains("8.00×") && !text.contains("4.00×")));
    }

    #[test]
    fn a_wrong_result_has_no_time_and_spoils_the_mean() {
        let mut report = report();
        report.cases[0].measurements[0].seconds = Err("it fell over".into());
        assert_eq!((report.failures(), mean(&report), report.json_lines().lines().count()), (1, None, 5));
        assert!(report.table().contains("it fell over") && report.chart().contains("FAILED"));
    }

    #[test]
    fn json_has_a_line_for_each_measurement() {
        let last: serde_json::Value = report().json_lines().lines().nth(5).unwrap().parse().unwrap();
        let expected = json!({
            "suite": "scenes", "case": "flat", "engine": "box2d", "build": "native", "threads": 1, "seconds": 0.008
        });
        assert_eq!(last, expected);
    }

    #[test]
    fn the_median_ignores_an_outlier() {
        assert_eq!(median(vec![90.0, 1.0, 2.0]), 2.0);
        assert_eq!(median(vec![4.0, 90.0, 1.0, 2.0]), 3.0);
    }
}
