#pragma once

#include <string>
#include <vector>

namespace dh::source {

struct DroppedConnection {
    std::string id;
    std::string entity;
    std::string output;
    std::string target;
    std::string input;
    std::string_view why;
};

/// An entity whose purpose the runtime does not serve. Its keys are in the map all the same.
struct LeftOutEntity {
    std::string id;
    std::string name;
    std::string class_name;
    std::string_view why;
};

struct LogicReport {
    std::size_t connections = 0;
    std::vector<DroppedConnection> dropped;
    std::vector<LeftOutEntity> left_out;
};

}  // namespace dh::source
