name: Release files

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - os: ubuntu-22.04
            targets: x86_64-pc-windows-gnu
          - os: macos-latest
            targets: aarch64-apple-darwin x86_64-apple-darwin
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Install MinGW
        if: runner.os == 'Linux'
        run: sudo apt-get update -q && sudo apt-get install -qy gcc-mingw-w64-x86-64
      - run: rustup target add ${{ matrix.targets }}
      - run: release/build
      - uses: actions/upload-artifact@v4
        with:
          name: grader-${{ runner.os }}
          path: target/dist-files/

  install:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: files
          merge-multiple: true
      - run: |
          python -m pip download --no-index --find-links files --dest chosen batch-grader
          pipx install chosen/*.whl
        shell: bash
      - run: grader run boj15684 --time-scale 3
