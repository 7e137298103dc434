#include "dialects/onnx/saving/pieces.h"

#include "dialects/onnx/encoding.h"
#include "shapeproof/error.h"

namespace shapeproof::core::onnx::saving {
namespace {

std::size_t size_within_limit(std::size_t size, std::size_t more) {
    if (more > INT32_MAX - size) throw Error("the model would pass protobuf's limit of 2 GiB; use external data");
    return size + more;
}

}  // namespace

/// Joins pieces that touch, so that the nodes and the weights go out in a few large writes.
void Pieces::add(Kind kind, std::string_view bytes) {
    if (bytes.empty()) return;
    size_ = size_within_limit(size_, bytes.size());
    const bool joins = !pieces_.empty() && pieces_.back().kind == kind &&
                       (kind == Kind::own || pieces_.back().view + pieces_.back().size == bytes.data());
    if (!joins) pieces_.push_back({.kind = kind, .view = kind != Kind::own ? bytes.data() : nullptr});
    pieces_.back().size += bytes.size();
    if (kind == Kind::own) pieces_.back().text += bytes;
}

void Pieces::add_zeros(std::size_t count) {
    size_ = size_within_limit(size_, count);
    pieces_.push_back({Kind::zeros, count});
}

void Pieces::add_integer(onnx_format::Field field, Int number) {
    std::string bytes;
    onnx_format::append_integer(bytes, field, number);
    add(Kind::own, bytes);
}

void Pieces::add_text(onnx_format::Field field, std::string_view text) {
    add_integer(field, std::ssize(text));
    add(Kind::own, text);
}

void Pieces::add_message(onnx_format::Field field, const Pieces& message) {
    add_integer(field, static_cast<Int>(message.size()));
    append(message);
}

void Pieces::append(const Pieces& other) {
    for (const Piece& piece : other.pieces_) {
        if (piece.kind == Kind::zeros) {
            add_zeros(piece.size);
        } else {
            add(piece.kind, piece.kind == Kind::own ? piece.text : std::string_view(piece.view, piece.size));
        }
    }
}

}  // namespace shapeproof::core::onnx::saving
