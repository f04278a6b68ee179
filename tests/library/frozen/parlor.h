// Parlor: Conway's Life, the Yalda decoder and card games. Written by `make header`; do not edit.
//
// These hold for every function:
// - Arguments are borrowed for the call only, and text is UTF-8. A NULL or out-of-range argument gives a
//   status, never undefined behaviour.
// - A function with an `out` makes a handle, which the caller frees. `*out` is NULL on failure.
// - `(buffer, capacity, needed)` is the caller's buffer. `*needed` gets the size of the result, with the NUL
//   if it is text; `needed` may be NULL. A NULL buffer and a capacity of 0 ask only for that size. A buffer
//   that is too small is left untouched.
// - "Errors:" lists the PARLOR_ERROR_ values that a function gives. After any but INTERNAL, its handles are
//   still usable.
// - "Threads: shared" may run at once with other shared calls on the same handles. "exclusive" needs to
//   itself each handle that it takes without `const`. "any" takes no handle.
// - "Since" gives the version that a function came in, unless that was 1.0.
//
// Contents:
//   1. Versions, statuses, errors and callbacks
//   2. parlor_options: how patterns are read, run and drawn
//   3. parlor_universe: making one, running it and saving it
//   4. parlor_universe: its cells, and patterns as values
//   5. parlor_report: what a pattern does, and what it leaves
//   6. parlor_tally: the census of many soups
//   7. parlor_search: finding new patterns
//   8. parlor_band: one torus on several machines
//   9. parlor_history: stepping back, undo and redo
//  10. parlor_view: a window that pans and zooms
//  11. parlor_editor: stamps and selections
//  12. parlor_yalda_text and parlor_yalda_log: a verse and its shuffles
//  13. parlor_yalda_contest and parlor_yalda_results: a contest
//  14. The card functions
//  15. parlor_evening: an evening's hands

#ifndef INCLUDE_PARLOR_H_
#define INCLUDE_PARLOR_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ====================================================================================================
// 1. Versions, statuses, errors and callbacks
// ====================================================================================================

// The version of this header. A later library with the same major version keeps all that it declares.
#define PARLOR_VERSION_MAJOR 1

// Rises when something is added.
#define PARLOR_VERSION_MINOR 2

// Rises when something is mended.
#define PARLOR_VERSION_PATCH 0

// The version of the library that is linked, as "major.minor.patch". Never freed. Threads: any.
const char *parlor_version(void);

// What a call returns: PARLOR_OK, or a PARLOR_ERROR_ value. Later versions may add values.
typedef int32_t parlor_status;

// Success.
#define PARLOR_OK 0

// An argument is NULL, out of range or misspelled.
#define PARLOR_ERROR_ARGUMENT 1

// The input is malformed; the error gives its line and column where it can.
#define PARLOR_ERROR_INPUT 2

// The request is understood but not supported, such as a rule with more than two states.
#define PARLOR_ERROR_UNSUPPORTED 3

// The result does not fit its type.
#define PARLOR_ERROR_OVERFLOW 4

// The handle's budget or the system's memory ran out. The handle is still usable.
#define PARLOR_ERROR_MEMORY 5

// One of Parlor's fixed limits was passed.
#define PARLOR_ERROR_LIMIT 6

// The buffer is too small; `*needed` says how large it must be.
#define PARLOR_ERROR_BUFFER 7

// The progress callback returned false.
#define PARLOR_ERROR_CANCELLED 8

// A read or write callback returned false.
#define PARLOR_ERROR_IO 9

// A bug in Parlor. Free the handle, and please report it.
#define PARLOR_ERROR_INTERNAL 10

// A hand has no cards to average.
#define PARLOR_ERROR_EMPTY_HAND 11

// A hand has one card, so none at an odd position to average.
#define PARLOR_ERROR_SINGLE_CARD 12

// Why a call failed. Each call that can fail takes a last `parlor_error **`, which may be NULL. It is
// written only on failure, and the caller then frees it with parlor_error_free. A note on what a reader
// guessed has the same form, but belongs to the handle that gives it.
typedef struct parlor_error parlor_error;

// The cause and what to do, as one line of UTF-8 that lives as long as `error`. "" for NULL.
// Threads: shared.
const char *parlor_error_message(const parlor_error *error);

// The line of the input at fault, from 1; 0 if there is none, and for NULL.
// Threads: shared.
uint64_t parlor_error_line(const parlor_error *error);

// The column at fault, in code points from 1; 0 if there is none, and for NULL.
// Threads: shared.
uint64_t parlor_error_column(const parlor_error *error);

// The option or argument with which to do what the message ends by advising, by its name in this header:
// "memory", "board", "read_as", "format". NULL if there is none, and for NULL. It lives as long as `error`.
// Threads: shared. Since 1.1.
const char *parlor_error_option(const parlor_error *error);

// The value to give that option, such as "plane". NULL if the choice is the caller's, and for NULL. It lives
// as long as `error`. Threads: shared. Since 1.1.
const char *parlor_error_option_value(const parlor_error *error);

// Frees `error`. NULL does nothing. Threads: exclusive.
void parlor_error_free(parlor_error *error);

// Supplies input: puts up to `capacity` bytes in `buffer` and their number in `*length`, which is 0 only
// at the end. Returns false on failure. It runs on the calling thread.
typedef bool (*parlor_read_fn)(void *context, void *buffer, size_t capacity, size_t *length);

// Takes output: all `length` bytes. Returns false on failure. It runs on the calling thread.
typedef bool (*parlor_write_fn)(void *context, const void *bytes, size_t length);

// Moves to the byte at `offset` in a file, for the next read or write. Returns false on failure. It runs on
// the calling thread.
typedef bool (*parlor_seek_fn)(void *context, uint64_t offset);

// Hears every few milliseconds of a long call what share is done, from 0 to 1. Returns false to cancel.
// It runs on the calling thread, and must not use the handles that the call was given.
typedef bool (*parlor_progress_fn)(void *context, double done);

// ====================================================================================================
// 2. parlor_options: how patterns are read, run and drawn
// ====================================================================================================

// How a universe is read, run and drawn. Wherever options are taken, NULL means the defaults. They are
// copied, so they may be changed or freed afterwards. A setter that fails changes nothing.
typedef struct parlor_options parlor_options;

// Makes options that hold the defaults. Free them with parlor_options_free.
// Errors: ARGUMENT. Threads: any.
parlor_status parlor_options_new(parlor_options **out, parlor_error **error);

// Frees `options`. NULL does nothing. Threads: exclusive.
void parlor_options_free(parlor_options *options);

// Chooses the board, whatever the input or the rule says: "WxH" for a torus, "plane", or a topology as
// Golly spells it, such as "P80,25" or "K80*,25".
// Errors: ARGUMENT, INPUT, UNSUPPORTED, LIMIT. Threads: exclusive.
parlor_status parlor_options_set_board(parlor_options *options, const char *board, parlor_error **error);

// Chooses the rule, in place of the input's: "B36/S23", "HighLife", "B2-a/S12", "345/2/4". The input's board
// stays, unless the rule names one, as "B3/S23:T100,100" does.
// Errors: ARGUMENT, INPUT, UNSUPPORTED, LIMIT. Threads: exclusive.
parlor_status parlor_options_set_rule(parlor_options *options, const char *rule, parlor_error **error);

// Supplies a rule that is neither spelled out nor built in: sets `*bytes` and `*length` to the text of
// Golly's file NAME.rule, or of an old NAME.table or NAME.tree, which must last until the next call; or
// returns false if there is none. `name` is never a path. It runs on the calling thread.
typedef bool (*parlor_rule_fn)(void *context, const char *name, const void **bytes, size_t *length);

// Says how rule files are found, since the library opens none. `find` and `context` must last as long as the
// options do. Set it before the rule. NULL, the default, finds none.
// Errors: ARGUMENT. Threads: exclusive. Since 1.1.
parlor_status parlor_options_set_rule_finder(parlor_options *options, parlor_rule_fn find, void *context,
                                             parlor_error **error);

// Says what format the input is in, where detection would choose wrongly: a format's name, such as "rle",
// or "grid", "wide-grid" (two characters to a cell), "row-col" or "x-y".
// Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_options_set_read_as(parlor_options *options, const char *format, parlor_error **error);

// Says which symbol of a grid is the live cell: one character, in UTF-8.
// Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_options_set_live(parlor_options *options, const char *symbol, parlor_error **error);

// Says whether a list's coordinates count from 0 or from 1. By default, their values show which.
// Errors: ARGUMENT. Threads: exclusive. Since 1.1.
parlor_status parlor_options_set_count_from(parlor_options *options, int64_t first, parlor_error **error);

// Says what the cells in a file mean under a rule with B0 on a bounded board: "true" for the cells as they
// are, "golly" for Golly's inverted ones, or "from-golly" or "to-golly" to only read or only write those. A
// file that says which it holds, as Parlor's do since 1.2, is always read so. The default is "golly", except
// that a file which Parlor 1.0 or 1.1 could have written is then refused. Errors: ARGUMENT. Threads:
// exclusive. Since 1.1.
parlor_status parlor_options_set_b0(parlor_options *options, const char *convention, parlor_error **error);

// Chooses the pattern to read from a zip file that holds several, by its path there or by its file's name.
// Errors: ARGUMENT. Threads: exclusive. Since 1.2.
parlor_status parlor_options_set_member(parlor_options *options, const char *name, parlor_error **error);

// Chooses the engine: "auto" (the default), "dense" for a bounded board, "tiles", "hashlife" or
// "streamlife" for the plane. All give the same cells. Only "auto" skips ahead when a board repeats.
// Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_options_set_engine(parlor_options *options, const char *engine, parlor_error **error);

// Limits the threads that a universe works on, the caller's included. 0, the default, allows one a core.
// Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_options_set_threads(parlor_options *options, size_t threads, parlor_error **error);

// Limits the memory that a universe holds. 0, the default, allows half of the machine's or container's.
// Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_options_set_memory(parlor_options *options, size_t bytes, parlor_error **error);

// The bytes that a universe may hold under `options`, or for NULL by default. Threads: shared. Since 1.2.
size_t parlor_options_memory(const parlor_options *options);

// ====================================================================================================
// 3. parlor_universe: making one, running it and saving it
// ====================================================================================================

// A pattern that runs, with its rule, board and generation. x grows to the right and y downwards. As in
// Golly, a board of W by H cells has its top-left cell at (-(W / 2), -(H / 2)).
typedef struct parlor_universe parlor_universe;

// Makes an empty universe: B3/S23 on the 80x25 torus, unless `options` say otherwise. Free it with
// parlor_universe_free.
// Errors: ARGUMENT, UNSUPPORTED, MEMORY. Threads: shared.
parlor_status parlor_universe_new(const parlor_options *options, parlor_universe **out, parlor_error **error);

// Makes a universe from the bytes of a pattern file, in any format, gzipped, zipped or not. PARLOR_FACT_NOTES
// then tells of anything that was guessed. Free it with parlor_universe_free.
// Errors: ARGUMENT, INPUT, UNSUPPORTED, OVERFLOW, MEMORY, LIMIT. Threads: shared.
parlor_status parlor_universe_load(const parlor_options *options, const void *bytes, size_t length,
                                   parlor_universe **out, parlor_error **error);

// As parlor_universe_load, with the bytes streamed from `read`. Free it with parlor_universe_free.
// Errors: those of parlor_universe_load, and IO. Threads: shared.
parlor_status parlor_universe_read(const parlor_options *options, parlor_read_fn read, void *context,
                                   parlor_universe **out, parlor_error **error);

// Makes an independent copy, with a budget of its own. Free it with parlor_universe_free.
// Errors: ARGUMENT, MEMORY. Threads: shared.
parlor_status parlor_universe_clone(const parlor_universe *universe, parlor_universe **out,
                                    parlor_error **error);

// Frees `universe`, and ends any threads that it started. NULL does nothing. Threads: exclusive.
void parlor_universe_free(parlor_universe *universe);

// Sets `*alive` to the state of the cell at (x, y).
// Errors: ARGUMENT, also for a cell off a bounded board. Threads: shared.
parlor_status parlor_universe_get_cell(const parlor_universe *universe, int64_t x, int64_t y, bool *alive,
                                       parlor_error **error);

// Makes the cell at (x, y) alive or dead.
// Errors: ARGUMENT, also for a cell off a bounded board; MEMORY. Threads: exclusive.
parlor_status parlor_universe_set_cell(parlor_universe *universe, int64_t x, int64_t y, bool alive,
                                       parlor_error **error);

// Starts again at generation 0, from a soup that fills a bounded board, or 16x16 cells from (0, 0) on
// the plane. `density` is from 0 to 1. A seed gives the same soup on every machine and in every release.
// Errors: ARGUMENT, MEMORY. Threads: exclusive.
parlor_status parlor_universe_randomize(parlor_universe *universe, uint64_t seed, double density,
                                        parlor_error **error);

