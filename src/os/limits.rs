//! Living within the memory that the system grants.
//!
//! A container kills a process that goes past its limit, so there is no failed allocation to learn
//! from. `ulimit -v` and `ulimit -d` even count memory that is reserved and never used: each thread's
//! stack, and the 64 MB that glibc reserves for each thread's small allocations. So the search tree
//! gets half of the limit, the threads a quarter, and glibc an eighth.

use std::sync::LazyLock;

/// A stack of 2 MB, and a searching thread's tables.
const MB_PER_THREAD: u64 = 3;

/// As much of `wanted_mb` as the search may take.
pub fn room_mb(wanted_mb: usize) -> usize {
    static GRANTED_MB: LazyLock<Option<u64>> =
        LazyLock::new(|| system_mb().into_iter().chain(ulimit_mb()).min());
    let room = GRANTED_MB.and_then(|granted| usize::try_from(granted / 2).ok());
    room.map_or(wanted_mb, |room| room.min(wanted_mb)).max(1)
}

/// The memory of the machine, or of the container if that is less.
#[cfg(target_os = "linux")]
fn system_mb() -> Option<u64> {
    use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

    let (mut system, own) = (System::new(), sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let only_the_id = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, only_the_id);
    let groups = [system.cgroup_limits(), system.process(own).and_then(|it| it.cgroup_limits())];
    let groups = groups.into_iter().flatten().map(|group| group.total_memory);
    // A machine whose /proc cannot be read has a total of 0.
    groups.chain([system.total_memory()]).map(|bytes| bytes >> 20).filter(|&mb| mb > 0).min()
}

#[cfg(not(target_os = "linux"))]
const fn system_mb() -> Option<u64> {
    None
}

/// The most searching threads that a quarter of the limit holds.
pub fn most_threads() -> usize {
    ulimit_mb().map_or(usize::MAX, |limit| (limit / 4 / MB_PER_THREAD).max(1) as usize)
}

/// The lower of the two `ulimit`s, in MB. It is known on Linux only.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn ulimit_mb() -> Option<u64> {
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit64 { rlim_cur: u64::MAX, rlim_max: u64::MAX };
        // SAFETY: it writes to `limit` alone, which outlives the call.
        unsafe { libc::getrlimit64(resource, &raw mut limit) };
        limit.rlim_cur
    });
    limits.into_iter().min().filter(|&bytes| bytes != u64::MAX).map(|bytes| bytes >> 20)
}

#[cfg(not(target_os = "linux"))]
const fn ulimit_mb() -> Option<u64> {
    None
}

/// Keeps glibc's arenas within an eighth of the limit. Call it before any thread starts.
#[allow(unsafe_code)]
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(limit) = ulimit_mb() {
        const MB_PER_ARENA: u64 = 64;
        let arenas = (limit / 8 / MB_PER_ARENA).clamp(1, 1024) as libc::c_int;
        // SAFETY: it takes two numbers, and no other thread is allocating yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}
