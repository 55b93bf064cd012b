//! Steps a world, and records it.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use carom_dynamics::WorldSpace;
use carom_scenes::{AnyWorld, Stage, TIME_STEP};
use carom_view::Recorder;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::animation::{Animation, Container};
use crate::arguments::Options;
use crate::destination::Destination;
use crate::report::{Legend, Report};

pub struct Simulation {
    steps: u32,
    page: Option<Destination>,
    save: Option<Destination>,
    output: Option<(Destination, Container)>,
    threads: u32,
    json: bool,
}

impl Simulation {
    pub fn new(options: &Options, default_steps: u32, input: Option<&Path>) -> Result<Self> {
        let open = |path: Option<&Path>| path.map(|path| Destination::new(path, input)).transpose();
        let (page, save) = (open(options.html.as_deref())?, open(options.save.as_deref())?);
        let output = open(options.output.as_deref())?.zip(options.output.as_deref().map(Container::of).transpose()?);
        let steps = options.steps.unwrap_or(default_steps);
        let this = Self { steps, page, save, output, threads: options.threads, json: options.json };
        for (index, first) in this.destinations().enumerate() {
            this.destinations().skip(index + 1).try_for_each(|second| second.check_apart_from(first))?;
        }
        Ok(this)
    }

    /// Fails if an output would overwrite `input`.
    pub fn check_spares(&self, input: &Path) -> Result<()> {
        self.destinations().try_for_each(|destination| destination.check_spares(input))
    }

    pub fn run_any(&self, world: AnyWorld, legend: &Legend) -> Result<String> {
        match world {
            AnyWorld::D2(stage) => self.run(*stage, legend),
            AnyWorld::D3(stage) => self.run(*stage, legend),
        }
    }

    /// Runs the world, writes the files that were asked for, and returns the results to print.
    pub fn run<S: WorldSpace<Scalar = f32>>(&self, mut stage: Stage<S>, legend: &Legend) -> Result<String> {
        stage.set_threads(self.threads)?;
        let mut recorder =
            self.page.as_ref().map(|_| Recorder::new(&stage.world).title(&legend.title).caption(&legend.caption));
        if let Some(recorder) = &mut recorder {
            legend.names.iter().for_each(|(&body, name)| recorder.set_name(body, name));
            recorder.check_room(&stage.world, self.steps.into())?;
        }
        let mut animation =
            self.output.as_ref().map(|_| Animation::new(&stage.world, legend, self.steps)).transpose()?;

        let mut stepping = Duration::ZERO;
        for _ in self.progress_bar()?.wrap_iter(0..self.steps) {
            let start = Instant::now();
            stage.step()?;
            stepping += start.elapsed();
            if let Some(recorder) = &mut recorder {
                recorder.record(&stage.world, TIME_STEP)?;
            }
            animation.iter_mut().try_for_each(|animation| animation.record(&stage.world))?;
        }

        if let Some(((output, container), animation)) = self.output.as_ref().zip(animation) {
            output.write(&animation.finish(*container)?)?;
        }
        if let Some((page, recorder)) = self.page.as_ref().zip(recorder) {
            page.write(recorder.to_html().as_bytes())?;
        }
        self.save.iter().try_for_each(|save| save.write(&stage.world.to_bytes()))?;
        let report = Report { world: &stage.world, legend, steps: self.steps, stepping };
        Ok(if self.json { report.json()? } else { report.summary() })
    }

    fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.page.iter().chain(&self.save).chain(self.output.iter().map(|(output, _)| output))
    }

    /// It is drawn on stderr, and only if that is a terminal.
    fn progress_bar(&self) -> Result<ProgressBar> {
        let style = ProgressStyle::with_template("{bar:40} step {pos} of {len}, {eta} left")?;
        Ok(ProgressBar::new(self.steps.into()).with_style(style).with_finish(ProgressFinish::AndClear))
    }
}
