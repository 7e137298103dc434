#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "graph/limits.h"
#include "op/tensor.h"

namespace shapeproof::core {

/// The words of a requirement. Each `{}` is filled with the next dim, as a number or an expression.
/// The text must outlive the call only; the place identifies the requirement for the mutation test.
struct Phrase {
    // NOLINTNEXTLINE(google-explicit-constructor)
    Phrase(const char* words, const char* in_file = __builtin_FILE(), int at_line = __builtin_LINE())
        : text(words), file(in_file), line(at_line) {}

    const char* text;
    const char* file;
    int line;
};

/// One node as its rule sees it. A rule reads inputs and attributes, states requirements, and sets outputs.
/// It may be run several times for one node, so it has no other effects. An output it leaves unset is unknown.
class Op {
public:
    Op(const Op&) = delete;
    Op& operator=(const Op&) = delete;

    [[nodiscard]] std::string_view type() const { return operator_->type; }
    /// The opset that the model imports for this op's domain.
    [[nodiscard]] int version() const { return operator_->version; }

    // Inputs. Reading an absent one fails the node; reading the shape of one of unknown rank gives up on it.

    [[nodiscard]] Int input_count() const { return static_cast<Int>(node_->inputs.size()); }
    [[nodiscard]] bool has_input(Int index) const;
    virtual const Tensor& input(Int index) = 0;
    const Shape& shape(Int index);
    /// Also requires the rank.
    const Shape& shape(Int index, Int rank, Phrase at = "input {} must have rank {}, but has rank {}");
    /// The contents of a small integer input. Untracked ones become symbols: data-dependent or unknown ones,
    /// by the tensor's origin. Gives up if their number isn't a constant.
    virtual Shape elements(Int index) = 0;
    /// The same for a tensor that is not itself an input, such as an item of a list.
    virtual Shape elements_of(const Tensor& tensor) = 0;
    /// Also requires that there is exactly one element.
    Dim scalar(Int index, Phrase at = "input {} must have one element, but has {}");
    /// For axes and the like. These split into cases over a few possible values, and give up on more.
    Int constant(Dim dim);
    Ints constants(const Shape& dims);
    Ints constants(Int index) { return constants(elements(index)); }

    // Attributes. Without a fallback, a missing one fails the node, as does one of another kind.

