#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "graph/limits.h"
#include "op/parts.h"
#include "op/tensor.h"

namespace shapeproof::core {

/// One node as its rule sees it. A rule is a transfer function of abstract interpretation: it reads inputs and
/// attributes, states requirements, and sets outputs. It may be run several times for one node, so it has no other
/// effects. An output that it leaves unset is unknown.
///
/// Invariant: the requirements hold if and only if the op runs, unless the rule says `inexact` or gives up. Even then,
/// each requirement is necessary and each dim is right.
/// Example: for inputs [m, k] and [j, n], a matrix product requires `k == j` and outputs [m, n].
class Op {
public:
    Op(const Node& node, const Operator& op, const OpParts& parts) : node_(&node), operator_(&op), parts_(parts) {}
    Op(const Op&) = delete;
    Op& operator=(const Op&) = delete;

    [[nodiscard]] std::string_view type() const { return operator_->type; }
    /// The opset that the model imports for this op's domain.
    [[nodiscard]] int version() const { return operator_->version; }

    // Inputs. Reading an absent one fails the node; reading the shape of one of unknown rank gives up on it.

    [[nodiscard]] Int input_count() const { return static_cast<Int>(node_->inputs.size()); }
    [[nodiscard]] bool has_input(Int index) const;
    const Tensor& input(Int index) { return parts_.values->input(index); }
    const Shape& shape(Int index);
    /// Also requires the rank.
    const Shape& shape(Int index, Int rank, Phrase at = "input {} must have rank {}, but has rank {}");
    /// The contents of a small integer input. Untracked ones become symbols: data-dependent or unknown ones,
    /// by the tensor's origin. Gives up if their number isn't a constant.
    Shape elements(Int index) { return parts_.values->elements(index); }
    /// The same for a tensor that is not itself an input, such as an item of a list.
    Shape elements_of(const Tensor& tensor) { return parts_.values->elements_of(tensor); }
    /// Gives an input that holds data a symbol for its count of nonzero elements, on which all its users then agree.
    void name_nonzeros(Int index) { parts_.values->name_nonzeros(index); }
    /// Also requires that there is exactly one element.
    Dim scalar(Int index, Phrase at = "input {} must have one element, but has {}");
    /// For axes and the like. These split into cases over a few possible values, and give up on more.
    Int constant(Dim dim);
    Ints constants(const Shape& dims);
    Ints constants(Int index) { return constants(elements(index)); }

    // Attributes. Without a fallback, a missing one fails the node, as does one of another kind.

    [[nodiscard]] const Attribute* attribute(std::string_view name) const;
    [[nodiscard]] std::span<const Attribute> attributes() const { return node_->attributes; }
    [[nodiscard]] bool has(std::string_view name) const { return attribute(name) != nullptr; }
    Int integer(std::string_view name);
    Int integer(std::string_view name, Int fallback);
    bool flag(std::string_view name, bool fallback = false) { return integer(name, fallback ? 1 : 0) != 0; }
    Ints integers(std::string_view name);
    Ints integers(std::string_view name, Ints fallback);
    /// These two take integers too.
    double real(std::string_view name, double fallback);
    List<double> reals(std::string_view name);  // empty if missing
    std::string_view text(std::string_view name);
    std::string_view text(std::string_view name, std::string_view fallback);
    List<std::string_view> texts(std::string_view name);  // empty if missing
    const Literal& literal(std::string_view name);
    BlockId block(std::string_view name);

    // Requirements.

