//! Plays generated maps in mode13 and in dsda-doom, and compares what happened. See
//! `docs/oracle.md`.

#![cfg(unix)]

#[path = "../common/mod.rs"]
mod common;
mod compare;
mod known;
mod ours;
mod peer;
mod plan;
mod plants;
mod recording;
mod scenario;
mod scenes;
mod script;

use std::collections::HashSet;
use std::panic::catch_unwind;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs, thread};

use self::compare::differences;
use self::known::DISAGREEMENTS;
use self::scenario::{Rules, Scenario};

/// The most differences that are printed for one scenario.
const SHOWN: usize = 4;

/// How mode13 differs from the peer. With `ORACLE_KEEP`, the files are left in a folder under that.
fn examine(scenario: &Scenario) -> Vec<String> {
    let scratch = tempfile::tempdir().unwrap();
    let peer = peer::play(scenario, scratch.path());
    if let Some(intended) = scenario.intended {
        assert_eq!(peer.ending(), intended, "{} does not end as it was built to", scenario.name);
    }
    let Ok(ours) = catch_unwind(|| ours::play(scenario, scratch.path())) else {
        return vec!["mode13 panicked".into()];
    };
    if let Some(keep) = env::var_os("ORACLE_KEEP") {
        let folder = PathBuf::from(keep).join(&scenario.name);
        fs::create_dir_all(&folder).unwrap();
        for file in ["ours.wad", "peer.wad", "peer.lmp"] {
            fs::copy(scratch.path().join(file), folder.join(file)).unwrap();
        }
        fs::write(folder.join("ours.txt"), ours.to_string()).unwrap();
        fs::write(folder.join("peer.txt"), peer.to_string()).unwrap();
    }

    let mut found = differences(scenario, &ours, &peer);
    if found.len() > SHOWN {
        let more = found.split_off(SHOWN).len();
        found.push(format!("and {more} more"));
    }
    if !found.is_empty() && scenario.rules == Rules::Doom {
        let under_boom = Scenario { rules: Rules::Boom, ..scenario.clone() };
        let boom = peer::play(&under_boom, tempfile::tempdir().unwrap().path());
        if differences(scenario, &ours, &boom).is_empty() {
            found.push("(it agrees with the peer under Boom's rules)".into());
        }
    }
    found
}

/// The differences of each scenario, in their order, found on every processor.
fn examine_all(scenarios: &[Scenario]) -> Vec<Vec<String>> {
    let mut found = vec![Vec::new(); scenarios.len()];
    let queue = Mutex::new(scenarios.iter().zip(&mut found));
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some((scenario, found)) = next() {
                    *found = examine(scenario);
                }
            });
        }
    });
    found
}

fn reason_for(name: &str) -> Option<&'static str> {
    DISAGREEMENTS.iter().find(|(names, _)| names.contains(&name)).map(|&(_, reason)| reason)
}

fn manual() -> String {
    fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/oracle.md")).unwrap()
}

/// `ORACLE` chooses the scenarios whose names have any of its words, which commas part.
#[test]
#[ignore = "needs Freedoom and dsda-doom"]
fn maps_do_what_they_do_in_dsda_doom() {
    let choice = env::var("ORACLE").unwrap_or_default();
    let mut scenarios = scenes::all();
    scenarios.retain(|scenario| choice.split(',').any(|word| scenario.name.contains(word)));
    assert!(!scenarios.is_empty(), "no scenario's name has any of {choice:?}");

    let (mut agreeing, mut surprises) = (0, 0);
    for (Scenario { name, .. }, found) in scenarios.iter().zip(examine_all(&scenarios)) {
        let reason = reason_for(name);
        match (found.is_empty(), reason) {
            (true, None) => {}
            (true, Some(_)) => println!("{name} agrees, but is listed as one that does not"),
            (false, None) => println!("{name}\n    {}", found.join("\n    ")),
            (false, Some(reason)) => println!("{name}, as is known: {reason}\n    {}", found[0]),
        }
        agreeing += usize::from(found.is_empty());
        surprises += usize::from(found.is_empty() == reason.is_some());
    }
    let count = format!("{agreeing} of {} scenarios agree", scenarios.len());
    println!("{count}");
    assert_eq!(surprises, 0, "so many scenarios are not as tests/oracle/known.rs has them");
    assert!(!choice.is_empty() || manual().contains(&count), "docs/oracle.md must say: {count}");
}

#[test]
fn each_known_disagreement_is_one_scenario_and_is_in_the_manual() {
    let scenarios = scenes::all();
    let names = HashSet::<_>::from_iter(scenarios.iter().map(|scenario| &*scenario.name));
    assert_eq!(names.len(), scenarios.len(), "two scenarios have one name");
    let manual = manual();
    for name in DISAGREEMENTS.iter().flat_map(|(names, _)| *names) {
        assert!(names.contains(name), "no scenario is called {name}");
        assert!(manual.contains(&format!("`{name}`")), "docs/oracle.md does not name {name}");
    }
}
