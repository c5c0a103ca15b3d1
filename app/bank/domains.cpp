#include "app/bank/domains.h"

#include <fmt/format.h>

#include <array>

namespace app {
namespace {

// From NVIDIA's study guide of September 2025.
constexpr std::array kDomains{
    Domain{"llm-architecture", "LLM Architecture", 6},
    Domain{"prompt-engineering", "Prompt Engineering", 4},
    Domain{"data-preparation", "Data Preparation", 3},
    Domain{"model-optimization", "Model Optimization", 7},
    Domain{"fine-tuning", "Fine-Tuning", 4},
    Domain{"evaluation", "Evaluation", 4},
    Domain{"gpu-acceleration", "GPU Acceleration and Optimization", 4},
    Domain{"model-deployment", "Model Deployment", 3},
    Domain{"production-monitoring", "Production Monitoring and Reliability", 5},
    Domain{"safety-ethics-compliance", "Safety, Ethics and Compliance", 5},
};

} // namespace

const Domain* domainOf(std::string_view objective)
{
    for (std::size_t index = 0; index < kDomains.size(); ++index) {
        for (int number = 1; number <= kDomains[index].objectives; ++number) {
            if (objective == fmt::format("{}.{}", index + 1, number)) {
                return &kDomains[index];
            }
        }
    }
    return nullptr;
}

} // namespace app
