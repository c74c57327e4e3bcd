//! What the Lab asks under a rulebook: remarks, knock-outs, remedies and curves.

use std::sync::Arc;

use super::knock_out::knock_out;
use super::tactical::{FeatureLayout, RulebookGame};
use super::*;
use crate::analysis::computer::Level;
use crate::analysis::party::{Culprit, KnockOut, Playable};
use crate::analysis::tactics::Practice;
use crate::analysis::{Chance, Progress, Question};
use crate::files::rulebook;
use crate::rules::rulebook::tests::{book, matchup};
use crate::rules::rulebook::{MAX_HEALTH, Matchup, PackedSlot, Rulebook, Selection};
use crate::rules::{Seed, Side};

fn ask<Q: Question>(question: &Q) -> Q::Answer {
    Progress::unwatched(|progress| question.answer(progress))
}

fn ember_road() -> Arc<Rulebook> {
    Arc::new(rulebook::parse(include_str!("../../../tests/cases/rulebooks/ember-road.toml"), "test").unwrap())
}

fn fight(book: &Arc<Rulebook>, teams: [&str; 2], first: Level) -> OddsOf {
    let selection = Selection { book: book.clone(), line_ups: teams.map(|team| book.line_up(team).unwrap()) };
    OddsOf::new(selection, [Some(first), Some(Level::Script)])
}

fn curve(book: &Arc<Rulebook>, teams: [&str; 2], levels: std::ops::RangeInclusive<u32>) -> CurveOf {
    let [party, enemy] = teams.map(|team| book.line_up(team).unwrap());
    let (values, levels) = (levels.map(f64::from).collect(), [None, Some(Level::Script)]);
    CurveOf { book: book.clone(), party, enemies: vec![enemy], axis: Axis::Level(Side::First), values, levels }
}

fn knock_out_with(tables: &str) -> KnockOut {
    let book = book(&format!("{tables}\n[characters]\nA = {{ skills = ['S'] }}\nB = {{ max_health = 10 }}"));
    let matchup = matchup(&book, ["A", "B"]);
    let [actor, target] = Side::BOTH.map(|side| PackedSlot::new(side, 0));
    knock_out(&matchup, &matchup.moves(actor)[0], target)
}

#[test]
fn a_knock_out_counts_misses_spread_strikes_and_shields() {
    let shares = |knock_out: KnockOut| [1, 2, 3].map(|hits| (knock_out.within(hits).share() * 216.0).round());
    let halves = knock_out_with("[formulas]\nattack = 'hit = chance(50); amount = power'\n[skills]\nS = { power = 5 }");
    assert_eq!((halves.within(1), shares(halves)), (Chance::Impossible, [0.0, 54.0, 108.0]));
    let dice = knock_out_with("[skills]\nS = { power = 'd6' }");
    assert_eq!((dice.within(10), dice.hits_for(0.5), shares(dice)), (Chance::Certain, Some(3), [0.0, 36.0, 135.0]));
    assert_eq!(shares(knock_out_with("[skills]\nS = { power = 'd6', times = 2 }"))[0], 36.0);
    let shielded = knock_out_with("[stats]\nmax_ward = 6\n[pools.ward]\nabsorbs = true\n[skills]\nS = { power = 5 }");
    assert_eq!(shielded.hits_for(0.5), Some(4));
}

#[test]
fn a_strike_that_reads_health_is_followed_hit_by_hit() {
    // It takes 5, 3, 1 and 1.
    let knock_out = knock_out_with("[skills]\nS = { power = 'ceil(b.health / 2)' }");
    assert_eq!([3, 4].map(|hits| knock_out.within(hits).share()), [0.0, 1.0]);
    assert!(knock_out.within(4).tries().is_some());
}

const DUEL: &str = "[skills]\nSlash = { power = '2d6' }\nTickle = { power = 1 }\nDance = { target = 'self' }\n\
    Bite = { power = '2d6' }\n[characters]\nA = { max_health = '10 + 10 * level', speed = 1, skills = ['Slash', 'Tickle', 'Dance'] }\n\
    B = { max_health = 24, skills = ['Bite'] }\n";

