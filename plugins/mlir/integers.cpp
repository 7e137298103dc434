// What each op's integer result is.
#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Interfaces/InferIntRangeInterface.h>
#include <mlir/Interfaces/ShapedOpInterfaces.h>

#include "values.h"

namespace shapeproof::plugin {
namespace {

namespace arith = mlir::arith;

NoWrap no_wrap_of(mlir::Operation* op) {
    auto flags = llvm::cast<arith::ArithIntegerOverflowFlagsInterface>(op);
    return {flags.hasNoSignedWrap(), flags.hasNoUnsignedWrap()};
}

Sign sign_of(mlir::Operation* op) {
    const bool is_unsigned = llvm::isa<arith::DivUIOp, arith::CeilDivUIOp, arith::RemUIOp, arith::MinUIOp,
                                       arith::MaxUIOp, arith::ShRUIOp, arith::ExtUIOp, arith::IndexCastUIOp>(op);
    return is_unsigned ? Sign::is_unsigned : Sign::is_signed;
}

Condition compared(Arithmetic& arithmetic, arith::CmpIPredicate predicate, const Integer& a, const Integer& b) {
    const auto less = [&](const Integer& x, const Integer& y, Sign sign) {
        return arithmetic.read(x, sign) < arithmetic.read(y, sign);
    };
    using enum arith::CmpIPredicate;
    switch (predicate) {
        case eq: return arithmetic.equal(a, b);
        case ne: return !arithmetic.equal(a, b);
        case slt: return less(a, b, Sign::is_signed);
        case sle: return !less(b, a, Sign::is_signed);
        case sgt: return less(b, a, Sign::is_signed);
        case sge: return !less(a, b, Sign::is_signed);
        case ult: return less(a, b, Sign::is_unsigned);
        case ule: return !less(b, a, Sign::is_unsigned);
        case ugt: return less(b, a, Sign::is_unsigned);
        case uge: break;
    }
    return !less(a, b, Sign::is_unsigned);
}

}  // namespace

std::optional<Integer> Values::result_of(mlir::OpResult result) {
    mlir::Operation* const op = result.getOwner();
    // Not by its trait: a trait's identity differs between GCC and Clang, and MLIR may be built with the other.
    if (auto number = llvm::dyn_cast<arith::ConstantOp>(op); number && llvm::isa<mlir::IntegerAttr>(number.getValue()))
        return constant(llvm::cast<mlir::IntegerAttr>(number.getValue()).getValue().getSExtValue(),
                        *bits_of(result.getType()));
    if (auto apply = llvm::dyn_cast<mlir::affine::AffineApplyOp>(op))
        return of_affine(apply.getMap().getResult(0), apply.getMap().getNumDims(), op->getOperands());
    if (auto least = llvm::dyn_cast<mlir::affine::AffineMinOp>(op))
        return extreme_of(Extreme::least, least.getMap(), op->getOperands());
    if (auto greatest = llvm::dyn_cast<mlir::affine::AffineMaxOp>(op))
        return extreme_of(Extreme::greatest, greatest.getMap(), op->getOperands());
    if (auto branch = llvm::dyn_cast<mlir::scf::IfOp>(op)) {
        const unsigned place = result.getResultNumber();
        const Integer condition = of(branch.getCondition()), then = of(branch.thenYield().getOperand(place));
        return arithmetic_.choose(condition, then, of(branch.elseYield().getOperand(place)));
    }
    if (auto dim = llvm::dyn_cast<mlir::ShapedDimOpInterface>(op)) {
        const auto type = llvm::cast<mlir::ShapedType>(dim.getShapedValue().getType());
        const std::int64_t axis = of_mixed(dim.getDimension()).number.constant().value_or(-1);
        if (axis >= 0 && (!type.hasRank() || axis < type.getRank())) return translated({dim.getShapedValue(), axis});
    }
    if (std::optional<Integer> exact = arith_result_of(op)) return exact;
    if (llvm::isa<mlir::InferIntRangeInterface>(op)) return result_in_range(result);
    return std::nullopt;
}

std::optional<Integer> Values::arith_result_of(mlir::Operation* op) {
    if (!llvm::isa_and_present<arith::ArithDialect>(op->getDialect()) ||
        !llvm::all_of(op->getOperandTypes(), [&](mlir::Type type) { return bits_of(type).has_value(); }))
        return std::nullopt;
    std::vector<Integer> x;
    for (const mlir::Value operand : op->getOperands()) x.push_back(of(operand));
    const Sign sign = sign_of(op);
    Arithmetic& math = arithmetic_;
    if (llvm::isa<arith::AddIOp>(op)) return math.add(x[0], x[1], no_wrap_of(op));
    if (llvm::isa<arith::SubIOp>(op)) return math.subtract(x[0], x[1], no_wrap_of(op));
    if (llvm::isa<arith::MulIOp>(op)) return math.multiply(x[0], x[1], no_wrap_of(op));
    if (llvm::isa<arith::DivSIOp, arith::DivUIOp>(op)) return math.divide(x[0], x[1], sign, Rounding::to_zero);
    if (llvm::isa<arith::CeilDivSIOp, arith::CeilDivUIOp>(op)) return math.divide(x[0], x[1], sign, Rounding::up);
    if (llvm::isa<arith::FloorDivSIOp>(op)) return math.divide(x[0], x[1], sign, Rounding::down);
    if (llvm::isa<arith::RemSIOp, arith::RemUIOp>(op)) return math.remainder(x[0], x[1], sign, Rounding::to_zero);
    if (llvm::isa<arith::MinSIOp, arith::MinUIOp>(op)) return math.extreme(Extreme::least, x[0], x[1], sign);
    if (llvm::isa<arith::MaxSIOp, arith::MaxUIOp>(op)) return math.extreme(Extreme::greatest, x[0], x[1], sign);
    if (llvm::isa<arith::ShLIOp>(op)) return math.shift_left(x[0], x[1], no_wrap_of(op));
    if (llvm::isa<arith::ShRSIOp, arith::ShRUIOp>(op)) return math.shift_right(x[0], x[1], sign);
    if (llvm::isa<arith::AndIOp>(op)) return logic_result(Logic::bit_and, op);
    if (llvm::isa<arith::OrIOp>(op)) return logic_result(Logic::bit_or, op);
    if (llvm::isa<arith::XOrIOp>(op)) return logic_result(Logic::bit_xor, op);
    if (llvm::isa<arith::SelectOp>(op)) return math.choose(x[0], x[1], x[2]);
    if (llvm::isa<arith::ExtSIOp, arith::ExtUIOp, arith::TruncIOp, arith::IndexCastOp, arith::IndexCastUIOp>(op))
        return math.resize(x[0], *bits_of(op->getResult(0).getType()), sign);
    if (auto comparison = llvm::dyn_cast<arith::CmpIOp>(op))
        return math.boolean(compared(math, comparison.getPredicate(), x[0], x[1]), x[0].support | x[1].support);
    return std::nullopt;
}

Integer Values::logic_result(Logic logic, mlir::Operation* op) {
    const Integer a = of(op->getOperand(0)), b = of(op->getOperand(1));
    if (std::optional<Integer> exact = arithmetic_.logic(logic, a, b)) return *exact;
    Integer result = result_in_range(op->getOpResult(0));
    knowledge_.define(arithmetic_.logic_fact(logic, a, b, result.number), result.support);
    return result;
}

// The op itself says which results its operands' ranges allow.
Integer Values::result_in_range(mlir::OpResult result) {
    mlir::Operation* const op = result.getOwner();
    // It would take an index for 64 bits.
    const auto is_index = [](mlir::Type type) { return type.isIndex(); };
    if (target_.index_bits != 64 && (is_index(result.getType()) || llvm::any_of(op->getOperandTypes(), is_index)))
        return unknown({result, no_axis});
    std::vector<mlir::IntegerValueRange> ranges;
    Support support;
    for (const mlir::Value operand : op->getOperands()) {
        if (!bits_of(operand.getType())) {
            ranges.push_back(mlir::IntegerValueRange::getMaxRange(operand));
            continue;
        }
        const Integer x = of(operand);
        const Bounds bounds = knowledge_.bounds(arithmetic_.read(x, Sign::is_signed), x.support);
        const auto end = [&](std::optional<std::int64_t> value, std::int64_t fallback) {
            return llvm::APInt(x.bits,
                               std::clamp(value.value_or(fallback), least_signed(x.bits), greatest_signed(x.bits)),
                               /*isSigned=*/true);
        };
        ranges.emplace_back(
            mlir::ConstantIntRanges::fromSigned(end(bounds.least, INT64_MIN), end(bounds.greatest, INT64_MAX)));
        support = std::move(support) | x.support;
    }
    const unsigned bits = *bits_of(result.getType());
    std::int64_t least = least_signed(bits), greatest = greatest_signed(bits);
    const auto take = [&](mlir::Value value, const mlir::IntegerValueRange& range) {
        if (value != result || range.isUninitialized()) return;
        const llvm::APInt &low = range.getValue().smin(), &high = range.getValue().smax();
        if (low.getBitWidth() != bits || low.sgt(high)) return;
        least = low.getSExtValue();
        greatest = high.getSExtValue();
    };
    llvm::cast<mlir::InferIntRangeInterface>(op).inferResultRangesFromOptional(ranges, take);
    if (least == greatest) return {least, bits, std::move(support), true};
    return new_source({result, no_axis}, least, greatest, false, std::move(support));
}

// Affine maps are lowered to index arithmetic, so they wrap around as that does.
Integer Values::of_affine(mlir::AffineExpr expression, unsigned dim_count, mlir::ValueRange operands) {
    if (const auto number = llvm::dyn_cast<mlir::AffineConstantExpr>(expression))
        return constant(number.getValue(), target_.index_bits);
    if (const auto dim = llvm::dyn_cast<mlir::AffineDimExpr>(expression)) return of(operands[dim.getPosition()]);
    if (const auto symbol = llvm::dyn_cast<mlir::AffineSymbolExpr>(expression))
        return of(operands[dim_count + symbol.getPosition()]);
    const auto binary = llvm::cast<mlir::AffineBinaryOpExpr>(expression);
    const Integer a = of_affine(binary.getLHS(), dim_count, operands);
    Integer b = of_affine(binary.getRHS(), dim_count, operands);
    const mlir::AffineExprKind kind = binary.getKind();
    if (kind == mlir::AffineExprKind::Add) return arithmetic_.add(a, b);
    if (kind == mlir::AffineExprKind::Mul) return arithmetic_.multiply(a, b);
    knowledge_.add_proviso(arithmetic_.read(b, Sign::is_signed) > 0, b.support);
    if (kind == mlir::AffineExprKind::Mod) return arithmetic_.remainder(a, b, Sign::is_signed, Rounding::down);
    if (kind == mlir::AffineExprKind::FloorDiv) return arithmetic_.divide(a, b, Sign::is_signed, Rounding::down);
    Integer quotient = arithmetic_.divide(a, b, Sign::is_signed, Rounding::up);
    // The lowering of ceildiv negates its operand, which wraps around for the least index.
    const Condition is_exact = arithmetic_.read(a, Sign::is_signed) != least_signed(a.bits);
    if (knowledge_.holds(is_exact, quotient.support)) return quotient;
    const Dim result = knowledge_.add_symbol(least_signed(a.bits), greatest_signed(a.bits));
    knowledge_.define(!is_exact || result == quotient.number, quotient.support);
    knowledge_.report_only_where(is_exact, quotient.support);
    return {result, a.bits, quotient.support, true};
}

Integer Values::extreme_of(Extreme which, mlir::AffineMap map, mlir::ValueRange operands) {
    Integer extreme = of_affine(map.getResult(0), map.getNumDims(), operands);
    for (const mlir::AffineExpr result : map.getResults().drop_front())
        extreme = arithmetic_.extreme(which, extreme, of_affine(result, map.getNumDims(), operands), Sign::is_signed);
    return extreme;
}

}  // namespace shapeproof::plugin
