//go:build cgo

#include <windows.h>

static HMODULE module;

// CheckerBoard unloads an engine when it switches to another, which Go's runtime
// does not survive. Go's own init runs on another thread, and so too late to pin.
__attribute__((constructor)) static void pin(void) {
	GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, (LPCWSTR)&module, &module);
}

HMODULE pinned_module(void) { return module; }
