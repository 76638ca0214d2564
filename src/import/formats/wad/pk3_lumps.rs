//! Reads the files of a PK3 as the lumps of one WAD. The folder at the top that a file is in says which
//! markers it goes between, and folders within that mean nothing.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::pk3::{Namespace, first_word, is_definition, is_loaded, is_table, namespace_of};
use super::summary::Notes;
use crate::import::assets::wad::SONG_PREFIX;
use crate::import::error::Error;
use crate::import::files::wad::{Wad, name_of};
use crate::import::files::{self, Folder, Volume, is_called};

/// As many as a zip can have.
const MAX_FILES: usize = 20_000;
const SHORT_NAME_BYTES: usize = 8;

/// The extensions of the pictures and sounds that may be at the top.
const LUMP_KINDS: [&str; 4] = ["", "lmp", "png", "wav"];
/// Pictures that some ports read.
const OTHER_PICTURES: [&str; 8] = ["bmp", "dds", "jpeg", "jpg", "pcx", "qoi", "tga", "webp"];
/// Music that some ports play. Such files are large, so they are not even read.
const OTHER_MUSIC: [&str; 12] =
    ["flac", "it", "m4a", "mod", "mp3", "ogg", "opus", "s3m", "spc", "vgm", "wav", "xm"];
/// Notes, editors' projects, backups, and what file managers leave about.
const FOR_PEOPLE: [&str; 11] =
    ["ase", "aseprite", "bak", "db", "dbs", "ini", "kra", "md", "psd", "txt", "xcf"];

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file that has been read.
struct Member {
    namespace: Namespace,
    /// Its name without its extension, which may be longer than a WAD allows.
    stem: String,
    /// From the root, with its extension.
    path: String,
    place: Range<usize>,
}

struct Pk3Reader<'a> {
    volume: &'a Volume,
    root: &'a Path,
    folder: Folder,
    entries_seen: usize,
    bytes: Vec<u8>,
    members: Vec<Member>,
    ignored: BTreeSet<String>,
    /// The files that could not be read.
    faults: Vec<Error>,
}

/// The lumps of the PK3 at `root`, and the files on the disk that they are from. Some of its files are
/// `loaded` by themselves, and all else that it has goes in the `notes`.
pub(super) fn read(
    volume: &Volume,
    root: &Path,
    loaded: &HashSet<&Path>,
    notes: &mut Notes,
) -> Result<(Wad, Vec<PathBuf>), Error> {
    let mut reader = Pk3Reader {
        volume,
        root,
        folder: Folder::confined_to(root, volume.clone()),
        entries_seen: 0,
        bytes: Vec::new(),
        members: Vec::new(),
        ignored: BTreeSet::new(),
        faults: Vec::new(),
    };
    for entry in volume.entries(root)? {
        if files::is_hidden(&entry) || loaded.contains(&*entry) {
            continue;
        } else if !volume.is_folder(&entry) {
            reader.add_top_file(&entry);
        } else if let Some(namespace) = namespace_of(&entry) {
            let files = reader.files_under(&entry)?;
            files.iter().for_each(|file| reader.add_folder_file(&entry, file, namespace));
        } else if !is_called(&entry, "maps") {
            let files = volume.zipped_files(&entry);
            if files.is_empty() || !files.iter().all(|file| loaded.contains(&**file)) {
                reader.ignored.insert(format!("{}/", reader.path_of(&entry)));
            }
        }
    }
    notes.ignored.append(&mut reader.ignored);
    notes.sentences.extend(reader.faults.split_first().map(|(first, others)| match others.len() {
        0 => first.to_string(),
        more => format!("{first} (and {more} more files are not read)"),
    }));
    let inputs = if volume.is_zipped(root) { Vec::new() } else { reader.folder.inputs.take() };
    Ok((Wad::of_lumps(root, reader.bytes, directory(&reader.members)), inputs))
}

