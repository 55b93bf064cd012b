//! Moves items that lie one after another into lanes, and back.
//!
//! Each item is read or written four numbers at a time, even if that reaches into the next one, and the quads are
//! transposed in registers. Where it would reach past the end, the numbers move one by one.

use crate::number::Register;
use crate::packed::repeat;
use crate::{Packed, Scalar};
use bytemuck::{must_cast_slice, must_cast_slice_mut};
use core::{array, slice};

type Number<W> = <<W as Packed>::Scalar as Packed>::Single;

/// The numbers in an item.
const fn fields<W: Packed>() -> usize {
    size_of::<W>() / size_of::<W::Scalar>()
}

/// The numbers that the quads of one register's items cover.
const fn reach<W: Packed>() -> usize {
    (W::Scalar::WIDTH - 1) * fields::<W>() + fields::<W>().next_multiple_of(4)
}

/// There must be just enough registers. Spare lanes get the last item.
#[inline]
pub(super) fn to_lanes<W: Packed>(items: &[W::Single], registers: &mut [W]) {
    let (numbers, fields): (&[Number<W>], _) = (must_cast_slice(items), fields::<W>());
    for (index, register) in registers.iter_mut().enumerate() {
        let first = index * W::Scalar::WIDTH;
        let Some(window) = numbers[first * fields..].get(..reach::<W>()) else {
            *register = read_one_by_one(&items[first..]);
            continue;
        };
        let columns: &mut [W::Scalar] = must_cast_slice_mut(slice::from_mut(register));
        repeat(
            fields.div_ceil(4),
            #[inline(always)]
            |quad| {
                let read = W::Scalar::from_rows(
                    #[inline(always)]
                    |lane| bytemuck::pod_read_unaligned(must_cast_slice(&window[lane * fields + 4 * quad..][..4])),
                );
                repeat((fields - 4 * quad).min(4), |at| columns[4 * quad + at] = read[at]);
            },
        );
    }
}

/// There must be just enough registers.
#[inline]
pub(super) fn from_lanes<W: Packed>(registers: &[W], items: &mut [W::Single]) {
    if fields::<W>() == 1 {
        let numbers: &mut [Number<W>] = must_cast_slice_mut(items);
        return numbers.copy_from_slice(&must_cast_slice(registers)[..numbers.len()]);
    }
    let (fields, quads) = (fields::<W>(), fields::<W>().div_ceil(4));
    for (index, register) in registers.iter().enumerate() {
        let rest = &mut items[index * W::Scalar::WIDTH..];
        let Some(window) = must_cast_slice_mut::<_, Number<W>>(rest).get_mut(..reach::<W>()) else {
            write_one_by_one(register, rest);
            continue;
        };
        let columns: &[W::Scalar] = must_cast_slice(slice::from_ref(register));
        repeat(
            quads,
            #[inline(always)]
            |round| {
                // The last quad comes first, so that what it spills into the next item is overwritten.
                let first = 4 * (quads - 1 - round);
                W::Scalar::to_rows(
                    array::from_fn(|at| columns[(first + at).min(fields - 1)]),
                    #[inline(always)]
                    |lane, row| window[lane * fields + first..][..4].copy_from_slice(&row),
                );
            },
        );
    }
}

#[cold]
#[inline(never)]
fn read_one_by_one<W: Packed>(items: &[W::Single]) -> W {
    W::from_lanes(|lane| items[lane.min(items.len() - 1)])
}

#[cold]
#[inline(never)]
fn write_one_by_one<W: Packed>(register: &W, items: &mut [W::Single]) {
    items.iter_mut().zip(0..W::Scalar::WIDTH).for_each(|(item, lane)| *item = register.lane(lane));
}
