//! Writes a model, or a world and its run.

mod animation;
mod bodies;
mod file;
mod joints;
mod shapes;

use std::collections::{BTreeSet, HashMap};

use carom_dynamics::d3::{BodyId, Pose, World};
use serde_json::{Value, json};

use self::animation::Animation;
use self::file::{File, NODES};
use self::shapes::Meshes;
use crate::Model;

/// Why a glTF file could not be written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The file would be larger than 1 GiB.
    #[error("the file would be larger than the limit of 1 GiB")]
    TooLarge,
    /// The run has too many steps, or bodies times steps.
    #[error(
        "the animation would have {steps} steps of {bodies} bodies; the limits are a million steps and 30 million poses"
    )]
    #[non_exhaustive]
    TooLong {
        /// In all.
        steps: u64,
        /// How many are recorded.
        bodies: usize,
    },
    /// A value is out of range.
    #[error("{what} must be {expected}, but is {value}")]
    #[non_exhaustive]
    Invalid {
        /// What it is.
        what: &'static str,
        /// What it may be.
        expected: &'static str,
        /// As it was given.
        value: f64,
    },
}

/// Makes a glTF file of a 3D world: its physics as the two extensions, a mesh for each collider, and what you
/// [`record`](Self::record) as an animation. Any viewer shows the last two.
///
/// The first nodes are the bodies, in the order of [`World::bodies`].
///
/// ```
/// use carom_dynamics::d3::*;
///
/// let mut world = World::default();
/// let ball = world.add(Body::dynamic().collider(Shape::ball(0.5)?))?;
/// let mut writer = carom_io::GltfWriter::new(&world);
/// writer.set_name(ball, "Ball");
/// for _ in 0..60 {
///     world.step(1.0 / 60.0)?;
///     writer.record(&world, 1.0 / 60.0)?;
/// }
/// assert!(carom_io::parse_world(&writer.to_glb()?)?.body_named("Ball").is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GltfWriter {
    file: File,
    nodes: HashMap<BodyId, usize>,
    animation: Animation,
    notes: Notes,
    /// The origin and the scale of a node above all others.
    placement: Option<([f64; 3], f64)>,
}

type Notes = BTreeSet<&'static str>;

impl GltfWriter {
    /// Takes the world as it is now. Bodies that are added later are left out, and those that are removed stand still.
    pub fn new(world: &World) -> Self {
        let (mut file, mut notes, mut meshes) = (File::default(), Notes::new(), Meshes::default());
        let nodes: HashMap<_, _> = world.bodies().map(|it| (it.id(), file.push(NODES, node_at(it.pose())))).collect();
        file.roots.extend(0..nodes.len());
        for (node, body) in world.bodies().enumerate() {
            bodies::write(body, node, &mut file, &mut meshes, &mut notes);
        }
        bodies::note_settings(world, &mut notes);
        world.joints().for_each(|joint| joints::write(joint, &nodes, &mut file, &mut notes));
        Self { file, nodes, animation: Animation::new(world), notes, placement: None }
    }

    /// Names the node of a body, if the file has that body.
    pub fn set_name(&mut self, body: BodyId, name: &str) {
        if let Some(&node) = self.nodes.get(&body) {
            self.file.node(node)["name"] = name.into();
        }
    }

    /// Puts everything under a node that takes a point `p` of the world to `origin + p × scale`. So a run lies on
    /// a model that was moved and scaled to make the world.
    ///
    /// # Errors
    ///
    /// If a number is not finite, or the scale is not positive.
    pub fn set_placement(&mut self, origin: [f64; 3], scale: f64) -> Result<(), WriteError> {
        if let Some(value) = origin.into_iter().find(|value| !(*value as f32).is_finite()) {
            return Err(WriteError::Invalid { what: "an origin", expected: "finite", value });
        }
        if !(scale > 0.0 && (scale as f32).is_normal()) {
            return Err(WriteError::Invalid { what: "a scale", expected: "positive and finite", value: scale });
        }
        self.placement = Some((origin, scale)).filter(|&placement| placement != ([0.0; 3], 1.0));
        Ok(())
    }

