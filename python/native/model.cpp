#include "model.h"

#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <mutex>

namespace shapeproof::python {
namespace {

template <class Work>
auto read(const SharedModel& model, Work work) {
    return without_gil([&] {
        const auto lock = model.reading();
        return work();
    });
}

/// The member function, for one thread at a time.
template <class Result, class... Arguments>
auto alone(Result (Model::*function)(Arguments...)) {
    return [function](SharedModel& self, Arguments... arguments) {
        const nb::gil_scoped_release release;
        const std::scoped_lock lock(*self.mutex);
        return (self.*function)(arguments...);
    };
}

void bind_edits(nb::class_<SharedModel, Model>& model) {
    using Text = const std::string&;
    using Texts = const std::vector<std::string>&;
    model.def("use_opset", alone(&Model::use_opset))
        .def("add_input", [](SharedModel& self, Text name, Texts dims,
                             Text type) { alone (&Model::add_input)(self, name, parsed(dims), type); })
        .def("add_weight", alone(&Model::add_weight))
        .def("add_integers", alone(&Model::add_integers))
        .def("add_reals", alone(&Model::add_reals))
        .def("add_node", alone(&Model::add_node))
        .def("add_output", alone(&Model::add_output))
        .def("producer", alone(&Model::producer))
        .def("users", alone(&Model::users))
        .def("insert_node", alone(&Model::insert_node))
        .def("replace_node", alone(&Model::replace_node))
        .def("remove_node", alone(&Model::remove_node))
        .def("set_node_input", alone(&Model::set_node_input))
        .def("set_attribute", alone(&Model::set_attribute))
        .def("replace_uses", alone(&Model::replace_uses))
        .def("rename_value", alone(&Model::rename_value))
        .def("remove_value", alone(&Model::remove_value))
        .def("set_integers", alone(&Model::set_integers))
        .def("set_reals", alone(&Model::set_reals))
        .def("set_input_shape", [](SharedModel& self, Text input,
                                   Texts dims) { alone (&Model::set_input_shape)(self, input, parsed(dims)); })
        .def("set_outputs", alone(&Model::set_outputs))
        .def("remove_annotations", alone(&Model::remove_annotations))
        .def("checkpoint", alone(&Model::checkpoint))
        .def("roll_back", alone(&Model::roll_back));
}

}  // namespace

Shape parsed(const std::vector<std::string>& dims) {
    Shape shape;
    for (const std::string& dim : dims) shape.push_back(Dim::parse(dim));
    return shape;
}

nb::object SharedModel::nodes() const {
    return to_python(read(*this, [&] {
        std::vector<Node> all;
        for (std::size_t index = 0; index < node_count(); ++index) all.push_back(node(index));
        return all;
    }));
}

void bind_model(nb::module_& module) {
    const nb::class_<Model> base(module, "ModelBase");
    const nb::class_<Model::Checkpoint> checkpoint(module, "Checkpoint");
    nb::class_<SharedModel, Model> model(module, "Model");
    model.def(nb::init<>())
        .def_static("load",
                    [](const nb::bytes& path) {
                        return without_gil([p = copy_of(path)] { return SharedModel(Model::load(p)); });
                    })
        .def_static("from_bytes",
                    [](const nb::bytes& bytes) {
                        std::string copy = copy_of(bytes);
                        return without_gil([&] { return SharedModel(Model::from_bytes(std::move(copy))); });
                    })
        .def("inputs", [](const SharedModel& self) { return to_python(read(self, [&] { return self.inputs(); })); })
        .def("outputs", [](const SharedModel& self) { return to_python(read(self, [&] { return self.outputs(); })); })
        .def("nodes", &SharedModel::nodes)
        .def("node", [](const SharedModel& self,
                        std::size_t index) { return to_python(read(self, [&] { return self.node(index); })); })
        .def("clone", [](const SharedModel& self) { return read(self, [&] { return SharedModel(self.clone()); }); })
        .def("save", [](const SharedModel& self, const nb::bytes& path) {
            read(self, [&, p = copy_of(path)] { self.save(p); });
        });
    bind_edits(model);
}

}  // namespace shapeproof::python
