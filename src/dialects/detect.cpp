#include "dialects/detect.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

struct Signature {
    std::size_t offset;
    std::string_view start;
    const char* cause;
};

constexpr std::array<Signature, 9> other_files{{
    {0, lfs_pointer_start, "this is a Git LFS pointer, not the model; fetch the model with `git lfs pull`"},
    {0, "\x1f\x8b", "this is a gzip archive, not a model; unpack it first"},
    {0, "GGUF", "this is a GGUF file, which holds weights but no graph"},
    {0, "\x89HDF", "this is an HDF5 file, which shapeproof doesn't read"},
    {4, "TFL3", "this is a TensorFlow Lite model, which shapeproof doesn't read"},
    {6, {"\0\0{\"", 4}, "this is a safetensors file, which holds weights but no graph"},
    {0, "\xff\xfe", "this is UTF-16 text; save it as UTF-8"},
    {0, "\xfe\xff", "this is UTF-16 text; save it as UTF-8"},
    {0, "<", "this is HTML, XML or other text, not a model; if it was downloaded, check the address"},
}};

/// Enough to hold any signature, after whatever blanks come first.
std::string_view opening_of(ModelFile& file) {
    constexpr std::size_t longest_signature = 32;
    for (std::size_t size = 4096;; size *= 2) {
        const std::string_view opening = file.bytes().substr(0, size);
        file.load(opening);
        if (size >= file.bytes().size() || support::without_leading_blanks(opening).size() > longest_signature)
            return opening;
    }
}

/// The three forms differ in what comes before the first field's name.
void refuse_text_forms(std::string_view text) {
    constexpr std::array<std::string_view, 7> first_fields{
        "ir_version", "irVersion", "opset_import", "opsetImport", "producer_name", "producerName", "graph"};
    const std::size_t start = std::min(text.find_first_not_of("<{\" \t\r\n"), text.size());
    const std::string_view field = text.substr(start, text.find_first_of("\": {", start) - start);
    if (std::ranges::find(first_fields, field) == first_fields.end()) return;
    // Other formats have a field "graph" too.
    const bool is_certain = field != "graph" || text.find("opType") != std::string_view::npos ||
                            text.find("op_type") != std::string_view::npos;
    if (!is_certain) return;
    const char* loading = R"(onnx.load(FILE, format="textproto"))";
    if (text.starts_with('{')) loading = R"(onnx.load(FILE, format="json"))";
    if (text.starts_with('<')) loading = R"(onnx.load(FILE, format="onnxtxt"))";
    throw Error(std::string("this is an ONNX model as text, and shapeproof reads only the binary form; ") +
                "convert it in Python with onnx.save(" + loading + ", NEW_FILE)");
}

void refuse_other_files(std::string_view opening) {
    const std::string_view text = support::without_leading_blanks(opening);
    if (text.empty()) throw Error("the file is empty");
    refuse_text_forms(text);
    for (const Signature& signature : other_files) {
        const std::string_view there =
            signature.offset == 0 ? text : opening.substr(std::min(signature.offset, opening.size()));
        if (there.starts_with(signature.start)) throw Error(signature.cause);
    }
}

}  // namespace

const Dialect& dialect_of(ModelFile& file, Dialects dialects) {
    const std::string_view opening = opening_of(file);
    const Dialect* likeliest = nullptr;
    for (const Dialect* dialect : dialects) {
        const Recognition recognition = dialect->recognises(opening);
        if (recognition == Recognition::surely) return *dialect;
        if (recognition == Recognition::possibly && likeliest == nullptr) likeliest = dialect;
    }
    refuse_other_files(opening);
    if (likeliest == nullptr) throw Error("this is no model in a format that shapeproof reads");
    return *likeliest;
}

std::string model_file_at(const std::string& path, Dialects dialects) {
    const std::filesystem::path folder(path);
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error)) return path;
    std::string names;
    for (const Dialect* dialect : dialects) {
        for (const std::string_view name : dialect->file_names) {
            if (std::filesystem::exists(folder / name, error)) return (folder / name).string();
            names.append(names.empty() ? "" : " or ").append(name);
        }
    }
    throw Error("this folder has no " + names + "; name the model's file");
}

}  // namespace shapeproof::core
