//! Making a [`Matchup`]: laying out the state, and folding into each formula all that this fight cannot change.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::book::{
    Does, Effect, EffectKind, HEALTH, KnownSkill, LEVEL, Occasion, Reactions, Rulebook, SPEED, Skill, StrikeFormula,
    TeamEvent, factor,
};
use super::formula::{Attribute, Binary, Block, Compiled, Expr, Formula, Variable, Who};
use super::matchup::{CompiledEvent, CompiledTrigger, Fighter, HeldStatus, Matchup, Move, Pairing, StateLayout};
use super::slot::{PackedSlot, PerSlot, SlotSet};
use super::state::State;
use super::team::{Member, Team};
use crate::rules::Side;

/// The most operations in all of a match-up's formulas. An ordinary one has thousands.
const MOST_SIZE: u64 = 4_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "these teams' formulas come to more than the limit of 4 million operations, counted once for each skill and \
     target. Use fewer characters, fewer skills or shorter formulas"
)]
#[derive(Serialize, Deserialize)]
pub struct TooLarge;

impl Matchup {
    pub fn new(book: &Arc<Rulebook>, teams: [Team; 2]) -> Result<Self, TooLarge> {
        Self::within(MOST_SIZE, book, teams)
    }

    /// Checks that no pair of the teams is too large.
    pub fn accept_pairs(book: &Arc<Rulebook>, teams: &[Team]) -> Result<(), TooLarge> {
        for (place, team) in teams.iter().enumerate() {
            teams[..=place].iter().try_for_each(|other| Self::new(book, [team.clone(), other.clone()]).map(drop))?;
        }
        Ok(())
    }

    /// A match-up of teams that differ only in their numbers from some that [`Self::new`] has accepted.
    pub fn of_accepted(book: &Arc<Rulebook>, teams: [Team; 2]) -> Self {
        Self::within(u64::MAX, book, teams).expect("nothing is larger than no limit")
    }

    fn within(room: u64, book: &Arc<Rulebook>, teams: [Team; 2]) -> Result<Self, TooLarge> {
        let mut compiler = Compiler::new(book, &teams, room);
        let mut fighters = PerSlot::<Fighter>::default();
        for slot in compiler.everyone {
            fighters[slot] = compiler.fighter(slot)?;
        }
        let (events, triggers) = (compiler.events()?, compiler.triggers_without_a_skill()?);
        let open = compiler.everyone.filter(|slot| book.shows_intentions(&teams[slot.side()].line_up)).collect();
        let has_aggro = { compiler.everyone }.any(|slot| fighters[slot].aggro.is_some());
        let shields = (0..book.pools.len()).filter(|&pool| book.pools[pool].absorbs).collect();
        let Compiler {
            everyone,
            statuses,
            layout,
            waits,
            most_steps,
            reads_rounds,
            stats_read,
            variables,
            overkill,
            ..
        } = compiler;
        Ok(Self {
            book: book.clone(),
            teams,
            everyone,
            statuses,
            reads_rounds,
            stats_read,
            layout,
            fighters,
            shields,
            has_aggro,
            waits,
            open,
            triggers,
            events,
            variables,
            overkill,
            most_steps,
        })
    }
}

/// What a formula's variables stand for.
#[derive(Clone, Copy)]
struct Binding<'a> {
    a: PackedSlot,
    b: PackedSlot,
    skill: Option<&'a Skill>,
    /// The address of the stacks of the status that the formula belongs to.
    stacks: usize,
    power: Option<&'a Compiled>,
    strike: Option<&'a StrikeFormula>,
    /// The number of the formula's first step.
    first: usize,
}

/// A counter that belongs to one skill.
#[derive(PartialEq, Eq, Hash)]
enum Counter {
    Uses(PackedSlot),
    Wait(PackedSlot),
    Stock(Side),
}

