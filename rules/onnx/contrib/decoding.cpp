#include "rules/onnx/contrib/decoding.h"

#include <algorithm>
#include <functional>

#include "rules/onnx/flow/bodies.h"
#include "rules/tensor/sequence.h"
#include "rules/values/contents.h"

namespace shapeproof::core::onnx {
namespace {

/// A subgraph, whose inputs and outputs the runtime tells apart by name.
class Network {
public:
    Network(Op& op, std::string_view attribute) : graph_(&op.flow().graph()), id_(op.block(attribute)) {}

    [[nodiscard]] BlockId id() const { return id_; }
    [[nodiscard]] Int input_count() const { return static_cast<Int>(block().inputs.size()); }
    [[nodiscard]] Int output_count() const { return static_cast<Int>(block().outputs.size()); }
    /// Whether the inputs from `first` on have these names.
    [[nodiscard]] bool takes(Int first, std::initializer_list<std::string_view> names) const {
        return are_named(block().inputs, first, names);
    }
    [[nodiscard]] bool gives(std::initializer_list<std::string_view> names) const {
        return are_named(block().outputs, 0, names);
    }
    [[nodiscard]] bool shares_buffers() const {
        const auto is_length = [&](ValueId input) { return graph_->values[input].name == "past_sequence_length"; };
        return std::ranges::any_of(block().inputs, is_length);
    }

private:
    [[nodiscard]] const Block& block() const { return graph_->blocks[id_]; }
    [[nodiscard]] bool are_named(const std::vector<ValueId>& values, Int first,
                                 std::initializer_list<std::string_view> names) const {
        auto position = static_cast<std::size_t>(first);
        return position + names.size() <= values.size() && std::ranges::all_of(names, [&](std::string_view name) {
                   const ValueId value = values[position++];
                   return value != absent && graph_->values[value].name == name;
               });
    }

    const Graph* graph_;
    BlockId id_;
};

/// The runtime reads the sizes of its buffers from what a subgraph declares.
Int declared_size(Op& op, const DeclaredType* declared, std::size_t rank, std::size_t axis) {
    if (declared == nullptr || !declared->ranked || (declared->dims.size() == rank && declared->dims[axis].size < 0)) {
        op.give_up("the subgraph declares no constant vocabulary or heads, so the runtime must infer them");
    }
    op.require(declared->dims.size() == rank, "the subgraph must declare rank {} for its logits or past, not {}", rank,
               declared->dims.size());
    return declared->dims[axis].size;
}

Int declared_vocabulary(Op& op) { return declared_size(op, op.flow().declared_result(op.block("decoder"), 0), 3, 2); }

Network decoder_of(Op& op) {
    const Network decoder(op, "decoder");
    if (decoder.shares_buffers()) op.give_up("a search whose past and present share a buffer is not modelled");
    op.require(declared_vocabulary(op) >= 1, "the decoder must declare a positive vocabulary for its logits");
    return decoder;
}

Tensor chosen_tensor(ElementType type, Shape shape) {
    Tensor tensor(type, std::move(shape));
    tensor.origin = Origin::data;
    return tensor;
}

/// Integers that the search or its user chooses, from 0 to `greatest`.
Tensor chosen_integers(Shape shape, Dim greatest) {
    Tensor tensor = chosen_tensor(ElementType::i32, std::move(shape));
    tensor.bounds = ElementBounds{0, greatest};
    return tensor;
}

Tensor new_tokens(Op& op, const Search& search, Dim count) {
    const Int special = std::max(op.integer("pad_token_id"), op.integer("decoder_start_token_id", 0));
    return chosen_integers({search.rows(), count}, max(search.vocabulary - 1, special));
}

Tensor for_each_beam(Op& op, const Search& search, const Tensor& x) {
    op.require(x.rank() >= 1 && x.dims[0] == search.batch, "each result of the encoder must have a batch of {}",
               search.batch);
    Tensor copies = with_some_of(x, outline_of(x));
    copies.dims[0] = search.rows();
    return copies;
}

void require_logits(Op& op, const Search& search, const Tensor& logits, Dim rows) {
    const Shape& dims = logits.shape();
    op.require(dims.count() == 3, "the logits must have rank 3, but have rank {}", dims.count());
    op.require(dims[0] == rows && dims[1] >= 1 && dims[2] >= search.vocabulary,
               "the logits must score {} tokens for each of {} sequences, but have shape [{}, {}, {}]",
               search.vocabulary, rows, dims[0], dims[1], dims[2]);
}

/// The later steps. The logits stand in the place of a loop's condition, since they decide whether it goes on.
struct Steps final : Loop {
    using Feeds = std::function<List<Tensor>(Dim length, const List<Tensor>& pasts)>;

