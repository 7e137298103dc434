#include <algorithm>
#include <array>

#include "rules/aten/families.h"
#include "rules/aten/layout.h"
#include "rules/shape/broadcast.h"
#include "rules/shape/checks.h"
#include "rules/shape/einsum.h"
#include "rules/shape/matmul.h"

namespace shapeproof::core::aten {
namespace {

void matmul(Op& op) { give_shape(op, 0, matmul_shape(op, shape(op, "self"), shape(op, "other"))); }

/// The two factors of a product that doesn't broadcast, with their ranks.
struct Factors {
    std::string_view op;
    const char* left;
    Int left_rank;
    const char* right;
    Int right_rank;
};

constexpr std::array<Factors, 8> plain_products{{{"mm", "self", 2, "mat2", 2},
                                                 {"bmm", "self", 3, "mat2", 3},
                                                 {"mv", "self", 2, "vec", 1},
                                                 {"dot", "self", 1, "tensor", 1},
                                                 {"addmm", "mat1", 2, "mat2", 2},
                                                 {"baddbmm", "batch1", 3, "batch2", 3},
                                                 {"addbmm", "batch1", 3, "batch2", 3},
                                                 {"addmv", "mat", 2, "vec", 1}}};

void plain_product(Op& op) {
    const Factors& factors = *std::ranges::find(plain_products, base_name(op), &Factors::op);
    const Shape a = ranked_shape(op, factors.left, factors.left_rank);
    Shape b = ranked_shape(op, factors.right, factors.right_rank);
    if (factors.op == "addmv") leave_out_empty(op, a);
    if (a.count() == 3) {
        op.require(a[0] == b[0], "the batches must agree, but are {} and {}", a[0], b[0]);
        b[0] = a[0];
    }
    const Shape dims = matmul_shape(op, a, b).from(factors.op == "addbmm" ? 1 : 0);
    if (std::string_view(factors.left) != "self") {
        const Shape added = shape(op, "self");
        if (op.real("beta", 1) == 0 && !op.proves(same_dims(added, dims)))
            op.inexact("only some kernels check a term that counts for nothing", true);
        if (op.real("beta", 1) != 0) require_broadcasts_to(op, added, dims);
    }
    give_shape(op, 0, dims);
}

void linear(Op& op) {
    const Shape weight = shape(op, "weight");
    op.require(weight.count() <= 2, "the weight must be a matrix, but has rank {}", weight.count());
    const Shape dims = matmul_shape(op, shape(op, "input"), transposed_matrix(weight));
    if (has_argument(op, "bias")) {
        const Shape bias = shape(op, "bias");
        if (bias.count() > 1 || weight.count() < 2)
            op.give_up("the rule covers only a matrix of weights and a list of biases");
        require_broadcasts_to(op, bias, dims);
    }
    give_shape(op, 0, dims);
}

void bilinear(Op& op) {
    const Shape a = shape(op, "input1");
    leave_out_empty(op, joined(a, shape(op, "weight")));
    const Shape weight = ranked_shape(op, "weight", 3);
    op.require(!a.empty(), "the inputs must not be scalars");
    const Shape batch = a.slice(0, -1);
    require_dims(op, a, joined(batch, {weight[1]}), "axis {} of the first input must be {}, but is {}");
    require_dims(op, shape(op, "input2"), joined(batch, {weight[2]}),
                 "axis {} of the second input must be {}, but is {}");
    if (has_argument(op, "bias") && !op.branch(same_dims(shape(op, "bias"), {weight[0]})))
        op.give_up("the bias is not a list with an entry for each output");
    give_shape(op, 0, joined(batch, {weight[0]}));
}

void outer(Op& op) {
    const Dim rows = ranked_shape(op, "self", 1)[0];
    give_shape(op, 0, {rows, ranked_shape(op, "vec2", 1)[0]}, row_major_if_all_are(all_operands(op)));
}

void einsum(Op& op) {
    List<Shape> operands;
    for (const Tensor& operand : tensors(op, "tensors")) operands.push_back(operand.shape());
    give_shape(op, 0, einsum_shape(op, op.text("equation"), operands), unknown_layout());
}

void tensordot(Op& op) {
    const Shape a = shape(op, "self");
    const Shape b = shape(op, "other");
    const Ints of_a = distinct_axes(op, fixed_list(op, "dims_self"), a.count());
    const Ints of_b = distinct_axes(op, fixed_list(op, "dims_other"), b.count());
    op.require(of_a.size() == of_b.size(), "there are {} axes to contract with {}", of_a.count(), of_b.count());
    for (Int i = 0; i < of_a.count(); ++i) static_cast<void>(broadcast(op, a[of_a[i]], b[of_b[i]], of_a[i]));
    const auto others = [](const Shape& dims, const Ints& contracted) {
        Ints axes = all_axes(dims.count());
        std::erase_if(axes, [&](Int axis) { return std::ranges::count(contracted, axis) != 0; });
        return at_axes(dims, axes);
    };
    give_shape(op, 0, joined(others(a, of_a), others(b, of_b)));
}

void cdist(Op& op) {
    const Shape a = shape(op, "x1");
    const Shape b = shape(op, "x2");
    op.require(a.count() >= 2 && b.count() >= 2, "the inputs must hold matrices, but have ranks {} and {}", a.count(),
               b.count());
    give_shape(op, 0, matmul_shape(op, a, transposed_matrix(b)));
}

void pdist(Op& op) {
    const Dim rows = ranked_shape(op, "self", 2)[0];
    op.inexact("the kernel takes only a row-major input", base_name(op) != "pdist" && op.input(0).layout != nullptr);
    give_shape(op, 0, {floor_div(rows * (rows - 1), 2)});
}

void cosine_similarity(Op& op) {
    Shape dims = broadcast(op, shape(op, "x1"), shape(op, "x2"));
    const Int axis = axis_argument(op, "dim", dims.count(), 1);
    if (!dims.empty()) dims.erase_at(axis);
    give_shape(op, 0, std::move(dims));
}

}  // namespace

void register_products(Ops& ops) {
    ops.add("matmul linalg_matmul", matmul).pure();
    for (const Factors& factors : plain_products) ops.add(factors.op, plain_product).pure();
    ops.add("linear", linear).pure();
    ops.add("bilinear", bilinear).pure();
    ops.add("outer", outer).pure();
    ops.add("einsum", einsum).pure();
    ops.add("tensordot", tensordot).pure();
    ops.add("cdist _cdist_forward", cdist).pure();
    ops.add("pdist _pdist_forward", pdist).pure();
    ops.add("cosine_similarity", cosine_similarity).pure();
}

}  // namespace shapeproof::core::aten
