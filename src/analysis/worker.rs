//! Answering a question that has come as bytes, as a browser's worker does. `web/workers.js` is the other end.

use std::any::type_name;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use super::lockstep::Lockstep;
use super::progress::{Messenger, Part, decode, encode};
use super::{ByRules, Cancelled, Progress, Question};
use super::{gauntlet, matrix, melee, next_orders, odds, party, rulebook, story, tournament, tune};
use crate::rules::tournament::Field;

/// Something to be done for every kind of question.
pub trait Visitor {
    fn visit<Q: Question>(&mut self);
}

/// Visits every kind of question that the game asks.
pub fn each_question(visitor: &mut impl Visitor) {
    visitor.visit::<melee::OddsOf>();
    visitor.visit::<melee::QuickOddsOf>();
    visitor.visit::<melee::EstimateOf>();
    visitor.visit::<melee::EachRuleSwitched>();
    visitor.visit::<melee::build::Brief>();
    visitor.visit::<matrix::MatrixOf>();
    visitor.visit::<odds::DistributionsOf>();
    visitor.visit::<tune::OneMoreOfEachStat>();
    visitor.visit::<tune::Goal>();
    visitor.visit::<party::Contest>();
    visitor.visit::<party::FirstLook>();
    visitor.visit::<party::Strengths>();
    visitor.visit::<rulebook::OddsOf>();
    visitor.visit::<rulebook::QuickOddsOf>();
    visitor.visit::<rulebook::CurveOf>();
    visitor.visit::<rulebook::ExampleOf>();
    visitor.visit::<rulebook::KnockOutsOf>();
    visitor.visit::<rulebook::coach::AdviceOn>();
    visitor.visit::<ByRules<party::WorthOf, rulebook::WorthOf>>();
    visitor.visit::<ByRules<party::KnockOutsOf, rulebook::KnockOutsOf>>();
    visitor.visit::<ByRules<party::TeamGoal, rulebook::Goal>>();
    visitor.visit::<ByRules<party::Fixtures, rulebook::LeagueOf>>();
    visitor.visit::<ByRules<party::EvenOut, rulebook::EvenOut>>();
    visitor.visit::<gauntlet::CardChances>();
    visitor.visit::<gauntlet::Rehearsal>();
    visitor.visit::<gauntlet::ReviewOf>();
    visitor.visit::<gauntlet::adventure::Prospects>();
    visitor.visit::<next_orders::OrdersFor>();
    visitor.visit::<story::MeleeStory>();
    visitor.visit::<story::PartyStory>();
    visitor.visit::<story::RulebookStory>();
    visitor.visit::<Field>();
    visitor.visit::<tournament::UnwatchedBout>();
}

/// What a worker is asked.
pub struct Request {
    /// The name of the question's type.
    pub kind: String,
    pub question: Vec<u8>,
    pub role: Role,
}

/// How a worker shares a question with others.
pub enum Role {
    /// If there is work to [share out](Progress::share_out) it takes its part, as one of at most so many workers.
    Helps { place: usize, workers: usize },
    /// It goes on from all that they have handed in, joined in any order.
    Gathers(Vec<u8>),
    /// It comes to the same answer as the others, at the same time.
    InLockstep(Arc<Lockstep>),
}

/// What a worker says. Its last word is a part, an answer or a failure.
#[derive(Debug, PartialEq)]
pub enum Reply {
    /// From 0 to 1. The shares of the workers on one question add up.
    Progress(f32),
    Draft(Vec<u8>),
    /// There is work for this many workers.
    Needs(usize),
    Part(Vec<u8>),
    Answer(Vec<u8>),
    Failure(String),
}

/// Works on a request, and gives each of its replies to `send`.
pub fn serve(request: Request, send: fn(Reply)) {
    struct Server(Option<Request>, fn(Reply));
    impl Visitor for Server {
        fn visit<Q: Question>(&mut self) {
            if let Some(request) = self.0.take_if(|request| request.kind == type_name::<Q>()) {
                answer::<Q>(request, self.1);
            }
        }
    }
    let mut server = Server(Some(request), send);
    each_question(&mut server);
    if let Some(request) = server.0 {
        send(Reply::Failure(format!("the worker does not know {}", request.kind)));
    }
}

