FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04

# Ubuntu has no MLIR 22, so its packages and their source come from LLVM's own repository.
ADD https://apt.llvm.org/llvm-snapshot.gpg.key /etc/apt/trusted.gpg.d/llvm.asc
RUN chmod 644 /etc/apt/trusted.gpg.d/llvm.asc && \
    echo "deb https://apt.llvm.org/noble llvm-toolchain-noble-22 main" \
      >/etc/apt/sources.list.d/llvm.list

COPY . $SRC/loopfuzz
WORKDIR $SRC/loopfuzz
COPY .clusterfuzzlite/build.sh $SRC/
