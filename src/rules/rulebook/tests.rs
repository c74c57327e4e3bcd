//! A small battle for each ruling that the shared cases leave open, and the formulas' arithmetic.

use std::convert::Infallible;
use std::sync::Arc;

use super::*;
use crate::files::rulebook::parse;
use crate::rules::{Outcome, Seed, Side};

pub fn book(body: &str) -> Arc<Rulebook> {
    Arc::new(parse(&format!("format = 1\nname = \"Test\"\n{body}"), "test").unwrap())
}

pub fn matchup(book: &Arc<Rulebook>, teams: [&str; 2]) -> Matchup {
    Matchup::new(book, teams.map(|team| book.team(&book.line_up(team).unwrap(), None))).unwrap()
}

fn first(index: usize) -> PackedSlot {
    PackedSlot::new(Side::First, index)
}

fn second(index: usize) -> PackedSlot {
    PackedSlot::new(Side::Second, index)
}

/// A battle in which the tests give the orders.
struct Table {
    battle: Battle,
    luck: SeededLuck,
}

impl Table {
    fn new(body: &str, teams: [&str; 2]) -> Self {
        let mut luck = SeededLuck::new(Seed(1));
        Self { battle: Battle::start(Arc::new(matchup(&book(body), teams)), None, &mut luck), luck }
    }

    /// Plays a round of these orders, each a character, a skill and perhaps a target.
    fn play(&mut self, given: &[(PackedSlot, u8, Option<PackedSlot>)]) -> Vec<Event> {
        let Ok(round) = self.battle.play_round(&mut self.luck, |_, orders| {
            given.iter().for_each(|&(actor, skill, target)| orders[actor].push(Order { skill, target }));
            Ok::<_, Infallible>(())
        });
        round.happenings.iter().map(|happening| happening.event).collect()
    }

    fn health(&self) -> &[f64] {
        &self.battle.rounds.last().unwrap().health
    }

    fn pool(&self, slot: PackedSlot, pool: usize) -> f64 {
        self.battle.matchup.pool(&self.battle.state, slot, pool)
    }

    fn statuses(&self, slot: PackedSlot) -> Vec<(&str, f64)> {
        let (matchup, state) = (&self.battle.matchup, &self.battle.state);
        matchup.held(state, slot).map(|it| (matchup.status_name(it), matchup.stacks(state, slot, it))).collect()
    }

    fn warnings(&self) -> String {
        self.battle.matchup.book.warnings().collect::<Vec<_>>().join("\n")
    }
}

/// The values of a strike's steps, and any warnings.
fn steps(formula: &str) -> (Vec<f64>, String) {
    let body = format!(
        "[stats]\natk = 7\n[formulas]\nattack = '''{formula}'''\n[skills]\nHit = {{ power = 3 }}\n[characters]\nA = {{ max_health = 9, skills = ['Hit'] }}"
    );
    let mut table = Table::new(&body, ["A", "A"]);
    table.play(&[(first(0), 0, None)]);
    (table.battle.rounds[0].happenings[1].steps.clone(), table.warnings())
}

#[test]
fn operators_have_javascripts_precedence() {
    for (formula, value) in [
        ("one + 2 * 3 ** 2", 19.0),
        ("(one + 1) ** 3 ** 2", 512.0),
        ("2 ** -one", 0.5),
        ("10 - one - 3", 6.0),
        ("(one - 8) % 4", -3.0),
        ("one < 2 == 1", 1.0),
        ("!one && 1 || 5", 1.0),
        ("!one + 1", 1.0),
        ("!one ? 1 : !one ? 2 : 3", 3.0),
        ("round(-2.5 * one) + round(2.5 * one) + floor(-one / 2) + ceil(one / 5)", 1.0),
        ("clamp(15 * one, 0, 10) + min(4, 2 * one, 3) + max(one, 2) + abs(-one) + sqrt(9 * one)", 18.0),
        ("A.ATK + power + rounds + b.allies + b.fallen", 11.0),
        ("(one +\n 2)\n * 3 # a comment", 9.0),
    ] {
        // The first is worked out beforehand, and the second only in battle.
        for one in ["1", "rounds + 1"] {
            assert_eq!(steps(&format!("one = {one}; {formula}")), (vec![1.0, value], String::new()), "{formula}");
        }
    }
}

