//! What the map and the offers have in common: the strip under them, and the tools over them.

use super::{coach, supplies};
use crate::game::art::rig::figure_in;
use crate::game::art::{Prop, looks};
use crate::game::modes::gauntlet::Coach;
use crate::game::panels::gauntlet::companies::{self, Standing};
use crate::game::panels::gauntlet::overlay::{self, Opened};
use crate::game::panels::prelude::*;
use crate::report::gauntlet::adventure as words;
use crate::rules::gauntlet::adventure::{Company, Hero, Place, Run};
use crate::rules::rulebook::{MAX_HEALTH, Member, Rulebook};

/// The sign of a character's type.
pub fn sign_of(book: &Rulebook, member: &Member) -> Option<Prop> {
    looks::of_type(&book.names.types[*member.types.first()?]).prop
}

/// `health` is `None` for one who is unhurt.
fn standing(run: &Run, member: &Member, side: Side, health: Option<u32>) -> Standing {
    let book = &run.content.book;
    let [max_health, speed] = [MAX_HEALTH, run.content.stat("speed")].map(|stat| member.stat(book, stat) as u32);
    Standing {
        name: member.name.to_string(),
        figure: figure_in(book, member),
        sign: sign_of(book, member),
        health: health.unwrap_or(max_health),
        max_health,
        numbers: None,
        tip: format!("Speed {speed}. {}", words::member(book, member, side)),
    }
}

/// What the right end of the strip has.
pub enum Beside {
    Stop(Place),
    /// What the words on a card mean.
    Terms(Vec<String>),
    /// The coach's word on the fight just won, or else the act's boss.
    Usual,
}

pub fn show(ui: &mut Ui, run: &Run, company: &Company, beside: Beside, coach: &Coach, opened: &mut Opened) {
    let (content, members) = (run.content, company.members(run.content));
    let hero = |(member, hero): (&Member, &Hero)| standing(run, member, Side::First, Some(hero.health));
    let heroes: Vec<_> = members.iter().zip(&company.heroes).map(hero).collect();
    let just_won = run.fights.iter().rposition(|fight| Some(&fight.place) == run.path.last());
    let (title, place) = match beside {
        Beside::Terms(_) => (Some("On this card"), None),
        Beside::Usual if just_won.is_some() => (Some("The coach"), None),
        Beside::Usual => (None, Some(run.boss_of(run.act()))),
        Beside::Stop(place) => (None, Some(place)),
    };
    let stop = place.map(|place| run.stop(place));
    let title = stop.map_or(title.unwrap_or_default().to_owned(), |stop| words::stop(content, stop));
    let band = stop
        .and_then(|stop| stop.band)
        .map(|band| content.book.team(&band.line_up(content, run.setup.difficulty), None));
    let enemies: Vec<_> =
        band.iter().flat_map(|team| &team.members).map(|it| standing(run, it, Side::Second, None)).collect();
    companies::strip(ui, ["Your company", &title], |ui| {
        // The room of three characters.
        const SIDE_WIDTH: f32 = 366.0;
        let promise = place.map_or(" ", |place| words::promise(run, place));
        row_from_right(ui, |ui| one_line(ui, small(promise, palette::ACCENT)));
        companies::members(ui, [&heroes, &enemies]);
        let room = ui.available_rect_before_wrap();
        let (middle, right) = room
            .with_min_x(room.left() + SIDE_WIDTH)
            .split_left_right_at_x(room.right() - SIDE_WIDTH.max(0.36 * room.width()));
        supplies::show(&mut part(ui, "supplies", middle, Align::Min), content, company);
        let mut ui = part(ui, "beside", right, Align::Max);
        Density::List.apply(&mut ui);
        match (beside, just_won) {
            (Beside::Terms(terms), _) => terms.into_iter().for_each(|term| _ = ui.label(term)),
            (Beside::Usual, Some(fight)) => coach::summary(&mut ui, run, coach, fight..fight + 1, opened),
            _ => {}
        }
    });
}

/// The top corners of `room`.
pub fn corners(ui: &mut Ui, room: Rect, run: &Run, opened: &mut Opened) {
    let Opened { giving_up, odds, journal, .. } = opened;
    let tools = |ui: &mut Ui| {
        if link(ui, "Journal", "Journal").on_hover_text("All that you have met. Key: J").clicked()
            || pressed(ui, Key::J)
        {
            *journal = Some(run.act());
        }
        switch(ui, odds, "Odds").on_hover_text(super::odds::EXPLANATION);
        *odds ^= pressed(ui, Key::O);
    };
    *giving_up |= overlay::corners(ui, room, (run.setup.difficulty, run.setup.seed), !run.fights.is_empty(), tools);
}
