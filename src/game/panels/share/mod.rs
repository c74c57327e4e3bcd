//! The Share menu, which has links to what the open tab shows, its picture, and all the saved work as a file.

mod incoming;
mod links;

use links::{Link, Shareable};

use super::PanelSystems;
use super::file_dialog::ChooseFile;
use super::picture::PictureOffer;
use super::prelude::*;
use crate::files::share::{self, Carrier};
use crate::game::notices::Notices;
use crate::game::platform::host;
use crate::game::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        (incoming::show_banner.in_set(PanelSystems::Problems), incoming::ask_about_work.in_set(PanelSystems::Overlays)),
    );
}

#[derive(SystemParam)]
pub struct ShareMenu<'w, 's> {
    shareable: Shareable<'w, 's>,
    settings: Res<'w, Settings>,
    picture: ResMut<'w, PictureOffer>,
    files: MessageWriter<'w, ChooseFile>,
    commands: Commands<'w, 's>,
}

impl ShareMenu<'_, '_> {
    /// Call it in every frame.
    pub fn show(&mut self, opener: &Response) {
        let subject = std::mem::take(&mut *self.picture).subject;
        Popup::menu(opener).show(|ui| {
            let links = self.shareable.links();
            for &link in &links {
                if item(ui, icon::LINK, &format!("Copy a link to {}", self.shareable.name(link))) {
                    self.copy(ui, link);
                }
            }
            if let Some(subject) = subject {
                self.picture.is_wanted = item(ui, icon::IMAGE, &format!("Save the {subject} as a picture"));
            }
            if !links.is_empty() || subject.is_some() {
                ui.separator();
            }
            if item(ui, icon::EXPORT, "Save all my work as a file") {
                self.files.write(ChooseFile::SaveWork);
            }
            if item(ui, icon::FOLDER_OPEN, "Open a shared file, or saved work") {
                self.files.write(ChooseFile::OpenWork);
            }
        });
    }

    fn copy(&mut self, ui: &Ui, link: Link) {
        let outcome = self.try_to_copy(ui, link);
        // The top bar is reading the notices.
        self.commands.queue(move |world: &mut World| match outcome {
            Ok(news) => world.resource_mut::<Notices>().tell(news),
            Err(reason) => world.resource_mut::<Notices>().problem(format!("It cannot be shared: {reason}.")),
        });
    }

    /// Returns the news.
    fn try_to_copy(&mut self, ui: &Ui, link: Link) -> Result<&'static str, String> {
        let (code, carrier) = self.shareable.share(link)?.pack().map_err(|error| error.to_string())?;
        if carrier == Carrier::File {
            self.files.write(ChooseFile::Save { name: format!("Shared.{}", share::EXTENSION), bytes: code.into() });
            return Ok("Too big for a link, so it goes as a file.");
        }
        let typed =
            share::page_address(&self.settings.page_address).map_err(|error| format!("{error}. See Settings"))?;
        let (text, news) = match typed.map(str::to_owned).or_else(host::own_address) {
            Some(address) => (format!("{address}#{code}"), "Copied the link."),
            None => (code, "Copied a code. Paste it into any Ironroll."),
        };
        ui.copy_text(text);
        Ok(news)
    }
}

fn item(ui: &mut Ui, symbol: &str, name: &str) -> bool {
    let is_picked = button(ui, symbol, name).clicked();
    if is_picked {
        ui.close();
    }
    is_picked
}
