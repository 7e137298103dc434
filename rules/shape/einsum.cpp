#include "rules/shape/einsum.h"

#include <algorithm>
#include <string>

#include "rules/shape/broadcast.h"

namespace shapeproof::core {
namespace {

constexpr std::string_view ellipsis = "...";
constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The labels of one operand or of the result, as positions in `letters`.
struct Subscripts {
    Ints labels;
    /// How many labels come before the ellipsis, if there is one.
    std::optional<Int> ellipsis_at;
};

Subscripts parse_subscripts(Op& op, std::string_view text) {
    Subscripts term;
    while (!text.empty()) {
        if (text.starts_with(ellipsis) && !term.ellipsis_at) {
            term.ellipsis_at = term.labels.count();
            text.remove_prefix(ellipsis.size());
            continue;
        }
        const std::size_t label = letters.find(text.front());
        op.require(label != std::string_view::npos, "a term of the equation has only letters and at most one ellipsis");
        term.labels.push_back(static_cast<Int>(label));
        text.remove_prefix(1);
    }
    return term;
}

/// What the operands say of each label and of the ellipsis.
class Bindings {
public:
    Bindings(Op& op, EinsumDialect dialect) : op_(&op), dialect_(dialect) {}

    void bind(const Subscripts& term, const Shape& shape, Int operand) {
        const Int spare = shape.count() - term.labels.count();
        op_->require(term.ellipsis_at ? spare >= 0 : spare == 0, "the equation names {} axes of input {}, which has {}",
                     term.labels.count(), operand, shape.count());
        const Int before = term.ellipsis_at.value_or(0);
        if (term.ellipsis_at) bind_ellipsis(shape.slice(before, before + spare));
        const Shape dims = joined(shape.slice(0, before), shape.from(before + spare));
        for (Int i = 0; i < dims.count(); ++i) {
            const Int label = term.labels[i];
            const Int first = std::ranges::find(term.labels, label) - term.labels.begin();
            op_->require(dims[i] == dims[first], "a diagonal of input {} needs equal dims, but has {} and {}", operand,
                         dims[first], dims[i]);
            if (first == i) {
                sizes_[label] =
                    uses_[label] == 0 ? dims[i] : broadcast(*op_, sizes_[label], dims[i], i < before ? i : i + spare);
            }
            ++uses_[label];
        }
    }

    /// The ellipsis, then the labels used once, in alphabetical order.
    [[nodiscard]] Subscripts implicit_result() const {
        Subscripts result = {{}, 0};
        for (Int label = 0; label < uses_.count(); ++label) {
            if (uses_[label] == 1) result.labels.push_back(label);
        }
        return result;
    }

    [[nodiscard]] Shape shape_of(const Subscripts& result) const {
        Shape dims;
        for (const Int label : result.labels) {
            op_->require(uses_[label] > 0, "each label of the result must occur in an input");
            op_->require(std::ranges::count(result.labels, label) == 1, "the result must not repeat a label");
            dims.push_back(sizes_[label]);
        }
        op_->require(result.ellipsis_at || !dialect_.keeps_ellipsis || batch_.empty(),
                     "the result must keep the {} axes of the ellipsis", batch_.count());
        if (!result.ellipsis_at) return dims;
        return joined(joined(dims.slice(0, *result.ellipsis_at), batch_), dims.from(*result.ellipsis_at));
    }

private:
    void bind_ellipsis(const Shape& dims) {
        op_->require(!dialect_.equal_ellipses || !has_ellipsis_ || dims.count() == batch_.count(),
                     "each ellipsis must stand for as many axes, but they stand for {} and {}", batch_.count(),
                     dims.count());
        batch_ = broadcast(*op_, batch_, dims);
        has_ellipsis_ = true;
    }

    Op* op_;
    EinsumDialect dialect_;
    Shape sizes_ = Shape(letters.size());
    Ints uses_ = Ints(letters.size());
    Shape batch_;
    bool has_ellipsis_ = false;
};

}  // namespace

Shape einsum_shape(Op& op, std::string_view equation, const List<Shape>& operands, EinsumDialect dialect) {
    std::string compact(equation);
    std::erase(compact, ' ');
    const std::size_t arrow = compact.find("->");
    std::string_view terms = std::string_view(compact).substr(0, arrow);
    const Int term_count = std::ranges::count(terms, ',') + 1;
    op.require(term_count == operands.count(), "the equation has {} terms, but there are {} inputs", term_count,
               operands.count());
    Bindings bindings(op, dialect);
    for (Int i = 0; i < operands.count(); ++i) {
        const std::size_t comma = std::min(terms.find(','), terms.size());
        bindings.bind(parse_subscripts(op, terms.substr(0, comma)), operands[i], i);
        terms.remove_prefix(std::min(comma + 1, terms.size()));
    }
    if (arrow == std::string::npos) return bindings.shape_of(bindings.implicit_result());
    return bindings.shape_of(parse_subscripts(op, std::string_view(compact).substr(arrow + 2)));
}

}  // namespace shapeproof::core