    /// The op runs only if `condition` holds. One that is plainly false ends the rule, so the code after
    /// `require(rank == 4, ...)` may rely on it. Later requirements need to be exact only where this one holds.
    template <class... Dims>
    void require(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) parts_.statements->state(Statement::required, condition, phrase, {Dim(shown)...});
    }
    /// A requirement only under `--portable`: outside `condition`, the spec and the runtime disagree.
    template <class... Dims>
    void require_portable(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) parts_.statements->state(Statement::portable, condition, phrase, {Dim(shown)...});
    }
    /// A requirement only where the runtime can see on loading that it fails. The dialect's load check decides that.
    template <class... Dims>
    void require_on_loading(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) parts_.statements->state(Statement::on_loading, condition, phrase, {Dim(shown)...});
    }
    /// No requirement: where `condition` fails, the op runs only by accident (a dim of 1 broadcasts, a tensor is
    /// empty).
    template <class... Dims>
    void warn_if_accidental(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true())
            parts_.statements->state(Statement::accident_warning, condition, phrase, {Dim(shown)...});
    }
    /// No requirement: a finding if `condition` can fail.
    template <class... Dims>
    void warn_unless(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) parts_.statements->state(Statement::warning, condition, phrase, {Dim(shown)...});
    }
    /// Where `applies`, every element lies in `lo..hi`. That is a requirement on sizes, a data condition or an
    /// unknown, by what is known of the tensor. The phrase gets `lo`, `hi` and the offending element.
    void require_within(const Tensor& indices, Dim lo, Dim hi, Phrase phrase, Cond applies = true);
    /// A requirement on a tensor's contents that no dim expresses: a data condition or an unknown, by its origin.
    void require_of_contents(const Tensor& tensor, Phrase phrase) {
        parts_.statements->require_of_contents(tensor, phrase);
    }
    /// Requires `-rank <= axis < rank` and returns it counted from the front.
    Int axis(Int axis, Int rank, Phrase at = "axis {} is out of range for rank {}");

    /// The rule is not exact where `where` holds, so the verdict is unknown unless that is refuted. The rule goes on.
    void inexact(std::string_view reason, Cond where) { parts_.statements->inexact(reason, where); }
    /// The same, and the outputs that are not yet set are unknown.
    [[noreturn]] void give_up(std::string_view reason);
    /// Printed with the answer, such as "sizes cast to int32 fit it".
    void take_for_granted(std::string_view what) { parts_.statements->take_for_granted(what); }
    /// Cuts an input symbol's range, where a closed form is exact only that far. Printed with the answer.
    void narrow(Dim symbol, Int greatest, std::string_view reason) {
        parts_.statements->narrow(symbol, greatest, reason);
    }

    // Reasoning, from what earlier nodes required. It is cheap and incomplete: false means "not proved".

    [[nodiscard]] bool proves(Cond condition) { return parts_.reasoning->proves(condition); }
    Dim simplify(Dim dim) { return parts_.reasoning->simplify(dim); }
    [[nodiscard]] Interval bounds(Dim dim) { return parts_.reasoning->bounds(dim); }
    /// Splits into cases: the rule runs once for each possible outcome, its requirements hold under that outcome,
    /// and the outputs are merged, whatever their ranks. Use `select` where only a dim differs.
    [[nodiscard]] bool branch(Cond condition) { return parts_.reasoning->branch(condition); }

    // New symbols and subgraphs.

    [[nodiscard]] NewSymbols& symbols() const { return *parts_.symbols; }
    /// A data-dependent or an unknown number, by the origin of the tensor that it comes from.
    Dim number_from(const Tensor& tensor, Dim lo, Dim hi);
    [[nodiscard]] Flow& flow() const { return *parts_.flow; }

    // Outputs. Setting one that the node doesn't have does nothing.

    [[nodiscard]] Int output_count() const { return static_cast<Int>(node_->outputs.size()); }
    [[nodiscard]] bool has_output(Int index) const;
    /// The type that the file claims for an output, or null.
    [[nodiscard]] const DeclaredType* declared_output(Int index) const { return parts_.values->declared_output(index); }
    /// With all that the tensor says of its contents. Dims must be non-negative wherever the requirements hold.
    void output(Int index, Tensor tensor) { parts_.values->output(index, std::move(tensor)); }
    void output(Int index, Shape shape, ElementType type);
    /// With the element type of input 0.
    void output(Int index, Shape shape);

    [[nodiscard]] const OpParts& parts() const { return parts_; }
    /// The same node on other parts, such as a filter of what its rule says.
    [[nodiscard]] Op with(const OpParts& parts) const { return {*node_, *operator_, parts}; }

private:
    const Attribute& attribute_of_kind(std::string_view name, Attribute::Kind kind, bool single);

    const Node* node_;
    const Operator* operator_;
    OpParts parts_;
};

}  // namespace shapeproof::core
