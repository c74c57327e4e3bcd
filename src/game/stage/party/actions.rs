//! What a turn looks like when it lands, and the words that name it.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::formation::Formation;
use super::moment::Moment;
use super::projectiles;
use crate::game::art::{Label, Prop, scatter};
use crate::game::battle::party::beat::{IMPACT, NEW_HEALTH, RESULT};
use crate::game::palette;
use crate::game::stage::motion::{progress, settle, swell};
use crate::game::stage::picture::picture;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::text_effects::floating;
use crate::game::stage::timed::{self, Age, Effect, Look};
use crate::game::stage::{effects, layer};
use crate::rules::party::{Blow, Effectiveness, Element, Event, Landing, Turn};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        timed::plugin::<Retarget>,
        timed::plugin::<Shield>,
        timed::plugin::<HealingGlow>,
        timed::plugin::<Mote>,
    ));
}

/// The sizes of the words over a figure.
mod text {
    pub const EFFECTIVE: u32 = 32;
    pub const NEUTRAL: u32 = 27;
    pub const INEFFECTIVE: u32 = 22;
    /// Added for a critical hit.
    pub const CRITICAL: u32 = 10;
    pub const DODGED: u32 = 24;
    pub const HEALED: u32 = 28;
    pub const EXHAUSTED: u32 = 22;
    pub const NOTE: u32 = 15;
    pub const RETARGETED: u32 = 16;
    pub const LOST: u32 = 14;
    pub const KNOCKED_OUT: u32 = 18;
}

const LOST_RISE: Vec2 = vec2(0.0, 30.0);
const KNOCKED_OUT_RISE: Vec2 = vec2(0.0, -8.0);
const KNOCKED_OUT_DELAY: f32 = 0.3;
const EXHAUSTION_LEAD: f32 = 0.1;
const EXHAUSTION_RIPPLE: f32 = 0.9;

