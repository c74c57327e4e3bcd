//! The list of changes that would bring a team to its target.

use super::rulebook::LabRules;
use crate::analysis::ByRules;
use crate::analysis::party::{PartyOdds, TeamGoal, TunableMatchup, reaches};
use crate::analysis::rulebook::Goal;
use crate::game::forms::party::TeamForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::report::chance::margin;
use crate::report::html::Part;
use crate::report::{Table, party, party_lab as words, rulebook};
use crate::rules::party::Team;
use crate::rules::rulebook::Team as RulebookTeam;

pub type Wanted = ByRules<TeamGoal, Goal>;

/// The remedies under either kind of rules, in words.
struct Offers {
    /// The first is the one whose chance is given.
    teams: [String; 2],
    /// Which of them changes.
    side: Side,
    target: f64,
    /// Without a change, it has the odds as they are.
    list: Vec<Offer>,
    /// Why nothing could be tried, if that is so.
    obstacle: Option<&'static str>,
}

struct Offer {
    change: String,
    every_number: String,
    odds: PartyOdds,
    /// `None` if it changes nothing. Under a rulebook it is the changed team and then the other, before and after.
    result: Option<ByRules<Team, [[RulebookTeam; 2]; 2]>>,
}

impl Offers {
    fn of(advice: &Calculation<Wanted>) -> Option<Self> {
        Some(match advice.status().current()? {
            ByRules::Classic((goal, remedies)) => {
                let team = &goal.teams[Side::First];
                let list = remedies.iter().map(|remedy| Offer {
                    change: words::adjustments(&remedy.adjustments, team, &remedy.team),
                    every_number: words::every_number(team, &remedy.team),
                    odds: remedy.odds,
                    result: (!remedy.adjustments.is_empty()).then(|| ByRules::Classic(remedy.team.clone())),
                });
                let teams = party::team_names(&goal.teams);
                Self { teams, side: Side::First, target: goal.target, list: list.collect(), obstacle: None }
            }
            ByRules::Rulebook((goal, advice)) => {
                let advice = advice.as_ref().ok()?;
                let tuner = advice.tuner();
                let before = [goal.side, goal.side.other()].map(|side| tuner.matchup.teams[side].clone());
                let list = advice.remedies.iter().map(|remedy| {
                    let after = [tuner.changed(&remedy.adjustments), before[1].clone()];
                    Offer {
                        change: rulebook::adjustments(&tuner, &remedy.adjustments, rulebook::number_label),
                        every_number: rulebook::every_number(&tuner.matchup.book, &before[0], &after[0]),
                        odds: remedy.odds,
                        result: (!remedy.adjustments.is_empty()).then(|| ByRules::Rulebook([before.clone(), after])),
                    }
                });
                let obstacle = match tuner.tunables().is_empty() {
                    false => None,
                    true if tuner.characters.is_empty() => {
                        Some("Both teams have this character, so a change to the rulebook would change both.")
                    }
                    true => Some("That number cannot help: no formula in this fight reads it, or others share it."),
                };
                let teams = rulebook::team_names(tuner.matchup);
                Self { teams, side: goal.side, target: goal.target, list: list.collect(), obstacle }
            }
        })
    }
}

/// The remedies for a report, if they are ready.
pub fn parts(advice: &Calculation<Wanted>) -> Vec<Part> {
    let Some(Offers { teams, side, target, list, .. }) = Offers::of(advice) else { return Vec::new() };
    let numbers = list.iter().map(|it| vec![it.change.clone(), it.every_number.clone()]);
    vec![
        words::offers_table(&teams, side, target, list.iter().map(|it| (it.change.clone(), it.odds))).into(),
        Table::new("Every number that changes", &[], numbers).into(),
    ]
}

/// How much room the list has.
#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Narrow,
    Usual,
    /// Every number that changes is shown.
    Ample,
}

/// Shows the remedies that have been asked for, or how far they have got. Under Classic, Apply changes `side`'s form.
pub fn show(
    ui: &mut Ui,
    advice: &mut Calculation<Wanted>,
    side: Side,
    room: Room,
    rules: &mut LabRules,
    edits: &mut Edits,
) {
    let Some(offers) = Offers::of(advice) else {
        ui.horizontal(|ui| progress::show(ui, advice));
        return;
    };
    let is_reached = offers.list.iter().all(|offer| reaches(&offer.odds, offers.target));
    let changes: Vec<_> = offers.list.iter().filter(|offer| offer.result.is_some()).collect();
    match (is_reached, changes.is_empty()) {
        (true, true) => _ = ui.label(strong("It is there already, to within 3 points.", Size::Body, palette::GOOD)),
        (false, true) => {
            let stall = offers.list.first().and_then(|it| it.odds.series.stall()).map(party::stall);
            ui.label(offers.obstacle.or(stall).unwrap_or("No change that is allowed gets any nearer."));
        }
        (false, false) => _ = ui.label("No change that is allowed gets within 3 points. This comes nearest."),
        (true, false) => {}
    }
    if !changes.is_empty() && room != Room::Narrow {
        let whose = small(format!("Chance of {} with it", offers.teams[Side::First]), palette::side(side));
        row_from_right(ui, |ui| one_line(ui, whose));
    }
    for (place, offer) in changes.iter().enumerate() {
        let change = words::with_warning(offer.change.clone(), &offer.odds);
        if row(ui, offer, &change, place == 0, rules.verb()) {
            let news = match rules.only_tries() {
                true => format!("Trying {change}."),
                false => format!("Changed {}. {change}.", offers.teams[offers.side]),
            };
            match &offer.result {
                Some(ByRules::Classic(team)) => edits.replace(Replacement::Team(side, TeamForm::of(team)), news),
                Some(ByRules::Rulebook([before, after])) => rules.apply(before, after, news, edits),
                None => {}
            }
        }
        if room == Room::Ample
            && rules.open().is_none_or(|it| it.book().origin.is_none())
            && offer.every_number.trim_end_matches('.') != offer.change
        {
            note(ui, &offer.every_number);
        }
    }
    let checked = match (changes.iter().find_map(|offer| offer.odds.range), changes.first()) {
        (Some(range), _) => format!("Better play is possible, and would put one {}.", words::between(range)),
        (None, Some(offer)) if room != Room::Narrow => {
            format!("Each was checked on fresh battles, to {}.", margin(offer.odds.series.margin()))
        }
        _ => return,
    };
    ui.add_space(gap::TIGHT);
    note(ui, format!("{checked} {} can be undone.", rules.verb()));
}

/// Returns whether Apply was pressed.
fn row(ui: &mut Ui, offer: &Offer, change: &str, is_first: bool, verb: &str) -> bool {
    const BUTTON: f32 = 68.0;
    const CHANCE: f32 = 50.0;
    ui.add_space(gap::TIGHT);
    let contents = |ui: &mut Ui| {
        let width = ui.available_width() - BUTTON - CHANCE - 2.0 * ui.spacing().item_spacing.x;
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.add_space(gap::TIGHT);
            ui.add(Label::new(change).wrap()).on_hover_text(&offer.every_number);
        });
        cell(ui, CHANCE, strong(percent(offer.odds.series.chance(Side::First)), Size::Body, palette::TEXT));
        let size = vec2(BUTTON, ROW);
        let apply = if is_first { primary(ui, verb, size, true) } else { ui.add_sized(size, Button::new(verb)) };
        named(apply, &format!("{verb} {change}")).clicked()
    };
    ui.horizontal_top(contents).inner
}
