-- Runs before a mod's own code: it removes what reaches outside the state, and adds `require` and reloading.
-- All of it stays in each mod's heap, where the collector's work on it is billed. So a change to its code changes
-- every mod's cost, and the hashes of saved runs. New things go in standard/ and reloading/, behind `host`.
local host, seed, is_paced = ...

local error, ipairs, next, rawget, rawset, select, setmetatable, tostring, type, warn =
    error, ipairs, next, rawget, rawset, select, setmetatable, tostring, type, warn
local collect, compile_any, concat, pack, randomseed =
    collectgarbage, load, table.concat, table.pack, math.randomseed
local gsub, sub = string.gsub, string.sub
local globals = _G

dofile, loadfile, string.dump = nil, nil, nil
unpack = table.unpack

function load(chunk, name, _, ...)
    return compile_any(chunk, name, "t", ...)
end
loadstring = load

randomseed(seed)
function math.randomseed(...)
    -- With no seed, Lua would take the time of day.
    if select("#", ...) == 0 then return randomseed(seed) end
    return randomseed(...)
end

local may_ask = { collect = true, count = true, isrunning = true, step = true }
function collectgarbage(option, ...)
    if is_paced and not may_ask[option or "collect"] then
        error("collectgarbage: the collector is paced; pass --lua-gc auto to set it yourself", 2)
    end
    return collect(option, ...)
end

