//! Battles under a rulebook: their entities, their stage and their cards.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use bevy::prelude::*;
use bevy_egui::egui::Key;

use super::{Harness, Use, Watch, game, panels, reopened, with_files};
use crate::analysis::Progress;
use crate::analysis::computer::Level;
use crate::analysis::rulebook::Contest;
use crate::files::rulebook;
use crate::game::art::{Art, Prop, looks, rig};
use crate::game::battle::PlaybackCommand;
use crate::game::battle::party::characters::Status;
use crate::game::battle::party::{PartyBattle, PartyRecord, PartyRequest, PartySetup, Player};
use crate::game::settings::{Pace, Settings};
use crate::game::stage::parts::Puppet;
use crate::rules::rulebook::{Battle, Look, PackedSlot, Rulebook, Selection};
use crate::rules::{Seed, Side};

pub const EIGHT_HEROES: &str = "2xWarrior+2xArcher+2xWizard+2xPriest";
pub const PERSON_AGAINST_SCRIPT: [Player; 2] = [Player::Human, Player::Computer(Level::Script)];

/// No luck, and one of each thing that a card can say or a turn can show.
const DRILL: &str = r#"
format = 1
name = "Drill"
stats = { max_mp = 0, thorny = 0 }
pools.mp = {}
battle.counter = "b.thorny"
formulas.attack = "hit = power > 0; blow = power * 2; amount = blow"
statuses.Poison = { rounds = 2, each_round = { health = -1 } }
[skills]
Scratch = { power = 5 }
Flame = { power = 10, cost = { mp = 4 }, target = "enemies", effects = [{ give = "Poison" }] }
Roar = { power = 1, cooldown = 1 }
Whiff = { power = 0, look = "wind" }
Raise = { power = 7, target = "fallen ally" }
Potion = { power = 30, target = "ally" }
[characters]
Slow = { max_health = 90, speed = 1, skills = ["Roar", "Raise", "Whiff"] }
Quick = { max_health = 10, max_mp = 5, speed = 9, skills = ["Scratch", "Flame"] }
Rat = { max_health = 30, speed = 5, skills = [{ skill = "Scratch", aim = "-b.health" }] }
Hedgehog = { max_health = 99, thorny = 1, skills = ["Whiff"] }
[teams]
Us = { members = ["Slow", "Quick"], items = { Potion = 1 } }
Them = { members = ["Rat", "Hedgehog"], plays = "script" }
"#;

fn selection(book: Rulebook, teams: [&str; 2]) -> Selection {
    Selection { line_ups: teams.map(|team| book.line_up(team).unwrap()), book: Arc::new(book) }
}

pub fn console_rpg(teams: [&str; 2]) -> Selection {
    selection(rulebook::built_in("console-rpg").unwrap(), teams)
}

fn drill() -> Selection {
    selection(rulebook::parse(DRILL, "drill").unwrap(), ["Us", "Them"])
}

fn playing(selection: Selection) -> Harness {
    let mut panels = panels();
    panels.state_mut().world_mut().write_message(PartyRequest::under_rulebook(
        selection,
        PERSON_AGAINST_SCRIPT,
        Seed(4),
    ));
    panels.wait_for("what will");
    panels
}

fn battle(game: &App) -> &Battle {
    let PartyBattle::Rulebook(battle) = game.one::<PartyRecord>().battle() else { panic!("it is Classic") };
    battle
}

/// Fights the round, and returns all that the stage drew until it asks for orders again.
fn fight_the_round(panels: &mut Harness) -> HashSet<Art> {
    let (rounds, mut art) = (battle(panels.state()).rounds.len(), HashSet::new());
    panels.click("Fight the round");
    panels.step_until(|panels| battle(panels.state()).rounds.len() > rounds);
    while !panels.shows("what will") {
        panels.step();
        art.extend(panels.state().sprites().into_iter().map(|drawn| drawn.art));
    }
    panels.run_steps(2);
    art
}

fn says(art: &HashSet<Art>, text: &str) -> bool {
    art.iter().any(|art| matches!(art, Art::Label(label) if label.text == text))
}

