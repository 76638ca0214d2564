//! The command line of `tablegen` and of `mode13 tables`. It keeps the engine's listing current, and
//! writes tables for other targets.

mod save;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, error};

use clap::error::ErrorKind;
use clap::{Args, Command};

use crate::emit::{Language, Name, emit};
use crate::engine::{EngineTables, LISTING_FILE};
use crate::function::{AngleUnit, Function};
use crate::rational::Span;
use crate::table::{Recipe, Table};

type Outcome<T = ()> = Result<T, Box<dyn error::Error>>;

/// The end of the help of a `program`.
pub fn examples(program: &str) -> String {
    format!(
        "\
With a FUNCTION, it writes one table for a target of your own. With none, it rewrites the
listing of mode13's own tables, and prints each one's size and worst error.

Examples:
  {program} sin --entries 256 --format Q8.8 -o sine.c
  {program} tan --entries 900 --span 0..90 --half-steps --emit nasm
  {program} recip --format UQ0.16 --emit ca65 -o reciprocal.s
  {program} atan --entries 33 --format UQ0.8 -o arctangent.bin"
    )
}

/// Generate correctly rounded fixed-point tables
#[derive(Args)]
pub struct Arguments {
    /// What to tabulate
    function: Option<Function>,
    /// Only compare the listing with the generated tables
    #[arg(long, conflicts_with = "function")]
    check: bool,
    /// Where the listing is [default: tables/listing.txt of the checkout around you]
    #[arg(long, value_name = "FILE", conflicts_with = "function")]
    listing: Option<PathBuf>,
    #[command(flatten)]
    table: TableOptions,
}

#[derive(Args)]
#[command(next_help_heading = "A table of your own")]
#[group(requires = "function", conflicts_with_all = ["check", "listing"])]
struct TableOptions {
    /// How many entries, up to 1048576
    #[arg(short = 'n', long, value_name = "N", default_value_t = 256)]
    entries: u32,
    /// The arguments, in degrees if they are angles; `..=` includes the end [default: 0..360; 0..=1 for atan; 0..N for recip and sqrt]
    #[arg(long, value_name = "START..END", allow_hyphen_values = true)]
    span: Option<String>,
    /// Divide the span into N steps, and take each entry at the middle of its step
    #[arg(long)]
    half_steps: bool,
    /// Qm.n (signed, m counts the sign) or UQm.n, up to 32 bits; what does not fit saturates
    #[arg(long, value_name = "Qm.n", default_value = "Q16.16")]
    format: String,
    /// The unit of atan's entries [default: turns]
    #[arg(long)]
    unit: Option<AngleUnit>,
    /// What to write [default: by the output's extension, or csv on standard output]
    #[arg(long, value_name = "LANGUAGE")]
    emit: Option<Language>,
    /// The table's identifier [default: `SIN_TABLE` and so on]
    #[arg(long)]
    name: Option<String>,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    /// Does what they ask. Bad usage ends the process, with a message that names the `program`.
    pub fn run(&self, program: &'static str) -> Outcome {
        match (self.function, &self.listing) {
            (Some(function), _) => write_table(function, &self.table, program),
            (None, Some(listing)) => maintain_listing(listing, self.check),
            (None, None) => maintain_listing(&find_listing(program)?, self.check),
        }
    }
}

fn maintain_listing(path: &Path, only_check: bool) -> Outcome {
    let tables = EngineTables::generate()?;
    let is_not_a_listing = || save::holds_something_else(path, tables.listing().lines().next());
    match tables.check_listing(path) {
        // A current listing is left untouched, or Cargo would rebuild the whole engine.
        Ok(()) => eprintln!("{} is up to date", path.display()),
        Err(error) if only_check => return Err(error.into()),
        Err(_) if path.file_name() != Some(LISTING_FILE.as_ref()) && is_not_a_listing() => {
            let cause = "this is not a listing, so it will not be overwritten";
            return Err(format!("{}: {cause}", path.display()).into());
        }
        Err(_) => {
            write_file(path, tables.listing().as_bytes())?;
            eprintln!("wrote {}", path.display());
        }
    }
    write_standard_output(tables.report().as_bytes())
}

