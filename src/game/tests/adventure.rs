//! Playing the Gauntlet's Adventure.

use bevy_egui::egui::Key;

use super::{FRAME, Harness, Use, Watch, game, killed, opens_whole, panels, panels_over, with_files};
use crate::analysis::computer::Level;
use crate::files::built_in;
use crate::files::gauntlet::Career;
use crate::game::art::looks::Icon;
use crate::game::battle::party::{PartyBattle, PartyRecord};
use crate::game::forms::orders::OrderEntry;
use crate::game::modes::gauntlet::{Coach, Gauntlet, GauntletFight};
use crate::game::storage::SaveQueue;
use crate::rules::Side;
use crate::rules::gauntlet::Difficulty;
use crate::rules::gauntlet::adventure::tests::{played_until, run_of};
use crate::rules::gauntlet::adventure::{Fight, Phase, Run, Step, StopKind};

const SAVED: &str = include_str!("../../../tests/saved/gauntlet-2.json");

fn run(panels: &Harness) -> Run {
    panels.state().world().resource::<Gauntlet>().adventure.clone().unwrap()
}

fn on_stage(panels: &Harness) -> &PartyRecord {
    panels.state().world().get(panels.state().entity_with::<GauntletFight>()).unwrap()
}

fn resuming(run: Run) -> Harness {
    let mut game = game(FRAME);
    game.world_mut().resource_mut::<Gauntlet>().adventure = Some(run);
    let mut panels = panels_over(game);
    panels.click("Gauntlet");
    panels
}

/// The first run to come to such a place, as `hard` plays it.
pub fn run_at(is_there: impl Fn(&Run) -> bool) -> Run {
    let played =
        |seed| played_until(run_of(seed, Difficulty::Gentle), Level::Hard, |run| is_there(run) || run.is_over());
    (0..50).map(played).find(|run| is_there(run)).unwrap()
}

pub fn is_at(run: &Run, kind: StopKind) -> bool {
    run.path.last().is_some_and(|&place| run.stop(place).kind == kind)
}

fn in_the_first_fight() -> Harness {
    let mut panels = panels();
    panels.click("Or take heroes on an adventure");
    panels.fill("Seed", "7");
    panels.click("Begin a run");
    panels.click("Way 2");
    panels.wait_for("what will");
    panels
}

/// Everyone uses its free attack: four keys. Returns whether the battle goes on.
fn play_a_round(panels: &mut Harness) -> bool {
    let steps = run(panels).steps().len();
    while !panels.shows("Fight the round") {
        panels.press(Key::Num1);
    }
    panels.press(Key::Enter);
    panels.step_until(|panels| run(panels).steps().len() > steps);
    panels.press(Key::End);
    panels.step_until(|panels| panels.shows("what will") || panels.shows("Continue"));
    panels.state().count::<OrderEntry>() > 0
}

#[test]
fn a_fight_is_played_by_keys_resumes_after_a_kill_and_leads_to_a_reward_and_the_map() {
    let mut panels = in_the_first_fight();
    assert!(panels.shows("They show their hand") && panels.shows("Fight 1 of 12"));
    play_a_round(&mut panels);
    panels.step_until(|panels| panels.state().world().resource::<SaveQueue>().is_idle());
    let (before, intentions) = (run(&panels), panels.state().one::<OrderEntry>().orders());
    let mut panels = killed(&panels);
    panels.click("Gauntlet");
    panels.wait_for("what will");
    assert!(run(&panels) == before && panels.state().one::<OrderEntry>().orders() == intentions);
    while play_a_round(&mut panels) {}

    panels.press(Key::Enter);
    panels.press(Key::Enter);
    assert!(
        panels.shows("Victory!") && !panels.shows("Boss: "),
        "a second Enter takes no card, and no odds are printed"
    );
    panels.press(Key::O);
    panels.step_until(|panels| panels.shows("Boss: ") && !panels.shows("Boss: …"));
    panels.press(Key::Num1);
    panels.press(Key::Enter);
    panels.wait_for("Act 1 of 3");
    assert!(run(&panels).company.relics.len() == 1);
    assert!(panels.state().world().resource::<Gauntlet>().knows_the_adventure);
}

#[test]
fn the_stage_shows_each_intention_and_what_the_round_would_cost() {
    let mut panels = in_the_first_fight();
    while !panels.shows("Fight the round") {
        panels.press(Key::Num1);
    }
    let (game, labels) = (panels.state(), panels.state().labels());
    let (matchup, orders) = (&on_stage(&panels).matchup, game.one::<OrderEntry>().orders());
    for enemy in matchup.open {
        let name = matchup.move_name(enemy, orders[enemy][0].skill);
        assert!(labels.iter().any(|label| label.starts_with(name)), "{name} in {labels:?}");
    }
    assert!(labels.iter().any(|label| label.starts_with('−') || label == "would fall"), "{labels:?}");
}

#[test]
fn an_order_that_wins_the_fight_needs_no_others() {
    let is_nearly_won = |run: &Run| {
        let Phase::Fighting(Fight { battle, .. }) = run.phase() else { return false };
        let (matchup, state) = (&battle.matchup, &battle.state);
        matchup.health_left(state, Side::Second) <= 3.0 && state.standing.size() == 4
    };
    let mut panels = resuming(run_at(is_nearly_won));
    panels.wait_for("what will");
    panels.press(Key::Num1);
    assert!(panels.shows("Fight the round"));
    panels.press(Key::Backspace);
    assert!(panels.shows("what will"), "the rest can still be changed");
}

