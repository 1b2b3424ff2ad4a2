# What a student does on each kind of laptop. .ci/run has the rest of the checks.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  unix:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - name: Install the packages on Ubuntu
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libfmt-dev libcli11-dev nlohmann-json3-dev libgtest-dev \
            libgmock-dev libbenchmark-dev libarchive-dev libutfcpp-dev libutf8proc-dev \
            libseccomp-dev libcmark-gfm-dev libcmark-gfm-extensions-dev similarity-tester \
            zip gdb tmux unzip
      - name: Install the packages on macOS
        if: runner.os == 'macOS'
        run: |
          brew install fmt cli11 nlohmann-json utf8cpp utf8proc googletest google-benchmark \
            libarchive cmark-gfm tmux
      - name: Play, and write and check a variant
        run: |
          ./run ring docs/examples/tail-chase.snake --headless
          ./run new mine
          ./run check mine
          ./run race --with mine --headless --autopilot --size 6x6
      - name: Run the tests
        run: ./run test

  windows:
    runs-on: windows-latest
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - name: Build with Visual Studio and fetched libraries
        run: |
          cmake --preset play
          cmake --build --preset play --parallel
      - name: Play
        run: |
          build/bin/snake-ring.exe docs/examples/tail-chase.snake --headless
          build/bin/snake-race.exe --headless --autopilot --size 6x6
