//! Questions as plain values.

use super::computer::Level;
use super::melee::{EncounterState, OddsOf};
use super::next_orders::{OrdersFor, Position};
use super::party::{Contest, Fixtures, Sampling};
use super::story::MeleeStory;
use super::{Progress, Question};
use crate::rules::melee::{Encounter, Group, HouseRules, Melee};
use crate::rules::party::{BattleSettings, Team};
use crate::rules::{Seed, Side};

fn sent<Q: Question>(question: &Q) -> Q {
    serde_json::from_str(&serde_json::to_string(question).unwrap()).unwrap()
}

fn ambush() -> Encounter {
    let group = |fighters: &[&str]| Group::new(fighters.iter().map(|it| it.parse().unwrap()).collect()).unwrap();
    Encounter::new(group(&["Odda:8:2:2d6+6", "Finn:5:1:1"]), group(&["Troll:20:1:mr"]), HouseRules::default())
}

#[test]
fn a_question_is_the_same_after_being_sent_as_text() {
    let melee = Melee::from_seed(ambush(), Seed(3));
    let story =
        MeleeStory { states: vec![melee.state_after(0), melee.end()], encounter: melee.encounter, rounds_before: 0 };
    assert_eq!(sent(&story), story, "it has fallen fighters");

    let team: Team = serde_json::from_str(
        r#"{"name": "Solo", "characters": [{"name": "Snip", "type": "scissors", "max_health": 90, "dodge": 12.5, "crit": 20,
            "mitigation": 10, "healing": 0, "speed": 9, "armor": 2, "attacks": [{"name": "Cut", "type": "rock", "damage": 28}]}]}"#,
    )
    .unwrap();
    let contest =
        Contest { teams: [team.clone(), team], settings: BattleSettings::default(), sampling: Sampling::VERDICT };
    let league = Fixtures::new(contest.teams.clone().into(), contest.settings, [Level::Normal; 2]);
    assert!(sent(&contest) == contest && sent(&league) == league);
    let (matchup, state) = (contest.matchup(), contest.matchup().start());
    let orders = OrdersFor {
        position: Position::Classic(matchup, state),
        side: Side::First,
        levels: [Level::Hard; 2],
        seed: Seed(u64::MAX),
    };
    assert_eq!(sent(&orders).answer(&Progress::default()), orders.answer(&Progress::default()));
}

#[test]
fn a_side_of_a_size_that_cannot_be_is_not_read() {
    let mut question = serde_json::to_value(OddsOf(EncounterState::of(&ambush()))).unwrap();
    assert!(serde_json::from_value::<OddsOf>(question.clone()).is_ok());
    question["party"] = vec![question["party"][0].clone(); 13].into();
    assert!(serde_json::from_value::<OddsOf>(question).is_err());
}