fn answer<Q: Question>(Request { question, role, .. }: Request, send: fn(Reply)) {
    let lockstep = if let Role::InLockstep(lockstep) = &role { Some(lockstep.clone()) } else { None };
    let state = Mutex::new(WorkerState { role: Some(role), share_told: 0.0 });
    let progress = Progress::in_a_worker(Worker::<Q> { state, send, question: PhantomData }, lockstep);
    match decode::<Q>(&question[..]).map(|question| question.answer(&progress)) {
        Ok(Ok(answer)) => send(Reply::Answer(encode(&answer))),
        // It has handed in its part.
        Ok(Err(Cancelled)) => {}
        Err(reason) => send(Reply::Failure(reason)),
    }
}

struct Worker<Q> {
    state: Mutex<WorkerState>,
    send: fn(Reply),
    question: PhantomData<Q>,
}

struct WorkerState {
    /// Only the first work that can be shared out is.
    role: Option<Role>,
    share_told: f32,
}

impl<Q: Question> Messenger for Worker<Q> {
    fn tell(&self, progress: &Progress) {
        const LEAST_CHANGE: f32 = 0.002;
        let (mut state, share) = (self.state.lock().unwrap_or_else(PoisonError::into_inner), progress.share());
        if (share - state.share_told).abs() >= LEAST_CHANGE {
            state.share_told = share;
            (self.send)(Reply::Progress(share));
        }
        if let Some(draft) = progress.take_draft::<Q::Answer>() {
            (self.send)(Reply::Draft(encode(&draft)));
        }
    }

    fn part_in(&self, count: usize) -> Part {
        match self.state.lock().unwrap_or_else(PoisonError::into_inner).role.take() {
            Some(Role::Helps { place, workers }) if workers.min(count) > 1 => {
                (self.send)(Reply::Needs(workers.min(count)));
                Part::Only((place..count).step_by(workers).collect())
            }
            Some(Role::Gathers(results)) => Part::Done(results),
            _ => Part::All,
        }
    }

    fn hand_in(&self, results: Vec<u8>) {
        (self.send)(Reply::Part(results));
    }
}

