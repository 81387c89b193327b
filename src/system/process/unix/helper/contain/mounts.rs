//! The root that a program sees at the `namespaces` level: read-only, and empty but for the view.

use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{chown, symlink};
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::mount::{
    MountFlags, MountPropagationFlags, UnmountFlags, mount, mount_bind, mount_bind_recursive,
    mount_change, mount_remount, unmount,
};
use walkdir::WalkDir;

use super::namespaces::NOBODY;
use super::view::{DEVICES, View};
use crate::system::RealPath;
use crate::system::names;
use crate::system::process::unix::helper::calls::{checked, doing};

const TMP: &str = "/tmp";
const INERT: MountFlags = MountFlags::NOSUID.union(MountFlags::NODEV);

pub fn enter_new_root(view: &View) -> io::Result<()> {
    rustix::process::umask(rustix::fs::Mode::from_raw_mode(0o022));
    mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)
        .map_err(doing(message!("step-private-mounts")))?;
    // Any folder of ours will do to build on: this mount is seen nowhere else.
    let root = Root(&view.workdir.work);
    mount_tmpfs(root.0, c"mode=755,size=1m").map_err(doing(message!("step-new-root")))?;

    let tmp = root.make_tmp().map_err(doing(message!("step-new-root")))?;
    // Outer paths first, so that a mask lies over its folder and under what is allowed again.
    let mut layers: Vec<_> = view.readable.iter().map(|path| (path.as_path(), true)).collect();
    layers.extend(view.hidden.iter().map(|&path| (path, false)));
    layers.sort();
    let mut masks = Vec::new();
    for (index, &(path, readable)) in layers.iter().enumerate() {
        let enclosing = layers[..index].iter().rev().find(|outer| path.starts_with(outer.0));
        if readable == enclosing.is_some_and(|outer| outer.1) {
            continue;
        }
        match readable {
            true => root.show(path),
            false => root.mask(path).map(|mask| masks.extend(mask)),
        }
        .map_err(doing(message!("step-mount", path = names::readable(path))))?;
    }
    if let Some(folder) = view.writable {
        // Compilers also write beside the sources in its subfolders.
        for inner in WalkDir::new(folder).into_iter().filter_entry(|it| it.file_type().is_dir()) {
            chown(inner?.path(), Some(NOBODY), Some(NOBODY))?;
        }
        mount_bind(folder, root.make_place(folder)?)?;
    }
    root.make_place(&view.workdir.work)?;
    // What had to be shown under /tmp becomes a mount point, which a program cannot move or fill.
    for entry in fs::read_dir(tmp)? {
        let place = entry?.path();
        mount_bind_recursive(&place, &place)?;
        mount_remount(&place, INERT | MountFlags::BIND | MountFlags::RDONLY, c"")
            .or_else(|_| make_read_only(&place))?;
    }
    root.add_devices().map_err(doing(message!("step-mount-devices")))?;
    // The server is hidden in it, and with that its descriptors and its binary.
    let flags = INERT | MountFlags::NOEXEC | MountFlags::RDONLY;
    mount("proc", root.make_place(Path::new("/proc"))?, "proc", flags, c"hidepid=2")
        .map_err(doing(message!("step-mount-proc")))?;

    std::env::set_current_dir(root.0)?;
    for folder in masks.iter().map(PathBuf::as_path).chain([root.0]) {
        mount_remount(folder, INERT | MountFlags::BIND | MountFlags::RDONLY, c"")?;
    }
    rustix::process::pivot_root(".", ".").map_err(doing(message!("step-change-root")))?;
    unmount(".", UnmountFlags::DETACH)?;
    std::env::set_current_dir("/")
}

/// A new, empty work folder of at most `room` bytes.
pub fn mount_scratch(path: &Path, room: u64, replace: bool) -> io::Result<()> {
    if replace {
        unmount(path, UnmountFlags::DETACH)?;
    }
    mount_tmpfs(path, &CString::new(format!("mode=700,size={room},nr_inodes=16384"))?)
}

/// Opens `file` through a read-only mount over `place`, in a namespace that only the second
/// descriptor keeps alive. Neither the file nor its attributes can be changed that way, and its
/// name does not show.
pub fn lend(file: &Path, place: &Path) -> io::Result<[fs::File; 2]> {
    // SAFETY: the call takes no pointers, and this process has one thread.
    checked(unsafe { libc::unshare(libc::CLONE_NEWUSER | libc::CLONE_NEWNS) })?;
    mount_bind(file, place)?;
    make_read_only(place)?;
    Ok([fs::File::open(place)?, fs::File::open("/proc/self/ns/mnt")?])
}

