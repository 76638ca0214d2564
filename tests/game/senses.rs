use fastrand::Rng;
use mode13::senses::{Cone, Flood, Floorplan, Passage, first_obstacle, sight_range};
use mode13::{Angle, Cells, Point, Pose};

struct Plan(Vec<Vec<u8>>);

impl Plan {
    fn of(text: &str) -> Self {
        Self(text.lines().map(Vec::from).collect())
    }

    fn random(random: &mut Rng) -> Self {
        Self((0..9).map(|_| (0..12).map(|_| b"#+......"[random.usize(..8)]).collect()).collect())
    }
}

impl Floorplan for Plan {
    fn size(&self) -> (usize, usize) {
        (self.0[0].len(), self.0.len())
    }

    fn passage(&self, column: u8, row: u8) -> Passage {
        match self.0[usize::from(row)][usize::from(column)] {
            b'#' => Passage::Wall,
            b'+' => Passage::Door,
            _ => Passage::Open,
        }
    }
}

/// How far along the segment it first touches a cell's closed square, as a fraction. All is in
/// whole halves of a position's least step, and each point is in the middle of its step.
fn touch(from: Point, to: Point, cell: (i32, i32)) -> Option<(i128, i128)> {
    let (mut enter, mut leave) = ((0, 1), (1, 1));
    for (from, to, cell) in [(from.x, to.x, cell.0), (from.y, to.y, cell.1)] {
        let [from, to] = [from, to].map(|part| 2 * i128::from(part.to_bits()) + 1);
        let [low, high] = [cell, cell + 1].map(|line| (i128::from(line) << 17) - from);
        let (near, far) = if to >= from { (low, high) } else { (-high, -low) };
        let length = (to - from).abs();
        if length == 0 && (near > 0 || far < 0) {
            return None;
        }
        if length > 0 && near * enter.1 > enter.0 * length {
            enter = (near, length);
        }
        if length > 0 && far * leave.1 < leave.0 * length {
            leave = (far, length);
        }
    }
    (enter.0 * leave.1 <= leave.0 * enter.1).then_some(enter)
}

#[test]
fn the_line_of_sight_agrees_with_testing_every_cell() {
    let (mut random, mut blocked) = (Rng::with_seed(8), 0);
    for _ in 0..100_000 {
        let plan = Plan::random(&mut random);
        // Points that are all at the same place in their cells make lines through exact corners.
        let shared = [None, Some(0), Some(32_768), Some(65_535)][random.usize(..4)];
        let mut part = |cells| {
            Cells::from_bits((random.i32(0..cells) << 16) + shared.unwrap_or(random.i32(0..65_536)))
        };
        let [from, to] = [(); 2].map(|()| Point { x: part(12), y: part(9) });

        let cells = (0..9).flat_map(|row| (0..12).map(move |column| (column, row)));
        let obstacles =
            cells.filter(|&(column, row)| plan.passage(column as u8, row as u8) != Passage::Open);
        let nearest = obstacles
            .filter_map(|cell| touch(from, to, cell))
            .min_by(|one, other| (one.0 * other.1).cmp(&(other.0 * one.1)));
        let found = first_obstacle(&plan, from, to);
        assert_eq!(found.is_some(), nearest.is_some(), "{from:?} to {to:?}");
        assert_eq!(found.is_some(), first_obstacle(&plan, to, from).is_some());
        if let (Some(cell), Some(nearest)) = (found, nearest) {
            let own = touch(from, to, cell).unwrap();
            assert_eq!(own.0 * nearest.1, nearest.0 * own.1, "{cell:?} is not the nearest");
            blocked += 1;
        }
    }
    assert!((50_000..95_000).contains(&blocked));
}

#[test]
fn nothing_is_seen_through_a_diagonal_seam_or_off_the_plan() {
    let plan = Plan::of(".#\n#.");
    assert!(first_obstacle(&plan, Point::centre_of(0, 0), Point::centre_of(1, 1)).is_some());
    let far = Point { x: Cells::MIN, y: Cells::MAX };
    assert!(first_obstacle(&plan, Point::centre_of(0, 0), far).is_some());
    assert!(first_obstacle(&plan, far, Point::centre_of(0, 0)).is_some());
}

