//! A side's dice tray. Each round fills it with that round's dice and their sum.

use bevy::prelude::*;

use super::hands;
use super::moment::{Duels, Moment};
use super::sky_lines::signed;
use crate::game::art::{Align, Label};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::screen::View;
use crate::game::stage::motion::{pop, progress, swell};
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{Showing, Stage, StageOf, clip_group, group};
use crate::game::stage::text_effects::Appear;
use crate::game::stage::timed::{self, Age, Effect, Look};
use crate::game::stage::{StageSystems, layer};
use crate::report::count;
use crate::report::melee::plus;
use crate::rules::Side;
use crate::rules::melee::{Adds, Troop};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(timed::plugin::<Total>).add_systems(PostUpdate, fill_trays.in_set(StageSystems::SpawnClip));
}

const ROUNDING: u32 = 14;
const OPACITY: f32 = 0.78;
/// Round the dice, and before and after the sum.
const DICE_PADDING: Vec2 = vec2(12.0, 7.0);
const SUM_PADDING: f32 = 20.0;
/// The sum of the dice counts up in a few jumps, and then the bonus joins it.
const COUNT_JUMPS: u32 = 4;
const COUNT_SECONDS: f32 = 0.22;
const COUNTED: f32 = beat::TOTALS + COUNT_SECONDS;

/// A side's tray, and its measures.
#[derive(Component, Clone, Copy)]
pub struct DiceTray {
    pub side: Side,
    pub rect: Rect,
    /// The height at its foot that holds its sum.
    pub sum_height: f32,
    pub sum_text: u32,
    pub total_text: u32,
    /// The most room that one die takes.
    pub die_pitch: f32,
}

impl DiceTray {
    pub fn bundle(self) -> impl Bundle {
        let felt = plate(self.rect, ROUNDING, palette::INK, -1.0).faded(OPACITY);
        (self, group(Vec2::ZERO, layer::HUD), children![felt])
    }
}

fn fill_trays(
    mut commands: Commands,
    trays: Query<(Entity, &DiceTray, &ChildOf)>,
    stages_with_a_new_clip: Query<(&Stage, &StageOf), Changed<Showing>>,
    duels: Duels,
) {
    for (entity, tray, child_of) in &trays {
        let Ok((stage, &StageOf(battle))) = stages_with_a_new_clip.get(child_of.parent()) else { continue };
        let Some(moment) = duels.moment(battle) else { continue };
        let mut room = tray.rect;
        room.min += vec2(DICE_PADDING.x, tray.sum_height);
        room.max -= DICE_PADDING;
        clip_group(&mut commands, entity).with_children(|contents| {
            match &duels.fighters(battle)[tray.side][..] {
                [only] if moment.is_pair() => hands::spawn_one(contents, room, tray.die_pitch, &moment, only),
                fighters => hands::spawn(contents, room, tray.die_pitch, &moment, fighters),
            }
            spawn_sum(contents, tray, &moment, stage.view);
        });
    }
}

/// The line under the dice. It gains the bonus, then the sum, then the total.
fn spawn_sum(contents: &mut ChildSpawnerCommands, measures: &DiceTray, moment: &Moment, view: View) {
    /// The room that the total takes, as a multiple of the size of its text.
    const TOTAL_WIDTH: f32 = 3.0;
    let DiceTray { side, rect: tray, .. } = *measures;
    let level = tray.min.y + measures.sum_height / 2.0 + 1.0;
    let width = tray.width() - 2.0 * SUM_PADDING - TOTAL_WIDTH * measures.total_text as f32;
    let line = |text: String, color| {
        let label = Label::new(text, measures.sum_text, color).flat().align(Align::Left).within(width);
        picture(label, vec2(tray.min.x + SUM_PADDING, level), 0.0)
    };
    let troop = Troop::of((0..moment.group(side).len()).map(|place| moment.before(side, place)));
    let kind = if moment.is_pair() && troop[0].adds == Adds::Plain { "CR bonus" } else { "adds" };
    let pool = count(troop.pool() as usize, "die", "dice");
    let bonus = format!("{} {kind}", plus(troop.bonus()).replace('-', "−"));
    let without_bonus = line(format!("{pool} + ? {kind}"), palette::MUTED);
    let Some(round) = moment.round else {
        // A class works the bonus out for itself.
        contents.spawn(if view == View::Presentation {
            without_bonus
        } else {
            line(format!("{pool} {bonus}"), palette::MUTED)
        });
        return;
    };

    let sum = (round.attacks[side] - troop.bonus()) as u32;
    let total = Label::new(signed(round.attacks[side]), measures.total_text, palette::side(side)).align(Align::Right);
    let total = picture(total, vec2(tray.max.x - SUM_PADDING, level), 0.0);
    let is_higher = round.loser == Some(side.other());
    let total = if is_higher { total.sized(Total::WINNING_SIZE) } else { total };
    let counted = line(format!("{sum} {bonus} ="), palette::TEXT);
    if moment.finale.is_some() {
        contents.spawn(counted);
        contents.spawn(total);
        return;
    }
    contents.spawn(Appear.starting(0.0, without_bonus).until(beat::BONUS));
    contents.spawn(Appear.starting(beat::BONUS, line(format!("{pool} {bonus}"), palette::TEXT)).until(beat::TOTALS));
    for jump in 0..COUNT_JUMPS {
        let at = |jump: u32| beat::TOTALS + COUNT_SECONDS * jump as f32 / COUNT_JUMPS as f32;
        let so_far = line((sum * (jump + 1) / COUNT_JUMPS).to_string(), palette::TEXT);
        contents.spawn(Appear.starting(at(jump), so_far).until(at(jump + 1)));
    }
    contents.spawn(Appear.starting(COUNTED, counted));
    contents.spawn(Total { is_higher }.starting(COUNTED, total));
}

/// A side's attack. The higher one swells as its side winds up, and stays larger.
#[derive(Component)]
struct Total {
    is_higher: bool,
}

impl Total {
    const WINNING_SIZE: f32 = 1.2;
}

impl Effect for Total {
    fn look(&self, age: Age) -> Look {
        const POP_SECONDS: f32 = 0.12;
        const SWELLING: f32 = 0.4;
        let mut scale = pop(progress(age.seconds, 0.0, POP_SECONDS));
        if self.is_higher {
            let winding_up = progress(COUNTED + age.seconds, beat::DAMAGE, beat::OF_PAIR.armor - beat::DAMAGE);
            scale *= Self::WINNING_SIZE.recip().lerp(1.0, winding_up) + SWELLING * swell(winding_up);
        }
        Look { scale: Vec2::splat(scale), ..default() }
    }
}
