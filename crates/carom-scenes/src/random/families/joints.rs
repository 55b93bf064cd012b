//! Random joints of every kind, with limits, springs and motors.

use carom_math::d3::*;

use crate::random::dice::Dice;
use crate::random::draft::{Draft, only};
use crate::random::joint::{Axis, JointKind, Motor, Spring, TWIST};

/// What the joints of one mechanism are like.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The chances that an axis has a spring, and a motor.
    pub springs: f32,
    pub motors: f32,
    /// The length of a link, in meters, and the weight that a motor may have to bear, in newtons.
    pub length: f32,
    pub weight: f32,
}

impl Style {
    /// `unit` is a fair way along the axis: a radian, or half a link.
    fn spring(self, dice: &mut Dice, unit: f32) -> Spring {
        let rest = dice.maybe(0.3, |dice| dice.signed(0.5 * unit)).unwrap_or(0.0);
        Spring { hertz: dice.log(0.5, 20.0), damping_ratio: dice.range(-0.2, 1.2).at_least(0.0), rest }
    }

    fn driven(self, dice: &mut Dice, limits: Option<[f32; 2]>, unit: f32, force: f32) -> Axis {
        let motor = dice.maybe(self.motors, |dice| {
            let (speed, max_force) = (unit * dice.log(0.5, 10.0), force * dice.log(0.05, 5.0));
            match dice.count(0..=2) {
                0 => Motor { target: None, speed: 0.0, max_force },
                1 => Motor { target: None, speed: speed * dice.pick(&[-1.0, 1.0]), max_force },
                _ => Motor { target: Some(dice.signed(unit)), speed, max_force },
            }
        });
        Axis { limits, motor, spring: dice.maybe(self.springs, |dice| self.spring(dice, unit)) }
    }

    fn turning(self, dice: &mut Dice) -> Axis {
        let limits = dice.maybe(0.5, |dice| [-dice.range(0.0, 2.0), dice.range(0.1, 2.0)]);
        self.driven(dice, limits, 1.0, self.weight * self.length)
    }

    /// It always has limits, so that nothing slides away for ever.
    fn sliding(self, dice: &mut Dice) -> Axis {
        let limits = [-dice.range(0.0, self.length), dice.range(0.1 * self.length, self.length)];
        self.driven(dice, Some(limits), 0.5 * self.length, self.weight)
    }

    /// A rod, a rope, or a strut that may have a spring or a motor.
    fn distance(self, dice: &mut Dice, length: f32) -> Axis {
        match dice.count(0..=2) {
            0 => Axis::between(length, length),
            1 => Axis::between(0.0, length * dice.pick(&[1.0, 1.3])),
            _ => {
                let mut axis = self.driven(dice, Some([0.5 * length, 1.5 * length]), 0.4 * length, self.weight);
                axis.spring.iter_mut().for_each(|spring| spring.rest += length);
                axis.motor.iter_mut().flat_map(|motor| &mut motor.target).for_each(|target| *target += length);
                axis
            }
        }
    }

    fn general(self, dice: &mut Dice) -> [Axis; 6] {
        let mut axes = [Axis::LOCKED; 6];
        axes[..3].fill_with(|| dice.maybe(0.4, |dice| self.sliding(dice)).unwrap_or(Axis::LOCKED));
        let swing = dice.range(0.2, 0.9);
        match dice.count(0..=3) {
            0 => {}
            1 => axes[TWIST] = self.turning(dice),
            2 => axes[TWIST..].fill(Axis::FREE),
            _ => axes[TWIST + 1..].fill(Axis::between(-swing, swing)),
        }
        axes
    }

    /// Joins two bodies by a joint of any kind at `point`. A distance joint runs between points near their origins.
    pub fn join(self, draft: &mut Draft, bodies: [usize; 2], point: Vec3) {
        use JointKind::*;
        let dice = &mut draft.dice;
        let kind = match dice
            .pick(&[Ball, Ball, Ball, Hinge, Hinge, Hinge, Slider, Weld, Distance, Distance, Wheel, General, Drag])
        {
            Ball if dice.is_flat => Hinge,
            kind => kind,
        };
        // Level axes are as common in practice as all others together.
        let frame = Pose::new(point, if dice.chance(0.5) { dice.yaw() } else { dice.rotation() });
        let centered = Spring { rest: 0.0, ..self.spring(dice, 0.0) };
        let (soft, mut cone) = (Axis { spring: Some(centered), ..Axis::FREE }, None);
        let mut axes = [Axis::LOCKED; 6];
        match kind {
            Ball => {
                let max_force = self.weight * self.length * dice.log(0.001, 0.3);
                let motor = dice.maybe(0.2, |_| Motor { target: None, speed: 0.0, max_force });
                axes[TWIST..].fill(Axis { limits: None, motor, spring: dice.maybe(self.springs, |_| centered) });
                cone = dice.maybe(0.5, |dice| dice.range(0.2, 1.5));
                axes[TWIST].limits = cone.and(dice.maybe(0.6, |dice| [-dice.range(0.1, 1.5), dice.range(0.1, 1.5)]));
            }
            Hinge => axes = only(TWIST, self.turning(dice)),
            Slider => axes = only(0, self.sliding(dice)),
            Weld => axes = [if dice.chance(self.springs) { soft } else { Axis::LOCKED }; 6],
            Wheel => {
                axes[1] = Axis { limits: self.sliding(dice).limits.filter(|_| dice.chance(0.6)), ..soft };
                axes[TWIST] = Axis { motor: self.turning(dice).motor, ..Axis::FREE };
            }
            Drag => axes = [soft, soft, soft, Axis::FREE, Axis::FREE, Axis::FREE],
            General => axes = self.general(dice),
            Distance => {
                let origins = bodies.map(|body| draft.scenario.bodies[body].pose.position);
                let near =
                    |end: usize| (0.3 * draft.solids[bodies[end]].reach).at_most(0.2 * origins[0].distance(origins[1]));
                let points = [0, 1].map(|end| origins[end] + dice.vector() * near(end));
                return draft.tie(bodies, points, |dice, length| self.distance(dice, length));
            }
        }
        draft.join(kind, bodies, frame, axes).cone = cone;
    }
}
