// The emulator's reset forgets part of its state, which would carry one game's past into the next.
#pragma once

#include <cstring>
#include <vector>

#include <MMU.h>
#include <NDSSystem.h>
#include <emufile.h>
#include <gfx3d.h>
#include <saves.h>

// That part, as it is when this is made: the console's flags, the divider, 3D and the scheduler.
class Leftovers {
  public:
    Leftovers() {
        keep(&nds, sizeof nds);
        keep(&MMU_new.div, sizeof MMU_new.div);
        for (const SFORMAT *field = SF_GFX3D; field->desc; ++field) {
            keep(field->v, field->size * field->count);
        }
        nds_savestate(scheduler);
    }

    void restore() {
        for (const Copy &copy : copies) {
            std::memcpy(copy.place, copy.bytes.data(), copy.bytes.size());
        }
        scheduler.fseek(0, SEEK_SET);
        nds_loadstate(scheduler, scheduler.size());
    }

  private:
    struct Copy {
        u8 *place;
        std::vector<u8> bytes;
    };

    void keep(void *variable, size_t length) {
        u8 *place = static_cast<u8 *>(variable);
        copies.push_back({place, {place, place + length}});
    }

    std::vector<Copy> copies;
    EMUFILE_MEMORY scheduler;
};
