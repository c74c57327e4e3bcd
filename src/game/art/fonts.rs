//! The bundled font, and the system's fonts for the characters that it lacks.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, ID, Source, Style};
use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::MetadataProvider;

/// The bundled font's regular and bold faces.
pub static NOTO_SANS: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD].map(without_glyph_classes));

/// The same icons and emoji as the panels have.
const EMOJI: [&[u8]; 3] =
    [egui_phosphor::bytes::regular::FONT, epaint_default_fonts::NOTO_EMOJI_REGULAR, epaint_default_fonts::EMOJI_ICON];

/// This Noto Sans classes the backtick, ´, ʼ and the like as accents on the letter before. With its GDEF table renamed,
/// and so ignored, the shaper goes by Unicode instead.
fn without_glyph_classes(font: &[u8]) -> Vec<u8> {
    let mut font = font.to_vec();
    if let Some(tag) = font.windows(4).position(|tag| tag == b"GDEF") {
        font[tag + 3] = b'X';
    }
    font
}

/// Whether the stage can write it. XML has no place for a non-character, and an emoji that no font has would be a box.
pub(super) fn can_write(character: char) -> bool {
    match character {
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => false,
        '\u{1f000}'..='\u{1faff}' | '\u{2600}'..='\u{27bf}' => fallback_for(character).is_some(),
        _ => true,
    }
}

fn fallback_for(character: char) -> Option<FontKey> {
    let emoji = EMOJI.iter().position(|font| covers(font, 0, character));
    emoji.or_else(|| Some(EMOJI.len() + SYSTEM.choose(character)?)).map(|place| FontKey(place as u64))
}

/// The system's fonts, plainest first. They are listed only when a character first needs one.
struct System {
    database: Database,
    faces: Vec<ID>,
    chosen: Mutex<HashMap<char, Option<usize>>>,
    loaded: Mutex<HashMap<usize, Option<FontData>>>,
}

static SYSTEM: LazyLock<System> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().collect();
    faces.sort_by_key(|face| {
        (
            face.style != Style::Normal,
            face.monospaced || face.post_script_name.contains("Mono"),
            face.weight.0.abs_diff(400),
            &face.post_script_name,
        )
    });
    let faces = faces.into_iter().map(|face| face.id).collect();
    System { database, faces, chosen: Mutex::default(), loaded: Mutex::default() }
});

impl System {
    /// The first face that has `character`.
    fn choose(&self, character: char) -> Option<usize> {
        let has_it =
            |&id: &ID| self.database.with_face_data(id, |bytes, index| covers(bytes, index, character)) == Some(true);
        *self
            .chosen
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(character)
            .or_insert_with(|| self.faces.iter().position(has_it))
    }

    fn load(&self, place: usize) -> Option<FontData> {
        let read = || match self.database.face_source(*self.faces.get(place)?)? {
            (Source::File(path), index) => Some(FontData::new(std::fs::read(path).ok()?, index)),
            (Source::Binary(data) | Source::SharedFile(_, data), index) => Some(FontData { data, index }),
        };
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner).entry(place).or_insert_with(read).clone()
    }
}

/// Whether a font file has an outline for `character`.
pub fn covers(bytes: &[u8], index: u32, character: char) -> bool {
    let outline = |font: skrifa::FontRef| font.outline_glyphs().get(font.charmap().map(character)?).map(drop);
    skrifa::FontRef::from_index(bytes, index).ok().and_then(outline).is_some()
}

/// A system font that has `character`, with a name that is its alone.
pub fn system_font_for(character: char) -> Option<(String, FontData)> {
    let place = SYSTEM.choose(character)?;
    Some((format!("system {place}"), SYSTEM.load(place)?))
}

/// The fonts of the stage's text. The emoji fonts and then the system's are keyed by their place.
pub(super) struct StageFonts;

const BUNDLED: FontKey = FontKey(u64::MAX);

impl FontResolver for StageFonts {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(BUNDLED)
    }

    fn select_fallback(&self, character: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        fallback_for(character)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        match EMOJI.get(key.0 as usize) {
            _ if key == BUNDLED => Some(FontData::new(NOTO_SANS[1].as_slice(), 0)),
            Some(&emoji) => Some(FontData::new(emoji, 0)),
            None => SYSTEM.load(key.0 as usize - EMOJI.len()),
        }
    }
}
