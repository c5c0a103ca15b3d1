#pragma once

#include "sim/units.h"

#include <vector>

namespace sim {

/// Hands the blocks of a KV pool to sequences as they grow.
class BlockAllocator {
public:
    /// The free list starts shuffled, as it is once a server has run for a while.
    BlockAllocator(Count blocks, Count blockTokens, Count sequences);

    /// Makes room for one more token and returns its slot: block × tokens a block + place in the block.
    /// Throws std::length_error if the pool is full.
    Count append(Count sequence);

    [[nodiscard]] const std::vector<std::int32_t>& table(Count sequence) const { return m_tables[sequence]; }

private:
    Count m_blockTokens;
    std::vector<std::int32_t> m_free;
    std::vector<std::vector<std::int32_t>> m_tables;
    std::vector<Count> m_lengths;
};

} // namespace sim
