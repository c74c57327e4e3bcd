//! What a turn looks like: the skill's name, its way to each target, and the moment of contact.

use bevy::prelude::*;

use super::delivery;
use super::formation::Formation;
use super::moment::Moment;
use super::tag::Tag;
use crate::game::art::looks::{self, Style};
use crate::game::art::{Label, Prop};
use crate::game::battle::party::beat::{IMPACT, NEW_HEALTH, RESULT};
use crate::game::palette;
use crate::game::stage::motion::{progress, settle, swell};
use crate::game::stage::picture::picture;
use crate::game::stage::puppet::Puppet;
use crate::game::stage::root::Stage;
use crate::game::stage::text_effects::{FadeIn, PopIn};
use crate::game::stage::timed::{self, Age, Effect, Look};
use crate::game::stage::{effects, layer};
use crate::rules::rulebook::{Does, Event, PackedSlot, Reaction, Turn, TurnKind};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((timed::plugin::<Retarget>, timed::plugin::<Shield>));
}

const SKILL_TEXT: u32 = 14;
const EVENT_TEXT: u32 = 32;
const RETARGETED_TEXT: u32 = 16;
/// Strikes that follow one another are this far apart, as long as all land before the bars move.
const STRIKE_GAP: f32 = 0.14;
/// More could not be told apart.
const MOST_STRIKES_SHOWN: usize = 6;

pub fn spawn(clip: &mut ChildSpawnerCommands, stage: Stage, formation: &Formation, moment: &Moment, turn: &Turn) {
    if let TurnKind::TeamEvent { side, event } = turn.kind
        && let Some(event) = moment.record.matchup.team_event(side, event)
    {
        let name = Label::new(&event.name, EVENT_TEXT, palette::ACCENT).within(stage.size.x / 2.0);
        let name = picture(name, vec2(0.0, formation.ceiling - EVENT_TEXT as f32), layer::BANNER);
        clip.spawn(PopIn { from_scale: 2.0 }.starting(0.0, name));
        if let Some(member) = moment.record.matchup.everyone.on(side).nth(event.member) {
            clip.spawn(effects::ripple(formation.puppet(member).chest(), RESULT, 2.5, palette::DANGER));
        }
    }
    for event in turn.events() {
        if let Event::Retargeted { aimed_at, target } = event {
            spawn_retargeting(clip, formation.puppet(aimed_at), formation.puppet(target));
        }
    }
    if let Some((actor, skill)) = turn.skill() {
        spawn_skill(clip, formation, moment, turn, (actor, skill));
    }
    for place in formation.places() {
        if turn.kind == TurnKind::RoundEnds && turn.impact_on(place.slot).lost > 0.0 {
            clip.spawn(effects::ripple(place.puppet.chest(), IMPACT - 0.1, 0.9, palette::RULE));
        }
        if turn.knocks_out(place.slot) {
            clip.spawn(effects::dust(place.puppet, NEW_HEALTH));
        } else if turn.revives(place.slot) {
            clip.spawn(delivery::revival(place.puppet, RESULT));
        }
    }
}

