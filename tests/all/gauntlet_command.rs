//! `ironroll gauntlet`.

use crate::support::{assert_mentions, ironroll, json, refusal, stdout};

#[test]
fn a_seed_gives_the_same_runs_on_any_number_of_threads_and_they_add_up() {
    let runs = "gauntlet --runs 2 --ai easy --difficulty brutal --seed 4".split(' ');
    let [totals, again] =
        ["1", "3"].map(|threads| json(ironroll().args(runs.clone()).env("RAYON_NUM_THREADS", threads)));
    assert_eq!(totals, again);
    let lost_at: Vec<_> = totals["lost_at"].as_array().unwrap().iter().map(|lost| lost.as_u64().unwrap()).collect();
    assert_eq!((lost_at.len(), lost_at.iter().sum::<u64>() + totals["cleared"].as_u64().unwrap()), (9, 2));
    assert_mentions(
        &stdout(ironroll().args(runs)),
        &["Seed 4. Difficulty: brutal.", "easy cleared 0 of 2 runs.", "3 (champion)"],
    );
}

#[test]
fn a_bad_option_is_named_with_what_is_allowed() {
    assert_mentions(&refusal(ironroll().args(["gauntlet", "--runs", "0"])), &["from 1 to 100,000", "\"0\""]);
    assert_mentions(&refusal(ironroll().args(["gauntlet", "--difficulty", "hard"])), &["gentle, standard, brutal"]);
}

#[test]
fn an_option_of_the_adventure_is_refused_elsewhere_and_so_is_an_edition_to_come() {
    assert_mentions(&refusal(ironroll().args(["gauntlet", "--difficulty", "mythic"])), &["mythic", "--road adventure"]);
    assert_mentions(
        &refusal(ironroll().args(["gauntlet", "--road", "adventure", "--edition", "99"])),
        &["no edition 99"],
    );
    assert_mentions(&refusal(ironroll().args(["gauntlet", "--road", "high"])), &["classic", "adventure", "\"high\""]);
}

#[test]
fn a_seed_gives_the_same_adventures_on_any_number_of_threads_and_they_add_up() {
    let runs = "gauntlet --road adventure --runs 4 --ai normal --seed 4".split(' ');
    let [totals, again] =
        ["1", "3"].map(|threads| json(ironroll().args(runs.clone()).env("RAYON_NUM_THREADS", threads)));
    assert_eq!(totals, again);
    let sum = |list: &str, key: &str| {
        totals[list].as_array().unwrap().iter().map(|it| it[key].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((sum("heroes", "runs"), sum("bands", "lost") + totals["cleared"].as_u64().unwrap()), (12, 4));
    assert_mentions(&stdout(ironroll().args(runs)), &["The Adventure, edition 1. Seed 4.", "normal cleared", "Heroes"]);
}
