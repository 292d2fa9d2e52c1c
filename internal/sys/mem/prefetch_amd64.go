package mem

import "unsafe"

// Prefetch starts to bring the memory at address into the processor's cache, and does not wait for it.
//
//go:noescape
func Prefetch(address unsafe.Pointer)