#[test]
fn a_verdict_names_the_useless_skill_and_the_best_one_only_in_a_close_fight() {
    let book = book(DUEL);
    let skill = |name| book.skill_names.find(name).unwrap();
    let mut fight = fight(&book, ["A", "B"], Level::Tactical);
    let remarks = ask(&fight).unwrap().remarks;
    assert!(remarks.contains(&Remark::NotWorthUsing { side: Side::First, skill: skill("Dance") }), "{remarks:?}");
    assert!(remarks.iter().any(|it| matches!(it, Remark::AlwaysBest { skill: best, .. } if *best == skill("Slash"))));
    assert!(!remarks.contains(&Remark::NotWorthUsing { side: Side::First, skill: skill("Slash") }));
    fight.selection.line_ups[Side::First].level = Some(12);
    let remarks = ask(&fight).unwrap().remarks;
    assert!(matches!(remarks[..], [Remark::PlayedSimply { .. }]), "{remarks:?}");
}

#[test]
fn an_enemy_is_unhurt_only_if_nothing_takes_its_health() {
    let book = book(
        "[types]\nFire = { Stone = 0 }\n[statuses]\nBurn = { each_round = { health = -1 } }\n[skills]\nHit = { power = 1 }\n\
         Flame = { power = 5, type = 'Fire' }\nEmber = { power = 5, type = 'Fire', effects = [{ give = 'Burn' }] }\n\
         [characters]\nA = { max_health = 9, skills = ['Flame'] }\nC = { max_health = 9, skills = ['Ember'] }\n\
         B = { types = ['Stone'], max_health = 20, skills = ['Hit'] }",
    );
    let remarks = |party| ask(&fight(&book, [party, "B"], Level::Script)).unwrap().remarks;
    assert_eq!([remarks("A"), remarks("C")], [vec![Remark::Unhurt(PackedSlot::new(Side::Second, 0))], vec![]]);
}

#[test]
fn a_win_is_charged_its_health_its_fallen_and_its_items() {
    let book = book(
        "[skills]\nHit = { power = 1 }\nBomb = { power = 10 }\nStomp = { power = 7, target = 'enemies' }\n[characters]\n\
         A = { max_health = 20, skills = ['Hit'] }\nFrail = { max_health = 5 }\nB = { max_health = 21, speed = 9, skills = ['Stomp'] }\n\
         [teams]\nT = { members = ['A', 'Frail'], items = { Bomb = 2 } }\nU = { members = ['A', 'A', 'Frail'], items = { Bomb = 2 } }",
    );
    let details = |team| ask(&fight(&book, [team, "B"], Level::Normal)).unwrap().findings.details;
    let (cost, [bomb, stomp]) = (details("U").win_cost().unwrap(), [1, 2]);
    assert_eq!((cost.health_left, cost.standing, cost.items), (12.0, 2.0, vec![(bomb, 2.0)]));
    let lost = details("T");
    assert_eq!(lost.win_cost(), None);
    assert_eq!(lost.culprits(Side::First).get(&Culprit::Skill(stomp)), Some(&(2 * lost.series.battles)));
}

#[test]
fn a_goal_changes_only_the_number_asked_for_and_nothing_that_both_sides_have() {
    let book = book(DUEL);
    let (character, number) = (book.character_names.find("B"), Some(Number::Stat(MAX_HEALTH)));
    let goal =
        Goal { fight: fight(&book, ["A", "B"], Level::Normal), target: 0.2, side: Side::Second, character, number };
    let advice = ask(&goal).unwrap();
    let [remedy] = &advice.remedies[..] else { panic!("{:?}", advice.remedies) };
    assert!((remedy.odds.series.score(Side::First) - 0.2).abs() <= 0.03);
    assert!(advice.tuner().changed(&remedy.adjustments).members[0].stats[MAX_HEALTH] > 24.0);
    let mirror = ask(&Goal { fight: fight(&book, ["B", "B"], Level::Normal), ..goal }).unwrap();
    assert!(mirror.remedies.iter().all(|remedy| remedy.adjustments.is_empty()));
}

