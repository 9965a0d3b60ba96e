//go:build unix

package apptest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"ctxpan/ui/cli"
)

// TestMain is the real program when it is started as "ctxpan".
func TestMain(m *testing.M) {
	if filepath.Base(os.Args[0]) == "ctxpan" {
		os.Exit(cli.Run(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// installed returns a shop, with the program on the PATH.
func installed(t *testing.T) (root string) {
	self, err := os.Executable()
	must(t, err)
	bin := t.TempDir()
	must(t, os.Symlink(self, filepath.Join(bin, "ctxpan")))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	t.Setenv("TERM", "xterm-256color")
	t.Setenv("COLORTERM", "truecolor")
	t.Setenv("SHELL", "/bin/sh")
	return newShop(t)
}

// ptySession is a shell command on a pseudo-terminal that says nothing unless the test does.
type ptySession struct {
	t        *testing.T
	cmd      *exec.Cmd
	terminal *os.File
	mu       sync.Mutex
	output   bytes.Buffer
}

func onPty(t *testing.T, root, command string) *ptySession {
	s := &ptySession{t: t, cmd: exec.Command("sh", "-c", command)}
	s.cmd.Dir = root
	var err error
	s.terminal, err = pty.StartWithSize(s.cmd, &pty.Winsize{Cols: 120, Rows: 30})
	must(t, err)
	t.Cleanup(s.kill)
	go func() {
		for chunk := make([]byte, 1<<16); ; {
			count, err := s.terminal.Read(chunk)
			if err != nil {
				return
			}
			s.mu.Lock()
			s.output.Write(chunk[:count])
			s.mu.Unlock()
		}
	}()
	return s
}

func (s *ptySession) kill() {
	if s.cmd.ProcessState == nil {
		_ = syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL)
		_ = s.terminal.Close()
		_ = s.cmd.Wait()
	}
}

func (s *ptySession) text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.output.String()
}

func (s *ptySession) sees(want string) *ptySession {
	s.t.Helper()
	eventually(s.t, func() string { return lacking(s.text(), want) })
	return s
}

func lacking(text, want string) string {
	if strings.Contains(text, want) {
		return ""
	}
	return "no " + want + " in:\n" + strings.ReplaceAll(text[max(len(text)-6000, 0):], "\x1b", "␛")
}

func (s *ptySession) types(keys string) *ptySession {
	_, err := s.terminal.WriteString(keys)
	must(s.t, err)
	return s
}