---@param values table from `table.pack`
---@param first integer
---@param show fun(value: any): string
local function joined(values, first, show)
    local texts = {}
    for index = first, values.n do texts[#texts + 1] = show(values[index]) end
    return concat(texts, "\t")
end

function print(...)
    host.print(joined(pack(...), 1, tostring))
end

local loaded, preload, is_loading = {}, {}, {}
-- Every module that has been run, in the order in which they finished.
local modules = {}
-- While the mod's files run: the chunk of each module that has yet to run again, by its name.
local pending
-- `host.compile` tries what a mod adds to `path`, after these two.
package = { loaded = loaded, preload = preload, path = "?.lua;?/init.lua", config = "/\n;\n?\n!\n-\n" }
for _, name in ipairs { "coroutine", "math", "string", "table", "utf8" } do loaded[name] = globals[name] end

---@param module { name: string, file: string }
---@param chunk function
local function run(module, chunk)
    local outer = host.set_loading(module.file)
    is_loading[module.name] = true
    local _ <close> = setmetatable({}, { __close = function()
        is_loading[module.name] = nil
        host.set_loading(outer)
    end })
    local result = chunk(module.name, module.file)
    if result ~= nil or loaded[module.name] == nil then loaded[module.name] = result == nil or result end
end

---@param file string
---@return function?
local function compile(file)
    local chunk, message = host.compile(file)
    if message then error(message, 0) end
    return chunk
end

---@param name string
local function run_again(name)
    local waiting = pending and pending[name]
    if not waiting then return end
    pending[name] = nil
    run(waiting.module, waiting.chunk)
end

---@param name string
function require(name)
    if type(name) ~= "string" then error("require: expected a module's name", 2) end
    run_again(name)
    if loaded[name] == nil and preload[name] then loaded[name] = preload[name](name) or true end
    if loaded[name] ~= nil then return loaded[name] end
    if is_loading[name] then error("require: `" .. name .. "` needs itself, by way of this line", 2) end
    if sub(name, 1, 1) == "." or sub(name, 1, 1) == "/" then
        error("require: `" .. name .. "` is outside the mod's folder; names go down from there, as in lib.util", 2)
    end
    local path = gsub(name, "%.", "/")
    for _, file in ipairs { path .. ".lua", path .. "/init.lua" } do
        local chunk = compile(file)
        if chunk then
            local module = { name = name, file = file, is_late = pending == nil }
            run(module, chunk)
            modules[#modules + 1] = module
            return loaded[name]
        end
    end
    error("require: the mod's folder has no " .. path .. ".lua or " .. path .. "/init.lua", 2)
end

-- What a failed reload must put back: the globals, the modules, and the functions in their tables.
local code_before, modules_before
local NO_FUNCTIONS = {}

---@param holder table
---@param depth integer how many tables further down to look
local function remember_functions(holder, depth)
    if code_before[holder] then return end
    code_before[holder] = NO_FUNCTIONS
    for key, value in next, holder do
        if type(value) == "function" then
            if code_before[holder] == NO_FUNCTIONS then code_before[holder] = {} end
            code_before[holder][key] = value
        elseif type(value) == "table" and type(key) == "string" and depth > 0 then
            remember_functions(value, depth - 1)
        end
    end
end

local function remember_code()
    code_before, modules_before = { [globals] = {}, [loaded] = {} }, {}
    for index, module in ipairs(modules) do modules_before[index] = module end
    for _, holder in ipairs { globals, loaded } do
        for key, value in next, holder do
            code_before[holder][key] = value
            if type(value) == "table" then remember_functions(value, 3) end
        end
    end
end

local calls = {}

function calls.restore_code()
    for holder, members in next, code_before or {} do
        for key, value in next, holder do
            local is_code = holder == globals or holder == loaded or type(value) == "function"
            if is_code and members[key] == nil then rawset(holder, key, nil) end
        end
        for key, value in next, members do rawset(holder, key, value) end
    end
    modules, code_before, modules_before, pending = modules_before or modules, nil, nil, nil
end

---Runs the mod's entry file. Each module's chunk is called again where it is first required. For a module that
---is to be kept, `host.compile` gives one that does nothing.
---Modules that `init` or a frame had required run after that, and the rest are dropped.
---@param entry string
function calls.run_files(entry)
    -- A mod that was stopped had no chance to clear these.
    is_loading, pending = {}, {}
    -- All are compiled before any runs, so that a syntax error changes nothing.
    for _, module in ipairs(modules) do pending[module.name] = { module = module, chunk = compile(module.file) } end
    local chunk = compile(entry)
    remember_code()
    run({ name = gsub(entry, "%.[^.]*$", ""), file = entry }, chunk)
    for _, module in ipairs(modules_before) do
        if module.is_late then run_again(module.name) end
    end
    local kept = {}
    for _, module in ipairs(modules) do
        if pending[module.name] then loaded[module.name] = nil else kept[#kept + 1] = module end
    end
    modules, code_before, modules_before, pending = kept, nil, nil, nil
end

---Gives a warning, if the mod defines nothing that would ever be called.
---@param has_hooks string empty if it has none
function calls.check_callbacks(has_hooks)
    for _, name in ipairs { "init", "update" } do
        local value = rawget(globals, name)
        if value ~= nil and type(value) ~= "function" then
            error("the global `" .. name .. "` must be a function, not a " .. type(value), 0)
        end
    end
    if has_hooks == "" and not rawget(globals, "init") and not rawget(globals, "update") then
        warn("it has no hook, and no global function `init` or `update`, so nothing of it will run again")
    end
end

local has_begun = false
function calls.init()
    local init = rawget(globals, "init")
    if init ~= nil and not has_begun then init() end
    has_begun = true
end

---A value as the REPL shows it: a table with its first few members.
---@param value any
---@param is_inner boolean?
local function show(value, is_inner)
    if type(value) == "string" then return ("%q"):format(value) end
    if type(value) ~= "table" or is_inner then return tostring(value) end
    local members = {}
    for key, member in next, value do
        if #members == 20 then
            members[21] = "..."
            break
        end
        members[#members + 1] = (key == #members + 1 and "" or tostring(key) .. " = ") .. show(member, true)
    end
    return "{" .. concat(members, ", ") .. "}"
end

---@param code string
function calls.evaluate(code)
    local chunk, message = compile_any("return " .. code, "@repl", "t")
    if not chunk then chunk, message = compile_any(code, "@repl", "t") end
    if not chunk then error(message, 0) end
    return joined(pack(chunk()), 1, show)
end

---Lua grows a stack when calls first go deep, and each cycle of the collector shrinks it.
---@param depth integer
local function descend(depth)
    local _, _, _, _, _, _, _, _, _, _, _, _
    return depth > 0 and not descend(depth - 1)
end
function calls.warm_up() descend(32) end

return calls
