//! The list of a page's entries, and adding, copying and deleting them.

use toml_edit::{Array, InlineTable, Value};

use super::form::{Form, say_fault, tool};
use super::names;
use crate::files::rulebook::editing::{Edit, Section, is_same};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;

/// Adds a plain entry, and puts the keyboard in its name.
pub fn add_new(form: &mut Form, section: Section) {
    let table = |fields: Vec<(&str, Value)>| InlineTable::from_iter(fields).into();
    let first_skill = || form.draft.names(Section::Skills).iter().next().unwrap_or("Attack");
    let mut edits = Vec::new();
    let value = match section {
        Section::Stats | Section::SkillStats | Section::Variables => 0.into(),
        Section::Pools | Section::Types => table(vec![]),
        Section::Formulas => "amount = power".into(),
        Section::Statuses => table(vec![("rounds", 3.into())]),
        Section::Skills if form.draft.names(Section::Stats).find("atk").is_some() => {
            table(vec![("power", "a.atk".into())])
        }
        Section::Skills => table(vec![("power", 10.into())]),
        Section::Characters => {
            edits.extend(names::bringing(form.draft, Section::Skills, first_skill()));
            table(vec![
                ("max_health", 100.into()),
                ("speed", 5.into()),
                ("skills", Array::from_iter([first_skill()]).into()),
            ])
        }
        Section::Teams => table(vec![("members", Array::new().into())]),
    };
    let name = format!("New {}", section.noun());
    let name =
        form.draft.free_name(section, &if section.has_words() { name.to_lowercase().replace(' ', "_") } else { name });
    edits.push(Edit::Add(section, name.clone(), value));
    show_new(form, section, &name, edits);
}

fn show_new(form: &mut Form, section: Section, name: &str, edits: Vec<Edit>) {
    (form.wanted, form.focus) = (Some(section.place(name)), Some(section.place(name)));
    form.change(format!("Added {name}."), edits);
}

/// The menu that adds an entry. It stays open, so that each ready-made one is one click.
pub fn add_menu(opener: &Response, form: &mut Form, section: Section) {
    let (own, names) = (format!("A {} of your own", section.noun()), form.draft.names(section));
    let picked = name_menu::popup(opener, |ui| {
        let ready = names::ready_made_group("Ready-made", section, |_| true).ticked(|name| names.find(name).is_some());
        name_menu::list(ui, &[Group::new("", [own.as_str()]), ready]).inspect(|(group, _)| {
            if *group == 0 {
                ui.close()
            }
        })
    });
    match picked {
        Some((0, _)) => add_new(form, section),
        Some((_, name)) => {
            form.wanted = Some(section.place(&name));
            form.change(format!("Added {name}."), names::bringing(form.draft, section, &name));
        }
        None => {}
    }
}

pub fn delete(form: &mut Form, section: Section, name: &str) {
    form.change(format!("Deleted {name}."), [Edit::Delete { section, name: name.to_owned(), is_confirmed: false }]);
}

/// An entry's name, with the buttons that copy and delete it.
pub fn title(ui: &mut Ui, form: &mut Form, section: Section, name: &str) {
    let pool = name
        .strip_prefix("max_")
        .filter(|&it| section == Section::Stats && form.draft.names(Section::Pools).find(it).is_some());
    let is_fixed = pool.is_some() || section.built_in().iter().any(|it| is_same(it, name));
    let refusal = row_from_right(ui, |ui| {
        if !is_fixed && tool(ui, icon::TRASH, &format!("Delete {name}")).clicked() {
            delete(form, section, name);
        }
        if form.draft.get(&section.place(name)).is_some() && tool(ui, icon::COPY, &format!("Copy {name}")).clicked() {
            let copy = form.draft.free_name(section, name);
            let mut edits = vec![Edit::Copy { from: section.place(name), to: section.place(&copy) }];
            // These can belong to only one entry.
            edits.extend(["opposite", "also"].map(|key| Edit::Remove(section.place(&copy).key(key))));
            edits.extend((section == Section::Teams).then(|| Edit::Remove(section.place(&copy).key("name"))));
            show_new(form, section, &copy, edits);
        }
        from_left(ui, |ui| match is_fixed {
            true => {
                ui.label(strong(name, Size::Body, palette::TEXT));
                note(
                    ui,
                    pool.map_or("Every rulebook has it.".to_owned(), |pool| format!("The ceiling of the pool {pool}.")),
                );
                None
            }
            false => form.name(ui, section, name, ui.available_width().min(340.0)),
        })
    });
    refusal.into_iter().for_each(|refusal| say_fault(ui, &refusal));
}

