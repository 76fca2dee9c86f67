-- `os`, `io` and `debug`, with no way to files, processes or the host.
-- Lua's own `os` and `debug` must never get out of this file: they could do anything.
local _ENV, globals, host, whole_os, whole_debug = ...

local clock, post = host.clock, host.post
local os, io, debug = {}, {}, {}

---A function that fails with the reason why it is missing.
---@param name string
---@param reason string
local function missing(name, reason)
    return function() error("framelab has no `" .. name .. "`: " .. reason, 2) end
end

---@param library table
---@param prefix string
---@param reason string
local function leave_out(library, prefix, reason, ...)
    for _, name in ipairs { ... } do library[name] = missing(prefix .. name, reason) end
end

local NO_FILES = "a mod cannot reach files, except by `require`"
local NO_PROCESSES = "a mod cannot reach processes"

-- Every run starts at midnight UTC on 1 January 2000.
local START = 946684800

os.clock, os.difftime = clock, whole_os.difftime

---@param date table
---@param name string
---@param default integer?
local function field(date, name, default)
    local value = date[name]
    if value == nil then return default or error("field '" .. name .. "' missing in date table", 3) end
    value = tointeger(value) or error("field '" .. name .. "' is not an integer", 3)
    if value < -1 << 31 or value >= 1 << 31 then error("field '" .. name .. "' is out-of-bound", 3) end
    return value
end

---Lua's own would read the date in the host's time zone.
---@param date table?
function os.time(date)
    if date == nil then return START + floor(clock()) end
    if type(date) ~= "table" then error("bad argument #1 to 'time' (table expected, got " .. type(date) .. ")", 2) end
    -- Years begin in March here, so that a leap day is the last of its year.
    local months = 12 * field(date, "year") + field(date, "month") - 3
    local year, month = months // 12, months % 12
    local days = 365 * year + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + field(date, "day") - 719469
    local time = ((24 * days + field(date, "hour", 12)) * 60 + field(date, "min", 0)) * 60 + field(date, "sec", 0)
    for name, value in next, whole_os.date("!*t", time) do date[name] = value end
    return time
end

---@param format string?
---@param time integer?
function os.date(format, time)
    return whole_os.date("!" .. gsub(format or "%c", "^!", ""), time or START + floor(clock()))
end

function os.getenv() return nil end

---@param locale string?
function os.setlocale(locale)
    return (locale == nil or locale == "" or locale == "C") and "C" or nil
end

leave_out(os, "os.", NO_FILES, "remove", "rename", "tmpname")
leave_out(os, "os.", NO_PROCESSES, "execute", "exit")

-- What all actors share must not change, and a mind's text goes to the main state line by line.
local function frozen(fields, metatable)
    if not post then return setmetatable(fields, metatable) end
    return setmetatable({}, {
        __index = fields,
        __newindex = function() error("a mind cannot change a library, which all actors share", 2) end,
        __metatable = false,
    })
end
local write = post and function(text) post("print", 0, 0, (gsub(text, "\n$", ""))) end or host.write

local streams = {}
local stream_metatable = { __name = "FILE*", __close = function() end }
function stream_metatable.__tostring(stream) return "file (" .. streams[stream] .. ")" end

---@param name string
local function new_stream(name)
    local methods = {}
    function methods:write(...)
        local texts = { ... }
        for index = 1, select("#", ...) do
            local kind = type(texts[index])
            if kind ~= "string" and kind ~= "number" then
                error("bad argument #" .. index .. " to 'write' (string expected, got " .. kind .. ")", 2)
            end
        end
        write(concat(texts))
        return self
    end
    function methods:flush() return self end
    function methods.setvbuf() return true end
    function methods.seek() return nil, "Illegal seek", 29 end
    function methods.close() return nil, "cannot close standard file" end
    leave_out(methods, "io." .. name .. ":", "a mod has no input to read", "read", "lines")
    local stream = frozen(methods, stream_metatable)
    streams[stream] = name
    return stream
end

local stdin, stdout = new_stream("stdin"), new_stream("stdout")
io.stdin, io.stdout, io.stderr = stdin, stdout, new_stream("stderr")

function io.write(...) return stdout:write(...) end
function io.flush() return stdout end
function io.close() return stdout:close() end
function io.type(value) return streams[value] and "file" or nil end

for name, stream in next, { input = stdin, output = stdout } do
    local refuse = missing("io." .. name .. "(file)", NO_FILES)
    io[name] = function(other) return (other == nil or streams[other]) and stream or refuse() end
end

