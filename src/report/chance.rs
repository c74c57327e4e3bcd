//! The one way to write a chance. Only a certainty is ever called 0% or 100%.

use crate::analysis::Chance;

/// "47.8%", "<0.1%", "100%".
pub fn percent(chance: impl Into<Chance>) -> String {
    number(chance.into(), 1) + "%"
}

/// For where there is little room: "48", "<1", "100".
pub fn bare_percent(chance: impl Into<Chance>) -> String {
    number(chance.into(), 0)
}

fn number(chance: Chance, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    // The most that a chance can be, at 95% confidence, if it never came up. It is rounded up to a step.
    let unseen = |tries: u64| (100.0 * (1.0 - 0.05_f64.powf(1.0 / tries as f64)) / step).ceil().max(1.0) * step;
    match chance {
        Chance::NeverSeen(tries) => format!("<{:.decimals$}", unseen(tries)),
        Chance::AlwaysSeen(tries) => format!(">{:.decimals$}", 100.0 - unseen(tries)),
        Chance::Impossible => "0".to_owned(),
        Chance::Certain => "100".to_owned(),
        Chance::Uncertain(share) if 100.0 * share <= step / 2.0 => format!("<{step:.decimals$}"),
        Chance::Uncertain(share) if 100.0 * share >= 100.0 - step / 2.0 => format!(">{:.decimals$}", 100.0 - step),
        Chance::Uncertain(share) => format!("{:.decimals$}", 100.0 * share),
    }
}

/// A margin in percentage points, rounded up: "±0.3".
pub fn margin(margin: f64) -> String {
    format!("±{:.1}", (margin * 1_000.0).ceil() / 10.0)
}

/// A rise or fall of a chance, in percentage points: "+3.2", "-0.4", "0.0".
pub fn points(rise: f64) -> String {
    if rise.abs() < 0.000_5 { "0.0".to_owned() } else { format!("{:+.1}", 100.0 * rise) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_is_0_or_100() {
        let written = [0.0, 0.000_5, 0.000_51, 0.378_866_52, 0.999_49, 0.999_6, 1.0].map(percent);
        assert_eq!(written, ["<0.1%", "<0.1%", "0.1%", "37.9%", "99.9%", ">99.9%", ">99.9%"]);
        assert_eq!([0.005, 0.006, 0.994, 0.995].map(bare_percent), ["<1", "1", "99", ">99"]);
        assert_eq!([Chance::Impossible, Chance::Certain].map(percent), ["0%", "100%"]);
    }

    #[test]
    fn what_never_came_up_is_only_as_rare_as_the_tries_can_show() {
        let written = [(0, 2), (200, 200), (0, 10_000), (9_996, 10_000)]
            .map(|(count, tries)| percent(Chance::counted(count, tries)));
        assert_eq!(written, ["<77.7%", ">98.5%", "<0.1%", ">99.9%"]);
    }
}
