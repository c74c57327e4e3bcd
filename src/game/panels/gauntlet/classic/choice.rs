//! The screen between fights: the road, three cards, and who comes next.

use super::road;
use crate::analysis::Chance;
use crate::analysis::gauntlet::CardChances;
use crate::game::art::rig::figure_of;
use crate::game::modes::gauntlet::{Gauntlet, GauntletRequest};
use crate::game::panels::gauntlet::card::{Face, Picture};
use crate::game::panels::gauntlet::companies::{self, Standing};
use crate::game::panels::gauntlet::hand::{self, Highlight};
use crate::game::panels::gauntlet::overlay::{self, HEADING_HEIGHT, Opened};
use crate::game::panels::prelude::*;
use crate::game::settings::Settings;
use crate::report::gauntlet::{card as words, rough};
use crate::rules::gauntlet::{Card, CardKind, Foe, Phase};
use crate::rules::party::{Character, Team};
use crate::rules::{Figure, Stat};

pub fn show(
    mut ui: ResMut<WindowUi>,
    (gauntlet, settings): (Res<Gauntlet>, Res<Settings>),
    card_chances: Res<Calculation<CardChances>>,
    mut highlight: Local<Highlight>,
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some((run, Phase::Choosing(cards))) = gauntlet.run.as_ref().map(|run| (run, run.phase())) else {
        return highlight.0 = None;
    };
    let company = run.company();
    let chances = card_chances.status().current();
    let chance = |place: usize| chances?.get(place).copied();

    // The strip shows the company as the highlighted card would leave it.
    let previewed = highlight.0.and_then(|place| cards.get(place)).map(|card| &card.company).or(company.as_ref());
    strip(&mut ui, previewed, run.foe());

    let room = overlay::dimmed(&ui);
    road::show(&ui, room, run);
    opened.giving_up |= overlay::corners(&mut ui, room, (run.difficulty, run.seed), gauntlet.has_fought(), |_| {});
    let table = room.with_min_y(room.top() + road::HEIGHT + HEADING_HEIGHT).with_max_y(room.bottom() - 12.0);
    let places = hand::places(table, cards.len());
    let (title, advice) = match run.legs.last() {
        None => ("Choose your company.", "Click one, or press 1, 2 or 3 and Enter. The chances are for good play."),
        Some(_) => (
            "Victory. Take one.",
            "The chances are for the next fight only, but what you gain is yours for the whole run.",
        ),
    };
    overlay::heading(&mut ui, room.with_min_y(places[0].top() - HEADING_HEIGHT), title, advice);

    let face = |(place, card)| face(card, company.as_ref(), verdict(chance(cards.len()), chance(place)));
    let faces: Vec<_> = cards.iter().enumerate().map(face).collect();
    let seconds = overlay::seconds_shown(&ui, ("cards", run.legs.len()), &settings);
    requests
        .write_batch(hand::show(&mut ui, &faces, &places, &mut highlight, seconds, None).map(GauntletRequest::Take));
}

fn figure(character: &Character) -> Figure {
    figure_of(character.figure, character.name.as_str(), character.element)
}

/// `company` is `None` until one has been picked, or is being considered.
fn strip(ui: &mut Ui, company: Option<&Team>, foe: &Foe) {
    let own = company.map_or("Your company".to_owned(), |company| format!("Your company: {}", company.name));
    companies::strip(ui, [&own, &format!("Next: {}, in {}", foe.team.name, foe.scenery.label())], |ui| {
        row_from_right(ui, |ui| one_line(ui, small(&foe.problem, palette::ACCENT)));
        if company.is_none() {
            let (at, invitation) =
                (ui.available_rect_before_wrap().left_center(), "Point at a card to meet its company.");
            ui.painter().text(at, Align2::LEFT_CENTER, invitation, regular(Size::Label), palette::MUTED);
        }
        let of_team = |team: &Team| team.characters.iter().map(standing).collect::<Vec<_>>();
        companies::members(ui, [&company.map(of_team).unwrap_or_default(), &of_team(&foe.team)]);
    });
}

fn standing(character: &Character) -> Standing {
    let damage = character.attacks[character.strongest_attack()].damage;
    Standing {
        name: character.name.to_string(),
        figure: figure(character),
        sign: Some(character.element.into()),
        health: character.health_at_start().get(),
        max_health: character.max_health.get(),
        numbers: Some(match character.healing.get() {
            0 => format!("hit {damage} · spd {}", character.speed),
            healing => format!("hit {damage} · heal {healing}"),
        }),
        tip: words::in_full(character),
    }
}

fn face(card: &Card, company_before: Option<&Team>, verdict: RichText) -> Face {
    let everyone = &card.company.characters[..];
    let shown = card.receiver.and_then(|place| everyone.get(place..=place)).unwrap_or(everyone);
    let element = match (card.kind, shown) {
        (CardKind::Attack, [learner]) => Some(learner.attacks[0].element),
        (CardKind::Recruit, [recruit]) => Some(recruit.element),
        _ => None,
    };
    let emblem = match card.kind {
        CardKind::Company => (icon::USERS, palette::ACCENT),
        CardKind::Recruit => (icon::USER_PLUS, palette::ACCENT),
        CardKind::Attack => (icon::SWORD, palette::DANGER),
        CardKind::Training => (icon::BARBELL, palette::STEEL),
        CardKind::TradeOff => (icon::SCALES, palette::RULE),
        CardKind::Rest => (icon::CAMPFIRE, palette::GOOD),
    };
    Face {
        kind: words::kind(card.kind),
        emblem,
        picture: Picture::Figures(shown.iter().map(figure).collect(), element.map(Into::into)),
        title: words::title(card),
        lines: words::lines(card, company_before),
        foot: vec![verdict],
        is_rare: false,
        can_be_taken: true,
    }
}

/// What a card does to the chance of the next fight. `after` is `None` while it is worked out.
fn verdict(before: Option<Chance>, after: Option<Chance>) -> RichText {
    /// Less than this is within the margin.
    const NOTICEABLE: f64 = 0.015;
    let (text, color) = match (before, after) {
        (_, None) => ("Next fight: …".to_owned(), palette::MUTED),
        (None, Some(chance)) => (format!("First fight: {}", rough(chance)), palette::GOOD),
        (Some(before), Some(after)) if (after.share() - before.share()).abs() < NOTICEABLE => {
            (format!("Next fight: still {}", rough(before)), palette::TEXT)
        }
        (Some(before), Some(after)) => {
            let color = if after.share() > before.share() { palette::GOOD } else { palette::DANGER };
            (format!("Next fight: {} to {}", rough(before), rough(after)), color)
        }
    };
    strong(text, Size::Body, color)
}
