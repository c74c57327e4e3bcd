//! The real game with probes in it, for `benches/window.rs`.

mod adventure;
mod gauntlet;

use std::sync::Arc;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{ExitSystems, PresentMode};
use bevy::winit::WinitSettings;
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use cpu_time::{ProcessTime, ThreadTime};

use super::battle::{self, Control, Playback, PlaybackCommand};
use super::order::GameSystems;
use super::platform;
use super::stage::StageSystems;
use crate::analysis::Progress;
use crate::analysis::computer::{self, Level};
use crate::analysis::rulebook::Contest;
use crate::files::replay::Replay;
use crate::files::{built_in, rulebook};
use crate::rules::Seed;
use crate::rules::melee::{Encounter, Group, HouseRules, Melee};
use crate::rules::party::BattleSettings;
use crate::rules::rulebook::Selection;

const WARM_UP: Duration = Duration::from_secs(3);
const SPAN: Duration = Duration::from_secs(15);

/// Runs one scene (`empty`, `duel`, `melee`, `party`, `rulebook`, `adventure`, `gauntlet`, `idle` or `memory`)
/// and prints its numbers on a line.
pub fn measure(scene: &str) {
    let mut app = match scene {
        "empty" => {
            let mut app = App::new();
            app.add_plugins(platform::bare_window).insert_resource(WinitSettings::continuous());
            app
        }
        "duel" => watching(duel(1)),
        "melee" => watching(twelve_a_side(1)),
        "party" => watching(party(1)),
        "rulebook" => watching(eight_a_side()),
        _ => super::app(None),
    };
    let world = app.world_mut();
    for mut window in world.query::<&mut Window>().iter_mut(world) {
        window.present_mode = PresentMode::AutoNoVsync;
    }
    match scene {
        "adventure" => _ = app.add_plugins(adventure::plugin),
        "gauntlet" => _ = app.add_plugins(gauntlet::plugin),
        "idle" => _ = std::thread::spawn(idle),
        "memory" => _ = app.add_systems(Update, thousand_battles.before(GameSystems::Battles)),
        _ => time_frames(&mut app),
    }
    app.run();
}

/// The count, the median and the longest, in seconds, of each list.
fn print_waits<'a>(lists: impl IntoIterator<Item = &'a mut Vec<Duration>>) {
    for times in lists {
        times.sort();
        let seconds = |place: usize| times[place].as_secs_f64();
        print!("{} {} {} ", times.len(), seconds(times.len() / 2), seconds(times.len() - 1));
    }
    println!();
}

fn duel(seed: u64) -> Replay {
    let fighters = ["Conan:60:1:5", "Trogdar:60:1:5"].map(|text| text.parse().expect("valid fighters"));
    Replay::Melee(Melee::from_seed(Encounter::pair(fighters, HouseRules::default()), Seed(seed)))
}

fn twelve_a_side(seed: u64) -> Replay {
    let twelve =
        |text: &str| Group::of_kinds([(12, text.parse().expect("a valid fighter"))]).expect("twelve may fight");
    let encounter = Encounter::new(twelve("Knight:60:1:3d6+20"), twelve("Orc:38:0:mr"), HouseRules::default());
    Replay::Melee(Melee::from_seed(encounter, Seed(seed)))
}

fn party(seed: u64) -> Replay {
    let six = built_in::teams().iter().find(|team| team.characters.len() == 6).expect("a team of six");
    Replay::Party(Progress::unwatched(|progress| {
        computer::play([six.clone(), six.clone()], BattleSettings::default(), [Level::Normal; 2], Seed(seed), progress)
    }))
}

fn eight_a_side() -> Replay {
    let book = Arc::new(rulebook::built_in("console-rpg").expect("a built-in rulebook"));
    let line_ups =
        ["2xWarrior+2xArcher+2xWizard+2xPriest", "Ambush"].map(|team| book.line_up(team).expect("its teams"));
    let contest = Contest::from(Selection { book, line_ups }.matchup().expect("a small match-up"));
    Replay::Rulebook(Progress::unwatched(|progress| contest.fight([Level::Easy, Level::Script], Seed(1), progress)))
}

