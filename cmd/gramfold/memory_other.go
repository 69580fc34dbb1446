//go:build !linux

package main

// addressRoom finds no cap: only Linux both enforces one and says how much is used.
func addressRoom() (room uint64, capped bool) { return 0, false }

// useHugePages leaves the size of pages to the system.
func useHugePages(int) {}
