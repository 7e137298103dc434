"""BeamSearch, GreedySearch, Sampling and WhisperBeamSearch, around tiny networks that never choose the end token."""

import numpy as np
import onnx

from ..builder import value_info
from ..catalog import generator
from ..operands import MICROSOFT, exactly, optional, shaped
from ..sizes import as_size

VOCABULARY = 4
END = {"eos_token_id": 0, "pad_token_id": 0}
CONSTANTS = """
    scores = Constant <value = float[4, 4] {-99, 1, 2, 3, -99, 3, 1, 2, -99, 2, 3, 1, -99, 1, 3, 2}> ()
    one = Constant <value = int64[1] {1}> ()
    zero = Constant <value = int64[1] {0}> ()
"""
LOGITS = f"float[b, s, {VOCABULARY}] logits"


def caches(prefix, *kinds):
    return ", ".join(f"float[b, 1, ?, 4] {prefix}_{part}_{kind}_0" for kind in kinds for part in ("key", "value"))


def network(inputs, outputs, nodes):
    graph = onnx.parser.parse_graph(f"network ({inputs}) => ({outputs}) {{ {CONSTANTS} {nodes} }}")
    # The runtime needs a type for each weight that the subgraph takes from outside.
    own = {value.name for value in graph.input}.union(*(node.output for node in graph.node))
    outer = sorted({name for node in graph.node for name in node.input} - own)
    graph.value_info.extend(value_info(name, "f32") for name in outer)
    return graph


def prompt_decoder(positions, first="input_ids"):
    """It looks each position up in the tensor named `positions`."""
    return network(
        f"int32[b, s] {first}, int32[b, s] position_ids, int32[b, t] attention_mask, float[2, b, 1, p, 4] past_0",
        f"{LOGITS}, float[2, b, 1, t, 4] present_0",
        f"""tokens = Gather (scores, {first})
            places = Gather ({positions}, position_ids)
            logits = Add (tokens, places)
            heads = Unsqueeze (logits, one)
            entry = Unsqueeze (heads, zero)
            pair = Concat <axis = 0> (entry, entry)
            present_0 = Concat <axis = 3> (past_0, pair)""",
    )


def encoder(source, states, decodes):
    """`states` are the nodes that make `hidden` of the inputs. If it `decodes`, it takes the first step too."""
    cross = "present_key_cross_0 = Unsqueeze (hidden, one) present_value_cross_0 = Unsqueeze (hidden, one)"
    if not decodes:
        return network(source, caches("present", "cross"), f"{states} {cross}")
    return network(
        f"{source}, int32[b, s] decoder_input_ids",
        f"{LOGITS}, float[b, e, 4] encoder_hidden_states, {caches('present', 'self', 'cross')}",
        f"""{states} {cross}
            encoder_hidden_states = Identity (hidden)
            logits = Gather (scores, decoder_input_ids)
            present_key_self_0 = Unsqueeze (logits, one)
            present_value_self_0 = Unsqueeze (logits, one)""",
    )


def later_decoder(context, tokens):
    """It fails unless its context and its caches agree."""
    joins = "joined = Concat <axis = 2> (past_key_cross_0, past_key_self_0)"
    if "encoder_hidden_states" in context:
        joins += " states = Unsqueeze (encoder_hidden_states, one) both = Concat <axis = 3> (states, past_key_cross_0)"
    return network(
        f"int32[b, {tokens}] input_ids, {context} {caches('past', 'self', 'cross')}",
        f"{LOGITS}, {caches('present', 'self')}",
        f"""logits = Gather (scores, input_ids)
            entry = Unsqueeze (logits, one)
            present_key_self_0 = Concat <axis = 2> (past_key_self_0, entry)
            present_value_self_0 = Concat <axis = 2> (past_value_self_0, entry)
            {joins}""",
    )


def setting(c, value):
    return c.ints([value], "i32", c.pick([1], [1], [1], []) if not c.chance(0.02) else [1, 1])


def filters(c, batch, mask):
    return [
        c.maybe(c.constant([0 if c.rarely() else 1.2], "f32")),
        optional(c, shaped, [VOCABULARY], "i32", 1),
        optional(c, shaped, [batch, VOCABULARY], "i32", 1),
        mask and optional(c, shaped, mask, "i32", 1),
    ]