// Advances by `generations`. `progress` may be NULL. After any failure, the universe is usable, and at
// some whole generation on the way.
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive.
parlor_status parlor_universe_step(parlor_universe *universe, uint64_t generations,
                                   parlor_progress_fn progress, void *context, parlor_error **error);

// As parlor_universe_step, for a count of any size: decimal digits, or "2^K".
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive.
parlor_status parlor_universe_step_text(parlor_universe *universe, const char *generations,
                                        parlor_progress_fn progress, void *context, parlor_error **error);

// Sets `*count` to a count of generations in decimal digits or as "2^K", for the calls that take a number.
// Errors: ARGUMENT, OVERFLOW, LIMIT. Threads: any. Since 1.1.
parlor_status parlor_generations_parse(const char *generations, uint64_t *count, parlor_error **error);

// A rectangle of cells, by its top-left cell and its size.
typedef struct {
    int64_t x;
    int64_t y;
    int64_t width;
    int64_t height;
} parlor_area;

// Something that parlor_universe_describe tells: a PARLOR_FACT_ value. Later versions may add values.
typedef int32_t parlor_fact;

// The generation, in decimal of any length.
#define PARLOR_FACT_GENERATION 0

// The number of live cells, in decimal of any length.
#define PARLOR_FACT_POPULATION 1

// The smallest rectangle around the live cells, as "x y width height" in decimal, or "none".
#define PARLOR_FACT_BOUNDS 2

// The rule, as Golly spells it, with no board: "B3/S23".
#define PARLOR_FACT_RULE 3

// The board, in words: "plane", "80x25 torus", "80x25 with dead edges".
#define PARLOR_FACT_BOARD 4

// What was guessed or set aside when the universe was made: a note a line, each ending in "\n", and
// starting "line N: " if it is about one line of the input. "" for a clean input.
#define PARLOR_FACT_NOTES 5

// The format that parlor_universe_write uses unless told: "cells" or "rle".
#define PARLOR_FACT_FORMAT 6

// The pattern's name, or "".
#define PARLOR_FACT_NAME 7

// Its author, or "".
#define PARLOR_FACT_AUTHOR 8

// Its comments, each ending in "\n".
#define PARLOR_FACT_COMMENTS 9

// The rule without its markings, which is "B3/S23" for LifeHistory. Since 1.2.
#define PARLOR_FACT_BASE_RULE 10

// Sets `*generation` to the generation that the universe is at.
// Errors: ARGUMENT; OVERFLOW, where PARLOR_FACT_GENERATION still serves. Threads: shared.
parlor_status parlor_universe_generation(const parlor_universe *universe, uint64_t *generation,
                                         parlor_error **error);

// Sets `*population` to the number of live cells.
// Errors: ARGUMENT, MEMORY; OVERFLOW, where PARLOR_FACT_POPULATION still serves. Threads: shared.
parlor_status parlor_universe_population(const parlor_universe *universe, uint64_t *population,
                                         parlor_error **error);

// Sets `*bounds` to the smallest rectangle around the live cells, or to zeros if there are none.
// Errors: ARGUMENT, MEMORY; OVERFLOW, where PARLOR_FACT_BOUNDS still serves. Threads: shared.
parlor_status parlor_universe_bounds(const parlor_universe *universe, parlor_area *bounds,
                                     parlor_error **error);

// Sets `*board` to the cells of a bounded board, or to zeros on the plane or an endless tube.
// Errors: ARGUMENT. Threads: shared.
parlor_status parlor_universe_board(const parlor_universe *universe, parlor_area *board,
                                    parlor_error **error);

// Writes one fact about the universe to the caller's `buffer`, as text.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_universe_describe(const parlor_universe *universe, parlor_fact fact, char *buffer,
                                       size_t capacity, size_t *needed, parlor_error **error);

// Sets what is saved with the pattern as PARLOR_FACT_NAME, PARLOR_FACT_AUTHOR or PARLOR_FACT_COMMENTS. Each
// line of `text` is a comment, "" removes what was there, and control codes become spaces. Errors: ARGUMENT;
// LIMIT past 1 MiB, where each line counts 24 bytes more. Threads: exclusive. Since 1.2.
parlor_status parlor_universe_set_description(parlor_universe *universe, parlor_fact fact, const char *text,
                                              parlor_error **error);

// One of the notes of PARLOR_FACT_NOTES, from 0, with its line and the option that overrides it. It lives as
// long as `universe`. NULL past the last, and for NULL. Threads: shared. Since 1.1.
const parlor_error *parlor_universe_note(const parlor_universe *universe, size_t index);

// Streams the universe to `write` in `format`: "rle", "mc", "cells", "matrix", "life106", "mcl", "plaintext"
// (cells with their comments on any board), or "rle+rule" or "mc+rule" (with the rule's file, if it has one);
// with ".gz" after it to compress. NULL means a format that reads back as the same run: "cells" for Life on
// the 80x25 torus that was read from a bare grid or list, and "rle" otherwise. Under a History rule or the
// like, a format of two states takes the live cells. `progress` may be NULL; both callbacks get `context`. A
// pattern that could not be read back from the format is refused before anything is written. Errors:
// ARGUMENT, UNSUPPORTED (a format of two states for a rule of more), OVERFLOW, MEMORY, LIMIT, CANCELLED, IO.
// Threads: shared.
parlor_status parlor_universe_write(const parlor_universe *universe, const char *format,
                                    parlor_write_fn write, parlor_progress_fn progress, void *context,
                                    parlor_error **error);

// Copies to `buffer` a note on what parlor_universe_write would lose in `format`, such as the rule, the board
// or the comments: one line with no "\n", or "" if Parlor and Golly read it back as a universe that runs the
// same. Errors: ARGUMENT, UNSUPPORTED, BUFFER. Threads: shared.
parlor_status parlor_universe_format_loss(const parlor_universe *universe, const char *format, char *buffer,
                                          size_t capacity, size_t *needed, parlor_error **error);

// The format for parlor_universe_write that a file's extension stands for: "rle" for "gun.rle", "life106.gz"
// for "gun.lif.gz". NULL if there is none, and for NULL. The string is static. Threads: any.
const char *parlor_format_of_path(const char *path);

// The format to save `universe` in at `path`, where the user has named none: that of the extension, with
// ".gz" if the path has it. With no such extension, with a NULL path, or with ".txt" for anything but Life on
// the 80x25 torus, it is the one that reads back as the same run. The string is static. NULL for a NULL
// universe. Threads: shared. Since 1.2.
const char *parlor_universe_format_for(const parlor_universe *universe, const char *path);

// Streams `length` bytes to `write` as one gzip member. Members written one after another make one gzip
// file, so a long output can be compressed a part at a time.
// Errors: ARGUMENT, IO. Threads: any. Since 1.1.
parlor_status parlor_gzip(const void *bytes, size_t length, parlor_write_fn write, void *context,
                          parlor_error **error);

// Makes a universe of a well-known object of Life, by its name in any case and spacing, or of any apgcode. It
// is on the plane, unless `options` say otherwise. Free it with parlor_universe_free.
// Errors: ARGUMENT, also for an unknown name, where parlor_error_option_value gives a near one if there is
// any; INPUT, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_from_name(const parlor_options *options, const char *name,
                                        parlor_universe **out, parlor_error **error);

// One of the names that parlor_universe_from_name knows, from 0, or NULL past the last. Later versions may
// add more, at any place. The text is static. Threads: any. Since 1.1.
const char *parlor_object_name(size_t index);

// What the object that parlor_object_name gives for `index` is: "still life", "oscillator", "spaceship",
// "gun", "puffer", "breeder", "methuselah", "circuit" or "other". NULL past the last. The text is static.
// Threads: any. Since 1.2.
const char *parlor_object_kind(size_t index);

// That object's period. 0 if it has none, and past the last. Threads: any. Since 1.2.
uint64_t parlor_object_period(size_t index);

// Makes a universe of the soup that Catagolue and apgsearch make from `id`. `symmetry` is one of their names,
// such as "D8_1". If it is NULL, the id may start with that and a slash, or else it is "C1". The soup is on
// the plane, unless `options` say otherwise. Free it with parlor_universe_free.
// Errors: ARGUMENT, INPUT, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_from_soup(const parlor_options *options, const char *id, const char *symmetry,
                                        parlor_universe **out, parlor_error **error);

// Sets a picture's scale in pixels: the side of a cell, and the most that either side of the picture may
// be. 0, the default for each, suits the pattern. Unless `cell_size` is set, a pattern with more cells than
// the picture has pixels is shaded by density.
// Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_options_set_picture(parlor_options *options, uint32_t cell_size, uint32_t picture_size,
                                         parlor_error **error);

// Sets a GIF's pace: the generations from frame to frame, as for parlor_universe_step_text, and the frames
// a second. NULL or "0", the default, gives at most 400 steps; 0 gives 10 frames a second.
// Errors: ARGUMENT, LIMIT. Threads: exclusive.
parlor_status parlor_options_set_animation(parlor_options *options, const char *frame_step,
                                           uint32_t frame_rate, parlor_error **error);

// Streams a PNG of the whole of a bounded board, or of the live cells on the plane. `progress` may be NULL;
// both callbacks get `context`. A picture that is too large is refused before anything is written.
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, IO. Threads: shared.
parlor_status parlor_universe_write_png(const parlor_universe *universe, const parlor_options *options,
                                        parlor_write_fn write, parlor_progress_fn progress, void *context,
                                        parlor_error **error);

// As parlor_universe_write_png, for a GIF of a copy of the universe as it runs for `generations`, which is
// as for parlor_universe_step_text. If it ends as it began, it loops with no frame twice.
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, IO. Threads: shared.
parlor_status parlor_universe_write_gif(const parlor_universe *universe, const parlor_options *options,
                                        const char *generations, parlor_write_fn write,
                                        parlor_progress_fn progress, void *context, parlor_error **error);

// ====================================================================================================
// 4. parlor_universe: its cells, and patterns as values
// ====================================================================================================

// Copies the cells of `area` to the caller's `cells`, row by row, a byte each: 1 if alive, 0 if dead or off
// the board. `capacity` must be at least its width times its height. (0, 0) is the centre of a bounded board,
// so take its whole area from parlor_universe_board.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_universe_copy_cells(const parlor_universe *universe, const parlor_area *area,
                                         uint8_t *cells, size_t capacity, parlor_error **error);

// As parlor_universe_copy_cells, with each cell's state.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_copy_states(const parlor_universe *universe, const parlor_area *area,
                                          uint8_t *states, size_t capacity, parlor_error **error);

// The reverse of parlor_universe_copy_states: gives every cell of `area` its state from the `length` bytes of
// `states`, row by row. Edges are as for parlor_universe_paste.
// Errors: ARGUMENT, also for a state that the rule lacks; BUFFER, OVERFLOW, MEMORY. Threads: exclusive.
// Since 1.1.
parlor_status parlor_universe_set_states(parlor_universe *universe, const parlor_area *area,
                                         const uint8_t *states, size_t length, parlor_error **error);

// Sets `*state` to that of the cell at (x, y). 0 is dead, and any other counts as alive, but for
// LifeHistory's even ones.
// Errors: ARGUMENT, also for a cell off a bounded board. Threads: shared. Since 1.1.
parlor_status parlor_universe_get_state(const parlor_universe *universe, int64_t x, int64_t y, uint8_t *state,
                                        parlor_error **error);

// Gives the cell at (x, y) a state.
// Errors: ARGUMENT, also for a cell off a bounded board or a state that the rule lacks; OVERFLOW, MEMORY.
// Threads: exclusive. Since 1.1.
parlor_status parlor_universe_set_state(parlor_universe *universe, int64_t x, int64_t y, uint8_t state,
                                        parlor_error **error);

// Gives a list of cells one state: 1 for alive, 0 for dead, or another of the rule's. `cells` holds `count`
// numbers: x, y, x, y... Edges are as for parlor_universe_paste.
// Errors: ARGUMENT, OVERFLOW (past 2^61 from the origin), MEMORY. Threads: exclusive. Since 1.1.
parlor_status parlor_universe_set_cells(parlor_universe *universe, const int64_t *cells, size_t count,
                                        uint8_t state, parlor_error **error);

// Lists the cells in `state`, or for 0 all the live ones, in the caller's `buffer`: x, y, x, y... row by row.
// `capacity` and `*needed` count numbers.
// Errors: ARGUMENT, BUFFER, OVERFLOW (past 2^61 from the origin), MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_list_cells(const parlor_universe *universe, uint8_t state, int64_t *buffer,
                                         size_t capacity, size_t *needed, parlor_error **error);

// How many states the universe's rule has, from 2 to 256; 0 for NULL. Threads: shared. Since 1.1.
size_t parlor_universe_state_count(const parlor_universe *universe);

