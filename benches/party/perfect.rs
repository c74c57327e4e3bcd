//! Perfect play in a small battle, by backward induction. It shares no code with the game.
//!
//! Each round's secret orders are a matrix game, solved by the simplex method.

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

const TYPES: [&str; 3] = ["rock", "paper", "scissors"];
const FIRST_EXHAUSTED_ROUND: u32 = 31;
/// Exhaustion ends every battle by round 36, and nobody has over 16 health.
const ROUNDS: usize = 37;
const HEALTHS: usize = 17;

/// A character with one attack. Chances are whole percentages.
#[derive(Clone, Copy)]
struct Character {
    kind: usize,
    health: u32,
    dodge: u32,
    crit: u32,
    mitigation: u32,
    healing: u32,
    speed: u32,
    attack_kind: usize,
    damage: u32,
}

/// Two against two, no two of the same speed: the first side's characters, then the second's.
pub struct Case([Character; 4]);

type Health = [u32; 4];

impl Case {
    /// Reads two sheets as [`Self::sheet`] writes them.
    pub fn read(sheets: [&str; 2]) -> Self {
        let character = |row: &str| {
            let cells: Vec<_> = row.split(',').collect();
            let number = |column: usize| cells[column].trim_end_matches('%').parse().expect("a number");
            let kind = |column: usize| TYPES.iter().position(|&kind| kind == cells[column]).expect("a type");
            let [health, dodge, crit, mitigation, healing, speed, damage] = [2, 3, 4, 5, 6, 7, 10].map(number);
            Character { kind: kind(1), health, dodge, crit, mitigation, healing, speed, attack_kind: kind(9), damage }
        };
        let all: Vec<_> = sheets.iter().flat_map(|sheet| sheet.lines().skip(1)).map(character).collect();
        Self([all[0], all[1], all[2], all[3]])
    }

    /// A new case, from the same ranges as the recorded ones: each side has at most one healer.
    pub fn random(random: &mut ChaCha8Rng) -> Self {
        let mut speeds: Vec<u32> = (1..=9).collect();
        let healers = [0, 2].map(|first| first + random.random_range(0..2));
        Self(std::array::from_fn(|who| {
            let mut one_of = |values: &[u32]| values[random.random_range(0..values.len())];
            Character {
                dodge: one_of(&[0, 10, 20, 35]),
                crit: one_of(&[0, 10, 25, 40]),
                mitigation: one_of(&[0, 0, 20, 40]),
                healing: if healers.contains(&who) { one_of(&[0, 4, 7]) } else { 0 },
                kind: random.random_range(0..3),
                attack_kind: random.random_range(0..3),
                health: random.random_range(6..=16),
                damage: random.random_range(3..=8),
                speed: speeds.swap_remove(random.random_range(0..speeds.len())),
            }
        }))
    }

    /// One side, 0 or 1, as CSV.
    pub fn sheet(&self, side: usize) -> String {
        let row = |it: &Character| {
            let Character { health, dodge, crit, mitigation, healing, speed, damage, .. } = it;
            let (kind, attack_kind) = (TYPES[it.kind], TYPES[it.attack_kind]);
            format!(
                "S{speed},{kind},{health},{dodge}%,{crit}%,{mitigation}%,{healing},{speed},Strike,{attack_kind},{damage}\n"
            )
        };
        let rows: String = self.0[2 * side..][..2].iter().map(row).collect();
        format!("Name,Type,HP,Dodge,Crit,Mitigation,Healing,Speed,Attack 1,Attack 1 Type,Attack 1 Damage\n{rows}")
    }

    /// The first side's score, with a draw as a half.
    pub fn score(&self) -> f64 {
        let mut by_speed = [0, 1, 2, 3];
        by_speed.sort_by_key(|&who| std::cmp::Reverse(self.0[who].speed));
        Solver { all: self.0, by_speed, known: vec![None; HEALTHS.pow(4) * ROUNDS] }
            .before_round(self.0.map(|it| it.health), 1)
    }
}

struct Solver {
    all: [Character; 4],
    by_speed: [usize; 4],
    /// The score before each round, for each set of healths.
    known: Vec<Option<f64>>,
}

fn result(health: Health) -> Option<f64> {
    match (health[0] + health[1], health[2] + health[3]) {
        (0, 0) => Some(0.5),
        (_, 0) => Some(1.0),
        (0, _) => Some(0.0),
        _ => None,
    }
}

