//! Every team, or every single character, against every other.

use super::choices::Choices;
use super::export::{classic_settings, export_menu};
use super::rulebook::LabRules;
use crate::analysis::party::{Entrant, Fixtures, League};
use crate::analysis::rulebook::LeagueOf;
use crate::analysis::{ByRules, rulebook};
use crate::files::sheet::Kind;
use crate::game::art::rig::figure_in;
use crate::game::battle::party::{PartyRequest, PartySetup, Player};
use crate::game::forms::party::PartyForm;
use crate::game::forms::undo::EditRequest;
use crate::game::panels::entries::Edits;
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::lab::entrants::Pool;
use crate::game::panels::lab::heat_map::{Chances, HeatMap, Pick};
use crate::game::panels::lab::page::OpenInLab;
use crate::game::panels::portrait::{self, paint_icon};
use crate::game::panels::prelude::*;
use crate::game::panels::progress::answer_or_progress;
use crate::report::chance::bare_percent;
use crate::report::html::Report;
use crate::report::{self, party_lab as words};
use crate::rules::Seed;
use crate::rules::rulebook::Selection;

const MOST_TEAMS: usize = 30;
/// A battle of one against one is much quicker to judge.
const MOST_CHARACTERS: usize = Fixtures::MOST_TEAMS;

type Everyone = ByRules<Fixtures, LeagueOf>;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    (mut choices, mut map): (ResMut<Choices>, Local<HeatMap>),
    mut pool: Pool,
    (form, rules): (Res<PartyForm>, LabRules),
    mut calculation: ResMut<Calculation<Everyone>>,
    mut files: MessageWriter<ChooseFile>,
    (mut battles, mut edits, mut lab): (MessageWriter<PartyRequest>, Edits, MessageWriter<OpenInLab>),
) {
    let has_teams = rules.open().is_none_or(|open| open.book().teams.len() > 1);
    choices.ranks_characters |= !has_teams;
    let side_panel = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            enabled(ui, has_teams, |ui| choice(ui, &mut choices.ranks_characters, false, "Teams"))
                .on_disabled_hover_text("The rulebook has fewer than two teams.");
            choice(ui, &mut choices.ranks_characters, true, "Single characters");
        });
        let (of_characters, levels) = (choices.ranks_characters, [choices.level; 2]);
        let most = if of_characters { MOST_CHARACTERS } else { MOST_TEAMS };
        let question = if let Some(open) = rules.open() {
            Everyone::Rulebook(choices.rulebook_league(ui, open, of_characters, most)?)
        } else {
            let teams = if of_characters {
                choices.character_league(ui, &mut pool, most)
            } else {
                choices.league(ui, &mut pool, &form, most)
            };
            Everyone::Classic(Fixtures::new(teams, form.settings().map_err(|error| error.to_string())?, levels))
        };
        files.write_batch(match calculation.ask(question.clone()).answered() {
            Some((_, ByRules::Classic((fixtures, league)))) => {
                outliers(ui, &map, fixtures, league, &format!("{}.", report::party::settings(fixtures.settings)))
            }
            Some((_, ByRules::Rulebook((asked, Ok((fixtures, league)))))) => {
                outliers(ui, &map, fixtures, league, &report::rulebook::settings(&asked.book, &asked.line_ups))
            }
            _ => None,
        });
        Ok::<_, String>(question)
    };
    let question = form_panel(&mut ui, "lab form", |ui| scrolling(ui, "teams", side_panel));

    let mut page = Page { map: &mut map, of_characters: choices.ranks_characters, files: &mut files };
    central_panel(&mut ui, |ui| match question.map(|question| answer_or_progress(ui, &mut calculation, question)) {
        Err(error) => problem(ui, error),
        Ok(None) => {}
        Ok(Some((_, ByRules::Classic((fixtures, league))))) => {
            let icon = |ui: &Ui, rect, team: usize, index: usize| {
                paint_icon(ui, rect, fixtures.teams[team].characters[index].element.into());
            };
            let settings = classic_settings(fixtures.settings);
            let Some((pick, pair)) = page.show(ui, fixtures, league, settings, &icon) else { return };
            let teams = pair.map(|place| fixtures.teams[place].clone());
            if let Pick::Watch = pick {
                let players = fixtures.sampling.levels.map(Player::Computer);
                battles.write(PartyRequest::start(PartySetup::live(teams, fixtures.settings, players, Seed::random())));
            } else {
                edits.requests.write(EditRequest::set_up_teams(&teams));
                lab.write(OpenInLab::MatchUp(Kind::Teams));
            }
        }
        Ok(Some((_, ByRules::Rulebook((_, Err(too_large)))))) => {
            problem(ui, words::capitalised(&too_large.to_string()))
        }
        Ok(Some((_, ByRules::Rulebook((LeagueOf { book, line_ups, level }, Ok((fixtures, league))))))) => {
            let icon = |ui: &Ui, rect, team: usize, index: usize| {
                portrait::paint(ui, rect, figure_in(book, &fixtures.teams[team].members[index]), Side::First);
            };
            let settings = report::rulebook::settings(book, line_ups);
            let Some((pick, pair)) = page.show(ui, fixtures, league, settings, &icon) else { return };
            let line_ups = pair.map(|place| &line_ups[place]);
            if let Pick::Watch = pick {
                let players = line_ups.map(|it| Player::Computer(level.unwrap_or(rulebook::usual_level(it))));
                let selection = Selection { book: book.clone(), line_ups: line_ups.map(Clone::clone) };
                battles.write(PartyRequest::under_rulebook(selection, players, Seed::random()));
            } else {
                rules.pick(line_ups, &mut edits);
                choices.plays = [*level; 2];
                lab.write(OpenInLab::MatchUp(Kind::Teams));
            }
        }
    });
}

