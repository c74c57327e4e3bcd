//! The player's preferences.

use bevy::prelude::Resource;

/// The least room that the panels are laid out for, in points.
pub const LEAST_SIZE: [f32; 2] = [960.0, 540.0];
/// The window's size at first, in logical pixels.
const USUAL_SIZE: [u16; 2] = [1280, 720];

#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Settings {
    /// From 0 to 100.
    pub volume: u8,
    pub muted: bool,
    /// Whether the Adventure has its music.
    pub music: bool,
    pub speed: Pace,
    /// In percent. `None` follows the window's size.
    pub scale: Option<u8>,
    /// No shake, flash or ambient movement.
    pub reduced_motion: bool,
    /// When it is not full screen, in logical pixels.
    pub window_size: [u16; 2],
    pub full_screen: bool,
    /// At a table, whether only the first side's dice are typed.
    pub rolls_for_enemies: bool,
    /// At a table, whether a fighter's total is its whole attack, rather than the sum of its dice.
    pub totals_include_adds: bool,
    /// Whether a party battle has its forecast, chart and log under it.
    pub shows_details: bool,
    /// Of the page that shared links lead to, as typed.
    pub page_address: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            volume: 70,
            muted: false,
            music: true,
            speed: Pace(1.0),
            scale: None,
            reduced_motion: false,
            window_size: USUAL_SIZE,
            full_screen: false,
            rolls_for_enemies: false,
            totals_include_adds: false,
            shows_details: false,
            page_address: String::new(),
        }
    }
}

impl Settings {
    pub const SCALES: [u8; 5] = [100, 125, 150, 175, 200];

    /// The interface's zoom in a window of this logical size: as chosen, as far as the window allows.
    pub fn zoom(&self, [width, height]: [f32; 2]) -> f32 {
        /// Zoom moves in steps, because each new one has egui draw its fonts again.
        fn rounded_down(zoom: f32, steps: f32) -> f32 {
            const FLOAT_ERROR: f32 = 0.01;
            (zoom * steps + FLOAT_ERROR).floor() / steps
        }
        const SMALLEST: f32 = 0.5;
        // By default panels grow at half the window's rate, so that the stage gains the most.
        let growth = (width / f32::from(USUAL_SIZE[0])).min(height / f32::from(USUAL_SIZE[1]));
        let automatic = rounded_down(f32::midpoint(1.0, growth), 8.0);
        let wanted = self.scale.map_or(automatic, |percent| f32::from(percent) / 100.0).max(1.0);
        // Below 1 only on a screen too small for the least size, such as a laptop's at a high scale factor.
        let most = rounded_down((width / LEAST_SIZE[0]).min(height / LEAST_SIZE[1]), 40.0);
        wanted.min(most).max(SMALLEST)
    }
}

/// How fast battles play, as a multiple of normal speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace(pub f32);

impl Pace {
    pub const CHOICES: [Self; 5] = [Self(0.5), Self(1.0), Self(2.0), Self(4.0), Self(8.0)];
}

impl TryFrom<f32> for Pace {
    type Error = String;

    fn try_from(speed: f32) -> Result<Self, String> {
        Self::CHOICES
            .into_iter()
            .find(|choice| choice.0 == speed)
            .ok_or_else(|| format!("speed must be 0.5, 1, 2, 4 or 8, not {speed}"))
    }
}

impl std::fmt::Display for Pace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×", self.0)
    }
}
