//! Cuts a replay off at its first round too many, so that refusing a huge one takes little time or memory.

use std::borrow::Cow;

use crate::rules::ROUND_LIMIT;
use crate::rules::melee::Encounter;

const MOST_IN_A_BATTLE: usize = ROUND_LIMIT as usize;
const MOST_IN_A_CHAIN: usize = MOST_IN_A_BATTLE * Encounter::MOST_FIGHTS;

/// The JSON with at most one round more than the rules allow. Checking it then names the first round that is wrong.
pub fn cut(json: &[u8]) -> Cow<'_, [u8]> {
    let outline = Outline::of(json);
    let cut = if outline.is_melee { outline.end_of_chain } else { outline.end_of_battle };
    match cut {
        Some(cut) => [&json[..cut], &json[outline.end_of_rounds.unwrap_or(json.len())..]].concat().into(),
        None => json.into(),
    }
}

/// What a glance at the brackets tells. Whether they make valid JSON is left to the parser.
#[derive(Default)]
struct Outline {
    is_melee: bool,
    /// The commas after the first round too many.
    end_of_battle: Option<usize>,
    end_of_chain: Option<usize>,
    end_of_rounds: Option<usize>,
}

impl Outline {
    fn of(json: &[u8]) -> Self {
        let (mut outline, mut depth, mut rounds) = (Self::default(), 0_usize, 0);
        // The latest key of the top-level object, and whether its value has begun.
        let (mut key, mut is_in_value): (&[u8], _) = (b"", false);
        let mut at = 0;
        while let Some(&byte) = json.get(at) {
            match (byte, depth) {
                (b'"', _) => {
                    let start = at + 1;
                    at = end_of_string(json, start);
                    match (depth, is_in_value) {
                        (1, false) => key = &json[start..at],
                        (1, true) if key == b"kind" => outline.is_melee = &json[start..at] == b"melee",
                        _ => {}
                    }
                }
                (b':' | b',', 1) => is_in_value = byte == b':',
                (b',', 2) if key == b"rounds" && outline.end_of_rounds.is_none() => {
                    rounds += 1;
                    outline.end_of_battle = outline.end_of_battle.or((rounds > MOST_IN_A_BATTLE).then_some(at));
                    outline.end_of_chain = outline.end_of_chain.or((rounds > MOST_IN_A_CHAIN).then_some(at));
                }
                (b'[' | b'{', _) => depth += 1,
                (b']' | b'}', _) => {
                    depth = depth.saturating_sub(1);
                    if depth == 1 && key == b"rounds" {
                        outline.end_of_rounds.get_or_insert(at);
                    }
                }
                _ => {}
            }
            at += 1;
        }
        outline
    }
}

/// Where the closing quotation mark is.
fn end_of_string(json: &[u8], mut at: usize) -> usize {
    while let Some(&byte) = json.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at.min(json.len())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    #[test]
    fn one_round_too_many_is_kept_and_so_is_all_the_rest_of_the_file() {
        let kept = |kind: &str, rounds: usize| {
            let round = json!({"rolls": [[1, 2], ["],\"{"]]});
            let file = json!({"a": {"rounds": [1, 2]}, "rounds": vec![round; rounds], "z": "rounds", "kind": kind});
            let cut: Value = serde_json::from_slice(&super::cut(file.to_string().as_bytes())).unwrap();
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