// Copies the rule's colours to the caller's `buffer`: a byte each of red, green and blue, for each state from
// 0.
// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.1.
parlor_status parlor_universe_colours(const parlor_universe *universe, uint8_t *buffer, size_t capacity,
                                      size_t *needed, parlor_error **error);

// For a caller who will ask only about live cells. Under a rule such as LifeHistory, it clears the
// markings and keeps no new ones, so that steps are as fast as under the two-state rule. The rule keeps
// its name, and markings are kept again once a cell is given a state above 1. Under other rules, and where
// walls or the like act on the live cells, it does nothing.
// Errors: ARGUMENT, MEMORY, OVERFLOW. Threads: exclusive. Since 1.2.
parlor_status parlor_universe_skip_markings(parlor_universe *universe, parlor_error **error);

// How one pattern is put on another: a PARLOR_PASTE_ value.
typedef int32_t parlor_paste_mode;

// The smallest rectangle around the pasted cells replaces what lay there.
#define PARLOR_PASTE_COPY 0

// Cells of either are alive. Where both are, the pasted cell gives the state.
#define PARLOR_PASTE_OR 1

// Only the cells under a pasted one stay.
#define PARLOR_PASTE_AND 2

// Cells of just one of the two are alive.
#define PARLOR_PASTE_XOR 3

// The cells under a pasted one die.
#define PARLOR_PASTE_SUBTRACT 4

// One of the eight symmetries of the square: a PARLOR_SYMMETRY_ value. Turns are clockwise, as y is
// downwards.
typedef int32_t parlor_symmetry;

// (x, y) stays.
#define PARLOR_SYMMETRY_IDENTITY 0

// (x, y) goes to (-y, x).
#define PARLOR_SYMMETRY_ROTATE_90 1

// (x, y) goes to (-x, -y).
#define PARLOR_SYMMETRY_ROTATE_180 2

// (x, y) goes to (y, -x).
#define PARLOR_SYMMETRY_ROTATE_270 3

// (x, y) goes to (-x, y).
#define PARLOR_SYMMETRY_FLIP_X 4

// (x, y) goes to (x, -y).
#define PARLOR_SYMMETRY_FLIP_Y 5

// (x, y) goes to (y, x).
#define PARLOR_SYMMETRY_SWAP_XY 6

// (x, y) goes to (-y, -x).
#define PARLOR_SYMMETRY_SWAP_XY_FLIP 7

// How alike two patterns are: a PARLOR_LIKENESS_ value.
typedef int32_t parlor_likeness;

// The same states in the same places.
#define PARLOR_LIKENESS_SAME 0

// The same after a shift.
#define PARLOR_LIKENESS_SHIFTED 1

// The same after a turn or a mirroring, and perhaps a shift.
#define PARLOR_LIKENESS_TURNED 2

// None of those.
#define PARLOR_LIKENESS_DIFFERENT 3

// Makes a copy that has only the cells of `area`, each in its place. Free it with parlor_universe_free.
// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_extract(const parlor_universe *universe, const parlor_area *area,
                                      parlor_universe **out, parlor_error **error);

// Kills the cells of `area`, or all of them for NULL. Errors: ARGUMENT, MEMORY. Threads: exclusive.
// Since 1.1.
parlor_status parlor_universe_clear(parlor_universe *universe, const parlor_area *area, parlor_error **error);

// Puts the cells of `source`, moved by (dx, dy), on the universe, which may be `source` itself. Cells beyond
// a board's joined edges wrap round. One beyond a dead edge, or in a state that the rule lacks, is an error
// that changes nothing.
// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_universe_paste(parlor_universe *universe, const parlor_universe *source, int64_t dx,
                                    int64_t dy, parlor_paste_mode mode, parlor_error **error);

// Moves every cell by (dx, dy). Edges are as for parlor_universe_paste.
// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_universe_shift(parlor_universe *universe, int64_t dx, int64_t dy, parlor_error **error);

// Turns or mirrors the cells about (0, 0), or about the very middle of a bounded board. States stay as they
// are. Edges are as for parlor_universe_paste.
// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_universe_transform(parlor_universe *universe, parlor_symmetry symmetry,
                                        parlor_error **error);

// Gives the universe another rule, as for parlor_options_set_rule, and keeps its cells and generation.
// `options` only find rule files.
// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_universe_set_rule(parlor_universe *universe, const parlor_options *options,
                                       const char *rule, parlor_error **error);

// Gives the universe another board, as for parlor_options_set_board. Its cells keep their places, and must
// all lie on it.
// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_universe_set_board(parlor_universe *universe, const char *board, parlor_error **error);

// Sets `*likeness` to how alike the cells of the two are. Rules, boards and generations do not count.
// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.1.
parlor_status parlor_universe_compare(const parlor_universe *universe, const parlor_universe *other,
                                      parlor_likeness *likeness, parlor_error **error);

// Sets `*hash` to a number that is the same for the same cells, wherever they lie and whichever engine has
// them.
// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_hash(const parlor_universe *universe, uint64_t *hash, parlor_error **error);

// As parlor_universe_hash, and also the same however the cells are turned or mirrored.
// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.2.
parlor_status parlor_universe_canonical_hash(const parlor_universe *universe, uint64_t *hash,
                                             parlor_error **error);

// Hears of one piece of a pattern, which is lent for the call. Returns false to cancel. It runs on the
// calling thread.
typedef bool (*parlor_piece_fn)(void *context, const parlor_universe *piece);

// Goes back that many generations, to cells that lead to these. The pattern must repeat, moved or not, or be
// made of parts that do and that had not met by then. Its generation stops at 0. A failure changes nothing.
// Errors: ARGUMENT, UNSUPPORTED, OVERFLOW, MEMORY, CANCELLED. Threads: exclusive. Since 1.2.
parlor_status parlor_universe_rewind(parlor_universe *universe, uint64_t generations,
                                     parlor_progress_fn progress, void *context, parlor_error **error);

// Makes a copy with every cell that is alive now or in any of the next `generations`. Free it with
// parlor_universe_free.
// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared. Since 1.2.
parlor_status parlor_universe_envelope(const parlor_universe *universe, uint64_t generations,
                                       parlor_progress_fn progress, void *context, parlor_universe **out,
                                       parlor_error **error);

// Makes a copy with a live cell at the sum of the places of any two live cells, one from each. So a 3x3
// square about (0, 0) adds a halo. Cells beyond a dead edge are left out. Free it with parlor_universe_free.
// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared. Since 1.2.
parlor_status parlor_universe_convolve(const parlor_universe *universe, const parlor_universe *other,
                                       parlor_progress_fn progress, void *context, parlor_universe **out,
                                       parlor_error **error);

// Calls `found` with each piece of this generation, in its place. Live cells are of one piece if steps of up
// to `distance` cells across and down link them: 1 for those that touch, and 2 for those that share a
// neighbour. Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared. Since 1.2.
parlor_status parlor_universe_components(const parlor_universe *universe, uint8_t distance,
                                         parlor_piece_fn found, void *context, parlor_error **error);

// Hears of one place where a pattern was found: the smallest rectangle around it, and how many generations
// and then which symmetry make what lies there of the pattern. Returns false to cancel. It runs on the
// calling thread.
typedef bool (*parlor_match_fn)(void *context, const parlor_area *area, uint64_t phase,
                                parlor_symmetry symmetry);

// Calls `found`, row by row, for each place where the live cells of `pattern` lie and every other cell that
// touches them is dead. `pattern` is at most 1024 cells a side. It has other phases if it repeats, moved or
// not, under the universe's rule. `progress` may be NULL; both callbacks get `context`.
// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared. Since 1.1.
parlor_status parlor_universe_find(const parlor_universe *universe, const parlor_universe *pattern,
                                   bool any_orientation, bool any_phase, parlor_match_fn found,
                                   parlor_progress_fn progress, void *context, parlor_error **error);

// As parlor_universe_find. Unless `dead` is NULL, its cells are the ones that must be dead, in place of those
// that touch `pattern`. They are turned and moved with `pattern`, whose own cells are left out of them.
// Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared. Since 1.2.
parlor_status parlor_universe_find_masked(const parlor_universe *universe, const parlor_universe *pattern,
                                          const parlor_universe *dead, bool any_orientation, bool any_phase,
                                          parlor_match_fn found, parlor_progress_fn progress, void *context,
                                          parlor_error **error);

// Makes a copy that has `replacement` in place of `pattern`, wherever parlor_universe_find_masked finds that.
// Each replacement is advanced, turned and moved as `pattern` was. Free it with parlor_universe_free. Errors:
// ARGUMENT, OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared. Since 1.2.
parlor_status parlor_universe_replace(const parlor_universe *universe, const parlor_universe *pattern,
                                      const parlor_universe *dead, bool any_orientation, bool any_phase,
                                      const parlor_universe *replacement, parlor_progress_fn progress,
                                      void *context, parlor_universe **out, parlor_error **error);

// ====================================================================================================
// 5. parlor_report: what a pattern does, and what it leaves
// ====================================================================================================

// What an analysis found. It never changes, and each string that it gives out lives as long as it does.
typedef struct parlor_report parlor_report;

// Runs a copy of the universe until it is clear what it does, for at most `limit` generations; 0 allows a
// fixed amount of work, some seconds' worth. Giving up is no error: see parlor_report_is_answer. `progress`
// may be NULL. Free the report with parlor_report_free.
// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: shared.
parlor_status parlor_universe_identify(const parlor_universe *universe, uint64_t limit,
                                       parlor_progress_fn progress, void *context, parlor_report **out,
                                       parlor_error **error);

// As parlor_universe_identify, with the same facts, and also counts the objects if the pattern settles.
// Free the report with parlor_report_free.
// Errors: those of parlor_universe_identify; UNSUPPORTED on an endless tube, and under a rule with B0 or on
// a triangular grid. Threads: shared.
parlor_status parlor_universe_census(const parlor_universe *universe, uint64_t limit,
                                     parlor_progress_fn progress, void *context, parlor_report **out,
                                     parlor_error **error);

// Counts the objects, as parlor_universe_census does.
#define PARLOR_ANALYSE_CENSUS 1

// For what repeats as a whole, adds the facts from PARLOR_KEY_HEAT to PARLOR_KEY_GREATEST_ISOTROPIC_RULE.
#define PARLOR_ANALYSE_DYNAMICS 2

// Takes the census, and lists each object for parlor_report_occurrence, at PARLOR_KEY_OBJECTS_AT.
#define PARLOR_ANALYSE_OCCURRENCES 4

// Takes the census as a search of soups does, with the same effort. On the plane, what never
// settles then has its lasting objects counted, and a code for each part that grows.
#define PARLOR_ANALYSE_SOUP 8

// As parlor_universe_identify, with `extras`: PARLOR_ANALYSE_ values joined by `|`. Unless
// `max_population` is 0, a pattern that is seen to grow past it is undecided. Free the report with
// parlor_report_free.
// Errors: those of parlor_universe_census; LIMIT for the dynamics of over 2^26 cells in all phases.
// Threads: shared. Since 1.1.
parlor_status parlor_universe_analyse(const parlor_universe *universe, uint32_t extras, uint64_t limit,
                                      uint64_t max_population, parlor_progress_fn progress, void *context,
                                      parlor_report **out, parlor_error **error);

// Reports where the universe stands, with the facts "generation", "population", "bounds", "rule" and
// "board" as parlor_universe_describe gives them. Free the report with parlor_report_free.
// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_universe_info(const parlor_universe *universe, parlor_report **out,
                                   parlor_error **error);

// Sums the census of the `count` soups that parlor_universe_randomize would make from `first_seed` upward.
// The universe gives only its rule, board, threads and budget. `limit` is for each soup. Free the report
// with parlor_report_free. A parlor_tally does the same, and keeps its work if it is stopped.
// Errors: those of parlor_universe_census. Threads: shared.
parlor_status parlor_universe_census_soups(const parlor_universe *universe, uint64_t first_seed,
                                           uint64_t count, double density, uint64_t limit,
                                           parlor_progress_fn progress, void *context, parlor_report **out,
                                           parlor_error **error);

// Advances by `generations`, which is as for parlor_universe_step_text, and writes CSV on the way: the line
// "generation,population", a row for where it starts, and a row for each generation. `progress` may be
// NULL; both callbacks get `context`. A call that stops has written each row that it computed.
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED, IO. Threads: exclusive.
parlor_status parlor_universe_write_populations(parlor_universe *universe, const char *generations,
                                                parlor_write_fn write, parlor_progress_fn progress,
                                                void *context, parlor_error **error);

// False for an undecided pattern, for the census of one that does not settle, and for NULL.
// Threads: shared.
bool parlor_report_is_answer(const parlor_report *report);

// What a pattern ends up doing. Later versions may add more.
typedef int32_t parlor_kind;

// What the pattern does. Threads: shared. Since 1.2.
parlor_kind parlor_report_kind(const parlor_report *report);

