//! The Lab's pages about teams. They work on the Party tab's form.

mod battles;
mod choices;
mod curve;
mod even_out;
mod everyone;
mod export;
mod fair;
mod fight;
mod headline;
mod league;
mod matchup;
mod remedies;
mod rulebook;
mod rulebook_worth;
mod stat_grid;
mod unused_stats;
mod wish;
mod worth;

pub use choices::Choices;

use super::page::{LabPage, Pages, Subject};
use crate::game::panels::prelude::*;
use crate::game::panels::project::SourceBar;

pub(super) fn plugin(app: &mut App) {
    let pages = (
        matchup::show.run_if(in_state(LabPage::MatchUp)),
        curve::show.run_if(in_state(LabPage::Curve)),
        fair::show.run_if(in_state(LabPage::Fair)),
        everyone::show.run_if(in_state(LabPage::Everyone)),
        even_out::show.run_if(in_state(LabPage::EvenOut)),
    );
    app.init_resource::<Choices>().add_systems(
        EguiPrimaryContextPass,
        (unused_stats::show, show_source, pages).chain().run_if(in_state(Subject::Party)).in_set(Pages),
    );
}

fn show_source(mut ui: ResMut<WindowUi>, page: Res<State<LabPage>>, mut bar: SourceBar) {
    bar.show(&mut ui, matches!(**page, LabPage::MatchUp | LabPage::Fair));
}
