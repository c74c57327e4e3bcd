//! What the commands of a troop's page or a common event do to a battle.

use std::ops::RangeInclusive;

use super::database::{Command, DEATH, Database};

/// A variable or a switch, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shared {
    Variable(usize),
    Switch(usize),
}

impl Shared {
    /// Its own name, if it has one.
    pub fn name(self, database: &Database) -> Option<String> {
        match self {
            Self::Variable(id) => database.system.variables.get(id),
            Self::Switch(id) => database.system.switches.get(id),
        }
    }

    /// "Variable 0022 Courage".
    pub fn title(self, database: &Database) -> String {
        let (kind, id) = self.kind_and_id();
        format!("{kind} {}", super::table::title(id, &self.name(database).unwrap_or_default()))
    }

    pub fn kind_and_id(self) -> (&'static str, usize) {
        match self {
            Self::Variable(id) => ("Variable", id),
            Self::Switch(id) => ("Switch", id),
        }
    }
}

/// Whom a command is for. `None` is all of them.
#[derive(Clone, Copy)]
pub enum Whom {
    /// A place in the troop.
    Enemies(Option<usize>),
    Actors(Option<usize>),
}

#[derive(Clone, Copy)]
pub enum Operand {
    Number(i64),
    Variable(usize),
    Random(i64, i64),
}

#[derive(Clone)]
pub enum Step {
    State {
        whom: Whom,
        state: usize,
        is_added: bool,
    },
    Pool {
        whom: Whom,
        pool: &'static str,
        by: Operand,
        is_loss: bool,
        can_kill: bool,
    },
    Appear(Whom),
    /// `operator` joins the old value to the operand. Without an operand, the new value is not known.
    Set {
        range: RangeInclusive<Shared>,
        operator: Option<char>,
        operand: Option<Operand>,
    },
    /// It changes the battle in a way that a rulebook cannot. This is the editor's name for it.
    Other(&'static str),
}

/// A step, and whether it is sure to be reached.
pub struct Line {
    pub step: Step,
    pub is_certain: bool,
}

const EXIT: u32 = 115;
const COMMON_EVENT: u32 = 117;
const JUMP: u32 = 119;
const SWITCHES: u32 = 121;
const VARIABLES: u32 = 122;

/// The other commands that can change a battle.
const OTHERS: [(u32, &str); 19] = [
    (124, "Control Timer"),
    (126, "Change Items"),
    (129, "Change Party Member"),
    (314, "Recover All"),
    (315, "Change EXP"),
    (316, "Change Level"),
    (317, "Change Parameter"),
    (318, "Change Skill"),
    (319, "Change Equipment"),
    (321, "Change Class"),
    (334, "Enemy Recover All"),
    (336, "Enemy Transform"),
    (339, "Force Action"),
    (340, "Abort Battle"),
    (353, "Game Over"),
    (354, "Return to Title Screen"),
    (355, "Script"),
    (356, "Plugin Command"),
    (357, "Plugin Command"),
];

/// The variables or switches that a command sets.
pub fn changed_by(command: &Command) -> Option<RangeInclusive<Shared>> {
    const INPUT_NUMBER: u32 = 103;
    let kind = match command.code {
        SWITCHES => Shared::Switch,
        VARIABLES | INPUT_NUMBER => Shared::Variable,
        _ => return None,
    };
    let [first, last, ..] = command.numbers().map(|it| it.max(0) as usize);
    Some(kind(first)..=kind(if command.code == INPUT_NUMBER { first } else { last }))
}

/// Those that a line of script sets by their numbers.
pub fn changed_by_script(command: &Command) -> impl Iterator<Item = Shared> {
    const SCRIPT: [u32; 2] = [355, 655];
    let script = if SCRIPT.contains(&command.code) { command.text() } else { "" };
    let ids =
        move |call: &'static str| script.split(call).skip(1).filter_map(|it| it.split(',').next()?.trim().parse().ok());
    ids("$gameSwitches.setValue(").map(Shared::Switch).chain(ids("$gameVariables.setValue(").map(Shared::Variable))
}

/// The steps of some commands, with those of the common events that they call.
pub fn steps(commands: &[Command], database: &Database) -> Vec<Line> {
    /// Common events can call each other without end.
    const MOST_COMMANDS: usize = 5_000;
    let mut reader = Reader { database, lines: Vec::new(), room: MOST_COMMANDS };
    if reader.read(commands, true, 0).is_none() {
        reader.lines.push(Line { step: Step::Other("more commands than can be followed"), is_certain: true });
    }
    reader.lines
}

struct Reader<'a> {
    database: &'a Database,
    lines: Vec<Line>,
    room: usize,
}

