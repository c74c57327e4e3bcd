//! A menu of names under headings, which can be searched, and stays quick however many there are.

use bevy_egui::egui::PopupCloseBehavior;

use super::fields::TextField;
use super::prelude::*;
use super::shortcuts;

type OfName<'a, T> = Box<dyn Fn(&str) -> T + 'a>;

/// Some names under one heading.
pub struct Group<'a> {
    heading: &'a str,
    names: Vec<&'a str>,
    detail: Option<OfName<'a, String>>,
    is_ticked: OfName<'a, bool>,
}

impl<'a> Group<'a> {
    pub fn new(heading: &'a str, names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { heading, names: names.into_iter().collect(), detail: None, is_ticked: Box::new(|_| false) }
    }

    /// What is said beside each name.
    pub fn detailed(self, detail: impl Fn(&str) -> String + 'a) -> Self {
        Self { detail: Some(Box::new(detail)), ..self }
    }

    pub fn ticked(self, is_ticked: impl Fn(&str) -> bool + 'a) -> Self {
        Self { is_ticked: Box::new(is_ticked), ..self }
    }
}

/// The menu of `opener`. It stays open until its contents close it, or there is a click outside.
pub fn popup<R>(opener: &Response, contents: impl FnOnce(&mut Ui) -> Option<R>) -> Option<R> {
    if opener.clicked() {
        opener.ctx.data_mut(|data| data.remove::<String>(Id::new(SEARCH)));
    }
    Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(contents)?.inner
}

/// A menu that closes on a pick. Returns the name, and the place of its group.
pub fn pick_one<'a>(opener: &Response, groups: impl FnOnce() -> Vec<Group<'a>>) -> Option<(usize, String)> {
    popup(opener, |ui| list(ui, &groups()).inspect(|_| ui.close()))
}

const SEARCH: &str = "Search the list";

/// Returns the name that was picked, and the place of its group.
pub fn list(ui: &mut Ui, groups: &[Group]) -> Option<(usize, String)> {
    const SEARCHED_FROM: usize = 12;
    let has_details = groups.iter().any(|group| group.detail.is_some() && !group.names.is_empty());
    let width = if has_details { 540.0 } else { 220.0 };
    ui.set_width(width);
    let (mut search, mut entered) =
        (ui.data(|data| data.get_temp::<String>(Id::new(SEARCH))).unwrap_or_default(), false);
    if groups.iter().map(|group| group.names.len()).sum::<usize>() >= SEARCHED_FROM || !search.is_empty() {
        let field =
            TextField::new(SEARCH).hint("Type to search, and Enter picks the first").show(ui, &mut search, width);
        entered = field.lost_focus() && ui.input(shortcuts::entered);
        if ui.memory(|memory| memory.focused().is_none()) && !ui.input(shortcuts::entered) {
            field.request_focus();
        }
    }
    let wanted = search.trim().to_lowercase();
    let mut rows = Vec::new();
    for (place, group) in groups.iter().enumerate() {
        let mut found: Vec<_> =
            group.names.iter().filter(|name| wanted.is_empty() || name.to_lowercase().contains(&wanted)).collect();
        found.sort_by_key(|name| !name.eq_ignore_ascii_case(&wanted));
        rows.extend((!found.is_empty() && !group.heading.is_empty()).then_some((place, None)));
        rows.extend(found.into_iter().map(|&name| (place, Some(name))));
    }
    let mut picked = rows.iter().find_map(|&(place, name)| Some((place, name?))).filter(|_| entered);
    if picked.is_some() {
        search.clear();
    }
    ui.data_mut(|data| data.insert_temp(Id::new(SEARCH), search));
    if rows.is_empty() {
        note(ui, "There is nothing to pick.");
    }

    Density::Flush.apply(ui);
    let height = (rows.len() as f32 * ROW).min(ui.viewport_rect().height() * 0.52);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
    area.show_rows(ui, ROW, rows.len(), |ui, shown| {
        for &(place, name) in &rows[shown] {
            match name {
                None => heading(ui, groups[place].heading),
                Some(name) if row(ui, &groups[place], name) => picked = Some((place, name)),
                Some(_) => {}
            }
        }
    });
    picked.map(|(place, name)| (place, name.to_owned()))
}

fn heading(ui: &mut Ui, title: &str) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
    let at = rect.left_bottom() + vec2(6.0, -gap::TIGHT);
    ui.painter().text(at, Align2::LEFT_BOTTOM, title.to_uppercase(), bold(Size::Tiny), palette::MUTED);
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, group: &Group, name: &str) -> bool {
    const NAME_WIDTH: f32 = 150.0;
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, corner::CONTROL, palette::HOVER);
    }
    if response.gained_focus() {
        ui.scroll_to_rect(rect.expand(ROW), None);
    }
    let is_ticked = (group.is_ticked)(name);
    if is_ticked {
        let at = rect.right_center() - vec2(6.0, 0.0);
        ui.painter().text(at, Align2::RIGHT_CENTER, icon::CHECK, regular(Size::Body), palette::ACCENT);
    }
    let room = rect.with_min_x(rect.left() + 6.0).with_max_x(rect.right() - 24.0);
    let title =
        abridged(ui, name, regular(Size::Body), if is_ticked { palette::ACCENT } else { palette::TEXT }, room.width());
    let indent = NAME_WIDTH.max(title.size().x + gap::WIDE);
    ui.painter().galley(room.left_center() - vec2(0.0, title.size().y / 2.0), title, palette::TEXT);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_ticked, name));
    let Some(detail) = group.detail.as_ref().map(|detail| detail(name)) else { return response.clicked() };
    let words = fitted(ui, &detail, regular(Size::Small), palette::MUTED, room.width() - indent);
    let is_cut = words.elided;
    ui.painter().galley(room.left_center() + vec2(indent, -words.size().y / 2.0), words, palette::MUTED);
    if is_cut { response.on_hover_text(detail) } else { response }.clicked()
}