// What `game_of_life` prints: a line for each object of a census, or else "key: value" for each fact. ""
// for NULL. Threads: shared.
const char *parlor_report_text(const parlor_report *report);

// A line of "key: value" for each fact, even of a census. "" for NULL. Threads: shared. Since 1.2.
const char *parlor_report_facts(const parlor_report *report);

// The facts and objects as one line of JSON. "" for NULL. Threads: shared.
const char *parlor_report_json(const parlor_report *report);

// A fact of a report. The manual says what each means.
typedef int32_t parlor_key;

// One fact, as text. NULL where it does not apply. Threads: shared. Since 1.2.
const char *parlor_report_value(const parlor_report *report, parlor_key key);

// A fact that is a whole number, with `index` 0; or one of the x and y of a displacement, or of the x, y,
// width and height of bounds.
// Errors: ARGUMENT, also where there is no such number; OVERFLOW, where parlor_report_value still serves.
// Threads: shared. Since 1.2.
parlor_status parlor_report_integer(const parlor_report *report, parlor_key key, size_t index,
                                    int64_t *number, parlor_error **error);

// The heat, volatility or density. NaN where it does not apply. Threads: shared. Since 1.2.
double parlor_report_real(const parlor_report *report, parlor_key key);

// As parlor_report_value, by a key as it is printed, such as "settles at". Threads: shared.
const char *parlor_report_fact(const parlor_report *report, const char *key);

// The facts "period" and "displacement" as numbers, each 0 where it does not apply. Any of the three may be
// NULL. Errors: ARGUMENT; OVERFLOW, where parlor_report_value still serves. Threads: shared. Since 1.1.
parlor_status parlor_report_motion(const parlor_report *report, uint64_t *period, int64_t *dx, int64_t *dy,
                                   parlor_error **error);

// The number of different things that a gun or a puffer fires or lays; otherwise 0. Threads: shared.
// Since 1.2.
size_t parlor_report_emission_count(const parlor_report *report);

// One of them, from 0: its apgcode, its name or "", how many come in each period of the source, and its own
// period and displacement. Any of the six may be NULL.
// Errors: ARGUMENT. Threads: shared. Since 1.2.
parlor_status parlor_report_emission(const parlor_report *report, size_t index, const char **apgcode,
                                     const char **name, uint64_t *count, uint64_t *period, int64_t *dx,
                                     int64_t *dy, parlor_error **error);

// The number of different objects in a census; 0 for any other report, and for NULL. Threads: shared.
size_t parlor_report_object_count(const parlor_report *report);

// A line of a census, commonest first from 0: the object's apgcode, its name or "", how many there are, and
// the first seed that gave it, or 0 if no seeds were run. Any of the four may be NULL.
// Errors: ARGUMENT. Threads: shared.
parlor_status parlor_report_object(const parlor_report *report, size_t index, const char **apgcode,
                                   const char **name, uint64_t *count, uint64_t *seed, parlor_error **error);

// One of up to ten soups that gave that object, from 0, as its id or its seed; NULL past the last.
// Threads: shared. Since 1.1.
const char *parlor_report_object_soup(const parlor_report *report, size_t index, size_t soup);

// The number of objects that PARLOR_ANALYSE_OCCURRENCES listed; otherwise 0. Threads: shared. Since 1.1.
size_t parlor_report_occurrence_count(const parlor_report *report);

// One object of a census, from 0: its index for parlor_report_object, its period, and how far it moves in
// that time. They are in the order of those indices, and then in reading order. Any of the four may be NULL.
// Errors: ARGUMENT. Threads: shared. Since 1.1.
parlor_status parlor_report_occurrence(const parlor_report *report, size_t index, size_t *object,
                                       uint64_t *period, int64_t *dx, int64_t *dy, parlor_error **error);

// Writes that object's cells to the caller's `buffer` in reading order, as x, y, x, y... where they are at
// PARLOR_KEY_OBJECTS_AT. `capacity` and `*needed` count numbers.
// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.1.
parlor_status parlor_report_occurrence_cells(const parlor_report *report, size_t index, int64_t *buffer,
                                             size_t capacity, size_t *needed, parlor_error **error);

// Frees `report`. NULL does nothing. Threads: exclusive.
void parlor_report_free(parlor_report *report);

// For a report that is not about what a pattern does, and for NULL.
#define PARLOR_KIND_NONE 0

#define PARLOR_KIND_UNDECIDED 1

#define PARLOR_KIND_EMPTY 2

#define PARLOR_KIND_STILL_LIFE 3

#define PARLOR_KIND_OSCILLATOR 4

#define PARLOR_KIND_SPACESHIP 5

#define PARLOR_KIND_ASH 6

#define PARLOR_KIND_GUN 7

#define PARLOR_KIND_PUFFER 8

#define PARLOR_KIND_LINEAR_GROWTH 9

#define PARLOR_KIND_BREEDER 10

// What parlor_universe_identify finds.
#define PARLOR_KEY_KIND 0

#define PARLOR_KEY_NAME 1

#define PARLOR_KEY_APGCODE 2

#define PARLOR_KEY_PERIOD 3

#define PARLOR_KEY_DISPLACEMENT 4

#define PARLOR_KEY_SPEED 5

#define PARLOR_KEY_EMITS 6

#define PARLOR_KEY_SETTLES_AT 7

#define PARLOR_KEY_POPULATION 8

#define PARLOR_KEY_EXAMINED_TO 9

#define PARLOR_KEY_EVIDENCE 10

// What PARLOR_ANALYSE_DYNAMICS adds.
#define PARLOR_KEY_HEAT 11

#define PARLOR_KEY_VOLATILITY 12

#define PARLOR_KEY_MOD 13

#define PARLOR_KEY_LEAST_RULE 14

#define PARLOR_KEY_GREATEST_RULE 15

#define PARLOR_KEY_LEAST_ISOTROPIC_RULE 16

#define PARLOR_KEY_GREATEST_ISOTROPIC_RULE 17

// The generation that the occurrences of a census show.
#define PARLOR_KEY_OBJECTS_AT 18

// With the population, what parlor_universe_info gives.
#define PARLOR_KEY_GENERATION 19

#define PARLOR_KEY_BOUNDS 20

#define PARLOR_KEY_RULE 21

#define PARLOR_KEY_BOARD 22

// With the rule and the board, what a search of soups has counted, and what it is.
#define PARLOR_KEY_SOUPS 23

#define PARLOR_KEY_FIRST_SEED 24

#define PARLOR_KEY_DENSITY 25

#define PARLOR_KEY_SYMMETRY 26

#define PARLOR_KEY_LIMIT 27

#define PARLOR_KEY_MAX_POPULATION 28

// ====================================================================================================
// 6. parlor_tally: the census of many soups
// ====================================================================================================

// A search of soups: a plan of which to count, and the census of those that it has. It can be stopped, saved,
// shared out and merged, and never holds a part of a soup or counts one twice.
typedef struct parlor_tally parlor_tally;

// Plans the `count` soups that parlor_universe_randomize would make from `first_seed` upward, on the plane
// unless `options` name a board. `limit` and `max_population` are for each soup, as for
// parlor_universe_analyse. Free it with parlor_tally_free.
// Errors: ARGUMENT, MEMORY; UNSUPPORTED, as for parlor_universe_census. Threads: shared. Since 1.1.
parlor_status parlor_tally_from_seeds(const parlor_options *options, uint64_t first_seed, double density,
                                      uint64_t count, uint64_t limit, uint64_t max_population,
                                      parlor_tally **out, parlor_error **error);

// As parlor_tally_from_seeds, for the soups of parlor_universe_from_soup whose ids are `root` and then 0, 1
// and so on. A root has letters, digits and `_-.:+@`. Free it with parlor_tally_free.
// Errors: those of parlor_tally_from_seeds, with UNSUPPORTED off the plane. Threads: shared. Since 1.1.
parlor_status parlor_tally_from_root(const parlor_options *options, const char *root, const char *symmetry,
                                     uint64_t count, uint64_t limit, uint64_t max_population,
                                     parlor_tally **out, parlor_error **error);

// As parlor_tally_from_seeds, for the patterns that `read` gives, on the plane. Each is RLE up to its `!`, or
// an apgcode on a line, and all have one rule unless `options` name it. The stream is read to its end by this
// call. A soup is known by a digest of the stream, a colon, and its number from 1. Free it with
// parlor_tally_free.
// Errors: those of parlor_tally_from_seeds; INPUT, LIMIT, IO. Threads: shared. Since 1.2.
parlor_status parlor_tally_from_patterns(const parlor_options *options, parlor_read_fn read, void *context,
                                         uint64_t limit, uint64_t max_population, parlor_tally **out,
                                         parlor_error **error);

// Reads what parlor_tally_write wrote, with its plan. `options` give only threads, memory and rule files.
// Free it with parlor_tally_free. Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT, IO. Threads: shared.
// Since 1.1.
parlor_status parlor_tally_read(const parlor_options *options, parlor_read_fn read, void *context,
                                parlor_tally **out, parlor_error **error);

// Streams the tally to `write`, as JSON with a version and a checksum.
// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_tally_write(const parlor_tally *tally, parlor_write_fn write, void *context,
                                 parlor_error **error);

// Counts the soups that are left in its plan. If it fails or is cancelled, it has added the first few of
// them. Meanwhile, `progress` and other threads may make the calls that take the tally as const.
// Errors: ARGUMENT, MEMORY, CANCELLED. Threads: exclusive, also of running its parts. Since 1.1.
parlor_status parlor_tally_run(parlor_tally *tally, parlor_progress_fn progress, void *context,
                               parlor_error **error);

// Adds the soups of `other`, and keeps its own plan. It refuses an overlap, or other facts of
// parlor_tally_info, and then nothing has changed.
// Errors: ARGUMENT, INPUT, MEMORY. Threads: exclusive. Since 1.1.
parlor_status parlor_tally_merge(parlor_tally *tally, const parlor_tally *other, parlor_error **error);

// Gives the first unbroken stretch of its plan that is yet to be counted, from the soup with the number or
// seed `from` on. `*count` is 0 if there is none.
// Errors: ARGUMENT. Threads: shared. Since 1.1.
parlor_status parlor_tally_next_soups(const parlor_tally *tally, uint64_t from, uint64_t *first,
                                      uint64_t *count, parlor_error **error);

// Makes an empty tally of the same search, whose plan is the `count` soups from number `first`. It uses the
// same threads, and recognises the same objects at once. Free it with parlor_tally_free, before or after
// `tally`.
// Errors: ARGUMENT. Threads: shared. Since 1.1.
parlor_status parlor_tally_part(const parlor_tally *tally, uint64_t first, uint64_t count, parlor_tally **out,
                                parlor_error **error);

// The number of soups that it holds; 0 for NULL. Threads: shared. Since 1.1.
uint64_t parlor_tally_soup_count(const parlor_tally *tally);

// The number of soups in its plan that it does not hold; 0 for NULL. Threads: shared. Since 1.1.
uint64_t parlor_tally_soups_left(const parlor_tally *tally);

// Writes a line about a rare object or a long-lived soup to the caller's `buffer`, or "" past the last. They
// count from 0 as they came, by running or merging, and are not saved.
// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.1.
parlor_status parlor_tally_news(const parlor_tally *tally, size_t index, char *buffer, size_t capacity,
                                size_t *needed, parlor_error **error);

// Reports what the search is, with the facts "rule", "board", "density" or "symmetry", "limit" and
// "max population". Free it with parlor_report_free. Errors: ARGUMENT. Threads: shared. Since 1.1.
parlor_status parlor_tally_info(const parlor_tally *tally, parlor_report **out, parlor_error **error);

// The census of the soups so far. For seeds it is what parlor_universe_census_soups gives. Free it with
// parlor_report_free. Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_tally_census(const parlor_tally *tally, parlor_report **out, parlor_error **error);

// Frees `tally`. NULL does nothing. Threads: exclusive. Since 1.1.
void parlor_tally_free(parlor_tally *tally);

// ====================================================================================================
// 7. parlor_search: finding new patterns
// ====================================================================================================

// A search for a pattern: what is asked, and how far the answer has got. The manual's page on finding
// patterns gives the goals and their settings. It begins at the first call that runs, describes, writes or
// splits it, which fails with ARGUMENT if the settings do not go together.
typedef struct parlor_search parlor_search;

// Plans a search whose `goal` is "oscillator", "spaceship", "still-life", "predecessor", "grid" or
// "catalyst". `start` is what to complete, go back from or catalyse, and gives the rule and board. With
// NULL, `options` give the rule. They always give the threads and memory. Free it with parlor_search_free.
// Errors: ARGUMENT, MEMORY, LIMIT; UNSUPPORTED for a tube, or a rule that is not of two states on the
// nearest neighbours. Threads: shared. Since 1.2.
parlor_status parlor_search_new(const parlor_options *options, const char *goal, const parlor_universe *start,
                                parlor_search **out, parlor_error **error);

