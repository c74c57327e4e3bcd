//! Tests through the public library and the built program. They share one binary, because each links Bevy.

mod duel_command;
mod duel_rules;
mod gauntlet_command;
mod melee_command;
mod melee_rules;
mod odds;
mod party_command;
mod party_lab;
#[cfg(all(feature = "gui", target_os = "linux"))]
mod real_window;
mod released;
mod replay_command;
mod roster_command;
mod rpg_maker_command;
mod rulebook_cases;
mod rulebook_command;
mod sheet_command;
mod support;
mod tournament_command;