#[test]
fn rounding_is_the_floor_of_a_half_more() {
    for value in [-2.5, -0.5, -0.4, 0.0, 0.49999999999999994, 0.5, 13.5, 1e15 - 0.5, -1e15, 4.6e15, 1e300] {
        assert_eq!(formula::round(value), (value + 0.5_f64).floor(), "{value}");
    }
}

#[test]
fn the_quick_floor_ceiling_and_remainder_are_the_usual_ones() {
    for value in [-2.5, -0.3, 0.0, 0.3, 7.0, 7.5, 4_294_967_297.0, 1e15 + 0.5_f64] {
        let formula = format!("x = rounds + {value}; y = floor(x); z = ceil(x); x % 3");
        assert_eq!(steps(&formula).0, [value, value.floor(), value.ceil(), value % 3.0]);
    }
}

#[test]
fn a_long_sum_is_not_nested() {
    assert_eq!(steps(&format!("rounds{}", "+1".repeat(1_990))).0, [1_990.0]);
}

#[test]
fn a_step_that_is_not_finite_counts_as_0_and_is_told() {
    let (values, warning) = steps("ratio = max(1, 0 / rounds); amount = ratio + 2");
    assert_eq!(values, [0.0, 2.0]);
    assert!(warning.contains("formulas.attack (line 6): the step ratio was not a finite number"), "{warning}");
    assert_eq!(steps("rounds > 0 && 1 / rounds > 0 ? 1 / rounds : 4"), (vec![4.0], String::new()));
}

#[test]
fn only_the_side_that_is_needed_rolls_and_power_rolls_at_each_mention() {
    let body = "[formulas]\nattack = 'x = rounds ? d4 : 0; y = rounds && d4; amount = power + power'\n\
                [battle]\nties = 'line-up'\n[skills]\nHit = { power = '2d6' }\n[characters]\nA = { max_health = 99, skills = ['Hit'] }";
    let mut table = Table::new(body, ["A", "A"]);
    table.play(&[(first(0), 0, None)]);
    let rolls = &table.battle.rounds[0].rolls;
    assert_eq!((rolls.len(), table.health()[1]), (4, 99.0 - f64::from(rolls.iter().sum::<u32>())));
}

#[test]
fn values_past_a_limit_are_held_to_it_and_told() {
    let body = "[skills]\nHit = { power = 'dice(2000 + rounds, 1)', times = '50 * 3' }\n\
                [characters]\nA = { max_health = 999999, actions = '3 + 3', skills = ['Hit'] }";
    let mut table = Table::new(body, ["A", "A"]);
    table.play(&[(first(0), 0, None); 6]);
    assert_eq!(table.health()[1], 999_999.0 - 4.0 * 100.0 * 1_000.0);
    for limit in ["limit of 1,000", "limit of 100", "limit of 4"] {
        assert!(table.warnings().contains(limit), "{}", table.warnings());
    }
}

const FIGHTERS: &str = r#"
    [pools]
    mp = {}
    [statuses]
    Up = { stacks = 3, opposite = "Down", rounds = 2 }
    Down = { stacks = 3, opposite = "Up" }
    Stance = { voluntary = true }
    Stunned = { rounds = 1, control = "skip" }
    [skills]
    Hit = { power = 10 }
    Heal = { power = 5, target = "ally", cost = { mp = 2 } }
    Raise = { power = 3, target = "fallen ally", uses = 1 }
    Bleed = { power = 1, cost = { health = 9 }, cooldown = 1 }
    Boost = { target = "self", effects = [{ give = "Up", stacks = 2 }, { give = "Stance" }] }
    Curse = { effects = [{ give = "Down", stacks = 3 }] }
    Stun = { effects = [{ give = "Stunned" }] }
    Potion = { power = 1, target = "self" }
    [characters]
    Fast = { max_health = 10, max_mp = 3, speed = 9, skills = ["Hit", "Heal", "Raise", "Bleed", "Boost", "Curse", "Stun"] }
    Slow = { like = "Fast", speed = 1 }
    Twice = { like = "Fast", actions = 2, max_health = 30, start_health = 20 }
    [teams]
    Stocked = { members = ["Twice", "Slow"], items = { Potion = 1 } }
