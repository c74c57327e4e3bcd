//! A reward, a camp, a shop or an event: some cards, and a picture of the place.

use super::strip::Beside;
use super::supplies::relic_emblem;
use super::{odds, strip};
use crate::analysis::gauntlet::adventure::Prospects;
use crate::game::art::rig::figure_in;
use crate::game::art::{Prop, looks};
use crate::game::modes::gauntlet::{Coach, Gauntlet, GauntletRequest};
use crate::game::panels::gauntlet::card::{Face, Picture};
use crate::game::panels::gauntlet::hand::{self, Highlight};
use crate::game::panels::gauntlet::overlay::{self, HEADING_HEIGHT, Opened};
use crate::game::panels::portrait::paint_scene;
use crate::game::panels::prelude::*;
use crate::game::settings::Settings;
use crate::report::gauntlet::adventure as words;
use crate::rules::gauntlet::adventure::{Card, Gain, Offer, Phase, Rarity, Run, Scene, StopKind};

const FOOT_HEIGHT: f32 = 40.0;
const TAKING_SECONDS: f32 = 0.45;

pub fn show(
    mut ui: ResMut<WindowUi>,
    (gauntlet, coach, settings): (Res<Gauntlet>, Res<Coach>, Res<Settings>),
    mut prospects: ResMut<Calculation<Prospects>>,
    (mut highlight, mut taken): (Local<Highlight>, Local<Option<(usize, f32)>>),
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some((run, Phase::Choosing(offer))) = gauntlet.adventure.as_ref().map(|run| (run, run.phase())) else {
        return (highlight.0, *taken) = (None, None);
    };
    // The strip shows the company as the highlighted card would leave it.
    let companies: Vec<_> = offer.cards.iter().map(|card| card.applied_to(run.content, &run.company)).collect();
    let mut faces: Vec<_> = offer.cards.iter().map(|card| face(run, card)).collect();
    let considered = taken.map(|(place, _)| place).or(highlight.0).filter(|&place| place < faces.len());
    let company = considered.filter(|&place| faces[place].can_be_taken).map_or(&run.company, |place| &companies[place]);
    let terms = considered
        .map(|place| words::terms(&run.content.book, &faces[place].lines.join(" ")))
        .filter(|it| !it.is_empty());
    strip::show(&mut ui, run, company, terms.map_or(Beside::Usual, Beside::Terms), &coach, &mut opened);

    let (room, seconds) = (overlay::dimmed(&ui), overlay::seconds_shown(&ui, ("offer", run.path.len()), &settings));
    let table = room
        .with_min_y(room.top() + HEADING_HEIGHT + 14.0)
        .with_max_y(room.bottom() - FOOT_HEIGHT)
        .shrink2(vec2(6.0, 0.0));
    let (scene, places) = lay_out(table, offer);
    let [top, bottom] = places.first().map_or([table.top(), table.bottom()], |card| [card.top(), card.bottom()]);
    match (offer.kind, scene) {
        (StopKind::Fight, _) => overlay::rays(&ui, room, table.center(), palette::ACCENT.gamma_multiply(0.6), seconds),
        (StopKind::Elite | StopKind::Boss, _) => overlay::rays(&ui, room, table.center(), palette::FIRE, seconds),
        (_, Some(rect)) => paint_scene(&ui, rect, prop(offer.rule.scene)),
        (_, None) => {}
    }
    strip::corners(&mut ui, room, run, &mut opened);
    let [title, line] = words::heading(offer);
    overlay::heading(&mut ui, room.with_min_y(top - HEADING_HEIGHT - 6.0), &title, &line);

    let mut way_on = if offer.kind == StopKind::Shop { "Leave the shop" } else { "Take nothing" }.to_owned();
    if let Some(boss) = run.next_boss().filter(|_| opened.odds) {
        let fights: Vec<_> = [&run.company].into_iter().chain(&companies).map(|company| (company, boss)).collect();
        let odds = odds::of(&mut prospects, run, &fights);
        way_on += &format!(" (boss: {})", odds[0]);
        faces
            .iter_mut()
            .zip(&odds[1..])
            .for_each(|(face, odds)| face.foot.push(small(format!("Boss: {odds}"), palette::GOOD)));
    }
    // A card that is taken stays for a moment, while the others go.
    let moment = if settings.reduced_motion || offer.kind == StopKind::Shop { 0.0 } else { TAKING_SECONDS };
    let kept = taken.map(|(place, since)| (place, (seconds - since) / TAKING_SECONDS));
    let picked = hand::show(&mut ui, &faces, &places, &mut highlight, seconds, kept);
    *taken = taken.or(picked.map(|place| (place, seconds)));
    let is_due = |&mut (_, since): &mut (usize, f32)| !(since..since + moment).contains(&seconds);
    requests.write_batch(taken.take_if(is_due).map(|(place, _)| GauntletRequest::Take(place)));
    let leave = part(&mut ui, "way on", room.with_min_y(bottom + 7.0), Align::Center).button(way_on);
    if (leave.on_hover_text("Key: L").clicked() || pressed(&ui, Key::L)) && kept.is_none() {
        requests.write(GauntletRequest::Leave);
    }
}

