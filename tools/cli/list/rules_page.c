#include "list/rules_page.h"

#include "manual/manual.h"

static void add_table(struct buffer *out, enum goldpipe_rule_kind kind, enum goldpipe_system system,
                      const char *headings)
{
    buffer_printf(out, "\n### %s\n\n| Name | %s |\n|---|---|---|---|\n",
                  system == GOLDPIPE_GX ? "GX" : "N64", headings);
    for (size_t i = 0; i < goldpipe_rule_count(); i++) {
        const struct goldpipe_rule *rule = goldpipe_rule_at(i);
        if (rule->kind != kind || rule->system != system)
            continue;
        const char *const cells[] = {rule->when_on, rule->when_off, rule->evidence, NULL};
        buffer_printf(out, "| `%s` |", rule->name);
        for (const char *const *cell = cells; *cell != NULL; cell++) {
            text_add(out, " ");
            manual_add_markdown_text(out, *cell);
            text_add(out, " |");
        }
        text_add(out, "\n");
    }
}

static void add_section(struct buffer *out, enum goldpipe_rule_kind kind, const char *introduction,
                        const char *headings)
{
    text_add(out, introduction);
    add_table(out, kind, GOLDPIPE_GX, headings);
    add_table(out, kind, GOLDPIPE_N64, headings);
}

void rules_page_add(struct buffer *out)
{
    text_add(out, "<!-- Written by `goldpipe list rules --markdown` from ref/base/rules.def. -->\n"
                  "# Rules and deviations\n\n"
                  "Each rule below is a switch in the renderer. `--deviation NAME` toggles "
                  "one,\nand `goldpipe check` names the rules that reproduce a failing image.\n\n"
                  "Each evidence entry starts with its [grade](../hardware/evidence.md).\n");
    add_section(
        out, GOLDPIPE_PROFILE_RULE,
        "\n## Profiles\n\n"
        "On a few points the public documents disagree with the best evidence on the consoles.\n"
        "`documented` follows the documents literally, except as listed "
        "below, and `hardware` "
        "follows the evidence.\n"
        "Everywhere else the two are the same.\n\n"
        "- A capture comes from a real program, so it uses `hardware` unless `--profile` says "
        "otherwise.\n"
        "- A vector may name its profile, and `--profile` overrides that. If neither does and the "
        "results differ,\n  `render`, `check`, `explain` and `export` stop with status 2 and name "
        "the rule.\n\n"
        "Both profiles resolve these ambiguous or conflicting statements of the documents the same "
        "way:\n\n"
        "- The \"screen rectangle\" of the F3DEX README is the viewport.\n"
        "- A .NoN microcode still clips at w = 0.\n"
        "- The .Rej microcodes drop y subpixels, like F3DLX.\n"
        "- A bump coordinate may chain from any earlier coordinate, with a diagnostic when that is "
        "not a regular texgen.\n"
        "- One binary list is valid for F3DEX, F3DLX and the .Rej microcodes, but need not give "
        "the same image: with `G_SHADE` clear, F3DEX and F3DLX send no shade coefficients (shade "
        "is black), while F3DLX.Rej and F3DLP.Rej still shade.\n"
        "- `GXSetTexCoordGen2` with a `postmtx` outside `GX_PTTEXMTX0..19` and `GX_PTIDENTITY` can "
        "raise an assertion but still stores its state, although the document promises storage "
        "only for valid arguments.\n",
        "`documented` | `hardware` | Evidence for `hardware`");
    add_section(out, GOLDPIPE_DEVIATION,
                "\n## Deviations\n\nErrors that backends make. An image with one of them fails "
                "`goldpipe check`.\n",
                "Deviation | Correct behavior | Evidence");
    add_section(out, GOLDPIPE_DISPUTED,
                "\n## Disputed behavior\n\nEither behavior might be correct. An image that differs "
                "only in these gets a warning and never fails.\n",
                "Alternative | Default | Evidence");
}
