//! 256 colours: a six-bit DAC, and light through shade tables.

use mode13::{Colour, Palette, Screen, Vga};

use crate::common::{frame, play};

fn room(light: u8) -> Vga {
    frame(&mut play(&format!("light = {light}\nfade = 0\n#####\n#>..#\n#####")))
}

fn brightness(vga: &Vga) -> u32 {
    let colours = vga.memory().as_flattened().iter().map(|&index| vga.dac().0[usize::from(index)]);
    colours.flat_map(Colour::channels).map(u32::from).sum()
}

#[test]
fn the_dac_keeps_six_bits_of_each_channel() {
    let mut vga = Vga::new();
    vga.set_dac(255, &[Colour::new(255, 64, 42), Colour::new(1, 2, 3)]);
    assert_eq!(vga.dac().0[255].channels(), [63, 0, 42]);
    assert_eq!(vga.dac().0[255].to_rgb8(), [255, 0, 170]);
    assert_eq!(vga.dac().0[0].channels(), [1, 2, 3]);
}

#[test]
fn light_changes_the_pixels_and_leaves_the_dac_alone() {
    let [full, half, none] = [100, 50, 0].map(room);
    for vga in [&full, &half, &none] {
        assert!(*vga.dac() == Palette::DEFAULT);
    }
    let share = |vga| f64::from(brightness(vga)) / f64::from(brightness(&full));
    assert!((0.35..0.65).contains(&share(&half)), "half light gives {}", share(&half));
    assert!(share(&none) < 0.15, "no light gives {}", share(&none));
}

#[test]
fn distance_darkens() {
    let corridor = |fade| {
        frame(&mut play(&format!("fade = {fade}\n{0}\n#>{1}#\n{0}", "#".repeat(12), ".".repeat(9))))
    };
    let (clear, murky) = (corridor(0), corridor(10));
    let end_wall = |vga: &Vga| vga.dac().0[usize::from(vga.memory()[100][160])].channels()[0];
    assert!(end_wall(&murky) < 4 && end_wall(&clear) > 8);
    assert!(brightness(&murky) > brightness(&clear) / 2, "what is near stays bright");
}

#[test]
fn a_wall_casts_a_shadow() {
    let floor_at = |map: &str| {
        let vga = frame(&mut play(&format!("light = 10\nfade = 0\nfloor = #c0c0c0\n{map}")));
        // The floor 2 cells ahead: 160 / tan 30° / 1.2 × ½ / 2 rows below the horizon.
        vga.dac().0[usize::from(vga.memory()[100 + 58][160])].channels()[0]
    };
    let lit = floor_at("#######\n#>....#\n#.....#\n#..*..#\n#######");
    let shaded = floor_at("#######\n#>....#\n#.###.#\n#..*..#\n#######");
    assert!(lit > 2 * shaded, "lit {lit}, shaded {shaded}");
}
