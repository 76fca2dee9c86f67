// In place of libpcap. Every call fails, so no game reaches the network.
#pragma once

struct pcap;
struct pcap_pkthdr {
    unsigned len;
};
struct pcap_if_t {
    pcap_if_t *next;
    char *name;
    char *description;
};
using pcap_handler = void (*)();

inline int pcap_findalldevs(pcap_if_t **, char *) { return -1; }
inline void pcap_freealldevs(pcap_if_t *) {}
inline pcap *pcap_open_live(const char *, int, int, int, char *) { return nullptr; }
inline void pcap_close(pcap *) {}
inline int pcap_setnonblock(pcap *, int, char *) { return -1; }
inline int pcap_sendpacket(pcap *, const unsigned char *, int) { return -1; }
inline int pcap_dispatch(pcap *, int, pcap_handler, unsigned char *) { return -1; }
inline void pcap_breakloop(pcap *) {}
