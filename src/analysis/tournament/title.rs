//! Each entrant's chance of the title, by carrying the matches' odds up the bracket.

use super::MatchOdds;
use crate::analysis::Chance;
use crate::rules::tournament::{Named, Spot, Tournament};

impl MatchOdds {
    /// In order of seeding, given the results so far.
    pub fn title_chances(&self, tournament: &Tournament<impl Named>) -> Vec<Chance> {
        let bracket = tournament.bracket();
        let mut chances = vec![Chance::Impossible; self.len()];
        let battles = self.fewest_battles();
        for (entrant, share) in self.contenders(tournament, Spot::CHAMPION) {
            chances[entrant] =
                if bracket.champion().is_some() { Chance::Certain } else { Chance::from_tries(share, battles) };
        }
        chances
    }

    /// Each one's chance of the title before the first match.
    pub fn chances_at_the_draw(&self, tournament: &Tournament<impl Named>) -> Vec<Chance> {
        self.title_chances(&Tournament::new((**tournament.field()).clone(), tournament.seed()))
    }

    /// Everyone who can still come to hold a spot, with their chance of it.
    fn contenders(&self, tournament: &Tournament<impl Named>, spot: Spot) -> Vec<(usize, f64)> {
        if let Some(holder) = tournament.bracket().holder(spot) {
            return vec![(holder, 1.0)];
        }
        let draws = tournament.next_fixture().filter(|next| next.spot == spot).map_or(0, |next| next.earlier_draws);
        let beats = |entrant: usize, rival: usize| {
            self.through([entrant.min(rival), entrant.max(rival)], draws)[usize::from(entrant > rival)]
        };
        let [upper, lower] = spot.feeders().map(|feeder| self.contenders(tournament, feeder));
        let against = |half: &[(usize, f64)], rivals: &[(usize, f64)]| -> Vec<_> {
            let wins = |entrant| rivals.iter().map(|&(rival, is_there)| is_there * beats(entrant, rival)).sum::<f64>();
            half.iter().map(|&(entrant, is_there)| (entrant, is_there * wins(entrant))).collect()
        };
        [against(&upper, &lower), against(&lower, &upper)].concat()
    }
}
