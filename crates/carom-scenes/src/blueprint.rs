//! A scene as plain data. Every vector has three components, and a 2D scene ignores z.

use carom_math::d3::Pose;

/// The length of a step in every scene, in seconds.
pub const TIME_STEP: f32 = 1.0 / 60.0;

/// The number of substeps in a step.
pub const SUBSTEPS: u8 = 4;

/// The density of a body that is given no other, in kg/m³.
pub(crate) const DENSITY: f32 = 1000.0;

/// What holds for all bodies of a scene.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Laws {
    /// The acceleration along y, in m/s².
    pub gravity: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// The coefficient of restitution.
    pub restitution: f32,
}

impl Laws {
    pub(crate) const USUAL: Self = Self { gravity: -10.0, friction: 0.6, restitution: 0.0 };
    pub(crate) const WEIGHTLESS: Self = Self { gravity: 0.0, ..Self::USUAL };
}

/// Whether a scene is flat or solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dimension {
    /// The xy plane.
    Two,
    /// Space.
    Three,
}

/// The description of a shape, in meters.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Geometry {
    /// A ball or a disk.
    Ball {
        /// Its radius.
        radius: f32,
    },
    /// A box or a rectangle.
    Cuboid {
        /// Half its size along each axis.
        half_extents: [f32; 3],
    },
    /// Everything within a radius of a segment along y.
    Capsule {
        /// Half the length of the segment.
        half_height: f32,
        /// The distance from the segment to the surface.
        radius: f32,
    },
    /// A cylinder along y, or a rectangle.
    Cylinder {
        /// Half its height.
        half_height: f32,
        /// Its radius.
        radius: f32,
    },
    /// A convex hull.
    Hull {
        /// The points that it wraps.
        points: Vec<[f32; 3]>,
    },
    /// A triangle mesh.
    Mesh {
        /// Its corners.
        vertices: Vec<[f32; 3]>,
        /// Indexes of vertices, counterclockwise as seen from above.
        triangles: Vec<[u32; 3]>,
    },
    /// A compound of boxes.
    Blocks {
        /// Its parts.
        blocks: Vec<Block>,
    },
    /// A cone with its tip up, or a triangle.
    Cone {
        /// Half its height.
        half_height: f32,
        /// That of its base.
        radius: f32,
    },
    /// A cone without its tip, or a trapezoid.
    TaperedCylinder {
        /// Half its height.
        half_height: f32,
        /// At the bottom and at the top.
        radii: [f32; 2],
    },
    /// The hull of two balls on the y axis.
    TaperedCapsule {
        /// Half the distance of their centers.
        half_height: f32,
        /// At the bottom and at the top.
        radii: [f32; 2],
    },
    /// An ellipsoid or an ellipse.
    Ellipsoid {
        /// Along each axis.
        radii: [f32; 3],
    },
    /// Everything within a radius of a box.
    RoundedCuboid {
        /// Half the size of that box along each axis.
        half_extents: [f32; 3],
        /// The distance from the box to the surface.
        radius: f32,
    },
    /// A closed triangle mesh and all that is inside it.
    SolidMesh {
        /// Its corners.
        vertices: Vec<[f32; 3]>,
        /// Indexes of vertices, counterclockwise as seen from outside.
        triangles: Vec<[u32; 3]>,
    },
    /// The surface of a box as a mesh, or that of a rectangle as a polyline. Its mass is spread as if it were full.
    HollowCuboid {
        /// Half its size along each axis.
        half_extents: [f32; 3],
    },
    /// A chain of segments.
    Polyline {
        /// Its corners, in order.
        points: Vec<[f32; 3]>,
    },
    /// Heights along y on a square grid that is centered on the origin. In 2D there is one row.
    Field {
        /// Row by row, each along x.
        heights: Vec<f32>,
        /// The length of a row.
        columns: usize,
        /// The side of a cell.
        spacing: f32,
    },
    /// A compound of convex shapes.
    Compound {
        /// Each with its pose in the body's frame.
        parts: Vec<(Pose, Geometry)>,
    },
}

/// A part of [`Geometry::Blocks`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// Half its size along each of its axes.
    pub half_extents: [f32; 3],
    /// Of its center, in the body's frame.
    pub position: [f32; 3],
    /// A turn about z, in radians.
    pub roll: f32,
}

/// A body with one collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyPlan {
    /// An index into [`Blueprint::shapes`].
    pub shape: usize,
    /// Whether it moves. If not, it is fixed or [turns](Self::is_turned).
    pub dynamic: bool,
    /// Where its origin starts, in meters.
    pub position: [f32; 3],
    /// A turn about z, in radians.
    pub roll: f32,
    /// A turn about y that follows the roll, in radians. A 2D scene ignores it.
    pub yaw: f32,
    /// What it starts with, in meters a second.
    pub velocity: [f32; 3],
    /// And in radians a second. A 2D scene has only z.
    pub spin: [f32; 3],
    /// In kg/m³.
    pub density: f32,
    /// Whether it collides with other bodies.
    pub collides: bool,
    /// With one, it is a kinematic platform.
    pub(crate) course: Option<Course>,
    /// With one, its surface is not that of the [`Laws`].
    pub(crate) lining: Option<Lining>,
}

/// A surface that is rougher and softer than what touches it, so that its own coefficients count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lining {
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
}

