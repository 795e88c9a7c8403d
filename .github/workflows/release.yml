name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  wheel:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python -m pip wheel --no-deps --wheel-dir dist .
      - name: Check that the tag is the version
        run: test -f "dist/skull_p2p-${GITHUB_REF_NAME#v}-py3-none-any.whl"
      - name: Write the checksum
        working-directory: dist
        run: for wheel in *.whl; do sha256sum "$wheel" > "$wheel.sha256"; done
      - uses: actions/upload-artifact@v6
        with:
          name: wheel
          path: dist/
          if-no-files-found: error

  executable:
    strategy:
      matrix:
        include:
          # A Linux executable runs on no older glibc than the one that it was built on.
          - { os: ubuntu-24.04, container: "python:3.12-bookworm" }
          - { os: macos-15, container: "" }
          - { os: windows-2025, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: matrix.container == ''
        with:
          python-version: "3.12"
      - run: python -m pip install -c requirements.lock ".[build,test]"
      - run: python -m tools.executable
      - name: Finish a game with it
        run: |
          checksum=$(echo dist/*.sha256)
          python -m tests.installed "${checksum%.sha256}"
      - uses: actions/upload-artifact@v6
        with:
          name: executable-${{ matrix.os }}
          path: dist/
          if-no-files-found: error

  publish:
    needs: [test, wheel, executable]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file CHANGELOG.md
