#include "dialects/aten/reader.h"

#include <algorithm>
#include <numeric>

#include "dialects/aten/blocks.h"
#include "dialects/aten/gates.h"
#include "dialects/aten/weights.h"
#include "support/in_context.h"

namespace shapeproof::core::aten {
namespace {

constexpr Int schema_version = 8;

/// Where an archive has its parts. PyTorch 2.7 and earlier used other names.
struct ArchiveForm {
    const char* program;
    const char* examples;
};

ArchiveForm form_of(const Archive& archive) {
    for (const ArchiveForm form : {ArchiveForm{"models/model.json", "data/sample_inputs/model.pt"},
                                   ArchiveForm{"serialized_exported_program.json", "serialized_example_inputs.pt"}}) {
        if (archive.size_of(form.program)) return form;
    }
    const auto has = [&](std::string_view start) {
        return std::ranges::any_of(archive.entries(),
                                   [&](const auto& entry) { return entry.first.starts_with(start); });
    };
    if (has("models/")) throw Error("the archive has no program named \"model\", which torch.export.load looks for");
    if (has("data/aotinductor/"))
        throw Error("this is a package of AOTInductor, which holds compiled code but no graph; use torch.export.save");
    if (has("code/")) throw Error("this is a TorchScript archive, which shapeproof doesn't read; use torch.export");
    throw Error("this is a zip archive or a PyTorch checkpoint, not a model's graph; unpack or export it");
}

/// The axes from the outermost in memory to the innermost.
std::vector<Int> order_in_memory(const std::vector<Int>& strides) {
    std::vector<Int> order(strides.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](Int axis) { return strides[static_cast<std::size_t>(axis)]; });
    return order;
}

bool is_row_major(const std::vector<Int>& sizes, const std::vector<Int>& strides) {
    Wide expected = 1;
    for (std::size_t axis = sizes.size(); axis-- > 0; expected *= std::max<Int>(sizes[axis], 1)) {
        if (strides[axis] != expected) return false;
    }
    return true;
}

class ProgramReader {
public:
    ProgramReader(Archive& archive, const Json& program, Graph& graph)
        : program_(program),
          module_(member(program, "graph_module")),
          source_(member(module_, "graph")),
          graph_(graph),
          types_(graph),
          stored_(archive, graph),
          top_(graph, types_, source_, 0) {}

    void read(bool has_examples) {
        const Json& signature = member(module_, "signature");
        const std::span<const Json> inputs = list_at(source_, "inputs");
        const std::span<const Json> input_specs = list_at(signature, "input_specs");
        if (inputs.size() != input_specs.size()) throw Error("the signature must describe each of the graph's inputs");
        // The user's inputs first, so that a list of the values starts by showing what each symbol stands for.
        for (const bool of_user : {true, false}) {
            for (std::size_t i = 0; i < inputs.size(); ++i) {
                support::in_context("input " + std::to_string(i + 1), [&] {
                    const Choice role = choice_in(input_specs[i], "its role");
                    if (of_user != (role.tag == "user_input" || role.tag == "constant_input")) return;
                    of_user ? read_user_input(inputs[i]) : read_stored(inputs[i], role);
                });
            }
        }
        add_gates(program_, user_inputs_, has_examples, graph_);
        top_.read_nodes();

        const std::span<const Json> outputs = list_at(source_, "outputs");
        const std::span<const Json> output_specs = list_at(signature, "output_specs");
        if (outputs.size() != output_specs.size())
            throw Error("the signature must describe each of the graph's outputs");
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const std::string_view role = choice_in(output_specs[i], "an output's role").tag;
            const ValueId value = top_.use(outputs[i]);
            if (value != absent && (role == "user_output" || role == "loss_output"))
                graph_.blocks[0].outputs.push_back(value);
        }
    }

private:
    void read_stored(const Json& argument, const Choice& spec) {
        const auto& [role, details] = spec;
        const ValueId value = top_.define(argument);
        if (find(argument, "as_tensor") == nullptr || role == "token") return;
        const Json* name = find(details, role == "buffer" ? "buffer_name" : "tensor_constant_name");
        graph_.values[value].constant =
            stored_.literal(declared(value), name != nullptr ? as_text(*name, "its name") : "");
        keep_strides(value, true);
    }

    void read_user_input(const Json& argument) {
        const ValueId value = top_.define(argument);
        const bool is_tensor = find(argument, "as_tensor") != nullptr;
        UserInput& input = user_inputs_.emplace_back(UserInput{value, !is_tensor});
        if (const Json* constant = find(argument, "as_int")) input.constant = as_integer(*constant, "its value");
        if (value == absent) return;
        graph_.blocks[0].inputs.push_back(value);
        if (is_tensor) {
            input.sizes.assign(declared(value).dims.begin(), declared(value).dims.end());
            return keep_strides(value, false);
        }
        const Json* numbers = find(source_, "sym_int_values");
        const Json* number = numbers != nullptr ? find(*numbers, graph_.values[value].name) : nullptr;
        const DeclaredDim size = number != nullptr ? types_.dim(*number) : DeclaredDim{};
        if (size.size != -1 || size.name.empty()) return;
        NodeDraft draft(graph_, "pt2", "number");
        draft.add_operand("self", value);
        draft.add_text("symbol", size.name);
        input.value = top_.replace(value, ".value");
        input.sizes = {size};
        draft.finish(0, graph_.values[input.value].name, {}, {input.value});
    }

    [[nodiscard]] const DeclaredType& declared(ValueId value) const {
        if (graph_.values[value].declared == nullptr) throw Error("it has no entry in \"tensor_values\"");
        return *graph_.values[value].declared;
    }

    /// A stored tensor has the file's strides, and an input is taken to have its axes in the example's order.
    void keep_strides(ValueId value, bool is_stored) {
        const Json& meta = member(member(source_, "tensor_values"), graph_.values[value].name);
        const std::vector<Int> sizes = example_values(meta, "sizes");
        const std::vector<Int> strides = example_values(meta, "strides");
        if (strides.size() != sizes.size() || is_row_major(sizes, strides)) return;
        const std::vector<Int> order = order_in_memory(strides);
        if (!is_stored && (std::ranges::is_sorted(order) || std::ranges::count(strides, 0) != 0)) return;
        NodeDraft draft(graph_, "pt2", "strided");
        draft.add_operand("self", value);
        draft.add_integers(is_stored ? "strides" : "order", is_stored ? strides : order);
        const ValueId laid_out = top_.replace(value, ".strided");
        draft.finish(0, graph_.values[laid_out].name, {}, {laid_out});
    }

    const Json& program_;
    const Json& module_;
    const Json& source_;
    Graph& graph_;
    TypeReader types_;
    StoredTensors stored_;
    BlockReader top_;
    std::vector<UserInput> user_inputs_;
};

}  // namespace

void read_program(Archive& archive, Graph& graph) {
    const ArchiveForm form = form_of(archive);
    const Json program = read_json(archive, form.program);
    const Int version = as_integer(member(member(program, "schema_version"), "major"), "the schema's version");
    if (version != schema_version) {
        throw Error("the program has version " + std::to_string(version) +
                    " of PyTorch's schema, but shapeproof reads " + std::to_string(schema_version) +
                    "; export it again with PyTorch 2.9 or later");
    }
    ProgramReader(archive, program, graph).read(archive.size_of(form.examples).value_or(0) > 0);
}

}  // namespace shapeproof::core::aten
