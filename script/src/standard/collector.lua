-- The options of `collectgarbage` that stop and tune the collector, for one that is paced.
local _ENV, globals, host = ...

local is_running = true
-- The pacer sets its own speed, so these are only kept to be read back. They start as Lua's do.
local settings = { mode = "incremental", setpause = 200, setstepmul = 100 }

local function collect(option, ...)
    if option == "isrunning" then return is_running end
    if option == "stop" or option == "restart" then
        is_running = option == "restart"
        host.set_stopped(not is_running)
        return 0
    end
    local is_mode = option == "incremental" or option == "generational"
    if not is_mode and option ~= "setpause" and option ~= "setstepmul" then return collectgarbage(option, ...) end
    if not settings.is_tuned then
        settings.is_tuned = true
        host.warn("`collectgarbage(\"" .. option .. "\")` does not change a paced collector; pass --lua-gc auto to try it")
    end
    local key = is_mode and "mode" or option
    local before = settings[key]
    settings[key] = is_mode and option or ... or 0
    return before
end
rawset(globals, "collectgarbage", collect)
