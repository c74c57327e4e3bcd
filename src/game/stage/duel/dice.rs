//! The dice in a tray: where each one goes, and how it tumbles there.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::moment::{Duellist, Moment};
use crate::game::art::{Art, DIE_SIZE, Label, Prop, scatter};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::motion::{facing, pop, progress, settle, swell};
use crate::game::stage::picture::{Picture, picture};
use crate::game::stage::root::Stages;
use crate::game::stage::text_effects::Appear;
use crate::game::stage::timed::{self, Age, Effect, Life, Look};
use crate::game::stage::{StageSystems, layer};
use crate::rules::melee::{HouseRule, Round};
use crate::rules::{self, Side, Stat};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((timed::plugin::<Die>, timed::plugin::<DropIn>, timed::plugin::<CriticalGlow>))
        .add_systems(PostUpdate, turn_faces.in_set(StageSystems::Animate));
}

/// A larger pool is shown as one die of each face, with a count under it.
pub const MOST_DICE: usize = 24;
const FACES: usize = rules::Die::MAX as usize;
/// The share of its room that a die fills.
const DIE_SHARE: f32 = 0.82;
/// In a tally, the share of the height that the dice take. Their counts have the rest.
const TALLY_DICE_SHARE: f32 = 0.68;

/// A rolled die, on its way from the fighter's hand to its place in the tray.
#[derive(Component)]
pub struct Die {
    /// What the rules rolled.
    face: rules::Die,
    side: Side,
    /// The seconds into the round at which it comes to rest.
    lands_at: f32,
    /// Makes its path unlike the others'. It has nothing to do with the battle's luck.
    variation: usize,
}

/// Spawns the dice that `owner` has at this moment, within `room`.
pub fn spawn(tray: &mut ChildSpawnerCommands, room: Rect, largest_pitch: f32, moment: &Moment, owner: &Duellist) {
    let Duellist { side, place, .. } = *owner;
    let rolls: &[_] = &moment.round.into_iter().flat_map(|round| round.rolls(side, place)).collect::<Vec<_>>();
    // Rage adds a die at the end of a round.
    let pool = moment.after(side, place).dice.get() as usize;
    let is_tally = moment.round.map_or(pool, |_| rolls.len()) > MOST_DICE;
    let grid = if is_tally { Grid::of_faces(room) } else { Grid::of_dice(room, pool.max(rolls.len()), largest_pitch) };
    // The finale has a clock of its own, by which the last round's dice landed long ago.
    let start = if moment.finale.is_some() { -moment.seconds } else { 0.0 };
    let blank = |index| picture(Art::Die { face: None, side }, grid.place(index), 0.0).sized(grid.die_size);

    let Some(round) = moment.round else {
        (0..grid.count).for_each(|index| _ = tray.spawn(blank(index)));
        return;
    };
    let throw = Throw { round, rolls, side, place, grid, start, impact: moment.beats.impact };
    if is_tally {
        throw.spawn_tally(tray);
    } else {
        for (index, &face) in rolls.iter().enumerate() {
            throw.spawn_die(tray, face, index, rolls.len());
        }
        for index in rolls.len()..grid.count {
            tray.spawn(DropIn.starting(start + moment.beats.house_rules, blank(index)));
        }
    }
}

/// One fighter's dice for one round.
struct Throw<'a> {
    round: &'a Round,
    rolls: &'a [rules::Die],
    side: Side,
    place: usize,
    grid: Grid,
    impact: f32,
    /// When the round began, by the stage's clock.
    start: f32,
}

impl Throw<'_> {
    /// Spawns the die that is `index` of `count` to land. Returns when it does.
    fn spawn_die(&self, tray: &mut ChildSpawnerCommands, face: rules::Die, index: usize, count: usize) -> f32 {
        const GLOW_SIZE: f32 = 1.75;
        let Self { round, rolls, side, place, grid, start, impact } = *self;
        let lands_at = beat::landing((index + 1) as f32 / count as f32);
        let variation =
            (round.after.rounds as usize * Side::BOTH.len() + side as usize) * MOST_DICE + index + FACES * place;
        let art = picture(Art::Die { face: Some(face), side }, grid.place(index), 0.0).sized(grid.die_size);
        tray.spawn(Die { face, side, lands_at, variation }.starting(start, art));

        let is_critical = round.before.rules.has(HouseRule::Critical) && face.get() == rules::Die::MAX;
        if is_critical && rolls.contains(&face) {
            let glow = picture(Prop::Glow, grid.place(index), -layer::ABOVE)
                .tinted(palette::FIRE)
                .sized(GLOW_SIZE * grid.die_size);
            tray.spawn(CriticalGlow { until_impact: impact - lands_at }.starting(start + lands_at, glow));
        }
        start + lands_at
    }

    fn spawn_tally(&self, tray: &mut ChildSpawnerCommands) {
        /// For a die of size 1.
        const COUNT_TEXT: f32 = 19.0;
        const COUNT_DROP: f32 = 40.0;
        for (index, face) in (0..FACES).map(|index| (index, face_number(index))) {
            let landed = self.spawn_die(tray, face, index, FACES);
            let rolled = self.rolls.iter().filter(|&&die| die == face).count();
            let label =
                Label::new(format!("×{rolled}"), (COUNT_TEXT * self.grid.die_size) as u32, palette::TEXT).flat();
            tray.spawn(Appear.starting(
                landed,
                picture(label, self.grid.place(index) - Vec2::Y * COUNT_DROP * self.grid.die_size, 0.0),
            ));
        }
    }
}