    /// Tells before a run whether `steps` more will fit.
    ///
    /// # Errors
    ///
    /// Past a million steps, or 30 million poses: steps times the bodies that are not fixed.
    pub fn check_room(&self, steps: u64) -> Result<(), WriteError> {
        self.animation.check_room(steps)
    }

    /// Adds the poses after a step of `dt` seconds to the animation.
    ///
    /// # Errors
    ///
    /// If `dt` is not positive and finite, or there is [no room](Self::check_room). Nothing is recorded then.
    pub fn record(&mut self, world: &World, dt: f32) -> Result<(), WriteError> {
        self.animation.record(world, dt)?;
        if world.bodies().any(|body| !self.nodes.contains_key(&body.id())) {
            self.notes.insert("bodies that were added during the run are left out");
        }
        Ok(())
    }

    /// What the world has and the file cannot hold, in plain words. None of it changes the animation of what is there.
    pub fn notes(&self) -> Vec<String> {
        self.notes.iter().map(|&note| note.to_owned()).collect()
    }

    /// The bytes of a `.glb` file.
    ///
    /// # Errors
    ///
    /// If it would be larger than 1 GiB.
    pub fn to_glb(&self) -> Result<Vec<u8>, WriteError> {
        self.finished().into_glb()
    }

    /// The text of a `.gltf` file, with its buffer inside.
    ///
    /// # Errors
    ///
    /// If it would be larger than 1 GiB.
    pub fn to_gltf(&self) -> Result<String, WriteError> {
        self.finished().into_gltf()
    }

    fn finished(&self) -> File {
        let mut file = self.file.clone();
        self.animation.write(&mut file);
        if let Some((origin, scale)) = self.placement.filter(|_| !file.roots.is_empty()) {
            let top = json!({ "translation": origin, "scale": [scale, scale, scale], "children": file.roots });
            file.roots = vec![file.push(NODES, top)];
        }
        file
    }
}

impl Model {
    /// The bytes of a `.glb` file, with a node and a mesh for each object that has triangles. Each mesh is stored
    /// in single precision, around its own first vertex if it is far from the origin.
    ///
    /// # Errors
    ///
    /// If an index has no vertex, a coordinate is not finite in single precision, or the file would pass 1 GiB.
    pub fn to_glb(&self) -> Result<Vec<u8>, WriteError> {
        let mut file = File::default();
        for object in self.objects.iter().filter(|object| !object.triangles.is_empty()) {
            if let Some(&index) =
                object.triangles.as_flattened().iter().find(|&&it| it as usize >= object.vertices.len())
            {
                let (what, expected) = ("a triangle's corner", "the index of a vertex");
                return Err(WriteError::Invalid { what, expected, value: index.into() });
            }
            if let Some(&value) = object.vertices.as_flattened().iter().find(|&&it| !(it as f32).is_finite()) {
                return Err(WriteError::Invalid {
                    what: "a coordinate",
                    expected: "finite in single precision",
                    value,
                });
            }
            let origin = [0, 1, 2].map(|axis| {
                let first = object.vertices[0][axis];
                let is_far = object.vertices.iter().all(|vertex| (vertex[axis] - first).abs() < first.abs() / 100.0);
                if is_far { first } else { 0.0 }
            });
            let vertices: Vec<_> =
                object.vertices.iter().map(|it| [0, 1, 2].map(|axis| (it[axis] - origin[axis]) as f32)).collect();
            let primitive = file.primitive(&vertices, &object.triangles);
            let mut node =
                json!({ "mesh": file.push(&["meshes"], json!({ "primitives": [primitive] })), "translation": origin });
            if let Some(name) = &object.name {
                node["name"] = name.as_str().into();
            }
            let node = file.push(NODES, node);
            file.roots.push(node);
        }
        file.into_glb()
    }
}

fn node_at(pose: Pose) -> Value {
    json!({ "translation": pose.position.to_array(), "rotation": quaternion(pose.rotation) })
}

/// Rounding can leave a part just above 1, which glTF forbids.
fn quaternion(rotation: carom_dynamics::d3::Quat) -> [f32; 4] {
    rotation.to_array().map(|part| part.clamp(-1.0, 1.0))
}
