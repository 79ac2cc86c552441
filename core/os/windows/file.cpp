#include "core/os/file.hpp"

#include <windows.h>

#include <sddl.h>

#include <algorithm>
#include <array>

#include "core/os/native.hpp"
#include "core/os/windows/win32.hpp"

namespace dh::os {

namespace {

constexpr std::size_t largest_transfer = 1U << 30;

/// A protected list that lets in the current user alone, or the folder's own list.
class Security {
public:
    explicit Security(Access access) {
        if (access == Access::everyone) return;
        alignas(TOKEN_USER) std::array<std::uint8_t, sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE> user{};
        HANDLE token = INVALID_HANDLE_VALUE;
        OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token);
        const auto owned_token = adopt(token);
        DWORD size = 0;
        wchar_t* sid = nullptr;
        if (GetTokenInformation(token, TokenUser, user.data(), static_cast<DWORD>(user.size()), &size) &&
            ConvertSidToStringSidW(reinterpret_cast<TOKEN_USER*>(user.data())->User.Sid, &sid)) {
            const auto rule = L"D:P(A;OICI;FA;;;" + std::wstring{sid} + L")";
            LocalFree(sid);
            if (ConvertStringSecurityDescriptorToSecurityDescriptorW(rule.c_str(), SDDL_REVISION_1,
                                                                     &attributes_.lpSecurityDescriptor, nullptr)) {
                return;
            }
        }
        throw Error{Code::output_failed, "Could not make a file private: {}.", native::last_error()};
    }
    Security(const Security&) = delete;
    Security& operator=(const Security&) = delete;
    ~Security() { LocalFree(attributes_.lpSecurityDescriptor); }

