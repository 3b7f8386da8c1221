#include "harness/sandbox/Stack.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

#include <dlfcn.h>

using namespace mlir;
using namespace loopfuzz;

/// Cuts a demangled name down to what compilers and builds agree on. A lambda
/// takes the name of the function that holds it.
static std::string simplifyName(StringRef demangled) {
  if (demangled.starts_with("_Z"))
    return "";
  std::string name;
  int depth = 0;
  for (StringRef rest = demangled; !rest.empty();) {
    if (rest.consume_front("(anonymous namespace)::"))
      continue;
    char c = rest.front();
    rest = rest.drop_front();
    if (depth == 0 && StringRef(name).ends_with("operator"))
      break;
    if (depth == 0 && (c == '(' || c == '[') && name != "decltype")
      break;
    if (StringRef("<(>)").contains(c))
      depth += c == '<' || c == '(' ? 1 : -1;
    else if (depth == 0 && c == ' ')
      name.clear(); // That was the return type.
    else if (depth == 0)
      name += c;
  }
  StringRef result = name;
  result.consume_front("mlir::");
  return result.str();
}

static bool isCrashHandler(const Frame &frame) {
  static const llvm::Regex handlers(
      "^(__(asan|ubsan|sanitizer|interceptor|assert|restore|pthread|GI)|"
      "std::__glibcxx_assert_fail|llvm::(sys::|llvm_unreachable|report)|"
      "(abort|g?raise|SignalHandler|operator)$)");
  return frame.function.empty() || handlers.match(frame.function) ||
         StringRef(frame.file).ends_with("sandbox/Trap.cpp");
}

/// Returns false at the frame where the stack stops being of interest.
static bool append(Stack &stack, Frame frame) {
  if (StringRef(frame.function).starts_with("detail::OpToOpPassAdaptor") ||
      frame.function == "loopfuzz::Sandbox::serve")
    return false;
  if (!stack.empty() || !isCrashHandler(frame))
    stack.push_back(std::move(frame));
  return true;
}

namespace {
/// Reads this program's own file. LLVMSymbolizer would first sort all of its
/// symbols, which takes longer than the rest of `repro` together.
class Program {
public:
  Stack getFrames(uintptr_t address);

private:
  StringRef findSymbol(uintptr_t address);

  llvm::object::OwningBinary<llvm::object::ObjectFile> file =
      llvm::ExitOnError("cannot read this program: ", 2)(
          llvm::object::ObjectFile::createObjectFile("/proc/self/exe"));
  std::unique_ptr<llvm::DWARFContext> debugInfo =
      llvm::DWARFContext::create(*file.getBinary());
};
} // namespace

StringRef Program::findSymbol(uintptr_t address) {
  // The program is linked at a fixed address, far below the shared libraries.
  if (address > std::numeric_limits<uint32_t>::max()) {
    Dl_info library{};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    dladdr(reinterpret_cast<void *>(address), &library);
    return library.dli_sname;
  }
  const auto &elf =
      cast<llvm::object::ELF64LEObjectFile>(file.getBinary())->getELFFile();
  for (const auto &table : llvm::cantFail(elf.sections()))
    if (table.sh_type == llvm::ELF::SHT_SYMTAB)
      for (const auto &symbol : llvm::cantFail(elf.symbols(&table)))
        if (address - symbol.st_value < symbol.st_size)
          return llvm::cantFail(symbol.getName(
              llvm::cantFail(elf.getStringTableForSymtab(table))));
  return "";
}

Stack Program::getFrames(uintptr_t address) {
  using Specifier = llvm::DILineInfoSpecifier;
  llvm::DIInliningInfo inlined = debugInfo->getInliningInfoForAddress(
      {address, llvm::object::SectionedAddress::UndefSection},
      {Specifier::FileLineInfoKind::AbsoluteFilePath,
       Specifier::FunctionNameKind::LinkageName});
  Stack frames;
  for (unsigned i = 0; i < inlined.getNumberOfFrames(); ++i) {
    const llvm::DILineInfo &info = inlined.getFrame(i);
    StringRef path = info.FileName;
    path.consume_front("./");
    if (info.FunctionName != llvm::DILineInfo::BadString)
      frames.push_back({simplifyName(llvm::demangle(info.FunctionName)),
                        path.contains('/') ? path.str() : "", info.Line});
  }
  if (frames.empty())
    frames.push_back({simplifyName(llvm::demangle(findSymbol(address)))});
  return frames;
}

Stack loopfuzz::symbolize(ArrayRef<uintptr_t> addresses) {
  static auto *program = new Program;
  static std::unordered_map<uintptr_t, Stack> cache;
  Stack stack;
  for (uintptr_t address : addresses) {
    auto [entry, isNew] = cache.try_emplace(address);
    if (isNew)
      entry->second = program->getFrames(address);
    for (const Frame &frame : entry->second)
      if (!append(stack, frame))
        return stack;
  }
  return stack;
}

Stack loopfuzz::parseStack(StringRef log) {
  static const llvm::Regex frameLine(
      "^ *#?([0-9]+) +([^ ]+ +)?0x[0-9a-f]+ +(in )?(.*)$");
  static const llvm::Regex place("^(.*) ([^ ]+):([0-9]+):[0-9]+$");
  Stack stack;
  for (StringRef line : llvm::split(log, '\n')) {
    SmallVector<StringRef> parts;
    if (!frameLine.match(line, &parts))
      continue;
    if (parts[1] == "0" && !stack.empty())
      break;
    Frame frame;
    StringRef function = parts[4];
    if (place.match(function, &parts)) {
      function = parts[1];
      frame.file = parts[2].contains('/') ? parts[2] : "";
      parts[3].getAsInteger(10, frame.line);
    }
    frame.function =
        simplifyName(function.split(" (/").first.split(" + ").first);
    if (!append(stack, std::move(frame)))
      break;
  }
  return stack;
}

bool loopfuzz::isUtility(const Frame &frame) {
  static const llvm::Regex names(
      "^(llvm::|std::|__|detail::|op_definition_impl::|OpTrait::|presburger::|"
      "Op::|Operation|OpState::|OpBuilder::|RewriterBase::|Block::|Region::|"
      "Value|Type|$)|::(create|build)$");
  static const llvm::Regex files(
      "\\.(h|inc)$|mlir/lib/(IR|Support|Rewrite|Dialect/Utils|Interfaces/Utils|"
      "Analysis/Presburger)/|/(DialectConversion|FlatLinearValueConstraints)"
      "\\.cpp$");
  return names.match(frame.function) || files.match(frame.file);
}

std::string loopfuzz::printStack(const Stack &stack) {
  constexpr unsigned maxShown = 16;
  static const llvm::Regex plumbing("^(std::|__gnu_cxx::|llvm::|detail::walk|"
                                    "Operation::walk|OpState::walk|$)");
  std::string text;
  unsigned shown = 0;
  for (const Frame &frame : stack) {
    if (shown > 0 && plumbing.match(frame.function))
      continue;
    text += llvm::formatv("  #{0} {1}", shown, frame.function);
    if (!frame.file.empty())
      text += llvm::formatv(" {0}:{1}", frame.file, frame.line);
    text += '\n';
    if (++shown == maxShown)
      break;
  }
  return text;
}
