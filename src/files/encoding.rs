//! Bytes as text, whichever program saved them.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, IBM866, ISO_8859_5, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, with a note if its encoding had to be guessed.
pub fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Option<String>), &'static str> {
    // Without a mark, UTF-16 gives itself away by the zero halves of its ASCII characters.
    let zeros_at = |start: usize| bytes.iter().take(400).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None if zeros_at(1) > 2 + 2 * zeros_at(0) => (UTF_16LE, 0),
        None if zeros_at(0) > 2 + 2 * zeros_at(1) => (UTF_16BE, 0),
        None => (legacy_encoding(bytes).unwrap_or(UTF_8), 0),
    };
    let mut text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .ok_or("its text is damaged, or mixes encodings. Save it again as CSV UTF-8")?;
    if text.trim_end_matches('\0').contains('\0') {
        return Err("it is neither a workbook nor text");
    }
    const PADDING: [char; 2] = ['\0', '\u{1a}'];
    if text.ends_with(PADDING) {
        text = text.trim_end_matches(PADDING).to_owned().into();
    }
    let note = (![UTF_8, UTF_16LE, UTF_16BE].contains(&encoding)).then(|| {
        let name = encoding.name().replace("windows", "Windows");
        format!("The file is not UTF-8, so it was read as {name}: check any accented or non-Latin names")
    });
    Ok((text, note))
}

/// `None` for UTF-8, even if it is damaged.
fn legacy_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    /// Detection is slow, and this much settles it.
    const SAMPLE: usize = 1 << 16;
    /// Without a Western domain as a hint, one short Windows-1252 file in ten is taken for another Latin encoding.
    const WESTERN: &[u8] = b"uk";
    str::from_utf8(bytes).err()?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (sample, rest) = bytes.split_at(bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE));
    detector.feed(sample, rest.is_empty());
    let guess = detector.guess(Some(WESTERN), Utf8Detection::Deny);
    // Spreadsheets seldom save these two, and symbols such as `•••` or `€€` look like words in them.
    let guess = if [IBM866, ISO_8859_5].contains(&guess) { WINDOWS_1252 } else { guess };

    // Some legacy text passes for UTF-8 by chance: seldom in Windows-1252, and more often in other scripts.
    let valid: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let invalid = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    (invalid > if guess == WINDOWS_1252 { 4 * valid } else { valid }).then_some(guess)
}
