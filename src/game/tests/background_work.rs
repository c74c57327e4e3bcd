//! Tasks and calculations.

use std::sync::mpsc;

use super::{FRAME, Watch, game};
use crate::analysis::{Cancelled, Progress, Question};
use crate::game::notices::Notices;
use crate::game::tasks::calculation::{self, Calculation, Status};
use crate::game::tasks::{Tasks, take_result};

#[test]
fn a_finished_task_wakes_the_window_with_its_result_ready() {
    let mut game = game(FRAME);
    let (wake, woken) = mpsc::channel();
    let mut tasks = game.world_mut().resource_mut::<Tasks>();
    tasks.wake_with(move || wake.send(()).unwrap());
    let mut task = Some(tasks.start("adding", |_| 2 + 2));
    woken.recv().unwrap();
    assert_eq!(take_result(&mut task), Some(4));
}

#[test]
fn dropping_a_task_stops_its_work() {
    let game = game(FRAME);
    let ((dropped, was_dropped), (report, reported)) = (mpsc::channel(), mpsc::channel());
    let task = game.world().resource::<Tasks>().start("waiting", move |progress| {
        was_dropped.recv().unwrap();
        report.send(progress.check()).unwrap();
    });
    drop(task);
    dropped.send(()).unwrap();
    assert_eq!(reported.recv().unwrap(), Err(Cancelled));
}

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct SixDividedBy(u32);

impl Question for SixDividedBy {
    type Answer = u32;
    const DOING: &'static str = "dividing";

    fn answer(&self, _: &Progress) -> Result<u32, Cancelled> {
        Ok(6 / self.0)
    }
}

#[test]
fn a_workers_panic_becomes_a_message_and_the_next_question_is_answered() {
    let mut game = game(FRAME);
    game.add_plugins(calculation::plugin::<SixDividedBy>);
    let mut outcome = |divisor| {
        loop {
            match game.world_mut().resource_mut::<Calculation<SixDividedBy>>().ask(SixDividedBy(divisor)) {
                Status::Answered(asked, &answer) if asked.0 == divisor => return Some(answer),
                Status::Stopped => return None,
                _ => {}
            }
            game.update();
        }
    };
    assert_eq!([outcome(2), outcome(0), outcome(3)], [Some(3), None, Some(2)]);
    game.run_until(|game| !game.world().resource::<Notices>().problems().is_empty());
    assert_eq!(
        game.world().resource::<Notices>().problems(),
        ["Ironroll failed while dividing: attempt to divide by zero"]
    );
}

#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct Endless;

impl Question for Endless {
    type Answer = ();
    const DOING: &'static str = "waiting";

    fn answer(&self, progress: &Progress) -> Result<(), Cancelled> {
        loop {
            progress.check()?;
            std::thread::sleep(FRAME);
        }
    }
}

#[test]
fn work_stops_when_it_is_no_longer_asked_for_and_starts_again_when_it_is() {
    let mut game = game(FRAME);
    game.add_plugins(calculation::plugin::<Endless>);
    for _ in 0..2 {
        for _ in 0..3 {
            assert!(matches!(game.world_mut().resource_mut::<Calculation<Endless>>().ask(Endless), Status::Working(_)));
            game.update();
            assert!(game.world().resource::<Tasks>().is_busy());
        }
        game.run_until(|game| !game.world().resource::<Tasks>().is_busy());
    }
}