#[test]
fn a_company_is_three_heroes_who_are_unlocked() {
    let mut panels = panels();
    panels.click("Gauntlet");
    panels.press(Key::Num2);
    panels.press(Key::Num8);
    panels.press(Key::Enter);
    assert!(panels.shows("Pick 1 more") && panels.shows("once you have won 12 fights"));
    panels.click("Basalt");
    panels.press(Key::ArrowRight);
    panels.press(Key::Enter);
    assert_eq!((run(&panels).setup.heroes, run(&panels).setup.difficulty), ([0, 2, 3], Difficulty::Standard));
    panels.click("Back");
    panels.click("Today's run");
    assert!(run(&panels).setup.seed.0 > 1_020_000);
}

#[test]
fn a_shop_sells_what_can_be_paid_for_and_is_left_by_choice() {
    let is_short =
        |run: &Run| matches!(run.phase(), Phase::Choosing(offer) if !offer.cards[0].can_be_taken_by(&run.company));
    let mut panels = resuming(run_at(|run| is_at(run, StopKind::Shop) && is_short(run) && run.company.gold >= 40));
    let gold = run(&panels).company.gold;
    for key in [Key::Num1, Key::Enter, Key::Num3, Key::Enter] {
        panels.press(key);
    }
    assert!(
        panels.shows("Sold") && run(&panels).company.gold < gold && run(&panels).steps().last() == Some(&Step::Take(2))
    );
    panels.click("Leave the shop");
    assert!(matches!(run(&panels).phase(), Phase::Travelling));
}

#[test]
fn a_boss_is_announced() {
    let mut panels = resuming(run_at(|run| is_at(run, StopKind::Boss)));
    let name = run(&panels).fights[3].battle.matchup.teams[1].name().to_string();
    panels.step_until(|panels| panels.state().stage_says(&built_in::adventure().entrances[&name]));
    panels.wait_for("what will");
}

#[test]
fn the_coach_finds_the_round_that_was_thrown_away_and_plays_the_better_orders() {
    let mut idle = played_until(run_of(2, Difficulty::Standard), Level::Hard, |run| !run.fights.is_empty());
    while idle.step(Step::Round(Vec::new())) {}
    let mut panels = resuming(idle.clone());
    panels.step_until(|panels| !panels.shows("Still going over"));
    let coach = panels.state().world().resource::<Coach>();
    let (_, round, advice) = coach.on(&idle, 0..1).worst.expect("doing nothing is a mistake");
    let best = advice.best;
    assert!(advice.chance_lost().is_some() && panels.shows(&format!("Round {} left you a chance", round + 1)));
    panels.press(Key::K);
    panels.click("Watch the coach's");
    let PartyBattle::Rulebook(watched) = on_stage(&panels).battle() else { panic!("it is Classic") };
    assert!(watched.rounds[round].orders == best && panels.shows("With the coach's orders"));
    panels.click("Continue");
    assert!(run(&panels) == idle && panels.shows("Beaten by"), "watching changes nothing");
}

#[test]
fn the_end_unlocks_heroes_fills_the_journal_and_keeps_the_score() {
    let ended = run_at(Run::is_cleared);
    let mut panels = resuming(ended.clone());
    assert!(panels.shows("The Gauntlet is yours!") && panels.shows("Unlocked: Sparrow"));
    panels.click("Same seed again");
    assert!(run(&panels).setup == ended.setup && run(&panels).steps().is_empty());
    panels.click("Journal");
    let met = ended.fights[0].battle.matchup.teams[1].members[0].name.to_string();
    assert!(panels.shows(&met) && panels.shows(&format!("Relics {} /", ended.company.relics.len())));
}

#[test]
fn every_relic_has_an_icon_of_its_own() {
    let relics = &built_in::adventure().relics;
    let icons: std::collections::HashSet<_> =
        relics.iter().filter_map(|relic| Some(Icon::named(&relic.icon)?.0)).collect();
    assert_eq!(icons.len(), relics.len());
}

#[test]
fn version_2_of_the_gauntlet_opens_whole_and_a_run_that_cannot_be_played_is_set_aside() {
    opens_whole::<Career>(SAVED);
    let saved = run(&with_files(&[("gauntlet.json", SAVED)]));
    assert_eq!(saved.score().map(|it| (it.wins, it.rounds)), Some((12, 53)), "edition 1 must never change");
    for (key, value, reason) in [
        ("edition", "99", "edition 99"),
        ("steps", "[\"leave\"]", "step 1"),
        ("heroes", "[\"Ida\",\"Ida\",\"Bo\"]", "twice"),
    ] {
        let mut file: serde_json::Value = serde_json::from_str(SAVED).unwrap();
        file["adventure"]["run"][key] = serde_json::from_str(value).unwrap();
        let mut panels = with_files(&[("gauntlet.json", &file.to_string())]);
        panels.click("Gauntlet");
        assert!(panels.shows("gauntlet.damaged-1.json") && panels.shows(reason) && panels.shows("Begin a run"));
    }
}
