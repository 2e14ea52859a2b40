#include "backend/optimizer/spirv_tools.h"

#include <spirv-tools/optimizer.hpp>

void run_optimizer(clsl_code code, uint32_t vulkan, OptimizerResult *result, void *owner) {
    static const spv_target_env environments[] = {SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1,
                                                  SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};
    std::string failure = "it gave no reason";
    spvtools::Optimizer optimizer(environments[vulkan]);
    optimizer.SetMessageConsumer([&](spv_message_level_t, const char *, const spv_position_t &,
                                     const char *message) { failure = message; });
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass()).RegisterPerformancePasses();

    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    std::vector<uint32_t> words;
    if (optimizer.Run(static_cast<const uint32_t *>(code.bytes), code.size / sizeof(uint32_t),
                      &words, options))
        result(owner, {words.data(), words.size() * sizeof(uint32_t)}, nullptr);
    else
        result(owner, {}, failure.c_str());
}
