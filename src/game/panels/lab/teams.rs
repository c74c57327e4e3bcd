//! Every team in the roster against every other, by simulation.

use bevy::prelude::*;
use bevy_egui::egui::{Label, Ui, Vec2};

use super::entrants::{Entrants, names};
use super::everyone::findings;
use super::heat_map::{Chances, HeatMap, cell_text};
use crate::analysis::computer::Level;
use crate::analysis::series::{Fixtures, League};
use crate::analysis::{Cancelled, Effort, Progress, margin};
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::party::PartyForm;
use crate::game::forms::roster::OpenRoster;
use crate::game::palette;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::portrait::paint_icon;
use crate::game::panels::progress::answer_or_progress;
use crate::game::panels::widgets::{
    card, cell, central_panel, choice, form_panel, from_left, from_right, scrolling, section, small, strong,
};
use crate::game::platform::WindowUi;
use crate::game::tasks::calculation::{self, Calculation, Question};
use crate::report::odds as words;
use crate::rules::party::{Exhaustion, Team};
use crate::rules::{Seed, grouped};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(calculation::plugin::<Fixtures>);
}

const MOST: usize = 30;

impl Question for Fixtures {
    type Answer = League;
    const DOING: &'static str = "playing every team against every other";

    fn answer(&self, progress: &Progress) -> Result<League, Cancelled> {
        League::play(self, progress)
    }
}

pub struct Page {
    entrants: Entrants<Team>,
    level: Level,
    battles: u32,
    map: HeatMap,
}

impl Default for Page {
    fn default() -> Self {
        Self { entrants: Entrants::default(), level: Level::Normal, battles: 2_000, map: HeatMap::default() }
    }
}

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    mut page: Local<Page>,
    roster: Res<OpenRoster>,
    form: Res<PartyForm>,
    mut league: ResMut<Calculation<Fixtures>>,
    mut files: MessageWriter<ChooseFile>,
    mut battles: MessageWriter<PartyRequest>,
) {
    let settings = |ui: &mut Ui| {
        let fixtures = page.settings(ui, &roster, form.exhaustion().unwrap_or_default());
        if let Some((asked, league)) =
            league.ask(fixtures.clone()).answered().filter(|(asked, _)| asked.teams.len() > 1)
        {
            let win = |row, column| league.win(row, column).0;
            files.write_batch(findings(ui, &page.map, &names(&asked.teams), &totals(league, &asked.teams), win));
            ui.label(small(method(asked), palette::MUTED));
        }
        fixtures
    };
    let fixtures = form_panel(&mut ui, "lab form", |ui| scrolling(ui, "teams", settings));

    central_panel(&mut ui, |ui| match answer_or_progress(ui, &mut league, fixtures) {
        Some((asked, _)) if asked.teams.len() < 2 => _ = ui.label("A matrix needs at least two teams."),
        Some((asked, league)) => {
            if let Some(pair) = page.results(ui, asked, league) {
                let (teams, players) =
                    (pair.map(|place| asked.teams[place].clone()), [Player::Computer(asked.level); 2]);
                battles.write(PartyRequest::start(PartySetup::live(teams, asked.exhaustion, players, Seed::random())));
            }
        }
        None => {}
    });
}

fn totals(league: &League, teams: &[Team]) -> Vec<f64> {
    (0..teams.len()).map(|row| league.total(row)).collect()
}

fn method(Fixtures { exhaustion, level, battles, seed, .. }: &Fixtures) -> String {
    let widest = words::margin(margin(u64::from(battles / 2), u64::from(*battles)));
    format!(
        "Simulated with the {} computer on both sides, seed {seed}. The 95% margins are at most {widest}. Exhaustion, from the Party tab: {exhaustion}.",
        level.key()
    )
}

impl Page {
    fn settings(&mut self, ui: &mut Ui, roster: &OpenRoster, exhaustion: Exhaustion) -> Fixtures {
        let teams = self.entrants.show(ui, roster, MOST);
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
        Fixtures { teams, exhaustion, level: self.level, battles: self.battles, seed: Effort::default().seed }
    }

    /// The heat map and each team's card. Returns the pair that was clicked.
    fn results(&mut self, ui: &mut Ui, fixtures: &Fixtures, league: &League) -> Option<[usize; 2]> {
        /// With more teams, the cells have no room for their margins.
        const MOST_WITH_MARGINS: usize = 8;
        let teams = &fixtures.teams;
        let (names, totals) = (names(teams), totals(league, teams));
        let cell = |row, column| {
            let (chance, margin) = league.win(row, column);
            let margin = if teams.len() <= MOST_WITH_MARGINS {
                format!(" ±{}", (margin * 100.0).ceil())
            } else {
                String::new()
            };
            (chance, cell_text(chance, "") + &margin)
        };
        let explain = |row: usize, column: usize| {
            let (chance, margin) = league.win(row, column);
            let (chance, margin, level) = (words::percent(chance), words::margin(margin), fixtures.level.key());
            format!(
                "{} beats {}: {chance} {margin}, with the {level} computer on both sides.",
                names[row], names[column]
            )
        };
        let chances = Chances { names: &names, totals: &totals, cell: &cell, explain: &explain };
        let pair = self.map.show(ui, &chances, ui.available_height() * 0.5);
        ui.add_space(4.0);
        scrolling(ui, "careers", |ui| careers(ui, league, teams, &self.map.order(&names, &totals)));
        pair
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
            from_left(ui, name);
        };
        ui.horizontal(|ui| from_right(ui, cells));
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
