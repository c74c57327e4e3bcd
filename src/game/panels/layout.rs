//! The layouts that screens are made of: panels, bars, pages, cards, columns and rows.

use bevy_egui::egui::{
    Align, CentralPanel, Frame, InnerResponse, Label, Layout, Margin, Panel, Rect, Response, RichText, ScrollArea, Ui,
    UiBuilder, WidgetText, vec2,
};

use super::text::{one_line, section};
use super::tokens::{Density, corner, gap};
use crate::game::palette;
use crate::rules::Side;

const PANEL_MARGIN: Margin = Margin::same(10);
const CARD_MARGIN: Margin = Margin::symmetric(11, 8);
pub const BAR_HEIGHT: f32 = 44.0;

/// A panel of a fixed size along one edge of the window.
pub fn panel<R>(ui: &mut Ui, edge: Panel, size: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(palette::PANEL).inner_margin(PANEL_MARGIN);
    fixed(edge, size, frame).show(ui, contents).inner
}

/// A dark strip of controls along the top or the bottom.
pub fn bar<R>(ui: &mut Ui, edge: Panel, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(palette::INK).inner_margin(Margin::symmetric(14, 0));
    fixed(edge, BAR_HEIGHT, frame).show(ui, |ui| ui.horizontal_centered(contents).inner).inner
}

/// The row above a tab's pages, which chooses between them.
pub fn page_bar<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let frame = Frame::new().fill(palette::PANEL).inner_margin(Margin { bottom: 0, ..PANEL_MARGIN });
    fixed(Panel::top(id.to_owned()), 42.0, frame).show(ui, |ui| ui.horizontal_centered(contents).inner).inner
}

fn fixed(edge: Panel, size: f32, frame: Frame) -> Panel {
    edge.exact_size(size).resizable(false).show_separator_line(false).frame(frame)
}

/// Fills the rest of the window with cards, and scrolls if it must.
pub fn page<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    central_panel(ui, |ui| {
        scrolling(ui, id, |ui| {
            Density::Page.apply(ui);
            contents(ui)
        })
    })
}

/// A `Ui` that fills `rect` from the top.
pub fn part(ui: &mut Ui, id: &str, rect: Rect, align: Align) -> Ui {
    ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect).layout(Layout::top_down(align)))
}

/// Divides what is left of `ui` into columns, each with its share of the width.
pub fn columns<const N: usize>(ui: &mut Ui, shares: [f32; N], between: f32) -> [Ui; N] {
    let whole = ui.available_rect_before_wrap();
    let (mut left, mut numbers) = (whole.left(), 0..);
    shares.map(|share| {
        let width = ((whole.width() - between * (N - 1) as f32) * share).floor();
        let rect = Rect::from_x_y_ranges(left..=left + width, whole.y_range());
        left += width + between;
        part(ui, &format!("column {:?}", numbers.next()), rect, Align::Min)
    })
}

/// Cards side by side, each with its share of the width and all as tall as the tallest.
pub fn cards<const N: usize>(ui: &mut Ui, id: &str, shares: [f32; N], mut contents: impl FnMut(&mut Ui, usize)) {
    let id = ui.id().with(id);
    let last_height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let whole = ui.available_rect_before_wrap();
    let (mut left, mut bottom, mut height) = (whole.left(), whole.top(), 0.0_f32);
    for (index, share) in shares.into_iter().enumerate() {
        let width = ((whole.width() - gap::WIDE * (N - 1) as f32) * share).floor();
        let room = Rect::from_min_size([left, whole.top()].into(), vec2(width, f32::INFINITY));
        let mut column =
            ui.new_child(UiBuilder::new().id(id.with(index)).max_rect(room).layout(Layout::top_down(Align::Min)));
        let filled = card(&mut column, |ui| {
            Density::List.apply(ui);
            contents(ui, index);
            height = height.max(ui.min_rect().height());
            ui.expand_to_include_y(ui.min_rect().top() + last_height);
        });
        bottom = bottom.max(filled.response.rect.bottom());
        left += width + gap::WIDE;
    }
    ui.allocate_space(vec2(whole.width(), bottom - whole.top()));
    if (height - last_height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, height));
        ui.request_discard("a row of cards changed height");
    }
}

/// A row that is filled from its right end.
pub fn row_from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| from_right(ui, contents)).inner
}

