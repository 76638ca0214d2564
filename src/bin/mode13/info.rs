//! `mode13 info`: the maps of a source.

use mode13::Angle;
use mode13::import::{MapInfo, Shape};
use mode13::internals::SourceArgs;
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
    if arguments.json {
        return crate::report(format_args!(
            "{:#}",
            json!({ "maps": Vec::from_iter(maps.iter().map(to_json)) })
        ));
    }
    let width = maps.iter().map(|map| map.name.chars().count()).fold("Name".len(), usize::max);
    crate::report(format_args!(
        "Map  {:width$}     Size  Walls  Doors  Pushwalls  Monsters  Start",
        "Name"
    ))?;
    for (number, map) in (1..).zip(&maps) {
        let MapInfo { name, monsters, .. } = map;
        let Shape::Grid { width: across, height, walls, doors, pushwalls, .. } = map.shape else {
            continue;
        };
        let size = format!("{across}×{height}");
        let start = map.start.map_or("none".into(), |start| {
            format!("{},{} facing {}°", start.position.x, start.position.y, degrees(start.facing))
        });
        crate::report(format_args!(
            "{number:3}  {name:width$}  {size:>7}  {walls:5}  {doors:5}  {pushwalls:9}  {monsters:8}  {start}"
        ))?;
    }
    Ok(())
}

/// From 0 up to 360, to the hundredth: finer than that is only the rounding of a binary angle.
pub fn degrees(angle: Angle) -> f64 {
    (angle.degrees().to_num::<f64>() * 100.0).round().rem_euclid(36_000.0) / 100.0
}

fn to_json(map: &MapInfo) -> Value {
    let start = map.start.map(|start| {
        let (x, y) = (start.position.x.to_num::<f64>(), start.position.y.to_num::<f64>());
        let angle = degrees(start.facing);
        json!({ "x": x, "y": y, "angle": if angle.fract() == 0.0 { json!(angle as u16) } else { json!(angle) } })
    });
    let mut fields = json!({ "name": map.name, "start": start, "monsters": map.monsters });
    if let Shape::Grid { width, height, walls, doors, pushwalls, .. } = map.shape {
        let counts = [
            ("width", width),
            ("height", height),
            ("walls", walls),
            ("doors", doors),
            ("pushwalls", pushwalls),
        ];
        counts.into_iter().for_each(|(name, count)| fields[name] = count.into());
    }
    fields
}
