package protocol

import (
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// A pipe looks at the other end of the output. If that is no pipe, it sees nothing.
type pipe struct{ conn syscall.RawConn }

func pipeOf(w io.Writer) (p pipe) {
	if file, ok := w.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode()&os.ModeNamedPipe != 0 {
			p.conn, _ = file.SyscallConn() // nil if it fails
		}
	}
	return p
}

// unread reports whether the reader has yet to take some of what was written.
func (p pipe) unread() bool {
	return p.ask(func(fd int) bool {
		bytes, err := unix.IoctlGetUint32(fd, unix.TIOCINQ)
		return err == nil && bytes > 0
	})
}

// abandoned reports whether the reader has closed its end.
func (p pipe) abandoned() bool {
	return p.ask(func(fd int) bool {
		events := []unix.PollFd{{Fd: int32(fd)}}
		_, err := unix.Poll(events, 0)
		return err == nil && events[0].Revents&unix.POLLERR != 0
	})
}

func (p pipe) ask(question func(fd int) bool) (yes bool) {
	return p.conn != nil && p.conn.Control(func(fd uintptr) { yes = question(int(fd)) }) == nil && yes
}
