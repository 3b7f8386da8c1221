#include "interpreter/KnownAttributes.h"

#include "interpreter/OpTable.h"

using namespace mlir;

namespace loopfuzz::interpreter {

static DictionaryAttr getProperties(Operation *op) {
  auto properties = dyn_cast_if_present<DictionaryAttr>(
      op->getPropertiesStorageSize() ? op->getPropertiesAsAttribute()
                                     : Attribute());
  return properties ? properties : DictionaryAttr::get(op->getContext());
}

/// A new attribute's default is what the op meant before it had that attribute.
static bool hasDefaultValue(Operation *op, NamedAttribute property) {
  Operation *plain = Operation::create({op->getLoc(), op->getName()});
  Attribute usual = getProperties(plain).get(property.getName());
  plain->destroy();
  // Builders write out an optional flag that is off.
  return property.getValue() ==
         (usual ? usual : BoolAttr::get(op->getContext(), false));
}

StringRef findUnknownProperty(Operation *op) {
  if (op->getPropertiesStorageSize())
    for (NamedAttribute property : getProperties(op))
      if (!OpTable::get().acceptsAttribute(op, property.getName()) &&
          !hasDefaultValue(op, property))
        return property.getName();
  return "";
}

StringRef findStrayAttribute(Operation *op) {
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    if (StringRef name = attribute.getName();
        !name.contains('.') && !OpTable::get().acceptsAttribute(op, name))
      return name;
  return "";
}

} // namespace loopfuzz::interpreter
