//! Writing files without harming what is there.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::iter::successors;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Paths that name a file which the process has open. They are written in place, since whoever
/// reads the other end would never see a replacement.
const OPEN_FILES: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Replaces `path` in one step, so that a reader, a kill or a full disk never meets half a file.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    write_whole_with(path, |out| Ok(out.write_all(bytes.as_ref())?))
}

/// [`write_whole`] for what is made as a stream. If `fill` fails, the old file stays.
pub fn write_whole_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let fill = |file: &File| -> Result<()> {
        let mut out = BufWriter::new(file);
        fill(&mut out)?;
        Ok(out.flush()?)
    };
    let write = || {
        // Appending keeps what `>> FILE` has put behind `/dev/stdout`.
        let Some((draft, target)) = draft(path)? else {
            return fill(&File::options().append(true).open(path)?);
        };
        fill(draft.as_file())?;
        draft.as_file().sync_data()?;
        Ok(draft.persist(target).map(drop).map_err(io::Error::from)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails now, not after hours of work, if `path` cannot be written.
pub fn check_writable(path: &Path) -> Result<()> {
    draft(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Whether `path` names a file that the process has open, as `/dev/stdout` does.
pub fn is_descriptor(path: &Path) -> bool {
    OPEN_FILES.iter().any(|name| path.starts_with(name))
}

/// A new temporary file, and the path that it is to replace. `None` for a device or a pipe.
fn draft(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let permissions = match fs::metadata(path) {
        Ok(old) if is_descriptor(path) || !old.is_file() && !old.is_dir() => return Ok(None),
        // Renaming asks only the folder, and would replace a file that is write-protected.
        Ok(old) => File::options().write(true).open(path).map(|_| Some(old.permissions()))?,
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    // Unlike `canonicalize`, this follows a link to a file that does not exist yet.
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let target = successors(Some(path.to_owned()), follow).last().unwrap_or_default();
    let folder = target.parent().unwrap_or(&target);
    let draft =
        tempfile::Builder::new().suffix(".part").make_in(folder, |at| File::create_new(at))?;
    permissions.map_or(Ok(()), |old| draft.as_file().set_permissions(old))?;
    Ok(Some((draft, target)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_draft() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game");
        write_whole(&path, "old").unwrap();
        let failed = write_whole_with(&path, |out| {
            out.write_all(&[b'x'; 100_000])?;
            Err(io::Error::from(ErrorKind::StorageFull).into())
        });
        assert!(failed.unwrap_err().to_string().starts_with("cannot write"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        assert!(check_writable(folder.path()).is_err());
    }

    #[cfg(unix)]
    #[test]
    fn links_permissions_and_devices_stay_what_they_are() {
        use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let [link, target, plain] = ["link", "target", "plain"].map(|it| folder.path().join(it));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        symlink("target", &link).unwrap();
        write_whole(&link, "first").unwrap();
        fs::write(&plain, "").unwrap();
        assert_eq!(mode(&target), mode(&plain));
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        write_whole(&link, "second").unwrap();
        assert!(link.is_symlink());
        assert_eq!((fs::read(&target).unwrap(), mode(&target)), (b"second".into(), 0o640));

        let socket = folder.path().join("socket");
        let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
        assert!(write_whole(&socket, "text").is_err());
        assert!(socket.metadata().unwrap().file_type().is_socket());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_that_is_named_by_its_descriptor_is_written_in_place() {
        use std::os::fd::AsRawFd;

        let open = NamedTempFile::new().unwrap();
        write_whole(Path::new(&format!("/dev/fd/{}", open.as_raw_fd())), "text").unwrap();
        assert_eq!(io::read_to_string(open.as_file()).unwrap(), "text");
    }
}
