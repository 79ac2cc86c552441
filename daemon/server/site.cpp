#include "daemon/server/site.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/store/safe_name.hpp"

namespace dh::embedded {
std::string_view studio_html();
std::string_view studio_css();
std::string_view studio_js();
}  // namespace dh::embedded

namespace dh::daemon {

std::optional<Page> page_at(std::string_view target) {
    if (target == "/") return Page{"text/html; charset=utf-8", embedded::studio_html()};
    if (target == "/studio.css") return Page{"text/css; charset=utf-8", embedded::studio_css()};
    if (target == "/studio.js") return Page{"text/javascript; charset=utf-8", embedded::studio_js()};
    return std::nullopt;
}

std::string reply_head(unsigned status, std::string_view type, std::uint64_t size, std::optional<int> page_port) {
    const auto allowed =
        page_port ? fmt::format(
                        "script-src 'self'; style-src 'self'; img-src blob: data:; connect-src 'self' blob: "
                        "ws://127.0.0.1:{0} "
                        "ws://localhost:{0}; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
                        *page_port)
                  : "sandbox";
    return fmt::format(
        "HTTP/1.1 {} {}\r\n{}Content-Type: {}\r\nContent-Length: {}\r\n"
        "Content-Security-Policy: default-src 'none'; frame-ancestors 'none'; {}\r\n"
        "X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\nCross-Origin-Opener-Policy: "
        "same-origin\r\n"
        "Referrer-Policy: no-referrer\r\nCache-Control: no-store\r\n{}\r\n",
        status, status == 200 ? "OK" : "Refused", status == 401 ? "WWW-Authenticate: Bearer\r\n" : "", type, size,
        allowed, status == 200 ? "" : "Connection: close\r\n");
}

Path prepare_upload(const protocol::Home& home, std::string_view name) {
    constexpr std::size_t kept_drops = 20;
    const auto parts = split(name, "/");
    if (parts.size() != 2) throw Error{Code::invalid_params, "An upload is named <drop>/<file>."};
    const auto drops = home.studio_folder() / "dropped";
    const auto folder = drops / to_path(store::safe_name(parts[0]));
    if (!os::is_folder(folder)) {
        const auto earlier = os::list_folder(drops);
        for (std::size_t oldest = 0; oldest + kept_drops <= earlier.size(); ++oldest)
            os::remove_folder(drops / to_path(earlier[oldest].name));
    }
    os::create_folders(folder, os::Access::owner_only);
    os::StagedFile::remove_abandoned(folder);
    return folder / to_path(store::safe_name(parts[1]));
}

}  // namespace dh::daemon
