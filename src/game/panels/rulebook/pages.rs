//! The editor's pages, and the bar that chooses between them.

use std::time::Duration;

use super::example::ExampleCard;
use super::form::Form;
use super::hits::HitsTable;
use super::odds::RulebookOdds;
use super::{character, entries, formulas, names, record, types};
use crate::analysis::rulebook::OddsOf;
use crate::files::rulebook::editing::{Place, Record, Section, Shape};
use crate::game::panels::fields::TextField;
use crate::game::panels::odds_bar;
use crate::game::panels::prelude::*;
use crate::report::count;
use crate::report::rulebook::fidelity::Fidelity;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Formulas,
    Stats,
    Types,
    Statuses,
    Skills,
    Characters,
    Teams,
    TurnOrder,
}

impl Page {
    pub const ALL: [(Self, &str); 8] = [
        (Self::Formulas, "Formulas"),
        (Self::Stats, "Stats"),
        (Self::Types, "Types"),
        (Self::Statuses, "Statuses"),
        (Self::Skills, "Skills"),
        (Self::Characters, "Characters"),
        (Self::Teams, "Teams"),
        (Self::TurnOrder, "Turn order"),
    ];

    /// Each with its heading.
    fn sections(self) -> &'static [(Section, &'static str)] {
        match self {
            Self::Formulas => &[(Section::Formulas, "Formulas")],
            Self::Stats => &[
                (Section::Stats, "Stats"),
                (Section::Pools, "Pools"),
                (Section::SkillStats, "Skill stats"),
                (Section::Variables, "Variables"),
            ],
            Self::Types => &[(Section::Types, "Types")],
            Self::Statuses => &[(Section::Statuses, "Statuses")],
            Self::Skills => &[(Section::Skills, "Skills")],
            Self::Characters => &[(Section::Characters, "Characters")],
            Self::Teams => &[(Section::Teams, "Teams")],
            Self::TurnOrder => &[],
        }
    }

    /// The one that shows a place. Whatever belongs to no entry is on the last.
    pub fn of(place: &Place) -> Self {
        let has_it =
            |page: &Self| page.sections().iter().any(|it| place.entry().is_some_and(|(section, _)| section == it.0));
        Self::ALL.map(|(page, _)| page).into_iter().find(has_it).unwrap_or(Self::TurnOrder)
    }
}

/// What is worked out from the rulebook while it is typed.
#[derive(SystemParam)]
pub struct Answers<'w, 's> {
    example: ExampleCard<'w, 's>,
    hits: HitsTable<'w, 's>,
    odds: RulebookOdds<'w>,
}

/// Returns the page to show next.
pub fn side_bar(ui: &mut Ui, form: &Form, mut open: Page, answers: &mut Answers) -> Page {
    panel(ui, Panel::left("rulebook pages"), if is_narrow(ui) { 132.0 } else { 156.0 }, |ui| {
        ui.vertical_centered_justified(|ui| {
            Density::Bar.apply(ui);
            for (page, title) in Page::ALL {
                let response = choice(ui, &mut open, page, title);
                if form.draft.faults.iter().any(|fault| Page::of(&fault.place) == page) {
                    let (at, color) = (
                        response.rect.right_center() - vec2(gap::TIGHT, 0.0),
                        if open == page { palette::INK } else { palette::DANGER },
                    );
                    ui.painter().text(at, Align2::RIGHT_CENTER, icon::WARNING, regular(Size::Label), color);
                }
            }
        });
        ui.add_space(gap::WIDE);
        odds(ui, form, answers);
        let notes: Vec<_> = form.book.notes.iter().map(String::as_str).chain(form.book.warnings().take(5)).collect();
        if !notes.is_empty() {
            ui.add_space(gap::WIDE);
            let title = format!("{} {}", icon::INFO, count(notes.len(), "thing to check", "things to check"));
            ui.label(small(title, palette::ACCENT)).on_hover_text(notes[..notes.len().min(12)].join(".\n\n") + ".");
        }
    });
    open
}

