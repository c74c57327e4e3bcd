//! Every team in the roster against every other, by simulation.

use bevy::prelude::MessageWriter;
use bevy_egui::egui::{Label, Ui, Vec2};

use super::entrants::{Entrants, names};
use super::everyone::findings;
use super::heat_map::{Chances, HeatMap, cell_text};
use super::side_panel;
use crate::analysis::computer::Level;
use crate::analysis::series::{Fixtures, League};
use crate::analysis::{Effort, margin};
use crate::game::battle::party::{PartySetup, Source};
use crate::game::battle::seats::Player;
use crate::game::palette;
use crate::game::panels::answer::Answer;
use crate::game::panels::keeping::{FileRequest, Library};
use crate::game::panels::portrait::paint_icon;
use crate::game::panels::widgets::{
    card, cell, choice, leftwards, rightwards, scrolling, section, sheet, small, strong,
};
use crate::report::odds as words;
use crate::rules::party::{Exhaustion, Team};
use crate::rules::{Seed, grouped};

const MOST: usize = 30;

pub struct Page {
    entrants: Entrants<Team>,
    level: Level,
    battles: u32,
    league: Answer<Fixtures, League>,
    map: HeatMap,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            entrants: Entrants::default(),
            level: Level::Normal,
            battles: 2_000,
            league: Answer::default(),
            map: HeatMap::default(),
        }
    }
}

fn totals(league: &League, teams: &[Team]) -> Vec<f64> {
    (0..teams.len()).map(|row| league.total(row)).collect()
}

impl Page {
    /// Shows the page. Returns a battle to watch.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        exhaustion: Exhaustion,
        files: &mut MessageWriter<FileRequest>,
    ) -> Option<PartySetup> {
        let fixtures = side_panel(ui)
            .show(ui, |ui| scrolling(ui, "teams", |ui| self.settings(ui, library, exhaustion, files)))
            .inner;
        sheet(ui, |ui| {
            let teams = &fixtures.teams;
            if teams.len() < 2 {
                ui.label("A matrix needs at least two teams.");
                return None;
            }
            let league = self.league.show(ui, &fixtures, League::play)?;
            let (names, totals) = (names(teams), totals(league, teams));
            let cell = |row, column| {
                let (chance, margin) = league.win(row, column);
                let margin = if teams.len() <= 8 { format!(" ±{}", (margin * 100.0).ceil()) } else { String::new() };
                (chance, cell_text(chance, "") + &margin)
            };
            let explain = |row: usize, column: usize| {
                let (chance, margin) = league.win(row, column);
                format!(
                    "{} beats {}: {} {}, with the {} computer on both sides.",
                    names[row],
                    names[column],
                    words::percent(chance),
                    words::margin(margin),
                    self.level.key()
                )
            };
            let pair = self.map.show(
                ui,
                &Chances { names: &names, totals: &totals, cell: &cell, explain: &explain },
                ui.available_height() * 0.5,
            );
            ui.add_space(4.0);
            scrolling(ui, "careers", |ui| careers(ui, league, teams, &self.map.order(&names, &totals)));
            let source = Source::Live { players: [Player::Computer(self.level); 2], seed: Seed::random() };
            Some(PartySetup { teams: pair?.map(|place| teams[place].clone()), exhaustion, source })
        })
    }

    fn settings(
        &mut self,
        ui: &mut Ui,
        library: &Library,
        exhaustion: Exhaustion,
        files: &mut MessageWriter<FileRequest>,
    ) -> Fixtures {
        let teams = self.entrants.show(ui, library, MOST);
        ui.add_space(6.0);
        section(ui, "The computer's level");
        let level_before = self.level;
        ui.horizontal(|ui| Level::ALL.map(|level| choice(ui, &mut self.level, level, level.key())));
        if self.level != level_before {
            // A battle at the hard level takes ten thousand times as long.
            self.battles = if self.level == Level::Hard { 50 } else { 2_000 };
        }
        section(ui, "Battles for each pair");
        ui.horizontal(|ui| {
            [50, 400, 2_000, 20_000].map(|battles| choice(ui, &mut self.battles, battles, &grouped(battles)))
        });

        let fixtures =
            Fixtures { teams, exhaustion, level: self.level, battles: self.battles, seed: Effort::default().seed };
        let teams = &fixtures.teams;
        if let Some(league) = self.league.ask(ui, &fixtures, League::play).filter(|_| teams.len() > 1) {
            files.write_batch(findings(ui, &self.map, &names(teams), &totals(league, teams), |row, column| {
                league.win(row, column).0
            }));
            let widest = words::margin(margin(u64::from(self.battles / 2), self.battles.into()));
            let method = format!(
                "Simulated with the {} computer on both sides, seed {}. The 95% margins are at most {widest}. Exhaustion, from the Party tab: {exhaustion}.",
                self.level.key(),
                fixtures.seed
            );
            ui.label(small(method, palette::MUTED));
        }
        fixtures
    }
}

/// Each character's damage a battle and survival, a card for each team.
fn careers(ui: &mut Ui, league: &League, teams: &[Team], order: &[usize]) {
    let across = (ui.available_width() / 290.0).max(1.0) as usize;
    for places in order.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, &place) in columns.iter_mut().zip(places) {
                card(ui, |ui| team_careers(ui, league, &teams[place], place));
            }
        });
    }
}

fn team_careers(ui: &mut Ui, league: &League, team: &Team, place: usize) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 20.0;
    let row = |ui: &mut Ui, [damage, survival]: [String; 2], color, name: &dyn Fn(&mut Ui)| {
        let cells = |ui: &mut Ui| {
            cell(ui, 56.0, small(survival, color));
            cell(ui, 56.0, small(damage, color));
            leftwards(ui, name);
        };
        ui.horizontal(|ui| rightwards(ui, cells));
    };
    row(ui, ["Damage", "Survives"].map(str::to_owned), palette::MUTED, &|ui| {
        _ = ui.add(Label::new(strong(team.name.as_str(), 13.5, palette::ACCENT)).truncate())
    });
    for (index, character) in team.characters.iter().enumerate() {
        let (damage, survival) = league.career(place, index);
        row(ui, [format!("{damage:.0}"), words::percent(survival)], palette::TEXT, &|ui| {
            let (_, icon) = ui.allocate_space(Vec2::splat(16.0));
            paint_icon(ui, icon, character.element.into());
            ui.add(Label::new(small(character.name.as_str(), palette::TEXT)).truncate());
        });
    }
}
