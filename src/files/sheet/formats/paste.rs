//! Cells from the clipboard.
//!
//! A spreadsheet puts quotation marks round a copied cell only if it has a line break in it. Any others are its own.

use std::borrow::Cow;

/// The same cells, quoted as a file would have them.
pub fn pasted_as_file(text: &str) -> Cow<'_, str> {
    let first_line = text.lines().next().unwrap_or_default();
    let is_quoted_throughout = first_line.split('\t').all(|cell| cell.starts_with('"') && cell.ends_with('"'));
    if !text.contains('\t') || is_quoted_throughout || super::tree::is_json(text) {
        return text.into();
    }
    let (mut file, mut rest) = (String::with_capacity(text.len()), text);
    while !rest.is_empty() {
        let quoted = quoted_length(rest);
        let (cell, after) = rest.split_at(quoted.or_else(|| rest.find(SEPARATORS)).unwrap_or(rest.len()));
        if quoted.is_none() && cell.starts_with('"') {
            file += &format!("\"{}\"", cell.replace('"', "\"\""));
        } else {
            file += cell;
        }
        let (separator, after) = after.split_at(after.len().min(1));
        file += separator;
        rest = after;
    }
    file.into()
}

const SEPARATORS: [char; 3] = ['\t', '\r', '\n'];

/// The length of the cell that `text` starts with, if the spreadsheet quoted it.
fn quoted_length(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('"')?;
    let mut length = 0;
    loop {
        // A tab cannot be typed into a cell, so one means that this quotation mark was never an opening one.
        length += inside[length..].find(['"', '\t'])?;
        let after = inside[length..].strip_prefix('"')?;
        if !after.starts_with('"') {
            let ends_cell = after.is_empty() || after.starts_with(SEPARATORS);
            let needed_quotes = inside[..length].contains(['\n', '\r', '"']);
            return (ends_cell && needed_quotes).then_some(length + 2);
        }
        length += 2;
    }
}
