//! Rises in instructions that a change owns up to.

use anyhow::{Context, Result};
use wildmatch::WildMatch;

pub const FILE: &str = "benches/accepted-rises.txt";

pub struct Accepted(Vec<Rise>);

struct Rise {
    cases: WildMatch,
    percent: f64,
    reason: String,
}

impl Accepted {
    /// The lines that `new` adds to `old`. So a reviewer sees each in the diff, and it excuses no
    /// later change.
    pub fn added(old: &str, new: &str) -> Result<Self> {
        let added = entries(new).filter(|line| !entries(old).any(|old| old == *line));
        let parse = |line| {
            Rise::parse(line).with_context(|| {
                format!("{FILE}: `{line}` is not like `tunnel/*/packed +5% the reason`")
            })
        };
        added.map(parse).collect::<Result<_>>().map(Self)
    }

    /// Why this rise is accepted, if it is.
    pub fn reason(&self, case: &str, percent: f64) -> Option<&str> {
        let rise =
            self.0.iter().find(|rise| rise.cases.matches(case) && percent <= rise.percent)?;
        Some(&rise.reason)
    }
}

impl Rise {
    fn parse(line: &str) -> Option<Self> {
        let mut words = line.split_whitespace();
        let cases = WildMatch::new(words.next()?);
        let percent = words.next()?.strip_suffix('%')?.parse::<f64>().ok()?;
        let reason = words.collect::<Vec<_>>().join(" ");
        (percent.is_finite() && !reason.is_empty()).then_some(Self { cases, percent, reason })
    }
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_the_base_has_is_spent() {
        let new = "\u{feff}# notes\r\na +9% earlier\r\nb\t+9%  this change\r\n";
        let accepted = Accepted::added("a +9% earlier\n", new).unwrap();
        assert_eq!(["a", "b"].map(|case| accepted.reason(case, 5.0)), [None, Some("this change")]);
    }

    #[test]
    fn a_line_needs_a_size_and_a_reason() {
        for line in ["a", "a +5%", "a 5 why", "a inf% why"] {
            assert!(Accepted::added("", line).is_err(), "{line}");
        }
    }
}
