//! What is said of things that have come from elsewhere: a shared run or bracket, and a file of saved work.

use crate::files::gauntlet::Career;
use crate::files::tournament::Event;
use crate::game::modes::SetAside;
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::modes::tournament::TournamentRequest;
use crate::game::panels::dialog::{Answer, Question};
use crate::game::panels::prelude::*;
use crate::game::screen::{Screen, View};
use crate::game::storage::IncomingWork;

pub fn show_banner(
    mut ui: ResMut<WindowUi>,
    (screen, view): (Res<State<Screen>>, Res<State<View>>),
    (own_career, gauntlet): (Option<Res<SetAside<Career>>>, Res<Gauntlet>),
    own_tournament: Option<Res<SetAside<Event>>>,
    (mut runs, mut tournaments): (MessageWriter<GauntletRequest>, MessageWriter<TournamentRequest>),
) {
    match (**screen, **view) {
        (Screen::Gauntlet, View::Panels) if own_career.is_some() => {
            banner(&mut ui, "This run is from a link. It is not saved, and your own runs are untouched.", |ui| {
                runs.write_batch(button(ui, icon::X, "Leave it").clicked().then_some(GauntletRequest::Close));
                let of_classic =
                    gauntlet.run.as_ref().map(|run| GauntletRequest::BeginClassic(run.seed, run.difficulty));
                let of_adventure =
                    gauntlet.adventure.as_ref().map(|run| GauntletRequest::BeginAdventure(run.content, run.setup));
                let again = of_classic.or(of_adventure);
                runs.write_batch(again.filter(|_| button(ui, icon::PLAY, "Play it from the start").clicked()));
            });
        }
        (Screen::Tournament, View::Panels) if own_tournament.is_some() => {
            banner(&mut ui, "This bracket is from a link. It is not saved, and your own is untouched.", |ui| {
                let is_left = button(ui, icon::X, "Back to mine").clicked();
                tournaments.write_batch(is_left.then_some(TournamentRequest::ShowOwn));
            });
        }
        _ => {}
    }
}

/// `buttons` are laid out from the right.
fn banner(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(palette::CARD).inner_margin(Margin::symmetric(14, 3));
    Panel::top("shared").resizable(false).show_separator_line(false).frame(frame).show(ui, |ui| {
        row_from_right(ui, |ui| {
            buttons(ui);
            from_left(ui, |ui| one_line(ui, small(format!("{} {text}", icon::LINK), palette::TEXT)));
        })
    });
}

pub fn ask_about_work(mut commands: Commands, ui: Res<WindowUi>, work: Option<ResMut<IncomingWork>>) {
    let Some(mut work) = work else { return };
    let text = match &work.downloaded_as {
        Some(file) => format!("All that is here now is in the download {}. Go on once you have it.", file.display()),
        None => format!(
            "Its {} join those here, and replace any of the same name. Best scores and unlocks add up. Its forms, \
             settings, run and tournament take the place of these.\n\nAll that is here now is first {}.",
            work.additions(),
            if IN_BROWSER { "downloaded as a file" } else { "kept as a file in the data folder" }
        ),
    };
    match (Question { title: "Bring in this saved work?", text: &text, usual: "Bring it in", other: "Cancel" }).ask(&ui)
    {
        Some(Answer::Usual) => work.is_accepted = true,
        Some(Answer::Other | Answer::Closed) => commands.remove_resource::<IncomingWork>(),
        None => {}
    }
}
