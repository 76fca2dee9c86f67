// The firmware, and the add-ons that the emulator picks by a game's code.
#include <firmware.cpp>
#include <addons/slot2_auto.cpp>
#include <addons/slot2_none.cpp>
#include <addons/slot2_passme.cpp>
#include <addons/slot2_paddle.cpp>
#include <addons/slot2_rumblepak.cpp>
#include <addons/slot2_guitarGrip.cpp>
#include <addons/slot2_expMemory.cpp>
#include <addons/slot2_piano.cpp>
#include <addons/slot1_none.cpp>
#include <addons/slot1_retail_nand.cpp>
