#pragma once

#include <vector>

#include "dim/interval.h"
#include "dim/undecided.h"

namespace shapeproof::core {

/// A vector with signed, checked indices; a negative one counts from the end. A malformed model that leads
/// a rule out of range therefore gives "unknown" and not a crash.
template <class T>
class List : public std::vector<T> {
public:
    using std::vector<T>::vector;

    [[nodiscard]] Int count() const { return static_cast<Int>(this->size()); }
    T& operator[](Int index) { return this->data()[checked(index, count() - 1)]; }
    const T& operator[](Int index) const { return this->data()[checked(index, count() - 1)]; }

    /// The items from `first` up to but not including `last`.
    [[nodiscard]] List slice(Int first, Int last) const {
        const Int from = checked(first, count());
        const Int to = checked(last, count());
        return from < to ? List(this->begin() + from, this->begin() + to) : List();
    }
    [[nodiscard]] List from(Int first) const { return slice(first, count()); }

    List& append(const List& more) {
        this->insert(this->end(), more.begin(), more.end());
        return *this;
    }
    void insert_at(Int index, T item) { this->insert(this->begin() + checked(index, count()), item); }
    void erase_at(Int index) { this->erase(this->begin() + checked(index, count() - 1)); }

private:
    [[nodiscard]] Int checked(Int index, Int greatest) const {
        const Int position = index < 0 ? index + count() : index;
        if (position < 0 || position > greatest) throw_undecided("an operand or attribute has too few entries");
        return position;
    }
};

template <class T>
List<T> joined(List<T> first, const List<T>& second) {
    first.append(second);
    return first;
}

using Ints = List<Int>;

}  // namespace shapeproof::core
