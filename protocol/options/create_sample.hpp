#pragma once

#include "protocol/options/settings.hpp"

namespace dh::protocol {

struct CreateSampleOptions : CallerContext {
    std::string out = "demo";
};

constexpr auto fields(Of<CreateSampleOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&CreateSampleOptions::out,
                         {.name = "out", .help = "The folder to put the sample game in.", .placeholder = "dir"}}},
        fields(Of<CallerContext>{}));
}

}  // namespace dh::protocol
