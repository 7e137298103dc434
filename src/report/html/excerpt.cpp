#include "report/html/excerpt.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "report/html/named_nodes.h"

namespace shapeproof::report::html {
namespace {

using Role = Excerpt::Role;

/// Nodes that only lead to named ones are added up to this number of nodes.
constexpr std::size_t most_with_context = 28;
constexpr std::size_t most_operands = 8;
constexpr std::string_view blamed_label = "blamed constant";

class ExcerptBuilder {
public:
    explicit ExcerptBuilder(const Facts& facts) : facts_(facts), named_(named_nodes(facts)) {
        for (std::size_t i = 0; i < facts.model.node_count(); ++i) {
            nodes_.push_back(facts.model.node(i));
            std::erase(nodes_[i].outputs, "");
            for (const std::string& output : nodes_[i].outputs) producers_.emplace(output, i);
        }
        for (std::string& input : facts.model.inputs()) inputs_.insert(std::move(input));
        for (const ForwardPass::Value& value : facts.pass.values) types_.emplace(value.name, value.unsimplified_type);
        for (const auto& [index, node] : named_) {
            blamed_.insert(node.blamed_values.begin(), node.blamed_values.end());
            if (node.place.node != nodes_[index].name) continue;
            for (const ForwardPass::Operand& operand : node.operands) {
                if (!operand.axes.empty()) clashing_.emplace(operand.name, &operand);
            }
        }
    }

    Excerpt build() {
        choose_nodes();
        // For each node, the box of the last drawn node that it is computed from, or is.
        std::vector<std::optional<std::size_t>> last_box(nodes_.size());
        for (std::size_t index = 0; index < nodes_.size(); ++index) {
            for (const std::string& input : nodes_[index].inputs) {
                if (const auto producer = producer_of(input))
                    last_box[index] = std::max(last_box[index], last_box[*producer]);
            }
            if (drawn_.contains(index)) last_box[index] = add_node(index, last_box);
        }
        excerpt_.graph_size = nodes_.size();
        return std::move(excerpt_);
    }

private:
    [[nodiscard]] std::optional<std::size_t> producer_of(const std::string& value) const {
        const auto producer = producers_.find(value);
        return producer != producers_.end() ? std::optional(producer->second) : std::nullopt;
    }

    /// In the node's order. Those that may be at fault are kept, and then the earliest.
    [[nodiscard]] std::vector<std::string> operands_of(std::size_t index) const {
        const std::vector<std::string>& inputs = nodes_[index].inputs;
        std::set<std::size_t> kept;
        const auto named = named_.find(index);
        if (named != named_.end() && named->second.place.node == nodes_[index].name) {
            for (const ForwardPass::Operand& operand : named->second.operands) kept.insert(operand.position);
        }
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            if (kept.size() < most_operands || blamed_.contains(inputs[i])) kept.insert(i);
        }
        std::vector<std::string> operands;
        for (const std::size_t i : kept) {
            if (i < inputs.size() && !inputs[i].empty()) operands.push_back(inputs[i]);
        }
        return operands;
    }

    /// Draws the nodes on a shortest way from the value to the node. False if there is no short one.
    bool draw_way(const std::string& value, std::size_t end) {
        constexpr std::size_t most_searched = 2000;
        std::map<std::size_t, std::size_t> next_of{{end, end}};
        std::vector<std::size_t> queue{end};
        for (std::size_t i = 0; i < queue.size() && i < most_searched; ++i) {
            for (const std::string& input : nodes_[queue[i]].inputs) {
                const auto producer = producer_of(input);
                if (input == value) {
                    if (producer) drawn_.insert(*producer);
                    for (std::size_t at = queue[i]; at != end; at = next_of[at]) drawn_.insert(at);
                    return true;
                }
                if (producer && next_of.emplace(*producer, queue[i]).second) queue.push_back(*producer);
            }
        }
        return false;
    }

    void choose_nodes() {
        std::vector<std::size_t> queue;
        for (const auto& [index, node] : named_) {
            drawn_.insert(index);
            queue.insert(node.role == Role::failing ? queue.begin() : queue.end(), index);
            for (const std::string& value : node.blamed_values) {
                if (!draw_way(value, index)) blamed_from_afar_.emplace(index, value);
            }
        }
        if (queue.empty() && !nodes_.empty()) queue.push_back(*drawn_.insert(nodes_.size() - 1).first);
        // Several named nodes should stay close to each other.
        const int farthest = named_.size() > 1 ? 2 : 6;
        std::map<std::size_t, int> distances;
        for (std::size_t next = 0; next < queue.size() && distances[queue[next]] < farthest; ++next) {
            for (const std::string& operand : operands_of(queue[next])) {
                const auto producer = producer_of(operand);
                if (!producer || nodes_[*producer].inputs.empty() || drawn_.size() >= most_with_context) continue;
                if (!drawn_.insert(*producer).second) continue;
                distances[*producer] = distances[queue[next]] + 1;
                queue.push_back(*producer);
            }
        }
        for (const std::size_t index : drawn_) {
            for (std::string& operand : operands_of(index)) used_.insert(std::move(operand));
        }
    }

