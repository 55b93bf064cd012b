//! The JSON of the two physics extensions, with the defaults of their schemas.

use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct ImplicitShapes {
    pub shapes: Vec<Implicit>,
}

#[derive(Deserialize)]
pub(super) struct Implicit {
    #[serde(rename = "type")]
    pub kind: String,
    pub sphere: Option<Sphere>,
    #[serde(rename = "box")]
    pub cuboid: Option<Cuboid>,
    pub capsule: Option<Tapered>,
    pub cylinder: Option<Tapered>,
    pub plane: Option<Plane>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub(super) struct Sphere {
    pub radius: f64,
}

impl Default for Sphere {
    fn default() -> Self {
        Self { radius: 0.5 }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(default)]
pub(super) struct Cuboid {
    pub size: [f64; 3],
}

impl Default for Cuboid {
    fn default() -> Self {
        Self { size: [1.0; 3] }
    }
}

/// A cylinder, or a capsule whose `height` lies between the centers of its balls.
#[derive(Clone, Copy, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Tapered {
    pub height: f64,
    pub radius_bottom: f64,
    pub radius_top: f64,
}

impl Default for Tapered {
    fn default() -> Self {
        Self { height: 0.5, radius_bottom: 0.25, radius_top: 0.25 }
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Plane {
    pub double_sided: bool,
    pub size_x: Option<f64>,
    pub size_z: Option<f64>,
}

/// What nodes share.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Library {
    pub physics_materials: Vec<Material>,
    pub collision_filters: Vec<Filter>,
    pub physics_joints: Vec<Joint>,
}

#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub static_friction: f32,
    pub dynamic_friction: f32,
    pub restitution: f32,
    pub friction_combine: Option<Combine>,
    pub restitution_combine: Option<Combine>,
}

impl Default for Material {
    fn default() -> Self {
        let (friction_combine, restitution_combine) = (None, None);
        Self { static_friction: 0.6, dynamic_friction: 0.6, restitution: 0.0, friction_combine, restitution_combine }
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Combine {
    Average,
    Minimum,
    Maximum,
    Multiply,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Filter {
    pub collision_systems: Vec<String>,
    pub collide_with_systems: Option<Vec<String>>,
    pub not_collide_with_systems: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Joint {
    pub limits: Vec<Limit>,
    pub drives: Vec<Drive>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Limit {
    pub linear_axes: Vec<usize>,
    pub angular_axes: Vec<usize>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    pub stiffness: Option<f64>,
    pub damping: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Drive {
    #[serde(rename = "type")]
    pub kind: DriveKind,
    pub mode: DriveMode,
    pub axis: usize,
    pub max_force: Option<f64>,
    #[serde(default)]
    pub position_target: f64,
    #[serde(default)]
    pub velocity_target: f64,
    #[serde(default)]
    pub stiffness: f64,
    #[serde(default)]
    pub damping: f64,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum DriveKind {
    Linear,
    Angular,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum DriveMode {
    Force,
    Acceleration,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct NodePhysics {
    pub motion: Option<Box<Motion>>,
    pub collider: Option<Box<Collider>>,
    pub trigger: Option<Box<Trigger>>,
    pub joint: Option<Box<Connection>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Motion {
    pub is_kinematic: bool,
    /// 0 stands for infinity, here and in the inertia.
    pub mass: Option<f32>,
    pub center_of_mass: Option<[f64; 3]>,
    pub inertia_diagonal: Option<[f64; 3]>,
    pub inertia_orientation: Option<[f64; 4]>,
    pub linear_velocity: [f64; 3],
    pub angular_velocity: [f64; 3],
    pub gravity_factor: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Collider {
    pub geometry: Geometry,
    pub physics_material: Option<usize>,
    pub collision_filter: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Trigger {
    pub geometry: Option<Geometry>,
    pub nodes: Vec<usize>,
    pub collision_filter: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Geometry {
    pub shape: Option<usize>,
    pub node: Option<usize>,
    pub convex_hull: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Connection {
    pub connected_node: usize,
    pub joint: usize,
    #[serde(default)]
    pub enable_collision: bool,
}
