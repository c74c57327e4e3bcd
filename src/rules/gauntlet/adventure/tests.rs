//! The Adventure's content, its map and its steps.

use std::collections::BTreeSet;

use super::*;
use crate::analysis::computer::Level;
use crate::analysis::next_orders::{OrdersFor, Position};
use crate::analysis::{Progress, Question};
use crate::files::built_in::adventure as content;
use crate::files::gauntlet::Career;
use crate::files::store::Document;
use crate::rules::Side;
use crate::rules::gauntlet::Difficulty;
use crate::rules::rulebook::{MOST_LEVEL, Order, PackedSlot};

pub fn run_of(seed: u64, difficulty: Difficulty) -> Run {
    Run::new(content(), Setup::drawn(content(), Seed(seed), difficulty))
}

/// Takes the first way or card, or fights a round at this level.
pub fn go_on(run: &mut Run, level: Level) {
    let step = match run.phase() {
        Phase::Travelling => Step::Go(run.ways()[0].lane),
        Phase::Choosing(offer) => {
            offer.cards.iter().position(|it| it.can_be_taken_by(&run.company)).map_or(Step::Leave, Step::Take)
        }
        Phase::Fighting(Fight { battle, .. }) => {
            let position = Position::Rulebook(battle.matchup.selection(), battle.state.clone());
            let question =
                OrdersFor { position, side: Side::First, levels: [level, Level::Script], seed: battle.seed.unwrap() };
            Step::Round(battle.matchup.given(&Progress::unwatched(|progress| question.answer(progress))))
        }
        Phase::Over => panic!("the run is over"),
    };
    assert!(run.step(step));
}

pub fn played_until(mut run: Run, level: Level, is_there: impl Fn(&Run) -> bool) -> Run {
    while !is_there(&run) {
        go_on(&mut run, level);
    }
    run
}

#[test]
fn the_road_names_only_what_its_rulebook_has_and_everything_is_described() {
    let (content, book) = (content(), &content().book);
    let company = Company { relics: (0..content.relics.len()).collect(), ..Company::new(content, &[0, 1, 2]) };
    for hero in (0..content.heroes.len()).map(|hero| book.member(content.hero(hero), Some(MOST_LEVEL))) {
        assert!(hero.skills.len() == 6 && hero.skills.iter().all(|it| it.skill.text.is_some()), "{}", hero.name);
        assert!(book.text_of(hero.character).is_some() && hero.statuses.len() == 1, "{}", hero.name);
    }
    assert!(book.statuses.iter().all(|status| status.text.is_some()));
    assert!(content.trainings.iter().all(|it| book.names.stats.find(&it.stat).is_some()));
    assert!(content.potions.iter().all(|name| book.skill_names.find(name).is_some()));
    assert!(content.relics.iter().flat_map(|it| &it.needs).all(|name| book.names.statuses.find(name).is_some()));
    assert!(content.relics.iter().all(|it| content.colors.contains_key(&it.color)));
    let mut enemies = BTreeSet::new();
    for act in &content.acts {
        enemies.extend(content.enemies_of(act));
        assert!(act.bosses.keys().all(|name| content.entrances.contains_key(name)));
        for name in act.fights.keys().chain(act.elites.keys()).chain(act.bosses.keys()) {
            let band = Band { team: book.team_names.find(name).unwrap(), strength: 100 };
            let matchup = run_of(1, Difficulty::Mythic).selection(&company, band).matchup().unwrap();
            assert!(matchup.has_intentions(), "{name}");
        }
    }
    assert!(enemies.iter().all(|&enemy| book.text_of(enemy).is_some()));
    let bosses: usize = content.acts.iter().map(|act| act.bosses.len()).sum();
    assert!(content.heroes.len() >= 8 && content.relics.len() >= 24 && bosses >= 6 && enemies.len() >= 24 + bosses);
}

#[test]
fn every_stop_can_be_reached_and_every_path_has_twelve_fights_with_no_band_twice() {
    for run in (0..50).map(|seed| run_of(seed, Difficulty::Standard)) {
        let (mut row, mut reached) = (run.ways_from(None), 0);
        while !row.is_empty() {
            reached += row.len();
            row = row.iter().flat_map(|&place| run.ways_from(Some(place))).collect();
            row.sort_by_key(|place| place.lane);
            row.dedup();
        }
        let stops: Vec<_> = run.map.iter().flatten().flatten().collect();
        let teams: Vec<_> = stops.iter().filter_map(|stop| Some(stop.band?.team)).collect();
        assert_eq!((reached, run.length(), BTreeSet::from_iter(&teams).len()), (stops.len(), 12, teams.len()));
    }
}

