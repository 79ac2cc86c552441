#pragma once

#include "core/geometry/math.hpp"
#include "core/logic/signals.hpp"

/// What an object can do. Meters, degrees and seconds; directions are in the object's own frame.
namespace dh::logic {

/// Another object's id, or empty.
using Ref = std::string;
/// The name of one of the level's sounds, or empty.
using SoundName = std::string;

/// The way from closed, at position 0, to open, at 1.
struct Travel {
    /// What it slides along, or else turns about.
    Vec3 axis{0, 1, 0};
    float distance = 0;
    float angle = 0;
    /// What it turns about while it slides.
    std::optional<Vec3> turn_axis;
    /// Meters a second, or degrees if it only turns.
    float speed = 1;
    /// The position in which the map file has it.
    float placed_at = 0;
    /// Below 0 is open the other way.
    float starts_at = 0;
};

enum class Handling : std::uint8_t { none, opens, toggles };

struct Mover : Travel {
    bool locked = false;
    /// What the player's use does.
    Handling use = Handling::none;
    /// What the player's touch does.
    Handling touch = Handling::none;
    /// A use may turn it round on its way.
    bool interruptible = false;
    /// It closes by itself after being open for this long.
    std::optional<float> returns_after;
    /// For a user on this side of its hinge it opens the other way.
    std::optional<Vec3> front;
    /// It turns back when the player blocks it, and otherwise waits.
    bool yields = false;
    /// To a player who blocks it.
    float damage = 0;
    /// It takes this one's uses.
    Ref leader;
    /// They open and close with it.
    std::vector<Ref> followers;
    /// They take its uses and touches as well.
    std::vector<Ref> chained;
    SoundName opening_sound;
    SoundName closing_sound;
    SoundName opened_sound;
    SoundName closed_sound;
    SoundName locked_sound;
    SoundName unlocked_sound;
};

struct Spinner {
    Vec3 axis{0, 1, 0};
    /// Degrees a second at full throttle.
    float rate = 0;
    /// Degrees a second, each second. 0 is at once.
    float acceleration = 0;
    float deceleration = 0;
    /// It starts by itself after this long.
    std::optional<float> starts_after;
    /// A second, to a player who touches it at full speed.
    float damage = 0;
    SoundName moving_sound;
};

enum class Turning : std::uint8_t { never, level, freely };

enum class Pace : std::uint8_t { own, set, adopted };

struct PathMover {
    Ref waypoint;
    /// From the path to the object, in its parent's frame.
    Vec3 offset{0};
    /// At full throttle.
    float speed = 1;
    float start_speed = 0;
    /// For an eased throttle. 0 is at once.
    float acceleration = 0;
    float deceleration = 0;
    /// How its +X follows the path.
    Turning turns = Turning::never;
    /// It faces the point that is this far along the path.
    float look_ahead = 0;
    /// What a waypoint's speed does to its own: nothing, set it, or become its full throttle too.
    Pace pace = Pace::own;
    /// Between two waypoints its speed goes from the one's to the other's.
    bool blends_speed = false;
    /// To a player who blocks it.
    float damage = 0;
    SoundName moving_sound;
    SoundName start_sound;
    SoundName stop_sound;
};

struct Waypoint {
    Ref next;
    Ref previous;
    Ref alternate;
    /// The alternate takes the place of the previous one, and not of the next.
    bool alternate_is_behind = false;
    bool uses_alternate = false;
    bool enabled = true;
    /// 0 changes none.
    float speed = 0;
    /// What arrives waits for this long.
    float wait = 0;
    /// What arrives stays until it is started again.
    bool stops = false;
    /// It is reached in no time.
    bool teleports = false;
    /// From here on, waypoints set the speed of what passes.
    bool takes_control = false;
};

struct Button : Travel {
    bool locked = false;
    bool by_use = true;
    bool by_touch = false;
    bool by_damage = false;
    /// A second press brings it out.
    bool toggles = false;
    /// It comes out by itself after this long.
    std::optional<float> returns_after;
    SoundName pressed_sound;
    SoundName locked_sound;
    SoundName unlocked_sound;
};

/// A wheel or a lever that turns for as long as it is used.
struct Dial : Travel {
    bool locked = false;
    bool by_use = true;
    /// At which it goes back to 0 when let go. 0 stays.
    float return_speed = 0;
    SoundName moving_sound;
};

enum class Touchers : std::uint8_t { players, props, everything, nothing };

/// It senses what is in the object's trigger colliders.
struct Trigger {
    bool enabled = true;
    Touchers touched_by = Touchers::players;
    Ref filter;
    /// It gives onTrigger while it is touched, this far apart.
    std::optional<float> interval;
    /// The first onTrigger is its last.
    bool once = false;
    /// For onTrigger the player must also face this object.
    Ref look_at;
    /// The cosine of the angle that still counts as facing it.
    float look_cosine = 0;
    float look_seconds = 0;
    /// After this long without a look it gives onTimeout. 0 is never.
    float look_timeout = 0;
    /// The way that the player moves counts as the way that they face.
    bool looks_by_motion = false;
};

enum class FilterTest : std::uint8_t { name, player, team, objects, all, any };

struct Filter {
    FilterTest test = FilterTest::player;
    bool negated = false;
    /// It may end in a star.
    std::string name;
    int team = 0;
    /// Those that pass, or the filters that all or any ask.
    std::vector<Ref> objects;
};

/// Beside a trigger, it moves what touches that.
struct Teleport {
    /// Empty is the object itself.
    Ref destination;
    /// Empty is the activator.
    Ref subject;
    /// The subject arrives as far from the destination as it was from this.
    Ref landmark;
    /// From the destination, in the map's frame.
    Vec3 offset{0};
    /// In place of a destination: where the subject started.
    bool to_start = false;
    bool keeps_facing = false;
    bool keeps_velocity = true;
};

struct Push {
    Vec3 velocity{0};
    /// It adds its velocity once, and is gone.
    bool once = false;
};

struct Damage {
    /// Dealt twice a second. Below 0 it heals.
    float per_second = 0;
    /// It doubles with each blow up to this, and forgets after three seconds.
    std::optional<float> doubles_up_to;
};

/// It makes copies of objects, which are wired to one another as those are.
struct Spawner {
    std::vector<Ref> objects;
    /// A copy stands to the spawner as its original does to this. Empty is the spawner.
    Ref origin;
    /// What a copy sends reaches the copies of other rounds too.
    bool shares_names = false;
};

struct MapStart {
    float delay = 0;
    /// Then the object is gone.
    bool once = false;
};

struct Relay {
    bool enabled = true;
    /// Then the object is gone.
    bool once = false;
    /// It may be triggered again before its longest delay is over.
    bool retriggers = false;
};

struct Timer {
    bool enabled = true;
    float interval = 1;
    /// Each interval is drawn from between the next two.
    bool random = false;
    float shortest = 0;
    float longest = 0;
    /// It gives onTimerLow and onTimerHigh by turns.
    bool alternates = false;
};

struct Counter {
    bool enabled = true;
    float value = 0;
    /// With both at 0 it has no limits.
    float min = 0;
    float max = 0;
    float compare_to = 0;
};

/// It gives one of its numbered outputs, by chance or by a value.
struct Random {
    /// The value that leads to each. An empty one matches nothing.
    std::vector<std::string> cases;
};

struct Branch {
    bool value = false;
};

struct Emitter {
    SoundName sound;
    /// These three take the place of the sound's own. A range of 0 is everywhere.
    std::optional<float> volume;
    std::optional<float> pitch;
    std::optional<float> range;
    /// It is on from play to stop. Otherwise each play starts it afresh.
    bool holds = false;
    bool starts_on = false;
    /// It sounds from there.
    Ref source;
    float fade_in = 0;
    float fade_out = 0;
};

/// The nearest that the player is within and can see is heard, until another is.
struct AmbienceZone {
    /// One of the level's ambiences.
    std::string ambience;
    bool enabled = true;
    /// Absent is without a limit.
    std::optional<float> radius;
    /// The places that the ambience's layers number.
    std::vector<Ref> positions;
    /// It stands for that zone, whose ambience and positions count.
    Ref proxy_for;
};

/// Beside a trigger: while the player touches that, a zone is heard wherever it is.
struct AmbienceTrigger {
    Ref zone;
};

/// Enabling it shows the object, and disabling it hides it.
struct Switch {
    /// Its colliders go with it.
    bool collides = true;
    /// Without this it is an unseen wall.
    bool draws = true;
    bool enabled = true;
};

struct Breakable {
    float health = 0;
    /// Otherwise only the inputs that set its health take from it.
    bool by_damage = true;
    /// It breaks when the player runs into it.
    bool by_touch = false;
    /// It breaks this long after the player stands on it.
    std::optional<float> bears_for;
    SoundName break_sound;
};

struct Animation {
    /// As the inputs have it, in lower case.
    std::string name;
    /// As the model has it.
    std::string clip;
    float seconds = 0;
    bool loops = false;
};

struct Animator {
    std::vector<Animation> animations;
    /// It plays at the start, and after each other.
    std::string default_animation;
};

/// It switches a light style: a layer of the lightmap, and the lights that have it.
struct Lamp {
    int style = 0;
    bool on = true;
    /// Its brightness in each tenth of a second.
    std::vector<float> pattern;
};

enum class ParticleKind : std::uint8_t { sparks, fire };

struct Particles {
    ParticleKind kind = ParticleKind::sparks;
    bool enabled = true;
    bool starts_on = false;
    float size = 1;
    /// While on, it bursts every tenth of a second and up to this much more.
    std::optional<float> longest_pause;
    /// It goes out by itself after this long.
    std::optional<float> lasts;
    /// Once it has gone out, the object is gone.
    bool once = false;
    SoundName burst_sound;
};

/// Words on the screen.
struct Message {
    std::string text;
    Vec3 color{1};
    /// As shares of the screen from its top left. -1 is the middle.
    Vec2 place{-1};
    float fade_in = 0;
    float hold = 0;
    float fade_out = 0;
};

/// A colour over the screen.
struct ScreenFade {
    Vec3 color{0};
    float alpha = 1;
    float seconds = 0;
    float hold = 0;
    /// It starts covered, and clears.
    bool reveals = false;
    /// It stays until the next.
    bool stays = false;
    bool multiplies = false;
};

struct ScreenShake {
    float amplitude = 0;
    float frequency = 0;
    float seconds = 0;
    /// It weakens to nothing at this distance. Absent is everywhere.
    std::optional<float> radius;
};

using Component =
    std::variant<Mover, Spinner, PathMover, Waypoint, Button, Dial, Trigger, Filter, Teleport, Push, Damage, Spawner,
                 MapStart, Relay, Timer, Counter, Random, Branch, Emitter, AmbienceZone, AmbienceTrigger, Switch,
                 Breakable, Animator, Lamp, Particles, Message, ScreenFade, ScreenShake>;

}  // namespace dh::logic
