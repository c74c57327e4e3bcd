//! Bytes as text, whichever program saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text of a file, with a note if its encoding had to be assumed.
pub fn decode(bytes: &[u8]) -> Result<(String, Option<&'static str>), &'static str> {
    // Without a mark, UTF-16 gives itself away by the zero halves of its ASCII characters.
    let zeros_at = |start: usize| bytes.iter().take(400).skip(start).step_by(2).filter(|&&byte| byte == 0).count();
    let (encoding, mark) = match Encoding::for_bom(bytes) {
        Some(marked) => marked,
        None if zeros_at(1) > 2 + 2 * zeros_at(0) => (UTF_16LE, 0),
        None if zeros_at(0) > 2 + 2 * zeros_at(1) => (UTF_16BE, 0),
        // Accented capitals before punctuation can pass for UTF-8, but not as often as they fail to.
        None if is_mostly_not_utf8(bytes) => (WINDOWS_1252, 0),
        None => (UTF_8, 0),
    };
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .ok_or("its text is damaged, or mixes encodings. Save it again as CSV UTF-8")?;
    if text.trim_end_matches('\0').contains('\0') {
        return Err("it is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252");
    }
    let note = (encoding == WINDOWS_1252)
        .then_some("The file is not UTF-8, so it was read as Windows-1252: check any accented names");
    Ok((text.trim_end_matches(['\0', '\u{1a}']).to_owned(), note))
}

fn is_mostly_not_utf8(bytes: &[u8]) -> bool {
    if str::from_utf8(bytes).is_ok() {
        return false;
    }
    let valid: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count() > 4 * valid
}
