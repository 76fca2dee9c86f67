-- A state that holds minds. Each actor runs its mind's file for itself, and so has its own globals,
-- locals and modules: it cannot tell which other actors share its state.
local host, seed, object_metatable, add_place = ...

local post, unit_id, is_alike, aside = host.post, host.unit_id, host.is_alike, host.aside
local create, is_yieldable, resume, yield = coroutine.create, coroutine.isyieldable, coroutine.resume, coroutine.yield
local MAIN = 0

---@class Actor
---@field self table its fields
---@field mind string
---@field class table what its mind's file returned
---@field globals table
---@field loaded table
---@field luck integer the state of its random numbers

---@type table<integer, Actor>
local actors = {}
---@type Actor
local current

-- A task is a coroutine, by its number. Tasks are reused, so most steps create none.
local threads, idle = {}, {}
local running, failure

---Posts what a task's function returned, as a message of `kind` if there is one. An error goes
---to the caller, or else ends the mod.
---@param kind string?
---@param to integer
---@param task integer
---@param is_ok boolean
local function conclude(kind, to, task, is_ok, ...)
    if is_ok then return kind and post(kind, to, task, ...) end
    local cause = ...
    if kind ~= "reply" then
        failure = cause
    elseif cause:find("in actor Unit", 1, true) then
        post("failure", to, task, cause)
    else
        post("failure", to, task, ("in actor %s (`%s`): %s"):format(current.self.unit, current.mind, cause))
    end
end

---@param body function
local function serve(kind, to, task, body, ...)
    conclude(kind, to, task, xpcall(body, add_place, ...))
end

