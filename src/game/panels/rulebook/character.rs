//! A character's stats, and how they grow with its level.

use super::completion::FormulaField;
use super::controls::by_level;
use super::form::{Form, add_link, label, room, tool};
use super::names;
use super::record;
use crate::files::rulebook::editing::{Edit, Place, Section, typed};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu;
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::describe::stat_name;
use crate::report::rulebook::number;
use crate::rules::rulebook::formula::Scope;
use crate::rules::rulebook::{LEVEL, Member};

const NAME_WIDTH: f32 = 84.0;
const VALUE_WIDTH: f32 = 56.0;
const LONGEST_UNFOLDED: usize = 20;

/// The level at which a character fights: its side's if it is picked, or else that of its first team.
pub fn usual_level(form: &Form, character: usize) -> Option<u32> {
    let picked = Side::BOTH.map(|side| form.open.line_up(side).ok());
    picked.iter().flatten().chain(&form.book.teams).find(|team| team.members.contains(&character))?.level
}

/// The two parts of `40 + 8 * level`, if that is how it is written. A plain number has no growth.
fn base_and_growth(text: &str) -> Option<(&str, &str)> {
    let (base, growth) = match text.split_once(" + ") {
        None => (text, ""),
        Some((base, "level")) => (base, "1"),
        Some((base, "level / 2")) => (base, "0.5"),
        Some((base, growth)) => (base, growth.strip_suffix(" * level")?),
    };
    let is_numeric = |part: &str| part.chars().all(|it| it.is_ascii_digit() || ".-".contains(it));
    (is_numeric(base) && !growth.contains(' ')).then_some((base, growth))
}

pub fn stats(ui: &mut Ui, form: &mut Form, character: &str) {
    let (draft, place) = (form.draft, Section::Characters.place(character));
    let member = form.book.character_names.find(character).map(|id| form.book.member(id, usual_level(form, id)));
    let width = ((room(ui, 1) - NAME_WIDTH - VALUE_WIDTH - 3.0 * ui.spacing().item_spacing.x) / 2.0).floor();
    ui.horizontal(|ui| {
        let level = member.as_ref().map(|it| format!("Level {}", number(it.stats[LEVEL]))).unwrap_or_default();
        let headings = [("", NAME_WIDTH), ("Base", width), ("Per level", width), (&level, VALUE_WIDTH)];
        for (heading, width) in headings {
            let (_, rect) = ui.allocate_space(vec2(width, LINE));
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                heading.to_uppercase(),
                bold(Size::Tiny),
                palette::MUTED,
            );
        }
    });
    let all = draft.names(Section::Stats);
    // Health and mana come first, and its own level, which teams overrule, last.
    let mut stats: Vec<_> = all.iter().enumerate().collect();
    stats.sort_by_key(|&(id, name)| (id == LEVEL, !name.starts_with("max_"), id == crate::rules::rulebook::SPEED));
    let keys: std::collections::HashMap<_, _> =
        draft.keys(&place).filter_map(|key| Some((all.find(key)?, key))).collect();
    for (id, stat) in stats {
        // There may be thousands.
        if !ui.is_rect_visible(Rect::from_min_size(ui.cursor().min, Vec2::splat(ROW)).expand(3.0 * ROW)) {
            ui.allocate_space(vec2(1.0, ROW));
            continue;
        }
        let place = place.key(keys.get(&id).copied().unwrap_or(stat));
        ui.push_id(id, |ui| ui.horizontal(|ui| row(ui, form, &place, stat, member.as_ref(), width)));
        form.faults_within(ui, &place);
    }
    let opener = add_link(ui, "Add a stat", "Add a stat");
    let picked = name_menu::pick_one(&opener, || {
        let new = name_menu::Group::new("", ["One of your own…"]);
        vec![new, names::ready_made_group("Ready-made", Section::Stats, |name| all.find(name).is_none())]
    });
    match picked {
        Some((0, _)) => super::entries::add_new(form, Section::Stats),
        Some((_, name)) => {
            form.focus = Some(place.key(&name));
            form.change(format!("Added {name}."), [Edit::Bring(Section::Stats, name)]);
        }
        None => {}
    }
}

