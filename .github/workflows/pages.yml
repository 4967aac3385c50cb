# Publishes the board. In the repository's settings, Pages must have "GitHub Actions" as its source.
name: Pages

on:
  workflow_run:
    workflows: [Build]
    types: [completed]
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  publish:
    # Only what was pushed here and passed: a fork's pull request may name its branch main too.
    if: >-
      github.event_name == 'workflow_dispatch' ||
      (github.event.workflow_run.event == 'push' && github.event.workflow_run.conclusion == 'success')
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
        with: { ref: "${{ github.event.workflow_run.head_sha }}" }
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: web/build-site
      - uses: actions/upload-pages-artifact@v4
        with: { path: target/site }
      - id: deploy
        uses: actions/deploy-pages@v4
