//! Which sound belongs to which moment.

use bevy::prelude::*;

use crate::game::art::looks;
use crate::game::battle::duel::{DuelRecord, beat as duel_beat};
use crate::game::battle::party::{Entrance, PartyRecord, beat as party_beat};
use crate::game::battle::{OnScreen, Playback, Position};
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::melee::{Melee, Round, RuleEffect};
use crate::rules::rulebook::{Does, Event, Look, Matchup, Turn};
use crate::rules::{Outcome, Side};

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_systems(Update, (cue_sounds, cue_the_gauntlet).in_set(GameSystems::Follow));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Die,
    Hit,
    Block,
    Critical,
    Dodge,
    Heal,
    Fall,
    Victory,
    Cut,
    Twang,
    Blaze,
    Shatter,
    Zap,
    Splash,
    Spell,
    Boost,
    Hex,
    Revive,
    Roar,
    Reward,
}

/// A sound that is due now.
#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub sound: Sound,
    /// From 0 to 1.
    pub loudness: f32,
}

/// Cues, each with its seconds into a clip or the finale.
type Timeline = Vec<(f32, Cue)>;

/// From the start of a fall to the thud.
const FALL_SECONDS: f32 = 0.55;

fn at(seconds: f32, sound: Sound, loudness: f32) -> (f32, Cue) {
    (seconds, Cue { sound, loudness })
}

fn duel_round(melee: &Melee, round: &Round) -> Timeline {
    const MOST_CLACKS: usize = 6;
    let clacks = round.before.sides.iter().map(|side| side.pool() as usize).max().unwrap_or(1).min(MOST_CLACKS);
    let bounces = |die: usize| {
        let lands = duel_beat::landing((die + 1) as f32 / clacks as f32);
        [at(lands * 0.2, Sound::Die, 0.8), at(lands * 0.6, Sound::Die, 0.45)]
    };
    let is_critical = round.effects.iter().any(|effect| matches!(effect, RuleEffect::Critical { .. }));
    let lost = |side: Side| round.before.sides[side].total_cr() - round.after.sides[side].total_cr();
    let share_lost = |side: Side| lost(side) as f32 / round.before.sides[side].total_cr().max(1) as f32;
    let force = share_lost(Side::First).max(share_lost(Side::Second));
    let beats = duel_beat::LaterBeats::of(&melee.encounter);
    let blow = match (round.is_bloody(), is_critical) {
        (false, _) => at(beats.impact, Sound::Block, 0.7),
        (true, false) => at(beats.impact, Sound::Hit, 0.6 + 0.4 * force),
        (true, true) => at(beats.impact, Sound::Critical, 0.6 + 0.4 * force),
    };
    // One of a pair falls in the finale instead.
    let anyone_falls =
        melee.encounter.as_pair().is_none() && Side::BOTH.into_iter().any(|side| round.fallen(side).count() > 0);
    let fall = anyone_falls.then_some(at(beats.new_cr + FALL_SECONDS, Sound::Fall, 0.8));
    (0..clacks).flat_map(bounces).chain([blow]).chain(fall).collect()
}

fn sound_of(look: Look) -> Sound {
    match look {
        Look::Slash | Look::Stab | Look::Claw | Look::Paper | Look::Wind => Sound::Cut,
        Look::Bite | Look::Smash | Look::Boulder | Look::Earth => Sound::Hit,
        Look::Arrow => Sound::Twang,
        Look::Fire => Sound::Blaze,
        Look::Ice => Sound::Shatter,
        Look::Lightning => Sound::Zap,
        Look::Water | Look::Poison => Sound::Splash,
        Look::Light | Look::Magic => Sound::Spell,
        Look::Dark | Look::Hex => Sound::Hex,
        Look::Heal => Sound::Heal,
        Look::Boost => Sound::Boost,
    }
}

