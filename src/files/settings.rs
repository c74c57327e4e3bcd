//! The contents of `settings.json`.

use serde::{Deserialize, Serialize};

/// Any field may be missing, and then has its default.
#[derive(Serialize, Deserialize)]
pub struct SettingsFile {
    pub volume: Option<u8>,
    pub muted: Option<bool>,
    pub speed: Option<f32>,
    pub scale: Option<u8>,
    pub reduced_motion: Option<bool>,
    pub window_size: Option<[u16; 2]>,
    pub full_screen: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rolls_for_enemies: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub totals_include_adds: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shows_details: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page_address: Option<String>,
}
