//! Fields that hold several things: names, values by name, a skill's effects and a character's skills.

use toml_edit::{InlineTable, Value};

use super::form::{Form, LABEL_WIDTH, TOOL, add_link, label, room, tool};
use super::{controls, names};
use crate::files::rulebook::editing::{Edit, Field, Place, Record, Section, Shape, is_same, shown, typed};
use crate::game::panels::fields::TextField;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::report::party_lab::capitalised;
use crate::report::rulebook::describe::stat_name;
use crate::rules::rulebook::PackedSlot;

/// No list may be longer, so the rest of one that is need not be shown.
const MOST_SHOWN: usize = 200;

/// What a character has from the one that it is like, with a way to make it its own.
pub fn inherited(ui: &mut Ui, form: &mut Form, place: &Place, field: Field, from: Place) {
    let name = |index: usize| form.draft.shown(&from.index(index).key("skill"));
    let mut all: Vec<_> = form.draft.keys(&from).map(str::to_owned).collect();
    all.extend((0..form.draft.items(&from).count()).map(name).filter(|name| !name.is_empty()));
    let source = from.entry().map_or("", |(_, name)| name).to_owned();
    row_from_right(ui, |ui| {
        if link(ui, "Change", &format!("Change {}", field.label)).clicked() {
            form.fill_in(place, [Edit::Copy { from, to: place.clone() }]);
        }
        lead(ui, format!("As {source}: {}", all.join(", ")));
    });
}

/// A list of names, each with a menu.
pub fn names(ui: &mut Ui, form: &mut Form, place: &Place, field: Field, section: Section) {
    let all: Vec<_> = form.draft.items(place).take(MOST_SHOWN).map(shown).collect();
    let can_repeat = section == Section::Characters;
    ui.horizontal_wrapped(|ui| {
        for (index, name) in all.iter().enumerate() {
            let item = place.index(index);
            let (opener, remover) = chip(ui, ui.id().with(index), name, form.has_fault(&item));
            if remover.clicked() {
                form.change(format!("Removed {name}."), [Edit::Remove(item.clone())]);
            }
            Popup::menu(&opener).show(|ui| {
                if menu_item(ui, &format!("Go to {name}")) {
                    form.wanted = Some(section.place(name));
                } else if can_repeat && index > 0 && menu_item(ui, "Move earlier") {
                    form.change(format!("Moved {name}."), [Edit::MoveUp(item)]);
                }
            });
        }
        let opener = ui.interact(ui.cursor().with_max_x(ui.cursor().left()), ui.id().with("add"), Sense::hover());
        let name = format!("Add to {}", field.label);
        let has_room = !can_repeat || all.len() < PackedSlot::PER_SIDE;
        // The menu keeps one id, however many names come before its link.
        let mut adder = link(ui, &format!("{} Add", icon::PLUS), &name);
        adder.id = opener.id;
        let picked = name_menu::popup(&adder, |ui| {
            let is_listed = |name: &str| all.iter().any(|it| is_same(it, name));
            name_menu::list(ui, &names::groups(form, section).map(|group| group.ticked(is_listed)))
        });
        let Some((_, name)) = picked else { return };
        match all.iter().position(|it| is_same(it, &name)).filter(|_| !can_repeat || !has_room) {
            Some(index) => form.change(format!("Removed {name}."), [Edit::Remove(place.index(index))]),
            None => add(form, section, &name, Edit::Push(place.clone(), name.as_str().into())),
        }
    });
    (0..all.len()).for_each(|index| form.faults_within(ui, &place.index(index)));
}

fn add(form: &mut Form, section: Section, name: &str, edit: Edit) {
    form.change(format!("Added {name}."), [names::bringing(form.draft, section, name), vec![edit]].concat());
}

/// A name, and the cross that removes it.
fn chip(ui: &mut Ui, id: Id, name: &str, is_bad: bool) -> (Response, Response) {
    let words = abridged(ui, name, regular(Size::Label), if is_bad { palette::DANGER } else { palette::TEXT }, 150.0);
    let (_, rect) = ui.allocate_space(vec2(words.size().x + gap::WIDE + TOOL, ROW));
    let (left, right) = rect.split_left_right_at_x(rect.right() - TOOL);
    let [opener, remover] = [(left, name.to_owned()), (right, format!("Remove {name}"))].map(|(rect, name)| {
        let response = ui.interact(rect, id.with(&name), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &name));
        response
    });
    ui.painter().rect_filled(rect, corner::CONTROL, if opener.hovered() { palette::HOVER } else { palette::CONTROL });
    ui.painter().galley(rect.left_center() + vec2(gap::WIDE, -words.size().y / 2.0), words, palette::TEXT);
    let color = if remover.hovered() { palette::DANGER } else { palette::MUTED };
    ui.painter().text(right.center(), Align2::CENTER_CENTER, icon::X, regular(Size::Small), color);
    (opener, remover)
}