    SECURITY_ATTRIBUTES* attributes() { return &attributes_; }

private:
    SECURITY_ATTRIBUTES attributes_{sizeof(SECURITY_ATTRIBUTES), nullptr, FALSE};
};

std::uint64_t combine(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

FileKind kind_of(DWORD attributes) {
    return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileKind::folder : FileKind::file;
}

/// Virus scanners and indexers hold a new file open for a moment.
template <class Attempt>
bool patiently(Attempt attempt) {
    for (DWORD pause_ms = 1;; pause_ms *= 2) {
        if (attempt()) return true;
        const bool in_use = GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
        if (!in_use || pause_ms > 512) return false;
        Sleep(pause_ms);
    }
}

}  // namespace

std::wstring extended(const Path& path) {
    if (path.native().starts_with(LR"(\\?\)")) return path.native();
    std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    if (full.starts_with(LR"(\\.\)")) return full;
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string native::last_error() {
    const DWORD code = GetLastError();
    std::array<wchar_t, 512> message{};
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, nullptr, code, 0, message.data(),
                   static_cast<DWORD>(message.size()), nullptr);
    return std::string{without_suffix(trim(to_text(message.data())), ".")};
}

std::chrono::milliseconds native::age_of(std::int64_t ticks) {
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    return std::chrono::milliseconds{
        (static_cast<std::int64_t>(combine(now.dwHighDateTime, now.dwLowDateTime)) - ticks) / 10'000};
}

bool native::is_same_name(std::string_view one, std::string_view other) {
    return CompareStringOrdinal(to_path(one).c_str(), -1, to_path(other).c_str(), -1, TRUE) == CSTR_EQUAL;
}

Path native::name_on_disk(const Path& path) {
    WIN32_FIND_DATAW found{};
    HANDLE search =
        FindFirstFileExW(extended(path).c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) return path.filename();
    FindClose(search);
    return found.cFileName;
}

bool is_link(const Path& path) {
    const DWORD attributes = GetFileAttributesW(extended(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

bool native::make_folder(const Path& folder, Access access) {
    Security security{access};
    return CreateDirectoryW(extended(folder).c_str(), security.attributes()) != 0 ||
           GetLastError() == ERROR_ALREADY_EXISTS;
}

std::vector<FolderEntry> native::folder_entries(const Path& folder) {
    std::vector<FolderEntry> entries;
    WIN32_FIND_DATAW found{};
    HANDLE search = FindFirstFileExW(extended(folder / "*").c_str(), FindExInfoBasic, &found, FindExSearchNameMatch,
                                     nullptr, FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) return entries;
    do {
        entries.push_back({to_text(found.cFileName), kind_of(found.dwFileAttributes)});
    } while (FindNextFileW(search, &found));
    FindClose(search);
    return entries;
}

Handle::~Handle() {
    if (*this) CloseHandle(win32(*this));
}

Handle InputFile::open() const {
    auto handle = open_file(path_, GENERIC_READ, share_everything, OPEN_EXISTING);
    if (handle) return handle;
    if (last_error_is_missing()) throw Error{Code::file_missing, "There is no file {}.", to_text(path_)};
    native::throw_unreadable(path_);
}

std::size_t InputFile::read_some(std::uint64_t offset, MutableBytes out) const {
    OVERLAPPED position{};
    position.Offset = static_cast<DWORD>(offset);
    position.OffsetHigh = static_cast<DWORD>(offset >> 32);
    DWORD count = 0;
    const auto wanted = static_cast<DWORD>(std::min(out.size(), largest_transfer));
    if (!ReadFile(win32(handle_), out.data(), wanted, &count, &position) && GetLastError() != ERROR_HANDLE_EOF) {
        native::throw_unreadable(path_);
    }
    return count;
}

std::optional<FileStamp> stamp_of(const Handle& handle) {
    if (!handle) return std::nullopt;
    if (GetFileType(win32(handle)) != FILE_TYPE_DISK) return FileStamp{.kind = FileKind::other};
    BY_HANDLE_FILE_INFORMATION file{};
    FILE_BASIC_INFO times{};
    if (!GetFileInformationByHandle(win32(handle), &file) ||
        !GetFileInformationByHandleEx(win32(handle), FileBasicInfo, &times, sizeof(times))) {
        return std::nullopt;
    }
    return FileStamp{kind_of(file.dwFileAttributes), combine(file.nFileSizeHigh, file.nFileSizeLow),
                     times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart,
                     combine(file.nFileIndexHigh, file.nFileIndexLow)};
}

std::optional<FileStamp> stamp_of(const Path& path) {
    return stamp_of(open_file(path, FILE_READ_ATTRIBUTES, share_everything, OPEN_EXISTING));
}

Path real_path(const Path& path) {
    const auto handle = open_file(path, FILE_READ_ATTRIBUTES, share_everything, OPEN_EXISTING);
    std::wstring real(handle ? GetFinalPathNameByHandleW(win32(handle), nullptr, 0, 0) : 0, L'\0');
    if (real.empty()) return path.lexically_normal();
    real.resize(GetFinalPathNameByHandleW(win32(handle), real.data(), static_cast<DWORD>(real.size()), 0));
    return real.starts_with(LR"(\\?\UNC)") ? L"\\" + real.substr(7) : real.substr(4);
}

Handle native::create_file(const Path& path, Access access) {
    Security security{access};
    return open_file(path, GENERIC_WRITE, FILE_SHARE_READ, CREATE_ALWAYS, security.attributes());
}

std::optional<std::size_t> native::write_some(const Handle& file, Bytes bytes) {
    DWORD count = 0;
    if (!WriteFile(win32(file), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) return std::nullopt;
    return count;
}

void rename_file(const Path& from, const Path& to) {
    const auto source = extended(from);
    const auto target = extended(to);
    if (!patiently([&] { return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; })) {
        native::throw_output_failed("write", to);
    }
}

void require_replaceable(const Path& path) {
    if (!patiently([&] { return open_file(path, DELETE, 0, OPEN_EXISTING) || last_error_is_missing(); })) {
        native::throw_output_failed("replace", path);
    }
}

void native::flush(std::span<const Path> files) {
    // Flushing a whole volume takes an administrator.
    for (const auto& path : files) {
        Handle file;
        patiently(
            [&] { return static_cast<bool>(file = open_file(path, GENERIC_WRITE, share_everything, OPEN_EXISTING)); });
        if (!file || !FlushFileBuffers(win32(file))) native::throw_output_failed("flush", path);
    }
}

void touch(const Path& path) {
    FILETIME now{};
    GetSystemTimeAsFileTime(&now);
    if (const auto file = open_file(path, FILE_WRITE_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    OPEN_EXISTING, nullptr))
        SetFileTime(win32(file), nullptr, nullptr, &now);
}

bool remove_file(const Path& path) {
    return DeleteFileW(extended(path).c_str()) != 0;
}

bool remove_empty_folder(const Path& folder) {
    return RemoveDirectoryW(extended(folder).c_str()) != 0;
}

}  // namespace dh::os