/// The odds of the two teams that are picked. They wait for a pause in the typing, which they would slow down.
fn odds(ui: &mut Ui, form: &Form, answers: &mut Answers) {
    const PAUSE: f64 = 0.7;
    let Ok(selection) = form.open.selection() else { return };
    let (id, now, version) =
        (ui.id().with("last change"), ui.input(|input| input.time), form.open.text().as_ptr() as usize);
    let (_, since) =
        ui.data(|data| data.get_temp::<(usize, f64)>(id)).filter(|it| it.0 == version).unwrap_or((version, now));
    ui.data_mut(|data| data.insert_temp(id, (version, since)));
    section(ui, "Odds");
    Density::Table.apply(ui);
    for side in Side::BOTH {
        let team = &selection.line_ups[side];
        let level = team.level.map(|level| format!(", level {level}")).unwrap_or_default();
        one_line(ui, small(format!("{}{level}", team.name), palette::side(side)));
    }
    let (mut is_rough, fidelity) =
        (false, Fidelity::of_line_ups(&selection.book, &selection.line_ups).map(|it| it.word()));
    let chances = if now - since < PAUSE && ui.text_edit_focused() {
        ui.request_repaint_after(Duration::from_secs_f64(PAUSE));
        Err("Working…")
    } else {
        match answers.odds.ask(OddsOf::new(selection, [None; 2])) {
            Some(Ok(verdict)) if verdict.findings.odds.series.wins == [0, 0] => Err("Nobody wins"),
            Some(Ok(verdict)) => {
                is_rough = !verdict.findings.is_final;
                Ok(Side::BOTH.map(|side| verdict.findings.odds.win(side)))
            }
            Some(Err(_)) => Err("Too large"),
            None => Err("Working…"),
        }
    };
    odds_bar::show(ui, chances, 22.0);
    note(ui, if is_rough { "First estimate" } else { fidelity.unwrap_or_default() });
}

pub fn show(ui: &mut Ui, form: &mut Form, page: Page, open: Option<(Section, usize)>, answers: &mut Answers) {
    let draft = form.draft;
    // The usual formulas are listed first, even if no skill goes by them.
    let in_use = || draft.names(Section::Formulas).find(&form.book.skills.first()?.strike.name);
    let first = if page == Page::Formulas && form.book.origin.is_some() { in_use().unwrap_or(0) } else { 0 };
    let open = open.or(page.sections().first().map(|it| (it.0, first)));
    let open = open.and_then(|(section, index)| Some((section, index.min(draft.names(section).len().checked_sub(1)?))));
    let entry = open.map(|(section, index)| (section, &draft.names(section)[index]));
    let area = |ui: &mut Ui, contents: &mut dyn FnMut(&mut Ui)| {
        scrolling(ui, "page", |ui| {
            Density::Page.apply(ui);
            ui.push_id(open, contents);
        });
    };
    match (page, entry) {
        (Page::Formulas, Some((_, name))) => area(ui, &mut |ui| {
            let example = answers.example.ask_for_formula(form, name);
            pair(ui, 0.64, |ui, is_first| match is_first {
                true => formulas::show(ui, form, name, example.as_ref()),
                false => answers.example.show(ui, form, example.as_ref()),
            });
            answers.hits.show(ui, form);
        }),
        (Page::Types, _) => types::show(ui, form),
        (Page::TurnOrder, _) => area(ui, &mut |ui| turn_order(ui, form)),
        _ => {
            let width = if is_narrow(ui) { 170.0 } else { 200.0 } / ui.available_width();
            let [mut list, mut rest] = columns(ui, [width, 1.0 - width], gap::WIDE);
            card(&mut list, |ui| entries::list(ui, form, page.sections(), open));
            area(&mut rest, &mut |ui| match entry {
                Some((section, name)) => show_entry(ui, form, section, name, answers),
                None => page.sections().iter().for_each(|&(section, heading)| nothing_yet(ui, form, section, heading)),
            });
        }
    }
}

