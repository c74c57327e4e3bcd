//! Which sound belongs to which moment.

use bevy::prelude::*;

use crate::game::Step;
use crate::game::battle::duel::beat as duel_beat;
use crate::game::battle::party::beat as party_beat;
use crate::game::battle::{Playback, Records, Ruleset, Spotlight};
use crate::rules::Side;
use crate::rules::duel::{self, RuleEffect};
use crate::rules::party::{self, Event, Landing};

pub fn plugin(app: &mut App) {
    app.add_message::<Cue>().add_systems(Update, cue_sounds.in_set(Step::Compose));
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
}

/// A sound that is due now.
#[derive(Message, Clone, Copy, Debug)]
pub struct Cue {
    pub sound: Sound,
    /// From 0 to 1.
    pub loudness: f32,
}

/// Sounds with their seconds into a scene.
type Score = Vec<(f32, Sound, f32)>;

fn duel_score(round: &duel::Round) -> Score {
    let clacks = round.rolls.iter().map(Vec::len).max().unwrap_or(1).min(6);
    let lands = |die: usize| duel_beat::landing((die + 1) as f32 / clacks as f32);
    let mut score: Score = (0..clacks)
        .flat_map(|die| [(lands(die) * 0.2, Sound::Die, 0.8), (lands(die) * 0.6, Sound::Die, 0.45)])
        .collect();
    let is_critical = round.effects.iter().any(|effect| matches!(effect, RuleEffect::Critical { .. }));
    let share = |side: Side| round.hits[side] as f32 / round.before.fighters[side].cr.0.max(1) as f32;
    let blow = match round.hits {
        [0, 0] => (Sound::Block, 0.7),
        _ => (
            if is_critical { Sound::Critical } else { Sound::Hit },
            0.6 + 0.4 * share(Side::First).max(share(Side::Second)).min(1.0),
        ),
    };
    score.push((duel_beat::IMPACT, blow.0, blow.1));
    score
}

fn party_score(step: &party::Turn) -> Score {
    let sound = match step.event {
        Event::Attack { landing: Landing::Dodged, .. } => Sound::Dodge,
        Event::Attack { target, .. } if step.loss(target) == 0 => Sound::Block,
        Event::Attack { landing: Landing::Critical, .. } => Sound::Critical,
        Event::Attack { .. } => Sound::Hit,
        Event::Heal { .. } => Sound::Heal,
        Event::Exhaustion { .. } => Sound::Fall,
        Event::Lost { .. } => return Score::new(),
    };
    let fall = step.fells_anyone().then_some((party_beat::IMPACT + 0.85, Sound::Fall, 0.8));
    [(party_beat::IMPACT, sound, 0.85)].into_iter().chain(fall).collect()
}

/// Where playback was last frame. The finale counts as a scene after all others.
type Position = (Entity, usize, f32);

fn cue_sounds(
    battles: Query<(Entity, &Ruleset, &Playback, Records)>,
    spotlight: Res<Spotlight>,
    mut last: Local<Option<Position>>,
    mut cues: MessageWriter<Cue>,
) {
    let Some((battle, _, playback, (duel, party))) =
        battles.iter().find(|&(_, &ruleset, ..)| spotlight.0 == Some(ruleset))
    else {
        return;
    };
    let Some((scene, time)) = playback.finale().map(|time| (usize::MAX, time)).or(playback.on_stage()) else { return };
    // A scene that was jumped into, by scrubbing or skipping, is silent up to there.
    let from = match last.replace((battle, scene, time)) {
        Some((same_battle, same_scene, from)) if (same_battle, same_scene) == (battle, scene) => from,
        _ => time,
    };
    let score = match (duel, party, playback.is_over()) {
        (Some(duel), _, false) => duel_score(&duel.rounds[scene]),
        (_, Some(party), false) => {
            let (round, step) = party.scene(scene);
            party_score(&round.turns[step])
        }
        _ => {
            let has_fallen = duel
                .is_some_and(|duel| duel.state_after(duel.rounds.len()).fighters.iter().any(|it| !it.is_standing()));
            let winner =
                duel.map(|duel| duel.outcome).or(party.map(|party| party.outcome)).and_then(|outcome| outcome.winner());
            [has_fallen.then_some((0.55, Sound::Fall, 0.9)), winner.map(|_| (0.65, Sound::Victory, 0.7))]
                .into_iter()
                .flatten()
                .collect()
        }
    };
    // At high speed several dice land in one frame, and one clack stands for them all.
    let mut due: Vec<_> = score
        .into_iter()
        .filter(|&(at, ..)| from < at && at <= time)
        .map(|(_, sound, loudness)| Cue { sound, loudness })
        .collect();
    due.dedup_by_key(|cue| cue.sound);
    cues.write_batch(due);
}
