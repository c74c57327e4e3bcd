//! The properties and methods that the engine offers a formula.

use super::term::{Term, Value, call};
use super::{Translator, id_in};
use crate::files::rulebook::rpg_maker::convert::left_out::Bearer;
use crate::files::rulebook::rpg_maker::convert::names::quoted;
use crate::files::rulebook::rpg_maker::convert::stats;
use crate::files::rulebook::rpg_maker::database::{DEATH, Effect, PARAMETERS, code};
use crate::files::rulebook::rpg_maker::events::Shared;
use crate::files::rulebook::rpg_maker::javascript::{Kind, Node};

impl<'f> Translator<'_, 'f> {
    fn is_actor(&self, who: char) -> bool {
        self.are_actors[usize::from(who == 'b')]
    }

    /// `None` if it is not known.
    pub(super) fn member(&mut self, object: &Node<'f>, name: &str) -> Option<Value> {
        let conversion = self.conversion;
        let who = match (&object.kind, name) {
            (Kind::Name("Math"), "PI") => return Some(Some(Term::single(std::f64::consts::PI))),
            (Kind::Name("Math"), "E") => return Some(Some(Term::single(std::f64::consts::E))),
            (_, "length") => return self.count_of(object).map(Some),
            _ => battler(object)?,
        };
        let stat = |key: &str| Term::single(format!("{who}.{key}"));
        Some(Some(match name {
            "hp" | "_hp" => stat("health"),
            "mp" | "_mp" => stat("mp"),
            "tp" | "_tp" => stat("tp"),
            "level" | "_level" if self.is_actor(who) => stat("level"),
            "level" | "_level" => {
                let place = conversion.place_of(self.id);
                conversion.note(format!(
                    "{place} reads {who}.level, which an enemy lacks. As in the game, a sum with it then gives 0"
                ));
                return Some(None);
            }
            "mhp" => stat("max_health"),
            "mmp" => stat("max_mp"),
            _ if PARAMETERS.iter().any(|&(_, known, _)| known == name) => stat(name),
            _ => {
                let (code, _) =
                    stats::named(name).filter(|it| matches!(it.0, code::EX_PARAMETER | code::SP_PARAMETER))?;
                Term::single(conversion.share(who, name).unwrap_or(u8::from(stats::is_rate(code)).to_string()))
            }
        }))
    }

    /// How many there are of `a.friendsUnit().aliveMembers()` and the like.
    fn count_of(&self, members: &Node) -> Option<Term> {
        let (unit, kind) = called(members)?;
        let side_of = |is_actor: bool| ['a', 'b'].into_iter().find(|&who| self.is_actor(who) == is_actor);
        let who = match (&unit.kind, called(unit)) {
            (Kind::Name("$gameParty"), _) => side_of(true)?,
            (Kind::Name("$gameTroop"), _) => side_of(false)?,
            (_, Some((owner, "friendsUnit"))) => battler(owner)?,
            (_, Some((owner, "opponentsUnit"))) => side_of(!self.is_actor(battler(owner)?))?,
            _ => return None,
        };
        match kind {
            "aliveMembers" => Some(Term::single(format!("{who}.allies"))),
            "deadMembers" => {
                let conversion = self.conversion;
                let mut members = conversion.database.troops.iter().flat_map(|(_, troop)| &troop.members);
                let mut effects = conversion.usables.values().flat_map(|it| &it.effects);
                if !self.is_actor(who) && (members.any(|it| it.hidden) || effects.any(|it| it.code == Effect::ESCAPE)) {
                    let what = "Here deadMembers() also counts enemies who are hidden or have fled".to_owned();
                    conversion.leave_out(what, &conversion.place_of(self.id), [Bearer::Use(self.id)]);
                }
                Some(Term::single(format!("{who}.fallen")))
            }
            _ => None,
        }
    }

    /// `None` if it is not known.
    pub(super) fn method(&mut self, object: &Node<'f>, name: &str, arguments: &[Node<'f>]) -> Option<Value> {
        let id = || if let [only] = arguments { id_in(only) } else { None };
        Some(Some(match (&object.kind, name) {
            (Kind::Name("Math"), _) => return self.math(name, arguments),
            (Kind::Name("$gameVariables"), "value") => self.shared(Shared::Variable(id()?)),
            (Kind::Name("$gameSwitches"), "value") => self.shared(Shared::Switch(id()?)),
            (Kind::Name("$gameTroop"), "turnCount") => Term::single("(rounds + 1)"),
            (_, "clamp") if arguments.len() == 2 => {
                let all: Option<Vec<_>> = [object].into_iter().chain(arguments).map(|it| self.value(it)).collect();
                return Some(all.map(|all| call("clamp", &all)));
            }
            _ if arguments.is_empty() => self.question(battler(object)?, name)?,
            _ => self.question_about(battler(object)?, name, id()?)?,
        }))
    }

    fn math(&mut self, name: &str, arguments: &[Node<'f>]) -> Option<Value> {
        let Some(all) = arguments.iter().map(|it| self.value(it)).collect::<Option<Vec<_>>>() else {
            return Some(None);
        };
        let random = || Term::single("(rand(0, 999999) / 1000000)");
        Some(Some(match (name, &all[..]) {
            ("floor" | "ceil" | "round" | "abs" | "sqrt", [_]) | ("min" | "max", [_, _, ..]) => call(name, &all),
            ("min" | "max", [only]) => only.clone(),
            ("pow", [base, exponent]) => base.join("**", exponent),
            ("random", _) => random(),
            ("randomInt", [count]) => match count.text.parse::<u32>() {
                Ok(count @ 1..) => Term::single(format!("rand(0, {})", count - 1)),
                _ => call("floor", &[count.join("*", &random())]),
            },
            ("trunc", [number]) => {
                let number = self.step("number", number.clone());
                number.join("-", &number.join("%", &Term::single(1)))
            }
            _ => return None,
        }))
    }

    /// Such as `a.hpRate()`.
    fn question(&self, who: char, name: &str) -> Option<Term> {
        let (number, truth) = (Term::single, |text: String| Term::single(text).truth());
        Some(match name {
            "hpRate" => number(format!("({who}.health / {who}.max_health)")),
            "mpRate" => number(format!("({who}.mp / max({who}.max_mp, 1))")),
            "tpRate" => number(format!("({who}.tp / 100)")),
            "maxTp" => number("100".to_owned()),
            "isActor" | "isEnemy" => truth(u8::from(self.is_actor(who) == (name == "isActor")).to_string()),
            "isAlive" => truth(format!("({who}.health > 0)")),
            "isDead" => truth(format!("({who}.health == 0)")),
            "isDying" => truth(format!("({who}.health > 0 && {who}.health < {who}.max_health / 4)")),
            "isGuard" => truth(self.conversion.stat(who, "guard").map_or("0".to_owned(), |it| format!("({it} > 0)"))),
            _ => return None,
        })
    }

    /// Such as `b.isStateAffected(5)`.
    fn question_about(&self, who: char, name: &str, id: usize) -> Option<Term> {
        let conversion = self.conversion;
        let stacks = |is_up: bool| {
            let key = conversion.keys.buffs.get(&(id, is_up));
            key.map_or("0".to_owned(), |key| format!("{who}.has({})", quoted(key)))
        };
        Some(match name {
            "isStateAffected" if id == DEATH => self.question(who, "isDead")?,
            "isStateAffected" => Term::single(conversion.has_state(who, id).unwrap_or("0".to_owned())).truth(),
            "elementRate" => Term::single(conversion.element_rate(who, id)),
            "stateRate" if id == DEATH || conversion.states.contains_key(&id) => {
                Term::single(conversion.share_by_id(who, (code::STATE_RATE, id)).unwrap_or("1".to_owned()))
            }
            "param" => Term::single(format!("{who}.{}", PARAMETERS.get(id)?.0)),
            "buff" => Term::single(format!("({} - {})", stacks(true), stacks(false))),
            "isBuffAffected" | "isDebuffAffected" => {
                Term::single(format!("({} > 0)", stacks(name == "isBuffAffected"))).truth()
            }
            _ => return None,
        })
    }
}

fn battler(node: &Node) -> Option<char> {
    match node.kind {
        Kind::Name("a") => Some('a'),
        Kind::Name("b") => Some('b'),
        _ => None,
    }
}

/// The object and the name of a method that is called without arguments.
fn called<'n, 'f>(node: &'n Node<'f>) -> Option<(&'n Node<'f>, &'f str)> {
    match &node.kind {
        Kind::Call(function, arguments)
            if arguments.is_empty()
                && let Kind::Member(object, name) = &function.kind =>
        {
            Some((object, name))
        }
        _ => None,
    }
}
