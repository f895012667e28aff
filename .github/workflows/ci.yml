name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: cargo test --workspace
      - run: cargo xtask report --quick

  lint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run lint python docs features packages sanitizer

  performance:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    env:
      # The base branch, or for a push the commit before it.
      BASE: ${{ github.event.pull_request.base.sha || github.event.before }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - run: sudo apt-get update && sudo apt-get install --yes valgrind
      - name: Count instructions against the base
        run: cargo xtask gate --base "$BASE" | tee --append "$GITHUB_STEP_SUMMARY"
      - name: Time against the base
        if: ${{ !cancelled() }}
        # A shared runner's clock informs, but only the gate decides.
        continue-on-error: true
        run: cargo xtask compare "$BASE" --quick | tee --append "$GITHUB_STEP_SUMMARY"
      - name: Write the report
        if: ${{ !cancelled() }}
        run: cargo xtask report --out target/report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report-${{ matrix.os }}
          path: target/report
