//go:build tools

package main

// ownSeconds returns 0: macOS tells a child's CPU time apart from that of its
// own children only through a C library.
func ownSeconds(int) float64 { return 0 }
