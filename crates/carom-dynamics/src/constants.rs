//! Every stiffness, speed and limit of the step, in SI units, with its reason. Speeds scale with
//! `Settings::units_per_meter`. Length tolerances are in `carom-narrow`.

/// The default gravity, in meters a second squared.
pub const GRAVITY: f64 = 9.81;

/// The step, in seconds, that numbers of substeps are given for.
pub const NOMINAL_STEP: f64 = 1.0 / 60.0;

/// A step of up to this many seconds takes substeps in proportion. A longer one takes no more and is softer, or one slow
/// frame would make the next one slower.
pub const LONGEST_STEP: f64 = 1.0 / 15.0;

/// A short step keeps its substeps while they are at most this many times shorter than those of a nominal one. The impulses
/// of still shorter ones are mostly noise, which a long step after them would blow up.
pub const MOST_HASTE: f64 = 4.0;

/// The most substeps in a nominal step.
pub const MOST_SUBSTEPS: u32 = 1024;

/// By default an island may take so many substeps, times its bodies and constraints. That takes milliseconds.
pub const SUBSTEP_BUDGET: u32 = 32_768;

/// A contact's spring, in substeps: `(ω h)²`, and the share of its error that it closes in one. At 240 substeps a second
/// that is 30 Hz with a damping ratio of 10. The two passes of a substep hold like a spring of about 2, and it is by
/// being softer than that that a contact damps a heavy load.
pub const CONTACT_SPRING: [f64; 2] = [0.617, 0.0378];

/// Against a body that cannot give way it is stiffer, so that loads are not pressed into the ground.
pub const FIXED_CONTACT_SPRING: [f64; 2] = [2.467, 0.0728];

/// The same for a joint.
pub const JOINT_SPRING: [f64; 2] = [2.467, 0.282];

/// Errors close at the rates that they have at so many substeps a second, and no faster. So a spring that is made stiffer
/// does not throw its load.
pub const GENTLE_PACE: f64 = 240.0;

/// Under a lasting load a contact may give by this share of half the thinner shape's thickness, and in a small island by
/// no more than so many meters.
pub const CONTACT_TOLERANCE_SHARE: f64 = 0.04;
pub const CONTACT_TOLERANCE: f64 = 0.0012;

/// Under a blow it may give by this many times that.
pub const CONTACT_BLOW_FACTOR: f64 = 6.0;

/// Under a lasting load a joint may give by this share of the smaller body's radius, and in a small island by no more than so many meters.
/// Errors add up along a chain. And a link that gives by much more of its size under tension swings faster than the
/// substeps can follow.
pub const JOINT_TOLERANCE: f64 = 0.0006;
pub const JOINT_TOLERANCE_SHARE: f64 = 0.006;

/// Under a blow it may give by this many times that.
pub const JOINT_BLOW_FACTOR: f64 = 4.0;

/// And it need not close under a load, while it is open by less than this many times its lasting tolerance.
pub const JOINT_PLAY_FACTOR: f64 = 4.0;

/// That play grows by this many times its give, since the passes alone may be that much softer than its spring.
pub const JOINT_PLAY_GIVES: f64 = 3.0;

/// A constraint's usual load is the mean over about so many seconds. It closes an error with up to this many times that.
pub const USUAL_LOAD_TIME: f64 = 0.4;
pub const USUAL_LOAD_FACTOR: f64 = 3.0;

/// When a blow has turned round, a contact lets go this many times as fast as it took hold, but of no more than this
/// share of its impulse in a substep. A higher gain makes a light gripper chatter.
pub const RELEASE_GAIN: f64 = 5.0;
pub const RELEASE_SHARE: f64 = 0.5;

/// Bodies that part slower than this, in meters a second, may only be settling under a load that lasts.
pub const RELEASE_SPEED: f64 = 0.03;

/// A joint's load is taken to be at most this many times as far off as its bodies reach. A pure torque has no lever.
pub const LONGEST_LEVER: f64 = 8.0;

/// In a substep a body that a spring or a motor pulls at may go through so many radians of its swing.
pub const LARGEST_SWING: f64 = 0.25;

/// An island of more bodies and constraints than this is allowed larger errors, as far as its shapes are large.
pub const SMALL_ISLAND: f64 = 128.0;

/// An error that is already too large may grow in a step by this share of what a blow is allowed. A contact has more room,
/// since it is often found late, and then no number of substeps would do.
pub const JOINT_ROOM: f64 = 0.02;
pub const CONTACT_ROOM: f64 = 0.4;

/// An island that rises takes this many times what it needs, so that it is seldom solved a third time.
pub const HEADROOM: f64 = 1.2;

