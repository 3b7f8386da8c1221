#include "harness/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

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
  if (raw_fd_ostream os(partial, error); !error) {
    os << text;
    os.close();
    error = os.error();
    os.clear_error();
  }
  if (!inPlace) {
    error = error ? error : sys::fs::rename(partial, path);
    if (error)
      std::remove(partial.c_str());
  }
  return error ? createFileError(path, error) : Error::success();
}
