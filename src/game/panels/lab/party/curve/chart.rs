//! One row of a curve as a line, beside the line of simple play.

use bevy_egui::egui::{Shape, Stroke};

use crate::game::panels::prelude::*;
use crate::report::rulebook::{CurveWords, manner, number};

pub fn show(ui: &mut Ui, words: CurveWords, [row, chosen]: [usize; 2], chances: &[f64], height: f32) {
    const MOST_LABELS: usize = 6;
    let (values, simple, color) = (words.values(), words.simple_chances(row), palette::side(Side::First));
    let (_, whole) = ui.allocate_space(vec2(ui.available_width(), height));
    let plot = Rect::from_min_max(whole.min + vec2(34.0, gap::WIDE), whole.max - vec2(14.0, LINE));
    let at =
        |step: usize, chance: f64| plot.lerp_inside([step as f32 / (values.len() - 1) as f32, 1.0 - chance as f32]);
    let painter = ui.painter();
    let label = |at, align, text: String, color| _ = painter.text(at, align, text, regular(Size::Tiny), color);

    // The target's line takes the place of any that it would crowd.
    let rules = [0.0, 1.0].into_iter().filter(|it| (it - words.target).abs() * f64::from(plot.height()) > 11.0);
    for chance in rules.chain([words.target]) {
        let (start, is_target) = (at(0, chance), chance == words.target);
        painter.hline(plot.x_range(), start.y, (1.0, if is_target { palette::SELECTION } else { palette::CONTROL }));
        label(start - vec2(gap::NORMAL, 0.0), Align2::RIGHT_CENTER, format!("{:.0}%", 100.0 * chance), palette::MUTED);
    }
    for step in (0..values.len()).step_by(values.len().div_ceil(MOST_LABELS)) {
        label(at(step, 0.0) + vec2(0.0, gap::TIGHT), Align2::CENTER_TOP, number(values[step]), palette::MUTED);
    }
    painter.vline(at(chosen, 0.0).x, plot.y_range(), (1.0, palette::HOVER));
    let line = |chances: &[f64]| chances.iter().enumerate().map(|(step, &it)| at(step, it)).collect::<Vec<_>>();
    painter.extend(Shape::dashed_line(&line(&simple), Stroke::new(1.5, palette::MUTED), 5.0, 4.0));
    painter.line(line(chances), Stroke::new(2.5, color));
    if let Some(&chance) = chances.get(chosen) {
        painter.circle(at(chosen, chance), 4.5, color, (2.0, palette::CARD));
    }

    ui.horizontal(|ui| {
        Density::Table.apply(ui);
        ui.add_space(plot.left() - whole.left());
        ui.label(small(format!("— played {}", manner(words.curve.levels_against(row)[Side::First])), color));
        if !simple.is_empty() {
            one_line(ui, small("- - simply: the hardest hit, always", palette::MUTED))
                .on_hover_text("It heals only whoever is nearly down, and never saves anything for later.");
        }
    });
}
