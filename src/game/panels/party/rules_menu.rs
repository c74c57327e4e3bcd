//! The Rules menu, which chooses between Classic and rulebooks.

use std::sync::LazyLock;

use crate::files::disk;
use crate::files::rulebook::rpg_maker::setup::{KnownProject, KnownProjects};
use crate::files::rulebook::{self, BUILT_IN};
use crate::game::forms::rules::{Home, OpenRulebook, Rules};
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;
use crate::game::panels::project::{PartyDialog, party_button};
use crate::game::panels::rulebook::OpenEditor;
use crate::game::storage::{Library, ProjectRequest, RulebookRequest};

#[derive(SystemParam)]
pub struct RulesMenu<'w> {
    pub rules: ResMut<'w, Rules>,
    library: Res<'w, Library>,
    requests: MessageWriter<'w, RulebookRequest>,
    projects: Res<'w, KnownProjects>,
    project_requests: MessageWriter<'w, ProjectRequest>,
    party: ResMut<'w, PartyDialog>,
    files: MessageWriter<'w, ChooseFile>,
    pub editor: OpenEditor<'w>,
}

const CLASSIC: &str = "Classic";

/// The built-in `classic` says the same as Classic itself, so its title says how it differs.
static BUILT_IN_BOOKS: LazyLock<Vec<(String, OpenRulebook)>> = LazyLock::new(|| {
    let books = BUILT_IN.iter().filter_map(|(key, _)| rulebook::built_in(key).ok()).map(OpenRulebook::new);
    let title = |name: &str| if name == CLASSIC { "Classic, as a rulebook".to_owned() } else { name.to_owned() };
    books.map(|open| (title(&open.book().name), open)).collect()
});

impl RulesMenu<'_> {
    fn title(&self) -> String {
        let Some(open) = &self.rules.0 else { return CLASSIC.to_owned() };
        let built_in = BUILT_IN_BOOKS.iter().find(|(_, it)| it.text() == open.text()).map(|(title, _)| title.as_str());
        match &open.home {
            Home::File(path) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            Home::Project(open) => open.project.title(),
            Home::Library(_) => self.library.title_of(open).or(built_in).unwrap_or(&open.book().name).to_owned(),
        }
    }

    /// Each with its folder too, if another has its title.
    fn project_titles(&self) -> Vec<String> {
        let all = &self.projects.projects;
        let title = |it: &KnownProject| match all.iter().filter(|other| other.title == it.title).count() {
            1 => it.title.clone(),
            _ => format!("{} ({})", it.title, it.folder.display()),
        };
        all.iter().map(title).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, edits: &mut MessageWriter<EditRequest>) {
        let title = self.title();
        let mut change_to = |rules: Option<OpenRulebook>, news: String| {
            edits.write(EditRequest::replace(Replacement::Rules(Rules(rules)), news));
        };
        ui.horizontal(|ui| {
            ui.label(RichText::new("Rules").color(palette::MUTED));
            const EDIT_WIDTH: f32 = 76.0;
            let opener = menu_button(
                ui,
                "Rules",
                &title,
                ui.available_width() - if self.rules.0.is_some() { EDIT_WIDTH } else { 0.0 },
            )
            .on_hover_text("Fight by your own game's stats, formulas and skills.");
            name_menu::popup(&opener, |ui| {
                let built_in = [CLASSIC].into_iter().chain(BUILT_IN_BOOKS.iter().map(|(title, _)| title.as_str()));
                let saved = self.library.titles().map(|(_, title)| title);
                let (projects, is_project) = (self.project_titles(), self.rules.project().is_some());
                let is_open = |name: &str| name == title && !is_project;
                let at_hand = self.projects.projects.iter().zip(&projects).filter(|(it, _)| disk::exists(&it.folder));
                let groups = [
                    Group::new("Built in", built_in).ticked(is_open),
                    Group::new("Yours", saved).ticked(is_open),
                    // The open one is always the first.
                    Group::new("RPG Maker projects", at_hand.map(|(_, title)| title.as_str()))
                        .ticked(|it| is_project && it == projects[0]),
                ];
                let picked = ui.scope(|ui| name_menu::list(ui, &groups)).inner;
                drop(groups);
                match picked.inspect(|_| ui.close()).filter(|(group, name)| *group == 2 || !is_open(name)) {
                    Some((2, name)) => {
                        let known = self.projects.projects.iter().zip(&projects).find(|(_, it)| **it == name);
                        self.project_requests.write_batch(known.map(|(it, _)| ProjectRequest::Open(it.folder.clone())));
                    }
                    Some((0, name)) => {
                        let key = BUILT_IN.iter().zip(&*BUILT_IN_BOOKS).find(|(_, (it, _))| *it == name);
                        let book = key.and_then(|((key, _), _)| rulebook::built_in(key).ok());
                        change_to(book.map(OpenRulebook::new), format!("The rules are now {name}."));
                    }
                    Some((_, name)) => {
                        let saved = self.library.titles().find(|&(_, it)| it == name);
                        self.requests.write_batch(saved.map(|(id, _)| RulebookRequest::OpenSaved(id)));
                    }
                    None => {}
                }
                ui.separator();
                if button(ui, icon::PLUS, "New rulebook").clicked() {
                    change_to(Some(OpenRulebook::empty()), "Started a new rulebook.".to_owned());
                    self.editor.afresh();
                    ui.close();
                }
                if button(ui, icon::FOLDER_OPEN, "Open a file").clicked() {
                    self.files.write(ChooseFile::OpenRulebook);
                    ui.close();
                }
                if button(ui, icon::FOLDER_OPEN, "Open an RPG Maker project").clicked() {
                    self.files.write(ChooseFile::OpenProject);
                    ui.close();
                }
                None::<()>
            });
            let text =
                if self.editor.is_opening() { "…".to_owned() } else { format!("{} Edit", icon::PENCIL_SIMPLE) };
            if self.rules.0.is_some()
                && named(ui.add_sized([ui.available_width(), ROW], Button::new(text)), "Edit the rules").clicked()
            {
                self.editor.where_it_was();
            }
        });
        if let Some(project) = self.rules.project() {
            ui.vertical_centered_justified(|ui| party_button(ui, project, &mut self.party));
        }
    }
}
