// What runs once a load, or seldom.
#include <common.cpp>
#include <debug.cpp>
#include <driver.cpp>
#include <Database.cpp>
#include <emufile.cpp>
#include <encrypt.cpp>
#include <mc.cpp>
#include <readwrite.cpp>
#include <rtc.cpp>
#include <mic.cpp>
#include <version.cpp>
#include <texcache.cpp>
#include <utils/datetime.cpp>
#include <utils/xstring.cpp>
#include <utils/task.cpp>
#include <metaspu/metaspu.cpp>
