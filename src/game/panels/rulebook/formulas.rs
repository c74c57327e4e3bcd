//! A strike's formula, as named steps.

use toml_edit::Value;

use super::completion::FormulaField;
use super::entries;
use super::form::{Form, add_link, finished_text, room, say_fault, tool};
use crate::analysis::rulebook::{Example, StepOdds};
use crate::files::rulebook::editing::{Edit, Place, Section, is_same};
use crate::files::rulebook::usual::UsualFormula;
use crate::files::rulebook::{USUAL_STRIKES, editing::ready_made};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::rulebook::number;
use crate::rules::rulebook::formula::{Scope, StepSpan, step_spans};

const NAME_WIDTH: f32 = 80.0;
const VALUE_WIDTH: f32 = 84.0;

pub fn show(ui: &mut Ui, form: &mut Form, name: &str, example: Option<&Example>) {
    let place = Section::Formulas.place(name);
    let usual = USUAL_STRIKES.iter().find(|it| is_same(it.0, name)).map(|it| it.1);
    let text = form.draft.get(&place).map_or(usual.unwrap_or_default().to_owned(), |_| form.draft.shown(&place));
    chooser(ui, form, name, &place);
    ui.add_space(gap::TIGHT);
    if usual.is_none() {
        entries::title(ui, form, Section::Formulas, name);
    }
    row_from_right(ui, |ui| {
        ui.add_space(super::form::TOOL + gap::NORMAL);
        section(ui, "In the example");
        from_left(ui, |ui| match name {
            _ if usual.is_none() => section(ui, "For skills that name it"),
            _ if is_same(name, "heal") => section(ui, "How a skill on allies works"),
            _ => section(ui, "How an attack works"),
        });
    });
    let spans = step_spans(&text);
    let steps = Steps { text: &text, spans: &spans, place: &place, formula: name };
    let values = example
        .filter(|it| is_same(&it.formula, name) && it.odds.steps.len() == spans.len() && !form.has_fault(&place));
    for index in 0..spans.len().min(200) {
        ui.push_id(index, |ui| steps.row(ui, form, index, values.map(|it| it.odds.steps[index])));
    }
    if spans.is_empty() {
        form.faults_within(ui, &place);
    }
    steps.add_menu(ui, form);
    if form.draft.get(&place).is_none() && is_same(name, "attack") {
        ui.add_space(gap::NORMAL);
        section(ui, "Or start from one of the usual ones");
        ui.horizontal_wrapped(|ui| {
            for usual in
                UsualFormula::all().iter().filter(|usual| ui.button(summary(usual)).clicked()).collect::<Vec<_>>()
            {
                start_from(form, &place, usual);
            }
        });
    } else {
        note(
            ui,
            "a is the user and b is the target. A strike does its amount, misses if hit is 0, and is critical if crit is not.",
        );
    }
}

fn summary(usual: &UsualFormula) -> String {
    let words = [("{power}", "power"), ("{def}", "DEF"), ("{ac}", "AC"), ("{to_hit}", "to hit")];
    words.into_iter().fold(usual.summary.clone(), |text, (blank, word)| text.replace(blank, word))
}

fn start_from(form: &mut Form, place: &Place, usual: &UsualFormula) {
    let edits = [Edit::BringFor(usual.text.clone()), Edit::Set(place.clone(), usual.text.as_str().into())];
    form.change(format!("The formula is now {}.", summary(usual)), edits);
}

