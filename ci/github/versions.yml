# Runs loopfuzz's tests on the versions of MLIR that move, so that they cannot block a change.
name: loopfuzz on newer MLIR
on:
  schedule:
    - cron: "41 4 * * 1"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        mlir: ["23", main]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ci/test.sh --mlir ${{ matrix.mlir }}
      - name: Show the regressions whose state has changed
        if: ${{ !cancelled() }}
        run: build-${{ matrix.mlir }}/bin/loopfuzz recheck | tee -a "$GITHUB_STEP_SUMMARY"