/// A row of a table: a label, and then cells, each with its width.
pub fn table_row(
    ui: &mut Ui,
    label: impl Into<WidgetText>,
    cells: impl IntoIterator<Item = (f32, RichText), IntoIter: DoubleEndedIterator>,
) -> Response {
    let contents = |ui: &mut Ui| {
        cells.into_iter().rev().for_each(|(width, text)| cell(ui, width, text));
        lead(ui, label);
    };
    ui.horizontal(|ui| from_right(ui, contents)).response
}

/// The text that begins a row, in whatever room [`from_right`] has left.
pub fn lead(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    from_left(ui, |ui| one_line(ui, text))
}

/// Whether the window is narrow enough for the panels to give up some width.
pub fn is_narrow(ui: &Ui) -> bool {
    ui.viewport_rect().width() < 1150.0
}

pub fn usual_form_width(ui: &Ui) -> f32 {
    if is_narrow(ui) { 246.0 } else { 264.0 }
}

/// The panel down the left of a screen, for its form.
pub fn form_panel<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let width = usual_form_width(ui);
    panel(ui, Panel::left(id.to_owned()), width, contents)
}

/// Fills the rest of the window, for a tab that has no stage.
pub fn central_panel<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    CentralPanel::default().frame(Frame::new().fill(palette::PANEL).inner_margin(PANEL_MARGIN)).show(ui, contents).inner
}

/// A raised, rounded surface that fills the width.
pub fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    padded_card(ui, CARD_MARGIN, contents)
}

fn padded_card<R>(ui: &mut Ui, margin: Margin, contents: impl FnOnce(&mut Ui) -> R) -> InnerResponse<R> {
    Frame::new().fill(palette::CARD).corner_radius(corner::CARD).inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    })
}

/// A card with a side's colour down its left edge.
pub fn side_card<R>(ui: &mut Ui, side: Side, contents: impl FnOnce(&mut Ui) -> R) -> R {
    padded_side_card(ui, side, CARD_MARGIN, contents)
}

pub fn padded_side_card<R>(ui: &mut Ui, side: Side, margin: Margin, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let card = padded_card(ui, margin, contents);
    let rect = card.response.rect.shrink2(vec2(0.0, 9.0));
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 4.0), 2, palette::side(side));
    card.inner
}

/// A section heading with controls at its right end, added from right to left.
pub fn section_with(ui: &mut Ui, title: &str, controls: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        section(ui, title);
        from_right(ui, controls);
    });
}

/// Adds to the rest of a row from its right end.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// Adds to what is left of a row from its left end, after [`from_right`] has taken its share.
pub fn from_left<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::left_to_right(Align::Center), contents).inner
}

/// Text at the right end of a column of a fixed width.
pub fn cell(ui: &mut Ui, width: f32, text: RichText) {
    let size = vec2(width, ui.spacing().interact_size.y);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.add(Label::new(text).extend());
    });
}

/// A vertical scroll area that follows the keyboard's focus.
pub fn scrolling<R>(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let follow = |ui: &mut Ui| {
        let result = contents(ui);
        let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
        if let Some(response) = focused.filter(|it| it.gained_focus() && ui.min_rect().contains(it.rect.center())) {
            ui.scroll_to_rect(response.rect.expand(8.0), None);
        }
        result
    };
    ScrollArea::vertical().id_salt(id).auto_shrink([false, true]).show(ui, follow).inner
}

/// Scrolling fields above a footer that is always in view.
pub fn form_with_footer<F, R>(
    ui: &mut Ui,
    form: &mut F,
    fields: impl FnOnce(&mut Ui, &mut F),
    footer: impl FnOnce(&mut Ui, &mut F) -> R,
) -> R {
    above_footer(ui, form, |ui, form| scrolling(ui, "fields", |ui| fields(ui, form)), footer)
}

/// Contents that get whatever room a footer leaves.
pub fn above_footer<F, R>(
    ui: &mut Ui,
    form: &mut F,
    contents: impl FnOnce(&mut Ui, &mut F),
    footer: impl FnOnce(&mut Ui, &mut F) -> R,
) -> R {
    // The footer is laid out last, to come last in Tab order, in the room that it needed last frame.
    let id = ui.id().with("footer height");
    let height = ui.data(|data| data.get_temp(id)).unwrap_or(80.0);
    let (upper, lower) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - height);
    let upper = UiBuilder::new().max_rect(upper.with_max_y(upper.bottom() - 6.0));
    ui.scope_builder(upper, |ui| contents(ui, form));
    let footer = ui.scope_builder(UiBuilder::new().max_rect(lower), |ui| footer(ui, form));
    let needed = footer.response.rect.height();
    if (needed - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, needed));
        ui.request_discard("the footer changed height");
    }
    footer.inner
}
