# Fuzzes loopfuzz's targets with ClusterFuzzLite. docs/continuous.md says how to install it.
name: ClusterFuzzLite
on:
  schedule:
    - cron: "7 3 * * *"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  fuzz:
    runs-on: ubuntu-latest
    timeout-minutes: 150
    steps:
      # The actions read base_os_version from the checkout. Without one, they run the targets on
      # Ubuntu 20.04, whose C library is too old for them.
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: address
          bad-build-check: false
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          github-token: ${{ secrets.GITHUB_TOKEN }}
          language: c++
          sanitizer: address
          mode: batch
          fuzz-seconds: 3600
          minimize-crashes: false
