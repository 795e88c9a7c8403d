name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the tests install older releases from their commits
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Lint, check types, and test as root, for the network namespaces
        # PyPI's PyTorch for Linux brings gigabytes of CUDA. PyTorch's own index has the CPU build.
        run: sudo env "PATH=$PATH" PIP_FIND_LINKS=https://download.pytorch.org/whl/cpu/torch/ .ci/run

  laptops:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install ".[test]"
      - run: python -m pytest -q -rfEs -m "slow or not slow"

  wheels:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: python -m pip install ".[build]"
      - run: python -m tools.wheels --extra test