fn find_listing(program: &str) -> Outcome<PathBuf> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|root| root.join("tools/tablegen/Cargo.toml").is_file());
    let root = root.ok_or(format!(
        "name a function, as in `{program} sin`; outside a checkout of mode13, the listing of its \
         own tables needs --listing FILE"
    ))?;
    Ok(root.join("tables").join(LISTING_FILE))
}

fn write_table(function: Function, options: &TableOptions, program: &'static str) -> Outcome {
    if options.unit.is_some() && function != Function::Atan {
        exit_with_usage(
            program,
            "--unit applies only to atan; a span of angles is always in degrees",
        );
    }
    let usual = options.output.as_deref().map_or(&[Language::Csv][..], languages_claimed_by);
    let Some(language) = options.emit.or(usual.first().copied()) else {
        exit_with_usage(
            program,
            "give --emit, or an output that ends in .rs, .c, .asm, .s, .a65, .csv or .bin",
        )
    };
    let name = options.name.as_deref().map_or(Ok(Name::for_function(function)), str::parse)?;
    let span = match (&options.span, function) {
        (Some(span), _) => span.parse()?,
        (None, Function::Recip | Function::Sqrt) => Span::of_indexes(options.entries),
        (None, Function::Atan) => "0..=1".parse()?,
        (None, _) => "0..360".parse()?,
    };
    let table = Table::generate(Recipe {
        function,
        entries: options.entries,
        span: if options.half_steps { span.at_half_steps() } else { span },
        format: options.format.parse()?,
        unit: options.unit.unwrap_or(AngleUnit::Turns),
    })?;
    let bytes = emit(&table, &name, language);
    match &options.output {
        Some(path) => {
            check_output(path, language)?;
            write_file(path, &bytes)?;
        }
        None => write_standard_output(&bytes)?,
    }
    eprintln!("{name}: {}", table.summary());
    Ok(())
}

/// The languages whose files have such a name, with the usual one first.
fn languages_claimed_by(path: &Path) -> &'static [Language] {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("rs") => &[Language::Rust],
        Some("c" | "h") => &[Language::C],
        Some("asm") => &[Language::Nasm, Language::Gas, Language::Ca65],
        Some("nasm" | "inc") => &[Language::Nasm],
        Some("s") => &[Language::Gas, Language::Ca65, Language::Nasm],
        Some("a65" | "s65" | "ca65") => &[Language::Ca65],
        Some("csv") => &[Language::Csv],
        Some("bin" | "raw") => &[Language::Raw, Language::RawBigEndian],
        _ => &[],
    }
}

/// A table replaces only an earlier table, and its name does not claim another language.
fn check_output(path: &Path, language: Language) -> Outcome {
    let claimed = languages_claimed_by(path);
    let opening = match language {
        Language::Rust => Some("/// Entry i is "),
        Language::C | Language::Gas => Some("/* Entry i is "),
        Language::Nasm | Language::Ca65 => Some("; Entry i is "),
        Language::Csv => Some("index,"),
        // Bytes have no opening, so they go by the file's name alone.
        Language::Raw | Language::RawBigEndian if claimed.contains(&language) => return Ok(()),
        Language::Raw | Language::RawBigEndian => None,
    };
    // Every language has its `.inc` files.
    let is_shared = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("inc"));
    let cause = if !claimed.is_empty() && !claimed.contains(&language) && !is_shared {
        "this name is for another language"
    } else if save::holds_something_else(path, opening) {
        "this is not a table of the same language, so it will not be overwritten"
    } else {
        return Ok(());
    };
    Err(format!("{}: {cause}", path.display()).into())
}

fn exit_with_usage(program: &'static str, message: &str) -> ! {
    Arguments::augment_args(Command::new(program))
        .error(ErrorKind::ArgumentConflict, message)
        .exit()
}

fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    save::save(path, bytes).map_err(|cause| format!("{}: {cause}", path.display()).into())
}

fn write_standard_output(bytes: &[u8]) -> Outcome {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // A reader such as `head` may stop early, having got all that it wanted.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("standard output: {cause}").into())
        }
        _ => Ok(()),
    }
}
