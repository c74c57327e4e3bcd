//! A team's numbers, edited where their worth is shown, and its breakpoints.

use crate::analysis::party::Contest;
use crate::analysis::party::{StatWorth, TeamStat, Worth};
use crate::game::art::rig::figure_of;
use crate::game::forms::party::{CharacterForm, TeamForm};
use crate::game::panels::fields::TextField;
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::report::chance::points;
use crate::report::{self, party_lab as words};
use crate::rules::party::Slot;

const ROW_HEIGHT: f32 = 48.0;
const FIELD_HEIGHT: f32 = 27.0;
const GAP: f32 = 4.0;
const NAMES_SHARE: f32 = 0.165;
/// A gain as small as this is within the noise of the simulation.
const NOISE: f64 = 0.003;
/// A gain as large as this has the strongest colour.
const LARGE: f64 = 0.12;
const BREAKPOINTS_SHOWN: usize = 3;

pub fn show(ui: &mut Ui, team: &mut TeamForm, side: Side, known: Option<(&Contest, &Worth)>) {
    let names_width = (ui.available_width() * NAMES_SHARE).floor();
    let pitch = ((ui.available_width() - names_width + GAP) / TeamStat::ALL.len() as f32).floor();
    let cell_of = |row: Rect, column: usize| {
        Rect::from_min_size(row.min + vec2(names_width + pitch * column as f32, 0.0), vec2(pitch - GAP, row.height()))
    };

    let (_, headings) = ui.allocate_space(vec2(ui.available_width(), 16.0));
    for (column, stat) in TeamStat::ALL.into_iter().enumerate() {
        let heading = words::capitalised(stat.label()) + if stat.is_percentage() && pitch > 72.0 { " %" } else { "" };
        ui.painter().text(
            cell_of(headings, column).center(),
            Align2::CENTER_CENTER,
            heading,
            regular(Size::Small),
            palette::MUTED,
        );
    }
    for (index, character) in team.characters.iter_mut().enumerate() {
        let (_, row) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        name(ui, row.with_max_x(row.left() + names_width - GAP), character, side);
        let slot = Slot { side, index };
        for (column, stat) in TeamStat::ALL.into_iter().enumerate() {
            stat_cell(
                ui,
                cell_of(row, column),
                character,
                slot,
                stat,
                known.map(|(_, worth)| worth.of_stat(slot, stat)),
            );
        }
    }
    ui.vertical(|ui| {
        Density::Flush.apply(ui);
        ui.set_min_height(BREAKPOINTS_SHOWN as f32 * 18.0);
        if let Some((contest, worth)) = known {
            breakpoints(ui, contest, worth, side);
        }
    });
}

fn name(ui: &Ui, rect: Rect, character: &CharacterForm, side: Side) {
    let face = Align2::LEFT_CENTER
        .align_size_within_rect(Vec2::splat((rect.width() / 3.0).min(ROW_HEIGHT - 6.0).floor()), rect);
    portrait::paint(ui, face, figure_of(character.figure, &character.name, character.element), side);
    let name = fitted(ui, &character.name, bold(Size::Label), palette::TEXT, rect.right() - face.right() - 6.0);
    ui.painter().galley(face.right_center() + vec2(6.0, -name.size().y / 2.0), name, palette::TEXT);
}

/// `worth` is `None` while it is awaited, and holds `None` for a stat that cannot rise.
fn stat_cell(
    ui: &mut Ui,
    rect: Rect,
    character: &mut CharacterForm,
    slot: Slot,
    stat: TeamStat,
    worth: Option<Option<&StatWorth>>,
) {
    let gain = worth.flatten().map_or(0.0, |worth| worth.gain);
    let fill = palette::CONTROL.lerp_to_gamma(palette::GOOD, 0.3 * (gain / LARGE).clamp(0.0, 1.0) as f32);
    ui.painter().rect_filled(rect, corner::CONTROL, fill);
    let (upper, lower) = rect.split_top_bottom_at_y(rect.top() + FIELD_HEIGHT);

    // The attack in the Damage cell must not change hands halfway through typing a number.
    let label = format!("Side {} character {} {}", slot.side.number(), slot.index + 1, stat.label());
    let id = ui.id().with(&label);
    let held = ui.data(|data| data.get_temp(id.with("attack"))).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let attack = held.unwrap_or_else(|| character.strongest_attack());
    ui.data_mut(|data| data.insert_temp(id.with("attack"), attack));
    let (is_bad, attack_name) = (!character.has_valid(stat), character.attacks.get(attack).map(|it| it.name.clone()));
    if let Some(text) = character.field(stat, attack) {
        let field =
            TextField::new(&label).bold().centred().flagged(is_bad).filled(fill).show_in(ui, text, upper, upper);
        if let Some(attack) = attack_name.filter(|_| stat == TeamStat::Damage) {
            field.on_hover_text(format!("{attack}, its strongest attack. The others are in the Party tab."));
        } else if stat == TeamStat::Health && !character.start_health.is_empty() {
            field.on_hover_text(format!(
                "Max health. It starts at {}, which is set in the Party tab.",
                character.start_health
            ));
        }
    }

    let (text, color) = match worth {
        None => ("…".to_owned(), palette::MUTED),
        Some(_) if gain.abs() < NOISE => ("–".to_owned(), palette::MUTED),
        Some(_) => (points(gain).replace('-', "−"), if gain > 0.0 { palette::GOOD } else { palette::DANGER }),
    };
    ui.painter().text(lower.center() - vec2(0.0, 2.0), Align2::CENTER_CENTER, &text, regular(Size::Small), color);
    if let Some(Some(worth)) = worth {
        let [from, to] = [worth.from, worth.to].map(|value| words::value(stat, value));
        let others = if stat == TeamStat::Damage { ", and other attacks in proportion" } else { "" };
        let explanation =
            format!("{}'s {} from {from} to {to}{others}: {} points.", character.name, stat.label(), points(gain));
        let response = ui.interact(lower, id.with("worth"), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &explanation));
        response.on_hover_text(explanation);
    }
}

/// The few that gain the most for the least.
fn breakpoints(ui: &mut Ui, contest: &Contest, worth: &Worth, side: Side) {
    let names = report::party::names(&contest.teams);
    let mut own: Vec<_> = worth.breakpoints.iter().filter(|(breakpoint, _)| breakpoint.slot.side == side).collect();
    own.sort_by(|(one, gain), (other, other_gain)| {
        (other_gain / f64::from(other.to - other.from)).total_cmp(&(gain / f64::from(one.to - one.from)))
    });
    for (breakpoint, gain) in own.into_iter().take(BREAKPOINTS_SHOWN) {
        let sentence = small(words::breakpoint(breakpoint, &contest.teams, &names), palette::MUTED);
        let color = if *gain >= NOISE { palette::GOOD } else { palette::MUTED };
        table_row(ui, sentence, [(80.0, small(format!("{} points", points(*gain).replace('-', "−")), color))]);
    }
}
