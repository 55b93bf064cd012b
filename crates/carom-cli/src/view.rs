//! `carom view`: runs a scene or a file for the live viewer.

use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use carom_dynamics::WorldSpace;
use carom_scenes::{AnyWorld, Stage, TIME_STEP};
use carom_view::{Request, Viewer};
use clap::{Args, value_parser};

use crate::arguments::{LevelOptions, Reading};
use crate::report::Legend;

#[derive(Args)]
pub struct View {
    /// A built-in scene, or a file as for `carom run`
    #[arg(value_name = "SCENE|FILE", default_value = carom_scenes::SHOWCASES[0].name)]
    subject: PathBuf,
    #[command(flatten)]
    level: LevelOptions,
    /// The port to listen on, or 0 for any that is free
    #[arg(long, value_name = "N", default_value_t = Viewer::DEFAULT_PORT, allow_negative_numbers = true)]
    port: u16,
    /// The address to listen on. With 0.0.0.0, anyone who can reach this machine can open the page
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// A name of this machine that a browser may use, besides localhost and numeric addresses
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// How many threads work on each step, up to 256. It changes no result
    #[arg(long, value_name = "N", default_value_t = 1, allow_negative_numbers = true)]
    #[arg(value_parser = value_parser!(u32).range(1..=256))]
    threads: u32,
}

impl View {
    /// Runs until the process is ended.
    pub fn run(&self) -> Result<String> {
        let (own_world, own_legend) = self.open()?;
        let others = carom_scenes::all().map(|scene| scene.name);
        let file = Some(&*own_legend.title).filter(|&title| carom_scenes::find(title).is_err());
        let viewer = Viewer::bind((self.listen, self.port))?.offer(file.into_iter().chain(others));
        let mut viewer = self.allow_host.iter().fold(viewer, Viewer::allow_host);
        crate::print(&format!("{}\n", viewer.url()))?;
        eprintln!("Open this address in a browser. The world runs while a page is open; Ctrl-C ends it.");

        let mut name = own_legend.title.clone();
        loop {
            let request = if name == own_legend.title {
                self.show(&mut viewer, own_world.clone(), &own_legend)?
            } else {
                let (world, legend) = crate::open_scene(carom_scenes::find(&name)?)?;
                self.show(&mut viewer, world, &legend)?
            };
            if let Request::Scene(chosen) = request {
                name = chosen;
            }
        }
    }

    /// A scene's name comes before a file's, which `./` tells apart.
    fn open(&self) -> Result<(AnyWorld, Legend)> {
        let (path, name) = (&self.subject, self.subject.to_string_lossy());
        match carom_scenes::find(&name) {
            Ok(scene) => {
                let is_plain =
                    matches!(self.level, LevelOptions { drop: None, reading: Reading { up: None, scale: None, .. } });
                ensure!(is_plain, "{name} is a built-in scene, and --scale, --drop and --up are for a level");
                crate::open_scene(scene)
            }
            Err(unknown) if is_bare_word(path) && !path.exists() => bail!("there is no such file, and {unknown}"),
            Err(_) => crate::run::open_file(path, &self.level),
        }
    }

    fn show(&self, viewer: &mut Viewer, mut world: AnyWorld, legend: &Legend) -> Result<Request> {
        world.set_threads(self.threads)?;
        viewer.begin(&legend.title, &legend.caption);
        legend.names.iter().for_each(|(&body, name)| viewer.set_name(body, name));
        match &mut world {
            AnyWorld::D2(stage) => play(viewer, stage),
            AnyWorld::D3(stage) => play(viewer, stage),
        }
    }
}

fn is_bare_word(path: &Path) -> bool {
    path.extension().is_none() && path.components().count() == 1
}

fn play<S: WorldSpace<Scalar = f32>>(viewer: &mut Viewer, stage: &mut Stage<S>) -> Result<Request> {
    loop {
        if viewer.show(&mut stage.world, TIME_STEP)? && viewer.is_watched() {
            stage.step()?;
        }
        if let Some(request) = viewer.take_request() {
            return Ok(request);
        }
        viewer.wait();
    }
}
