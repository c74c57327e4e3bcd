//! Reads `5.0` as 5. Python, R and spreadsheets all write whole numbers that way at times.

/// JSON text with each whole number written as an integer, and padded so that errors name the right column.
pub fn as_integers(json: &str) -> String {
    let mut result = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(start) = rest.find(|c: char| c == '"' || c.is_ascii_digit()) {
        let (before, from_token) = rest.split_at(start);
        let length = if from_token.starts_with('"') { string_length(from_token) } else { number_length(from_token) };
        let (token, after) = from_token.split_at(length);
        result += before;
        match whole_number(token) {
            Some(number) => result += &format!("{number:<length$}"),
            None => result += token,
        }
        rest = after;
    }
    result + rest
}

/// The bytes up to and including the closing quotation mark.
fn string_length(text: &str) -> usize {
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => return index + 1,
            b'\\' => _ = bytes.next(),
            _ => {}
        }
    }
    text.len()
}

fn number_length(text: &str) -> usize {
    text.find(|c: char| !c.is_ascii_digit() && !".eE+-".contains(c)).unwrap_or(text.len())
}

/// The value of a number that has a point or an exponent, but no fraction.
fn whole_number(token: &str) -> Option<u64> {
    /// Past this, a float no longer holds every whole number.
    const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    /// Longer than any program writes a float.
    const LONGEST: usize = 64;
    if token.starts_with('"') || token.len() > LONGEST || !token.contains(['.', 'e', 'E']) {
        return None;
    }
    let number: f64 = serde_json::from_str(token).ok()?;
    (number.fract() == 0.0 && number < LARGEST_EXACT).then_some(number as u64)
}

#[cfg(test)]
mod tests {
    use super::as_integers;

    #[test]
    fn only_whole_numbers_outside_strings_change() {
        assert_eq!(as_integers(r#"[5.0, -2.00, 1e2, 2.5, 7, 1e99]"#), r#"[5  , -2   , 100, 2.5, 7, 1e99]"#);
        for untouched in [r#"{"Mk 2.0": "a \" 3.0 \\"}"#, r#""never closed 1.0\"#, "1.0.0", "5."] {
            assert_eq!(as_integers(untouched), untouched);
        }
    }
}
