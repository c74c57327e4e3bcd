//! The Gauntlet's Adventure: three heroes cross a map, under a built-in rulebook. Start at [`Run`].

mod company;
mod content;
mod map;
mod offer;
mod record;
mod run;
#[cfg(test)]
pub mod tests;

pub use company::{Company, Gain, Hero};
pub use content::{Content, Rarity, Scene, StopKind};
pub use map::{Band, Place, Stop};
pub use offer::{Card, Offer};
pub use record::Record;
pub use run::{Fight, Phase, Run, Setup, Step};

use crate::rules::{Seed, Stream};

/// How many heroes a company has.
pub const HEROES: usize = 3;

/// The parts of a run that are drawn from its seed. Each has its own random stream, so no choice can shift another.
#[derive(Clone, Copy)]
enum Draw {
    Heroes,
    Events,
    Act(usize),
    Offer(Place),
    Battle(Place),
}

impl Draw {
    fn stream(self, seed: Seed) -> Stream {
        let of_place = |Place { act, row, lane }| (act * 1_000 + row * 10 + lane) as u64;
        // Classic's draws are all below 1,000.
        let number = match self {
            Self::Heroes => 1_000,
            Self::Events => 1_001,
            Self::Act(act) => 2_000 + act as u64,
            Self::Offer(place) => 100_000 + of_place(place),
            Self::Battle(place) => 200_000 + of_place(place),
        };
        Stream::of_draw(seed, number)
    }
}
