//! The screen before a run: what it is, its difficulty and seed, and the best so far.

use bevy_egui::egui::Grid;

use super::overlay;
use crate::files::built_in;
use crate::files::gauntlet::Career;
use crate::game::forms::parse_seed;
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::panels::fields::seed_field;
use crate::game::panels::portrait::paint_character;
use crate::game::panels::prelude::*;
use crate::report::gauntlet as words;
use crate::rules::gauntlet::{Difficulty, FIGHTS, has_champion};

#[derive(Default)]
pub struct LobbyForm {
    difficulty: Difficulty,
    seed: String,
}

pub fn show(
    mut ui: ResMut<WindowUi>,
    gauntlet: Res<Gauntlet>,
    mut form: Local<LobbyForm>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let room = overlay::dimmed(&ui);
    overlay::sheet(&mut ui, room, vec2(820.0, 440.0), |ui| {
        ui.vertical_centered(|ui| {
            ui.label(strong("The Gauntlet", Size::Display, palette::ACCENT));
            ui.label(
                "Lead a company through nine battles. Each win brings a reward, wounds linger, and one defeat ends it.",
            );
        });
        champions(ui);
        let [mut left, mut right] = columns(ui, [0.44, 0.56], 2.0 * gap::WIDE);
        requests.write_batch(choices(&mut left, &mut form));
        best_runs(&mut right, &gauntlet, &mut form);
    });
}

/// The leader of each champion's band.
fn champions(ui: &mut Ui) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 142.0));
    let bands = (0..FIGHTS).filter(|&fight| has_champion(fight)).flat_map(|fight| built_in::gauntlet().bands_of(fight));
    let leaders: Vec<_> = bands.map(|band| band.team.leader()).collect();
    for (place, leader) in leaders.iter().enumerate() {
        let x = rect.left() + 36.0 + (rect.width() - 40.0) * (place as f32 + 0.5) / leaders.len() as f32;
        paint_character(ui, pos2(x, rect.bottom() - 16.0), 112.0, leader, Side::Second);
    }
}

fn choices(ui: &mut Ui, form: &mut LobbyForm) -> Option<GauntletRequest> {
    let is_submitted = submitted(ui) || pressed(ui, Key::Enter);
    section(ui, "Difficulty");
    ui.horizontal(|ui| {
        for (difficulty, key) in Difficulty::ALL.into_iter().zip([Key::Num1, Key::Num2, Key::Num3]) {
            choice(ui, &mut form.difficulty, difficulty, words::difficulty(difficulty))
                .on_hover_text(format!("Key: {}", key.name()));
            form.difficulty = if pressed(ui, key) { difficulty } else { form.difficulty };
        }
    });
    let about = match form.difficulty {
        Difficulty::Gentle => "Room for mistakes. A good first run.",
        Difficulty::Standard => "Good play clears it about every other time.",
        Difficulty::Brutal => "Even good play needs luck.",
    };
    note(ui, about);
    ui.add_space(gap::TIGHT);
    ui.horizontal(|ui| seed_field(ui, &mut form.seed, 0.0));
    let seed = parse_seed(&form.seed);
    match &seed {
        Ok(_) => _ = note(ui, "Friends with the same seed get the same run."),
        Err(error) => problem(ui, error),
    }
    ui.add_space(gap::TIGHT);
    let begins = start_button(ui, "Begin a run", seed.clone().err(), is_submitted);
    let seed = seed.ok().filter(|_| begins)?;
    // The next run should be a new one, unless this seed is asked for again.
    form.seed.clear();
    Some(GauntletRequest::Begin(seed, form.difficulty))
}

fn best_runs(ui: &mut Ui, career: &Career, form: &mut LobbyForm) {
    section(ui, &format!("Your best, on {}", words::difficulty(form.difficulty)));
    if career.best(form.difficulty).next().is_none() {
        note(ui, "None yet. The most wins come first, and then the fewest rounds.");
        return;
    }
    Grid::new("best runs").spacing([14.0, 2.0]).min_row_height(22.0).show(ui, |ui| {
        for score in career.best(form.difficulty) {
            let color = if score.wins == FIGHTS { palette::ACCENT } else { palette::TEXT };
            ui.label(strong(words::score(score), Size::Label, color));
            ui.label(small(score.company.as_str(), palette::TEXT));
            let seed = format!("Seed {}", score.seed);
            if link(ui, &seed, &seed).on_hover_text("Play this seed again.").clicked() {
                form.seed = score.seed.to_string();
            }
            ui.end_row();
        }
    });
}