#[test]
fn a_step_out_of_turn_changes_nothing() {
    let mut run = run_of(3, Difficulty::Standard);
    let unpaid = (PackedSlot::new(Side::First, 0), Order { skill: 30, target: None });
    for step in [Step::Take(0), Step::Leave, Step::Round(Vec::new()), Step::Go(3)] {
        assert!(!run.step(step));
    }
    assert!(run.step(Step::Go(1)));
    for step in [Step::Go(1), Step::Take(0), Step::Round(vec![unpaid])] {
        assert!(!run.step(step));
    }
    assert_eq!((run.steps(), run.fights[0].battle.rounds.len()), (&[Step::Go(1)][..], 0));
    assert!(run.step(Step::GiveUp) && !run.step(Step::Round(Vec::new())));
}

#[test]
fn wounds_potions_and_gold_carry_over_and_a_shop_takes_its_price() {
    let (mut wounded, mut bought) = (0, 0);
    for mut run in (0..6).map(|seed| run_of(seed, Difficulty::Gentle)) {
        while !run.is_over() {
            let (before, fights) = (run.clone(), run.fights.len());
            go_on(&mut run, Level::Hard);
            if let Some(Fight { battle, .. }) = run.fights.get(fights) {
                let (matchup, heroes) = (&battle.matchup, battle.matchup.everyone.on(Side::First));
                assert!(
                    heroes
                        .zip(&before.company.heroes)
                        .all(|(slot, hero)| matchup.health(&battle.start, slot) <= f64::from(hero.health))
                );
                let bottles = matchup.moves(PackedSlot::new(Side::First, 0)).iter().filter_map(|it| it.stock);
                assert_eq!(bottles.map(|it| battle.start.values[it]).sum::<f64>(), before.company.potions.len() as f64);
                wounded += usize::from(before.company.health() < before.company.max_health());
            }
            if let (Phase::Choosing(offer @ Offer { kind: StopKind::Shop, .. }), Some(&Step::Take(place))) =
                (before.phase(), run.steps().last())
            {
                assert_eq!(run.company.gold + offer.cards[place].price, before.company.gold);
                assert!(!run.clone().step(Step::Take(place)), "it is sold");
                bought += 1;
            }
        }
        assert_eq!(content().book.warnings().count(), 0);
    }
    assert!(wounded > 0 && bought > 0);
}

#[test]
fn a_saved_run_comes_back_at_any_step_with_the_same_luck() {
    let mut run = run_of(11, Difficulty::Standard);
    while !run.is_over() && run.steps().len() < 40 {
        go_on(&mut run, Level::Normal);
        let mut career = Career::default();
        career.adventure = Some(run.clone());
        let read = Career::from_file(serde_json::from_str(&serde_json::to_string(&career.to_file()).unwrap()).unwrap())
            .unwrap();
        let again = read.adventure.unwrap();
        assert!(
            again == run
                && again.company == run.company
                && again.fights.iter().map(|it| &it.battle).eq(run.fights.iter().map(|it| &it.battle))
        );
    }
}

#[test]
fn wins_unlock_heroes_and_a_cleared_run_the_next_difficulty() {
    let (record, heroes) = (Record::default(), &content().heroes);
    let unlocked = |record: &Record| heroes.iter().filter(|hero| record.has_hero(hero)).count();
    assert_eq!(
        (unlocked(&record), record.lock_on(Difficulty::Standard), record.lock_on(Difficulty::Brutal)),
        (4, None, Some(Difficulty::Standard))
    );
    let two_wins = record.with(&played_until(run_of(1, Difficulty::Gentle), Level::Hard, |run| run.wins() == 2));
    assert!(unlocked(&two_wins) == 5 && !two_wins.enemies_met.is_empty());
    let runs = (0..40).map(|seed| played_until(run_of(seed, Difficulty::Standard), Level::Hard, Run::is_over));
    let cleared = two_wins.with(&runs.into_iter().find(Run::is_cleared).unwrap());
    assert_eq!(
        (unlocked(&cleared), cleared.lock_on(Difficulty::Brutal), cleared.lock_on(Difficulty::Merciless)),
        (8, None, Some(Difficulty::Brutal))
    );
    assert!(!cleared.relics_found.is_empty());
}
