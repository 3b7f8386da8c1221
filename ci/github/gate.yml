# Gates pull requests. docs/continuous.md says how to install it.
name: loopfuzz gate
on: pull_request
permissions:
  contents: read
env:
  # In llvm-project, write loopfuzz's owner/name here. Pull requests from forks get no variables.
  LOOPFUZZ_REPOSITORY: ${{ github.repository }}
concurrency:
  group: loopfuzz-gate-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    # Without a cache, llvm-project takes hours to build.
    timeout-minutes: 350
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          path: change
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          repository: ${{ env.LOOPFUZZ_REPOSITORY }}
          path: loopfuzz
          persist-credentials: false
      - id: change
        run: |
          if [ ! -d change/mlir/lib ] || ! git -C change diff --quiet HEAD^ HEAD -- mlir; then
            echo "matters=true" >>"$GITHUB_OUTPUT"
          fi
      - if: steps.change.outputs.matters
        uses: ./loopfuzz/ci/github/setup
        with:
          checkout: change
          # The merge commit's first parent is the pull request's base.
          commit: HEAD^
      - run: loopfuzz/ci/gate.sh change results --time 5m
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: gate
          if-no-files-found: ignore
          path: |
            results
            !results/**/corpus
