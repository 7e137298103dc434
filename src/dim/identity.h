#pragma once

#include <algorithm>
#include <unordered_map>

#include "dim/boxed.h"
#include "dim/dim.h"

namespace shapeproof::core {

// Comparing handles, where `==` would build a condition. True means equal; false means nothing.

inline bool identical(Dim a, Dim b) { return a.is(b); }
inline bool identical(Cond a, Cond b) { return a.is(b); }

template <class T>
bool identical(const std::vector<T>& a, const std::vector<T>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const T& x, const T& y) { return identical(x, y); });
}

template <class T>
bool identical(const std::optional<T>& a, const std::optional<T>& b) {
    return a && b ? identical(*a, *b) : a.has_value() == b.has_value();
}

template <class T>
bool identical(const Boxed<T>& a, const Boxed<T>& b) {
    return a && b ? identical(*a, *b) : a.has_value() == b.has_value();
}

/// The hash and the equality of handles.
struct ByHandle {
    std::size_t operator()(Dim dim) const { return dim.hash(); }
    bool operator()(Dim a, Dim b) const { return a.is(b); }
};

template <class T>
using DimMap = std::unordered_map<Dim, T, ByHandle, ByHandle>;

}  // namespace shapeproof::core
