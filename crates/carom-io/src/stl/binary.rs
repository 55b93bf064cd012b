//! Binary STL: 80 bytes of any text, a count, and a record for each triangle.

use std::array::from_fn;

use crate::{Object, ReadErrorKind};

const HEADER: usize = 84;

/// A normal, three corners and two bytes of color.
const RECORD: usize = 50;

/// Whether the file is exactly as long as its count says. The first word tells nothing: many begin with `solid`.
pub(super) fn fits(bytes: &[u8]) -> bool {
    split(bytes).is_some_and(|(count, records)| count as u64 * RECORD as u64 == records.len() as u64)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Object, ReadErrorKind> {
    let (stated, rest) = split(bytes).ok_or(ReadErrorKind::NoTriangles)?;
    let (records, remainder) = rest.as_chunks::<RECORD>();
    let is_padding = |spare: &[[u8; RECORD]]| spare.as_flattened().iter().all(|&byte| byte <= b' ');
    let records = match records.split_at_checked(stated) {
        Some((counted, spare)) if is_padding(spare) => counted,
        // A program that writes to a pipe cannot go back to fill in the count.
        _ if stated == 0 && remainder.is_empty() => records,
        _ => return Err(ReadErrorKind::TriangleCount { stated, found: records.len() }),
    };

    let mut vertices = Vec::with_capacity(3 * records.len());
    for record in records {
        let numbers = record.as_chunks().0;
        vertices.extend([1, 2, 3].map(|corner| from_fn(|axis| f32::from_le_bytes(numbers[3 * corner + axis]).into())));
    }
    if let Some(number) = vertices.as_flattened().iter().find(|number: &&f64| !number.is_finite()) {
        return Err(ReadErrorKind::NotANumber(number.to_string()));
    }
    let triangles = (0..records.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
    Ok(Object { vertices, triangles, ..Object::default() })
}

fn split(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (&[.., a, b, c, d], records) = bytes.split_first_chunk::<HEADER>()?;
    Some((u32::from_le_bytes([a, b, c, d]) as usize, records))
}