/// CPU time spent between the starts and stops, which must be on one thread.
#[derive(Resource, Default)]
struct Stopwatch {
    started: Duration,
    total: Duration,
}

/// Prints frames a second, and the milliseconds of each that are ours: all of `Update`, the panels, the stage and saving.
fn time_frames(app: &mut App) {
    let start = |world: &mut World| world.resource_mut::<Stopwatch>().started = ThreadTime::now().as_duration();
    let stop = |world: &mut World| {
        let mut watch = world.resource_mut::<Stopwatch>();
        let lap = ThreadTime::now().as_duration() - watch.started;
        watch.total += lap;
    };
    let count = |time: Res<Time<Real>>,
                 mut watch: ResMut<Stopwatch>,
                 mut frames: Local<u32>,
                 mut since: Local<Option<Instant>>| {
        if time.elapsed() < WARM_UP {
            (watch.total, *since) = (Duration::ZERO, Some(Instant::now()));
            return;
        }
        *frames += 1;
        if let Some(span) = since.map(|since| since.elapsed()).filter(|&span| span > SPAN) {
            println!("{} {}", f64::from(*frames) / span.as_secs_f64(), (watch.total / *frames).as_secs_f64() * 1e3);
            std::process::exit(0);
        }
    };
    app.init_resource::<Stopwatch>()
        .add_systems(RunFixedMainLoop, start.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
        .add_systems(SpawnScene, stop)
        .add_systems(EguiPrimaryContextPass, (start.before(platform::EguiLayout), stop.after(platform::EguiLayout)))
        .add_systems(
            PostUpdate,
            (
                start.after(EguiPostUpdateSet::EndPass).before(StageSystems::Clear),
                stop.after(StageSystems::LoadPictures).before(EguiPostUpdateSet::ProcessOutput),
            ),
        )
        .add_systems(
            Last,
            (start.after(ExitSystems).before(GameSystems::Closing), stop.after(GameSystems::Storage), count),
        );
}

/// Prints the percentage of a core used from 20 to 40 seconds after the start.
fn idle() {
    const WAIT: Duration = Duration::from_secs(20);
    std::thread::sleep(WAIT);
    let start = ProcessTime::now();
    std::thread::sleep(WAIT);
    println!("{}", 100.0 * start.elapsed().as_secs_f64() / WAIT.as_secs_f64());
    std::process::exit(0);
}

/// Skips through duels and party battles, ten of each in turn. Prints the megabytes held after every 250, then the peak.
fn thousand_battles(
    mut commands: Commands,
    battles: Query<Entity, With<Playback>>,
    mut controls: MessageWriter<Control>,
    mut frame: Local<u64>,
) {
    let (number, beat) = (*frame / 3, *frame % 3);
    *frame += 1;
    if beat > 0 {
        controls.write_batch(battles.iter().map(|battle| Control { battle, command: PlaybackCommand::Skip }));
        return;
    }
    if number > 0 && number % 250 == 0 {
        print!("{} ", megabytes("VmRSS:"));
    }
    if number == 1_000 {
        println!("{}", megabytes("VmHWM:"));
        std::process::exit(0);
    }
    let replay = if number % 20 < 10 { duel(number) } else { party(number) };
    battle::watch(&replay, &mut commands);
}

fn megabytes(field: &str) -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.trim().trim_end_matches(" kB").parse::<f64>().ok())
        .map_or(f64::NAN, |kilobytes| kilobytes / 1024.0)
}

fn watching(replay: Replay) -> App {
    let mut app = super::app(None);
    app.add_systems(Startup, move |mut commands: Commands| battle::watch(&replay, &mut commands));
    app
}
