//! The rules and the keys, behind F1.

use bevy_egui::egui::Grid;

use super::dialog::dialog;
use super::prelude::*;
use super::shortcuts::command_name;
use crate::report::house_rules::{rule_summary, rule_title};
use crate::report::party::damage_settings;
use crate::rules::duel::HouseRule;
use crate::rules::party::DamageSettings;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Duel,
    Melee,
    Party,
    Gauntlet,
    ClassicRoad,
    Tournament,
    Keys,
}

/// A round of the duel, for those who have not seen one.
const DUEL_ROUND: [&str; 3] = [
    "Each fighter rolls their attack dice and adds half their combat rating (CR), rounded down.",
    "The lower total loses the difference, less armor, from their CR. A tie hurts nobody.",
    "A fighter at CR 0 is defeated.",
];

/// And of a melee.
pub const MELEE_ROUND: [&str; 3] = [
    "Everyone standing rolls. A side's attack is all its dice and adds together.",
    "The lower side shares the difference evenly; what is left over goes to the first in line.",
    "Each takes their share, less their own armor. At CR 0 they fall.",
];

const KINDS_OF_FIGHTER: [(&str, &str); 4] = [
    ("5", "Five dice, plus half the current CR, rounded down."),
    ("4d6+15", "Four dice plus 15, however wounded. CR is only health."),
    ("mr", "A monster: a die for each full 10 of its starting CR and one more, plus half its current CR, rounded up."),
    ("Further fights", "The party keeps its wounds, and the fallen stay fallen. Armor and dice start afresh."),
];

const PARTY: [(&str, &str); 7] = [
    ("Orders", "Both players secretly give each living character an attack or a Heal."),
    ("Speed", "The fastest act first, and ties are shuffled every round."),
    (
        "Types",
        "Rock beats Scissors, Scissors beats Paper, Paper beats Rock. It is the attack's type that meets the defender's.",
    ),
    (
        "Damage",
        "Base × type × crit × (1 − mitigation), rounded once, halves up. Armor comes off that, down to the least damage. A dodged attack does nothing.",
    ),
    ("Heal", "Never misses, never revives, and stops at max health."),
    (
        "The fallen",
        "They lose their action. An attack on one goes to the next in the line-up, and a Heal to the weakest ally.",
    ),
    ("Exhaustion", "From round 31, unless changed, nobody can Heal and all lose 5%, 10%, 15%… of max health a round."),
];

const ADVENTURE: [(&str, &str); 8] = [
    (
        "A run",
        "Three acts of four fights, each act ending with a boss. A defeat ends it. It is saved after every round.",
    ),
    (
        "Intentions",
        "Enemies choose first, in the open. Tags and stripes show what your orders so far would come to, without crits.",
    ),
    ("Energy", "Each hero begins a fight with 2, gains 1 a round, and holds 4 at most. The first skill is free."),
    (
        "Turns",
        "Quick skills go first, and then the fastest. A stun takes the next turn. A shield is gone when the round ends.",
    ),
    (
        "Types",
        "Rock beats Scissors, Scissors beats Paper, Paper beats Rock, for 50% more. The other way does 30% less.",
    ),
    ("Wounds", "They last until you rest or beat a boss. After a win, the fallen get up with a fifth of their health."),
    ("In a fight", "↑ ↓ aim, a card's number gives the order, Backspace takes it back, and Enter fights the round."),
    (
        "On the road",
        "A number and Enter pick a stop or a card, and L leaves. O shows the odds, K the coach and J the journal.",
    ),
];

const CLASSIC_ROAD: [(&str, &str); 7] = [
    ("A run", "Nine party battles, every third against a champion. A defeat or a draw ends it."),
    (
        "Cards",
        "Take one before each fight. Its chance is for the next fight only, if you play well, and is a rough one.",
    ),
    ("Wounds", "After a win, half of each one's wounds heal. The fallen get up with a quarter of their health."),
    ("The company", "It starts with two, and has room for four."),
    ("Exhaustion", "It starts in round 13, so a battle cannot be dragged out to heal."),
    (
        "Saving",
        "The run is saved after every card and round. Its luck is fixed by its seed, so leaving changes nothing.",
    ),
    ("Keys", "1 to 3 or ← →, then Enter, take a card. Enter goes on after a battle, and H puts a hint away."),
];

const TOURNAMENT: [(&str, &str); 6] = [
    (
        "Entrants",
        "2 to 64 fighters or teams, from the roster or a sheet. The best seed meets the worst, and gets any bye.",
    ),
    (
        "A match",
        "Both start fresh. A draw is fought again, up to three battles. If nobody has won, the better seed goes through.",
    ),
    ("Teams", "The tactical computer plays each, unless you tick Person. The chances are for good play."),
    ("An upset", "A win that had less than one chance in three. A bolt marks it."),
    (
        "Going on",
        "F or Enter watches the next match, and K skips it. J skips the round, Z the rest, and T plays through.",
    ),
    ("Looking back", "Click a winner to watch that match again, and press E for the bracket. S exports the results."),
];

