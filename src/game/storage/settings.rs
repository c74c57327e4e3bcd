//! Remembers the settings.

use bevy::prelude::*;

use super::autosave::{self, Autosave};
use crate::files::format::Format;
use crate::files::settings::SettingsFile;
use crate::files::store::Document;
use crate::game::order::GameSystems;
use crate::game::settings::{Pace, Settings};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, save_settings.in_set(GameSystems::Storage));
}

pub(super) fn load(world: &mut World) {
    let settings: Settings = autosave::start(world);
    world.insert_resource(settings);
}

fn save_settings(settings: Res<Settings>, mut autosave: Autosave<Settings>) {
    autosave.save(settings.clone());
}

impl Document for Settings {
    const NAME: &'static str = "settings";
    const FORMAT: Format = Format::FIRST;
    type File = SettingsFile;

    fn to_file(&self) -> SettingsFile {
        SettingsFile {
            volume: Some(self.volume),
            muted: Some(self.muted),
            speed: Some(self.speed.0),
            scale: self.scale,
            reduced_motion: Some(self.reduced_motion),
            window_size: Some(self.window_size),
            full_screen: Some(self.full_screen),
            rolls_for_enemies: self.rolls_for_enemies.then_some(true),
            totals_include_adds: self.totals_include_adds.then_some(true),
            shows_details: self.shows_details.then_some(true),
            music: (!self.music).then_some(false),
            page_address: Some(self.page_address.clone()).filter(|it| !it.is_empty()),
        }
    }

    fn from_file(file: SettingsFile) -> Result<Self, String> {
        let usual = Self::default();
        Ok(Self {
            volume: file.volume.unwrap_or(usual.volume),
            muted: file.muted.unwrap_or(usual.muted),
            speed: file.speed.map_or(Ok(usual.speed), Pace::try_from)?,
            scale: file.scale,
            reduced_motion: file.reduced_motion.unwrap_or(usual.reduced_motion),
            window_size: file.window_size.unwrap_or(usual.window_size),
            full_screen: file.full_screen.unwrap_or(usual.full_screen),
            rolls_for_enemies: file.rolls_for_enemies == Some(true),
            totals_include_adds: file.totals_include_adds == Some(true),
            shows_details: file.shows_details == Some(true),
            music: file.music != Some(false),
            page_address: file.page_address.unwrap_or_default(),
        })
    }
}
