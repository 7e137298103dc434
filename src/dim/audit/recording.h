#pragma once

#include <utility>

#include "dim/audit/audit_log.h"
#include "dim/context.h"

// How the constructors put their work in the audit log, where an audit keeps one.
namespace shapeproof::core {

inline AuditLog* audit_log_of(Dim dim) { return dim.is_constant() ? nullptr : dim.poly()->context->audit_log; }
inline AuditLog* audit_log_of(Cond condition) {
    return condition.formula() == nullptr ? nullptr : condition.formula()->context->audit_log;
}

/// That of the first item that has one.
template <class Items>
AuditLog* audit_log_of(const Items& items) {
    for (const auto& item : items) {
        if (AuditLog* audit_log = audit_log_of(item)) return audit_log;
    }
    return nullptr;
}

/// Keeps the trials of a search out of the audit log. What the search concludes is checked instead.
class AuditPause {
public:
    explicit AuditPause(Context& context) : context_(context), audit_log_(std::exchange(context.audit_log, nullptr)) {
        if (audit_log_ != nullptr) context.forgetful = true;
    }
    AuditPause(const AuditPause&) = delete;
    AuditPause& operator=(const AuditPause&) = delete;
    ~AuditPause() {
        context_.audit_log = audit_log_;
        if (audit_log_ != nullptr) context_.forgetful = false;
    }

private:
    Context& context_;
    AuditLog* audit_log_;
};

inline Dim audited(Step::Kind kind, Dim a, Dim b, Dim result) {
    if (AuditLog* audit_log = audit_log_of(a.is_constant() ? b : a))
        audit_log->add({.kind = kind, .operands = {a, b}, .dim = result});
    return result;
}

}  // namespace shapeproof::core
