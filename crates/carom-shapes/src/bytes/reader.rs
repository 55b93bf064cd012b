//! Values from bytes that nobody vouches for.

use super::LoadError;
use crate::Aabb;
use alloc::format;
use alloc::string::ToString;
use alloc::vec::Vec;
use carom_math::internal::{Zeroable, of};
use carom_math::{Packed, Pose, Real, RealSpace, Rotation, Scalar};
use core::fmt::Display;

/// What reading gives.
pub type Loaded<T> = Result<T, LoadError>;

/// Every coordinate that a world can come to hold is below this.
const FARTHEST: f64 = 1e16;

/// Each method reads what that of its name in [`Writer`](super::Writer) wrote. None gives NaN, and none takes memory for
/// what it has not yet read.
pub struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
    format: u32,
}

#[expect(missing_docs, reason = "the writer has them")]
impl<'a> Reader<'a> {
    pub(super) fn new(bytes: &'a [u8], offset: usize, format: u32) -> Self {
        Self { bytes, offset, format }
    }

    /// The format of the file.
    pub fn format(&self) -> u32 {
        self.format
    }

    /// What is yet to be read.
    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.offset..]
    }

    /// An error at the present place.
    #[cold]
    pub fn invalid(&self, reason: impl Display) -> LoadError {
        LoadError::Invalid { offset: self.offset, reason: reason.to_string() }
    }

    #[inline]
    pub fn require(&self, holds: bool, reason: impl Display) -> Loaded<()> {
        if holds { Ok(()) } else { Err(self.invalid(reason)) }
    }

    /// What a constructor gave.
    pub fn built<T>(&self, outcome: Result<T, impl Display>) -> Loaded<T> {
        outcome.map_err(|error| self.invalid(error))
    }

    #[inline]
    pub fn raw(&mut self, count: usize) -> Loaded<&'a [u8]> {
        let bytes = self.rest().get(..count).ok_or_else(|| self.invalid("it ends in the middle of a value"))?;
        self.offset += count;
        Ok(bytes)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Loaded<[u8; N]> {
        self.raw(N).map(|bytes| core::array::from_fn(|at| bytes[at]))
    }

    pub fn whole<T: TryFrom<u64>>(&mut self) -> Loaded<T> {
        let mut number = 0u128;
        for shift in (0..64).step_by(7) {
            let [byte] = self.array()?;
            number |= u128::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                let fitted = u64::try_from(number).ok().and_then(|number| number.try_into().ok());
                return fitted.ok_or_else(|| self.invalid(format!("the number {number} is too large for its place")));
            }
        }
        Err(self.invalid("a number has more than 64 bits"))
    }

    /// A whole number below `count`, which names `what`.
    pub fn below(&mut self, count: usize, what: &str) -> Loaded<u32> {
        let number: u32 = self.whole()?;
        self.require((number as usize) < count, format_args!("{what} must be below {count}, but is {number}"))?;
        Ok(number)
    }

    /// One of some `choices`, by its place.
    pub fn choice<T: Clone>(&mut self, choices: &[T], what: &str) -> Loaded<T> {
        Ok(choices[self.below(choices.len(), what)? as usize].clone())
    }

    #[inline]
    pub fn flags<const N: usize>(&mut self) -> Loaded<[bool; N]> {
        let [byte] = self.array()?;
        self.require(u32::from(byte) >> N == 0, format_args!("{byte:#b} has more than {N} flags"))?;
        Ok(core::array::from_fn(|at| byte >> at & 1 == 1))
    }

    #[inline]
    fn number<T: Real>(&mut self) -> Loaded<T> {
        let number = match size_of::<T>() {
            4 => f32::from_le_bytes(self.array()?).into(),
            _ => f64::from_le_bytes(self.array()?),
        };
        self.require(!number.is_nan(), "a number is NaN").map(|()| of(number))
    }

    #[inline]
    pub fn numbers<P: Packed<Scalar: Real>>(&mut self) -> Loaded<P> {
        let mut value = P::zeroed();
        value.fields_mut().iter_mut().try_for_each(|field| self.number().map(|number| *field = number))?;
        Ok(value)
    }

    pub fn unlike<P: Packed<Scalar: Real>>(&mut self, mut usual: P) -> Loaded<P> {
        for fields in usual.fields_mut().chunks_mut(8) {
            for (field, _) in fields.iter_mut().zip(self.flags::<8>()?).filter(|(_, differs)| *differs) {
                *field = self.number()?;
            }
        }
        Ok(usual)
    }

    pub fn sparse<P: Packed<Scalar: Real>>(&mut self) -> Loaded<P> {
        self.unlike(Zeroable::zeroed())
    }

    pub fn option<T>(&mut self, read: impl FnOnce(&mut Self) -> Loaded<T>) -> Loaded<Option<T>> {
        let [is_there] = self.flags()?;
        is_there.then(|| read(self)).transpose()
    }

    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Loaded<T>) -> Loaded<Vec<T>> {
        let (count, left): (usize, _) = (self.whole()?, self.rest().len());
        self.require(count <= left, format_args!("a list of {count} cannot be in {left} bytes"))?;
        (0..count).map(|_| read(self)).collect()
    }

    /// A list whose items `read` puts where they belong.
    pub fn each(&mut self, read: impl FnMut(&mut Self) -> Loaded<()>) -> Loaded<()> {
        self.list(read).map(drop)
    }

    /// `value` if none of its numbers is farther out than a world reaches.
    pub fn near<P: Packed<Scalar: Real>>(&self, value: P, what: &str) -> Loaded<P> {
        let is_near = value.fields().iter().all(|number| number.abs() <= of(FARTHEST));
        self.require(is_near, format_args!("{what} must be within ±1e16, but is {:?}", value.fields())).map(|()| value)
    }

    /// A pose, by how it is unlike a `usual` one. It keeps its bits.
    pub fn pose<S: RealSpace>(&mut self, usual: Pose<S>) -> Loaded<Pose<S>> {
        let pose = self.unlike(usual)?;
        let (rotation, error) = (pose.rotation.fields(), pose.rotation.norm_squared() - Scalar::ONE);
        self.require(error.abs() < of(1e-3), format_args!("a rotation must be of length 1, but is {rotation:?}"))?;
        self.near(pose, "a position")
    }

    /// A box, by how it is unlike a `usual` one.
    pub fn bounds<S: RealSpace>(&mut self, usual: Aabb<S>) -> Loaded<Aabb<S>> {
        let bounds = self.unlike(usual)?;
        let is_box = bounds.all_finite() && (0..S::DIM).all(|axis| bounds.min()[axis] <= bounds.max()[axis]);
        self.require(is_box, format_args!("{:?} is no box", bounds.fields())).map(|()| bounds)
    }
}
