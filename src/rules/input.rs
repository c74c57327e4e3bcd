//! The one way that a bad value is refused, whether it came from a form, a file or a flag.

/// A value that the rules do not allow. Its message names the value and what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be {allowed}, not {found}")]
pub struct InputError {
    what: String,
    allowed: String,
    found: String,
}

impl InputError {
    pub(crate) fn new(what: impl Into<String>, allowed: impl Into<String>, value: &str) -> Self {
        Self { what: what.into(), allowed: allowed.into(), found: quoted(value) }
    }
}

/// Quotes a value so that it is safe to print: short, and with control characters spelled out.
fn quoted(value: &str) -> String {
    const LONGEST: usize = 60;
    if value.is_empty() {
        return "empty".to_owned();
    }
    let mut shown = String::new();
    for character in value.chars().take(LONGEST) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    let cut = if value.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("\"{shown}{cut}\"")
}

/// Finds the option that `text` names, ignoring letter case, spaces, hyphens and underscores.
pub(crate) fn choose<T: Copy>(
    what: &str,
    text: &str,
    options: &[T],
    key: impl Fn(T) -> &'static str,
) -> Result<T, InputError> {
    let plain = |text: &str| text.replace([' ', '-', '_'], "").to_lowercase();
    let wanted = plain(text.trim());
    options.iter().copied().find(|&option| plain(key(option)) == wanted).ok_or_else(|| {
        let keys: Vec<_> = options.iter().map(|&option| key(option)).collect();
        InputError::new(what, format!("one of {}", keys.join(", ")), text.trim())
    })
}

/// Writes a whole number with commas between the thousands.
pub(crate) fn grouped(number: impl Into<u64>) -> String {
    let mut text = number.into().to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// The digits and the rest of `3xGoblin` or `3× Goblin`.
pub(crate) fn split_copies(text: &str) -> Option<(&str, &str)> {
    let (digits, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    rest.strip_prefix(['x', 'X', '×']).filter(|_| !digits.is_empty()).map(|rest| (digits, rest))
}

/// Deserialises a list that must have from `LEAST` to `MOST` items.
pub(super) fn sized<'de, D, T, const LEAST: usize, const MOST: usize>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de>,
{
    let items: Vec<T> = serde::Deserialize::deserialize(deserializer)?;
    let refusal = serde::de::Error::invalid_length(items.len(), &format!("{LEAST} to {MOST} items").as_str());
    (LEAST..=MOST).contains(&items.len()).then_some(items).ok_or(refusal)
}
