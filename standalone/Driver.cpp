#include "standalone/Driver.h"

#include "interpreter/OutsideWorld.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace loopfuzz;
using namespace loopfuzz::interpreter;
using llvm::formatv;

const char *const Driver::printers = R"(
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @loopfuzz_int_format(" %lld\00")
llvm.mlir.global internal constant @loopfuzz_float_format(" %.17g\00")
llvm.mlir.global internal constant @loopfuzz_label_format("\0A%s\00")
llvm.func @loopfuzz_print_int(%value: i64) {
  %format = llvm.mlir.addressof @loopfuzz_int_format : !llvm.ptr
  %n = llvm.call @printf(%format, %value) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}
llvm.func @loopfuzz_print_float(%value: f64) {
  %format = llvm.mlir.addressof @loopfuzz_float_format : !llvm.ptr
  %n = llvm.call @printf(%format, %value) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  llvm.return
}
llvm.func @loopfuzz_print_label(%text: !llvm.ptr) {
  %format = llvm.mlir.addressof @loopfuzz_label_format : !llvm.ptr
  %n = llvm.call @printf(%format, %text) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, !llvm.ptr) -> i32
  llvm.return
}
)";

std::string loopfuzz::printSymbol(StringAttr name) {
  return formatv("{0}", FlatSymbolRefAttr::get(name));
}

bool Driver::canHandle(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.isStrided())
    return false;
  return Arguments::canPass(type) &&
         getElementTypeOrSelf(type).isSignlessIntOrIndexOrFloat();
}

void Driver::addLine(const std::string &line) {
  code += std::string(indent, ' ') + line + "\n";
}

void Driver::open(const std::string &line) {
  addLine(line + " {");
  indent += 2;
}

void Driver::close() {
  indent -= 2;
  addLine("}");
}

std::string Driver::addValue(const std::string &op) {
  std::string name = "%" + std::to_string(numNames++);
  addLine(name + " = " + op);
  return name;
}

std::string Driver::makeSymbol(StringRef stem) {
  return formatv("@{0}loopfuzz_{1}{2}", prefix, stem, numNames++);
}

static Attribute getAttribute(Type type, Val value) {
  if (isa<FloatType>(type))
    return FloatAttr::get(type, value.isDefined() ? value.real : 0);
  return IntegerAttr::get(
      type, APInt(ScalarType::get(type).width, value.integer, true));
}

static DenseElementsAttr getElements(ShapedType type, ArrayRef<Val> values) {
  SmallVector<Attribute> attributes;
  for (Val value : values)
    attributes.push_back(getAttribute(type.getElementType(), value));
  return DenseElementsAttr::get(type, attributes);
}

std::string Driver::addConstant(Type type, int64_t value) {
  return addValue(
      formatv("arith.constant {0}",
              getAttribute(type, ScalarType::get(type).fromInt(value))));
}

std::string Driver::addBuffer(MemRefType type, const View &view, bool onHeap) {
  bool isDense = type.getLayout().isIdentity();
  Type element = type.getElementType();
  Ints shape =
      isDense ? Ints(view.sizes) : Ints{int64_t(view.buffer->cells.size())};
  MemRefType current = MemRefType::get(shape, element);
  std::string symbol = makeSymbol("data");
  llvm::raw_string_ostream os(data);
  os << formatv("memref.global \"private\" {0} : {1} = ", symbol, current);
  getElements(RankedTensorType::get(shape, element), view.buffer->cells)
      .print(os, /*elideType=*/true);
  os << "\n";
  std::string value =
      addValue(formatv("memref.get_global {0} : {1}", symbol, current));
  if (onHeap) {
    std::string copy = addValue(formatv("memref.alloc() : {0}", current));
    addLine(formatv("memref.copy {0}, {1} : {2} to {2}", value, copy, current));
    value = copy;
  }
  auto convert = [&](const std::string &op, MemRefType next) {
    value = addValue(formatv("{0} : {1} to {2}", op, current, next));
    current = next;
  };
  if (!isDense)
    convert(formatv("memref.reinterpret_cast {0} to offset: [{1}], sizes: {2}, "
                    "strides: {3}",
                    value, view.offset, printInts(view.sizes),
                    printInts(view.strides)),
            MemRefType::get(view.sizes, element,
                            StridedLayoutAttr::get(type.getContext(),
                                                   view.offset, view.strides)));
  if (type.getMemorySpace())
    convert("memref.memory_space_cast " + value,
            MemRefType::Builder(current).setMemorySpace(type.getMemorySpace()));
  if (current != type)
    convert("memref.cast " + value, type);
  return value;
}

