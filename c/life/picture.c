#include "life/picture.h"

#include <stdint.h>
#include <unistd.h>

#include "common/files.h"
#include "common/report.h"
#include "life/stream.h"

// Anything larger is past the library's limits too, and gets its message.
static uint32_t clamped(uint64_t number) { return number < UINT32_MAX ? (uint32_t)number : UINT32_MAX; }

bool prepare_picture(const life_start *start, const life_options *options) {
    const char *fault = NULL;
    parlor_error *error = NULL;
    if (is_standard_stream(options->output) && isatty(STDOUT_FILENO)) {
        fault = "a picture would garble the terminal; add -o FILE";
    } else if (options->picture == PICTURE_GIF && options->generations == NULL) {
        report(PROGRAM, NULL, "this GIF has one frame; add -g N to animate N generations");
    }
    const bool sound = fault == NULL &&
                       parlor_options_set_picture(start->settings, clamped(options->cell_size),
                                                  clamped(options->picture_size), &error) == PARLOR_OK &&
                       parlor_options_set_animation(start->settings, options->frame_step,
                                                    clamped(options->frame_rate), &error) == PARLOR_OK;
    if (fault != NULL) {
        report(PROGRAM, NULL, fault);
    }
    report_error(PROGRAM, "--frame-step", error);
    return sound;
}

bool save_picture(const life_start *start, const life_options *options) {
    output_stream stream;
    parlor_error *error = NULL;
    const bool opened = stream_open(&stream, options->output, "drawing");
    if (opened && options->picture == PICTURE_GIF) {
        const char *generations = options->generations != NULL ? options->generations : "0";
        parlor_universe_write_gif(start->universe, start->settings, generations, stream_write,
                                  stream_progress, &stream, &error);
    } else if (opened) {
        // It takes a moment, and must be drawn even after a signal has stopped the run.
        parlor_universe_write_png(start->universe, start->settings, stream_write, NULL, &stream, &error);
    }
    return stream_close(&stream, error);
}
