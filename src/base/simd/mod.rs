//! Vector arithmetic, chosen at run time. Every path gives the same bits.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod lanes;
mod portable;

pub use self::lanes::{Kernel, Simd};
pub use self::portable::Portable;

/// A way to run kernels on this processor.
#[derive(Clone, Copy, Debug)]
pub enum Path {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
}

impl Path {
    /// Those that this processor has, the fastest last.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
        ]
        .into_iter()
        .flatten()
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            Self::Portable => run_with(Portable, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => run_with(simd, kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => run_with(simd, kernel),
        }
    }
}

fn run_with<S: Simd, K: Kernel>(simd: S, kernel: K) -> K::Output {
    simd.enable(
        #[inline(always)]
        || kernel.run(simd),
    )
}
