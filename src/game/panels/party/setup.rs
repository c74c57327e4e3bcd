//! The panels before a party battle: the rules, the teams, and who plays whom.

use super::odds::{self, TeamOdds};
use super::pointer::Pointed;
use super::rules_menu::RulesMenu;
use super::team_picker::TeamPicker;
use super::{editor, rulebook_teams, settings};
use crate::analysis::computer::Level;
use crate::analysis::party::{Findings, Sampling};
use crate::analysis::rulebook::OddsOf;
use crate::game::battle::party::{PartyRequest, Player};
use crate::game::battle::{InView, Playback};
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::{OpenRulebook, all_players};
use crate::game::forms::undo::Replacement;
use crate::game::panels::entries::Edits;
use crate::game::panels::fields::seed_field;
use crate::game::panels::prelude::*;
use crate::game::panels::rulebook::odds::RulebookOdds;
use crate::game::panels::{fidelity, shortcuts};
use crate::game::stage::Hotspot;
use crate::report::party_lab::method;
use crate::report::rulebook::fidelity::Fidelity;

/// Shows nothing while there is a battle.
pub fn show(
    mut ui: ResMut<WindowUi>,
    (battles, hotspots): (Query<&Playback, With<InView>>, Query<&Hotspot>),
    mut form: ResMut<PartyForm>,
    mut menu: RulesMenu,
    mut picker: TeamPicker,
    (mut odds, mut rulebook_odds): (TeamOdds, RulebookOdds),
    mut requests: MessageWriter<PartyRequest>,
) {
    if !battles.is_empty() {
        return;
    }
    if let Some(slot) = Pointed::on_stage(&ui, &hotspots, |_, _| {}).clicked {
        form.open = slot.side();
        form.teams[slot.side()].open = slot.index();
    }
    let submitted = shortcuts::submitted(&ui);
    team_editor(&mut ui, &mut form, &mut menu, &mut picker.edits);
    // Borrowing the rules themselves would count as changing them in every frame.
    let mut rules = menu.rules.clone();
    requests.write_batch(match &mut rules.0 {
        None => classic(&mut ui, &mut form, &mut picker, &mut odds, submitted),
        Some(open) => under_rulebook(&mut ui, open, &mut form.seed, &mut rulebook_odds, submitted),
    });
    menu.rules.set_if_neq(rules);
}

fn team_editor(ui: &mut Ui, form: &mut PartyForm, menu: &mut RulesMenu, edits: &mut Edits) {
    let width = if is_narrow(ui) { 300.0 } else { 336.0 };
    panel(ui, Panel::left("team editor"), width, |ui| {
        menu.show(ui, &mut edits.requests);
        ui.horizontal(|ui| {
            for side in Side::BOTH {
                choice(ui, &mut form.open, side, &format!("Player {}'s team", side.number()));
            }
        });
        let (side, team) = (form.open, &mut form.teams[form.open]);
        if let Some(open) = &menu.rules.0 {
            if let Some(place) = scrolling(ui, "members", |ui| rulebook_teams::members(ui, open, side, &mut team.open))
            {
                menu.editor.at(place);
            }
        } else if let Some((team, news)) = scrolling(ui, "team", |ui| editor::team_fields(ui, team, side, edits)) {
            edits.replace(Replacement::Team(side, team), news);
        }
    });
}

/// The panel under the stage, with room for its problems below its contents.
fn bottom_panel<R>(ui: &mut Ui, problems: Vec<String>, contents: impl FnOnce(&mut Ui) -> R) -> R {
    panel(ui, Panel::bottom("party setup"), 162.0 + 23.0 * problems.len() as f32, |ui| {
        let result = contents(ui);
        ui.style_mut().wrap_mode = Some(bevy_egui::egui::TextWrapMode::Truncate);
        problems.into_iter().for_each(|error| problem(ui, error));
        result
    })
}