#[test]
fn a_seed_gives_the_terminals_battle_and_the_timeline_agrees_with_it() {
    let every_mechanic = include_str!("../../../tests/cases/rulebooks/every-mechanic.toml");
    let mechanics = || selection(rulebook::parse(every_mechanic, "").unwrap(), ["C25+C26+C29+C16", "C34+C31+C33+C24"]);
    for (selection, levels, skips) in [
        (console_rpg(["Warrior+Wizard", "2xGoblin"]), [Level::Tactical, Level::Script], false),
        (console_rpg(["Party", "Crypt"]), [Level::Normal, Level::Easy], true),
        (mechanics(), [Level::Script; 2], true),
        (mechanics(), [Level::Easy, Level::Hard], true),
    ] {
        let contest = Contest::from(selection.matchup().unwrap());
        let expected = Progress::unwatched(|progress| contest.fight(levels, Seed(5), progress));
        let mut game = game(Duration::from_millis(100));
        game.world_mut().resource_mut::<Settings>().speed = Pace(8.0);
        game.world_mut().write_message(PartyRequest::under_rulebook(selection, levels.map(Player::Computer), Seed(5)));
        game.update();
        if skips {
            game.control(PlaybackCommand::Skip);
        }
        game.play_out();
        let record = game.one::<PartyRecord>();
        assert!(*battle(&game) == expected && *record.state() == expected.state, "{levels:?}");
        let held = record.matchup.everyone.flat_map(|slot| record.matchup.held(&expected.state, slot));
        assert_eq!(game.count::<Status>(), held.count());
    }
}

#[test]
fn cards_have_costs_and_reasons_and_every_kind_of_turn_is_named() {
    let mut panels = playing(drill());
    assert!(panels.shows("what will Quick do?") && panels.shows("10 to Rat") && panels.shows("20 to all; Poison"));
    assert!(panels.shows("4 MP") && panels.shows("1 left"));
    panels.click("Potion");
    panels.click("Slow on stage");
    assert!(panels.shows("what will Slow do?") && panels.shows("None left"), "the last one is spoken for");
    panels.click("Undo");
    panels.click("Flame");
    assert!(panels.state().stage_says("Flame") && !panels.state().stage_says("would fall"));
    panels.press(Key::D);
    assert!(panels.shows("Roar on Rat") && panels.shows("blow"));
    panels.press(Key::Enter);

    let art = fight_the_round(&mut panels);
    for words in ["−20", "Poison!", "Counter!", "Counter: Whiff", "Miss", "Knocked out", "Poison 2"] {
        assert!(says(&art, words), "{words}");
    }
    assert!([Prop::Fireball, Prop::ClawMarks, Prop::Gust].map(Art::Prop).iter().all(|prop| art.contains(prop)));
    assert!(panels.shows("Ready in 1 round") && panels.state().stage_says("Poison 1"));
    panels.press(Key::Enter);
    assert!(says(&fight_the_round(&mut panels), "Revived!"));
    assert!(panels.shows("Needs 4 MP"));
    assert!(!panels.state().stage_says("Poison 1"));
}

#[test]
fn orders_say_who_would_fall() {
    let mut panels = playing(selection(rulebook::parse(DRILL, "drill").unwrap(), ["3xQuick", "Rat"]));
    for falls in [false, false, true] {
        assert_eq!(panels.state().stage_says("would fall"), falls, "each Scratch takes a third");
        panels.press(Key::Enter);
    }
}

#[test]
fn the_end_names_what_did_most_damage() {
    let contest = Contest::from(selection(rulebook::parse(DRILL, "").unwrap(), ["Quick", "Slow"]).matchup().unwrap());
    let battle = Progress::unwatched(|progress| contest.fight([Level::Normal; 2], Seed(1), progress));
    let setup = PartySetup::replaying(PartyBattle::Rulebook(battle));
    // Flame does 20 and its poison 2, which leaves 68 of the 90.
    let why = PartyRecord::new(setup.battle).why_won().unwrap();
    assert!(why.starts_with("Quick's Scratch did 76% of the damage"), "{why}");
}

