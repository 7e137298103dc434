#include "decide.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/IR/Dominance.h>
#include <mlir/IR/RegionKindInterface.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

#include <numeric>

#include "control_flow.h"

namespace shapeproof::plugin {
namespace {

class Decider {
public:
    Decider(Values& values, Decisions& decisions) : values_(values), decisions_(decisions) {}

    void visit(mlir::Region& region) {
        // In a graph region, an assertion needn't run before the ops that follow it.
        if (region.empty() || mlir::mayBeGraphRegion(region)) return;
        visit(region.front());
    }

private:
    void visit(mlir::Block& block) {
        const Values::Scope scope(values_);
        assume_entry(block, values_);
        for (mlir::Operation& op : block) visit(&op);
        if (block.getParent()->hasOneBlock()) return;
        for (const mlir::DominanceInfoNode* next : dominance_.getNode(&block)->children()) visit(*next->getBlock());
    }

    void visit(mlir::Operation* op) {
        namespace arith = mlir::arith;
        if (auto assertion = llvm::dyn_cast<mlir::cf::AssertOp>(op)) return decide_assertion(assertion);
        if (auto least = llvm::dyn_cast<mlir::affine::AffineMinOp>(op))
            return decide_extreme(op, Extreme::least, Sign::is_signed, results_of(least.getMap(), op));
        if (auto greatest = llvm::dyn_cast<mlir::affine::AffineMaxOp>(op))
            return decide_extreme(op, Extreme::greatest, Sign::is_signed, results_of(greatest.getMap(), op));
        if (op->getNumOperands() == 2 && values_.bits_of(op->getOperand(0).getType())) {
            if (llvm::isa<arith::CmpIOp>(op)) return decide_comparison(op);
            if (llvm::isa<arith::MinSIOp, arith::MinUIOp, arith::MaxSIOp, arith::MaxUIOp>(op)) {
                return decide_extreme(
                    op, llvm::isa<arith::MinSIOp, arith::MinUIOp>(op) ? Extreme::least : Extreme::greatest,
                    llvm::isa<arith::MinSIOp, arith::MaxSIOp>(op) ? Sign::is_signed : Sign::is_unsigned,
                    {values_.of(op->getOperand(0)), values_.of(op->getOperand(1))});
            }
        }
        if (llvm::isa<mlir::FunctionOpInterface>(op)) return;  // it has a turn of its own
        for (mlir::Region& region : op->getRegions()) visit(region);
    }

    std::vector<Integer> results_of(mlir::AffineMap map, mlir::Operation* op) {
        std::vector<Integer> results;
        for (const mlir::AffineExpr result : map.getResults())
            results.push_back(values_.of_affine(result, map.getNumDims(), op->getOperands()));
        return results;
    }

    void decide_comparison(mlir::Operation* op) {
        const Integer result = values_.of(op->getResult(0));
        if (knowledge().holds(truth(result), result.support)) {
            decisions_.comparisons.emplace_back(op, true);
        } else if (knowledge().holds(!truth(result), result.support)) {
            decisions_.comparisons.emplace_back(op, false);
        }
    }

    void decide_extreme(mlir::Operation* op, Extreme which, Sign sign, const std::vector<Integer>& candidates) {
        std::vector<Dim> numbers;
        Support support;
        for (const Integer& candidate : candidates) {
            const Dim number = values_.arithmetic().read(candidate, sign);
            numbers.push_back(which == Extreme::least ? number : -number);
            support = std::move(support) | candidate.support;
        }
        std::vector<unsigned> needed(candidates.size());
        std::iota(needed.begin(), needed.end(), 0U);
        // Of two that are equal, the first to be tried goes, and a constant is the better one to keep.
        std::vector<unsigned> order = needed;
        std::ranges::stable_partition(order, [&](unsigned place) { return !candidates[place].number.constant(); });
        for (const unsigned place : order) {
            std::optional<Dim> others;
            for (const unsigned other : needed) {
                if (other != place) others = others ? min(*others, numbers[other]) : numbers[other];
            }
            if (others && knowledge().holds(*others <= numbers[place], support)) std::erase(needed, place);
        }
        if (needed.size() < candidates.size() || needed.size() == 1) decisions_.extremes.emplace_back(op, needed);
    }

    void decide_assertion(mlir::cf::AssertOp assertion) {
        const Integer condition = values_.of(assertion.getArg());
        const Condition claim = truth(condition);
        if (knowledge().holds(claim, condition.support)) return decisions_.true_assertions.push_back(assertion);
        decisions_.other_assertions.emplace_back(assertion, knowledge().failure_of(claim, condition.support));
        // What follows one that always fails is dead, but only until its author has mended that.
        if (knowledge().holds(!claim, condition.support)) return knowledge().doubt_path();
        knowledge().assume(claim, condition.support);
    }

    Knowledge& knowledge() { return values_.knowledge(); }

    Values& values_;
    Decisions& decisions_;
    mlir::DominanceInfo dominance_;
};

}  // namespace

void decide(mlir::Region& body, Values& values, Decisions& decisions) { Decider(values, decisions).visit(body); }

}  // namespace shapeproof::plugin
