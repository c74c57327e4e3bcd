//! Charts in the game's colours.

use std::ops::RangeInclusive;

use bevy_egui::egui::{Stroke, TextStyle};
use egui_plot::{Bar, BarChart, GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotUi, Points};

use super::prelude::*;
use crate::analysis::Chance;

/// A long history is thinned to about this many points, more than a chart has pixels for.
const MOST_POINTS: usize = 300;

/// The rounds from 0 to `last` that are worth plotting, always including both ends.
pub fn sampled(last: usize) -> impl Iterator<Item = usize> {
    (0..last).step_by(last.div_ceil(MOST_POINTS).max(1)).chain([last])
}

/// A side's line: solid for the first and dashed for the second, so that colour is not the only sign.
pub fn side_line(plot: &mut PlotUi, side: Side, name: &str, points: Vec<[f64; 2]>) {
    let style = [LineStyle::Solid, LineStyle::Dashed { length: 7.0 }][side];
    if let Some(&latest) = points.last() {
        plot.points(Points::new(name, latest).radius([4.5, 3.0][side]).color(palette::side(side)));
    }
    plot.line(Line::new(name, points).color(palette::side(side)).width(2.5).style(style));
}

/// Grid lines at whole, round numbers, at most `most` steps apart from end to end.
fn round_marks(input: GridInput, most: f64) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let least_step = ((high - low) / most).max(1.0);
    let magnitude = 10_f64.powf(least_step.log10().floor());
    let step_size = [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|times| times * magnitude)
        .find(|&step| step >= least_step)
        .unwrap_or(least_step);
    let steps = (low / step_size).ceil() as i64..=(high / step_size).floor() as i64;
    // The marks claim a wide step, or egui_plot would fade them and their labels out.
    steps.map(|step| GridMark { value: step as f64 * step_size, step_size: high - low }).collect()
}

/// A fixed chart that spans 0 to `extent`. `describe` words the point under the pointer.
pub fn show<'a>(
    ui: &mut Ui,
    id: &str,
    height: f32,
    [width, top]: [f64; 2],
    describe: impl Fn(&str, f64, f64) -> String + 'a,
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) {
    let plot = still_plot(id, height).label_formatter(move |hover| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => Some(describe(plot_name, position.x, position.y)),
        HoverPosition::Elsewhere { .. } => None,
    });
    framed(ui, plot, [-0.04 * width..=1.07 * width, -0.14 * top..=1.14 * top], contents);
}

/// The chances of the whole numbers from 0.
pub struct Histogram<'a> {
    /// Goes before a bar's number on hover.
    pub name: &'a str,
    pub color: Color32,
    pub chances: &'a [f64],
    /// The chance of one bar's numbers, for its label.
    pub chance_of: &'a dyn Fn(RangeInclusive<usize>) -> Chance,
    /// Drawn leftwards from 0, back to back with another.
    pub runs_left: bool,
}

/// Bars in percent. Where there would be too many, neighbours are added together.
pub fn histogram(ui: &mut Ui, id: &str, height: f32, series: &[Histogram]) {
    const MOST_BARS: usize = 64;
    let group = series.iter().map(|it| it.chances.len()).sum::<usize>().div_ceil(MOST_BARS).max(1);
    let (mut left, mut right, mut top) = (0_f64, 1_f64, 0_f64);
    let mut charts = Vec::new();
    for Histogram { name, color, chances, chance_of, runs_left } in series {
        let mut bars = Vec::new();
        for (chances, first) in chances.get(1..).unwrap_or_default().chunks(group).zip((1..).step_by(group)) {
            let (last, chance) = (first + chances.len() - 1, chances.iter().sum::<f64>());
            let at = (first + last) as f64 / if *runs_left { -2.0 } else { 2.0 };
            (left, right, top) = (left.min(at), right.max(at), top.max(100.0 * chance));
            let numbers = if first == last { first.to_string() } else { format!("{first} to {last}") };
            let bar = Bar::new(at, 100.0 * chance).width(chances.len() as f64 * 0.84).fill(*color).stroke(Stroke::NONE);
            bars.push(bar.name(format!("{name} {numbers}: {}", percent(chance_of(first..=last)))));
        }
        charts.push(BarChart::new(*name, bars).element_formatter(Box::new(|bar, _| bar.name.clone())));
    }
    let plot = still_plot(id, height)
        .x_axis_formatter(|mark, _| mark.value.abs().to_string())
        .y_axis_formatter(|mark, _| format!("{}%", mark.value));
    let (pad, top) = (group as f64 / 2.0 + (right - left) * 0.02, top.max(1.0));
    framed(ui, plot, [left - pad..=right + pad, -0.06 * top..=1.12 * top], |plot| {
        charts.into_iter().for_each(|chart| plot.bar_chart(chart))
    });
}

const MARGIN: Margin = Margin { left: 6, right: 10, top: 6, bottom: 2 };

fn still_plot<'a>(id: &str, height: f32) -> Plot<'a> {
    Plot::new(id)
        .height(height - MARGIN.sum().y)
        .min_size(vec2(40.0, 30.0))
        .sense(Sense::hover())
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .show_background(false)
        .show_crosshair(false)
        .show_grid([false, true])
        .grid_color(palette::CONTROL)
        // Long numbers need more room.
        .x_grid_spacer(|input| {
            let most = if input.bounds.1 < 1_000.0 { 7.0 } else { 3.5 };
            round_marks(input, most)
        })
        .y_grid_spacer(move |input| round_marks(input, f64::from(height / 40.0).max(2.6)))
}

fn framed<'a>(
    ui: &mut Ui,
    plot: Plot<'a>,
    [x, y]: [RangeInclusive<f64>; 2],
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) {
    Frame::new().fill(palette::INK).corner_radius(corner::CARD).inner_margin(MARGIN).show(ui, |ui| {
        ui.style_mut().text_styles.insert(TextStyle::Body, regular(Size::Tiny));
        ui.visuals_mut().override_text_color = Some(palette::MUTED);
        plot.show(ui, move |plot| {
            plot.set_plot_bounds_x(x);
            plot.set_plot_bounds_y(y);
            contents(plot);
        });
    });
}