#[test]
fn a_skill_looks_like_its_name_then_its_type_then_its_user() {
    let matchup = console_rpg(["Archer+Wizard+Priest", "Cave Bat"]).matchup().unwrap();
    let look = |side, index, skill| looks::of_skill(&matchup, PackedSlot::new(side, index), skill).look;
    let looks = [(0, 0), (0, 1), (1, 2), (2, 2)].map(|(index, skill)| look(Side::First, index, skill));
    assert_eq!((looks, look(Side::Second, 0, 0)), ([Look::Arrow, Look::Boost, Look::Fire, Look::Heal], Look::Bite));
}

#[test]
fn eight_a_side_stand_on_the_ground_clear_of_one_another_in_the_smallest_window() {
    for teams in [[EIGHT_HEROES, "Ambush"], ["Party", "Drake"], ["8xAsh Drake", "5xArcher"], ["Party", "Crypt"]] {
        let mut panels = playing(console_rpg(teams));
        panels.set_size([960.0, 600.0].into());
        panels.run_steps(3);
        let world = panels.state_mut().world_mut();
        let puppets: Vec<Puppet> = world.query::<&Puppet>().iter(world).copied().collect();
        let outline = |puppet: &Puppet| {
            let [left, right] =
                rig::of(puppet.figure).span().map(|x| puppet.feet.x + x * puppet.size * [1.0, -1.0][puppet.side]);
            Rect::new(left, puppet.feet.y, right, puppet.top().y)
        };
        let arena = |drawn: super::Drawn| if let Art::Arena(shape) = drawn.art { Some(shape) } else { None };
        let arena = panels.state().sprites().into_iter().find_map(arena).unwrap();
        for (index, puppet) in puppets.iter().enumerate() {
            let rect = outline(puppet);
            assert!(puppet.size > 0.25 && rect.min.x.abs().max(rect.max.x.abs()) < 461.0, "{teams:?}: {rect:?}");
            assert!(puppet.feet.y + 12.0 < (arena.height - arena.horizon) as f32, "{teams:?}: on the wall");
            assert!(puppets[..index].iter().all(|other| outline(other).intersect(rect).is_empty()), "{teams:?}");
        }
    }
}

#[test]
fn a_battle_goes_on_after_closing_and_is_kept_as_a_replay() {
    let play_round = |panels: &mut Harness| {
        let rounds = battle(panels.state()).rounds.len();
        while !panels.shows("Fight the round") {
            panels.press(Key::Enter);
        }
        panels.press(Key::Enter);
        panels.step_until(|panels| battle(panels.state()).rounds.len() > rounds);
        panels.press(Key::End);
    };
    let [unbroken, mut resumed] = [false, true].map(|closes| {
        let mut panels = playing(console_rpg(["Party", "Crypt"]));
        play_round(&mut panels);
        if closes {
            panels = reopened(panels);
            panels.click("Party");
        }
        play_round(&mut panels);
        panels
    });
    assert!(
        battle(resumed.state()).rounds.len() == 2 && battle(resumed.state()).rounds == battle(unbroken.state()).rounds
    );

    while !resumed.state().playback().is_over() {
        play_round(&mut resumed);
    }
    let rounds = battle(resumed.state()).rounds.clone();
    let mut panels = reopened(resumed);
    panels.click("Roster");
    panels.click("Battles");
    panels.wait_for("Party against Crypt");
    panels.click("Watch");
    panels.wait_for("Replay");
    assert!(battle(panels.state()).rounds == rounds && !panels.state().playback().is_over());
}

#[test]
fn version_4_work_in_progress_opens_whole() {
    let file = include_str!("../../../tests/saved/in-progress-4.json");
    let mut panels = with_files(&[("in-progress.json", file)]);
    let path = super::store(&panels).folder().unwrap().join("in-progress.json");
    std::fs::remove_file(&path).unwrap();
    panels.click("Party");
    panels.wait_for("what will");
    for key in [Key::Enter; 5] {
        panels.press(key);
    }
    panels.step_until(|panels| battle(panels.state()).rounds.len() == 2);

    let _reopened = reopened(panels);
    let [expected, mut saved] = [file, &std::fs::read_to_string(path).unwrap()]
        .map(|text| serde_json::from_str::<serde_json::Value>(text).unwrap());
    saved["party_battle"]["so_far"]["rounds"].as_array_mut().unwrap().pop();
    assert_eq!(saved, expected);
}
