#include <cmath>

#include "c_api/call.h"
#include "c_api/handles.h"

namespace shapeproof::c_api {
namespace {

const char* name_at(const std::vector<std::string>& names, std::size_t index) {
    return index < names.size() ? names[index].c_str() : nullptr;
}

Options& options_of(shapeproof_options* options) { return required(options, "options")->options; }

}  // namespace

}  // namespace shapeproof::c_api

using namespace shapeproof;
using namespace shapeproof::c_api;

shapeproof_status shapeproof_model_load(const char* path, shapeproof_model** out) {
    return call(out, [&] { return new shapeproof_model{Model::load(required(path, "path"))}; });
}

shapeproof_status shapeproof_model_from_bytes(const void* bytes, size_t size, shapeproof_model** out) {
    return call(out, [&] {
        return new shapeproof_model{Model::from_bytes({static_cast<const char*>(required(bytes, "bytes")), size})};
    });
}

void shapeproof_model_free(shapeproof_model* model) { delete model; }

const char* shapeproof_model_input(const shapeproof_model* model, size_t index) {
    return model ? name_at(model->inputs, index) : nullptr;
}

const char* shapeproof_model_output(const shapeproof_model* model, size_t index) {
    return model ? name_at(model->outputs, index) : nullptr;
}

shapeproof_status shapeproof_options_new(shapeproof_options** out) {
    return call(out, [] { return new shapeproof_options; });
}

void shapeproof_options_free(shapeproof_options* options) { delete options; }

shapeproof_status shapeproof_options_dim(shapeproof_options* options, const char* symbol, int64_t least,
                                         int64_t greatest) {
    return call([&] { options_of(options).ranges.push_back({required(symbol, "symbol"), least, greatest}); });
}

shapeproof_status shapeproof_options_shape(shapeproof_options* options, const char* input,
                                           const shapeproof_expr* dims) {
    return call([&] { options_of(options).shapes.insert_or_assign(required(input, "input"), shape_of(dims, "dims")); });
}

shapeproof_status shapeproof_options_value(shapeproof_options* options, const char* input, const char* contents) {
    return call([&] {
        const InputValue value = InputValue::parse(required(contents, "contents"));
        options_of(options).values.insert_or_assign(required(input, "input"), value);
    });
}

shapeproof_status shapeproof_options_rules(shapeproof_options* options, const char* path) {
    return call([&] { options_of(options).rules.load(required(path, "path")); });
}

shapeproof_status shapeproof_options_timeout(shapeproof_options* options, double seconds) {
    return call([&] {
        if (std::isnan(seconds) || seconds < 0) throw BadCall("seconds must be 0 or more");
        options_of(options).timeout_seconds = seconds;
    });
}

shapeproof_status shapeproof_options_portable(shapeproof_options* options, bool is_on) {
    return call([&] { options_of(options).portable = is_on; });
}

shapeproof_status shapeproof_options_shapes_only(shapeproof_options* options, bool is_on) {
    return call([&] { options_of(options).shapes_only = is_on; });
}
