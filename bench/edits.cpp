// Times edits that keep their shapes, each with one query, beside a fresh analysis of 100,000 nodes with that query.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <functional>

#include "shapeproof/shapeproof.h"

namespace {

using namespace shapeproof;  // NOLINT(google-build-using-namespace)

constexpr int layer_count = 10'000;
constexpr int rounds = 31;

template <class Work>
double cpu_microseconds_of(Work work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return (static_cast<double>(time.tv_sec) * 1e6) + (static_cast<double>(time.tv_nsec) / 1e3);
    };
    const double start = now();
    work();
    return now() - start;
}

double median(std::vector<double> times) {
    std::ranges::sort(times);
    return times[times.size() / 2];
}

std::string name(const char* stem, int layer) { return stem + std::to_string(layer); }

/// Each layer has ten nodes, and needs an even `n` and a mask that fits. Only the first one has to state that.
Model layers() {
    Model model;
    model.add_input("x0", {Dim::symbol("batch"), Dim::symbol("n"), 64});
    model.add_input("mask", {Dim::symbol("batch"), Dim::symbol("m"), 1});
    model.add_weight("weight", {64, 64});
    model.add_integers("back", {3}, {0, -1, 64});
    for (int layer = 0; layer < layer_count; ++layer) {
        const auto own = [&](const char* stem) { return name(stem, layer); };
        model.add_integers(own("target"), {3}, {0, -1, 128});
        model.add_node("MatMul", {own("x"), "weight"}, {own("product")});
        model.add_node("Relu", {own("product")}, {own("active")});
        model.add_node("Mul", {own("active"), "mask"}, {own("masked")});
        model.add_node("Reshape", {own("masked"), own("target")}, {own("pairs")});
        model.add_node("Transpose", {own("pairs")}, {own("turned")}, {{"perm", std::vector<std::int64_t>{0, 2, 1}}});
        model.add_node("Softmax", {own("turned")}, {own("soft")});
        model.add_node("Transpose", {own("soft")}, {own("upright")}, {{"perm", std::vector<std::int64_t>{0, 2, 1}}});
        model.add_node("Reshape", {own("upright"), "back"}, {own("single")});
        model.add_node("Tanh", {own("single")}, {own("bounded")});
        model.add_node("Add", {own("bounded"), own("x")}, {name("x", layer + 1)});
    }
    model.add_output(name("x", layer_count));
    return model;
}

void ask(Analysis& analysis) {
    if (!analysis.prove(Dim::of(name("x", layer_count), 1) % 2 == 0).proved()) throw Error("the claim was not proved");
}

struct Edit {
    const char* what;
    std::function<void(Model&, int layer)> make;
};

std::size_t maker(Model& model, const char* stem, int layer) { return model.producer(name(stem, layer)).value(); }

std::vector<Edit> edits() {
    return {
        {"replace a node",
         [](Model& model, int layer) {
             model.replace_node(maker(model, "active", layer), "Elu", {name("product", layer)});
         }},
        {"replace one with a requirement",
         [](Model& model, int layer) {
             model.replace_node(maker(model, "masked", layer), "Add", {name("active", layer), "mask"});
         }},
        {"insert a node",
         [](Model& model, int layer) {
             model.insert_node(maker(model, "masked", layer), "Neg", {name("active", layer)}, {"negated"});
             model.replace_uses(name("active", layer), "negated");
         }},
        {"remove a node",
         [](Model& model, int layer) {
             model.replace_uses(name("active", layer), name("product", layer));
             model.remove_node(maker(model, "active", layer));
         }},
        {"change a constant",
         [](Model& model, int layer) { model.set_integers(name("target", layer), {3}, {0, -1, 128}); }},
    };
}

/// The places take turns, so that no edit finds the work of the one before at hand.
void time_edits(Model& model, Analysis& analysis, double fresh) {
    constexpr std::array places{0, layer_count / 2, layer_count - 1};
    const Model::Checkpoint start = model.checkpoint();
    fmt::print("{:<34}{:>18}{:>18}{:>18}{:>18}\n", "µs, and share of fresh", "start", "middle", "end", "rolled back");
    for (const Edit& edit : edits()) {
        std::array<std::vector<double>, places.size() + 1> times;
        for (std::size_t turn = 0; turn < rounds * places.size(); ++turn) {
            times.at(turn % places.size()).push_back(cpu_microseconds_of([&] {
                edit.make(model, places.at(turn % places.size()));
                ask(analysis);
            }));
            times.back().push_back(cpu_microseconds_of([&] {
                model.roll_back(start);
                ask(analysis);
            }));
        }
        fmt::print("{:<34}", edit.what);
        for (const std::vector<double>& some : times)
            fmt::print("{:>10.1f}{:>7.2f}%", median(some), 100 * median(some) / fresh);
        fmt::print("\n");
    }
}

void run() {
    const std::string path = std::filesystem::temp_directory_path() / fmt::format("bench_edits_{}.onnx", ::getpid());
    layers().save(path);
    Model model = Model::load(path);
    std::filesystem::remove(path);

    fmt::print("indexing the loaded model, once: {:.0f} µs\n", cpu_microseconds_of([&] { return model.checkpoint(); }));
    std::vector<double> fresh;
    for (int round = 0; round < 5; ++round) {
        fresh.push_back(cpu_microseconds_of([&] {
            Analysis analysis(model);
            ask(analysis);
        }));
    }
    fmt::print("a fresh analysis of {} nodes, and the query: {:.0f} µs\n", model.node_count(), median(fresh));
    Analysis analysis(model);
    ask(analysis);
    time_edits(model, analysis, median(fresh));

    for (const bool shapes_only : {true, false}) {
        Analysis checked(model, {.shapes_only = shapes_only});
        static_cast<void>(checked.check());
        std::vector<double> times;
        for (int layer = 0; layer < 5; ++layer) {
            times.push_back(cpu_microseconds_of([&] {
                edits()[0].make(model, layer);
                if (checked.check().verdict != Verdict::conditional) throw Error("the verdict changed");
            }));
        }
        fmt::print("replace a node, then check {}: {:.0f} µs, {:.2f}%\n",
                   shapes_only ? "the shapes only" : "the loading too", median(times),
                   100 * median(times) / median(fresh));
    }
}

}  // namespace

int main() {
    try {
        run();
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
