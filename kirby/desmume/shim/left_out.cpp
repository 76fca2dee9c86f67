// What the emulator names of the parts that are not compiled. Each does nothing.

#include <NDSSystem.h>
#include <SPU.h>
#include <cheatSystem.h>
#include <filter/xbrz.h>
#include <movie.h>
#include <slot1.h>
#include <slot2.h>
#include <utils/advanscene.h>
#include <utils/vfat.h>

// Sound output and 3D renderers.
SoundInterface_struct *SNDCoreList[] = {&SNDDummy, nullptr};
GPU3DInterface *core3DList[] = {&gpu3DNull, nullptr};

// Texture upscaling.
namespace xbrz {
using Scaler = void(const uint32_t *, uint32_t *, int, int, const ScalerCfg &, int, int);
template <size_t, ColorFormat>
void scale(const uint32_t *, uint32_t *, int, int, const ScalerCfg &, int, int) {}
template Scaler scale<2, ColorFormatARGB>;
template Scaler scale<4, ColorFormatARGB>;
template Scaler scale<2, ColorFormatARGB_1bitAlpha>;
template Scaler scale<4, ColorFormatARGB_1bitAlpha>;
}

// Cheats.
CHEATS *cheats;
CHEATSEARCH *cheatSearch;
void CHEATS::init(char *) {}
void CHEATS::process(int) {}
BOOL CHEATSEARCH::close() { return FALSE; }

// Recorded input.
int currFrameCounter;
EMOVIEMODE movieMode = MOVIEMODE_INACTIVE;
bool movie_reset_command;
MovieData::MovieData(bool) {}
MovieData currMovieData;
void FCEUI_StopMovie() {}
void UnloadMovieEmulationSettings() {}

// The database of games.
ADVANsCEne advsc;
void ADVANsCEne::setDatabase(const char *) {}
u8 ADVANsCEne::checkDB(const char *, u32) { return 0; }
u32 ADVANsCEne::convertDB(const char *, EMUFILE &) { return 0; }

// The cards that show a game a folder or a file of the host's, and the patch that makes homebrew
// use them.
TISlot1InterfaceConstructor construct_Slot1_None;
TISlot2InterfaceConstructor construct_Slot2_None;
ISlot1Interface *construct_Slot1_R4() { return construct_Slot1_None(); }
ISlot1Interface *construct_Slot1_Retail_DEBUG() { return construct_Slot1_None(); }
ISlot2Interface *construct_Slot2_CFlash() { return construct_Slot2_None(); }
ISlot2Interface *construct_Slot2_GbaCart() { return construct_Slot2_None(); }
VFAT::VFAT() {}
VFAT::~VFAT() {}
bool VFAT::build(const char *, int) { return false; }
EMUFILE *VFAT::detach() { return nullptr; }
namespace DLDI {
bool tryPatch(void *, size_t, unsigned) { return false; }
}
