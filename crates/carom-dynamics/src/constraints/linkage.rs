//! Two bodies that meet at a point: the mechanics that contacts and joints share.

use super::{Notes, Timing};
use crate::WorldSpace;
use crate::bodies::{Response, Velocity};
use crate::constants::{BALLASTED_GIVE, BALLASTED_SWING, JOINT_TOLERANCE_SHARE, LOCKED_SHARE};
use crate::graph::Ends;
use crate::space::LanesOf;
use carom_math::internal::{of, set_bits};
use carom_math::{Linear, Mask, Packed, Real, Scalar, Space, Vector};

/// An impulse acts on the second body, and its opposite on the first.
pub(crate) struct Linkage<'a, W: Space> {
    /// From each center of mass to the point.
    pub arms: &'a [W::Vector; 2],
    pub responses: &'a [Response<W>; 2],
}

/// How far the spring of a joint is stretched.
pub(crate) struct Stretch<T> {
    pub length: T,
    /// That which suits the size of its bodies.
    pub tolerance: T,
    /// At which an angle counts in the length.
    pub lever: T,
}

/// The angular part of one row of a constraint.
#[derive(Clone, Copy)]
pub(crate) struct Row<W: Space> {
    /// Of a unit impulse, on each body.
    moments: [W::Angular; 2],
    /// What those moments do.
    spins: [W::Angular; 2],
}

impl<W: Space> Row<W> {
    /// How the speed along this row answers, through the bodies' turning, to an impulse along `other`.
    #[inline(always)]
    pub fn coupling(&self, other: &Self) -> W::Scalar {
        self.moments[0].dot(other.spins[0]) + self.moments[1].dot(other.spins[1])
    }
}

impl<W: Space> Linkage<'_, W> {
    /// Along each axis of the world.
    #[inline(always)]
    pub fn inverse_mass(&self) -> W::Vector {
        self.responses[0].inverse_mass + self.responses[1].inverse_mass
    }

    /// The same for a block of rows that is to be inverted, whose couplings with themselves add up to `turning`.
    #[inline(always)]
    pub fn regular_inverse_mass(&self, turning: W::Scalar) -> W::Vector {
        let inverse_mass = self.inverse_mass();
        let stand_in = (inverse_mass.max_element() + turning) * of(LOCKED_SHARE);
        Packed::from_fields(|axis| inverse_mass[axis].greater(Scalar::ZERO).select(inverse_mass[axis], stand_in))
    }

    /// How the speed of the point along a direction answers to an impulse along it.
    #[inline(always)]
    pub fn compliance(&self, direction: W::Vector) -> W::Scalar {
        let row = self.row(direction);
        direction.dot(direction.scale(self.inverse_mass())) + row.coupling(&row)
    }

    /// The mass of a row with this compliance. A row that locks keep from acting has none.
    #[inline(always)]
    pub fn mass_for(&self, compliance: W::Scalar) -> W::Scalar {
        let acts = compliance.greater(self.inverse_mass().max_element() * of(LOCKED_SHARE));
        acts.select(W::Scalar::ONE / compliance, Scalar::ZERO)
    }

    /// The row of an impulse at the point.
    #[inline(always)]
    pub fn row(&self, direction: W::Vector) -> Row<W> {
        self.row_of([W::cross(self.arms[0], direction), W::cross(self.arms[1], direction)])
    }

    /// The row of a pure moment.
    #[inline(always)]
    pub fn angular_row(&self, moment: W::Angular) -> Row<W> {
        self.row_of([moment; 2])
    }

    #[inline(always)]
    fn row_of(&self, moments: [W::Angular; 2]) -> Row<W> {
        Row { moments, spins: [self.responses[0].spin(moments[0]), self.responses[1].spin(moments[1])] }
    }

    /// How the second body moves against the first, at the point.
    #[inline(always)]
    pub fn relative(&self, [a, b]: [Velocity<W>; 2]) -> Velocity<W> {
        Velocity { linear: b.at(self.arms[1]) - a.at(self.arms[0]), angular: b.angular - a.angular }
    }

    /// The velocities after an impulse at the point, and a moment.
    #[inline(always)]
    pub fn apply(&self, velocities: [Velocity<W>; 2], impulse: W::Vector, moment: W::Angular) -> [Velocity<W>; 2] {
        let moments = [W::cross(self.arms[0], impulse) + moment, W::cross(self.arms[1], impulse) + moment];
        self.apply_with_moments(velocities, impulse, moments)
    }

    /// The velocities after an impulse with the given moment about each center of mass.
    #[inline(always)]
    pub fn apply_with_moments(
        &self,
        [a, b]: [Velocity<W>; 2],
        impulse: W::Vector,
        moments: [W::Angular; 2],
    ) -> [Velocity<W>; 2] {
        [a - self.responses[0].to(impulse, moments[0]), b + self.responses[1].to(impulse, moments[1])]
    }
}