fn chooser(ui: &mut Ui, form: &mut Form, open: &str, place: &Place) {
    const MOST_BUTTONS: usize = 4;
    let names = form.draft.names(Section::Formulas);
    row_from_right(ui, |ui| {
        let opener = menu_button(ui, "Start from", "Start from", 124.0);
        let usual = |name: &str| UsualFormula::all().iter().find(|it| it.name == name);
        let group = || {
            Group::new("", UsualFormula::all().iter().map(|it| &*it.name))
                .detailed(|name| usual(name).map(summary).unwrap_or_default())
        };
        if let Some(usual) = name_menu::pick_one(&opener, || vec![group()]).and_then(|(_, name)| usual(&name)) {
            start_from(form, place, usual);
        }
        from_left(ui, |ui| {
            let mut chosen = open.to_owned();
            if names.len() <= MOST_BUTTONS && names.iter().map(str::len).sum::<usize>() < 28 {
                for name in names.iter() {
                    let mark = if form.has_fault(&Section::Formulas.place(name)) { icon::WARNING } else { "" };
                    choice(ui, &mut chosen, name.to_owned(), format!("{name} {mark}").trim());
                }
            } else {
                let opener = menu_button(ui, "Formula", open, 180.0);
                let picked =
                    name_menu::pick_one(&opener, || vec![Group::new("", names.iter()).ticked(|it| it == open)]);
                chosen = picked.map_or(chosen, |(_, name)| name);
            }
            if chosen != open {
                form.wanted = Some(Section::Formulas.place(&chosen));
            }
            let mut opener = icon_button(ui, icon::PLUS, "Add a formula");
            opener.id = Id::new("add a formula");
            entries::add_menu(&opener, form, Section::Formulas);
        });
    });
}

struct Steps<'a> {
    text: &'a str,
    spans: &'a [StepSpan],
    place: &'a Place,
    formula: &'a str,
}

