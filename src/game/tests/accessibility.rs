//! Settings, help, contrast, reduced motion and sound.

use bevy::prelude::Vec2;
use bevy_egui::egui::{Color32, Key, Rgba};

use super::{Use, Watch, panels, reopened, with_files};
use crate::game::art::Art;
use crate::game::battle::Playback;
use crate::game::palette::{self, *};
use crate::game::panels::heat_colors;
use crate::game::settings::{Pace, Settings};
use crate::rules::Side;

/// As the Web Content Accessibility Guidelines define it.
fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] =
        [one, other].map(Rgba::from).map(|it| 0.2126 * it.r() + 0.7152 * it.g() + 0.0722 * it.b() + 0.05);
    one.max(other) / one.min(other)
}

#[test]
fn all_text_has_a_contrast_of_at_least_4_5() {
    let colored =
        [TEXT, MUTED, ACCENT, DANGER, GOOD, RULE, STEEL, palette::side(Side::First), palette::side(Side::Second)];
    let on_dark =
        colored.into_iter().flat_map(|text| [INK, PANEL, CARD, CONTROL, HOVER].map(|surface| (text, surface)));
    let heat = (0..=200).map(|step| heat_colors(f64::from(step) / 200.0));
    for (text, surface) in on_dark.chain([(TEXT, SELECTION)]).chain(heat) {
        assert!(contrast(text, surface) >= 4.5, "{text:?} on {surface:?} is {}", contrast(text, surface));
    }
}

#[test]
fn the_scale_goes_to_200_percent_as_far_as_the_window_allows() {
    let zoom = |scale, size| Settings { scale, ..Settings::default() }.zoom(size);
    assert_eq!(zoom(Some(200), [1920.0, 1080.0]), 2.0);
    assert_eq!(zoom(Some(200), [1280.0, 720.0]), 1.325);
    assert_eq!(zoom(None, [683.0, 384.0]), 0.7, "a 1366×768 screen at a scale factor of 2");
    assert_eq!(zoom(Some(0), [960.0, 600.0]), 1.0);
    assert_eq!([[960.0, 600.0], [1280.0, 720.0], [1920.0, 1080.0]].map(|size| zoom(None, size)), [1.0, 1.0, 1.25]);
}

#[test]
fn settings_are_remembered() {
    let mut panels = panels();
    panels.press(Key::F2);
    for label in ["8×", "Reduced motion: no shake, flash or ambient movement", "100%"] {
        panels.click(label);
    }
    let panels = reopened(panels);
    let settings = panels.state().world().resource::<Settings>();
    assert_eq!((settings.reduced_motion, settings.scale, settings.speed), (true, Some(100), Pace(8.0)));
}

#[test]
fn version_1_settings_open_whole_and_a_bad_speed_does_no_harm() {
    let panels = with_files(&[("settings.json", include_str!("../../../tests/saved/settings-1.json"))]);
    let expected = Settings {
        volume: 35,
        muted: true,
        speed: Pace(4.0),
        scale: Some(150),
        reduced_motion: true,
        window_size: [1600, 900],
        full_screen: true,
        ..Settings::default()
    };
    assert_eq!(*panels.state().world().resource::<Settings>(), expected);
    assert!(with_files(&[("settings.json", r#"{"format": 1, "speed": -1}"#)]).shows("set aside"));
}

#[test]
fn f1_shows_the_rules_and_the_keys_and_holds_the_shortcuts() {
    let mut panels = panels();
    panels.press(Key::F1);
    assert!(panels.shows("all armor is halved"));
    panels.click("Keys");
    panels.press(Key::F);
    assert!(panels.shows("Pause or play") && panels.state().count::<Playback>() == 0);
    panels.press(Key::Escape);
    assert!(!panels.shows("Pause or play"));
}

#[test]
fn reduced_motion_stills_the_arena_and_the_resting_figures() {
    for (reduced_motion, is_still) in [(false, false), (true, true)] {
        let mut panels = panels();
        panels.state_mut().world_mut().resource_mut::<Settings>().reduced_motion = reduced_motion;
        panels.run_steps(2);
        let before = panels.state().sprites();
        panels.run_steps(5);
        assert_eq!(panels.state().sprites() == before, is_still);

        panels.fill("Fighter 1 Attack dice", "30");
        panels.click("Fight!");
        let mut places: Vec<Vec2> = Vec::new();
        while panels.state().playback().finale().is_none_or(|time| time < 1.0) {
            panels.step();
            places.extend(
                panels
                    .state()
                    .sprites()
                    .iter()
                    .filter(|drawn| matches!(drawn.art, Art::Arena(_)))
                    .map(|drawn| drawn.at()),
            );
        }
        assert_eq!(
            places.iter().all(|&place| place == places[0]),
            is_still,
            "the arena shakes unless motion is reduced"
        );
    }
}

#[test]
#[cfg(feature = "sound")]
fn a_duel_sounds_as_it_plays_and_is_silent_when_skipped() {
    use crate::game::sound::{Cue, Sound::*};

    for (skips, expected) in [(false, &[Die, Block, Die, Hit, Fall, Victory][..]), (true, &[Fall, Victory])] {
        let mut panels = panels();
        panels.click("My dice");
        panels.fill("Table dice", &format!("{}{}{}", "1 ".repeat(10), "6 ".repeat(5), "1 ".repeat(5)));
        panels.click("Fight!");
        if skips {
            panels.press(Key::End);
        }
        let mut heard = Vec::new();
        while panels.state().playback().finale().is_none_or(|time| time < 1.0) {
            panels.step();
            heard.extend(
                panels
                    .state_mut()
                    .world_mut()
                    .resource_mut::<bevy::prelude::Messages<Cue>>()
                    .drain()
                    .map(|cue| cue.sound),
            );
        }
        heard.dedup();
        assert_eq!(heard, expected);
    }
}
