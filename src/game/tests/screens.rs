//! A picture of every screen at two sizes, compared with `tests/snapshots/`. `scripts/snapshots` renews them.

use bevy_egui::egui::{Event, Key};
use egui_kittest::{SnapshotOptions, SnapshotResults, try_image_snapshot_options};

use super::painter::{Painter, over_stage};
use super::rulebook_battles::{EIGHT_HEROES, PERSON_AGAINST_SCRIPT, console_rpg};
use super::{FRAME, Harness, Use, Watch, adventure, game, panels_built, store};
use crate::game::battle::party::PartyRequest;
use crate::game::modes::gauntlet::Gauntlet;
use crate::game::notices::Notices;
use crate::game::settings::Settings;
use crate::game::tasks::Tasks;
use crate::rules::Seed;
use crate::rules::gauntlet::adventure::StopKind;

struct Tour {
    panels: Harness,
    /// It fails the test when it is dropped, so that one run reports every changed picture.
    results: SnapshotResults,
}

impl Tour {
    fn new() -> Self {
        let mut game = game(FRAME);
        // Nothing may depend on how many frames a wait took.
        game.world_mut().resource_mut::<Settings>().reduced_motion = true;
        Self {
            panels: panels_built(Harness::builder().renderer(Painter::default()), game),
            results: SnapshotResults::new(),
        }
    }

    fn click(&mut self, labels: &[&str]) -> &mut Self {
        labels.iter().for_each(|label| self.panels.click(label));
        self
    }

    fn press(&mut self, keys: &[Key]) -> &mut Self {
        keys.iter().for_each(|&key| self.panels.press(key));
        self
    }

    fn fill(&mut self, label: &str, text: &str) -> &mut Self {
        self.panels.fill(label, text);
        self
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) -> &mut Self {
        self.panels.wait_for(text);
        self
    }

    /// Waits for every answer, including those to questions that follow from others.
    #[track_caller]
    fn settle(&mut self) {
        let is_idle = |panels: &Harness| !panels.state().world().resource::<Tasks>().is_busy();
        let mut idle_frames = 0;
        while idle_frames < 12 {
            idle_frames = if is_idle(&self.panels) { idle_frames + 1 } else { 0 };
            self.panels.step_until(is_idle);
            self.panels.step();
        }
    }

    #[track_caller]
    fn snapshot(&mut self, name: &str) -> &mut Self {
        self.panels.event(Event::PointerGone);
        self.settle();
        self.panels.step_until(|panels| panels.state().world().resource::<Notices>().news().is_none());
        for [width, height] in [[960.0, 600.0], [1280.0, 720.0]] {
            self.panels.set_size([width, height].into());
            self.settle();
            let picture = over_stage(&self.panels.render().unwrap(), self.panels.state());
            let options = SnapshotOptions::new();
            self.results.add(try_image_snapshot_options(&picture, format!("{name}-{width}"), &options));
        }
        self
    }

    /// Skips to the end of the battle, and lets the finale finish.
    fn finish(&mut self) -> &mut Self {
        self.press(&[Key::End]).panels.step_until(|panels| panels.state().playback().is_over());
        self.panels.run_steps(100);
        self
    }

    /// Shows the first round up to its new CRs, and stays there.
    fn first_round(&mut self) -> &mut Self {
        self.press(&[Key::Home, Key::ArrowRight]);
        self.panels.step_until(|panels| !panels.state().playback().is_moving());
        self
    }
}

#[test]
fn the_duel_tab() {
    let mut tour = Tour::new();
    tour.snapshot("duel").click(&["House rules"]).snapshot("house-rules").press(&[Key::Escape]);
    tour.press(&[Key::F1]).click(&["The party battle"]).snapshot("help").press(&[Key::F1]);
    tour.fill("Seed", "7").click(&["Fight!"]).first_round().snapshot("duel-round");
    tour.press(&[Key::P]).panels.run_steps(60);
    tour.snapshot("presenting").press(&[Key::P]).finish().snapshot("duel-end");
    // A date yet to come is "just now", however long the test takes.
    for file in std::fs::read_dir(store(&tour.panels).folder().unwrap().join("battles")).unwrap() {
        let file = file.unwrap().path();
        std::fs::rename(&file, file.with_file_name("9000000000000.json")).unwrap();
    }
    tour.click(&["Roster", "Battles"]).wait_for("Conan against").snapshot("roster-battles");
}

