//! Links, pictures, and the file of saved work.

use std::fs;

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, OutputCommand};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::{Harness, Use, Watch, panels, reopened, saved_fighters, store, with_files};
use crate::analysis::computer::Level;
use crate::files::built_in;
use crate::files::bundle::Bundle;
use crate::files::gauntlet::Career;
use crate::files::rulebook::saved;
use crate::files::share::Share;
use crate::game::battle::Replayed;
use crate::game::battle::duel::DuelRecord;
use crate::game::battle::party::{PartyRecord, PartySetup, Player, Players};
use crate::game::forms::rules::Rules;
use crate::game::modes::gauntlet::Gauntlet;
use crate::game::modes::tournament::LatestTournament;
use crate::game::notices::Notices;
use crate::game::panels::ChooseFile;
use crate::game::storage::{FileRequest, SaveQueue};
use crate::rules::Seed;
use crate::rules::gauntlet::{Difficulty, Road};

const ADVENTURE: &str = include_str!("../../../tests/saved/gauntlet-2.json");
const CLASSIC_RUN: &str = include_str!("../../../tests/saved/gauntlet-1.json");
const RULEBOOK: &str = include_str!("../../../tests/saved/rulebook-1.toml");

fn resource<R: Resource>(panels: &Harness) -> &R {
    panels.state().world().resource()
}

fn link_to(panels: &mut Harness, what: &str) -> String {
    panels.click("Share");
    panels.get_by_label(&format!("Copy a link to {what}")).click_accesskit();
    panels.step();
    let copied = |it: &OutputCommand| if let OutputCommand::CopyText(text) = it { Some(text.clone()) } else { None };
    let link = panels.output().platform_output.commands.iter().find_map(copied).unwrap();
    panels.run_steps(3);
    link
}

fn paste(panels: &mut Harness, text: &str) {
    panels.event(egui::Event::Paste(text.to_owned()));
    panels.run_steps(3);
}

fn request(panels: &mut Harness, request: FileRequest) {
    panels.state_mut().world_mut().write_message(request);
    panels.run_steps(3);
}

fn saved_text(panels: &mut Harness, name: &str) -> String {
    panels.step_until(|panels| resource::<SaveQueue>(panels).is_idle());
    fs::read_to_string(store(panels).folder().unwrap().join(name)).unwrap()
}

/// The name and the bytes of the file that a Share item offers.
fn offered_file(panels: &mut Harness, item: &str) -> (String, Vec<u8>) {
    #[derive(Resource)]
    struct Offered(String, Vec<u8>);
    let intercept = |mut commands: Commands, mut requests: ResMut<Messages<ChooseFile>>| {
        if let Some(ChooseFile::Save { name, bytes }) = requests.drain().last() {
            commands.insert_resource(Offered(name, bytes));
        }
    };
    let (after, before) = (crate::game::panels::PanelSystems::Screen, crate::game::panels::PanelSystems::Overlays);
    panels.state_mut().add_systems(bevy_egui::EguiPrimaryContextPass, intercept.after(after).before(before));
    panels.click("Share");
    panels.click(item);
    let Offered(name, bytes) = panels.state_mut().world_mut().remove_resource().unwrap();
    (name, bytes)
}

#[test]
fn a_duel_is_fought_again_from_its_link_and_the_visitors_form_stays() {
    let mut sender = panels();
    sender.fill("Fighter 1 Name", "Ada");
    sender.press(Key::F2);
    sender.fill("Page address", "https://example.org/play/");
    sender.press(Key::F2);
    sender.click("Fight!");
    let link = link_to(&mut sender, "this replay");
    assert!(link.starts_with("https://example.org/play/#ir1.") && link.len() < 100, "{link}");

    let mut visitor = panels();
    visitor.fill("Fighter 1 Name", "Mine");
    visitor.click("Roster");
    paste(&mut visitor, &link);
    visitor.step_until(|panels| panels.state().count::<crate::game::battle::Playback>() == 1);
    let [sent, seen] = [sender, visitor].map(|mut panels| {
        panels.run_steps(3);
        panels.press(Key::End);
        panels.step_until(|panels| panels.state().playback().is_over());
        ((**panels.state().one::<DuelRecord>()).clone(), saved_text(&mut panels, "forms.json"))
    });
    assert!(sent.0 == seen.0 && seen.1.contains("Mine") && !seen.1.contains("Ada"));
}