    [[nodiscard]] const Attribute* attribute(std::string_view name) const;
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
        if (!condition.is_true()) state(Statement::required, condition, phrase, {Dim(shown)...});
    }
    /// A requirement only under `--portable`: outside `condition`, the spec and the runtime disagree.
    template <class... Dims>
    void require_portable(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) state(Statement::portable, condition, phrase, {Dim(shown)...});
    }
    /// No requirement: where `condition` fails, the op runs only by accident (a dim of 1 broadcasts, a tensor is
    /// empty).
    template <class... Dims>
    void intend(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) state(Statement::intended, condition, phrase, {Dim(shown)...});
    }
    /// No requirement: a finding if `condition` can fail.
    template <class... Dims>
    void advise(Cond condition, Phrase phrase, Dims... shown) {
        if (!condition.is_true()) state(Statement::advised, condition, phrase, {Dim(shown)...});
    }
    /// Where `applies`, every element lies in `lo..hi`. That is a requirement on sizes, a data condition or an
    /// unknown, by what is known of the tensor. The phrase gets `lo`, `hi` and the offending element.
    void require_within(const Tensor& indices, Dim lo, Dim hi, Phrase phrase, Cond applies = true);
    /// A requirement on a tensor's contents that no dim expresses: a data condition or an unknown, by its origin.
    virtual void require_of_contents(const Tensor& tensor, Phrase phrase) = 0;
    /// Requires `-rank <= axis < rank` and returns it counted from the front.
    Int axis(Int axis, Int rank, Phrase at = "axis {} is out of range for rank {}");

    /// The rule is not exact where `where` holds, so the verdict is unknown unless that is refuted. The rule goes on.
    virtual void inexact(std::string_view reason, Cond where) = 0;
    /// The same, and the outputs that are not yet set are unknown.
    [[noreturn]] void give_up(std::string_view reason);
    /// Printed with the answer, such as "sizes cast to int32 fit it".
    virtual void take_for_granted(std::string_view what) = 0;
    /// Cuts an input symbol's range, where a closed form is exact only that far. Printed with the answer.
    virtual void narrow(Dim symbol, Int greatest, std::string_view reason) = 0;

    // Reasoning, from what earlier nodes required. It is cheap and incomplete: false means "not proved".

    [[nodiscard]] virtual bool proves(Cond condition) = 0;
    virtual Dim simplify(Dim dim) = 0;
    [[nodiscard]] virtual Interval bounds(Dim dim) = 0;
    /// Splits into cases: the rule runs once for each possible outcome, its requirements hold under that outcome,
    /// and the outputs are merged, whatever their ranks. Use `select` where only a dim differs.
    [[nodiscard]] virtual bool branch(Cond condition) = 0;

    // New symbols. `int_min` and `int_max` mean no bound. `lo <= hi` must hold wherever the node runs.

    /// A number that depends on tensor contents.
    virtual Dim data_dependent(Dim lo, Dim hi) = 0;
    /// A number that sizes determine but that we can't work out. Equal keys, if not empty, give the same symbol.
    virtual Dim unknown_number(std::string_view reason, Dim lo, Dim hi, std::string_view key) = 0;
    /// One of the two above, by the origin of the tensor that the number comes from.
    Dim number_from(const Tensor& tensor, Dim lo, Dim hi);
    /// An input size, for an op that declares a graph input.
    virtual Dim input_symbol(std::string_view name) = 0;
    [[nodiscard]] virtual bool is_input_symbol(Dim symbol) const = 0;
    /// Whether the symbol came from `data_dependent`.
    [[nodiscard]] virtual bool is_data_symbol(Dim symbol) const = 0;

    // Subgraphs.

    [[nodiscard]] virtual Int block_input_count(BlockId block) const = 0;
    /// The types that the file gives a block's input and output, or null.
    [[nodiscard]] virtual const DeclaredType* declared_argument(BlockId block, Int index) const = 0;
    [[nodiscard]] virtual const DeclaredType* declared_result(BlockId block, Int index) const = 0;
    /// Analyses a block, whose requirements become this node's. If one of its nodes must fail, so does this case.
    virtual List<Tensor> run(BlockId block, const List<Tensor>& arguments) = 0;
    /// The same with nothing recorded, to find a loop's invariant. Empty if the block must fail.
    virtual std::optional<List<Tensor>> try_out(BlockId block, const List<Tensor>& arguments) = 0;
    /// Returns a symbol for the trip, `0 <= trip < trips`. What is required until `end_loop` must hold on every trip
    /// (so nothing, if there is none). No output may mention the symbol: substitute it.
    virtual Dim begin_loop(Dim trips) = 0;
    virtual void end_loop() = 0;

    // Outputs. Setting one that the node doesn't have does nothing.

    [[nodiscard]] Int output_count() const { return static_cast<Int>(node_->outputs.size()); }
    [[nodiscard]] bool has_output(Int index) const;
    /// The type that the file claims for an output, or null.
    [[nodiscard]] virtual const DeclaredType* declared_output(Int index) const = 0;
    /// With all that the tensor says of its contents. Dims must be non-negative wherever the requirements hold.
    virtual void output(Int index, Tensor tensor) = 0;
    void output(Int index, Shape shape, ElementType type);
    /// With the element type of input 0.
    void output(Int index, Shape shape);

    enum class Statement : std::uint8_t { required, portable, intended, advised };
    virtual void state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) = 0;

protected:
    Op(const Node& node, const Operator& op) : node_(&node), operator_(&op) {}
    ~Op() = default;

private:
    const Attribute& attribute_of_kind(std::string_view name, Attribute::Kind kind, bool single);

    const Node* node_;
    const Operator* operator_;
};

}  // namespace shapeproof::core