    Steps(const Network& decoder, List<Tensor> pasts, const Search& sizes, Feeds feeds_at)
        : Loop(decoder.id(), std::move(pasts)), search(sizes), feeds(std::move(feeds_at)) {
        most_trips = search.max_length - search.prompt - 1;
    }

    List<Tensor> arguments(Op& /*op*/, Dim trip, List<Tensor> values) const override {
        return feeds(search.prompt + 1 + trip, values);
    }
    void check_condition(Op& op, const Tensor& logits) const override {
        require_logits(op, search, logits, search.rows());
    }

    void run(Op& op) {
        enters = op.symbols().data_dependent(0, 1) == 1;
        static_cast<void>(run_loop(op, *this));
    }

    Search search;
    /// The decoder's inputs when the sequences have that length.
    Feeds feeds;
};

void require_prompt_decoder(Op& op, const Network& decoder) {
    op.require(decoder.takes(0, {"input_ids", "position_ids", "attention_mask", "past_0"}) &&
                   decoder.gives({"logits", "present_0"}) && decoder.input_count() == decoder.output_count() + 2,
               "the decoder must take input_ids, position_ids, attention_mask and past_0, give logits and present_0, "
               "and have a present for each past");
}

/// What a decoder that follows an encoder is given on every step.
struct Encoded {
    /// Those between the tokens and the pasts.
    List<Tensor> context;
    List<Tensor> pasts;
    List<Tensor> cross;
};

/// The layers of a decoder whose pasts start at `first`.
Int layer_count(Op& op, const Network& decoder, Int first) {
    const Int layers = (decoder.output_count() - 1) / 2;
    op.require(decoder.takes(0, {"input_ids"}) && decoder.gives({"logits"}) && layers >= 1 &&
                   decoder.output_count() == 1 + 2 * layers && decoder.input_count() == first + 4 * layers,
               "the decoder must take input_ids and four pasts for each layer, and give logits and two presents for "
               "each layer");
    return layers;
}

List<Tensor> each_for_each_beam(Op& op, const Search& search, List<Tensor> values) {
    for (Tensor& value : values) value = for_each_beam(op, search, value);
    return values;
}

/// Takes the results of an encoder that also decodes the first tokens.
void read_first_step(Op& op, const Search& search, const List<Tensor>& results, Int layers, Encoded& encoded) {
    op.require(results.count() == 2 + 4 * layers, "for {} layers the encoder must have {} outputs, but has {}", layers,
               2 + 4 * layers, results.count());
    require_logits(op, search, results[0], search.batch);
    encoded.pasts = each_for_each_beam(op, search, results.slice(2, 2 + 2 * layers));
    encoded.cross = each_for_each_beam(op, search, results.from(2 + 2 * layers));
}

/// Otherwise the decoder is given the whole sequence on every step.
bool takes_last_token(Op& op, const Network& decoder) {
    const DeclaredType* tokens = op.flow().declared_argument(decoder.id(), 0);
    return tokens != nullptr && tokens->dims.size() == 2 && tokens->dims[1].size == 1;
}

void decode_encoded(Op& op, const Search& search, const Network& decoder, const Encoded& encoded) {
    Steps(decoder, encoded.pasts, search, [&](Dim length, const List<Tensor>& pasts) {
        const List<Tensor> first{new_tokens(op, search, takes_last_token(op, decoder) ? 1 : length)};
        return joined(joined(joined(first, encoded.context), pasts), encoded.cross);
    }).run(op);
}

/// Newer encoders give only the keys and values for cross attention, and leave the first token to the decoder.
void decode_start_token(Op& op, const Search& search, const Network& decoder, Encoded& encoded) {
    const DeclaredType* present = op.flow().declared_result(decoder.id(), 1);
    const Shape empty{search.rows(), declared_size(op, present, 4, 1), 0, declared_size(op, present, 4, 3)};
    const List<Tensor> pasts(encoded.cross.size(), chosen_tensor(present->type, empty));
    const List<Tensor> first{new_tokens(op, search, 1)};
    const List<Tensor> results =
        op.flow().run(decoder.id(), joined(joined(joined(first, encoded.context), pasts), encoded.cross));
    require_logits(op, search, results[0], search.rows());
    encoded.pasts = results.from(1);
}

}  // namespace

Dim vocabulary_size(Op& op) {
    const Int given = op.integer("vocab_size", -1);
    return given > 0 ? given : declared_vocabulary(op);
}

void decode_prompt(Op& op, const Search& search) {
    const Network decoder = decoder_of(op);
    const Network first = op.has("init_decoder") ? Network(op, "init_decoder") : decoder;
    for (const Network& network : {first, decoder}) require_prompt_decoder(op, network);
    const DeclaredType* past = op.flow().declared_argument(first.id(), 3);
    const Shape empty{2, search.rows(), declared_size(op, past, 5, 2), 0, declared_size(op, past, 5, 4)};

    // Padding has no position of its own.
    op.take_for_granted("some row of a search's prompt has no padding");
    Tensor positions = chosen_integers({search.rows(), search.prompt}, search.prompt - 1);
    positions.bounds->attained = true;
    const List<Tensor> prompt{for_each_beam(op, search, op.input(0)), positions, chosen_integers(positions.dims, 1)};
    const List<Tensor> pasts(static_cast<std::size_t>(first.output_count() - 1), chosen_tensor(past->type, empty));
    const List<Tensor> results = op.flow().run(first.id(), joined(prompt, pasts));
    require_logits(op, search, results[0], search.rows());

    Steps(decoder, results.from(1), search, [&](Dim length, const List<Tensor>& presents) {
        Tensor position = chosen_integers({search.rows(), 1}, length - 1);
        position.bounds = ElementBounds{length - 1, length - 1, true};
        const List<Tensor> step{new_tokens(op, search, 1), position, chosen_integers({search.rows(), length}, 1)};
        return joined(step, presents);
    }).run(op);
}

void decode_text(Op& op, const Search& search) {
    const Network encoder(op, "encoder");
    const Network decoder = decoder_of(op);
    const Tensor mask = chosen_integers(op.shape(0), 1);
    const bool takes_ids = decoder.takes(1, {"encoder_input_ids"});
    const Int mask_index = takes_ids ? 2 : 1;
    const bool takes_states = decoder.takes(mask_index + 1, {"encoder_hidden_states"});
    op.require(encoder.takes(0, {"encoder_input_ids", "encoder_attention_mask"}) &&
                   decoder.takes(mask_index, {"encoder_attention_mask"}),
               "the encoder must take encoder_input_ids and encoder_attention_mask, and the decoder that mask too");
    const Int layers = layer_count(op, decoder, mask_index + (takes_states ? 2 : 1));

    Encoded encoded;
    if (takes_ids) encoded.context.push_back(for_each_beam(op, search, op.input(0)));
    encoded.context.push_back(for_each_beam(op, search, mask));
    List<Tensor> feeds{op.input(0), mask};
    const bool gives_logits = encoder.gives({"logits"});
    if (gives_logits && op.integer("decoder_start_token_id", -1) >= 0) {
        feeds.push_back(chosen_integers({search.batch, 1}, op.integer("decoder_start_token_id")));
    }
    const List<Tensor> results = op.flow().run(encoder.id(), feeds);
    if (gives_logits) {
        read_first_step(op, search, results, layers, encoded);
        if (takes_states) encoded.context.push_back(for_each_beam(op, search, results[1]));
        op.require(search.max_length > 2 || !takes_last_token(op, decoder),
                   "with a max_length of 2, the runtime gives the decoder tokens that it never set");
    } else {
        op.require(results.count() == 2 * layers && !takes_states,
                   "an encoder without logits must give just a key and a value for each of {} layers", layers);
        encoded.cross = each_for_each_beam(op, search, results);
        decode_start_token(op, search, decoder, encoded);
    }
    decode_encoded(op, search, decoder, encoded);
}

void decode_audio(Op& op, const Search& search, const Tensor& start) {
    const Network encoder(op, "encoder");
    const Network decoder = decoder_of(op);
    op.require(encoder.takes(0, {"encoder_input_ids", "decoder_input_ids"}) &&
                   encoder.gives({"logits", "encoder_hidden_states"}),
               "the encoder must take encoder_input_ids and decoder_input_ids, and give logits and "
               "encoder_hidden_states");
    const bool takes_states = decoder.takes(1, {"encoder_hidden_states"});
    const Int layers = layer_count(op, decoder, takes_states ? 2 : 1);
    op.require(search.max_length > search.prompt + 1,
               "max_length is {}, but the runtime needs room for two tokens after a prompt of {}", search.max_length,
               search.prompt);
    op.inexact("the runtime writes out of bounds unless Whisper's decoder declares one token in input_ids",
               !takes_last_token(op, decoder));
    const List<Tensor> results = op.flow().run(encoder.id(), {op.input(0), start});
    Encoded encoded;
    read_first_step(op, search, results, layers, encoded);
    if (takes_states) encoded.context.push_back(for_each_beam(op, search, results[1]));
    decode_encoded(op, search, decoder, encoded);
}

}  // namespace shapeproof::core::onnx
