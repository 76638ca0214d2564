//! Small levels in our own UDMF.

/// A row of rooms from west to east, each 128 units square, with more keys for each sector, for the
/// west wall and for the east wall.
pub fn rooms(sectors: &[&str], [west, east]: [&str; 2], things: &str) -> String {
    let mut text = format!("namespace = \"mode13\";\n{things}\n");
    let last = sectors.len() - 1;
    for (index, keys) in sectors.iter().enumerate() {
        let height = if keys.contains("heightceiling") { "" } else { "heightceiling = 96;" };
        text += &format!("sector {{ {height} {keys} }}\n");
        text += &format!("sidedef {{ sector = {index}; texturemiddle = \"exit\"; }}\n");
        text += &format!("sidedef {{ sector = {index}; texturetop = \"stone\"; }}\n");
        let mut line = |v1: usize, v2: usize, keys: &str| {
            text += &format!("linedef {{ v1 = {v1}; v2 = {v2}; {keys} }}\n");
        };
        let (own, wall) = (2 * index, format!("sidefront = {};", 2 * index));
        line(own + 1, own + 3, &wall);
        line(own + 2, own, &wall);
        match index == last {
            true => line(own + 3, own + 2, &(wall.clone() + east)),
            false => {
                line(
                    own + 3,
                    own + 2,
                    &format!("sidefront = {}; sideback = {};", own + 1, own + 3),
                );
            }
        }
        if index == 0 {
            line(0, 1, &(wall + west));
        }
    }
    for x in (0..=sectors.len()).map(|index| 128 * index) {
        text += &format!("vertex {{ x = {x}; y = 0; }}\nvertex {{ x = {x}; y = 128; }}\n");
    }
    text + "thing { name = \"start\"; x = 64; y = 64; }\n"
}
