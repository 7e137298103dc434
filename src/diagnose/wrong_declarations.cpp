// Findings on the shapes that a file declares for outputs and intermediate values.

#include <algorithm>
#include <bitset>
#include <climits>
#include <set>
#include <unordered_set>

#include "diagnose/findings.h"
#include "dim/identity.h"
#include "dim/syntax/lower.h"
#include "graph/build.h"
#include "graph/name_map.h"
#include "op/dialect.h"

namespace shapeproof::core {
namespace {

class DeclarationCheck final : private NameResolver {
public:
    DeclarationCheck(Oracle& oracle, Quota& quota, bool decided)
        : oracle_(oracle), graph_(oracle.graph()), engine_(oracle.engine()), quota_(quota), decided_(decided) {}

    std::vector<WrongDeclaration> run() {
        if (!read_inputs()) return {};
        // The outputs first, as callers rely on those.
        const std::vector<ValueId>& outputs = graph_.blocks[0].outputs;
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            if (outputs[i] == absent) continue;
            check(outputs[i], graph_.output_names.empty() ? graph_.values[outputs[i]].name : graph_.output_names[i],
                  true);
        }
        for (ValueId id = 0; id < graph_.values.size(); ++id) {
            const DeclaredType* declared = graph_.values[id].declared;
            if (declared != nullptr && declared->ranked && !is_plainly_true(id))
                check(id, graph_.values[id].name, false);
        }
        return std::move(found_);
    }

private:
    /// False where the user has replaced a shape that the other declarations were made for.
    bool read_inputs() {
        for (const ValueId input : graph_.blocks[0].inputs) {
            const DeclaredType* declared = graph_.values[input].declared;
            const Tensor& tensor = engine_.stored(input).tensor;
            if (declared == nullptr || !declared->ranked || tensor.kind != ValueKind::tensor) continue;
            if (declared->dims.size() != tensor.dims.size()) return false;
            for (Int axis = 0; axis < tensor.dims.count(); ++axis) {
                const DeclaredDim& dim = declared->dims[static_cast<std::size_t>(axis)];
                if (dim.size >= 0 && !tensor.dims[axis].is(dim.size)) return false;
                if (dim.size >= 0 || dim.name.empty()) continue;
                initials_.set(static_cast<unsigned char>(dim.name[0]));
                if (!named_.try_emplace(dim.name, tensor.dims[axis]).first->second.is(tensor.dims[axis])) return false;
            }
        }
        if (engine_.symbols().has_given_any()) read_expressions();
        return true;
    }

    /// A name such as `a + b` claims that sum, whatever size the user has given the input dim of that name.
    void read_expressions() {
        for (auto& [name, size] : named_) size = expression_claimed(name).value_or(size);
    }

    Dim symbol(const std::string& name) override {
        if (const auto found = named_.find(name); found != named_.end()) return found->second;
        const std::optional<Dim> found = engine_.symbols().find(name);
        if (!found || !summary_of(*found).inputs_only()) throw_undecided("the name is no input's size");
        return *found;
    }
    Shape shape(const std::string& /*value*/) override { throw_undecided("a claim can't refer to a shape"); }

    std::optional<Dim> expression_claimed(std::string_view text) {
        const auto [entry, is_new] = expressions_.try_emplace(text);
        if (!is_new) return entry->second;
        try {
            if (const TermPtr term = parse(text); !is_condition(*term)) entry->second = lower_dim(*term, *this).value;
        } catch (const SyntaxError&) {
            return std::nullopt;
        } catch (const Undecided&) {
            return std::nullopt;
        }
        return entry->second;
    }

    std::optional<Dim> claim_of(const DeclaredDim& dim) {
        if (dim.size >= 0) return Dim(dim.size);
        if (dim.size == built_dim) return expression_claimed(dim.name);
        if (dim.name.empty() || !initials_[static_cast<unsigned char>(dim.name[0])]) return std::nullopt;
        const auto found = named_.find(dim.name);
        return found != named_.end() ? std::optional(found->second) : std::nullopt;
    }

    /// By the handles alone, which settles nearly all.
    bool is_plainly_true(ValueId id) {
        const std::span<const DeclaredDim> declared = graph_.values[id].declared->dims;
        const Shape& dims = engine_.value(id).tensor.dims;
        return std::equal(
            declared.begin(), declared.end(), dims.begin(), dims.end(), [&](const DeclaredDim& written, Dim actual) {
                return written.size >= 0 ? actual.is(written.size) : claim_of(written).value_or(actual).is(actual);
            });
    }

    void check(ValueId id, std::string_view name, bool is_output) {
        const Value& value = graph_.values[id];
        const DeclaredType* declared = value.declared;
        if (declared == nullptr || value.block != 0 || value.producer == absent || !declared->ranked ||
            declared->kind != ValueKind::tensor || found_.size() >= most_findings_of_a_kind)
            return;
        const Tensor& tensor = engine_.stored(id).tensor;
        if (tensor.kind != ValueKind::tensor || !tensor.ranked) return;
        if (declared->dims.size() != tensor.dims.size()) {
            if (!matters(id)) return;
            return report({id, name});
        }
        for (Int axis = 0; axis < tensor.dims.count(); ++axis) {
            const DeclaredDim& written = declared->dims[static_cast<std::size_t>(axis)];
            const std::optional<Dim> claim = claim_of(written);
            const Dim actual = tensor.dims[axis];
            if (!claim || claim->is(actual) || !matters(id)) continue;
            // Later values repeat the mistake of the first.
            const bool is_new = asked_[*claim].insert(actual).second;
            if (!is_new && !is_output) continue;
            std::optional<Point> example;
            if (decided_ && summary_of(actual).inputs_only()) {
                if (Solution run = oracle_.example(*claim != actual, quota_); run.found())
                    example = std::move(run.point);
            }
            if (!example && !engine_.facts().simplify(*claim == actual).is_false()) continue;
            return report({id, name, axis, std::move(example)});
        }
    }

    /// False for a placeholder's declaration.
    bool matters(ValueId id) {
        const Node& producer = graph_.nodes[graph_.values[id].producer];
        if (!graph_.operators[producer.op].dialect->declares_placeholders) return true;
        if (used_.empty()) {
            used_.resize(graph_.values.size());
            const auto mark = [&](std::span<const ValueId> values) {
                for (const ValueId value : values) {
                    if (value != absent) used_[value] = 1;
                }
            };
            for (const Node& node : graph_.nodes) mark(node.inputs);
            for (const Block& block : graph_.blocks) mark(block.outputs);
        }
        return used_[id] != 0;
    }

    void report(WrongDeclaration wrong) {
        if (reported_.insert(wrong.value).second) found_.push_back(std::move(wrong));
    }

    Oracle& oracle_;
    const Graph& graph_;
    Engine& engine_;
    Quota& quota_;
    bool decided_;
    /// The names that the inputs give their dims. Any other name is a label, and claims nothing.
    NameMap<Dim> named_;
    NameMap<std::optional<Dim>> expressions_;
    /// Their first bytes, which rule out most labels without a hash.
    std::bitset<UCHAR_MAX + 1> initials_;
    /// The dims that each claim has been compared with.
    DimMap<std::unordered_set<Dim, ByHandle, ByHandle>> asked_;
    std::set<ValueId> reported_;
    std::vector<char> used_;
    std::vector<WrongDeclaration> found_;
};

}  // namespace

std::vector<WrongDeclaration> wrong_declarations(Oracle& oracle, Quota& quota, bool decided) {
    return DeclarationCheck(oracle, quota, decided).run();
}

}  // namespace shapeproof::core
