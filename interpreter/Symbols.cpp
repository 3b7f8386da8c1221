#include "interpreter/Symbols.h"

#include "versions/Api.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace loopfuzz::interpreter {

bool Member::isPublic() const {
  return SymbolTable::getSymbolVisibility(op) ==
         SymbolTable::Visibility::Public;
}

bool Member::hasCode() const {
  return isa<func::FuncOp, gpu::GPUFuncOp>(op) && !op->getRegion(0).empty();
}

bool Member::isForeign() const {
  return !isa<func::FuncOp, gpu::GPUFuncOp, memref::GlobalOp>(op);
}

static void addMembers(Operation *module, const std::string &prefix,
                       Members &members) {
  unsigned numUnnamed = 0;
  for (Operation &op : module->getRegion(0).getOps()) {
    if (op.getName().getDialectNamespace() == "transform")
      continue;
    auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
    std::string path =
        prefix + (name ? "@" + name.str() : "#" + std::to_string(numUnnamed++));
    if (isa<ModuleOp, gpu::GPUModuleOp>(op))
      addMembers(&op, path + "::", members);
    else
      members.push_back({&op, std::move(path)});
  }
}

Members listMembers(ModuleOp module) {
  Members members;
  addMembers(module, "", members);
  return members;
}

void pairMembers(Members &before, Members &after) {
  llvm::SmallDenseMap<StringRef, Member *> byPath;
  for (Member &member : after)
    byPath[member.path] = &member;
  for (Member &member : before)
    if (Member *twin = byPath.lookup(member.path)) {
      member.twin = twin->op;
      twin->twin = member.op;
      member.isChanged = twin->isChanged = !isSameIR(member.op, twin->op);
    }
}

llvm::SmallPtrSet<Operation *, 4> findAffected(const Members &members) {
  llvm::SmallPtrSet<Operation *, 4> affected;
  SmallVector<Operation *> pending;
  for (const Member &member : members)
    if (member.isChanged)
      pending.push_back(member.op);

  SymbolTableCollection symbols;
  llvm::SmallDenseMap<Operation *, SmallVector<Operation *, 2>> users;
  for (const Member &member : members)
    if (!member.isChanged && !pending.empty())
      member.op->walk([&](Operation *op) {
        if (isa<SymbolUserOpInterface, gpu::LaunchFuncOp>(op))
          op->getAttrDictionary().walk([&](SymbolRefAttr name) {
            users[symbols.lookupNearestSymbolFrom(op, name)].push_back(
                member.op);
          });
      });
  while (!pending.empty())
    if (Operation *op = pending.pop_back_val(); affected.insert(op).second)
      llvm::append_range(pending, users.lookup(op));
  return affected;
}

} // namespace loopfuzz::interpreter
