#include "minimizer/reductions/General.h"

using namespace loopfuzz;

static std::vector<Stage> &getTable() {
  static std::vector<Stage> stages{{Grain::Ops, removeSymbols, /*inBulk=*/true},
                                   {Grain::Ops, removeOps, /*inBulk=*/true},
                                   {Grain::Regions, unwrapRegions},
                                   {Grain::DataFlow, bypassOps},
                                   {Grain::Operands, replaceOpsByConstants},
                                   {Grain::Operands, simplifyOperands},
                                   {Grain::Attributes, simplifyAttributes},
                                   {Grain::Attributes, simplifyTypes}};
  return stages;
}

void loopfuzz::addStage(Stage stage) {
  std::vector<Stage> &stages = getTable();
  stages.insert(llvm::partition_point(stages,
                                      [&](const Stage &other) {
                                        return other.grain <= stage.grain;
                                      }),
                stage);
}

llvm::ArrayRef<Stage> loopfuzz::getStages() { return getTable(); }
