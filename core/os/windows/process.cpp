#include "core/os/process.hpp"

#include <windows.h>

#include <bcrypt.h>
#include <malloc.h>
#include <shellapi.h>
#include <shlobj.h>

#include "core/os/native.hpp"
#include "core/os/windows/win32.hpp"

namespace dh::os {

namespace {

constexpr DWORD longest_path = 32768;

/// As `CommandLineToArgvW` will read it back: backslashes are doubled only before a quote.
std::wstring quoted(const std::wstring& argument) {
    std::wstring result = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : argument) {
        if (letter == L'"') result.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        result += letter;
    }
    return result.append(backslashes, L'\\') + L'"';
}

Path known_folder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    const bool found = SUCCEEDED(SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name));
    Path folder = found ? name : L"";
    CoTaskMemFree(name);
    if (!found) throw Error{Code::file_missing, "Windows did not say where this user's folders are."};
    return folder;
}

}  // namespace

std::wstring environment_without(const std::function<bool(std::string_view)>& is_left_out) {
    std::wstring block;
    wchar_t* variables = GetEnvironmentStringsW();
    for (std::wstring_view variable = variables; !variable.empty(); variable = variable.data() + variable.size() + 1) {
        if (!is_left_out(to_text(variable))) block.append(variable).push_back(L'\0');
    }
    FreeEnvironmentStringsW(variables);
    return block;
}

std::wstring command_line_of(const Path& program, const std::vector<std::string>& arguments) {
    auto line = quoted(program.native());
    for (const auto& argument : arguments) line += L' ' + quoted(to_path(argument).native());
    return line;
}

bool show_on_desktop(const Path& file) {
    constexpr std::intptr_t highest_error = 32;
    return reinterpret_cast<std::intptr_t>(
               ShellExecuteW(nullptr, L"open", file.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > highest_error;
}

DetachedProcess::DetachedProcess(const Path& program, const std::vector<std::string>& arguments,
                                 std::string_view withheld_prefix) {
    auto command_line = command_line_of(program, arguments);
    auto environment = environment_without(
        [&](std::string_view variable) { return lower(variable).starts_with(lower(withheld_prefix)); });
    const auto folder = known_folder(FOLDERID_System);

    STARTUPINFOW startup{};
    startup.cb = sizeof(startup);
    PROCESS_INFORMATION process{};
    const auto start = [&](DWORD flags) {
        return CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, FALSE,
                              flags | DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP | CREATE_UNICODE_ENVIRONMENT,
                              environment.data(), folder.c_str(), &startup, &process);
    };
    // Our own job object may forbid leaving it.
    if (!start(CREATE_BREAKAWAY_FROM_JOB) && !start(0)) {
        const auto reason = native::last_error();
        throw Error{Code::daemon_unreachable, "Could not start {}: {}.", to_text(program), reason};
    }
    CloseHandle(process.hThread);
    id_ = process.dwProcessId;
    handle_ = adopt(process.hProcess);
}

bool DetachedProcess::has_exited() const {
    return WaitForSingleObject(win32(handle_), 0) == WAIT_OBJECT_0;
}

std::vector<std::string> arguments(int /*argc*/, char** /*argv*/) {
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    std::vector<std::string> result;
    for (int index = 1; index < count; ++index) result.push_back(to_text(wide[index]));
    LocalFree(static_cast<void*>(wide));
    return result;
}

std::optional<std::string> environment_variable(std::string_view name) {
    const wchar_t* value = _wgetenv(to_path(name).c_str());
    if (value == nullptr || *value == L'\0') return std::nullopt;
    return to_text(value);
}

std::int64_t process_id() {
    return GetCurrentProcessId();
}

bool is_running(std::int64_t process) {
    const HANDLE opened = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process));
    if (opened == nullptr) return GetLastError() == ERROR_ACCESS_DENIED;
    const bool goes_on = WaitForSingleObject(opened, 0) == WAIT_TIMEOUT;
    CloseHandle(opened);
    return goes_on;
}

Path current_folder() {
    return std::filesystem::current_path();
}

Path sibling_program(std::string_view name) {
    std::wstring self(longest_path, L'\0');
    self.resize(GetModuleFileNameW(nullptr, self.data(), longest_path));
    return Path{self}.parent_path() / to_path(std::string{name} + ".exe");
}

Path home_folder() {
    return known_folder(FOLDERID_Profile);
}

Path documents_folder() {
    return known_folder(FOLDERID_Documents);
}

Path state_folder() {
    return known_folder(FOLDERID_LocalAppData);
}

Path config_folder() {
    return known_folder(FOLDERID_RoamingAppData);
}

Path data_folder() {
    return known_folder(FOLDERID_LocalAppData);
}

std::optional<std::string> registry_text(RegistryHive hive, std::string_view key, std::string_view value) {
    std::wstring text(longest_path, L'\0');
    DWORD size = longest_path * sizeof(wchar_t);
    const auto status =
        RegGetValueW(hive == RegistryHive::user ? HKEY_CURRENT_USER : HKEY_LOCAL_MACHINE, to_path(key).c_str(),
                     to_path(value).c_str(), RRF_RT_REG_SZ, nullptr, text.data(), &size);
    if (status != ERROR_SUCCESS) return std::nullopt;
    return to_text(text.substr(0, text.find(L'\0')));
}

Buffer random_bytes(std::size_t count) {
    Buffer bytes(count);
    if (BCryptGenRandom(nullptr, bytes.data(), static_cast<ULONG>(count), BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
        throw Error{Code::internal, "The system gave no random bytes."};
    }
    return bytes;
}

std::uint64_t available_memory() {
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    return GlobalMemoryStatusEx(&status) ? status.ullAvailPhys : UINT64_MAX;
}

void keep_freed_memory() {}

void return_freed_memory() {
    _heapmin();
}

}  // namespace dh::os
