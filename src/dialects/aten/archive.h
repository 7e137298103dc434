#pragma once

#include <cstdint>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "support/model_file.h"

namespace shapeproof::core::aten {

/// A zip archive, of which only the directory and the entries that are asked for are read. Every call throws `Error`
/// with the cause alone.
class Archive {
public:
    struct Entry {
        std::uint64_t size = 0;
        std::uint64_t place_in_directory = 0;
        std::uint64_t number = 0;
    };

    explicit Archive(const ModelFile& file);
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;

    /// By name, without the folder that PyTorch puts them all in.
    [[nodiscard]] const std::map<std::string, Entry>& entries() const { return entries_; }
    /// Nothing if there is no such entry.
    [[nodiscard]] std::optional<std::uint64_t> size_of(const std::string& name) const;
    /// An entry that is there. Its checksum is checked.
    std::string read(const std::string& name);

private:
    struct Callbacks;

    void list_entries();
    [[noreturn]] void damaged(const std::string& cause) const;

    const ModelFile& file_;
    std::uint64_t offset_ = 0;
    /// What reading the file threw, which can't pass through the zip library.
    std::exception_ptr failure_;
    std::unique_ptr<void, int (*)(void*)> zip_;
    std::map<std::string, Entry> entries_;
};

}  // namespace shapeproof::core::aten
