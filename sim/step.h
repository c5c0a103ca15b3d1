#pragma once

#include "sim/scenario.h"

namespace sim {

/// The cost of one engine step that decodes some sequences and prefills some prompt tokens.
/// docs/simulation.md gives the formulas.
class StepModel {
public:
    explicit StepModel(const Scenario& scenario);

    [[nodiscard]] double seconds(double decoding, double promptTokens) const;

    /// For each GPU.
    [[nodiscard]] Bytes weightBytes(double tokens) const;
    [[nodiscard]] Bytes kvBytes(double decoding) const;
    [[nodiscard]] double flops(double decoding, double promptTokens) const;
    [[nodiscard]] double peakFlops() const { return m_peakFlops; }

private:
    [[nodiscard]] double layerFlops(double tokens) const;
    [[nodiscard]] double headFlops(double decoding, double promptTokens) const;

    const Scenario* m_scenario;
    Bytes m_sharedBytes = 0; ///< Read in every step.
    Bytes m_expertBytes = 0;
    double m_expertShare = 0; ///< Of the experts, for one token.
    double m_activeParameters = 0;
    double m_headParameters = 0;
    Bytes m_kvBytesPerSequence = 0;
    double m_decodeAttentionFlops = 0;  ///< For each sequence.
    double m_prefillAttentionFlops = 0; ///< For each prompt token.
    double m_peakFlops = 0;
    bool m_unpacksWeights = false;
};

} // namespace sim
