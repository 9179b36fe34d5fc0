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
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu on offer, so that its C library is no newer than the user's.
          - { name: linux-x86_64, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          # The GNU build, which needs no C++ runtime and is the one that tools/platforms runs.
          - { name: windows-x86_64, runner: windows-latest, target: x86_64-pc-windows-gnu, suffix: .exe }
          - { name: macos-arm64, runner: macos-latest, target: aarch64-apple-darwin }
          - { name: macos-x86_64, runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    env:
      BINARY: target/${{ matrix.target }}/release/onisim${{ matrix.suffix }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: rustup toolchain install stable --profile minimal --target ${{ matrix.target }}
      - run: cargo +stable build --locked --release --target ${{ matrix.target }}
      - name: Replay the pinned recordings, so that no archive has other physics
        run: tools/replay "$BINARY"
      - run: tools/package "$BINARY" ${{ matrix.name }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum onisim-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes onisim-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
