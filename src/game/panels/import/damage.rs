//! The question of how the sheet's game works out damage.

use bevy_egui::egui::text::LayoutJob;

use super::view::{Shown, View};
use crate::analysis::Chance;
use crate::analysis::rulebook::StrikeOdds;
use crate::files::rulebook::imported::{Destination, Offer};
use crate::files::sheet::{Choices, DamageRule};
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::number;

const TILE_HEIGHT: f32 = 76.0;

/// One way to answer.
struct Answer<'a> {
    /// `None` to join the open rulebook.
    rule: Option<DamageRule>,
    title: String,
    summary: &'a str,
    example: Option<&'a StrikeOdds>,
}

/// Returns whether the question is asked. It is not asked of our own exports, nor of a sheet without defence.
pub fn show(ui: &mut Ui, shown: Shown, choices: &mut Choices, destination: &mut Destination, view: &mut View) -> bool {
    let is_due = |offer: &&Offer| {
        let has_choice = !offer.usual.is_empty() && !shown.table.layout.is_familiar;
        has_choice || choices.damage.is_some() || destination.open.is_some()
    };
    let Some(offer) = shown.opened.offer.as_ref().filter(is_due) else { return false };
    let joins = destination.joins && destination.open.is_some();
    let current = (!joins).then(|| choices.damage.clone().unwrap_or(DamageRule::Classic));
    if let Some(DamageRule::Own(text)) = &current {
        view.typed_formula = Some(text.clone());
    }
    ui.scope(|ui| {
        Density::Packed.apply(ui);
        row_from_right(ui, |ui| {
            if let Some([user, target]) = &offer.pair {
                note(ui, format!("In green: one attack by {user} on {target}"));
            }
            let color = if choices.damage.is_none() && !joins { palette::ACCENT } else { palette::TEXT };
            lead(ui, strong("How does your game work out damage?", Size::Label, color));
        });
        let answers = answers(offer, current.as_ref(), destination, view);
        let width = ((ui.available_width() + gap::TIGHT) / answers.len() as f32 - gap::TIGHT).floor().min(260.0);
        ui.horizontal(|ui| {
            for answer in answers.into_iter().filter(|answer| tile(ui, answer, answer.rule == current, width)) {
                destination.joins = answer.rule.is_none();
                choices.damage = answer.rule.or(choices.damage.take());
            }
        });
        if let Some(DamageRule::Own(text)) = choices.damage.as_mut().filter(|_| !destination.joins) {
            own_formula(ui, text, offer, shown, !matches!(current, Some(DamageRule::Own(_))));
        } else if let Some(fault) = fault(shown) {
            problem(ui, fault);
        }
    });
    true
}

/// The way to the question, for a sheet of which it is not asked.
pub fn way_in(ui: &mut Ui, shown: Shown, choices: &mut Choices) {
    if let Some(offer) = &shown.opened.offer
        && button(ui, icon::FUNCTION, "Use my own damage formula").clicked()
    {
        choices.damage = Some(DamageRule::Own(offer.plainest.clone()));
    }
}

/// Why the sheet makes no rulebook, whatever its cells hold.
pub fn fault(shown: Shown<'_>) -> Option<String> {
    Some(capitalised(match shown.opened.under_rulebook.as_ref()? {
        Ok(read) => read.book.as_ref().err()?,
        Err(fault) => fault,
    }))
}