fn general_keys(ui: &Ui) -> Vec<(String, &'static str)> {
    let everywhere = [
        ("Tab, Shift+Tab".into(), "Move between controls"),
        ("Enter or Space".into(), "Press the control"),
        ("Esc".into(), "Close, or leave a control"),
        ("↑ ↓".into(), "Step a stat; pick a target"),
        ("1 to 9, Enter".into(), "Pick a card; give the order"),
        ("A, Backspace".into(), "Choose for me; undo an order"),
        (command_name(ui, Key::V), "Paste cells, a link or a replay"),
        (command_name(ui, Key::Z), "Undo; with Shift, redo"),
    ];
    let in_browser = [(", and .".into(), "Switch tabs"), ("F1, F2, M".into(), "Help, settings, mute")];
    let on_desktop = [
        (format!("{} to 4, G, T", command_name(ui, Key::Num1)), "Switch tabs"),
        (command_name(ui, Key::R), "Reload the last spreadsheet"),
        ("F1, F2, F11, M".into(), "Help, settings, full screen, mute"),
    ];
    [&everywhere[..], if IN_BROWSER { &in_browser } else { &on_desktop }].concat()
}

fn battle_keys(ui: &Ui) -> [(String, &'static str); 11] {
    [
        (format!("F, {}", command_name(ui, Key::Enter)), "Start the battle"),
        (if IN_BROWSER { "P" } else { "P, F5" }.into(), "Present: the stage alone"),
        ("D".into(), "Details of a party battle"),
        ("Space".into(), "Pause or play"),
        ("← →".into(), "Step back or forward"),
        ("B".into(), "Step by beats, or by rounds"),
        ("Home, End".into(), "Go to the start; skip"),
        ("+ −".into(), "Faster, slower"),
        ("R, W, E".into(), "Rematch; swap sides; edit teams"),
        ("C, S, L".into(), "Copy the log; save the replay; a melee's log"),
        ("PgUp, PgDn".into(), "Scroll the log"),
    ]
}

/// Shows the dialog. Returns whether it was closed.
pub fn show(ui: &Ui, topic: &mut Topic, damage: DamageSettings) -> bool {
    dialog(ui, "How to play", 720.0, |ui| {
        ui.horizontal(|ui| {
            [
                (Topic::Duel, "The duel"),
                (Topic::Melee, "The melee"),
                (Topic::Party, "The party battle"),
                (Topic::Gauntlet, "The Gauntlet"),
                (Topic::ClassicRoad, "Its Classic road"),
                (Topic::Tournament, "Tournaments"),
                (Topic::Keys, "Keys"),
            ]
            .map(|(it, label)| choice(ui, topic, it, label))
        });
        ui.set_min_height(310.0);
        match topic {
            Topic::Duel => {
                for (line, step) in DUEL_ROUND.into_iter().zip(1..) {
                    ui.label(format!("{step}. {line}"));
                }
                section(ui, "House rules");
                terms(ui, "rules", HouseRule::ALL.iter().map(|&rule| (rule_title(rule), rule_summary(rule))));
                note(ui, "A round is bloodless when nobody loses CR in it.");
            }
            Topic::Melee => {
                ui.label("Add a fighter in the Duel tab, for up to 12 a side and up to 10 fights in a row.");
                for (line, step) in MELEE_ROUND.into_iter().zip(1..) {
                    ui.label(format!("{step}. {line}"));
                }
                section(ui, "What can be typed as dice");
                terms(ui, "melee", KINDS_OF_FIGHTER);
            }
            Topic::Party => {
                let numbers = format!("{}.", damage_settings(damage));
                terms(ui, "party", PARTY.into_iter().chain([("Party tab now", numbers.as_str())]));
            }
            Topic::Gauntlet => terms(ui, "adventure", ADVENTURE),
            Topic::ClassicRoad => terms(ui, "classic", CLASSIC_ROAD),
            Topic::Tournament => terms(ui, "tournament", TOURNAMENT),
            Topic::Keys => {
                ui.columns_const(|[left, right]| {
                    terms(left, "keys", general_keys(left));
                    terms(right, "battle keys", battle_keys(right));
                });
                note(ui, "Letter keys do nothing while you are typing in a field.");
            }
        }
        false
    })
}

fn terms<'a>(ui: &mut Ui, id: &str, terms: impl IntoIterator<Item = (impl Into<String>, &'a str)>) {
    Grid::new(id).num_columns(2).spacing([14.0, 7.0]).min_row_height(20.0).show(ui, |ui| {
        for (term, meaning) in terms {
            ui.label(strong(term, Size::Label, palette::ACCENT));
            ui.add(Label::new(meaning).wrap());
            ui.end_row();
        }
    });
}
