#include <algorithm>

#include "api/access.h"
#include "support/case.h"
#include "support/terms.h"

namespace shapeproof::testing {
namespace {

using Integers = std::vector<std::int64_t>;

class Builder {
public:
    CaseModel build(Case row) {
        // Operands come first, so that the nodes that compute contents have the newest opset.
        for (Step& step : row.steps) {
            for (TensorText& operand : step.operands) {
                if (!operand.omitted && operand.name.empty()) operand.name = add_operand(operand);
            }
        }
        for (const auto& [domain, version] : row.dialect.opsets) built_.model.use_opset(domain, version);
        for (const Step& step : row.steps) {
            std::vector<std::string> inputs;
            inputs.reserve(step.operands.size());
            for (const TensorText& operand : step.operands) inputs.push_back(operand.name);
            const bool qualified = row.dialect.domain.empty() || step.op.find_first_of(".:") != std::string::npos;
            const std::string op = qualified ? step.op : row.dialect.domain + "::" + step.op;
            built_.model.add_node(op, inputs, step.results, step.attributes);
        }
        for (const std::string& result : row.steps.back().results) {
            if (!result.empty()) built_.model.add_output(result);
        }
        built_.options.portable = row.portable;
        built_.options.solver = row.solver;
        return built_;
    }

private:
    std::string fresh_name() { return "operand" + std::to_string(values_++); }

    /// A symbol exists once an input has it as a whole dim.
    void declare_symbols(const Dim& dim) {
        for (const core::Term* leaf : leaves_of(*core::Access::term(dim), core::Term::Kind::name)) {
            std::vector<Symbol>& ranges = built_.options.ranges;
            if (std::any_of(ranges.begin(), ranges.end(), [&](const Symbol& s) { return s.name == leaf->text; })) {
                continue;
            }
            ranges.push_back({.name = leaf->text, .least = leaf->text.starts_with('z') ? 0 : 1});
            if (dim.str() != leaf->text) built_.model.add_input(fresh_name(), {Dim::symbol(leaf->text)});
        }
    }

    std::string add_input(const Shape& shape, std::string_view type) {
        for (const Dim& dim : shape) declare_symbols(dim);
        std::string name = fresh_name();
        built_.model.add_input(name, shape, type);
        built_.input_shapes.push_back(shape);
        return name;
    }

    std::string add_integers(const Integers& shape, const Integers& elements, std::string_view type = "int64") {
        std::string name = fresh_name();
        built_.model.add_integers(name, shape, elements, type);
        return name;
    }

    std::string add_node(std::string_view op, const std::vector<std::string>& inputs,
                         const Attributes& attributes = {}) {
        std::string name = fresh_name();
        built_.model.add_node(op, inputs, {name}, attributes);
        return name;
    }

    /// A list of one element, read off the shape of an extra input.
    std::string add_element(const Dim& element) {
        if (const auto constant = element.constant()) return add_integers({1}, {*constant});
        if (element.str().find('-') == std::string::npos) return add_node("Shape", {add_input({element}, "float32")});
        constexpr std::int64_t lift = std::int64_t{1} << 48;  // a dim can't be negative, but an element can
        return add_node("Sub",
                        {add_node("Shape", {add_input({element + lift}, "float32")}), add_integers({1}, {lift})});
    }

    std::string add_computed(const Integers& shape, const Shape& elements, core::ElementType type) {
        std::vector<std::string> parts;
        for (const Dim& element : elements) parts.push_back(add_element(element));
        std::string name = parts.size() == 1 ? parts[0] : add_node("Concat", parts, {{"axis", 0}});
        if (shape.size() != 1) name = add_node("Reshape", {name, add_integers({std::ssize(shape)}, shape)});
        if (type != core::ElementType::i64) name = add_node("Cast", {name}, {{"to", static_cast<std::int64_t>(type)}});
        return name;
    }

    std::string add_contents(const Integers& shape, const TensorText& operand, const std::vector<std::string>& texts) {
        if (core::is_float(operand.type)) {
            std::vector<double> reals;
            reals.reserve(texts.size());
            for (const std::string& text : texts) {
                reals.push_back(operand.type == core::ElementType::f32 ? std::stof(text) : std::stod(text));
            }
            std::string name = fresh_name();
            built_.model.add_reals(name, shape, reals, core::name_of(operand.type));
            return name;
        }
        Shape elements;
        Integers constants;
        for (const std::string& text : texts) {
            elements.push_back(parse_element(text));
            if (const auto constant = elements.back().constant()) constants.push_back(*constant);
        }
        if (constants.size() < elements.size()) return add_computed(shape, elements, operand.type);
        return add_integers(shape, constants, core::name_of(operand.type));
    }

    std::string add_operand(const TensorText& operand) {
        if (!operand.dims || operand.type == core::ElementType::unknown)
            throw Error("an operand needs a type and dims");
        Shape shape;
        for (const std::string& dim : *operand.dims) shape.push_back(Dim::parse(dim));
        if (!operand.contents) return add_input(shape, core::name_of(operand.type));
        Integers sizes;
        for (const Dim& dim : shape) sizes.push_back(dim.evaluate({}));
        return add_contents(sizes, operand, *operand.contents);
    }

    CaseModel built_;
    int values_ = 0;
};

}  // namespace

Dim parse_element(const std::string& text) {
    if (text == "true" || text == "True") return 1;
    if (text == "false" || text == "False") return 0;
    try {
        return Dim::parse(text);
    } catch (const Error&) {
        return select(Condition::parse(text), 1, 0);
    }
}

CaseModel build_model(const Case& row) { return Builder().build(row); }

}  // namespace shapeproof::testing
