#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dim/interval.h"
#include "graph/element_type.h"

// The format-neutral graph, in static single assignment form with nested blocks for subgraphs. Values, nodes and blocks
// refer to each other by index.
//
// Invariant: a value has one producer at most, and a block's nodes are in topological order. Every view and span points
// into memory that the `Graph` keeps alive.
// Example: an If is one node with two attributes of the kind `block`, whose nodes use outer values directly.
namespace shapeproof::core {

using ValueId = std::uint32_t;
using NodeId = std::uint32_t;
using BlockId = std::uint32_t;
/// An omitted optional operand or result, or the producer of a value that no node makes.
inline constexpr std::uint32_t absent = UINT32_MAX;

enum class ValueKind : std::uint8_t { tensor, sequence, optional, map, other };

/// A constant tensor. Its contents are here only where they can matter to shapes (see limits.h).
struct Literal {
    ElementType type = ElementType::unknown;
    bool has_contents = false;
    /// Contents small enough to matter, but not to be had (absent external data).
    bool contents_missing = false;
    /// Where the file has its data. Runtimes differ in when they can read which.
    enum class Storage : std::uint8_t { inside, external, nowhere } storage = Storage::inside;
    /// It was added without contents, and is written as zeros.
    bool is_placeholder = false;
    std::span<const Int> dims;
    std::span<const Int> integers;  // booleans too
    std::span<const double> reals;
    /// All of its data, little-endian, if it came from no file and is too large for `integers` or `reals`.
    std::string_view bytes;
};

/// A size if `size` is not negative, else a name or an expression, else (no name) an unnamed dynamic dim.
struct DeclaredDim {
    Int size = -1;
    std::string_view name;
    /// What the file has in place of a name, such as `?`. A runtime may take that for a name all the same.
    const char* placeholder = nullptr;

    [[nodiscard]] std::string_view spelling() const { return placeholder != nullptr ? placeholder : name; }
};

/// A type as the file states it: a fact on a graph input, a claim anywhere else.
struct DeclaredType {
    ValueKind kind = ValueKind::tensor;
    ElementType type = ElementType::unknown;
    bool ranked = false;
    std::span<const DeclaredDim> dims;
    /// The item type of a sequence or optional.
    const DeclaredType* item = nullptr;
    /// Of a map, whose values have `type`.
    ElementType key = ElementType::unknown;
};

/// The sizes that a file says an input symbol is meant for.
struct DeclaredRange {
    std::string_view symbol;
    Interval values;
    /// It is the symbol's range unless the user gives one. Otherwise it is only reported.
    bool is_default = false;
};

struct Attribute {
    /// A single integer, real or string is a list of one. A boolean is an integer.
    enum class Kind : std::uint8_t { integers, reals, strings, literal, block, type };

    std::string_view name;
    Kind kind = Kind::integers;
    /// The format's own number for the kind that the file states, which tells a single value from a list. Else 0.
    std::uint8_t stated_kind = 0;
    /// For one that states no kind: it is a list, even if it has one item.
    bool is_list = false;
    std::uint32_t count = 0;
    /// `count` of Int, double or string_view; or one Literal, BlockId or DeclaredType.
    const void* data = nullptr;

    template <class T>
    [[nodiscard]] std::span<const T> as() const {
        return {static_cast<const T*>(data), count};
    }
};

struct Dialect;
class Editor;
class Source;

struct Operator {
    /// Within the dialect, and never empty.
    std::string_view domain;
    std::string_view type;
    int version = 0;
    const Dialect* dialect = nullptr;
};

struct Node {
    /// May be empty or repeated: `Graph::label` gives the name to show.
    std::string_view name;
    /// The exporter's module path or source line, where the file has one.
    std::string_view source;
    std::uint32_t op = 0;  // in Graph::operators
    std::span<const ValueId> inputs;
    std::span<const ValueId> outputs;
    std::span<const Attribute> attributes;
};

struct Value {
    std::string_view name;
    NodeId producer = absent;
    BlockId block = 0;
    const Literal* constant = nullptr;
    const DeclaredType* declared = nullptr;
};

/// The top-level graph or a subgraph. It uses the values of enclosing blocks directly.
struct Block {
    /// Without the initializers that a file also lists as inputs.
    std::vector<ValueId> inputs;
    std::vector<ValueId> outputs;
    /// Each node comes after those whose results it or its subgraphs use; otherwise in the file's order.
    std::vector<NodeId> nodes;
};

class Graph {
public:
    Graph();
    Graph(const Graph&) = delete;
    Graph& operator=(const Graph&) = delete;
    ~Graph();

    std::string name;  // the file's, for messages
    /// These two are null for a graph that was not read from a file.
    const Dialect* dialect = nullptr;
    std::shared_ptr<const Source> source;
    /// The version of each domain that the file imports, which ops that are added get too.
    std::map<std::string, int, std::less<>> opsets;
    /// The version of its format that an edit has given it.
    std::optional<Int> format_version;
    std::vector<Operator> operators;
    /// A node that an edit removed stays here, empty and in no block. A value stays with the block `absent`.
    std::vector<Node> nodes;
    std::vector<Value> values;
    std::vector<Block> blocks;  // the first is the top level, and always exists
    /// What users call each top-level input and output, where that is not the value's name. Else empty.
    std::vector<std::string_view> input_names;
    std::vector<std::string_view> output_names;
    std::vector<DeclaredRange> ranges;

    /// The node's name if it has one, else one made from its op and first result.
    [[nodiscard]] std::string label(NodeId node) const;
    /// The index in `operators`, added if new.
    std::uint32_t operator_index(const Operator& op);

    /// The one way to change a graph once it is read. The first call indexes the graph.
    Editor& edit();
    /// Null until `edit` is called.
    [[nodiscard]] const Editor* editor() const { return editor_.get(); }
    /// Makes an empty graph a copy with the same ids, which is edited on its own.
    void copy_from(const Graph& other);

    /// Copies into memory that lives as long as the graph. For trivially destructible types.
    template <class T>
    std::span<const T> keep(std::span<const T> items) {
        return {static_cast<const T*>(keep_bytes(items.data(), items.size_bytes())), items.size()};
    }
    std::string_view keep(std::string_view text);
    void keep_alive(std::shared_ptr<const void> owner);

private:
    const void* keep_bytes(const void* data, std::size_t size);

    struct Storage;
    std::shared_ptr<Storage> storage_;
    std::unique_ptr<Editor> editor_;
};

/// It grows with every edit and every rollback.
std::size_t revision_of(const Graph& graph);
/// Whether edits are in force that its source file, if it has one, lacks.
bool is_changed(const Graph& graph);
/// Whether those do more than add to its end.
bool is_rewritten(const Graph& graph);

/// What users call a top-level input or output.
std::string_view input_name(const Graph& graph, std::size_t index);
std::string_view output_name(const Graph& graph, std::size_t index);
/// The input or output that has this among `input_names` or `output_names`; else `absent`.
ValueId value_known_as(const Graph& graph, std::string_view name);

}  // namespace shapeproof::core
