//! The form of a melee: a card for the party and for each fight, with a row for each kind of fighter.

use super::pair::figure_picker;
use crate::files::roster::NamedEncounter;
use crate::game::forms::duel::{DuelForm, side_of};
use crate::game::forms::fighter::{FighterForm, Row, head_count};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::entries::{Edits, ListedEntry, picker};
use crate::game::panels::fields::{ATTACK_HELP, TextField, check};
use crate::game::panels::prelude::*;
use crate::rules::melee::{Armor, Attack, CombatRating, Copies, Encounter, Fighter, Group};
use crate::rules::{Figure, Name};

/// Where the parts of a row are.
struct Cells {
    copies: Rect,
    name: Rect,
    cr: Rect,
    armor: Rect,
    dice: Rect,
    menu: Rect,
}

impl Cells {
    fn of(row: Rect) -> Self {
        let mut right = row.right();
        let [menu, dice, armor, cr] = [16.0, 62.0, 34.0, 36.0].map(|width| {
            right -= width + gap::TIGHT;
            row.with_min_x(right + gap::TIGHT).with_max_x(right + gap::TIGHT + width)
        });
        let copies = Rect::from_min_size(row.min + vec2(ROW + gap::TIGHT, 0.0), vec2(22.0, ROW));
        Self { copies, name: row.with_min_x(copies.right() + 9.0).with_max_x(right), cr, armor, dice, menu }
    }
}

/// A change of order or of membership, made once the rows have been laid out.
enum Rearrangement {
    AddFighter,
    SwapRows(usize, usize),
    RemoveRow(usize),
    SwapWith(usize),
    RemoveFight,
}

pub(super) fn show(ui: &mut Ui, form: &mut DuelForm, edits: &mut Edits) {
    encounter_row(ui, form, edits);
    form.is_typing_in_rows = false;
    let mut asked = None;
    for group in 0..form.groups.len() {
        let card = |ui: &mut Ui| group_card(ui, form, group, edits);
        let margin = Margin { left: 9, right: 3, top: 6, bottom: 4 };
        let rearrangement = ui.push_id(group, |ui| padded_side_card(ui, side_of(group), margin, card)).inner;
        asked = asked.or(rearrangement.map(|it| (group, it)));
    }
    let has_room = form.groups.len() <= Encounter::MOST_FIGHTS;
    let another = enabled(ui, has_room, |ui| link(ui, "+ Then another fight", "Then another fight"));
    let another = another.on_hover_text("The party goes on with its wounds, and without its fallen.");
    if another
        .on_disabled_hover_text(format!("There can be at most {} fights in a row.", Encounter::MOST_FIGHTS))
        .clicked()
    {
        form.add_fight();
    }
    if let Some((group, rearrangement)) = asked {
        rearrange(form, group, rearrangement, edits);
    }
}

fn rearrange(form: &mut DuelForm, group: usize, rearrangement: Rearrangement, edits: &mut Edits) {
    let mut changed = DuelForm { is_typing_in_rows: false, ..form.clone() };
    let news = match rearrangement {
        Rearrangement::AddFighter => return form.add_fighter(group),
        Rearrangement::SwapRows(one, other) => return form.groups[group].swap(one, other),
        Rearrangement::RemoveRow(row) => {
            let mut rows = form.groups[group].clone();
            let news = format!("Removed {}.", rows.remove(row).fighter.name.trim());
            return edits.replace(Replacement::Group(group, rows), news);
        }
        Rearrangement::SwapWith(other) => {
            changed.groups.swap(group, other);
            format!("Swapped fights {group} and {other}.")
        }
        Rearrangement::RemoveFight => {
            changed.groups.remove(group);
            format!("Removed fight {group}.")
        }
    };
    edits.replace(Replacement::WholeDuel(Box::new(changed)), news);
}

