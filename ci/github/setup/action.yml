name: Build loopfuzz
description: >-
  Builds the checkout in loopfuzz/, and keeps what it compiles of MLIR between runs. In
  llvm-project it builds against a commit of that repository, and elsewhere against Debian's MLIR.
inputs:
  checkout:
    description: The folder of the repository that the workflow runs in.
    required: true
  commit:
    description: In llvm-project, the commit to build.
    default: HEAD
runs:
  using: composite
  steps:
    - id: key
      shell: bash
      env:
        CHECKOUT: ${{ inputs.checkout }}
        COMMIT: ${{ inputs.commit }}
      run: |
        echo "LOOPFUZZ_CACHE=$PWD/cache" >>"$GITHUB_ENV"
        echo "LOOPFUZZ_BUILD=$PWD/loopfuzz/build" >>"$GITHUB_ENV"
        echo "system=$(loopfuzz/ci/cache-key.sh)" >>"$GITHUB_OUTPUT"
        if [[ -d $CHECKOUT/mlir/lib ]]; then
          echo "commit=$(git -C "$CHECKOUT" rev-parse "$COMMIT")" >>"$GITHUB_OUTPUT"
        fi
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: cache
        key: loopfuzz-mlir-${{ steps.key.outputs.system }}-${{ steps.key.outputs.commit }}
        restore-keys: loopfuzz-mlir-${{ steps.key.outputs.system }}-
    - shell: bash
      env:
        CHECKOUT: ${{ inputs.checkout }}
        COMMIT: ${{ steps.key.outputs.commit }}
      run: |
        mlir=22
        [[ -z $COMMIT ]] || mlir=$(loopfuzz/ci/build-llvm.sh "$CHECKOUT" "$COMMIT")
        loopfuzz/ci/setup.sh --mlir "$mlir"
    # At once: a job that goes on to fail on a finding would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: cache
        key: ${{ steps.cache.outputs.cache-primary-key }}