/// But it takes at most this many times what it had. An attempt that has failed by far is no good measure.
pub const LARGEST_RISE: f64 = 8.0;

/// An island is calm while its need is below this. A tier lower, it is then still within the tolerance.
pub const CALM_NEED: f64 = 0.6;

/// Once it has been calm for so many steps, it moves down by a tier in each.
pub const CALM_STEPS: u8 = 6;

/// An island that is too large for more substeps is looked at again within so many steps.
pub const CROWDED_STEPS: u32 = 32;

/// The warm start repeats a difference of velocities, and its rounding with it. So after this many substeps it is taken
/// from the impulses again.
pub const WARM_START_PERIOD: u32 = 16;

/// An impulse is scaled by up to this for a longer substep, whether or not it stands for a lasting force.
pub const MOST_CARRY: f64 = 2.0;

/// A soft contact sinks in proportion to its load. So it learns a preload, which is added to its depth: this many
/// times the depth a second, which is slow enough for the tallest stack not to ring.
pub const PRELOAD_RATE: f64 = 0.3;

/// The depth that is left, as a share of the preload. Without any, stacks would creep sideways.
pub const PRELOAD_LEAK: f64 = 0.25;

/// A pass sweeps a manifold's points again if one sweep changes its speed by more than this, in meters a second. A
/// slower blow leaves a spin too small to see.
pub const BLOW_SPEED: f64 = 0.2;

/// It goes on until a sweep changes that speed by less than this.
pub const SETTLED_SPEED: f64 = 0.005;

/// The rate, per second, at which a dragged body's spin fades, so that it does not swing on the pointer for ever.
pub const DRAG_SPIN_DAMPING: f64 = 5.0;

/// Overlaps open at no more than this speed, in meters a second, so that bodies made inside each other do not fly.
pub const PUSH_SPEED: f64 = 3.0;

/// The same for joints that close, after a teleport.
pub const CLOSING_SPEED: f64 = 6.0;

/// A spring that a teleport stretches would by itself get no faster than this, in meters a second.
pub const RECOIL_SPEED: f64 = 15.0;

/// A load presses a hinge past its limit by less than this, in radians.
pub const LIMIT_OVERRUN: f64 = 0.1;

/// A point mass with joints has a radius of gyration of this share of its longest arm, which slows its swing by 0.5%.
/// That arm counts as at least so many meters.
pub const POINT_GYRATION: f64 = 0.1;
pub const POINT_REACH: f64 = 0.1;

/// Any other body has one of at least this share. Below that, `f32` cannot tell how it answers to its joint.
pub const LEAST_GYRATION: f64 = 0.01;

/// A point has reached the surface if its gap is under this share of the slop.
pub const TOUCH_SHARE: f64 = 0.1;

/// In a substep an overlap grows by no more than this share of the slop, however fast the bodies meet.
pub const SINKING_SHARE: f64 = 0.25;

/// Nothing bounces that hits slower than this, in meters a second, so that bouncy things come to rest.
pub const BOUNCE_SPEED: f64 = 1.0;

/// By default slower meetings than this, in meters a second, are no impacts: they make no sound worth playing.
pub const IMPACT_SPEED: f64 = 1.0;

/// A body rests while no point of it is faster than this, in meters a second.
pub const REST_SPEED: f64 = 0.05;

/// Nor does it rest while a contact of it is deeper than tolerated, and loses more than this share of its depth a second.
pub const SETTLING_RATE: f64 = 0.5;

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

/// To the rows of a joint it gives way by more, since they turn against it while they keep their impulses.
pub const LOCKED_ROW_SHARE: f64 = 0.1;

/// A character by default: its highest step in meters, which clears any stair; its steepest ground in radians; its
/// mass in kilograms; its push in newtons, which is a strong person's; and how hard its feet brake a shove, in m/s²,
/// which is the default friction times gravity.
pub const STEP_HEIGHT: f64 = 0.35;
pub const MAX_SLOPE: f64 = core::f64::consts::FRAC_PI_4;
pub const CHARACTER_MASS: f64 = 80.0;
pub const PUSH_FORCE: f64 = 1_000.0;
pub const GRIP: f64 = 6.0;

/// A character weighs on a body with at most this many times that body's mass, so that it does not squirt out.
pub const MOST_BURDEN: f64 = 10.0;

/// No coordinate, velocity or coefficient is larger than this, so that their products fit into `f32`.
pub const LARGEST: f64 = 1e15;

/// A loop over scattered records asks for them this many rounds before it reads them.
pub const AHEAD: usize = 8;
