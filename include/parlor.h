// Parlor: Conway's Life, the Yalda decoder and card games. Written by `make header`; do not edit.

#ifndef INCLUDE_PARLOR_H_
#define INCLUDE_PARLOR_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Why a call failed. Each call that can fail takes a last `parlor_error **`, which may be NULL. It is
// written only on failure, and the caller then frees it with parlor_error_free.
typedef struct parlor_error parlor_error;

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

// The cause and what to do, as one line of UTF-8 that lives as long as `error`. "" for NULL.
// Safe to call from several threads at once.
const char *parlor_error_message(const struct parlor_error *error);

// The line of the input at fault, from 1; 0 if there is none, and for NULL.
// Safe to call from several threads at once.
uint64_t parlor_error_line(const struct parlor_error *error);

// The column at fault, in code points from 1; 0 if there is none, and for NULL.
// Safe to call from several threads at once.
uint64_t parlor_error_column(const struct parlor_error *error);

// Frees `error`, which no other thread may be using. NULL does nothing.
void parlor_error_free(struct parlor_error *error);

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // INCLUDE_PARLOR_H_
