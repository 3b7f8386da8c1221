#include "builds/ChangedCode.h"

#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace loopfuzz;

namespace {
struct Source {
  std::vector<unsigned> changedLines;
  std::map<unsigned, std::vector<unsigned>> countersOfLine;
};
} // namespace

static constexpr unsigned nearbyLines = 20;

StringRef loopfuzz::getName(Reach reach) {
  static constexpr const char *names[] = {"nothing", "same-file", "nearby",
                                          "changed-line", "changed-output"};
  return names[static_cast<int>(reach)];
}

static StringMap<Source> readSources(StringRef path) {
  auto file = ExitOnError("cannot read the changed lines: ",
                          2)(errorOrToExpected(MemoryBuffer::getFile(path)));
  StringMap<Source> sources;
  for (StringRef place : split(file->getBuffer().trim(), '\n')) {
    auto [name, number] = place.rsplit(':');
    Source &source = sources[name];
    if (unsigned line = 0; !number.getAsInteger(10, line) && line > 0)
      source.changedLines.push_back(line);
  }
  return sources;
}

/// Gives each row of a line table to the last counted block that starts at or
/// before it.
static void findCounters(StringMap<Source> &sources) {
  std::vector<std::pair<uintptr_t, unsigned>> blocks;
  for (unsigned counter = 0; counter < getCounters().size(); ++counter)
    blocks.emplace_back(getCountedAddress(counter), counter);
  llvm::sort(blocks);

  auto program = ExitOnError("cannot read the debug information: ", 2)(
      object::ObjectFile::createObjectFile("/proc/self/exe"));
  auto dwarf = DWARFContext::create(*program.getBinary());
  for (const auto &unit : dwarf->compile_units()) {
    const char *name = unit->getUnitDIE().getShortName();
    const auto *table = name && sources.contains(name)
                            ? dwarf->getLineTableForUnit(unit.get())
                            : nullptr;
    if (!table)
      continue;
    for (const DWARFDebugLine::Row &row : table->Rows) {
      // The other rows include the sanitizers' cold paths, which lie at the end
      // of their function.
      if (!row.IsStmt || row.EndSequence || row.Line == 0)
        continue;
      std::string file;
      table->getFileNameByIndex(
          row.File, "", DILineInfoSpecifier::FileLineInfoKind::RelativeFilePath,
          file);
      SmallString<128> plain(file);
      sys::path::remove_dots(plain, /*remove_dot_dot=*/true);
      auto source = sources.find(plain);
      auto next = upper_bound(blocks, std::pair(row.Address.Address, ~0U));
      if (source != sources.end() && next != blocks.begin())
        source->second.countersOfLine[row.Line].push_back(next[-1].second);
    }
  }
}

ChangedCode::ChangedCode(StringRef path) {
  if (path.empty())
    return;
  StringMap<Source> sources = readSources(path);
  findCounters(sources);
  reaches.resize(getCounters().size());
  auto mark = [&](ArrayRef<unsigned> counters, Reach reach) {
    for (unsigned counter : counters)
      reaches[counter] = std::max(reaches[counter], reach);
  };
  for (const auto &entry : sources) {
    const Source &source = entry.second;
    for (const auto &[line, counters] : source.countersOfLine)
      mark(counters, Reach::SameFile);
    for (unsigned changed : source.changedLines) {
      // A line that left no code of its own is stood for by the next that did.
      auto nearest = source.countersOfLine.lower_bound(changed);
      if (nearest != source.countersOfLine.end() && nearest->first == changed)
        for (unsigned counter : nearest->second)
          changedLinesOf[counter].push_back(
              (entry.first() + ":" + Twine(changed)).str());
      for (auto line = source.countersOfLine.lower_bound(
               changed - std::min(changed, nearbyLines));
           line != source.countersOfLine.upper_bound(changed + nearbyLines);
           ++line)
        mark(line->second,
             line == nearest ? Reach::ChangedLine : Reach::Nearby);
    }
  }
}

std::vector<std::string>
ChangedCode::getChangedLines(llvm::ArrayRef<CounterHit> coverage) const {
  std::set<std::string> lines;
  for (CounterHit hit : coverage)
    if (auto found = changedLinesOf.find(hit.index);
        found != changedLinesOf.end())
      lines.insert(found->second.begin(), found->second.end());
  return {lines.begin(), lines.end()};
}

Reach ChangedCode::getReach(llvm::ArrayRef<CounterHit> coverage) const {
  if (reaches.empty())
    return Reach::ChangedLine;
  Reach reach = Reach::Nothing;
  for (CounterHit hit : coverage)
    reach = std::max(reach, reaches[hit.index]);
  return reach;
}
