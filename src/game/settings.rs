//! The player's preferences.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::battle::Pace;
use crate::files::store::Document;

/// The smallest window, and so the least room that the panels are laid out for, in points.
pub const LEAST_SIZE: [f32; 2] = [960.0, 540.0];

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// From 0 to 100.
    pub volume: u8,
    pub muted: bool,
    pub speed: Pace,
    /// In percent. `None` follows the window's size.
    pub scale: Option<u8>,
    /// No shake, flash or ambient movement.
    pub reduced_motion: bool,
    /// When it is not full screen, in logical pixels.
    pub window_size: [u16; 2],
    pub full_screen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            muted: false,
            speed: Pace::default(),
            scale: None,
            reduced_motion: false,
            window_size: [1280, 720],
            full_screen: false,
        }
    }
}

impl Document for Settings {
    const NAME: &'static str = "settings";
    const FORMAT: crate::files::format::Format = crate::files::format::Format::FIRST;
    type File = Self;

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Result<Self, String> {
        Ok(file)
    }
}

impl Settings {
    pub const SCALES: [u8; 5] = [100, 125, 150, 175, 200];

    /// The interface's zoom in a window of this logical size: as chosen, as far as the window allows.
    pub fn zoom(&self, [width, height]: [f32; 2]) -> f32 {
        // By default panels grow at half the window's rate, so that the stage gains the most.
        let room = (width / 1280.0).min(height / 720.0);
        let wanted = self.scale.map_or(((1.0 + room) * 4.0 + 0.1).floor() / 8.0, |percent| f32::from(percent) / 100.0);
        let most = ((width / LEAST_SIZE[0]).min(height / LEAST_SIZE[1]) * 40.0 + 0.01).floor() / 40.0;
        wanted.min(most).max(1.0)
    }
}
