//! Building an encounter: what gives the party a wanted chance, with the odds on either side of each answer.

use super::risks::danger_color;
use crate::analysis::Method;
use crate::analysis::melee::Danger;
use crate::analysis::melee::build::{Aim, Brief, PartyStat, Proposal, Proposals, Scope};
use crate::game::forms::duel::DuelForm;
use crate::game::forms::undo::Replacement;
use crate::game::panels::dialog::dialog;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::percent_row;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::melee::build as words;
use crate::report::odds;
use crate::rules::Percent;
use crate::rules::melee::Encounter;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Wishes { target: "90".to_owned(), aim: Aim::Win, change: Change::Enemies, fight: None });
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Enemies,
    Mixes,
    Party,
}

/// What has been asked for.
#[derive(Resource)]
pub struct Wishes {
    target: String,
    aim: Aim,
    change: Change,
    /// Until one is chosen, the last.
    fight: Option<usize>,
}

/// The widths of the columns, from the right.
const USE: f32 = 52.0;
const DANGER: f32 = 78.0;
const CHANCE: f32 = 84.0;

#[derive(SystemParam)]
pub struct Builder<'w> {
    wishes: ResMut<'w, Wishes>,
    brackets: ResMut<'w, Calculation<Brief>>,
}

impl Builder<'_> {
    /// Returns whether it was closed, or a proposal was used.
    pub fn dialog(&mut self, ui: &Ui, form: &DuelForm, edits: &mut Edits) -> bool {
        dialog(ui, "Build an encounter", 660.0, |ui| {
            // A steady height keeps the choices from moving under the pointer.
            let (_, room) =
                ui.allocate_space(vec2(ui.available_width(), (ui.viewport_rect().height() - 120.0).min(480.0)));
            self.show(&mut ui.new_child(UiBuilder::new().max_rect(room)), form, edits)
        })
    }

    /// Returns whether a proposal was used.
    pub fn show(&mut self, ui: &mut Ui, form: &DuelForm, edits: &mut Edits) -> bool {
        let encounter = match form.encounter() {
            Ok(encounter) => encounter,
            Err(error) => {
                problem(ui, error);
                return false;
            }
        };
        card(ui, |ui| self.wishes.show(ui, &encounter));
        let Ok(target) = self.wishes.target.parse::<Percent>() else { return false };
        let scope = match self.wishes.change {
            Change::Enemies => Scope::Enemies,
            Change::Mixes => Scope::mixes(edits.roster.with_built_in(), &encounter),
            Change::Party => Scope::Party(PartyStat::ALL.into()),
        };
        let brief = Brief {
            fight: self.wishes.fight_in(&encounter),
            encounter,
            aim: self.wishes.aim,
            target: target.share(),
            scope,
        };
        let Some((brief, brackets)) = answer_or_progress(ui, &mut self.brackets, brief) else { return false };
        let used = scrolling(ui, "proposals", |ui| {
            let used =
                brackets.iter().filter_map(|bracket| card(ui, |ui| bracket_rows(ui, brief, bracket)).inner).last();
            note(ui, FOOTNOTE);
            used
        });
        used.map(|(proposal, change)| {
            edits.replace(
                Replacement::WholeDuel(Box::new(form.with_encounter(&proposal.encounter))),
                format!("Changed to {change}."),
            );
        })
        .is_some()
    }
}

const FOOTNOTE: &str = "Each pair is on either side of the target: one step can tip a fight. ≈ marks simulated odds.";

impl Wishes {
    fn fight_in(&self, encounter: &Encounter) -> usize {
        self.fight.unwrap_or(usize::MAX).min(encounter.enemies().len() - 1)
    }

    fn show(&mut self, ui: &mut Ui, encounter: &Encounter) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(220.0);
                percent_row(
                    ui,
                    "Target chance",
                    &mut self.target,
                    "The chance that the party should have, over all its fights.",
                );
            });
            choice(ui, &mut self.aim, Aim::Win, "to win");
            choice(ui, &mut self.aim, Aim::Flawless, "that nobody falls");
        });
        ui.horizontal(|ui| {
            note(ui, "Change");
            choice(ui, &mut self.change, Change::Enemies, "These enemies")
                .on_hover_text("How many there are, or their rating.");
            choice(ui, &mut self.change, Change::Mixes, "A mix from the roster").on_hover_text(format!(
                "Replaces the enemies with one or two kinds from the first {} fighters in the roster.",
                Scope::MOST_CANDIDATES
            ));
            choice(ui, &mut self.change, Change::Party, "The party");
            let fights = encounter.enemies().len();
            if fights > 1 && self.change != Change::Party {
                let title = |fight: usize| format!("in fight {}", fight + 1);
                drop_down(ui, "Which fight", &title(self.fight_in(encounter)), 110.0, |ui| {
                    self.fight = (0..fights).filter(|&fight| menu_item(ui, &title(fight))).last().or(self.fight);
                });
            }
        });
    }
}

/// Returns a proposal that was used, with its words.
fn bracket_rows<'a>(ui: &mut Ui, brief: &Brief, bracket: &'a Proposals) -> Option<(&'a Proposal, String)> {
    Density::Table.apply(ui);
    let headings = [(CHANCE, "Party wins"), (CHANCE, "Nobody falls"), (DANGER, ""), (USE, "")];
    let title = strong(words::title(brief, &bracket.tunable), Size::Label, palette::ACCENT);
    table_row(ui, title, headings.map(|(width, heading)| (width, small(heading, palette::MUTED))));
    let mut used = None;
    for proposal in &bracket.proposals {
        let change = words::change(brief, &bracket.tunable, proposal);
        if row_from_right(ui, |ui| proposal_row(ui, brief, proposal, &change)) {
            used = Some((proposal, change));
        }
    }
    if let Some(shortfall) = words::shortfall(brief, bracket) {
        note(ui, shortfall);
    }
    used
}

/// Returns whether Use was pressed.
fn proposal_row(ui: &mut Ui, brief: &Brief, proposal: &Proposal, change: &str) -> bool {
    let (odds, is_new) = (&proposal.odds, proposal.encounter != brief.encounter);
    let button = Button::new(if is_new { "Use" } else { "Now" }).min_size([USE, 0.0].into());
    let button = named(ui.add_enabled(is_new, button), &format!("Use {change}"));
    cell(ui, DANGER, small(Danger::of(odds).label(), danger_color(Danger::of(odds))));
    let mark = if odds.overall.method == Method::Exact { "" } else { "≈" };
    let chances =
        [(Aim::Flawless, percent(odds.chance_of_flawless())), (Aim::Win, odds::win(&odds.overall, Side::First))];
    for (aim, chance) in chances {
        let color = match aim == brief.aim {
            true if brief.miss(proposal) <= Brief::TOLERANCE => palette::GOOD,
            true => palette::TEXT,
            false => palette::MUTED,
        };
        cell(ui, CHANCE, strong(format!("{mark}{chance}"), Size::Body, color));
    }
    lead(ui, change);
    button.clicked()
}
