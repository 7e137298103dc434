#pragma once

#include "dialects/aten/archive.h"
#include "dialects/aten/types.h"

namespace shapeproof::core::aten {

/// An entry of the archive as JSON. Errors name the entry.
Json read_json(Archive& archive, const std::string& name);

/// The tensors that a program stores. Only the contents of small ones are read, and nothing that is pickled.
class StoredTensors {
public:
    StoredTensors(Archive& archive, Graph& graph);

    /// `name` is the module's name for a buffer or a constant, or empty for a parameter, whose contents are data.
    const Literal* literal(const DeclaredType& type, std::string_view name);

private:
    struct Folder {
        std::string path;
        Json config;
    };

    bool read_contents(const Folder& folder, const Json& entry, Literal& literal);

    Archive& archive_;
    Graph& graph_;
    std::vector<Folder> folders_;
};

}  // namespace shapeproof::core::aten