def with_decoder_alone(c, length, most):
    rows = c.pick(12, 12, c.between(1, 4))
    table = c.constant(np.zeros((rows, VOCABULARY)), "f32")
    # The runtime may read the scores of a token that isn't there.
    c.invalid_when(lambda at: at(length) == 0)
    # Whether generation gets as far as the end of the table is a data condition.
    c.skip_when(lambda at: at(length) <= rows < at(most) - 1)
    first = c.maybe(prompt_decoder(table), 0.2)
    return {"decoder": prompt_decoder(table, "ids" if c.chance(0.03) else "input_ids"), "init_decoder": first}


def position_table(c):
    """An encoder adds it to its input, so unless it has one row it fixes the length."""
    rows = c.pick(1, 1, 3)
    return f"places = Constant <value = float[{rows}, 4] {{{', '.join('0' * 4 * rows)}}}> ()"


def with_text_encoder(c, most):
    decodes, tokens = c.chance(0.6), c.pick(1, "s")
    # The tokens are then whatever lies in memory.
    c.invalid_when(lambda at: decodes and tokens == 1 and at(most) == 2)
    states = position_table(c) + "tokens = Gather (scores, encoder_input_ids) hidden = Add (tokens, places)"
    context = c.pick("", "", "int32[b, e] encoder_input_ids,") + "int32[b, e] encoder_attention_mask,"
    context += "float[b, e, 4] encoder_hidden_states," if decodes and c.chance(0.5) else ""
    return {
        "model_type": 1,
        "decoder_start_token_id": 1,
        "encoder": encoder("int32[b, e] encoder_input_ids, int32[b, e] encoder_attention_mask", states, decodes),
        "decoder": later_decoder(context, tokens),
    }


def beams(c):
    count = c.between(0, 1) * 129 if c.rarely() else c.between(1, 3)
    return [setting(c, count), setting(c, c.pick(0, count + 1) if c.rarely() else c.between(1, max(min(count, 3), 1)))]


def longest(c, prompt, limit):
    """Past the limit, the runtime refuses before it generates anything."""
    room = c.between(0, 4)
    return as_size(limit + 1 if c.chance(0.03) else c.pick(prompt + room, c.size(int(prompt) + room)))


def least(c):
    return c.maybe(setting(c, c.pick(0, 1, 1, 9)), 0.5 if "Beam" not in c.op else 0.95)


@generator("GreedySearch", "Sampling", domain=MICROSOFT)
def greedy_search(c):
    dims = c.dims(2, greatest=4)
    most = longest(c, dims[1], 16384)
    inputs = [exactly(c, c.misranked(dims), "i32", 2), setting(c, most), least(c), *filters(c, dims[0], dims)]
    if c.op == "Sampling":
        inputs.append(optional(c, shaped, [dims[0], VOCABULARY], "i32", 1))
    c.apply(inputs, **with_decoder_alone(c, dims[1], most), **END)


@generator("BeamSearch", domain=MICROSOFT)
def beam_search(c):
    dims, encodes = c.dims(2, greatest=4), c.chance(0.5)
    most = longest(c, 1 if encodes else dims[1], 4096)
    inputs = [exactly(c, c.misranked(dims), "i32", 2), setting(c, most), least(c), *beams(c), c.constant([1], "f32")]
    networks = with_text_encoder(c, most) if encodes else with_decoder_alone(c, dims[1], most)
    c.apply([*inputs, *filters(c, dims[0], dims)], c.between(1, 3), **networks, **END)


@generator("WhisperBeamSearch", domain=MICROSOFT)
def whisper_beam_search(c):
    batch, frames, prompt = c.dims(3, greatest=4)
    x = exactly(c, c.misranked([batch, 4, frames]))
    start = c.maybe(exactly(c, [c.like(batch), prompt], "i32", 2), 0.7)
    c.invalid_when(lambda at: start and at(start.dims[0]) != at(x.dims[0]))
    most = longest(c, prompt if start else 1, 4096)
    inputs = [x, setting(c, most), least(c), *beams(c)]
    inputs += [c.constant([1], "f32"), *filters(c, batch, None), start]
    states = "frames = Transpose <perm = [0, 2, 1]> (encoder_input_ids) hidden = Add (frames, places)"
    c.apply(
        inputs,
        c.between(1, 3),
        model_type=2,
        decoder_start_token_id=None if c.rarely() else 1,
        encoder=encoder("float[b, 4, e] encoder_input_ids", position_table(c) + states, True),
        decoder=later_decoder(c.pick("", "float[b, e, 4] encoder_hidden_states,"), 1),
        **END,
    )
