//! Gives egui one of the system's fonts whenever it draws a character that it lacks.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_egui::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use bevy_egui::egui::{FontData, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};

use super::IN_BROWSER;
use crate::game::art::fonts;
use crate::game::notices::Notices;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PostUpdate,
        add_missing_fonts.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
    );
}

fn add_missing_fonts(
    egui: Single<(&mut EguiContext, &EguiFullOutput)>,
    mut seen: Local<HashSet<char>>,
    (mut notices, mut has_told): (ResMut<Notices>, Local<bool>),
) {
    let (mut context, output) = egui.into_inner();
    let context = context.get_mut();
    let texts = output
        .0
        .iter()
        .flat_map(|output| &output.shapes)
        .filter_map(|it| if let Shape::Text(text) = &it.shape { Some(text.galley.text()) } else { None });
    for character in texts
        .filter(|text| !text.is_ascii())
        .flat_map(str::chars)
        .filter(|&character| !character.is_control() && seen.insert(character))
    {
        let has_it = |font: &FontData| fonts::covers(&font.font, font.index, character);
        if context.fonts(|fonts| fonts.definitions().font_data.values().any(|font| has_it(font))) {
            continue;
        }
        if let Some((name, font)) = fonts::system_font_for(character) {
            let families = context
                .fonts(|fonts| fonts.families())
                .into_iter()
                .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
            let data = FontData { index: font.index, ..FontData::from_owned(font.as_bytes().to_vec()) };
            context.add_font(FontInsert::new(&name, data, families.collect()));
            context.request_repaint();
        } else if IN_BROWSER && character.is_alphabetic() && !std::mem::replace(&mut *has_told, true) {
            notices.problem(
                "Some letters show as boxes, because a page cannot use your system's fonts. They are kept and saved \
                 as they are, and Ironroll for the desktop shows them.",
            );
        }
    }
}
