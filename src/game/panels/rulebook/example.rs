//! The live example: one skill, used by one character on another.

use super::character::usual_level;
use super::form::Form;
use crate::analysis::party::KnockOut;
use crate::analysis::rulebook::{Example, ExampleOf, StrikeOdds};
use crate::files::rulebook::editing::{Edit, Section, is_same};
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::rulebook::number;
use crate::rules::grouped;
use crate::rules::rulebook::{Does, LineUp, Selection, Skill};

#[derive(SystemParam)]
pub struct ExampleCard<'w, 's> {
    calculation: ResMut<'w, Calculation<ExampleOf>>,
    state: Local<'s, State>,
}

#[derive(Default)]
pub struct State {
    /// The names of the user, the skill and the target, where they have been chosen.
    chosen: [String; 3],
    /// The same for what is shown, with an empty name for a skill that cannot be changed here.
    shown: Option<[String; 3]>,
    /// It stays until the next for the same user, skill and target is ready, so that typing does not flicker.
    last: Option<([usize; 3], Option<Example>)>,
}

impl ExampleCard<'_, '_> {
    /// Of a skill that goes by this formula.
    pub fn ask_for_formula(&mut self, form: &Form, formula: &str) -> Option<Example> {
        let book = form.book;
        let fits = |skill: &Skill| is_same(&skill.strike.name, formula);
        let chosen = book.skill_names.find(&self.state.chosen[1]).map(|id| &book.skills[id]).filter(|it| fits(it));
        let with_power = || book.skills.iter().find(|it| fits(it) && it.power.is_some());
        let skill = chosen.or_else(with_power).or_else(|| book.skills.iter().find(|it| fits(it)));
        self.ask(form, skill.map(|skill| skill.id), true)
    }

    pub fn ask_for_skill(&mut self, form: &Form, skill: &str) -> Option<Example> {
        self.ask(form, form.book.skill_names.find(skill), false)
    }

    fn ask(&mut self, form: &Form, skill: Option<usize>, can_change_skill: bool) -> Option<Example> {
        let (book, state) = (form.book, &mut *self.state);
        state.shown = None;
        let skill = skill.filter(|_| !book.characters.is_empty())?;
        let teams = Side::BOTH.map(|side| form.open.line_up(side).map(|it| it.members).unwrap_or_default());
        let knows = |&it: &usize| {
            book.lineage(it).find_map(|it| it.skills.as_ref()).into_iter().flatten().any(|it| it.skill.id == skill)
        };
        let everyone = || teams.iter().flatten().copied().chain(0..book.characters.len().min(500));
        let user =
            book.character_names.find(&state.chosen[0]).or_else(|| everyone().find(knows)).or(everyone().next())?;
        let is_against_first = book.skills[skill].target.is_hostile() != teams[Side::First].contains(&user);
        let usual_target = teams[usize::from(!is_against_first)].first().copied().unwrap_or(user);
        let target = book.character_names.find(&state.chosen[2]).unwrap_or(usual_target);
        let skill_name = if can_change_skill { &book.skill_names[skill] } else { "" };
        state.shown = Some([&book.character_names[user], skill_name, &book.character_names[target]].map(str::to_owned));

        let line_ups = [user, target].map(|it| LineUp { level: usual_level(form, it), ..book.alone(it) });
        let question = ExampleOf { selection: Selection { book: form.open.book().clone(), line_ups }, skill };
        if let Some(example) = self.calculation.ask(question).current() {
            state.last = Some(([user, skill, target], example.clone()));
        }
        state.last.take_if(|(of, _)| *of != [user, skill, target]);
        state.last.clone()?.1
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form, example: Option<&Example>) {
        section(ui, "Example");
        let Some(shown) = self.state.shown.clone() else { return lacking(ui, form) };
        let book = form.book;
        let menus =
            [("Used by", &book.character_names), ("With", &book.skill_names), ("Used on", &book.character_names)];
        let count = shown.iter().filter(|it| !it.is_empty()).count() as f32;
        ui.horizontal(|ui| {
            Density::Packed.apply(ui);
            let width = ((ui.available_width() - (count - 1.0) * gap::TIGHT) / count).floor();
            for (((title, names), name), chosen) in menus.into_iter().zip(&shown).zip(&mut self.state.chosen) {
                if name.is_empty() {
                    continue;
                }
                let is_skill = title == "With";
                let formula = book.skill_names.find(name).filter(|_| is_skill).map(|id| &book.skills[id].strike.name);
                let fits = |&(id, _): &(usize, &str)| formula.is_none_or(|it| book.skills[id].strike.name == *it);
                let group =
                    || Group::new(title, names.iter().enumerate().filter(fits).map(|it| it.1)).ticked(|it| it == name);
                let opener = menu_button(ui, title, name, width).on_hover_text(format!("{title} {name}"));
                *chosen = name_menu::pick_one(&opener, || vec![group()]).map_or(std::mem::take(chosen), |it| it.1);
            }
        });
        let Some(Example { odds, does, knock_out, .. }) = example else {
            note(ui, if self.state.last.is_some() { "Its formulas are too large." } else { "Working it out…" });
            return;
        };
        ui.add_space(gap::TIGHT);
        if form.open.faults().is_some() {
            ui.multiply_opacity(0.45);
        }
        if *does == Does::Nothing {
            ui.label(format!("It has no amount. Its chance to hit is {}.", percent(odds.hit())));
            return;
        }
        let mean = format!("{} on average", number((odds.expected() * 10.0).round() / 10.0));
        let hits = knock_out.as_ref().map(|it| match it.hits_for(0.5) {
            Some(1) => " · 1 hit to knock out".to_owned(),
            Some(hits) => format!(" · {hits} hits to knock out"),
            None if odds.expected() > 0.0 => format!(" · over {} hits", KnockOut::MOST_HITS),
            None => " · it never knocks out".to_owned(),
        });
        one_line(ui, strong(mean + &hits.unwrap_or_default(), Size::Body, palette::TEXT));
        histogram(ui, odds, if *does == Does::Heal { palette::GOOD } else { palette::side(Side::First) });
        if let Some(samples) = odds.samples {
            note(ui, format!("From {} strikes, since there are too many ways to roll one.", grouped(samples)));
        }
    }
}

