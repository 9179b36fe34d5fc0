// The same workloads on Jolt Physics 5.0, read from a file that the benchmark writes.
// It is C++ because Jolt's Rust bindings have no character controller. Jolt is tuned for
// metres, so everything is scaled by 0.1. Constants and method follow scene.rs and measure.rs.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <vector>

using namespace JPH;
using Table = std::vector<float>;

constexpr float METRES = 0.1f, DT = 1.0f / 60;
constexpr int CHARACTERS = 32, ACTORS = 128, PERIOD = 90, WARM_UP = 60, TIMED = 600, PASSES = 5;
constexpr ObjectLayer STATIC = 0, MOVING = 1;

struct Layers : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 2; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
};

static Vec3 at(const Table &t, size_t i) { return Vec3(t[i], t[i + 1], t[i + 2]); }

static Table read_table(std::istream &in) {
    uint32 count = 0;
    in.read(reinterpret_cast<char *>(&count), 4);
    Table table(count);
    in.read(reinterpret_cast<char *>(table.data()), 4 * size_t(count));
    return table;
}

// Runs `work`, and lowers `best` to the seconds it took.
template <class F> static void keep_best(double &best, F work) {
    auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}

// `cast` returns the fraction of the segment travelled: more than 1 for a miss.
template <class F> static void queries(const char *kind, const Table &segments, F cast) {
    const size_t count = segments.size() / 7, chunk = 250;
    std::vector<double> best(count / chunk, 1e9);
    double hits = 0, distance = 0;
    for (int pass = 0; pass < PASSES; pass++)
        for (size_t c = 0; c < best.size(); c++)
            keep_best(best[c], [&] {
                for (size_t i = c * chunk * 7; i < (c + 1) * chunk * 7; i += 7) {
                    float length = segments[i + 6];
                    float fraction = cast(at(segments, i) * METRES, at(segments, i + 3) * (length * METRES));
                    if (fraction <= 1) hits++, distance += fraction * length;
                }
            });
    printf("jolt             %-10s %9.0f ns   %.2f%% hit, mean distance %.3f\n", kind,
           std::accumulate(best.begin(), best.end(), 0.0) * 1e9 / count, hits * 100 / PASSES / count, distance / hits);
}