fn party_turn(matchup: &Matchup, turn: &Turn) -> Timeline {
    let mut sounds = Vec::new();
    if let Some((actor, skill)) = turn.skill() {
        let hits = || turn.strikes().filter(|(_, roll)| roll.is_hit);
        let hurts = matches!(matchup.moves(actor)[usize::from(skill)].does, Does::Damage | Does::Drain);
        sounds.push(match (hits().count(), turn.strikes().count()) {
            (0, 0) => Sound::Block,
            (0, _) => Sound::Dodge,
            _ if hurts && hits().all(|(target, _)| turn.impact_on(target).lost == 0.0) => Sound::Block,
            _ if turn.events().any(|event| matches!(event, Event::Rises { .. })) => Sound::Revive,
            _ => sound_of(looks::of_skill(matchup, actor, skill).look),
        });
        sounds.extend(hits().any(|(_, roll)| roll.is_crit).then_some(Sound::Critical));
    } else if { matchup.everyone }.any(|slot| turn.impact_on(slot).lost > 0.0) {
        sounds.push(Sound::Fall);
    }
    let fall = turn.fells_anyone().then_some(at(party_beat::NEW_HEALTH + FALL_SECONDS, Sound::Fall, 0.8));
    sounds.into_iter().map(|sound| at(party_beat::IMPACT, sound, 0.85)).chain(fall).collect()
}

fn finale(outcome: Outcome, anyone_falls: bool) -> Timeline {
    let fall = anyone_falls.then_some(at(FALL_SECONDS, Sound::Fall, 0.9));
    let fanfare = outcome.winner().map(|_| at(FALL_SECONDS + 0.1, Sound::Victory, 0.7));
    fall.into_iter().chain(fanfare).collect()
}

fn entrance() -> Timeline {
    Entrance::STEPS
        .iter()
        .map(|&step| at(step, Sound::Fall, 0.8))
        .chain([at(Entrance::ROAR, Sound::Roar, 0.9)])
        .collect()
}

/// The sounds between the Gauntlet's battles.
fn cue_the_gauntlet(
    mut requests: MessageReader<GauntletRequest>,
    gauntlet: Res<Gauntlet>,
    mut cues: MessageWriter<Cue>,
) {
    let sound = |request: &GauntletRequest| match request {
        GauntletRequest::MoveOn if gauntlet.is_under_way() => Some(Sound::Reward),
        GauntletRequest::Take(_) => Some(Sound::Boost),
        GauntletRequest::Go(_) => Some(Sound::Die),
        _ => None,
    };
    cues.write_batch(requests.read().filter_map(sound).map(|sound| Cue { sound, loudness: 0.7 }));
}

/// The part of a battle that is heard.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Opening,
    Clip(usize),
    Finale,
}

/// Where the sound had got to in the last frame.
#[derive(Clone, Copy)]
struct Heard {
    battle: Entity,
    part: Part,
    seconds: f32,
}

fn cue_sounds(
    battles: Query<(Entity, &OnScreen, &Playback)>,
    records: Query<AnyOf<(&DuelRecord, &PartyRecord)>>,
    entrances: Query<(), With<Entrance>>,
    screen: Res<State<Screen>>,
    mut last: Local<Option<Heard>>,
    mut cues: MessageWriter<Cue>,
) {
    let Some((battle, _, playback)) = battles.iter().find(|(_, on_screen, _)| *screen == on_screen.0) else { return };
    let now = match (playback.finale(), playback.position()) {
        (Some(seconds), _) => Heard { battle, part: Part::Finale, seconds },
        (None, Some(Position { clip, seconds })) => Heard { battle, part: Part::Clip(clip), seconds },
        (None, None) => Heard { battle, part: Part::Opening, seconds: playback.seconds() },
    };
    // A clip that was jumped into, by scrubbing or skipping, is silent up to there.
    let Some(before) = last.replace(now).filter(|before| (before.battle, before.part) == (battle, now.part)) else {
        return;
    };
    let timeline = match (records.get(battle), now.part) {
        (_, Part::Opening) if entrances.contains(battle) => entrance(),
        (Ok((Some(duel), _)), Part::Clip(clip)) => duel_round(duel, &duel.rounds[clip]),
        (Ok((_, Some(party))), Part::Clip(clip)) => party_turn(&party.matchup, &party.turns[clip]),
        (Ok((Some(duel), _)), Part::Finale) => finale(
            duel.outcome,
            duel.encounter.as_pair().is_some() && duel.end().sides.iter().any(|it| !it.is_standing()),
        ),
        (Ok((_, Some(party))), Part::Finale) => finale(party.outcome(), false),
        _ => return,
    };
    let is_due = |&(seconds, _): &(f32, Cue)| before.seconds < seconds && seconds <= now.seconds;
    let mut due: Vec<_> = timeline.into_iter().filter(is_due).map(|(_, cue)| cue).collect();
    // At high speed several dice land in one frame, and one clack stands for them all.
    due.dedup_by_key(|cue| cue.sound);
    cues.write_batch(due);
}
