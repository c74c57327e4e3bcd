//! What an action would do, from the rules' own functions.

use super::view::BattleView;
use crate::analysis::Chance;
use crate::game::battle::Position;
use crate::game::battle::party::beat;
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::prelude::*;
use crate::report::party as words;
use crate::report::rulebook::{describe, number};
use crate::rules::party::{self, Action, ActionKind, Effectiveness, Landing, Slot};
use crate::rules::rulebook::{Does, Event, Move, Order, PackedSlot};

/// Of the order being considered.
pub fn of_pick(ui: &mut Ui, view: &BattleView, entry: &OrderEntry) {
    match entry.pick() {
        Some((actor, order)) => of_order(ui, view, entry, actor, order),
        None => in_words(ui, view),
    }
}

/// Of one strike of an order, on its first target.
pub fn of_order(ui: &mut Ui, view: &BattleView, entry: &OrderEntry, actor: PackedSlot, order: Order) {
    let Some(target) = entry.targets(actor, order).first() else { return };
    let (record, order) = (view.record, Order { target: Some(target), ..order });
    if let Some(battle) = record.classic() {
        return classic(ui, view, battle, &battle.state(), (actor, order), None);
    }
    let (odds, chosen) =
        (entry.forecast(record, actor, order.skill, target), &record.matchup.moves(actor)[usize::from(order.skill)]);
    let strike = &chosen.skill.strike;
    let value = |index: usize| match odds.steps[index] {
        _ if Some(index) == strike.hit => percent(odds.hit()),
        step if step.least == step.most => number(step.least),
        step if (step.least, step.most) == (0.0, 1.0) => percent(Chance::from_tries(step.mean, odds.samples)),
        step => format!("{} to {}", short(step.least), short(step.most)),
    };
    steps(ui, view.describe(actor, order), chosen, value);
    if chosen.does != Does::Nothing {
        let health = record.matchup.health(&entry.state, target);
        let method = if odds.samples.is_some() { " (sampled)" } else { "" };
        note(ui, format!("On average {:.1} a strike{method}, against {health} health.", odds.expected()));
    }
}

fn short(value: f64) -> String {
    number((value * 10.0).round() / 10.0)
}

/// Of the turn on stage. Its result is given once it has landed.
pub fn of_turn(ui: &mut Ui, view: &BattleView) {
    let record = view.record;
    let shown = view.playback.position().and_then(|Position { clip, seconds }| {
        let turn = &record.turns[clip];
        let ((actor, skill), (target, roll)) = (turn.skill()?, turn.strikes().next()?);
        Some((clip, actor, Order { skill, target: Some(target) }, Some(roll).filter(|_| seconds >= beat::IMPACT)))
    });
    let Some((clip, actor, order, roll)) = shown else { return in_words(ui, view) };
    if let Some((battle, turn)) = record.classic().zip(record.classic_turn(clip)) {
        let landed = roll.map(|roll| Landing::of(roll.is_crit, !roll.is_hit));
        return classic(ui, view, battle, &turn.before, (actor, order), landed);
    }
    let strike = record.turns[clip].happenings.iter().find(|it| matches!(it.event, Event::Strike { .. }));
    let value = |index: usize| strike.filter(|_| roll.is_some()).map_or("?".to_owned(), |it| number(it.steps[index]));
    let chosen = &record.matchup.moves(actor)[usize::from(order.skill)];
    steps(ui, view.describe(actor, order), chosen, value);
    note(ui, describe::skill(&record.matchup.book, &chosen.skill));
}

/// Each named step of a strike's formula, with its `value`.
fn steps(ui: &mut Ui, title: String, chosen: &Move, value: impl Fn(usize) -> String) {
    Density::Table.apply(ui);
    one_line(ui, strong(title, Size::Body, palette::TEXT));
    let strike = &chosen.skill.strike;
    for (index, step) in strike.formula.source.steps.iter().enumerate() {
        let name = if index == strike.amount { Some("amount") } else { step.name.as_deref() };
        if let Some(name) = name.filter(|_| chosen.does != Does::Nothing || Some(index) == strike.hit) {
            row_from_right(ui, |ui| {
                ui.label(strong(value(index), Size::Label, palette::TEXT));
                lead(ui, small(name, palette::ACCENT));
            });
        }
    }
}

/// Classic's own sum, when health is as in `state`. `landed` is marked, if it is known.
fn classic(
    ui: &mut Ui,
    view: &BattleView,
    battle: &party::Battle,
    state: &party::State,
    (actor, order): (PackedSlot, Order),
    landed: Option<Landing>,
) {
    Density::Table.apply(ui);
    let title = Label::new(strong(view.describe(actor, order), Size::Body, palette::TEXT)).truncate();
    let (matchup, actor) = (battle.matchup(), Slot::from(actor));
    let Some(action @ Action { action_kind, .. }) = matchup.action(actor, order) else { return };
    let target = action.target_of(actor);
    let health = state.health[target];
    let ActionKind::Attack(attack) = action_kind else {
        let amount = matchup.healing(state, actor, target);
        ui.add(title);
        ui.label(strong(format!("+{amount} health: {health} to {}", health + amount), Size::Body, palette::GOOD));
        note(ui, "Heal never misses, and stops at max health.");
        return;
    };

    let blow = matchup.blow(actor, attack, target);
    row_from_right(ui, |ui| {
        let color = match blow.effectiveness {
            Effectiveness::Effective => palette::GOOD,
            Effectiveness::Neutral => palette::MUTED,
            Effectiveness::Ineffective => palette::DANGER,
        };
        ui.label(strong(words::effectiveness(blow), Size::Small, color));
        from_left(ui, |ui| ui.add(title));
    });
    note(ui, words::formula(blow, Landing::Hit));
    for landing in Landing::ALL {
        let color = if landed == Some(landing) { palette::ACCENT } else { palette::TEXT };
        let knock_out = if blow.damage(landing) >= health { ": knocks out" } else { "" };
        let mark = if landed == Some(landing) { "► " } else { "" };
        ui.horizontal(|ui| {
            ui.label(small(format!("{mark}{}{knock_out}", words::landing(landing)), color));
            from_right(ui, |ui| {
                cell(ui, 54.0, small(words::chance(blow, landing), palette::MUTED));
                ui.label(strong(blow.damage(landing).to_string(), Size::Label, color));
            });
        });
    }
    note(ui, format!("On average {:.1}, against {health} health.", blow.mean()));
}

/// What stands in for a forecast when no action is in question.
fn in_words(ui: &mut Ui, view: &BattleView) {
    section(ui, "Damage");
    let Some(battle) = view.record.classic() else {
        note(ui, "The steps of each strike's formula are shown here.");
        return;
    };
    ui.label(small("Base × type × crit × (1 − mitigation), rounded, less armor. Nothing if dodged.", palette::TEXT));
    note(ui, format!("{}.", words::damage_settings(battle.settings.damage)));
}
