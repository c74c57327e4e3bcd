//! Ironroll: a combat sandbox. Alone it opens the window; with a subcommand it stays in the terminal.
//!
//! # The endless battle
//!
//! In a duel the loser of a round takes the gap between the two attacks, less armor. Dice can only
//! open a gap so wide, so once both armors reach it nobody can be hurt and the duel never ends. Just
//! short of that it is merely enormous: two CR 10, 5-dice fighters in armor 24 average 43 million
//! rounds. Five house rules, which combine freely, each break the deadlock:
//!
//! - `fatigue` (on by default): from the fifth bloodless round in a row, both armors are halved
//!   each round. It ends every duel, yet hardly ever touches an ordinary one.
//! - `critical`: every 6 rolled takes 1 CR from the opponent, whatever the armor.
//! - `min-damage`: the loser of a round always takes at least 1 damage.
//! - `armor-wear`: the loser of a round loses 1 armor, so any armor is gone in the end.
//! - `rage`: every third round both fighters gain a die, so the possible gap keeps growing.
//!
//! With none of them, a duel that cannot end is declared a stalemate instead of being fought.
//! A sixth rule, `shrinking-dice`, is for monsters and breaks no deadlock.
//! `src/rules/melee/state.rs` follows one round step by step.

fn main() -> std::process::ExitCode {
    ironroll::run_program()
}
