# A tag such as v0.2.0 makes a draft release with an archive for each system.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: tools/web/build
      - run: tools/replay --each tools/web/replay
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: target/site

  build:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # In Debian 12, so that its C library is no newer than the user's.
          - { name: linux-x86_64, runner: ubuntu-latest, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu }
          # The GNU build, which needs no C++ runtime and is the one that tools/platforms runs.
          - { name: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-gnu, suffix: .exe }
          - { name: macos-arm64, runner: macos-latest, target: aarch64-apple-darwin }
          # Built on Apple silicon, and replayed under Rosetta.
          - { name: macos-x86_64, runner: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      BINARY: target/${{ matrix.target }}/release/onisim${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target ${{ matrix.target }}
      - run: cargo +stable build --locked --release --target ${{ matrix.target }}
      - if: matrix.name == 'macos-x86_64'
        run: softwareupdate --install-rosetta --agree-to-license
      - name: Replay the pinned recordings, so that no archive has other physics
        run: tools/replay "$BINARY"
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: target/site
      - run: tools/package "$BINARY" ${{ matrix.name }}
      - uses: actions/upload-artifact@v7
        with:
          name: onisim-${{ matrix.name }}
          path: dist/*

  publish:
    # A system that fails costs only its own archive.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: onisim-*
          merge-multiple: true
      - run: sha256sum onisim-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes onisim-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
