//! Saves each finished battle, and lists the latest.

use bevy::prelude::*;

use super::queue::{DataFolder, SaveQueue};
use crate::files::archive::{self, Archived};
use crate::files::replay::Replay;
use crate::game::battle::{BattleEnded, Hosted, Records, Replayed};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::tasks::{Task, Tasks, take_result};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecentBattles>()
        .add_observer(archive_battle)
        .add_systems(OnEnter(Screen::Roster), forget_list)
        .add_systems(Update, read_list.run_if(in_state(Screen::Roster)).in_set(GameSystems::Results));
}

/// The latest battles, read afresh on each visit to the Roster tab.
#[derive(Resource, Default)]
pub struct RecentBattles {
    battles: Option<Vec<Archived>>,
    reading: Option<Task<Vec<Archived>>>,
}

impl RecentBattles {
    /// Newest first; `None` while they are being read.
    pub fn list(&self) -> Option<&[Archived]> {
        self.battles.as_deref()
    }
}

/// A run or a tournament keeps its own battles, which would crowd out the rest.
type KeptElsewhere = Or<(With<Replayed>, With<Hosted>)>;

fn archive_battle(
    ended: On<BattleEnded>,
    records: Records,
    kept_elsewhere: Query<(), KeptElsewhere>,
    mut queue: ResMut<SaveQueue>,
) {
    if !kept_elsewhere.contains(ended.entity)
        && let Some(replay) = records.replay(ended.entity).filter(is_worth_keeping)
    {
        queue.push("battles", move |store, _| archive::add(store, &replay));
    }
}

/// A duel whose typed dice ran out is not over: it is kept once, when more dice have finished it.
fn is_worth_keeping(replay: &Replay) -> bool {
    match replay {
        Replay::Melee(melee) => {
            !melee.rounds.is_empty() && melee.end().outcome().is_some() && replay.check_size().is_ok()
        }
        Replay::Party(_) | Replay::Rulebook(_) => true,
    }
}

fn forget_list(mut recent: ResMut<RecentBattles>) {
    *recent = default();
}

fn read_list(mut recent: ResMut<RecentBattles>, queue: Res<SaveQueue>, folder: Res<DataFolder>, tasks: Res<Tasks>) {
    if recent.reading.is_some() {
        let battles = take_result(&mut recent.reading);
        // A failure has been reported, and leaves an empty list.
        recent.battles = battles.or(recent.reading.is_none().then(Vec::new));
    } else if recent.battles.is_none() && queue.is_idle() {
        let store = folder.0.clone();
        recent.reading = Some(tasks.start("listing the latest battles", move |_| archive::list(&store)));
    }
}
