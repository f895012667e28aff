/* What a C programmer would write, for the compiler to make the best of. */
#include <stdint.h>
#include <string.h>

typedef uint8_t u8;
typedef uint32_t u32;

void remap(u8 *restrict out, const u8 *tex, const u8 *row, const u8 *col, int n, int r, int a) {
    for (int p = 0; p < n; p++) out[p] = tex[(u8)(row[p] + r) << 8 | (u8)(col[p] + a)];
}

void scale(u8 *restrict out, const u8 *src, const u32 *cols, int sw, int sh, int w, int h) {
    for (int y = 0, last = -1; y < h; last = y++ * sh / h, out += w) {
        int row = y * sh / h;
        if (row == last) memcpy(out, out - w, w);
        else for (int x = 0; x < w; x++) out[x] = (src + row * sw)[cols[x]];
    }
}

void affine(u8 *restrict out, const u8 *tex, const u32 *m, int w, int h) {
    for (int y = 0; y < h; y++) {
        u32 u = m[1] * y + m[2] + 32768, v = m[4] * y + m[5] + 32768;
        for (int x = 0; x < w; x++, u += m[0], v += m[3])
            *out++ = tex[(v >> 8 & 0xff00) | (u >> 16 & 255)];
    }
}

void palette(u32 *restrict out, const u8 *src, const u32 *table, int n) {
    for (int p = 0; p < n; p++) out[p] = table[src[p]];
}
