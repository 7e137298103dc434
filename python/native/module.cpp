// The private module under the Python package. _native.pyi has its types.
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <map>
#include <mutex>

#include "model.h"

namespace shapeproof::python {
namespace {

using Text = const std::string&;
using Texts = const std::vector<std::string>&;

/// An analysis at which Python's threads take turns.
class SharedAnalysis {
public:
    SharedAnalysis(const SharedModel& model, const Options& options, std::optional<double> query_seconds)
        : model_(model), analysis_([&] {
              const auto lock = model.reading();
              Analysis analysis(model, options);
              analysis.limit_queries({.seconds = query_seconds});
              return analysis;
          }()) {}

    template <class Work>
    auto in_turn(Work work) {
        const nb::gil_scoped_release release;
        const std::scoped_lock lock(mutex_);
        const auto unchanged = model_.reading();
        return work(analysis_);
    }
    template <class Query>
    nb::object ask(Query query) {
        return to_python(in_turn(query));
    }
    /// Returns a key for `close_scope`, as threads and generators may end their scopes in any order.
    std::size_t open_scope(Text fact, bool may_be_dead) {
        return in_turn([&](Analysis& analysis) {
            scopes_.try_emplace(++scopes_opened_, analysis, Condition::parse(fact),
                                may_be_dead ? IfContradictory::vacuous : IfContradictory::error);
            return scopes_opened_;
        });
    }
    void close_scope(std::size_t key) {
        in_turn([&](Analysis&) { scopes_.erase(key); });
    }
    [[nodiscard]] nb::object nodes() const { return model_.nodes(); }

private:
    std::mutex mutex_;
    SharedModel model_;
    Analysis analysis_;
    std::map<std::size_t, AssumptionScope> scopes_;
    std::size_t scopes_opened_ = 0;
};

template <auto query>
nb::object of_graph(SharedAnalysis& self) {
    return self.ask([](Analysis& analysis) { return (analysis.*query)(); });
}

template <auto query>
nb::object of_value(SharedAnalysis& self, Text value) {
    return self.ask([&](Analysis& analysis) { return (analysis.*query)(value); });
}

template <auto query, class Argument>
nb::object of_expression(SharedAnalysis& self, Text text) {
    return self.ask([&](Analysis& analysis) { return (analysis.*query)(Argument::parse(text)); });
}

void validate(SharedAnalysis& self, const Validator::Shapes& shapes) {
    const Validator validator = self.in_turn([](Analysis& analysis) { return Validator(analysis); });
    if (const std::optional<std::string> fault = validator.fault_in(shapes)) throw nb::value_error(fault->c_str());
    if (validator.unknown().empty()) return;
    const auto& [place, reason] = validator.unknown()[0];
    throw Error("it is not known whether these shapes run: " + (place.node.empty() ? "" : place.node + ": ") + reason);
}

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Error& error) {
        const nb::object type = nb::module_::import_("shapeproof.results").attr("Error");
        PyErr_SetObject(type.ptr(), to_python(std::string(error.what())).ptr());
    }
}

void bind_inputs(nb::module_& module) {
    nb::class_<Options>(module, "Options")
        .def(nb::init<>())
        .def_rw("portable", &Options::portable)
        .def_rw("shapes_only", &Options::shapes_only)
        .def_rw("timeout", &Options::timeout_seconds)
        .def("use_z3_alone", [](Options& self) { self.solver = SolverChoice::z3; })
        .def("set_range", [](Options& self, Text name, std::int64_t least,
                             std::int64_t greatest) { self.ranges.push_back({name, least, greatest}); })
        .def("set_shape", [](Options& self, Text input, Texts dims) { self.shapes[input] = parsed(dims); })
        .def("set_value", [](Options& self, Text input,
                             Text value) { self.values.insert_or_assign(input, InputValue::parse(value)); })
        .def("assume", [](Options& self, Text fact) { self.assumptions.push_back(Condition::parse(fact)); })
        .def("load_rules", [](Options& self, const nb::bytes& path) { self.rules.load(copy_of(path)); });
}