/// A word under a headline.
type Note = (&'static str, Color32);

pub fn spawn(clip: &mut ChildSpawnerCommands, formation: &Formation, moment: &Moment, turn: &Turn) {
    if let Event::Attack { aimed_at, target, .. } | Event::Heal { aimed_at, target, .. } = turn.event
        && aimed_at != target
    {
        spawn_retargeting(clip, formation.puppet(aimed_at), formation.puppet(target));
    }
    match turn.event {
        Event::Attack { actor, attack, target, blow, landing, .. } => {
            let (element, puppet) = (moment.battle.character(actor).attacks[attack].element, formation.puppet(target));
            projectiles::spawn(clip, element, formation.puppet(actor), puppet, landing == Landing::Dodged);
            if landing == Landing::Dodged {
                announce(clip, puppet, Label::new("Dodged", text::DODGED, palette::STEEL), &[]);
            } else {
                spawn_contact(clip, element, puppet.chest(), moment.force(target), blow, landing);
                let (headline, notes) = damage_words(blow, landing);
                announce(clip, puppet, headline, &notes);
            }
        }
        Event::Heal { target, amount, .. } => {
            let puppet = formation.puppet(target);
            spawn_healing(clip, puppet);
            announce(
                clip,
                puppet,
                Label::new(format!("+{amount}"), text::HEALED, palette::GOOD),
                &[("Healed", palette::GOOD)],
            );
        }
        Event::Lost { actor } => {
            clip.spawn(floating(
                Label::new("Loses the action", text::LOST, palette::TEXT),
                formation.puppet(actor).feet + LOST_RISE,
                0.0,
            ));
        }
        Event::Exhaustion { .. } => {
            for place in formation.places().iter().filter(|place| turn.loss(place.slot) > 0) {
                let loss = Label::new(format!("−{}", turn.loss(place.slot)), text::EXHAUSTED, palette::RULE);
                clip.spawn(effects::ripple(
                    place.puppet.chest(),
                    IMPACT - EXHAUSTION_LEAD,
                    EXHAUSTION_RIPPLE,
                    palette::RULE,
                ));
                announce(clip, place.puppet, loss, &[("Exhausted", palette::RULE)]);
            }
        }
    }
    for place in formation.places().iter().filter(|place| turn.knocks_out(place.slot)) {
        let words = Label::new("Knocked out", text::KNOCKED_OUT, palette::TEXT);
        clip.spawn(effects::dust(place.puppet, NEW_HEALTH));
        clip.spawn(floating(words, place.puppet.feet + KNOCKED_OUT_RISE, NEW_HEALTH + KNOCKED_OUT_DELAY));
    }
}

fn damage_words(blow: Blow, landing: Landing) -> (Label, Vec<Note>) {
    let (mut size, mut color, mut notes) = match blow.effectiveness {
        Effectiveness::Effective => (text::EFFECTIVE, palette::DANGER, vec![("▲ Effective", palette::GOOD)]),
        Effectiveness::Neutral => (text::NEUTRAL, palette::DANGER, Vec::new()),
        Effectiveness::Ineffective => (text::INEFFECTIVE, palette::STEEL, vec![("▼ Ineffective", palette::STEEL)]),
    };
    if landing == Landing::Critical {
        (size, color) = (size + text::CRITICAL, palette::ACCENT);
        notes.insert(0, ("Critical!", palette::ACCENT));
    }
    (Label::new(format!("−{}", blow.damage(landing)), size, color), notes)
}

/// A headline over a figure, with notes beneath it.
fn announce(clip: &mut ChildSpawnerCommands, puppet: Puppet, headline: Label, notes: &[Note]) {
    /// Small figures may have a plate overhead, so their words begin lower: level with the head at this size.
    const LEVEL_AT_SIZE: f32 = 0.62;
    const RISE_PER_SIZE: f32 = 260.0;
    const FIRST_NOTE_DROP: f32 = 26.0;
    const NOTE_SPACING: f32 = 18.0;
    const NOTE_DELAY: f32 = 0.08;
    let position = puppet.top() + Vec2::Y * RISE_PER_SIZE * (puppet.size - LEVEL_AT_SIZE);
    clip.spawn(floating(headline, position, IMPACT));
    for (index, &(note, color)) in notes.iter().enumerate() {
        let drop = FIRST_NOTE_DROP + NOTE_SPACING * index as f32;
        clip.spawn(floating(Label::new(note, text::NOTE, color), position - Vec2::Y * drop, IMPACT + NOTE_DELAY));
    }
}

/// The moment of contact: debris of the attack's type, in proportion to the harm.
fn spawn_contact(
    clip: &mut ChildSpawnerCommands,
    element: Element,
    chest: Vec2,
    force: f32,
    blow: Blow,
    landing: Landing,
) {
    const SHIELD_SIZE: f32 = 1.5;
    const CRITICAL_RIPPLE: f32 = 1.7;
    /// The shares of the force that sparks, stone dust and shreds of paper get.
    const SPARKS: f32 = 0.5;
    const STONE: f32 = 0.2;
    const SHREDS: f32 = 0.6;
    match blow.effectiveness {
        Effectiveness::Effective => _ = clip.spawn(effects::ripple(chest, IMPACT, 1.0, palette::GOOD)),
        Effectiveness::Neutral => {}
        Effectiveness::Ineffective => {
            _ = clip.spawn(Shield.starting(IMPACT, picture(Prop::Badge, chest, layer::DUST).sized(SHIELD_SIZE)))
        }
    }
    if landing == Landing::Critical {
        clip.spawn(effects::ripple(chest, IMPACT, CRITICAL_RIPPLE, palette::ACCENT));
        clip.spawn(effects::impact(chest, IMPACT, 1.0, palette::ACCENT));
    } else if blow.effectiveness != Effectiveness::Ineffective {
        clip.spawn(effects::impact(chest, IMPACT, force * SPARKS, palette::FLASH));
    }
    match element {
        Element::Rock => _ = clip.spawn(effects::debris(Prop::Dust, chest, IMPACT, force * STONE, palette::STEEL)),
        Element::Paper => {
            _ = clip.spawn(effects::debris(Prop::Confetti, chest, IMPACT, force * SHREDS, palette::FLASH))
        }
        Element::Scissors | Element::None => {}
    }
}

/// What an ineffective attack runs into.
#[derive(Component)]
struct Shield;

impl Effect for Shield {
    const SECONDS: f32 = 0.41;

    fn look(&self, age: Age) -> Look {
        Look { opacity: 2.0 * (1.0 - age.share), ..default() }
    }
}

/// A pointer that hops from a fallen target to the one who takes its place.
fn spawn_retargeting(clip: &mut ChildSpawnerCommands, fallen: Puppet, target: Puppet) {
    const POINTER_RISE: Vec2 = vec2(0.0, -10.0);
    const WORD_RISE: Vec2 = vec2(0.0, 16.0);
    let pointer = picture(Prop::Pointer, fallen.feet + POINTER_RISE, layer::WORDS).tinted(palette::RULE);
    let word =
        picture(Label::new("Retargeted", text::RETARGETED, palette::RULE), fallen.feet + WORD_RISE, layer::WORDS);
    for part in [pointer, word] {
        clip.spawn(Retarget { path: target.top() - fallen.feet }.starting(0.0, part));
    }
}

#[derive(Component)]
struct Retarget {
    path: Vec2,
}

impl Effect for Retarget {
    const SECONDS: f32 = IMPACT;

    fn look(&self, age: Age) -> Look {
        const HOP_HEIGHT: f32 = 30.0;
        const FADE_SECONDS: f32 = 0.1;
        let moved = settle(progress(age.seconds, 0.0, RESULT));
        Look {
            offset: self.path * moved + Vec2::Y * HOP_HEIGHT * swell(moved),
            opacity: (Self::SECONDS - age.seconds) / FADE_SECONDS,
            ..default()
        }
    }
}

/// A glow, and green crosses rising round someone being healed.
fn spawn_healing(clip: &mut ChildSpawnerCommands, puppet: Puppet) {
    const START: f32 = IMPACT - 0.3;
    const GLOW_SIZE: f32 = 4.0;
    const MOTES: usize = 9;
    const MOTE_SIZE: f32 = 0.45;
    const MOTE_LAG: f32 = 0.05;
    /// The motes set off along a line this wide, this far above the feet of a figure of size 1.
    const WIDTH: f32 = 150.0;
    const LEVEL: f32 = 30.0;
    const RISE: f32 = 170.0;
    let glow = picture(Prop::Glow, puppet.chest(), layer::DUST).tinted(palette::GOOD).sized(GLOW_SIZE * puppet.size);
    clip.spawn(HealingGlow.starting(START, glow));
    for index in 0..MOTES {
        let position = puppet.feet + vec2((scatter(41, index) - 0.5) * WIDTH, LEVEL) * puppet.size;
        let cross = picture(Prop::Plus, position, layer::EFFECTS).sized(MOTE_SIZE);
        clip.spawn(Mote { rise: RISE * puppet.size }.starting(START + MOTE_LAG * index as f32, cross));
    }
}

#[derive(Component)]
struct HealingGlow;

impl Effect for HealingGlow {
    const SECONDS: f32 = 1.0;

    fn look(&self, age: Age) -> Look {
        Look { opacity: swell(age.share) / 2.0, ..default() }
    }
}

#[derive(Component)]
struct Mote {
    rise: f32,
}

impl Effect for Mote {
    const SECONDS: f32 = 0.7;

    fn look(&self, age: Age) -> Look {
        Look { offset: Vec2::Y * self.rise * age.share, scale: Vec2::splat(swell(age.share)), ..default() }
    }
}
