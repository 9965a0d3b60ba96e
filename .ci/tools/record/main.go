// Command record films the app at work on a clone of this repository, as an animated SVG. It needs tmux.
//
//	record PROGRAM OUT.svg
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

const (
	columns, rows = 124, 32
	patience      = time.Minute
	settling      = 700 * time.Millisecond // for the other panes to load
)

// step is something that the user does, and what then shows.
type step struct {
	keys    []string  // as tmux names them
	edit    [3]string // a file, some text in it, and what replaces that
	awaited string
	caption string
	shown   time.Duration
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: record PROGRAM OUT.svg")
	}
	if err := record(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func record(program, out string) (err error) {
	scratch, err := os.MkdirTemp("", "ctxpan-record")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	term := terminal{socket: filepath.Join(scratch, "socket"), project: filepath.Join(scratch, "ctxpan")}
	if err := term.start(program, scratch); err != nil {
		return err
	}
	defer func() { _, _ = term.tmux("kill-server") }()
	var frames []frame
	for _, s := range script {
		screen, err := term.play(s)
		if err != nil {
			return fmt.Errorf("%s: %w", s.caption, err)
		}
		frames = append(frames, frame{screen, s.caption, s.shown})
	}
	return os.WriteFile(out, []byte(animate(frames)), 0o666)
}

// terminal is a private tmux server with the app in it.
type terminal struct{ socket, project string }

func (t terminal) tmux(args ...string) (string, error) {
	return run("tmux", append([]string{"-u", "-S", t.socket, "-f", os.DevNull}, args...)...)
}

func run(name string, args ...string) (string, error) {
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w: %s", name, err, out)
	}
	return string(out), nil
}

// start keeps the app away from the user's settings, caches and desktop clipboard.
func (t terminal) start(program, home string) error {
	program, err := filepath.Abs(program)
	if err != nil {
		return err
	}
	for _, args := range [][]string{
		{"clone", "-q", ".", t.project}, {"-C", t.project, "checkout", "-qB", "main"},
	} {
		if _, err := run("git", args...); err != nil {
			return err
		}
	}
	// The script holds the task word for word, and would be its best match.
	if err := os.WriteFile(filepath.Join(t.project, ".git/info/exclude"), []byte(".ctxpanignore\n"), 0o666); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(t.project, ".ctxpanignore"), []byte(".ci/tools/record\ndocs/demo.svg\ndocs/app.md\n"), 0o666); err != nil {
		return err
	}
	_, err = t.tmux("new-session", "-d", "-x", fmt.Sprint(columns), "-y", fmt.Sprint(rows), "-c", t.project,
		"env", "-u", "NO_COLOR", "-u", "CI", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "SSH_TTY=recording", "COLORTERM=truecolor", "HOME="+home, "XDG_CONFIG_HOME="+home,
		"CTXPAN_CACHE_DIR="+home+"/cache", "CTXPAN_STATE_DIR="+home+"/state", program, "--theme", "dark")
	return err
}

func (t terminal) play(s step) (screen string, err error) {
	if s.edit[0] != "" {
		if err := replaceIn(filepath.Join(t.project, s.edit[0]), s.edit[1], s.edit[2]); err != nil {
			return "", err
		}
	}
	for _, key := range s.keys {
		if _, err := t.tmux("send-keys", key); err != nil {
			return "", err
		}
		time.Sleep(100 * time.Millisecond) // or esc and the next key would be one
	}
	for deadline := time.Now().Add(patience); !strings.Contains(screen, s.awaited); {
		if time.Now().After(deadline) {
			return "", fmt.Errorf("the app never showed %q:\n%s", s.awaited, screen)
		}
		time.Sleep(settling)
		screen, err = t.tmux("capture-pane", "-p")
		if err != nil {
			return "", err
		}
	}
	time.Sleep(settling)
	return t.tmux("capture-pane", "-p", "-e", "-N")
}

func replaceIn(path, old, replacement string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if !strings.Contains(string(data), old) {
		return fmt.Errorf("%s no longer holds %q", path, old)
	}
	return os.WriteFile(path, []byte(strings.Replace(string(data), old, replacement, 1)), 0o666)
}
