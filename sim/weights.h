#pragma once

#include "sim/model/tensors.h"
#include "sim/scenario.h"

namespace sim {

/// Bits a weight in the matrices that quantization reaches, with scales.
double matrixBits(const Scenario& scenario);

/// Bits a weight in embeddings, the output head and norms, which stay 16-bit under quantization.
double unquantizedBits(const Scenario& scenario);

/// Whether the tensor takes `matrixBits`. A checkpoint may leave some of its matrices unquantized.
bool quantized(const Tensor& tensor, const Scenario& scenario);

Bytes tensorBytes(const Tensor& tensor, const Scenario& scenario);

/// Rows of the embeddings as the engine loads them: vLLM pads them to a multiple of 64.
Count loadedVocabulary(const Model& model, Engine engine);

/// The text model's weights as the engine loads them on one GPU.
std::vector<Tensor> loadedTensors(const Scenario& scenario);

/// Parameters of the image encoder on one GPU. They stay unquantized.
Count encoderParameters(const Scenario& scenario);

/// All the weights on one GPU, with any image encoder.
Bytes weightBytes(const Scenario& scenario);

/// "W8A16": the bits of weights and of activations. A format that the GPU cannot compute in is weight-only there.
std::string weightScheme(const Scenario& scenario);

} // namespace sim
