//! A warning over the verdicts about a file's entries, if the file has stats that they do not allow for.

use bevy_egui::egui::Panel;

use crate::files::imports::Link;
use crate::game::forms::party::PartyForm;
use crate::game::forms::rules::Rules;
use crate::game::panels::lab::page::LabPage;
use crate::game::panels::prelude::*;
use crate::game::storage::ImportMemory;
use crate::report::party_lab as words;
use crate::rules::party::{Character, Team};

pub(super) fn show(
    mut ui: ResMut<WindowUi>,
    imports: Res<ImportMemory>,
    (form, rules): (Res<PartyForm>, Res<Rules>),
    page: Res<State<LabPage>>,
) {
    let Some(file) = imports.last_file.as_ref().filter(|file| !file.unused_stats.is_empty()) else { return };
    let is_judged = match **page {
        LabPage::MatchUp | LabPage::Curve | LabPage::Fair => {
            form.teams.iter().filter_map(|team| team.team().ok()).any(|team| is_from(file, &team))
        }
        LabPage::Everyone | LabPage::EvenOut => file.brought_any::<Team>() || file.brought_any::<Character>(),
    };
    if is_judged && rules.0.is_none() {
        let warning = format!("{} {}: {}", icon::WARNING, file.file_name(), words::unused_stats(&file.unused_stats));
        bar(&mut ui, Panel::bottom("unused stats"), |ui| one_line(ui, small(warning, palette::ACCENT)));
    }
}

fn is_from(file: &Link, team: &Team) -> bool {
    file.brought(team) || team.characters.iter().any(|character| file.brought(character))
}
