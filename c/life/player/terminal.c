#include "life/player/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "common/signals.h"

// The alternate screen, no cursor, no wrapping at the right edge, and marks around a paste; and the reverse.
static const char TAKE[] = "\033[?1049h\033[?25l\033[?7l\033[?2004h";
static const char GIVE_BACK[] = "\033[?2004l\033[?7h\033[?25h\033[?1049l";
// Buttons, dragging where the terminal has that, and coordinates of any size.
static const char MOUSE_ON[] = "\033[?1000h\033[?1002h\033[?1006h";
static const char MOUSE_OFF[] = "\033[?1006l\033[?1002l\033[?1000l";

enum { USUAL_COLUMNS = 80, USUAL_ROWS = 24 };

bool terminal_open(life_terminal *terminal) {
    const char *kind = getenv("TERM");
    const char *no_colour = getenv("NO_COLOR");
    *terminal = (life_terminal){.keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC)};
    if (terminal->keyboard < 0) {
        // With no controlling terminal, the one that shows the game can still be read.
        terminal->keyboard = dup(STDOUT_FILENO);
    }
    terminal->is_dumb = kind != NULL && strcmp(kind, "dumb") == 0;
    terminal->is_screen = kind != NULL && !terminal->is_dumb && getenv("TMUX") == NULL &&
                          (strncmp(kind, "screen", strlen("screen")) == 0 || getenv("STY") != NULL);
    const bool is_monochrome = kind == NULL || terminal->is_dumb || strncmp(kind, "vt1", 3) == 0 ||
                               strncmp(kind, "vt2", 3) == 0 || strstr(kind, "-mono") != NULL;
    terminal->has_colour = !is_monochrome && (no_colour == NULL || no_colour[0] == '\0');
    return terminal->keyboard >= 0 && tcgetattr(terminal->keyboard, &terminal->usual) == 0;
}

void terminal_close(life_terminal *terminal) {
    terminal_give_back(terminal);
    if (terminal->keyboard >= 0) {
        close(terminal->keyboard);
    }
}

static void send_sequence(const life_terminal *terminal, const char *sequence) {
    if (!terminal->is_dumb) {
        terminal_write(sequence, strlen(sequence));
    }
}

void terminal_take(life_terminal *terminal) {
    // In the background, this stops the program until it is in the foreground and the modes are its to read.
    tcdrain(terminal->keyboard);
    if (!terminal->is_taken) {
        tcgetattr(terminal->keyboard, &terminal->usual);
    }
    // Ctrl-C is read as a key, since people press it to copy. So is Ctrl-Z: its signal would stop a wrapper
    // script at once, and the shell's prompt would then land on the game's screen.
    struct termios raw = terminal->usual;
    const bool can_suspend = raw.c_cc[VSUSP] != _POSIX_VDISABLE && tcgetpgrp(terminal->keyboard) == getpgrp();
    terminal->suspend_key = can_suspend ? raw.c_cc[VSUSP] : NO_SUSPEND_KEY;
    raw.c_cc[VSUSP] = can_suspend ? _POSIX_VDISABLE : raw.c_cc[VSUSP];
    raw.c_cc[VINTR] = raw.c_cc[VINTR] == KEY_CTRL_C ? _POSIX_VDISABLE : raw.c_cc[VINTR];
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_oflag &= ~(tcflag_t)OPOST;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    terminal->raw = raw;
    if (!signals_ending() && tcsetattr(terminal->keyboard, TCSANOW, &raw) == 0 && !terminal->is_taken) {
        send_sequence(terminal, TAKE);
        terminal->is_taken = true;
    }
}

// SIGTSTP stops a wrapper script at once, so the shell may have the terminal already. What has been typed
// since is the shell's then, and so are any modes that it has set.
static void restore_modes(const life_terminal *terminal) {
    const pid_t foreground = tcgetpgrp(terminal->keyboard);
    const bool is_ours = foreground <= 0 || foreground == getpgrp();
    struct termios now;
    if (is_ours) {
        // Keys that were meant for the game must not reach the shell.
        tcflush(terminal->keyboard, TCIFLUSH);
    }
    if (is_ours || (tcgetattr(terminal->keyboard, &now) == 0 && now.c_lflag == terminal->raw.c_lflag &&
                    now.c_oflag == terminal->raw.c_oflag)) {
        tcsetattr(terminal->keyboard, TCSANOW, &terminal->usual);
    }
}

void terminal_give_back(life_terminal *terminal) {
    if (terminal->is_taken) {
        // In the background, SIGTTOU would stop the program halfway through this.
        sigset_t held;
        sigset_t usual;
        sigemptyset(&held);
        sigaddset(&held, SIGTTOU);
        pthread_sigmask(SIG_BLOCK, &held, &usual);
        terminal_report_mouse(terminal, false);
        const char *last = terminal->is_dumb ? "\r\n" : GIVE_BACK;
        terminal_write(last, strlen(last));
        restore_modes(terminal);
        pthread_sigmask(SIG_SETMASK, &usual, NULL);
        terminal->is_taken = false;
    }
}

void terminal_interrupt(const life_terminal *terminal) {
    kill(tcgetpgrp(terminal->keyboard) == getpgrp() ? 0 : getpid(), SIGINT);
}

void terminal_report_mouse(life_terminal *terminal, bool wanted) {
    if (terminal->is_taken && terminal->reports_mouse != wanted) {
        send_sequence(terminal, wanted ? MOUSE_ON : MOUSE_OFF);
        terminal->reports_mouse = wanted;
    }
}

static int side(int told, int usual) { return told == 0 ? usual : told < LONGEST_SIDE ? told : LONGEST_SIDE; }

void terminal_size(int *columns, int *rows) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    *columns = side(size.ws_col, USUAL_COLUMNS);
    *rows = side(size.ws_row, USUAL_ROWS);
}

void terminal_write(const char *bytes, size_t length) {
    bool is_open = true;
    while (length > 0 && is_open) {
        const ssize_t written = write(STDOUT_FILENO, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            // Another program left the terminal non-blocking.
            poll(&(struct pollfd){.fd = STDOUT_FILENO, .events = POLLOUT}, 1, -1);
        } else {
            is_open = errno == EINTR && !signals_ending();
        }
    }
}