fn names<T: Entrant>(fixtures: &Fixtures<T>) -> Vec<String> {
    fixtures.teams.iter().map(|team| team.name().to_string()).collect()
}

fn outliers<T: Entrant>(
    ui: &mut Ui,
    map: &HeatMap,
    fixtures: &Fixtures<T>,
    league: &League,
    settings: &str,
) -> Option<ChooseFile> {
    if fixtures.teams.len() < 2 {
        return None;
    }
    let export = map.findings(ui, &names(fixtures), &league.totals(), |row, column| league.score(row, column).share());
    note(ui, format!("{} {settings}", words::league_method(fixtures, league)));
    export
}

/// Paints something small that stands for a team's character.
type Icon<'a> = &'a dyn Fn(&Ui, Rect, usize, usize);

struct Page<'a, 'w> {
    map: &'a mut HeatMap,
    of_characters: bool,
    files: &'a mut MessageWriter<'w, ChooseFile>,
}

impl Page<'_, '_> {
    /// Returns the pair that was picked, and what for.
    fn show<T: Entrant>(
        &mut self,
        ui: &mut Ui,
        fixtures: &Fixtures<T>,
        league: &League,
        settings: String,
        icon: Icon,
    ) -> Option<(Pick, [usize; 2])> {
        if fixtures.teams.len() < 2 {
            ui.label("A matrix needs at least two to take part.");
            return None;
        }
        let height = if self.of_characters { ui.available_height() - TALL_ROW } else { ui.available_height() * 0.5 };
        let picked = heat_map(ui, self.map, fixtures, league, height);
        let order = self.map.order(&names(fixtures), &league.totals());
        section_with(ui, if self.of_characters { "" } else { "Characters, against the other teams" }, |ui| {
            let Some(format) = export_menu(ui, true) else { return };
            let method = words::caption(words::league_method(fixtures, league));
            let careers = words::careers_table(fixtures, league);
            let parts = vec![words::league_part(fixtures, league, &order), careers.into(), method.into()];
            let report = Report { title: "Everyone against everyone".to_owned(), settings, parts };
            self.files.write(format.to_save("everyone", &report));
        });
        if !self.of_characters {
            scrolling(ui, "careers", |ui| careers(ui, league, &fixtures.teams, &order, icon));
        }
        picked
    }
}

fn heat_map<T: Entrant>(
    ui: &mut Ui,
    map: &mut HeatMap,
    fixtures: &Fixtures<T>,
    league: &League,
    height: f32,
) -> Option<(Pick, [usize; 2])> {
    let (names, totals) = (names(fixtures), league.totals());
    let cell = |row, column| (league.score(row, column).share(), bare_percent(league.score(row, column)));
    let explain = |row: usize, column: usize| {
        if row == column && fixtures.treats_sides_alike() {
            return format!("{} against itself is even.", names[row]);
        }
        let (chance, margin) =
            (percent(league.score(row, column)), words::accuracy(league.margin(), league.range(row, column)));
        let levels = words::levels(fixtures.sampling_of([row, column]));
        format!("{} against {}: {chance} ({margin}), with {levels}.", names[row], names[column])
    };
    map.show(ui, &Chances { names: &names, totals: &totals, cell: &cell, explain: &explain }, height)
}

/// Each character's damage a battle and survival, a card for each team.
fn careers(ui: &mut Ui, league: &League, teams: &[impl Entrant], order: &[usize], icon: Icon) {
    let across = (ui.available_width() / 290.0).max(1.0) as usize;
    for places in order.chunks(across) {
        ui.columns(across, |columns| {
            for (ui, &place) in columns.iter_mut().zip(places) {
                card(ui, |ui| team_careers(ui, league, &teams[place], place, icon));
            }
        });
    }
}

fn team_careers(ui: &mut Ui, league: &League, team: &impl Entrant, place: usize, icon: Icon) {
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
        _ = one_line(ui, strong(team.name().as_str(), Size::Label, palette::ACCENT))
    });
    for (index, name) in team.members().into_iter().enumerate() {
        let Some((damage, survival)) = league.career(place, index) else { continue };
        row(ui, [format!("{damage:.0}"), percent(survival)], palette::TEXT, &|ui| {
            let (_, rect) = ui.allocate_space(Vec2::splat(16.0));
            icon(ui, rect, place, index);
            one_line(ui, small(name.as_str(), palette::TEXT));
        });
    }
}
