//! The header: a magic number, the format, a checksum and the length. It is the same in every format.

use super::{LoadError, Loaded, Reader, Writer};
use alloc::vec::Vec;
use carom_math::RealSpace;

const HEADER: usize = 24;

/// What is saved.
#[derive(Clone, Copy)]
pub struct Content {
    magic: [u8; 8],
    name: &'static str,
    /// Its newest format, and the one that is written.
    format: u32,
}

impl Content {
    /// One shape.
    pub const SHAPE: Self = Self { magic: *b"caromshp", name: "shape", format: 1 };
    /// A world.
    pub const WORLD: Self = Self { magic: *b"caromwld", name: "world", format: 3 };

    /// A whole file, with what `write` writes.
    pub fn save<S: RealSpace>(self, write: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.raw(&[0; HEADER]);
        writer.raw(&space::<S>());
        write(&mut writer);
        let mut bytes = writer.finish();
        let (checksum, length) = (crc32fast::hash(&bytes[HEADER..]), bytes.len() as u64);
        let header = [&self.magic[..], &self.format.to_le_bytes(), &checksum.to_le_bytes(), &length.to_le_bytes()];
        bytes[..HEADER].copy_from_slice(&header.concat());
        bytes
    }

    /// Checks a file, and has `read` read all that `write` wrote.
    pub fn load<S: RealSpace, T>(self, bytes: &[u8], read: impl FnOnce(&mut Reader<'_>) -> Loaded<T>) -> Loaded<T> {
        if bytes.iter().zip(self.magic).any(|(&byte, magic)| byte != magic) {
            return Err(LoadError::NotSaved { expected: self.name });
        }
        let cut_short = |expected: u64| LoadError::CutShort { found: bytes.len() as u64, expected };
        let (header, rest) = bytes.split_at_checked(HEADER).ok_or(cut_short(HEADER as u64))?;
        let number = |field: &[u8]| field.iter().rfold(0, |number: u64, &byte| number << 8 | u64::from(byte));
        let (format, length) = (number(&header[8..12]) as u32, number(&header[16..]));
        let is_whole = u64::from(crc32fast::hash(rest)) == number(&header[12..16]);
        if format > self.format {
            return Err(LoadError::Newer { format, newest: self.format });
        } else if !is_whole && (bytes.len() as u64) < length {
            return Err(cut_short(length));
        } else if !is_whole || bytes.len() as u64 != length || format == 0 {
            return Err(LoadError::Altered);
        }
        let (mut reader, [dimension, bits]) = (Reader::new(bytes, HEADER, format), space::<S>());
        match reader.array()? {
            [found, _] if found != dimension => return Err(LoadError::OtherDimension { found, expected: dimension }),
            [_, found] if found != bits => return Err(LoadError::OtherPrecision { found, expected: bits }),
            _ => {}
        }
        let value = read(&mut reader)?;
        reader.require(reader.rest().is_empty(), "there are bytes after its end").map(|()| value)
    }
}

fn space<S: RealSpace>() -> [u8; 2] {
    [S::DIM as u8, 8 * size_of::<S::Scalar>() as u8]
}