#[test]
#[cfg(feature = "sound")]
fn the_settings() {
    Tour::new().click(&["Roster", "Encounters"]).press(&[Key::F2]).snapshot("settings");
}

#[test]
fn a_melee() {
    let mut tour = Tour::new();
    tour.click(&["Roster", "Encounters"])
        .snapshot("roster-encounters")
        .click(&["Open The Troll's Bridge"])
        .snapshot("melee");
    tour.click(&["Build an encounter"]).snapshot("builder").press(&[Key::Escape]);
    tour.fill("Seed", "7").click(&["Fight!"]).first_round().snapshot("melee-round");
    tour.click(&["My dice", "Change a CR"]).snapshot("table");
}

#[test]
fn the_party_tab() {
    let mut tour = Tour::new();
    tour.click(&["Party"])
        .snapshot("party")
        .fill("Seed", "12")
        .click(&["Start battle"])
        .wait_for("what will")
        .press(&[Key::Enter])
        .snapshot("party-orders")
        .press(&[Key::D])
        .snapshot("party-details")
        .press(&[Key::Backspace]);
    tour.click(&["Edit teams", "Player 1 is", "Computer: normal", "Start battle"]).finish().snapshot("party-end");
}

#[test]
fn the_rulebook_editor() {
    let mut tour = Tour::new();
    tour.click(&["Party", "Rules", "Console RPG"]).snapshot("party-rulebook");
    tour.click(&["Edit the rules"]).snapshot("editor-formulas").click(&["Types"]).snapshot("editor-types");
    tour.click(&["Skills", "Venom Arrow"]).snapshot("editor-skills");
    tour.click(&["Characters", "Ash Drake", "Details of Inferno"]).snapshot("editor-characters");
    tour.click(&["Teams"]).snapshot("editor-teams");
}

#[test]
fn a_battle_under_a_rulebook() {
    let mut tour = Tour::new();
    for (teams, name) in [(["Party", "Drake"], "rulebook-boss"), ([EIGHT_HEROES, "Ambush"], "rulebook-eights")] {
        let request = PartyRequest::under_rulebook(console_rpg(teams), PERSON_AGAINST_SCRIPT, Seed(4));
        tour.panels.state_mut().world_mut().write_message(PartyRequest { is_confirmed: true, ..request });
        tour.settle();
        tour.wait_for("what will").click(&["Choose for me"]).wait_for("Fight the round").press(&[Key::Enter, Key::End]);
        tour.wait_for("what will").press(&[Key::Num3, Key::Enter]).snapshot(name);
    }
}

#[test]
fn the_gauntlet() {
    let mut tour = Tour::new();
    tour.click(&["Gauntlet", "Classic"])
        .snapshot("gauntlet")
        .fill("Seed", "7")
        .click(&["Begin a run"])
        .snapshot("gauntlet-cards");
    tour.click(&["Card 1"]).wait_for("what will").snapshot("gauntlet-fight");
    tour.click(&["Give up", "End the run"]).snapshot("gauntlet-end");
}

#[test]
fn the_adventure() {
    let mut tour = Tour::new();
    tour.click(&["Gauntlet"]).snapshot("adventure").fill("Seed", "7").click(&["Begin a run"]).snapshot("adventure-map");
    tour.click(&["Way 2"]).wait_for("what will").press(&[Key::Num1]).snapshot("adventure-fight");
}

#[test]
fn the_adventure_between_fights() {
    let mut tour = Tour::new();
    let shop = adventure::run_at(|run| adventure::is_at(run, StopKind::Shop));
    tour.panels.state_mut().world_mut().resource_mut::<Gauntlet>().adventure = Some(shop);
    tour.click(&["Gauntlet"])
        .snapshot("adventure-shop")
        .press(&[Key::J])
        .snapshot("adventure-journal")
        .press(&[Key::Escape]);
    tour.click(&["Give up", "End the run"]).snapshot("adventure-end").press(&[Key::K]).snapshot("adventure-coach");
}