---@param task integer
local function work(task)
    while true do
        idle[#idle + 1] = task
        serve(yield())
    end
end

---@param task integer
local function go_on(task, ...)
    running = task
    local is_ok, cause = resume(threads[task], ...)
    if failure or not is_ok then error(failure or cause, 0) end
end

local function start(...)
    if #idle == 0 then
        threads[#threads + 1] = aside(create, work)
        go_on(#threads, #threads)
    end
    local task = idle[#idle]
    idle[#idle] = nil
    go_on(task, ...)
end

---@param is_ok boolean
local function resumed(is_ok, ...)
    if is_ok then return ... end
    error(..., 0)
end

---Suspends the running task until the answer comes.
---@param kind string
---@param to integer
local function ask(kind, to, ...)
    if not is_yieldable() then
        error("other actors and the game cannot be reached from a file's top level, or from inside a library's function such as table.sort", 0)
    end
    post(kind, to, running, ...)
    return resumed(yield())
end

---@type table<string, function>
local callers = {}

---@param name string
local function new_caller(name)
    callers[name] = function(other, ...)
        return ask("call", unit_id(other) or error("call another actor's method with `:`", 0), name, ...)
    end
    return callers[name]
end

local member_of, set_member = object_metatable.__index, object_metatable.__newindex

function object_metatable.__index(object, key)
    local id = unit_id(object)
    if not id then return member_of(object, key) end
    if Unit[key] and not Actor.is_actor(object) then return Unit[key] end
    -- An actor knows its own mind's methods, which spares it one suspension.
    if type(current.class[key]) ~= "function" or not is_alike(id) then
        local value, is_method = ask("read", id, key)
        if value == nil and not is_method then return Unit[key] end
        if not is_method then return value end
    end
    return callers[key] or aside(new_caller, key)
end

function object_metatable.__newindex(object, key, value)
    local id = unit_id(object)
    if id then ask("write", id, key, value) else set_member(object, key, value) end
end

-- What every actor may read, and none may change.
local shared = { unpack = table.unpack }
for name in ("assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen select tonumber tostring type xpcall"):gmatch("%S+") do
    shared[name] = _G[name]
end

---@param low integer?
---@param high integer?
function math.random(low, high)
    current.luck = current.luck * 6364136223846793005 + 1442695040888963407
    local fraction = ((current.luck ~ current.luck >> 29) * 0x2545F4914F6CDD1D >> 11) * 2.0 ^ -53
    if not low then return fraction end
    if not high then low, high = 1, low end
    if high < low then error("math.random: the interval is empty", 0) end
    return low + math.floor(fraction * (high - low + 1))
end
math.randomseed, string.dump, getmetatable("").__metatable = nil, nil, false

-- Lua makes a metatable for its first long buffer. Make it now, so that no actor is billed for it.
string.rep(" ", 1 << 16)

-- These run in the mind's own state. Every other function of the API is a call to the main state.
local at_hand = {
    math = true, string = true, table = true, utf8 = true, Vector3 = true, Vector3Box = true, Script = true,
    [Cost.spend] = true, [Unit.id] = true, [Actor.near] = true, [Actor.send] = true, [Actor.is_actor] = true,
}
Actor.get = nil
for module in ("math string table utf8 Vector3 Vector3Box Script Actor Application Camera Cost Fx Gui Keyboard Unit World"):gmatch("%S+") do
    local functions = _G[module]
    for name, original in pairs(functions) do
        if not at_hand[module] and not at_hand[original] then
            functions[name] = function(...) return ask("host", MAIN, module, name, ...) end
        end
    end
    shared[module] = setmetatable({}, {
        __index = functions,
        __call = (getmetatable(functions) or {}).__call,
        __newindex = function() error("a mind cannot change `" .. module .. "`, which all actors share", 0) end,
        __metatable = false,
    })
end

function shared.setmetatable(target, metatable)
    if type(metatable) == "table" and (rawget(metatable, "__gc") or rawget(metatable, "__mode")) then
        error("a mind has no finalizers or weak tables: when they act would depend on the threads", 0)
    end
    return setmetatable(target, metatable)
end

function shared.print(...)
    local texts = table.pack(...)
    for index = 1, texts.n do texts[index] = tostring(texts[index]) end
    post("print", MAIN, 0, table.concat(texts, "\t"))
end

-- By a module's name: its file, as a function of the globals to run it with.
local files = {}

---@param name string
local function compile(name)
    files[name] = host.compile(name)()
    return files[name]
end

---@param name string
function shared.require(name)
    local loaded = current.loaded
    if loaded[name] == nil then
        loaded[name] = (files[name] or aside(compile, name))(current.globals, name) or true
    end
    return loaded[name]
end

local function run_mind()
    current.loaded = {}
    local class = shared.require(current.mind)
    if type(class) ~= "table" or type(class.think) ~= "function" then
        error("a mind's file must return a table with the function `think`", 0)
    end
    current.class = class
    setmetatable(current.self, { __index = class })
end

---@param name string
local function call_method(name, ...)
    local method = current.self[name]
    if type(method) ~= "function" then error("it has no method `" .. tostring(name) .. "`", 0) end
    return method(current.self, ...)
end

-- A handler for each kind of message. Each is given the sender, and the sender's waiting task.
local handlers = {}

function handlers.reload()
    local loaded = current.loaded
    local is_ok, cause = xpcall(run_mind, add_place)
    if is_ok then return end
    current.loaded = loaded
    post("warn", MAIN, 0, "its actors keep the old `" .. current.mind .. "`: " .. cause)
end

function handlers.birth(_, _, unit, mind, fields)
    local id = unit_id(unit)
    current = { self = fields or {}, mind = mind, class = {}, luck = seed ~ id * 0x9E3779B97F4A7C15 }
    current.globals = setmetatable({}, { __index = shared, __metatable = false })
    current.globals._G, current.self.unit, actors[id] = current.globals, unit, current
    run_mind()
end

function handlers.death() end

function handlers.begin(_, _, position, velocity)
    current.self.position, current.self.velocity = position, velocity
end

function handlers.init()
    if current.class.init then start(nil, MAIN, 0, call_method, "init") end
end

function handlers.think(_, _, dt) start("steer", MAIN, 0, call_method, "think", dt) end
function handlers.call(from, task, ...) start("reply", from, task, call_method, ...) end
function handlers.send(_, _, ...) start(nil, MAIN, 0, call_method, ...) end
function handlers.reply(_, task, ...) go_on(task, true, ...) end
function handlers.failure(_, task, cause) go_on(task, false, cause) end

function handlers.read(from, task, key)
    local value = current.self[key]
    if type(value) == "function" then return post("reply", from, task, nil, true) end
    local is_sent, cause = pcall(post, "reply", from, task, value)
    if not is_sent then post("failure", from, task, "reading `" .. tostring(key) .. "`: " .. cause) end
end

function handlers.write(from, task, key, value)
    current.self[key] = value
    post("reply", from, task)
end

---@param kind string
---@param id integer
local function deliver(kind, id, ...)
    current = actors[id]
    if kind == "death" then actors[id] = nil end
    handlers[kind](...)
end

return { forget_code = function() files = {} end }, deliver
