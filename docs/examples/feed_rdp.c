/* Feeds RDP commands to an N64 context, and prints a pixel. */
#include <stdio.h>

#include <goldpipe/n64.h>

static const uint8_t commands[][8] = {
    {0xff, 0x10, 0x00, 0x1f, 0x00, 0x10, 0x00, 0x00}, /* color image: RGBA16, 32 wide */
    {0xed, 0x00, 0x00, 0x00, 0x00, 0x08, 0x00, 0x80}, /* scissor: 32 x 32 */
    {0xef, 0x30, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00}, /* fill mode */
    {0xf7, 0x00, 0x00, 0x00, 0xf8, 0x01, 0xf8, 0x01}, /* fill color: red */
    {0xf6, 0x03, 0xc0, 0x3c, 0x00, 0x00, 0x00, 0x00}, /* fill (0, 0) to (15, 15) */
};

int main(void)
{
    struct goldpipe_n64 *n64 = NULL;
    struct goldpipe_image image = {0};
    int exit_status = 1;

    if (goldpipe_n64_create(NULL, &n64) == GOLDPIPE_OK &&
        goldpipe_n64_feed_rdp(n64, commands, sizeof commands) == GOLDPIPE_OK &&
        goldpipe_n64_read_plane(n64, GOLDPIPE_COLOR, 0, 0, &image) == GOLDPIPE_OK) {
        printf("%ux%u, first pixel #%02x%02x%02x\n", (unsigned)image.width, (unsigned)image.height,
               image.pixels[0], image.pixels[1], image.pixels[2]);
        exit_status = 0;
    }
    goldpipe_image_free(&image);
    goldpipe_n64_destroy(n64);
    return exit_status;
}
