#include "platforms/source/compile/qc/smd.hpp"

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <charconv>

#include "core/os/file.hpp"
#include "platforms/source/compile/qc/script.hpp"

namespace dh::source::compile {

namespace {

constexpr std::size_t max_smd_bones = 4096;
constexpr std::size_t max_smd_keys = 16 << 20;
constexpr int max_smd_links = 256;

class SmdReader {
public:
    SmdReader(const Path& file, float scale)
        : text_(read_text(os::read_file(file), to_text(file.filename()))),
          place_{to_text(file.filename())},
          smd_{place_.file, scale} {}

    Smd read() && {
        if (!next_line() || !equals_ignoring_case(line_.substr(0, 7), "version"))
            throw Error{Code::wrong_format, "{} is no SMD or VTA: it does not start with its version.", smd_.name};
        while (next_line()) {
            const auto block = lower(without_comment());
            if (!is_one_of(block, {"nodes", "skeleton", "triangles", "vertexanimation"}))
                place_.fail("{:.40} is no block of an SMD.", line_);
            const auto read_entry = block == "nodes"       ? &SmdReader::read_node
                                    : block == "skeleton"  ? &SmdReader::read_key
                                    : block == "triangles" ? &SmdReader::read_triangle
                                                           : &SmdReader::read_point;
            while (need_line(), !equals_ignoring_case(without_comment(), "end")) (this->*read_entry)();
        }
        return std::move(smd_);
    }

private:
    bool next_line() {
        for (line_ = {}; line_.empty() || line_.starts_with("//") || line_[0] == '#' || line_[0] == ';';) {
            if (rest_.empty()) return false;
            const std::size_t size =
                std::ranges::find_if(rest_, [](char letter) { return letter == '\n' || letter == '\r'; }) -
                rest_.begin();
            line_ = trim(rest_.substr(0, size));
            rest_.remove_prefix(std::min(size + (rest_.substr(size).starts_with("\r\n") ? 2 : 1), rest_.size()));
            ++place_.line;
        }
        return true;
    }

    [[nodiscard]] std::string_view without_comment() const { return trim(line_.substr(0, line_.find("//"))); }

    void need_line() {
        if (!next_line()) throw Error{Code::file_truncated, "{} ends inside a block.", smd_.name};
    }

    template <class T>
    T number() {
        T value{};
        const auto [end, error] = std::from_chars(line_.data(), line_.data() + line_.size(), value);
        if (error != std::errc{} || std::isnan(value) || std::abs(static_cast<double>(value)) > 1e9)
            place_.fail("a number is missing at \"{:.20}\".", line_);
        line_.remove_prefix(end - line_.data());
        while (!line_.empty() && (line_[0] == ' ' || line_[0] == '\t')) line_.remove_prefix(1);
        return value;
    }

    Vec3 vector() { return {number<float>(), number<float>(), number<float>()}; }

    Vec3 point() { return smd_.scale * vector(); }

    [[nodiscard]] std::int32_t bone_numbered(int id) const {
        const auto found = bones_by_id_.find(id);
        if (found == bones_by_id_.end()) place_.fail("no bone {} comes before it.", id);
        return found->second;
    }

    std::optional<int> time() {
        if (!equals_ignoring_case(line_.substr(0, 4), "time")) return std::nullopt;
        line_ = trim(line_.substr(4));
        return number<int>();
    }

    void read_node() {
        const int id = number<int>();
        const auto end = line_.starts_with('"') ? line_.find('"', 1) : line_.find_first_of(" \t");
        if (end == std::string_view::npos || smd_.bones.size() == max_smd_bones)
            place_.fail("this is no bone, or one over the limit of {}.", max_smd_bones);
        const std::string name{without_prefix(line_.substr(0, end), "\"")};
        line_ = trim(line_.substr(end + 1));
        const int parent = number<int>();
        smd_.bones.push_back({name, parent < 0 ? -1 : bone_numbered(parent)});
        bones_by_id_[id] = static_cast<std::int32_t>(smd_.bones.size() - 1);
        for (auto& frame : smd_.frames) frame.emplace_back();
    }

    /// A bone that a frame leaves out stays as it was.
    void read_key() {
        auto& frames = smd_.frames;
        if (time()) {
            if (frames.size() * (smd_.bones.size() + 1) > max_smd_keys)
                place_.fail("it passes the limit of {} keys.", max_smd_keys);
            frames.push_back(frames.empty() ? std::vector<Transform>(smd_.bones.size()) : frames.back());
            return;
        }
        if (frames.empty()) place_.fail("a pose comes before any time.");
        const auto bone = bone_numbered(number<int>());
        const auto [position, angles] = std::array{point(), vector()};
        frames.back()[bone] = {position, Quat{angles}};
        if (frames.size() > 1) return;
        smd_.bones[bone].position = position;
        smd_.bones[bone].angles = angles;
    }

    studio::BoneWeights read_weights(std::int32_t own_bone) {
        const int count = line_.empty() ? 0 : number<int>();
        if (count > max_smd_links) place_.fail("a vertex passes the limit of {} weights.", max_smd_links);
        boost::container::small_vector<studio::BoneShare, 8> shares;
        while (std::ssize(shares) < count) shares.push_back({bone_numbered(number<int>()), number<float>()});
        return studio::heaviest_bones({shares.data(), shares.size()}, own_bone);
    }

    void read_triangle() {
        auto& lists = smd_.triangles;
        auto list = std::ranges::find_if(lists, [&](const auto& one) { return one.first == line_; });
        if (list == lists.end()) list = lists.emplace(list, line_, std::vector<SmdCorner>{});
        for (int count = 0; count < 3; ++count) {
            need_line();
            const auto bone = bone_numbered(number<int>());
            list->second.push_back({point(),
                                    direction_or(vector(), {0, 0, 1}),
                                    {number<float>(), 1 - number<float>()},
                                    read_weights(bone)});
        }
    }

    void read_point() {
        if (const auto frame = time()) {
            shape_ = &smd_.shapes[*frame];
            return;
        }
        if (shape_ == nullptr) place_.fail("a vertex comes before any time.");
        shape_->push_back({static_cast<std::size_t>(number<int>()), point(), vector()});
    }

    std::string text_;
    std::string_view rest_ = text_;
    std::string_view line_;
    Place place_;
    Smd smd_;
    std::map<int, std::int32_t> bones_by_id_;
    std::vector<SmdPoint>* shape_ = nullptr;
};

}  // namespace

Smd read_smd(const Path& file, float scale) {
    return SmdReader{file, scale}.read();
}

}  // namespace dh::source::compile
