//! The text after a link's `#`: `ir`, the version and a dot, and then a CRC-32 and DEFLATE data, in URL-safe Base64.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::{GeneralPurpose, general_purpose};
use flate2::read::ZlibEncoder;
use flate2::{Compress, Compression, Crc, Decompress, FlushDecompress, Status};

use crate::files::disk::MEGABYTE;
use crate::rules::grouped;

const VERSION: u64 = 1;
/// What the data may refer back to, which halves a small link. It is part of the version, and never changes.
const DICTIONARY: &[u8] = include_bytes!("../../../assets/link-dictionary-1.txt");
/// Longer ones are cut short by too many of the programs that they pass through.
const MOST_CHARACTERS: usize = 32_000;
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::URL_SAFE, general_purpose::NO_PAD.with_decode_allow_trailing_bits(true));

/// What a code travels in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carrier {
    Link,
    File,
}

impl Carrier {
    /// The limit on what it unpacks to.
    pub const fn megabytes(self) -> u64 {
        match self {
            Self::Link => 2,
            Self::File => 64,
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LinkError {
    #[error("it has no code of Ironroll's after a #. It may have been cut short: ask for all of it")]
    NoCode,
    #[error("it has been cut short. Ask for all of it")]
    CutShort,
    #[error("some of its characters have been changed or lost. Ask for it again")]
    Damaged,
    #[error("it has version {0}, and this Ironroll reads up to version {VERSION}. It needs a newer Ironroll")]
    Newer(u64),
    #[error("it unpacks to more than the limit of {} MB", grouped(*.0))]
    TooLarge(u64),
    #[error("what it holds cannot be used: {0}")]
    Contents(String),
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

/// The code for some bytes, and what is needed to carry it.
pub fn pack(bytes: &[u8]) -> Result<(String, Carrier), LinkError> {
    let fits = |carrier: Carrier| bytes.len() as u64 <= carrier.megabytes() * MEGABYTE;
    if !fits(Carrier::File) {
        return Err(LinkError::TooLarge(Carrier::File.megabytes()));
    }
    let (mut compress, mut packed) = (Compress::new(Compression::best(), false), checksum(bytes).to_vec());
    let primed = compress.set_dictionary(DICTIONARY).map_err(io::Error::other);
    let written = primed.and_then(|_| ZlibEncoder::new_with_compress(bytes, compress).read_to_end(&mut packed));
    written.map_err(|error| LinkError::Contents(error.to_string()))?;
    let code = format!("ir{VERSION}.{}", BASE64.encode(packed));
    let carrier = if fits(Carrier::Link) && code.len() <= MOST_CHARACTERS { Carrier::Link } else { Carrier::File };
    Ok((code, carrier))
}

/// The version and what follows it, from a code alone or from any text with a link in it.
fn find(text: &str) -> Option<(u64, &str)> {
    let alone = text.trim_start_matches(|it: char| !it.is_alphanumeric());
    [alone].into_iter().chain(text.match_indices('#').map(|(place, _)| &text[place + 1..])).find_map(|start| {
        let numbered = start.strip_prefix("ir")?;
        let (version, rest) = numbered.split_at(numbered.find(|it: char| !it.is_ascii_digit())?);
        Some((version.parse().ok()?, rest.strip_prefix('.')?))
    })
}

/// Whether some text is meant as a link or a code, even if it is not a good one.
pub fn is_link(text: &str) -> bool {
    let is_address = ["http://", "https://"].iter().any(|scheme| text.trim().starts_with(scheme));
    find(text).is_some() || is_address && !text.trim().contains(char::is_whitespace)
}

/// A link may have been wrapped over lines, and whatever follows its end is ignored.
pub fn unpack(text: &str, carrier: Carrier) -> Result<Vec<u8>, LinkError> {
    let (version, rest) = find(text).ok_or(LinkError::NoCode)?;
    if version != VERSION {
        return Err(if version > VERSION { LinkError::Newer(version) } else { LinkError::Damaged });
    }
    let is_digit = |it: &u8| it.is_ascii_alphanumeric() || b"-_".contains(it);
    let mut digits: Vec<_> = rest.bytes().filter(|it| !it.is_ascii_whitespace()).take_while(is_digit).collect();
    // One digit alone is less than a byte.
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let packed = BASE64.decode(digits).map_err(|_| LinkError::Damaged)?;
    let (stated, data) = packed.split_first_chunk().ok_or(LinkError::CutShort)?;

    let limit = (carrier.megabytes() * MEGABYTE) as usize;
    // DEFLATE packs at most 1,032 to 1. A page would never give back room that was not needed.
    let room = data.len().saturating_mul(1032).min(limit) + 1;
    let (mut decompress, mut bytes) = (Decompress::new(false), Vec::with_capacity(room));
    decompress.set_dictionary(DICTIONARY).map_err(|_| LinkError::Damaged)?;
    match decompress.decompress_vec(data, &mut bytes, FlushDecompress::None) {
        _ if bytes.len() > limit => Err(LinkError::TooLarge(carrier.megabytes())),
        Ok(Status::StreamEnd) if checksum(&bytes) == *stated => Ok(bytes),
        Ok(Status::Ok | Status::BufError) => Err(LinkError::CutShort),
        Ok(Status::StreamEnd) | Err(_) => Err(LinkError::Damaged),
    }
}