"#;
const HIT: u8 = 0;
const HEAL: u8 = 1;
const RAISE: u8 = 2;
const BLEED: u8 = 3;
const BOOST: u8 = 4;
const CURSE: u8 = 5;
const STUN: u8 = 6;
const POTION: u8 = 7;

fn lost(events: &[Event]) -> Vec<Unusable> {
    events.iter().filter_map(|event| if let Event::Lost { why, .. } = event { Some(*why) } else { None }).collect()
}

#[test]
fn an_order_that_cannot_be_paid_for_is_lost_and_costs_nothing() {
    let mut table = Table::new(FIGHTERS, ["Stocked", "Slow"]);
    assert_eq!(lost(&table.play(&[(first(0), HEAL, Some(first(0))); 2])), [Unusable::Cost(1)]);
    assert_eq!((table.health()[0], table.pool(first(0), 1)), (25.0, 1.0));
    assert_eq!(lost(&table.play(&[(first(0), POTION, None), (first(1), POTION, None)])), [Unusable::NoStock]);
}

#[test]
fn a_cost_in_health_must_leave_1_and_a_cooldown_lasts_its_rounds() {
    let mut table = Table::new(FIGHTERS, ["Twice", "Slow"]);
    let lost_in_each = [(); 5].map(|()| lost(&table.play(&[(first(0), BLEED, None)])).pop());
    let too_weak = Some(Unusable::Cost(HEALTH));
    assert_eq!(lost_in_each, [None, Some(Unusable::Cooldown), None, too_weak, too_weak]);
    assert_eq!(table.health(), [2.0, 8.0]);
}

#[test]
fn a_revival_finds_whoever_has_fallen_by_then_and_gives_no_orders_back() {
    let body = format!("{FIGHTERS}\n[characters.Middling]\nlike = 'Fast'\nspeed = 5");
    let mut table = Table::new(&body, ["Slow+Middling", "Fast"]);
    let events = table.play(&[(second(0), HIT, Some(first(0))), (first(1), RAISE, None), (first(0), HIT, None)]);
    assert_eq!((lost(&events), table.health()), (vec![Unusable::Interrupted], &[3.0, 10.0, 10.0][..]));
}

#[test]
fn a_skill_that_finds_no_target_is_still_paid_for() {
    let mut table = Table::new(FIGHTERS, ["Fast+Slow", "Slow"]);
    assert!(table.play(&[(first(0), RAISE, None)]).contains(&Event::NoTarget));
    assert_eq!(lost(&table.play(&[(first(0), RAISE, None)])), [Unusable::NoUses]);
}

#[test]
fn a_fallen_target_is_replaced_by_the_next_or_the_first() {
    for (rule, health) in [("next", [10.0, 0.0, 0.0]), ("first", [0.0, 0.0, 10.0])] {
        let mut table = Table::new(&format!("[battle]\nretarget = '{rule}'\n{FIGHTERS}"), ["Twice", "3xSlow"]);
        table.play(&[(first(0), HIT, Some(second(1))); 2]);
        assert_eq!(table.health()[1..], health, "{rule}");
    }
}

#[test]
fn opposites_cancel_stack_for_stack_and_control_ends_a_stance() {
    let mut table = Table::new(FIGHTERS, ["Fast", "Slow"]);
    table.play(&[(first(0), BOOST, None), (second(0), CURSE, None)]);
    assert_eq!(table.statuses(first(0)), [("Down", 1.0), ("Stance", 1.0)]);
    let events = table.play(&[(second(0), STUN, None)]);
    assert!(events.iter().any(|it| matches!(it, Event::Status { to: 0.0, cause: Cause::Control(_), .. })));
    assert_eq!(table.statuses(first(0)), [("Down", 1.0)]);
}

#[test]
fn a_characters_lowest_order_counts_and_one_without_orders_goes_first() {
    let body = "[skill_stats]\nhaste = 0\n[battle]\norder = 'skill.haste'\nties = 'line-up'\n\
                [skills]\nQuick = { haste = 9 }\nSlow = { haste = -9 }\nUsual = {}\n\
                [characters]\nA = { actions = 2, skills = ['Quick', 'Slow', 'Usual'] }";
    let mut table = Table::new(body, ["2xA", "2xA"]);
    table.play(&[(first(0), 0, None), (first(0), 1, None), (first(1), 2, None), (second(0), 2, None)]);
    assert_eq!(table.battle.rounds[0].sequence, [second(1), first(1), second(0), first(0)]);
}

