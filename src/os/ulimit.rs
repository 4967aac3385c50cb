//! Living within `ulimit -v` and `ulimit -d`, which count memory that is reserved and never used.
//!
//! Each thread reserves a stack, and glibc reserves 64 MB for each thread's own arena of small
//! allocations. Left alone these use up the limit, and the next allocation aborts the process. So
//! they get a share of it each, beside the half that the search tree may take.

/// A stack of 2 MB, and a searching thread's tables.
const MB_A_THREAD: u64 = 3;

/// The most searching threads that a quarter of the limit holds.
pub fn most_threads() -> usize {
    limit_mb().map_or(usize::MAX, |limit| (limit / 4 / MB_A_THREAD).max(1) as usize)
}

/// The lower of the two limits, in MB. It is known on Linux only.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn limit_mb() -> Option<u64> {
    let limits = [libc::RLIMIT_AS, libc::RLIMIT_DATA].map(|resource| {
        let mut limit = libc::rlimit64 { rlim_cur: u64::MAX, rlim_max: u64::MAX };
        // SAFETY: it writes to `limit` alone, which outlives the call.
        unsafe { libc::getrlimit64(resource, &raw mut limit) };
        limit.rlim_cur
    });
    limits.into_iter().min().filter(|&bytes| bytes != u64::MAX).map(|bytes| bytes >> 20)
}

#[cfg(not(target_os = "linux"))]
pub const fn limit_mb() -> Option<u64> {
    None
}

/// Keeps glibc's arenas within an eighth of the limit. Call it before any thread starts.
#[allow(unsafe_code)]
pub fn limit_arenas() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if let Some(limit) = limit_mb() {
        const MB_AN_ARENA: u64 = 64;
        let arenas = (limit / 8 / MB_AN_ARENA).clamp(1, 1024) as libc::c_int;
        // SAFETY: it takes two numbers, and no other thread is allocating yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}
