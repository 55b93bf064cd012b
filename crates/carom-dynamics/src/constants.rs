//! Every stiffness, speed and limit of the step, in SI units, with its reason. Speeds scale with
//! `Settings::units_per_meter`. Length tolerances are in `carom-narrow`.

/// The default gravity, in meters a second squared.
pub const GRAVITY: f64 = 9.81;

/// The step, in seconds, that numbers of substeps are given for.
pub const NOMINAL_STEP: f64 = 1.0 / 60.0;

/// A step of up to this many seconds takes substeps and looks in proportion. A longer one takes no more and is softer, or
/// one slow frame would make the next one slower.
pub const LONGEST_STEP: f64 = 1.0 / 15.0;

/// A short step keeps its substeps while they are at most this many times shorter than those of a nominal one. The impulses
/// of still shorter ones are mostly noise, which a long step after them would blow up.
pub const MOST_HASTE: f64 = 4.0;

/// The most substeps in a nominal step.
pub const MOST_SUBSTEPS: u32 = 1024;

/// By default an island may take so many substeps, times its bodies and constraints. That takes milliseconds.
pub const SUBSTEP_BUDGET: u32 = 32_768;

/// An island may be so many tiers above what that allows, once it has met another or grown. Or it would be made softer
/// under its load, and throw that.
pub const SPARE_TIERS: u8 = 2;

/// A contact's spring, in substeps: `(ω h)²`, and the share of its error that it closes in one. At 240 substeps a second
/// that is 30 Hz with a damping ratio of 10. The two passes of a substep hold like a spring of about 2, and it is by
/// being softer than that that a contact damps a heavy load.
pub const CONTACT_SPRING: [f64; 2] = [0.617, 0.0378];

/// Against a body that cannot give way it is stiffer, so that loads are not pressed into the ground.
pub const FIXED_CONTACT_SPRING: [f64; 2] = [2.467, 0.0728];

/// The same for a joint. With a stiffer one the passes would feed the swing of heavy bodies on a light hub.
pub const JOINT_SPRING: [f64; 2] = [2.0, 0.7];

/// In a substep of the lowest tier a joint closes this share of an error that its load does not explain.
pub const CLOSING_SHARE: f64 = 0.282;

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

/// A joint that opens under a slight load is judged by where it would be after so many more steps.
pub const JOINT_FORESIGHT: f64 = 6.0;

/// It need not close under a load, while it is open by less than this many times its lasting tolerance.
pub const JOINT_PLAY_FACTOR: f64 = 4.0;

/// That play grows by this many times its give, since the passes alone may be that much softer than its spring.
pub const JOINT_PLAY_GIVES: f64 = 3.0;

/// It closes that play at this share of its usual rate, so that a bridge does not throw the crate that has opened it.
pub const PLAY_CLOSING_SHARE: f64 = 0.1;

/// A motor's impulse leaks toward its mean at this many times the rate at which it closes an error. Below 1 a loaded arm would
/// shake by itself.
pub const MOTOR_LEAK: f64 = 1.5;

/// A joint begins to count as torn when it is open by this share of how far its bodies reach, or by so many radians.
pub const TEAR: f64 = 0.05;

/// A tear is held open by a knot if it has not closed by this share in so many seconds.
pub const TEAR_PROGRESS: f64 = 0.05;
pub const TEAR_PATIENCE: f64 = 1.0;

/// A joint's tolerance grows by this share of its tear. In substeps that are shorter than it needs, that would close slowly.
pub const TEAR_TOLERANCE: f64 = 0.005;

/// A constraint's usual load is the mean over about so many seconds. It closes an error with up to this many times that.
pub const USUAL_LOAD_TIME: f64 = 0.4;
pub const USUAL_LOAD_FACTOR: f64 = 3.0;

/// An overlap that is not the solver's doing makes no load usual that is over so many times the weight of its island. Or a
/// jammed body would be pressed harder and harder, and fired off when it comes free.
pub const JAM_BURDEN: f64 = 2.0;

/// For a torn joint that is this many times as much, since a sagging chain pulls with more than its weight.
pub const JOINT_JAM_FACTOR: f64 = 4.0;

/// A lasting overlap leaks under so many times the force that it opens with, and begins to under half of that.
pub const JAM_OVERLOAD: f64 = 8.0;

/// A torn joint closes half as fast under so many times the weight of its island, and then soon not at all. So one that
/// cannot close winds nothing up. It remembers a load for about so many seconds.
pub const CLOSING_BURDEN: f64 = 25.0;
pub const BURDEN_TIME: f64 = 0.02;

/// When a blow has turned round, a constraint lets go this many times as fast as it took hold, but of no more than this
/// share of its load in a substep.
pub const RELEASE_GAIN: f64 = 20.0;
pub const RELEASE_SHARE: f64 = 0.5;

