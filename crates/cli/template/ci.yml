# It needs a truetick that it can fetch: in Cargo.toml, give a git address or a version, and no path.
name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo clippy --all-targets -- -D warnings
      - run: cargo test

  # A tag such as v1.0.0 makes the archives.
  ship:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: test
    strategy:
      matrix:
        # A game runs only where glibc is at least as new as the one that it was built with.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: {install}
      - run: truetick ship
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/ship
