#include "rules/onnx/flow/declarations.h"

#include <algorithm>

namespace shapeproof::core::onnx {
namespace {

constexpr std::string_view doubt = "a subgraph declares another shape than it gets, which the runtime may refuse";

bool has_shape(const DeclaredType* declared) {
    return declared != nullptr && declared->kind == ValueKind::tensor && declared->ranked;
}

bool is_static(const DeclaredType* declared) {
    return has_shape(declared) && std::all_of(declared->dims.begin(), declared->dims.end(),
                                              [](const DeclaredDim& dim) { return dim.size >= 0; });
}

/// The actual shape with the declared constants put in. Just those, if the ranks differ.
Shape as_declared(const DeclaredType& declared, const Shape& actual) {
    Shape dims;
    for (const DeclaredDim& dim : declared.dims) {
        dims.push_back(dim.size < 0 && declared.dims.size() == actual.size() ? actual[dims.count()] : dim.size);
    }
    return dims;
}

void require_declared(Op& op, const DeclaredType& declared, Int index, const Tensor& result) {
    const Cond agrees = same_dims(result.shape(), as_declared(declared, result.dims));
    if (agrees.is_false()) return op.inexact(doubt, true);
    op.require(agrees, "result {} of the subgraph must have the shape that the file declares for it", index);
}

}  // namespace

void require_declared_branch_result(Op& op, BlockId branch, Int index, const Tensor& result) {
    const DeclaredType* declared = op.flow().declared_result(branch, index);
    if (!has_shape(declared)) return;
    if (is_static(declared)) return require_declared(op, *declared, index, result);
    if (!result.ranked || result.dims.size() != declared->dims.size()) return;
    const Shape dims = as_declared(*declared, result.dims);
    if (std::all_of(dims.begin(), dims.end(), [](Dim dim) { return dim.is_constant(); })) {
        op.inexact(doubt, !same_dims(result.dims, dims));
    }
}

void require_declared_scan_result(Op& op, BlockId body, Int index, const Tensor& result) {
    const DeclaredType* declared = op.flow().declared_result(body, index);
    if (has_shape(declared)) require_declared(op, *declared, index, result);
}

void check_declared_scan_argument(Op& op, BlockId body, Int index, const Shape& argument) {
    const DeclaredType* declared = op.flow().declared_argument(body, index);
    if (!has_shape(declared)) return;
    const Cond agrees = same_dims(argument, as_declared(*declared, argument));
    bool results_are_static = true;
    for (Int i = 0; i < op.output_count(); ++i) results_are_static &= is_static(op.flow().declared_result(body, i));
    if (agrees.is_false() || !results_are_static) op.inexact(doubt, !agrees);
}

}  // namespace shapeproof::core::onnx
