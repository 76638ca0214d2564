//! Doom's own flags, which map editors pass when they test a map.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use mode13::internals::find_wad;

/// Flags of Doom and its ports that mean nothing here. Editors add them unasked.
const IGNORED: [&str; 12] = [
    "-complevel",
    "-fast",
    "-respawn",
    "-devparm",
    "-config",
    "-savedir",
    "-window",
    "-nofullscreen",
    "-width",
    "-height",
    "-nomusic",
    "-stdout",
];
/// Our skill for each of Doom's five.
const SKILLS: [&str; 5] = ["1", "1", "2", "4", "4"];

/// The same command line with mode13's flags, and a list of the flags that were ignored.
pub fn translate(arguments: impl IntoIterator<Item = OsString>) -> (Vec<OsString>, Vec<String>) {
    let (mut arguments, mut ours, mut ignored) =
        (arguments.into_iter().peekable(), Vec::new(), Vec::new());
    while let Some(argument) = arguments.next() {
        let flag = argument.to_string_lossy().to_lowercase();
        let is_value = |next: &OsString| !next.to_string_lossy().starts_with(['-', '+']);
        let mut values = std::iter::from_fn(|| arguments.next_if(is_value));
        match flag.as_str() {
            "-iwad" | "-file" | "-merge" | "-deh" | "-bex" => {
                ours.extend(values.map(|name| wad(name.into()).into()));
            }
            "-warp" => {
                let is_number = |next: &OsString| next.to_string_lossy().parse::<u8>().is_ok();
                let numbers = std::iter::from_fn(|| arguments.next_if(is_number)).take(2);
                let numbers =
                    Vec::from_iter(numbers.map(|number| number.to_string_lossy().into_owned()));
                ours.push(format!("--warp={}", numbers.join(",")).into());
            }
            "+map" => ours.extend(["--map".into()].into_iter().chain(values.next())),
            "-skill" => {
                let skill = values.next().unwrap_or_default();
                let number = skill.to_string_lossy().parse::<usize>().ok();
                let own = number.and_then(|number| SKILLS.get(number.checked_sub(1)?));
                ours.extend(["--skill".into(), own.map_or(skill, OsString::from)]);
            }
            "-nomonsters" => ours.push("--things=decor".into()),
            "-nosound" => ours.push("--mute".into()),
            _ if IGNORED.contains(&&*flag) => {
                values.for_each(drop);
                ignored.push(flag);
            }
            "--" => ours.extend([argument].into_iter().chain(&mut arguments)),
            _ => ours.push(argument),
        }
    }
    (ours, ignored)
}

/// As in Doom, a bare file name that is not in the current folder is looked for in the WAD search
/// path.
fn wad(name: PathBuf) -> PathBuf {
    let is_bare = name.parent() == Some(Path::new(""));
    if is_bare && !name.exists() { find_wad(&name).unwrap_or(name) } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(line: &str) -> (String, Vec<String>) {
        let (ours, ignored) = translate(line.split(' ').map(OsString::from));
        (ours.join(" ".as_ref()).into_string().unwrap(), ignored)
    }

    #[test]
    fn an_editors_command_line_becomes_ours() {
        assert_eq!(
            translated(
                "mode13 -IWAD /a/b.wad -skill 3 -file /c.wad /d.wad -warp 1 07 -complevel 2 -nomonsters"
            ),
            (
                "mode13 /a/b.wad --skill 2 /c.wad /d.wad --warp=1,07 --things=decor".into(),
                vec!["-complevel".into()]
            )
        );
        assert_eq!(
            translated("mode13 -warp 7 /c.wad +map E1M2").0,
            "mode13 --warp=7 /c.wad --map E1M2"
        );
    }

    #[test]
    fn our_own_is_left_as_it_is() {
        let line = "mode13 shot a.lvl --at -3,4 --angle -90 --skill 4 -o x.png -- -file";
        assert_eq!(translated(line), (line.into(), vec![]));
    }
}