#[test]
fn a_statuss_reactions_meet_only_enemies_skills() {
    let body = "[statuses]\nThorns = { counter = 1 }\nShield = { cover = 'b.health < 9' }\nMirror = { reflect = 1 }\n\
                [skills]\nHit = { power = 2 }\nPoke = { power = 1, target = 'ally', does = 'damage' }\n\
                [characters]\nA = { max_health = 9, skills = ['Hit', 'Poke'] }\nThorny = { like = 'A', statuses = ['Thorns'] }\n\
                Guard = { like = 'A', statuses = ['Shield'] }\nGlass = { like = 'A', statuses = ['Mirror'] }";
    let mut table = Table::new(body, ["A", "Thorny+Guard+Glass+A"]);
    table.play(&[(first(0), 0, Some(second(0))), (second(3), 1, Some(second(0)))]);
    assert_eq!(table.health(), [7.0, 8.0, 9.0, 9.0, 9.0]);
    table.play(&[(first(0), 0, Some(second(2))), (second(0), 1, Some(second(3)))]);
    assert_eq!(table.health(), [5.0, 8.0, 9.0, 9.0, 8.0]);
    table.play(&[(first(0), 0, Some(second(3)))]);
    assert_eq!(table.health(), [5.0, 8.0, 7.0, 9.0, 8.0]);
}

#[test]
fn both_sides_can_fall_at_the_end_of_a_round_and_the_limit_leaves_it_undecided() {
    for (limit, outcome) in [(3, Outcome::Draw), (2, Outcome::Undecided)] {
        let body = format!(
            "[pools.health]\neach_round = -1\n[battle]\nround_limit = {limit}\n[characters]\nA = {{ max_health = 3 }}"
        );
        let mut table = Table::new(&body, ["A", "A"]);
        while table.battle.outcome().is_none() {
            table.play(&[]);
        }
        assert_eq!((table.battle.outcome(), table.battle.rounds.len()), (Some(outcome), limit));
    }
}

#[test]
fn a_level_is_the_one_asked_for_then_the_teams_then_the_characters_own() {
    let book = book(
        "[stats]\natk = { whole = true, max = 8 }\n[skills]\nOld = {}\nNew = {}\n\
         [characters]\nA = { level = 2, max_health = [10, 20, 30], atk = 'level * 1.5', skills = ['Old', { skill = 'New', level = 4 }] }\n\
         [teams]\nT = { members = ['A'], level = 3 }",
    );
    let member = |team, level| {
        let member = book.team(&book.line_up(team).unwrap(), level).members.remove(0);
        (member.stats[MAX_HEALTH], book.stats[3].settle(member.stats[3]), member.skills.len())
    };
    assert_eq!(
        [member("a", None), member("T", None), member("T", Some(9))],
        [(20.0, 3.0, 1), (30.0, 5.0, 1), (30.0, 8.0, 2)]
    );
}

#[test]
fn effects_read_the_strikes_steps_whatever_is_worked_out_in_between() {
    let body = "[stats]\nmax_rage = 99\n[pools]\nrage = { start = 0, when_hurt = 'hurt / 10' }\n[statuses]\nS = { rounds = 'rand(2, 3)' }\n\
                [skills]\nHit = { power = 50, effects = [{ give = 'S' }, { change = 'rage', by = 'amount', on = 'user' }] }\n\
                [characters]\nA = { max_health = 99, skills = ['Hit'] }";
    let mut table = Table::new(body, ["A", "A"]);
    table.play(&[(first(0), 0, None)]);
    assert_eq!([first(0), second(0)].map(|slot| table.pool(slot, 1)), [50.0, 5.0]);
}

#[test]
fn the_limit_on_strikes_is_for_the_whole_order() {
    let body = "[skills]\nHit = { power = 1, times = 20, target = 'enemies' }\n[characters]\nA = { max_health = 99, skills = ['Hit'] }";
    let mut table = Table::new(body, ["A", "8xA"]);
    table.play(&[(first(0), 0, None)]);
    assert_eq!(table.health()[1..], [87.0; 8]);
    assert!(table.warnings().contains("skills.Hit.times (line 4)"), "{}", table.warnings());
}