// Sets one thing that is asked, before the search begins: "period" to "5", "velocity" to "2c/5", "box" to
// "16x16" or to "X,Y,WxH", "all" to "true". The names are life_search's flags. "time-limit" may be set at
// any time, and counts from then. If this fails, nothing has changed. Errors: ARGUMENT. Threads: exclusive.
// Since 1.2.
parlor_status parlor_search_set(parlor_search *search, const char *name, const char *value,
                                parlor_error **error);

// Gives a "grid" search the bytes of its file: a grid for each generation, of cells that are 0, 1, * or a
// name.
// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
parlor_status parlor_search_set_grid(parlor_search *search, const void *bytes, size_t length,
                                     parlor_error **error);

// Has a "catalyst" search try `still_life`, in each way that it can be turned. With none, it tries the usual
// ones.
// Errors: ARGUMENT, UNSUPPORTED, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
parlor_status parlor_search_add_catalyst(parlor_search *search, const parlor_universe *still_life,
                                         parlor_error **error);

// Runs until it has another solution, which has been run and checked. Free that with parlor_universe_free.
// Success with `*out` NULL proves that there is none, or no other that was asked for. After CANCELLED, which
// also stands for the time limit and for having nowhere left to look, it can be called again. Meanwhile,
// `progress` and other threads may make the calls that take the search as const, and may split and merge it.
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive. Since 1.2.
parlor_status parlor_search_next(parlor_search *search, parlor_progress_fn progress, void *context,
                                 parlor_universe **out, parlor_error **error);

// Gives the furthest that it has got, which is no solution, or NULL. Free it with parlor_universe_free.
// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.2.
parlor_status parlor_search_partial(const parlor_search *search, parlor_universe **out, parlor_error **error);

// Writes a line to `buffer`. `topic` is "goal" for what is sought and within what bounds, or "activity" for
// what its methods are doing. Errors: ARGUMENT, LIMIT, BUFFER. Threads: shared. Since 1.2.
parlor_status parlor_search_describe(const parlor_search *search, const char *topic, char *buffer,
                                     size_t capacity, size_t *needed, parlor_error **error);

// Streams it to `write`. `format` is "json" for all that parlor_search_read needs, with a version, or "cnf"
// for its problem as DIMACS. Errors: ARGUMENT, MEMORY, LIMIT, IO. Threads: shared. Since 1.2.
parlor_status parlor_search_write(const parlor_search *search, const char *format, parlor_write_fn write,
                                  void *context, parlor_error **error);

// Reads a search that was written, to go on with it. It first gives again the solutions that it had. Unless
// `like` is NULL, it must ask just what that does. Free it with parlor_search_free.
// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, LIMIT, IO. Threads: shared. Since 1.2.
parlor_status parlor_search_read(const parlor_options *options, const parlor_search *like,
                                 parlor_read_fn read, void *context, parlor_search **out,
                                 parlor_error **error);

// Lends one in `ways` of its waiting work as a search of its own, to be run elsewhere and then merged. A
// part ends with CANCELLED unless it settles the whole question. Free it with parlor_search_free.
// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.2.
parlor_status parlor_search_split(parlor_search *search, size_t ways, parlor_search **out,
                                  parlor_error **error);

// Takes back a `part` that was split from it, or a copy of that, with its solutions and whatever it has not
// done.
// Errors: ARGUMENT, MEMORY, LIMIT. Threads: shared. Since 1.2.
parlor_status parlor_search_merge(parlor_search *search, const parlor_search *part, parlor_error **error);

// Frees `search`, and ends its threads. NULL does nothing. Threads: exclusive. Since 1.2.
void parlor_search_free(parlor_search *search);

// ====================================================================================================
// 8. parlor_band: one torus on several machines
// ====================================================================================================

// One of several bands of rows that make up a torus, which may be larger than any one machine could hold. The
// bands are numbered from 0 at the top, and the last lies above the first. For each step, every band gives
// its edges to its two neighbours, steps its inside while they travel, and then steps its edges.
typedef struct parlor_band parlor_band;

// Makes band number `band` of `bands`, of the soup that parlor_universe_randomize would make. Free it with
// parlor_band_free.
// Errors: ARGUMENT, MEMORY; UNSUPPORTED unless the board is a torus with a row for each band, and the rule
// has two states and looks at the nearest neighbours. Threads: shared. Since 1.1.
parlor_status parlor_band_from_seed(const parlor_options *options, size_t band, size_t bands, uint64_t seed,
                                    double density, parlor_band **out, parlor_error **error);

// Makes band number `band` of `bands`, of what parlor_universe_read would. It reads the whole file. Of RLE it
// holds only its own rows, and of other formats all the live cells at first. Free it with parlor_band_free.
// Errors: those of parlor_universe_read and parlor_band_from_seed. Threads: shared. Since 1.1.
parlor_status parlor_band_read(const parlor_options *options, size_t band, size_t bands, parlor_read_fn read,
                               void *context, parlor_band **out, parlor_error **error);

// As parlor_universe_note. Every band of a file has the same. Threads: shared. Since 1.1.
const parlor_error *parlor_band_note(const parlor_band *band, size_t index);

// Frees `band`, and ends any threads that it started. NULL does nothing. Threads: exclusive. Since 1.1.
void parlor_band_free(parlor_band *band);

// Gives the cells of the whole torus, the generation that the run started from, and the one that it is at.
// Any of the three may be NULL.
// Errors: ARGUMENT. Threads: shared. Since 1.1.
parlor_status parlor_band_torus(const parlor_band *band, parlor_area *board, uint64_t *first_generation,
                                uint64_t *generation, parlor_error **error);

// The rows in an edge or a halo, which is the most generations in one step. It is the same for every band of
// a torus; 0 for NULL. Threads: shared. Since 1.1.
uint64_t parlor_band_halo_depth(const parlor_band *band);

// Writes the band's top edge to the first half of the caller's `buffer`, and its bottom edge to the second.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_band_copy_edges(const parlor_band *band, uint8_t *buffer, size_t capacity,
                                     size_t *needed, parlor_error **error);

// Starts a step of `generations`, with the rows that need no halo. `progress` may be NULL. Unless the error
// is ARGUMENT or OVERFLOW, the step is under way, and the cells cannot be read until parlor_band_step_edges
// ends it.
// Errors: ARGUMENT, OVERFLOW, MEMORY, CANCELLED. Threads: exclusive. Since 1.1.
parlor_status parlor_band_step_inside(parlor_band *band, uint64_t generations, parlor_progress_fn progress,
                                      void *context, parlor_error **error);

// Ends the step. `halos` is the bottom edge of the band above and then the top edge of the band below, as
// they were before it.
// Errors: ARGUMENT, MEMORY. Threads: exclusive. Since 1.1.
parlor_status parlor_band_step_edges(parlor_band *band, const uint8_t *halos, size_t length,
                                     parlor_error **error);

// Gives the number of live cells in the band. Errors: ARGUMENT. Threads: shared. Since 1.1.
parlor_status parlor_band_population(const parlor_band *band, uint64_t *population, parlor_error **error);

// Gives the smallest rectangle of the torus around them, or zeros. Errors: ARGUMENT. Threads: shared.
// Since 1.1.
parlor_status parlor_band_bounds(const parlor_band *band, parlor_area *bounds, parlor_error **error);

// Gives the band's part of a hash of the torus's cells, rule, size and generation. The exclusive or of all
// the parts is the same for any number of bands, and in every version, so it can be a checkpoint's `origin`.
// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.2.
parlor_status parlor_band_hash(const parlor_band *band, uint64_t *hash, parlor_error **error);

// What parlor_universe_info would report of the whole torus, given the sum of its bands' populations and the
// rectangle around their bounds. Free it with parlor_report_free. Errors: ARGUMENT. Threads: shared.
// Since 1.1.
parlor_status parlor_band_torus_info(const parlor_band *band, uint64_t population, const parlor_area *bounds,
                                     parlor_report **out, parlor_error **error);

// Streams the band's rows to `write`, for band 0 to read after those of the bands between.
// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_band_write_rows(const parlor_band *band, parlor_write_fn write, void *context,
                                     parlor_error **error);

// Makes one universe of band 0 and the rows of the other bands, which `read` gives in order. Free it with
// parlor_universe_free. Errors: ARGUMENT, INPUT, MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_band_gather(const parlor_band *band, parlor_read_fn read, void *context,
                                 parlor_universe **out, parlor_error **error);

// Writes that universe as parlor_universe_write would, but for RLE holds only a row of it at a time. Under B0
// that gives the true cells, and the file says so; Golly's are written if the whole universe fits in memory.
// `bounds` is as for parlor_band_torus_info. `progress` may be NULL; all three callbacks get `context`.
// Errors: those of parlor_band_gather and parlor_universe_write. Threads: shared. Since 1.1.
parlor_status parlor_band_write_torus(const parlor_band *band, const char *format, const parlor_area *bounds,
                                      parlor_read_fn read, parlor_write_fn write, parlor_progress_fn progress,
                                      void *context, parlor_error **error);

// Writes the band's part of a checkpoint, which is whole once every band has written to the same file.
// `origin` says in the caller's words what the run started from, and is the same for all; NULL keeps that of
// the checkpoint that it was read from. Both callbacks get `context`.
// Errors: ARGUMENT, MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_band_write_checkpoint(const parlor_band *band, const char *origin, parlor_seek_fn seek,
                                           parlor_write_fn write, void *context, parlor_error **error);

// Makes band number `band` of `bands` from a checkpoint that any number wrote. It is refused if it has
// another rule or board than `options` name, or another `origin`, unless that is NULL. Free it with
// parlor_band_free.
// Errors: ARGUMENT, INPUT, UNSUPPORTED, MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_band_read_checkpoint(const parlor_options *options, size_t band, size_t bands,
                                          const char *origin, parlor_seek_fn seek, parlor_read_fn read,
                                          void *context, parlor_band **out, parlor_error **error);

// ====================================================================================================
// 9. parlor_history: stepping back, undo and redo
// ====================================================================================================

// A run that can go back as well as forward, and be edited with undo. It keeps checkpoints within its
// memory budget, and computes the generations between them again. A generation always shows the same
// cells, so going forward past an edit makes it again. An edit drops those made at later generations.
typedef struct parlor_history parlor_history;

// Starts a run from a copy of `universe`, with the same budget. Free it with parlor_history_free.
// Errors: ARGUMENT, MEMORY. Threads: shared.
parlor_status parlor_history_new(const parlor_universe *universe, parlor_history **out, parlor_error **error);

// Frees `history` and its present. NULL does nothing. Threads: exclusive.
void parlor_history_free(parlor_history *history);

// The universe at the generation that the history is at; NULL for NULL. The history owns it, and the
// pointer holds until parlor_history_free. Using it counts as using the history. Threads: shared.
const parlor_universe *parlor_history_present(const parlor_history *history);

// Goes forward by `generations`, or back if it is negative, as far as the start. A failure on the way
// forward stops at a whole generation; one on the way back leaves the present where it was.
// Errors: ARGUMENT, MEMORY, LIMIT, CANCELLED. Threads: exclusive.
parlor_status parlor_history_step(parlor_history *history, int64_t generations, parlor_progress_fn progress,
                                  void *context, parlor_error **error);

// As parlor_history_step, to a generation of any size: decimal digits, or "2^K".
// Errors: ARGUMENT, also for one before the start; MEMORY, LIMIT, CANCELLED. Threads: exclusive.
parlor_status parlor_history_go_to(parlor_history *history, const char *generation,
                                   parlor_progress_fn progress, void *context, parlor_error **error);

// Goes to the start. Edits made there stay; later ones are dropped, which can be undone.
// Errors: ARGUMENT, MEMORY. Threads: exclusive.
parlor_status parlor_history_reset(parlor_history *history, parlor_error **error);

// Starts a new run at generation 0 as parlor_universe_randomize does; a density of 0 clears the board.
// The name, author and comments go too. It can be undone. Errors: ARGUMENT, MEMORY. Threads: exclusive.
parlor_status parlor_history_randomize(parlor_history *history, uint64_t seed, double density,
                                       parlor_error **error);

// Makes cells of the present alive or dead, as one edit. `cells` holds `count` numbers: x, y, x, y...
// Cells beyond a board's joined edges wrap round, and those beyond dead ones are lost. Errors: ARGUMENT,
// also for a cell over 2^60 from the origin or 2^16 from a bounded board; MEMORY. Threads: exclusive.
parlor_status parlor_history_set_cells(parlor_history *history, const int64_t *cells, size_t count,
                                       bool alive, parlor_error **error);

