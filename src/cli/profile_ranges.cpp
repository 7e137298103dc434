#include "cli/profile_ranges.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "cli/words.h"
#include "report/condition_parts.h"
#include "report/grouped.h"
#include "report/symbol_prover.h"
#include "report/text.h"

namespace shapeproof::cli {
namespace {

/// Whether the numbers can't be the shape of a scalar or of a fixed list, but are as many as its elements.
bool are_values_for(const Shape& shape, const ProfileShapes::Numbers& numbers) {
    if (shape.size() > 1) return false;
    const std::optional<std::int64_t> count = shape.empty() ? 1 : shape[0].constant();
    return count == std::ssize(numbers) && !numbers.empty() && (shape.empty() || numbers != ProfileShapes::Numbers{1});
}

/// False for a condition that names something other than the prover's symbols.
bool is_impossible(report::SymbolProver& prover, const Condition& condition) {
    try {
        return prover.never_holds(condition);
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

void refuse_misfits(const std::vector<std::string>& misfits) {
    if (!misfits.empty()) throw Error("the shapes of the profile don't fit: " + misfits[0]);
}

ProfileRanges::ProfileRanges(const Model& model, Options options, const std::vector<const ProfileShapes*>& all)
    : inputs_(model.inputs()),
      declared_(model, {.shapes = options.shapes, .timeout_seconds = options.timeout_seconds}),
      result_{std::move(options)} {
    for (const Symbol& symbol : declared_.symbols()) bounds_[symbol.name];
    for (const Symbol& range : result_.options.ranges) bounds_[range.name] = {range.least, range.greatest};
    for (const ProfileShapes* shapes : all) {
        for (const std::string& input : inputs_) {
            const auto own = shapes->sizes.find(input);
            if (own != shapes->sizes.end()) in_context(shapes->flag, [&] { take_values(input, own->second); });
        }
    }
}

void ProfileRanges::take_values(const std::string& input, const ProfileShapes::Numbers& numbers) {
    const std::optional<Shape> shape = declared_.input_shape(input);
    if (elements_.contains(input) || !shape || !are_values_for(*shape, numbers)) return;
    if (!types_) types_ = declared_.infer();
    const auto value = std::ranges::find(types_->values, input, &Inference::Value::name);
    if (value == types_->values.end() || !types_->types[value->type].element.starts_with("int")) return;

    Shape& elements = elements_[input];
    for (std::size_t i = 0; i < numbers.size(); ++i) elements.push_back(new_symbol(input, i));
    const InputValue contents = InputValue::listed({elements.begin(), elements.end()});
    if (!result_.options.values.emplace(input, contents).second) throw Error(input + " has a --value already");
}

Dim ProfileRanges::new_symbol(const std::string& input, std::size_t index) {
    std::string name = fmt::format("{}_{}", input, index);
    std::ranges::replace_if(name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    if (std::isdigit(static_cast<unsigned char>(name[0])) != 0) name.insert(name.begin(), '_');
    while (!bounds_.try_emplace(name).second) name += '_';
    return Dim::symbol(name);
}

std::vector<ProfileRanges::Given> ProfileRanges::given_for(const std::string& input, const ProfileShapes& shapes) {
    const ProfileShapes::Numbers* sizes = shapes.sizes_for(input);
    if (sizes == nullptr) return {};
    const auto elements = elements_.find(input);
    const bool are_values = elements != elements_.end();
    const std::optional<Shape> shape = are_values ? elements->second : declared_.input_shape(input);
    if (!shape) throw Error(fmt::format("{}: {} has no declared shape; give it one with --shape", shapes.flag, input));
    if (shape->size() != sizes->size()) {
        throw Error(fmt::format("{}: {} has {} {}, not {}", shapes.flag, input, shape->size(),
                                are_values ? "values" : "dims", sizes->size()));
    }
    std::vector<Given> all;
    for (std::size_t axis = 0; axis < sizes->size(); ++axis) {
        const Given given{input, axis, (*shape)[axis], (*sizes)[axis]};
        const std::optional<std::int64_t> fixed = given.dim.constant();
        if (fixed && *fixed != given.size) {
            throw Error(fmt::format("{}: axis {} of {} is fixed at {}, not {}; --shape can make it dynamic",
                                    shapes.flag, axis, input, *fixed, given.size));
        }
        if (!fixed) all.push_back(given);
    }
    return all;
}

void ProfileRanges::limit(const Given& given, bool from_below) {
    const auto symbol = bounds_.find(given.dim.str());
    if (symbol == bounds_.end()) {
        result_.options.assumptions.push_back(from_below ? given.dim >= given.size : given.dim <= given.size);
    } else if (from_below) {
        symbol->second.least = std::max(given.size, symbol->second.least.value_or(given.size));
    } else {
        symbol->second.greatest = std::min(given.size, symbol->second.greatest.value_or(given.size));
    }
}

void ProfileRanges::bound(const std::string& input, const ProfileShapes& lower, const ProfileShapes& upper) {
    for (const Given& given : given_for(input, lower)) limit(given, true);
    for (const Given& given : given_for(input, upper)) limit(given, false);
}

Symbol ProfileRanges::range_of(const std::string& name, const Bounds& bounds) {
    Symbol range{name};
    range.greatest = bounds.greatest.value_or(std::max(range.greatest, bounds.least.value_or(0)));
    range.least = bounds.least.value_or(std::min(range.least, range.greatest));
    if (range.least > range.greatest) {
        throw Error(fmt::format("the profile leaves no size for {}: at least {}, but at most {}", name, range.least,
                                range.greatest));
    }
    return range;
}

Narrowed ProfileRanges::narrowed() && {
    result_.options.ranges.clear();
    for (const auto& [name, bounds] : bounds_) {
        if (bounds.least || bounds.greatest) result_.options.ranges.push_back(range_of(name, bounds));
    }
    return std::move(result_);
}

void ProfileRanges::free_dim(const Given& given, const std::string& reason) {
    result_.misfits.push_back(fmt::format("axis {} of {} is {}, but is declared as {}, which {}", given.axis,
                                          given.input, given.size, given.dim.str(), reason));
    const Dim own = new_symbol(given.input, given.axis);
    bounds_[own.str()] = {given.size, given.size};
    Shape& shape = result_.options.shapes.try_emplace(given.input, *declared_.input_shape(given.input)).first->second;
    shape[given.axis] = own;
}

/// Where the axes that share a symbol disagree, it gets the size that most of them have.
void ProfileRanges::fix_symbols(const std::vector<Given>& all) {
    for (const auto& sharing : report::grouped(all, [](const Given& given) { return given.dim.str(); })) {
        const auto sizes = report::grouped(sharing, [](const Given* given) { return given->size; });
        const Given& usual =
            **std::ranges::max_element(sizes, {}, [](const auto& alike) { return alike.size(); })->front();
        limit(usual, true);
        limit(usual, false);
        for (const Given* given : sharing) {
            if (given->size != usual.size)
                free_dim(*given, fmt::format("is {} in axis {} of {}", usual.size, usual.axis, usual.input));
        }
    }
}

void ProfileRanges::fix_expressions(const std::vector<Given>& all) {
    std::vector<Condition>& assumptions = result_.options.assumptions;
    if (all.empty() && assumptions.empty()) return;
    std::vector<Symbol> symbols;
    Sizes fixed;
    for (const auto& [name, bounds] : bounds_) {
        const Symbol& range = symbols.emplace_back(range_of(name, bounds));
        if (range.least == range.greatest) fixed.emplace_back(name, range.least);
    }
    const auto is_fixed = [&](const std::string& name) {
        return std::ranges::find(fixed, name, &Sizes::value_type::first) != fixed.end();
    };
    report::SymbolProver prover(symbols, result_.options.timeout_seconds);
    std::vector<Condition> facts;
    for (const Given& given : all) {
        const Condition fact = given.dim == given.size;
        if (!is_impossible(prover, fact)) {
            prover.assume(facts.emplace_back(fact));
        } else if (std::ranges::all_of(report::symbols_in(given.dim), is_fixed)) {
            free_dim(given, fmt::format("is {} here", given.dim.evaluate(fixed)));
        } else {
            free_dim(given, "can't have that size here");
        }
    }
    std::erase_if(assumptions, [&](const Condition& assumption) {
        const bool is_broken = is_impossible(prover, assumption);
        if (is_broken) result_.misfits.push_back("they break the assumption " + assumption.str());
        return is_broken;
    });
    assumptions.insert(assumptions.end(), facts.begin(), facts.end());
}

Narrowed ProfileRanges::fixed_at(const ProfileShapes& shapes) && {
    std::vector<Given> symbols;
    std::vector<Given> expressions;
    for (const std::string& input : inputs_) {
        for (const Given& given : given_for(input, shapes))
            (bounds_.contains(given.dim.str()) ? symbols : expressions).push_back(given);
    }
    fix_symbols(symbols);
    fix_expressions(expressions);
    return std::move(*this).narrowed();
}

}  // namespace shapeproof::cli
