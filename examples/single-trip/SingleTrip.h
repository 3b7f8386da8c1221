#ifndef SINGLE_TRIP_H
#define SINGLE_TRIP_H

#include "mlir/Pass/Pass.h"

/// Replaces each `scf.for` that runs once by its body.
std::unique_ptr<mlir::Pass> createSingleTripPass();

#endif // SINGLE_TRIP_H
