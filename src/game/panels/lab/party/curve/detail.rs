//! One cell of a curve in depth: its verdict, what a win costs, what stands out, and a remedy.

use std::sync::Arc;

use super::chart;
use crate::analysis::Chance;
use crate::analysis::rulebook::{Axis, CurveOf, Goal, NumberChange, OddsOf, Verdict};
use crate::files::rulebook::{parse, with_changes};
use crate::files::sheet::Kind;
use crate::game::art::rig::figure_in;
use crate::game::battle::party::{PartyRequest, Player};
use crate::game::panels::entries::Edits;
use crate::game::panels::lab::page::OpenInLab;
use crate::game::panels::lab::party::battles::sentences;
use crate::game::panels::lab::party::remedies::{self, Room, Wanted};
use crate::game::panels::lab::party::rulebook::LabRules;
use crate::game::panels::party::odds;
use crate::game::panels::prelude::*;
use crate::game::panels::{fidelity, portrait, progress};
use crate::report::party;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::fidelity::Fidelity;
use crate::report::rulebook::{CurveWords, axis_name, in_editor, number, remarks, win_cost};
use crate::rules::Seed;
use crate::rules::rulebook::{MAX_HEALTH, Member, Selection, Team};

/// A cell's fight, with the curve and the cell that it is for.
type CellFight = (CurveOf, [usize; 2], Result<OddsOf, String>);

#[derive(SystemParam)]
pub struct Detail<'w, 's> {
    verdict: ResMut<'w, Calculation<OddsOf>>,
    advice: ResMut<'w, Calculation<Wanted>>,
    battles: MessageWriter<'w, PartyRequest>,
    lab: MessageWriter<'w, OpenInLab>,
    /// It is kept, since it may take a changed copy of the rulebook.
    fight: Local<'s, Option<CellFight>>,
}

/// The two teams of a cell as the rulebook has them, and as the cell does.
fn before_and_after(curve: &CurveOf, [row, step]: [usize; 2]) -> [[Team; 2]; 2] {
    [curve.line_ups(row, step).map(|line_up| curve.book.team(&line_up, None)), curve.teams(row, step)]
}

fn fight_of(curve: &CurveOf, cell @ [row, step]: [usize; 2]) -> Result<OddsOf, String> {
    let mut book = curve.book.clone();
    if let Axis::Number { .. } = curve.axis {
        let [before, after] = before_and_after(curve, cell);
        book = Arc::new(parse(&with_changes(&book, &before, &after)?, &book.name).map_err(|it| it.to_string())?);
    }
    Ok(OddsOf::new(Selection { book, line_ups: curve.line_ups(row, step) }, curve.levels))
}

impl Detail<'_, '_> {
    /// Its verdict is asked for only if it `is_wanted`. Returns the party's chance by that, once it is in.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        words: CurveWords,
        cell: [usize; 2],
        is_wanted: bool,
        rules: &mut LabRules,
        edits: &mut Edits,
    ) -> Option<Chance> {
        let (curve, [row, step]) = (words.curve, cell);
        curve.enemies.get(row)?;
        let kept = self.fight.take().filter(|(known, at, _)| known == curve && *at == cell);
        let fight = self.fight.insert(kept.unwrap_or_else(|| (curve.clone(), cell, fight_of(curve, cell)))).2.clone();
        let asked = fight.as_ref().ok().filter(|_| is_wanted);
        let (mut chance, mut is_opened) = (None, false);
        let fields = |ui: &mut Ui, _: &mut ()| {
            let verdict = asked.and_then(|fight| self.verdict.ask(fight.clone()).current()?.as_ref().ok());
            chance = verdict.map(|verdict| verdict.findings.odds.win(Side::First));
            heading(ui, words, cell, verdict);
            if let Some(fidelity) = Fidelity::of(&curve.book, &curve.teams(row, step)) {
                ui.horizontal(|ui| {
                    fidelity::mark(ui, &fidelity);
                    one_line(ui, small(words.whereabouts(row), palette::MUTED));
                });
            }
            if words.values().len() > 1 {
                let taken = if curve.book.origin.is_some() { 270.0 } else { 210.0 };
                let mut chances = words.chances(row);
                chances.get_mut(step).into_iter().zip(chance).for_each(|(rough, chance)| *rough = chance.share());
                chart::show(ui, words, cell, &chances, (ui.viewport_rect().height() * 0.5 - taken).clamp(90.0, 260.0));
                ui.add_space(gap::NORMAL);
            }
            match (&fight, verdict.map(remarks)) {
                (Err(error), _) => problem(ui, format!("This cell cannot be played on its own: {error}")),
                (Ok(fight), Some(remarks)) => {
                    if !remarks.is_empty() {
                        sentences(ui, "What stands out", &remarks);
                    }
                    if let Axis::Level(_) = curve.axis {
                        let place = if words.survey.is_flat { String::new() } else { words.at(step) };
                        section(ui, &format!("For {} {place}", words.target()));
                        let (fight, target) = (fight.clone(), words.target);
                        let goal = Goal { fight, target, side: Side::Second, character: None, number: None };
                        self.advice.ask(Wanted::Rulebook(goal));
                        remedies::show(ui, &mut self.advice, Side::First, Room::Narrow, rules, edits);
                    } else {
                        take_value(ui, curve, cell, rules, edits);
                    }
                }
                (Ok(_), None) if is_wanted => _ = ui.horizontal(|ui| progress::show(ui, &mut self.verdict)),
                (Ok(_), None) => _ = note(ui, "Click a cell for what a win costs, what stands out, and a remedy."),
            }
        };
        let footer = |ui: &mut Ui, _: &mut ()| {
            let Ok(OddsOf { selection, sampling }) = &fight else { return };
            let (computers, has_match_up) = (sampling.levels.map(Player::Computer), selection.book == curve.book);
            ui.horizontal(|ui| {
                let by_hand = [Player::Human, computers[Side::Second]];
                for (symbol, label, players) in
                    [(icon::PLAY, "Watch one", computers), (icon::SWORD, "Play it yourself", by_hand)]
                {
                    let start = || PartyRequest::under_rulebook(selection.clone(), players, Seed::random());
                    self.battles.write_batch(button(ui, symbol, label).clicked().then(start));
                }
                is_opened =
                    has_match_up && from_right(ui, |ui| icon_button(ui, icon::FLASK, "Open the Match-up")).clicked();
            });
        };
        form_with_footer(ui, &mut (), fields, footer);
        if is_opened {
            rules.pick(curve.line_ups(row, step).each_ref(), edits);
            self.lab.write(OpenInLab::MatchUp(Kind::Teams));
        }
        chance
    }
}

