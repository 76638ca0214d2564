//! `mode13 nodes`: a copy of a WAD, with new nodes that Doom can read.

use std::path::PathBuf;

use mode13::cli::{Format, write_file};
use mode13::internals::nodes::{Counts, rebuild};

use crate::{Failure, report};

#[derive(clap::Args)]
pub struct Arguments {
    /// A WAD with maps in Doom's or Hexen's format
    #[arg(value_name = "IN.wad")]
    input: PathBuf,

    /// The WAD to write
    #[arg(short, long, value_name = "OUT.wad")]
    output: PathBuf,
}

pub fn run(Arguments { input, output }: &Arguments) -> Result<(), Failure> {
    Format::Wad.check_output(output, std::slice::from_ref(input))?;
    let rebuilt = rebuild(input)?;
    rebuilt.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    write_file(output, &rebuilt.bytes)?;
    rebuilt.maps.iter().try_for_each(|Counts { name, segs, splits, nodes }| {
        report(format_args!("{name:8} {segs:5} segs {splits:5} splits {nodes:5} nodes"))
    })
}
