//! The field for a formula, which offers the names that can be read there.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Area, FocusDirection, Order, TextEdit};

use super::form::Form;
use crate::files::rulebook::editing::{Draft, Place, Section};
use crate::game::panels::fields::{TextField, while_typing};
use crate::game::panels::prelude::*;
use crate::report::rulebook::describe::stat_name;
use crate::rules::rulebook::formula::Scope;

/// Something that a formula can hold, and what it means.
pub type Word = (String, String);

/// Everything that a formula can read at some place. `steps` are the names of those before it.
pub fn words(draft: &Draft, scope: Scope, steps: &[&str]) -> Vec<Word> {
    let mut words: Vec<_> = steps.iter().map(|&step| (step.to_owned(), "an earlier step".to_owned())).collect();
    let mut add = |is_here: bool, list: &[(&str, &str)]| {
        words.extend(list.iter().filter(|_| is_here).map(|&(word, meaning)| (word.to_owned(), meaning.to_owned())));
    };
    add(scope.strike_steps, &[("amount", "what the strike did"), ("crit", "whether it was critical")]);
    add(scope.power, &[("power", "the skill's power")]);
    add(scope.types, &[("type", "the type chart's factor"), ("same_type", "whether the user has the skill's type")]);
    add(scope.level, &[("level", "the character's level")]);
    add(scope.stacks, &[("stacks", "how many stacks of it are held")]);
    add(scope.hurt, &[("hurt", "the health just lost"), ("overkill", "how far the strike went past that")]);
    add(
        scope.battle,
        &[("rounds", "how many rounds have been played"), ("enemy_level", "the highest level on the other side")],
    );
    let whose_a = if scope.skill { "the user's" } else { "its own" };
    let objects = [("a", whose_a, scope.battle), ("b", "the target's", scope.target)];
    let objects = || objects.into_iter().filter(|it| it.2);
    for (who, whose, _) in objects() {
        let numbers = draft.names(Section::Stats).iter().chain(draft.names(Section::Pools).iter());
        words.extend(numbers.map(|name| (format!("{who}.{name}"), format!("{whose} {}", stat_name(name)))));
    }
    let variables = draft.names(Section::Variables).iter().filter(|_| scope.battle);
    words.extend(variables.map(|name| (format!("v.{name}"), "a variable".to_owned())));
    let skill_stats = draft.names(Section::SkillStats).iter().filter(|_| scope.skill);
    words.extend(skill_stats.map(|name| (format!("skill.{name}"), format!("the skill's {}", stat_name(name)))));
    for (who, whose, _) in objects() {
        let quoted = |name: &str| if name.contains('\'') { format!("\"{name}\"") } else { format!("'{name}'") };
        let [statuses, types] = [Section::Statuses, Section::Types].map(|it| draft.names(it).iter().map(quoted));
        words.extend(statuses.map(|name| (format!("{who}.has({name})"), format!("{whose} stacks of it"))));
        words.extend(types.map(|name| (format!("{who}.is({name})"), format!("whether that is {whose} type"))));
        words.push((format!("{who}.allies"), format!("how many of {whose} side stand")));
        words.push((format!("{who}.fallen"), format!("how many of {whose} side have fallen")));
    }
    let luck = [
        ("chance(", "1 with this chance in 100, and otherwise 0"),
        ("rand(", "a whole number from one to the other"),
        ("dice(", "so many dice of so many sides. Or write 2d6"),
    ];
    let functions = [
        ("max(", "the greatest of some values"),
        ("min(", "the least of some values"),
        ("clamp(", "a value held between two others"),
        ("round(", "to the nearest whole number"),
        ("floor(", "rounded down"),
        ("ceil(", "rounded up"),
        ("abs(", "without its sign"),
        ("sqrt(", "the square root"),
    ];
    let all = luck.into_iter().filter(|_| scope.battle).chain(functions);
    words.extend(all.map(|(word, meaning)| (word.to_owned(), meaning.to_owned())));
    words
}

/// The words on offer for what is being typed.
#[derive(Clone)]
struct Offer {
    /// The bytes that a word would replace.
    typed: std::ops::Range<usize>,
    words: Vec<Word>,
    chosen: usize,
    under: Rect,
}

/// The start of the name that ends at the end of `before`.
fn start_of_word(before: &str) -> usize {
    let is_in_name = |it: char| it.is_alphanumeric() || "_.".contains(it);
    // A name in quotation marks belongs to the `a.has(` before it, until it is closed.
    let is_quoting = before.matches(['\'', '"']).count() % 2 == 1;
    let opening = before.rfind(['\'', '"']).filter(|_| is_quoting).and_then(|quote| before[..quote].strip_suffix('('));
    opening.unwrap_or(before).trim_end_matches(is_in_name).len()
}