impl Solver {
    fn before_round(&mut self, health: Health, round: u32) -> f64 {
        let place = health.iter().fold(round as usize, |place, &health| place * HEALTHS + health as usize);
        if let Some(score) = result(health).or_else(|| self.known[place]) {
            return score;
        }
        let [rows, columns] = [0, 2].map(|first| self.orders(health, round, first));
        let mut row =
            |&[a, b]: &[usize; 2]| columns.iter().map(|&[c, d]| self.play(health, round, [a, b, c, d], 0)).collect();
        let score = game_value(rows.iter().map(&mut row).collect());
        self.known[place] = Some(score);
        score
    }

    /// Each pair of targets for the characters `first` and `first + 1`. Aiming at an ally is a Heal.
    fn orders(&self, health: Health, round: u32, first: usize) -> Vec<[usize; 2]> {
        let targets = |actor: usize| {
            let heals = self.all[actor].healing > 0 && round < FIRST_EXHAUSTED_ROUND;
            let legal = (0..4).filter(move |&target| health[target] > 0 && (heals || target / 2 != actor / 2));
            legal.take(if health[actor] > 0 { 4 } else { 1 })
        };
        targets(first).flat_map(|one| targets(first + 1).map(move |other| [one, other])).collect()
    }

    fn play(&mut self, mut health: Health, round: u32, targets: [usize; 4], turn: usize) -> f64 {
        if let Some(score) = result(health) {
            return score;
        }
        let Some(&actor) = self.by_speed.get(turn) else {
            let percent = 5 * (round + 1).saturating_sub(FIRST_EXHAUSTED_ROUND);
            let tired = |who: usize| health[who].saturating_sub((self.all[who].health * percent).div_ceil(100));
            return self.before_round(std::array::from_fn(tired), round + 1);
        };
        let target = if health[targets[actor]] > 0 { targets[actor] } else { targets[actor] ^ 1 };
        let (own, other) = (self.all[actor], self.all[target]);
        if health[actor] == 0 {
            return self.play(health, round, targets, turn + 1);
        }
        if target / 2 == actor / 2 {
            health[target] = (health[target] + own.healing).min(other.health);
            return self.play(health, round, targets, turn + 1);
        }
        let tenths = [10, 12, 8][(3 + own.attack_kind - other.kind) % 3];
        let landings = [100 * other.dodge, (100 - other.dodge) * (100 - own.crit), (100 - other.dodge) * own.crit];
        let mut score = 0.0;
        for (chance, times) in landings.into_iter().zip(0..).filter(|&(chance, _)| chance > 0) {
            let mut after = health;
            after[target] =
                health[target].saturating_sub((own.damage * tenths * times * (100 - other.mitigation) + 500) / 1_000);
            score += f64::from(chance) / 1e4 * self.play(after, round, targets, turn + 1);
        }
        score
    }
}

/// The value of a zero-sum game to the player who picks the row. Payoffs are from 0 to 1.
fn game_value(payoffs: Vec<Vec<f64>>) -> f64 {
    let (height, width) = (payoffs.len(), payoffs[0].len());
    // Adding 1 makes every payoff positive, as this form of the method needs.
    let mut tableau: Vec<Vec<f64>> =
        payoffs.iter().map(|row| row.iter().map(|payoff| payoff + 1.0).chain([1.0]).collect()).collect();
    tableau.push(std::iter::repeat_n(-1.0, width).chain([0.0]).collect());
    // Tiny, unequal nudges break the ties on which the method could go round in circles.
    tableau.iter_mut().take(height).zip(0..).for_each(|(row, index)| row[width] += 1e-9 * f64::from(index).sqrt());
    let steepest = |costs: &[f64]| (0..width).min_by(|&one, &other| costs[one].total_cmp(&costs[other]));
    while let Some(column) = steepest(&tableau[height]).filter(|&column| tableau[height][column] < -1e-7) {
        let ratio = |row: usize| tableau[row][width] / tableau[row][column];
        let candidates = (0..height).filter(|&row| tableau[row][column] > 1e-8);
        let Some(row) = candidates.min_by(|&one, &other| ratio(one).total_cmp(&ratio(other))) else { break };
        let pivot = std::mem::replace(&mut tableau[row][column], 1.0);
        tableau[row].iter_mut().for_each(|cell| *cell /= pivot);
        let pivot_row = tableau[row].clone();
        for (_, cells) in tableau.iter_mut().enumerate().filter(|&(other, _)| other != row) {
            let factor = std::mem::take(&mut cells[column]);
            cells.iter_mut().zip(&pivot_row).for_each(|(cell, pivot_cell)| *cell -= factor * pivot_cell);
        }
    }
    1.0 / tableau[height][width] - 1.0
}