#[test]
fn teams_from_a_link_are_played_by_the_visitor() {
    let mut sender = panels();
    sender.click("Party");
    let code = link_to(&mut sender, "a battle of these teams");
    let mut visitor = panels();
    paste(&mut visitor, &code);
    visitor.step_until(|panels| panels.state().count::<Players>() == 1);
    assert!(visitor.state().one::<Players>().has_human());
    assert_eq!(visitor.state().one::<PartyRecord>().team_names, sender.state().one::<PartyRecord>().team_names);
}

#[test]
fn a_linked_battle_joins_the_latest_only_if_the_visitor_plays_it() {
    let teams = [0, 1].map(|place| built_in::teams()[place].clone());
    let battle = PartySetup::live(teams, default(), [Player::Human; 2], Seed(1)).battle;
    for (first, is_kept) in [(Player::Human, true), (Player::Computer(Level::Normal), false)] {
        let players = [first, Player::Computer(Level::Normal)].map(Into::into);
        let mut visitor = panels();
        request(&mut visitor, FileRequest::Show(Share::Battle(Box::new(battle.clone().into()), Some(players))));
        visitor.step_until(|panels| panels.state().count::<Players>() == 1);
        assert_eq!(visitor.state().count::<Replayed>(), usize::from(!is_kept));
    }
}

#[test]
fn a_link_that_is_cut_short_says_so() {
    let mut panels = panels();
    let code = link_to(&mut panels, "this duel");
    paste(&mut panels, &code[..code.len() - 5]);
    panels.wait_for("The link cannot be opened: it has been cut short");
}

#[test]
fn a_shared_run_counts_for_nothing_and_gives_way_to_the_visitors_own() {
    let mut sender = with_files(&[("gauntlet.json", ADVENTURE)]);
    sender.click("Gauntlet");
    let code = link_to(&mut sender, "this run");

    let mut visitor = with_files(&[("gauntlet.json", CLASSIC_RUN)]);
    let own: Career = resource::<Gauntlet>(&visitor).0.clone();
    assert!(own.is_under_way());
    for way_out in ["Leave it", "Play it from the start"] {
        paste(&mut visitor, &code);
        visitor.wait_for("This run is from a link");
        assert!(resource::<Gauntlet>(&visitor).adventure == resource::<Gauntlet>(&sender).adventure);
        assert_eq!(saved_text(&mut visitor, "gauntlet.json"), CLASSIC_RUN);
        visitor.click(way_out);
        assert!(resource::<Gauntlet>(&visitor).0 == own && !visitor.shows("This run is from a link"));
    }
    assert!(visitor.shows("Finish this run of your own first"));

    let mut newcomer = panels();
    paste(&mut newcomer, &code);
    newcomer.wait_for("This run is from a link");
    newcomer.click("Play it from the start");
    let begun = resource::<Gauntlet>(&reopened(newcomer)).0.clone();
    assert!(begun.is_under_way() && !begun.has_fought() && begun.record == default());
}

#[test]
fn a_shared_bracket_is_saved_only_by_a_visitor_who_has_none() {
    let drawn = |seed: &str| {
        let mut panels = panels();
        panels.click("Tournament");
        panels.fill("Seed", seed);
        panels.click("Draw the bracket");
        panels
    };
    let latest = |panels: &Harness| resource::<LatestTournament>(panels).0.clone();
    let (mut sender, mut visitor, mut newcomer) = (drawn("1"), drawn("2"), panels());
    let (code, own) = (link_to(&mut sender, "this bracket"), latest(&visitor));
    for panels in [&mut visitor, &mut newcomer] {
        paste(panels, &code);
        panels.step_until(|panels| latest(panels) == latest(&sender));
    }
    assert!(latest(&reopened(newcomer)) == latest(&sender));
    visitor.run_steps(3);
    visitor.press(Key::Z);
    visitor.wait_for("CHAMPION");
    visitor.click("Back to mine");
    assert!(latest(&visitor) == own);
    paste(&mut visitor, &code);
    visitor.wait_for("This bracket is from a link");
    assert!(latest(&reopened(visitor)) == own);
}

