#pragma once

#include <utility>

#include "dim/context.h"
#include "dim/audit/audit_log.h"

// How the constructors put their work in the journal, where an audit keeps one.
namespace shapeproof::core {

inline Journal* journal_of(Dim dim) { return dim.is_constant() ? nullptr : dim.poly()->context->journal; }
inline Journal* journal_of(Cond condition) {
    return condition.formula() == nullptr ? nullptr : condition.formula()->context->journal;
}

/// That of the first item that has one.
template <class Items>
Journal* journal_of(const Items& items) {
    for (const auto& item : items) {
        if (Journal* journal = journal_of(item)) return journal;
    }
    return nullptr;
}

/// Keeps the trials of a search out of the journal. What the search concludes is checked instead.
class Unnoted {
public:
    explicit Unnoted(Context& context) : context_(context), journal_(std::exchange(context.journal, nullptr)) {
        if (journal_ != nullptr) context.forgetful = true;
    }
    Unnoted(const Unnoted&) = delete;
    Unnoted& operator=(const Unnoted&) = delete;
    ~Unnoted() {
        context_.journal = journal_;
        if (journal_ != nullptr) context_.forgetful = false;
    }

private:
    Context& context_;
    Journal* journal_;
};

inline Dim noted(Step::Kind kind, Dim a, Dim b, Dim result) {
    if (Journal* journal = journal_of(a.is_constant() ? b : a))
        journal->add({.kind = kind, .operands = {a, b}, .dim = result});
    return result;
}

}  // namespace shapeproof::core
