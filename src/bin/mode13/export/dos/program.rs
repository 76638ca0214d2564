//! Builds the program for one kind of world.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use mode13::Pack;
use mode13::internals::sections;
use object::{Object, ObjectSection, ObjectSymbol};

use super::super::cross::{Cross, HostCrate};
use super::names::{EXE_HEADER, Needs};
use super::overlays;
use crate::Failure;

const HOST: HostCrate = HostCrate {
    folder: "tools/dos",
    target: "i386-dos",
    artifact: "mode13-dos",
    has_small_core: true,
};

const PARAGRAPH: usize = 16;
const PAGE: usize = 512;

/// DOS puts so many bytes of its own before a program.
const PREFIX_BYTES: usize = 256;

pub struct Program {
    pub exe: Vec<u8>,
    /// In memory, with its stack.
    pub bytes: usize,
    /// Where in the file the stub has its [`Needs`].
    needs_offset: usize,
}

impl Program {
    pub fn into_exe(mut self, needs: &Needs) -> Vec<u8> {
        let bytes = bytemuck::bytes_of(needs);
        self.exe[self.needs_offset..][..bytes.len()].copy_from_slice(bytes);
        self.exe
    }
}

/// What to tell someone who has no NASM.
pub fn lack_of_nasm() -> Option<String> {
    let command = match std::env::consts::OS {
        "windows" => "winget install NASM.NASM",
        "macos" => "brew install nasm",
        _ => "sudo apt install nasm",
    };
    let is_there = Command::new("nasm").arg("-v").output().is_ok_and(|it| it.status.success());
    (!is_there).then(|| {
        format!("NASM is missing: run `{command}`, or get it from https://www.nasm.us and put it on the PATH")
    })
}

/// Whether a file is a build of the program, from any release. Each has this message in its stub.
pub fn is_ours(file: &[u8]) -> bool {
    const MESSAGE: &[u8] = b"MODE13 needs a 386";
    file.starts_with(b"MZ") && file.windows(MESSAGE.len()).any(|bytes| bytes == MESSAGE)
}

/// The program with no more code than some packs of one kind of world need.
pub fn build(cross: &Cross, packs: &[Pack]) -> Result<Program, Failure> {
    let workspace = cross.sources.join(HOST.folder);
    let stub = workspace.join("stub.asm");
    let object = named_by_hash(cross, &fs::read(&stub)?, "o");
    let _lock = cross.lock()?;
    let nasm = Command::new("nasm").args(["-f", "elf32", "-o"]).arg(&object).arg(stub).output()?;
    if !nasm.status.success() {
        return Err(format!("NASM failed: {}", String::from_utf8_lossy(&nasm.stderr)).into());
    }

    // The first link shows which functions can go in the overlays, and the second puts them there.
    let feature = features_for(packs);
    let script = fs::read_to_string(workspace.join("link.ld"))?;
    let elf = link(cross, feature, &object, &script)?;
    let script = overlays::fill_in(&script, &object::File::parse(&*elf)?)?;
    let elf = link(cross, feature, &object, &script)?;
    lay_out(&object::File::parse(&*elf)?)
}

fn features_for(packs: &[Pack]) -> &'static str {
    let maps = Vec::from_iter(packs.iter().filter_map(|pack| sections(pack).0.sector_map()));
    match &maps[..] {
        [] if packs.iter().any(|pack| sections(pack).2.shades.is_some()) => "only-grid,only-native",
        [] => "only-grid,only-native,only-unlit",
        _ if maps.iter().any(|map| map.needs_doom_rules()) => "only-sectors",
        _ => "only-sectors,only-native",
    }
}

/// Cargo does not watch the linker's inputs, but it links again when the name of one changes.
fn named_by_hash(cross: &Cross, contents: &[u8], extension: &str) -> PathBuf {
    let mut hash = DefaultHasher::new();
    contents.hash(&mut hash);
    cross.build_folder.join(format!("dos-{:x}.{extension}", hash.finish()))
}

