/* libFuzzer's way in. The first argument is --target=NAME, which libFuzzer passes over. */
#include <string.h>

#include "fuzz.h"
#include "oracle/io/text.h"

#define TARGET_OPTION "--target="

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct fuzz_target *target;

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *first = *argc > 1 ? (*argv)[1] : "";
    const char *name = text_starts_with(first, TARGET_OPTION) ? first + strlen(TARGET_OPTION) : "";
    for (size_t i = 0; fuzz_get_target(i) != NULL; i++) {
        if (strcmp(name, fuzz_get_target(i)->name) == 0)
            target = fuzz_get_target(i);
    }
    fuzz_require(target != NULL, "the first argument is " TARGET_OPTION "NAME");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_execute(target, data, size, FUZZ_JOBS);
    return 0;
}
