//! A fighter's dice tray. Each round fills it with that round's dice and their sum.

use bevy::prelude::*;

use super::dice;
use super::layout::Layout;
use super::moment::{Duellist, Duels, Moment};
use crate::game::art::{Align, Label};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::motion::{pop, progress, swell};
use crate::game::stage::picture::{picture, plate};
use crate::game::stage::root::{FighterOf, Showing, Stage, clip_group, group};
use crate::game::stage::text_effects::Appear;
use crate::game::stage::timed::{self, Age, Effect, Look};
use crate::game::stage::{StageSystems, layer};
use crate::report::count;
use crate::rules::{Side, Stat};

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

#[derive(Component)]
struct DiceTray;

pub fn dice_tray(layout: &Layout, fighter: &Duellist) -> impl Bundle {
    let felt = plate(layout.tray(fighter.side), ROUNDING, palette::INK, -1.0).faded(OPACITY);
    (DiceTray, FighterOf(fighter.entity), group(Vec2::ZERO, layer::HUD), children![felt])
}

fn fill_trays(
    mut commands: Commands,
    trays: Query<(Entity, &FighterOf, &ChildOf), With<DiceTray>>,
    stages_with_a_new_clip: Query<&Stage, Changed<Showing>>,
    duels: Duels,
) {
    for (tray, fighter_of, child_of) in &trays {
        let Ok(&stage) = stages_with_a_new_clip.get(child_of.parent()) else { continue };
        let Some((side, moment)) = duels.moment_of(fighter_of.0) else { continue };
        let layout = Layout::new(stage);
        let mut room = layout.tray(side);
        room.min += vec2(DICE_PADDING.x, layout.measures.sum_height);
        room.max -= DICE_PADDING;
        clip_group(&mut commands, tray).with_children(|contents| {
            dice::spawn(contents, room, layout.measures.die_pitch, &moment, side);
            spawn_sum(contents, &layout, &moment, side);
        });
    }
}

/// The line under the dice. It gains the bonus, then the sum, then the total.
fn spawn_sum(contents: &mut ChildSpawnerCommands, layout: &Layout, moment: &Moment, side: Side) {
    /// The room that the total takes, as a multiple of the size of its text.
    const TOTAL_WIDTH: f32 = 3.0;
    let (tray, measures) = (layout.tray(side), layout.measures);
    let level = tray.min.y + measures.sum_height / 2.0 + 1.0;
    let width = tray.width() - 2.0 * SUM_PADDING - TOTAL_WIDTH * measures.total_text as f32;
    let line = |text: String, color| {
        let label = Label::new(text, measures.sum_text, color).flat().align(Align::Left).within(width);
        picture(label, vec2(tray.min.x + SUM_PADDING, level), 0.0)
    };
    let stats = moment.round.map_or(moment.stats(side), |round| round.before.fighters[side]);
    let (pool, bonus) = (count(stats.dice.get() as usize, "die", "dice"), stats.bonus());
    let without_bonus = line(format!("{pool} + ? CR bonus"), palette::MUTED);
    let Some(round) = moment.round else {
        // A class works the bonus out for itself.
        contents.spawn(if layout.is_presenting() {
            without_bonus
        } else {
            line(format!("{pool} + {bonus} CR bonus"), palette::MUTED)
        });
        return;
    };

    let sum = round.attacks[side] - bonus;
    let total =
        Label::new(round.attacks[side].to_string(), measures.total_text, palette::side(side)).align(Align::Right);
    let total = picture(total, vec2(tray.max.x - SUM_PADDING, level), 0.0);
    let is_higher = round.loser == Some(side.other());
    let total = if is_higher { total.sized(Total::WINNING_SIZE) } else { total };
    let counted = line(format!("{sum} + {bonus} CR bonus ="), palette::TEXT);
    if moment.finale.is_some() {
        contents.spawn(counted);
        contents.spawn(total);
        return;
    }
    contents.spawn(Appear.starting(0.0, without_bonus).until(beat::BONUS));
    contents.spawn(
        Appear.starting(beat::BONUS, line(format!("{pool} + {bonus} CR bonus"), palette::TEXT)).until(beat::TOTALS),
    );
    for jump in 0..COUNT_JUMPS {
        let at = |jump: u32| beat::TOTALS + COUNT_SECONDS * jump as f32 / COUNT_JUMPS as f32;
        let so_far = line((sum * (jump + 1) / COUNT_JUMPS).to_string(), palette::TEXT);
        contents.spawn(Appear.starting(at(jump), so_far).until(at(jump + 1)));
    }
    contents.spawn(Appear.starting(COUNTED, counted));
    contents.spawn(Total { is_higher }.starting(COUNTED, total));
}

/// A fighter's attack. The higher one swells as its fighter winds up, and stays larger.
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
            let winding_up = progress(COUNTED + age.seconds, beat::DAMAGE, beat::ARMOR - beat::DAMAGE);
            scale *= Self::WINNING_SIZE.recip().lerp(1.0, winding_up) + SWELLING * swell(winding_up);
        }
        Look { scale: Vec2::splat(scale), ..default() }
    }
}