static void ticks(const Shape *level, const Table &actors) {
    const size_t stride = actors.size() / ACTORS;
    auto phase = [](int i, int tick) { return tick + i * 7 % PERIOD; };
    auto order = [&](int i, int tick) { return at(actors, i * stride + 3 + phase(i, tick) / PERIOD * 3) * METRES; };
    std::vector<double> best_characters(WARM_UP + TIMED, 1e9), best_props = best_characters;
    double travel[2] = {};
    int lost = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        Layers layers;
        ObjectVsBroadPhaseLayerFilter every_tree;
        ObjectLayerPairFilter every_pair;
        TempAllocatorImpl scratch(16 << 20);
        JobSystemSingleThreaded jobs(cMaxPhysicsJobs);
        PhysicsSystem world;
        world.Init(256, 0, 2048, 2048, layers, every_tree, every_pair);
        BodyInterface &bodies = world.GetBodyInterfaceNoLock();
        bodies.CreateAndAddBody({level, Vec3::sZero(), Quat::sIdentity(), EMotionType::Static, STATIC}, EActivation::DontActivate);

        // Each character is a CharacterVirtual, followed by a kinematic capsule that others collide with.
        RefConst<Shape> capsule = new CapsuleShape(0.5f, 0.4f), ball = new SphereShape(0.25f), box = new BoxShape(Vec3::sReplicate(0.25f));
        std::vector<Ref<CharacterVirtual>> characters;
        std::vector<BodyID> ids;
        std::vector<Vec3> before;
        for (int i = 0; i < ACTORS; i++) {
            const bool is_character = i < CHARACTERS;
            before.push_back(at(actors, i * stride) * METRES);
            BodyCreationSettings body(is_character ? capsule : i % 2 ? box : ball, before[i], Quat::sIdentity(),
                                      is_character ? EMotionType::Kinematic : EMotionType::Dynamic, MOVING);
            body.mAllowSleeping = false;
            body.mRestitution = 0.15f; // Rapier averages 0.3 with the level's 0; Jolt takes the larger.
            body.mFriction = 0.5f;
            ids.push_back(bodies.CreateAndAddBody(body, EActivation::Activate));
            if (is_character) {
                CharacterVirtualSettings settings;
                settings.mShape = capsule;
                settings.mSupportingVolume = Plane(Vec3::sAxisY(), 0.5f);
                characters.push_back(new CharacterVirtual(&settings, before[i], Quat::sIdentity(), &world));
            }
        }
        world.OptimizeBroadPhase();

        for (int tick = 0; tick < WARM_UP + TIMED; tick++) {
            keep_best(best_characters[tick], [&] {
                for (int i = 0; i < CHARACTERS; i++) {
                    CharacterVirtual &c = *characters[i];
                    const bool grounded = c.GetGroundState() == CharacterBase::EGroundState::OnGround;
                    c.SetLinearVelocity(order(i, tick) + Vec3(0, grounded ? 0 : c.GetLinearVelocity().GetY(), 0) + world.GetGravity() * DT);
                    c.ExtendedUpdate(DT, world.GetGravity(), {}, {}, {}, IgnoreSingleBodyFilter(ids[i]), {}, scratch);
                    bodies.MoveKinematic(ids[i], c.GetPosition(), Quat::sIdentity(), DT);
                }
            });
            keep_best(best_props[tick], [&] {
                for (int i = CHARACTERS; i < ACTORS; i++)
                    if (phase(i, tick) % PERIOD == 0) bodies.SetLinearVelocity(ids[i], order(i, tick));
                world.Update(DT, 1, &scratch, &jobs);
            });
            for (int i = 0; i < ACTORS; i++) {
                travel[i >= CHARACTERS] += (bodies.GetPosition(ids[i]) - before[i]).Length() / METRES / PASSES / (WARM_UP + TIMED);
                before[i] = bodies.GetPosition(ids[i]);
            }
        }
        lost = std::count_if(before.begin(), before.end(), [](Vec3 p) { return p.GetY() < -METRES; });
    }
    auto mean = [](const std::vector<double> &best) { return std::accumulate(best.begin() + WARM_UP, best.end(), 0.0) * 1e6 / TIMED; };
    printf("jolt             tick       %9.1f us   characters %.1f + props %.1f; units a tick %.2f and %.2f; %d fell out\n",
           mean(best_characters) + mean(best_props), mean(best_characters), mean(best_props), travel[0] / CHARACTERS,
           travel[1] / (ACTORS - CHARACTERS), lost);
}

int main(int argc, char **argv) {
    std::ifstream in(argc == 2 ? argv[1] : "", std::ios::binary);
    const Table quads = read_table(in), short_rays = read_table(in), near_rays = read_table(in), long_rays = read_table(in),
                sweeps = read_table(in), actors = read_table(in);
    if (!in) return fputs("usage: bench FILE (written by onisim-bench)\n", stderr), 1;

    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();

    TriangleList triangles;
    for (size_t i = 0; i < quads.size(); i += 12)
        for (int k : {3, 6}) triangles.emplace_back(at(quads, i) * METRES, at(quads, i + k) * METRES, at(quads, i + k + 3) * METRES);
    RefConst<Shape> level;
    double build = 1e9;
    for (int pass = 0; pass < 3; pass++) keep_best(build, [&] { level = MeshShapeSettings(triangles).Create().Get(); });
    printf("jolt             build      %9.1f ms\n", build * 1e3);

    auto ray = [&](Vec3 origin, Vec3 path) {
        RayCastResult hit;
        level->CastRay(RayCast{origin, path}, {}, hit);
        return hit.mFraction;
    };
    queries("short ray", short_rays, ray);
    queries("near ray", near_rays, ray);
    queries("long ray", long_rays, ray);
    const RefConst<Shape> sphere = new SphereShape(0.4f);
    const Vec3 unscaled = Vec3::sReplicate(1);
    queries("sweep", sweeps, [&](Vec3 origin, Vec3 path) {
        ClosestHitCollisionCollector<CastShapeCollector> hit;
        CollisionDispatch::sCastShapeVsShapeLocalSpace(ShapeCast(sphere, unscaled, Mat44::sTranslation(origin), path), {}, level,
                                                       unscaled, {}, Mat44::sIdentity(), {}, {}, hit);
        return hit.HadHit() ? hit.mHit.mFraction : 2.0f;
    });
    ticks(level, actors);
}
