#pragma once

#include "core/base/parallel.hpp"
#include "daemon/rpc/method.hpp"
#include "daemon/settings.hpp"
#include "protocol/json.hpp"

namespace dh::daemon {

[[nodiscard]] Json describe_method(std::string_view name, std::string_view summary,
                                   const std::vector<protocol::Parameter>& parameters, Json result_schema);

/// A method that answers at once, by `Result handle(const Params&, Call&)`.
template <class Params, class Handle>
[[nodiscard]] Method method(std::string_view name, std::string_view summary, Handle handle) {
    using Result = std::invoke_result_t<Handle, const Params&, Call&>;
    return {name,
            [=] {
                return describe_method(name, summary, protocol::parameters_of<Params>(), protocol::schema_of<Result>());
            },
            [=](const Json& params, Call& call) {
                return protocol::json_text(
                    handle(protocol::from_json<Params>(params, protocol::UnknownKeys::refused), call));
            }};
}

template <class Options, class Result>
using Pipeline = Result (*)(const Options&, WarmState&, Progress&);

/// With the settings as they are now, in an arena of the threads that they allow.
template <class Options, class Result>
[[nodiscard]] Result run_pipeline(Pipeline<Options, Result> pipeline, Options options, const Service& service,
                                  Progress& progress) {
    auto daemons = service.settings;
    if constexpr (requires { options.programs; }) daemons = with_programs(daemons, service.home, options.programs);
    options.settings = resolve_settings(daemons, options, progress.warnings());
    Result result;
    run_in_arena(options.settings.threads.value_or(0), [&] { result = pipeline(options, service.warm, progress); });
    return result;
}

/// A method that answers with what `pipeline` gives and its warnings, without waiting behind any job.
template <class Options, class Result>
[[nodiscard]] Method query_method(std::string_view name, std::string_view summary, Pipeline<Options, Result> pipeline) {
    auto defined = method<Options>(name, summary, [=](const Options& options, Call& call) {
        Progress progress{call.service.stopping.get_token()};
        auto result = run_pipeline(pipeline, options, call.service, progress);
        result.warnings = progress.warnings().all();
        return result;
    });
    defined.waits = true;
    return defined;
}

/// For one that changes the register of addons: it then starts or stops their relays.
[[nodiscard]] inline Method then_follow_register(Method defined) {
    defined.run = [run = defined.run](const Json& params, Call& call) {
        auto result = run(params, call);
        call.service.relays.follow_register(call.service.home, call.service.log);
        return result;
    };
    return defined;
}

/// A method that queues `pipeline` as a job, named by its option `title`, and subscribes the caller to it.
template <class Options, class Result>
[[nodiscard]] Method job_method(std::string_view name, std::string_view summary, std::string Options::* title,
                                Pipeline<Options, Result> pipeline) {
    auto defined = method<Options>(name, summary, [=](const Options& given, Call& call) {
        const auto work = [given, pipeline, &service = call.service](Progress& progress) {
            return std::make_shared<const Json>(protocol::to_json(run_pipeline(pipeline, given, service, progress)));
        };
        const auto job = call.service.jobs.submit(std::string{name}, given.*title, work);
        call.subscriptions.follow(job, 0);
        return protocol::JobRef{job->id()};
    });
    defined.describe = [describe = defined.describe] {
        auto entry = describe();
        entry["x-job-result"] = protocol::schema_of<Result>();
        return entry;
    };
    return defined;
}

}  // namespace dh::daemon
