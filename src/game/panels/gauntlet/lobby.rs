//! The screen before a run: its road, heroes, difficulty and seed, and the best so far.

use bevy_egui::egui::Grid;
use web_time::{SystemTime, UNIX_EPOCH};

use super::adventure::heroes::Picked;
use super::overlay::{self, Opened};
use crate::files::built_in;
use crate::files::gauntlet::Career;
use crate::game::forms::parse_seed;
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::panels::fields::seed_field;
use crate::game::panels::portrait::paint_character;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::NUMBER_KEYS;
use crate::report::gauntlet as words;
use crate::rules::gauntlet::adventure::Setup;
use crate::rules::gauntlet::{Difficulty, FIGHTS, Road, has_champion};

#[derive(Default)]
pub struct LobbyForm {
    road: Road,
    heroes: Picked,
    difficulty: Difficulty,
    seed: String,
}

pub fn show(
    mut ui: ResMut<WindowUi>,
    gauntlet: Res<Gauntlet>,
    mut form: Local<LobbyForm>,
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    /// For all that is under the figures.
    const FORM_HEIGHT: f32 = 176.0;
    let room = overlay::dimmed(&ui);
    overlay::sheet(&mut ui, room, vec2(980.0, 560.0), |ui| {
        title(ui, &mut form);
        let (_, figures) = ui.allocate_space(ui.available_size() - vec2(0.0, FORM_HEIGHT));
        match form.road {
            Road::Adventure => form.heroes.show(ui, figures, built_in::adventure(), &gauntlet.record),
            Road::Classic => champions(ui, figures),
        }
        let [mut left, mut right] = columns(ui, [0.48, 0.52], 2.0 * gap::WIDE);
        requests.write_batch(choices(&mut left, &mut form, &gauntlet));
        best_runs(&mut right, &gauntlet, &mut form);
        if form.road == Road::Adventure {
            let foot = right.max_rect().with_min_y(right.max_rect().bottom() - TALL_ROW);
            requests.write_batch(other_ways(&mut part(ui, "other ways", foot, Align::Min), &mut opened));
        }
    });
}

fn title(ui: &mut Ui, form: &mut LobbyForm) {
    ui.horizontal(|ui| {
        ui.label(strong("The Gauntlet", Size::Display, palette::ACCENT));
        from_right(ui, |ui| {
            choice(ui, &mut form.road, Road::Classic, "Classic").on_hover_text("Nine battles of the Party tab's kind.");
            choice(ui, &mut form.road, Road::Adventure, "Adventure");
            let about = match form.road {
                Road::Adventure => "Take three heroes across three lands. One defeat ends it.",
                Road::Classic => "Nine battles, and a reward for each. One defeat ends it.",
            };
            from_left(ui, |ui| {
                ui.add_space(gap::WIDE);
                one_line(ui, about)
            });
        });
    });
}

/// The leader of each champion's band.
fn champions(ui: &Ui, room: Rect) {
    let bands = (0..FIGHTS).filter(|&fight| has_champion(fight)).flat_map(|fight| built_in::gauntlet().bands_of(fight));
    let leaders: Vec<_> = bands.map(|band| band.team.leader()).collect();
    let height = (room.height() - 30.0).min(150.0);
    for (place, leader) in leaders.iter().enumerate() {
        let x = room.left() + 46.0 + (room.width() - 60.0) * (place as f32 + 0.5) / leaders.len() as f32;
        paint_character(ui, pos2(x, room.center().y + height / 2.0), height, leader, Side::Second);
    }
}

