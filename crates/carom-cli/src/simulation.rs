//! Steps a world, and records it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use carom_dynamics::WorldSpace;
use carom_scenes::{Stage, TIME_STEP};
use carom_view::Recorder;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arguments::Options;
use crate::destination::Destination;
use crate::report::{Legend, Report};

pub struct Simulation {
    steps: u32,
    page: Option<Destination>,
    json: bool,
}

impl Simulation {
    pub fn new(options: &Options, default_steps: u32, input: Option<&Path>) -> Result<Self> {
        let page = options.html.as_deref().map(|path| Destination::new(path, input)).transpose()?;
        Ok(Self { steps: options.steps.unwrap_or(default_steps), page, json: options.json })
    }

    /// Runs the world, writes the page if one was asked for, and returns the results to print.
    pub fn run<S: WorldSpace<Scalar = f32>>(&self, mut stage: Stage<S>, legend: &Legend) -> Result<String> {
        let mut recorder =
            self.page.as_ref().map(|_| Recorder::new(&stage.world).title(&legend.title).caption(&legend.caption));
        if let Some(recorder) = &recorder {
            recorder.check_room(&stage.world, self.steps.into())?;
        }

        let mut stepping = Duration::ZERO;
        for _ in self.progress_bar()?.wrap_iter(0..self.steps) {
            let start = Instant::now();
            stage.step()?;
            stepping += start.elapsed();
            if let Some(recorder) = &mut recorder {
                recorder.record(&stage.world, TIME_STEP)?;
            }
        }

        if let Some((page, recorder)) = self.page.as_ref().zip(recorder) {
            let html = recorder.to_html();
            page.write(&html)?;
            eprintln!("Wrote {} ({:.1} MB)", page.name.display(), html.len() as f64 / 1e6);
        }
        let report = Report { world: &stage.world, legend, steps: self.steps, stepping };
        Ok(if self.json { report.json()? } else { report.summary() })
    }

    /// It is drawn on stderr, and only if that is a terminal.
    fn progress_bar(&self) -> Result<ProgressBar> {
        let style = ProgressStyle::with_template("{bar:40} step {pos} of {len}, {eta} left")?;
        Ok(ProgressBar::new(self.steps.into()).with_style(style).with_finish(ProgressFinish::AndClear))
    }
}