struct Compiler<'a> {
    book: &'a Rulebook,
    teams: &'a [Team; 2],
    everyone: SlotSet,
    statuses: Vec<usize>,
    /// The rulebook's statuses that some effect gives.
    given: BTreeSet<usize>,
    layout: StateLayout,
    /// By stat, its place in [`StateLayout::stats`] if a status can change it.
    changing: HashMap<usize, usize>,
    counters: HashMap<(Counter, usize), usize>,
    waits: Vec<usize>,
    variables: Vec<(usize, usize)>,
    overkill: Option<usize>,
    /// The most steps of any strike. Other formulas number theirs after these, so that a strike's last until its effects.
    strike_steps: usize,
    most_steps: usize,
    reads_rounds: bool,
    stats_read: BTreeSet<usize>,
    size: u64,
    /// The most that `size` may come to.
    room: u64,
}

fn read(address: usize) -> Compiled {
    Expr::Read(address as u32)
}

/// Every skill and item in the fight.
fn skills<'a>(book: &'a Rulebook, teams: &'a [Team; 2]) -> impl Iterator<Item = &'a Arc<Skill>> {
    let items = teams.iter().flat_map(|team| &team.line_up.items).map(|&(skill, _)| &book.skills[skill]);
    teams.iter().flat_map(|team| &team.members).flat_map(|member| &member.skills).map(|known| &known.skill).chain(items)
}

fn events_of<'a>(book: &'a Rulebook, team: &Team) -> &'a [TeamEvent] {
    book.rules_of(&team.line_up).map_or(&[], |rules| &rules.events)
}

/// Those of every skill, item and event in the fight, and of these statuses' triggers.
fn effects<'a>(
    book: &'a Rulebook,
    teams: &'a [Team; 2],
    statuses: &'a [usize],
) -> impl Iterator<Item = &'a EffectKind<Formula>> {
    let of_events = teams.iter().flat_map(|team| events_of(book, team)).flat_map(|event| &event.effects);
    let of_skills = skills(book, teams).flat_map(|skill| &skill.effects.list);
    let of_triggers = statuses.iter().flat_map(|&it| &book.statuses[it].triggers).flat_map(|it| &it.effects);
    of_skills.chain(of_events.map(|(_, effect)| effect)).chain(of_triggers).map(|effect| &effect.kind)
}

fn status_given(kind: &EffectKind<Formula>) -> Option<usize> {
    if let EffectKind::Give { status, .. } = *kind { Some(status) } else { None }
}

/// Those that anyone starts with or can be given.
fn reachable_statuses(book: &Rulebook, teams: &[Team; 2]) -> Vec<usize> {
    let own = teams.iter().flat_map(|team| &team.members).flat_map(|member| member.statuses.iter().copied());
    let (mut all, mut due) =
        (BTreeSet::new(), Vec::from_iter(effects(book, teams, &[]).filter_map(status_given).chain(own)));
    while let Some(status) = due.pop() {
        if all.insert(status) {
            let effects = book.statuses[status].triggers.iter().flat_map(|trigger| &trigger.effects);
            due.extend(effects.filter_map(|effect| status_given(&effect.kind)));
        }
    }
    all.into_iter().collect()
}

