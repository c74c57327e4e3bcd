//! A side's dice in one tray, grouped under their owners' names.

use bevy::prelude::*;

use super::dice;
use super::moment::{Duellist, Moment};
use crate::game::art::{Align, Label};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::picture::picture;
use crate::game::stage::text_effects::Appear;
use crate::game::stage::timed::Effect;
use crate::rules::Stat;
use crate::rules::melee::Fighter;

/// The pips of a die with less room than this cannot be told apart, so a larger hand is given as its sum.
const LEAST_PITCH: u32 = 16;
const LEAST_NAME_WIDTH: f32 = 50.0;
const SUM_WIDTH: f32 = 82.0;
/// The size of a sum's text: at least, and as a share of its room.
const SUM_TEXT: f32 = 13.0;
const SUM_SHARE: f32 = 0.45;
const HAND_GAP: f32 = 7.0;

/// How the hands are fitted into a tray.
#[derive(Clone, Copy)]
struct Fit {
    /// The room for one die.
    pitch: f32,
    most_dice_shown: u32,
}

impl Fit {
    fn name_text(self) -> f32 {
        (self.pitch / 2.0).clamp(10.0, 12.0)
    }

    fn row_height(self) -> f32 {
        self.name_text() + 1.0 + self.pitch
    }

    /// The room of each hand, in rows from the top left. `None` if they do not all fit.
    fn lay_out(self, pools: &[u32], room: Rect) -> Option<Vec<Rect>> {
        let mut corner = vec2(room.min.x, room.max.y);
        let mut place = |&pool: &u32| {
            let width =
                if pool > self.most_dice_shown { SUM_WIDTH } else { (pool as f32 * self.pitch).max(LEAST_NAME_WIDTH) };
            if corner.x + width > room.max.x {
                corner = vec2(room.min.x, corner.y - self.row_height());
            }
            let hand = Rect::from_corners(corner, corner + vec2(width, -self.row_height()));
            corner.x += width + HAND_GAP;
            (room.contains(hand.min) && room.contains(hand.max)).then_some(hand)
        };
        let hands: Vec<_> = pools.iter().map(&mut place).collect::<Option<_>>()?;
        let used = hands.iter().fold(Rect::EMPTY, |used, hand| used.union(*hand));
        Some(hands.into_iter().map(|hand| hand.translate(room.center() - used.center())).collect())
    }
}

/// Whether a group's dice are large enough in two rows, in a tray of this width.
pub fn are_few(group: &[Fighter], width: f32) -> bool {
    const MARGINS: f32 = 24.0;
    let fit = Fit { pitch: 22.0, most_dice_shown: u32::MAX };
    let pools: Vec<_> = group.iter().map(|fighter| fighter.stats.dice.get()).collect();
    group.len() == 1 || fit.lay_out(&pools, Rect::new(0.0, 0.0, width - MARGINS, 2.0 * fit.row_height())).is_some()
}

/// Spawns the dice of those of `fighters` who roll at this moment, as large as they fit in `room`.
pub fn spawn(tray: &mut ChildSpawnerCommands, room: Rect, largest_pitch: f32, moment: &Moment, fighters: &[Duellist]) {
    let rollers: Vec<_> = fighters.iter().filter(|it| moment.before(it.side, it.place).is_standing()).collect();
    // Rage adds a die at the end of a round.
    let pool = |it: &&Duellist| moment.before(it.side, it.place).dice.max(moment.after(it.side, it.place).dice).get();
    let pools: Vec<_> = rollers.iter().map(pool).collect();
    let spawn_name = |tray: &mut ChildSpawnerCommands, it: &Duellist, hand: Rect, fit: Fit| {
        let name =
            Label::new(it.name, fit.name_text() as u32, palette::MUTED).flat().align(Align::Left).within(hand.width());
        tray.spawn(picture(name, vec2(hand.min.x + 2.0, hand.max.y - fit.name_text() / 2.0), 0.0));
        Rect { max: vec2(hand.max.x, hand.max.y - fit.name_text() - 1.0), ..hand }
    };
    if let [only] = rollers[..] {
        let room = spawn_name(tray, only, room, Fit { pitch: largest_pitch, most_dice_shown: u32::MAX });
        return spawn_one(tray, room, largest_pitch, moment, only);
    }

    let pitches = || (LEAST_PITCH..=largest_pitch as u32).rev().map(|pitch| pitch as f32);
    let mut fits = (0..=dice::MOST_DICE as u32)
        .rev()
        .flat_map(|most_dice_shown| pitches().map(move |pitch| Fit { pitch, most_dice_shown }));
    let Some((fit, hands)) = fits.find_map(|fit| Some((fit, fit.lay_out(&pools, room)?))) else { return };
    for ((fighter, hand), pool) in rollers.into_iter().zip(hands).zip(pools) {
        let mut room = spawn_name(tray, fighter, hand, fit);
        if pool > fit.most_dice_shown {
            spawn_sum(tray, room, moment, fighter);
        } else {
            room.max.x = room.min.x + pool as f32 * fit.pitch;
            spawn_one(tray, room, fit.pitch, moment, fighter);
        }
    }
}

/// One fighter's dice, or their sum if that is all that is known of them.
pub fn spawn_one(tray: &mut ChildSpawnerCommands, room: Rect, pitch: f32, moment: &Moment, fighter: &Duellist) {
    if moment.round.is_some_and(|round| round.hands[fighter.side][fighter.place].is_only_a_sum()) {
        spawn_sum(tray, room, moment, fighter);
    } else {
        dice::spawn(tray, room, pitch, moment, fighter);
    }
}

/// "12d6", and once the dice have landed, "12d6: 41".
fn spawn_sum(tray: &mut ChildSpawnerCommands, room: Rect, moment: &Moment, fighter: &Duellist) {
    let line = |text: String| {
        let label = Label::new(text, (room.height() * SUM_SHARE).max(SUM_TEXT) as u32, palette::TEXT)
            .flat()
            .align(Align::Left)
            .within(room.width());
        picture(label, vec2(room.min.x + 2.0, room.center().y), 0.0)
    };
    let pool = format!("{}d6", moment.before(fighter.side, fighter.place).dice);
    let Some(round) = moment.round else {
        tray.spawn(line(pool));
        return;
    };
    let sum = round.hands[fighter.side][fighter.place].sum;
    let lands_at = if moment.finale.is_some() { 0.0 } else { beat::landing(1.0) };
    tray.spawn(Appear.starting(lands_at, line(format!("{pool}: {sum}"))));
    tray.spawn(Appear.starting(0.0, line(pool)).until(lands_at));
}