fn heading(ui: &mut Ui, words: CurveWords, [row, step]: [usize; 2], verdict: Option<&Verdict>) {
    const FIGURE: f32 = 78.0;
    let [_, enemies] = words.curve.teams(row, step);
    let corner = ui.available_rect_before_wrap().right_top();
    let health = |member: &&Member| member.stats[MAX_HEALTH] as u64;
    if let Some(largest) = enemies.members.iter().max_by_key(health) {
        let feet = corner + vec2(-FIGURE * 0.55, FIGURE);
        portrait::paint_standing(ui, feet, FIGURE, figure_in(&words.curve.book, largest), Side::Second);
    }
    ui.allocate_ui(vec2(ui.available_width() - FIGURE - gap::WIDE, FIGURE), |ui| {
        ui.set_min_height(FIGURE);
        let place = if words.survey.is_flat { String::new() } else { words.at(step) };
        ui.label(strong(format!("{} {place}", words.enemy(row)), Size::Heading, palette::TEXT));
        match (verdict, words.row(row).get(step)) {
            (Some(verdict), _) => {
                let odds = &verdict.findings.odds;
                ui.label(format!("{} {}", percent(odds.win(Side::First)), odds::summary(&verdict.findings)));
                let stall = odds.series.stall().map(|it| party::stall(it).to_owned());
                stall.or_else(|| win_cost(verdict)).map(|cost| note(ui, cost));
            }
            (None, Some(point)) => _ = ui.label(format!("About {:.0}%", (100.0 * point.chance().share()).min(99.0))),
            (None, None) => {}
        }
    });
}

/// Along a number, the remedy is the cell's own value.
fn take_value(ui: &mut Ui, curve: &CurveOf, cell: [usize; 2], rules: &mut LabRules, edits: &mut Edits) {
    let [before, after] = before_and_after(curve, cell);
    let now = before.iter().flat_map(|team| &team.members).find_map(|member| curve.axis.number_of(member));
    let Some([from, to]) = now.map(|now| [now, curve.values[cell[1]]].map(number)) else { return };
    if from == to {
        note(ui, "This is the rulebook as it is.");
        return;
    }
    let in_editor =
        |side: Side| in_editor(&curve.book, &before[side], &NumberChange::between(&before[side], &after[side]));
    let plainly = || format!("{} {from} to {to}", capitalised(&axis_name(&curve.book, curve.axis)));
    let (change, verb) = (Side::BOTH.into_iter().find_map(in_editor).unwrap_or_else(plainly), rules.verb());
    section(ui, "To make it so");
    row_from_right(ui, |ui| {
        if named(primary(ui, verb, vec2(68.0, ROW), true), &format!("{verb} {change}")).clicked() {
            let news = format!("{} {change}.", if rules.only_tries() { "Trying" } else { "Changed" });
            rules.apply(&before, &after, news, edits);
        }
        from_left(ui, |ui| ui.add(Label::new(&change).wrap()));
    });
}
