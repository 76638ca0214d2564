//! The flags of Doom and its ports, which map editors pass when they test a map. Such a flag is a word
//! after one `-`, or a console command after `+`, and its values run up to the next flag.

use std::collections::{BTreeMap, VecDeque};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, Command};
use mode13::internals::find_wad;

/// Our skill for each of Doom's five.
const SKILLS: [u8; 5] = [1, 1, 2, 4, 4];
/// The extensions of `DeHackEd` patches.
const PATCH_KINDS: [&str; 2] = ["deh", "bex"];
/// A file with one of these is opened, whichever flag it follows.
const SOURCE_KINDS: [&str; 9] = ["wad", "pk3", "pke", "zip", "deh", "bex", "udmf", "lvl", "tmx"];

/// The same command line with the flags of the `program`, and a list of the flags that were ignored.
pub fn translate(
    arguments: impl IntoIterator<Item = OsString>,
    mut program: Command,
) -> (Vec<OsString>, Vec<String>) {
    program.build();
    let mut rest = VecDeque::from_iter(arguments);
    let command = rest.get(1).and_then(|name| program.find_subcommand(name)).unwrap_or(&program);
    let ours = Vec::from_iter(rest.pop_front());
    let mut line =
        Translation { command, rest, ours, options: BTreeMap::new(), ignored: Vec::new() };
    while let Some(argument) = line.rest.pop_front_if(|next| next != "--") {
        line.take(argument);
    }
    let options = line.options.into_values().map(OsString::from);
    (line.ours.into_iter().chain(options).chain(line.rest).collect(), line.ignored)
}

struct Translation<'c> {
    /// The subcommand, or else the program.
    command: &'c Command,
    rest: VecDeque<OsString>,
    ours: Vec<OsString>,
    /// The options that Doom's flags stand for, by what they choose. The last choice counts.
    options: BTreeMap<&'static str, String>,
    ignored: Vec<String>,
}

fn is_flag(argument: &OsString) -> bool {
    let has_the_form = matches!(argument.as_encoded_bytes(), [b'-' | b'+', first, ..]
        if first.is_ascii_alphabetic() || *first == b'-');
    has_the_form && !(argument.as_encoded_bytes()[0] == b'+' && Path::new(argument).exists())
}

fn has_any(file: impl AsRef<Path>, kinds: &[&str]) -> bool {
    let extension = file.as_ref().extension().unwrap_or_default();
    kinds.iter().any(|kind| extension.eq_ignore_ascii_case(kind))
}