#[test]
fn a_shared_rulebook_joins_the_visitors_once_and_a_large_one_goes_as_a_file() {
    let folder = TempDir::new().unwrap();
    let opened = |text: &str| {
        let (mut panels, path) = (panels(), folder.path().join("book.toml"));
        fs::write(&path, text).unwrap();
        request(&mut panels, FileRequest::Open(path));
        panels.wait_for("Opened");
        panels
    };
    let text_in = |panels: &Harness| resource::<Rules>(panels).0.as_ref().map(|open| open.text().to_string());
    let (mut visitor, code) = (panels(), link_to(&mut opened(RULEBOOK), "this rulebook"));
    for _ in 0..2 {
        visitor.state_mut().insert_resource(Rules(None));
        paste(&mut visitor, &code);
        visitor.step_until(|panels| text_in(panels).is_some() && resource::<SaveQueue>(panels).is_idle());
    }
    assert_eq!((text_in(&visitor).unwrap(), saved::titles(&store(&visitor)).len()), (RULEBOOK.to_owned(), 1));

    let noise: String = (0..4_000).map(|line| format!("# {:x}\n", crate::rules::splitmix::nth(1, line))).collect();
    let large = format!("{RULEBOOK}{noise}");
    let (name, bytes) = offered_file(&mut opened(&large), "Copy a link to this rulebook");
    fs::write(folder.path().join(&name), bytes).unwrap();
    request(&mut visitor, FileRequest::Open(folder.path().join(name)));
    visitor.step_until(|panels| text_in(panels).as_ref() == Some(&large) && resource::<SaveQueue>(panels).is_idle());
    assert_eq!(saved::titles(&store(&visitor)).len(), 2);
}

#[test]
fn a_brackets_picture_has_the_same_size_in_any_window() {
    let mut panels = with_files(&[("tournament.json", include_str!("../../../tests/saved/tournament-1.json"))]);
    panels.set_size([960.0, 540.0].into());
    panels.click("Tournament");
    let (name, bytes) = offered_file(&mut panels, "Save the bracket as a picture");
    let picture = image::load_from_memory(&bytes).unwrap().into_rgb8();
    assert_eq!((name.as_str(), picture.dimensions()), ("bracket.png", (1920, 1080)));
    let [red, green, blue, _] = crate::game::palette::TEXT.to_array();
    assert!(picture.pixels().filter(|pixel| pixel.0 == [red, green, blue]).count() > 500);
}

#[test]
fn saved_work_is_carried_whole_and_what_it_replaces_is_kept() {
    let roster = |name: &str| {
        format!(r#"{{"format": 1, "fighters": [{{"name": "{name}", "cr": 7, "armor": 0, "dice": 1}}], "teams": []}}"#)
    };
    let mut there = with_files(&[("gauntlet.json", CLASSIC_RUN), ("roster.json", &roster("Theirs"))]);
    there.fill("Fighter 1 Name", "Ada");
    let folder = TempDir::new().unwrap();
    request(&mut there, FileRequest::WriteWork(folder.path().join("work")));
    there.wait_for("work.ironroll");

    let mut here = with_files(&[("gauntlet.json", ADVENTURE), ("roster.json", &roster("Mine"))]);
    let achieved = resource::<Gauntlet>(&here).record_so_far();
    request(&mut here, FileRequest::Open(folder.path().join("work.ironroll")));
    here.wait_for("Its 1 roster entry, 0 rulebooks and 0 battles join");
    here.click("Bring it in");
    assert_eq!(resource::<Notices>(&here).problems(), [""; 0]);
    assert_eq!(here.text_of("Fighter 1 Name"), "Ada");
    let career = resource::<Gauntlet>(&here);
    assert!(career.run == resource::<Gauntlet>(&there).run && career.adventure.is_none());
    assert!(career.record == achieved && career.best(Road::Adventure, Difficulty::Gentle).count() == 2);
    let mut here = reopened(here);
    assert_eq!(here.text_of("Fighter 1 Name"), "Ada");
    assert_eq!(saved_fighters(&mut here), ["Mine 7", "Theirs 7"]);
    let earlier =
        Bundle::from_bytes(&fs::read(store(&here).folder().unwrap().join("earlier-work-1.ironroll")).unwrap());
    assert!(earlier.unwrap().document::<Career>().unwrap().unwrap().adventure.is_some());
}

#[test]
fn released_work_opens_and_work_from_a_newer_release_is_refused_whole() {
    let mut panels = panels();
    request(&mut panels, FileRequest::Open("tests/saved/work-1.ironroll".into()));
    panels.wait_for("1 rulebook and 1 battle join");
    panels.click("Bring it in");
    assert_eq!(resource::<Notices>(&panels).problems(), [""; 0]);
    assert!(resource::<Gauntlet>(&panels).0 == resource::<Gauntlet>(&with_files(&[("gauntlet.json", ADVENTURE)])).0);
    assert!(resource::<Gauntlet>(&panels).adventure.is_some() && !saved_fighters(&mut panels).is_empty());

    let newer = with_files(&[("settings.json", r#"{"format": 99}"#)]);
    let path = store(&newer).folder().unwrap().join("work.ironroll");
    fs::write(&path, Bundle::of(&store(&newer)).unwrap().to_bytes().unwrap()).unwrap();
    request(&mut panels, FileRequest::Open(path));
    panels.wait_for("in its settings.json, it has format 99");
}
