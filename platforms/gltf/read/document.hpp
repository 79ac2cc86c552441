#pragma once

#include "core/avatar/reading.hpp"
#include "core/base/json.hpp"

namespace dh::gltf {

using avatar::vector_in;

/// A GLB or a glTF that is being read. Every index and range is checked as it is used.
class Document {
public:
    Document(const archive::Blob& file, const avatar::FindFile& beside);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] const Json& list(const char* key) const { return member(json_, key); }
    /// The number that `index` holds, which must be within the list.
    [[nodiscard]] std::size_t checked(const char* key, const Json& index) const;
    [[nodiscard]] const Json& item(const char* key, const Json& index) const { return list(key)[checked(key, index)]; }

    /// A count, an offset or a constant. The library's own conversion is undefined for a number that does not fit.
    [[nodiscard]] std::uint32_t whole(const Json& owner, const char* key,
                                      std::optional<std::uint32_t> usual = {}) const;

    /// `width` numbers for each element, with zeros for any that it lacks.
    [[nodiscard]] std::vector<float> numbers(const Json& accessor, std::size_t width) const;
    [[nodiscard]] std::vector<std::uint32_t> whole_numbers(const Json& accessor, std::size_t width) const;
    /// Nothing if it lies in a file that is not there.
    [[nodiscard]] std::optional<archive::Blob> image(const Json& index) const;

    [[noreturn]] void fail(std::string_view fault) const;

private:
    [[nodiscard]] std::optional<archive::Blob> find(const std::string& uri) const;
    [[nodiscard]] Bytes range_of(const Json& view) const;
    void decode_views();
    template <class T>
    [[nodiscard]] std::vector<T> elements(const Json& index, std::size_t width) const;
    template <class T>
    void copy(const Json& place, const Json& accessor, std::size_t width, std::span<T> out) const;

    std::string name_;
    const avatar::FindFile& beside_;
    Json json_;
    std::vector<Buffer> buffers_;
    std::map<const Json*, Buffer> decoded_views_;
};

[[nodiscard]] inline const Json& extension(const Json& owner, std::string_view name) {
    return member(member(owner, "extensions"), name);
}

}  // namespace dh::gltf
