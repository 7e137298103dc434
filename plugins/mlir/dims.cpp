// What each dim of a tensor or a memref is.
#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Interfaces/DestinationStyleOpInterface.h>

#include "values.h"

namespace shapeproof::plugin {
namespace {

namespace memref = mlir::memref;
namespace scf = mlir::scf;
namespace tensor = mlir::tensor;

mlir::Value earlier_of_same_shape(mlir::Value shaped);

/// Whether every trip hands on a value of the shape that it got.
bool keeps_shape(scf::ForOp loop, unsigned place) {
    mlir::Value value = loop.getYieldedValues()[place];
    while (value && value != loop.getRegionIterArgs()[place]) {
        if (!loop.getRegion().isAncestor(value.getParentRegion()) || llvm::isa<mlir::BlockArgument>(value))
            return false;
        value = earlier_of_same_shape(value);
    }
    return value != nullptr;
}

/// Null if none is known.
mlir::Value earlier_of_same_shape(mlir::Value shaped) {
    if (const auto argument = llvm::dyn_cast<mlir::BlockArgument>(shaped)) {
        mlir::Operation* const owner = argument.getOwner()->getParentOp();
        if (auto all = llvm::dyn_cast<scf::ForallOp>(owner)) return all.getTiedOpOperand(argument)->get();
        auto loop = llvm::dyn_cast<scf::ForOp>(owner);
        const unsigned place = argument.getArgNumber() - 1;
        return loop && keeps_shape(loop, place) ? loop.getInitArgs()[place] : nullptr;
    }
    const auto result = llvm::cast<mlir::OpResult>(shaped);
    mlir::Operation* const op = result.getOwner();
    if (llvm::isa<tensor::CastOp, memref::CastOp>(op)) return op->getOperand(0);
    if (auto loop = llvm::dyn_cast<scf::ForOp>(op))
        return keeps_shape(loop, result.getResultNumber()) ? loop.getInitArgs()[result.getResultNumber()] : nullptr;
    auto filling = llvm::dyn_cast<mlir::DestinationStyleOpInterface>(op);
    if (filling && llvm::isa<mlir::TensorType>(shaped.getType()) && result.getResultNumber() < filling.getNumDpsInits())
        return filling.getTiedOpOperand(result)->get();
    return nullptr;
}

/// The operands that give the dynamic dims of the op's result, in order.
std::optional<mlir::ValueRange> dynamic_sizes_of(mlir::Operation* op) {
    if (auto empty = llvm::dyn_cast<tensor::EmptyOp>(op)) return empty.getDynamicSizes();
    if (auto splat = llvm::dyn_cast<tensor::SplatOp>(op)) return splat.getDynamicSizes();
    if (auto generate = llvm::dyn_cast<tensor::GenerateOp>(op)) return generate.getDynamicExtents();
    if (auto slice = llvm::dyn_cast<tensor::ExtractSliceOp>(op)) return slice.getSizes();
    if (auto heap = llvm::dyn_cast<memref::AllocOp>(op)) return heap.getDynamicSizes();
    if (auto stack = llvm::dyn_cast<memref::AllocaOp>(op)) return stack.getDynamicSizes();
    if (auto view = llvm::dyn_cast<memref::SubViewOp>(op)) return view.getSizes();
    return std::nullopt;
}

}  // namespace

std::optional<Integer> Values::dim_of(mlir::Value shaped, std::int64_t axis) {
    const auto type = llvm::cast<mlir::ShapedType>(shaped.getType());
    if (type.hasRank() && axis >= type.getRank()) return std::nullopt;
    if (type.hasRank() && !type.isDynamicDim(axis)) return constant(type.getDimSize(axis), target_.index_bits);
    if (const mlir::Value earlier = earlier_of_same_shape(shaped)) return translated({earlier, axis});
    const auto result = llvm::dyn_cast<mlir::OpResult>(shaped);
    std::optional<Integer> dim = result && type.hasRank() ? computed_dim_of(result, axis) : std::nullopt;
    // A negative size is undefined.
    if (dim) knowledge_.add_proviso(arithmetic_.read(*dim, Sign::is_signed) >= 0, dim->support);
    return dim;
}

std::optional<Integer> Values::computed_dim_of(mlir::OpResult shaped, std::int64_t axis) {
    mlir::Operation* const op = shaped.getOwner();
    const auto type = llvm::cast<mlir::ShapedType>(shaped.getType());
    const std::optional<mlir::ValueRange> sizes = dynamic_sizes_of(op);
    if (sizes && sizes->size() == type.getNumDynamicDims()) return of((*sizes)[type.getDynamicDimIndex(axis)]);
    if (auto expand = llvm::dyn_cast<tensor::ExpandShapeOp>(op)) return of_mixed(expand.getMixedOutputShape()[axis]);
    if (auto collapse = llvm::dyn_cast<tensor::CollapseShapeOp>(op)) {
        const mlir::ReassociationIndices group = collapse.getReassociationIndices()[axis];
        Integer product = constant(1, target_.index_bits);
        for (const std::int64_t part : group)
            product = arithmetic_.multiply(product, translated({collapse.getSrc(), part}));
        return product;
    }
    if (auto pad = llvm::dyn_cast<tensor::PadOp>(op)) {
        Integer sum = translated({pad.getSource(), axis});
        for (const mlir::OpFoldResult side : {pad.getMixedLowPad()[axis], pad.getMixedHighPad()[axis]})
            sum = arithmetic_.add(sum, of_mixed(side));
        return sum;
    }
    if (auto concat = llvm::dyn_cast<tensor::ConcatOp>(op)) {
        Integer sum = translated({concat.getInputs()[0], axis});
        if (axis != static_cast<std::int64_t>(concat.getDim())) return sum;
        for (const mlir::Value part : concat.getInputs().drop_front())
            sum = arithmetic_.add(sum, translated({part, axis}));
        return sum;
    }
    if (auto branch = llvm::dyn_cast<scf::IfOp>(op)) {
        const unsigned place = shaped.getResultNumber();
        const Integer condition = of(branch.getCondition());
        const Integer then = translated({branch.thenYield().getOperand(place), axis});
        return arithmetic_.choose(condition, then, translated({branch.elseYield().getOperand(place), axis}));
    }
    return std::nullopt;
}

}  // namespace shapeproof::plugin
