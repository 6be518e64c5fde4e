/* Numbers in byte arrays, at any alignment and on a host of either byte order. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include "base/bits.h"

ALWAYS_INLINE uint32_t load_be16(const uint8_t *at)
{
    return (uint32_t)at[0] << 8 | at[1];
}

ALWAYS_INLINE uint32_t load_be32(const uint8_t *at)
{
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

ALWAYS_INLINE uint64_t load_be64(const uint8_t *at)
{
    return (uint64_t)load_be32(at) << 32 | load_be32(at + 4);
}

ALWAYS_INLINE uint32_t load_le32(const uint8_t *at)
{
    return (uint32_t)at[3] << 24 | (uint32_t)at[2] << 16 | (uint32_t)at[1] << 8 | at[0];
}

ALWAYS_INLINE uint64_t load_le64(const uint8_t *at)
{
    return (uint64_t)load_le32(at + 4) << 32 | load_le32(at);
}

ALWAYS_INLINE void store_be16(uint8_t *at, uint32_t value)
{
    at[0] = (uint8_t)(value >> 8);
    at[1] = (uint8_t)value;
}

ALWAYS_INLINE void store_be32(uint8_t *at, uint32_t value)
{
    store_be16(at, value >> 16);
    store_be16(at + 2, value);
}

ALWAYS_INLINE void store_be64(uint8_t *at, uint64_t value)
{
    store_be32(at, (uint32_t)(value >> 32));
    store_be32(at + 4, (uint32_t)value);
}

ALWAYS_INLINE void store_le32(uint8_t *at, uint32_t value)
{
    store_be32(at, __builtin_bswap32(value));
}

ALWAYS_INLINE void store_le64(uint8_t *at, uint64_t value)
{
    store_be64(at, __builtin_bswap64(value));
}

#endif
