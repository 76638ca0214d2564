//! Makes a game's title into the name of its program.

use mode13::cli::legible;

/// Before the dot of a file's name in DOS.
const DOS_LETTERS: usize = 8;
const DESKTOP_LETTERS: usize = 64;

/// DOS and Windows take a file of such a name for a device, whatever its extension.
const DEVICES: &str = "AUX CON NUL PRN COM1 COM2 COM3 COM4 COM5 COM6 COM7 COM8 COM9 \
    LPT1 LPT2 LPT3 LPT4 LPT5 LPT6 LPT7 LPT8 LPT9";

/// DOS's shell runs its own command of such a name, and never the program.
const DOS_COMMANDS: &str = "BREAK CALL CD CHCP CHDIR CHOICE CLS COPY CTTY DATE DEL DELETE DIR ECHO \
    ERASE EXIT FOR GOTO HELP IF LH LOADHIGH MD MKDIR PATH PAUSE PROMPT RD REM REN RENAME RMDIR SET \
    SHIFT SUBST TIME TRUENAME TYPE VER VERIFY VOL";

fn words(title: &str) -> Vec<String> {
    let title = legible(title).replace('\'', "");
    let words = title.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(name))
}

/// As many of the `words` as fit in `most` letters, or else the start of the first.
fn joined(words: &[String], separator: &str, most: usize) -> String {
    let beginnings = (1..=words.len().min(most)).map(|count| words[..count].join(separator));
    let whole = beginnings.take_while(|name| name.len() <= most).last();
    whole.unwrap_or_else(|| words.first().map_or("game", |first| &first[..most]).into())
}

/// `The Lantern Keep` becomes `LANTERN.EXE`.
pub fn for_dos(title: &str) -> String {
    let words = words(title);
    let name = match &words[..] {
        [article, rest @ ..] if !rest.is_empty() && is_among(article, "a an the") => rest,
        all => all,
    };
    let mut name = joined(name, "", DOS_LETTERS).to_uppercase();
    if is_among(&name, DEVICES) || is_among(&name, DOS_COMMANDS) {
        name = format!("{name:.7}_");
    }
    name + ".EXE"
}

/// `The Lantern Keep` becomes `the-lantern-keep`, which a system may want an extension after.
pub fn for_desktop(title: &str) -> String {
    let name = joined(&words(title), "-", DESKTOP_LETTERS).to_lowercase();
    if is_among(&name, DEVICES) { name + "-game" } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_names_that_can_be_typed() {
        for (title, dos, desktop) in [
            ("The Lantern Keep", "LANTERN.EXE", "the-lantern-keep"),
            ("Red Sky 2", "REDSKY2.EXE", "red-sky-2"),
            ("Château d'Øde", "CHATEAU.EXE", "chateau-dode"),
            ("Underground", "UNDERGRO.EXE", "underground"),
            ("../a b/--c.exe", "BCEXE.EXE", "a-b-c-exe"),
            ("The", "THE.EXE", "the"),
            ("Con", "CON_.EXE", "con-game"),
            ("Exit!", "EXIT_.EXE", "exit"),
            ("Truename", "TRUENAM_.EXE", "truename"),
            ("?!", "GAME.EXE", "game"),
        ] {
            assert_eq!([for_dos(title), for_desktop(title)], [dos, desktop], "{title}");
        }
        assert_eq!(for_desktop(&"x".repeat(1000)), "x".repeat(64));
    }
}
