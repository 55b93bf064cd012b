//! Records stored one after another, and read and written a register at a time.

use crate::number::Register;
use crate::packed::repeat;
use crate::{Packed, Real, Scalar};
use alloc::vec::Vec;
use bytemuck::{must_cast as cast, must_cast_slice, must_cast_slice_mut};
use core::marker::PhantomData;

/// A row number for each lane of `T`.
pub type Ids<T> = <T as Register>::Ids;

const MOST_QUADS: usize = 4;

/// Rows of `P`, each padded to whole quads so that lanes gather and scatter them by transposing.
#[derive(Clone, Debug)]
pub struct Table<P: Packed<Scalar: Real>> {
    quads: Vec<<P::Scalar as Real>::Quad>,
    row: PhantomData<P>,
}

impl<P: Packed<Scalar: Real>> Default for Table<P> {
    fn default() -> Self {
        Self { quads: Vec::new(), row: PhantomData }
    }
}

impl<P: Packed<Scalar: Real>> Table<P> {
    const FIELDS: usize = size_of::<P>() / size_of::<P::Scalar>();
    const QUADS: usize = Self::FIELDS.div_ceil(4);

    /// Adds rows of zeros until there are at least `rows`.
    pub fn grow(&mut self, rows: usize) {
        self.quads.resize(self.quads.len().max(rows * Self::QUADS), Scalar::ZERO);
    }

    /// One row.
    #[inline(always)]
    pub fn get(&self, row: u32) -> P {
        let start = row as usize * Self::QUADS;
        let fields: &[P::Scalar] = must_cast_slice(&self.quads[start..start + Self::QUADS]);
        P::from_fields(|index| fields[index])
    }

    /// Replaces one row.
    #[inline(always)]
    pub fn set(&mut self, row: u32, value: P) {
        let start = row as usize * Self::QUADS;
        let fields: &mut [P::Scalar] = must_cast_slice_mut(&mut self.quads[start..start + Self::QUADS]);
        fields[..Self::FIELDS].copy_from_slice(value.fields());
    }

    /// One row for each lane.
    #[inline(always)]
    pub fn gather<W>(&self, rows: &Ids<W::Scalar>) -> W
    where
        W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>,
    {
        let (quads, rows) = (self.quads.as_slice(), rows.as_ref());
        let mut columns = [[W::Scalar::ZERO; 4]; MOST_QUADS];
        Self::each_quad(
            #[inline(always)]
            |quad| {
                columns[quad] = W::Scalar::from_rows(
                    #[inline(always)]
                    |lane| cast(quads[rows[lane] as usize * Self::QUADS + quad]),
                );
            },
        );
        W::from_fields(
            #[inline(always)]
            |index| columns[index / 4][index % 4],
        )
    }

    /// Writes each lane to its row.
    #[inline(always)]
    pub fn scatter<W>(&mut self, rows: &Ids<W::Scalar>, lanes: W)
    where
        W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>,
    {
        let (quads, rows) = (self.quads.as_mut_slice(), rows.as_ref());
        Self::each_quad(
            #[inline(always)]
            |quad| {
                let columns = Packed::from_fields(
                    #[inline(always)]
                    |index| lanes.fields()[(4 * quad + index).min(Self::FIELDS - 1)],
                );
                W::Scalar::to_rows(
                    columns,
                    #[inline(always)]
                    |lane, row| quads[rows[lane] as usize * Self::QUADS + quad] = cast(row),
                );
            },
        );
    }

    /// The last quad comes first, so that its bounds check covers the others.
    #[inline(always)]
    fn each_quad(mut body: impl FnMut(usize)) {
        const { assert!(Self::QUADS <= MOST_QUADS) };
        repeat(
            Self::QUADS,
            #[inline(always)]
            |index| body(Self::QUADS - 1 - index),
        );
    }
}
