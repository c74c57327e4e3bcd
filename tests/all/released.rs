//! What the released program printed must still be printed. Fields may be added.

use serde_json::Value;

use crate::support::{cases, ironroll, json};

/// Odds are sums of floats, whose last digits depend on the order of adding.
const TOLERANCE: f64 = 1e-9;

#[track_caller]
fn assert_contains(actual: &Value, released: &Value, path: &str) {
    match (actual, released) {
        (Value::Object(actual), Value::Object(released)) => {
            for (key, value) in released {
                let found = actual.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone"));
                assert_contains(found, value, &format!("{path}.{key}"));
            }
        }
        (Value::Array(actual), Value::Array(released)) => {
            assert_eq!(actual.len(), released.len(), "the length of {path}");
            for (index, (found, value)) in actual.iter().zip(released).enumerate() {
                assert_contains(found, value, &format!("{path}[{index}]"));
            }
        }
        (Value::Number(actual), Value::Number(released)) if released.is_f64() => {
            let difference = actual.as_f64().unwrap() - released.as_f64().unwrap();
            assert!(difference.abs() <= TOLERANCE, "{path} is {actual}, and was {released}");
        }
        _ => assert_eq!(actual, released, "{path}"),
    }
}

/// Runs each command in a folder that holds its `files`.
fn assert_still_printed(file: &str) {
    for case in cases(file) {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in case["files"].as_object().into_iter().flatten() {
            std::fs::write(folder.path().join(name), text.as_str().unwrap()).unwrap();
        }
        let arguments: Vec<_> = case["command"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let printed = json(ironroll().current_dir(folder.path()).args(&arguments));
        assert_contains(&printed, &case["prints"], &arguments.join(" "));
    }
}

#[test]
fn released_commands_print_what_they_did() {
    assert_still_printed("released.json");
}

#[test]
fn released_seeds_of_tactical_the_gauntlet_and_tournaments_give_what_they_did() {
    assert_still_printed("released-5e0677d.json");
}
