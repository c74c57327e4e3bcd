//! Who meets whom. An entrant is its place in the seeding, counted from 0.

/// A line of the bracket. The champion's is number 1, and the winner of 2n and 2n + 1 goes to n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub struct Spot(usize);

impl Spot {
    pub const CHAMPION: Self = Self(1);

    pub fn number(self) -> usize {
        self.0
    }

    /// How many wins it is from the title.
    pub fn depth(self) -> usize {
        self.0.ilog2() as usize
    }

    /// Its place from the top among the spots of its depth.
    pub fn row(self) -> usize {
        self.0 - (1 << self.depth())
    }

    /// Where its holder goes by winning.
    pub fn next(self) -> Option<Self> {
        (self != Self::CHAMPION).then_some(Self(self.0 / 2))
    }

    /// The two spots whose holders meet for this one.
    pub fn feeders(self) -> [Self; 2] {
        [Self(2 * self.0), Self(2 * self.0 + 1)]
    }

    /// Every spot this many wins from the title, from the top.
    pub fn all_at(depth: usize) -> impl Iterator<Item = Self> {
        (1 << depth..2 << depth).map(Self)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bracket {
    /// By spot number. In the first round, `None` is a bye.
    holders: Vec<Option<usize>>,
}

impl Bracket {
    /// The bracket for two or more entrants, with those who have a bye already through.
    pub(super) fn new(entrants: usize) -> Self {
        let mut order = vec![0];
        while order.len() < entrants {
            let last = 2 * order.len() - 1;
            order = order.into_iter().flat_map(|entrant| [entrant, last - entrant]).collect();
        }
        let first_round = order.iter().map(|&entrant| (entrant < entrants).then_some(entrant));
        let mut bracket = Self { holders: vec![None; order.len()].into_iter().chain(first_round).collect() };
        for spot in Spot::all_at(bracket.rounds() - 1) {
            if let [Some(entrant), None] = spot.feeders().map(|feeder| bracket.holder(feeder)) {
                bracket.advance(spot, entrant);
            }
        }
        bracket
    }

    /// It is also the depth of the spots that the entrants start on.
    pub fn rounds(&self) -> usize {
        self.holders.len().ilog2() as usize - 1
    }

    /// The round, counted from 0, in which a spot is played for.
    pub fn round_of(&self, spot: Spot) -> usize {
        self.rounds().saturating_sub(spot.depth() + 1)
    }

    pub fn holder(&self, spot: Spot) -> Option<usize> {
        self.holders.get(spot.0).copied().flatten()
    }

    pub fn champion(&self) -> Option<usize> {
        self.holder(Spot::CHAMPION)
    }

    /// The two who meet for a spot, the better seed first, once both are known.
    pub fn pair(&self, spot: Spot) -> Option<[usize; 2]> {
        let [one, other] = spot.feeders().map(|feeder| self.holder(feeder));
        Some([one?.min(other?), one?.max(other?)])
    }

    /// The spot that is played for next: round by round, from the top.
    pub fn next_spot(&self) -> Option<Spot> {
        (0..self.rounds()).rev().flat_map(Spot::all_at).find(|&spot| self.holder(spot).is_none())
    }

    /// The furthest that an entrant has got.
    pub fn spot_of(&self, entrant: usize) -> Option<Spot> {
        self.holders.iter().position(|&holder| holder == Some(entrant)).map(Spot)
    }

    pub fn is_out(&self, entrant: usize) -> bool {
        self.spot_of(entrant).and_then(Spot::next).is_some_and(|next| self.holder(next).is_some())
    }

    pub(super) fn advance(&mut self, spot: Spot, entrant: usize) {
        self.holders[spot.0] = Some(entrant);
    }
}
