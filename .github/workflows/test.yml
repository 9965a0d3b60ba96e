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
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26'
      - run: .ci/run

  macos:
    runs-on: macos-15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26'
      - run: brew install tmux
      - run: make test

  windows:
    runs-on: windows-2025
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26'
      - run: go vet .
      # Most other tests need a Unix shell or terminal. The job "answers" runs the whole program on Windows.
      - run: go test ./cache ./index/portable ./ui/console ./ui/shell

  archives:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the version comes from the tags
      - uses: actions/setup-go@v6
        with:
          go-version: '1.26'
      - run: make release
      - run: .ci/answers --git "$PWD"/dist/*-linux-amd64/ctxpan > dist/answers.txt
      - uses: actions/upload-artifact@v4
        with:
          name: archives
          path: |
            dist/*.tar.gz
            dist/*.zip
            dist/*.txt

  # Each archive, on its own system, must answer as the one for x86-64 Linux does.
  answers:
    needs: archives
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04-arm, platform: linux-arm64, unpack: tar -xzf }
          - { runner: macos-15, platform: darwin-arm64, unpack: tar -xzf }
          - { runner: macos-15-intel, platform: darwin-amd64, unpack: tar -xzf }
          - { runner: windows-2025, platform: windows-amd64, unpack: unzip -q }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          name: archives
          path: dist
      - run: ${{ matrix.unpack }} dist/*-${{ matrix.platform }}.*
      - run: .ci/answers --git "$PWD"/ctxpan-*/ctxpan* | diff dist/answers.txt -
