//! A Classic team's numbers, edited where their worth is shown, and its breakpoints.

use super::stat_grid::{Gain, StatGrid, other_gains, stat_cell};
use crate::analysis::party::{Contest, TeamStat, Worth};
use crate::game::art::rig::figure_of;
use crate::game::forms::party::{CharacterForm, TeamForm};
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::report::{self, party_lab as words};
use crate::rules::party::Slot;

pub fn show(ui: &mut Ui, team: &mut TeamForm, side: Side, known: Option<(&Contest, &Worth)>) {
    let grid = StatGrid::new(ui, TeamStat::ALL.len(), 0.165);
    let unit = |stat: TeamStat| if stat.is_percentage() && grid.pitch > 72.0 { " %" } else { "" };
    grid.headings(ui, TeamStat::ALL.map(|stat| words::capitalised(stat.label()) + unit(stat)));
    for (index, character) in team.characters.iter_mut().enumerate() {
        let figure = figure_of(character.figure, &character.name, character.element);
        for (rect, stat) in grid.row(ui, &character.name, figure, side).into_iter().zip(TeamStat::ALL) {
            let gain = match known.map(|(_, worth)| worth.of_stat(Slot { side, index }, stat)) {
                None => Gain::Awaited,
                Some(None) => Gain::None,
                Some(Some(worth)) => {
                    let [from, to] = [worth.from, worth.to].map(|value| words::value(stat, value));
                    let others = if stat == TeamStat::Damage { ", and other attacks in proportion" } else { "" };
                    Gain::Of(worth.gain, format!("{}'s {} from {from} to {to}{others}", character.name, stat.label()))
                }
            };
            let label = format!("Side {} character {} {}", side.number(), index + 1, stat.label());
            stat_cell(ui, rect, &label, gain, |ui, rect, fill| field(ui, rect, fill, &label, character, stat));
        }
    }
    other_gains(ui, known.map(|(contest, worth)| breakpoints(contest, worth, side)).unwrap_or_default());
}

fn field(ui: &mut Ui, rect: Rect, fill: Color32, label: &str, character: &mut CharacterForm, stat: TeamStat) {
    // The attack in the Damage cell must not change hands halfway through typing a number.
    let id = ui.id().with(label);
    let held = ui.data(|data| data.get_temp(id.with("attack"))).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let attack = held.unwrap_or_else(|| character.strongest_attack());
    ui.data_mut(|data| data.insert_temp(id.with("attack"), attack));
    let (is_bad, attack_name) = (!character.has_valid(stat), character.attacks.get(attack).map(|it| it.name.clone()));
    let Some(text) = character.field(stat, attack) else { return };
    let field = TextField::new(label).bold().centred().flagged(is_bad).filled(fill).show_in(ui, text, rect, rect);
    if let Some(attack) = attack_name.filter(|_| stat == TeamStat::Damage) {
        field.on_hover_text(format!("{attack}, its strongest attack. The others are in the Party tab."));
    } else if stat == TeamStat::Health && !character.start_health.is_empty() {
        let start = &character.start_health;
        field.on_hover_text(format!("Max health. It starts at {start}, which is set in the Party tab."));
    }
}

/// Those that gain the most for the least come first.
fn breakpoints(contest: &Contest, worth: &Worth, side: Side) -> Vec<(String, f64)> {
    let names = report::party::names(&contest.teams);
    let mut own: Vec<_> = worth.breakpoints.iter().filter(|(breakpoint, _)| breakpoint.slot.side == side).collect();
    own.sort_by(|(one, gain), (other, other_gain)| {
        (other_gain / f64::from(other.to - other.from)).total_cmp(&(gain / f64::from(one.to - one.from)))
    });
    own.into_iter().map(|(breakpoint, gain)| (words::breakpoint(breakpoint, &contest.teams, &names), *gain)).collect()
}
