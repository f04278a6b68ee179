// The whole assignment in one file: Conway's Life on an 80x25 torus, with the board from standard input.
// A is faster, Z is slower, and Space quits.
//
//     cc play.c $(pkg-config --cflags --libs parlor) -o play
//     ./play < gun.txt

#include <fcntl.h>
#include <inttypes.h>
#include <parlor.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <termios.h>
#include <unistd.h>

enum { WIDTH = 80, HEIGHT = 25 };
enum { TICK = 10, FIRST_DELAY = 8 * TICK, LONGEST_DELAY = 128 * TICK };  // In milliseconds.

static volatile sig_atomic_t is_stopped = 0;

static void stop(int signal_number) { is_stopped = signal_number; }

static bool read_input(void *stream, void *buffer, size_t capacity, size_t *length) {
    *length = fread(buffer, 1, capacity, stream);
    return !ferror(stream);
}

// The library tells the format from the content: a grid of 0 and 1, RLE, and others.
static bool load(parlor_universe **universe, parlor_error **error) {
    parlor_options *options = NULL;
    const bool loaded = parlor_options_new(&options, error) == PARLOR_OK &&
                        parlor_options_set_board(options, "80x25", error) == PARLOR_OK &&
                        parlor_universe_read(options, read_input, stdin, universe, error) == PARLOR_OK;
    parlor_options_free(options);
    return loaded;
}

static bool draw(const parlor_universe *universe, int delay, parlor_error **error) {
    uint8_t cells[HEIGHT * WIDTH] = {0};
    uint64_t generation = 0;
    parlor_area board = {0};  // (0, 0) is the board's centre, so ask where its corner is.
    const bool known =
        parlor_universe_board(universe, &board, error) == PARLOR_OK &&
        parlor_universe_copy_cells(universe, &board, cells, sizeof cells, error) == PARLOR_OK &&
        parlor_universe_generation(universe, &generation, error) == PARLOR_OK;
    // From the bottom up, so that a short terminal loses only the rows that it has no room for.
    printf("\033[%dHgen %" PRIu64 "  delay %d ms  A faster  Z slower  Space quits\033[K", HEIGHT + 1,
           generation, delay);
    for (int y = HEIGHT - 1; y >= 0; y--) {
        printf("\033[%dH", y + 1);
        for (int x = 0; x < WIDTH; x++) {
            putchar(cells[y * WIDTH + x] ? 'O' : '.');
        }
    }
    fflush(stdout);
    return known;
}

// Acts on the keys that have been typed. Returns false after Space.
static bool take_keys(int keyboard, int *delay) {
    char key = 0;
    while (key != ' ' && read(keyboard, &key, 1) == 1) {
        if ((key == 'a' || key == 'A') && *delay > TICK) {
            *delay /= 2;
        } else if ((key == 'z' || key == 'Z') && *delay < LONGEST_DELAY) {
            *delay *= 2;
        }
    }
    return key != ' ';
}

static bool play(parlor_universe *universe, int keyboard, parlor_error **error) {
    int delay = FIRST_DELAY;
    int waited = 0;
    bool sound = draw(universe, delay, error);
    while (sound && !is_stopped && take_keys(keyboard, &delay)) {
        poll(NULL, 0, TICK);
        waited += TICK;
        if (waited >= delay) {
            waited = 0;
            sound = parlor_universe_step(universe, 1, NULL, NULL, error) == PARLOR_OK &&
                    draw(universe, delay, error);
        }
    }
    return sound;
}

// Standard input held the board, so the keys come from the terminal itself.
static bool play_on_terminal(parlor_universe *universe, parlor_error **error) {
    const int keyboard = open("/dev/tty", O_RDONLY);
    struct termios usual;
    bool played = false;
    if (keyboard >= 0 && tcgetattr(keyboard, &usual) == 0) {
        struct termios raw = usual;  // Keys come at once and unechoed, and `read` never waits for one.
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        raw.c_cc[VMIN] = raw.c_cc[VTIME] = 0;
        raw.c_cc[VSUSP] = raw.c_cc[VQUIT] = _POSIX_VDISABLE;
        signal(SIGINT, stop);
        signal(SIGTERM, stop);
        tcsetattr(keyboard, TCSANOW, &raw);
        fputs("\033[?1049h\033[?25l", stdout);  // A screen of its own, with no cursor.
        played = play(universe, keyboard, error);
        fputs("\033[?25h\033[?1049l", stdout);
        fflush(stdout);
        tcsetattr(keyboard, TCSAFLUSH, &usual);
    } else {
        perror("play: this needs a terminal: /dev/tty");
    }
    if (keyboard >= 0) {
        close(keyboard);
    }
    return played;
}

int main(void) {
    parlor_universe *universe = NULL;
    parlor_error *error = NULL;
    if (isatty(STDIN_FILENO)) {
        fputs("play: type a board and press Ctrl-D, or run: play < FILE\n", stderr);
    }
    const bool played = load(&universe, &error) && play_on_terminal(universe, &error);
    if (parlor_error_line(error) != 0) {
        fprintf(stderr, "play: line %" PRIu64 ": %s\n", parlor_error_line(error),
                parlor_error_message(error));
    } else if (error != NULL) {
        fprintf(stderr, "play: %s\n", parlor_error_message(error));
    }
    parlor_error_free(error);
    parlor_universe_free(universe);
    return played ? 0 : 1;
}