impl Translation<'_> {
    fn option(&self, long: &str) -> Option<&Arg> {
        let is_alias = |option: &Arg| option.get_all_aliases().is_some_and(|it| it.contains(&long));
        self.command.get_arguments().find(|it| it.get_long() == Some(long) || is_alias(it))
    }

    fn take(&mut self, argument: OsString) {
        let text = argument.to_string_lossy().into_owned();
        if !is_flag(&argument) {
            self.ours.push(argument);
        } else if let Some(long) = text.strip_prefix("--") {
            let takes_value = self.option(long).is_some_and(|it| it.get_action().takes_values());
            self.pass_on(argument, takes_value);
        } else if let Some(short) = self.short_option(&text) {
            self.pass_on(argument, text.len() == 2 && short.get_action().takes_values());
        } else if let [b'-', _] = text.as_bytes() {
            // No port has a flag of one letter, so it is a mistake in ours.
            self.ours.push(argument);
        } else {
            // A console command may be quoted together with its values.
            let mut words = text.split_whitespace();
            let flag = words.next().unwrap_or_default().to_lowercase();
            words.rev().for_each(|word| self.rest.push_front(word.into()));
            self.take_flag(&flag);
        }
    }

    /// The option of ours that `text` is, as `-h` and `-oshot.png` are.
    fn short_option(&self, text: &str) -> Option<&Arg> {
        let letter = text.strip_prefix('-')?.chars().next();
        let option = self.command.get_arguments().find(|option| option.get_short() == letter)?;
        (text.len() == 2 || option.get_action().takes_values()).then_some(option)
    }

    fn pass_on(&mut self, option: OsString, with_value: bool) {
        self.ours.push(option);
        self.ours.extend(self.rest.pop_front_if(|_| with_value));
    }

    /// Up to `most` of the values that come next and that `fit`.
    fn values(&mut self, most: usize, fit: impl Fn(&str) -> bool) -> Vec<String> {
        let is_value = |next: &mut OsString| !is_flag(next) && fit(&next.to_string_lossy());
        let values = std::iter::from_fn(|| self.rest.pop_front_if(is_value));
        values.take(most).map(|value| value.to_string_lossy().into_owned()).collect()
    }

    fn number(&mut self) -> Option<usize> {
        self.values(1, |value| value.parse::<usize>().is_ok()).first()?.parse().ok()
    }

    fn take_flag(&mut self, flag: &str) {
        match flag {
            "-iwad" | "-file" | "-merge" | "-deh" | "-bex" => self.take_files(flag),
            "-warp" | "+map" => {
                let numbers = self.values(2, |value| value.parse::<u8>().is_ok());
                if numbers.is_empty() {
                    let name = self.values(1, |value| !value.contains(['.', '/', '\\'])).pop();
                    self.choose(flag, "map", format!("--map={}", name.as_deref().unwrap_or("1")));
                } else {
                    self.choose(flag, "map", format!("--warp={}", numbers.join(",")));
                }
            }
            "+warp" => match &self.values(3, |value| value.parse::<f64>().is_ok())[..] {
                [x, y, ..] => self.choose(flag, "at", format!("--at={x},{y}")),
                _ => self.ignore(flag),
            },
            // The console counts skills from 0. Doom's skill 0 has no things.
            "-skill" | "+skill" => {
                match self.number().map(|it| it.checked_sub((flag == "-skill").into())) {
                    Some(Some(index)) => {
                        let skill = SKILLS[index.min(SKILLS.len() - 1)];
                        self.choose(flag, "skill", format!("--skill={skill}"));
                    }
                    Some(None) => self.choose(flag, "things", "--things=none".into()),
                    None => self.ignore(flag),
                }
            }
            "-nomonsters" => self.choose(flag, "things", "--things=decor".into()),
            "-nosound" => self.switch_on(flag, "mute"),
            "-pistolstart" => self.switch_on(flag, "pistol-start"),
            "+god" => self.switch_on(flag, "no-damage"),
            "+noclip" => self.switch_on(flag, "no-clip"),
            // Doom's `-record` names a demo of Doom's, but any other is ours with a dash too few.
            _ if flag.starts_with('-')
                && flag != "-record"
                && self.option(&flag[1..]).is_some() =>
            {
                self.take(format!("-{flag}").into());
            }
            _ => self.ignore(flag),
        }
    }

    fn take_files(&mut self, flag: &str) {
        // An editor with no resources to name may leave an empty pair of quotes.
        while let Some(name) = self.rest.pop_front_if(|next| !is_flag(next)) {
            let name = PathBuf::from(name);
            if name.as_os_str().is_empty() {
                continue;
            } else if !PATCH_KINDS.contains(&&flag[1..]) || has_any(&name, &SOURCE_KINDS) {
                self.ours.push(wad(name).into());
                continue;
            }
            match PATCH_KINDS.iter().map(|it| name.with_added_extension(it)).find(|it| it.exists())
            {
                Some(patch) => self.ours.push(patch.into()),
                None => self.ignored.push(format!("{flag} {}", name.display())),
            }
        }
    }

    /// Stands `option` in for Doom's `flag`, if the command has the option called `long`.
    fn choose(&mut self, flag: &str, long: &'static str, option: String) {
        match self.option(long) {
            Some(_) => _ = self.options.insert(long, option),
            None => self.ignored.push(flag.into()),
        }
    }

    fn switch_on(&mut self, flag: &str, long: &'static str) {
        self.choose(flag, long, format!("--{long}"));
    }

    fn ignore(&mut self, flag: &str) {
        let values = self.values(usize::MAX, |value| !has_any(value, &SOURCE_KINDS));
        self.ignored.push([&[flag.into()], &values[..]].concat().join(" "));
    }
}

/// As in Doom, a bare file name that is not in the current folder is looked for in the WAD search
/// path.
fn wad(name: PathBuf) -> PathBuf {
    let is_bare = name.parent() == Some(Path::new(""));
    if is_bare && !name.exists() { find_wad(&name).unwrap_or(name) } else { name }
}

