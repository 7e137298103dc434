#include "cli/profile.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/words.h"
#include "report/text.h"

namespace shapeproof::cli {
namespace {

using Numbers = std::vector<std::int64_t>;
using Shapes = Profile::Shapes;

void add_entry(Shapes& shapes, std::string_view entry) {
    const std::size_t colon = entry.rfind(':');  // the last, as TensorFlow's names have one too
    std::string_view name = trimmed(entry.substr(0, colon));
    if (colon == std::string_view::npos || name.empty()) throw Error("expected INPUT:SHAPE, such as image:1x3x224x224");
    if (name.size() > 1 && (name.front() == '\'' || name.front() == '"') && name.back() == name.front()) {
        name = name.substr(1, name.size() - 2);
    }
    Numbers sizes;
    if (const std::string_view shape = trimmed(entry.substr(colon + 1)); shape != "scalar") {
        for (const std::string_view size : split(shape, 'x')) sizes.push_back(parse_size(size));
    }
    if (!shapes.sizes.emplace(name, sizes).second) throw Error(std::string(name) + " is given twice");
}

bool matches(std::string_view pattern, std::string_view name) {
    const std::size_t star = pattern.find('*');
    if (star == std::string_view::npos) return pattern == name;
    return name.size() + 1 >= pattern.size() && name.starts_with(pattern.substr(0, star)) &&
           name.ends_with(pattern.substr(star + 1));
}

/// The input's own entry, else that of the longest pattern that matches.
const Numbers* sizes_for(const Shapes& shapes, const std::string& input) {
    if (const auto own = shapes.sizes.find(input); own != shapes.sizes.end()) return &own->second;
    const Numbers* best = nullptr;
    std::size_t longest = 0;
    for (const auto& [pattern, sizes] : shapes.sizes) {
        if (pattern.size() <= longest || !matches(pattern, input)) continue;
        best = &sizes;
        longest = pattern.size();
    }
    return best;
}

void check_names(const Shapes& shapes, const std::vector<std::string>& inputs) {
    for (const auto& entry : shapes.sizes) {
        if (std::any_of(inputs.begin(), inputs.end(), [&](const auto& input) { return matches(entry.first, input); })) {
            continue;
        }
        throw Error(fmt::format("{}: no input is named {}; the inputs are {}", shapes.flag, entry.first,
                                report::joined(inputs)));
    }
}

void check_order(const Shapes& lower, const Shapes& upper, const std::string& input) {
    const Numbers* low = sizes_for(lower, input);
    const Numbers* high = sizes_for(upper, input);
    for (std::size_t axis = 0; low && high && axis < std::min(low->size(), high->size()); ++axis) {
        if ((*low)[axis] <= (*high)[axis]) continue;
        throw Error(fmt::format("axis {} of {} is {} in {}, which is above its {} in {}", axis, input, (*low)[axis],
                                lower.flag, (*high)[axis], upper.flag));
    }
}

/// Turns bounds on the dims of inputs into ranges of symbols, or into assumptions where a dim is an expression.
class Narrower {
public:
    Narrower(const Model& model, Options options)
        : inputs_(model.inputs()), declared_(model, {.shapes = options.shapes}), options_(std::move(options)) {
        for (const Symbol& symbol : declared_.symbols()) bounds_[symbol.name];
        for (const Symbol& range : options_.ranges) bounds_[range.name] = {range.least, range.greatest};
    }

    Options between(const Shapes& lower, const Shapes& upper) && {
        bound(lower, true);
        bound(upper, false);
        options_.ranges.clear();
        for (const auto& [name, bounds] : bounds_) {
            if (!bounds.least && !bounds.greatest) continue;
            Symbol range{name};
            range.greatest = bounds.greatest.value_or(std::max(range.greatest, bounds.least.value_or(0)));
            range.least = bounds.least.value_or(std::min(range.least, range.greatest));
            if (range.least > range.greatest) {
                throw Error(fmt::format("the profile leaves no size for {}: at least {}, but at most {}", name,
                                        range.least, range.greatest));
            }
            options_.ranges.push_back(range);
        }
        return std::move(options_);
    }

private:
    struct Bounds {
        std::optional<std::int64_t> least;
        std::optional<std::int64_t> greatest;
    };

    void bound(const Shapes& shapes, bool from_below) {
        check_names(shapes, inputs_);
        for (const std::string& input : inputs_) {
            if (const Numbers* sizes = sizes_for(shapes, input)) {
                in_context(shapes.flag, [&] { bound_input(input, *sizes, from_below); });
            }
        }
    }

    void bound_input(const std::string& input, const Numbers& sizes, bool from_below) {
        const std::optional<Shape> shape = declared_.input_shape(input);
        if (!shape) throw Error(input + " has no declared shape; give it one with --shape");
        if (shape->size() != sizes.size()) {
            throw Error(fmt::format("{} has {} dims, not {}", input, shape->size(), sizes.size()));
        }
        for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
            const Dim& dim = (*shape)[axis];
            const std::int64_t size = sizes[axis];
            if (const auto fixed = dim.constant()) {
                if (*fixed == size) continue;
                throw Error(fmt::format("axis {} of {} is fixed at {}, not {}; --shape can make it dynamic", axis,
                                        input, *fixed, size));
            }
            const auto symbol = bounds_.find(dim.str());
            if (symbol == bounds_.end()) {
                options_.assumptions.push_back(from_below ? dim >= size : dim <= size);
            } else if (from_below) {
                symbol->second.least = std::max(size, symbol->second.least.value_or(size));
            } else {
                symbol->second.greatest = std::min(size, symbol->second.greatest.value_or(size));
            }
        }
    }

    std::vector<std::string> inputs_;
    Analysis declared_;
    Options options_;
    std::map<std::string, Bounds> bounds_;
};

}  // namespace

std::vector<Argument> Profile::arguments() {
    return {
        {least_.flag, "INPUT:1x3x...", &least_.text, "The least shapes of a profile, in trtexec's syntax"},
        {usual_.flag, "INPUT:1x3x...", &usual_.text, "Its usual shapes; alone, they fix the sizes"},
        {greatest_.flag, "INPUT:1x3x...", &greatest_.text, "Its greatest shapes"},
    };
}

void Profile::parse() {
    for (Shapes* shapes : {&least_, &usual_, &greatest_}) {
        if (!shapes->text) continue;
        for (const std::string_view entry : split(*shapes->text, ',')) {
            in_context(shapes->flag + ' ' + std::string(entry), [&] { add_entry(*shapes, entry); });
        }
    }
}

Options Profile::whole_range(const Model& model, Options options) const {
    if (!least_.text && !greatest_.text) {
        return usual_.text ? Narrower(model, std::move(options)).between(usual_, usual_) : options;
    }
    const std::vector<std::string> inputs = model.inputs();
    check_names(usual_, inputs);
    for (const std::string& input : inputs) {
        check_order(least_, greatest_, input);
        check_order(least_, usual_, input);
        check_order(usual_, greatest_, input);
    }
    return Narrower(model, std::move(options)).between(least_, greatest_);
}

std::optional<Options> Profile::optimum(const Model& model, Options options) const {
    if (!usual_.text || (!least_.text && !greatest_.text)) return std::nullopt;
    return Narrower(model, std::move(options)).between(usual_, usual_);
}

}  // namespace shapeproof::cli