#[test]
fn a_cone_of_any_width_agrees_with_the_arctangent() {
    let mut random = Rng::with_seed(9);
    for _ in 0..200_000 {
        let (half, facing, scale) = (random.u16(..=32_768), random.u16(..), random.u32(1..31));
        let [east, south] = [(); 2].map(|()| random.i32(-(1 << scale)..1 << scale));
        let viewer = Pose { position: Point::centre_of(3, 4), facing: Angle::from_bits(facing) };
        let target = Point {
            x: viewer.position.x + Cells::from_bits(east),
            y: viewer.position.y + Cells::from_bits(south),
        };
        let bearing = f64::from(-south).atan2(east.into()).to_degrees();
        let off = ((bearing - f64::from(facing) * 360.0 / 65_536.0 + 540.0).rem_euclid(360.0)
            - 180.0)
            .abs();
        let margin = f64::from(half) * 360.0 / 65_536.0 - off;
        if margin.abs() > 0.1 && (east, south) != (0, 0) {
            assert_eq!(
                Cone::new(Angle::from_bits(half)).contains(viewer, target),
                margin > 0.0,
                "{half} {facing} {east} {south}"
            );
        }
    }
}

#[test]
fn the_narrowest_cone_and_the_widest_keep_their_edges() {
    let place = Point::centre_of(5, 5);
    for (degrees, ahead, behind) in
        [(0, (9, 5), (1, 5)), (45, (8, 2), (2, 8)), (270, (5, 6), (5, 4))]
    {
        let viewer = Pose { position: place, facing: Angle::from_degrees(degrees) };
        let [ahead, behind] = [ahead, behind].map(|(column, row)| Point::centre_of(column, row));
        let sees = |half, target| Cone::new(half).contains(viewer, target);
        assert!(sees(Angle::ZERO, ahead) && sees(Angle::ZERO, place) && !sees(Angle::ZERO, behind));
        assert!(sees(Angle::HALF_TURN, behind));
    }
}

#[test]
fn darkness_shortens_sight_to_a_quarter() {
    let range = |light| sight_range(Cells::from_num(12), light).round().to_num::<i32>();
    assert_eq!([255, 128, 64, 0].map(range), [12, 6, 3, 3]);
}

#[test]
fn a_noise_goes_round_walls_fades_and_is_muffled_by_doors() {
    let plan = Plan::of("..#....\n..+..#.\n####.#.");
    let (mut distances, mut queue) = ([0; 21], [0; 21]);
    let mut flood = Flood::new(&mut distances, &mut queue);
    flood.spread(&plan, (0, 0), 12, 5);
    let heard = [(1, 1), (2, 1), (3, 0), (4, 2), (5, 0), (6, 0), (2, 0), (9, 9)]
        .map(|cell| flood.distance(cell));
    assert_eq!(heard, [Some(2), Some(8), Some(10), Some(11), Some(12), None, None, None]);
    assert_eq!(Vec::from_iter(flood.way_back((4, 2)))[..4], [(4, 1), (3, 1), (2, 1), (1, 1)]);
}

#[test]
fn a_flood_finds_the_same_distances_as_repeated_relaxation() {
    let mut random = Rng::with_seed(10);
    for _ in 0..500 {
        let (plan, mut best) = (Plan::random(&mut random), [[99_u8; 12]; 9]);
        best[4][6] = 0;
        for (column, row) in
            (0..40 * 108).map(|index| (index % 12, index / 12 % 9)).filter(|&cell| cell != (6, 4))
        {
            let near = [
                (column + 1, row),
                (column, row + 1),
                (usize::wrapping_sub(column, 1), row),
                (column, usize::wrapping_sub(row, 1)),
            ];
            let least =
                near.iter().filter_map(|&(column, row)| best.get(row)?.get(column)).min().unwrap();
            best[row][column] =
                (least + [1, 4, 99][plan.passage(column as u8, row as u8) as usize]).min(99);
        }
        let (mut distances, mut queue) = ([0; 108], [0; 108]);
        let mut flood = Flood::new(&mut distances, &mut queue);
        flood.spread(&plan, (6, 4), 30, 3);
        for (column, row) in (0..108).map(|index| (index % 12, index / 12)) {
            let expected =
                Some(best[usize::from(row)][usize::from(column)]).filter(|&steps| steps <= 30);
            assert_eq!(flood.distance((column, row)), expected);
        }
    }
}