impl Reader<'_> {
    fn read(&mut self, commands: &[Command], mut is_reached: bool, depth: usize) -> Option<()> {
        const DEEPEST: usize = 8;
        self.room = self.room.checked_sub(commands.len()).filter(|_| depth < DEEPEST)?;
        is_reached &= commands.iter().all(|command| command.code != JUMP);
        for command in commands {
            is_reached &= command.code != EXIT;
            let is_certain = is_reached && command.indent.unwrap_or(0) == 0;
            let step = match command.code {
                COMMON_EVENT => match self.database.common_events.get(command.numbers()[0] as usize) {
                    Some(event) => self.read(&event.list, is_certain, depth + 1).map(|()| None)?,
                    None => Some(Step::Other("a common event that is not in CommonEvents.json")),
                },
                _ => step(command),
            };
            self.lines.extend(step.map(|step| Line { step, is_certain }));
        }
        Some(())
    }
}

fn step(command: &Command) -> Option<Step> {
    if let Some(&(_, name)) = OTHERS.iter().find(|&&(code, _)| code == command.code) {
        return Some(Step::Other(name));
    }
    let operand =
        |kind: i64, value: i64| if kind == 0 { Operand::Number(value) } else { Operand::Variable(value as usize) };
    if let Some(range) = changed_by(command) {
        let (operator, operand) = match (command.code, command.numbers()) {
            (SWITCHES, [_, _, off, ..]) => (None, Some(Operand::Number((off == 0).into()))),
            (VARIABLES, [_, _, operation @ 0..=3, kind @ 0..=2, value, highest]) => (
                [None, Some('+'), Some('-'), Some('*')][operation as usize],
                Some(if kind == 2 { Operand::Random(value, highest) } else { operand(kind, value) }),
            ),
            _ => (None, None),
        };
        return Some(Step::Set { range, operator, operand });
    }
    let (whom, rest) = match (command.code, (311..=342).contains(&command.code).then(|| command.numbers())?) {
        (311..=313 | 326, [1, ..]) => return Some(Step::Other("a change to an actor whom a variable chooses")),
        (311..=313 | 326, [_, actor, a, b, c, d]) => {
            (Whom::Actors((actor > 0).then_some(actor as usize)), [a, b, c, d])
        }
        (_, [place, a, b, c, d, _]) => (Whom::Enemies(usize::try_from(place).ok()), [a, b, c, d]),
    };
    let [is_loss, kind, value, can_kill] = rest;
    let pool =
        |pool| Step::Pool { whom, pool, by: operand(kind, value), is_loss: is_loss != 0, can_kill: can_kill != 0 };
    Some(match (command.code, rest) {
        (311 | 331, _) => pool("health"),
        (312 | 332, _) => pool("mp"),
        (326 | 342, _) => pool("tp"),
        (313 | 333, [1, state, ..]) if state as usize == DEATH => Step::Other("a revival"),
        (313 | 333, [is_removed, state, ..]) => Step::State { whom, state: state as usize, is_added: is_removed == 0 },
        (335, _) => Step::Appear(whom),
        _ => return None,
    })
}
