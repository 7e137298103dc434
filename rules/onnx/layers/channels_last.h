#pragma once

#include "op/op.h"

// Images with the channels on the last axis. These convert only where `applies`.
namespace shapeproof::core::onnx {

inline Shape channels_first(Op& op, Shape image, bool applies = true) {
    if (!applies) return image;
    op.require(image.count() >= 2, "an image needs a batch axis and a channel axis");
    const Dim channels = image[-1];
    image.pop_back();
    image.insert_at(1, channels);
    return image;
}

inline Shape channels_last(Shape image, bool applies = true) {
    if (!applies) return image;
    const Dim channels = image[1];
    image.erase_at(1);
    image.push_back(channels);
    return image;
}

}  // namespace shapeproof::core::onnx