fn spawn_skill(
    clip: &mut ChildSpawnerCommands,
    formation: &Formation,
    moment: &Moment,
    turn: &Turn,
    (actor, skill): (PackedSlot, u8),
) {
    let (matchup, user) = (&moment.record.matchup, formation.puppet(actor));
    let (style, chosen) = (looks::of_skill(matchup, actor, skill), &matchup.moves(actor)[usize::from(skill)]);
    let name = matchup.move_name(actor, skill);
    let name =
        if matches!(turn.kind, TurnKind::Counters { .. }) { format!("Counter: {name}") } else { name.to_owned() };
    let tag = Tag {
        lines: &[&name],
        size: SKILL_TEXT,
        color: style.color(),
        most_width: 1.4 * formation.place(actor).plate.width(),
    };
    for part in tag.pictures(vec2(user.feet.x, (user.top().y + 16.0).min(formation.ceiling - 8.0)), layer::WORDS) {
        clip.spawn(FadeIn.starting(0.0, part).until(IMPACT));
    }

    // A skill on everyone lands on all at once. Any other's strikes come one by one.
    let is_on_all = chosen.skill.picks.is_none() && moment.targets.size() > 1;
    let strikes: Vec<_> = turn.strikes().collect();
    let wave = |index: usize| strikes[..index].iter().filter(|it| !is_on_all || it.0 == strikes[index].0).count();
    let last_wave = (0..strikes.len()).map(wave).max().unwrap_or(0).min(MOST_STRIKES_SHOWN - 1);
    let gap = STRIKE_GAP.min((NEW_HEALTH - IMPACT) / (last_wave + 1) as f32);
    for (index, &(target, roll)) in strikes.iter().enumerate().filter(|&(index, _)| wave(index) <= last_wave) {
        // Whoever covers an ally has gone to stand there.
        let spot = turn.reaction(Reaction::Cover).filter(|&(by, _)| by == target).map_or(target, |(_, ally)| ally);
        let (at, puppet) = (IMPACT + gap * wave(index) as f32, formation.puppet(spot));
        let mirror = turn.reaction(Reaction::Reflect).filter(|_| target == actor);
        delivery::spawn(clip, style, mirror.map_or(user, |(by, _)| formation.puppet(by)), puppet, at, !roll.is_hit);
        if is_on_all && wave(index) == 0 && chosen.target.is_hostile() {
            clip.spawn(delivery::halo(puppet, RESULT, style.color()));
        }
        if roll.is_hit && matches!(chosen.does, Does::Damage | Does::Drain) {
            let contact = Contact {
                chest: puppet.chest(),
                at,
                force: moment.force(target),
                type_factor: matchup.type_factor(&turn.before, actor, skill, target),
                is_crit: roll.is_crit,
            };
            contact.spawn(clip, style);
        }
    }
    for (by, _) in [Reaction::Counter, Reaction::Reflect].into_iter().filter_map(|kind| turn.reaction(kind)) {
        clip.spawn(shield(formation.puppet(by).chest(), IMPACT));
    }
}

/// The moment at which a strike hurts.
struct Contact {
    chest: Vec2,
    at: f32,
    force: f32,
    type_factor: f64,
    is_crit: bool,
}

impl Contact {
    /// Sparks and the skill's own debris, in proportion to the harm.
    fn spawn(self, clip: &mut ChildSpawnerCommands, style: Style) {
        const CRITICAL_RIPPLE: f32 = 1.7;
        /// The shares of the force that sparks and debris get.
        const SPARKS: f32 = 0.5;
        const DEBRIS: f32 = 0.3;
        let Self { chest, at, force, type_factor, is_crit } = self;
        if type_factor > 1.0 {
            clip.spawn(effects::ripple(chest, at, 1.0, palette::GOOD));
        } else if type_factor < 1.0 {
            clip.spawn(shield(chest, at));
        }
        if is_crit {
            clip.spawn(effects::ripple(chest, at, CRITICAL_RIPPLE, palette::ACCENT));
            clip.spawn(effects::impact(chest, at, 1.0, palette::ACCENT));
        } else if let Some(debris) = style.debris {
            clip.spawn(effects::debris(debris, chest, at, force * DEBRIS, style.color()));
        } else if type_factor >= 1.0 {
            clip.spawn(effects::debris(Prop::Spark, chest, at, force * SPARKS, style.color()));
        }
    }
}

fn shield(chest: Vec2, at: f32) -> impl Bundle {
    Shield.starting(at, picture(Prop::Badge, chest, layer::DUST).sized(1.5))
}

/// What an ineffective or a parried strike runs into.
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
    let word = picture(Label::new("Retargeted", RETARGETED_TEXT, palette::RULE), fallen.feet + WORD_RISE, layer::WORDS);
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
