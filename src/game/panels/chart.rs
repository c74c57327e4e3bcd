//! Charts in the game's colours.

use bevy_egui::egui::{Frame, Margin, Ui, vec2};
use egui_plot::{GridInput, GridMark, HoverPosition, Line, LineStyle, Plot, PlotUi, Points};

use super::theme::regular;
use crate::game::palette;
use crate::rules::Side;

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
    extent: [f64; 2],
    describe: impl Fn(&str, f64, f64) -> String + 'a,
    contents: impl FnOnce(&mut PlotUi<'a>) + 'a,
) {
    let margin = Margin { left: 6, right: 10, top: 8, bottom: 2 };
    Frame::new().fill(palette::INK).corner_radius(9).inner_margin(margin).show(ui, |ui| {
        ui.style_mut().text_styles.insert(bevy_egui::egui::TextStyle::Body, regular(11.5));
        ui.visuals_mut().override_text_color = Some(palette::MUTED);
        let [width, top] = extent;
        Plot::new(id)
            .height(height - margin.sum().y)
            .min_size(vec2(40.0, 30.0))
            .sense(bevy_egui::egui::Sense::hover())
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .show_background(false)
            .show_crosshair(false)
            .show_grid([false, true])
            .grid_color(palette::CONTROL)
            .x_grid_spacer(|input| round_marks(input, 6.0))
            .y_grid_spacer(|input| round_marks(input, 3.5))
            .label_formatter(move |hover| match hover {
                HoverPosition::NearDataPoint { plot_name, position, .. } => {
                    Some(describe(plot_name, position.x, position.y))
                }
                HoverPosition::Elsewhere { .. } => None,
            })
            .show(ui, move |plot| {
                plot.set_plot_bounds_x(-0.04 * width..=1.07 * width);
                plot.set_plot_bounds_y(-0.1 * top..=1.1 * top);
                contents(plot);
            });
    });
}