fn mount_tmpfs(path: &Path, options: &CStr) -> io::Result<()> {
    Ok(mount("tmpfs", path, "tmpfs", INERT, options)?)
}

/// The new root, while it is still a folder of the old one.
struct Root<'a>(&'a Path);

impl Root<'_> {
    fn inside(&self, path: &Path) -> PathBuf {
        self.0.join(path.strip_prefix("/").unwrap_or(path))
    }

    /// C's `tmpfile` and Java's `createTempFile` go to `/tmp` whatever `TMPDIR` says.
    fn make_tmp(&self) -> io::Result<PathBuf> {
        let tmp = self.inside(Path::new(TMP));
        fs::create_dir(&tmp)?;
        mount_tmpfs(&tmp, &CString::new(format!("mode=700,size=80m,nr_inodes=16384,uid={NOBODY}"))?)
            .map(|()| tmp)
    }

    /// An empty file or folder, like the host's `path`, to mount on.
    fn make_place(&self, path: &Path) -> io::Result<PathBuf> {
        let place = self.inside(path);
        if path.is_dir() {
            fs::create_dir_all(&place)?;
        } else if !place.exists() {
            fs::create_dir_all(place.parent().unwrap_or(self.0))?;
            fs::File::create(&place)?;
        }
        Ok(place)
    }

    fn show(&self, path: &Path) -> io::Result<()> {
        // `/bin` and its like stay links, so that what is masked in `/usr` has no second name.
        if path.is_symlink() && path.real()?.starts_with("/usr") {
            let link = self.inside(path);
            fs::create_dir_all(link.parent().unwrap_or(self.0))?;
            return symlink(path.read_link()?, link);
        }
        let place = self.make_place(path)?;
        mount_bind_recursive(path, &place)?;
        make_read_only(&place)
    }

    /// Returns a folder that has still to be made read-only.
    fn mask(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        let place = self.inside(path);
        if place.is_dir() {
            mount_tmpfs(&place, c"mode=755,size=64k")?;
            return Ok(Some(place));
        }
        if place.exists() {
            mount_bind("/dev/null", &place)?;
        }
        Ok(None)
    }

    fn add_devices(&self) -> io::Result<()> {
        for device in DEVICES {
            mount_bind(device, self.make_place(Path::new(device))?)?;
        }
        for (name, target) in [("fd", ""), ("stdin", "/0"), ("stdout", "/1"), ("stderr", "/2")] {
            symlink(format!("/proc/self/fd{target}"), self.0.join("dev").join(name))?;
        }
        Ok(())
    }
}

fn make_read_only(place: &Path) -> io::Result<()> {
    /// `struct mount_attr`, whose first field is the flags to set: read-only, nosuid and nodev.
    const ATTRIBUTES: [u64; 4] = [0b111, 0, 0, 0];
    let path = CString::new(place.as_os_str().as_bytes())?;
    // SAFETY: the path and the attributes outlive the call, and the size is theirs.
    let result = checked(unsafe {
        let (attributes, size) = (ATTRIBUTES.as_ptr(), size_of_val(&ATTRIBUTES));
        libc::syscall(
            libc::SYS_mount_setattr,
            libc::AT_FDCWD,
            path.as_ptr(),
            libc::AT_RECURSIVE,
            attributes,
            size,
        )
    });
    if result.is_err_and(|error| error.raw_os_error() == Some(libc::ENOSYS)) {
        // Before Linux 5.12. A remount must repeat `noexec` if the host has it.
        let noexec =
            rustix::fs::statvfs(place)?.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC);
        let kept = if noexec { MountFlags::NOEXEC } else { MountFlags::empty() };
        mount_remount(place, INERT | kept | MountFlags::BIND | MountFlags::RDONLY, c"")?;
    }
    // Whichever call was made, the result is what counts.
    match rustix::fs::statvfs(place)?.f_flag.contains(rustix::fs::StatVfsMountFlags::RDONLY) {
        true => Ok(()),
        false => Err(io::Error::from(message!("stayed-writable"))),
    }
}
