use super::*;
use crate::rules::melee::HouseRules;
use crate::rules::{Outcome, Seed};

fn between(size: usize) -> Tournament {
    let fighters = (1..=size).map(|seed| format!("F{seed}:5:0:2").parse().unwrap()).collect();
    Tournament::new(Field::new(Entrants::Fighters(fighters, HouseRules::default())).unwrap(), Seed(1))
}

fn record(tournament: &mut Tournament, outcome: Outcome) {
    tournament.record(Bout { outcome, rounds: 1, orders: Vec::new() });
}

/// The seeds down the first column, with 0 for a bye.
fn first_round(size: usize) -> Vec<usize> {
    let bracket = between(size).bracket().clone();
    Spot::all_at(bracket.rounds()).map(|spot| bracket.holder(spot).map_or(0, |entrant| entrant + 1)).collect()
}

#[test]
fn a_bracket_is_built_by_doubling_and_the_top_seeds_get_the_byes() {
    assert_eq!(first_round(2), [1, 2]);
    assert_eq!(first_round(8), [1, 8, 4, 5, 2, 7, 3, 6]);
    assert_eq!(first_round(5), [1, 0, 4, 5, 2, 0, 3, 0]);
}

#[test]
fn every_size_ends_after_one_match_fewer_with_the_better_seed_always_first() {
    for size in 2..=Field::MOST {
        let mut tournament = between(size);
        while let Some(Fixture { pair: [first, second], .. }) = tournament.next_fixture() {
            assert!(first < second);
            record(&mut tournament, Outcome::Second);
        }
        let bracket = tournament.bracket();
        assert_eq!(tournament.matches().count(), size - 1);
        assert_eq!(
            (0..size).filter(|&entrant| !bracket.is_out(entrant)).collect::<Vec<_>>(),
            [bracket.champion().unwrap()]
        );
    }
}

#[test]
fn a_draw_is_fought_again_with_new_luck_and_whatever_is_not_won_goes_to_the_better_seed() {
    use Outcome::*;
    for (outcomes, champion) in
        [(&[Draw, Draw, Second][..], 1), (&[Draw, Draw, Draw], 0), (&[Stalemate], 0), (&[Draw, Undecided], 0)]
    {
        let (mut tournament, mut seeds) = (between(2), std::collections::HashSet::new());
        for &outcome in outcomes {
            assert!(seeds.insert(tournament.next_fixture().unwrap().seed));
            record(&mut tournament, outcome);
        }
        assert_eq!(tournament.bracket().champion(), Some(champion), "{outcomes:?}");
    }
}
