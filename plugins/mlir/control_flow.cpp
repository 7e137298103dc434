#include "control_flow.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/IR/IntegerSet.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace shapeproof::plugin {
namespace {

/// No loop is taken to wrap around after more trips than this.
constexpr std::int64_t most_trips = std::int64_t{1} << 48;

void assume_branch(const Integer& condition, bool is_taken, Values& values) {
    values.knowledge().assume(is_taken ? truth(condition) : !truth(condition), condition.support);
}

void assume_trip(mlir::Value counter, const Integer& from, const Integer& to, const Integer& by, Sign sign,
                 Values& values) {
    Knowledge& knowledge = values.knowledge();
    Arithmetic& arithmetic = values.arithmetic();
    const Dim first = arithmetic.read(from, sign), end = arithmetic.read(to, sign), step = arithmetic.read(by, sign);
    Support support = from.support | to.support | by.support;
    knowledge.add_proviso(step > 0, support);
    knowledge.assume(first < end, support);

    // The ops promise a counter within the bounds, but their lowering goes on with one whose last step wraps around.
    const Dim greatest = greatest_of(from.bits, sign);
    const Condition has_room = end - 1 + step <= greatest || end - first > step * most_trips;
    const Condition never_wraps = has_room || end - 1 - (end - 1 - first) % step + step <= greatest;
    const bool is_safe = knowledge.holds(has_room, support) || knowledge.holds(never_wraps, support);

    const Integer value = values.new_counter(counter, support);
    if (sign == Sign::is_unsigned && is_safe && knowledge.holds(end - 1 <= greatest_signed(from.bits), support))
        knowledge.assume(value.number >= 0, value.support);
    const Dim i = arithmetic.read(value, sign);
    const Condition is_on_grid = first <= i && (i - first) % step == 0;
    knowledge.assume(i < end && (is_safe ? is_on_grid : !never_wraps || is_on_grid), value.support);
    if (!is_safe) knowledge.report_only_where(is_on_grid, value.support);
}

void assume_trips(mlir::LoopLikeOpInterface loop, Values& values) {
    auto simple = llvm::dyn_cast<mlir::scf::ForOp>(loop.getOperation());
    const Sign sign = simple && simple.getUnsignedCmp() ? Sign::is_unsigned : Sign::is_signed;
    const auto counters = *loop.getLoopInductionVars();
    const auto firsts = *loop.getLoopLowerBounds(), ends = *loop.getLoopUpperBounds(), steps = *loop.getLoopSteps();
    for (const auto [counter, first, end, step] : llvm::zip(counters, firsts, ends, steps)) {
        if (!values.bits_of(counter.getType())) return values.knowledge().doubt_path();
        const Integer from = values.of_mixed(first), to = values.of_mixed(end), by = values.of_mixed(step);
        assume_trip(counter, from, to, by, sign, values);
    }
}

void assume_affine_trip(mlir::affine::AffineForOp loop, Values& values) {
    const Integer from = values.extreme_of(Extreme::greatest, loop.getLowerBoundMap(), loop.getLowerBoundOperands());
    const Integer to = values.extreme_of(Extreme::least, loop.getUpperBoundMap(), loop.getUpperBoundOperands());
    assume_trip(loop.getInductionVar(), from, to, constant(loop.getStepAsInt(), to.bits), Sign::is_signed, values);
}

void assume_affine_branch(mlir::affine::AffineIfOp branch, bool is_taken, Values& values) {
    const mlir::IntegerSet set = branch.getIntegerSet();
    Condition all = Dim(0) == 0;
    Support support;
    for (unsigned i = 0; i < set.getNumConstraints(); ++i) {
        const Integer value = values.of_affine(set.getConstraint(i), set.getNumDims(), branch.getOperands());
        const Dim number = values.arithmetic().read(value, Sign::is_signed);
        all = all && (set.isEq(i) ? number == 0 : number >= 0);
        support = std::move(support) | value.support;
    }
    values.knowledge().assume(is_taken ? all : !all, support);
}

void assume_while_body(mlir::scf::WhileOp loop, Values& values) {
    mlir::scf::ConditionOp test = loop.getConditionOp();
    assume_branch(values.of(test.getCondition()), true, values);
    for (const auto [argument, passed] : llvm::zip(loop.getAfterArguments(), test.getArgs())) {
        if (values.bits_of(passed.getType())) values.bind(argument, values.of(passed));
    }
    values.knowledge().doubt_path();
}

void assume_region(mlir::Region& region, Values& values) {
    mlir::Operation* const op = region.getParentOp();
    const bool is_first = region.getRegionNumber() == 0;
    if (auto branch = llvm::dyn_cast<mlir::scf::IfOp>(op))
        return assume_branch(values.of(branch.getCondition()), is_first, values);
    if (llvm::isa<mlir::scf::ForOp, mlir::scf::ForallOp, mlir::scf::ParallelOp>(op))
        return assume_trips(llvm::cast<mlir::LoopLikeOpInterface>(op), values);
    if (auto loop = llvm::dyn_cast<mlir::scf::WhileOp>(op); loop && !is_first) return assume_while_body(loop, values);
    if (auto loop = llvm::dyn_cast<mlir::affine::AffineForOp>(op)) return assume_affine_trip(loop, values);
    if (auto branch = llvm::dyn_cast<mlir::affine::AffineIfOp>(op))
        return assume_affine_branch(branch, is_first, values);
    if (!llvm::isa<mlir::scf::ExecuteRegionOp, mlir::FunctionOpInterface>(op)) values.knowledge().doubt_path();
}

}  // namespace

void assume_entry(mlir::Block& block, Values& values) {
    if (block.isEntryBlock()) return assume_region(*block.getParent(), values);
    mlir::Block* const before = block.getSinglePredecessor();
    mlir::Operation* const jump = before ? before->getTerminator() : nullptr;
    if (auto branch = llvm::dyn_cast_if_present<mlir::cf::CondBranchOp>(jump))
        return assume_branch(values.of(branch.getCondition()), branch.getTrueDest() == &block, values);
    if (!llvm::isa_and_present<mlir::cf::BranchOp>(jump)) values.knowledge().doubt_path();
}

}  // namespace shapeproof::plugin
