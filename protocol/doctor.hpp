#pragma once

#include "protocol/content.hpp"
#include "protocol/options/settings.hpp"

namespace dh::protocol {

struct Finding {
    std::string subject;
    bool found = false;
    std::string detail;
    std::optional<std::string> advice;
};

constexpr auto fields(Of<Finding> /*tag*/) {
    return std::tuple{Field{&Finding::subject, {"subject"}}, Field{&Finding::found, {"found"}},
                      Field{&Finding::detail, {"detail", "Where it is, or why it was not found."}},
                      Field{&Finding::advice, {"advice", "What to do, if it was not found."}}};
}

struct Diagnosis : Warned {
    std::vector<Finding> findings;
};

constexpr auto fields(Of<Diagnosis> /*tag*/) {
    return std::tuple_cat(std::tuple{Field{&Diagnosis::findings, {"findings"}}}, fields(Of<Warned>{}));
}

struct DoctorOptions : CallerContext {
    std::optional<std::string> programs;
};

constexpr auto fields(Of<DoctorOptions> /*tag*/) {
    return std::tuple_cat(
        std::tuple{Field{&DoctorOptions::programs, {"programs", "As compile.model takes it.", Use::context}}},
        fields(Of<CallerContext>{}));
}

}  // namespace dh::protocol
