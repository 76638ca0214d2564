//! Every picture that can be baked, by folder and name.

use crate::picture::Picture;
use crate::{figures, interface, props, textures, weapons};

/// One PNG file of the game.
pub struct Item {
    pub folder: &'static str,
    pub name: String,
    pub draw: Box<dyn Fn() -> Picture>,
}

impl Item {
    pub fn new(folder: &'static str, name: &str, draw: impl Fn() -> Picture + 'static) -> Self {
        Self { folder, name: name.to_owned(), draw: Box::new(draw) }
    }

    fn answers_to(&self, name: &str) -> bool {
        name == self.folder || name == self.name || name == format!("{}/{}", self.folder, self.name)
    }
}

/// The items with these names or in these folders; all of them if there are no names.
pub fn select(names: &[String]) -> Result<Vec<Item>, String> {
    let mut items: Vec<_> =
        [textures::items(), props::items(), figures::items(), weapons::items(), interface::items()]
            .into_iter()
            .flatten()
            .collect();
    if let Some(unknown) = names.iter().find(|name| !items.iter().any(|item| item.answers_to(name)))
    {
        let known: Vec<_> = items.iter().map(|item| item.name.as_str()).collect();
        return Err(format!("no picture is called `{unknown}`; there are: {}", known.join(", ")));
    }
    items.retain(|item| names.is_empty() || names.iter().any(|name| item.answers_to(name)));
    Ok(items)
}
