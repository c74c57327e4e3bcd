//! The real game in a real window.

mod desktop;

use std::collections::HashSet;

use desktop::{Desktop, eventually};
use serde_json::Value;

use crate::support::{assert_mentions, ironroll, stdout};

/// Copies the log until it contains `wanted`.
fn log_with(desktop: &Desktop, wanted: &str) -> String {
    eventually(wanted, || {
        desktop.press("c");
        Some(desktop.clipboard()).filter(|log| log.contains(wanted))
    })
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Vulkan driver; scripts/test installs them and runs this"]
fn a_typed_duel_moves_and_matches_the_terminal() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.click(150, 78);
    desktop.press("ctrl+a");
    desktop.type_text("Ada");
    for value in ["31", "2", "4", "Bo", "24", "3", "5"] {
        desktop.press("Tab");
        desktop.type_text(value);
    }
    desktop.click(100, 652);
    desktop.type_text("4242");

    // Nothing in the dice tray moves until a fight does.
    let tray = || desktop.pixels(420, 570, 20, 20);
    let mut seen = HashSet::from([tray()]);
    desktop.click(130, 690);
    eventually("the dice to tumble", || {
        seen.insert(tray());
        (seen.len() > 3).then_some(())
    });

    desktop.press("End");
    let expected = stdout(ironroll().args(["duel", "Ada:31:2:4", "Bo:24:3:5", "--seed", "4242"]));
    assert_eq!(log_with(&desktop, " wins "), expected);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs this"]
fn closing_in_the_middle_of_typing_loses_no_letter() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.click(150, 78);
    desktop.press("ctrl+a");
    desktop.type_and_close("Wilhelmina");
    assert_mentions(&desktop.saved("forms.json"), &["\"Wilhelmina\""]);
}

#[test]
#[ignore = "needs Xvfb; scripts/test installs it and runs this"]
fn without_a_graphics_driver_there_is_advice_and_no_panic() {
    let desktop = Desktop::new();
    let mut game = desktop.command(env!("CARGO_BIN_EXE_ironroll"));
    let drivers = ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"];
    let output = game.envs(drivers.map(|list| (list, "none.json"))).output().unwrap();
    let advice = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert_mentions(&advice, &["no graphics driver", "ironroll duel"]);
    assert!(!advice.contains("panic"), "{advice}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and an OpenGL driver; scripts/test installs them and runs this"]
fn a_link_opens_from_the_command_line_even_without_vulkan() {
    let link = include_str!("../../saved/links-1.txt").lines().next().unwrap();
    let mut desktop = Desktop::new();
    desktop.lacks_vulkan = true;
    desktop.start(&[&format!("https://example.org/play/#{link}")]);
    desktop.press("End");
    let fighters = ["Conan:1000:250:99d6+40", "Žofie 竜:1000:250:99d6+40"];
    let expected = stdout(ironroll().arg("duel").args(fighters).args(["--rules", "fatigue,rage", "--seed", "987654"]));
    assert_eq!(log_with(&desktop, " wins "), expected);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and a Vulkan driver; scripts/test installs them and runs this"]
fn two_people_play_a_party_round() {
    let mut desktop = Desktop::new();
    desktop.start(&[]);
    desktop.press("ctrl+2");
    desktop.click(800, 680);
    desktop.click(800, 521);
    desktop.press("f");

    // Player 1 clicks the second enemy figure for everyone, and locks in.
    for _ in 0..3 {
        desktop.click(980, 340);
    }
    desktop.press_and_go_on("Return");
    eventually("the hand-over screen to hide the stage", || (desktop.pixels(100, 440, 1, 1)[2] < 30).then_some(()));
    desktop.press("Return");

    // Player 2 uses the keyboard: everyone's second attack, on the second enemy.
    desktop.press("Down");
    for key in ["2", "Return"].repeat(3) {
        desktop.press(key);
    }
    desktop.press("Return");
    desktop.press("End");
    desktop.press("d");
    let log = log_with(&desktop, "Boulder");
    assert_mentions(&log, &["Trio against Razor Gang", "Cosh", "Edge On", "Twin Shear"]);
    assert!(!log.contains("Quick Cut") && !log.contains("Round 2"), "{log}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and a Vulkan driver; scripts/test installs them and runs this"]
fn a_gauntlet_run_goes_on_from_its_last_round_after_a_kill() {
    let (mut desktop, mut rounds) = (Desktop::new(), Vec::new());
    let saved_run =
        |desktop: &Desktop| serde_json::from_str::<Value>(&desktop.saved("gauntlet.json")).unwrap_or_default();
    for _ in 0..2 {
        desktop.start(&[]);
        desktop.press("ctrl+g");
        // The Classic road. Once a run is under way there is only sky here.
        desktop.click(1079, 142);
        // These begin a run, take a card, and have the computer choose. Each does nothing where it does not apply.
        let mut keys = ["1", "Return", "a"].into_iter().cycle();
        let now = eventually("another round to be saved", || {
            desktop.press_and_go_on(keys.next()?);
            saved_run(&desktop)["run"]["legs"][0]["battle"]["rounds"]
                .as_array()
                .filter(|now| now.len() > rounds.len())
                .cloned()
        });
        desktop.kill();
        assert!(now.starts_with(&rounds));
        rounds = now;
    }
}
