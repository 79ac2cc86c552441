#include "platforms/source/import/sound/sound_library.hpp"

#include "core/archive/content_path.hpp"
#include "core/audio/recording.hpp"
#include "core/base/parallel.hpp"
#include "core/store/safe_name.hpp"
#include "platforms/source/import/sound/sound_values.hpp"
#include "platforms/source/import/stage_versions.hpp"

namespace dh::source {

namespace {

constexpr std::uint64_t max_sound_file_size = 256 << 20;

/// Without the marks in front of it that tell the game's mixer how to play it.
std::string plain_sound_name(std::string_view reference) {
    const auto name = trim(reference);
    return lower(name.substr(std::min(name.find_first_not_of("*#@><^()}$?&~+%` "), name.size())));
}

Buffer read_sound(const archive::StoredFile& file, const std::stop_token& stop) {
    if (file.size() > max_sound_file_size)
        throw Error{Code::limit_exceeded, "{} is larger than the limit of {} MB.", file.name(),
                    max_sound_file_size >> 20};
    return file.head(file.size(), stop);
}

struct ExaminedRecording {
    scene::Asset asset;
    std::optional<logic::Span> loop;
};

ExaminedRecording examine_recording(const std::string& path, const archive::FileStack& files,
                                    const std::stop_token& stop) {
    const auto found = files.find("sound/" + path);
    if (!found) throw Error{Code::file_missing, "The sound {} is in none of the places searched.", path};
    const auto bytes = read_sound(found->file, stop);
    const auto facts = audio::examine(bytes, path);
    const auto& layer = files.layers()[found->layer];
    const auto ending = fmt::format(".{}", facts.extension);
    return {
        {.owner = layer.owner,
         .path =
             store::safe_path(fmt::format("{}sounds/{}{}", layer.asset_prefix, without_suffix(path, ending), ending)),
         .key = Hasher{}.add("sound").add(stage_version::sounds).add_bytes(bytes).finish(),
         .produce = [file = found->file, path](
                        const std::stop_token& its_stop) { return audio::playable(read_sound(file, its_stop), path); }},
        facts.loop ? std::optional<logic::Span>{{facts.loop->first, facts.loop->second}} : std::nullopt};
}

}  // namespace

SoundLibrary::SoundLibrary(const archive::FileStack& files, const std::string& map, scene::Scene& scene,
                           Progress& progress)
    : files_(files),
      scene_(scene),
      progress_(progress),
      scripts_(files, progress, "scripts/game_sounds_manifest.txt", fmt::format("maps/{}_level_sounds.txt", map),
               ScriptIndex::Winner::first) {}

bool SoundLibrary::names_file(std::string_view reference) {
    const auto name = plain_sound_name(reference);
    return name.ends_with(".wav") || name.ends_with(".mp3") || name.ends_with(".ogg");
}

void SoundLibrary::add_recording(logic::Sound& sound, std::string_view wave) {
    const auto path = archive::content_path(plain_sound_name(wave));
    if (!path) {
        progress_.warnings().add("badPath", wave, "The sound \"{}\" has no name inside the game's files.", wave);
    } else if (files_.holds("sound/" + *path)) {
        sound.recordings.push_back({*path});
    } else {
        progress_.warnings().add("missingSound", *path, "The sound {} is in none of the places searched.", *path);
    }
}

logic::SoundName SoundLibrary::add(std::string_view reference) {
    const auto plain = plain_sound_name(reference);
    if (plain.empty() || plain == "0") return {};
    auto name = valid_utf8(archive::content_path(plain).value_or(plain));
    const auto [entry, is_new] = scene_.audio.sounds.try_emplace(name, logic::Sound{.range = range_of({})});
    if (!is_new) return name;
    auto& sound = entry->second;
    if (names_file(plain)) {
        add_recording(sound, plain);
    } else if (const auto* script = scripts_.find(plain)) {
        sound = {.volume = volume_of(*script), .pitch = pitch_of(*script), .range = range_of(*script)};
        for (const auto& wave : waves_of(*script)) add_recording(sound, wave);
    } else {
        progress_.warnings().add("missingSound", plain, "No sound script in the places searched has {}.", plain);
    }
    return name;
}

logic::SoundName SoundLibrary::add_usual(const std::string& entry) {
    return scripts_.find(lower(entry)) == nullptr ? "" : add(entry);
}

void SoundLibrary::finish() {
    std::map<std::string, std::optional<ExaminedRecording>> by_path;
    std::vector<decltype(by_path)::iterator> entries;
    for (const auto& [name, sound] : scene_.audio.sounds) {
        for (const auto& recording : sound.recordings) {
            if (const auto [entry, is_new] = by_path.try_emplace(recording.file); is_new) entries.push_back(entry);
        }
    }
    progress_.expect_items(entries.size());
    parallel_for(entries.size(), [&](std::size_t index) {
        const auto& path = entries[index]->first;
        progress_.warnings().attempt("soundUnreadable", path, [&] {
            entries[index]->second = examine_recording(path, files_, progress_.stop());
        });
        progress_.item_done(path);
    });
    for (auto& [name, sound] : scene_.audio.sounds) {
        for (const auto& recording : std::exchange(sound.recordings, {})) {
            const auto& examined = by_path[recording.file];
            if (!examined) continue;
            sound.recordings.push_back({recording.file, examined->loop});
            scene_.recordings.try_emplace(recording.file, examined->asset);
        }
    }
}

}  // namespace dh::source