fn lacking(ui: &mut Ui, form: &mut Form) {
    if form.draft.names(Section::Characters).len() > 0 {
        let why = if form.open.faults().is_some() {
            "It needs a rulebook without faults."
        } else {
            "No skill goes by this formula yet."
        };
        note(ui, why);
        return;
    }
    note(ui, "Once there are characters, this shows what one strike does as you type.");
    if button(ui, icon::PLUS, "Add a Warrior and a Goblin").clicked() {
        form.change(
            "Added a Warrior and a Goblin.",
            ["Warrior", "Goblin"].map(|name| Edit::Bring(Section::Characters, name.into())),
        );
    }
}

/// The chance of each amount of one strike, with misses apart at the left.
fn histogram(ui: &mut Ui, odds: &StrikeOdds, color: Color32) {
    const MOST_BARS: u32 = 40;
    const MISS_WIDTH: f32 = 36.0;
    let missed = 1.0 - odds.hit().share();
    let hits =
        odds.amounts.iter().map(|(&amount, &chance)| (amount, if amount == 0 { chance - missed } else { chance }));
    let hits: Vec<_> = hits.filter(|&(_, chance)| chance > 1e-9).collect();
    let [least, most] = [hits.first(), hits.last()].map(|it| it.map_or(0, |it| it.0));
    let group = (most - least + 1).div_ceil(MOST_BARS);
    let mut bars = vec![0.0; ((most - least) / group + 1) as usize];
    hits.iter().for_each(|&(amount, chance)| bars[((amount - least) / group) as usize] += chance);
    let tallest = bars.iter().copied().fold(missed, f64::max).max(1e-9);

    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 150.0), Sense::hover());
    let floor = rect.bottom() - LINE;
    let room = rect
        .with_min_x(rect.left() + if missed > 1e-9 { MISS_WIDTH + gap::WIDE } else { 0.0 })
        .shrink2(vec2(gap::WIDE, 0.0));
    let step = (room.width() / bars.len() as f32).min(30.0);
    let left = room.center().x - step * bars.len() as f32 / 2.0;
    let pointer = response.hover_pos();
    let mut pointed = None;
    let mut bar = |centre: f32, width: f32, chance: f64, color: Color32, title: String| {
        let height = (chance / tallest) as f32 * (floor - rect.top() - gap::NORMAL);
        let bar = Rect::from_x_y_ranges(centre - width / 2.0..=centre + width / 2.0, floor - height.max(2.0)..=floor);
        let is_pointed = pointer.is_some_and(|at| (at.x - centre).abs() <= width / 2.0 + 1.0);
        ui.painter().rect_filled(bar, 2, if is_pointed { palette::FLASH } else { color });
        pointed =
            pointed.take().or(is_pointed.then(|| format!("{title}: {}%", number((chance * 1000.0).round() / 10.0))));
    };
    let mark = |at: f32, text: String| {
        ui.painter().text(pos2(at, floor + gap::TIGHT), Align2::CENTER_TOP, text, regular(Size::Tiny), palette::MUTED)
    };
    ui.painter().hline(rect.x_range(), floor + 0.5, (1.0, palette::CONTROL));
    if missed > 1e-9 {
        bar(rect.left() + MISS_WIDTH / 2.0, 14.0, missed, palette::MUTED, "A miss".to_owned());
        mark(rect.left() + MISS_WIDTH / 2.0, "miss".to_owned());
    }
    let marked_every = ((14.0 + 7.0 * most.to_string().len() as f32) / step).ceil() as usize;
    for (index, &chance) in bars.iter().enumerate().filter(|_| !hits.is_empty()) {
        let (first, centre) = (least + index as u32 * group, left + (index as f32 + 0.5) * step);
        if chance > 0.0 {
            let title = if group == 1 { first.to_string() } else { format!("{first} to {}", first + group - 1) };
            bar(centre, (step - 2.0).max(1.0), chance, color, title);
        }
        if index % marked_every == 0 {
            mark(centre, first.to_string());
        }
    }
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, format!("Amounts from {least} to {most}")));
    pointed.into_iter().for_each(|words| _ = response.clone().on_hover_text_at_pointer(words));
}