impl Steps<'_> {
    fn name(&self, index: usize) -> &str {
        self.spans[index].name.clone().map_or("", |name| &self.text[name])
    }

    fn with(&self, replaced: std::ops::Range<usize>, new: &str) -> Edit {
        let text = [&self.text[..replaced.start], new, &self.text[replaced.end..]].concat();
        Edit::Set(self.place.clone(), Value::from(text))
    }

    fn row(&self, ui: &mut Ui, form: &mut Form, index: usize, value: Option<StepOdds>) {
        let (span, name) = (&self.spans[index], self.name(index));
        // Each fault goes under the last step that begins before it.
        let step_of = |offset: usize| self.spans.iter().rposition(|it| it.whole().start <= offset).unwrap_or(0);
        let faults: Vec<_> = form.draft.faults_within(self.place).filter(|it| step_of(it.offset) == index).collect();
        let refusal = ui.horizontal(|ui| {
            let refusal = self.name_field(ui, form, index);
            ui.label(RichText::new("=").color(palette::MUTED));
            let earlier: Vec<_> = (0..index).map(|it| self.name(it)).filter(|it| !it.is_empty()).collect();
            let title = format!("Step {}", index + 1);
            let field = FormulaField {
                field: TextField::new(&title).flagged(!faults.is_empty()),
                scope: Scope::STRIKE,
                steps: &earlier,
                width: room(ui, 1) - VALUE_WIDTH - ui.spacing().item_spacing.x,
            };
            let (response, typed) = field.show(ui, form, &self.place.index(index), &self.text[span.expression.clone()]);
            // Half-typed text may run into the next step, so what is around it is taken once, when the typing begins.
            let id = ui.id().with("around");
            let around = || [&self.text[..span.expression.start], &self.text[span.expression.end..]].map(str::to_owned);
            let [before, after] = ui.data(|data| data.get_temp(id)).unwrap_or_else(around);
            if let Some(typed) = typed {
                let gap = if before.ends_with('=') { " " } else { "" };
                form.set(self.place, Some(format!("{before}{gap}{}{after}", typed.trim()).into()));
                ui.data_mut(|data| data.insert_temp(id, [before, after]));
            } else if !response.has_focus() {
                ui.data_mut(|data| data.remove::<[String; 2]>(id));
            }
            cell(
                ui,
                VALUE_WIDTH,
                strong(value.map(|it| in_words(name, it)).unwrap_or_default(), Size::Label, palette::GOOD),
            );
            if enabled(ui, self.spans.len() > 1, |ui| tool(ui, icon::X, &format!("Remove step {}", index + 1)))
                .clicked()
            {
                let whole = span.whole();
                let end = self.text.len() - self.text[whole.end..].trim_start_matches([';', '\n', ' ']).len();
                form.change(format!("Removed the step {name}."), [self.with(whole.start..end, "")]);
            }
            refusal
        });
        refusal.inner.iter().chain(faults.iter().map(|it| &it.message)).take(2).for_each(|message| {
            ui.horizontal(|ui| {
                ui.add_space(NAME_WIDTH + 20.0);
                say_fault(ui, message);
            });
        });
    }

    fn name_field(&self, ui: &mut Ui, form: &mut Form, index: usize) -> Option<String> {
        let (name, title) = (self.name(index), format!("Name of step {}", index + 1));
        let refusal = |typed: &str| {
            let (typed, step) = (typed.trim(), format!("{} = 1", typed.trim()));
            if step_spans(&step).first().and_then(|it| it.name.clone()) != Some(0..typed.len()) {
                return Some(format!(
                    "A step's name is letters, digits and _, and begins with a letter, unlike {typed:?}"
                ));
            }
            let is_taken = (0..self.spans.len()).any(|it| is_same(self.name(it), typed) && !is_same(typed, name));
            is_taken.then(|| format!("There is already a step called {typed}"))
        };
        let field =
            finished_text(ui, TextField::new(&title).code().colored(palette::ACCENT), name, NAME_WIDTH, refusal);
        form.offer_focus(ui, &self.place.index(index).key("name"), &field.response, name);
        if let Some(to) = field.finished {
            let start = self.spans[index].expression.start;
            let edit = match name {
                "" => self.with(start..start, &format!("{to} = ")),
                _ => Edit::RenameStep { formula: self.formula.to_owned(), from: name.to_owned(), to: to.clone() },
            };
            form.rename(name, &to, edit);
        }
        field.refusal
    }

    fn add_menu(&self, ui: &mut Ui, form: &mut Form) {
        const OWN: &str = "A step of your own";
        let opener = add_link(ui, "Add a step", "Add a step");
        let ready = |title: &str| ready_made::choices("steps").find(|it| it.0 == title).map_or("", |it| it.1);
        let group = || {
            Group::new("Ready-made", ready_made::choices("steps").map(|it| it.0))
                .detailed(|it| ready(it).replace('\n', "; "))
        };
        let Some((_, picked)) = name_menu::pick_one(&opener, || vec![Group::new("", [OWN]), group()]) else { return };
        let names: Vec<_> = (0..self.spans.len()).map(|it| self.name(it)).collect();
        let amount = names.iter().position(|it| is_same(it, "amount")).or(names.len().checked_sub(1));
        let start = amount.map_or(0, |it| self.spans[it].whole().start);
        // A last step without a name is the amount, which it would no longer be.
        let naming = if amount.is_some_and(|it| names[it].is_empty()) { "amount = " } else { "" };
        let edits = if picked == OWN {
            let name = (names.len() + 1..).map(|it| format!("step{it}")).find(|it| !names.contains(&it.as_str()));
            form.focus = Some(self.place.index(amount.unwrap_or(0)).key("name"));
            vec![self.with(start..start, &format!("{} = 1\n{naming}", name.unwrap_or_default()))]
        } else {
            let rest = format!("{naming}{}\n{}", self.text[start..].trim_end(), ready(&picked));
            vec![Edit::BringFor(ready(&picked).to_owned()), self.with(start..self.text.len(), &rest)]
        };
        form.change("Added a step.", edits);
    }
}

/// "95%" for a step that holds or does not, and otherwise "24" or "22 to 26".
fn in_words(name: &str, StepOdds { least, most, mean }: StepOdds) -> String {
    let short = |value: f64| number(if value.abs() < 100.0 { (value * 10.0).round() / 10.0 } else { value.round() });
    let is_condition = [least, most] == [0.0, 1.0] || matches!(name, "hit" | "crit") && least >= 0.0 && most <= 1.0;
    match least == most {
        _ if is_condition && name != "amount" => format!("{}%", short(100.0 * mean)),
        true => number((least * 100.0).round() / 100.0),
        false => format!("{} to {}", short(least), short(most)),
    }
}
