#pragma once

#include <nanobind/nanobind.h>

#include "shapeproof/shapeproof.h"

/// Turns the library's results into the dataclasses of results.py.
namespace shapeproof::python {

namespace nb = nanobind;

/// Bytes that are not UTF-8 become escapes.
nb::object to_python(const std::string& text);
/// An int, or the expression's text.
nb::object to_python(const Dim& dim);
/// The whole tree.
nb::object to_python(const Expression& expression);
nb::object to_python(const Symbol& symbol);
nb::object to_python(const Model::Node& node);
nb::object to_python(const CheckResult& result);
nb::object to_python(const Inference& inference);
nb::object to_python(const Finding& finding);
nb::object to_python(const Explanation& explanation);
nb::object to_python(const Answer& answer);
nb::object to_python(const Bounds& bounds);
nb::object to_python(const DimClass& equal);
nb::object to_python(const Grounds& grounds);
nb::object to_python(const Guards& guards);
nb::object to_python(const Comparison& comparison);
nb::object to_python(const FixResult& result);
nb::object to_python(const std::optional<Shape>& shape);

template <class Item>
nb::object to_python(const std::vector<Item>& items) {
    nb::list list;
    for (const Item& item : items) list.append(to_python(item));
    return list;
}

}  // namespace shapeproof::python