/// The face that is `index` from the first, wrapping round.
fn face_number(index: usize) -> rules::Die {
    rules::Die(rules::Die::MIN + (index % FACES) as u32)
}

/// The places of some dice.
#[derive(Clone, Copy)]
struct Grid {
    centre: Vec2,
    count: usize,
    rows: usize,
    pitch: f32,
    die_size: f32,
}

impl Grid {
    /// In one row or two, whichever keeps the dice larger.
    fn of_dice(room: Rect, count: usize, largest_pitch: f32) -> Self {
        let pitch = |rows: usize| {
            (room.width() / count.div_ceil(rows) as f32).min(room.height() / rows as f32).min(largest_pitch)
        };
        let rows = if pitch(2) > pitch(1) { 2 } else { 1 };
        Self { centre: room.center(), count, rows, pitch: pitch(rows), die_size: pitch(rows) * DIE_SHARE / DIE_SIZE }
    }

    fn of_faces(room: Rect) -> Self {
        let height = room.height() * TALLY_DICE_SHARE;
        let centre = vec2(room.center().x, room.max.y - height / 2.0);
        Self {
            centre,
            count: FACES,
            rows: 1,
            pitch: room.width() / FACES as f32,
            die_size: height * DIE_SHARE / DIE_SIZE,
        }
    }

    fn place(self, index: usize) -> Vec2 {
        let columns = self.count.div_ceil(self.rows);
        let (row, column) = (index / columns, index % columns);
        let in_row = columns.min(self.count - row * columns);
        let from_middle = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
        self.centre + vec2(from_middle(column, in_row), -from_middle(row, self.rows)) * self.pitch
    }
}

impl Die {
    /// How many times it rolls over in flight.
    const TUMBLES: f32 = 9.0;

    /// From 0 in the hand to 1 at rest.
    fn flight(&self, seconds: f32) -> f32 {
        progress(seconds, 0.0, self.lands_at)
    }

    /// This die's own value between two others. `aspect` keeps its values apart.
    fn between(&self, aspect: usize, [least, most]: [f32; 2]) -> f32 {
        least.lerp(most, scatter(self.variation, aspect))
    }
}

impl Effect for Die {
    fn look(&self, age: Age) -> Look {
        const BOUNCES: f32 = 2.5;
        const HEIGHT: [f32; 2] = [90.0, 140.0];
        const DISTANCE: [f32; 2] = [30.0, 80.0];
        const SPIN: [f32; 2] = [6.0, 12.0];
        const RESTING_ANGLE: [f32; 2] = [-0.12, 0.12];
        const SQUASH: f32 = 0.3;
        const FADING_IN_SHARE: f32 = 0.1;
        let flight = self.flight(age.seconds);
        let (to_go, towards) = (1.0 - flight, facing(self.side));
        let bounce = (flight * BOUNCES * PI).cos().abs() * self.between(0, HEIGHT);
        Look {
            offset: vec2(-towards * self.between(1, DISTANCE), bounce) * to_go.powi(2),
            angle: self.between(2, RESTING_ANGLE) + towards * self.between(3, SPIN) * to_go.powi(2),
            scale: vec2(1.0, 1.0 - SQUASH * to_go * (flight * Self::TUMBLES * PI).sin().abs()),
            opacity: flight / FADING_IN_SHARE,
            ..default()
        }
    }
}

/// A die shows any face while it tumbles, and the one that was rolled as it settles.
fn turn_faces(mut dice: Query<(Entity, &Die, &Life, &mut Picture)>, stages: Stages) {
    const SETTLED: f32 = 0.8;
    for (entity, die, life, mut picture) in &mut dice {
        let flight = die.flight(life.age(stages.seconds(entity)).seconds);
        let tumble = (flight * Die::TUMBLES) as usize;
        let passing_face = face_number((scatter(tumble, die.variation) * FACES as f32) as usize);
        Picture::set_art(
            &mut picture,
            Art::Die { face: Some(if flight < SETTLED { passing_face } else { die.face }), side: die.side },
        );
    }
}

/// A blank die that joins the pool.
#[derive(Component)]
struct DropIn;

impl Effect for DropIn {
    fn look(&self, age: Age) -> Look {
        const HEIGHT: f32 = 70.0;
        const DROP_SECONDS: f32 = 0.35;
        let dropped = progress(age.seconds, 0.0, DROP_SECONDS);
        Look { offset: Vec2::Y * HEIGHT * (1.0 - settle(dropped)), scale: Vec2::splat(pop(dropped)), ..default() }
    }
}

/// The glow behind a six that is a critical hit. It pulses as the blow lands.
#[derive(Component)]
struct CriticalGlow {
    until_impact: f32,
}

impl Effect for CriticalGlow {
    fn look(&self, age: Age) -> Look {
        const PULSE: f32 = 0.3;
        const PULSE_SECONDS: f32 = 0.39;
        Look {
            scale: Vec2::splat(1.0 + PULSE * swell(progress(age.seconds, self.until_impact, PULSE_SECONDS))),
            ..default()
        }
    }
}