std::string Driver::makeArgument(Type type, Val value, bool onHeap) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return addBuffer(memref, *value.view, onHeap);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return addValue(formatv("arith.constant {0}", getAttribute(type, value)));
  ShapedType exact = shaped.clone(value.aggregate->shape);
  std::string constant = addValue(formatv(
      "arith.constant {0}", getElements(exact, value.aggregate->elements)));
  if (exact == type)
    return constant;
  return addValue(
      formatv("tensor.cast {0} : {1} to {2}", constant, exact, type));
}

void Driver::printLabel(const Twine &label) {
  std::string symbol = makeSymbol("label");
  llvm::raw_string_ostream os(data);
  os << "llvm.mlir.global internal constant " << symbol << "(\"";
  llvm::printEscapedString(label.str(), os);
  os << "\\00\")\n";
  std::string text = addValue("llvm.mlir.addressof " + symbol + " : !llvm.ptr");
  addLine("llvm.call @loopfuzz_print_label(" + text + ") : (!llvm.ptr) -> ()");
}

void Driver::printScalar(Type type, std::string value) {
  bool isFloat = isa<FloatType>(type);
  StringRef wide = isFloat ? "f64" : "i64";
  if (type.isIndex() || type.getIntOrFloatBitWidth() < 64) {
    StringRef cast = isFloat             ? "extf"
                     : type.isIndex()    ? "index_cast"
                     : type.isInteger(1) ? "extui"
                                         : "extsi";
    value = addValue(
        formatv("arith.{0} {1} : {2} to {3}", cast, value, type, wide));
  }
  addLine(formatv("llvm.call @loopfuzz_print_{0}({1}) : ({2}) -> ()",
                  isFloat ? "float" : "int", value, wide));
}

void Driver::forEachElement(ShapedType type, const std::string &value,
                            function_ref<void(const std::string &)> visit) {
  Type index = IndexType::get(type.getContext());
  std::string zero = addConstant(index, 0), one = addConstant(index, 1);
  SmallVector<std::string> subscripts;
  for (auto [dim, size] : llvm::enumerate(type.getShape())) {
    std::string end =
        ShapedType::isStatic(size)
            ? addConstant(index, size)
            : addValue(formatv("{0}.dim {1}, {2} : {3}",
                               isa<MemRefType>(type) ? "memref" : "tensor",
                               value, addConstant(index, dim), type));
    subscripts.push_back("%i" + std::to_string(dim));
    open(formatv("scf.for {0} = {1} to {2} step {3}", subscripts.back(), zero,
                 end, one));
  }
  visit(formatv("{0}[{1}] : {2}", value, llvm::join(subscripts, ", "), type));
  for (size_t dim = 0; dim < subscripts.size(); ++dim)
    close();
}

void Driver::printValue(Type type, const std::string &value) {
  Type element = getElementTypeOrSelf(type);
  if (auto vector = dyn_cast<VectorType>(type))
    forEachIndex(vector.getShape(), [&](ArrayRef<int64_t> index, int64_t) {
      printScalar(element,
                  addValue(formatv("vector.extract {0}{1} : {2} from {3}",
                                   value, printInts(index), element, type)));
    });
  else if (auto shaped = dyn_cast<ShapedType>(type))
    forEachElement(shaped, value, [&](const std::string &place) {
      printScalar(element,
                  addValue((isa<MemRefType>(type) ? "memref.load "
                                                  : "tensor.extract ") +
                           place));
    });
  else
    printScalar(type, value);
}

void Driver::defineExternal(func::FuncOp declaration, StringRef name) {
  SmallVector<std::string> parameters, results;
  for (auto [position, type] : llvm::enumerate(declaration.getArgumentTypes()))
    parameters.push_back(formatv("%arg{0}: {1}", position, type));
  std::string resultTypes;
  llvm::raw_string_ostream os(resultTypes);
  llvm::interleaveComma(declaration.getResultTypes(), os);
  open(formatv("func.func {0}({1}) -> ({2}) attributes {{no_inline}",
               printSymbol(declaration.getSymNameAttr()),
               llvm::join(parameters, ", "), resultTypes));
  printLabel("call @" + name + ":");
  for (auto [position, type] :
       llvm::enumerate(declaration.getArgumentTypes())) {
    std::string value = "%arg" + std::to_string(position);
    printValue(type, value);
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref)
      continue;
    Type element = memref.getElementType();
    forEachElement(memref, value, [&](const std::string &place) {
      std::string before = addValue("memref.load " + place);
      std::string after = addValue(formatv(
          "arith.{0} {1}, {2} : {3}", isa<FloatType>(element) ? "addf" : "addi",
          before, addConstant(element, 1), element));
      addLine(formatv("memref.store {0}, {1}", after, place));
    });
  }
  for (auto [position, type] : llvm::enumerate(declaration.getResultTypes()))
    results.push_back(addConstant(type, getExternalResult(name, position)));
  addLine(results.empty()
              ? "return"
              : "return " + llvm::join(results, ", ") + " : " + resultTypes);
  close();
}
