//! Motions of which only a bound on the speed is known: each step is as long as the gap takes to close at that speed.

use super::{Earliest, Rules};
use crate::QueryError;
use carom_math::Scalar;

/// Shapes touch within this share of their size. Each further digit would take as many steps as the first.
const TOUCH: f64 = 1e-4;

/// For a fraction and a cutoff: the signed distance there and what a hit would be, unless the distance is larger.
type Look<'a, H> = &'a mut dyn FnMut(f64, f64) -> Result<Option<(f64, H)>, QueryError>;

pub(crate) fn creep<H>(
    speed: f64,
    size: f64,
    rules: Rules,
    limit: f64,
    look: Look<'_, H>,
) -> Result<Earliest<H>, QueryError> {
    let (touch, mut earliest) = (size * TOUCH, Earliest::before(limit));
    let (mut fraction, mut floor) = (0.0, rules.margin);
    for _ in 0..rules.max_steps {
        let ahead = if fraction < limit { speed * (limit - fraction) } else { 0.0 };
        let Some((distance, hit)) = look(fraction, rules.margin + touch + ahead)? else { return Ok(earliest) };
        // What rests at the start may come a little nearer, until it has once been clear.
        if distance > rules.margin + 20.0 * touch {
            floor = rules.margin;
        } else if rules.ignore_resting && fraction == 0.0 {
            floor = distance.at_most(rules.margin) - 10.0 * touch;
        }
        if distance <= floor + touch {
            earliest.record(fraction, Some(hit));
            return Ok(earliest);
        }
        if distance - floor > ahead + touch {
            return Ok(earliest);
        }
        fraction = (fraction + (distance - floor) / speed).at_most(limit);
    }
    earliest.record(fraction, None);
    Ok(earliest)
}
