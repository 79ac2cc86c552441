# Fails on an include that runs against the layers of docs/architecture.md.

function top(path, depth,    parts) {
    split(path, parts, "/")
    return depth == 1 ? parts[1] : parts[1] "/" parts[2]
}

function is_allowed(from, to) {
    if (top(from, 1) == "tests" || top(from, 2) == top(to, 2)) return 1
    if (top(from, 1) == "core") return top(to, 1) == "core"
    if (top(from, 1) == "daemon") return to !~ /^(clients|tests)\//
    if (top(from, 1) == "platforms") {
        return to ~ /^(core|protocol\/options)\// || (top(from, 2) " " top(to, 2)) in platform_edges
    }
    # Clients and the protocol get no conversion code.
    return to ~ /^(protocol|core\/base|core\/os)\//
}

function complain(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message
    failed = 1
}

BEGIN {
    platform_edges["platforms/digitalheaven platforms/gltf"]
}

/^#include "/ {
    split($0, quoted, "\"")
    if (!is_allowed(FILENAME, quoted[2])) complain("may not include " quoted[2])
}

/^#include <((windows|shlobj|unistd|fcntl|dirent|dlfcn|poll|pwd|signal|spawn)\.h|(sys|systemd|netinet)\/)/ && FILENAME !~ /^core\/os\// {
    complain("system headers belong in core/os")
}

/^#include <boost\/(asio|beast)/ && !/base64/ && FILENAME !~ /^(daemon\/server|clients)\// {
    complain("the network belongs in daemon/server and the clients")
}

END { exit failed }
