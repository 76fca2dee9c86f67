-- `print`, for a reload that finds the built-in one gone.
local _ENV, _, host = ...

return function(...)
    local texts = pack(...)
    for index = 1, texts.n do texts[index] = tostring(texts[index]) end
    host.write(concat(texts, "\t") .. "\n")
end
