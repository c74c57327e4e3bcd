//! The round's arithmetic and its house rules, written across the sky.

use bevy::math::vec2;

use super::{LEAST, Moment};
use crate::game::art::Label;
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::Canvas;
use crate::game::stage::motion::{pop, progress};
use crate::report::count;
use crate::report::duel::rule_title;
use crate::rules::duel::RuleEffect;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let Some((round, time)) = moment.round else { return };
    let mut at = vec2(moment.stage.x / 2.0, 120.0 + (moment.stage.y - LEAST.y) / 2.0);
    let [first, second] = round.attacks;
    let sum = format!("{} − {} = {} damage", first.max(second), first.min(second), round.damage);
    let text = match round.loser {
        None => format!("{first} against {second}: equal attacks"),
        Some(_) if time < beat::IMPACT || round.absorbed == 0 => sum,
        Some(_) if round.absorbed == round.damage => format!("{sum}, armor absorbs it all"),
        Some(_) => format!("{sum}, armor absorbs {}", round.absorbed),
    };
    canvas.draw(Label::new(text, 20, palette::TEXT), at).fade(progress(time, beat::DAMAGE, 0.15));

    at.y += 4.0;
    for &effect in &round.effects {
        let (start, what) = match effect {
            RuleEffect::MinDamage { .. } => (beat::NEW_CR, "1 gets through".to_owned()),
            RuleEffect::Critical { by, sixes } => {
                (beat::NEW_CR, format!("{} for {}", count(sixes as usize, "six", "sixes"), moment.names[by]))
            }
            RuleEffect::ArmorWear { .. } => (Moment::RULES, "the loser's armor cracks".to_owned()),
            RuleEffect::Fatigue { .. } => (Moment::RULES, "both armors are halved".to_owned()),
            RuleEffect::Rage => (Moment::RULES, "one more die each".to_owned()),
        };
        at.y += 23.0;
        let shown = progress(time, start, 0.2);
        let label = Label::new(format!("{}: {what}", rule_title(effect.rule())), 17, palette::RULE).within(300.0);
        canvas.draw(label, at).scale(pop(shown)).fade(shown);
    }
}
