//! The Lab tab: who wins, why, and what would make it fair.

mod duel;
mod entrants;
pub(super) mod heat_map;
mod page;
mod party;

use super::PanelSystems;
use crate::files::sheet::Kind;
use crate::game::forms::rules::Rules;
use crate::game::order::GameSystems;
use crate::game::panels::prelude::*;
use crate::game::screen::Screen;
use crate::game::storage::ProjectOpened;
use entrants::OnlyLastFile;
use page::{LabPage, Pages};
pub use page::{OpenInLab, Subject};

pub(super) fn plugin(app: &mut App) {
    let in_lab = || in_state(Screen::Lab);
    app.init_state::<LabPage>()
        .init_state::<Subject>()
        .init_resource::<OnlyLastFile>()
        .add_message::<OpenInLab>()
        .add_systems(Update, open_in_lab.after(GameSystems::Results))
        .add_plugins((duel::plugin, party::plugin))
        .configure_sets(EguiPrimaryContextPass, Pages.run_if(in_lab()).in_set(PanelSystems::Screen))
        .add_systems(EguiPrimaryContextPass, show_bar.before(Pages).run_if(in_lab()).in_set(PanelSystems::Screen))
        // The Lab opens on whichever kind of battle was last looked at.
        .add_systems(OnEnter(Screen::Duel), |mut subject: ResMut<NextState<Subject>>| subject.set(Subject::Duel))
        .add_systems(OnEnter(Screen::Party), |mut subject: ResMut<NextState<Subject>>| subject.set(Subject::Party));
}

fn open_in_lab(
    (mut requests, mut projects): (MessageReader<OpenInLab>, MessageReader<ProjectOpened>),
    mut screen: ResMut<NextState<Screen>>,
    mut subject: ResMut<NextState<Subject>>,
    mut page: ResMut<NextState<LabPage>>,
    mut choices: ResMut<party::Choices>,
    mut filter: ResMut<OnlyLastFile>,
) {
    let (kind, wanted) = match requests.read().last() {
        _ if projects.read().count() > 0 => (Kind::Teams, LabPage::Curve),
        None => return,
        Some(&OpenInLab::MatchUp(kind)) => (kind, LabPage::MatchUp),
        Some(&OpenInLab::Everyone { kind, only_last_file }) => {
            (filter.0, choices.ranks_characters) = (only_last_file, kind == Kind::Characters);
            (kind, LabPage::Everyone)
        }
    };
    screen.set(Screen::Lab);
    subject.set(if kind == Kind::Fighters { Subject::Duel } else { Subject::Party });
    page.set(wanted);
}

fn show_bar(
    mut ui: ResMut<WindowUi>,
    (subject, mut next_subject): (Res<State<Subject>>, ResMut<NextState<Subject>>),
    (page, mut next_page): (Res<State<LabPage>>, ResMut<NextState<LabPage>>),
    mut choices: ResMut<party::Choices>,
    rules: Res<Rules>,
) {
    const PAGES: [(LabPage, &str); 5] = [
        (LabPage::MatchUp, "Match-up"),
        (LabPage::Curve, "Curve"),
        (LabPage::Fair, "Make it fair"),
        (LabPage::Everyone, "Everyone against everyone"),
        (LabPage::EvenOut, "Even out"),
    ];
    let (mut chosen_subject, mut chosen_page) = (**subject, **page);
    let contents = |ui: &mut Ui| {
        choice(ui, &mut chosen_subject, Subject::Duel, "Duels");
        choice(ui, &mut chosen_subject, Subject::Party, "Parties");
        ui.add_space(gap::WIDE);
        for (page, label) in PAGES.into_iter().filter(|(page, _)| subject.has(*page)) {
            choice(ui, &mut chosen_page, page, label);
        }
        if *subject == Subject::Party {
            from_right(ui, |ui| match (&rules.0, **page) {
                (None, LabPage::MatchUp | LabPage::Everyone) => choices.level_menu(ui),
                (None, _) => {}
                (Some(_), LabPage::Everyone | LabPage::EvenOut) => choices.league_play_menu(ui),
                (Some(open), _) => choices.play_menus(ui, open),
            });
        }
    };
    page_bar(&mut ui, "lab pages", contents);
    if *subject != chosen_subject {
        next_subject.set(chosen_subject);
    }
    if !chosen_subject.has(chosen_page) {
        chosen_page = LabPage::Everyone;
    }
    if *page != chosen_page {
        next_page.set(chosen_page);
    }
}
