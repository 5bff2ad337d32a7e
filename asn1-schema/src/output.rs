//! Writes a file whole or not at all, and harms nothing that a shell's `>` would spare.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) fn write(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Links are followed one by one, since the last may lead to a file that is not there yet.
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let folder = path.parent().map(fs::canonicalize).transpose()?.unwrap_or_default();
        if holds_descriptors(&folder) {
            return write_to_descriptor(&folder, &path, contents);
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return replace(&path, contents),
        }
    }
    Err(io::Error::other("its symbolic links lead in a circle"))
}

/// Whether the entries of `folder` stand for files that a process has open, as `/dev/stdout` does.
fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

/// Whoever opened the file has chosen whether to empty it, so what it holds stays.
fn write_to_descriptor(folder: &Path, path: &Path, contents: &[u8]) -> io::Result<()> {
    let is_own = fs::canonicalize("/dev/fd").is_ok_and(|own| own == folder);
    let mut stream: Box<dyn Write> = match path.file_name().and_then(|name| name.to_str()) {
        Some("1") if is_own => Box::new(io::stdout()),
        Some("2") if is_own => Box::new(io::stderr()),
        _ => Box::new(File::options().append(true).open(path)?),
    };
    stream.write_all(contents).and_then(|()| stream.flush())
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe must be written to, not replaced.
        Some(found) if !found.is_file() => return fs::write(path, contents),
        Some(_) if fs::read(path).is_ok_and(|old| old == contents) => return Ok(()),
        Some(found) if found.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        // Renaming asks only for the right to write to the folder.
        Some(_) => drop(File::options().write(true).open(path)?),
        None => {}
    }
    let mut draft = PathBuf::from(path);
    draft.as_mut_os_string().push(format!(".{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = (existing.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.write_all(contents));
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
