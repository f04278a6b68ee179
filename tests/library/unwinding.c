// Walks the stack from inside a callback. It gets back to main only if the library's frames can be unwound.

#include <unwind.h>

#include "check.h"
#include "parlor.h"

static _Unwind_Reason_Code note_outermost(struct _Unwind_Context *frame, void *outermost) {
    *(_Unwind_Word *)outermost = _Unwind_GetCFA(frame);
    return _URC_NO_REASON;
}

static bool walk(void *outermost, void *buffer, size_t capacity, size_t *length) {
    (void)buffer, (void)capacity, (void)length;
    _Unwind_Backtrace(note_outermost, outermost);
    return false;
}

int main(void) {
    _Unwind_Word from_main = 0;
    _Unwind_Word from_callback = 0;
    parlor_universe *universe = NULL;
    walk(&from_main, NULL, 0, NULL);
    parlor_universe_read(NULL, walk, &from_callback, &universe, NULL);
    REQUIRE(from_main != 0 && from_callback == from_main);
    return 0;
}