impl<'a> Compiler<'a> {
    fn new(book: &'a Rulebook, teams: &'a [Team; 2], room: u64) -> Self {
        let slots_of = |side: Side| (0..teams[side].members.len()).map(move |index| PackedSlot::new(side, index));
        let everyone: SlotSet = Side::BOTH.into_iter().flat_map(slots_of).collect();
        let statuses = reachable_statuses(book, teams);

        let mut stats: Vec<_> = book.pools.iter().map(|pool| pool.ceiling).collect();
        let mut changing = HashMap::new();
        for status in statuses.iter().map(|&status| &book.statuses[status]) {
            for &(stat, _) in status.add.iter().chain(&status.multiply) {
                changing.entry(stat).or_insert_with(|| {
                    book.pools.iter().position(|pool| pool.ceiling == stat).unwrap_or_else(|| {
                        stats.push(stat);
                        stats.len() - 1
                    })
                });
            }
        }
        let (pools, first_stat) = (book.pools.len(), book.pools.len() + 2 * statuses.len());
        let mut layout =
            StateLayout { starts: PerSlot::default(), pools, first_stat, stats, size: State::SHARED_VALUES };
        for slot in everyone {
            layout.starts[slot] = layout.size;
            layout.size += first_stat + layout.stats.len();
        }
        let given = effects(book, teams, &statuses).filter_map(status_given).collect();
        let set = effects(book, teams, &statuses).filter_map(|kind| match *kind {
            EffectKind::Set { variable, .. } => Some(variable),
            _ => None,
        });
        let variables = set.collect::<BTreeSet<_>>().into_iter().map(|it| (it, layout.new_address())).collect();
        let (counters, waits, stats_read) = Default::default();
        Self {
            book,
            teams,
            everyone,
            statuses,
            given,
            layout,
            changing,
            counters,
            waits,
            variables,
            overkill: None,
            strike_steps: skills(book, teams).map(|skill| skill.strike.formula.steps.len()).max().unwrap_or(0),
            most_steps: 0,
            reads_rounds: false,
            stats_read,
            size: 0,
            room,
        }
    }

    fn binding<'b>(&self, slot: PackedSlot) -> Binding<'b> {
        Binding { a: slot, b: slot, skill: None, stacks: 0, power: None, strike: None, first: self.strike_steps }
    }

