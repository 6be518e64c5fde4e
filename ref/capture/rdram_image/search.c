#include "capture/rdram_image/search.h"

#define RELEASE_PREFIX "RSP Gfx ucode "
#define VERSION_SPAN 96 /* bytes that contain a version string and its credits */

static bool starts_with(const uint8_t *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* The offset of the first version string from `offset` on, or `size`. */
static size_t find_version_string(const uint8_t *bytes, size_t size, size_t offset)
{
    static const char *const prefixes[] = {"RSP Gfx", "RSP SW Version", "F3DEX3"};

    for (; offset < size; offset++) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            if (bytes[offset] == (uint8_t)prefixes[i][0] &&
                starts_with(bytes + offset, size - offset, prefixes[i]))
                return offset;
        }
    }
    return size;
}

/* Copies printable characters, with single spaces, up to the end of the word that has the release
 * number. */
static void copy_version_string(const uint8_t *bytes, size_t size, char *text, size_t capacity)
{
    bool has_release = false;
    size_t length = 0;

    for (size_t i = 0; i < size && length + 1 < capacity && bytes[i] >= ' ' && bytes[i] <= '~';
         i++) {
        if (has_release && (bytes[i] == ' ' || bytes[i] == ','))
            break;
        has_release |= i > 0 && bytes[i - 1] == '.' && bytes[i] >= '0' && bytes[i] <= '9';
        if (i == 0 || bytes[i] != ' ' || bytes[i - 1] != ' ')
            text[length++] = (char)bytes[i];
    }
    text[length] = '\0';
}

/* A debug build has "[Safe]" in place of " ucode", and is never modeled exactly. */
static struct n64_microcode_identity identify_version_string(const uint8_t *bytes, size_t size)
{
    struct n64_microcode_identity identity = {0};
    struct f3dex_label label;

    size = (size_t)min_u64(size, VERSION_SPAN);
    copy_version_string(bytes, size, identity.version, sizeof identity.version);
    if (f3dex_read_label(bytes, size, &label))
        identity.model = f3dex_find_microcode(label.name);
    identity.is_exact = identity.model != NULL && starts_with(bytes, size, RELEASE_PREFIX) &&
                        f3dex_is_exact_model(identity.model, &label);
    return identity;
}

size_t n64_find_version_strings(const uint8_t *rdram, size_t size,
                                struct n64_microcode_identity *first)
{
    size_t offset = find_version_string(rdram, size, 0);

    if (offset == size)
        return 0;
    *first = identify_version_string(rdram + offset, size - offset);
    while ((offset = find_version_string(rdram, size, offset + 1)) < size) {
        char version[sizeof first->version];
        copy_version_string(rdram + offset, (size_t)min_u64(size - offset, VERSION_SPAN), version,
                            sizeof version);
        if (strcmp(version, first->version) != 0)
            return 2;
    }
    return 1;
}

static bool contains_code(const uint8_t *rdram, size_t size, uint32_t address)
{
    const size_t end = (size_t)min_u64(size, (uint64_t)address + 128);

    for (size_t i = address; address != 0 && i < end; i++) {
        if (rdram[i] != 0)
            return true;
    }
    return false;
}

static struct n64_microcode_identity identify_microcode(const uint8_t *rdram, size_t size,
                                                        const struct rsp_task *task)
{
    const uint8_t *data = rdram + task->data.address;
    const size_t data_size =
        (size_t)min_u64(size - task->data.address, max_u32(task->data.size, F3DEX_DATA_SIZE));
    const size_t offset = find_version_string(data, data_size, 0);
    struct n64_microcode_identity identity =
        identify_version_string(data + offset, data_size - offset);

    identity.has_code = contains_code(rdram, size, task->text.address);
    return identity;
}

/* When libultra resumes a task, its copy has the yield buffer as the data. That is no start. */
static bool has_graphics_task_fields(const struct rsp_task *task, size_t size)
{
    return task->type == RSP_TASK_GRAPHICS && task->flags <= 0xFF &&
           (task->boot.address | task->text.address | task->data.address | task->list.address) %
                   8 ==
               0 &&
           task->boot.address < size && task->boot.size <= RSP_MEMORY_SIZE &&
           task->text.address < size && task->data.address != 0 && task->data.address < size &&
           task->data.size <= RSP_MEMORY_SIZE && task->data.address != task->yield.address &&
           task->list.address != 0 && task->list.address < size;
}

static void add_candidate(struct n64_candidates *candidates, const struct n64_candidate *added)
{
    for (size_t i = 0; i < candidates->count; i++) {
        struct n64_candidate *known = &candidates->items[i];
        if (known->task.header.list.address != added->task.header.list.address ||
            known->task.header.data.address != added->task.header.data.address)
            continue;
        if (added->recency > known->recency)
            *known = *added;
        return;
    }
    if (candidates->count < N64_CANDIDATE_LIMIT)
        candidates->items[candidates->count++] = *added;
    else
        candidates->exceeds_limit = true;
}

static struct n64_candidate create_candidate(const uint8_t *rdram, size_t size,
                                             const struct rsp_task *task, enum n64_recency recency)
{
    struct n64_candidate candidate = {{*task}, identify_microcode(rdram, size, task), recency};

    if (!contains_code(rdram, size, task->boot.address))
        candidate.task.header.boot.size = 0;
    return candidate;
}

/* A microcode may overwrite the task in DMEM, as F3DEX2 does at G_LOAD_UCODE, so a copy in RDRAM
 * with the same list takes its place: if possible, one with the same microcode. */
static void add_dmem_task(const uint8_t *rdram, size_t size, const struct rsp_task *task,
                          struct n64_candidates *candidates)
{
    struct n64_candidate *copy = NULL;

    for (size_t i = 0; i < candidates->count && task->type == RSP_TASK_GRAPHICS; i++) {
        struct n64_candidate *candidate = &candidates->items[i];
        if (candidate->task.header.list.address == task->list.address &&
            (copy == NULL || candidate->task.header.data.address == task->data.address))
            copy = candidate;
    }
    if (copy != NULL) {
        copy->recency = N64_RECENCY_IN_DMEM;
    } else if (has_graphics_task_fields(task, size)) {
        const struct n64_candidate added = create_candidate(rdram, size, task, N64_RECENCY_IN_DMEM);
        add_candidate(candidates, &added);
    }
}

void n64_find_tasks(const uint8_t *rdram, size_t size, const struct rsp_task *dmem_task,
                    struct n64_candidates *candidates)
{
    size_t header_count = 0;

    candidates->count = 0;
    candidates->exceeds_limit = false;
    for (size_t address = 0; address + RSP_TASK_SIZE <= size && !candidates->exceeds_limit;
         address += 8) {
        if (load_be32(rdram + address) != RSP_TASK_GRAPHICS)
            continue;
        const struct rsp_task task = rsp_decode_task(rdram + address);
        if (!has_graphics_task_fields(&task, size))
            continue;

        const bool is_physical = load_be32(rdram + address + 24) == task.data.address;
        const struct n64_candidate candidate = create_candidate(
            rdram, size, &task, is_physical ? N64_RECENCY_LOADED : N64_RECENCY_UNKNOWN);
        if (candidate.microcode.version[0] != '\0' ||
            (candidate.microcode.has_code && candidate.task.header.boot.size != 0))
            add_candidate(candidates, &candidate);
        candidates->exceeds_limit |= ++header_count > N64_TASK_HEADER_LIMIT;
    }
    if (dmem_task != NULL)
        add_dmem_task(rdram, size, dmem_task, candidates);
}