fn difficulties(ui: &mut Ui, form: &mut LobbyForm, career: &Career) {
    let is_classic = form.road == Road::Classic;
    let all = if is_classic { &Difficulty::CLASSIC[..] } else { &Difficulty::ALL[..] };
    let lock_on = |difficulty| career.record.lock_on(difficulty).filter(|_| !is_classic);
    let open: Vec<_> = all.iter().copied().filter(|&it| lock_on(it).is_none()).collect();
    let place = open.iter().position(|&it| it == form.difficulty).unwrap_or(1);
    let step = isize::from(pressed(ui, Key::ArrowRight)) - isize::from(pressed(ui, Key::ArrowLeft));
    let by_number = NUMBER_KEYS.into_iter().take(open.len()).position(|key| is_classic && pressed(ui, key));
    form.difficulty = open[by_number.unwrap_or(place.saturating_add_signed(step).min(open.len() - 1))];
    ui.horizontal(|ui| {
        Density::Packed.apply(ui);
        ui.spacing_mut().button_padding.x = 7.0;
        for &difficulty in all {
            let (lock, name) = (lock_on(difficulty).map(words::difficulty), words::difficulty(difficulty));
            let label = if lock.is_some() { format!("{} {name}", icon::LOCK_SIMPLE) } else { name.to_owned() };
            named(enabled(ui, lock.is_none(), |ui| choice(ui, &mut form.difficulty, difficulty, &label)), name)
                .on_hover_text("Keys: ← →")
                .on_disabled_hover_text(format!("Clear {} to unlock it.", lock.unwrap_or_default()));
        }
    });
    let about = match form.difficulty {
        difficulty if !is_classic => &built_in::adventure().difficulties[&difficulty].text,
        Difficulty::Gentle => "Room for mistakes. A good first run.",
        Difficulty::Standard => "Good play clears it about every other time.",
        _ => "Even good play needs luck.",
    };
    note(ui, about);
}

fn choices(ui: &mut Ui, form: &mut LobbyForm, career: &Career) -> Option<GauntletRequest> {
    let is_submitted = submitted(ui) || pressed(ui, Key::Enter);
    Density::List.apply(ui);
    section(ui, "Difficulty");
    difficulties(ui, form, career);
    ui.horizontal(|ui| seed_field(ui, &mut form.seed, 0.0));
    let (seed, difficulty) = (parse_seed(&form.seed).map_err(|error| error.to_string()), form.difficulty);
    let request = seed.and_then(|seed| match form.road {
        Road::Classic => Ok(GauntletRequest::BeginClassic(seed, difficulty)),
        Road::Adventure => Ok(GauntletRequest::BeginAdventure(
            built_in::adventure(),
            Setup { seed, difficulty, heroes: form.heroes.company()? },
        )),
    });
    match &request {
        Ok(_) => _ = note(ui, "Friends with the same seed get the same run."),
        Err(error) => problem(ui, error),
    }
    ui.add_space((ui.available_height() - 40.0).max(0.0));
    let begins = start_button(ui, "Begin a run", request.as_ref().err(), is_submitted);
    // The next run should be a new one, unless this seed is asked for again.
    request.ok().filter(|_| begins).inspect(|_| form.seed.clear())
}

/// The run of the day, and the journal.
fn other_ways(ui: &mut Ui, opened: &mut Opened) -> Option<GauntletRequest> {
    const DAY_SECONDS: u64 = 24 * 60 * 60;
    Density::Bar.apply(ui);
    let wants_today = ui.horizontal(|ui| {
        let tip =
            "The same heroes and map for everyone, until midnight UTC. It may lend you heroes who are locked. Key: T";
        let today = button(ui, icon::CALENDAR_STAR, "Today's run").on_hover_text(tip);
        if button(ui, icon::BOOK_OPEN, "Journal").on_hover_text("All that you have met. Key: J").clicked()
            || pressed(ui, Key::J)
        {
            opened.journal = Some(0);
        }
        today.clicked() || pressed(ui, Key::T)
    });
    let (content, days) = (
        built_in::adventure(),
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / DAY_SECONDS,
    );
    wants_today.inner.then(|| GauntletRequest::BeginAdventure(content, Setup::of_day(content, days)))
}

fn best_runs(ui: &mut Ui, career: &Career, form: &mut LobbyForm) {
    Density::List.apply(ui);
    section(ui, &format!("Your best, on {}", words::difficulty(form.difficulty)));
    let best: Vec<_> = career.best(form.road, form.difficulty).collect();
    if best.is_empty() {
        note(ui, "None yet. The most wins come first, and then the fewest rounds.");
    }
    Grid::new("best runs").spacing([14.0, 2.0]).min_row_height(20.0).show(ui, |ui| {
        for (place, score) in best.into_iter().enumerate() {
            ui.label(strong(
                words::score(score),
                Size::Label,
                if place == 0 { palette::ACCENT } else { palette::TEXT },
            ));
            ui.label(small(score.company.as_str(), palette::TEXT));
            let seed = format!("Seed {}", score.seed);
            if link(ui, &seed, &seed).on_hover_text("Play this seed again.").clicked() {
                form.seed = score.seed.to_string();
            }
            ui.end_row();
        }
    });
}