fn row(ui: &mut Ui, form: &mut Form, place: &Place, stat: &str, member: Option<&Member>, width: f32) {
    let is_level = form.draft.names(Section::Stats).find(stat) == Some(LEVEL);
    let title = if is_level { "Own level".to_owned() } else { capitalised(&stat_name(stat)) };
    let help =
        if is_level { "Its level when its team gives none.".to_owned() } else { format!("In a formula: a.{stat}") };
    label(ui, &title, palette::MUTED, NAME_WIDTH).on_hover_text(help);
    let value = form.draft.shown(place);
    let usual =
        record::inherited(form, place, stat).map_or_else(|| record::default_of(form, stat), |it| form.draft.shown(&it));
    let wide_id = ui.id().with("as a formula");
    let is_wide = ui.data(|data| data.get_temp(wide_id)).unwrap_or(false);
    let parts =
        base_and_growth(&value).zip(base_and_growth(if value.is_empty() { &usual } else { "" })).filter(|_| !is_wide);
    // A long list is folded, but never while it is being typed.
    let is_long = form.draft.items(place).count() > LONGEST_UNFOLDED;
    let whole_width = 2.0 * width + ui.spacing().item_spacing.x;
    let text = match parts {
        Some(((base, growth), (usual_base, usual_growth))) => {
            let field = TextField::new(&title).bold().centred().hint(usual_base);
            let new_base = form.text(ui, place, field, base, width);
            let name = format!("{title} per level");
            let field = TextField::new(&name).centred().hint(usual_growth);
            let new_growth = enabled(ui, !is_level, |ui| form.text(ui, place, field, growth, width));
            let whole = |base: &str, growth: &str| match (base.trim(), growth.trim()) {
                (base, "") => base.to_owned(),
                ("", growth) => format!("{} + {growth} * level", if usual_base.is_empty() { "0" } else { usual_base }),
                (base, growth) => format!("{base} + {growth} * level"),
            };
            new_base.map(|base| whole(&base, growth)).or(new_growth.map(|growth| whole(base, &growth)))
        }
        None if is_long && !is_wide && !form.has_fault(place) => {
            let ends = value.split(", ").next().zip(value.rsplit(", ").next()).unwrap_or_default();
            let summary = Button::new(format!("{} to {}, by level", ends.0, ends.1)).truncate();
            if named(ui.add_sized([whole_width, ROW], summary), &format!("{title} by level")).clicked() {
                ui.data_mut(|data| data.insert_temp(wide_id, true));
            }
            None
        }
        None => {
            let field = TextField::new(&title).hint(&usual).flagged(form.has_fault(place));
            FormulaField { field, scope: Scope::LEVEL, steps: &[], width: whole_width }.show(ui, form, place, &value).1
        }
    };
    if let Some(text) = text {
        if text.matches(',').count() >= LONGEST_UNFOLDED {
            ui.data_mut(|data| data.insert_temp(wide_id, true));
        }
        form.set(
            place,
            Some(if parts.is_some() && !text.contains(',') { typed(&text) } else { by_level(&text) })
                .filter(|_| !text.trim().is_empty()),
        );
    }
    let now = member.zip(form.book.names.stats.find(stat)).map(|(member, id)| member.stat(form.book, id));
    let (_, rect) = ui.allocate_space(vec2(VALUE_WIDTH, ROW));
    let now = fitted(
        ui,
        &now.filter(|_| !is_level).map(number).unwrap_or_default(),
        bold(Size::Label),
        palette::GOOD,
        VALUE_WIDTH,
    );
    ui.painter().galley(rect.center() - now.size() / 2.0, now, palette::GOOD);
    let help = match parts {
        Some(_) => "Write a formula of level, or a list such as 30, 36, 41",
        None if is_long => "Fold or unfold the list",
        None => "Back to a base and a growth",
    };
    if enabled(ui, is_long || base_and_growth(&value).is_some(), |ui| tool(ui, icon::FUNCTION, help)).clicked() {
        ui.data_mut(|data| data.insert_temp(wide_id, !is_wide));
    }
}
