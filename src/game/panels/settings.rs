//! The Settings dialog, and the keys that change settings directly.

use bevy_egui::egui::Slider;

use super::dialog::dialog;
use super::fields::TextField;
use super::prelude::*;
use super::theme::accent_sliders;
use crate::files::share::page_address;
use crate::game::settings::{Pace, Settings};

pub fn take_keys(ui: &Ui, settings: &mut Settings) {
    settings.full_screen ^= ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F11));
    settings.muted ^= cfg!(feature = "sound") && pressed(ui, Key::M);
}

/// Shows the dialog. Returns whether it was closed.
pub fn show(ui: &Ui, settings: &mut Settings) -> bool {
    dialog(ui, "Settings", 430.0, |ui| {
        section(ui, "Sound");
        if cfg!(feature = "sound") {
            ui.horizontal(|ui| {
                accent_sliders(ui, true);
                named(
                    ui.add(
                        Slider::new(&mut settings.volume, 0..=100).show_value(false).step_by(5.0).trailing_fill(true),
                    ),
                    "Volume",
                );
                ui.add_sized([44.0, 20.0], Label::new(format!("{}%", settings.volume)));
                switch(ui, &mut settings.muted, "Mute");
                switch(ui, &mut settings.music, "Music");
            });
        } else {
            note(ui, "This build has no sound. scripts/run makes one that has.");
        }

        section(ui, "Battle speed");
        ui.horizontal(|ui| Pace::CHOICES.map(|option| choice(ui, &mut settings.speed, option, &option.to_string())));

        section(ui, "Interface scale");
        ui.horizontal(|ui| {
            choice(ui, &mut settings.scale, None, "Automatic");
            Settings::SCALES.map(|percent| choice(ui, &mut settings.scale, Some(percent), &format!("{percent}%")))
        });
        let actual = (ui.zoom_factor() * 100.0).round();
        let is_held_back = settings.scale.is_some_and(|wanted| f32::from(wanted) > actual);
        let note = if is_held_back { ": as large as this window allows" } else { "" };
        ui.label(small(format!("Now {actual}%{note}."), if is_held_back { palette::ACCENT } else { palette::MUTED }));

        section(ui, "Display");
        if !IN_BROWSER {
            switch(ui, &mut settings.full_screen, "Full screen (F11)");
        }
        switch(ui, &mut settings.reduced_motion, "Reduced motion: no shake, flash or ambient movement");

        section(ui, "The page that shared links open");
        let hint = if IN_BROWSER { "This one" } else { "None, so Share copies a code" };
        TextField::new("Page address").hint(hint).show(ui, &mut settings.page_address, ui.available_width());
        if let Err(error) = page_address(&settings.page_address) {
            problem(ui, error);
        }
        false
    })
}
