#include "engine/node_flow.h"

#include <algorithm>

#include "engine/node_run.h"
#include "op/reasons.h"

namespace shapeproof::core {
namespace {

/// Drops the scopes that were opened during its life, and all that was said in them.
class Trial {
public:
    explicit Trial(ConstraintLog& log) : log_(log), depth_(log.depth()) { log.open(true); }
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    ~Trial() {
        while (log_.depth() > depth_) log_.close();
    }

private:
    ConstraintLog& log_;
    std::size_t depth_;
};

/// The trial's facts may write an argument's `n` as `2 * (n // 2)`, which would look like a change once they are
/// dropped.
Dim as_among(const List<Tensor>& arguments, Dim dim, Facts& facts) {
    const auto is_given = [&](Dim sought) {
        return std::ranges::any_of(arguments, [&](const Tensor& argument) {
            return std::ranges::any_of(argument.dims, [&](Dim given) { return given.is(sought); });
        });
    };
    if (summary_of(dim).depth == 0 || is_given(dim)) return dim;
    const Dim readable = facts.readable(dim);
    return is_given(readable) ? readable : dim;
}

}  // namespace

const Graph& NodeFlow::graph() const { return engine_.whole_graph(); }

Int NodeFlow::block_input_count(BlockId block) const {
    return static_cast<Int>(engine_.graph().blocks[block].inputs.size());
}

const DeclaredType* NodeFlow::declared_argument(BlockId block, Int index) const {
    return declared(engine_.graph().blocks[block].inputs, index);
}

const DeclaredType* NodeFlow::declared_result(BlockId block, Int index) const {
    return declared(engine_.graph().blocks[block].outputs, index);
}

void NodeFlow::enter(BlockId block, const List<Tensor>& arguments, bool is_trial) {
    const Block& body = engine_.graph().blocks[block];
    op_.require(body.inputs.size() == arguments.size(), "the subgraph takes {} inputs, but gets {}", body.inputs.size(),
                arguments.size());
    if (!engine_.may_visit(block)) op_.give_up("the subgraphs pass the limit on repeated analysis");
    if (engine_.budget().expired()) op_.give_up(words_for(Limit::time));
    for (Int i = 0; i < arguments.count(); ++i) {
        Tensor argument = arguments[i];
        run_.values().settle_origin(argument);
        engine_.set_value(body.inputs[static_cast<std::size_t>(i)],
                          engine_.table().intern(std::move(argument), facts_));
    }
    engine_.run_subgraph(block, is_trial);
}

List<Tensor> NodeFlow::run(BlockId block, const List<Tensor>& arguments) {
    Constraint entry = run_.constraint(Constraint::Kind::skipped, false, {});
    entry.block = block;
    log_.add(std::move(entry));
    enter(block, arguments, false);
    std::vector<const ValueInfo*> values;
    for (const ValueId result : engine_.graph().blocks[block].outputs)
        values.push_back(result != absent ? &engine_.stored(result) : engine_.table().unknown());
    if (arguments.empty() && loops_.empty()) values = run_.cases().first_results(block, values);
    List<Tensor> results;
    for (const ValueInfo* value : values) results.push_back(run_.cases().resolved(*value));
    return results;
}

std::optional<List<Tensor>> NodeFlow::try_out(BlockId block, const List<Tensor>& arguments) {
    const Trial trial(log_);
    List<Tensor> results;
    try {
        enter(block, arguments, true);
    } catch (const Failed&) {
        return std::nullopt;
    } catch (const Undecided& stop) {
        // The reason was said within the trial, which forgets it.
        throw_undecided(stop.reason == &already_reported[0] ? "the subgraphs pass a limit on their analysis"
                                                            : stop.reason);
    }
    for (const ValueId result : engine_.graph().blocks[block].outputs)
        results.push_back(result != absent ? engine_.value(result).tensor : Tensor());
    for (Tensor& result : results) {
        for (Dim& dim : result.dims) dim = as_among(arguments, dim, facts_);
    }
    return results;
}

Dim NodeFlow::begin_loop(Dim trips) {
    const OpenLoop loop{log_.depth(),
                        engine_.fresh(SymbolKind::trip, 0, trips - 1, id_, "it changes from trip to trip of a loop"),
                        trips, op_.proves(trips >= 1)};
    // With no trip, the scope only serves to drop what is said.
    if (!log_.open(trips >= 1)) log_.open(true);
    loops_.push_back(loop);
    return loop.trip;
}

void NodeFlow::end_loop() {
    const OpenLoop loop = loops_.back();
    loops_.pop_back();
    while (log_.depth() > loop.depth + 1) log_.close();
    for (Constraint& said : log_.close()) {
        try {
            for (Constraint& instance : on_every_trip(std::move(said), *atom_of(loop.trip), loop.trips))
                log_.add(std::move(instance));
        } catch (const Undecided& stop) {
            op_.inexact(stop.reason, true);
        }
    }
}

void NodeFlow::leave_loops(bool failed) {
    while (!loops_.empty()) {
        try {
            end_loop();
        } catch (const Failed&) {
            if (!failed) throw;
        }
    }
}

bool NodeFlow::are_loops_entered() const { return std::ranges::all_of(loops_, &OpenLoop::entered); }

}  // namespace shapeproof::core