/// A platform goes to and fro by `travel`, once in `period` seconds, and turns about y by `spin` radians a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Course {
    pub travel: [f32; 3],
    pub period: f32,
    pub spin: f32,
}

/// From `time` on, a character walks toward `goal`, or stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cue {
    pub time: f32,
    pub goal: Option<[f32; 3]>,
}

impl BodyPlan {
    pub(crate) fn dynamic(shape: usize, position: [f32; 3]) -> Self {
        let (roll, yaw, velocity, spin) = Default::default();
        Self {
            shape,
            dynamic: true,
            position,
            roll,
            yaw,
            velocity,
            spin,
            density: DENSITY,
            collides: true,
            course: None,
            lining: None,
        }
    }

    pub(crate) fn fixed(shape: usize, position: [f32; 3]) -> Self {
        Self { dynamic: false, ..Self::dynamic(shape, position) }
    }

    /// Whether it is a kinematic body that keeps its spin.
    pub fn is_turned(&self) -> bool {
        !self.dynamic && self.spin != [0.0; 3]
    }

    /// The roll and then the yaw as one quaternion, `[x, y, z, w]`.
    pub fn quaternion(&self) -> [f32; 4] {
        let (sin_roll, cos_roll) = libm::sincosf(0.5 * self.roll);
        let (sin_yaw, cos_yaw) = libm::sincosf(0.5 * self.yaw);
        [sin_yaw * sin_roll, sin_yaw * cos_roll, cos_yaw * sin_roll, cos_yaw * cos_roll]
    }
}

/// How the bodies of a [`Pin`] may turn, from the pose in which they start. Axes are in world space, and angles in
/// radians. A 2D scene has only the first and the last.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hold {
    /// Freely.
    Free,
    /// In a cone.
    Cone {
        /// Its middle.
        axis: [f32; 3],
        /// The largest swing.
        angle: f32,
        /// The largest twist, either way.
        twist: f32,
    },
    /// About one axis.
    Hinge {
        /// That axis.
        axis: [f32; 3],
        /// The least and the largest angle.
        limits: [f32; 2],
    },
    /// As a driven wheel, on a spring along y.
    Wheel {
        /// What it spins about.
        axle: [f32; 3],
        /// In radians a second.
        speed: f32,
        /// The most that drives it.
        torque: f32,
    },
    /// About z, against a motor that is told to stand still.
    Brake {
        /// The most that the motor holds with.
        torque: f32,
    },
}

/// A joint that holds two bodies together at a point. The two do not collide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pin {
    /// Indexes into [`Blueprint::bodies`].
    pub bodies: [usize; 2],
    /// The point, in world space.
    pub anchor: [f32; 3],
    /// How they may turn.
    pub hold: Hold,
}

/// Everything that an engine needs to run a scene. Its indexes are always valid.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    dimension: Dimension,
    shapes: Vec<Geometry>,
    bodies: Vec<BodyPlan>,
    pins: Vec<Pin>,
    pub(crate) laws: Laws,
    pub(crate) sleep: bool,
    /// The least speed of a bounce, in meters a second, if not the default.
    pub(crate) bounce_speed: Option<f32>,
    /// The body that is a character, and what it does.
    pub(crate) walker: Option<(usize, Vec<Cue>)>,
}

impl Blueprint {
    /// Whether the scene is flat or solid.
    pub fn dimension(&self) -> Dimension {
        self.dimension
    }

    /// The distinct shapes, which bodies share.
    pub fn shapes(&self) -> &[Geometry] {
        &self.shapes
    }

    /// The bodies, in the order in which to add them.
    pub fn bodies(&self) -> &[BodyPlan] {
        &self.bodies
    }

    /// The joints.
    pub fn pins(&self) -> &[Pin] {
        &self.pins
    }

    /// Gravity, and what all bodies are made of.
    pub fn laws(&self) -> Laws {
        self.laws
    }

    /// Whether bodies at rest may fall asleep.
    pub fn sleep(&self) -> bool {
        self.sleep
    }

    pub(crate) fn new(dimension: Dimension) -> Self {
        let (shapes, bodies, pins) = Default::default();
        Self { dimension, shapes, bodies, pins, laws: Laws::USUAL, sleep: false, bounce_speed: None, walker: None }
    }

    /// The index of `geometry`, which is added unless an equal shape is there.
    pub(crate) fn shape(&mut self, geometry: Geometry) -> usize {
        self.shapes.iter().position(|known| *known == geometry).unwrap_or_else(|| {
            self.shapes.push(geometry);
            self.shapes.len() - 1
        })
    }

    pub(crate) fn cuboid(&mut self, half_extents: [f32; 3]) -> usize {
        self.shape(Geometry::Cuboid { half_extents })
    }

    pub(crate) fn add(&mut self, body: BodyPlan) -> usize {
        self.bodies.push(body);
        self.bodies.len() - 1
    }

    pub(crate) fn pin(&mut self, a: usize, b: usize, anchor: [f32; 3]) {
        self.hold([a, b], anchor, Hold::Free);
    }

    pub(crate) fn hold(&mut self, bodies: [usize; 2], anchor: [f32; 3], hold: Hold) {
        self.pins.push(Pin { bodies, anchor, hold });
    }
}
