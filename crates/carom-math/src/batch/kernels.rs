//! Runs a kernel over a batch.

use super::Batch;
use crate::packed::set_bits;
use crate::{Mask, MathError, Packed, Scalar};

type Number<W> = <<W as Packed>::Scalar as Packed>::Single;
type MaskOf<W> = <<W as Packed>::Scalar as Scalar>::Mask;

impl<W: Packed> Batch<W> {
    /// What `kernel` makes of each item.
    #[inline]
    #[must_use]
    pub fn map<R: Packed<Scalar = W::Scalar>>(&self, kernel: impl Fn(W) -> R) -> Batch<R> {
        let mut results = Batch::new();
        self.map_into(&mut results, kernel);
        results
    }

    /// [`Self::map`] into a batch whose items are replaced and whose memory is kept.
    #[inline]
    pub fn map_into<R: Packed<Scalar = W::Scalar>>(&self, results: &mut Batch<R>, kernel: impl Fn(W) -> R) {
        results.refill(self.len, self.registers.iter().map(|&register| kernel(register)));
    }

    /// Replaces each item by what `kernel` makes of it.
    #[inline]
    pub fn map_in_place(&mut self, kernel: impl Fn(W) -> W) {
        for register in &mut self.registers {
            *register = kernel(*register);
        }
        self.fill_spare_lanes();
    }

    /// What `kernel` makes of each item and the one at the same index in `other`, which must be as long.
    ///
    /// # Errors
    ///
    /// If the batches differ in length.
    #[inline]
    pub fn zip_map<V, R>(&self, other: &Batch<V>, kernel: impl Fn(W, V) -> R) -> Result<Batch<R>, MathError>
    where
        V: Packed<Scalar = W::Scalar>,
        R: Packed<Scalar = W::Scalar>,
    {
        let mut results = Batch::new();
        self.zip_map_into(other, &mut results, kernel).map(|()| results)
    }

    /// [`Self::zip_map`] into a batch whose items are replaced and whose memory is kept.
    ///
    /// # Errors
    ///
    /// If the batches differ in length.
    #[inline]
    pub fn zip_map_into<V, R>(
        &self,
        other: &Batch<V>,
        results: &mut Batch<R>,
        kernel: impl Fn(W, V) -> R,
    ) -> Result<(), MathError>
    where
        V: Packed<Scalar = W::Scalar>,
        R: Packed<Scalar = W::Scalar>,
    {
        if self.len != other.len {
            return Err(MathError::UnequalLengths { first: self.len, second: other.len });
        }
        results.refill(self.len, self.registers.iter().zip(&other.registers).map(|(&a, &b)| kernel(a, b)));
        Ok(())
    }

    /// The number of items that pass `test`.
    #[inline]
    pub fn count_where(&self, test: impl Fn(W) -> MaskOf<W>) -> usize {
        let (mut count, mut last) = (0, 0);
        for &register in &self.registers {
            last = test(register).bits();
            count += last.count_ones() as usize;
        }
        let used_lanes = self.len.wrapping_sub(1) % Self::WIDTH + 1;
        count - (last >> used_lanes).count_ones() as usize
    }

    /// The indices of the items that pass `test`, in rising order.
    #[inline]
    pub fn indices_where(&self, test: impl Fn(W) -> MaskOf<W>) -> impl Iterator<Item = usize> {
        let passing =
            move |(index, &register): (usize, &W)| set_bits(test(register)).map(move |lane| index * Self::WIDTH + lane);
        self.registers.iter().enumerate().flat_map(passing).filter(|&index| index < self.len)
    }

    /// The index of the first item whose `measure` is least, and that measure. NaNs never win, so there is nothing if
    /// the batch is empty or every measure is NaN.
    #[inline]
    pub fn least(&self, measure: impl Fn(W) -> W::Scalar) -> Option<(usize, Number<W>)> {
        let (mut least, mut bound) = (None, W::Scalar::INFINITY);
        for (index, &register) in self.registers.iter().enumerate() {
            let values = measure(register);
            if values.less(bound).any() || (least.is_none() && values.equal(bound).any()) {
                let (lane, _) = (-values).largest_lane();
                bound = Packed::splat(values.lane(lane));
                least = Some(((index * Self::WIDTH + lane).min(self.len - 1), values.lane(lane)));
            }
        }
        least
    }

    #[inline(always)]
    fn refill(&mut self, len: usize, registers: impl Iterator<Item = W>) {
        self.resize_for_writing(len);
        for (place, register) in self.registers.iter_mut().zip(registers) {
            *place = register;
        }
        self.fill_spare_lanes();
    }
}
