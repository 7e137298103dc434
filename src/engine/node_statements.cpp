#include "engine/node_statements.h"

#include "engine/node_run.h"

namespace shapeproof::core {

void NodeStatements::state(Statement kind, Cond condition, Phrase phrase, std::initializer_list<Dim> shown) {
    if (kind == Statement::portable && !engine_.settings().portable) return engine_.note_departure(id_, condition);
    Constraint::Kind recorded = Constraint::Kind::required;
    if (kind == Statement::accident_warning) recorded = Constraint::Kind::accident_warning;
    if (kind == Statement::warning) recorded = Constraint::Kind::warning;
    if (kind == Statement::on_loading) recorded = Constraint::Kind::on_loading;
    if (!log_.would_record(recorded, condition)) return;
    // Learning tangled requirements is what can make a single node slow.
    if (!condition.is_false() && engine_.budget().expired()) op_.give_up(words_for(Limit::time));
    Constraint said = run_.constraint(recorded, condition, phrase.text);
    said.shown.assign(shown);
    log_.add(std::move(said));
}

void NodeStatements::require_of_contents(const Tensor& tensor, Phrase phrase) {
    if (tensor.origin != Origin::data) return op_.inexact(std::string("it is not known whether ") + phrase.text, true);
    log_.add(run_.constraint(Constraint::Kind::contents, false, phrase.text));
}

void NodeStatements::inexact(std::string_view reason, Cond where) {
    if (log_.would_record(Constraint::Kind::exact, !where))
        log_.add(run_.constraint(Constraint::Kind::exact, !where, reason));
}

void NodeStatements::take_for_granted(std::string_view what) { engine_.grant({true, std::string(what)}); }

void NodeStatements::narrow(Dim symbol, Int greatest, std::string_view reason) {
    if (!op_.symbols().is_input_symbol(symbol) || greatest < symbol.range().lo) op_.give_up(reason);
    if (op_.proves(symbol <= greatest)) return;
    const Atom* atom = atom_of(symbol);
    const std::string text = std::string(atom->name) + " <= " + std::to_string(greatest);
    engine_.grant({symbol <= greatest, text + " (" + std::string(reason) + ")", atom, greatest});
}

}  // namespace shapeproof::core
