/* The modelview, projection and combined matrices. */
#ifndef N64_F3DEX_MATRIX_H
#define N64_F3DEX_MATRIX_H

#include <stdint.h>

#include <goldpipe/status.h>

struct f3dex;

#define F3DEX_MTX_SIZE 64 /* bytes in an Mtx */

struct f3dex_matrix {
    int32_t m[4][4]; /* s15.16, for row vectors */
};

/* Writes the word at a byte offset of an Mtx: sixteen integer halves, then sixteen fractions. */
void f3dex_store_matrix_word(struct f3dex_matrix *matrix, uint32_t offset, uint32_t word);
void f3dex_update_combined(struct f3dex *f3dex);
enum goldpipe_status f3dex_run_mtx(struct f3dex *f3dex);
void f3dex_run_popmtx(struct f3dex *f3dex);

#endif
