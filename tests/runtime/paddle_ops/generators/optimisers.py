"""Optimisers, and the scaling of a loss."""

from ..operands import by_example, filled, last_op
from . import generates

ADAM = (0.9, 0.999, 1e-8)
# An operand is like the parameter (p), a single number (s), a pair of numbers (t), or omitted (_).
OPTIMISERS = {
    "sgd_": ("psp_", (False,)),
    "momentum_": ("ppps_", (0.9, False, "", 0.0, False, 1.0)),
    "adam_": ("ppspp_ss__", (*ADAM, False, 1000, False, False, False)),
    "adamw_": ("ppspp_ss__", (*ADAM, 1.0, 0.01, True, False, 1000, False, False, False)),
    "adamax_": ("ppspps_", (*ADAM, False)),
    "adagrad_": ("ppps_", (1e-6, False)),
    "adadelta_": ("pppps_", (0.95, 1e-6, False)),
    "rmsprop_": ("ppppsp_", (1e-10, 0.9, 0.0, True, False)),
    "lamb_": ("ppsppss__", (0.01, *ADAM, False, False)),
    "nadam_": ("ppsppppp_", (*ADAM, 0.004, False)),
    "radam_": ("ppsppppp_", (*ADAM, False)),
    "asgd_": ("ppspps_", (False,)),
    "rprop_": ("pppp_tt", (False,)),
}


@generates(*OPTIMISERS)
@by_example
def optimise(p):
    roles, attributes = OPTIMISERS[p.op_name]
    shapes = {"p": p.shape(1, 2), "s": [1], "t": [2]}
    operands = [None if role == "_" else p.input(shapes[role]) for role in roles]
    p.relies_on_agreement(*operands)
    p.op(*operands, *attributes)
    return [result for result in last_op(p).results() if result.initialized()]


@generates("check_finite_and_unscale_")
@by_example
def unscale(p):
    scale = p.input([1])
    p.relies_on_agreement(scale)
    return p.op([p.input(p.shape()) for _ in range(p.integer(1, 3))], scale)


@generates("update_loss_scaling_")
@by_example
def update_loss_scaling(p):
    gradients = [p.input(p.shape()) for _ in range(p.integer(1, 3))]
    found = p.input([p.one_of(1)], "bool", filled(p.chance()))
    numbers = p.input([1]), p.input([1], "int32"), p.input([1], "int32")
    p.relies_on_agreement(*numbers)
    return p.op(gradients, found, *numbers, 10, 2, 2.0, 0.5, False)
