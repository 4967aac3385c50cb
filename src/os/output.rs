//! The guard on every file that a command writes.
//!
//! If the page's name is forgotten in `--html shard-*.jsonl`, the first log becomes the output. So a
//! command claims its outputs before it starts work, and is refused one that would destroy something.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use same_file::Handle;

use super::files;

/// How much of an old file is read to tell its kind.
const START_BYTES: u64 = 4096;

/// A kind of file that a command writes, such as a page or a log.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// With its article: `a page`.
    pub name: &'static str,
    /// Whether a file is of this kind, by its first bytes after a byte-order mark and blank space.
    pub begins: fn(&[u8]) -> bool,
}

impl FileKind {
    /// Fails if `path` is a file that holds something else.
    pub fn check(self, path: &Path) -> Result<()> {
        let (mut start, name, kind) = (Vec::new(), path.display(), self.name);
        if path.is_file() && !files::is_descriptor(path) {
            File::open(path)
                .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
                .with_context(|| format!("cannot tell what {name} holds"))?;
        }
        let is_blank = start.len() < START_BYTES as usize && start.trim_ascii().is_empty();
        let start = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&start).trim_ascii_start();
        ensure!(
            is_blank || (self.begins)(start),
            "will not write to {name}: it exists, and is not {kind}; name another file or remove it"
        );
        Ok(())
    }
}

/// A file that a command may write.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: FileKind,
}

impl Output {
    /// Fails if `path` is one of the `inputs`, holds a file of another kind, or cannot be written.
    /// The input `-` is standard input. Devices and pipes pass, since they hold nothing to lose.
    pub fn claim(
        path: &Path,
        kind: FileKind,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self> {
        let name = path.display();
        ensure!(
            !inputs.into_iter().any(|input| are_one_file(input.as_ref(), path)),
            "will not write {} to {name}: it is an input of this command, or another of its outputs",
            kind.name
        );
        kind.check(path)?;
        files::check_writable(path)?;
        Ok(Self { path: path.to_owned(), kind })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Replaces the file in one step, so that no reader, kill or full disk meets half of it.
    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<()> {
        self.write_with(|out| Ok(out.write_all(bytes.as_ref())?))
    }

    /// [`Self::write`] for what is made as a stream. If `fill` fails, the old file stays.
    pub fn write_with(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        // Hours may have passed since the claim.
        self.kind.check(&self.path)?;
        files::write_whole_with(&self.path, fill)
    }
}

fn are_one_file(input: &Path, output: &Path) -> bool {
    if !output.exists() {
        return path::absolute(input)
            .is_ok_and(|it| path::absolute(output).is_ok_and(|to| it == to));
    }
    // Only plain files are opened: opening a pipe would wait for its other end.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == "-" { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(output)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const NOTE: FileKind = FileKind { name: "a note", begins: |start| start.starts_with(b"note") };
    const NO_INPUTS: [&Path; 0] = [];

    #[test]
    fn only_an_empty_file_or_one_of_the_same_kind_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let hidden = format!("{}games", " ".repeat(5000));
        let olds = [("", true), ("note", true), ("\u{feff}\r\nnote", true), ("games", false)];
        for (old, is_replaced) in olds.into_iter().chain([(hidden.as_str(), false)]) {
            fs::write(&path, old).unwrap();
            let written = Output::claim(&path, NOTE, NO_INPUTS).and_then(|it| it.write("note 2"));
            assert_eq!(written.is_ok(), is_replaced, "{old}");
            assert_eq!(
                fs::read_to_string(&path).unwrap(),
                if is_replaced { "note 2" } else { old }
            );
        }
    }

    #[test]
    fn a_file_that_appears_after_the_claim_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        assert!(Output::claim(&path, NOTE, [folder.path().join("./file")]).is_err());
        let output = Output::claim(&path, NOTE, NO_INPUTS).unwrap();
        fs::write(&path, "games").unwrap();
        assert!(output.write("note").unwrap_err().to_string().contains("is not a note"));
    }

    #[cfg(unix)]
    #[test]
    fn an_input_is_known_under_every_name_and_a_device_always_passes() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["input", "soft", "hard", "copy"].map(|name| folder.path().join(name));
        let [input, soft, hard, copy] = &names;
        fs::write(input, "note").unwrap();
        std::os::unix::fs::symlink(input, soft).unwrap();
        fs::hard_link(input, hard).unwrap();
        fs::copy(input, copy).unwrap();
        for (one, other) in [(input, input), (input, soft), (soft, input), (input, hard)] {
            assert!(Output::claim(one, NOTE, [other]).is_err(), "{one:?} {other:?}");
        }
        Output::claim(copy, NOTE, [input]).unwrap();
        Output::claim(Path::new("/dev/null"), NOTE, ["/dev/null"]).unwrap().write("note").unwrap();
    }
}
