//! The dialog for who is in a project's party, and what they wear.

use std::path::PathBuf;

use super::entry_menu::pick;
use super::supplies;
use crate::files::rulebook::rpg_maker::{Outfit, Project, Setup};
use crate::game::art::rig::figure_in;
use crate::game::forms::rules::{OpenProject, Rules};
use crate::game::panels::dialog::dialog;
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::game::panels::tile::Tile;
use crate::game::storage::ProjectRequest;
use crate::rules::Figure;
use crate::rules::rulebook::PackedSlot;

const TITLE: &str = "Party, gear and items";
const NOTHING: &str = "Nothing";

#[derive(Resource, Default)]
pub struct PartyDialog {
    /// While it is open. Closing it in any way takes this on.
    draft: Option<Setup>,
    /// The project that the draft is for. Another may be dropped on the window meanwhile.
    folder: PathBuf,
    /// The place in the party whose gear is shown.
    member: usize,
}

pub fn party_button(ui: &mut Ui, project: &OpenProject, dialog: &mut PartyDialog) {
    if button(ui, icon::USERS_THREE, TITLE).clicked() {
        *dialog =
            PartyDialog { draft: Some(project.setup.clone()), folder: project.project.folder.root.clone(), member: 0 };
    }
}

pub(super) fn show(
    ui: Res<WindowUi>,
    mut state: ResMut<PartyDialog>,
    rules: Res<Rules>,
    mut requests: MessageWriter<ProjectRequest>,
) {
    let PartyDialog { draft, folder, member } = &mut *state;
    let project = rules.project().filter(|open| open.project.folder.root == *folder);
    let Some((open, setup)) = project.zip(draft.as_mut()) else { return *draft = None };
    let is_done = dialog(&ui, TITLE, 880.0, |ui| {
        note(
            ui,
            "A project does not say who has joined by a given fight, or what they have found. These choices are remembered.",
        );
        let height = (ui.viewport_rect().height() - 240.0).min(290.0);
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_height(height);
            let [mut first, mut second, mut third] = columns(ui, [0.29, 0.35, 0.36], 2.0 * gap::WIDE);
            [&mut first, &mut second, &mut third].into_iter().for_each(|ui| Density::List.apply(ui));
            let actor = scrolling(&mut first, "party", |ui| members(ui, open, setup, member));
            scrolling(&mut second, "gear", |ui| actor.map(|actor| gear(ui, &open.project, setup, actor)));
            scrolling(&mut third, "supplies", |ui| supplies::show(ui, open, setup));
        });
        row_from_right(ui, |ui| {
            let is_done = primary(ui, "Done", vec2(120.0, TALL_ROW), true).clicked();
            let reset = |ui: &mut Ui| button(ui, icon::ARROW_COUNTER_CLOCKWISE, "As in a new game");
            if from_left(ui, |ui| enabled(ui, *setup != Setup::default(), reset)).clicked() {
                *setup = Setup::default();
            }
            is_done
        })
    });
    requests.write_batch(draft.take_if(|_| is_done).filter(|setup| *setup != open.setup).map(ProjectRequest::SetUp));
}

/// Returns the actor who is `chosen`.
fn members(ui: &mut Ui, open: &OpenProject, setup: &mut Setup, chosen: &mut usize) -> Option<usize> {
    let (project, book, actors) = (&*open.project, &open.book, &open.project.database.actors);
    let (before, _) = project.party(setup);
    let mut party = before.clone();
    section(ui, "Who fights");
    for (place, &id) in before.iter().enumerate() {
        let name = Some(actors.name(id)).filter(|it| !it.is_empty()).unwrap_or(actors.title(id));
        let class = actors.get(id).map(|it| project.database.classes.name(it.class_id)).unwrap_or_default();
        let figure =
            book.character_names.find(&name).map_or(Figure::Barbarian, |it| figure_in(book, &book.member(it, None)));
        row_from_right(ui, |ui| {
            if enabled(ui, before.len() > 1, |ui| icon_button(ui, icon::X, &format!("Remove {name}"))).clicked() {
                party.retain(|&it| it != id);
            }
            let tile = Tile { title: &name, detail: &class, chosen: place == *chosen };
            let size = vec2(ui.available_width(), TALL_ROW);
            if tile.show(ui, size, |ui, rect| portrait::paint(ui, rect, figure, Side::First)).clicked() {
                *chosen = place;
            }
        });
    }
    let others = || actors.named().map(|(id, _)| id).filter(|id| project.can_fight(*id) && !before.contains(id));
    let has_room = before.len() < PackedSlot::PER_SIDE && others().next().is_some();
    let opener = enabled(ui, has_room, |ui| button(ui, icon::PLUS, "Add an actor"));
    if let Some(id) = pick(&opener, || others().map(|id| (id, actors.title(id))).collect(), "") {
        *chosen = party.len();
        party.push(id);
    }
    if party.len() > Project::BATTLE_MEMBERS {
        ui.label(small("In the game only four fight, unless a plugin allows more.", palette::ACCENT));
    }
    *chosen = (*chosen).min(party.len().checked_sub(1)?);
    let actor = party[*chosen];
    if party != before {
        setup.party = party;
    }
    Some(actor)
}

fn gear(ui: &mut Ui, project: &Project, setup: &mut Setup, actor: usize) {
    const LABEL_WIDTH: f32 = 84.0;
    let database = &project.database;
    let Some(outfit) = Outfit::of(database, setup, actor) else { return };
    section(ui, &format!("What {:.24} wears", database.actors.name(actor)));
    for (place, &slot) in outfit.slots.iter().enumerate() {
        let (table, kind) =
            (outfit.table(slot), database.system.equip_types.get(slot.kind).unwrap_or(format!("Slot {}", place + 1)));
        let title = |id: usize| if id == 0 { NOTHING.to_owned() } else { table.title(id) };
        ui.push_id(place, |ui| {
            row_from_right(ui, |ui| {
                let opener =
                    menu_button(ui, &format!("{kind} worn"), &title(slot.worn), ui.available_width() - LABEL_WIDTH);
                lead(ui, RichText::new(&kind).color(palette::MUTED));
                let choices = || [0].into_iter().chain(outfit.choices(slot)).map(|id| (id, title(id))).collect();
                if let Some(id) = pick(&opener, choices, &title(slot.worn)) {
                    let mut worn: Vec<_> = outfit.slots.iter().map(|it| it.worn).collect();
                    worn[place] = id;
                    setup.gear.insert(actor, worn);
                }
            })
        });
    }
    let bonuses: Vec<_> =
        outfit.bonuses().map(|(term, sum)| format!("{term}\u{a0}{sum:+}").replace('-', "−")).collect();
    if !bonuses.is_empty() {
        note(ui, bonuses.join(" · "));
    }
}