/// Compiles the program, and gives its ELF file.
fn link(cross: &Cross, feature: &str, stub: &Path, script: &str) -> Result<Vec<u8>, Failure> {
    let path = named_by_hash(cross, script.as_bytes(), "ld");
    fs::write(&path, script)?;
    let (stub, script) = (stub.display().to_string(), format!("-T{}", path.display()));
    // `--icf` folds functions whose code is the same.
    let arguments = [&stub, &script, "--nmagic", "--icf=all", "--emit-relocs"];
    let flags = arguments.map(|argument| format!("-Clink-arg={argument}"));
    cross.build(&HOST, feature, &flags)
}

/// The image that DOS loads has the loading overlay in it, and the playing one follows in the file.
fn lay_out(elf: &object::File) -> Result<Program, Failure> {
    let section = |name| elf.section_by_name(name).ok_or("the program lacks a section");
    let address = |name| {
        elf.symbol_by_name(name).map(|it| it.address() as usize).ok_or("the program lacks a symbol")
    };
    for name in [".loading", ".playing", ".text"] {
        refuse_later_instructions(section(name)?.data()?, section(name)?.address())?;
    }
    let mut image = Vec::new();
    for name in [".stub", ".entry", ".loading", ".text", ".data"] {
        image.resize(section(name)?.address() as usize, 0);
        image.extend(section(name)?.data()?);
    }
    let mut playing = section(".playing")?.data()?.to_vec();
    playing.resize(address("overlay_end")? - address("overlay_start")?, 0);
    let exe = [with_header(&image), playing].concat();
    let needs_offset = EXE_HEADER + address("needs")?;
    Ok(Program { exe, bytes: PREFIX_BYTES + address("program_end")?, needs_offset })
}

/// LLVM takes some of the 486's instructions for granted, and DOSBox would not object.
fn refuse_later_instructions(code: &[u8], address: u64) -> Result<(), Failure> {
    use iced_x86::CpuidFeature::{INTEL186, INTEL286, INTEL386, INTEL8086};
    let decoder = iced_x86::Decoder::with_ip(32, code, address, iced_x86::DecoderOptions::NONE);
    let mut later = decoder.into_iter().filter(|instruction| {
        let is_old = |feature| [INTEL8086, INTEL186, INTEL286, INTEL386].contains(feature);
        instruction.mnemonic() != iced_x86::Mnemonic::Ud2
            && (instruction.is_invalid() || !instruction.cpuid_features().iter().all(is_old))
    });
    later.next().map_or(Ok(()), |instruction| {
        let (name, place) = (instruction.mnemonic(), instruction.ip());
        Err(format!("the program has {name:?} at {place:X}, which a bare 386 lacks").into())
    })
}

/// The image starts at its first byte and needs no relocations. It takes all the memory that there
/// is, and asks for almost none, so that it can say for itself if there is too little.
fn with_header(image: &[u8]) -> Vec<u8> {
    const FIRST_STACK_BYTES: usize = 256;
    let length = EXE_HEADER + image.len();
    let [last_page, pages] = [length % PAGE, length.div_ceil(PAGE)];
    let [least, most] = [FIRST_STACK_BYTES / PARAGRAPH + 1, 0xffff];
    let [stack_segment, stack_pointer] = [image.len().div_ceil(PARAGRAPH), FIRST_STACK_BYTES];
    let fields =
        [last_page, pages, 0, EXE_HEADER / PARAGRAPH, least, most, stack_segment, stack_pointer];
    let mut exe = b"MZ".to_vec();
    exe.extend(fields.into_iter().flat_map(|field| (field as u16).to_le_bytes()));
    exe.resize(EXE_HEADER, 0);
    [&exe, image].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_needs_a_486_or_a_coprocessor_is_refused() {
        // MOVZX EAX, AL and RET, around BSWAP EAX, CMOVE EAX, ECX or FLD1.
        let around = |code: &[u8]| {
            refuse_later_instructions(&[&[0x0f, 0xb6, 0xc0], code, &[0xc3]].concat(), 0)
        };
        assert!(around(&[]).is_ok());
        for code in [&[0x0f, 0xc8][..], &[0x0f, 0x44, 0xc1], &[0xd9, 0xe8]] {
            assert!(around(code).unwrap_err().to_string().contains("at 3"));
        }
    }
}
