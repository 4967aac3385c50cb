//! The memory that the system really grants. A container kills a process that goes past its limit,
//! so there is no failed allocation to learn from.

use std::sync::LazyLock;

static GRANTED: LazyLock<Option<u64>> = LazyLock::new(lowest_limit);

/// As much of `wanted_mb` as the search may take. Half of what is granted is left for threads,
/// small tables and whoever shares the limit.
pub fn room_mb(wanted_mb: usize) -> usize {
    let room = GRANTED.and_then(|bytes| usize::try_from((bytes >> 20) / 2).ok());
    room.map_or(wanted_mb, |room| room.clamp(1, wanted_mb.max(1)))
}

#[cfg(target_os = "linux")]
fn lowest_limit() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let only_the_id = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only_the_id);
    let groups = [system.cgroup_limits(), system.process(own).and_then(|it| it.cgroup_limits())];
    let groups = groups.into_iter().flatten().map(|group| group.total_memory);
    let ulimits = crate::os::ulimit::limit_mb().map(|limit| limit << 20);
    // A machine whose /proc cannot be read has a total of 0.
    groups.chain(ulimits).chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

#[cfg(not(target_os = "linux"))]
fn lowest_limit() -> Option<u64> {
    None
}