#[test]
fn a_characters_own_changes_go_with_those_of_its_statuses_and_its_own_limit_comes_last() {
    let body = "[stats]\natk = 0\nadd = 1\n[statuses]\nS = { add = { atk = 5 } }\n\
                [skills]\nHit = { power = 'a.atk * a.add', effects = [{ give = 'S', on = 'user' }] }\n\
                [characters]\nA = { max_health = 999, atk = 10, own-add = { atk = 2 }, own-multiply = { atk = 2 }, skills = ['Hit'] }\n\
                B = { like = 'A', add = 2, own-max = { atk = 30 } }";
    let mut table = Table::new(body, ["A", "B"]);
    let health = [(); 2].map(|()| {
        table.play(&[(first(0), 0, None), (second(0), 0, None)]);
        table.health().to_vec()
    });
    assert_eq!(health, [[951.0, 975.0], [891.0, 941.0]]);
}

#[test]
fn formulas_read_variables_the_enemys_level_a_types_factor_and_overkill() {
    let body = "[stats]\nmax_rage = 99\n[variables]\ncombo = 1\n[types]\nFire = {}\n\
                [pools]\nrage = { start = 0, when_hurt = 'overkill' }\n\
                [skills]\nHit = { power = \"v.combo * enemy_level * b.takes('Fire')\", effects = [{ set = 'combo', to = 'v.combo + 1', on = 'user' }] }\n\
                [characters]\nA = { max_health = 20, skills = ['Hit'] }\nB = { max_health = 20, level = 5, takes = { Fire = 2 } }";
    let mut table = Table::new(body, ["A", "B+A"]);
    (0..2).for_each(|_| _ = table.play(&[(first(0), 0, Some(second(0)))]));
    assert_eq!((table.battle.rounds[0].health[1], table.health()[1], table.pool(second(0), 1)), (10.0, 0.0, 10.0));
}

#[test]
fn a_strikes_step_wins_over_a_newer_word() {
    let body = "[formulas]\nattack = 'enemy_level = 4; amount = 0'\n\
                [skills]\nHit = { effects = [{ change = 'health', by = '-enemy_level' }] }\n[characters]\nA = { max_health = 9, skills = ['Hit'] }";
    let mut table = Table::new(body, ["A", "A"]);
    table.play(&[(first(0), 0, None)]);
    assert_eq!(table.health(), [9.0, 5.0]);
}

#[test]
fn a_status_can_keep_others_off_keep_its_longer_count_and_keep_its_holder_standing() {
    let body = "[battle]\nsurvives = \"a.has('Ward')\"\n[statuses]\nWard = { immune = ['Hex'], keeps_longer = true }\nHex = {}\n\
                [skills]\nHit = { power = 50, effects = [{ give = 'Hex' }] }\n\
                Ward = { target = 'self', effects = [{ give = 'Ward', rounds = 3 }, { give = 'Ward', rounds = 1 }] }\n\
                [characters]\nA = { max_health = 9, statuses = ['Hex'], skills = ['Hit', 'Ward'] }";
    let mut table = Table::new(body, ["A", "A"]);
    table.play(&[(second(0), 1, None)]);
    table.play(&[(first(0), 0, None)]);
    assert_eq!(
        (table.health()[1], table.statuses(second(0)), table.battle.outcome()),
        (0.0, vec![("Ward", 1.0)], None)
    );
    table.play(&[]);
    assert_eq!(table.battle.outcome(), Some(Outcome::First));
}

