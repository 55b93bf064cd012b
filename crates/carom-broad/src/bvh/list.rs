//! A short list that takes some of four numbers without a branch.

use crate::partition::compress;
use wide::u32x4;

/// Rows of `COLUMNS` numbers. It has room for `N - 4`, which is a power of two, and for what the last push writes past
/// them.
pub(super) struct List<const N: usize, const COLUMNS: usize = 1> {
    columns: [[u32; N]; COLUMNS],
    pub len: usize,
}

impl<const N: usize, const COLUMNS: usize> List<N, COLUMNS> {
    pub const EMPTY: Self = Self { columns: [[0; N]; COLUMNS], len: 0 };

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= N - 4
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &[u32] {
        &self.columns[column][..self.len]
    }

    /// Appends those of four rows whose bits are set in `mask`, to a list that is not full.
    #[inline(always)]
    pub fn push(&mut self, columns: [u32x4; COLUMNS], mask: u8) {
        let (end, len) = (self.len % (N - 4), self.len);
        for (column, numbers) in self.columns.iter_mut().zip(columns) {
            let (picked, count) = compress(numbers, mask.into());
            column[end..end + 4].copy_from_slice(&picked);
            self.len = len + count;
        }
    }
}
