#include "core/os/child.hpp"

#include <algorithm>
#include <array>

#include "core/os/native.hpp"
#include "core/os/windows/win32.hpp"

namespace dh::os {

namespace {

HANDLE process_handle(std::intptr_t process) {
    return reinterpret_cast<HANDLE>(process);
}

}  // namespace

ChildProcess::ChildProcess(const Command& command) {
    const auto require = [&](bool succeeded) {
        if (succeeded) return;
        const auto reason = native::last_error();
        throw Error{Code::file_unreadable, "Could not start {}: {}.", to_text(command.program), reason};
    };
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    require(job != nullptr);
    lifeline_ = adopt(job);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits)) != 0);

    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require(CreatePipe(&reading, &writing, nullptr, 1 << 16) != 0);
    output_ = adopt(reading);
    const auto printed = adopt(writing);
    SetHandleInformation(writing, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

    // It inherits this one handle, and is in the job from its first moment.
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
    Buffer attributes(size);
    STARTUPINFOEXW startup{};
    startup.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
    require(InitializeProcThreadAttributeList(startup.lpAttributeList, 2, 0, &size) != 0);
    constexpr DWORD_PTR job_list = 0x2000D;
    for (const auto& [attribute, handle] :
         {std::pair<DWORD_PTR, HANDLE*>{PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &writing}, {job_list, &job}})
        require(UpdateProcThreadAttribute(startup.lpAttributeList, 0, attribute, static_cast<void*>(handle),
                                          sizeof(HANDLE), nullptr, nullptr) != 0);
    startup.StartupInfo.cb = sizeof(startup);
    startup.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
    startup.StartupInfo.hStdOutput = startup.StartupInfo.hStdError = writing;

    auto environment = environment_without([&](std::string_view variable) {
        return std::ranges::any_of(command.environment, [&](const auto& entry) {
            return equals_ignoring_case(variable.substr(0, variable.find('=')), entry.first);
        });
    });
    for (const auto& [name, value] : command.environment) {
        if (!value.empty()) environment.append(to_path(fmt::format("{}={}", name, value)).native()).push_back(L'\0');
    }
    // The child inherits this, and then fails at a missing DLL where it would have shown a box and waited.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    PROCESS_INFORMATION process{};
    const BOOL started =
        CreateProcessW(command.program.c_str(), command_line_of(command.program, command.arguments).data(), nullptr,
                       nullptr, TRUE, CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT,
                       environment.data(), command.folder.c_str(), &startup.StartupInfo, &process);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    require(started != 0);
    CloseHandle(process.hThread);
    process_ = reinterpret_cast<std::intptr_t>(process.hProcess);
}

ChildProcess::~ChildProcess() {
    const Handle process{process_};
    TerminateJobObject(win32(lifeline_), 1);
    WaitForSingleObject(win32(process), INFINITE);
}

std::string ChildProcess::read(std::chrono::milliseconds patience) {
    DWORD size = 0;
    // Such a pipe cannot be waited for.
    if (PeekNamedPipe(win32(output_), nullptr, 0, nullptr, &size, nullptr) == 0 || size == 0) {
        WaitForSingleObject(process_handle(process_), static_cast<DWORD>(patience.count()));
        return {};
    }
    std::string text(size, '\0');
    text.resize(ReadFile(win32(output_), text.data(), size, &size, nullptr) != 0 ? size : 0);
    return text;
}

std::optional<int> ChildProcess::exit_code() {
    if (DWORD code = 0; !exit_code_ && WaitForSingleObject(process_handle(process_), 0) == WAIT_OBJECT_0 &&
                        GetExitCodeProcess(process_handle(process_), &code) != 0)
        exit_code_ = static_cast<int>(code);
    return exit_code_;
}

}  // namespace dh::os