#[cfg(test)]
mod tests {
    use clap::{CommandFactory, Parser};

    use super::*;
    use crate::CommandLine;

    /// The words after the program's name, which must parse, and those that were ignored. In `line`, `~`
    /// is a space within a word.
    fn translated(line: &str) -> (String, String) {
        let words = ["mode13"].into_iter().chain(line.split(' '));
        let words = words.map(|word| word.replace('~', " ").into());
        let (ours, ignored) = translate(words, CommandLine::command());
        if let Err(error) = CommandLine::try_parse_from(&ours) {
            panic!("{line}: {error}");
        }
        (ours[1..].join(" ".as_ref()).into_string().unwrap(), ignored.join(", "))
    }

    #[test]
    fn the_editors_command_lines_become_ours() {
        for (theirs, ours) in [
            // Ultimate Doom Builder and Doom Builder X, for each family of ports.
            (
                "-iwad /a.wad -skill 3 -file /res /b.pk3 /t.wad -warp 7",
                "/a.wad /res /b.pk3 /t.wad --warp=7 --skill=2",
            ),
            (
                "-IWAD /a.wad -skill 5 -file  /t.wad -warp 1 07 -nomonsters",
                "/a.wad /t.wad --warp=1,07 --skill=4 --things=decor",
            ),
            ("-iwad /a.wad -skill 1 -file /t.wad -warp E1M1", "/a.wad /t.wad --map=E1M1 --skill=1"),
            ("-iwad /a.wad -skill 7 -file /t.wad +map HUB", "/a.wad /t.wad --map=HUB --skill=4"),
            // SLADE and Eureka.
            (
                "-iwad /a.wad -file /r.wad /t.wad -warp 01 -skill 4",
                "/a.wad /r.wad /t.wad --warp=01 --skill=4",
            ),
            (
                "-iwad /a.wad -merge /r.wad /s.wad -file /t.wad -warp 2",
                "/a.wad /r.wad /s.wad /t.wad --warp=2",
            ),
        ] {
            assert_eq!(translated(theirs), (ours.into(), String::new()));
        }
    }

    #[test]
    fn what_has_a_meaning_here_works_and_the_last_choice_counts() {
        for (theirs, ours) in [
            ("-pistolstart -nosound +god +noclip", "--mute --no-clip --no-damage --pistol-start"),
            ("+warp -160 304.5 -8 /t.wad", "/t.wad --at=-160,304.5"),
            ("+warp~-1~-2 +map~MAP03", "--at=-1,-2 --map=MAP03"),
            ("-warp 7 /t.wad +map E1M2 -skill 1 +skill 2", "/t.wad --map=E1M2 --skill=2"),
            ("-warp /t.wad -skill 0", "/t.wad --map=1 --things=none"),
            ("-deh /a.deh /b.BEX -watch", "/a.deh /b.BEX --watch"),
        ] {
            assert_eq!(translated(theirs), (ours.into(), String::new()));
        }
    }

    #[test]
    fn any_other_flag_is_ignored_with_its_values_but_a_wad_after_it_is_opened() {
        let line =
            "-complevel 9 +sv_cheats 1 -config /a.cfg +set x -1 -height 9 -record d -fast /t.wad";
        let ignored =
            "-complevel 9, +sv_cheats 1, -config /a.cfg, +set x -1, -height 9, -record d, -fast";
        assert_eq!(translated(line), ("/t.wad".into(), ignored.into()));
    }

    #[test]
    fn a_flag_that_a_subcommand_has_no_use_for_is_ignored() {
        let expected = ("info /t.wad".into(), "-warp, -skill".into());
        assert_eq!(translated("info -file /t.wad -warp 1 -skill 4"), expected);
    }

    #[test]
    fn our_own_is_left_as_it_is() {
        for line in [
            "shot a.lvl --at -3,4 --angle -90 --map +up -o +x.png -- -file",
            "shot -oshot.png",
            "--skill 4 --noclip",
        ] {
            assert_eq!(translated(line), (line.into(), String::new()));
        }
        let mistaken = ["mode13", "-o", "x.png"].map(OsString::from);
        assert_eq!(translate(mistaken.clone(), CommandLine::command()).0, mistaken);
    }
}
