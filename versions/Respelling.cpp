#include "versions/Respelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace {
/// How an op writes its attributes. In `pair`, `\1` is a name and `\2` a value.
struct Style {
  StringLiteral open, pair, separator, close;
};

/// An op's line, cut around its attributes.
struct Parts {
  StringRef before, after;
  SmallVector<std::pair<StringRef, StringRef>> attributes;
  /// Those with a dialect's prefix, which every version keeps in braces.
  SmallVector<StringRef> discardable;
};
} // namespace

static constexpr Style styles[] = {{"{", "\\1 = \\2", ", ", "}"},
                                   {"", "\\1 = \\2", ", ", ""},
                                   {"", "\\1 = \\2", " ", ""},
                                   {"", "\\1(\\2)", " ", ""},
                                   {"<", "\\1 = \\2", ", ", ">"}};

/// Takes ` name = value`, ` name(value)` or, in brackets, a bare name.
static bool takeAttribute(StringRef &text, bool isInBrackets, Parts &parts) {
  static const Regex attribute("^[ ,]*(([a-zA-Z_][a-zA-Z0-9_.]*)( ?= "
                               "?(\\[[^]]*\\]|\"[^\"]*\"|[-a-z0-9]+)"
                               "( : i64)?|\\(([0-9]+|true|false)\\))?)");
  SmallVector<StringRef> groups;
  if (!attribute.match(text, &groups) ||
      (groups[3].empty() && (!isInBrackets || groups[2].empty())))
    return false;
  if (groups[2].contains('.'))
    parts.discardable.push_back(groups[1]);
  else
    parts.attributes.emplace_back(groups[2],
                                  groups[4].empty() ? groups[6] : groups[4]);
  text = text.drop_front(groups[0].size());
  return true;
}

/// Takes the attributes in one pair of brackets, or one without brackets.
static bool takeAttributes(StringRef &text, Parts &parts) {
  for (auto [open, close] : {std::pair(" {", "}"), std::pair(" <", ">")})
    if (StringRef rest = text; rest.consume_front(open)) {
      Parts more = parts;
      while (takeAttribute(rest, /*isInBrackets=*/true, more))
        ;
      rest = rest.ltrim();
      if (!rest.consume_front(close))
        return false;
      parts = std::move(more);
      text = rest;
      return true;
    }
  return takeAttribute(text, /*isInBrackets=*/false, parts);
}

static std::optional<Parts> findAttributes(StringRef line, size_t start) {
  for (; (start = line.find(' ', start)) != StringRef::npos; ++start) {
    Parts parts{line.take_front(start), line.drop_front(start)};
    while (takeAttributes(parts.after, parts))
      ;
    if (!parts.attributes.empty())
      return parts;
  }
  return std::nullopt;
}

static std::string print(const Parts &parts, const Style &style) {
  static const Regex halves("^([^ ]*) (.*)$");
  SmallVector<std::string> own,
      inBraces(parts.discardable.begin(), parts.discardable.end());
  for (auto [name, value] : parts.attributes)
    (style.open == "{" ? inBraces : own)
        .push_back(value.empty()
                       ? name.str()
                       : halves.sub(style.pair, (name + " " + value).str()));
  std::string line = parts.before.str();
  if (!own.empty())
    line += (" " + style.open + join(own, style.separator) + style.close).str();
  if (!inBraces.empty())
    line += " {" + join(inBraces, ", ") + "}";
  return line + parts.after.str();
}

/// Of an op in custom form that starts the line, after its results.
static StringRef findOpName(StringRef line) {
  static const Regex start("^[ \t]*(%[^=]*= *)?([a-z_][a-z0-9_.]*)");
  SmallVector<StringRef> groups;
  return start.match(line, &groups) ? groups[2] : "";
}

/// All ops of one name at once, so that a large file is read only a few times.
static std::string respell(ArrayRef<StringRef> lines, StringRef op,
                           const Style &style) {
  SmallVector<std::string> respelled;
  for (StringRef line : lines) {
    std::optional<Parts> parts;
    if (line.contains(op) && findOpName(line) == op)
      parts = findAttributes(line, findOpName(line).end() - line.begin());
    respelled.push_back(parts ? print(*parts, style) : line.str());
  }
  return join(respelled, "\n");
}

/// 0 if it names none.
static size_t getLineOf(StringRef error) {
  size_t line = 0;
  return error.consume_front("line ") && !error.consumeInteger(10, line) ? line
                                                                         : 0;
}

void loopfuzz::tryOtherSpellings(
    StringRef ir, StringRef error,
    function_ref<std::string(const std::string &)> read) {
  SmallVector<StringRef> lines;
  ir.split(lines, '\n');
  size_t stop = getLineOf(error);
  if (stop == 0 || stop > lines.size())
    return;
  for (const Style &style : styles) {
    std::string other = respell(lines, findOpName(lines[stop - 1]), style);
    if (other == ir)
      continue;
    std::string next = read(other);
    if (next.empty() || getLineOf(next) > stop)
      return tryOtherSpellings(other, next, read);
  }
}
