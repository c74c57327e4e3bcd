//! The screens of the Classic road.

pub mod choice;
pub mod ending;
mod road;
