# Fuzzes every night, and fails only on new findings. docs/continuous.md says how to install it.
name: loopfuzz fuzz
on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
env:
  # In llvm-project, write loopfuzz's owner/name here.
  LOOPFUZZ_REPOSITORY: ${{ github.repository }}
# Each run starts from the state that the last one saved.
concurrency: loopfuzz-fuzz

jobs:
  # Fills the cache, for the shards and for the gates of the next day's pull requests.
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 350
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.LOOPFUZZ_REPOSITORY }}
          path: loopfuzz
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: project
          persist-credentials: false
      - uses: ./loopfuzz/ci/github/setup
        with:
          checkout: project

  shard:
    needs: build
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 150
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.LOOPFUZZ_REPOSITORY }}
          path: loopfuzz
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: project
          persist-credentials: false
      - uses: ./loopfuzz/ci/github/setup
        with:
          checkout: project
      - uses: actions/cache/restore@v4
        with:
          path: state
          key: loopfuzz-state-${{ github.run_id }}
          restore-keys: loopfuzz-state-
      - run: loopfuzz/ci/continuous.sh fuzz state campaign --time 1h
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: campaign
          overwrite: true
          retention-days: 3

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.LOOPFUZZ_REPOSITORY }}
          path: loopfuzz
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: project
          persist-credentials: false
      - uses: ./loopfuzz/ci/github/setup
        with:
          checkout: project
      - id: state
        uses: actions/cache/restore@v4
        with:
          path: state
          key: loopfuzz-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: loopfuzz-state-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: campaigns
      - run: loopfuzz/ci/continuous.sh merge state campaigns
      - if: always() && steps.state.outcome == 'success'
        uses: actions/cache/save@v4
        with:
          path: state
          key: ${{ steps.state.outputs.cache-primary-key }}
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: report
          overwrite: true
          path: |
            campaigns
            !campaigns/*/corpus
