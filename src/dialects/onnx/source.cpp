#include "dialects/onnx/source.h"

#include "dialects/onnx/wire.h"

namespace shapeproof::core::onnx_format {
namespace {

constexpr std::size_t none = std::string_view::npos;
/// Bounds the work on one node.
constexpr std::size_t longest_trace = 4096;
constexpr std::size_t longest_part = 160;

struct Frame {
    std::string_view file;
    std::string_view line;
};

/// The frame on one line of a trace, unless it is in PyTorch itself. `separator` stands between path and number.
Frame user_frame(std::string_view text, std::string_view separator) {
    const std::size_t end = text.find(separator);
    if (end == none) return {};
    const std::string_view path = text.substr(0, end + std::string_view(".py").size());
    if (path.find("/torch/") != none || path.find("\\torch\\") != none) return {};
    const std::string_view rest = text.substr(end + separator.size());
    const std::string_view line = rest.substr(0, rest.find_first_not_of("0123456789"));
    if (line.empty()) return {};
    return {path.substr(path.find_last_of("/\\\"") + 1), line};
}

std::string_view take_line(std::string_view& text) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(end + 1, text.size()));
    return line;
}

std::string_view tail_of(std::string_view text) {
    return text.substr(text.size() - std::min(text.size(), longest_trace));
}

/// `['', 'model', 'model.up', 'cat']` names the modules from the outside in, and then the node.
std::string_view innermost_module(std::string_view scopes) {
    const std::size_t end = scopes.rfind("', '");
    const std::size_t quote = end == none || end == 0 ? none : scopes.rfind('\'', end - 1);
    return quote == none ? std::string_view() : scopes.substr(quote + 1, end - quote - 1);
}

}  // namespace

/// TorchScript's traces have lines like `/src/unet.py(31): forward`, the innermost first.
void SourceReader::add_doc_string(std::string_view text) {
    for (text = text.substr(0, longest_trace); !text.empty() && file_.empty();) {
        const Frame frame = user_frame(take_line(text), ".py(");
        file_ = frame.file;
        line_ = frame.line;
    }
}

/// torch.export's traces have lines like `File "/src/unet.py", line 31, in forward`, the innermost last.
void SourceReader::add_metadata(std::string_view entry) {
    const std::string_view key = bytes_of(entry, entry_field::key);
    if (key == "pkg.torch.onnx.name_scopes") module_ = innermost_module(tail_of(bytes_of(entry, entry_field::value)));
    if (key != "pkg.torch.onnx.stack_trace") return;
    for (std::string_view text = tail_of(bytes_of(entry, entry_field::value)); !text.empty();) {
        const Frame frame = user_frame(take_line(text), ".py\", line ");
        if (frame.file.empty()) continue;
        file_ = frame.file;
        line_ = frame.line;
    }
}

std::string_view SourceReader::take() {
    if (module_.empty() && file_.empty()) return {};
    const std::string_view module_path = module_.substr(0, longest_part);
    const std::string_view file = file_.substr(0, longest_part);
    module_ = file_ = {};
    if (file.empty()) return module_path;
    buffer_.assign(module_path).append(module_path.empty() ? "" : " (");
    buffer_.append(file).append(":").append(line_.substr(0, longest_part)).append(module_path.empty() ? "" : ")");
    if (buffer_ != previous_) previous_ = graph_->keep(std::string_view(buffer_));
    return previous_;
}

}  // namespace shapeproof::core::onnx_format
