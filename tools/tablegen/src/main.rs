//! `tablegen`: keeps the engine's listing current, and writes tables for other targets.

mod save;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, error};

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser};
use mode13_tablegen::internals::{
    AngleUnit, EngineTables, Function, LISTING_FILE, Language, Name, Recipe, Table, emit,
};

type Outcome<T = ()> = Result<T, Box<dyn error::Error>>;

const EXAMPLES: &str = "\
Examples:
  tablegen sin --entries 256 --format Q8.8 -o sine.c
  tablegen tan --entries 901 --span 0..=90 --format Q16.16 --emit nasm
  tablegen atan --entries 33 --format UQ0.8 -o arctangent.bin";

/// Generates correctly rounded fixed-point trigonometric tables.
///
/// With a FUNCTION, writes one table for a target of your own. With none, rewrites the listing
/// of mode13's tables and prints each one's size and worst error.
#[derive(Parser)]
#[command(name = "tablegen", version, after_help = EXAMPLES)]
struct Arguments {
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
    /// Degrees, or slopes for atan; `..=` includes the end [default: 0..360, or 0..=1 for atan]
    #[arg(long, value_name = "START..END", allow_hyphen_values = true)]
    span: Option<String>,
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

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.function {
        Some(function) => write_table(function, &arguments.table),
        None => maintain_listing(arguments.listing, arguments.check),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn maintain_listing(path: Option<PathBuf>, only_check: bool) -> Outcome {
    let path = path.map_or_else(find_listing, Ok)?;
    let tables = EngineTables::generate()?;
    let is_not_a_listing = || save::holds_something_else(&path, tables.listing().lines().next());
    match tables.check_listing(&path) {
        // A current listing is left untouched, or Cargo would rebuild the whole engine.
        Ok(()) => eprintln!("{} is up to date", path.display()),
        Err(error) if only_check => return Err(error.into()),
        Err(_) if path.file_name() != Some(LISTING_FILE.as_ref()) && is_not_a_listing() => {
            let cause = "this is not a listing, so it will not be overwritten";
            return Err(format!("{}: {cause}", path.display()).into());
        }
        Err(_) => {
            write_file(&path, tables.listing().as_bytes())?;
            eprintln!("wrote {}", path.display());
        }
    }
    write_standard_output(tables.report().as_bytes())
}

fn find_listing() -> Outcome<PathBuf> {
    let here = env::current_dir()?;
    let root = here.ancestors().find(|root| root.join("tools/tablegen/Cargo.toml").is_file());
    let root = root.ok_or(
        "this is not a checkout of mode13: name a function, as in `tablegen sin`, \
         or give --listing FILE",
    )?;
    Ok(root.join("tables").join(LISTING_FILE))
}

fn write_table(function: Function, options: &TableOptions) -> Outcome {
    if options.unit.is_some() && function != Function::Atan {
        exit_with_usage("--unit applies only to atan; a span of angles is always in degrees");
    }
    let language = options.emit.unwrap_or_else(|| language_for(options.output.as_deref()));
    let name = options.name.as_deref().map_or(Ok(Name::for_function(function)), str::parse)?;
    let usual_span = if function == Function::Atan { "0..=1" } else { "0..360" };
    let table = Table::generate(Recipe {
        function,
        entries: options.entries,
        span: options.span.as_deref().unwrap_or(usual_span).parse()?,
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

fn language_for(output: Option<&Path>) -> Language {
    let Some(path) = output else { return Language::Csv };
    language_claimed_by(path).unwrap_or_else(|| {
        exit_with_usage("give --emit, or an output that ends in .rs, .c, .asm, .csv or .bin")
    })
}

fn language_claimed_by(path: &Path) -> Option<Language> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "rs" => Some(Language::Rust),
        "c" | "h" => Some(Language::C),
        "asm" | "nasm" | "inc" => Some(Language::Nasm),
        "csv" => Some(Language::Csv),
        "bin" | "raw" => Some(Language::Raw),
        _ => None,
    }
}

/// A table replaces only an earlier table, and its name does not claim another language.
fn check_output(path: &Path, language: Language) -> Outcome {
    let claimed = language_claimed_by(path);
    let opening = match language {
        Language::Rust => Some("/// Entry i is "),
        Language::C => Some("/* Entry i is "),
        Language::Nasm => Some("; Entry i is "),
        Language::Csv => Some("index,"),
        // Bytes have no opening, so they go by the file's name alone.
        Language::Raw | Language::RawBigEndian if claimed == Some(Language::Raw) => return Ok(()),
        Language::Raw | Language::RawBigEndian => None,
    };
    // Every language has its `.inc` files.
    let is_shared = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("inc"));
    let cause = if claimed.is_some_and(|claimed| claimed != language) && !is_shared {
        "this name is for another language"
    } else if save::holds_something_else(path, opening) {
        "this is not a table of the same language, so it will not be overwritten"
    } else {
        return Ok(());
    };
    Err(format!("{}: {cause}", path.display()).into())
}

fn exit_with_usage(message: &str) -> ! {
    Arguments::command().error(ErrorKind::ArgumentConflict, message).exit()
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
