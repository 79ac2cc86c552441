#include "protocol/parameter.hpp"

#include <charconv>

#include "core/os/process.hpp"
#include "protocol/json.hpp"
#include "protocol/options/settings.hpp"

namespace dh::protocol {

Json Parameter::parse(std::string_view text, std::string_view label) const {
    if (valid_utf8(text) != text) throw Error{Code::invalid_params, "{} is not UTF-8: {}.", label, text};
    Json value = text;
    const auto type = schema.value("type", "");
    if (type == "integer" || type == "number") {
        std::string digits{text};
        if (type == "integer" && text.size() > 4 && text[text.size() - 4] == ',') std::erase(digits, ',');
        double number = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        if (error == std::errc{} && end == digits.data() + digits.size() && std::isfinite(number)) value = number;
    }
    if (type == "boolean" && is_one_of(lower(text), {"on", "true", "off", "false"}))
        value = is_one_of(lower(text), {"on", "true"});
    if (const auto equals = text.rfind('='); type == "object" && equals != std::string_view::npos)
        value = Json::object({{text.substr(0, equals), text.substr(equals + 1)}});
    check(type == "array" ? Json::array({value}) : value, label);
    return value;
}

std::string flag_of(std::string_view name) {
    std::string flag = "--";
    for (const char letter : name) {
        if (letter != lower(letter)) flag += '-';
        flag += lower(letter);
    }
    return flag;
}

Json settings_from_environment() {
    auto settings = Json::object();
    for (const auto& setting : parameters_of<Settings>()) {
        if (setting.info.variable.empty()) continue;
        if (const auto text = os::environment_variable(setting.info.variable)) {
            settings[setting.info.name] = setting.parse(*text, setting.info.variable);
        }
    }
    return settings;
}

}  // namespace dh::protocol
