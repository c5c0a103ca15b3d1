#include "sim/serve/pool.h"

#include <algorithm>
#include <bit>

namespace sim {
namespace {

std::size_t bitWidth(Count value)
{
    return static_cast<std::size_t>(std::bit_width(static_cast<std::uint64_t>(value)));
}

/// The least k for which 2^k holds `size`.
std::size_t orderOf(Count size)
{
    return bitWidth(size - 1);
}

} // namespace

BlockPool::BlockPool(Count size, Count block) : m_block(block), m_freeSlots(size - size % block) {}

bool BlockPool::take(Count size, std::vector<Extent>& held)
{
    if (!has(size)) {
        return false;
    }
    for (; size > 0; size -= m_block) {
        if (m_released.empty()) {
            held.push_back({m_untouched, m_block});
            m_untouched += m_block;
        } else {
            held.push_back({m_released.back(), m_block});
            m_released.pop_back();
        }
        m_freeSlots -= m_block;
    }
    return true;
}

void BlockPool::release(const Extent& extent)
{
    m_released.push_back(extent.start);
    m_freeSlots += m_block;
}

BuddyPool::BuddyPool(Count size) : m_free(bitWidth(size))
{
    // One piece for each set bit of the size, largest first, so that each starts at a multiple of its length.
    for (Count start = 0; start < size;) {
        const std::size_t order = bitWidth(size - start) - 1;
        m_free[order].insert(start);
        start += Count{1} << order;
    }
}

std::size_t BuddyPool::smallestOrder(Count size) const
{
    std::size_t order = orderOf(size);
    while (order < m_free.size() && m_free[order].empty()) {
        ++order;
    }
    return order;
}

bool BuddyPool::take(Count size, std::vector<Extent>& held)
{
    std::size_t order = smallestOrder(size);
    if (order >= m_free.size()) {
        return false;
    }
    const Count start = m_free[order].extract(m_free[order].begin()).value();
    while (order > orderOf(size)) {
        --order;
        m_free[order].insert(start + (Count{1} << order));
    }
    held.push_back({start, Count{1} << order});
    return true;
}

void BuddyPool::release(const Extent& extent)
{
    Count start = extent.start;
    std::size_t order = orderOf(extent.length);
    while (m_free[order].erase(start ^ (Count{1} << order)) > 0) {
        start &= ~(Count{1} << order);
        ++order;
    }
    m_free[order].insert(start);
}

bool Pool::has(Count size) const
{
    return std::visit([&](const auto& pool) { return pool.has(size); }, m_pool);
}

bool Pool::take(Count size, std::vector<Extent>& held)
{
    return std::visit([&](auto& pool) { return pool.take(size, held); }, m_pool);
}

void Pool::release(const std::vector<Extent>& held)
{
    // Last first, so that the next request gets these blocks in the same order.
    std::visit(
        [&](auto& pool) { std::for_each(held.rbegin(), held.rend(), [&](const Extent& each) { pool.release(each); }); },
        m_pool);
}

} // namespace sim
