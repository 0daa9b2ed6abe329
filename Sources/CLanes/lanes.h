/* One bit for each of 32 lanes, on the processors whose instructions Swift cannot name.
 * Every lane is all ones or all zeros. */
#include <stdint.h>

typedef int8_t pv_half_block __attribute__((ext_vector_type(16)));

#if defined(__aarch64__)
#include <arm_neon.h>

/* NEON has no such instruction. Each lane keeps the bit of its place among eight, and three rounds of
 * adding neighbours gather each eight into one byte. */
static inline __attribute__((always_inline)) uint32_t pv_lane_bits(pv_half_block low, pv_half_block high) {
  const uint8x16_t places = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  uint8x16_t sums = vpaddq_u8((uint8x16_t)low & places, (uint8x16_t)high & places);
  sums = vpaddq_u8(sums, sums);
  sums = vpaddq_u8(sums, sums);
  return vgetq_lane_u32(vreinterpretq_u32_u8(sums), 0);
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

static inline __attribute__((always_inline)) uint32_t pv_lane_bits(pv_half_block low, pv_half_block high) {
  return wasm_i8x16_bitmask((v128_t)low) | wasm_i8x16_bitmask((v128_t)high) << 16;
}
#endif
