//! Records stored one after another, and read and written a register at a time.

use crate::fetch::fetch_item;
use crate::growth::lengthen;
use crate::number::Register;
use crate::packed::repeat;
use crate::{Packed, Real, Scalar};
use alloc::vec::Vec;
use bytemuck::{must_cast as cast, must_cast_slice, must_cast_slice_mut};
use core::marker::PhantomData;

/// A row number for each lane of `T`.
pub type Ids<T> = <T as Register>::Ids;

const MOST_QUADS: usize = 4;
const MOST_LANES: usize = 16;

/// Rows of `P`, each padded to whole quads so that lanes gather and scatter them by transposing.
#[derive(Debug)]
pub struct Table<P: Packed<Scalar: Real>> {
    quads: Vec<<P::Scalar as Real>::Quad>,
    row: PhantomData<P>,
}

crate::__reused!([P: Packed<Scalar: Real>] Table<P> { quads, row });

impl<P: Packed<Scalar: Real>> Default for Table<P> {
    fn default() -> Self {
        Self { quads: Vec::new(), row: PhantomData }
    }
}

impl<P: Packed<Scalar: Real>> Table<P> {
    const FIELDS: usize = size_of::<P>() / size_of::<P::Scalar>();
    /// Of each row.
    pub const QUADS: usize = Self::FIELDS.div_ceil(4);

    /// Adds rows of zeros until there are at least `rows`.
    pub fn grow(&mut self, rows: usize) {
        lengthen(&mut self.quads, rows * Self::QUADS, Scalar::ZERO);
    }

    /// Whether there is such a row.
    #[inline(always)]
    pub fn has(&self, row: u32) -> bool {
        (row as usize) < self.quads.len() / Self::QUADS
    }

    /// One row.
    #[inline(always)]
    pub fn get(&self, row: u32) -> P {
        let fields: &[P::Scalar] = must_cast_slice(Self::row(&self.quads, row));
        P::from_fields(|index| fields[index])
    }

    /// Asks for a row ahead of its use.
    #[inline(always)]
    pub fn fetch(&self, row: u32) {
        fetch_item(self.quads.as_ptr().wrapping_add(row as usize * Self::QUADS).cast::<P>(), 0);
    }

    /// Replaces one row.
    #[inline(always)]
    pub fn set(&mut self, row: u32, value: P) {
        let fields: &mut [P::Scalar] = must_cast_slice_mut(Self::row_mut(&mut self.quads, row));
        fields[..Self::FIELDS].copy_from_slice(value.fields());
    }

    /// All rows, one after another.
    #[inline(always)]
    pub fn quads_mut(&mut self) -> &mut [<P::Scalar as Real>::Quad] {
        &mut self.quads
    }

    /// One row for each lane.
    #[inline(always)]
    pub fn gather<W>(&self, rows: &Ids<W::Scalar>) -> W
    where
        W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>,
    {
        let (quads, rows) = (self.quads.as_slice(), rows.as_ref());
        Self::gather_with(
            #[inline(always)]
            |lane, quad| Self::row(quads, rows[lane])[quad],
        )
    }

    /// Lanes from their rows, where `read` takes a lane and the number of a quad in its row.
    #[inline(always)]
    pub fn gather_with<W>(read: impl Fn(usize, usize) -> <P::Scalar as Real>::Quad) -> W
    where
        W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>,
    {
        let mut columns = [[W::Scalar::ZERO; 4]; MOST_QUADS];
        repeat(
            Self::QUADS,
            #[inline(always)]
            |quad| {
                columns[quad] = W::Scalar::from_rows(
                    #[inline(always)]
                    |lane| cast(read(lane, quad)),
                );
            },
        );
        W::from_fields(
            #[inline(always)]
            |index| columns[index / 4][index % 4],
        )
    }

    /// The reverse, where `write` takes a lane and the [`Self::QUADS`] quads of its row.
    #[inline(always)]
    pub fn scatter_with<W>(lanes: W, mut write: impl FnMut(usize, &[<P::Scalar as Real>::Quad]))
    where
        W: Packed<Single = P, Scalar: Scalar<Real = P::Scalar>>,
    {
        let mut rows = [[Scalar::ZERO; MOST_QUADS]; MOST_LANES];
        repeat(
            Self::QUADS,
            #[inline(always)]
            |quad| {
                let columns = Packed::from_fields(
                    #[inline(always)]
                    |index| lanes.fields()[(4 * quad + index).min(Self::FIELDS - 1)],
                );
                W::Scalar::to_rows(
                    columns,
                    #[inline(always)]
                    |lane, values| {
                        rows[lane][quad] = cast(values);
                        if quad + 1 == Self::QUADS {
                            write(lane, &rows[lane][..Self::QUADS]);
                        }
                    },
                );
            },
        );
    }

    /// Seen as arrays, rows take one bounds check each. An array's length must be spelled out.
    #[inline(always)]
    fn row<Q>(quads: &[Q], row: u32) -> &[Q] {
        const { assert!(Self::QUADS <= MOST_QUADS) };
        match Self::QUADS {
            1 => &quads.as_chunks::<1>().0[row as usize],
            2 => &quads.as_chunks::<2>().0[row as usize],
            3 => &quads.as_chunks::<3>().0[row as usize],
            _ => &quads.as_chunks::<4>().0[row as usize],
        }
    }

    #[inline(always)]
    fn row_mut<Q>(quads: &mut [Q], row: u32) -> &mut [Q] {
        match Self::QUADS {
            1 => &mut quads.as_chunks_mut::<1>().0[row as usize],
            2 => &mut quads.as_chunks_mut::<2>().0[row as usize],
            3 => &mut quads.as_chunks_mut::<3>().0[row as usize],
            _ => &mut quads.as_chunks_mut::<4>().0[row as usize],
        }
    }
}
