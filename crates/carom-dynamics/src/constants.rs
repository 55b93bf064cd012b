//! Every stiffness, speed and limit of the step, in SI units, with its reason. Speeds scale with
//! `Settings::units_per_meter`. Length tolerances are in `carom-narrow`.

/// The default gravity, in meters a second squared.
pub const GRAVITY: f64 = 9.81;

/// A contact pushes like a spring of this frequency, in hertz. A stiffer one sags less, but needs more substeps.
pub const CONTACT_HERTZ: f64 = 30.0;

/// Against a body that cannot give way a contact is this much stiffer, so that loads are not pressed into the ground.
pub const FIXED_CONTACT_FACTOR: f64 = 2.0;

/// Contacts are damped far past critical, so that overlaps open gently and never ring.
pub const CONTACT_DAMPING_RATIO: f64 = 10.0;

/// A soft contact sinks in proportion to its load. So it learns a preload, which is added to its depth: this many
/// times the depth a second, which is slow enough for the tallest stack not to ring.
pub const PRELOAD_RATE: f64 = 0.3;

/// The depth that is left, as a share of the preload. Without any, stacks would creep sideways.
pub const PRELOAD_LEAK: f64 = 0.25;

/// A contact is strained when its load would speed up the lighter body by this much, in meters a second squared. A
/// column of a dozen cubes has that at its foot, and one much taller buckles on soft contacts.
pub const CONTACT_STRAIN: f64 = 120.0;

/// The same for a joint, which then is about 5 mm open. A rope of thirty links has that at its top.
pub const JOINT_STRAIN: f64 = 300.0;

/// A pass sweeps a manifold's points again if one sweep changes its speed by more than this, in meters a second. A
/// slower blow leaves a spin too small to see.
pub const BLOW_SPEED: f64 = 0.2;

/// It goes on until a sweep changes that speed by less than this.
pub const SETTLED_SPEED: f64 = 0.005;

/// A joint holds like a spring of this frequency, in hertz. Near 75, two passes a substep no longer keep up with the
/// spring: long chains stop settling, and beyond that they swing ever wider.
pub const JOINT_HERTZ: f64 = 60.0;

/// Past critical, so that chains do not ring, but low enough for a joint's error to close within a few steps.
pub const JOINT_DAMPING_RATIO: f64 = 2.0;

/// The rate, per second, at which a dragged body's spin fades, so that it does not swing on the pointer for ever.
pub const DRAG_SPIN_DAMPING: f64 = 5.0;

/// The substep, in seconds, that the frequencies above suit. With longer ones they fall in proportion, to stay stable.
pub const NOMINAL_SUBSTEP: f64 = 1.0 / 240.0;

/// Overlaps open at no more than this speed, in meters a second, so that bodies made inside each other do not fly.
pub const PUSH_SPEED: f64 = 3.0;

/// The joints of a strained tree close no faster than that either, and turn back at no more than this, in radians a
/// second. They move the whole load, and a faster push would give it energy.
pub const PUSH_SPIN: f64 = 3.0;

/// In a substep an overlap grows by no more than this share of the slop, however fast the bodies meet.
pub const SINKING_SHARE: f64 = 0.25;

/// Nothing bounces that hits slower than this, in meters a second, so that bouncy things come to rest.
pub const BOUNCE_SPEED: f64 = 1.0;

/// By default slower meetings than this, in meters a second, are no impacts: they make no sound worth playing.
pub const IMPACT_SPEED: f64 = 1.0;

/// A body rests while no point of it is faster than this, in meters a second.
pub const REST_SPEED: f64 = 0.05;

/// An island sleeps when all of it has rested this long, in seconds: longer than a slow swing takes to turn round.
pub const REST_TIME: f64 = 0.5;

/// A body is swept when it moves by more than this share of its inner radius in a step. Until then its center
/// cannot cross a surface before a contact has found it.
pub const SWEEP_SHARE: f64 = 0.5;

/// Two bodies that each move by less than this share of their inner radius cannot bring their centers past each
/// other. One that moves by more is a *bullet*, and is swept against moving bodies too.
pub const BULLET_SHARE: f64 = 0.9;

/// To a constraint, a locked axis gives way by this share of what the free ones do. That keeps its equations solvable.
pub const LOCKED_SHARE: f64 = 1e-4;

/// A character by default: its highest step in meters, which clears any stair; its steepest ground in radians; its
/// mass in kilograms; and its push in newtons, which moves a cubic meter of the default density and friction.
pub const STEP_HEIGHT: f64 = 0.35;
pub const MAX_SLOPE: f64 = core::f64::consts::FRAC_PI_4;
pub const CHARACTER_MASS: f64 = 80.0;
pub const PUSH_FORCE: f64 = 10_000.0;

/// A character weighs on a body with at most this many times that body's mass, so that it does not squirt out.
pub const MOST_BURDEN: f64 = 10.0;

/// No coordinate, velocity or coefficient is larger than this, so that their products fit into `f32`.
pub const LARGEST: f64 = 1e15;

/// A loop over scattered records asks for them this many rounds before it reads them.
pub const AHEAD: usize = 8;