// As parlor_history_set_cells, but puts the cells in `state`, where 0 is dead.
// Errors: ARGUMENT, also for a state that the rule does not have; MEMORY. Threads: exclusive. Since 1.1.
parlor_status parlor_history_paint(parlor_history *history, const int64_t *cells, size_t count, uint8_t state,
                                   parlor_error **error);

// Clears the area `cleared`, unless it is NULL, and adds the cells of `source` moved by (dx, dy), as one
// edit. `source` may be the present. Cells beyond a board's joined edges wrap round, and those beyond dead
// ones are lost.
// Errors: ARGUMENT, also for a state that the rule lacks; OVERFLOW, MEMORY, LIMIT. Threads: exclusive.
// Since 1.1.
parlor_status parlor_history_paste(parlor_history *history, const parlor_universe *source, int64_t dx,
                                   int64_t dy, const parlor_area *cleared, parlor_error **error);

// Puts a soup in place of the cells of `area`, as one edit. A density of 0 clears it. Edges are as for
// parlor_history_paste. Errors: ARGUMENT, OVERFLOW, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_history_randomize_area(parlor_history *history, const parlor_area *area, uint64_t seed,
                                            double density, parlor_error **error);

// Starts a new run from a copy of `start`, which may be the present, with its rule, board and generation. It
// can be undone. parlor_history_revision is then a new number if it `is_edit`, or else 0. A view must be made
// again if this, or undoing it, changes the board.
// Errors: ARGUMENT, MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_history_restart(parlor_history *history, const parlor_universe *start, bool is_edit,
                                     parlor_error **error);

// As parlor_history_restart, for the present itself or a copy of it that has been changed, as by
// parlor_universe_set_rule. The edits that it shows stay saved or unsaved, as they were.
// Errors: ARGUMENT, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
parlor_status parlor_history_go_on_from(parlor_history *history, const parlor_universe *start,
                                        parlor_error **error);

// As parlor_universe_set_description, for every generation of the run. It can be undone.
// Errors: ARGUMENT, LIMIT. Threads: exclusive. Since 1.2.
parlor_status parlor_history_set_description(parlor_history *history, parlor_fact fact, const char *text,
                                             parlor_error **error);

// Takes back the last edit, new run, or reset that dropped edits, and goes to the generation where it was
// made. If cancelled, it is taken back all the same, and the present is at an earlier generation.
// Errors: ARGUMENT, also when there is nothing to undo; MEMORY, CANCELLED. Threads: exclusive.
parlor_status parlor_history_undo(parlor_history *history, parlor_progress_fn progress, void *context,
                                  parlor_error **error);

// Makes again what parlor_history_undo last took back, unless the run has been changed since. Cancelling is
// as for that.
// Errors: ARGUMENT, also when there is nothing to redo; MEMORY, CANCELLED. Threads: exclusive. Since 1.1.
parlor_status parlor_history_redo(parlor_history *history, parlor_progress_fn progress, void *context,
                                  parlor_error **error);

// A number that is the same only when the run's edits are. It is 0 for a run with no edits, and for NULL.
// Threads: shared.
uint64_t parlor_history_revision(const parlor_history *history);

// The present shows edits that have not been saved.
#define PARLOR_UNSAVED_PRESENT 1

// There are unsaved edits at later generations.
#define PARLOR_UNSAVED_LATER 2

// A reset, a new start or an edit has left unsaved edits behind, where only undo leads.
#define PARLOR_UNSAVED_BEHIND 4

// Where there are edits that parlor_history_mark_saved has not covered: PARLOR_UNSAVED_ values joined by
// `|`. It is 0 if ending now would lose nothing, and for NULL. Threads: shared. Since 1.2.
uint32_t parlor_history_unsaved(const parlor_history *history);

// Records that the present has been saved, with the edits made up to its generation.
// Errors: ARGUMENT. Threads: exclusive. Since 1.2.
parlor_status parlor_history_mark_saved(parlor_history *history, parlor_error **error);

// Goes to the generation of the last unsaved edit, and undoes whatever has left that behind. Going there,
// saving and marking, until parlor_history_unsaved is 0, keeps every edit.
// Errors: ARGUMENT, also when all is saved; MEMORY, LIMIT, CANCELLED. Threads: exclusive. Since 1.2.
parlor_status parlor_history_go_to_unsaved(parlor_history *history, parlor_progress_fn progress,
                                           void *context, parlor_error **error);

// Tells whether the run has repeated since its last edit. If so, `*period` is the exact period, and the
// caller's `buffer` gets the first generation of the cycle, in decimal. If not, or if the period or the
// population is too great to watch, they are 0 and "". Call it after each step. A call that is cancelled
// keeps its work for the next. Errors: ARGUMENT, BUFFER, CANCELLED. Threads: exclusive.
parlor_status parlor_history_cycle(parlor_history *history, uint64_t *period, char *buffer, size_t capacity,
                                   size_t *needed, parlor_progress_fn progress, void *context,
                                   parlor_error **error);

// Shares the generations from the start to the present equally among the caller's `count` `populations`,
// and gives each the highest population seen in its share. A share that was jumped over is computed. If
// that fails or is cancelled, those still unknown are -1, and the work is kept for the next call.
// Errors: ARGUMENT, MEMORY, CANCELLED. Threads: exclusive.
parlor_status parlor_history_graph(parlor_history *history, double *populations, size_t count,
                                   parlor_progress_fn progress, void *context, parlor_error **error);

// ====================================================================================================
// 10. parlor_view: a window that pans and zooms
// ====================================================================================================

// A window of pixels on a universe, at coordinates of any size. At zoom N a pixel is 2^N cells a side. It
// never reaches beyond a bounded board. Use it with universes on the board that it was made for.
typedef struct parlor_view parlor_view;

// Makes a view of at most `width` by `height` pixels, each from 1 to 32768, fitted to `universe`. Free it
// with parlor_view_free. Errors: ARGUMENT, MEMORY. Threads: shared.
parlor_status parlor_view_new(const parlor_universe *universe, size_t width, size_t height, parlor_view **out,
                              parlor_error **error);

// Frees `view`. NULL does nothing. Threads: exclusive.
void parlor_view_free(parlor_view *view);

// Gives the view another size and zoom, about its middle. The zoom stops where a bounded board is one
// pixel, and at 1100 on the plane. Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_view_set_shape(parlor_view *view, size_t width, size_t height, uint32_t zoom,
                                    parlor_error **error);

// Gives the size and zoom that the view draws at. The size is less than was asked for where a bounded
// board is smaller. Errors: ARGUMENT. Threads: shared.
parlor_status parlor_view_shape(const parlor_view *view, size_t *width, size_t *height, uint32_t *zoom,
                                parlor_error **error);

// Moves the view `right` and `down` by so many pixels. Errors: ARGUMENT. Threads: exclusive.
parlor_status parlor_view_pan(parlor_view *view, int64_t right, int64_t down, parlor_error **error);

// Centres the live cells, at the closest zoom that shows them all. A board of up to 128x64 cells is shown
// whole. Errors: ARGUMENT, MEMORY. Threads: exclusive for the view, shared for the universe.
parlor_status parlor_view_fit(parlor_view *view, const parlor_universe *universe, parlor_error **error);

// As parlor_view_fit, for the cells of `area`. Errors: ARGUMENT. Threads: exclusive. Since 1.1.
parlor_status parlor_view_fit_area(parlor_view *view, const parlor_area *area, parlor_error **error);

// As parlor_universe_bounds, but leaves out lone spaceships of up to 64 cells and period 32, unless there is
// nothing else. Errors: ARGUMENT, OVERFLOW, MEMORY; LIMIT, for over 2^21 cells. Threads: shared.
// Since 1.1.
parlor_status parlor_universe_bounds_without_ships(const parlor_universe *universe, parlor_area *bounds,
                                                   parlor_error **error);

// Centres what parlor_view_fit would, if some of it has left the view and all of it fits at this zoom.
// `*filled` is the share of the view's width or height that it takes, which is over 1 if it does not fit.
// Errors: ARGUMENT, MEMORY. Threads: exclusive for the view, shared for the universe.
parlor_status parlor_view_follow(parlor_view *view, const parlor_universe *universe, double *filled,
                                 parlor_error **error);

// Sets (*x, *y) to the top-left cell of the pixel at `column` and `row`, which count from the view's
// top-left pixel. Errors: ARGUMENT, OVERFLOW. Threads: shared.
parlor_status parlor_view_cell_at(const parlor_view *view, int64_t column, int64_t row, int64_t *x,
                                  int64_t *y, parlor_error **error);

// Fills the caller's `shades`, row by row at the size that parlor_view_shape gives, with each pixel's
// density out of 255, which is 0 only if it is empty. `ages`, unless NULL, gets for how many of the
// generations drawn each has been lit: 1 if newly, 2 where that is not known, and at most 255. Each
// buffer holds `capacity` bytes.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: exclusive for the view, shared for the universe.
parlor_status parlor_view_draw(parlor_view *view, const parlor_universe *universe, uint8_t *shades,
                               uint8_t *ages, size_t capacity, parlor_error **error);

// Fills the caller's `states`, which holds `capacity` bytes, as parlor_view_draw fills `shades`, with the
// highest state in each pixel. Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_view_draw_states(const parlor_view *view, const parlor_universe *universe,
                                      uint8_t *states, size_t capacity, parlor_error **error);

// ====================================================================================================
// 11. parlor_editor: stamps and selections
// ====================================================================================================

// A cursor on a history's present, which each call takes as `universe`. It may span a selection, or else
// carry a stamp: a pattern to be turned, run and put down. It keeps its last 16 stamps.
typedef struct parlor_editor parlor_editor;

// A rectangle that parlor_editor_area gives: a PARLOR_EDITOR_ value.
typedef int32_t parlor_editor_part;

// The one cell at the cursor.
#define PARLOR_EDITOR_CURSOR 0

// The selection.
#define PARLOR_EDITOR_SELECTION 1

// Around the stamp that is held, where it would be put.
#define PARLOR_EDITOR_STAMP 2

// The cells that the cursor can go to.
#define PARLOR_EDITOR_REACH 3

// Around the universe's cells within reach, markings included.
#define PARLOR_EDITOR_CELLS 4

// Something that parlor_editor_apply does: a PARLOR_EDIT_ value. Later versions may add values.
typedef int32_t parlor_edit;

// Ends the selection, or drops the stamp.
#define PARLOR_EDIT_DROP 0

// Takes the selected cells as the stamp, where they lie.
#define PARLOR_EDIT_COPY 1

// The same, and clears the selection.
#define PARLOR_EDIT_CUT 2

// The same, but they leave their place only when they are put down, as one edit.
#define PARLOR_EDIT_LIFT 3

// Turns the stamp or the selection by `amount`, which is a parlor_symmetry.
#define PARLOR_EDIT_TRANSFORM 4

// Runs the stamp or the selection alone for `amount` generations. A negative number rewinds it.
#define PARLOR_EDIT_ADVANCE 5

// Puts the stamp down by `amount`, which is PARLOR_PASTE_OR, _XOR or _COPY. Its name, author and comments go
// to a board that has nothing else; on any other, its credit joins the comments.
#define PARLOR_EDIT_PUT 6

// Takes the last stamp again or, if one is held, the one before it.
#define PARLOR_EDIT_RECALL 7

// Moves `amount` places round the stamps of parlor_stamp_name, with no stamp between the last and the first.
#define PARLOR_EDIT_STOCK 8

// In parlor_editor_draw, a pixel on the path ahead of a stamp that is a spaceship.
#define PARLOR_MARK_PATH 1

// In parlor_editor_draw, a pixel with a live cell of the stamp, or on its outline if it has over 2^20.
#define PARLOR_MARK_STAMP 2

// Makes an editor with its cursor at (0, 0). Free it with parlor_editor_free.
// Errors: ARGUMENT. Threads: any. Since 1.2.
parlor_status parlor_editor_new(parlor_editor **out, parlor_error **error);

// Frees `editor`. NULL does nothing. Threads: exclusive. Since 1.2.
void parlor_editor_free(parlor_editor *editor);

// Moves the cursor as near to (x, y) as it can go: it stays on the board, and within 2^60 of the origin.
// Errors: ARGUMENT. Threads: exclusive. Since 1.2.
parlor_status parlor_editor_move(parlor_editor *editor, const parlor_universe *universe, int64_t x, int64_t y,
                                 parlor_error **error);

// Selects what is within reach of `area`. The cursor is its bottom-right corner, which moves with it.
// Errors: ARGUMENT, OVERFLOW. Threads: exclusive. Since 1.2.
parlor_status parlor_editor_select(parlor_editor *editor, const parlor_universe *universe,
                                   const parlor_area *area, parlor_error **error);

// Sets `*area` to one of the editor's rectangles, or to zeros if it has no such part now.
// Errors: ARGUMENT, MEMORY. Threads: shared. Since 1.2.
parlor_status parlor_editor_area(const parlor_editor *editor, const parlor_universe *universe,
                                 parlor_editor_part part, parlor_area *area, parlor_error **error);