/// Two cards side by side, or one above the other if there is too little room.
fn pair(ui: &mut Ui, share: f32, mut contents: impl FnMut(&mut Ui, bool)) {
    if ui.available_width() > 780.0 {
        return cards(ui, "pair", [share, 1.0 - share], |ui, index| contents(ui, index == 0));
    }
    for is_first in [true, false] {
        ui.push_id(is_first, |ui| list_card(ui, |ui| contents(ui, is_first)));
    }
}

fn list_card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    card(ui, |ui| {
        Density::List.apply(ui);
        contents(ui);
    });
}

fn nothing_yet(ui: &mut Ui, form: &mut Form, section: Section, heading: &str) {
    card(ui, |ui| {
        ui.label(strong(format!("No {} yet", heading.to_lowercase()), Size::Heading, palette::TEXT));
        ui.label("Press Add, and click each ready-made one that you want. It brings whatever it needs, and all of it can be changed.");
        if button(ui, icon::PLUS, &format!("A {} of your own", section.noun())).clicked() {
            entries::add_new(form, section);
        }
    });
}

fn show_entry(ui: &mut Ui, form: &mut Form, section: Section, name: &str, answers: &mut Answers) {
    let place = section.place(name);
    list_card(ui, |ui| {
        entries::title(ui, form, section, name);
        let about = match section {
            Section::Stats => Some(format!(
                "Every character has it. A formula reads it as a.{name} for the user, and b.{name} for the target."
            )),
            Section::Pools => Some(format!("It is spent and refilled in battle, from 0 up to the stat max_{name}.")),
            Section::SkillStats => Some(format!("Every skill has it. A formula reads it as skill.{name}.")),
            Section::Variables => Some(format!(
                "It belongs to the whole battle. A formula reads it as v.{name}, and an effect can set it."
            )),
            Section::Skills | Section::Statuses if !form.has_fault(&place) => names::summary(form.book, section, name),
            Section::Skills | Section::Statuses => Some("…".to_owned()),
            _ => None,
        };
        about.into_iter().for_each(|about| _ = ui.label(RichText::new(about).color(palette::GOOD)));
        form.faults_at(ui, &place);
    });
    match section.shape() {
        Shape::Record(Record::Skill) => {
            let example = answers.example.ask_for_skill(form, name);
            pair(ui, 0.6, |ui, is_first| match is_first {
                true => record::show(ui, form, &place, Record::Skill),
                false => answers.example.show(ui, form, example.as_ref()),
            });
        }
        Shape::Record(Record::Character) => pair(ui, 0.46, |ui, is_first| match is_first {
            true => character::stats(ui, form, name),
            false => record::show(ui, form, &place, Record::Character),
        }),
        Shape::Record(record) => list_card(ui, |ui| record::show(ui, form, &place, record)),
        _ => list_card(ui, |ui| {
            record::labelled(ui, "Default", "Its value unless it is given another.", |ui| {
                let text = form.text(ui, &place, TextField::new("Default").centred(), &form.draft.shown(&place), 120.0);
                text.into_iter().for_each(|text| form.set(&place, Some(crate::files::rulebook::editing::typed(&text))));
            });
        }),
    }
    if matches!(section, Section::Characters | Section::Teams) {
        answers.hits.show(ui, form);
    }
}

fn turn_order(ui: &mut Ui, form: &mut Form) {
    let (draft, battle) = (form.draft, Place::top("battle"));
    list_card(ui, |ui| {
        section(ui, "The order of a round");
        ui.label("Both sides give their orders in secret, and then everyone takes a turn.");
        form.faults_at(ui, &battle);
        record::show(ui, form, &battle, Record::Battle);
    });
    let strays = draft.faults.iter().filter(|it| it.place.entry().is_none() && !it.place.is_within(&battle));
    if strays.clone().next().is_some() {
        list_card(ui, |ui| {
            section(ui, "Elsewhere in the file");
            strays.for_each(|fault| record::stray(ui, form, &fault.place));
        });
    }
}
