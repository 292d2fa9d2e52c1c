//go:build !linux

package protocol

import "io"

// A pipe looks at the other end of the output, which only Linux lets it see.
type pipe struct{}

func pipeOf(io.Writer) pipe  { return pipe{} }
func (pipe) unread() bool    { return false }
func (pipe) abandoned() bool { return false }
