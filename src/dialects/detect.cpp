#include "dialects/detect.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "shapeproof/error.h"

namespace shapeproof::core {
namespace {

using namespace std::string_view_literals;

constexpr const char* old_paddle_advice =
    "this is Paddle's old .pdmodel format; convert it with Paddle 3: load it with paddle.jit.load and save it with "
    "paddle.jit.save, or export the model again, and pass the .json file";

constexpr std::string_view blanks = " \t\r\n";

struct Signature {
    std::size_t offset;
    std::string_view start;
    const char* cause;
};

constexpr std::array<Signature, 11> signatures{{
    {0, lfs_pointer_start, "this is a Git LFS pointer, not the model; fetch the model with `git lfs pull`"},
    {0, "PK\x03\x04", "this is a zip archive or a PyTorch checkpoint, not an ONNX model; unpack or export it"},
    {0, "\x1f\x8b", "this is a gzip archive, not an ONNX model; unpack it first"},
    {0, "GGUF", "this is a GGUF file, not an ONNX model"},
    {0, "\x89HDF", "this is an HDF5 file, not an ONNX model"},
    {4, "ORTM", "this is ONNX Runtime's .ort format; pass the ONNX model that it was made from"},
    {4, "TFL3", "this is a TensorFlow Lite model, not an ONNX model"},
    {6, "\0\0{\""sv, "this is a safetensors file, which holds weights but no graph"},
    {0, "\xff\xfe", "this is UTF-16 text; save it as UTF-8"},
    {0, "\xfe\xff", "this is UTF-16 text; save it as UTF-8"},
    {0, "<", "this is HTML, XML or other text, not an ONNX model; if it was downloaded, check the address"},
}};

/// A ProgramDesc starts with a block whose index is 0 and whose parent is -1.
bool is_old_paddle(std::string_view bytes) {
    constexpr std::size_t opening = 12;
    return bytes.starts_with('\n') && bytes.substr(0, opening).find("\x08\x00\x10\xff\xff\xff"sv) != std::string::npos;
}

/// Enough to hold any signature, after whatever blanks come first.
std::string_view opening_of(ModelFile& file) {
    constexpr std::size_t longest_signature = 32;
    for (std::size_t size = 4096;; size *= 2) {
        const std::string_view opening = file.bytes().substr(0, size);
        file.load(opening);
        const std::string_view text = without_byte_order_mark(opening);
        if (size >= file.bytes().size() || text.find_first_not_of(blanks) < text.size() - longest_signature)
            return opening;
    }
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
    constexpr std::string_view mark = "\xef\xbb\xbf";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

Format detect_format(ModelFile& file) {
    const std::string_view bytes = opening_of(file);
    if (is_old_paddle(bytes)) throw Error(old_paddle_advice);
    const std::string_view text = without_byte_order_mark(bytes);
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string::npos) throw Error("the file is empty");
    // Nearly every ONNX file starts with its IR version and its producer's name, which may look like a signature.
    if (bytes.size() > 2 && bytes[0] == '\x08' && bytes[2] == '\x12') return Format::onnx;
    for (const Signature& signature : signatures) {
        const std::string_view there = text.substr(std::min(std::max(signature.offset, first), text.size()));
        if (there.starts_with(signature.start)) throw Error(signature.cause);
    }
    return text[first] == '{' || text[first] == '[' ? Format::paddle : Format::onnx;
}

std::string model_file_at(const std::string& path) {
    const std::filesystem::path folder(path);
    std::error_code error;
    if (!std::filesystem::is_directory(folder, error)) return path;
    for (const char* name : {"inference.json", "model.json"}) {
        if (std::filesystem::exists(folder / name, error)) return (folder / name).string();
    }
    for (const char* name : {"inference.pdmodel", "model.pdmodel", "__model__"}) {
        if (std::filesystem::exists(folder / name, error)) throw Error(old_paddle_advice);
    }
    throw Error("this folder has no inference.json or model.json; name the model's file");
}

}  // namespace shapeproof::core
