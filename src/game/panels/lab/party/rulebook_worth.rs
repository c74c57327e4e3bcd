//! The stats of a rulebook's team, edited where their worth is shown, and what cheaper skills would gain.

use super::rulebook::{LabRules, kinds, with_copies};
use super::stat_grid::{Gain, StatGrid, other_gains, stat_cell};
use crate::analysis::rulebook::{Number, NumberWorth};
use crate::game::art::rig::figure_in;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::{every_number, number, number_label};
use crate::rules::rulebook::{LEVEL, MAX_HEALTH, MOST_IN_A_POOL, Rulebook, Selection, Team};

const MOST_COLUMNS: usize = 40;

pub fn show(
    ui: &mut Ui,
    selection: &Selection,
    side: Side,
    worth: Option<&[NumberWorth]>,
    rules: &mut LabRules,
    edits: &mut Edits,
) {
    let (book, team) = (&*selection.book, selection.book.team(&selection.line_ups[side], None));
    let is_had = |&stat: &usize| {
        stat != LEVEL
            && Number::Stat(stat).can_change(book)
            && team.members.iter().any(|member| member.stats[stat] != 0.0)
    };
    let stats: Vec<_> = (0..book.stats.len()).filter(is_had).take(MOST_COLUMNS).collect();
    let change = |it: &NumberWorth| {
        let (who, what) = (&team.members[it.slot.index()].name, number_label(book, it.number));
        format!("{who}: {what} from {} to {}", number(it.from), number(it.to))
    };
    let grid = StatGrid::new(ui, stats.len(), 0.22);
    ScrollArea::horizontal().id_salt("stats").show(ui, |ui| {
        grid.headings(ui, stats.iter().map(|&stat| capitalised(&number_label(book, Number::Stat(stat)))));
        for (place, member, copies) in kinds(&team) {
            let cells = grid.row(ui, &with_copies(member, copies), figure_in(book, member), side);
            for (rect, &stat) in cells.into_iter().zip(&stats) {
                let is_it = |it: &&NumberWorth| it.slot.index() == place && it.number == Number::Stat(stat);
                let gain = worth.map_or(Gain::Awaited, |all| {
                    all.iter().find(is_it).map_or(Gain::None, |it| Gain::Of(it.gain, change(it)))
                });
                let label =
                    format!("Side {} {} {}", side.number(), member.name, number_label(book, Number::Stat(stat)));
                stat_cell(ui, rect, &label, gain, |ui, rect, fill| {
                    let least = if stat == MAX_HEALTH { 1.0 } else { -MOST_IN_A_POOL };
                    if let Some(value) = field(ui, rect, fill, &label, member.stats[stat], least) {
                        set(book, &team, member.character, stat, value, rules, edits);
                    }
                });
            }
        }
    });
    if team.members.iter().any(|it| !it.add.is_empty() || !it.multiply.is_empty()) {
        note(ui, "These numbers are without gear and traits, which the battles add.");
    }
    let mut costs: Vec<_> = worth.into_iter().flatten().filter(|it| matches!(it.number, Number::Cost { .. })).collect();
    costs.sort_by(|one, other| other.gain.total_cmp(&one.gain));
    other_gains(ui, costs.into_iter().map(|it| (change(it), it.gain)));
}

/// Returns a new value once the field is left. Each is one change to the rulebook, which can be undone.
fn field(ui: &mut Ui, rect: Rect, fill: Color32, label: &str, value: f64, least: f64) -> Option<f64> {
    let (id, shown) = (ui.id().with((label, "typed")), number(value));
    let read = |text: &str| {
        text.trim().replace('−', "-").parse().ok().filter(|typed| (least..=MOST_IN_A_POOL).contains(typed))
    };
    // What was typed is dropped if the value has changed in some other way.
    let typed = ui.data(|data| data.get_temp::<[String; 2]>(id)).filter(|[over, _]| *over == shown);
    let mut text = typed.map_or(shown.clone(), |[_, text]| text);
    let is_bad = read(&text).is_none();
    let field = TextField::new(label).bold().centred().flagged(is_bad).filled(fill).show_in(ui, &mut text, rect, rect);
    let new = read(&text).filter(|_| field.lost_focus() && text != shown);
    if new.is_some() || text == shown {
        ui.data_mut(|data| data.remove::<[String; 2]>(id));
    } else {
        ui.data_mut(|data| data.insert_temp(id, [shown, text]));
    }
    field.on_hover_text(if is_bad {
        format!("It must be a number from {} to {}.", number(least), number(MOST_IN_A_POOL))
    } else {
        "Its value at this level. Enter changes the rulebook, by the same amount at every level.".to_owned()
    });
    new
}

fn set(
    book: &Rulebook,
    team: &Team,
    character: usize,
    stat: usize,
    value: f64,
    rules: &mut LabRules,
    edits: &mut Edits,
) {
    let mut after = team.clone();
    let copies = after.members.iter_mut().filter(|member| member.character == character);
    copies.for_each(|member| Number::Stat(stat).set(book, member, value));
    let news = every_number(book, team, &after);
    if !news.is_empty() {
        rules.apply(std::slice::from_ref(team), &[after], news, edits);
    }
}