impl<S: WorldSpace, W: LanesOf<S> + Space<Single = S>> Linkage<'_, W> {
    /// How fast this impulse in each substep swings the body at one end, as `(ω h)²`.
    ///
    /// A pull `F` at the arm `r` swings a body at `ω² = F r / I`. Along a thin one `I` is the geometric mean of its two
    /// moments.
    #[inline(always)]
    pub fn swing(&self, end: usize, impulse: W::Vector, timing: &Timing<S>) -> W::Scalar {
        let [trace, at_arm] = W::traces(self.responses[end].inverse_inertia, self.arms[end]);
        (impulse.length_squared() * at_arm * trace).sqrt() * Packed::splat(timing.substep)
    }

    /// Lists the bodies that it swings too fast, with the ballast that each lacks.
    #[inline(always)]
    pub fn note_swings(&self, ends: &Ends<W>, impulse: W::Vector, timing: &Timing<S>, notes: &mut Notes) {
        for end in (0..2).filter(|_| timing.is_stiffened()) {
            let swing = self.swing(end, impulse, timing);
            let is_unstable = swing.greater(of(2.0 * BALLASTED_SWING));
            if is_unstable.any() {
                let [trace, _] = W::traces(self.responses[end].inverse_inertia, Vector::ZERO);
                let lacking = (swing * of(1.0 / BALLASTED_SWING) - Scalar::ONE) / trace;
                ask_for_ballast(ends, end, is_unstable, lacking, notes);
            }
        }
    }

    /// The same for bodies that turn so easily under this `load` that their joint is stretched past its tolerance.
    ///
    /// A joint is a spring on the mass that it feels, which a thin body on a long arm makes next to none. Ballast raises that
    /// up to the mass of the body itself, beyond which it would not help.
    #[inline(always)]
    pub fn note_yields(
        &self,
        ends: &Ends<W>,
        load: Velocity<W>,
        stretch: Stretch<W::Scalar>,
        timing: &Timing<S>,
        notes: &mut Notes,
    ) {
        let Stretch { length, tolerance, lever } = stretch;
        let tolerated = timing.joint_tolerances(tolerance)[1] * of(BALLASTED_GIVE);
        if !length.greater(tolerated + tolerated).any() {
            return;
        }
        let size = tolerance * of(1.0 / JOINT_TOLERANCE_SHARE);
        for (end, (&arm, response)) in self.arms.iter().zip(self.responses).enumerate() {
            let moment = W::cross(arm, load.linear) + load.angular;
            let spin = response.spin(moment);
            let give = spin.length() * (arm.length() + lever) * Packed::splat(timing.joint_give);
            let (inertia, reach) = (moment.dot(spin) / spin.length_squared(), arm.length() + size);
            let most = reach * reach / (response.inverse_mass.max_element() * inertia);
            let excess = (length.at_most(give) / tolerated).at_most(most);
            let yields = excess.greater(of(2.0)) & spin.length_squared().greater(Scalar::ZERO);
            ask_for_ballast(ends, end, yields, (excess - Scalar::ONE) * inertia, notes);
        }
    }
}

#[inline(always)]
fn ask_for_ballast<S: WorldSpace, W: LanesOf<S>>(
    ends: &Ends<W>,
    end: usize,
    asks: <W::Scalar as Scalar>::Mask,
    lacking: W::Scalar,
    notes: &mut Notes,
) {
    notes.swung.extend(set_bits(asks).map(|lane| (ends.lane(lane)[end], lacking.lane(lane).to_f64())));
}

/// `regular`, unless locks leave a row's `exact` compliance nothing of a `usual` one. Such a row then gets the usual one,
/// so that the rounding of its error does not call for a huge impulse.
#[inline(always)]
pub(crate) fn or_stand_in<T: Scalar>(exact: T, regular: T, usual: T) -> T {
    exact.greater(usual * of(1e-9)).select(regular, usual)
}

/// `vector`, but no longer than `most`.
#[inline(always)]
pub(crate) fn shortened<T: Scalar, V: Linear<T>>(vector: V, most: T) -> V {
    let is_long = vector.length_squared().greater(most * most);
    if is_long.any() { is_long.select(vector * (most / vector.length()), vector) } else { vector }
}