/// A value for each of some names.
pub fn map(ui: &mut Ui, form: &mut Form, place: &Place, field: Field, section: Section, each: Shape) {
    let keys: Vec<_> = form.draft.keys(place).take(MOST_SHOWN).collect();
    for &key in &keys {
        let (item, name) = (place.key(key), format!("{} {key}", field.label));
        ui.horizontal(|ui| {
            let title = if section.has_words() { capitalised(&stat_name(key)) } else { key.to_owned() };
            label(ui, &title, palette::TEXT, 72.0);
            let text = match each {
                Shape::Formula(scope) => controls::formula(ui, form, &item, field.key, TextField::new(&name), scope, 1),
                _ => form.text(
                    ui,
                    &item,
                    TextField::new(&name).centred(),
                    &form.draft.shown(&item),
                    room(ui, 1).min(80.0),
                ),
            };
            text.into_iter().for_each(|text| form.set(&item, Some(typed(&text))));
            if tool(ui, icon::X, &format!("Remove {key}")).clicked() {
                let is_last = keys.len() == 1
                    && field.key != "takes"
                    && place.parent().parent() == Place::top(place.entry().map_or("", |it| it.0.key()));
                form.change(
                    format!("Removed {key}."),
                    [Edit::Remove(if is_last { place.clone() } else { item.clone() })],
                );
            }
        });
        form.faults_within(ui, &item);
    }
    let opener = add_link(ui, "Add", &format!("Add to {}", field.label));
    let is_listed = |name: &str| keys.iter().any(|key| is_same(key, name));
    let picked = name_menu::pick_one(&opener, || names::groups(form, section).map(|it| it.ticked(is_listed)).into());
    if let Some((_, name)) = picked {
        if !is_listed(&name) {
            add(form, section, &name, Edit::Set(place.key(&name), typed(field.usual)));
        }
        form.focus = Some(place.key(&name));
    }
}

/// A list of tables, each of which opens to show its fields.
pub fn records(
    ui: &mut Ui,
    form: &mut Form,
    place: &Place,
    field: Field,
    record: Record,
    show_fields: fn(&mut Ui, &mut Form, &Place, Record),
) {
    let count = form.draft.items(place).take(MOST_SHOWN).count();
    let (id, mut opened) = (ui.id().with("open"), None);
    let open = ui.data(|data| data.get_temp::<usize>(id));
    ui.horizontal_wrapped(|ui| {
        label(ui, field.label, palette::MUTED, LABEL_WIDTH).on_hover_text(field.help);
        let is_added = match record {
            Record::KnownSkill => return add_skill(ui, form, place, count),
            Record::Event => add_table(ui, form, place, "an event", ("when", "a.health < a.max_health / 2")),
            Record::Trigger => add_table(ui, form, place, "a trigger", ("at", "hit")),
            _ => add_effect(ui, form, place, record),
        };
        opened = is_added.then_some(Some(count));
    });
    for index in 0..count {
        let item = place.index(index);
        let is_open = open == Some(index) || form.has_fault(&item);
        let frame =
            Frame::new().fill(palette::PANEL).corner_radius(corner::CONTROL).inner_margin(Margin::symmetric(6, 2));
        ui.push_id(index, |ui| {
            frame.show(ui, |ui| {
                if heading(ui, form, &item, record, index, is_open) {
                    opened = Some(Some(index).filter(|_| !is_open));
                }
                if is_open {
                    form.faults_at(ui, &item);
                    record.fields().filter(Field::is_head).for_each(|it| form.faults_at(ui, &item.key(it.key)));
                    show_fields(ui, form, &item, record);
                    ui.add_space(gap::TIGHT);
                }
            });
        });
    }
    form.faults_at(ui, place);
    match opened {
        Some(Some(index)) => _ = ui.data_mut(|data| data.insert_temp(id, index)),
        Some(None) => ui.data_mut(|data| data.remove::<usize>(id)),
        None => {}
    }
}