void bind_analysis(nb::module_& module) {
    nb::class_<SharedAnalysis>(module, "Analysis")
        .def(nb::init<const SharedModel&, const Options&, std::optional<double>>(), nb::arg("model"),
             nb::arg("options"), nb::arg("query_timeout").none(), nb::call_guard<nb::gil_scoped_release>())
        .def("symbols", of_graph<&Analysis::symbols>)
        .def("assumptions", of_graph<&Analysis::assumptions>)
        .def("check", of_graph<&Analysis::check>)
        .def("infer", of_graph<&Analysis::infer>)
        .def("infer_nested",
             [](SharedAnalysis& self) { return self.ask([](Analysis& analysis) { return infer_nested(analysis); }); })
        .def("equal_dims", of_graph<&Analysis::equal_dims>)
        .def("guards", of_graph<&Analysis::guards>)
        .def("shape", of_value<&Analysis::shape>)
        .def("axes", of_value<&Analysis::axes>)
        .def("elements", of_value<&Analysis::elements>)
        .def("grounds_of_elements", of_value<&Analysis::grounds_of_elements>)
        .def("prove", of_expression<&Analysis::prove, Condition>)
        .def("grounds", of_expression<&Analysis::grounds, Condition>)
        .def("simplify", of_expression<&Analysis::simplify, Dim>)
        .def("bounds", of_expression<&Analysis::bounds, Dim>)
        .def("assume",
             [](SharedAnalysis& self, Text fact) {
                 self.in_turn([&](Analysis& analysis) { analysis.assume(Condition::parse(fact)); });
             })
        .def("add_symbol",
             [](SharedAnalysis& self, Text name, std::int64_t least, std::int64_t greatest) {
                 return self.ask([&](Analysis& analysis) { return analysis.add_symbol({name, least, greatest}); });
             })
        .def("findings",
             [](SharedAnalysis& self) {
                 return self.ask([](Analysis& analysis) { return findings(analysis, analysis.check()); });
             })
        .def(
            "explain",
            [](SharedAnalysis& self, Text value, std::optional<std::int64_t> axis) {
                return self.ask([&](Analysis& analysis) { return explain(analysis, value, axis); });
            },
            nb::arg("value"), nb::arg("axis").none())
        .def("validate", validate)
        .def("open_scope", &SharedAnalysis::open_scope)
        .def("close_scope", &SharedAnalysis::close_scope)
        .def("nodes", &SharedAnalysis::nodes);
}

void bind_functions(nb::module_& module) {
    module.def("compare", [](const SharedModel& before, const SharedModel& after, const Options& options) {
        return to_python(without_gil([&] {
            std::shared_lock first(*before.mutex, std::defer_lock);
            std::shared_lock second(*after.mutex, std::defer_lock);
            before.mutex == after.mutex ? first.lock() : std::lock(first, second);
            return compare(before, after, options);
        }));
    });
    module.def(
        "fix",
        [](const Model& model, const std::optional<nb::bytes>& output, const Options& options, bool pad,
           const std::map<std::string, std::int64_t>& exported_at, const std::map<std::string, std::size_t>& choices) {
            const std::optional<std::string> path = output ? std::optional(copy_of(*output)) : std::nullopt;
            return to_python(without_gil([&] { return fix(model, path, options, {pad, exported_at, choices}); }));
        },
        nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg());
    module.def("symbol", [](Text name) { return Dim::symbol(name).str(); });
    module.def("parse", [](Text text) { return to_python(Expression::parse(text)); });
    module.def("same_shape", [](Text a, Text b) { return same_shape(a, b).str(); });
    module.def("same_element_count", [](Text a, Text b) { return same_element_count(a, b).str(); });
    module.def("divisible", [](Text dim, Text by) { return divisible(Dim::parse(dim), Dim::parse(by)).str(); });
    module.def("broadcast_free", [](Texts a, Texts b) { return broadcast_free(parsed(a), parsed(b)).str(); });
}

}  // namespace
}  // namespace shapeproof::python

NB_MODULE(_native, module) {
    nanobind::register_exception_translator(shapeproof::python::translate_error);
    shapeproof::python::bind_model(module);
    shapeproof::python::bind_inputs(module);
    shapeproof::python::bind_analysis(module);
    shapeproof::python::bind_functions(module);
}
