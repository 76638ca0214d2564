//! The tile numbers of a layer or a chunk, in each form that Tiled writes. No more is ever unpacked
//! than the layer has room for.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::element::Element;
use crate::import::formats::lvl::TextFault;

/// A tile's number with its flips, and the part of the text that gives it.
pub(super) type LocatedGid<'t> = (u32, &'t str);

/// The `count` tiles of `block`, which is the element `data` or one of its chunks.
pub(super) fn entries<'t>(
    data: &Element<'t>,
    block: &Element<'t>,
    count: usize,
) -> Result<Vec<LocatedGid<'t>>, TextFault<'t>> {
    let text = block.text.unwrap_or(&block.place[..0]);
    let entries: Vec<_> = match data.get("encoding") {
        None => {
            let entry = |tile: &Element<'t>| tile.get("gid").map_or(Ok((0, tile.place)), number);
            block.each("tile").take(count + 1).map(entry).collect::<Result<_, _>>()?
        }
        Some("csv") => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            words.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            // In JSON, Tiled puts a backslash before each slash.
            let runs = text.split(|it: char| it.is_ascii_whitespace() || it == '\\');
            let packed = STANDARD.decode(String::from_iter(runs));
            let packed = packed.map_err(|_| (block.place, "its Base64 is damaged".into()))?;
            let bytes = match data.get("compression") {
                None => Some(packed),
                Some("gzip") => at_most(GzDecoder::new(&packed[..]), 4 * count + 4),
                Some("zlib") => at_most(ZlibDecoder::new(&packed[..]), 4 * count + 4),
                Some("zstd") => zstd(&packed, 4 * count + 4),
                Some(other) => {
                    let choices = "the choices are gzip, zlib, zstd";
                    return Err((other, format!("there is no compression `{other}`; {choices}")));
                }
            };
            let bytes = bytes.ok_or((block.place, "its compressed tiles are damaged".into()))?;
            let words = bytes.as_chunks().0.iter().take(count + 1);
            words.map(|&word| (u32::from_le_bytes(word), block.place)).collect()
        }
        Some(other) => {
            let cause = format!("there is no encoding `{other}`; the choices are csv, base64");
            return Err((other, cause));
        }
    };
    let found = match entries.len() {
        found if found == count => return Ok(entries),
        found if found < count => found.to_string(),
        _ => "more".into(),
    };
    Err((block.place, format!("its size calls for {count} tiles, but it has {found}")))
}

fn number(word: &str) -> Result<LocatedGid<'_>, TextFault<'_>> {
    let shown = &word[..word.floor_char_boundary(20)];
    let cause = |_| (word, format!("`{shown}` is not the number of a tile"));
    word.parse().map(|number| (number, word)).map_err(cause)
}

fn at_most(decoder: impl Read, most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    decoder.take(most as u64).read_to_end(&mut bytes).ok().map(|_| bytes)
}

/// A stream would unpack a whole window, of whatever size the file asks, before it gave a byte.
fn zstd(mut packed: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).ok()?;
    match decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(most)).ok()? {
        true => decoder.collect(),
        false => Some(vec![0; most]),
    }
}
