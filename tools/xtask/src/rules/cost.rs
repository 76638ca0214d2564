//! Which instructions of optimised LLVM IR would be dear on a 286.

use std::collections::HashMap;

use crate::ir::words;

/// Calls to these become no code at all, or a comparison, an addition or a shift.
const FREE_INTRINSICS: &str =
    "assume experimental.noalias lifetime abs smax smin umax umin uadd usub fshl fshr";

/// Filling or copying a known number of bytes, up to this, becomes a move or two.
const SHORT_MOVE_BYTES: usize = 4;

/// The definitions of named types.
pub type Types<'a> = HashMap<&'a str, &'a str>;

/// What makes `instruction` dear, if anything does.
pub fn cost(instruction: &str, types: &Types) -> Option<&'static str> {
    words(instruction).find_map(|word| match word {
        "mul" => Some("a multiply"),
        "udiv" | "sdiv" | "urem" | "srem" => Some("a divide"),
        "call" | "invoke" if !is_free_call(instruction) => Some("a call"),
        "getelementptr" if scales_by_shifts(instruction, types) != Some(true) => {
            Some("a multiply in an address")
        }
        _ => None,
    })
}

fn is_free_call(call: &str) -> bool {
    let Some((_, intrinsic)) = call.split_once("@llvm.") else { return false };
    if intrinsic.starts_with("memset") || intrinsic.starts_with("memcpy") {
        // The length is the last argument but one.
        let length = intrinsic.split(", i1 ").next().and_then(|rest| rest.rsplit(' ').next());
        return length
            .and_then(|text| text.parse().ok())
            .is_some_and(|bytes: usize| bytes <= SHORT_MOVE_BYTES);
    }
    FREE_INTRINSICS.split(' ').any(|name| intrinsic.starts_with(name))
}

/// An index is multiplied by the size of an element, with no `mul` to show for it. That is a shift
/// only if the size is a power of two. `None` is an address that is not understood.
fn scales_by_shifts(address: &str, types: &Types) -> Option<bool> {
    let (mut element, operands) = address.split_once("getelementptr ")?.1.split_once(", ptr ")?;
    for flag in ["inbounds ", "nusw ", "nuw "] {
        element = element.trim_start_matches(flag);
    }
    let mut indexes = operands.split(", ").skip(1).filter(|operand| !operand.starts_with('!'));
    let is_fixed = !indexes.next()?.contains('%');
    let is_cheap = is_fixed || layout(element, types)?.0.is_power_of_two();
    Some(is_cheap && indexes.all(|deeper| !deeper.contains('%')))
}

/// The size and the alignment of a type, in bytes.
fn layout(kind: &str, types: &Types) -> Option<(usize, usize)> {
    let inside = |open, close| kind.strip_prefix(open)?.strip_suffix(close);
    if let Some(definition) = types.get(kind) {
        layout(definition, types)
    } else if let Some(array) = inside("[", "]") {
        let (length, element) = array.split_once(" x ")?;
        let (size, alignment) = layout(element, types)?;
        Some((length.parse::<usize>().ok()? * size, alignment))
    } else if let Some(fields) = inside("{ ", " }") {
        let (mut end, mut alignment) = (0_usize, 1);
        for field in fields.split(", ") {
            let (size, needs) = layout(field, types)?;
            (end, alignment) = (end.next_multiple_of(needs) + size, alignment.max(needs));
        }
        Some((end.next_multiple_of(alignment), alignment))
    } else {
        let bits =
            if kind == "ptr" { usize::BITS } else { kind.strip_prefix('i')?.parse().ok()? };
        let size = (bits.div_ceil(8) as usize).next_power_of_two();
        Some((size, size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_index_is_cheap_only_if_a_shift_scales_it() {
        let types = Types::from([("%Four", "{ i8, i16 }"), ("%Six", "{ %Four, [1 x i8] }")]);
        for (element, index, is_cheap) in [
            ("[64 x [64 x i8]]", "%i", true),
            ("%Four", "%i", true),
            ("[320 x i8]", "1", true),
            ("[320 x i8]", "%i", false),
            ("%Six", "%i", false),
            ("%Unknown", "%i", false),
        ] {
            let line = format!("%a = getelementptr inbounds nuw {element}, ptr %b, i64 {index}");
            assert_eq!(cost(&line, &types).is_none(), is_cheap, "{line}");
        }
    }

    #[test]
    fn only_a_short_fill_is_no_call() {
        for (length, expected) in [("2", None), ("32", Some("a call")), ("%2", Some("a call"))] {
            let line =
                format!("call void @llvm.memset.p0.i64(ptr %a, i8 1, i64 {length}, i1 false)");
            assert_eq!(cost(&line, &Types::new()), expected, "{line}");
        }
    }
}
