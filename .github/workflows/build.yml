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

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    env:
      # The runner comes with it, and Ubuntu's Chromium is a snap.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile default
      - run: .ci/run

  binaries:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-arm64 }
          - { os: windows-2025, name: windows-x86_64, suffix: .exe }
          - { os: macos-15, name: macos-arm64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo test --locked --lib --test bot
      - run: cargo build --locked --release
      - run: .ci/package ${{ matrix.name }} target/release/yukmok{,-arena}${{ matrix.suffix }}
      - uses: actions/upload-artifact@v6
        with: { name: "${{ matrix.name }}", path: dist, if-no-files-found: error }

  static:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: |
          bot=$(.ci/static)
          "$bot" bench
          .ci/package linux-x86_64-static "$bot"
      - uses: actions/upload-artifact@v6
        with: { name: linux-x86_64-static, path: dist, if-no-files-found: error }

  # Rust's usual Windows targets need Windows 10, and the contest's judge ran on Windows 7.
  windows7:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component rust-src
      - run: sudo apt-get update && sudo apt-get install -y gcc-mingw-w64-x86-64
      - run: .ci/windows7
      - run: .ci/package windows7-x86_64 target/x86_64-win7-windows-gnu/release/yukmok.exe
      - uses: actions/upload-artifact@v6
        with: { name: windows7-x86_64, path: dist, if-no-files-found: error }

  publish:
    if: github.ref_type == 'tag'
    needs: [check, binaries, static, windows7]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with: { merge-multiple: true }
      - run: sha256sum yukmok-* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" yukmok-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
