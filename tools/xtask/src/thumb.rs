//! `cargo xtask thumb`: links the engine for a Cortex-M0, and measures it.

use mode13::Engine;
use mode13::import::Source;
use mode13::internals::stripped;
use object::{Object, ObjectSection, ObjectSymbol};

use crate::Failure;
use crate::cross::HostCrate;
use crate::workshop::cross;

const THUMB: HostCrate = HostCrate {
    folder: "tools/thumb",
    target: "thumbv6m-none-eabi",
    artifact: "mode13-thumb",
    has_small_core: false,
};

/// The modules that drawing a grid must do without. Only the last is no part of the public API.
const UNWANTED: [&str; 4] =
    ["mode13::world::sectors", "mode13::render::bsp", "mode13::sound", "mode13::shell::menu"];

pub fn run() -> Result<(), Failure> {
    let cross = cross();
    cross.find_tools(None)?;
    let script = cross.sources.join(THUMB.folder).join("link.ld");
    let flags = [format!("-Clink-arg=-T{}", script.display())];
    let _lock = cross.lock()?;
    println!("Bytes on {}:", THUMB.target);
    for (feature, job) in
        [("draw", "Draw a grid"), ("play", "Play a grid"), ("all", "Both worlds, sound and saves")]
    {
        let bytes = cross.build(&THUMB, feature, &flags)?;
        let elf = object::File::parse(&*bytes)?;
        let size = |names: [&str; 2]| -> u64 {
            names.iter().filter_map(|name| elf.section_by_name(name)).map(|it| it.size()).sum()
        };
        println!(
            "{job:30} flash {:6}, static RAM {}",
            size([".text", ".rodata"]),
            size([".data", ".bss"])
        );
        let names = elf.symbols().filter_map(|symbol| symbol.name().ok());
        let names =
            Vec::from_iter(names.map(|name| format!("{:#}", rustc_demangle::demangle(name))));

        let found = UNWANTED.map(|module| names.iter().find(|name| name.contains(module)));
        match feature {
            "draw" if let Some(name) = found.iter().flatten().next() => {
                return Err(format!("drawing a grid drags in {name}").into());
            }
            // This shows that the search can find what it looks for.
            "all" if found[..UNWANTED.len() - 1].contains(&None) => {
                return Err("the whole engine lacks a part that it should have".into());
            }
            _ => {}
        }
    }
    let pack = stripped(&Source::built_in()?.pack(0)?, false);
    let (flash, ram) = (pack.as_bytes().len(), Engine::memory_needed(&pack.pack()));
    println!("{:30} flash {flash:6}, working RAM {ram}", "The first built-in level");
    Ok(())
}
