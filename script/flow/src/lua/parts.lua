-- This graph is too large for one function an event, so each node has its own. `turn` runs a node and what
-- it leads to, and returns true if that ended the hook. `work_out` computes a value, unless it is still good.
local turn, work_out = {}, {}

-- `v` holds the outputs. One event may set off another, so each borrows its own, and none makes garbage.
local spare = {}
local given_back = { __close = function(v) spare[#spare + 1] = v end }
local made_on_demand = { __index = function(lists, key) lists[key] = {}; return lists[key] end }
local function borrow()
    return table.remove(spare)
        or setmetatable({ _changes = 0, _since = {}, lists = setmetatable({}, made_on_demand) }, given_back)
end

local function copy(from, into)
    for index = 1, math.max(#from, #into) do into[index] = from[index] end
    return into
end
