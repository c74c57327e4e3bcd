//! Numbers as people write them, turned into the plain spelling that the rules read.

/// What the numbers of a sheet show about its decimal mark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Marks {
    point_is_decimal: bool,
    comma_is_decimal: bool,
}

/// Drops the spaces and apostrophes that group thousands, if they do so in threes.
fn compact(text: &str) -> String {
    let groups: Vec<_> =
        text.trim_start_matches(['\'', '+']).split([' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’']).collect();
    let starts_with_three_digits = |group: &&str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    if groups.len() == 1 || groups[0].len() <= 3 && groups[1..].iter().all(starts_with_three_digits) {
        groups.concat()
    } else {
        text.to_owned()
    }
}

/// The digits around the last point or comma, and that mark.
fn around_mark(text: &str) -> Option<(&str, char, &str)> {
    let at = text.rfind(['.', ','])?;
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_numeric = before.bytes().all(|byte| byte.is_ascii_digit() || b".,".contains(&byte))
        && after.bytes().all(|byte| byte.is_ascii_digit());
    is_numeric.then_some((before, char::from(text.as_bytes()[at]), after))
}

/// Whether the mark in a number such as `1,200` could be separating thousands.
fn could_group(before: &str, after: &str) -> bool {
    after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0') && !before.contains(['.', ','])
}

impl Marks {
    /// Learns from one number.
    pub fn observe(&mut self, text: &str, is_percentage: bool) {
        let text = compact(text.trim_end_matches(|c: char| c == '%' || c.is_whitespace()));
        let Some((before, mark, after)) = around_mark(&text) else { return };
        let point_is_decimal = match (is_percentage || !could_group(before, after), mark) {
            (true, mark) => mark == '.',
            // Only thousands make a whole number of `1,200`.
            (false, ',') if after != "000" => true,
            (false, _) => return,
        };
        *(if point_is_decimal { &mut self.point_is_decimal } else { &mut self.comma_is_decimal }) = true;
    }

    /// The plain spelling of a whole number. Anything else comes back for the rules to refuse.
    pub fn whole(self, written: &str) -> Result<String, String> {
        let text = compact(written);
        if text.contains(['e', 'E']) {
            return Ok(text.replace(',', ".").parse::<f64>().map_or(text, |number| number.to_string()));
        }
        let Some((before, mark, after)) = around_mark(&text) else { return Ok(text) };
        let is_round = after.bytes().all(|digit| digit == b'0');
        if !could_group(before, after) {
            let other_mark = if mark == '.' { ',' } else { '.' };
            let ungrouped = match before.split_once(other_mark) {
                Some((thousands, rest)) if could_group(thousands, rest) => format!("{thousands}{rest}"),
                _ => before.to_owned(),
            };
            return Ok(if is_round && !ungrouped.contains(['.', ',']) { ungrouped } else { written.to_owned() });
        }
        let thousands = format!("{before}{after}");
        match (mark, self.point_is_decimal, self.comma_is_decimal) {
            (',', _, comma_is_decimal) if !is_round || !comma_is_decimal => Ok(thousands),
            ('.', false, true) => Ok(thousands),
            ('.', true, false) => Ok(if is_round { before } else { written }.to_owned()),
            _ => {
                let small = format!("{before}.{after}");
                let small = small.trim_end_matches('0').trim_end_matches('.');
                Err(format!(
                    "{written:?} is ambiguous: it may be {small} or {thousands}, and the rest of the file does not settle which. Write it without the \"{mark}\""
                ))
            }
        }
    }

    /// Like [`Self::whole`], for a number that may be negative.
    pub fn signed(self, written: &str) -> Result<String, String> {
        match written.trim_start_matches('\'').strip_prefix(['-', '−']) {
            Some(size) => self.whole(size).map(|size| format!("-{size}")),
            None => self.whole(written),
        }
    }

    /// Like [`Self::whole`], but dice such as `4d6+15` are left for the rules to read.
    pub fn dice(self, written: &str) -> Result<String, String> {
        let is_notation =
            written.trim_start_matches(['\'', '+']).contains(['d', 'D', '+']) && !written.contains(['e', 'E']);
        if is_notation { Ok(written.to_owned()) } else { self.whole(written) }
    }
}

/// The value of a number in a percentage column, and whether it has a `%`. There a comma is always decimal.
pub fn percentage(written: &str) -> Option<(f64, bool)> {
    let number = written.trim_matches(|c: char| c == '%' || c == '\'' || c.is_whitespace());
    let value = number.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())?;
    (written.matches('%').count() <= 1).then_some((value, written.contains('%')))
}
