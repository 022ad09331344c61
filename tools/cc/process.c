/* SPDX-License-Identifier: MIT */
/* Finding and running other programs. No command passes through a shell. */
#include "cc/process.h"

#include "common/cli.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

bool show_commands;

static char *scratch;
static volatile sig_atomic_t child, interruption;

/* This program does not count: a link to it may be named hipcc, and it must not call itself. */
static bool is_program(const char *path)
{
    struct stat file, self;

    if (stat(path, &file) || !S_ISREG(file.st_mode) || access(path, X_OK))
        return false;
    return stat("/proc/self/exe", &self) || file.st_dev != self.st_dev || file.st_ino != self.st_ino;
}

const char *find_program(const char *name, const char *folder)
{
    const char *path = getenv("PATH");
    char *folders = text("%s:%s", path ? path : "/usr/bin:/bin", folder ? folder : "");

    if (strchr(name, '/'))
        return is_program(name) ? name : NULL;
    while ((folder = strsep(&folders, ":"))) {
        const char *candidate = text("%s/%s", folder, name);

        if (*folder && is_program(candidate))
            return candidate;
    }
    return NULL;
}

static int remove_entry(const char *path, const struct stat *file, int type, struct FTW *place)
{
    (void)file, (void)type, (void)place;
    remove(path);
    return 0;
}

static void remove_scratch(void)
{
    if (scratch)
        nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *temporary(const char *name)
{
    static unsigned count;

    if (!scratch) {
        const char *parent = getenv("TMPDIR");

        parent = parent && *parent ? parent : "/tmp";
        scratch = mkdtemp(text("%s/hiplaunch-cc.XXXXXX", parent));
        if (!scratch || atexit(remove_scratch))
            die("cannot make a folder in %s: %s", parent, strerror(errno));
        /* hipcc leaves folders behind; now they go with ours. */
        setenv("TMPDIR", scratch, 1);
    }
    return text("%s/%u-%s", scratch, count++, name);
}

/* Passes the signal on. The program ends with it once the compiler has, so that its files can be removed. */
static void interrupt(int number)
{
    interruption = number;
    if (child)
        kill(child, number);
}

static void catch_interruptions(void)
{
    static const int numbers[] = {SIGHUP, SIGINT, SIGTERM};

    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (signal(numbers[i], interrupt) == SIG_IGN) /* NOLINT(bugprone-signal-handler,cert-*): kill is safe. */
            signal(numbers[i], SIG_IGN);
}

static void end_if_interrupted(void)
{
    if (!interruption)
        return;
    remove_scratch();
    signal(interruption, SIG_DFL);
    raise(interruption);
}

__attribute__((noreturn)) static void become(struct words command, const char *log)
{
    int file = log ? open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;

    if (!log ||
        (file >= 0 && dup2(file, STDOUT_FILENO) >= 0 && dup2(file, STDERR_FILENO) >= 0 && !setenv("LC_ALL", "C", 1)))
        execv(command.word[0], (char *const *)command.word);
    fprintf(stderr, "%s: cannot run %s: %s\n", program_invocation_short_name, command.word[0], strerror(errno));
    _exit(127);
}

static bool run_into(struct words command, const char *log)
{
    int status = 0;

    for (size_t i = 0; show_commands && i < command.count; i++)
        fprintf(stderr, "%s%c", command.word[i], i + 1 < command.count ? ' ' : '\n');
    flush_output();
    catch_interruptions();
    end_if_interrupted();
    child = fork();
    if (!child)
        become(command, log);
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die("cannot run %s: %s", command.word[0], strerror(errno));
    child = 0;
    end_if_interrupted();
    if (WIFSIGNALED(status))
        die("%s was ended by a signal: %s", command.word[0], strsignal(WTERMSIG(status)));
    return !status;
}

bool run(struct words command)
{
    return run_into(command, NULL);
}

bool run_quietly(struct words command, struct words *lines)
{
    const char *log = temporary("log");
    bool succeeded = run_into(command, log);

    if (lines && !read_lines(log, lines))
        die("cannot read the output of %s: %s", command.word[0], strerror(errno));
    return succeeded;
}

bool read_lines(const char *path, struct words *lines)
{
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t room = 0;

    if (!file)
        return false;
    while (getline(&line, &room, file) >= 0)
        add_word(lines, text("%.*s", (int)strcspn(line, "\n"), line));
    free(line);
    fclose(file);
    return true;
}