fn classic(
    ui: &mut Ui,
    form: &mut PartyForm,
    picker: &mut TeamPicker,
    odds: &mut TeamOdds,
    submitted: bool,
) -> Option<PartyRequest> {
    let problems = form.settings().err().into_iter().chain(parse_seed(&form.seed).err());
    let started = bottom_panel(ui, problems.map(|it| it.to_string()).collect(), |ui| {
        let contest = form.contest(Sampling::VERDICT);
        live_odds(
            ui,
            contest.is_ok(),
            contest.as_ref().ok().and_then(|contest| odds.ask(contest)),
            "The odds if both sides play well.",
        );
        ui.columns(3, |columns| {
            for side in Side::BOTH {
                side_card(&mut columns[side as usize], side, |ui| {
                    ui.horizontal(|ui| {
                        ui.label(player_title(side));
                        if form.teams[side].team().is_err() {
                            ui.label(small("has a bad value", palette::DANGER));
                        }
                    });
                    picker.show(ui, form, side, ui.available_width());
                    let players = [Player::Human].into_iter().chain(Level::ALL.map(Player::Computer));
                    form.players[side] =
                        player_menu(ui, side, form.players[side], players).unwrap_or(form.players[side]);
                });
            }
            settings::exhaustion_row(&mut columns[2], form);
            columns[2].horizontal(|ui| {
                seed_field(ui, &mut form.seed, ROW + ui.spacing().item_spacing.x);
                settings::menu(ui, form, false);
            });
            columns[2].add_space(gap::WIDE);
            start_button(&mut columns[2], "Start battle", form.setup().err(), submitted)
        })
    });
    form.setup().ok().filter(|_| started).map(PartyRequest::start)
}

fn under_rulebook(
    ui: &mut Ui,
    open: &mut OpenRulebook,
    seed: &mut String,
    odds: &mut RulebookOdds,
    submitted: bool,
) -> Option<PartyRequest> {
    let players = Side::BOTH.map(|side| open.player(side));
    let scripted =
        players.map(|it| Some(if it == Player::Computer(Level::Script) { Level::Script } else { Level::Tactical }));
    let verdict = open.selection().ok().and_then(|it| odds.ask(OddsOf::new(it, scripted)));
    let findings = verdict.and_then(|it| it.as_ref().ok()).map(|it| &it.findings);
    let selection = verdict.and_then(|it| it.as_ref().err()).map_or_else(|| open.selection(), |it| Err(it.to_string()));
    let problems: Vec<_> =
        selection.clone().err().into_iter().chain(parse_seed(seed).err().map(|it| it.to_string())).collect();
    let obstacle = problems.first().cloned();
    let started = bottom_panel(ui, problems, |ui| {
        live_odds(
            ui,
            obstacle.is_none(),
            findings,
            "The odds if each side plays well, or by its script if that is who plays it.",
        );
        ui.columns(3, |columns| {
            for side in Side::BOTH {
                side_card(&mut columns[side as usize], side, |ui| {
                    row_from_right(ui, |ui| {
                        rulebook_teams::level(ui, open, side);
                        lead(ui, player_title(side));
                    });
                    rulebook_teams::picker(ui, open, side);
                    open.players[side] = player_menu(ui, side, open.player(side), all_players()).or(open.players[side]);
                });
            }
            columns[2].horizontal(|ui| {
                ui.allocate_space(vec2(0.0, ROW));
                let fidelity = selection.as_ref().ok().and_then(|it| Fidelity::of_line_ups(&it.book, &it.line_ups));
                fidelity.inspect(|it| from_right(ui, |ui| fidelity::mark(ui, it)));
            });
            columns[2].horizontal(|ui| seed_field(ui, seed, 0.0));
            columns[2].add_space(gap::WIDE);
            start_button(&mut columns[2], "Start battle", obstacle, submitted)
        })
    });
    Some(PartyRequest::under_rulebook(selection.ok().filter(|_| started)?, players, parse_seed(seed).ok()?))
}

/// The bar lies over the two players, and its small print over the settings.
fn live_odds(ui: &mut Ui, is_valid: bool, findings: Option<&Findings>, premise: &str) {
    const HEIGHT: f32 = 22.0;
    ui.scope(|ui| {
        Density::Table.apply(ui);
        let width = (2.0 * ui.available_width() - ui.spacing().item_spacing.x) / 3.0;
        ui.horizontal(|ui| {
            ui.allocate_ui(vec2(width, HEIGHT), |ui| odds::bar(ui, is_valid, findings, HEIGHT));
            if let Some(findings) = findings {
                let summary = Label::new(small(odds::summary(findings), palette::MUTED)).truncate();
                let method = method("the first team", &findings.odds);
                let explanation = format!("{premise} {method} The Lab says why.");
                ui.add(summary).on_hover_text(explanation);
            }
        });
    });
}

fn player_title(side: Side) -> RichText {
    strong(format!("Player {}", side.number()), Size::Large, palette::side(side))
}

/// Returns the player that was picked.
fn player_menu(ui: &mut Ui, side: Side, current: Player, players: impl Iterator<Item = Player>) -> Option<Player> {
    let mut picked = None;
    drop_down(ui, &format!("Player {} is", side.number()), &current.to_string(), ui.available_width(), |ui| {
        picked = players.filter(|player| menu_item(ui, &player.to_string())).last();
    });
    picked
}
