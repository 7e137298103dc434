#include "dialects/onnx/exported_ranges.h"

#include <algorithm>

#include "dialects/onnx/wire.h"
#include "dim/syntax/term.h"
#include "graph/build.h"
#include "support/text.h"

namespace shapeproof::core::onnx_format {
namespace {

constexpr std::string_view ranges_key = "pkg.torch.export.ExportedProgram.range_constraints";

/// The symbol of a dim that is derived from it, such as `4*k` or `2*k - 1`. Empty for any other text.
std::string_view root_of_derived(std::string_view dim) {
    std::string_view root = dim;
    if (const std::size_t times = root.find('*'); times != std::string_view::npos) {
        if (support::integer_in(root.substr(0, times)).value_or(0) < 1) return {};
        root.remove_prefix(times + 1);
    }
    if (const std::size_t sign = std::min(root.find(" + "), root.find(" - ")); sign != std::string_view::npos) {
        if (support::integer_in(root.substr(sign + 3)).value_or(0) < 1) return {};
        root = root.substr(0, sign);
    }
    return root != dim && is_identifier(root) && dim[0] != '0' ? root : std::string_view();
}

/// From `{s77: VR[2, int_oo], 4*s3: VR[8, 64], s3: VR[2, 16]}`, without the sizes that depend on data.
std::vector<DeclaredRange> ranges_in(std::string_view text) {
    std::vector<DeclaredRange> ranges;
    const auto take_until = [&](std::string_view end) {
        const std::string_view taken = text.substr(0, text.find(end));
        text.remove_prefix(std::min(taken.size() + end.size(), text.size()));
        return taken;
    };
    for (take_until("{"); text.find(": VR[") != std::string_view::npos; take_until(", ")) {
        const std::string_view size = take_until(": VR[");
        const Int least = support::integer_in(take_until(", ")).value_or(0);
        const Int greatest = support::integer_in(take_until("]")).value_or(int_max);
        if (!size.starts_with('u') && least <= greatest) ranges.push_back({size, {least, greatest}});
    }
    return ranges;
}

/// The exporter renames the dims as the user asked, but not the ranges. Those come in the order in which the inputs
/// first have them, and then come the symbols that occur only in derived dims.
void name_as_the_inputs_do(std::vector<DeclaredRange>& ranges, const std::vector<std::string_view>& dims) {
    if (ranges.size() < dims.size()) return;
    std::map<std::string_view, std::string_view> names;
    for (std::size_t i = 0; i < dims.size(); ++i) {
        const std::string_view root = root_of_derived(ranges[i].symbol);
        const bool is_kept = std::ranges::count(ranges, dims[i], &DeclaredRange::symbol) != 0;
        if (is_kept && ranges[i].symbol != dims[i]) return;
        names.emplace(ranges[i].symbol, dims[i]);
        if (!root.empty() && !root_of_derived(dims[i]).empty()) names.emplace(root, root_of_derived(dims[i]));
    }
    const auto is_named = [&](const DeclaredRange& range) { return names.contains(range.symbol); };
    if (!std::ranges::all_of(ranges, is_named)) return;
    for (DeclaredRange& range : ranges) range.symbol = names[range.symbol];
}

}  // namespace

void read_exported_sizes(std::string_view model, const std::vector<std::string_view>& metadata, Graph& graph) {
    std::optional<std::string_view> listed;
    for (const std::string_view entry : metadata) {
        if (bytes_of(entry, entry_field::key) == ranges_key) listed = bytes_of(entry, entry_field::value);
    }
    if (!listed && bytes_of(model, model_field::producer) != "pytorch") return;
    constexpr std::size_t most_ranges = 1024;
    std::vector<std::string_view> names;
    for (const ValueId input : graph.blocks[0].inputs) {
        const DeclaredType*& declared = graph.values[input].declared;
        if (declared == nullptr) continue;
        std::vector<DeclaredDim> dims(declared->dims.begin(), declared->dims.end());
        for (DeclaredDim& dim : dims) {
            if (!root_of_derived(dim.name).empty()) dim.size = built_dim;
            const bool is_new = names.size() < most_ranges && std::ranges::count(names, dim.name) == 0;
            if (!dim.name.empty() && is_new) names.push_back(dim.name);
        }
        DeclaredType with_expressions = *declared;
        with_expressions.dims = keep_all(graph, dims);
        declared = keep_one(graph, with_expressions);
    }
    graph.ranges = ranges_in(listed.value_or(""));
    graph.ranges.resize(std::min(graph.ranges.size(), most_ranges));
    name_as_the_inputs_do(graph.ranges, names);
    std::erase_if(graph.ranges, [](const DeclaredRange& range) { return !is_identifier(range.symbol); });
}

}  // namespace shapeproof::core::onnx_format
