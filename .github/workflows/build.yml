name: Build

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

env:
  MURMUR_WERROR: "ON"

jobs:
  linux:
    runs-on: ubuntu-24.04
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -qq --yes bzip2 ca-certificates curl
      - uses: actions/checkout@v4
      # Emscripten comes from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
      - run: cpack --config build/release/CPackConfig.cmake
      - uses: actions/upload-artifact@v4
        with:
          name: package-deb
          path: build/release/murmur_*.deb
          if-no-files-found: error

  archive:
    strategy:
      matrix:
        system: [linux, windows]
    runs-on: ubuntu-24.04
    # The oldest C library that the Linux archive is to run on.
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/archive ${{ matrix.system }}
      # The LGPL asks that these go wherever the packages do.
      - run: tar -czf build/linux/murmur-lgpl-sources.tar.gz -C build/sources fribidi libexif
        if: matrix.system == 'linux'
      - uses: actions/upload-artifact@v4
        with:
          name: package-${{ matrix.system }}
          path: build/${{ matrix.system }}/murmur-*
          if-no-files-found: error

  # This tests the zip that people get. The runner has no OpenGL driver.
  windows:
    needs: archive
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package-windows
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install pytest
      - run: |
          Expand-Archive murmur-*.zip unzipped
          $env:MURMUR = (Resolve-Path unzipped/*/murmur.exe).Path
          python -m pytest tests/portability/test_any_system.py -m "not graphics"

  macos:
    runs-on: macos-latest
    env:
      MURMUR_WERROR: "OFF"
    steps:
      - uses: actions/checkout@v4
      - run: brew install micromamba
      - run: scripts/test

  release:
    if: github.event_name == 'release'
    needs: [linux, archive, windows]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: package-*
          path: packages
          merge-multiple: true
      - run: gh release upload "$TAG" packages/* --clobber
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