#[test]
fn a_strike_may_be_barred_from_giving_what_it_broke_and_a_reflected_drain_may_feed_the_reflector() {
    for (is_on, statuses, health) in [(false, 1, [7.0, 4.0]), (true, 0, [5.0, 6.0])] {
        let body = format!(
            "[battle]\nno_regiving = {is_on}\nreflector_drains = {is_on}\nreflect = 'rounds > 0'\n[statuses]\nS = {{ breaks = 100 }}\n\
             [skills]\nHit = {{ power = 3, effects = [{{ give = 'S' }}] }}\nSip = {{ power = 2, does = 'drain' }}\n\
             [characters]\nA = {{ max_health = 9, start_health = 7, statuses = ['S'], skills = ['Hit', 'Sip'] }}"
        );
        let mut table = Table::new(&body, ["A", "A"]);
        table.play(&[(first(0), 0, None)]);
        assert_eq!(table.statuses(second(0)).len(), statuses);
        table.play(&[(first(0), 1, None)]);
        assert_eq!(table.health(), health);
    }
}

#[test]
fn a_skill_can_reach_everyone_or_allies_whether_they_stand_or_not() {
    let body = "[skills]\nQuake = { power = 4, target = 'everyone' }\nDawn = { power = 1, target = 'whole side' }\n\
                Touch = { power = 2, target = 'any ally' }\n\
                [characters]\nA = { max_health = 9, skills = ['Quake', 'Dawn', 'Touch'] }\nB = { max_health = 4 }";
    let mut table = Table::new(body, ["A+2xB", "A"]);
    table.play(&[(first(0), 0, None)]);
    table.play(&[(first(0), 2, Some(first(2)))]);
    table.play(&[(first(0), 1, None)]);
    assert_eq!(table.health(), [6.0, 1.0, 3.0, 5.0]);
}

#[test]
fn events_happen_once_or_each_round_and_whoever_is_out_of_the_battle_does_not_count() {
    let body = r#"
        [skills]
        Hit = { power = 5, target = "enemies" }
        Flee = { target = "self", effects = [{ move = "out" }] }
        [characters]
        A = { max_health = 30, skills = ["Hit", "Flee"] }
        [teams.Den]
        members = ["A"]
        reserves = ["A"]
        events = [
          { at = "start", effects = [{ change = "health", by = -1, on = "enemies" }] },
          { at = "round end", repeats = true, effects = [{ change = "health", by = -2, on = "enemies" }] },
          { when = "a.health <= 20", effects = [{ move = "in", member = 2 }, { change = "health", by = 1, member = 1 }] },
        ]
    "#;
    let mut table = Table::new(body, ["A", "Den"]);
    let health = [(); 3].map(|()| {
        table.play(&[(first(0), 0, None)]);
        table.health().to_vec()
    });
    assert_eq!(health, [[27.0, 25.0, 30.0], [25.0, 21.0, 30.0], [23.0, 16.0, 25.0]]);
    table.play(&[(second(0), 1, None), (second(1), 1, None)]);
    assert_eq!((table.battle.outcome(), table.health()), (Some(Outcome::First), &[23.0, 16.0, 25.0][..]));
}

/// A has the status, and B is the same without it. The first side is the faster.
fn with_triggers(triggers: &str, teams: [&str; 2]) -> Table {
    let body = format!(
        "[battle]\nties = 'line-up'\n[statuses]\nS = {{ triggers = [{triggers}] }}\nN = {{ stacks = 99 }}\n\
         [skills]\nHit = {{ power = 4 }}\nMend = {{ target = 'ally', power = 1 }}\nSmash = {{ power = 99 }}\n\
         [characters]\nB = {{ max_health = 20, skills = ['Hit', 'Mend', 'Smash'] }}\nA = {{ like = 'B', statuses = ['S'] }}"
    );
    Table::new(&body, teams)
}

#[test]
fn each_trigger_fires_at_its_own_moment_and_at_no_other() {
    let (holder, ally, enemy, other_enemy) = (first(0), first(1), second(0), second(1));
    let rounds = [
        ("round end", vec![]),
        ("use", vec![(holder, 1, Some(ally))]),
        ("help", vec![(holder, 1, Some(ally))]),
        ("hit", vec![(holder, 0, Some(enemy))]),
        ("struck", vec![(enemy, 0, Some(holder))]),
        ("enemy falls", vec![(ally, 2, Some(other_enemy))]),
        ("ally falls", vec![(enemy, 2, Some(ally))]),
        ("fall", vec![(enemy, 2, Some(holder))]),
    ];
    let expected: [&[&str]; 8] = [
        &["round end"],
        &["round end", "use", "help"],
        &["round end", "use", "help"],
        &["round end", "use", "hit"],
        &["round end", "struck"],
        &["round end", "enemy falls"],
        &["round end", "ally falls"],
        &["fall"],
    ];
    for ((_, orders), expected) in rounds.iter().zip(expected) {
        let fires = |at: &&str| {
            let mut table = with_triggers(
                &format!("{{ at = '{at}', effects = [{{ give = 'N', on = 'enemies' }}] }}"),
                ["A+B", "B+B"],
            );
            table.play(orders);
            table.statuses(enemy) == [("N", 1.0)]
        };
        assert_eq!(rounds.iter().map(|it| it.0).filter(fires).collect::<Vec<_>>(), expected, "{orders:?}");
    }
    assert_eq!(
        with_triggers("{ at = 'start', effects = [{ give = 'N' }] }", ["B", "A"]).statuses(enemy),
        [("S", 1.0), ("N", 1.0)]
    );
}

