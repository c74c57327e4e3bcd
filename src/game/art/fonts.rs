//! The stage's font: the bundled one, and the system's for the characters that it lacks.

use std::sync::LazyLock;

use resvg::usvg::{Font, FontData, FontKey, FontResolver, FontdbResolver};

/// Reads the system's font list only when a character first needs it.
static SYSTEM: LazyLock<FontdbResolver> = LazyLock::new(FontdbResolver::system);

/// System fonts are keyed from 0 upwards.
const BUNDLED: FontKey = FontKey(u64::MAX);

pub(super) struct StageFonts;

impl FontResolver for StageFonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(BUNDLED)
    }

    fn select_fallback(&self, character: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        // The system's resolver matches the style of the first key, which must be one of its own.
        let tried: Vec<_> = [FontKey(0)].iter().chain(used).copied().collect();
        SYSTEM.select_fallback(character, font, &tried)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        if key == BUNDLED { Some(FontData::new(ttf_noto_sans::BOLD, 0)) } else { SYSTEM.load(key) }
    }
}
