use super::*;

fn verdicts(scene: &Sight) -> [bool; 5] {
    Method::ALL.map(|method| scene.find(method).obstacle.is_some())
}

#[test]
fn at_first_small_steps_go_over_a_corner_that_the_others_find() {
    let mut scene = Sight::new();
    assert_eq!(verdicts(&scene), [true, false, true, true, true]);
    // The line is in that wall for a third of a cell.
    scene.press(Key::Less);
    assert_eq!(scene.find(Method::FixedSteps).obstacle, Some((6, 5)));
}

#[test]
fn three_methods_are_exact_and_the_marches_each_err_one_way() {
    let (mut scene, mut random, mut errors) = (Sight::new(), fastrand::Rng::with_seed(2), [0; 2]);
    for _ in 0..3000 {
        scene.line = [(); 2].map(|()| dvec2(random.f64() * 16.0, random.f64() * 12.0));
        if !scene.line.iter().all(|&end| scene.is_free(end)) {
            continue;
        }
        let [every, steps, radius, buckets, dda] =
            Method::ALL.map(|method| scene.find(method).obstacle);
        assert_eq!([every, buckets], [dda; 2], "{:?}", scene.line);
        assert!(steps.is_some() <= dda.is_some() && dda.is_some() <= radius.is_some());
        errors[0] += usize::from(steps.is_some() != dda.is_some());
        errors[1] += usize::from(radius.is_some() != dda.is_some());
    }
    assert!(errors.iter().all(|&count| count > 20), "{errors:?}");
}

#[test]
fn operations_are_those_that_can_be_counted_by_hand() {
    let scene = Sight { line: [dvec2(0.5, 0.5), dvec2(6.5, 0.5)], ..Sight::new() };
    let count = |method| scene.find(method).operations;
    assert_eq!(count(Method::EveryWall), MAP.concat().matches('#').count());
    assert_eq!(count(Method::FixedSteps), 13);
    // Two buckets, with three walls and two.
    assert_eq!(count(Method::Buckets), 2 + 3 + 2);
    assert_eq!(count(Method::Dda), 7);
}

#[test]
fn the_detour_is_a_shortest_way_and_goes_round_a_new_wall() {
    let mut scene = Sight { line: [dvec2(0.5, 11.5), dvec2(4.5, 11.5)], ..Sight::new() };
    assert_eq!(scene.detour(), [(1, 11), (2, 11), (3, 11), (4, 11)]);
    let pixel = middle((2, 11));
    scene.drag((pixel.x as i16, pixel.y as i16), true);
    assert_eq!(verdicts(&scene), [true; 5]);
    assert_eq!(scene.detour().len(), 6);
    assert!(scene.detour().contains(&(2, 10)));
}

#[test]
fn nobody_walks_into_a_wall_or_is_walled_in_where_they_stand() {
    let mut scene = Sight::new();
    (0..400).for_each(|_| _ = scene.tic(&Held::only(Key::Left)));
    assert_eq!(cell_of(scene.line[PLAYER]), (11, 9));
    (scene.cursor, scene.selected) = ((11, 9), CURSOR);
    scene.press(Key::Space);
    assert!(scene.is_free(scene.line[PLAYER]));
}
