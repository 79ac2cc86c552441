#include "core/audio/recording.hpp"
#include "tests/support/stage.hpp"

namespace dh::play {
namespace {

using namespace test;
using logic::Input;
using logic::Output;

struct SoundStage : Stage {
    SoundStage() {
        const std::vector<std::int16_t> samples(1000);
        for (const auto* name : {"hum", "drip1", "drip2", "wind", "unused"})
            game[fmt::format("sound/{}.wav", name)] = chars_of(audio::encode_wave(
                samples, 1, 1000, name[0] == 'h' ? std::optional{audio::Loop{250, 1000}} : std::nullopt));
        game["scripts/game_sounds_manifest.txt"] =
            "m { precache_file scripts/absent.txt precache_file Scripts\\Sounds.txt }";
        game["scripts/sounds.txt"] =
            R"(Cave.Drip { volume "0.5, 0.7" pitch PITCH_HIGH soundlevel SNDLVL_80dB rndwave { wave ")drip1.wav" wave *DRIP2.WAV } })";
        game["scripts/soundscapes_manifest.txt"] = "m { file scripts/scapes.txt }";
        game["scripts/scapes.txt"] = R"(
            cave { dsp 7 playlooping { wave hum.wav volume 0.8 }
                   playsoundscape { name Drips volume 0.5 position 1 } playsoundscape { name loop } }
            drips { dsp 3 playrandom { time "2,2" position 1 attenuation 1 rndwave { wave drip1.wav wave drip2.wav } } }
            loop { playsoundscape { name loop } }
            hall { playlooping { wave hum.wav volume 0.8 } playlooping { wave wind.wav volume 1 } playlooping { wave unused.wav } })";
    }
};

TEST_CASE_FIXTURE(SoundStage, "emitters play files and scripts, and only what is named is copied") {
    game["sound/broken.wav"] = "no sound";
    start(R"({ classname ambient_generic targetname hum message "#Hum.WAV" health 5 radius 1000 }
             { classname ambient_generic targetname drip message cave.drip spawnflags 48 }
             { classname ambient_generic targetname gone message gone.wav spawnflags 48 }
             { classname ambient_generic message broken.wav spawnflags 48 })");
    for (const auto* name : {"hum", "drip", "drip", "gone"}) send(name, Input::play);
    send("hum", Input::set_pitch, 2.0F);
    send("hum", Input::fade_out, 3.0F);
    CHECK(sounds() == Strings{"play hum.wav", "play cave.drip", "stop cave.drip", "play cave.drip", "play gone.wav",
                              "change hum.wav", "stop hum.wav"});
    const auto& played = world->journal.sounds;
    CHECK((played[0].loops && played[0].volume == 0.5F && played[0].range == doctest::Approx(25.4)));
    CHECK(played[0].recording->file == "com.example.game:sounds/hum.wav");
    CHECK(played[0].recording->loop == logic::Span{0.25F, 1});
    CHECK((!played[1].loops && played[1].volume >= 0.5F && played[1].volume <= 0.7F &&
           played[1].pitch == doctest::Approx(1.2)));
    CHECK(played[1].range == doctest::Approx(91.44));
    CHECK(played.back().fade == 3);
    CHECK(scene.recordings.size() == 3);
    CHECK(warned("missingSound") == Strings{"gone.wav"});
    CHECK(warned("soundUnreadable") == Strings{"broken.wav"});
}

TEST_CASE_FIXTURE(SoundStage, "a script takes what it lacks from its #base, even from one that leads back") {
    game["scripts/sounds.txt"] = R"(#base More\Base.txt Cave.Drip { wave drip1.wav })";
    game["scripts/more/base.txt"] =
        "#include ../sounds.txt #base gone.txt cave.drip { wave drip2.wav } Cave.Wind { wave wind.wav }";
    start(R"({ classname ambient_generic targetname a message cave.drip spawnflags 48 }
             { classname ambient_generic targetname a message cave.wind spawnflags 48 })");
    send("a", Input::play);
    const auto& played = world->journal.sounds;
    REQUIRE(played.size() == 2);
    CHECK(played[0].recording->file == "com.example.game:sounds/drip1.wav");
    CHECK(played[1].recording->file == "com.example.game:sounds/wind.wav");
    CHECK(warned("scriptUnreadable") == Strings{"scripts/more/gone.txt"});
    CHECK(warned("badValue").empty());
}

TEST_CASE_FIXTURE(SoundStage, "a nested soundscape is laid out flat, with its volume and its position") {
    start(
        R"({ classname env_soundscape soundscape Cave radius -1 origin "0 0 64" position2 pool } { classname info_target targetname pool origin "100 0 0" })");
    const auto& cave = world->level().audio.ambiences.at("cave");
    CHECK(cave.dsp == 7);
    REQUIRE(cave.layers.size() == 2);
    CHECK(cave.layers[1].volume == logic::Span{0.5F});
    wait(6);
    REQUIRE(world->journal.sounds.size() == 4);
    CHECK(is_near(must(world->journal.sounds[3].position), Vec3{2.54F, 0, 0}));
    CHECK(world->journal.sounds[3].tick - world->journal.sounds[2].tick == 200);
}

TEST_CASE_FIXTURE(SoundStage, "the nearest soundscape in sight is heard until another is, and a trigger overrides it") {
    import();
    game[fmt::format("scripts/soundscapes_{}.txt", scene.name)] = "cave { playlooping { wave hum.wav volume 0.8 } }";
    map.add_brush({{90, -100, 0}, {100, 100, 128}});
    start(R"({ classname env_soundscape targetname cave soundscape cave radius 200 origin "-50 0 64" }
             { classname env_soundscape targetname hall soundscape hall radius 200 origin "110 0 64" }
             { classname env_soundscape_proxy MainSoundscapeName cave radius 100 origin "1000 0 64" }
             { classname env_soundscape_triggerable targetname forced soundscape absent }
             { classname trigger_soundscape lower "0 -50 0" upper "8 -40 8" soundscape forced })");
    Strings heard;
    for (const auto place : {Vec3{70, 0, 0}, {150, 0, 0}, {600, 0, 0}, {990, 0, 0}, {0, -45, 0}, {0, 50, 0}}) {
        move_to(place);
        heard.push_back(world->ambience.name());
    }
    CHECK(heard == Strings{"cave", "hall", "hall", "cave", "absent", "cave"});
    CHECK(sounds() == Strings{"play hum.wav", "play wind.wav", "stop wind.wav", "stop hum.wav", "play hum.wav"});
    CHECK(times_of("cave", Output::on_play).size() == 3);
    CHECK(warned("missingSoundscape") == Strings{"absent"});
}

TEST_CASE("an MP3 is kept as it is, whatever it is called or wrapped in") {
    const std::string frames = "\xff\xfb\x90\x64 and so on";
    const auto wrapped = std::string{"RIFF....WAVEfmt \x10\0\0\0U\0", 22} + "..............data...." + frames;
    for (const auto& file : {frames, wrapped}) {
        CHECK(audio::examine(bytes_of(file), "a.wav").extension == "mp3");
        CHECK(chars_of(audio::playable(bytes_of(file), "a.wav")) == frames);
    }
}

}  // namespace
}  // namespace dh::play
