#pragma once

#include "sim/scenario.h"
#include "sim/speed_constants.h"

#include <array>

namespace sim {

/// The parts of a step's time, in the order in which charts stack them.
enum class StepPart { Weights, Kv, Compute, Communication, Overhead };
inline constexpr std::array kStepParts{StepPart::Weights, StepPart::Kv, StepPart::Compute, StepPart::Communication,
                                       StepPart::Overhead};

const char* partName(StepPart part);

/// In seconds.
struct StepTime {
    double weights = 0;       ///< Reading and unpacking them.
    double kv = 0;            ///< Reading the cache, and updating a hybrid's state.
    double compute = 0;       ///< Arithmetic that the reads do not hide.
    double communication = 0; ///< All-reduces between GPUs.
    double overhead = 0;      ///< Scheduling, sampling and kernel launches.

    [[nodiscard]] double part(StepPart which) const;
    [[nodiscard]] double total() const { return weights + kv + compute + communication + overhead; }
};

/// The mean of two kinds of step, when `share` of the steps are of the second kind.
StepTime blend(const StepTime& first, const StepTime& second, double share);

/// The cost of one engine step that decodes some sequences and prefills some prompt tokens.
/// docs/simulation/speed.md gives the formulas.
class StepModel {
public:
    /// The scenario must outlive the model.
    explicit StepModel(const Scenario& scenario, const SpeedConstants& constants = {});

    /// The decoding sequences hold `meanContextTokens` each; prompts are taken to be the scenario's `input` long.
    [[nodiscard]] StepTime time(double decoding, double promptTokens, double meanContextTokens) const;
    /// With the sequences halfway through the scenario's output.
    [[nodiscard]] StepTime time(double decoding, double promptTokens) const;

    [[nodiscard]] double seconds(double decoding, double promptTokens, double meanContextTokens) const;
    [[nodiscard]] double seconds(double decoding, double promptTokens) const;

    /// For each GPU.
    [[nodiscard]] Bytes weightBytes(double tokens) const;
    [[nodiscard]] Bytes kvBytes(double decoding) const;
    [[nodiscard]] double flops(double decoding, double promptTokens) const;
    [[nodiscard]] double peakFlops() const { return m_peakFlops; }

private:
    /// Weights that a step uses together.
    struct Group {
        Bytes bytes = 0;
        double readSeconds = 0;
        double tokenFlops = 0; ///< For one token.
        double tokenSeconds = 0;
    };

    void groupWeights();
    [[nodiscard]] double achievedFlops(double peak) const;
    [[nodiscard]] double expertsTouched(double tokens) const;
    [[nodiscard]] double sampledTokens(double decoding, double promptTokens) const;
    [[nodiscard]] double allReduceSeconds(double tokens) const;
    [[nodiscard]] double overheadSeconds(double decoding, double promptTokens) const;

    const Scenario* m_scenario;
    SpeedConstants m_constants;
    Group m_layers; ///< All but their routed experts.
    Group m_experts;
    Group m_head;
    double m_expertShare = 0; ///< Of the experts, for one token.
    double m_peakFlops = 0;
    double m_meanContext = 0;
    Bytes m_slotBytes = 0;             ///< One cached token in one layer.
    double m_slotFlops = 0;            ///< To attend to it while decoding.
    double m_promptAttentionFlops = 0; ///< For each prompt token.
    Bytes m_stateTraffic = 0;          ///< A hybrid's Mamba state, read and written back for each sequence.
    double m_attentionRate = 0;        ///< FLOPs a second.
};

} // namespace sim
