#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "op/registry.h"

namespace shapeproof {
struct Inference;
}

namespace shapeproof::core {

class LoadCheck;
class ModelFile;
namespace repair {
struct Toolkit;
}

/// What a dialect keeps of the file that a graph was read from, in order to write the model back.
class Source {
public:
    virtual ~Source() = default;
    /// Copies the model to `path`, whole or not at all, with the inference's types. Throws `Error`.
    virtual void write_with_shapes(const Graph& graph, const Inference& inference, const std::string& path) const = 0;
    /// The path at which a runtime can load the model. Throws `Error` with the cause if there is none, or if its
    /// weights are missing.
    [[nodiscard]] virtual std::string whole_file() const = 0;
    /// The file's bytes, with zeros for those that the reader skipped.
    [[nodiscard]] virtual std::string_view bytes_read() const = 0;
};

/// How `confirm` runs a dialect's models.
struct Runner {
    std::string_view runtime;
    /// A Python program, which speaks as docs/architecture.md describes.
    std::string_view script;
};

enum class Recognition : std::uint8_t { no, possibly, surely };

/// All that the core knows of one format and its runtime, as a table of data and functions.
///
/// Invariant: the core reaches a format only through its `Dialect`, and never asks which one that is.
/// Example: if one has the domain `toy`, the op spelled `toy.reshape` gets its rule from that dialect's `rules()`.
struct Dialect {
    std::string_view name;
    /// Ops of these domains are spelled `domain.type`.
    std::span<const std::string_view> domains;
    /// If set, its ops are spelled by their type alone, and the dialect also takes any op spelled `domain::type`.
    std::string_view default_domain;
    bool has_opsets = false;
    /// Its files hold real attributes as float32.
    bool has_single_precision_attributes = false;
    /// Its files give placeholder types to the results that nothing uses.
    bool declares_placeholders = false;
    /// What its model is called in a folder that stands for one.
    std::span<const std::string_view> file_names;

    /// From a file's first bytes. It may throw `Error` for a related format that it can't read.
    Recognition (*recognises)(std::string_view opening) = nullptr;
    /// Fills an empty graph. `path` is empty for bytes in memory. Throws `Error` with the cause alone.
    /// Returns null if the dialect writes no models.
    std::unique_ptr<Source> (*read)(ModelFile& file, const std::string& path, Graph& graph) = nullptr;
    /// Writes a graph that it read, with its edits, or one that was built from its ops: whole or not at all. What no
    /// edit touched is copied unparsed. Throws `Error`. This and the next are null if the dialect writes no models.
    void (*write)(const Graph& graph, const std::string& path) = nullptr;
    /// Fills an empty graph as `read` would from the file that `write` makes, but writes no file and copies no weights.
    /// The result can be analysed, but not written.
    void (*read_as_written)(const Graph& graph, Graph& written) = nullptr;
    const Registry& (*rules)() = nullptr;
    /// Null unless its runtime refuses to load some graphs whose kernels would run.
    const LoadCheck& (*load_check)() = nullptr;
    /// Null if its models can't be run. Otherwise `read` returns a `Source`.
    const Runner* runner = nullptr;
    /// Null if its models can't be repaired. Otherwise it writes models and has a load check.
    const repair::Toolkit& (*repair_toolkit)() = nullptr;
    /// The nodes that its runtime may mean by a name, or by a whole error message. Null if it prints no node names.
    std::vector<NodeId> (*nodes_printed_as)(const Graph& graph, std::string_view text) = nullptr;
    /// The constants that the file also lists as inputs, so that a caller may replace them. Null if there can be none.
    std::vector<ValueId> (*replaceable_constants)(const Graph& graph) = nullptr;
};

using Dialects = std::span<const Dialect* const>;

/// The op as users write it.
std::string spelling_of(const Operator& op);
/// The reverse, with no version. One of the dialects must have a default domain.
Operator operator_spelled(std::string_view text, Dialects dialects);
/// The domain that the empty one stands for.
std::string_view default_domain(Dialects dialects);
OpTraits traits_of(const Operator& op);

}  // namespace shapeproof::core
