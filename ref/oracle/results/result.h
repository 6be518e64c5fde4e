/* The results of `run` or `check`, from which every report format is written. */
#ifndef CLI_REPORT_RESULT_H
#define CLI_REPORT_RESULT_H

#include <goldpipe/check.h>

#include "oracle/io/text.h"

/* In the order in which reports show them. */
enum result_status {
    RESULT_ERROR, /* the scene could not be read or drawn */
    RESULT_FAIL,
    RESULT_MISSING, /* there is no image, or no golden */
    RESULT_UNEXPECTED_PASS,
    RESULT_WARN,
    RESULT_EXPECTED_FAIL,
    RESULT_SKIP,
    RESULT_PASS,
    RESULT_STATUS_COUNT,
};

enum result_image {
    RESULT_IMAGE_EXPECTED,
    RESULT_IMAGE_ACTUAL,
    RESULT_IMAGE_DIFFERENCE,
    RESULT_IMAGE_CLASSES, /* each pixel in the colour of its goldpipe_pixel_class */
    RESULT_IMAGE_COUNT,
};

enum result_field {
    TEXT_NAME,
    TEXT_MESSAGE, /* one line */
    TEXT_DESCRIPTION,
    TEXT_SCENE,
    TEXT_IMAGE_PATH, /* the file that was compared: the golden, or the backend's */
    TEXT_MICROCODE,
    TEXT_PROFILE,
    TEXT_COMPARED_AS, /* what the image was recognized as, unless the native color buffer */
    TEXT_DIAGNOSIS,
    TEXT_FAILS_AS,  /* rules, joined by '+', that reproduce the image */
    TEXT_BASELINE,  /* the case's baseline entry */
    TEXT_DIRECTORY, /* the working directory of the commands */
    TEXT_COMMAND,
    TEXT_EXPLAIN_COMMAND,
    TEXT_EXPLANATION,
    TEXT_GEOMETRY_TRACE, /* of a vertex or triangle behind the worst pixel */
    TEXT_GEOMETRY_COMMAND,
    TEXT_LOG,       /* diagnostics */
    TEXT_FIRST_PNG, /* in base64, by result_image */
    RESULT_TEXT_COUNT = TEXT_FIRST_PNG + RESULT_IMAGE_COUNT,
};

/* The traces of the worst pixel as diffs against one rule or profile that may be the cause. */
enum comparison_field {
    COMPARISON_AGAINST, /* its name */
    COMPARISON_PIXEL_DIFF,
    COMPARISON_GEOMETRY_DIFF,
    COMPARISON_GEOMETRY_COMMAND,
    COMPARISON_FIELD_COUNT,
};

enum result_list {
    LIST_FAULTS,    /* the summaries of the run's faults that account for the case */
    LIST_MUTATIONS, /* that reproduce the image: "drawn as if ..." */
    LIST_SUSPECTS,  /* state that the wrong pixels depend on, if nothing reproduces the image */
    RESULT_LIST_COUNT,
};

/* A draw that is visible in wrong pixels. */
struct result_draw {
    uint32_t number, wrong_count;
};

struct case_evidence;

/* All zeros is an empty result. An empty text means that the field is absent. */
struct result {
    enum result_status outcome; /* of the comparison alone */
    enum result_status status;  /* after applying the baseline */
    struct buffer texts[RESULT_TEXT_COUNT];
    struct strings causes;      /* like TEXT_FAILS_AS, or a word such as "flipped" */
    struct strings comparisons; /* COMPARISON_FIELD_COUNT strings for each */
    struct strings lists[RESULT_LIST_COUNT];
    bool is_confirmed;              /* its faults reproduce the image */
    struct buffer draws;            /* struct result_draw, the most wrong pixels first */
    struct case_evidence *evidence; /* until results_diagnose; or NULL */
    uint32_t counts[GOLDPIPE_PIXEL_CLASSES];
    struct {
        uint32_t x, y;
        uint32_t found, low, high;          /* 0xRRGGBB */
    } worst;                                /* if any pixel is wrong */
    struct buffer pngs[RESULT_IMAGE_COUNT]; /* to be written as files */
};

/* NULL past the last. */
const char *result_get_status_name(size_t status);
const char *result_get_image_name(enum result_image image);
/* 0xRRGGBB in RESULT_IMAGE_CLASSES. Equal pixels are a dim grey copy of the expected image. */
uint32_t result_get_class_color(enum goldpipe_pixel_class kind);

const char *result_get_text(const struct result *result, enum result_field field);
bool result_is_out_of_memory(const struct result *result);
void result_free(struct result *result);

/* A run, a shard of one, or several merged. All zeros is an empty set. */
struct results {
    struct buffer command;  /* "run" or "check" */
    struct buffer settings; /* the options that affect outcomes */
    uint32_t shard, shard_count;
    bool whole;          /* the shards together cover the whole suite */
    struct buffer items; /* of struct result */
};

size_t results_get_count(const struct results *results);
struct result *results_get(const struct results *results, size_t index);
size_t results_count_with_status(const struct results *results, enum result_status status);
/* The number of results that fail the run. */
size_t results_count_failures(const struct results *results);
void results_free(struct results *results);

#endif