fn answers<'a>(
    offer: &'a Offer,
    current: Option<&DamageRule>,
    destination: &Destination,
    view: &View,
) -> Vec<Answer<'a>> {
    let plain = |rule, title: &str, summary| Answer { rule, title: title.to_owned(), summary, example: None };
    let joining = destination.open.as_ref().map(|book| match destination.linked() {
        Some(_) => plain(None, &format!("Update {}", book.name), "Keeps its formulas and its chart"),
        None => plain(None, &format!("Add to {}", book.name), "By the rulebook that is open"),
    });
    let classic = plain(Some(DamageRule::Classic), "Classic", "Ironroll's own rules, with three types");
    let usual = offer.usual.iter().map(|it| Answer {
        example: it.example.as_ref(),
        ..plain(Some(DamageRule::Usual(it.name.to_owned())), it.name, &it.summary)
    });
    let chosen = offer.usual.iter().find(|it| matches!(current, Some(DamageRule::Usual(name)) if name == it.name));
    let text = view.typed_formula.as_ref().or(chosen.map(|it| &it.as_typed)).unwrap_or(&offer.plainest);
    let own = plain(Some(DamageRule::Own(text.clone())), "My own", "Any column is a stat");
    joining
        .into_iter()
        .chain([classic])
        .chain(usual)
        .chain([Answer { example: offer.own_example.as_ref(), ..own }])
        .collect()
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, answer: &Answer, is_chosen: bool, width: f32) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, TILE_HEIGHT), Sense::click());
    let fill = if response.hovered() || is_chosen { palette::HOVER } else { palette::CONTROL };
    let outline = (if is_chosen { 2.0 } else { 0.0 }, palette::ACCENT);
    ui.painter().rect(rect, corner::CONTROL, fill, outline, StrokeKind::Inside);
    let room = rect.shrink2(vec2(8.0, 4.0));
    let example = answer.example.map(in_brief);
    let mut job = LayoutJob::simple(answer.summary.to_owned(), regular(Size::Small), palette::MUTED, room.width());
    job.wrap.max_rows = if example.is_some() { 2 } else { 3 };
    let summary = ui.painter().layout_job(job);
    let title = fitted(ui, &answer.title, bold(Size::Label), palette::TEXT, room.width());
    let numbers = example.as_ref().map(|text| fitted(ui, text, bold(Size::Small), palette::GOOD, room.width()));
    for (line, words) in [0.0, 1.0, 3.0].into_iter().zip([title, summary].into_iter().chain(numbers)) {
        let corner = room.left_top() + vec2(0.0, line * (LINE - 1.0));
        ui.painter().with_clip_rect(room).galley(corner, words, palette::TEXT);
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_chosen, &answer.title));
    let mean =
        answer.example.zip(example).map(|(odds, it)| format!("\nDeals {it}: {} on average.", number(odds.expected())));
    response.on_hover_text(format!("{}: {}.{}", answer.title, answer.summary, mean.unwrap_or_default())).clicked()
}

/// "12", or "4–15, 55% to hit".
fn in_brief(odds: &StrikeOdds) -> String {
    let can_miss = odds.hit() != Chance::Certain;
    let amounts = || odds.amounts.keys().filter(|&&amount| amount > 0 || !can_miss);
    let (least, most) = (amounts().next().unwrap_or(&0), amounts().next_back().unwrap_or(&0));
    let about = if odds.samples.is_some() { "about " } else { "" };
    let range = if least == most { least.to_string() } else { format!("{about}{least}–{most}") };
    if can_miss { format!("{range}, {} to hit", percent(odds.hit())) } else { range }
}

fn own_formula(ui: &mut Ui, text: &mut String, offer: &Offer, shown: Shown, is_new: bool) {
    let fault = fault(shown);
    let field = TextField::new("Damage formula").code().hint("a.atk * 2 - b.def").flagged(fault.is_some());
    let response = field.show(ui, text, ui.available_width());
    if is_new {
        response.request_focus();
    }
    let stats = offer.stats.join(", ");
    let help = format!("a is the attacker and b the target. After a. or b. comes one of: {stats}.");
    let line =
        fault.map_or(small(&help, palette::MUTED), |it| small(format!("{} {it}", icon::WARNING), palette::DANGER));
    one_line(ui, line);
    response.on_hover_text(
        "There are also min, max, floor, round, 2d6, rand(90, 110) and x > y ? 1 : 2. \
        For misses and crits, put steps first: hit = chance(90); crit = chance(5); a.atk * (crit ? 2 : 1)",
    );
}
