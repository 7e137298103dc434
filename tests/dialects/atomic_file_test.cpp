#include "support/atomic_file.h"

#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>

#include "shapeproof/error.h"
#include "support/folder.h"
#include "support/text.h"
#include "support/text_file.h"

namespace shapeproof::support {
namespace {

namespace fs = std::filesystem;

TEST_CASE("a file that is not committed leaves no trace") {
    const Folder folder;
    write_atomically(folder / "old", "before");
    AtomicFile(folder / "old").write("after");
    AtomicFile(folder / "new").write("after");
    CHECK(read_text_file(folder / "old") == "before");
    CHECK(folder.entries() == 1);
}

TEST_CASE("a kill in mid-write leaves the old file, and no new one") {
    const Folder folder;
    write_atomically(folder / "old", "before");
    const pid_t child = ::fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        AtomicFile replaced(folder / "old");
        AtomicFile added(folder / "new");
        replaced.write("after");
        added.write("after");
        std::raise(SIGKILL);
    }
    int status = 0;
    REQUIRE(::waitpid(child, &status, 0) == child);
    CHECK(WTERMSIG(status) == SIGKILL);
    CHECK(read_text_file(folder / "old") == "before");
    CHECK_FALSE(fs::exists(folder / "new"));
}

TEST_CASE("replacing a file keeps its permissions and the links to it") {
    const Folder folder;
    write_atomically(folder / "file", "before");
    fs::permissions(folder / "file", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("file", folder / "link");
    write_atomically(folder / "link", "after");
    CHECK(read_text_file(folder / "file") == "after");
    CHECK(fs::status(folder / "file").permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(fs::is_symlink(folder / "link"));
    CHECK(folder.entries() == 2);
}

TEST_CASE("a file that can't be made is named with the cause") {
    const Folder folder;
    const std::string message = folder / "no/file" + ": can't write: No such file or directory";
    CHECK_THROWS_WITH_AS(write_atomically(folder / "no/file", "text"), message.c_str(), Error);
}

TEST_CASE("a name in a message stays one line of valid text") {
    CHECK(in_quotes("a\nb\x1b[0m") == R"("a\x0ab\x1b[0m")");
    CHECK(on_one_line("h\xc3\xb6he \xff \xc2\x9b \xe9\xab") == "h\xc3\xb6he \\xff \\xc2\\x9b \\xe9\\xab");
    CHECK(in_quotes(std::string(1000, 'a')) == '"' + std::string(200, 'a') + "...\"");
}

}  // namespace
}  // namespace shapeproof::support
