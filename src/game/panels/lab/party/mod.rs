//! The Lab's pages about teams. They work on the Party tab's form.

mod battles;
mod choices;
mod even_out;
mod everyone;
mod fair;
mod headline;
mod layout;
mod matchup;
mod remedies;
mod worth;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use choices::Choices;

use super::page::{LabPage, Pages, Subject};

pub(super) fn plugin(app: &mut App) {
    let pages = (
        matchup::show.run_if(in_state(LabPage::MatchUp)),
        fair::show.run_if(in_state(LabPage::Fair)),
        everyone::show.run_if(in_state(LabPage::Everyone)),
        even_out::show.run_if(in_state(LabPage::EvenOut)),
    );
    app.init_resource::<Choices>()
        .add_plugins((worth::plugin, remedies::plugin, everyone::plugin, even_out::plugin))
        .add_systems(EguiPrimaryContextPass, pages.run_if(in_state(Subject::Party)).in_set(Pages));
}