    fn member(&self, slot: PackedSlot) -> &'a Member {
        &self.teams[slot.side()].members[slot.index()]
    }

    /// Its place among the statuses of this fight, if it has one.
    fn status(&self, id: usize) -> Option<usize> {
        self.statuses.binary_search(&id).ok()
    }

    fn counter(&mut self, counter: Counter, skill: usize) -> usize {
        let is_wait = matches!(counter, Counter::Wait(_));
        *self.counters.entry((counter, skill)).or_insert_with(|| {
            self.waits.extend(is_wait.then_some(self.layout.size));
            self.layout.new_address()
        })
    }

    fn fighter(&mut self, slot: PackedSlot) -> Result<Fighter, TooLarge> {
        let (book, member, binding) = (self.book, self.member(slot), self.binding(slot));
        let mut fighter = Fighter {
            has_skills: !member.skills.is_empty(),
            actions: self.count(&member.actions, binding)?,
            aggro: Some(self.formula(&book.battle.aggro, binding)?).filter(|aggro| aggro.as_number() != Some(1.0)),
            survives: self.optional(&book.battle.survives, binding)?.filter(|it| !it.is_zero()),
            bases: self.layout.stats.iter().map(|&stat| member.parts_of(stat)).collect(),
            ..Fighter::default()
        };
        for (index, pool) in book.pools.iter().enumerate() {
            let start =
                if index == HEALTH && member.start_health.is_some() { &member.start_health } else { &pool.start };
            fighter.start.extend(self.optional(start, binding)?.map(|formula| (index, formula)));
            let each_round = self.optional(&pool.each_round, binding)?.filter(|it| !it.is_zero());
            fighter.each_round.extend(each_round.map(|formula| (index, formula)));
            fighter.when_hurt.extend(self.optional(&pool.when_hurt, binding)?.map(|formula| (index, formula)));
        }
        for status in 0..self.statuses.len() {
            fighter.statuses.push(self.held_status(slot, status)?);
        }
        for known in &member.skills {
            fighter.moves.push(self.compile_move(slot, known)?);
        }
        for &(item, _) in &self.teams[slot.side()].line_up.items {
            let stock = Some(self.counter(Counter::Stock(slot.side()), item));
            let as_skill = self.compile_move(slot, &book.skills[item].clone().into())?;
            fighter.moves.push(Move { stock, weight: Expr::Number(0.0), is_free: false, ..as_skill });
        }
        Ok(fighter)
    }

    fn events(&mut self) -> Result<Vec<CompiledEvent>, TooLarge> {
        let mut events = Vec::new();
        for side in Side::BOTH {
            for (place, event) in events_of(self.book, &self.teams[side]).iter().enumerate() {
                let is_watched = |&slot: &PackedSlot| event.against.is_none_or(|it| it == self.member(slot).character);
                let a = self.everyone.on(side).nth(event.member);
                let Some((a, b)) = a.zip(self.everyone.on(side.other()).find(is_watched)) else { continue };
                let (binding, mut effects) = (Binding { b, ..self.binding(a) }, Vec::new());
                for (recipients, effect) in &event.effects {
                    let is_meant = |&slot: &PackedSlot| {
                        recipients.member.is_none_or(|it| it == slot.index())
                            && recipients.character.is_none_or(|it| it == self.member(slot).character)
                    };
                    let whose = if recipients.are_enemies { side.other() } else { side };
                    // A variable belongs to nobody, so it is set once.
                    let most = if matches!(effect.kind, EffectKind::Set { .. }) { 1 } else { PackedSlot::PER_SIDE };
                    for b in self.everyone.on(whose).filter(is_meant).take(most).collect::<SlotSet>() {
                        effects.extend(self.effect(effect, Binding { b, ..binding })?.map(|it| (b, it)));
                    }
                }
                let (when, has_happened) = (self.optional(&event.when, binding)?, self.layout.new_address());
                events.push(CompiledEvent {
                    side,
                    place,
                    at: event.at,
                    repeats: event.repeats,
                    has_happened,
                    when,
                    effects,
                });
            }
        }
        Ok(events)
    }

    /// Each holder's, in line-up order.
    fn triggers_without_a_skill(&mut self) -> Result<Vec<CompiledTrigger>, TooLarge> {
        let mut triggers = Vec::new();
        for holder in self.everyone {
            let binding = self.binding(holder);
            for at in [Occasion::Start, Occasion::RoundEnd, Occasion::Fall] {
                triggers.extend(self.triggers(at, binding)?);
            }
            for b in self.everyone.filter(|&other| other != holder) {
                let at = if b.side() == holder.side() { Occasion::AllyFalls } else { Occasion::EnemyFalls };
                triggers.extend(self.triggers(at, Binding { b, ..binding })?);
            }
        }
        Ok(triggers)
    }

    /// Those for this occasion, of every status that `a` can come to have.
    fn triggers(&mut self, at: Occasion, binding: Binding) -> Result<Vec<CompiledTrigger>, TooLarge> {
        let (book, holder, mut triggers) = (self.book, binding.a, Vec::new());
        for status in 0..self.statuses.len() {
            let id = self.statuses[status];
            for trigger in book.statuses[id].triggers.iter().filter(|trigger| trigger.at == at) {
                if !self.given.contains(&id) && !self.member(holder).statuses.contains(&id) {
                    break;
                }
                self.grow(1)?;
                let binding = Binding { stacks: self.layout.stacks(holder, status), ..binding };
                let when = self.optional(&trigger.when, binding)?;
                if when.as_ref().is_none_or(|when| !when.is_zero()) {
                    let (effects, is_once_a_side) = (self.effects(&trigger.effects, binding)?, trigger.is_once_a_side);
                    triggers.push(CompiledTrigger {
                        at,
                        holder,
                        other: binding.b,
                        status,
                        is_once_a_side,
                        when,
                        effects,
                    });
                }
            }
        }
        Ok(triggers)
    }

    fn held_status(&mut self, slot: PackedSlot, status: usize) -> Result<HeldStatus, TooLarge> {
        let written = &self.book.statuses[self.statuses[status]];
        let binding = Binding { stacks: self.layout.stacks(slot, status), ..self.binding(slot) };
        let mut by_stat = |list: &[(usize, Formula)]| -> Result<Vec<_>, TooLarge> {
            list.iter().map(|(stat, formula)| Ok((self.changing[stat], self.formula(formula, binding)?))).collect()
        };
        Ok(HeldStatus {
            add: by_stat(&written.add)?,
            multiply: by_stat(&written.multiply)?,
            is_immune: self.member(slot).immune.contains(&self.statuses[status]),
            barred_by: (0..self.statuses.len())
                .filter(|&it| self.book.statuses[self.statuses[it]].immune.contains(&self.statuses[status]))
                .collect(),
            opposite: written.opposite.and_then(|opposite| self.status(opposite)),
            rounds: self.optional(&written.rounds, binding)?,
            each_round: self.by_pool(&written.each_round, binding)?,
            breaks: self.optional(&written.breaks, binding)?,
        })
    }

    fn compile_move(&mut self, slot: PackedSlot, known: &KnownSkill) -> Result<Move, TooLarge> {
        let skill = &known.skill;
        let binding = Binding { skill: Some(skill), ..self.binding(slot) };
        let mut on = [Vec::new(), Vec::new()];
        for target in self.everyone {
            on[target.side()].push(self.pairing(known, Binding { b: target, ..binding })?);
        }
        Ok(Move {
            skill: skill.clone(),
            target: skill.target,
            does: skill.does(),
            cost: self.by_pool(&skill.cost, binding)?,
            uses: skill.uses.map(|_| self.counter(Counter::Uses(slot), skill.id)),
            wait: (skill.cooldown > 0).then(|| self.counter(Counter::Wait(slot), skill.id)),
            stock: None,
            usable: self.optional(&skill.usable, binding)?,
            weight: self.optional(&known.weight, binding)?.unwrap_or(Expr::Number(1.0)),
            when: self.optional(&known.when, binding)?,
            is_free: skill.cost.is_empty() && skill.uses.is_none() && skill.cooldown == 0 && skill.usable.is_none(),
            order: self.optional(&self.book.battle.order, binding)?.unwrap_or_else(|| self.stat(slot, SPEED)),
            meets_reactions: on
                .iter()
                .flatten()
                .any(|it: &Pairing| !(it.counter.is_zero() && it.reflect.is_zero() && it.cover.is_empty())),
            has_aim: known.aim.is_some(),
            picks: self.count(&skill.picks, binding)?,
            triggers: self.triggers(Occasion::Use, binding)?,
            has_consequences: !skill.effects.list.is_empty() || on.iter().flatten().any(|it| !it.triggers.is_empty()),
            on,
        })
    }

    fn pairing(&mut self, known: &KnownSkill, binding: Binding) -> Result<Pairing, TooLarge> {
        let (skill, target) = (&known.skill, binding.b);
        // An effect can read `power`, so its steps come after those of that.
        let after_power = binding.first + skill.power.as_ref().map_or(0, |power| power.steps.len());
        let power = self.optional(&skill.power, binding)?;
        let in_strike = Binding { power: power.as_ref(), ..binding };
        let in_effect = Binding { strike: Some(&skill.strike), first: after_power, ..in_strike };

        let (effects, mut cover) = (self.effects(&skill.effects.list, in_effect)?, Vec::new());
        let (is_hostile, hurts) =
            (binding.a.side() != target.side(), matches!(skill.does(), Does::Damage | Does::Drain));
        let mut triggers = Vec::new();
        if is_hostile && hurts {
            triggers.extend(self.triggers(Occasion::Hit, in_effect)?);
            triggers.extend(self.triggers(Occasion::Struck, Binding { a: target, b: binding.a, ..in_effect })?);
        } else if !is_hostile && !skill.target.is_hostile() {
            triggers.extend(self.triggers(Occasion::Help, in_effect)?);
        }
        for ally in self.everyone.on(target.side()) {
            let condition = self.reaction(|it| &it.cover, ally, is_hostile, Binding { a: ally, ..binding })?;
            cover.extend((!condition.is_zero()).then_some((ally, condition)));
        }
        Ok(Pairing {
            aim: self.optional(&known.aim, binding)?,
            times: self.count(&skill.times, binding)?,
            counter: self.reaction(|it| &it.counter, target, is_hostile, binding)?,
            reflect: self.reaction(|it| &it.reflect, target, is_hostile, binding)?,
            cover,
            strike: self.block(&skill.strike.formula, Binding { first: 0, ..in_strike })?,
            effects,
            triggers,
        })
    }

    /// Whether the battle's condition holds, or that of any status which `holder` has.
    fn reaction(
        &mut self,
        kind: fn(&Reactions) -> &Option<Formula>,
        holder: PackedSlot,
        is_hostile: bool,
        binding: Binding,
    ) -> Result<Compiled, TooLarge> {
        let book = self.book;
        let mut condition = self.optional(kind(&book.battle.reactions), binding)?.unwrap_or(Expr::Number(0.0));
        for status in 0..if is_hostile { self.statuses.len() } else { 0 } {
            let stacks = self.layout.stacks(holder, status);
            let written = kind(&book.statuses[self.statuses[status]].reactions);
            if let Some(own) = self.optional(written, Binding { stacks, ..binding })?.filter(|it| !it.is_zero()) {
                condition = condition.then(Binary::Or, read(stacks).then(Binary::And, own));
            }
        }
        Ok(condition)
    }

    fn effects(&mut self, effects: &[Effect], binding: Binding) -> Result<Vec<Effect<Compiled>>, TooLarge> {
        effects.iter().filter_map(|effect| self.effect(effect, binding).transpose()).collect()
    }

    /// `None` if it cures what nobody can have.
    fn effect(&mut self, effect: &Effect, binding: Binding) -> Result<Option<Effect<Compiled>>, TooLarge> {
        self.grow(1)?;
        let kind = match &effect.kind {
            EffectKind::Give { status, stacks, rounds } => {
                let (stacks, rounds) = (self.count(stacks, binding)?, self.optional(rounds, binding)?);
                self.status(*status).map(|status| EffectKind::Give { status, stacks, rounds })
            }
            EffectKind::Cure { status } => self.status(*status).map(|status| EffectKind::Cure { status }),
            EffectKind::Change { pool, by } => Some(EffectKind::Change { pool: *pool, by: self.formula(by, binding)? }),
            EffectKind::Set { variable, to } => {
                let place = self.variables.iter().position(|(it, _)| it == variable);
                place.zip(Some(self.formula(to, binding)?)).map(|(variable, to)| EffectKind::Set { variable, to })
            }
            &EffectKind::Move { is_in } => Some(EffectKind::Move { is_in }),
        };
        let chance = self.optional(&effect.chance, binding)?;
        Ok(kind.map(|kind| Effect { kind, chance, on: effect.on }))
    }

    fn by_pool(&mut self, list: &[(usize, Formula)], binding: Binding) -> Result<Vec<(usize, Compiled)>, TooLarge> {
        list.iter().map(|(pool, formula)| Ok((*pool, self.formula(formula, binding)?))).collect()
    }

    fn optional(&mut self, formula: &Option<Formula>, binding: Binding) -> Result<Option<Compiled>, TooLarge> {
        formula.as_ref().map(|formula| self.formula(formula, binding)).transpose()
    }

    /// Like [`Self::optional`], but even a constant keeps its source, to be named if it is past a limit.
    fn count(&mut self, formula: &Option<Formula>, binding: Binding) -> Result<Option<Compiled>, TooLarge> {
        formula.as_ref().map(|formula| Ok(Expr::Block(Arc::new(self.block(formula, binding)?)))).transpose()
    }

    fn formula(&mut self, formula: &Formula, binding: Binding) -> Result<Compiled, TooLarge> {
        self.block(formula, binding).map(Compiled::from)
    }

    fn block(&mut self, formula: &Formula, binding: Binding) -> Result<Block<u32>, TooLarge> {
        let block = formula.fold(binding.first, &mut |variable| self.variable(variable, binding));
        self.most_steps = self.most_steps.max(binding.first + block.steps.len());
        self.grow(formula.size.max(block.size)).map(|()| block)
    }

    fn grow(&mut self, size: u64) -> Result<(), TooLarge> {
        self.size += size;
        if self.size > self.room { Err(TooLarge) } else { Ok(()) }
    }

    fn variable(&mut self, variable: &Variable, binding: Binding) -> Compiled {
        let element = binding.skill.and_then(|skill| skill.element);
        match *variable {
            Variable::Of(who, attribute) => {
                self.attribute(if who == Who::A { binding.a } else { binding.b }, attribute)
            }
            Variable::SkillStat(stat) => {
                let given =
                    binding.skill.into_iter().flat_map(|skill| skill.stats.iter().rev().flat_map(|it| it.iter()));
                let own = given.copied().find(|&(listed, _)| listed == stat);
                Expr::Number(own.map_or(self.book.skill_stats[stat], |(_, value)| value))
            }
            Variable::Shared(variable) => match self.variables.iter().find(|&&(it, _)| it == variable) {
                Some(&(_, address)) => read(address),
                None => Expr::Number(self.book.variables[variable]),
            },
            Variable::Level => self.stat(binding.a, LEVEL),
            Variable::EnemyLevel => {
                let levels = self.everyone.on(binding.a.side().other()).map(|enemy| self.stat(enemy, LEVEL));
                levels.reduce(|one, other| one.then(Binary::Max, other)).unwrap_or(Expr::Number(0.0))
            }
            Variable::Rounds => {
                self.reads_rounds = true;
                read(State::ROUNDS)
            }
            Variable::Power => binding.power.cloned().unwrap_or(Expr::Number(0.0)),
            // Once the match-up is too large, it must not grow by a long product at each mention.
            Variable::Type if self.size > self.room => Expr::Number(1.0),
            Variable::Type => element.map_or(Expr::Number(1.0), |element| self.type_factor(element, binding.b)),
            Variable::SameType => {
                Expr::Number(element.is_some_and(|it| self.member(binding.a).types.contains(&it)).into())
            }
            Variable::Stacks => read(binding.stacks),
            Variable::Hurt => read(State::HURT),
            Variable::Overkill => read(*self.overkill.get_or_insert_with(|| self.layout.new_address())),
            Variable::StrikeStep(ref name) => {
                let step = |it: &StrikeFormula| {
                    if &**name == "amount" { Some(it.amount) } else { it.formula.source.step(name) }
                };
                binding.strike.and_then(step).map_or(Expr::Number(f64::from(&**name == "hit")), Expr::Step)
            }
        }
    }

    fn attribute(&mut self, slot: PackedSlot, attribute: Attribute) -> Compiled {
        let standing = read(State::STANDING + slot.side() as usize);
        match attribute {
            Attribute::Stat(stat) => self.stat(slot, stat),
            Attribute::Pool(pool) => read(self.layout.pool(slot, pool)),
            Attribute::Has(id) => self.status(id).map_or(Expr::Number(0.0), |it| read(self.layout.stacks(slot, it))),
            Attribute::Is(element) => Expr::Number(self.member(slot).types.contains(&element).into()),
            Attribute::Takes(_) if self.size > self.room => Expr::Number(1.0),
            Attribute::Takes(element) => self.type_factor(element, slot),
            Attribute::Allies => standing,
            Attribute::Fallen => {
                Expr::Number(self.everyone.on(slot.side()).size() as f64).then(Binary::Subtract, standing)
            }
        }
    }

    fn stat(&mut self, slot: PackedSlot, stat: usize) -> Compiled {
        self.stats_read.insert(stat);
        match self.changing.get(&stat) {
            Some(&place) => read(self.layout.stat(slot, place)),
            None => Expr::Number(self.member(slot).stat(self.book, stat)),
        }
    }

    fn type_factor(&mut self, element: usize, target: PackedSlot) -> Compiled {
        let (book, member) = (self.book, self.member(target));
        let by_chart: f64 = member.types.iter().map(|&own| factor(&book.chart[element], own)).product();
        let mut product = Expr::Number(by_chart * factor(&member.takes, element));
        for (status, &id) in self.statuses.iter().enumerate() {
            let takes = factor(&book.statuses[id].takes, element);
            if takes != 1.0 {
                let while_held =
                    read(self.layout.stacks(target, status)).choose(Expr::Number(takes), Expr::Number(1.0));
                product = product.then(Binary::Multiply, while_held);
            }
        }
        self.size += self.statuses.len() as u64;
        product
    }
}
