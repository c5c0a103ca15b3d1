#pragma once

#include "sim/json_fields.h"
#include "sim/model/model.h"

// The parts of a config that only one or two families have.
namespace sim {

void readFalcon(const JsonFields& config, Model& model);
void readOpt(const JsonFields& config, Model& model);
void readGpt2(const JsonFields& config, Model& model);
void readLatentAttention(const JsonFields& config, Model& model);
/// Nemotron-H: which layers are Mamba, attention, MLP or experts, and the Mamba sizes.
void readHybrid(const JsonFields& config, Model& model);

/// Gemma 3's SigLIP encoder, with its projection to the text model's `textHidden`.
Encoder readSiglip(const JsonFields& vision, Count textHidden);

} // namespace sim
