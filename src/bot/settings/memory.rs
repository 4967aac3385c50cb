//! The memory that the system really grants. A container kills a process that goes past its limit,
//! so there is no failed allocation to learn from.

use std::fs;
use std::path::Path;

/// The lowest limit on this process, in MB. It is known on Linux only.
pub fn granted_mb() -> Option<u64> {
    lowest_limit(|path| fs::read_to_string(path).ok()).map(|bytes| bytes >> 20)
}

fn lowest_limit(read: impl Fn(&Path) -> Option<String>) -> Option<u64> {
    let text = |path: &str| read(Path::new(path)).unwrap_or_default();
    let number_after = |text: &str, label: &str| {
        let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    let process_limits = text("/proc/self/limits");
    let mut limits = vec![
        number_after(&process_limits, "Max address space"),
        number_after(&process_limits, "Max data size"),
        number_after(&text("/proc/meminfo"), "MemTotal:").map(|kb| kb << 10),
    ];
    for line in text("/proc/self/cgroup").lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            let limit = read(&Path::new(root).join(group).join(file));
            limits.push(limit.and_then(|limit| number_after(&limit, "")));
        }
    }
    limits.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lowest(files: &[(&str, &str)]) -> Option<u64> {
        lowest_limit(|path| {
            files.iter().find(|(name, _)| path == Path::new(name)).map(|(_, text)| text.to_string())
        })
    }

    #[test]
    fn the_lowest_limit_counts_wherever_it_is_set() {
        let machine = ("/proc/meminfo", "MemTotal:  9 kB\nMemFree: 1 kB\n");
        assert_eq!(lowest(&[]), None);
        assert_eq!(lowest(&[machine]), Some(9216));
        let limits = "Max data size  unlimited unlimited bytes\nMax address space  700 900 bytes\n";
        assert_eq!(lowest(&[machine, ("/proc/self/limits", limits)]), Some(700));
        let parent_is_tighter = [
            ("/proc/self/cgroup", "0::/jobs/bot\n"),
            ("/sys/fs/cgroup/jobs/bot/memory.max", "max\n"),
            ("/sys/fs/cgroup/jobs/memory.max", "500\n"),
        ];
        assert_eq!(lowest(&parent_is_tighter), Some(500));
        let old_container = [
            ("/proc/self/cgroup", "5:cpu:/docker/1\n4:memory:/docker/1\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "300\n"),
        ];
        assert_eq!(lowest(&old_container), Some(300));
    }
}
