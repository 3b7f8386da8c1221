# Gates pull requests. docs/continuous.md says how to install it.
name: loopfuzz gate
on: pull_request
permissions:
  contents: read
concurrency:
  group: loopfuzz-gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          path: change
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.LOOPFUZZ_REPOSITORY || github.repository }}
          path: loopfuzz
          persist-credentials: false
      - uses: ./loopfuzz/ci/github/setup
      - run: loopfuzz/ci/gate.sh change results --time 5m
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gate
          if-no-files-found: ignore
          path: |
            results
            !results/**/corpus