/// Where the picture of the place goes, if it has one and there is room, and where the cards go.
fn lay_out(table: Rect, offer: &Offer) -> (Option<Rect>, Vec<Rect>) {
    const NARROWEST_CARD: f32 = 180.0;
    let mut places = hand::places(table, offer.cards.len() + 1);
    if offer.rule.name.is_empty() || places[0].width() < NARROWEST_CARD {
        return (None, hand::places(table, offer.cards.len()));
    }
    let first = places.remove(0);
    (Some(Rect::from_center_size(first.center(), Vec2::splat(first.size().min_elem()))), places)
}

fn prop(scene: Scene) -> Prop {
    match scene {
        Scene::Campfire => Prop::Campfire,
        Scene::Stall => Prop::Stall,
        Scene::Chest => Prop::Chest,
        Scene::Shrine => Prop::Shrine,
        Scene::Signpost => Prop::Signpost,
    }
}

fn face(run: &Run, card: &Card) -> Face {
    let (content, company, book) = (run.content, &run.company, &run.content.book);
    let figure = |hero: usize| vec![figure_in(book, &book.member(company.heroes[hero].character, None))];
    let of_icon = |kind, emblem: (&'static str, Color32)| (kind, emblem, Picture::Icon(emblem.0, emblem.1));
    let chief = card.gains.first().copied().unwrap_or(Gain::Gold(0));
    let is_rare = matches!(chief, Gain::Relic(relic) if content.relics[relic].rarity == Rarity::Rare);
    let (kind, emblem, picture) = match chief {
        Gain::Relic(relic) => {
            let (symbol, color) = relic_emblem(content, relic);
            let (kind, rarity) = if is_rare { ("Rare relic", palette::FIRE) } else { ("Relic", palette::RULE) };
            (kind, (icon::SPARKLE, rarity), Picture::Icon(symbol, color))
        }
        Gain::Skill { hero, skill } => {
            let sign = book.skills[skill].element.and_then(|it| looks::of_type(&book.names.types[it]).prop);
            ("New skill", (icon::SWORD, palette::DANGER), Picture::Figures(figure(hero), sign))
        }
        Gain::Training { hero, .. } => {
            ("Training", (icon::BARBELL, palette::STEEL), Picture::Figures(figure(hero), None))
        }
        Gain::Potion(_) => of_icon("Potion", (icon::FLASK, palette::GOOD)),
        Gain::Health(_) => of_icon("Healing", (icon::HEART, palette::GOOD)),
        Gain::Gold(_) => of_icon("Gold", (icon::COINS, palette::ACCENT)),
    };
    let price = match card.price {
        _ if card.is_taken => Some(("Sold".to_owned(), palette::MUTED)),
        0 => None,
        price if price > company.gold => {
            Some((format!("{price} gold: {} short", price - company.gold), palette::DANGER))
        }
        price => Some((format!("{} {price} gold", icon::COINS), palette::ACCENT)),
    };
    let (title, lines) = words::card(content, company, card);
    let wounds = card
        .gains
        .iter()
        .filter(|it| it.is_a_loss())
        .map(|&it| (format!("{} {}", icon::HEART_BREAK, words::gain(content, company, it)[1]), palette::DANGER));
    let foot = wounds.chain(price).map(|(text, color)| strong(text, Size::Small, color)).collect();
    Face { kind, emblem, picture, title, lines, foot, is_rare, can_be_taken: card.can_be_taken_by(company) }
}
