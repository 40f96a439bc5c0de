#include "platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <utility>

// NOLINTNEXTLINE(readability-redundant-declaration): no header of macOS declares it.
extern char** environ;

namespace murmur::platform {

struct ChildProcess::Handles {
    int input = -1;
    pid_t process = 0;
};

ChildProcess::ChildProcess(const std::vector<std::string>& words, std::FILE* log)
    : handles_(std::make_unique<Handles>()) {
    std::vector<std::string> copies = words;
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(copies, arguments.begin(), [](std::string& word) { return word.data(); });

    // Use a socket because, unlike a pipe, it can be written to after the child dies without raising SIGPIPE.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
        throw std::system_error(errno, std::generic_category());
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_adddup2(&actions, fileno(log), stream);
    // Give the child its own process group, so that Ctrl-C does not reach it.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(&handles_->process, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    handles_->input = ends[1];
    if (error == 0) return;
    close(ends[1]);
    throw std::system_error(error, std::generic_category());
}

ChildProcess::~ChildProcess() {
    if (handles_->process == 0) return;
    kill(handles_->process, SIGKILL);
    finish();
}

bool ChildProcess::send(std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t sent = ::send(handles_->input, bytes.data(), bytes.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return true;
}

ChildProcess::Ending ChildProcess::finish() {
    // Closing alone would not end the input if another child had been given a copy.
    shutdown(handles_->input, SHUT_WR);
    close(std::exchange(handles_->input, -1));
    const pid_t process = std::exchange(handles_->process, 0);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) {
    }
    if (WIFSIGNALED(status)) return {WTERMSIG(status), true};
    return {WEXITSTATUS(status), false};
}

}  // namespace murmur::platform
