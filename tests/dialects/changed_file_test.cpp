#include <doctest/doctest.h>
#include <sys/stat.h>

#include <fstream>
#include <iterator>
#include <limits>
#include <thread>

#include "dialects/onnx/skeleton.h"
#include "shapeproof/shapeproof.h"
#include "support/atomic_file.h"
#include "support/folder.h"
#include "support/model_file.h"
#include "support/onnx_bytes.h"

namespace shapeproof::core {
namespace {

namespace fs = std::filesystem;
using namespace onnx_bytes;

constexpr const char* changed = "the file was changed while it was in use; load it again";

std::string weight(Int floats) {
    return field(1, floats) + field(2, 1) + field(9, std::string(4 * static_cast<std::size_t>(floats), 'W')) +
           field(8, "w");
}

std::string model_with_weight(Int floats) {
    return model_of(field(1, node("Relu", "w", "y")) + field(5, weight(floats)) + field(12, field(1, "y")));
}

std::string bytes_in(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

TEST_CASE("a model outlives the truncation of its file") {
    const Folder folder;
    support::write_atomically(folder / "m", model_with_weight(100'000));
    const Model model = Model::load(folder / "m");
    fs::resize_file(folder / "m", 0);
    CHECK(model.outputs() == std::vector<std::string>{"y"});
    CHECK(Analysis(model).prove(has_shape("y", {100'000})).proved());
}

TEST_CASE("weights are not copied from a file that has changed") {
    const Folder folder;
    support::write_atomically(folder / "m", model_with_weight(100'000));
    const Model model = Model::load(folder / "m");
    SUBCASE("truncated") { fs::resize_file(folder / "m", 10); }
    SUBCASE("moved, and then truncated") {
        fs::rename(folder / "m", folder / "moved");
        fs::resize_file(folder / "moved", 10);
    }
    SUBCASE("rewritten to the same size") {
        fs::last_write_time(folder / "m", fs::last_write_time(folder / "m") + std::chrono::seconds(1));
    }
    const std::string message = folder / "m" + ": " + changed;
    CHECK_THROWS_WITH_AS(write_with_shapes(model, Analysis(model).infer(), folder / "out"), message.c_str(), Error);
    CHECK(folder.entries() == 1);
}

TEST_CASE("weights that were never loaded are written as they are in the file") {
    const Folder folder;
    const std::string bytes = model_with_weight(700'000) + field(6, std::string(9000, 'D'));
    support::write_atomically(folder / "m", bytes);
    const Model loaded = Model::load(folder / "m");
    const Inference inference = Analysis(loaded).infer();
    SUBCASE("in its place") {}
    SUBCASE("removed") { fs::remove(folder / "m"); }
    SUBCASE("replaced") { support::write_atomically(folder / "m", model_with_weight(5)); }
    write_with_shapes(loaded, inference, folder / "from_file");
    write_with_shapes(Model::from_bytes(bytes), inference, folder / "from_memory");
    CHECK((bytes_in(folder / "from_file") == bytes_in(folder / "from_memory")));
}

TEST_CASE("writing shapes stops at the time limit") {
    const Folder folder;
    const Model model = Model::from_bytes(model_with_weight(1'000'000));
    const Inference inference = Analysis(model, {.timeout_seconds = 0}).infer();
    CHECK(inference.timeout_seconds == 0);
    // The pipe holds the writer up in its first chunk, until the limit has passed.
    const std::string pipe = folder / "pipe";
    REQUIRE(::mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR) == 0);
    const std::jthread reader([&] {
        std::ifstream file(pipe, std::ios::binary);
        std::this_thread::sleep_for(std::chrono::milliseconds(600));
        file.ignore(std::numeric_limits<std::streamsize>::max());
    });
    CHECK_THROWS_WITH_AS(write_with_shapes(model, inference, pipe), doctest::Contains("the time ran out"), Error);
    static_cast<void>(
        std::fstream(pipe, std::ios::in | std::ios::out));  // In case the reader still waits for a writer.
}

TEST_CASE("a file that shrinks while it is loaded is refused") {
    const Folder folder;
    support::write_atomically(folder / "m", model_with_weight(100'000));
    ModelFile file(folder / "m");
    fs::resize_file(folder / "m", 200'000);
    CHECK_THROWS_WITH_AS(onnx_format::load_skeleton(file), changed, Error);
}

TEST_CASE("weights are not loaded, wherever they lie") {
    const Folder folder;
    const std::string heavy = weight(100'000);
    const std::string constant = field(1, node("Constant", "", "c", field(5, field(5, heavy))));
    const std::string branch = field(1, node("If", "x", "y", field(5, field(6, field(5, heavy)))));
    const std::string sparse = field(15, field(1, heavy) + field(2, heavy));
    const std::string function = field(25, field(7, node("Constant", "", "c", field(5, field(5, heavy)))));
    support::write_atomically(folder / "m", model_of(constant + branch + field(5, heavy) + sparse, function));
    ModelFile file(folder / "m");
    onnx_format::load_skeleton(file);
    CHECK(std::count(file.bytes().begin(), file.bytes().end(), 'W') < 10'000);
    CHECK(std::count(file.bytes().begin(), file.bytes().end(), 'w') == 6);
}

TEST_CASE("a large constant that bears on the verdict is read") {
    constexpr Int count = 5000;
    std::string indices(8 * count, '\0');
    indices[8 * (count / 2)] = 99;
    const std::string table = field(1, 50) + field(2, 1) + field(8, "table");
    const std::string constant = field(1, count) + field(2, 7) + field(8, "i") + field(9, indices);
    const Folder folder;
    support::write_atomically(folder / "m", model_of(field(1, node("Gather", "table", "y", field(1, "i"))) +
                                                     field(5, table) + field(5, constant)));
    CHECK(Analysis(Model::load(folder / "m")).check().verdict == Verdict::never);
}

}  // namespace
}  // namespace shapeproof::core
