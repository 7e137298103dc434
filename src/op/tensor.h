#pragma once

#include <memory>
#include <optional>

#include "dim/boxed.h"
#include "dim/dim.h"
#include "graph/graph.h"
#include "op/real.h"

namespace shapeproof::core {

/// What a tensor's untracked contents depend on. It decides whether a requirement on them is a data
/// condition (`data`) or makes the verdict unknown (`sizes`).
enum class Origin : std::uint8_t {
    inherited,  // on a rule's output: `data` if that of any input is, else `sizes`
    sizes,      // input sizes and constants alone
    data,       // the contents of graph inputs or weights, or chance
};

/// Bounds on all elements of a tensor. They say nothing where it is empty. For floats they are integer bounds.
struct ElementBounds {
    Dim least;
    Dim greatest;
    /// Both bounds are elements.
    bool attained = false;
    /// Where `affine`, the element at an index is `first + sum(steps[axis] * index[axis])`.
    bool affine = false;
    Dim first = 0;
    Shape steps = {};
    /// Empty, or the bounds of each position on the last axis, attained like the others. For index tuples.
    Shape column_least = {};
    Shape column_greatest = {};
};

/// Sizes that add up to `total`, all but the last being `chunk`.
struct Cut {
    Dim chunk;
    Dim total;
};

/// How an elementwise op made a tensor. Only rules/values/derivation.cpp looks inside.
struct DerivedStep;

/// What is known of one value's contents besides its elements and bounds.
struct Derivation {
    std::shared_ptr<const DerivedStep> step;
    /// How many elements are not 0, once a node has counted them.
    std::optional<Dim> nonzeros;
    /// Empty, or the integer bounds at each position on the last axis, for a tensor that has them only at some.
    std::vector<std::optional<Interval>> columns;
};

/// A value's kind, element type and shape.
struct TensorType {
    ValueKind kind = ValueKind::tensor;
    ElementType type = ElementType::unknown;
    bool ranked = false;
    Shape dims;
};

/// What is known of a tensor's contents.
struct TrackedValues {
    Origin origin = Origin::inherited;
    /// Row-major contents of a small integer or boolean (0 or 1) tensor of constant shape.
    std::optional<Shape> elements;
    /// The same for a small float tensor.
    std::optional<List<Real>> reals;
    Boxed<ElementBounds> bounds;
    /// It holds only for this very value, so whatever changes or merges tensors drops it.
    std::shared_ptr<const Derivation> derivation;
};

/// Where a tensor's elements lie in memory, for the dialects whose ops mind that.
struct MemoryLayout {
    /// The strides that it may have: the usual ones, and then any others. They say nothing of an axis of 1.
    /// Empty where nothing is known.
    List<Shape> strides;
    /// The usual strides are certain where this doesn't hold.
    Cond doubt = false;
};

struct Tensor;

/// What is known of a sequence or an optional.
struct SequenceItems {
    /// The item count; 0 or 1 for an optional.
    Dim length;
    /// Each item; or, where `uniform`, one tensor that describes them all (always so for an optional).
    List<Tensor> items;
    bool uniform = false;
    /// Where `uniform`: two items are known to differ in shape. Whatever replaces or removes items must clear it.
    bool surely_varies = false;
    /// Where `uniform`: a bit for each axis on which items may differ. The item's dim there means nothing.
    std::uint64_t varying_axes = 0;
    /// Where the items were cut from one tensor along the one varying axis. Whatever changes or merges sequences drops
    /// it.
    Boxed<Cut> cut;
};

/// What is known about a value in every run that reaches it. The default knows nothing.
struct Tensor : TensorType, TrackedValues, SequenceItems {
    /// Null for row-major order. Its dims are not simplified by later facts.
    std::shared_ptr<const MemoryLayout> layout;

    Tensor() = default;
    Tensor(ElementType element_type, Shape shape)
        : TensorType{ValueKind::tensor, element_type, true, std::move(shape)} {}

    /// Throws `Undecided` where the rank is unknown.
    [[nodiscard]] const Shape& shape() const;
    [[nodiscard]] Int rank() const { return shape().count(); }
    /// The same kind, type and shape, with nothing known of the contents.
    [[nodiscard]] Tensor without_contents() const;
};

Tensor tensor_of(const Literal& literal);
/// A tensor with tracked elements; a list unless a shape is given.
Tensor integer_tensor(ElementType type, Shape elements);
Tensor integer_tensor(ElementType type, Shape shape, Shape elements);
/// The tensor's bounds, worked out from its elements where it has those.
std::optional<ElementBounds> element_bounds_of(const Tensor& tensor);

}  // namespace shapeproof::core
