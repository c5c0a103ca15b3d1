#include "sim/probe/block_allocator.h"

#include "sim/probe/random.h"

#include <numeric>
#include <stdexcept>

namespace sim {

BlockAllocator::BlockAllocator(Count blocks, Count blockTokens, Count sequences)
    : m_blockTokens(blockTokens), m_free(blocks), m_tables(sequences), m_lengths(sequences)
{
    std::ranges::iota(m_free, 0);
    for (std::size_t left = m_free.size(); left > 1; --left) {
        std::swap(m_free[left - 1], m_free[randomBits(0, left) % left]);
    }
}

Count BlockAllocator::append(Count sequence)
{
    const Count place = m_lengths[sequence] % m_blockTokens;
    if (place == 0) {
        if (m_free.empty()) {
            throw std::length_error("The KV pool has no free block");
        }
        m_tables[sequence].push_back(m_free.back());
        m_free.pop_back();
    }
    ++m_lengths[sequence];
    return m_tables[sequence].back() * m_blockTokens + place;
}

} // namespace sim
