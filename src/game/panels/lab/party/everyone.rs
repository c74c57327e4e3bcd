//! Every team, or every single character, against every other.

use super::choices::Choices;
use super::export::{export_button, to_save};
use crate::analysis::party::{Fixtures, League};
use crate::files::sheet::Kind;
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::EditRequest;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::{Pool, names};
use crate::game::panels::lab::heat_map::{Chances, HeatMap, Pick};
use crate::game::panels::lab::page::OpenInLab;
use crate::game::panels::portrait::paint_icon;
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::chance::bare_percent;
use crate::report::{self, party_lab as words};
use crate::rules::party::Team;
use crate::rules::{InputError, Seed};

const MOST_TEAMS: usize = 30;
/// A battle of one against one is much quicker to judge.
const MOST_CHARACTERS: usize = Fixtures::MOST_TEAMS;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    (mut choices, mut map): (ResMut<Choices>, Local<HeatMap>),
    mut pool: Pool,
    form: Res<PartyForm>,
    mut league: ResMut<Calculation<Fixtures>>,
    mut files: MessageWriter<ChooseFile>,
    (mut battles, mut edits, mut lab): (
        MessageWriter<PartyRequest>,
        MessageWriter<EditRequest>,
        MessageWriter<OpenInLab>,
    ),
) {
    let side_panel =
        |ui: &mut Ui| {
            ui.horizontal(|ui| {
                choice(ui, &mut choices.ranks_characters, false, "Teams");
                choice(ui, &mut choices.ranks_characters, true, "Single characters");
            });
            let teams = if choices.ranks_characters {
                choices.character_league(ui, &mut pool, MOST_CHARACTERS)
            } else {
                choices.league(ui, &mut pool, &form, MOST_TEAMS)
            };
            let fixtures = form.settings().map(|settings| Fixtures::new(teams, settings, [choices.level; 2]))?;
            if let Some((asked, league)) =
                league.ask(fixtures.clone()).answered().filter(|(asked, _)| asked.teams.len() > 1)
            {
                files.write_batch(map.findings(ui, &names(&asked.teams), &league.totals(), |row, column| {
                    league.score(row, column).share()
                }));
                let (method, settings) = (words::league_method(asked, league), report::party::settings(asked.settings));
                note(ui, format!("{method} {settings}."));
            }
            Ok::<_, InputError>(fixtures)
        };
    let fixtures = form_panel(&mut ui, "lab form", |ui| scrolling(ui, "teams", side_panel));

    central_panel(&mut ui, |ui| match fixtures.map(|fixtures| answer_or_progress(ui, &mut league, fixtures)) {
        Err(error) => problem(ui, error),
        Ok(Some((asked, _))) if asked.teams.len() < 2 => _ = ui.label("A matrix needs at least two to take part."),
        Ok(Some((asked, league))) => {
            let height = ui.available_height() * if choices.ranks_characters { 1.0 } else { 0.5 };
            if let Some((pick, pair)) = heat_map(ui, &mut map, asked, league, height) {
                let teams = pair.map(|place| asked.teams[place].clone());
                let players = asked.sampling.levels.map(Player::Computer);
                match pick {
                    Pick::Watch => {
                        _ = battles.write(PartyRequest::start(PartySetup::live(
                            teams,
                            asked.settings,
                            players,
                            Seed::random(),
                        )))
                    }
                    Pick::MatchUp => {
                        _ = (edits.write(EditRequest::set_up_teams(&teams)), lab.write(OpenInLab::MatchUp(Kind::Teams)))
                    }
                }
            }
            if choices.ranks_characters {
                return;
            }
            section_with(ui, "Characters, against the other teams", |ui| {
                if export_button(ui, true) {
                    files.write(to_save(
                        "characters",
                        asked.settings,
                        &[words::careers_table(asked, league), words::caption(words::league_method(asked, league))],
                    ));
                }
            });
            let order = map.order(&names(&asked.teams), &league.totals());
            scrolling(ui, "careers", |ui| careers(ui, league, &asked.teams, &order));
        }
        Ok(None) => {}
    });
}

fn heat_map(
    ui: &mut Ui,
    map: &mut HeatMap,
    fixtures: &Fixtures,
    league: &League,
    height: f32,
) -> Option<(Pick, [usize; 2])> {
    let (names, totals) = (names(&fixtures.teams), league.totals());
    let cell = |row, column| (league.score(row, column).share(), bare_percent(league.score(row, column)));
    let explain = |row: usize, column: usize| {
        if row == column {
            return format!("{} against itself is even.", names[row]);
        }
        let (chance, margin) =
            (percent(league.score(row, column)), words::accuracy(league.margin(), league.range(row, column)));
        format!(
            "{} against {}: {chance} ({margin}), with {}.",
            names[row],
            names[column],
            words::levels(fixtures.sampling)
        )
    };
    map.show(ui, &Chances { names: &names, totals: &totals, cell: &cell, explain: &explain }, height)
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
    Density::Flush.apply(ui);
    let row = |ui: &mut Ui, [damage, survival]: [String; 2], color, name: &dyn Fn(&mut Ui)| {
        let cells = |ui: &mut Ui| {
            cell(ui, 56.0, small(survival, color));
            cell(ui, 56.0, small(damage, color));
            from_left(ui, name);
        };
        row_from_right(ui, cells);
    };
    row(ui, ["Damage", "Survives"].map(str::to_owned), palette::MUTED, &|ui| {
        _ = one_line(ui, strong(team.name.as_str(), Size::Label, palette::ACCENT))
    });
    for (index, character) in team.characters.iter().enumerate() {
        let Some((damage, survival)) = league.career(place, index) else { continue };
        row(ui, [format!("{damage:.0}"), percent(survival)], palette::TEXT, &|ui| {
            let (_, icon) = ui.allocate_space(Vec2::splat(16.0));
            paint_icon(ui, icon, character.element.into());
            one_line(ui, small(character.name.as_str(), palette::TEXT));
        });
    }
}