#[test]
fn tactics_carried_past_a_new_skill_play_as_they_did() {
    // The Cleric learns Raise at level 5, and nothing else changes.
    let (book, progress, levels) = (ember_road(), Progress::default(), [Level::Tactical, Level::Script]);
    let mut teams = fight(&book, ["Heroes", "Boss"], Level::Tactical).selection.teams();
    let with = Contest::from(Matchup::of_accepted(&book, teams.clone()));
    teams[Side::First].members[2].skills.retain(|known| known.level < 5.0);
    let without = Contest::from(Matchup::of_accepted(&book, teams));
    let learnt = Practice::Brief.run(&RulebookGame::new(&without.0, levels), &progress).unwrap();
    let there = learnt.map(|side, weights| FeatureLayout::carry(weights, side, &without.0, &with.0));
    let back = there.map(|side, weights| FeatureLayout::carry(weights, side, &with.0, &without.0));
    let play =
        |tactics| without.series(&contest::Players::new(levels, Some(tactics)), 200, Seed(1), &progress).unwrap();
    assert_eq!(play(back), play(learnt));
}

#[test]
fn a_curve_agrees_with_the_verdicts_and_spends_its_battles_where_they_tell() {
    let (curve, progress) = (curve(&ember_road(), ["Heroes", "Boss"], 2..=8), Progress::default());
    let points = curve.answer(&progress).unwrap().unwrap().points.remove(0);
    assert!(progress.take_draft::<<CurveOf as Question>::Answer>().is_some());
    assert!(points.iter().all(|point| point.odds.series.margin() <= 0.02));
    let step = points.iter().position(|point| point.chance().share() > 0.3).unwrap();
    assert!(points[step].odds.series.battles > 2 * points[6].odds.series.battles);
    assert!(points[step].chance().share() > points[step].simply.unwrap().share() + 0.1);
    let selection = Selection { book: curve.book.clone(), line_ups: curve.line_ups(0, step) };
    let verdict = ask(&OddsOf::new(selection, curve.levels)).unwrap().findings.odds.win(Side::First).share();
    assert!((points[step].chance().share() - verdict).abs() < 0.04, "{:?} against {verdict}", points[step].chance());
}

#[test]
fn a_curve_knows_when_nothing_depends_on_level_and_what_holds_throughout() {
    let book = book(DUEL);
    let flat = ask(&curve(&book, ["B", "A"], 1..=4)).unwrap();
    assert!(flat.is_flat && flat.points[0].len() == 1);
    let along_health = Axis::Number { character: Some(1), number: Number::Stat(MAX_HEALTH) };
    let rising =
        ask(&CurveOf { axis: along_health, values: vec![20.0, 24.0, 28.0], ..curve(&book, ["A", "B"], 1..=1) });
    let Survey { is_flat: false, trends, .. } = rising.unwrap() else { panic!("it is flat") };
    assert!(trends.contains(&Trend::HardlyUsed { skill: 2, fights: 3 }), "{trends:?}");
    assert!(trends.contains(&Trend::AlwaysBest { character: 0, skill: 0, fights: 3 }));
}

#[test]
fn a_target_is_reached_from_or_up_to_a_step() {
    let rows = [[0.1, 0.9, 0.7, 0.9], [0.9, 0.8, 0.3, 0.1], [0.1, 0.9, 0.1, 0.1], [0.8; 4], [0.7; 4]];
    let expected = [Reach::From(3), Reach::UpTo(1), Reach::Sometimes, Reach::Always, Reach::Never];
    assert_eq!(rows.map(|row| Reach::of(&row, 0.8)), expected);
    assert_eq!(even_at(&[1.0, 3.0], &[0.25, 0.75]), Some(2.0));
}

#[test]
fn a_spike_stands_above_a_rising_list() {
    assert_eq!(spikes(&[1.0, 2.0, 3.0, 8.0, 4.0, 5.0, 6.0]), [3]);
    for levels in [&[1.0, 2.0, 3.0, 4.0, 5.0][..], &[3.0, 6.0, 9.0, 12.0], &[9.0, 1.0, 8.0, 2.0, 7.0], &[1.0, 9.0]] {
        assert!(spikes(levels).is_empty(), "{levels:?}");
    }
}
