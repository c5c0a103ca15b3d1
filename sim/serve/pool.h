#pragma once

#include "sim/units.h"

#include <set>
#include <variant>
#include <vector>

// The two ways to hand out a pool's slots. Each `take` appends enough extents to `held`, or changes nothing and
// returns false.
namespace sim {

/// Neighbouring slots.
struct Extent {
    Count start = 0;
    Count length = 0;
};

/// Equal blocks, from anywhere in the pool.
class BlockPool {
public:
    BlockPool(Count size, Count block);

    [[nodiscard]] bool has(Count size) const { return size <= m_freeSlots; }
    bool take(Count size, std::vector<Extent>& held);
    void release(const Extent& extent);

private:
    Count m_block;
    Count m_freeSlots;
    Count m_untouched = 0; ///< No slot from here on has been used, so a large pool costs no memory.
    std::vector<Count> m_released;
};

/// One piece for each request, rounded up to a power of two: a buddy allocator.
class BuddyPool {
public:
    explicit BuddyPool(Count size);

    [[nodiscard]] bool has(Count size) const { return smallestOrder(size) < m_free.size(); }
    bool take(Count size, std::vector<Extent>& held);
    void release(const Extent& extent);

private:
    /// Of the free pieces that hold `size`; past the last order if there is none.
    [[nodiscard]] std::size_t smallestOrder(Count size) const;

    std::vector<std::set<Count>> m_free; ///< At index k, the starts of the free pieces of 2^k slots.
};

/// Either of them.
class Pool {
public:
    explicit Pool(std::variant<BlockPool, BuddyPool> pool) : m_pool(std::move(pool)) {}

    [[nodiscard]] bool has(Count size) const;
    bool take(Count size, std::vector<Extent>& held);
    void release(const std::vector<Extent>& held);

private:
    std::variant<BlockPool, BuddyPool> m_pool;
};

} // namespace sim