fn offer(text: &str, cursor: usize, under: Rect, all: impl FnOnce() -> Vec<Word>) -> Option<Offer> {
    const MOST: usize = 7;
    let end = text.char_indices().nth(cursor).map_or(text.len(), |(at, _)| at);
    let start = start_of_word(&text[..end]);
    let typed = text[start..end].to_lowercase().replace('"', "'");
    if !typed.starts_with(char::is_alphabetic) || text[end..].starts_with(char::is_alphanumeric) {
        return None;
    }
    let mut words = all();
    if words.iter().any(|(word, _)| word.to_lowercase() == typed) {
        return None;
    }
    // "atk" finds "a.atk", and "a.hea" finds "a.max_health".
    let (object, part) = typed.split_at(typed.find('.').map_or(0, |dot| dot + 1));
    words.retain(|(word, _)| word.to_lowercase().strip_prefix(object).is_some_and(|rest| rest.contains(part)));
    words.sort_by_key(|(word, _)| {
        let word = word.to_lowercase();
        (!word.starts_with(&typed), !word.split_once('.').is_some_and(|(_, name)| name.starts_with(part)))
    });
    words.truncate(MOST);
    (!words.is_empty()).then_some(Offer { typed: start..end, words, chosen: 0, under })
}

impl Offer {
    /// Shows the words, and takes the keys for them. Returns the one that was taken.
    fn show(&mut self, ui: &Ui, id: Id) -> Option<String> {
        let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let count = self.words.len();
        self.chosen =
            (self.chosen + count + usize::from(pressed(Key::ArrowDown)) - usize::from(pressed(Key::ArrowUp))) % count;
        let mut taken = (pressed(Key::Tab) | pressed(Key::Enter)).then_some(self.chosen);
        if taken.is_some() {
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
        // Above the field, it leaves any fault in sight.
        let (pivot, at) = match self.under.top() > 100.0 + count as f32 * ROW {
            true => (Align2::LEFT_BOTTOM, self.under.left_top() - vec2(0.0, gap::TIGHT)),
            false => (Align2::LEFT_TOP, self.under.left_bottom() + vec2(0.0, LINE + gap::NORMAL)),
        };
        Area::new(id).order(Order::Foreground).pivot(pivot).fixed_pos(at).fade_in(false).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).fill(palette::INK).inner_margin(4).show(ui, |ui| {
                Density::Flush.apply(ui);
                for (index, (word, meaning)) in self.words.iter().enumerate() {
                    let (rect, response) = ui.allocate_exact_size(vec2(380.0, ROW - 2.0), Sense::CLICK);
                    if index == self.chosen || response.hovered() {
                        ui.painter().rect_filled(rect, corner::SMALL, palette::HOVER);
                    }
                    let room = rect.shrink2(vec2(gap::NORMAL, 0.0));
                    let taken_room =
                        ui.painter().text(room.left_center(), Align2::LEFT_CENTER, word, code(), palette::TEXT);
                    let width = room.right() - taken_room.right() - gap::WIDE;
                    let meaning = fitted(ui, meaning, regular(Size::Small), palette::MUTED, width);
                    ui.painter().galley(room.right_center() - meaning.size() * vec2(1.0, 0.5), meaning, palette::MUTED);
                    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, word));
                    taken = taken.or(response.clicked().then_some(index));
                }
            });
        });
        taken.map(|index| self.words[index].0.clone())
    }
}

pub struct FormulaField<'a> {
    pub field: TextField<'a>,
    pub scope: Scope,
    /// The names of the steps before it.
    pub steps: &'a [&'a str],
    pub width: f32,
}

impl FormulaField<'_> {
    /// Returns what is in it, if that was just changed.
    pub fn show(self, ui: &mut Ui, form: &mut Form, place: &Place, value: &str) -> (Response, Option<String>) {
        let Self { field, scope, steps, width } = self;
        let (name, draft) = (field.name(), form.draft);
        let (field_id, offer_id) = (ui.id().with(name), ui.id().with((name, "offer")));
        let (response, typed) = while_typing(ui, name, value, form.is_behind, |ui, text| {
            let mut last = ui.data(|data| data.get_temp::<Offer>(offer_id));
            last.take_if(|it| !ui.memory(|memory| memory.has_focus(field_id)) || text.get(it.typed.clone()).is_none());
            let taken = last.as_mut().and_then(|last| Some((last.show(ui, offer_id)?, last.typed.clone())));
            if let Some((word, typed)) = &taken {
                text.replace_range(typed.clone(), word);
                let mut state = TextEdit::load_state(ui.ctx(), field_id).unwrap_or_default();
                let end = CCursor::new(text[..typed.start + word.len()].chars().count());
                state.cursor.set_char_range(Some(CCursorRange::one(end)));
                state.store(ui.ctx(), field_id);
            }
            let response = field.code().wrapping().show(ui, text, width);
            let cursor = TextEdit::load_state(ui.ctx(), field_id).and_then(|state| state.cursor.char_range());
            let cursor = cursor.map_or(0, |range| range.primary.index.0);
            let now = if response.changed() {
                offer(text, cursor, response.rect, || words(draft, scope, steps))
            } else if taken.is_some() {
                response.request_focus();
                None
            } else {
                last.filter(|it| text.get(..it.typed.end).is_some_and(|before| before.chars().count() == cursor))
            };
            ui.data_mut(|data| now.map_or(data.remove::<Offer>(offer_id), |now| _ = data.insert_temp(offer_id, now)));
            response
        });
        form.offer_focus(ui, place, &response, value);
        (response, typed)
    }
}
