// Values as bytes, on the way between a process and a fork of it. The two have
// one layout and the same addresses, so plain data and pointers to what is
// older than the fork travel as they are. A struct that owns memory lists its
// fields:
//
//   template <typename Self>
//   static auto getFields(Self &self) { return std::tie(self.a, self.b); }

#ifndef LOOPFUZZ_HARNESS_SANDBOX_WIRE_H
#define LOOPFUZZ_HARNESS_SANDBOX_WIRE_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace loopfuzz::wire {

template <typename T>
using FieldsOf = decltype(T::getFields(std::declval<T &>()));

template <typename T>
constexpr bool isPlain =
    std::is_trivially_copyable_v<T> && !llvm::is_detected<FieldsOf, T>::value &&
    !std::is_same_v<T, llvm::StringRef>;

class Writer {
public:
  template <typename T>
  void write(const T &value) {
    if constexpr (isPlain<T>)
      writeBytes(&value, 1);
    else
      std::apply([&](const auto &...field) { (write(field), ...); },
                 T::getFields(value));
  }
  void write(const std::string &text) {
    write(text.size());
    bytes += text;
  }
  template <typename T>
  void write(const std::vector<T> &values) {
    write(values.size());
    if constexpr (isPlain<T>)
      writeBytes(values.data(), values.size());
    else
      for (const T &value : values)
        write(value);
  }
  template <typename T>
  void write(const std::optional<T> &value) {
    write(value.has_value());
    if (value)
      write(*value);
  }

  std::string bytes;

private:
  template <typename T>
  void writeBytes(const T *values, size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    bytes.append(reinterpret_cast<const char *>(values), count * sizeof(T));
  }
};

class Reader {
public:
  explicit Reader(llvm::StringRef bytes) : rest(bytes) {}

  template <typename T>
  T take() {
    T value{};
    read(value);
    return value;
  }

private:
  template <typename T>
  void read(T &value) {
    if constexpr (isPlain<T>)
      readBytes(&value, 1);
    else
      std::apply([&](auto &...field) { (read(field), ...); },
                 T::getFields(value));
  }
  void read(std::string &text) {
    text.resize(take<size_t>());
    readBytes(text.data(), text.size());
  }
  template <typename T>
  void read(std::vector<T> &values) {
    values.resize(take<size_t>());
    if constexpr (isPlain<T>)
      readBytes(values.data(), values.size());
    else
      for (T &value : values)
        read(value);
  }
  template <typename T>
  void read(std::optional<T> &value) {
    if (take<bool>())
      value = take<T>();
  }
  template <typename T>
  void readBytes(T *values, size_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression)
    size_t size = count * sizeof(T);
    std::copy_n(rest.begin(), size, reinterpret_cast<char *>(values));
    rest = rest.drop_front(size);
  }

  llvm::StringRef rest;
};

template <typename... T>
std::string encode(const T &...values) {
  Writer writer;
  (writer.write(values), ...);
  return std::move(writer.bytes);
}

} // namespace loopfuzz::wire

#endif // LOOPFUZZ_HARNESS_SANDBOX_WIRE_H
