name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: .ci/run

  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, name: linux-x86_64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
          - { os: macos-latest, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --lib --test bot
      - run: cargo build --locked --release
      - uses: actions/upload-artifact@v4
        with:
          name: yukmok-${{ matrix.name }}
          if-no-files-found: error
          path: |
            target/release/yukmok${{ matrix.suffix }}
            target/release/yukmok-arena${{ matrix.suffix }}

  # Rust's usual Windows targets need Windows 10, and the contest's judge ran on Windows 7.
  windows7:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - run: .ci/windows7
      - uses: actions/upload-artifact@v4
        with:
          name: yukmok-windows7-x86_64
          if-no-files-found: error
          path: target/x86_64-win7-windows-gnu/release/yukmok.exe
