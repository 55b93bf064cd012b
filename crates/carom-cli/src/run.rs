//! `carom run`: a saved world, a scene with physics, or a level to drop bodies on.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use carom_io::{Contents, GltfWorld};
use carom_scenes::AnyWorld;

use crate::arguments::{LevelOptions, Run};
use crate::level::{self, Level};
use crate::report::{Legend, counted};
use crate::simulation::Simulation;
use crate::{input, saved};

pub fn run(arguments: &Run) -> Result<String> {
    let simulation = Simulation::new(&arguments.options, level::DEFAULT_STEPS, Some(&arguments.file))?;
    let (world, legend) = open_file(&arguments.file, &arguments.level)?;
    legend.files.iter().try_for_each(|file| simulation.check_spares(file))?;
    simulation.run_any(world, &legend)
}

pub fn open_file(file: &Path, LevelOptions { drop, reading }: &LevelOptions) -> Result<(AnyWorld, Legend)> {
    let (title, place) =
        (file.file_name().unwrap_or_default().to_string_lossy().into_owned(), || file.display().to_string());
    if let Some(world) = saved::open(file).with_context(place)? {
        let is_plain = drop.is_none() && reading.up.is_none() && reading.scale.is_none();
        ensure!(is_plain, "{} is a saved world, and --scale, --drop and --up are for a level", place());
        return Ok((world, Legend { title, caption: "a saved world".into(), ..Legend::default() }));
    }
    let (world, legend) = match reading.options().read(file).map_err(input::explained)? {
        Contents::World(scene) => {
            ensure!(drop.unwrap_or(0) == 0, "{} has bodies of its own, and --drop is for a level", place());
            input::tell(&scene.notes);
            let legend = legend_of(&scene, title);
            (scene.world, legend)
        }
        Contents::Model(model) => {
            input::tell(&model.notes);
            let level = Level::new(model, reading.scale.is_some());
            level.and_then(|it| it.build(drop.unwrap_or(level::DEFAULT_DROP), title)).with_context(place)?
        }
    };
    Ok((AnyWorld::D3(Box::new(world.into())), legend))
}

fn legend_of(scene: &GltfWorld, title: String) -> Legend {
    let joints = counted(scene.world.joints().count(), "joint", "joints");
    Legend {
        title,
        caption: format!("a scene of {} and {joints}", counted(scene.bodies.len(), "body", "bodies")),
        names: scene.bodies.iter().filter_map(|body| Some((body.id, body.name.clone()?))).collect(),
        nodes: scene.bodies.iter().map(|body| (body.id, body.node)).collect(),
        files: scene.files.clone(),
        ..Legend::default()
    }
}
