# Run by dh_embed.
file(READ ${file} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${source} "#include <string_view>
namespace dh::embedded {
std::string_view ${function}() {
    static const unsigned char bytes[]{${bytes}};
    return {reinterpret_cast<const char*>(bytes), sizeof bytes};
}
}
")
