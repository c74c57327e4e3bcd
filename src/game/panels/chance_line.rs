//! Each side's chance of winning, round by round.

use super::chart;
use super::prelude::*;
use crate::analysis::story::Story;

pub struct ChanceLine<'a> {
    pub story: &'a Story,
    pub names: &'a [String; 2],
    /// How many rounds the stage has shown. Nothing later is given away.
    pub rounds: usize,
    pub is_complete: bool,
}

impl ChanceLine<'_> {
    /// A title, with the chances as they stand.
    pub fn heading(&self, ui: &mut Ui, title: &str) {
        ui.scope(|ui| {
            Density::Table.apply(ui);
            ui.horizontal(|ui| {
                section(ui, title);
                from_right(ui, |ui| match self.story.until(self.rounds).last() {
                    Some((round, now)) if *round == self.rounds => {
                        for side in [Side::Second, Side::First] {
                            ui.label(strong(percent(now[side]), Size::Small, palette::side(side)));
                        }
                    }
                    _ if !self.is_complete => _ = note(ui, "working…"),
                    _ => {}
                });
            });
        });
    }

    pub fn chart(&self, ui: &mut Ui, height: f32) {
        let points = self.story.until(self.rounds);
        let describe = |name: &str, round: f64, _| {
            let side = if name == self.names[Side::First] { Side::First } else { Side::Second };
            let chance = self.story.until(round as usize).last().map(|(_, chances)| percent(chances[side]));
            format!("{name}: {} after round {round}", chance.unwrap_or_default())
        };
        chart::show(ui, "win chance", height, [self.rounds.max(4) as f64, 100.0], describe, |plot| {
            for side in Side::BOTH.into_iter().filter(|_| !points.is_empty()) {
                let point = |index: usize| [points[index].0 as f64, 100.0 * points[index].1[side].share()];
                chart::side_line(plot, side, &self.names[side], chart::sampled(points.len() - 1).map(point).collect());
            }
        });
    }
}
