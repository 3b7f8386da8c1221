#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static std::error_code writeAndClose(raw_fd_ostream &os, StringRef text) {
  os << text;
  os.close();
  std::error_code error = os.error();
  os.clear_error();
  return error;
}

std::error_code loopfuzz::writeNewFile(const Twine &path, StringRef text) {
  std::error_code error;
  raw_fd_ostream os(path.str(), error, sys::fs::CD_CreateNew);
  if (error) {
    auto old = MemoryBuffer::getFile(path);
    return old && (*old)->getBuffer() == text ? std::error_code() : error;
  }
  error = writeAndClose(os, text);
  if (error)
    std::remove(path.str().c_str());
  return error;
}

Error loopfuzz::writeFile(const Twine &path, StringRef text) {
  // Not writeToOutput, which takes each % of a path for a random character, and
  // aborts on a full disk. A device or a link is never replaced.
  sys::fs::file_status old;
  bool inPlace = !sys::fs::status(path, old, /*follow=*/false) &&
                 !sys::fs::is_regular_file(old);
  // Two processes may write one file at the same time.
  std::string partial = path.str();
  if (!inPlace)
    partial += "." + std::to_string(sys::Process::getProcessId()) + ".partial";
  std::error_code error;
  if (raw_fd_ostream os(partial, error); !error)
    error = writeAndClose(os, text);
  if (!inPlace) {
    error = error ? error : sys::fs::rename(partial, path);
    if (error)
      std::remove(partial.c_str());
  }
  return error ? createFileError(path, error) : Error::success();
}
