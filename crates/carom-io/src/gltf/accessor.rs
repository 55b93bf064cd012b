//! Numbers from a buffer, of any type and stride. Only those that are asked for are decoded.

use std::array::from_fn;

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked::{self, Valid};

use super::{Document, Outcome, invalid, item, within};

/// A list whose elements are `N` numbers each.
pub(super) struct Accessor<'a, const N: usize> {
    index: usize,
    pub count: usize,
    /// Without it, all are 0.
    dense: Option<Elements<'a, N>>,
    /// The rising places of the elements that are replaced, and what by.
    sparse: Option<(Elements<'a, 1>, Elements<'a, N>)>,
    /// What stands for 1, if whole numbers stand for fractions.
    unit: Option<f64>,
}

/// A stretch of a buffer that is known to hold `count` elements.
struct Elements<'a, const N: usize> {
    bytes: &'a [u8],
    count: usize,
    stride: usize,
    component: ComponentType,
}

impl Document<'_> {
    pub(super) fn accessor<const N: usize>(&self, index: usize) -> Outcome<Accessor<'_, N>> {
        let json = item(&self.root.accessors, "accessor", index)?;
        let open = || {
            let (component, width) = (known(json.component_type)?.0, known(json.type_)?.multiplicity());
            if width != N {
                return Err(invalid(format!("its elements must have {N} numbers for this use, but have {width}")));
            }
            let (count, offset) = (json.count.0, json.byte_offset.unwrap_or_default().0);
            let dense = json.buffer_view.map(|view| self.elements(view.value(), offset, count, component));
            let unit = match component {
                ComponentType::I8 => i8::MAX.into(),
                ComponentType::U8 => u8::MAX.into(),
                ComponentType::I16 => i16::MAX.into(),
                ComponentType::U16 => u16::MAX.into(),
                _ => 1.0,
            };
            Ok(Accessor {
                index,
                count: u32::try_from(count).map_err(|_| invalid(format!("a count of {count} is too large")))? as usize,
                dense: dense.transpose()?,
                sparse: json.sparse.as_ref().map(|sparse| self.replacements(sparse, component)).transpose()?,
                unit: json.normalized.then_some(unit),
            })
        };
        open().map_err(|kind| within(format!("accessor {index}"), kind))
    }

    fn replacements<const N: usize>(
        &self,
        Sparse { count, indices, values, .. }: &Sparse,
        component: ComponentType,
    ) -> Outcome<(Elements<'_, 1>, Elements<'_, N>)> {
        let index_type = known(indices.component_type)?.0;
        Ok((
            self.elements(indices.buffer_view.value(), indices.byte_offset.0, count.0, index_type)?,
            self.elements(values.buffer_view.value(), values.byte_offset.0, count.0, component)?,
        ))
    }

    fn elements<const N: usize>(
        &self,
        index: usize,
        offset: u64,
        count: u64,
        component: ComponentType,
    ) -> Outcome<Elements<'_, N>> {
        let view = item(&self.root.buffer_views, "buffer view", index)?;
        let buffer = item(&self.buffers.data, "buffer", view.buffer.value())?;
        let bytes = stretch(buffer, view.byte_offset.unwrap_or_default().0, view.byte_length.0)
            .ok_or_else(|| invalid(format!("buffer view {index} reaches past its buffer's {} bytes", buffer.len())))?;

        let size = N * component.size();
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride != 0).unwrap_or(size);
        if stride < size {
            return Err(invalid(format!("its elements have {size} bytes, but are only {stride} apart")));
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let bytes = stretch(bytes, offset, length)
            .ok_or_else(|| invalid(format!("its {count} elements reach past the end of buffer view {index}")))?;
        Ok(Elements { bytes, count: count as usize, stride, component })
    }
}

impl<const N: usize> Accessor<'_, N> {
    pub fn get(&self, place: usize) -> Outcome<[f64; N]> {
        if place >= self.count {
            return Err(invalid(format!("accessor {} has no element {place}; it has {}", self.index, self.count)));
        }
        let replaced = self.sparse.as_ref().and_then(|(places, values)| Some(values.get(places.find(place)?)));
        let numbers = replaced.or_else(|| Some(self.dense.as_ref()?.get(place))).unwrap_or([0.0; N]);
        Ok(self.unit.map_or(numbers, |unit| numbers.map(|number| (number / unit).clamp(-1.0, 1.0))))
    }

    /// Whether it holds what can count: vertices, or a skin's joints.
    pub fn is_unsigned(&self) -> bool {
        use ComponentType::{U8, U16, U32};
        self.unit.is_none() && self.dense.as_ref().is_some_and(|dense| matches!(dense.component, U8 | U16 | U32))
    }

    /// Whether it has any numbers of its own. One that a compression would fill has none.
    pub fn has_data(&self) -> bool {
        self.dense.is_some() || self.sparse.is_some()
    }
}

impl<const N: usize> Elements<'_, N> {
    fn get(&self, place: usize) -> [f64; N] {
        from_fn(|part| {
            let bytes = &self.bytes[place * self.stride + part * self.component.size()..];
            match self.component {
                ComponentType::I8 => bytes[0].cast_signed().into(),
                ComponentType::U8 => bytes[0].into(),
                ComponentType::I16 => i16::from_le_bytes(from_fn(|at| bytes[at])).into(),
                ComponentType::U16 => u16::from_le_bytes(from_fn(|at| bytes[at])).into(),
                ComponentType::U32 => u32::from_le_bytes(from_fn(|at| bytes[at])).into(),
                ComponentType::F32 => f32::from_le_bytes(from_fn(|at| bytes[at])).into(),
            }
        })
    }
}

impl Elements<'_, 1> {
    /// Where `number` is among numbers that rise.
    fn find(&self, number: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle)[0] as usize).cmp(&number) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

fn stretch(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(offset.try_into().ok()?..)?.get(..length.try_into().ok()?)
}

fn known<T>(value: Checked<T>) -> Outcome<T> {
    if let Valid(value) = value { Ok(value) } else { Err(invalid("its type is not one that glTF has")) }
}