/// The encounter's name, and the menu that saves it or opens another.
fn encounter_row(ui: &mut Ui, form: &mut DuelForm, edits: &mut Edits) {
    let is_bad = !form.name.trim().is_empty() && form.name.parse::<Name>().is_err();
    ui.horizontal(|ui| {
        let field = TextField::new("Encounter name").hint("Name this encounter to save it").flagged(is_bad);
        field.show(ui, &mut form.name, ui.available_width() - 2.0 * (ROW + ui.spacing().item_spacing.x));
        let named = form.name.parse().and_then(|name| Ok(NamedEncounter { name, encounter: form.encounter()? }));
        let save = enabled(ui, named.is_ok(), |ui| icon_button(ui, icon::FLOPPY_DISK, "Save the encounter"));
        match named {
            Ok(named) if save.clicked() => _ = edits.requests.write(EditRequest::put(named, &edits.roster)),
            Ok(_) => {}
            Err(error) => _ = save.on_disabled_hover_text(format!("{error}.")),
        }
        let opener = icon_button(ui, icon::BOOK_OPEN, "Open an encounter");
        let details = picker::Details { describe: &mut ListedEntry::summary, legend: None };
        picker::menu::<NamedEncounter>(&opener, Side::First, edits, details, || None);
    });
    if is_bad {
        check::<Name>(ui, &form.name);
    }
}

fn group_card(ui: &mut Ui, form: &mut DuelForm, group: usize, edits: &mut Edits) -> Option<Rearrangement> {
    Density::List.apply(ui);
    let (side, fights) = (side_of(group), form.groups.len() - 1);
    let owner = if group == 0 { "Party".to_owned() } else { format!("Fight {group}") };
    let mut asked = headings(ui, group, fights);
    let row_count = form.groups[group].len();
    for (index, row) in form.groups[group].iter_mut().enumerate() {
        let owner = format!("{owner} row {}", index + 1);
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        if row_fields(ui, rect, &owner, row) {
            form.is_typing_in_rows = true;
            form.open_fight = group.checked_sub(1).unwrap_or(form.open_fight);
        }
        figure_picker(ui, rect, &owner, &mut row.fighter, side);
        let opener = menu_dots(ui, Cells::of(rect).menu, &format!("{owner} menu"));
        asked = asked
            .or(Popup::menu(&opener).show(|ui| row_menu(ui, row, index, row_count, edits)).and_then(|it| it.inner));
        if let Err(error) = row.copies().and(row.fighter.fighter()) {
            problem(ui, error);
        }
    }
    if let Err(error) = Group::check_size(head_count(&form.groups[group])) {
        problem(ui, error);
    }
    asked.or(additions(ui, form, group, edits))
}

fn headings(ui: &mut Ui, group: usize, fights: usize) -> Option<Rearrangement> {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 18.0));
    let title = match (group, fights) {
        (0, _) => "The party".to_owned(),
        (_, 1) => "The enemy".to_owned(),
        _ => format!("Fight {group}"),
    };
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, title, bold(Size::Label), palette::side(side_of(group)));
    let cells = Cells::of(rect);
    for (cell, heading) in [(cells.cr, "CR"), (cells.armor, "ARMOR"), (cells.dice, "DICE")] {
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, heading, bold(Size::Tiny), palette::MUTED);
    }
    if group == 0 || fights == 1 {
        return None;
    }
    let menu = |ui: &mut Ui| {
        let mut item = |is_enabled, label| enabled(ui, is_enabled, |ui| menu_item(ui, label));
        let earlier = item(group > 1, "Fight it earlier").then(|| Rearrangement::SwapWith(group - 1));
        let later = item(group < fights, "Fight it later").then_some(Rearrangement::SwapWith(group + 1));
        item(true, "Remove this fight").then_some(Rearrangement::RemoveFight).or(earlier).or(later)
    };
    Popup::menu(&menu_dots(ui, cells.menu, &format!("Fight {group} menu"))).show(menu).and_then(|it| it.inner)
}

