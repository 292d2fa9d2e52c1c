package web

import (
	"os/exec"
	"runtime"

	"crownhead/internal/sys/blocking"
)

// OpenBrowser shows an address in the user's browser, without waiting for it.
func OpenBrowser(url string) error {
	command := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		command = exec.Command("open", url)
	case "windows":
		command = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if err := command.Start(); err != nil {
		return err
	}
	blocking.Announce()
	go command.Wait() //nolint:errcheck // the address has been printed too
	return nil
}
