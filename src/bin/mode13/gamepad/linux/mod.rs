//! Finds Linux's gamepads as they are plugged in, and reads each on a thread of its own.

mod mapping;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;
use std::thread::{self, JoinHandle};
use std::{fs, io};

use evdev::Device;
use notify::{EventKind, RecursiveMode, Watcher};

use self::mapping::{Axis, Mapping};
use super::Gamepads;

pub fn listen(gamepads: &Gamepads) {
    let mut readers = HashMap::<PathBuf, JoinHandle<()>>::new();
    for path in nodes(Path::new("/dev/input")) {
        if readers.get(&path).is_none_or(JoinHandle::is_finished)
            && let Some((device, mapping)) = open(&path)
        {
            let gamepads = gamepads.clone();
            readers.insert(path, thread::spawn(move || read(device, mapping, &gamepads)));
        }
    }
}

/// The event devices in a folder, and then each that appears or changes, for which it waits. A new one
/// comes twice, since udev lets the user open it only a moment after it is made.
fn nodes(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let (sender, events) = channel();
    let watcher = notify::recommended_watcher(sender).and_then(|mut watcher| {
        watcher.watch(folder, RecursiveMode::NonRecursive).map(|()| watcher)
    });
    let present = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let changes =
        std::iter::from_fn(move || watcher.as_ref().ok().and_then(|_| events.recv().ok()));
    let changed = changes
        .flatten()
        .filter(|event| matches!(event.kind, EventKind::Create(_) | EventKind::Modify(_)))
        .flat_map(|event| event.paths);
    present.chain(changed).filter(|path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"event"))
    })
}

/// Anything but a gamepad is closed again unread.
fn open(path: &Path) -> Option<(Device, Mapping)> {
    let device = Device::open(path).ok()?;
    let axes = device.get_absinfo().ok()?.map(|(code, info)| (code, Axis::from(info)));
    let mapping = Mapping::new(device.input_id().vendor(), device.supported_keys()?, axes)?;
    Some((device, mapping))
}

/// It ends when the gamepad is unplugged, which makes a read fail.
fn read(mut device: Device, mut mapping: Mapping, gamepads: &Gamepads) {
    let connection = gamepads.connect();
    loop {
        match device.fetch_events() {
            Ok(events) => {
                events.filter_map(|it| mapping.follow(it)).for_each(|it| connection.report(it));
            }
            Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
            Err(_) => return,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_node_is_found_at_the_start_when_it_appears_and_when_its_permissions_change() {
        let folder = tempfile::tempdir().unwrap();
        let create = |name| drop(fs::File::create_new(folder.path().join(name)).unwrap());
        ["event0", "mice"].into_iter().for_each(create);
        let (sender, found) = channel();
        let mut nodes = nodes(folder.path());
        thread::spawn(move || nodes.try_for_each(|path| sender.send(path)));
        let next = || found.recv_timeout(Duration::from_secs(60)).unwrap();
        assert_eq!(next(), folder.path().join("event0"));

        ["js0", "event7"].into_iter().for_each(create);
        assert_eq!(next(), folder.path().join("event7"));

        // To open a node is no change, or each attempt would lead to another.
        fs::File::open(folder.path().join("event7")).unwrap();
        fs::set_permissions(folder.path().join("event0"), PermissionsExt::from_mode(0o660))
            .unwrap();
        assert_eq!(next(), folder.path().join("event0"));
    }

    #[test]
    fn a_system_with_no_folder_of_devices_has_none() {
        assert_eq!(nodes(&tempfile::tempdir().unwrap().path().join("input")).next(), None);
    }
}