/// Returns whether it was clicked.
fn heading(ui: &mut Ui, form: &mut Form, item: &Place, record: Record, index: usize, is_open: bool) -> bool {
    let draft = form.draft;
    let head = record.fields().find(|it| it.is_head() && draft.get(&item.key(it.key)).is_some());
    let name = match (head, record) {
        (None, Record::Event) => format!("Event {}", index + 1),
        (None, Record::Trigger) => format!("Trigger {}", index + 1),
        _ => head.map(|head| draft.shown(&item.key(head.key))).unwrap_or_default(),
    };
    let title = format!("{} {name}", head.map_or("", |head| head.label)).trim().to_owned();
    let said = |field: Field| {
        draft.get(&item.key(field.key)).filter(|_| {
            !field.is_head() && (!matches!(record, Record::Event | Record::Trigger) || field.key != "effects")
        })?;
        let value = draft.shown(&item.key(field.key));
        let title = field.label.trim_start_matches("Script: ").to_lowercase();
        Some(match (field.key, controls::title_of(form, field.key, &value)) {
            ("chance", _) => format!("{value}%"),
            ("effects", _) => "its own effects".to_owned(),
            ("when" | "by", Some(ready)) => ready[..1].to_lowercase() + &ready[1..],
            (_, Some(ready)) => format!("{title} {}{}", ready[..1].to_lowercase(), &ready[1..]),
            (_, None) => format!("{title} {value}"),
        })
    };
    let details = record.fields().filter_map(said).collect::<Vec<_>>().join(" · ");
    ui.horizontal(|ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(room(ui, 3), ROW), Sense::click());
        let caret = if is_open { icon::CARET_DOWN } else { icon::CARET_RIGHT };
        let color = if response.hovered() { palette::ACCENT } else { palette::TEXT };
        let words = fitted(ui, &format!("{caret} {title}"), bold(Size::Label), color, rect.width());
        let indent = words.size().x + gap::WIDE;
        let details = fitted(ui, &details, regular(Size::Small), palette::MUTED, rect.width() - indent);
        ui.painter().galley(rect.left_center() - vec2(0.0, words.size().y / 2.0), words, color);
        ui.painter().galley(rect.left_center() + vec2(indent, -details.size().y / 2.0), details, palette::MUTED);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_open, format!("Details of {title}")));
        let section = head.and_then(|head| if let Shape::Name(section) = head.shape { Some(section) } else { None });
        let go_to = enabled(ui, section.is_some(), |ui| tool(ui, icon::PENCIL_SIMPLE, &format!("Go to {name}")));
        if let Some(section) = section.filter(|_| go_to.clicked()) {
            form.wanted = Some(section.place(&name));
        }
        if enabled(ui, index > 0, |ui| tool(ui, icon::ARROW_UP, &format!("Move {name} up"))).clicked() {
            form.change(format!("Moved {name}."), [Edit::MoveUp(item.clone())]);
        }
        if tool(ui, icon::X, &format!("Remove {name}")).clicked() {
            form.change(format!("Removed {name}."), [Edit::Remove(item.clone())]);
        }
        let is_clicked = response.clicked();
        response.on_hover_ui(|ui| {
            _ = ui.label(section.and_then(|it| names::summary(form.book, it, &name)).unwrap_or(title))
        });
        is_clicked
    })
    .inner
}

/// Its menu stays open, so that each skill is one click.
fn add_skill(ui: &mut Ui, form: &mut Form, place: &Place, count: usize) {
    let opener = add_link(ui, "Add skills", "Add skills");
    let draft = form.draft;
    let known = |name: &str| (0..count).find(|&index| is_same(&draft.shown(&place.index(index).key("skill")), name));
    let groups = || names::groups(form, Section::Skills).map(|group| group.ticked(|name| known(name).is_some()));
    let Some((_, name)) = name_menu::popup(&opener, |ui| name_menu::list(ui, &groups())) else { return };
    match known(&name) {
        Some(index) => form.change(format!("Removed {name}."), [Edit::Remove(place.index(index))]),
        None => add(form, Section::Skills, &name, Edit::Push(place.clone(), name.as_str().into())),
    }
}

/// Returns whether one was added.
/// An event or a trigger, with one field to start from.
fn add_table(ui: &mut Ui, form: &mut Form, place: &Place, what: &str, first_field: (&str, &str)) -> bool {
    let title = format!("Add {what}");
    let is_added = add_link(ui, &title, &title).clicked();
    if is_added {
        form.change(
            format!("Added {what}."),
            [Edit::Push(place.clone(), InlineTable::from_iter([first_field]).into())],
        );
    }
    is_added
}

/// Returns whether one was added.
fn add_effect(ui: &mut Ui, form: &mut Form, place: &Place, record: Record) -> bool {
    let kinds = [
        ("give", "Give a status", Section::Statuses),
        ("cure", "Cure one", Section::Statuses),
        ("change", "Change a pool", Section::Pools),
    ];
    let mut is_added = false;
    for (key, title, section) in kinds {
        let opener = add_link(ui, title, title);
        let Some((_, name)) = name_menu::pick_one(&opener, || Vec::<Group>::from(names::groups(form, section))) else {
            continue;
        };
        let by = (key == "change").then(|| ("by", Value::from(-5)));
        let effect = InlineTable::from_iter([(key, Value::from(name.as_str()))].into_iter().chain(by));
        add(form, section, &name, Edit::Push(place.clone(), effect.into()));
        is_added = true;
    }
    const MOVES: [(&str, &str); 2] = [("Bring into the battle", "in"), ("Take out of the battle", "out")];
    let moves =
        MOVES.into_iter().filter(|&(_, way)| way == "out" || record == Record::EventEffect).map(|(title, _)| title);
    let groups =
        || vec![Group::new("", moves), Group::new("Set a variable", form.draft.names(Section::Variables).iter())];
    if let Some((group, name)) = name_menu::pick_one(&add_link(ui, "Other", "Another effect"), groups) {
        let effect = match MOVES.into_iter().find(|&(title, _)| group == 0 && title == name) {
            Some((_, way)) => InlineTable::from_iter([("move", way)]),
            None => InlineTable::from_iter([("set", Value::from(name)), ("to", 1.into())]),
        };
        form.change("Added an effect.".to_owned(), [Edit::Push(place.clone(), effect.into())]);
        is_added = true;
    }
    is_added
}
