//! The checks of the 1992 rules.
//!
//! A check that cannot fail proves nothing. So each must pass on the source as it is, and then
//! fail, for the right reason, on every violation that is planted for it.

mod behaviour;
mod cost;
mod floats;
mod loops;
mod memory;

use clap::builder::PossibleValuesParser;

use crate::Failure;
use crate::workshop::{Edit, Workshop};

const CHECKS: [Check; 10] = [
    floats::LINTS,
    floats::SCAN,
    memory::HEAP,
    memory::SIZES,
    memory::STATICS,
    memory::BUDGET,
    loops::LOOPS,
    behaviour::FLICKER,
    behaviour::COLOURS,
    behaviour::DETERMINISM,
];

#[derive(clap::Args)]
pub struct Arguments {
    /// The checks to run [default: all]
    #[arg(value_name = "CHECK", value_parser = PossibleValuesParser::new(CHECKS.map(|check| check.name)))]
    checks: Vec<String>,

    /// Check the source as it is, and plant nothing
    #[arg(long)]
    no_plants: bool,
}

struct Check {
    name: &'static str,
    /// Gives what it found, or the violation.
    run: fn(&Workshop) -> Result<String, Failure>,
    plants: &'static [Plant],
}

/// A violation of a rule, made on purpose.
struct Plant {
    what: &'static str,
    edits: &'static [Edit],
    /// Words that the failure must have, so that a plant that merely does not compile is no proof.
    reason: &'static str,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let workshop = Workshop::open()?;
    let is_wanted = |check: &&Check| {
        arguments.checks.is_empty() || arguments.checks.iter().any(|name| name == check.name)
    };
    let mut failed = Vec::new();
    for check in CHECKS.iter().filter(is_wanted) {
        println!("{}", check.name);
        let plants = if arguments.no_plants { &[] } else { check.plants };
        let outcome = (check.run)(&workshop).and_then(|findings| {
            findings.lines().for_each(|line| println!("  ok      {line}"));
            plants.iter().try_for_each(|plant| plant.must_trip(check, &workshop))
        });
        if let Err(failure) = outcome {
            println!("  FAILED  {failure}");
            failed.push(check.name);
        }
    }
    if failed.is_empty() { Ok(()) } else { Err(format!("failed: {}", failed.join(", ")).into()) }
}

impl Plant {
    fn must_trip(&self, check: &Check, workshop: &Workshop) -> Result<(), Failure> {
        let Self { what, edits, reason } = self;
        match workshop.with_edits(edits, || (check.run)(workshop))? {
            Ok(_) => Err(format!("the check missed {what}").into()),
            Err(failure) if failure.to_string().contains(reason) => {
                println!("  caught  {what}");
                Ok(())
            }
            Err(other) => Err(format!("{what} should fail with `{reason}`, not:\n{other}").into()),
        }
    }
}

/// Fails with the `violations`, if there are any.
fn forbid(violations: &[String]) -> Result<(), Failure> {
    if violations.is_empty() { Ok(()) } else { Err(violations.join("\n").into()) }
}
