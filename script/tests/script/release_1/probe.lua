-- Lists what a mod or a mind can reach, as "name type" items with `;` between them.

local Probe = {}
local found = {}

local function note(name, value)
    if value ~= nil then found[#found + 1] = name .. " " .. type(value) end
end

local function note_result(name, action)
    local is_ok, value = pcall(action)
    if is_ok then note(name, value) end
end

local function note_operators()
    local v = Vector3(1, 2, 3)
    for name, action in pairs {
        ["Vector3()"] = function() return Vector3(1, 2) end,
        ["Vector3Box()"] = function() return Vector3Box() end,
        ["vector+vector"] = function() return v + v end,
        ["vector-vector"] = function() return v - v end,
        ["-vector"] = function() return -v end,
        ["vector*number"] = function() return v * 2 end,
        ["number*vector"] = function() return 2 * v end,
        ["vector/number"] = function() return v / 2 end,
        ["vector.xyz"] = function() return v.x + v.y + v.z end,
        ["vector.xyz="] = function() v.x, v.y, v.z = 4, 5, 6; return assert(v.z == 6) end,
        ["tostring(vector)"] = function() return tostring(v):match("^Vector3%(") end,
        ["string+number"] = function() return "1" + 1 end,
    } do
        note_result(name, action)
    end
end

local function note_methods(class, object, names)
    for name in pairs(names) do
        note_result(class .. ":" .. name, function() return object[name] end)
    end
end

function Probe.in_mod()
    for name, value in pairs(_G) do
        note(name, value)
        if type(value) == "table" and value ~= _G then
            for key, member in pairs(value) do note(name .. "." .. key, member) end
        end
    end
    for name, module in pairs(package.loaded) do
        if module ~= Probe and name ~= "my" then note("package.loaded." .. name, module) end
    end
    for name, method in pairs(getmetatable("")) do note("string:" .. name, method) end
    note_methods("string", "", string)
    note_methods("Vector3", Vector3.zero(), Vector3)
    note_methods("Vector3Box", Vector3Box(), Vector3Box)
    note_methods("Unit", World.hero(), Unit)
    note_methods("Camera", World.camera(), Camera)
    note_methods("Effect", Fx.label(Vector3.zero(), ""), Fx)
    note_methods("HookId", Hook.add("HSprite.draw", print), Hook)
    note_operators()
    note_result("unit==unit", function() return assert(World.hero() == World.hero()) end)
    return table.concat(found, ";")
end

function Probe:init() note("callback:init", self) end
function Probe:echo(value) return value end

function Probe:think(dt)
    if self.found then return end
    note("callback:think", dt)
    local objects = { self = self, string = "", Unit = self.unit, Vector3 = self.position, Vector3Box = Vector3Box() }
    for name in self.names:gmatch("%S+") do
        local holder, mark, key = name:match("^([%w_]+)([.:]?)([%w_]*)$")
        note_result(name, function()
            if mark == "" then return _ENV[holder] end
            return (mark == ":" and objects or _ENV)[holder][key]
        end)
    end
    note_operators()
    local other = self.unit
    note_result("other.field=", function() other.field = 7; return self.field end)
    note_result("other.field", function() return other.field end)
    note_result("other:method()", function() return other:echo(7) end)
    note_result("World.hero()", function() return World.hero() end)
    self.found = table.concat(found, ";")
end

return Probe
