//! A run as a glTF file.

use std::any::Any;
use std::path::Path;

use anyhow::{Context, Result, bail};
use carom_dynamics::{World, WorldSpace, d3};
use carom_io::GltfWriter;
use carom_scenes::TIME_STEP;

use crate::input;
use crate::report::Legend;

#[derive(Clone, Copy)]
pub enum Container {
    Binary,
    Text,
}

impl Container {
    pub fn of(path: &Path) -> Result<Self> {
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("glb") => Self::Binary,
            Some("gltf") => Self::Text,
            _ => bail!("cannot write {}: an animation's name must end in .glb or .gltf", path.display()),
        })
    }
}

pub struct Animation(GltfWriter);

impl Animation {
    pub fn new<S: WorldSpace>(world: &World<S>, legend: &Legend, steps: u32) -> Result<Self> {
        let mut writer = GltfWriter::new(in_3d(world)?);
        writer.check_room(steps.into())?;
        writer.set_placement(legend.units.origin(), legend.units.per_meter())?;
        legend.names.iter().for_each(|(&id, name)| writer.set_name(id, name));
        Ok(Self(writer))
    }

    pub fn record<S: WorldSpace>(&mut self, world: &World<S>) -> Result<()> {
        Ok(self.0.record(in_3d(world)?, TIME_STEP)?)
    }

    pub fn finish(self, container: Container) -> Result<Vec<u8>> {
        input::tell(&self.0.notes().iter().map(|note| format!("--output: {note}")).collect::<Vec<_>>());
        Ok(match container {
            Container::Binary => self.0.to_glb()?,
            Container::Text => self.0.to_gltf()?.into_bytes(),
        })
    }
}

fn in_3d<S: WorldSpace>(world: &World<S>) -> Result<&d3::World> {
    (world as &dyn Any).downcast_ref().context("--output writes glTF, which is for 3D, but this world is 2D")
}
