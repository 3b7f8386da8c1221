name: Build loopfuzz
description: Builds the checkout in loopfuzz/, and keeps the instrumented MLIR between runs.
runs:
  using: composite
  steps:
    - id: mlir
      shell: bash
      run: |
        echo "LOOPFUZZ_CACHE=$PWD/cache" >>"$GITHUB_ENV"
        echo "version=$(apt-cache show libmlir-22-dev | sha256sum | cut -c1-16)" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: cache
        key: loopfuzz-mlir-${{ steps.mlir.outputs.version }}-${{ hashFiles('loopfuzz/cmake/**') }}
    - shell: bash
      run: loopfuzz/ci/setup.sh
    # At once: a job that goes on to fail on a finding would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