// Takes a copy of `pattern` as the stamp, by its middle. The first 60 characters of `name` are kept.
// Errors: ARGUMENT, also for an empty pattern; OVERFLOW, MEMORY. Threads: exclusive. Since 1.2.
parlor_status parlor_editor_hold(parlor_editor *editor, const parlor_universe *pattern, const char *name,
                                 parlor_error **error);

// Does one `edit`, with `amount` if that takes one. Whatever changes the cells is one edit of `history`, and
// edges are as for parlor_history_paste. `progress` may be NULL.
// Errors: ARGUMENT, also where there is nothing to act on; UNSUPPORTED, OVERFLOW, MEMORY, LIMIT, CANCELLED.
// Threads: exclusive. Since 1.2.
parlor_status parlor_editor_apply(parlor_editor *editor, parlor_history *history, parlor_edit edit,
                                  int64_t amount, parlor_progress_fn progress, void *context,
                                  parlor_error **error);

// As parlor_universe_extract, for the selection. It keeps the name only if it has every live cell. Free it
// with parlor_universe_free. Errors: ARGUMENT, also if nothing is selected; MEMORY. Threads: shared.
// Since 1.2.
parlor_status parlor_editor_extract(const parlor_editor *editor, const parlor_universe *universe,
                                    parlor_universe **out, parlor_error **error);

// Makes what the universe would be `generations` on, if PARLOR_EDIT_PUT were done with `mode`. `progress`
// may be NULL. Free it with parlor_universe_free.
// Errors: ARGUMENT, also if no stamp is held; OVERFLOW, MEMORY, LIMIT, CANCELLED. Threads: shared.
// Since 1.2.
parlor_status parlor_editor_preview(const parlor_editor *editor, const parlor_universe *universe,
                                    parlor_paste_mode mode, uint64_t generations, parlor_progress_fn progress,
                                    void *context, parlor_universe **out, parlor_error **error);

// Writes the name of the stamp that is held to the caller's `buffer`, or "" if none is.
// Errors: ARGUMENT, BUFFER. Threads: shared. Since 1.2.
parlor_status parlor_editor_stamp_name(const parlor_editor *editor, char *buffer, size_t capacity,
                                       size_t *needed, parlor_error **error);

// If the stamp is a spaceship of up to 4096 cells and period 256, writes where it is heading to the caller's
// `buffer`, as "SE c/4, lane 3, timing -12"; and otherwise "". The timing is the generation at which it
// crosses y = 0, or x = 0 if it flies east or west. Errors: ARGUMENT, BUFFER, MEMORY. Threads: exclusive.
// Since 1.2.
parlor_status parlor_editor_heading(parlor_editor *editor, const parlor_universe *universe, char *buffer,
                                    size_t capacity, size_t *needed, parlor_error **error);

// Fills the caller's `marks`, which holds `capacity` bytes, as parlor_view_draw fills `shades`, with a
// PARLOR_MARK_ value or 0 for each pixel. Errors: ARGUMENT, BUFFER, MEMORY. Threads: exclusive. Since 1.2.
parlor_status parlor_editor_draw(parlor_editor *editor, const parlor_universe *universe,
                                 const parlor_view *view, uint8_t *marks, size_t capacity,
                                 parlor_error **error);

// The name of a well-known object, counted from 0, or NULL past the last. Later versions may add more.
// The text is static. Threads: any.
const char *parlor_stamp_name(size_t stamp);

// Writes the live cells of a stamp to the caller's `buffer`, as x, y, x, y... counted from its middle.
// It is given `turns` quarter turns clockwise, and then perhaps mirrored from left to right. `capacity`
// and `*needed` count numbers. Errors: ARGUMENT, BUFFER. Threads: any.
parlor_status parlor_stamp_cells(size_t stamp, uint32_t turns, bool mirrored, int64_t *buffer,
                                 size_t capacity, size_t *needed, parlor_error **error);

// ====================================================================================================
// 12. parlor_yalda_text and parlor_yalda_log: a verse and its shuffles
// ====================================================================================================

// The most rounds that parlor_yalda_scramble makes.
#define PARLOR_YALDA_MOST_ROUNDS 1000000000

// A sequence of Unicode code points, never normalised. It never changes. No Yalda function depends on the
// locale.
typedef struct parlor_yalda_text parlor_yalda_text;

// The shuffles of a Yalda puzzle, each of which made `new[k] = old[indices[k]]`. It never changes.
typedef struct parlor_yalda_log parlor_yalda_log;

// Hears of one shuffle undone: its number in the log, from 1, its `length` indices, and the text after
// undoing it. Both are lent for the call only. Returns false to cancel. It runs on the calling thread.
typedef bool (*parlor_yalda_step_fn)(void *context, uint64_t round, const uint32_t *indices, size_t length,
                                     const parlor_yalda_text *text);

// Makes a text of exactly these `length` bytes of UTF-8, of up to 2^24 code points. Free it with
// parlor_yalda_text_free.
// Errors: ARGUMENT, INPUT (invalid UTF-8, with its position), MEMORY, LIMIT. Threads: any.
parlor_status parlor_yalda_text_from_utf8(const char *utf8, size_t length, parlor_yalda_text **out,
                                          parlor_error **error);

// Makes a text of exactly these `length` code points, up to 2^24. Free it with parlor_yalda_text_free.
// Errors: ARGUMENT, INPUT (a surrogate or a value past U+10FFFF, with its position), MEMORY, LIMIT.
// Threads: any.
parlor_status parlor_yalda_text_from_wide(const wchar_t *wide, size_t length, parlor_yalda_text **out,
                                          parlor_error **error);

// Makes a text from the bytes of a file in UTF-8 or UTF-16. A byte order mark and one final line end belong
// to the file, and are dropped. Free it with parlor_yalda_text_free.
// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: any.
parlor_status parlor_yalda_text_load(const void *bytes, size_t length, parlor_yalda_text **out,
                                     parlor_error **error);

// Copies the text into the caller's `buffer` as UTF-8 and a NUL. `*needed` counts the NUL, so the length is
// one less, even if the text holds U+0000.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_yalda_text_to_utf8(const parlor_yalda_text *text, char *buffer, size_t capacity,
                                        size_t *needed, parlor_error **error);

// As parlor_yalda_text_to_utf8, in code points: `capacity` and `*needed` count `wchar_t`s, with the NUL.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_yalda_text_to_wide(const parlor_yalda_text *text, wchar_t *buffer, size_t capacity,
                                        size_t *needed, parlor_error **error);

// As parlor_yalda_text_to_utf8, for display on one line: invisible characters, control characters and
// combining marks are spelled out, as in `<U+200C>`.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_yalda_text_to_visible(const parlor_yalda_text *text, char *buffer, size_t capacity,
                                           size_t *needed, parlor_error **error);

// As parlor_yalda_text_to_utf8, for a terminal: only what would act on one is spelled out, as in `<U+001B>`.
// Line feeds, tabs, marks and the non-joiner stay.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_yalda_text_to_printable(const parlor_yalda_text *text, char *buffer, size_t capacity,
                                             size_t *needed, parlor_error **error);

// Frees `text`. NULL does nothing. Threads: exclusive.
void parlor_yalda_text_free(parlor_yalda_text *text);

// Makes a log from the bytes of its file. It takes memory by the text's length only, unless `keep_steps`
// keeps every shuffle, up to 2^27 indices, for parlor_yalda_steps. Free it with parlor_yalda_log_free.
// Errors: ARGUMENT, INPUT (such as a repeated, missing or out-of-range index), MEMORY, LIMIT. Threads: any.
parlor_status parlor_yalda_log_load(const void *bytes, size_t length, bool keep_steps, parlor_yalda_log **out,
                                    parlor_error **error);

// As parlor_yalda_log_load, streaming a log of any length from `read`, which returns false to stop it. Free
// it with parlor_yalda_log_free.
// Errors: ARGUMENT, INPUT, MEMORY, LIMIT, IO. Threads: any.
parlor_status parlor_yalda_log_read(parlor_read_fn read, void *context, bool keep_steps,
                                    parlor_yalda_log **out, parlor_error **error);

// Frees `log`. NULL does nothing. Threads: exclusive.
void parlor_yalda_log_free(parlor_yalda_log *log);

// Undoes the log's shuffles. Free the verse, `*out`, with parlor_yalda_text_free. A text of the log's length
// is used as it is; quotes, a heading and direction marks come off only where that gives the length. It may
// also be the whole of a short message, whose log came apart. Unless `note` is NULL, `*note` is set to NULL,
// or to a doubt for the user to see, which is never freed. Errors: ARGUMENT, INPUT (the lengths differ, with
// the likely reason), MEMORY. Threads: shared.
parlor_status parlor_yalda_decode(const parlor_yalda_text *scrambled, const parlor_yalda_log *log,
                                  parlor_yalda_text **out, const char **note, parlor_error **error);

// Decodes as parlor_yalda_decode does, and calls `step` for each shuffle, last first.
// Errors: ARGUMENT (also for a log made without `keep_steps`), INPUT, MEMORY, CANCELLED. Threads: shared.
parlor_status parlor_yalda_steps(const parlor_yalda_text *scrambled, const parlor_yalda_log *log,
                                 parlor_yalda_step_fn step, void *context, parlor_error **error);

// Makes a puzzle: shuffles `verse` `rounds` times, or 80 to 100 for 0, and streams the log to `write`, which
// returns false to stop it. The scrambled text, `*out`, has no space at an end if that can be helped; free
// it with parlor_yalda_text_free. A seed, of any bytes, gives the same puzzle on every machine and in every
// release.
// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, IO. Threads: shared.
parlor_status parlor_yalda_scramble(const parlor_yalda_text *verse, const void *seed, size_t seed_length,
                                    uint64_t rounds, parlor_write_fn write, void *context,
                                    parlor_yalda_text **out, parlor_error **error);

// Sets `*correct` to whether `attempt` is `verse`. Only letters and digits count, whichever Unicode form or
// keyboard spelled them: white space, punctuation, symbols, vowel marks and invisible characters do not.
// Errors: ARGUMENT, INPUT (nothing else is in `verse`), MEMORY. Threads: shared.
parlor_status parlor_yalda_check(const parlor_yalda_text *verse, const parlor_yalda_text *attempt,
                                 bool *correct, parlor_error **error);

// Judges as parlor_yalda_check does; `lenient` also forgives an alef that lacks its madda. `*difference` is
// NULL for a right answer. Otherwise it says where `attempt` first differs; free it with parlor_error_free.
// Errors: ARGUMENT, INPUT (no letter is in `verse`), MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_yalda_compare(const parlor_yalda_text *verse, const parlor_yalda_text *attempt,
                                   bool lenient, parlor_error **difference, parlor_error **error);

// As parlor_yalda_compare, but it forgives nothing. Free `*difference` with parlor_error_free.
// Errors: ARGUMENT, INPUT (an empty verse), MEMORY. Threads: shared. Since 1.2.
parlor_status parlor_yalda_compare_exact(const parlor_yalda_text *verse, const parlor_yalda_text *attempt,
                                         parlor_error **difference, parlor_error **error);

// ====================================================================================================
// 13. parlor_yalda_contest and parlor_yalda_results: a contest
// ====================================================================================================

// A Yalda puzzle for each name on a roster. It never changes.
typedef struct parlor_yalda_contest parlor_yalda_contest;

// Answers to a Yalda puzzle, each with its verdict.
typedef struct parlor_yalda_results parlor_yalda_results;

// Why mail or chat would change `text` if it were sent bare, in words that are never freed. NULL if they
// would not, and for NULL. Threads: shared. Since 1.1.
const char *parlor_yalda_text_mail_hazard(const parlor_yalda_text *text);

// Sends to `write` the puzzle that parlor_yalda_scramble makes, as one message of up to 16 MiB that survives
// mail and chat. It is in Persian if the verse is, and otherwise in English. Later releases will read it.
// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, LIMIT, IO. Threads: shared. Since 1.1.
parlor_status parlor_yalda_message_write(const parlor_yalda_text *verse, const void *seed, size_t seed_length,
                                         uint64_t rounds, parlor_write_fn write, void *context,
                                         parlor_error **error);

// As parlor_yalda_message_write, in the `language` "fa" or "en". NULL is the verse's.
// Errors: ARGUMENT, INPUT (an empty verse), MEMORY, LIMIT, IO. Threads: shared. Since 1.2.
parlor_status parlor_yalda_message_write_in(const parlor_yalda_text *verse, const void *seed,
                                            size_t seed_length, uint64_t rounds, const char *language,
                                            parlor_write_fn write, void *context, parlor_error **error);