/// Has every question that a test of the game asks show that it would work in a browser too.
#[cfg(all(test, feature = "gui"))]
pub fn check_that_it_travels<Q: Question>(question: &Q, answer: &Q::Answer) {
    struct Names(Vec<&'static str>);
    impl Visitor for Names {
        fn visit<Q: Question>(&mut self) {
            self.0.push(type_name::<Q>());
        }
    }
    let (mut listed, name) = (Names(Vec::new()), type_name::<Q>());
    each_question(&mut listed);
    assert!(listed.0.contains(&name) || name.contains("::tests::"), "{name} is not in `each_question`");
    assert!(decode::<Q>(&encode(question)[..]).unwrap() == *question, "{name} changes on its way");
    assert!(encode(&decode::<Q::Answer>(&encode(answer)[..]).unwrap()) == encode(answer), "{name}'s answer changes");
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;
    use crate::files::{built_in, rulebook::built_in as built_in_rulebook};
    use crate::rules::melee::HouseRules;
    use crate::rules::tournament::Entrants;

    /// Serves it on a single thread, as a worker does.
    fn replies_to(request: Request) -> Vec<Reply> {
        thread_local!(static REPLIES: RefCell<Vec<Reply>> = RefCell::default());
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
            serve(request, |reply| REPLIES.with_borrow_mut(|replies| replies.push(reply)));
            REPLIES.take()
        })
    }

    fn replies<Q: Question>(question: &Q, role: Role) -> Vec<Reply> {
        replies_to(Request { kind: type_name::<Q>().to_owned(), question: encode(question), role })
    }

    /// Checks that each worker comes to the answer that threads give. Returns how many steps they shared.
    fn steps_in_lockstep<Q: Question>(question: Q, workers: usize) -> usize {
        assert!(Q::SUITS_LOCKSTEP);
        let expected = Reply::Answer(encode(&Progress::unwatched(|progress| question.answer(progress))));
        let channel = |_| {
            let (sender, receiver) = mpsc::channel::<Vec<u8>>();
            (sender, Mutex::new(receiver))
        };
        // By sender, and then by receiver.
        let channels: Arc<Vec<Vec<_>>> = Arc::new((0..workers).map(|_| (0..workers).map(channel).collect()).collect());
        let steps = Arc::new(Mutex::new(0));
        std::thread::scope(|scope| {
            for place in 0..workers {
                let (channels, steps, question, expected) = (channels.clone(), steps.clone(), &question, &expected);
                let exchange = move |message: Vec<u8>| {
                    *steps.lock().unwrap() += usize::from(place == 0);
                    let others = || (0..workers).filter(|&other| other != place);
                    others().for_each(|other| channels[place][other].0.send(message.clone()).unwrap());
                    let from =
                        |other: usize| channels[other][place].1.lock().unwrap().recv_timeout(Duration::from_secs(60));
                    others().flat_map(|other| from(other).expect("they are out of step")).collect()
                };
                let role = Role::InLockstep(Lockstep::new(place, workers, exchange).into());
                scope.spawn(move || assert!(replies(question, role).last() == Some(expected)));
            }
        });
        *steps.lock().unwrap()
    }

    #[test]
    fn workers_in_lockstep_give_the_verdicts_that_threads_do() {
        let teams = [0, 1].map(|place| built_in::teams()[place].clone());
        let contest = party::Contest { teams, settings: Default::default(), sampling: party::Sampling::VERDICT };
        // They find its tactics in the cache, so they share only agreeing on that, the pilot and the battles.
        assert_eq!(steps_in_lockstep(contest, 3), 3);

        let book = Arc::new(built_in_rulebook("console-rpg").unwrap());
        let line_ups = [0, 1].map(|place| book.teams[place].clone());
        let selection = crate::rules::rulebook::Selection { book, line_ups };
        let levels = [Some(crate::analysis::computer::Level::Tactical); 2];
        assert!(steps_in_lockstep(rulebook::OddsOf::new(selection, levels), 2) > 140);
    }

    /// Asks as the page does, and checks that the answer is the one that a thread gives.
    fn is_shared_out<Q: Question>(question: Q, workers: usize) -> bool {
        let help = |place| replies(&question, Role::Helps { place, workers });
        let mut last = help(0);
        let needed = last.iter().find_map(|it| if let Reply::Needs(needed) = it { Some(*needed) } else { None });
        if let Some(needed) = needed {
            let part = |reply| if let Reply::Part(part) = reply { part } else { Vec::new() };
            last = replies(&question, Role::Gathers((1..needed).flat_map(help).chain(last).flat_map(part).collect()));
        }
        let Some(Reply::Answer(answer)) = last.last() else { panic!("{:?}", last.last()) };
        let arrived: Q::Answer = decode(&answer[..]).unwrap();
        assert!(encode(&arrived) == encode(&Progress::unwatched(|progress| question.answer(progress))));
        needed.is_some()
    }

    #[test]
    fn workers_give_the_answers_that_threads_do_however_many_share_the_work() {
        let fighters = Entrants::Fighters(built_in::fighters()[..5].to_vec(), HouseRules::default());
        let field = Field::new(fighters).unwrap();
        assert_eq!([1, 3, 64].map(|workers| is_shared_out(field.clone(), workers)), [false, true, true]);

        let book = Arc::new(built_in_rulebook("console-rpg").unwrap());
        let levels = [Some(crate::analysis::computer::Level::Script); 2];
        let (party, enemies) = (book.teams[0].clone(), book.teams[1..3].to_vec());
        let line_ups = [party.clone(), enemies[0].clone()];
        let selection = crate::rules::rulebook::Selection { book: book.clone(), line_ups };
        assert!(!is_shared_out(rulebook::QuickOddsOf(rulebook::OddsOf::new(selection, levels)), 2));
        let axis = rulebook::Axis::Level(crate::rules::Side::First);
        assert!(is_shared_out(rulebook::CurveOf { book, party, enemies, axis, values: vec![1.0, 9.0], levels }, 2));

        let unknown = Request { kind: "Riddle".to_owned(), question: Vec::new(), role: Role::Gathers(Vec::new()) };
        assert_eq!(replies_to(unknown), [Reply::Failure("the worker does not know Riddle".to_owned())]);
    }
}
