//! The two duellists, and the blows between them.

use bevy::math::vec2;

use super::Moment;
use crate::game::art::{Label, rig};
use crate::game::battle::duel::beat;
use crate::game::palette;
use crate::game::stage::motion::{facing, progress};
use crate::game::stage::pose::{self, Pose};
use crate::game::stage::puppet::Puppet;
use crate::game::stage::{Canvas, banner, effects};
use crate::rules::Side;
use crate::rules::duel::Round;

pub(super) fn draw(canvas: &mut Canvas, moment: &Moment) {
    let puppets = Side::BOTH.map(|side| Puppet {
        figure: moment.fighters[side].figure.unwrap_or(rig::usual_figure(side)),
        side,
        feet: vec2(moment.out(side, 178.0), moment.stage.y - 160.0),
        size: 1.08,
    });

    // The loser is drawn first, so that the winner's weapon passes in front.
    let loser = moment.round.and_then(|(round, _)| round.loser).unwrap_or(Side::Second);
    for side in [loser, loser.other()] {
        let (puppet, opponent) = (puppets[side], puppets[side.other()]);
        let mut lunge = puppet.lunge_to(&opponent);
        let mut pose = pose::breathe(canvas.clock + side.number() as f32);
        let mut light = 1.0;
        if let Some((round, time)) = moment.round {
            pose = pose + round_pose(round, side, time, moment.force(side));
            if round.loser.is_none() {
                lunge.x -= opponent.chest().x - moment.stage.x / 2.0 - 24.0 * facing(side);
            }
            if round.hits[side] > 0 {
                light = effects::flash(canvas, time - beat::IMPACT);
            }
        }
        match moment.finale {
            Some((_, time)) if !moment.stats(side).is_standing() => {
                pose = pose::fall(time);
                light = 1.0 - 0.45 * progress(time, pose::FALL, 0.6);
                effects::dust(canvas, &puppet, time);
            }
            Some((outcome, time)) if outcome.winner() == Some(side) => pose = pose + pose::cheer(time - banner::RAISED),
            _ => {}
        }
        puppet.draw(canvas, pose, lunge, light);
    }

    if let (Some((round, time)), None) = (moment.round, moment.finale) {
        draw_blow(canvas, moment, round, &puppets, time - beat::IMPACT);
    }
}

fn round_pose(round: &Round, side: Side, time: f32, force: f32) -> Pose {
    let since_impact = time - beat::IMPACT;
    let action =
        if round.loser == Some(side) { Pose::default() } else { pose::strike(since_impact + pose::WIND_UP, 1.0) };
    let reaction = match round.loser {
        _ if round.hits[side] > 0 => pose::flinch(since_impact, force),
        Some(loser) if loser == side => pose::brace(since_impact),
        // A tie, or a blow that glanced off, throws the attacker back.
        _ if round.hits[side.other()] == 0 => pose::flinch(since_impact, 0.3),
        _ => Pose::default(),
    };
    action + reaction
}

fn draw_blow(canvas: &mut Canvas, moment: &Moment, round: &Round, puppets: &[Puppet; 2], time: f32) {
    let above = |puppet: &Puppet| puppet.top() - vec2(0.0, 10.0);
    match round.loser {
        None => {
            let middle = puppets[Side::First].chest().midpoint(puppets[Side::Second].chest());
            effects::ripple(canvas, middle, time, 1.2, palette::ACCENT);
            effects::impact(canvas, middle, time, 0.45, palette::ACCENT);
            effects::float(canvas, Label::new("Tie", 32, palette::ACCENT), middle - vec2(0.0, 96.0), time);
        }
        Some(loser) => {
            let chest = puppets[loser].chest();
            effects::slash(canvas, chest, time, loser.other(), 1.0);
            if round.hits[loser] == 0 {
                effects::ripple(canvas, chest, time, 1.0, palette::STEEL);
                effects::impact(canvas, chest, time, 0.0, palette::STEEL);
                effects::float(canvas, Label::new("Glances off", 24, palette::STEEL), above(&puppets[loser]), time);
            }
        }
    }
    for side in Side::BOTH.into_iter().filter(|&side| round.hits[side] > 0) {
        let force = moment.force(side);
        effects::impact(canvas, puppets[side].chest(), time, force, palette::FLASH);
        let label = Label::new(format!("−{}", round.hits[side]), 38 + (force * 16.0) as u32, palette::DANGER);
        effects::float(canvas, label, above(&puppets[side]), time - pose::FREEZE);
    }
}
