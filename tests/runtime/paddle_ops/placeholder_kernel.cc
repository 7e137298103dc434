#include "paddle/phi/core/kernel_factory.h"

/// Paddle builds an op only if some device has a kernel for it. This one is never run.
extern "C" void add_placeholder_kernel(const char* op_name) {
    const phi::KernelKey key(phi::Backend::GPU, phi::DataLayout::ALL_LAYOUT, phi::DataType::FLOAT16);
    phi::KernelFactory::Instance().kernels()[op_name][key] = phi::Kernel();
}
