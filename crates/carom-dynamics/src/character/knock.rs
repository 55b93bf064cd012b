//! The velocity at which a character gives way: that of one inelastic hit with all that presses on it.
//!
//! It is the `k` that loses least energy, and so minimizes
//!
//! ```text
//! ½ m |k − k₀|² + Σ ½ Mᵢ max(0, cᵢ − nᵢ · k)²
//! ```
//!
//! Newton's method finds that in a round or two, whatever the ratios of the masses.

use crate::WorldSpace;
use carom_math::internal::of;
use carom_math::{Linear, Packed, Real, Scalar, Space, Vec3, Vector};

/// Rounds of Newton's method. Each takes up the rows that have come to press, and drops those that have let go.
const MOST_ROUNDS: usize = 8;

/// What cannot be moved counts as this many times all the rest.
const IMMOVABLE: f64 = 1e4;

/// A wedge drives a character at no more than this many times its own speed. Friction locks a sharper one.
const MOST_SQUIRT: f64 = 2.0;

/// Something that comes at a character along a `normal`, at a `speed`.
#[derive(Clone, Copy)]
pub(super) struct Row<S: Space> {
    /// Without the part that the ground bears.
    pub normal: S::Vector,
    pub speed: S::Scalar,
    /// `None` if it cannot be moved.
    pub mass: Option<S::Scalar>,
}

/// The new knock of a character of this `mass`, whose feet can take an impulse of `hold` times that.
pub(super) fn solve<S: WorldSpace>(
    knock: S::Vector,
    [mass, hold]: [S::Scalar; 2],
    rows: impl Iterator<Item = Row<S>> + Clone,
) -> S::Vector {
    let wide = |vector: S::Vector| Vec3::from_fields(|axis| vector.fields().get(axis).map_or(0.0, |it| it.to_f64()));
    let total = rows.clone().filter_map(|row| row.mass).fold(mass.to_f64(), |sum, mass| sum + mass.to_f64());
    // The matrix must stay regular beside what cannot be moved.
    let (start, own) = (wide(knock), mass.to_f64().at_least(total * 1e-7));
    let rows = rows.map(|row| (wide(row.normal), row.speed.to_f64(), row.mass.map_or(total * IMMOVABLE, Real::to_f64)));
    let pressing = |k: Vec3<f64>| rows.clone().filter(move |&(normal, speed, _)| speed > normal.dot(k));
    let impulse = |k: Vec3<f64>| {
        pressing(k).fold(Vec3::ZERO, |sum, (normal, speed, mass)| sum + normal * (mass * (speed - normal.dot(k))))
    };
    let (first, most) = (impulse(start), mass.to_f64() * hold.to_f64());
    if first.length() <= most {
        return knock;
    }
    let (held, mut k) = (first.normalize_or_zero() * most, start);
    for _ in 0..MOST_ROUNDS {
        let [a, b, c] = [0, 1, 2].map(|axis| {
            let column = Vec3::along(axis, own);
            pressing(k).fold(column, |sum, (normal, _, mass)| sum + normal * (mass * normal[axis]))
        });
        let (lack, columns) = (impulse(k) - held - (k - start) * own, [b.cross(c), c.cross(a), a.cross(b)]);
        let change: Vec3<f64> = Vec3::from_fields(|axis| columns[axis].dot(lack)) * a.dot(columns[0]).inverse_or_zero();
        k += change;
        if change.length() <= (k - start).length() * 1e-9 {
            break;
        }
    }
    let need = pressing(start).fold(0.0, |most: f64, (normal, speed, _)| most.at_least(speed - normal.dot(start)));
    let k = start + (k - start) * (MOST_SQUIRT * need * (k - start).length().inverse_or_zero()).at_most(1.0);
    Packed::from_fields(|axis| of(k[axis]))
}
