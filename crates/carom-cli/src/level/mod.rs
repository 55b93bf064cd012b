//! A mesh file into a world: the level, a floor at its lowest point, and bodies above it.

mod rain;
mod units;

use std::array::from_fn;

use anyhow::{Result, ensure};
use carom_dynamics::d3::*;
use carom_io::Model;
use carom_math::Scalar;

use self::rain::Rain;
pub use self::units::Units;
use crate::report::{Legend, counted};

/// Ten seconds, in which most bodies come to rest.
pub const DEFAULT_STEPS: u32 = 600;

pub const DEFAULT_DROP: u32 = 300;

/// How far the floor reaches from the level's middle, in sizes of the level.
const FLOOR_REACH: f32 = 6.0;

/// A model that stands upright near the origin, in meters.
pub struct Level {
    model: Model,
    units: Units,
    extent: Extent,
}

/// The box around a level.
struct Extent {
    /// The middle of its bottom.
    foot: Vec3,
    sides: Vec3,
    /// Its longest side.
    size: f32,
}

impl Level {
    /// Unless it `is_in_meters`, its size suggests its unit.
    pub fn new(mut model: Model, is_in_meters: bool) -> Result<Self> {
        let extreme = |pick: fn(f64, f64) -> f64, start: f64| -> [f64; 3] {
            let vertices = || model.objects.iter().flat_map(|object| &object.vertices);
            from_fn(|axis| vertices().map(|vertex| vertex[axis]).fold(start, pick))
        };
        let (low, high) = (extreme(Scalar::at_most, f64::MAX), extreme(Scalar::at_least, f64::MIN));
        let size = (0..3).map(|axis| high[axis] - low[axis]).fold(0.0, Scalar::at_least);
        let units = Units::suiting(from_fn(|axis| low[axis].midpoint(high[axis])), size, is_in_meters)?;
        move_vertices(&mut model, |vertex| units.position_in_world(vertex));

        let [low, high] = [low, high].map(|corner| Vec3::from(units.position_in_world(corner).map(|x| x as f32)));
        let foot = Vec3::new(low.x.midpoint(high.x), low.y, low.z.midpoint(high.z));
        let extent = Extent { foot, sides: high - low, size: (size / units.per_meter()) as f32 };
        Ok(Self { model, units, extent })
    }

    /// The bodies are the level's objects, then the floor, then those that are dropped.
    pub fn build(self, drop_count: u32, title: String) -> Result<(World, Legend)> {
        let rain = Rain::above(&self.extent, drop_count);
        let mut world = World::default();
        let mut legend = Legend { title, units: self.units, files: self.model.files, ..Legend::default() };

        let mut triangle_count = 0;
        for object in self.model.objects {
            let shape = match object.to_shape() {
                // A stray sliver is no reason to refuse the rest.
                Err(ShapeError::EmptyMesh { .. }) => continue,
                shape => shape?,
            };
            let id = world.add(Body::fixed().collider(shape))?;
            legend.names.extend(object.name.map(|name| (id, name)));
            legend.nodes.extend(object.node.map(|node| (id, node)));
            triangle_count += object.triangles.len();
        }
        ensure!(triangle_count > 0, "the file has no triangles with an area");

        world.add(floor(&self.extent, rain.top())?)?;
        rain.add_to(&mut world)?;
        let bodies = counted(drop_count as usize, "body", "bodies");
        legend.caption = format!("{bodies} dropped on {}", counted(triangle_count, "triangle", "triangles"));
        Ok((world, legend))
    }
}

fn move_vertices(model: &mut Model, to: impl Fn([f64; 3]) -> [f64; 3]) {
    model.objects.iter_mut().flat_map(|object| &mut object.vertices).for_each(|vertex| *vertex = to(*vertex));
}

/// A thick slab with a fence around it. Nothing slows a rolling ball, so no slab alone is wide enough for every run.
fn floor(level: &Extent, drop_height: f32) -> Result<Body, ShapeError> {
    let (reach, thickness) = (FLOOR_REACH * level.size, 0.5 * level.size);
    let slab = Shape::cuboid([reach + thickness, thickness, reach + thickness])?;
    let mut floor = Body::fixed().position(level.foot - Vec3::Y * thickness).collider(slab);

    // Twice as high as anything is dropped from.
    let half_height = drop_height - level.foot.y + thickness;
    for (outward, along) in [(Vec3::X, Vec3::Z), (-Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X), (-Vec3::Z, Vec3::X)] {
        let side = Shape::cuboid(outward.abs() * (0.5 * thickness) + along * reach + Vec3::Y * half_height)?;
        floor = floor.collider(Collider::new(side).pose(outward * reach + Vec3::Y * half_height));
    }
    Ok(floor)
}
