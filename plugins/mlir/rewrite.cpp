#include "rewrite.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/Builders.h>

namespace shapeproof::plugin {
namespace {

void replace(mlir::Operation* op, mlir::Value value) {
    op->getResult(0).replaceAllUsesWith(value);
    op->erase();
}

template <class AffineExtreme>
void keep_results(AffineExtreme op, const std::vector<unsigned>& places) {
    namespace affine = mlir::affine;
    const mlir::AffineMap map = op.getMap().getSubMap(places);
    op.setMap(map);
    if (places.size() > 1) return;
    // A minimum may take a loop's counter for a symbol, which affine.apply doesn't allow.
    const mlir::ValueRange operands = op->getOperands();
    for (const mlir::Value symbol : operands.drop_front(map.getNumDims())) {
        if (!map.isSingleConstant() && affine::isValidDim(symbol) && !affine::isValidSymbol(symbol)) return;
    }
    mlir::OpBuilder builder(op);
    if (map.isSingleConstant())
        return replace(op, mlir::arith::ConstantIndexOp::create(builder, op.getLoc(), map.getSingleConstantResult()));
    replace(op, affine::AffineApplyOp::create(builder, op.getLoc(), map, operands));
}

}  // namespace

void rewrite(const Decisions& decisions) {
    for (mlir::Operation* assertion : decisions.true_assertions) assertion->erase();
    for (const auto& [op, result] : decisions.comparisons) {
        mlir::OpBuilder builder(op);
        replace(op, mlir::arith::ConstantOp::create(builder, op->getLoc(), builder.getBoolAttr(result)));
    }
    for (const auto& [op, places] : decisions.extremes) {
        if (auto least = llvm::dyn_cast<mlir::affine::AffineMinOp>(op)) {
            keep_results(least, places);
        } else if (auto greatest = llvm::dyn_cast<mlir::affine::AffineMaxOp>(op)) {
            keep_results(greatest, places);
        } else {
            replace(op, op->getOperand(places[0]));
        }
    }
}

}  // namespace shapeproof::plugin