impl Pk3Reader<'_> {
    fn path_of(&self, file: &Path) -> String {
        let parts = file.strip_prefix(self.root).unwrap_or(file).iter();
        Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
    }

    /// At any depth, in the same order on the disk as in a zip.
    fn files_under(&mut self, top: &Path) -> Result<Vec<PathBuf>, Error> {
        if self.volume.is_zipped(top) {
            return Ok(self.volume.zipped_files(top));
        }
        let (mut waiting, mut files) = (vec![top.to_owned()], Vec::new());
        while let Some(folder) = waiting.pop() {
            let entries = self.folder.check(&folder).and_then(|()| self.volume.entries(&folder));
            let entries = entries.map_err(|fault| self.faults.push(fault)).unwrap_or_default();
            self.entries_seen += entries.len();
            if self.entries_seen > MAX_FILES {
                let cause = format!("a resource folder can have at most {MAX_FILES} files");
                return Err(Error::in_file(self.root, cause));
            }
            for entry in entries.into_iter().filter(|entry| !files::is_hidden(entry)) {
                if entry.is_dir() { waiting.push(entry) } else { files.push(entry) }
            }
        }
        Ok(files::in_natural_order(files))
    }

    fn add_top_file(&mut self, file: &Path) {
        let kind = extension(file);
        let could_be_a_lump = LUMP_KINDS.contains(&&*kind) && !is_definition(file);
        if is_table(file) {
            self.add(file, Namespace::Loose, |_| true);
        } else if first_word(file).starts_with("D_") {
            self.add_song(file, "D_*");
        } else if !(could_be_a_lump && self.add(file, Namespace::Loose, is_binary))
            && (is_definition(file) || !FOR_PEOPLE.contains(&&*kind))
        {
            self.ignored.insert(self.path_of(file));
        }
    }

    fn add_folder_file(&mut self, top: &Path, file: &Path, namespace: Namespace) {
        let kind = extension(file);
        let is_wad_or_patch = is_loaded(file);
        if OTHER_PICTURES.contains(&&*kind) || is_wad_or_patch && !self.volume.is_zipped(file) {
            self.ignored.insert(format!("{}/*.{kind}", self.path_of(top)));
        } else if !FOR_PEOPLE.contains(&&*kind) && !is_wad_or_patch {
            match namespace {
                Namespace::Music => self.add_song(file, &format!("{}/*", self.path_of(top))),
                _ => _ = self.add(file, namespace, |_| true),
            }
        }
    }

    /// One that is left out is named by `pattern` and its extension.
    fn add_song(&mut self, file: &Path, pattern: &str) {
        let kind = extension(file);
        if OTHER_MUSIC.contains(&&*kind) {
            self.ignored.insert(format!("{pattern}.{kind}"));
        } else if !FOR_PEOPLE.contains(&&*kind) {
            self.add(file, Namespace::Music, |_| true);
        }
    }

    /// Says whether it could be read and `is_wanted`.
    fn add(&mut self, file: &Path, namespace: Namespace, is_wanted: fn(&[u8]) -> bool) -> bool {
        let bytes = self.folder.read(file).map_err(|fault| self.faults.push(fault)).ok();
        let Some(bytes) = bytes.filter(|bytes| is_wanted(bytes)) else { return false };
        let mut stem = name_of(file.file_stem().unwrap_or_default().as_encoded_bytes());
        if namespace == Namespace::Sprites {
            // The frame after `[` is a backslash, which no file's name can have.
            stem = stem.replace('^', "\\");
        }
        let (path, start) = (name_of(self.path_of(file).as_bytes()), self.bytes.len());
        self.bytes.extend(bytes);
        self.members.push(Member { namespace, stem, path, place: start..self.bytes.len() });
        true
    }
}

/// Every picture and sound has a zero byte in its header, and no definition has any.
fn is_binary(bytes: &[u8]) -> bool {
    bytes.contains(&0)
}

/// A file is a lump by the first eight letters of its name. A map in UDMF can also show a picture by its
/// whole name or by its path.
fn directory(members: &[Member]) -> Vec<(String, Range<usize>)> {
    use Namespace::{Flats, Loose, Music, Sounds, Sprites, Textures};
    type Naming = fn(&Member) -> Option<&str>;
    let shortened: Naming =
        |it| it.stem.get(..SHORT_NAME_BYTES).filter(|_| it.stem.len() > SHORT_NAME_BYTES);
    let whole: Naming = |it| Some(&it.stem);
    let by_path: Naming = |it| Some(&*it.path).filter(|path| *path != it.stem);
    let fitting: Naming = |it| Some(&*it.stem).filter(|stem| stem.len() <= SHORT_NAME_BYTES);
    // The later of two lumps with one name counts, and an animation is a run of lumps.
    let runs: [(Option<&str>, &[Namespace], &[Naming]); 5] = [
        (Some("TX"), &[Textures, Sprites, Loose], &[by_path]),
        (Some("TX"), &[Textures], &[shortened, whole]),
        (Some("F"), &[Flats], &[by_path, shortened, whole]),
        (Some("S"), &[Sprites], &[shortened, fitting]),
        (None, &[Loose, Sounds], &[shortened, fitting]),
    ];
    let mut lumps = Vec::new();
    for (marker, namespaces, namings) in runs {
        lumps.extend(marker.map(|marker| (format!("{marker}_START"), 0..0)));
        for naming in namings {
            let among = members.iter().filter(|member| namespaces.contains(&member.namespace));
            lumps.extend(among.filter_map(|it| Some((naming(it)?.into(), it.place.clone()))));
        }
        lumps.extend(marker.map(|marker| (format!("{marker}_END"), 0..0)));
    }
    for naming in [shortened, whole] {
        let songs = members.iter().filter(|member| member.namespace == Music);
        lumps
            .extend(songs.filter_map(|it| {
                Some((format!("{SONG_PREFIX}{}", naming(it)?), it.place.clone()))
            }));
    }
    lumps
}
