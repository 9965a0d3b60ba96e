//go:build !windows

package console

import (
	"io"
	"os"

	tea "github.com/charmbracelet/bubbletea"
)

// The files that reach the user's terminal, whatever is redirected.
const (
	InputName  = "/dev/tty"
	OutputName = "/dev/tty"
)

// Reader returns what to read keys from. Here that is the terminal itself.
func Reader(in, _ *os.File, _ func(tea.Msg)) (reader io.Reader, release func(), err error) {
	return in, func() {}, nil
}

// TakesEscapes prepares a terminal for escape sequences, and reports whether it will obey them.
func TakesEscapes(*os.File) bool { return true }