/// A contact between like masses, or with what cannot give way, has this gain. With more, what a centrifuge presses would creep.
pub const LIKE_RELEASE_GAIN: f64 = 5.0;

/// A joint lets go only of a load of over half of so many times the weight of its island, and only until its set is
/// so many times its lasting tolerance.
pub const BLOW_BURDEN: f64 = 10.0;
pub const DEEPEST_DENT: f64 = 6.0;

/// A point loses this share of its credit for a blow in a substep of the lowest tier, and as much in the same time in any
/// other. A heavy load takes many short substeps to turn round.
pub const CREDIT_FADE: f64 = 0.3;

/// In short substeps a pull costs up to this many times more of it. Many swings fit into the life of a credit there, and a point
/// that could pull in each as it had pushed would feed them.
pub const PULL_COST: f64 = 4.0;

/// A new manifold gets none of that once the surfaces have slid or swung by this share of half the thinner one's thickness.
pub const CREDIT_SHIFT: f64 = 0.02;

/// When a step ends, a point that a blow has thrown back may have lifted off by this many times the lasting tolerance.
pub const REBOUND_FACTOR: f64 = 2.0;

/// Bodies that part slower than this, in meters a second, may only be settling under a load that lasts.
pub const RELEASE_SPEED: f64 = 0.03;

/// A joint's load is taken to be between so many times as far off as its bodies reach. Its angle moves what hangs on those
/// too, and a pure torque has no lever.
pub const SHORTEST_LEVER: f64 = 2.0;
pub const LONGEST_LEVER: f64 = 8.0;

/// In a substep a body that a spring or a motor pulls at may go through so many radians of its swing.
pub const LARGEST_SWING: f64 = 0.25;

/// The pull that closes a torn joint may swing it at this `(ω h)²`.
pub const TORN_SWING: f64 = 0.5;

/// In a substep the mass that a loaded limit feels may change by this share.
pub const LARGEST_SWERVE: f64 = 0.5;

/// Ballast keeps the swing of a body on its joint, `(ω h)²`, between this and twice this.
pub const BALLASTED_SWING: f64 = 0.1;

/// It also keeps what a joint gives by turning a body between this share of its tolerance and twice that.
pub const BALLASTED_GIVE: f64 = 0.5;

/// It fades in about so many seconds, and is gone once it adds this share to the inertia.
pub const BALLAST_TIME: f64 = 0.1;
pub const SLIGHT_BALLAST: f64 = 0.01;

/// An island of more bodies and constraints than this is allowed larger errors, as far as its shapes are large.
pub const SMALL_ISLAND: f64 = 128.0;

/// An error that is already too large may grow in a step by this share of what a blow is allowed. A contact has more room,
/// since it is often found late, and then no number of substeps would do.
pub const JOINT_ROOM: f64 = 0.02;
pub const CONTACT_ROOM: f64 = 0.4;

/// An island that rises takes this many times what it needs, so that it is seldom solved a third time.
pub const HEADROOM: f64 = 1.2;

/// A stack that hops needs no more than this, since any rise mends that.
pub const HOP_NEED: f64 = 1.2;

/// An island takes at most this many times what it had. An attempt that has failed by far is no good measure.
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

/// That period shrinks with the substep, to 1 at so many a second. In short ones the force on a heavy body turns by less than
/// that rounding, and a force that lags pumps a swing.
pub const FINEST_PACE: f64 = 15_360.0;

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

/// A contact bottoms out at this share of half the thinner shape's thickness, and at the second between like masses or against
/// what cannot give way. Where the substeps do not suffice, a thing is then pressed into its load, and not through the floor.
pub const BOTTOM_DEPTH: f64 = 0.8;
pub const FIRM_BOTTOM_DEPTH: f64 = 0.4;

/// Under a far heavier load it there loses this share of its impulse in a substep. So the load is the first to sink in, and
/// thin things below it keep their order.
pub const BOTTOM_LEAK: f64 = 0.03;

/// By default nothing bounces that hits slower than this, in meters a second, so that bouncy things come to rest.
pub const BOUNCE_SPEED: f64 = 1.0;

/// By default slower meetings than this, in meters a second, are no impacts: they make no sound worth playing.
pub const IMPACT_SPEED: f64 = 1.0;

/// A body can rest only while no point of it is faster than this, in meters a second.
pub const REST_SPEED: f64 = 0.05;

/// Nor does it rest while a contact of it is deeper than tolerated, and loses more than this share of its depth a second.
pub const SETTLING_RATE: f64 = 0.5;

/// An island sleeps when all of it has been that slow for this long, in seconds, and is in equilibrium.
pub const REST_TIME: f64 = 0.5;

/// A body that is slow but not in equilibrium is looked at again after so many seconds.
pub const RECHECK_TIME: f64 = 0.1;

/// A body is still if for the time of a rest it stays within so many meters. Nothing does that is sped up by 5 mm/s².
pub const STILL_DISTANCE: f64 = 0.0001;