    void add_shape(Excerpt::Box& box, const std::string& value, const std::string& opening) const {
        const auto clashing = clashing_.find(value);
        const auto stored = types_.find(value);
        if (stored == types_.end()) {
            if (!opening.empty()) box.lines.push_back({{opening}});
            return;
        }
        Spans& line = box.lines.emplace_back(
            clashing != clashing_.end() ? shape_spans(facts_.pass, clashing->second->type, clashing->second->axes)
                                        : shape_spans(facts_.pass, stored->second));
        if (!opening.empty()) line.insert(line.begin(), {opening + ' '});
        const std::string contents = contents_text(facts_.pass.types[stored->second]);
        if (!contents.empty()) box.lines.push_back({{contents}});
    }

    std::size_t box_for_value(const std::string& value) {
        const auto [entry, is_new] = excerpt_.box_of_value.emplace(value, excerpt_.boxes.size());
        if (!is_new) return entry->second;
        const bool is_blamed = blamed_.contains(value);
        Excerpt::Box box{is_blamed ? Role::blamed : Role::outside, std::string(is_blamed ? blamed_label : ""), value};
        add_shape(box, value, "");
        excerpt_.boxes.push_back(std::move(box));
        return entry->second;
    }

    [[nodiscard]] Excerpt::Box box_for_node(std::size_t index) const {
        const Model::Node& node = nodes_[index];
        Excerpt::Box box{.name = node.name};
        if (const auto named = named_.find(index); named != named_.end()) {
            box.role = named->second.role;
            box.label = named->second.label;
            if (named->second.place.node != node.name) box.lines.push_back({{"at " + named->second.place.node}});
        } else if (std::ranges::any_of(node.outputs,
                                       [&](const std::string& value) { return blamed_.contains(value); })) {
            box.role = Role::blamed;
            box.label = blamed_label;
        }
        if (node.outputs.size() == 1) {
            add_shape(box, node.outputs[0], node.op);
        } else {
            box.lines.push_back({{node.op}});
            std::size_t shown = 0;
            for (const std::string& output : node.outputs) {
                const bool is_wanted = output == node.outputs[0] || used_.contains(output);
                if (clashing_.contains(output) || (is_wanted && shown++ < most_operands))
                    add_shape(box, output, output);
            }
        }
        const std::size_t count = node.inputs.size() - static_cast<std::size_t>(std::ranges::count(node.inputs, ""));
        if (const std::size_t followed = operands_of(index).size(); followed < count)
            box.lines.push_back({{fmt::format("{} of its {} operands are shown", followed, count)}});
        return box;
    }

    std::size_t add_node(std::size_t index, const std::vector<std::optional<std::size_t>>& last_box) {
        std::vector<std::size_t> sources;
        for (const std::string& operand : operands_of(index)) {
            const auto producer = producer_of(operand);
            const bool is_weight = producer ? nodes_[*producer].inputs.empty() : !inputs_.contains(operand);
            const bool is_new = !excerpt_.box_of_value.contains(operand);
            // Weights would crowd the picture, except where they may be at fault.
            if (is_weight && is_new && !named_.contains(index) && !blamed_.contains(operand)) continue;
            const std::size_t source = box_for_value(operand);
            if (is_new && producer && last_box[*producer])
                excerpt_.shortcuts.emplace_back(*last_box[*producer], source);
            if (std::ranges::count(sources, source) == 0) sources.push_back(source);
        }
        std::vector<std::size_t> far_sources;
        for (auto [entry, end] = blamed_from_afar_.equal_range(index); entry != end; ++entry)
            far_sources.push_back(box_for_value(entry->second));

        const std::size_t box = excerpt_.boxes.size();
        for (const std::size_t source : sources) excerpt_.edges.emplace_back(source, box);
        for (const std::size_t source : far_sources) excerpt_.shortcuts.emplace_back(source, box);
        for (const std::string& output : nodes_[index].outputs) excerpt_.box_of_value[output] = box;
        excerpt_.box_of_node[index] = box;
        excerpt_.boxes.push_back(box_for_node(index));
        return box;
    }

    const Facts& facts_;
    const std::map<std::size_t, NamedNode> named_;
    std::vector<Model::Node> nodes_;
    std::unordered_map<std::string, std::size_t> producers_;
    std::unordered_set<std::string> inputs_;
    std::unordered_map<std::string_view, std::size_t> types_;
    std::map<std::string, const ForwardPass::Operand*> clashing_;
    std::set<std::string> blamed_;
    /// By the node that they make pin a dim: those that reach it through a subgraph, or over a very long way.
    std::multimap<std::size_t, std::string> blamed_from_afar_;
    std::set<std::size_t> drawn_;
    /// The operands that are followed.
    std::set<std::string> used_;
    Excerpt excerpt_;
};

std::string link(std::string_view anchor, std::string_view text) {
    return anchor.empty() ? escaped(text) : fmt::format(R"(<a href="#{}">{}</a>)", anchor, escaped(text));
}

}  // namespace

std::string anchor_of_box(std::size_t box) { return "box-" + std::to_string(box + 1); }

std::string Excerpt::anchor_of(const Place& place) const {
    const auto box = place.index ? box_of_node.find(*place.index) : box_of_node.end();
    return box != box_of_node.end() ? anchor_of_box(box->second) : "";
}

std::string Excerpt::link_to(const Place& place) const { return link(anchor_of(place), place.node); }

std::string Excerpt::link_to_value(const std::string& value, std::string_view text) const {
    const auto box = box_of_value.find(value);
    return link(box != box_of_value.end() ? anchor_of_box(box->second) : "", text);
}

Excerpt excerpt_of(const Facts& facts) { return ExcerptBuilder(facts).build(); }

}  // namespace shapeproof::report::html