/// Returns whether one of them has the focus.
fn row_fields(ui: &mut Ui, rect: Rect, owner: &str, row: &mut Row) -> bool {
    let (cells, Row { copies, fighter }) = (Cells::of(rect), row);
    let mut field = |label: &str, cell: Rect, text: &mut String, is_bad: bool, help: &str| {
        let name = format!("{owner} {label}");
        let field = TextField::new(&name).compact().flagged(is_bad);
        let field = if label == "Name" { field.hint("Name") } else { field.centred() };
        field.show_in(ui, text, cell, cell).on_hover_text(help).has_focus()
    };
    let FighterForm { name, cr, armor, dice, figure } = fighter;
    let figure_named = Figure::mentioned_in(name);
    let bad = [
        copies.parse::<Copies>().is_err(),
        name.parse::<Name>().is_err(),
        cr.parse::<CombatRating>().is_err(),
        armor.parse::<Armor>().is_err(),
        dice.parse::<Attack>().is_err(),
    ];
    let has_focus = field("Copies", cells.copies, copies, bad[0], "How many there are of this fighter.")
        | field("Name", cells.name, name, bad[1], "A name of 1 to 40 characters, in any script.")
        | field("CR", cells.cr, cr, bad[2], "Combat rating, which is health; or a monster's rating. From 1 to 9,999.")
        | field("Armor", cells.armor, armor, bad[3], "Taken off this fighter's share of the damage. From 0 to 9,999.")
        | field("Dice", cells.dice, dice, bad[4], ATTACK_HELP);
    // Typing "Goblin" gives the goblin's figure.
    *figure = Figure::mentioned_in(name).filter(|&now| Some(now) != figure_named).unwrap_or(*figure);
    ui.painter().text(
        cells.copies.right_center() + vec2(4.5, 0.0),
        Align2::CENTER_CENTER,
        "×",
        regular(Size::Small),
        palette::MUTED,
    );
    has_focus
}

fn menu_dots(ui: &Ui, rect: Rect, name: &str) -> Response {
    let response = ui.interact(rect, ui.id().with(name), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, corner::CONTROL, palette::HOVER);
    }
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon::DOTS_THREE_VERTICAL,
        regular(Size::Heading),
        palette::TEXT,
    );
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    response.on_hover_text("Move or remove")
}

fn row_menu(ui: &mut Ui, row: &Row, index: usize, row_count: usize, edits: &mut Edits) -> Option<Rearrangement> {
    let mut item = |is_enabled, label| enabled(ui, is_enabled, |ui| menu_item(ui, label));
    let up = item(index > 0, "Move up").then(|| Rearrangement::SwapRows(index, index - 1));
    let down = item(index + 1 < row_count, "Move down").then_some(Rearrangement::SwapRows(index, index + 1));
    let fighter = row.fighter.fighter().ok();
    if item(fighter.is_some(), "Save to the roster") {
        edits.requests.write_batch(fighter.map(|fighter| EditRequest::put(fighter, &edits.roster)));
    }
    item(true, "Remove").then_some(Rearrangement::RemoveRow(index)).or(up).or(down)
}

/// The two ways to add to a group. One too many is let in, so that its message can say what the limit is.
fn additions(ui: &mut Ui, form: &DuelForm, group: usize, edits: &mut Edits) -> Option<Rearrangement> {
    let to = if group == 0 { "the party".to_owned() } else { format!("fight {group}") };
    Density::Table.apply(ui);
    let links = |ui: &mut Ui| {
        let add = link(ui, "+ Add a fighter", &format!("Add a fighter to {to}"));
        let opener = from_right(ui, |ui| {
            ui.add_space(gap::NORMAL);
            link(ui, &format!("{} From the roster", icon::BOOK_OPEN), &format!("Add from the roster to {to}"))
        });
        let details = picker::Details { describe: &mut ListedEntry::summary, legend: None };
        if let Some(fighter) = picker::choose::<Fighter>(&opener, edits, details, || None) {
            let rows = form.group_with(group, FighterForm::of(&fighter, side_of(group)));
            edits.replace(Replacement::Group(group, rows), format!("Added {} to {to}.", fighter.name));
        }
        add.clicked().then_some(Rearrangement::AddFighter)
    };
    enabled(ui, head_count(&form.groups[group]) <= Group::MOST, |ui| ui.horizontal(links).inner)
}
