//! The bytes of a file's buffers: inside it, or in files beside it. Never from a network.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::Buffer;
use percent_encoding::percent_decode_str;

use super::{Outcome, invalid, within};
use crate::error::quote;
use crate::{ReadErrorKind, file};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

pub(super) struct Buffers<'a> {
    pub data: Vec<Cow<'a, [u8]>>,
    /// Those that were opened.
    pub files: Vec<PathBuf>,
}

impl<'a> Buffers<'a> {
    pub fn load(
        buffers: &[Buffer],
        mut binary: Option<Cow<'a, [u8]>>,
        folder: Option<&Path>,
        outside_files: bool,
    ) -> Outcome<Self> {
        let total = buffers.iter().fold(0, |sum: u64, buffer| sum.saturating_add(buffer.byte_length.0));
        ReadErrorKind::check_count("bytes in its buffers", total, crate::limits::MAX_BYTES)?;

        let (mut data, mut files) = (Vec::new(), Vec::new());
        for (index, Buffer { uri, byte_length, .. }) in buffers.iter().enumerate() {
            let mut load = || {
                let bytes: Cow<'a, [u8]> = match uri.as_deref() {
                    // A buffer that only a compression would fill has no data, and is an error only if it is used.
                    None => return Ok(binary.take().unwrap_or_default()),
                    Some(uri) if uri.starts_with("data:") => decode(uri)?.into(),
                    Some(uri) => {
                        let path = locate(uri, folder, outside_files)?;
                        let bytes = file::load_start(&path, byte_length.0).map_err(|error| unreadable(uri, error))?;
                        files.push(path);
                        bytes.into()
                    }
                };
                match bytes.len() as u64 {
                    found if found >= byte_length.0 => Ok(bytes),
                    found => Err(invalid(format!("it should have {} bytes, but has {found}", byte_length.0))),
                }
            };
            data.push(load().map_err(|kind| within(format!("buffer {index}"), kind))?);
        }
        Ok(Self { data, files })
    }
}

fn decode(uri: &str) -> Outcome<Vec<u8>> {
    match uri.split_once(',') {
        Some((kind, data)) if kind.ends_with(";base64") => {
            let data: Cow<'_, [u8]> = percent_decode_str(data).into();
            BASE64.decode(data).map_err(|error| invalid(format!("its base64 is broken: {error}")))
        }
        _ => Err(invalid(format!("its data must be base64, but is {}", quote(uri)))),
    }
}

fn locate(uri: &str, folder: Option<&Path>, outside_files: bool) -> Outcome<PathBuf> {
    let [decoded, raw] = [&*percent_decode_str(uri).decode_utf8_lossy(), uri].map(|it| it.replace('\\', "/"));
    // One letter before a colon is a drive. Two slashes begin a host's name, which Windows would call.
    let scheme = decoded.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains('/'));
    if scheme.is_some_and(|scheme| scheme.len() > 1) || decoded.starts_with("//") {
        return Err(ReadErrorKind::Url(uri.to_owned()));
    }
    let outside = || ReadErrorKind::OutsideFolder(uri.to_owned());
    let Some(folder) = folder else {
        return Err(invalid(format!("it is in the file {}, so the model must be read by its path", quote(uri))));
    };
    // This comes before any look at the disk, so that an error does not tell which files exist.
    if !outside_files && (scheme.is_some() || climbs_out(&decoded) || climbs_out(&raw)) {
        return Err(outside());
    }

    // Some exporters do not escape a `%` in a name.
    let found = folder.join(decoded).canonicalize().or_else(|_| folder.join(raw).canonicalize());
    let path = found.map_err(|error| unreadable(uri, error))?;
    if !outside_files && !path.starts_with(folder.canonicalize().map_err(ReadErrorKind::Io)?) {
        return Err(outside());
    }
    // A pipe or a device might never end.
    if path.is_file() { Ok(path) } else { Err(unreadable(uri, "it is not a plain file")) }
}

fn climbs_out(path: &str) -> bool {
    let depth = Path::new(path).components().try_fold(0_usize, |depth, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    depth.is_none()
}

fn unreadable(uri: &str, cause: impl std::fmt::Display) -> ReadErrorKind {
    invalid(format!("cannot read {}: {cause}", quote(uri)))
}
