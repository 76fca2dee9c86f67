//! The frame loop of framelab: processes, clocks, hook points, heaps and the ledger.