-- Libraries try for files that they can do without, so this fails as it does for a file that is not there.
local has_warned = post ~= nil
function io.open(path)
    local cause = tostring(path) .. ": framelab has no `io.open`: " .. NO_FILES
    if not has_warned then
        has_warned = true
        host.warn(cause)
    end
    return nil, cause, 2
end

leave_out(io, "io.", NO_FILES, "lines", "tmpfile")
leave_out(io, "io.", NO_PROCESSES, "popen")
leave_out(io, "io.", "a mod has no input to read", "read")

local getinfo = whole_debug.getinfo
debug.traceback = whole_debug.traceback

---Whether `value` is a function that the mod wrote. Only those may be looked into.
local function is_own(value)
    local info = type(value) == "function" and getinfo(value, "S")
    return info and info.what ~= "C" and info.source ~= "=prelude"
end

---The arguments of `getinfo` or `getlocal`, as a function of this file must pass them on.
local function from_here(thread, target, other)
    if type(thread) ~= "thread" then thread, target, other = running(), thread, target end
    local level = type(target) ~= "function" and thread == running() and tointeger(target)
    -- A tail call has put that function in its caller's place, and any other call has added a level.
    local is_shifted = level and level >= 0 and not getinfo(2, "t").istailcall
    return thread, is_shifted and level + 1 or target, other
end

function debug.getinfo(...)
    local thread, target, what = from_here(...)
    local info = getinfo(thread, target, what)
    -- The stack holds functions of framelab's that no script may call.
    if info and type(target) ~= "function" and not is_own(info.func) then info.func = nil end
    return info
end

function debug.getlocal(...)
    local thread, target, index = from_here(...)
    if type(target) == "function" then return whole_debug.getlocal(target, index) end
    local info = getinfo(thread, target, "f") or error("bad argument #1 to 'getlocal' (level out of range)", 2)
    if not is_own(info.func) then return nil end
    local name, value = whole_debug.getlocal(thread, target, index)
    -- A slot with no name may still hold what an earlier call left there.
    if name and (sub(name, 1, 1) ~= "(" or name == "(vararg)") then return name, value end
    return name
end

for _, name in ipairs { "getupvalue", "setupvalue" } do
    debug[name] = function(closure, ...)
        if type(closure) ~= "function" or is_own(closure) then return whole_debug[name](closure, ...) end
    end
end

function debug.upvaluejoin(closure, index, other, other_index)
    if not is_own(closure) or not is_own(other) then error("debug.upvaluejoin: both functions must be the mod's own", 2) end
    whole_debug.upvaluejoin(closure, index, other, other_index)
end

function debug.getmetatable(value)
    return (type(value) == "userdata" and getmetatable or whole_debug.getmetatable)(value)
end

function debug.setmetatable(value, metatable)
    if type(value) == "userdata" then error("debug.setmetatable: an object of the game's cannot be changed", 2) end
    return whole_debug.setmetatable(value, metatable)
end

local NO_HOOKS = "a hook would change what a mod costs"
local refuse_hook = missing("debug.sethook", NO_HOOKS)
function debug.gethook() return nil end
function debug.sethook(first, second)
    if type(first) == "function" or type(second) == "function" then refuse_hook() end
end

leave_out(debug, "debug.", "a mod cannot reach Lua's own state",
    "debug", "getregistry", "getuservalue", "setcstacklimit", "setlocal", "setuservalue", "upvalueid")

if post then
    leave_out(debug, "debug.", "a mind cannot look into what actors share",
        "getinfo", "getlocal", "getmetatable", "getupvalue", "setmetatable", "setupvalue", "upvaluejoin")
    globals.os, globals.io, globals.debug = frozen(os), frozen(io), frozen(debug)
    return
end

---Adds what `holder` does not have of its own.
---@param holder any
---@param fields table
local function offer(holder, fields)
    for name, value in next, type(holder) == "table" and fields or {} do
        if rawget(holder, name) == nil then rawset(holder, name, value) end
    end
end

local package = rawget(globals, "package")
offer(globals, { os = os, io = io, debug = debug, dofile = missing("dofile", NO_FILES), loadfile = missing("loadfile", NO_FILES) })
offer(package, {
    cpath = "",
    searchers = {},
    loadlib = missing("package.loadlib", "a mod cannot load native code"),
    searchpath = function(name) return nil, tostring(name) .. ": framelab has no `package.searchpath`: " .. NO_FILES end,
})
offer(type(package) == "table" and rawget(package, "loaded"), { os = os, io = io, debug = debug, _G = globals, package = package })
