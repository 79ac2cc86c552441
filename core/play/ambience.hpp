#pragma once

#include "core/play/object.hpp"

namespace dh::play {

/// Picks the one zone that the player hears, and plays its ambience.
class AmbiencePlayer {
public:
    using Zone = Playing<logic::AmbienceZone>;

    explicit AmbiencePlayer(World& world) : world_(world) {}

    void add(Object& zone) { zones_.push_back(&zone); }
    /// A zone was switched, or something that may block the view has moved.
    void reconsider() { considered_from_.reset(); }
    /// It is heard at once, and until it is released or another is forced.
    void force(Object& zone);
    void release(Object& zone);
    void update();

    /// Empty for none.
    [[nodiscard]] const std::string& name() const { return name_; }

private:
    struct Layer {
        const logic::AmbienceLayer* plan = nullptr;
        const Object* place = nullptr;
        Voice voice = 0;
        Tick next = 0;
    };

    [[nodiscard]] bool is_audible(const Object& zone) const;
    void choose();
    void hear(Object& zone);
    void sound(Layer& layer);

    World& world_;
    std::vector<Object*> zones_;
    std::vector<Object*> forced_;
    std::optional<Vec3> considered_from_;
    /// The zone that was picked, and the one that it stands for.
    const Object* picked_ = nullptr;
    const Object* heard_ = nullptr;
    std::string name_;
    std::vector<Layer> layers_;
};

}  // namespace dh::play
