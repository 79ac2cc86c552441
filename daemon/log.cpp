#include "daemon/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include "core/os/file.hpp"

namespace dh::daemon {

namespace {
constexpr std::size_t file_size = 2 << 20;
constexpr std::size_t older_files = 3;
}  // namespace

Log::Log(const Path& file) {
    os::create_folders(file.parent_path(), os::Access::owner_only);
    logger_ = std::make_shared<spdlog::logger>(
        "dhd", std::make_shared<spdlog::sinks::rotating_file_sink_mt>(file.native(), file_size, older_files));
    logger_->set_pattern("%Y-%m-%d %H:%M:%S.%e %l %v");
    logger_->flush_on(spdlog::level::info);
}

void Log::info(std::string_view line) const {
    if (logger_) logger_->info(printable(line));
}

void Log::error(std::string_view line) const {
    if (logger_) logger_->error(printable(line));
}

}  // namespace dh::daemon
