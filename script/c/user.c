/* Defines what user.h declares. */

#include "lua.h"

/* For a state that is not framelab's, in a program that has its own use for this Lua. */
static FramelabCounts unwatched = {0, UINT64_MAX, 0, 0};

_Thread_local FramelabCounts *framelab_counts = &unwatched;

FramelabCounts *framelab_swap_counts(FramelabCounts *counts) {
    FramelabCounts *before = framelab_counts;
    framelab_counts = counts;
    return before;
}

const void *framelab_identity(lua_State *L, int index) {
    const char *object = lua_topointer(L, index);
    int type = lua_type(L, index);
    if (object == NULL || type == LUA_TLIGHTUSERDATA) {
        return object;
    } else if (type == LUA_TUSERDATA || lua_iscfunction(L, index)) {
        /* Their pointers are not to the start of a block. */
        return (const void *)1;
    }
    return (const void *)(size_t)framelab_serial(object - (type == LUA_TTHREAD ? LUA_EXTRASPACE : 0));
}