/// Each section's heading, and its names under it.
pub fn list(ui: &mut Ui, form: &mut Form, sections: &[(Section, &str)], open: Option<(Section, usize)>) {
    const SEARCHED_FROM: usize = 20;
    let (draft, id) = (form.draft, ui.id().with("search"));
    let mut search: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if sections.iter().map(|it| draft.names(it.0).len()).sum::<usize>() >= SEARCHED_FROM || !search.is_empty() {
        TextField::new("Search").hint("Search").show(ui, &mut search, ui.available_width());
    }
    let wanted = search.trim().to_lowercase();
    ui.data_mut(|data| data.insert_temp(id, search));
    // A team's key may say little, as `#7` does.
    let title = |section: Section, key: &str| match section {
        Section::Teams => format!("{key} {}", draft.shown(&section.place(key).key("name"))).trim().to_owned(),
        _ => key.to_owned(),
    };
    let mut rows = Vec::new();
    for &(section, heading) in sections {
        rows.push((section, None, heading));
        let found = draft
            .names(section)
            .iter()
            .enumerate()
            .filter(|it| wanted.is_empty() || title(section, it.1).to_lowercase().contains(&wanted));
        rows.extend(found.map(|(index, name)| (section, Some(index), name)));
    }
    Density::List.apply(ui);
    // A single heading stays in sight, with its button.
    if let [(section, heading)] = *sections {
        heading_row(ui, form, section, heading);
        rows.remove(0);
    }
    let mut area = ScrollArea::vertical().auto_shrink(false);
    if ui.data(|data| data.get_temp(id.with("open"))) != Some(open) {
        ui.data_mut(|data| data.insert_temp(id.with("open"), open));
        let place = rows.iter().position(|row| Some(row.0).zip(row.1) == open).unwrap_or(0) as f32;
        let [top, shown] = [place * (ROW + gap::TIGHT), ui.data(|data| data.get_temp(id.with("top"))).unwrap_or(0.0)];
        area = area.vertical_scroll_offset(shown.min(top).max(top + ROW - ui.available_height()));
    }
    let shown = area.show_rows(ui, ROW, rows.len(), |ui, shown| {
        for &(section, index, name) in &rows[shown] {
            let Some(index) = index else {
                ui.push_id(section, |ui| heading_row(ui, form, section, name));
                continue;
            };
            let place = section.place(name);
            if row(ui, &title(section, name), open == Some((section, index)), form.has_fault(&place)).clicked() {
                form.wanted = Some(place);
            }
        }
    });
    ui.data_mut(|data| data.insert_temp(id.with("top"), shown.state.offset.y));
}

fn heading_row(ui: &mut Ui, form: &mut Form, kind: Section, heading: &str) {
    section_with(ui, heading, |ui| {
        let mut opener = named(ui.button(format!("{} Add", icon::PLUS)), &format!("Add a {}", kind.noun()));
        // The menu stays open while the rows before it change.
        opener.id = Id::new(("add an entry", kind));
        add_menu(&opener, form, kind);
    });
}

/// A row of a list from which one is open.
pub fn row(ui: &mut Ui, name: &str, is_open: bool, has_fault: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    if is_open || response.hovered() {
        ui.painter().rect_filled(rect, corner::CONTROL, if is_open { palette::SELECTION } else { palette::CONTROL });
    }
    let font = if is_open { bold(Size::Label) } else { regular(Size::Label) };
    let words = abridged(ui, name, font, palette::TEXT, rect.width() - 30.0);
    ui.painter().galley(rect.left_center() + vec2(8.0, -words.size().y / 2.0), words, palette::TEXT);
    if has_fault {
        let at = rect.right_center() - vec2(gap::NORMAL, 0.0);
        ui.painter().text(at, Align2::RIGHT_CENTER, icon::WARNING, regular(Size::Label), palette::DANGER);
    }
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_open, name));
    response
}
