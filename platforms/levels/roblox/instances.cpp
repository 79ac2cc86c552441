#include "platforms/levels/roblox/instances.hpp"

#include <pugixml.hpp>

#include "core/archive/decompress.hpp"
#include "core/base/base64.hpp"
#include "core/level/scanner.hpp"

namespace dh::levels::roblox {

namespace {

bool is_needed(std::string_view property) {
    return is_one_of(property, {"cframe", "size", "shape", "transparency", "cancollide", "material", "brickcolor",
                                "color3uint8", "meshtype", "scale", "offset", "smoothgrid", "materialcolors"});
}

float number_in(const pugi::xml_node& node) {
    level::without_decimal_commas(node.child_value(), "The place");
    return node.text().as_float();
}

void read_property(Instance& instance, const pugi::xml_node& property) {
    const auto name = lower(property.attribute("name").value());
    if (!is_needed(name)) return;
    const std::string_view text = property.child_value();
    if (std::string_view{property.name()} == "BinaryString") {
        std::string letters{text};
        std::erase_if(letters, [](char letter) { return letter <= ' '; });
        instance.bytes[name] = chars_of(from_base64(letters));
    } else if (name == "color3uint8") {
        instance.numbers[name] = {static_cast<float>(property.text().as_uint() & 0xffffff)};
    } else if (!text.empty()) {
        instance.numbers[name] = {text == "true" ? 1 : number_in(property)};
    } else {
        for (const auto& part : property.children()) instance.numbers[name].push_back(number_in(part));
    }
}

std::vector<Instance> read_xml(Buffer text, const std::string& name) {
    pugi::xml_document document;
    if (const auto result = document.load_buffer_inplace(text.data(), text.size()); !result)
        throw Error{Code::file_damaged, "{} is damaged at byte {}: {}.", name, result.offset, result.description()};
    std::vector<Instance> instances;
    std::vector nodes{document.child("roblox")};
    for (std::size_t next = 0; next < nodes.size(); ++next) {
        for (const auto& item : pugi::xml_node{nodes[next]}.children("Item")) {
            auto& instance = instances.emplace_back(
                Instance{item.attribute("class").value(), next == 0 ? std::nullopt : std::optional{next - 1}});
            for (const auto& property : item.child("Properties").children()) read_property(instance, property);
            nodes.push_back(item);
        }
    }
    return instances;
}

/// A chunk holds one property of every instance of a class, with the bytes of their values interleaved.
class BinaryReader {
public:
    std::vector<Instance> read(const archive::Blob& file, const std::stop_token& stop) && {
        const auto bytes = file.read_all();
        ByteReader reader{bytes, file.name()};
        for (reader.seek(32);;) {
            const auto kind = chars_of(reader.take(4));
            const auto [packed, size, reserved] = reader.read<std::array<std::uint32_t, 3>>();
            const auto stored = reader.take(packed == 0 ? size : packed);
            if (kind.starts_with("END")) return std::move(instances_);
            const auto data = packed == 0 ? Buffer{stored} : unpack({Buffer{stored}, file.name()}, size, stop);
            chunk_ = {data, file.name()};
            if (kind == "INST") read_class();
            if (kind == "PROP") read_values();
            if (kind == "PRNT") read_parents();
        }
    }

private:
    static Buffer unpack(const archive::Blob& stored, std::uint32_t size, const std::stop_token& stop) {
        const auto bytes = stored.read_all();
        if (chars_of(bytes).starts_with("\x28\xb5\x2f\xfd")) return archive::decode_zstd(stored, size, stop);
        return archive::decode_lz4(bytes, size, stored.name());
    }

    std::string_view text() { return chars_of(chunk_.take(chunk_.read<std::uint32_t>())); }

    std::vector<std::uint32_t> words(std::size_t count) {
        const auto bytes = chunk_.take(4 * count);
        std::vector<std::uint32_t> values(count);
        for (std::size_t at = 0; at < bytes.size(); ++at) values[at % count] = values[at % count] << 8 | bytes[at];
        return values;
    }

    /// Each is the step from the one before, with its sign in its lowest bit.
    std::vector<std::uint32_t> referents(std::size_t count) {
        auto values = words(count);
        for (std::uint32_t sum = 0; auto& value : values) value = sum += (value >> 1) ^ (0 - (value & 1));
        return values;
    }

    void read_class() {
        auto& members = classes_[chunk_.read<std::uint32_t>()];
        const std::string kind{text()};
        for (const auto referent : referents(chunk_.skip(1).read<std::uint32_t>())) {
            members.push_back(by_referent_[referent] = instances_.size());
            instances_.push_back({kind});
        }
    }

    void read_parents() {
        const auto children = referents(chunk_.skip(1).read<std::uint32_t>());
        const auto parents = referents(children.size());
        for (std::size_t at = 0; at < children.size(); ++at) {
            if (by_referent_.contains(children[at]) && by_referent_.contains(parents[at]))
                instances_[by_referent_[children[at]]].parent = by_referent_[parents[at]];
        }
    }

    /// A code stands for a turn that keeps to the axes.
    std::vector<float> matrix() {
        const int code = chunk_.read<std::uint8_t>();
        if (code == 0) return chunk_.read_array<float>(9);
        const auto axis = [](int number) {
            Vec3 way{0};
            way[number % 3] = number < 3 ? 1 : -1;
            return way;
        };
        const auto x = axis((code - 1) / 6);
        const auto y = axis((code - 1) % 6);
        const auto z = glm::cross(x, y);
        return {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z};
    }

    void read_values() {
        enum Type : std::uint8_t {
            string = 1,
            boolean = 2,
            real = 4,
            brick = 0xb,
            vector = 0xe,
            frame = 0x10,
            token = 0x12,
            color = 0x1a
        };
        const auto& members = classes_[chunk_.read<std::uint32_t>()];
        const auto name = lower(text());
        if (!is_needed(name) || chunk_.remaining() == 0) return;
        const auto type = chunk_.read<std::uint8_t>();
        const auto count = members.size();
        const auto own = [&](std::size_t at) -> auto& { return instances_[members[at]].numbers[name]; };
        const auto bytes = chunk_.take(type == color ? 3 * count : type == boolean ? count : 0);
        for (std::size_t at = 0; at < count; ++at) {
            if (type == string) instances_[members[at]].bytes[name] = text();
            if (type == frame) own(at) = matrix();
            if (type == boolean) own(at) = {static_cast<float>(bytes[at])};
            if (type == color)
                own(at) = {static_cast<float>(bytes[at] << 16 | bytes[count + at] << 8 | bytes[2 * count + at])};
        }
        const bool is_whole = type == brick || type == token;
        const int columns = type == vector || type == frame ? 3 : static_cast<int>(is_whole || type == real);
        for (int column = 0; column < columns; ++column) {
            for (std::size_t at = 0; const auto word : words(count)) {
                auto& numbers = own(at++);
                numbers.insert(numbers.begin() + column,
                               is_whole ? static_cast<float>(word) : std::bit_cast<float>(std::rotr(word, 1)));
            }
        }
    }

    ByteReader chunk_{{}, ""};
    std::vector<Instance> instances_;
    std::map<std::uint32_t, std::vector<std::size_t>> classes_;
    std::map<std::uint32_t, std::size_t> by_referent_;
};

}  // namespace

std::vector<Instance> read_instances(const archive::Blob& file, const std::stop_token& stop) {
    return chars_of(file.head(8)) == "<roblox!" ? BinaryReader{}.read(file, stop)
                                                : read_xml(file.read_all(), file.name());
}

}  // namespace dh::levels::roblox