#[test]
fn a_tournament() {
    let mut tour = Tour::new();
    tour.click(&["Tournament"])
        .snapshot("tournament")
        .click(&["Edit entrant 2"])
        .snapshot("tournament-entrant")
        .press(&[Key::Escape]);
    tour.fill("Seed", "3").click(&["Draw the bracket"]).snapshot("bracket");
    tour.press(&[Key::Z]).wait_for("CHAMPION").snapshot("champion");
}

#[test]
fn a_tournament_under_a_rulebook() {
    let mut tour = Tour::new();
    tour.click(&["Party", "Rules", "Console RPG", "Tournament", "Your rulebook's teams"])
        .snapshot("tournament-rulebook");
}

#[test]
fn the_lab_on_duels() {
    let mut tour = Tour::new();
    tour.fill("Fighter 2 Attack dice", "6")
        .click(&["Lab"])
        .snapshot("lab-duel")
        .click(&["Make it fair"])
        .snapshot("lab-duel-fair");
    tour.click(&["Everyone against everyone"]).snapshot("lab-duel-everyone");
}

/// Teams of one, which are quick to judge.
const TEAMS: &str = "Team\tName\tType\tHealth\tDamage\tSpeed\tDodge\tCrit\n\
    Reds\tAsh\tRock\t100\t20\t5\t20\t20\nBlues\tBay\tRock\t120\t22\t6\t20\t20\n";

#[test]
fn an_import_and_the_lab_on_teams() {
    let mut tour = Tour::new();
    tour.panels.event(Event::Paste(TEAMS.to_owned()));
    tour.wait_for("Import 2 teams").snapshot("import").click(&["Import 2 teams"]).snapshot("imported");
    tour.click(&["Open in the Lab"]).snapshot("lab-party").click(&["Make it fair"]).snapshot("lab-party-fair");
    tour.click(&["Everyone against everyone", "Built-in teams too"]).snapshot("lab-party-everyone");
    tour.click(&["Even out"]).snapshot("lab-even-out");
}

#[test]
fn the_lab_under_a_rulebook() {
    let mut tour = Tour::new();
    super::rulebook_lab::open(&mut tour.panels, super::rulebook_lab::MOOR);
    tour.snapshot("lab-rulebook").click(&["Make it fair"]).snapshot("lab-rulebook-fair");
    tour.click(&["Curve"]).snapshot("lab-curve");
}

#[test]
fn an_rpg_maker_project() {
    let (mut tour, sample) = (Tour::new(), super::rpg_maker::sample());
    super::rulebook_editor::dropped(&mut tour.panels, sample.path());
    tour.wait_for("no map uses").click(&["Also 1 troop that no map uses"]).snapshot("project-curve");
    tour.click(&["Party, gear and items", "Add an item", "0001 Potion"]).snapshot("project-party");
}

#[test]
fn an_import_by_a_formula() {
    const BEASTS: &str = "Name\tHP\tATK\tDEF\tMagic\tElement\n\
        Marsh Wolf\t60\t2d6+12\t6\t2\tReed\nAsh Golem\t90\t16\t14\t0\tEmber\nFen Witch\t45\t11\t3\t19\tMist\n";
    let mut tour = Tour::new();
    tour.panels.event(Event::Paste(BEASTS.to_owned()));
    tour.wait_for("work out damage").click(&["Ratio"]).snapshot("import-formula");
    tour.click(&["My own"]).fill("Damage formula", "a.atk + a.magik - b.def").snapshot("import-own-formula");
    tour.click(&["Ratio"])
        .wait_for("Import 3 characters")
        .click(&["Import 3 characters"])
        .snapshot("imported-rulebook");
}

#[test]
fn the_roster() {
    let mut tour = Tour::new();
    tour.click(&["Roster"]).snapshot("roster").click(&["Teams"]).snapshot("roster-teams");
    tour.click(&["Characters"]).snapshot("roster-characters");
}
