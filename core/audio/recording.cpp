#include "core/audio/recording.hpp"

#include <sndfile.h>

#include <algorithm>
#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "core/base/error.hpp"

namespace dh::audio {

namespace {

constexpr sf_count_t max_samples = 256 << 20;

/// The stream of a file that needs no decoding, and its extension. Some games keep an MP3 in a WAV's wrapping.
std::optional<std::pair<Bytes, std::string_view>> compressed_stream(Bytes file) {
    const auto text = chars_of(file);
    if (text.starts_with("OggS")) return {{file, "ogg"}};
    const auto padding = std::min(text.find_first_not_of('\0'), text.size());
    const auto head = file.subspan(padding);
    if (text.starts_with("ID3") || (head.size() > 1 && head[0] == 0xff && head[1] >= 0xe0)) return {{head, "mp3"}};
    const auto data = text.find("data");
    if (text.starts_with("RIFF") && text.size() > 22 && text.substr(20, 2) == std::string_view{"U\0", 2} &&
        data < text.size() - 8)
        return {{file.subspan(data + 8), "mp3"}};
    return std::nullopt;
}

class Decoder {
public:
    Decoder(Bytes file, std::string_view name) : file_(file) {
        // The library keeps why an open failed in one place for all threads.
        static std::mutex opening;
        const std::scoped_lock lock{opening};
        SF_VIRTUAL_IO access{size_of, seek, read, nullptr, tell};
        handle_.reset(sf_open_virtual(&access, SFM_READ, &info_, this));
        if (!handle_)
            throw Error{Code::wrong_format, "{} is no sound that can be read: {}", name, sf_strerror(nullptr)};
        if (info_.frames > max_samples / info_.channels)
            throw Error{Code::limit_exceeded, "{} passes the limit of {} samples.", name, max_samples};
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    [[nodiscard]] const SF_INFO& info() const { return info_; }

    /// A sampler's loop, or else from the first cue on.
    [[nodiscard]] std::optional<Loop> loop() const {
        const auto frames = static_cast<std::uint32_t>(info_.frames);
        std::pair span{frames, frames};
        SF_INSTRUMENT sampler{};
        if (ask(SFC_GET_INSTRUMENT, sampler) && sampler.loop_count > 0) {
            span.first = sampler.loops[0].start;
            if (sampler.loops[0].end > span.first + 1) span.second = std::min(sampler.loops[0].end, frames);
        } else if (const auto cues = std::make_unique<SF_CUES>(); ask(SFC_GET_CUE, *cues) && cues->cue_count > 0) {
            span.first = cues->cue_points[0].sample_offset;
        }
        return span.first < span.second ? std::optional{span} : std::nullopt;
    }

    [[nodiscard]] std::vector<short> samples() const {
        sf_command(handle_.get(), SFC_SET_SCALE_FLOAT_INT_READ, nullptr, SF_TRUE);
        std::vector<short> samples(info_.frames * info_.channels);
        samples.resize(sf_readf_short(handle_.get(), samples.data(), info_.frames) * info_.channels);
        return samples;
    }

private:
    bool ask(int command, auto& answer) const {
        return sf_command(handle_.get(), command, &answer, sizeof(answer)) == SF_TRUE;
    }

    static Decoder& from(void* self) { return *static_cast<Decoder*>(self); }
    static sf_count_t size_of(void* self) { return std::ssize(from(self).file_); }
    static sf_count_t tell(void* self) { return from(self).offset_; }

    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const auto origin = whence == SF_SEEK_SET ? 0 : whence == SF_SEEK_CUR ? tell(self) : size_of(self);
        return from(self).offset_ = std::max<sf_count_t>(origin + offset, 0);
    }

    static sf_count_t read(void* out, sf_count_t wanted, void* self) {
        const auto count = std::min(wanted, size_of(self) - tell(self));
        if (count <= 0) return 0;
        std::memcpy(out, from(self).file_.data() + tell(self), count);
        from(self).offset_ += count;
        return count;
    }

    Bytes file_;
    sf_count_t offset_ = 0;
    SF_INFO info_{};
    std::unique_ptr<SNDFILE, decltype(&sf_close)> handle_{nullptr, sf_close};
};

void append_chunk(Buffer& file, std::string_view name, Bytes content) {
    file.append(name);
    file.put(static_cast<std::uint32_t>(content.size()));
    file.append(content);
}

}  // namespace

RecordingFacts examine(Bytes file, std::string_view name) {
    if (const auto stream = compressed_stream(file)) return {stream->second};
    const Decoder decoder{file, name};
    RecordingFacts facts{"wav"};
    const auto seconds = [&](double frames) { return static_cast<float>(frames / decoder.info().samplerate); };
    if (const auto loop = decoder.loop()) facts.loop = {seconds(loop->first), seconds(loop->second)};
    return facts;
}

Buffer playable(Bytes file, std::string_view name) {
    if (const auto stream = compressed_stream(file)) return Buffer{stream->first};
    const Decoder decoder{file, name};
    return encode_wave(decoder.samples(), decoder.info().channels, decoder.info().samplerate, decoder.loop());
}

Buffer encode_wave(std::span<const std::int16_t> samples, std::uint32_t channels, std::uint32_t rate,
                   std::optional<Loop> loop) {
    constexpr std::uint32_t plain_samples = 1;
    constexpr std::uint32_t middle_c = 60;
    Buffer body{"WAVE"};
    append_chunk(
        body, "fmt ",
        bytes_of(std::array{plain_samples | channels << 16, rate, 2 * channels * rate, 2 * channels | 16 << 16}));
    if (loop)
        append_chunk(body, "smpl",
                     bytes_of(std::array<std::uint32_t, 15>{0, 0, 1'000'000'000 / rate, middle_c, 0, 0, 0, 1, 0, 0, 0,
                                                            loop->first, loop->second - 1}));
    append_chunk(body, "data", bytes_of(samples));
    Buffer wave;
    append_chunk(wave, "RIFF", body);
    return wave;
}

}  // namespace dh::audio
