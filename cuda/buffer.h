#pragma once

#include "cuda/driver.h"
#include "sim/units.h"

#include <bit>
#include <vector>

namespace cuda {

using sim::Count;

/// Memory on the GPU.
class Buffer {
public:
    explicit Buffer(Count size);

    /// A copy of host data. Without data there is no memory, and `as` gives null.
    template <typename Value>
    explicit Buffer(const std::vector<Value>& values) : Buffer(std::ssize(values) * Count{sizeof(Value)})
    {
        upload(values.data(), m_size);
    }

    template <typename Value>
    [[nodiscard]] Value* as(Count byteOffset = 0) const
    {
        return std::bit_cast<Value*>(address() + byteOffset);
    }

    [[nodiscard]] Count size() const { return m_size; }

    void upload(const void* from, Count size) const;
    void fill(std::uint8_t byte) const;
    /// Copies the first `size` bytes over and over, to the end.
    void repeat(Count size) const;
    [[nodiscard]] std::vector<float> floats() const;

private:
    struct Free {
        void operator()(void* memory) const;
    };

    [[nodiscard]] CUdeviceptr address() const { return std::bit_cast<CUdeviceptr>(m_memory.get()); }

    std::unique_ptr<void, Free> m_memory;
    Count m_size;
};

} // namespace cuda
