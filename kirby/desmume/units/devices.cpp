// Chips and cartridges that a game may use in every frame.
#include <SPU.cpp>
#include <matrix.cpp>
#include <gfx3d.cpp>
#include <render3D.cpp>
#include <wifi.cpp>
#include <utils/colorspacehandler/colorspacehandler.cpp>
#include <slot1.cpp>
#include <slot2.cpp>
#include <addons/slot1comp_mc.cpp>
#include <addons/slot1comp_rom.cpp>
#include <addons/slot1comp_protocol.cpp>
#include <addons/slot1_retail_auto.cpp>
#include <addons/slot1_retail_mcrom.cpp>