// As parlor_yalda_log_read, but it also takes a message of up to 64 MiB that holds the text too, as
// parlor_yalda_message_write or a person writes it. `*text` is NULL for a bare log, and `*log` too for empty
// input; free both. `note` is as for parlor_yalda_decode, and takes the place of that one's.
// Errors: ARGUMENT, INPUT, UNSUPPORTED (a later version), MEMORY, LIMIT, IO. Threads: any. Since 1.1.
parlor_status parlor_yalda_message_read(parlor_read_fn read, void *context, bool keep_steps,
                                        parlor_yalda_log **log, parlor_yalda_text **text, const char **note,
                                        parlor_error **error);

// Makes a contest from the bytes of a roster: a name a line, or a table with a column of names. Each
// participant's seed is `seed` and then the name. Free it with parlor_yalda_contest_free.
// Errors: ARGUMENT, INPUT (also if its reading is in doubt, or two would get the same puzzle or file),
// MEMORY, LIMIT. Threads: shared. Since 1.1.
parlor_status parlor_yalda_contest_new(const parlor_yalda_text *verse, const void *seed, size_t seed_length,
                                       uint64_t rounds, const void *roster, size_t roster_length,
                                       parlor_yalda_contest **out, parlor_error **error);

// As parlor_yalda_contest_new. Unless NULL, `roster_columns` chooses the columns of names, by their labels or
// their numbers from 1, as in "first,last" or "2,3". `language` is as for parlor_yalda_message_write_in. With
// `is_short`, each participant has two files: a message that fits a chat's 4,096 characters, and its log.
// Free it with parlor_yalda_contest_free.
// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: shared. Since 1.2.
parlor_status parlor_yalda_contest_new_with(const parlor_yalda_text *verse, const void *seed,
                                            size_t seed_length, uint64_t rounds, const void *roster,
                                            size_t roster_length, const char *roster_columns,
                                            const char *language, bool is_short, parlor_yalda_contest **out,
                                            parlor_error **error);

// A note, from 0, on what was left out of the roster, how many were read, and from which columns. It lives as
// long as `contest`. NULL past the last, and for NULL. Threads: shared. Since 1.2.
const parlor_error *parlor_yalda_contest_note(const parlor_yalda_contest *contest, size_t index);

// A safe name for the file at `index`, from 0, which lives as long as `contest`. Each participant has one
// file, unless the messages are short. NULL past the last, and for NULL. Threads: shared. Since 1.1.
const char *parlor_yalda_contest_file_name(const parlor_yalda_contest *contest, size_t index);

// Sends that file to `write`: a participant's name and message, or a short message's log.
// Errors: ARGUMENT (also if there is no such file), MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_yalda_contest_write(const parlor_yalda_contest *contest, size_t index,
                                         parlor_write_fn write, void *context, parlor_error **error);

// Frees `contest`. NULL does nothing. Threads: exclusive. Since 1.1.
void parlor_yalda_contest_free(parlor_yalda_contest *contest);

// Makes empty results, whose answers will be judged as parlor_yalda_compare does. Free them with
// parlor_yalda_results_free.
// Errors: ARGUMENT, INPUT (no letter is in `verse`), MEMORY. Threads: shared. Since 1.1.
parlor_status parlor_yalda_results_new(const parlor_yalda_text *verse, bool lenient,
                                       parlor_yalda_results **out, parlor_error **error);

// As parlor_yalda_results_new, but they forgive nothing. Free them with parlor_yalda_results_free.
// Errors: ARGUMENT, INPUT (an empty verse), MEMORY. Threads: shared. Since 1.2.
parlor_status parlor_yalda_results_new_exact(const parlor_yalda_text *verse, parlor_yalda_results **out,
                                             parlor_error **error);

// Judges the bytes of a file. It is the answer of `name`, which need not be valid UTF-8; if it is no text,
// its verdict says so. With a NULL `name` it is a table of names and answers, and all or none are added.
// Errors: ARGUMENT, INPUT (in a table), MEMORY, LIMIT. Threads: exclusive. Since 1.1.
parlor_status parlor_yalda_results_add(parlor_yalda_results *results, const char *name, const void *bytes,
                                       size_t length, parlor_error **error);

// Judges the bytes of a table of answers, and adds all or none. Its columns are found, but for those that are
// chosen as parlor_yalda_contest_new_with does and not NULL. A `time_column` of "none" ranks nobody.
// Errors: ARGUMENT, INPUT (also if its reading is in doubt), MEMORY, LIMIT. Threads: exclusive. Since 1.2.
parlor_status parlor_yalda_results_add_table(parlor_yalda_results *results, const void *bytes, size_t length,
                                             const char *name_columns, const char *answer_column,
                                             const char *time_column, parlor_error **error);

// Reads a roster as parlor_yalda_contest_new_with does. The results then list who did not answer, and who is
// not on it and so has no rank.
// Errors: ARGUMENT, INPUT, MEMORY, LIMIT. Threads: exclusive. Since 1.2.
parlor_status parlor_yalda_results_set_roster(parlor_yalda_results *results, const void *roster,
                                              size_t roster_length, const char *roster_columns,
                                              parlor_error **error);

// As parlor_yalda_contest_note, for the table or roster that was read last. It lives until another is read,
// or `results` are freed. NULL past the last, and for NULL. Threads: shared. Since 1.2.
const parlor_error *parlor_yalda_results_note(const parlor_yalda_results *results, size_t index);

// Sends to `write` a row for each person, who is right if any of their answers is. Where there are times,
// they are ranked by their first right answer. The `format` is "text", "csv", or "excel": CSV with the byte
// order mark that Excel needs, unless it is all ASCII. Errors: ARGUMENT, MEMORY, IO. Threads: shared.
// Since 1.1.
parlor_status parlor_yalda_results_write(const parlor_yalda_results *results, const char *format,
                                         parlor_write_fn write, void *context, parlor_error **error);

// Frees `results`. NULL does nothing. Threads: exclusive. Since 1.1.
void parlor_yalda_results_free(parlor_yalda_results *results);

// ====================================================================================================
// 14. The card functions
// ====================================================================================================

// Bytes enough for any average or distance that parlor_cards_format_average writes.
#define PARLOR_CARDS_AVERAGE_SIZE 48

// Writes `round` and the next two to the caller's array of three, `rounds`.
// Errors: ARGUMENT, OVERFLOW. Threads: any.
parlor_status parlor_cards_rounds(int64_t round, int64_t *rounds, parlor_error **error);

// Copies the first list and then the second into the caller's `buffer`, which may overlap them. Here and
// below, a list is only borrowed, and may be NULL if its count is 0.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: any.
parlor_status parlor_cards_concat_rounds(const int64_t *first, size_t first_count, const int64_t *second,
                                         size_t second_count, int64_t *buffer, size_t capacity,
                                         size_t *needed, parlor_error **error);

// Sets `*result` to whether `round` is in the list.
// Errors: ARGUMENT. Threads: any.
parlor_status parlor_cards_contains_round(const int64_t *rounds, size_t count, int64_t round, bool *result,
                                          parlor_error **error);

// Sets `*result` to the double nearest the hand's mean. The sum cannot overflow.
// Errors: ARGUMENT, EMPTY_HAND. Threads: any.
parlor_status parlor_cards_card_average(const int64_t *hand, size_t count, double *result,
                                        parlor_error **error);

// Sets `*result` to whether the mean of the first and last cards, or the middle card as dealt (the later of
// two), is exactly the hand's mean.
// Errors: ARGUMENT, EMPTY_HAND. Threads: any.
parlor_status parlor_cards_approx_average(const int64_t *hand, size_t count, bool *result,
                                          parlor_error **error);

// Sets `*result` to whether the cards at even and at odd positions have exactly the same mean.
// Errors: ARGUMENT, EMPTY_HAND, SINGLE_CARD. Threads: any.
parlor_status parlor_cards_average_even_odd(const int64_t *hand, size_t count, bool *result,
                                            parlor_error **error);

// Copies the hand into the caller's `buffer`, which may be the hand itself, doubling the last card if it is
// a jack (11). An empty hand stays empty.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: any.
parlor_status parlor_cards_maybe_double_last(const int64_t *hand, size_t count, int64_t *buffer,
                                             size_t capacity, size_t *needed, parlor_error **error);

// Whether a player's hand `number`, from 1, is a bonus hand of Black Joe. Every 11th is, and counts as
// parlor_cards_maybe_double_last makes it. Cannot fail. Threads: any.
bool parlor_cards_is_bonus_hand(uint64_t number);

// Sets `*result` to how far the hand's mean is from 7, the aim in Black Joe. It is never negative.
// Errors: ARGUMENT, EMPTY_HAND. Threads: any.
parlor_status parlor_cards_distance(const int64_t *hand, size_t count, double *result, parlor_error **error);

// Reads `length` bytes of UTF-8, such as "5 9 J", "27,28" or "[27, 28]", into the caller's `buffer`. Persian
// and Arabic digits count too, and cards as people write them: "T", "Jack", "5H".
// Errors: ARGUMENT, INPUT (a word that is no card), OVERFLOW, BUFFER, MEMORY. Threads: any.
parlor_status parlor_cards_parse(const char *text, size_t length, int64_t *buffer, size_t capacity,
                                 size_t *needed, parlor_error **error);

// Writes to the caller's `buffer` the shortest decimal that reads back as `value`, such as "6.0", whatever
// the locale.
// Errors: ARGUMENT (also unless `value` is finite), BUFFER, MEMORY. Threads: any.
parlor_status parlor_cards_format_average(double value, char *buffer, size_t capacity, size_t *needed,
                                          parlor_error **error);

// Sets `*result` to the `cards` command that `name` stands for, such as "rounds" for the exercise's
// "get_rounds". It is never freed.
// Errors: ARGUMENT, INPUT (there is none, with the nearest). Threads: any. Since 1.1.
parlor_status parlor_cards_command(const char *name, const char **result, parlor_error **error);

// ====================================================================================================
// 15. parlor_evening: an evening's hands
// ====================================================================================================

// The hands of an evening of Black Joe. It never changes.
typedef struct parlor_evening parlor_evening;

// Reads one hand a line from up to 256 MiB of text, CSV, Markdown or JSON, with any players' names.
// Every 11th of a player's own hands is a bonus hand. parlor_evening_notes then tells of anything that was
// left out. Free it with parlor_evening_free. Errors: ARGUMENT, INPUT (a cell that is no card from 1 to 13,
// no hands, or two readings whose results differ), OVERFLOW, MEMORY, LIMIT. Threads: any.
parlor_status parlor_evening_load(const void *bytes, size_t length, parlor_evening **out,
                                  parlor_error **error);

// As parlor_evening_load, for the lines that somebody has typed so far: a first line that is no hand and no
// header is an error rather than a title, and there may be no hands yet. Free it with parlor_evening_free.
// Errors: ARGUMENT, INPUT, OVERFLOW, MEMORY, LIMIT. Threads: any. Since 1.1.
parlor_status parlor_evening_load_typed(const void *bytes, size_t length, parlor_evening **out,
                                        parlor_error **error);

// Frees `evening`. NULL does nothing. Threads: exclusive.
void parlor_evening_free(parlor_evening *evening);

// How many hands there are; 0 for NULL. Threads: shared.
size_t parlor_evening_count(const parlor_evening *evening);

// Gives the hand at `index`, from 0: its number, and its cards after any bonus, which live as long as
// `evening`.
// Errors: ARGUMENT (also if there is no such hand). Threads: shared.
parlor_status parlor_evening_hand(const parlor_evening *evening, size_t index, uint64_t *number,
                                  const int64_t **cards, size_t *count, parlor_error **error);

// Copies into the caller's `buffer` the index of the hand whose mean is nearest 7, and of any that tie with
// it exactly, in order.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_evening_best(const parlor_evening *evening, size_t *buffer, size_t capacity,
                                  size_t *needed, parlor_error **error);

// Sends the evening to `write` in a `format`. "text" and "json" have the hands, and any players and who won.
// "csv" has a row for each hand, or with `standings` for each player. "excel" is that with the byte order
// mark that Excel needs, unless it is all ASCII. "last" is one line on the last hand. Errors: ARGUMENT, INPUT
// (no hands, or standings with no players), MEMORY, IO. Threads: shared. Since 1.1.
parlor_status parlor_evening_write(const parlor_evening *evening, const char *format, bool standings,
                                   parlor_write_fn write, void *context, parlor_error **error);

// Copies into the caller's `buffer` what was guessed or left out in loading: a note a line, each ending in
// "\n", and starting "line N: " if it is about one line of the input. "" for a clean input.
// Errors: ARGUMENT, BUFFER, MEMORY. Threads: shared.
parlor_status parlor_evening_notes(const parlor_evening *evening, char *buffer, size_t capacity,
                                   size_t *needed, parlor_error **error);

// One of those notes, from 0, which lives as long as `evening`. NULL past the last, and for NULL.
// Threads: shared. Since 1.1.
const parlor_error *parlor_evening_note(const parlor_evening *evening, size_t index);

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // INCLUDE_PARLOR_H_
