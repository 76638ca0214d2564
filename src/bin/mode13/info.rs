//! `mode13 info`: the maps of a source.

use mode13::cli::{SourceArgs, episode_list, map_title};
use mode13::import::{MapInfo, Shape};
use mode13::{Angle, Pose};
use serde_json::{Value, json};

use crate::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: SourceArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = arguments.source.open()?;
    let maps =
        (0..source.map_count()).map(|index| source.info(index)).collect::<Result<Vec<_>, _>>()?;
    let titles = Vec::from_iter((0..maps.len()).map(|index| map_title(&source, index)));
    let episodes = episode_list(&source);
    if arguments.json {
        let listed = maps.iter().zip(titles).map(|(map, title)| to_json(map, title));
        let mut fields = json!({ "maps": Vec::from_iter(listed) });
        if !episodes.is_empty() {
            fields["episodes"] = Value::from_iter(episodes.iter().map(|(name, first, picture)| {
                json!({ "name": name, "map": maps[*first].name, "picture": picture })
            }));
        }
        return crate::report(format_args!("{fields:#}"));
    }
    let starts = Vec::from_iter(maps.iter().map(|map| {
        start(map).map_or("none".into(), |[x, y, angle]| format!("{x},{y} facing {angle}°"))
    }));
    let width = widest("Name", maps.iter().map(|map| &map.name));
    let start_width = widest("Start", starts.iter());
    let with_title = |start: &str, title: Option<&str>| {
        title.map_or(start.into(), |title| format!("{start:start_width$}  {title}"))
    };
    let last_columns = with_title("Start", titles.iter().any(Option::is_some).then_some("Title"));
    let mut last_headings = "";
    for (index, map) in maps.iter().enumerate() {
        let (MapInfo { name, monsters, .. }, (headings, counts)) = (map, columns(map.shape));
        if std::mem::replace(&mut last_headings, headings) != headings {
            crate::report(format_args!(
                "Map  {:width$}  {headings}  Monsters  {last_columns}",
                "Name"
            ))?;
        }
        let (number, rest) = (index + 1, with_title(&starts[index], titles[index]));
        crate::report(format_args!("{number:3}  {name:width$}  {counts}  {monsters:8}  {rest}"))?;
    }
    Ok(())
}

/// The letters across a column.
fn widest<'a>(heading: &str, cells: impl Iterator<Item = &'a String>) -> usize {
    cells.map(|cell| cell.chars().count()).fold(heading.len(), usize::max)
}

/// The headings of a map's counts, and the counts in line with them.
fn columns(shape: Shape) -> (&'static str, String) {
    match shape {
        Shape::Grid { width, height, walls, doors, pushwalls, .. } => {
            let size = format!("{width}×{height}");
            (
                "   Size  Walls  Doors  Pushwalls",
                format!("{size:>7}  {walls:5}  {doors:5}  {pushwalls:9}"),
            )
        }
        Shape::Sectors { lines, sectors, .. } => {
            ("Lines  Sectors", format!("{lines:5}  {sectors:7}"))
        }
        _ => ("", String::new()),
    }
}

/// The start's coordinates in the source's own units and axes, and its angle.
fn start(map: &MapInfo) -> Option<[f64; 3]> {
    let Pose { position, facing } = map.start?;
    let (x, y) = (position.x.to_num::<f64>(), position.y.to_num::<f64>());
    // A position is stored to about a thousandth of a map unit. Adding zero turns -0 into 0.
    let units = |cells: f64| (cells * 6400.0).round() / 100.0 + 0.0;
    Some(match map.shape {
        Shape::Sectors { .. } => [units(x), units(-y), degrees(facing)],
        _ => [x, y, degrees(facing)],
    })
}

/// From 0 up to 360, to the hundredth: finer than that is only the rounding of a binary angle.
pub fn degrees(angle: Angle) -> f64 {
    (angle.degrees().to_num::<f64>() * 100.0).round().rem_euclid(36_000.0) / 100.0
}

fn to_json(map: &MapInfo, title: Option<&str>) -> Value {
    let plain =
        |number: f64| if number.fract() == 0.0 { json!(number as i32) } else { json!(number) };
    let start = start(map)
        .map(|[x, y, angle]| json!({ "x": plain(x), "y": plain(y), "angle": plain(angle) }));
    let mut fields = json!({ "name": map.name, "start": start, "monsters": map.monsters });
    if let Some(title) = title {
        fields["title"] = title.into();
    }
    let counts: &[_] = match map.shape {
        Shape::Grid { width, height, walls, doors, pushwalls, .. } => &[
            ("width", width),
            ("height", height),
            ("walls", walls),
            ("doors", doors),
            ("pushwalls", pushwalls),
        ],
        Shape::Sectors { lines, sectors, .. } => &[("lines", lines), ("sectors", sectors)],
        _ => &[],
    };
    counts.iter().for_each(|&(name, count)| fields[name] = count.into());
    fields
}