#[test]
fn a_trigger_reads_its_strike_and_reaches_whom_it_says() {
    for (on, health) in [
        ("target", [20.0, 20.0, 8.0, 20.0]),
        ("user", [12.0, 20.0, 16.0, 20.0]),
        ("allies", [12.0, 12.0, 16.0, 20.0]),
        ("enemies", [20.0, 20.0, 8.0, 12.0]),
        ("weakest enemy", [20.0, 20.0, 8.0, 20.0]),
    ] {
        let trigger = format!(
            "{{ at = 'hit', when = 'b.health == 16', effects = [{{ change = 'health', by = '-2 * amount', on = '{on}' }}] }}"
        );
        let mut table = with_triggers(&trigger, ["A+B", "B+B"]);
        table.play(&[(first(0), 0, Some(second(0)))]);
        assert_eq!(table.health(), health, "{on}");
    }
}

#[test]
fn falls_set_one_another_off_and_a_trigger_can_be_once_a_side() {
    for (is_once, health) in [(true, [0.0, 16.0]), (false, [0.0, 12.0])] {
        let trigger = format!(
            "{{ at = 'enemy falls', once_a_side = {is_once}, effects = [{{ change = 'health', by = -4, on = 'enemies' }}] }}"
        );
        let mut table = with_triggers(&trigger, ["A+A", "B+B"]);
        table.play(&[(first(0), 2, Some(second(0)))]);
        assert_eq!(table.health()[2..], health);
    }
    let mut table = with_triggers(
        "{ at = 'fall', effects = [{ change = 'health', by = -99, on = 'weakest ally' }] }",
        ["B", "A+A+A"],
    );
    table.play(&[(first(0), 2, Some(second(0)))]);
    assert_eq!(table.battle.outcome(), Some(Outcome::First));
}

#[test]
fn intentions_are_known_before_orders_and_are_kept_whatever_is_ordered() {
    let book = book(
        "[battle]\nintentions = true\n[skills]\nHit = { power = 4 }\nKick = { power = 5 }\n\
         [characters]\nA = { max_health = 900, skills = ['Hit', 'Kick'] }\n[teams]\nFoes = { plays = 'script', members = ['A', 'A'] }",
    );
    let (matchup, mut seen) = (Arc::new(matchup(&book, ["A+A+A", "Foes"])), std::collections::HashSet::new());
    for seed in (0..20).map(Seed) {
        let mut battle = seeded::begin(matchup.clone(), seed);
        let shown = seeded::blank_orders(&matchup, &battle.state, seed);
        let Order { skill, target } = shown[second(0)][0];
        assert!(shown[first(0)].is_empty());
        seen.insert((skill, target.map(PackedSlot::index)));
        let other = Order { skill: 1 - skill, target: Some(first(0)) };
        assert!(seeded::play_given(
            &mut battle,
            seed,
            &[(first(0), Order { skill: 1, target: Some(second(1)) }), (second(0), other)]
        ));
        let strikes = battle.rounds[0].happenings.iter().filter_map(|it| match it.event {
            Event::Strike { actor, target, roll, .. } if actor == second(0) => Some((Some(target), roll.amount)),
            _ => None,
        });
        assert_eq!(strikes.collect::<Vec<_>>(), [(target, 4.0 + f64::from(skill))]);
    }
    assert_eq!(seen.len(), 6, "each skill is aimed at each enemy");
}
