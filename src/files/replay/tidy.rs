//! Two edits to a replay's JSON before it is read. They are made in the text, so that errors name the file's own lines.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::rules::ROUND_LIMIT;
use crate::rules::melee::Encounter;

/// The JSON with at most one round more than the rules allow, so that refusing a huge file takes little time or memory.
pub fn without_surplus_rounds(json: &str) -> serde_json::Result<Cow<'_, str>> {
    #[derive(Deserialize)]
    #[serde(expecting = "an object")]
    struct Outline<'a> {
        #[serde(borrow)]
        kind: Option<&'a RawValue>,
        rounds: Option<&'a RawValue>,
    }
    let Outline { kind, rounds } = serde_json::from_str(json)?;
    let fights = if kind.is_some_and(|kind| kind.get() == r#""melee""#) { Encounter::MOST_FIGHTS } else { 1 };
    let rounds = rounds.map_or("", RawValue::get);
    Ok(match items(rounds).nth(ROUND_LIMIT as usize * fights) {
        Some(last) => [&json[..end_of(last, json)], &json[end_of(rounds, json) - 1..]].concat().into(),
        None => json.into(),
    })
}

/// The JSON with `5.0` as `5  `. Python, R and spreadsheets all write whole numbers that way at times.
pub fn with_integers(json: &str) -> String {
    /// Deeper than any whole number in a replay. Each level is another pass over the text.
    const DEPTH: u32 = 10;
    let (mut result, mut copied) = (String::with_capacity(json.len()), 0);
    find_whole_floats(json.trim(), DEPTH, &mut |written, number| {
        let end = end_of(written, json);
        let padding = " ".repeat(written.len().saturating_sub(number.len()));
        result.extend([&json[copied..end - written.len()], number, &padding]);
        copied = end;
    });
    result + &json[copied..]
}

fn find_whole_floats(value: &str, depth: u32, found: &mut impl FnMut(&str, &str)) {
    /// Past this, a float no longer holds every whole number.
    const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    if !value.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'.' | b'e' | b'E'])) {
        return;
    }
    match serde_json::from_str::<f64>(value) {
        Ok(number) if number.fract() == 0.0 && number.abs() < LARGEST_EXACT => {
            found(value, &(number as i64).to_string())
        }
        _ if depth > 0 => items(value).for_each(|item| find_whole_floats(item, depth - 1, found)),
        _ => {}
    }
}

/// The items of a list, or the keys and values of an object, one at a time.
fn items(value: &str) -> impl Iterator<Item = &str> {
    let mut rest = if value.starts_with(['[', '{']) { value } else { "" };
    std::iter::from_fn(move || {
        let item = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest.get(1..)?)).ok()?.get();
        rest = value[end_of(item, value)..].trim_start();
        Some(item)
    })
}

/// Where `part`, which is a slice of `whole`, ends in it.
fn end_of(part: &str, whole: &str) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr() + part.len()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    #[test]
    fn only_whole_numbers_outside_strings_change() {
        assert_eq!(with_integers(r#"[5.0, -2.00, 1e2, 2.5, 7, 1e99]"#), r#"[5  , -2   , 100, 2.5, 7, 1e99]"#);
        assert_eq!(with_integers(" {\"a\" : [[], {\"b\":1E4}\n,2.0 ] }"), " {\"a\" : [[], {\"b\":10000}\n,2   ] }");
        let deep = format!("{}1.0{}", "[".repeat(100_000), "]".repeat(100_000));
        for untouched in [r#"{"Mk 2.0": "a \" 3.0 \\"}"#, r#""never closed 1.0\"#, "1.0.0", "5.", "[5.]", &deep] {
            assert_eq!(with_integers(untouched), untouched);
        }
    }

    #[test]
    fn one_round_too_many_is_kept_and_so_is_all_the_rest_of_the_file() {
        let kept = |kind: &str, rounds: usize| {
            let round = json!({"rolls": [[1, 2], ["],\"{"]]});
            let file = json!({"a": {"rounds": [1, 2]}, "rounds": vec![round; rounds], "z": "rounds", "kind": kind});
            let cut: Value = serde_json::from_str(&without_surplus_rounds(&file.to_string()).unwrap()).unwrap();
            assert_eq!((&cut["a"], &cut["z"]), (&file["a"], &file["z"]));
            cut["rounds"].as_array().unwrap().len()
        };
        assert_eq!(
            [10_000, 10_001, 10_002, 12_000].map(|rounds| kept("duel", rounds)),
            [10_000, 10_001, 10_001, 10_001]
        );
        assert_eq!(kept("melee", 12_000), 12_000);
    }
}
