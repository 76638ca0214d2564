//! Draws one frame of a level, and saves it as a PPM picture: `cargo run --example frame -- frame.ppm`

use mode13::import::Source;
use mode13::{Engine, Setup, Vga};

const LEVEL: &str = "
#########
#...*...#
#>..#...+
#...*...#
#########";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = Source::from_level_text("room", LEVEL)?.pack(0)?;
    let mut memory = vec![0; Engine::memory_needed(&bytes.pack())];
    let mut engine = Engine::new(bytes.pack(), &mut memory, Setup::default())?;

    let mut vga = Vga::new();
    engine.draw(&mut vga, &mut ());

    let mut file = b"P6 320 200 255\n".to_vec();
    for &pixel in vga.memory().as_flattened() {
        file.extend(vga.dac().0[usize::from(pixel)].to_rgb8());
    }
    let path = std::env::args().nth(1).unwrap_or("frame.ppm".into());
    Ok(std::fs::write(path, file)?)
}
