//! Log files: reading, merging and resuming them. Their format is in `tools::matches::log_format`.

pub mod checksums;
pub mod file;
pub mod merge;
pub mod resume;
