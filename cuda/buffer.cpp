#include "cuda/buffer.h"

#include <algorithm>

namespace cuda {

Buffer::Buffer(Count size) : m_size(size)
{
    if (size > 0) {
        CUdeviceptr memory = 0;
        check(driver().cuMemAlloc(&memory, size));
        m_memory.reset(std::bit_cast<void*>(memory));
    }
}

void Buffer::upload(const void* from, Count size) const
{
    if (size > 0) {
        check(driver().cuMemcpyHtoD(address(), from, size));
    }
}

void Buffer::fill(std::uint8_t byte) const
{
    check(driver().cuMemsetD8(address(), byte, m_size));
}

void Buffer::repeat(Count size) const
{
    for (Count done = size; done < m_size; done *= 2) {
        check(driver().cuMemcpyDtoD(address() + done, address(), std::min(done, m_size - done)));
    }
}

std::vector<float> Buffer::floats() const
{
    std::vector<float> values(m_size / sizeof(float));
    check(driver().cuMemcpyDtoH(values.data(), address(), m_size));
    return values;
}

void Buffer::Free::operator()(void* memory) const
{
    driver().cuMemFree(std::bit_cast<CUdeviceptr>(memory));
}

} // namespace cuda
