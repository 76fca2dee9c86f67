// The scheduler, the bus and the processors' cores, where a frame's time goes.
#include <MMU.cpp>
#include <NDSSystem.cpp>
#include <armcpu.cpp>
#include <bios.cpp>
#include <cp15.cpp>
#include <FIFO.cpp>
