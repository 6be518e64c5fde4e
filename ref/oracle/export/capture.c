#include "oracle/export/capture.h"

#include "capture/rdram_image/capture.h"
#include "n64/rdp/registers.h"

static void put_tasks(struct json *json, const struct n64_program *program)
{
    json_open_inline_array(json, "display_lists");
    for (size_t i = 0; i < program->task_count; i++)
        json_put_int(json, NULL,
                     rsp_translate_address(program->captured_tasks[i].header.list.address));
    json_close(json);

    json_open_array(json, "tasks");
    for (size_t i = 0; i < program->task_count; i++) {
        uint8_t header[RSP_TASK_SIZE];
        rsp_encode_task(&program->captured_tasks[i].header, header);
        json_open_inline_array(json, NULL);
        for (size_t offset = 0; offset < sizeof header; offset += 4)
            json_put_int(json, NULL, rsp_translate_address(load_be32(header + offset)));
        json_close(json);
    }
    json_close(json);
}

void export_capture(const struct goldpipe_scene *scene, const struct goldpipe_image *image,
                    struct json *json, struct buffer *bytes)
{
    const struct n64_program program = n64_capture_get_program(scene->n64_capture);
    const struct n64_dry_run run = n64_run_dry(&program);
    const struct rdp_surface color_image = rdp_surface_decode(run.color_image);

    json_put_string(json, "system", "n64");
    json_put_int(json, "width", image->width);
    json_put_int(json, "height", image->height);
    json_put_string(json, "microcode", goldpipe_scene_get_info(scene).microcode);
    json_put_int(json, "pixel_bits", 4 << color_image.size);
    json_put_int(json, "color_image", color_image.address);
    json_put_int(json, "color_image_width", color_image.width);
    put_tasks(json, &program);

    buffer_append(bytes, program.rdram, program.size);
    bytes->failed |= run.status == GOLDPIPE_NO_MEMORY;
}
