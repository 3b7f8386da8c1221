#include "culprits/Places.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

static bool isPassCode(const Frame &frame) {
  static const llvm::Regex drivers(
      "^(Greedy|RegionPatternRewriteDriver|MultiOpPatternRewriteDriver|"
      "OperationFolder|PatternApplicator|"
      "OperationLegalizer|OperationConverter|ConversionPatternRewriter|"
      "applyPatternsGreedily|Tracer::|"
      "getStack$|wrap[A-Z]|MLIRContext::|Pass::)|::~");
  StringRef file = frame.file;
  bool isHarness = file.starts_with("loopfuzz/") &&
                   !file.starts_with("loopfuzz/passes/") &&
                   !file.starts_with("loopfuzz/test/");
  // TableGen writes the patterns of some dialects.
  bool isPattern = StringRef(frame.function).ends_with("::matchAndRewrite") &&
                   file.ends_with(".inc");
  return isPattern ||
         !(isUtility(frame) || isHarness || drivers.match(frame.function));
}

std::optional<Frame> loopfuzz::findPassCode(const Stack &stack) {
  auto frame = llvm::find_if(stack, isPassCode);
  if (frame == stack.end())
    return std::nullopt;
  Frame place = *frame;
  // A generated file's folder means nothing on another machine.
  if (StringRef(place.file).ends_with(".inc"))
    place.file = llvm::sys::path::filename(frame->file);
  return place;
}

bool loopfuzz::isOpCode(const Frame &frame) {
  static const llvm::Regex files("^mlir/lib/(Dialect/.*/IR|Interfaces)/[^/]*$");
  return files.match(frame.file);
}