/// What sways or jitters has to stay within so many meters for so many seconds, which allows about the same
/// acceleration. For a small body both distances shrink, this one to a share of its radius.
pub const SWAY_DISTANCE: f64 = 0.005;
pub const SWAY_TIME: f64 = 3.0;
pub const SWAY_SHARE: f64 = 0.05;

/// A body between others creeps at up to this many meters a second while their contacts give. That too allows about
/// the same acceleration, and shrinks for a small body.
pub const CREEP_SPEED: f64 = 0.001;

/// A body does not sway but coasts if its velocity explains all but this share of its way.
pub const COASTING_SHARE: f64 = 0.25;

/// A foothold slips by less than this, in meters a second, and has this much friction. With less, a body could slide up a
/// slope and turn round within one rest.
pub const SEAT_SLIP: f64 = 0.001;
pub const SEAT_FRICTION: f64 = 0.01;

/// It may push downward by this share of its load, so that a wall counts which is not quite upright.
pub const SEAT_OVERHANG: f64 = 0.2;

/// Footholds are one, or in line, if they are that to within this share of the body's inner radius.
pub const SEAT_WIDTH: f64 = 0.2;

/// Within a step a manifold is made anew when its pair has traveled by this share of the smaller shape's radius, or
/// swung by this share of half the thinner one's thickness, or when a body has turned by so many radians.
pub const STALE_TRAVEL: f64 = 0.5;
pub const STALE_SWING: f64 = 0.5;
pub const STALE_TURN: f64 = 0.2;

/// Between two dynamic bodies that is also done when they have traveled by this share of the larger one's radius.
pub const STALE_ARMS: f64 = 0.05;

/// A manifold is turned ahead with a body that is so many times as large as its load, unless that is by fewer radians
/// than this.
pub const CARRIER_SIZE: f64 = 3.0;
pub const LEAST_CARRY: f64 = 0.002;

/// The load follows the chord of its arc, which may sag by this share of half the thinner shape's thickness.
pub const CHORD_SAG: f64 = 0.01;

/// On a curved side the points move as it swings, so there it may swing by less.
pub const STALE_ROLL: f64 = 0.15;

/// What rocks on a large round shape may sink by this share of half its thickness in the life of a manifold.
pub const STALE_ROCK: f64 = 0.02;

/// A manifold that is made anew within a step may be deeper than the old one by this share of half the thinner shape's
/// thickness.
pub const LATE_DEPTH: f64 = 0.1;

/// Once such a manifold is deeper than this share of that, it closes up to this share more of its depth in a substep.
pub const DRIFT_DEPTH: f64 = 0.1;
pub const DRIFT_RECOVERY: f64 = 0.4;

/// It is made anew too when its normal may have turned by so many radians, as that of a ball does on an edge.
pub const STALE_NORMAL: f64 = 0.08;

/// In a substep a body that touches may tumble by so many radians, and spin by so many about an axis that it is round about.
pub const MOST_TUMBLE: f64 = 0.2;
pub const MOST_SPIN: f64 = 0.6;

/// A manifold with a gap holds if the shapes slide by no more than this share of the slop before they meet. That turns
/// the normal of two balls by under a degree.
pub const GLANCE_SHARE: f64 = 0.6;

/// A bounce shows its normal, and may be one of many.
pub const BOUNCY_GLANCE_SHARE: f64 = 0.03;

/// A sweep finds where two shapes have sunk by this share of the slop, so that a flush neighbor is no obstacle.
pub const SWEEP_DEPTH: f64 = 0.4;

/// It looks ahead until a body has turned by so many radians.
pub const SWEEP_TURN: f64 = 1.0;

/// Within a step a pair is collided at most so many times a second, and so many times more. That bounds the cost of a jam.
pub const LOOK_RATE: f64 = 256.0 / NOMINAL_STEP;
pub const SPARE_LOOKS: f64 = 16.0;

/// A sweep leaves out a turn of more radians in a substep than this.
pub const WILDEST_TURN: f64 = 2.0;

/// A body that strays from its course may sink in by this share of its inner radius before that is noticed. It never
/// strays by more than the second share.
pub const STRAY_DEPTH: f64 = 0.05;
pub const MOST_STRAY: f64 = 0.25;

/// One that strays by this many times its leeway in a substep is looked after before it moves.
pub const SUDDEN_STRAY: f64 = 2.0;

/// The traces of an inertia and of its inverse have a product of 9 for a ball, and of up to the first of these for anything
/// stout. What is beyond that, times the square of a turn, tells how far the energy of a spin can change by that turn.
/// From the second on that matters.
pub const ROUND_TRACES: f64 = 16.0;
pub const WHIRL: f64 = 0.5;

/// A bounce that would be over within twice so many substeps is left out.
pub const SHORTEST_BOUNCE: f64 = 2.0;

/// A collider that moves by less than this share of its inner radius in a step cannot pass right through a sensor.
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
