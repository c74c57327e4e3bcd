//! Two teams in depth: the verdict, its reasons and the remedy on one page.

use super::battles::{self, Hits};
use super::choices::Choices;
use super::export::export_menu;
use super::fight::{Fight, Known};
use super::headline::Headline;
use super::remedies::{self, Room, Wanted};
use super::{rulebook_worth, worth};
use crate::analysis::party::{self, KnockOuts};
use crate::analysis::{ByRules, rulebook};
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::game::panels::progress;
use crate::report::html::Part;
use crate::report::{self, party_lab as words};

type WorthOf = ByRules<party::WorthOf, rulebook::WorthOf>;
type KnockOutsOf = ByRules<party::KnockOutsOf, rulebook::KnockOutsOf>;

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    (mut choices, mut hits): (ResMut<Choices>, Local<Hits>),
    mut headline: Headline,
    mut worth: ResMut<Calculation<WorthOf>>,
    mut advice: ResMut<Calculation<Wanted>>,
    mut knock_outs: ResMut<Calculation<KnockOutsOf>>,
    mut files: MessageWriter<ChooseFile>,
) {
    // The rest is asked for once the verdict is in, so that the verdict comes soonest.
    let typed = headline.fight(&choices, choices.sampling());
    let fight = typed.as_ref().ok();
    let decided = fight.filter(|fight| headline.odds.is_decided(fight));
    if let Some(fight) = decided {
        worth.ask(match fight {
            Fight::Classic(contest) => WorthOf::Classic(party::WorthOf(contest.clone())),
            Fight::Rulebook(odds) => WorthOf::Rulebook(rulebook::WorthOf(odds.clone(), choices.side)),
        });
    }
    let wanted = decided.and_then(|fight| choices.wanted(fight)).inspect(|wanted| _ = advice.ask(wanted.clone()));
    let knock_outs = fight.and_then(|fight| ask_knock_outs(&mut knock_outs, fight));

    page(&mut ui, "party match-up", |ui| {
        let mut format = None;
        headline.show(ui, &typed, |ui| format = export_menu(ui, decided.is_some()));
        if let Some((fight, format)) = decided.zip(format)
            && let Some(known) = headline.odds.known(fight)
        {
            let more = [remedies::parts(&advice), findings(&known, knock_outs, &worth)];
            files.write(format.to_save("match-up", &known.report(fight, more.into_iter().flatten())));
        }

        let shares = if is_narrow(ui) { [0.66, 0.34] } else { [0.62, 0.38] };
        let shares = if headline.rules.open().is_some() { [0.56, 0.44] } else { shares };
        cards(ui, "stats and remedies", shares, |ui, index| match index {
            0 => stats(ui, &mut choices, &mut headline, decided.map(|_| &mut *worth)),
            _ => {
                let remarks = decided.and_then(|fight| headline.odds.known(fight)).map(|known| known.remarks());
                if let Some(remarks) = remarks.filter(|remarks| !remarks.is_empty()) {
                    battles::sentences(ui, "What stands out", &remarks);
                }
                section(ui, &choices.purpose(&headline.form, fight));
                if wanted.is_some() {
                    let (side, Headline { rules, picker, .. }) = (choices.judged(fight), &mut headline);
                    remedies::show(ui, &mut advice, side, Room::Usual, rules, &mut picker.edits);
                } else if decided.is_some() {
                    problem(ui, "The target on the Make it fair page is not a percentage");
                } else if fight.is_some() {
                    note(ui, "This waits for the verdict.");
                }
            }
        });

        if let Some(known) = fight.and_then(|fight| headline.odds.known(fight)) {
            cards(ui, "battles", [0.36, 0.34, 0.30], |ui, index| match index {
                0 => hits.show(ui, &known, knock_outs),
                1 => battles::usage(ui, &known, choices.side),
                _ => battles::falls(ui, &known),
            });
        }
    });
}

fn ask_knock_outs<'a>(calculation: &'a mut Calculation<KnockOutsOf>, fight: &Fight) -> Option<&'a KnockOuts> {
    let question = match fight {
        Fight::Classic(contest) => KnockOutsOf::Classic(party::KnockOutsOf(contest.teams.clone(), contest.settings)),
        Fight::Rulebook(odds) => KnockOutsOf::Rulebook(rulebook::KnockOutsOf(odds.selection.clone())),
    };
    let (ByRules::Classic((_, answer)) | ByRules::Rulebook((_, answer))) = calculation.ask(question).current()?;
    Some(answer)
}

/// `worth` is given once it has been asked for.
fn stats(ui: &mut Ui, choices: &mut Choices, headline: &mut Headline, mut worth: Option<&mut Calculation<WorthOf>>) {
    let selection = headline.rules.open().map(|open| open.selection());
    ui.horizontal(|ui| {
        match &selection {
            None => choices.side_buttons(ui, headline.form.teams.each_ref().map(|team| team.name.as_str())),
            Some(Ok(selection)) => choices.side_buttons(ui, selection.line_ups.each_ref().map(|it| it.name.as_str())),
            Some(Err(_)) => return,
        }
        from_right(ui, |ui| match worth.as_deref_mut().filter(|worth| worth.status().current().is_none()) {
            Some(worth) => from_left(ui, |ui| progress::show(ui, worth)),
            None => {
                one_line(ui, small("Edit any number. Under it: the points that 10% more would gain.", palette::MUTED));
            }
        });
    });
    let (side, known) = (choices.side, worth.and_then(|worth| worth.status().current()));
    match (selection, known) {
        (None, Some(ByRules::Classic((party::WorthOf(contest), worth)))) => {
            worth::show(ui, &mut headline.form.teams[side], side, Some((contest, worth)));
        }
        (None, _) => worth::show(ui, &mut headline.form.teams[side], side, None),
        (Some(Ok(selection)), known) => {
            let known = if let Some(ByRules::Rulebook((asked, worth))) = known { Some((asked, worth)) } else { None };
            let worth = known.filter(|(asked, _)| asked.1 == side).map(|(_, worth)| &worth[..]);
            rulebook_worth::show(ui, &selection, side, worth, &mut headline.rules, &mut headline.picker.edits);
        }
        (Some(Err(_)), _) => _ = note(ui, "The rulebook and its teams are in the Party tab."),
    }
}

fn findings(known: &Known, knock_outs: Option<&KnockOuts>, worth: &Calculation<WorthOf>) -> Vec<Part> {
    let worth = match (worth.status().current(), known.verdict) {
        (Some(ByRules::Classic((party::WorthOf(contest), worth))), _) => words::worth_tables(&contest.teams, worth),
        (Some(ByRules::Rulebook((_, worth))), Some(verdict)) => {
            let levels = words::levels(known.findings.odds.sampling) + "; copies of a character change together";
            report::rulebook::worth_tables(&verdict.contest.0, worth, &levels)
        }
        _ => Vec::new(),
    };
    let knock_outs = knock_outs.map(|all| known.words.knock_out_table(all));
    known.words.parts().into_iter().chain(worth.into_iter().chain(knock_outs).map(Part::from)).collect()
}
