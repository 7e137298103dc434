// Times the queries that a compiler asks, on the model whose path is the one argument.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <random>

#include "shapeproof/shapeproof.h"

namespace {

using namespace shapeproof;  // NOLINT(google-build-using-namespace)
using Clock = std::chrono::steady_clock;

constexpr int query_count = 10'000;

struct Tensor {
    std::string name;
    std::int64_t rank;
};

template <class Work>
double microseconds_of(Work work) {
    const Clock::time_point start = Clock::now();
    work();
    return std::chrono::duration<double, std::micro>(Clock::now() - start).count();
}

void print_times(std::string_view what, std::vector<double> times) {
    std::sort(times.begin(), times.end());
    const auto percentile = [&](std::size_t percent) { return times[times.size() * percent / 100]; };
    fmt::print("{:<36}{:>8}{:>10.2f}{:>10.2f}{:>10.2f}\n", what, times.size(), percentile(50), percentile(90),
               percentile(99));
}

std::vector<Tensor> tensors_of(const Model& model, Analysis& analysis) {
    std::vector<Tensor> tensors;
    for (std::size_t i = 0; i < model.node_count(); ++i) {
        for (const std::string& name : model.node(i).outputs) {
            const Shape shape = name.empty() ? Shape() : analysis.shape(name).value_or(Shape());
            // Questions about static shapes would flatter the figures.
            if (std::any_of(shape.begin(), shape.end(), [](const Dim& dim) { return !dim.constant(); }))
                tensors.push_back({name, static_cast<std::int64_t>(shape.size())});
        }
    }
    if (tensors.empty()) throw Error("the model has no dynamic shapes to ask about");
    return tensors;
}

/// Asks questions about tensors drawn at random. Each time includes building the question.
class Asker {
public:
    static constexpr std::array kinds{"equal dims",     "equal shapes",   "equal element counts",
                                      "equal products", "broadcast-free", "divisible",
                                      "upper limit",    "simplify",       "bounds"};

    Asker(Analysis& analysis, std::vector<Tensor> tensors) : analysis_(analysis), tensors_(std::move(tensors)) {}

    double ask(std::size_t kind) {
        const Tensor& a = tensors_[random_() % tensors_.size()];
        const Tensor& b = tensors_[random_() % tensors_.size()];
        const std::int64_t i = below(a.rank);
        const std::int64_t j = below(b.rank);
        const std::int64_t power = std::int64_t{2} << below(10);
        return microseconds_of([&] {
            switch (kind) {
                case 0: return prove(Dim::of(a.name, i) == Dim::of(b.name, j));
                case 1: return prove(same_shape(a.name, b.name));
                case 2: return prove(same_element_count(a.name, b.name));
                case 3: return prove(product(a.name, 0, i + 1) == product(b.name, 0, j + 1));
                case 4: return prove(broadcast_free(axes(a), axes(b)));
                case 5: return prove(divisible(product(a.name, i, a.rank), power));
                case 6: return prove(Dim::of(a.name, i) <= power);
                case 7: return static_cast<void>(analysis_.simplify(element_count(a.name)));
                default: return static_cast<void>(analysis_.bounds(Dim::of(a.name, i)));
            }
        });
    }

    void print_outcomes() const {
        fmt::print("of the mixed claims, {} were proved, {} refuted and {} unknown\n", outcomes_[0], outcomes_[1],
                   outcomes_[2]);
    }

private:
    std::int64_t below(std::int64_t end) {
        return static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(end));
    }
    Shape axes(const Tensor& tensor) { return analysis_.axes(tensor.name).value_or(Shape()); }
    void prove(const Condition& claim) { ++outcomes_.at(static_cast<std::size_t>(analysis_.prove(claim).outcome)); }

    Analysis& analysis_;
    std::vector<Tensor> tensors_;
    std::mt19937_64 random_{1};  // NOLINT(cert-*)
    std::array<int, 4> outcomes_{};
};

void time_repeats(Analysis& analysis, const std::vector<Tensor>& tensors) {
    std::vector<double> repeated;
    std::vector<double> rebuilt;
    for (std::size_t i = 0; i < query_count; ++i) {
        const std::string& a = tensors[i % tensors.size()].name;
        const std::string& b = tensors[i * 7 % tensors.size()].name;
        const Condition claim = same_shape(a, b);
        static_cast<void>(analysis.prove(claim));
        repeated.push_back(microseconds_of([&] { return analysis.prove(claim); }));
        rebuilt.push_back(microseconds_of([&] { return analysis.prove(same_shape(a, b)); }));
    }
    print_times("the same claim again", repeated);
    print_times("an equal claim, built again", rebuilt);
}

/// For the nodes that are proved to keep their first operand's shape, as an optimiser would ask.
void time_grounds(const Model& model, Analysis& analysis) {
    std::vector<double> times;
    std::size_t minimal = 0;
    for (std::size_t i = 0; i < model.node_count(); ++i) {
        const Model::Node node = model.node(i);
        if (node.inputs.empty() || node.outputs.empty() || node.inputs[0].empty() || node.outputs[0].empty()) continue;
        if (!analysis.axes(node.inputs[0]) || !analysis.axes(node.outputs[0])) continue;
        const Condition claim = same_shape(node.inputs[0], node.outputs[0]);
        if (analysis.prove(claim).proved())
            times.push_back(microseconds_of([&] { minimal += analysis.grounds(claim).minimal ? 1 : 0; }));
    }
    if (times.empty()) return;
    print_times("grounds of an unchanged shape", times);
    fmt::print("{} of those grounds were minimal\n", minimal);
}

void run(const std::string& path) {
    const Model model = Model::load(path);
    Analysis scout(model);
    const std::vector<Tensor> tensors = tensors_of(model, scout);

    Analysis analysis(model);
    const double start_up = microseconds_of([&] { return analysis.prove(Condition::parse("True")); });
    Asker asker(analysis, tensors);
    std::vector<double> all;
    std::vector<std::vector<double>> by_kind(Asker::kinds.size());
    double total = 0;
    for (std::size_t i = 0; i < query_count; ++i) {
        const double time = asker.ask(i % by_kind.size());
        all.push_back(time);
        by_kind[i % by_kind.size()].push_back(time);
        total += time;
    }

    fmt::print("{:<36}{:>8}{:>10}{:>10}{:>10}\n", "microseconds", "queries", "median", "90%", "99%");
    time_repeats(analysis, tensors);
    print_times("mixed", all);
    for (std::size_t kind = 0; kind < by_kind.size(); ++kind)
        print_times(std::string("  ") + Asker::kinds.at(kind), by_kind[kind]);
    time_grounds(model, analysis);
    asker.print_outcomes();
    fmt::print("analysing the graph took {:.1f} ms, and all mixed queries {:.1f} ms\n", start_up / 1000, total / 1000);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2) throw Error("usage: bench_queries MODEL");
        run(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
