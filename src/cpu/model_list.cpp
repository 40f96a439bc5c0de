#include "cpu/kernels.h"

namespace murmur {

#define PARAMETER(...)
#define MODEL(name, ...) \
    template <>          \
    ModelKernels kernelsOfModel<indexOfModel(#name)>();
#include "models/list.inl"
#undef MODEL

const ModelKernels& kernelsOf(const Model& model) {
    static const std::array kKernels = {
#define MODEL(name, ...) kernelsOfModel<indexOfModel(#name)>(),
#include "models/list.inl"
#undef MODEL
#undef PARAMETER
    };
    return kKernels[&model - kModels.data()];
}

}  // namespace murmur
