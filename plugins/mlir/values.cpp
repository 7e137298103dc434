#include "values.h"

#include <mlir/Dialect/Affine/IR/AffineOps.h>
#include <mlir/Interfaces/InferIntRangeInterface.h>

namespace shapeproof::plugin {
namespace {

/// Of the recursion through tensors and regions. What lies deeper is unknown.
constexpr int greatest_depth = 200;

}  // namespace

Values::Values(mlir::Operation* function, Target target, Knowledge& knowledge)
    : function_(function), target_(target), knowledge_(knowledge) {}

Values::Scope::~Scope() {
    for (; values_.order_.size() > count_; values_.order_.pop_back()) values_.known_.erase(values_.order_.back());
}

std::optional<unsigned> Values::bits_of(mlir::Type type) const {
    if (type.isIndex()) return target_.index_bits;
    if (!type.isSignlessInteger()) return std::nullopt;
    const unsigned bits = type.getIntOrFloatBitWidth();
    return bits >= 1 && bits <= 64 ? std::optional(bits) : std::nullopt;
}

void Values::remember(Key key, Integer integer) {
    if (known_.try_emplace(key, std::move(integer)).second) order_.push_back(key);
}

Integer Values::of(mlir::Value value) {
    // Operands come first, so that a long chain of arithmetic needs no recursion.
    std::vector<mlir::Value> waiting{value};
    while (!waiting.empty()) {
        const mlir::Value next = waiting.back();
        const std::size_t count = waiting.size();
        mlir::Operation* const op = next.getDefiningOp();
        if (!known_.contains({next, no_axis}) &&
            llvm::isa_and_present<mlir::InferIntRangeInterface, mlir::affine::AffineApplyOp, mlir::affine::AffineMinOp,
                                  mlir::affine::AffineMaxOp>(op)) {
            for (const mlir::Value operand : llvm::reverse(op->getOperands())) {
                if (bits_of(operand.getType()) && !known_.contains({operand, no_axis})) waiting.push_back(operand);
            }
        }
        if (waiting.size() > count) continue;
        translated({next, no_axis});
        waiting.pop_back();
    }
    return translated({value, no_axis});
}

Integer Values::translated(Key key) {
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const auto [value, axis] = key;
    std::optional<Integer> integer;
    if (++depth_ <= greatest_depth) {
        if (axis != no_axis) {
            integer = dim_of(value, axis);
        } else if (const auto result = llvm::dyn_cast<mlir::OpResult>(value)) {
            integer = result_of(result);
        }
    }
    --depth_;
    if (!integer) integer = unknown(key);
    remember(key, *integer);
    return *integer;
}

Integer Values::of_mixed(mlir::OpFoldResult value) {
    if (const auto dynamic = llvm::dyn_cast<mlir::Value>(value)) return of(dynamic);
    const auto attribute = llvm::cast<mlir::IntegerAttr>(llvm::cast<mlir::Attribute>(value));
    return constant(attribute.getValue().getSExtValue(), target_.index_bits);
}

Integer Values::new_source(Key key, std::int64_t least, std::int64_t greatest, bool is_free, Support support) {
    const unsigned bits = key.second == no_axis ? *bits_of(key.first.getType()) : target_.index_bits;
    const auto with_value = [this, key, bits](std::int64_t number) {
        if (!names_) names_.emplace(function_, mlir::OpPrintingFlags().useLocalScope());
        std::string text;
        llvm::raw_string_ostream stream(text);
        if (key.second != no_axis) stream << "dim " << key.second << " of ";
        key.first.printAsOperand(stream, *names_);
        stream << " = " << (bits > 1 ? std::to_string(number) : number != 0 ? "true" : "false");
        return text;
    };
    const Dim symbol = knowledge_.add_source({with_value, is_free}, least, greatest, support);
    return {symbol, bits, std::move(support), true};
}

Integer Values::unknown(Key key) {
    const auto argument = llvm::dyn_cast<mlir::BlockArgument>(key.first);
    const bool is_free = argument && argument.getOwner() == &function_->getRegion(0).front();
    if (key.second != no_axis)
        return new_source(key, 0, std::min(target_.greatest_dim, greatest_signed(target_.index_bits)), is_free);
    const unsigned bits = *bits_of(key.first.getType());
    return new_source(key, least_signed(bits), greatest_signed(bits), is_free);
}

Integer Values::new_counter(mlir::Value value, Support support) {
    const unsigned bits = *bits_of(value.getType());
    Integer counter = new_source({value, no_axis}, least_signed(bits), greatest_signed(bits), true, std::move(support));
    bind(value, counter);
    return counter;
}

}  // namespace shapeproof::plugin
