//! The entry form: what kind of tournament, how it is seeded, and the draw.

use bevy_egui::egui::ProgressBar;

use super::entrants::{self, Lists};
use super::rulebook_entrants;
use crate::files::tournament::{Between, Seeding};
use crate::game::forms::entries::EntryForm;
use crate::game::forms::parse_seed;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::Rules;
use crate::game::modes::tournament::{Drawing, LatestTournament, TournamentRequest};
use crate::game::panels::dialog::{Answer, Question, dialog};
use crate::game::panels::duel::house_rules;
use crate::game::panels::fields::seed_field;
use crate::game::panels::party::rulebook_teams::level_of_all;
use crate::game::panels::prelude::*;
use crate::report;
use crate::rules::InputError;
use crate::rules::melee::Adds;
use crate::rules::party::BattleSettings;
use crate::rules::rulebook::Rulebook;

pub fn show(
    mut ui: ResMut<WindowUi>,
    (mut form, party_form, rules): (ResMut<EntryForm>, Res<PartyForm>, Res<Rules>),
    latest: Res<LatestTournament>,
    drawing: Option<Res<Drawing>>,
    mut lists: Lists,
    mut is_asking: Local<bool>,
    mut requests: MessageWriter<TournamentRequest>,
) {
    let (settings, book) = (party_form.settings(), rules.0.as_ref().map(|open| &**open.book()));
    let is_submitted = submitted(&ui);
    let footer = |ui: &mut Ui, form: &mut EntryForm| {
        let bad_seed = parse_seed(&form.list.seed).err().map(|error| error.to_string());
        let obstacle = form.sign_up(&party_form, &rules).err().or(bad_seed);
        ui.horizontal(|ui| seed_field(ui, &mut form.list.seed, 0.0));
        obstacle.iter().for_each(|obstacle| problem(ui, obstacle));
        *is_asking |= start_button(ui, "Draw the bracket", obstacle, is_submitted);
        if latest.is_some() && button(ui, icon::ARROW_LEFT, "Back to the last bracket").clicked() {
            requests.write(TournamentRequest::ShowBracket);
        }
    };
    let fields = |ui: &mut Ui, form: &mut EntryForm| options(ui, form, &settings, book);
    form_panel(&mut ui, "tournament form", |ui| form_with_footer(ui, &mut *form, fields, footer));
    central_panel(&mut ui, |ui| match (form.list.between, book) {
        (Between::RulebookTeams, Some(book)) => rulebook_entrants::show(ui, &mut form, book, &mut lists),
        (Between::RulebookTeams, None) => {}
        _ => entrants::show(ui, &mut form, &mut lists),
    });

    if *is_asking && let Some(answer) = confirm(&ui, &latest) {
        *is_asking = false;
        requests.write_batch((answer == Answer::Other).then_some(TournamentRequest::Draw));
    }
    if let Some(share) = drawing.and_then(|drawing| drawing.odds.progress()) {
        let contents = |ui: &mut Ui| {
            ui.label("Working out everyone's chance against everyone.");
            ui.add(ProgressBar::new(share).desired_height(8.0).fill(palette::ACCENT));
            false
        };
        requests.write_batch(dialog(&ui, "Seeding by strength", 400.0, contents).then_some(TournamentRequest::Stop));
    }
}

/// Asks only if a tournament would be cut short.
fn confirm(ui: &Ui, latest: &LatestTournament) -> Option<Answer> {
    let is_under_way = latest.as_ref().is_some_and(|event| {
        let has_begun = !event.tournament.bouts().is_empty() || !event.orders_so_far.is_empty();
        has_begun && event.tournament.next_fixture().is_some()
    });
    let question = Question {
        title: "Replace the tournament?",
        text: "The last one has no champion yet. Its results will be gone.",
        usual: "Keep it",
        other: "Draw a new one",
    };
    if is_under_way { question.ask(ui) } else { Some(Answer::Other) }
}

fn options(ui: &mut Ui, form: &mut EntryForm, settings: &Result<BattleSettings, InputError>, book: Option<&Rulebook>) {
    let list = &mut form.list;
    card(ui, |ui| {
        section(ui, "A knock-out between");
        ui.horizontal(|ui| {
            choice(ui, &mut list.between, Between::Fighters, "Fighters").on_hover_text("Each match is a duel.");
            choice(ui, &mut list.between, Between::Teams, "Teams")
                .on_hover_text("Each match is a Classic party battle.");
        });
        if book.is_some() || list.between == Between::RulebookTeams {
            choice(ui, &mut list.between, Between::RulebookTeams, "Your rulebook's teams")
                .on_hover_text("Each match is fought by the rules that are chosen on the Party tab.");
        }
    });
    card(ui, |ui| {
        section(ui, "Seeded");
        ui.horizontal(|ui| {
            Density::Packed.apply(ui);
            choice(ui, &mut list.seeding, Seeding::InOrder, "In order");
            choice(ui, &mut list.seeding, Seeding::ByStrength, "By strength");
            choice(ui, &mut list.seeding, Seeding::AtRandom, "Random");
        });
        note(ui, "The top seeds meet last, get any byes, and go through after three draws.");
    });
    match (list.between, book) {
        (Between::Fighters, _) => card(ui, |ui| {
            house_rules(ui, &mut list.rules, list.fighters.iter().any(|it| it.entry.stats.adds == Adds::Monster));
        }),
        (Between::Teams, _) => card(ui, |ui| {
            section(ui, "Settings, from the Party tab");
            settings.iter().for_each(|&settings| _ = ui.label(small(report::party::settings(settings), palette::TEXT)));
        }),
        (Between::RulebookTeams, Some(book)) => card(ui, |ui| {
            section(ui, "Rules, from the Party tab");
            one_line(ui, strong(&book.name, Size::Label, palette::TEXT));
            rulebook_entrants::change(form, book, |entries| level_of_all(ui, &mut entries.level));
        }),
        (Between::RulebookTeams, None) => return,
    };
}
